// The field tables and the API's, from which the page makes its forms and its completions.
#include "content/field.h"
#include "content/kinds/program.h"
#include "content/languages/languages.h"
#include "request.h"
#include "world/beings/character.h"

static json_t *json_words(const char *const *words) {
    json_t *list = json_array();
    for (; words && *words; words++) {
        json_array_append_new(list, json_string(*words));
    }
    return list;
}

static json_t *json_default(const Field *field) {
    if (field->initial_text) {
        return json_string(field->initial_text);
    }
    switch (field->type) {
    case VALUE_INTEGER:
        return json_integer(field->initial);
    case VALUE_FLAG:
        return json_boolean(field->initial);
    case VALUE_CHOICE:
        return json_string(field->choices[field->initial]);
    default:
        return NULL;
    }
}

static json_t *json_field(const Field *field) {
    static const char *const types[] = {
        [VALUE_FLAG] = "flag",           [VALUE_INTEGER] = "integer", [VALUE_AMOUNT] = "amount",
        [VALUE_RATIO] = "ratio",         [VALUE_CHOICE] = "choice",   [VALUE_SET] = "set",
        [VALUE_WORD] = "word",           [VALUE_LITERAL] = "literal", [VALUE_LINE] = "line",
        [VALUE_TEXT] = "text",           [VALUE_CODE] = "code",       [VALUE_FORMULA] = "formula",
        [VALUE_REFERENCE] = "reference", [VALUE_MONEY] = "money",     [VALUE_RECORD] = "record",
        [VALUE_ATTRIBUTE] = "attribute",
    };
    static const char *const pluralities[] = {
        [FIELD_ONE] = "one", [FIELD_LIST] = "list", [FIELD_UNION] = "union", [FIELD_MAP] = "map"};
    static const struct {
        FieldRule rule;
        const char *name;
    } rules[] = {{FIELD_REQUIRED, "required"},
                 {FIELD_ALTERNATIVE, "alternative"},
                 {FIELD_TYPES_ONLY, "types_only"},
                 {FIELD_MEMBERS_ONLY, "members_only"},
                 {FIELD_ADMIN, "admin"},
                 {FIELD_UNFINISHED, "unfinished"},
                 {FIELD_ART, "art"},
                 {FIELD_UNTRANSLATED, "untranslated"}};
    json_t *described =
        json_pack("{ss ss ss ss so so* ss* ss*}", "name", field->name, "type", types[field->type],
                  "plurality", pluralities[field->plurality], "help", field->help, "choices",
                  json_words(field->choices), "usual", json_default(field), "shape",
                  field->shape ? field->shape->name : NULL, "refers",
                  field->refers ? field->refers->name : NULL);
    EACH_OF (each, rules, COUNT_OF(rules)) {
        if (field->rules & each->rule) {
            json_object_set_new(described, each->name, json_true());
        }
    }
    if (field->type == VALUE_INTEGER) {
        json_object_set_new(described, "range", json_pack("[ii]", field->least, field->most));
    }
    if (field->plurality == FIELD_MAP && field->keys == KEY_EXIT) {
        json_t *ways = json_object_get(described, "choices");
        EACH_OF (direction, directions, DIRECTION_NONE) {
            json_array_append_new(ways, json_string(direction->word));
        }
    }
    return described;
}

static void add_shape(json_t *shapes, const Shape *shape) {
    if (json_object_get(shapes, shape->name)) {
        return;
    }
    json_t *fields = json_array();
    json_object_set_new(shapes, shape->name,
                        json_pack("{so sb}", "fields", fields, "shorthand", shape->shorthand));
    EACH_OF (field, shape->fields, shape->count) {
        json_array_append_new(fields, json_field(field));
        if (field->shape) {
            add_shape(shapes, field->shape);
        }
    }
}

static json_t *json_api(void) {
    static const char *const owners[API_KIND_COUNT] = {
        [API_METHOD] = ":",  [API_PROPERTY] = ".", [API_FUNCTION] = "",
        [API_VARIABLE] = "", [API_GAME] = "game:", [API_AREA] = "area:"};
    json_t *rows = json_array();
    EACH_IN (row, api_rows()) {
        json_array_append_new(rows,
                              json_pack("{ss ss ss* ss* ss}", "name", (*row)->name, "after",
                                        owners[(*row)->kind], "parameters", (*row)->parameters,
                                        "returns", (*row)->returns, "help", (*row)->help));
    }
    return rows;
}

bool request_tables(PageRequest *request) {
    const Entity *actor = request->call.actor;
    json_t *kinds = json_array();
    json_t *shapes = json_object();
    EACH_KIND (kind) {
        json_array_append_new(kinds,
                              json_pack("{ss ss ss sb}", "name", kind->name, "plural", kind->plural,
                                        "shape", kind->shape->name, "is_type", kind_is_type(kind)));
        add_shape(shapes, kind->shape);
    }
    request_reply(request, "kinds", kinds);
    request_reply(request, "shapes", shapes);
    request_reply(request, "api", json_api());
    request_reply(request, "admin", json_boolean(character_builds(actor, NULL)));
    const char **codes = languages_offered(request->call.world->content);
    request_reply(request, "translates", json_boolean(arrlenu(codes) > 1));
    arrfree(codes);
    request_reply(request, "here", json_string(editor_area(actor) ? editor_area(actor)->key : ""));
    return true;
}
