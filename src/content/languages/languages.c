#include "content/languages/languages.h"

#include "base/file.h"
#include "base/formula.h"

#include "base/styled.h"
#include "base/text.h"
#include "content/languages/po.h"

#include <ctype.h>
#include <libgen.h>
#include <string.h>
#include <unicode/uloc.h>
#include <unicode/ustring.h>

#define ENGLISH "en"

// Copies a code in the one form that is used here: "pt-BR" is "pt_br". False if it is no code.
static bool read_code(const char *text, size_t length, char *code) {
    bool good = length >= 2 && length < LANGUAGE_CODE_SIZE;
    for (size_t i = 0; good && i < length; i++) {
        code[i] = (char)(text[i] == '-' ? '_' : tolower((unsigned char)text[i]));
        code[i + 1] = '\0';
        good = isalnum((unsigned char)code[i]) || code[i] == '_';
    }
    return good && strcspn(code, "_") <= 3;
}

static void find_in(Content *content, const char *folder, const char *within, bool fallback) {
    Buffer path = {0};
    char **names = NULL;
    if (folder && *folder) {
        buffer_printf(&path, "%s%s", folder, within);
        file_list(path.bytes, ".po", &names, &(Error){{0}}); // the merge reports a bad folder
    }
    const size_t length = path.length;
    EACH_IN (name, names) {
        buffer_truncate(&path, length);
        buffer_printf(&path, "/%s", *name);
        *strrchr(*name, '.') = '\0';
        const char *code = strrchr(*name, '.') ? strrchr(*name, '.') + 1 : *name;
        LanguageFile file = {memory_copy_text(path.bytes), .fallback = fallback};
        if (!read_code(code, strlen(code), file.code)) {
            *file.code = '\0';
        }
        arrput(content->language_files, file);
        free(*name);
    }
    arrfree(names);
    buffer_free(&path);
}

static void forget_files(Content *content) {
    EACH_IN (file, content->language_files) {
        free(file->path);
    }
    arrfree(content->language_files);
}

void languages_find_files(Content *content, const Sources *sources) {
    forget_files(content);
    find_in(content, sources->stock, "", true);
    if (!sources->stock || strcmp(sources->stock, sources->data) != 0) {
        find_in(content, sources->data, "", false);
    }
    find_in(content, sources->areas, "", false);
    find_in(content, sources->local, "/data", false);
    find_in(content, sources->local, "/areas", false);
    if (sources->files.count > 0) {
        char *path = memory_copy_text(sources->files.at[0]);
        find_in(content, dirname(path), "", false);
        free(path);
    }
    EACH_OF (entry, content->languages.entries, table_count(&content->languages)) {
        ((Language *)entry->value)->loaded = false;
    }
}

static void report(Findings *findings, const char *path, const char *original, const char *cause) {
    Buffer entry = {0};
    if (*original) {
        buffer_printf(&entry, "\"%.*s\"", CLIPPED(original, 60));
    }
    const Severity severity = findings->strict ? SEVERITY_ERROR : SEVERITY_WARNING;
    findings_add(findings, &(Finding){severity, path, buffer_text(&entry), .cause = cause});
    buffer_free(&entry);
}

static bool has_control(const char *text) {
    while (*text) {
        const int32_t character = text_next(&text);
        if (character != '\n' && text_is_control(character)) {
            return true;
        }
    }
    return false;
}

static bool has_bad_parts(const char *text) {
    for (const char *bars = text; (bars = strstr(bars, "||")); bars++) {
        const bool in_choice = strpbrk(text, "([") && strpbrk(text, "([") < bars;
        if (!in_choice && (bars < text + 2 || bars[-1] != ' ' || bars[2] != ' ')) {
            return true;
        }
    }
    return false;
}

static void take_entry(const PoEntry *entry, const char *path, Catalogue *catalogue,
                       Findings *findings) {
    Buffer text = {0};
    if (has_control(entry->translation)) {
        report(findings, path, entry->original, "the translation has a control character");
    } else if (!strstr(entry->original, "||") && has_bad_parts(entry->translation)) {
        report(findings, path, entry->original,
               "each '||' must follow some text, with a space on either side");
    } else if (!template_agrees(entry->original, entry->translation, &text)) {
        report(findings, path, entry->original, text.bytes);
    } else {
        styled_add_markup(&text, entry->original);
        catalogue_put(catalogue, entry->group, buffer_text(&text), entry->translation);
    }
    buffer_free(&text);
}

// The header of a .pot file has a placeholder for the plural formula.
static bool read_file(const char *path, Catalogue *catalogue, const Formula **plural,
                      Findings *findings) {
    PoFile file = {0};
    Error error;
    bool read = po_read(path, &file, &error);
    if (read && file.plural && strcmp(file.plural, "EXPRESSION") != 0) {
        *plural =
            formula_compile(&catalogue->arena, file.plural, &(FormulaName){"n", NULL}, 1, &error);
        if (!*plural || formula_is_random(*plural) || strchr(file.plural, '/')) {
            read = error_set(&error, "Plural-Forms: %s",
                             *plural ? "it cannot divide, or roll dice; use % and <" : error.text);
            *plural = NULL;
        }
    }
    if (!read) {
        report(findings, path, "", error.text);
    }
    EACH_OF (entry, file.entries, read ? arrlenu(file.entries) : 0) {
        take_entry(entry, path, catalogue, findings);
    }
    po_free(&file);
    return read;
}

void language_count_texts(Language *language) {
    catalogue_free(&language->catalogues[CATALOGUE_COMPOSED]);
    language->has_texts = table_count(&language->catalogues[CATALOGUE_FILES].entries) > 0 ||
                          table_count(&language->catalogues[CATALOGUE_EDITED].entries) > 0 ||
                          id_table_count(&language->catalogues[CATALOGUE_EDITED].by_address) > 0;
}

// "pt_br" has the files of "pt" too, under its own.
static void read_language(const Content *content, Language *language, Findings *findings) {
    Language *former = language_use(NULL);
    char general[LANGUAGE_CODE_SIZE] = "";
    read_code(language->code, strcspn(language->code, "_"), general);
    const char *const codes[] = {strchr(language->code, '_') ? general : NULL, language->code};
    Catalogue fresh = {0};
    const Formula *plural = NULL;
    bool whole = true;
    EACH_OF (code, codes, COUNT_OF(codes)) {
        EACH_IN (file, content->language_files) {
            if (*code && strcmp(file->code, *code) == 0) {
                whole = read_file(file->path, &fresh, &plural, findings) && whole;
            }
        }
    }
    Catalogue *own = &language->catalogues[CATALOGUE_FILES];
    if (whole || table_count(&own->entries) == 0) {
        catalogue_free(own);
        *own = fresh;
        language->plural = plural;
    } else {
        catalogue_free(&fresh);
    }
    language->loaded = true;
    language_count_texts(language);
    language_use(former);
}

Language *content_language_slot(Content *content, const char *code) {
    Language *language = table_get(&content->languages, code);
    if (!language) {
        language = memory_allocate(sizeof *language);
        language->code = arena_copy_text(&content->arena, code);
        table_put(&content->languages, language->code, language);
    }
    return language;
}

void languages_read(Content *content, Findings *findings) {
    const char **codes = languages_offered(content);
    EACH_IN (code, codes) {
        char proper[LANGUAGE_CODE_SIZE] = "";
        if (!read_code(*code, strlen(*code), proper) || strcmp(proper, *code) != 0) {
            report(findings, "rules", *code, "a language's code is written as 'es' or 'pt_br'");
        }
        read_language(content, content_language_slot(content, *code), findings);
    }
    arrfree(codes);
    EACH_IN (file, content->language_files) {
        if (!*file->code) {
            report(findings, file->path, "",
                   "its name must end in its language's code, as in 'server.es.po'");
        }
    }
}

void languages_free(Content *content) {
    EACH_OF (entry, content->languages.entries, table_count(&content->languages)) {
        language_free(entry->value);
    }
    table_free(&content->languages);
    forget_files(content);
}

static void offer(const char ***codes, const char *code) {
    EACH_IN (each, *codes) {
        if (strcmp(*each, code) == 0) {
            return;
        }
    }
    arrput(*codes, code);
}

const char **languages_offered(const Content *content) {
    const Words listed = content->rules->languages;
    const char **codes = NULL;
    offer(&codes, content->rules->language);
    EACH (code, listed) {
        offer(&codes, *code);
    }
    if (listed.count > 0) {
        return codes;
    }
    offer(&codes, ENGLISH);
    EACH_IN (file, content->language_files) {
        if (*file->code && !file->fallback) {
            offer(&codes, file->code);
        }
    }
    return codes;
}

static void add_name(const char *code, const char *in, Buffer *out) {
    UChar wide[64];
    char name[3 * COUNT_OF(wide) + 1] = "";
    UErrorCode status = U_ZERO_ERROR;
    const int32_t length = uloc_getDisplayName(code, in, wide, COUNT_OF(wide), &status);
    u_strToUTF8(name, sizeof name, NULL, wide, length, &status);
    buffer_add(out, U_SUCCESS(status) ? name : code);
}

void language_add_name(const char *code, Buffer *out) {
    add_name(code, code, out);
}

static bool is_called(const char *code, const char *in, const char *name) {
    Buffer own = {0};
    add_name(code, in, &own);
    const bool same = text_equal(buffer_text(&own), name);
    buffer_free(&own);
    return same;
}

// An exact match of the code is better than the same language from another region.
static const char *nearest_offered(const char *const *codes, const char *wanted) {
    char code[LANGUAGE_CODE_SIZE] = "";
    const bool is_code = read_code(wanted, strcspn(wanted, ".@;"), code);
    const size_t general = strcspn(code, "_");
    const char *nearest = NULL;
    EACH_IN (each, codes) {
        if (is_code ? strcmp(*each, code) == 0
                    : is_called(*each, *each, wanted) || is_called(*each, ENGLISH, wanted) ||
                          (language_now && is_called(*each, language_now->code, wanted))) {
            return *each;
        }
        if (is_code && strcspn(*each, "_") == general && strncmp(*each, code, general) == 0 &&
            (!nearest || !(*each)[general])) {
            nearest = *each;
        }
    }
    return nearest;
}

const char *language_meant(const Content *content, const char *wanted) {
    enum { MOST_TRIED = 8 };
    const char **codes = languages_offered(content);
    char *list = memory_copy_text(wanted);
    char *rest = list;
    const char *meant = NULL;
    for (int tried = 0; !meant && rest && tried < MOST_TRIED; tried++) {
        meant = nearest_offered(codes, text_trim(strsep(&rest, ",:")));
    }
    free(list);
    arrfree(codes);
    return meant;
}

Language *content_language(Content *content, const char *code) {
    const char *offered = code && *code ? language_meant(content, code) : NULL;
    Language *language =
        content_language_slot(content, offered ? offered : content->rules->language);
    if (!language->loaded) {
        Findings findings = {0};
        read_language(content, language, &findings);
        findings_log(&findings);
        findings_free(&findings);
    }
    return language;
}
