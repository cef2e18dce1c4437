#include "base/language.h"

#include "base/array.h"
#include "base/formula.h"
#include "base/styled.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

enum { MOST_COMPOSED = 2000 };

Language *language_now;
static Language **in_use; // an array
static uint64_t found_by_address;

Language *language_use(Language *language) {
    Language *former = language_now;
    language_now = language && language->has_texts ? language : NULL;
    if (language_now && !language->in_use) {
        language->in_use = true;
        arrput(in_use, language);
    }
    return former;
}

Language *const *languages_in_use(void) {
    return in_use;
}

void catalogue_free(Catalogue *catalogue) {
    EACH_OF (entry, catalogue->meanings.entries, table_count(&catalogue->meanings)) {
        const char **originals = entry->value;
        arrfree(originals);
    }
    table_free(&catalogue->meanings);
    id_table_free(&catalogue->by_address);
    table_free(&catalogue->entries);
    arena_free(&catalogue->arena);
    *catalogue = (Catalogue){0};
}

void language_free(Language *language) {
    ARRAY_REMOVE(in_use, language);
    if (arrlenu(in_use) == 0) {
        arrfree(in_use);
    }
    if (language_now == language) {
        language_now = NULL;
    }
    EACH_OF (catalogue, language->catalogues, CATALOGUE_COUNT) {
        catalogue_free(catalogue);
    }
    free(language);
}

// Cuts a text at the start of its next part, and returns that; or NULL.
static char *next_part(char *text) {
    char *between = strstr(text, BETWEEN_PARTS);
    if (between) {
        *between = '\0';
    }
    return between ? between + strlen(BETWEEN_PARTS) : NULL;
}

// A picture may have bars of its own, and then has no parts.
static Translation *read_styled(Arena *arena, const char *original, const char *styled) {
    Translation *translation = arena_allocate(arena, sizeof *translation);
    char *text = arena_copy_text(arena, styled);
    const char **forms = NULL;
    Buffer tags = {0};
    for (char *part = strstr(original, "||") ? NULL : next_part(text), *rest = NULL; part;
         part = rest) {
        rest = next_part(part);
        char *equals = strchr(part, '=');
        if (equals) {
            *equals = '\0';
            arrput(forms, text_trim(part));
            arrput(forms, text_trim(equals + 1));
        } else {
            buffer_printf(&tags, "%s%s", tags.length > 0 ? " " : "", text_trim(part));
        }
    }
    arrput(forms, NULL);
    const size_t size = arrlenu(forms) * sizeof *forms;
    *translation = (Translation){arena_copy_text(arena, original), text,
                                 arena_copy_text(arena, buffer_text(&tags)),
                                 memcpy(arena_allocate(arena, size), forms, size), NULL};
    arrfree(forms);
    buffer_free(&tags);
    return translation;
}

Translation *catalogue_read(Catalogue *catalogue, const char *original, const char *written) {
    Buffer styled = {0};
    styled_add_markup(&styled, written);
    Translation *translation = read_styled(&catalogue->arena, original, buffer_text(&styled));
    buffer_free(&styled);
    return translation;
}

static void add_meaning(Catalogue *catalogue, const char *word, const char *original) {
    Buffer folded = {0};
    text_add_folded(&folded, word);
    const char *key = arena_copy_text(&catalogue->arena, buffer_text(&folded));
    const char **originals = table_get(&catalogue->meanings, key);
    arrput(originals, original);
    table_put(&catalogue->meanings, key, originals);
    buffer_free(&folded);
}

static const char **split_words(Arena *arena, const char *list) {
    const char **words = arena_allocate(arena, (strlen(list) / 2 + 2) * sizeof *words);
    size_t count = 0;
    for (char *rest = arena_copy_text(arena, list); rest;) {
        const char *word = text_trim(strsep(&rest, ","));
        if (*word) {
            words[count++] = word;
        }
    }
    return words;
}

static void add_meanings(Catalogue *catalogue, const Translation *translation) {
    for (const char **word = translation->words; *word; word++) {
        add_meaning(catalogue, *word, translation->original);
    }
    if (*translation->words && !table_get(&catalogue->entries, translation->original)) {
        table_put(&catalogue->entries, translation->original,
                  read_styled(&catalogue->arena, translation->original, *translation->words));
    }
}

static void add_key(const char *group, const char *original, Buffer *key) {
    buffer_printf(key, "%s%.*s%s", group, *group != '\0', (char[]){GROUP_END}, original);
}

void catalogue_put(Catalogue *catalogue, const char *group, const char *original,
                   const char *written) {
    Translation *translation = catalogue_read(catalogue, original, written);
    Buffer key = {0};
    add_key(group, original, &key);
    table_put(&catalogue->entries,
              *group ? arena_copy_text(&catalogue->arena, key.bytes) : translation->original,
              translation);
    buffer_free(&key);
    if (strcmp(group, GROUP_COMMAND) == 0 || strcmp(group, GROUP_KEYWORD) == 0) {
        translation->words = split_words(&catalogue->arena, translation->text);
    }
    if (strcmp(group, GROUP_COMMAND) == 0) {
        add_meanings(catalogue, translation);
    }
}

// An address may have been given to another text since it was entered.
const Translation *translation_of(const char *group, const char *original) {
    if (!language_now || !*original) {
        return NULL;
    }
    for (CatalogueKind kind = 0; !*group && kind < CATALOGUE_COUNT; kind++) {
        const Translation *own =
            id_table_get(&language_now->catalogues[kind].by_address, (uintptr_t)original);
        if (own && strcmp(own->original, original) == 0) {
            found_by_address++;
            return own;
        }
    }
    Buffer key = {0};
    if (*group) {
        add_key(group, original, &key);
    }
    const Translation *found = NULL;
    for (CatalogueKind kind = 0; !found && kind < CATALOGUE_COUNT; kind++) {
        found = table_get(&language_now->catalogues[kind].entries, *group ? key.bytes : original);
    }
    buffer_free(&key);
    return found;
}

const char *translation_form(const Translation *translation, const char *name) {
    for (size_t i = 0; translation && name && translation->forms[i]; i += 2) {
        if (strcmp(translation->forms[i], name) == 0) {
            return translation->forms[i + 1];
        }
    }
    return NULL;
}

// Returns the form that is named by the most words from the start of `name`, which is cut short.
static const char *nearest_form(const Translation *translation, char *name) {
    const char *found = translation_form(translation, name);
    for (char *space = NULL; !found && (space = strrchr(name, ' '));) {
        *space = '\0';
        found = translation_form(translation, name);
    }
    return found;
}

const char *translate_to_agree(const char *adjective, const Translation *noun, const char *form) {
    const Translation *translation = translation_of("", adjective);
    const char *const starts[] = {form ? form : "", ""};
    const char *found = NULL;
    for (size_t i = 0; !found && i < COUNT_OF(starts); i++) {
        Buffer name = {0};
        buffer_printf(&name, "%s %s", starts[i], noun ? noun->tags : "");
        found = nearest_form(translation, text_trim(name.bytes));
        buffer_free(&name);
    }
    if (found) {
        return found;
    }
    return translation ? translation->text : adjective;
}

const char *translate_in(const char *group, const char *original) {
    const Translation *translation = translation_of(group, original);
    return translation ? translation->text : original;
}

size_t language_plural(int64_t number) {
    if (!language_now || !language_now->plural) {
        return number != 1;
    }
    const double form = formula_exact(language_now->plural, &(double){fabs((double)number)}, NULL);
    return (size_t)fmin(fmax(form, 0), INT16_MAX);
}

// A translation that is composed from one found by address is also kept by address, since it holds
// only for this copy of the text.
void languages_compose(const char *original, Composer *compose, const void *subject) {
    Language *former = language_now;
    for (size_t i = 0; i < arrlenu(in_use); i++) {
        language_now = in_use[i];
        if (*original && !translation_of("", original)) {
            Catalogue *composed = &language_now->catalogues[CATALOGUE_COMPOSED];
            Buffer written = {0};
            const uint64_t before = found_by_address;
            compose(subject, &written);
            Translation *translation = read_styled(&composed->arena, original,
                                                   written.length > 0 ? written.bytes : original);
            if (found_by_address == before) {
                table_put(&composed->entries, translation->original, translation);
            } else {
                id_table_put(&composed->by_address, (uintptr_t)original, translation);
            }
            composed->count++;
            buffer_free(&written);
        }
    }
    language_now = former;
}

void languages_trim(void) {
    EACH_IN (language, in_use) {
        Catalogue *composed = &(*language)->catalogues[CATALOGUE_COMPOSED];
        if (composed->count > MOST_COMPOSED) {
            catalogue_free(composed);
        }
    }
}
