#include "edited.h"

#include "base/styled.h"
#include "commands/build/session.h"
#include "content/editing/source.h"
#include "content/kinds/shapes.h"
#include "content/languages/languages.h"
#include "originals.h"

#include <string.h>

typedef struct EditedTranslation {
    const char *language;
    const char *original;
    const char *text;
    const char *context;
} EditedTranslation;

static const EditedTranslation *as_translation(const Definition *definition) {
    return definition->data;
}

static const Field translation_fields[] = {
    {MEMBER(EditedTranslation, language), VALUE_WORD, .rules = FIELD_REQUIRED,
     .help = "The code of its [language](languages.md)."},
    {MEMBER(EditedTranslation, original), VALUE_TEXT, .rules = FIELD_REQUIRED | FIELD_UNTRANSLATED,
     .help = "The whole text that it stands for: one of its area's fields or, if it is game-wide, "
             "any text at all."},
    {MEMBER(EditedTranslation, text), VALUE_TEXT, .rules = FIELD_REQUIRED | FIELD_UNTRANSLATED,
     .help = "What is shown instead, written as in a `.po` file."},
    {MEMBER(EditedTranslation, context), VALUE_LINE, .rules = FIELD_UNTRANSLATED,
     .help = "For a game-wide one, the original's `msgctxt`, such as `command`."},
    NOTES_FIELD,
};

static const Shape translation_shape = {
    SHAPE("translation", EditedTranslation, translation_fields)};

KindInfo translation_kind = {"translation", "translations", .shape = &translation_shape};

static bool agrees(const EditedTranslation *translation, Buffer *why) {
    return template_agrees(translation->original, translation->text, why);
}

void edited_translation_check(const Content *content, const Definition *definition,
                              Findings *findings) {
    (void)content;
    Buffer why = {0};
    if (!agrees(as_translation(definition), &why)) {
        findings_report(findings, SEVERITY_ERROR, definition, "text", "%s", why.bytes);
    }
    buffer_free(&why);
}

// An area's translations are for its own texts alone, which are told from the same words elsewhere
// by their addresses.
static void add_for_area(Language *language, const FieldText *texts,
                         const EditedTranslation *edited, const char *written) {
    Translation *translation =
        catalogue_read(&language->catalogues[CATALOGUE_EDITED], edited->original, written);
    EACH_IN (each, texts) {
        if (strcmp(each->text, edited->original) == 0) {
            id_table_put(&language->catalogues[CATALOGUE_EDITED].by_address, (uintptr_t)each->text,
                         translation);
        }
    }
}

static void add_to_catalogues(Content *content, const Definition *area) {
    const References all = content_in_area(content, KIND_TRANSLATION, area);
    FieldText *texts = NULL;
    EACH_KIND (kind) {
        const References own =
            area && all.count > 0 ? content_in_area(content, kind, area) : (References){0};
        EACH (definition, own) {
            originals_add_fields(*definition, &texts);
        }
    }
    EACH (each, all) {
        const EditedTranslation *edited = as_translation(*each);
        Language *language = content_language_slot(content, edited->language);
        Buffer written = {0};
        if (agrees(edited, &written)) {
            styled_add_as_markup(&written, edited->text);
            if (area) {
                add_for_area(language, texts, edited, buffer_text(&written));
            } else {
                catalogue_put(&language->catalogues[CATALOGUE_EDITED], edited->context,
                              edited->original, buffer_text(&written));
            }
        }
        buffer_free(&written);
    }
    arrfree(texts);
}

void edited_translations_apply(Content *content) {
    EACH_OF (entry, content->languages.entries, table_count(&content->languages)) {
        Language *language = entry->value;
        catalogue_free(&language->catalogues[CATALOGUE_EDITED]);
    }
    if (arrlenu(content_all(content, KIND_TRANSLATION)) > 0) {
        add_to_catalogues(content, NULL);
        EACH_IN (area, content_all(content, KIND_AREA)) {
            add_to_catalogues(content, *area);
        }
    }
    EACH_OF (entry, content->languages.entries, table_count(&content->languages)) {
        language_count_texts(entry->value);
    }
}

static void list_texts(const Call *call, const FieldText *texts, Language *language) {
    enum { MOST_SHOWN = 200 };
    Buffer screen = {0};
    EACH_IN (each, texts) {
        Language *former = language_use(language);
        const Translation *translation = translation_of("", each->text);
        language_use(former);
        sentence_add(&screen, "$1. {bold}$2{/}: $3\n   $4\n", each - texts + 1,
                     arg_verbatim(each->field), arg_clipped(each->text, MOST_SHOWN),
                     translation ? arg_clipped(translation->text, MOST_SHOWN)
                                 : arg_text(N_("(not translated)")));
    }
    sentence_add(&screen,
                 texts ? N_("Type 'translate $1', a field or its number, and the text.")
                       : N_("This has nothing to translate into $1."),
                 arg_verbatim(language->code));
    notify_screen(call->actor, &screen);
}

static const FieldText *text_named(const FieldText *texts, const char *word) {
    int64_t number = 0;
    text_to_integer(word, &number);
    EACH_IN (each, texts) {
        if (text_equal(each->field, word) || each - texts + 1 == number) {
            return each;
        }
    }
    return NULL;
}

// Returns the translation that an area has of a text, or else the slot for one.
static Definition *slot_for(const Call *call, const Definition *area, const char *code,
                            const char *original) {
    Content *content = call->world->content;
    EACH (each, content_in_area(content, KIND_TRANSLATION, area)) {
        const EditedTranslation *edited = as_translation(*each);
        if (strcmp(edited->language, code) == 0 && strcmp(edited->original, original) == 0 &&
            !*edited->context) {
            return content_slot(content, KIND_TRANSLATION, (*each)->key);
        }
    }
    return editor_new_slot(call, KIND_TRANSLATION, area, "");
}

static void put(const Call *call, const Definition *area, const char *code, const char *original,
                const char *text) {
    Definition *slot = slot_for(call, area, code, original);
    if (!slot) {
        return;
    }
    if (strcmp(text, "-") == 0 && !definition_exists(slot)) {
        notify(call->actor, "No translation of that was made in the game.");
        return;
    }
    Buffer markup = {0};
    styled_add_as_markup(&markup, original);
    json_t *fields = json_pack("{ss ss ss}", "language", code, "original", call_keep(call, &markup),
                               "text", text);
    Error error;
    char *source = source_from_tree(KIND_TRANSLATION, fields, &error);
    if (source) {
        editor_put(call, slot, strcmp(text, "-") == 0 ? NULL : source);
    } else {
        notify(call->actor, "$1", error.text);
    }
    free(source);
    json_decref(fields);
}

static void translate_field(const Call *call) {
    const Definition *subject = editor_subject(call->world, call->actor);
    const char *rest = call->argument;
    const char *wanted = call_next_word(call, &rest);
    const char *code = language_meant(call->world->content, wanted);
    if (!definition_exists(subject)) {
        notify(call->actor, "First open what is to be translated, as with 'redit' or 'edit'.");
        return;
    }
    if (!code) {
        notify(call->actor, "This game is not in '$1'. An admin can add to the rules' languages.",
               wanted);
        return;
    }
    FieldText *texts = NULL;
    originals_add_fields(subject, &texts);
    const char *field = call_next_word(call, &rest);
    const FieldText *chosen = text_named(texts, field);
    if (!*field || (chosen && !*rest)) {
        list_texts(call, texts, content_language(call->world->content, code));
    } else if (chosen) {
        put(call, subject->area, code, chosen->text, rest);
    } else {
        notify(call->actor, "There is no text '$1' here; 'translate $2' lists them.", field, code);
    }
    arrfree(texts);
}

const Command command_translate = {
    .name = "translate",
    .usage = "LANGUAGE [FIELD TEXT]",
    .summary = N_(
        "List the texts of what you have open, or translate one. A text of '-' takes that back."),
    .run = translate_field,
    .role = ROLE_BUILDER,
};
