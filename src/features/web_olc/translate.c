// Finding what a text is in the game's other languages. The page changes that as it does any other
// definition.
#include "base/styled.h"
#include "content/editing/source.h"
#include "content/languages/languages.h"
#include "request.h"

#include <string.h>

static bool member_is(const json_t *object, const char *name, const char *text) {
    const char *member = json_string_value(json_object_get(object, name));
    return strcmp(member ? member : "", text) == 0;
}

// Returns an object, by language, of the `key` and `text` of each that an area has of a text.
static json_t *edited_in(const Content *content, const Definition *area, const char *original) {
    json_t *edited = json_object();
    const References all = content_in_area(content, kind_named("translation"), area);
    EACH (each, all) {
        json_t *texts = json_texts(*each);
        if (member_is(texts, "original", original) && member_is(texts, "context", "")) {
            json_t *source = source_expand((*each)->kind, definition_source(*each));
            json_object_set_new(edited, json_string_value(json_object_get(source, "language")),
                                json_pack("{ss sO*}", "key", (*each)->key, "text",
                                          json_object_get(source, "text")));
            json_decref(source);
        }
        json_decref(texts);
    }
    return edited;
}

// Returns a language's `code` and `name`, and in `usual` what a text is in it if no area says.
static json_t *language_entry(Content *content, const char *code, const char *original) {
    Buffer name = {0};
    language_add_name(code, &name);
    Language *former = language_use(content_language(content, code));
    const Translation *usual = translation_of("", original);
    language_use(former);
    return json_pack("{ss so so}", "code", code, "name", json_take_plain(&name), "usual",
                     json_verbatim(usual ? usual->text : ""));
}

json_t *json_translated(Content *content, const Definition *area, const char *markup) {
    Buffer original = {0};
    styled_add_markup(&original, markup);
    json_t *edited = edited_in(content, area, buffer_text(&original));
    json_t *found = json_array();
    const char **codes = languages_offered(content);
    for (size_t i = 1; i < arrlenu(codes); i++) {
        json_t *entry = language_entry(content, codes[i], buffer_text(&original));
        json_object_update(entry, json_object_get(edited, codes[i]));
        json_array_append_new(found, entry);
    }
    arrfree(codes);
    json_decref(edited);
    buffer_free(&original);
    return found;
}
