#include "decode.h"

#include "base/language.h"
#include "base/styled.h"
#include "base/text.h"
#include "content/code/ids.h"
#include "content/kinds/shapes.h"

#include <assert.h>
#include <math.h>
#include <string.h>
#include <sys/param.h>

// Any LIST.
typedef LIST(char) Elements;

void decoder_free(Decoder *decoder) {
    arrfree(decoder->uses);
    reporter_free(&decoder->reporter);
}

// A mistake that is inherited has been reported where it was written, unless it arises only from
// what is inherited with it; and then nothing has been reported yet.
static bool is_reported_here(const Decoder *decoder, const Layer *layer, Severity severity) {
    const Findings *findings = decoder->reporter.findings;
    return findings && (layer->from == decoder->definition ||
                        (severity == SEVERITY_ERROR && findings->counts[severity] == 0));
}

void decode_report(Decoder *decoder, const Layer *layer, Severity severity, const char *format,
                   ...) {
    if (is_reported_here(decoder, layer, severity)) {
        va_list arguments;
        va_start(arguments, format);
        reporter_vreport(&decoder->reporter, severity, format, arguments);
        va_end(arguments);
    }
}

static void add_layer(Layers *layers, json_t *json, const Definition *from) {
    if (json_is_null(json)) {
        layers->count = 0;
    } else if (json) {
        assert(layers->count < LAYER_LIMIT);
        layers->at[layers->count++] = (Layer){json, from};
    }
}

void decode_gather(const Layers *objects, const char *key, Layers *members) {
    members->count = 0;
    EACH (object, *objects) {
        add_layer(members, json_object_get(object->json, key), object->from);
    }
}

static const char *text_of(const Layer *layer) {
    return json_is_string(layer->json) ? json_string_value(layer->json) : "";
}

void decode_add_id(const json_t *value, Buffer *out) {
    if (json_is_integer(value)) {
        buffer_printf(out, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    } else if (json_is_string(value)) {
        text_add_lower(out, json_string_value(value));
    }
}

const char *decode_styled(Decoder *decoder, const Layer *layer) {
    Buffer styled = {0};
    if (!styled_add_markup(&styled, text_of(layer))) {
        decode_report(decoder, layer, SEVERITY_WARNING,
                      "a word in braces is not a style, and will show as it is written");
    }
    const char *kept = arena_copy_text(decoder->arena, buffer_text(&styled));
    buffer_free(&styled);
    return kept;
}

static void note_use(Decoder *decoder, const Definition *used) {
    arrput(decoder->uses, content_slot(decoder->content, used->kind, used->key));
}

const Definition *decode_reference(Decoder *decoder, Kind kind, const Layer *layer) {
    const bool by_whole_key = decoder->transient && layer->from == decoder->definition;
    if (by_whole_key && kind == KIND_ROOM && decoder->find) {
        const Definition *room = decoder->find(decoder->context, text_of(layer));
        if (room) {
            return room;
        }
    }
    const Definition *area = layer->from && !by_whole_key ? layer->from->area : NULL;
    const Definition *found = content_find(decoder->content, kind, area, text_of(layer));
    if (found) {
        note_use(decoder, found);
        // An exit may lead into a draft, as it is closed to players; see rules/rooms/draft.h.
        if (definition_is_draft(found) && kind != KIND_ROOM && layer->from &&
            !definition_is_draft(layer->from)) {
            decode_report(decoder, layer, SEVERITY_ERROR,
                          "%s is in a draft area, which nothing outside can use", found->key);
        }
        return found;
    }
    Error error = {{0}};
    // Explaining is slow, and wasted on an error that will only be counted.
    if (is_reported_here(decoder, layer, SEVERITY_ERROR) &&
        decoder->reporter.findings->counts[SEVERITY_ERROR] < FINDINGS_KEPT) {
        content_explain_missing(decoder->content, kind, area, text_of(layer), &error);
    }
    decode_report(decoder, layer, SEVERITY_ERROR, "%s", error.text);
    return content_slot(decoder->content, kind, "");
}

const Formula *decode_formula(Decoder *decoder, const Layer *layer, const Formula *inherited) {
    if (!json_is_string(layer->json)) {
        return formula_constant(decoder->arena,
                                json_is_true(layer->json) ? 1 : json_number_value(layer->json));
    }
    FormulaName names[VARIABLE_COUNT + ATTRIBUTE_LIMIT + 1] = {{0}};
    size_t count = 0;
    for (; count < VARIABLE_COUNT; count++) {
        if (decoder->reads & VARIABLE_BIT(MIN(count, (size_t)VARIABLE_TARGET))) {
            names[count].name = variable_names[count];
        }
    }
    if (decoder->attributes && decoder->reads & READS_ATTRIBUTES) {
        EACH (attribute, *decoder->attributes) {
            const int variable = text_index(variable_names, attribute->key);
            if (variable >= 0 && variable_gives_way(variable)) {
                names[variable].name = NULL;
            }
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
    const Formula *formula = formula_compile(decoder->arena, text_of(layer), names, count, &error);
    if (!formula) {
        decode_report(decoder, layer, SEVERITY_ERROR, "%s", error.text);
    } else if (decoder->no_dice && formula_is_random(formula)) {
        decode_report(decoder, layer, SEVERITY_ERROR,
                      "this must come out the same each time, so it cannot roll dice");
        formula = NULL;
    }
    return formula ? formula : formula_constant(decoder->arena, 0);
}

const Money *decode_money(Decoder *decoder, const Layer *layer) {
    Money *money = arena_allocate(decoder->arena, sizeof *money);
    Error error;
    Language *former = language_use(NULL);
    if (!money_parse(decoder->content, text_of(layer), money, &error)) {
        decode_report(decoder, layer, SEVERITY_ERROR, "%s", error.text);
    }
    language_use(former);
    EACH (coins, *money) {
        note_use(decoder, coins->currency);
    }
    return money;
}

bool decode_has_member(const Layers *layers, const char *word) {
    bool member = false;
    EACH (layer, *layers) {
        const json_t *stated = json_object_get(layer->json, word);
        if (stated) {
            member = json_is_true(stated);
        }
        for (size_t i = 0; i < json_array_size(layer->json); i++) {
            const char *element = json_string_value(json_array_get(layer->json, i));
            member = member || (element && strcmp(element, word) == 0);
        }
    }
    return member;
}

static const Code *decode_code(Decoder *decoder, const Layer *layer) {
    Code *code = arena_allocate(decoder->arena, sizeof *code);
    // A program is usually written as its code alone, so that is known by the program's path.
    char *field = arena_copy_text(decoder->arena, buffer_text(&decoder->reporter.path));
    char *last = strrchr(field, '.');
    if (last && strcmp(last, ".code") == 0) {
        *last = '\0';
    }
    *code = (Code){arena_copy_text(decoder->arena, text_of(layer)), layer->from,
                   .may_wait = code_may_wait(text_of(layer)), .field = field};
    // Only libraries count as used. Other ids may name what is yet to be built, or only be
    // compared.
    CodeId *ids =
        strstr(code->text, "require") ? code_ids(code->text, decoder->definition->kind) : NULL;
    EACH_IN (id, ids) {
        const Definition *used = code_id_find(decoder->content, code, id);
        if (used && used->kind == KIND_LIBRARY) {
            note_use(decoder, used);
        }
    }
    arrfree(ids);
    return code;
}

static const char *decode_as_typed(Decoder *decoder, const Layer *layer) {
    char *written = json_dumps(layer->json, JSON_ENCODE_ANY);
    const char *kept =
        arena_copy_text(decoder->arena, json_is_string(layer->json) ? text_of(layer) : written);
    free(written);
    return kept;
}

// Decodes a value that is held by pointer: a text, a formula, money or a reference.
static const void *decode_pointer(Decoder *decoder, const Field *field, const Layer *layer) {
    switch (field->type) {
    case VALUE_FORMULA:
        return decode_formula(decoder, layer, NULL);
    case VALUE_REFERENCE:
        return decode_reference(decoder, field->refers, layer);
    case VALUE_MONEY:
        return decode_money(decoder, layer);
    case VALUE_CODE:
        return decode_code(decoder, layer);
    case VALUE_ATTRIBUTE:
        return decode_as_typed(decoder, layer);
    case VALUE_LINE:
    case VALUE_TEXT:
        return decode_styled(decoder, layer);
    default:
        return arena_copy_text(decoder->arena, text_of(layer));
    }
}

static const void *decode_default(Decoder *decoder, const Field *field) {
    const Layer layer = {json_string(field->initial_text), decoder->definition};
    const void *value = decode_pointer(decoder, field, &layer);
    json_decref(layer.json);
    return value;
}

static const Formula *shared_default_formula(Decoder *decoder, const Field *field) {
    Content *content = decoder->content;
    const Formula **shared = id_table_get(&content->default_formulas, (uintptr_t)field);
    if (!shared) {
        Arena *own = decoder->arena;
        decoder->arena = &content->arena;
        shared = arena_allocate(&content->arena, sizeof *shared);
        *shared = decode_default(decoder, field);
        decoder->arena = own;
        id_table_put(&content->default_formulas, (uintptr_t)field, shared);
    }
    return *shared;
}

static const void *default_pointer(Decoder *decoder, const Field *field) {
    if (field->type != VALUE_FORMULA && field->type != VALUE_REFERENCE &&
        field->type != VALUE_MONEY && field->type != VALUE_CODE) {
        return field->initial_text ? field->initial_text : "";
    }
    if (!field->initial_text) {
        return NULL;
    }
    if (field->type == VALUE_FORMULA && decoder->content && !(decoder->reads & READS_ATTRIBUTES)) {
        return shared_default_formula(decoder, field);
    }
    return decode_default(decoder, field);
}

// Works out a formula in which the only name is `inherited`.
static double decode_relative(Decoder *decoder, const Layer *layer, double inherited) {
    const uint64_t reads = decoder->reads;
    const bool no_dice = decoder->no_dice;
    decoder->reads = 0;
    decoder->no_dice = true;
    const Formula *formula =
        decode_formula(decoder, layer, formula_constant(decoder->arena, inherited));
    decoder->reads = reads;
    decoder->no_dice = no_dice;
    return (double)formula_evaluate(formula, decoder->variables.values, NULL);
}

// `inherited` is the worth of each family of currencies in turn, in its smallest coin.
static const Money *decode_relative_money(Decoder *decoder, const Layer *layer,
                                          const Money *inherited) {
    Money *money = arena_allocate(decoder->arena, sizeof *money);
    if (!inherited) {
        decode_report(decoder, layer, SEVERITY_ERROR, "there is no amount to inherit");
        return money;
    }
    EACH_IN (family, decoder->content->currencies) {
        const Worth worth = money_worth(inherited, *family);
        const int64_t coin = as_currency(*family)->worth;
        if (worth > 0) {
            const double coins = decode_relative(decoder, layer, (double)worth / (double)coin);
            money_add_worth(decoder->content, money, *family, (Worth)fmax(coins, 1) * coin,
                            ROUND_UP);
        }
    }
    return money;
}

static const Money *decode_price(Decoder *decoder, const Field *field, const Layers *layers) {
    const Money *money = NULL;
    EACH (layer, *layers) {
        money = field_is_relative(field, layer->json) ? decode_relative_money(decoder, layer, money)
                                                      : decode_money(decoder, layer);
    }
    return money;
}

static int32_t decode_integer(Decoder *decoder, const Field *field, const Layers *layers) {
    int32_t value = field->initial;
    EACH (layer, *layers) {
        if (field->type == VALUE_CHOICE) {
            const int index = text_index(field->choices, text_of(layer));
            value = index >= 0 ? index : field->initial;
        } else if (field_is_relative(field, layer->json)) {
            value = (int32_t)fmax(field->least,
                                  fmin(decode_relative(decoder, layer, value), field->most));
        } else {
            value = (int32_t)json_integer_value(layer->json);
        }
    }
    if (field->defines) {
        decoder->defined |= field->defines;
        decoder->variables.values[__builtin_ctzll(field->defines)] = value;
    }
    return value;
}

static void decode_value(Decoder *decoder, const Field *field, const Layers *layers, void *out) {
    const Layer *last = layers_last(layers);
    if (field->type == VALUE_RECORD) {
        decode_record(decoder, field->shape, layers, out);
    } else if (field->type == VALUE_SET) {
        *(uint32_t *)out = 0;
        for (uint32_t bit = 0; field->choices[bit]; bit++) {
            *(uint32_t *)out |= (uint32_t)decode_has_member(layers, field->choices[bit]) << bit;
        }
    } else if (field->type == VALUE_AMOUNT) {
        *(int64_t *)out = last ? json_integer_value(last->json) : INT64_MAX;
    } else if (field->type == VALUE_RATIO) {
        ratio_parse(last ? text_of(last) : "", out);
    } else if (field->type == VALUE_FLAG) {
        *(bool *)out = last ? json_is_true(last->json) : field->initial;
    } else if (field->type == VALUE_INTEGER || field->type == VALUE_CHOICE) {
        *(int32_t *)out = decode_integer(decoder, field, layers);
    } else if (field->type == VALUE_MONEY && field->rules & FIELD_RELATIVE) {
        *(const Money **)out = decode_price(decoder, field, layers);
    } else {
        const void *value =
            last ? decode_pointer(decoder, field, last) : default_pointer(decoder, field);
        memcpy(out, &value, sizeof value);
    }
}

static Elements decode_list(Decoder *decoder, const Field *field, const Layer *layer) {
    const size_t size = field_element_size(field);
    Elements list = {.count = json_array_size(layer->json)};
    list.at = arena_allocate(decoder->arena, size * list.count);
    Layers element;
    for (size_t i = 0; i < list.count; i++) {
        const size_t mark = reporter_enter_element(&decoder->reporter, i);
        element.count = 0;
        add_layer(&element, json_array_get(layer->json, i), layer->from);
        decode_value(decoder, field, &element, list.at + size * i);
        reporter_leave(&decoder->reporter, mark);
    }
    return list;
}

static void set_member(Decoder *decoder, const Field *field, const Layer *layer, bool member,
                       References *set) {
    const Definition *subject = decode_reference(decoder, field->refers, layer);
    size_t kept = 0;
    EACH (each, *set) {
        set->at[kept] = *each;
        kept += *each != subject;
    }
    set->at[kept] = subject;
    set->count = kept + member;
}

static References decode_union(Decoder *decoder, const Field *field, const Layers *layers) {
    size_t most = 1;
    EACH (layer, *layers) {
        most += json_array_size(layer->json) + json_object_size(layer->json);
    }
    References set = {arena_allocate(decoder->arena, most * sizeof(Definition *)), 0};
    EACH (layer, *layers) {
        for (size_t i = 0; i < json_array_size(layer->json); i++) {
            set_member(decoder, field, &(Layer){json_array_get(layer->json, i), layer->from}, true,
                       &set);
        }
        const char *key = NULL;
        json_t *value = NULL;
        json_object_foreach(layer->json, key, value) {
            const Layer named = {json_string(key), layer->from};
            set_member(decoder, field, &named, json_is_true(value), &set);
            json_decref(named.json);
        }
    }
    return set;
}

static Elements decode_map(Decoder *decoder, const Field *field, const Layers *layers) {
    json_t *keys = json_object();
    EACH (layer, *layers) {
        json_object_update(keys, layer->json);
    }
    const size_t size = field->shape->size;
    Elements map = {arena_allocate(decoder->arena, size * json_object_size(keys)), 0};
    const char *key = NULL;
    json_t *nearest = NULL;
    json_object_foreach(keys, key, nearest) {
        if (!json_is_null(nearest)) {
            Layers members;
            decode_gather(layers, key, &members);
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

static void decode_field(Decoder *decoder, const Field *field, const Layers *layers, void *out) {
    if (field->type == VALUE_ATTRIBUTE && field->plurality == FIELD_MAP) {
        decode_attributes(decoder, layers, out);
    } else if (field->plurality == FIELD_ONE) {
        decode_value(decoder, field, layers, out);
    } else if (layers->count > 0 && field->plurality == FIELD_UNION) {
        *(References *)out = decode_union(decoder, field, layers);
    } else if (layers->count > 0) {
        const Elements elements = field->plurality == FIELD_MAP
                                      ? decode_map(decoder, field, layers)
                                      : decode_list(decoder, field, layers_last(layers));
        memcpy(out, &elements, sizeof elements);
    }
}

void decode_gather_field(const Shape *shape, const Field *field, const Layers *records,
                         Layers *members) {
    members->count = 0;
    EACH (record, *records) {
        const bool shorthand = field == shape->fields && !json_is_object(record->json);
        add_layer(members, shorthand ? record->json : json_object_get(record->json, field->name),
                  record->from);
    }
}

static void check_required(Decoder *decoder, const Layer *layer) {
    const bool empty = !layer || (json_is_string(layer->json) && !*text_of(layer));
    if (empty && decoder->definition && !kind_is_type(decoder->definition->kind) &&
        !findings_is_incomplete(decoder->reporter.findings, decoder->definition)) {
        reporter_error(&decoder->reporter, "is required");
    }
}

void decode_record(Decoder *decoder, const Shape *shape, const Layers *layers, void *out) {
    EACH_OF (field, shape->fields, shape->count) {
        Layers members;
        decode_gather_field(shape, field, layers, &members);
        const bool alternative = field->rules & FIELD_ALTERNATIVE;
        if (field->rules & FIELD_UNSTORED || (alternative && members.count == 0)) {
            continue;
        }
        if (alternative) {
            *(int32_t *)((char *)out + shape->which_offset) = (int32_t)(field - shape->fields);
        }
        const size_t mark = reporter_enter(&decoder->reporter, field->name);
        if (field->rules & FIELD_REQUIRED) {
            check_required(decoder, layers_last(&members));
        }
        const uint64_t reads = decoder->reads;
        const bool no_dice = decoder->no_dice;
        decoder->no_dice = no_dice || field->rules & FIELD_NO_DICE;
        decoder->reads |= field->reads;
        decode_field(decoder, field, &members, (char *)out + field->offset);
        decoder->reads = reads;
        decoder->no_dice = no_dice;
        if (field->rules & FIELD_LENDS) {
            decoder->attributes =
                &as_thing(*(const Definition **)((char *)out + field->offset))->attributes;
        }
        reporter_leave(&decoder->reporter, mark);
    }
}

void shape_decode(const Shape *shape, json_t *record, Arena *arena, void *out) {
    const Layers layers = {{{record, NULL}}, 1};
    Decoder decoder = {.arena = arena, .layers = &layers};
    decode_record(&decoder, shape, &layers, out);
    decoder_free(&decoder);
}
