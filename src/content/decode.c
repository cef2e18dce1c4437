#include "decode.h"

#include "base/styled.h"
#include "base/text.h"
#include "content/kinds/shapes.h"

#include <string.h>
#include <sys/param.h>

// Any LIST.
typedef LIST(char) Elements;

// A mistake that is inherited has been reported where it was written, unless it arises only from
// what is inherited with it; and then nothing has been reported yet.
static bool is_reported_here(const Decoder *decoder, const Given *given, Severity severity) {
    return decoder->definition &&
           (given->from == decoder->definition ||
            (severity == SEVERITY_ERROR && decoder->reporter.findings->counts[severity] == 0));
}

void decode_report(Decoder *decoder, const Given *given, Severity severity, const char *format,
                   ...) {
    if (is_reported_here(decoder, given, severity)) {
        va_list arguments;
        va_start(arguments, format);
        reporter_vreport(&decoder->reporter, severity, format, arguments);
        va_end(arguments);
    }
}

static void add_given(Givens *givens, json_t *json, const Definition *from) {
    if (json_is_null(json)) {
        givens->count = 0;
    } else if (json) {
        givens->at[givens->count++] = (Given){json, from};
    }
}

void decode_gather(const Givens *objects, const char *key, Givens *members) {
    members->count = 0;
    EACH (object, *objects) {
        add_given(members, json_object_get(object->json, key), object->from);
    }
}

static const char *text_of(const Given *given) {
    return json_is_string(given->json) ? json_string_value(given->json) : "";
}

const char *decode_styled(Decoder *decoder, const Given *given) {
    Buffer styled = {0};
    if (!styled_add_markup(&styled, text_of(given))) {
        decode_report(decoder, given, SEVERITY_WARNING,
                      "a word in braces is not a style, and will show as it is written");
    }
    const char *kept = arena_copy_text(decoder->arena, buffer_text(&styled));
    buffer_free(&styled);
    return kept;
}

static void note_use(Decoder *decoder, const Definition *used) {
    if (decoder->definition) {
        arrput(decoder->uses,
               table_get(&decoder->content->kinds[used->kind->number].by_key, used->key));
    }
}

const Definition *decode_reference(Decoder *decoder, Kind kind, const Given *given) {
    const bool improvised = decoder->improvising && given->from == decoder->definition;
    const Definition *own = improvised && kind == KIND_ROOM && decoder->find
                                ? decoder->find(decoder->context, text_of(given))
                                : NULL;
    if (own) {
        return own;
    }
    const Definition *area = given->from && !improvised ? given->from->area : NULL;
    const Definition *found = content_find(decoder->content, kind, area, text_of(given));
    if (found) {
        note_use(decoder, found);
        // A way in is no leak, as it is closed to players; see rules/draft.h.
        if (definition_is_draft(found) && kind != KIND_ROOM && given->from &&
            !definition_is_draft(given->from)) {
            decode_report(decoder, given, SEVERITY_ERROR,
                          "%s is in a draft area, which nothing outside can use", found->key);
        }
        return found;
    }
    Error error = {{0}};
    if (is_reported_here(decoder, given, SEVERITY_ERROR) && !reporter_is_full(&decoder->reporter)) {
        content_explain_missing(decoder->content, kind, area, text_of(given), &error);
    }
    decode_report(decoder, given, SEVERITY_ERROR, "%s", error.text);
    return content_slot(decoder->content, kind, "");
}

const Formula *decode_formula(Decoder *decoder, const Given *given, const Formula *inherited) {
    if (!json_is_string(given->json)) {
        return formula_constant(decoder->arena,
                                json_is_true(given->json) ? 1 : json_number_value(given->json));
    }
    FormulaName names[VARIABLE_COUNT + ATTRIBUTE_LIMIT + 1] = {{0}};
    size_t count = 0;
    for (; count < VARIABLE_COUNT; count++) {
        names[count].name = decoder->reads & VARIABLE_BIT(MIN(count, (size_t)VARIABLE_TARGET))
                                ? variable_names[count]
                                : NULL;
    }
    if (decoder->attributes && decoder->reads & READS_ATTRIBUTES) {
        EACH (attribute, *decoder->attributes) {
            if (attribute->type == ATTRIBUTE_NUMBER || attribute->type == ATTRIBUTE_FLAG) {
                names[count].name = attribute->key;
            } else if (attribute->type == ATTRIBUTE_FORMULA && !inherited) {
                names[count] = (FormulaName){attribute->key, attribute->formula};
            }
            count++;
        }
    }
    names[count++] = (FormulaName){inherited ? "inherited" : NULL, inherited};
    Error error;
    const Formula *formula = formula_compile(decoder->arena, text_of(given), names, count, &error);
    if (!formula) {
        decode_report(decoder, given, SEVERITY_ERROR, "%s", error.text);
    }
    if (formula && decoder->certain && formula_is_random(formula)) {
        decode_report(decoder, given, SEVERITY_ERROR,
                      "this must come out the same each time, so it cannot roll dice");
        formula = NULL;
    }
    return formula ? formula : formula_constant(decoder->arena, 0);
}

const Money *decode_money(Decoder *decoder, const Given *given) {
    Money *money = arena_allocate(decoder->arena, sizeof *money);
    Error error;
    if (!money_parse(decoder->content, text_of(given), money, &error)) {
        decode_report(decoder, given, SEVERITY_ERROR, "%s", error.text);
    }
    EACH (coins, *money) {
        note_use(decoder, coins->currency);
    }
    return money;
}

static uint32_t decode_set(const Field *field, const Givens *givens) {
    uint32_t set = 0;
    for (uint32_t bit = 0; field->choices[bit]; bit++) {
        bool member = false;
        EACH (given, *givens) {
            const json_t *stated = json_object_get(given->json, field->choices[bit]);
            if (stated) {
                member = json_is_true(stated);
            }
            for (size_t i = 0; i < json_array_size(given->json); i++) {
                const Given element = {json_array_get(given->json, i), given->from};
                member = member || strcmp(text_of(&element), field->choices[bit]) == 0;
            }
        }
        set |= (uint32_t)member << bit;
    }
    return set;
}

static const Code *decode_code(Decoder *decoder, const Given *given) {
    Code *code = arena_allocate(decoder->arena, sizeof *code);
    *code = (Code){arena_copy_text(decoder->arena, text_of(given)), given->from};
    return code;
}

// A text, a formula, money or a reference: the values that are held by pointer.
static const void *decode_pointer(Decoder *decoder, const Field *field, const Given *given) {
    switch (field->type) {
    case VALUE_FORMULA:
        return decode_formula(decoder, given, NULL);
    case VALUE_REFERENCE:
        return decode_reference(decoder, field->refers, given);
    case VALUE_MONEY:
        return decode_money(decoder, given);
    case VALUE_CODE:
        return decode_code(decoder, given);
    case VALUE_LINE:
    case VALUE_TEXT:
        return decode_styled(decoder, given);
    default:
        return arena_copy_text(decoder->arena, text_of(given));
    }
}

static const void *default_pointer(Decoder *decoder, const Field *field) {
    if (field->type != VALUE_FORMULA && field->type != VALUE_REFERENCE &&
        field->type != VALUE_MONEY && field->type != VALUE_CODE) {
        return field->initial_text ? field->initial_text : "";
    }
    if (!field->initial_text) {
        return NULL;
    }
    const Given given = {json_string(field->initial_text), decoder->definition};
    const void *value = decode_pointer(decoder, field, &given);
    json_decref(given.json);
    return value;
}

static int32_t decode_integer(Decoder *decoder, const Field *field, const Given *given) {
    int32_t value = field->initial;
    if (given && field->type == VALUE_CHOICE) {
        const int index = text_index(field->choices, text_of(given));
        if (index >= 0) {
            value = index;
        }
    } else if (given) {
        value = (int32_t)json_integer_value(given->json);
    }
    if (field->defines) {
        decoder->defined |= field->defines;
        decoder->variables->values[__builtin_ctz(field->defines)] = value;
    }
    return value;
}

static void decode_value(Decoder *decoder, const Field *field, const Givens *givens, void *out) {
    const Given *last = givens->count > 0 ? &givens->at[givens->count - 1] : NULL;
    if (field->type == VALUE_RECORD) {
        decode_record(decoder, field->shape, givens, out);
    } else if (field->type == VALUE_SET) {
        *(uint32_t *)out = decode_set(field, givens);
    } else if (field->type == VALUE_AMOUNT) {
        *(int64_t *)out = last ? json_integer_value(last->json) : INT64_MAX;
    } else if (field->type == VALUE_RATIO) {
        ratio_parse(last ? text_of(last) : "", out);
    } else if (field->type == VALUE_FLAG) {
        *(bool *)out = last ? json_is_true(last->json) : field->initial;
    } else if (field->type == VALUE_INTEGER || field->type == VALUE_CHOICE) {
        *(int32_t *)out = decode_integer(decoder, field, last);
    } else {
        const void *value =
            last ? decode_pointer(decoder, field, last) : default_pointer(decoder, field);
        memcpy(out, &value, sizeof value);
    }
}

static Elements decode_list(Decoder *decoder, const Field *field, const Given *given) {
    const size_t size = field->type == VALUE_RECORD ? field->shape->size : sizeof(void *);
    Elements list = {.count = json_array_size(given->json)};
    list.at = arena_allocate(decoder->arena, size * list.count);
    Givens element;
    for (size_t i = 0; i < list.count; i++) {
        const size_t mark = reporter_enter_element(&decoder->reporter, i);
        element.count = 0;
        add_given(&element, json_array_get(given->json, i), given->from);
        decode_value(decoder, field, &element, list.at + size * i);
        reporter_leave(&decoder->reporter, mark);
    }
    return list;
}

static void set_member(Decoder *decoder, const Field *field, const Given *given, bool member,
                       References *set) {
    const Definition *subject = decode_reference(decoder, field->refers, given);
    size_t kept = 0;
    EACH (each, *set) {
        set->at[kept] = *each;
        kept += *each != subject;
    }
    set->at[kept] = subject;
    set->count = kept + member;
}

static References decode_union(Decoder *decoder, const Field *field, const Givens *givens) {
    size_t most = 1;
    EACH (given, *givens) {
        most += json_array_size(given->json) + json_object_size(given->json);
    }
    References set = {arena_allocate(decoder->arena, most * sizeof(Definition *)), 0};
    EACH (given, *givens) {
        for (size_t i = 0; i < json_array_size(given->json); i++) {
            set_member(decoder, field, &(Given){json_array_get(given->json, i), given->from}, true,
                       &set);
        }
        const char *key = NULL;
        json_t *value = NULL;
        json_object_foreach(given->json, key, value) {
            const Given named = {json_string(key), given->from};
            set_member(decoder, field, &named, json_is_true(value), &set);
            json_decref(named.json);
        }
    }
    return set;
}

static Elements decode_map(Decoder *decoder, const Field *field, const Givens *givens) {
    json_t *keys = json_object();
    EACH (given, *givens) {
        json_object_update(keys, given->json);
    }
    const size_t size = field->shape->size;
    Elements map = {arena_allocate(decoder->arena, size * json_object_size(keys)), 0};
    const char *key = NULL;
    json_t *nearest = NULL;
    json_object_foreach(keys, key, nearest) {
        if (!json_is_null(nearest)) {
            Givens members;
            decode_gather(givens, key, &members);
            char *entry = map.at + size * map.count++;
            const char *kept = arena_copy_text(decoder->arena, key);
            memcpy(entry, &kept, sizeof kept);
            const size_t mark = reporter_enter(&decoder->reporter, key);
            decode_record(decoder, field->shape, &members, entry);
            reporter_leave(&decoder->reporter, mark);
        }
    }
    json_decref(keys);
    return map;
}

static void decode_field(Decoder *decoder, const Field *field, const Givens *givens, void *out) {
    if (field->type == VALUE_ATTRIBUTE) {
        decode_attributes(decoder, givens, out);
    } else if (field->plurality == FIELD_ONE) {
        decode_value(decoder, field, givens, out);
    } else if (givens->count > 0 && field->plurality == FIELD_UNION) {
        *(References *)out = decode_union(decoder, field, givens);
    } else if (givens->count > 0) {
        const Elements elements = field->plurality == FIELD_MAP
                                      ? decode_map(decoder, field, givens)
                                      : decode_list(decoder, field, &givens->at[givens->count - 1]);
        memcpy(out, &elements, sizeof elements);
    }
}

void decode_gather_field(const Shape *shape, const Field *field, const Givens *records,
                         Givens *members) {
    members->count = 0;
    EACH (record, *records) {
        const bool shorthand = field == shape->fields && !json_is_object(record->json);
        add_given(members, shorthand ? record->json : json_object_get(record->json, field->name),
                  record->from);
    }
}

static void check_required(Decoder *decoder, const Givens *members) {
    const json_t *value = members->count > 0 ? members->at[members->count - 1].json : NULL;
    const bool empty = !value || (json_is_string(value) && json_string_length(value) == 0);
    if (empty && decoder->definition && !kind_is_type(decoder->definition->kind)) {
        reporter_error(&decoder->reporter, "is required");
    }
}

void decode_record(Decoder *decoder, const Shape *shape, const Givens *givens, void *out) {
    EACH_OF (field, shape->fields, shape->count) {
        Givens members;
        decode_gather_field(shape, field, givens, &members);
        const bool alternative = field->rules & FIELD_ALTERNATIVE;
        if (field->rules & FIELD_UNSTORED || (alternative && members.count == 0)) {
            continue;
        }
        if (alternative) {
            *(int32_t *)((char *)out + shape->which_offset) = (int32_t)(field - shape->fields);
        }
        const size_t mark = reporter_enter(&decoder->reporter, field->name);
        const uint32_t reads = decoder->reads;
        if (field->rules & FIELD_REQUIRED) {
            check_required(decoder, &members);
        }
        const bool certain = decoder->certain;
        decoder->certain = certain || field->rules & FIELD_CERTAIN;
        decoder->reads |= field->reads;
        decode_field(decoder, field, &members, (char *)out + field->offset);
        decoder->reads = reads;
        decoder->certain = certain;
        if (field->rules & FIELD_LENDS) {
            decoder->attributes =
                &as_thing(*(const Definition **)((char *)out + field->offset))->attributes;
        }
        reporter_leave(&decoder->reporter, mark);
    }
}

void shape_decode(const Shape *shape, json_t *record, Arena *arena, void *out) {
    const Givens givens = {{{record, NULL}}, 1};
    Decoder decoder = {.arena = arena, .layers = &givens};
    decode_record(&decoder, shape, &givens, out);
    reporter_free(&decoder.reporter);
}
