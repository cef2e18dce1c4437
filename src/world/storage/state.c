#include "world/storage/state.h"

#include "base/text.h"
#include "world/world.h"

#include <sys/param.h>

static const StateField definition_cells[] = {
    {"kind", 0, .type = STATE_KIND},
    {"key", 0, .type = STATE_DEFINITION},
};

const StateTable state_definition_row = STATE_TABLE(Definition *, definition_cells);

static size_t value_size(const StateField *field) {
    switch (field->type) {
    case STATE_FLAG:
        return sizeof(bool);
    case STATE_INT32:
    case STATE_UINT32:
    case STATE_CHOICE:
    case STATE_SET:
        return sizeof(int32_t);
    case STATE_INT64:
        return sizeof(int64_t);
    case STATE_ROW:
        return field->row->size;
    default:
        return sizeof(void *);
    }
}

static int64_t get_integer(const StateField *field, const void *value) {
    switch (field->type) {
    case STATE_FLAG:
        return *(const bool *)value;
    case STATE_UINT32:
    case STATE_SET:
        return *(const uint32_t *)value;
    case STATE_INT64:
        return *(const int64_t *)value;
    default:
        return *(const int32_t *)value;
    }
}

static void set_integer(const StateField *field, void *value, int64_t number) {
    if (field->type == STATE_FLAG) {
        *(bool *)value = number != 0;
    } else if (field->type == STATE_INT64) {
        *(int64_t *)value = number;
    } else {
        *(uint32_t *)value = (uint32_t)number;
    }
}

void state_init(const StateTable *table, void *owner) {
    EACH_OF (field, table->fields, table->count) {
        if (field->initial != 0) {
            set_integer(field, (char *)owner + field->offset, field->initial);
        }
    }
}

static json_t *write_value(const StateField *field, const void *value);

// Returns a row as a list, or NULL if any of its fields has no value.
static json_t *write_row(const StateTable *row, const char *value) {
    json_t *cells = json_array();
    EACH_OF (field, row->fields, row->count) {
        json_t *cell = field->name ? write_value(field, value + field->offset) : NULL;
        if (field->name &&
            json_array_append_new(cells, cell || !field->optional ? cell : json_null()) != 0) {
            json_decref(cells);
            return NULL;
        }
    }
    return cells;
}

static json_t *write_set(const StateField *field, int64_t bits) {
    json_t *words = json_array();
    for (size_t i = 0; field->choices[i]; i++) {
        if (bits & INT64_C(1) << i) {
            json_array_append_new(words, json_string(field->choices[i]));
        }
    }
    return words;
}

// Returns one value as JSON, or NULL for a NULL pointer.
static json_t *write_value(const StateField *field, const void *value) {
    if (field->type == STATE_ROW) {
        return write_row(field->row, value);
    }
    if (field->type >= STATE_TEXT && !*(void *const *)value) {
        return NULL;
    }
    switch (field->type) {
    case STATE_CHOICE:
        return json_string(field->choices[get_integer(field, value)]);
    case STATE_SET:
        return write_set(field, get_integer(field, value));
    case STATE_TEXT:
        return json_string(*(char *const *)value);
    case STATE_JSON:
        return json_incref(*(json_t *const *)value);
    case STATE_DEFINITION:
        return json_string((*(const Definition *const *)value)->key);
    case STATE_KIND:
        return json_string((*(const Definition *const *)value)->kind->name);
    case STATE_ENTITY:
        return json_integer((json_int_t)(*(const Entity *const *)value)->id);
    default:
        return json_integer(get_integer(field, value));
    }
}

// Returns several values as a list, or NULL if it would be empty.
static json_t *write_list(const StateField *field, const char *first, size_t count) {
    json_t *list = NULL;
    for (size_t i = 0; i < count; i++) {
        json_t *element = write_value(field, first + i * value_size(field));
        if (element && !list) {
            list = json_array();
        }
        json_array_append_new(list, element);
    }
    return list;
}

// Returns a member as JSON, or NULL if it is as it starts.
static json_t *write_member(const StateField *field, const char *owner) {
    const char *value = owner + field->offset;
    if (field->only_if && !*(const bool *)(owner + field->only_if)) {
        return NULL;
    }
    if (field->count == STATE_ARRAY) {
        char *array = field->view ? field->view->gather(owner) : *(char *const *)value;
        json_t *list = write_list(field, array, arrlenu(array));
        if (field->view) {
            arrfree(array);
        }
        return !list && field->always ? json_array() : list;
    }
    if (field->count > 0) {
        return write_list(field, value, field->count);
    }
    if (field->type < STATE_TEXT && !field->only_if && !field->always &&
        get_integer(field, value) == field->initial) {
        return NULL;
    }
    return write_value(field, value);
}

void state_write(const StateTable *table, const void *owner, json_t *state) {
    EACH_OF (field, table->fields, table->count) {
        json_t *member = field->name ? write_member(field, owner) : NULL;
        if (member) {
            json_object_set_new_nocheck(state, field->name, member);
        }
    }
}

bool state_has_any(const StateTable *table, const json_t *state) {
    EACH_OF (field, table->fields, table->count) {
        if (field->name && json_object_get(state, field->name)) {
            return true;
        }
    }
    return false;
}

// The kind of the definition that is at a place in a row; NULL if the row does not say.
static Kind kind_at(const StateField *field, const json_t *cells, size_t place) {
    const char *name = json_string_value(json_array_get(cells, place - 1));
    return field->kind || !name ? field->kind : kind_named(name);
}

static uint32_t read_set(const StateField *field, const json_t *words) {
    uint32_t bits = 0;
    for (size_t i = 0; i < json_array_size(words); i++) {
        const char *word = json_string_value(json_array_get(words, i));
        const int place = word ? text_index(field->choices, word) : -1;
        if (place >= 0) {
            bits |= UINT32_C(1) << place;
        }
    }
    return bits;
}

static bool read_row(World *world, const StateTable *row, char *value, const json_t *cells);

// Reads one value. False if the JSON is of another type.
static bool read_value(World *world, const StateField *field, Kind kind, void *value,
                       json_t *json) {
    const char *text = json_string_value(json);
    switch (field->type) {
    case STATE_CHOICE:
        set_integer(field, value, text ? MAX(text_index(field->choices, text), 0) : 0);
        return text != NULL;
    case STATE_SET:
        set_integer(field, value, read_set(field, json));
        return json_is_array(json);
    case STATE_TEXT:
        *(char **)value = memory_copy_text(text);
        return text != NULL;
    case STATE_JSON:
        *(json_t **)value = json_incref(json);
        return true;
    case STATE_DEFINITION:
        *(const Definition **)value =
            kind && text ? content_stored_slot(world->content, kind, text) : NULL;
        return kind && text;
    case STATE_KIND:
        return true;
    case STATE_ENTITY:
        *(Entity **)value = id_table_get(&world->entities, (EntityId)json_integer_value(json));
        return json_is_integer(json);
    case STATE_ROW:
        return read_row(world, field->row, value, json);
    default:
        set_integer(field, value, json_is_true(json) ? 1 : json_integer_value(json));
        return json_is_integer(json) || json_is_boolean(json);
    }
}

static bool read_row(World *world, const StateTable *row, char *value, const json_t *cells) {
    for (size_t i = 0; i < row->count && row->fields[i].name; i++) {
        const StateField *field = &row->fields[i];
        json_t *cell = json_array_get(cells, i);
        if (!(field->optional && (!cell || json_is_null(cell))) &&
            !read_value(world, field, kind_at(field, cells, i), value + field->offset, cell)) {
            return false;
        }
    }
    return true;
}

static bool read_list(World *world, const StateField *field, char *first, size_t count,
                      const json_t *list) {
    for (size_t i = 0; i < count; i++) {
        if (!read_value(world, field, field->kind, first + i * value_size(field),
                        json_array_get(list, i))) {
            return false;
        }
    }
    return true;
}

static bool read_array(World *world, const StateField *field, char *owner, const json_t *list) {
    const size_t count = json_array_size(list);
    if (count == 0) {
        return true;
    }
    char *array = stbds_arrgrowf(NULL, value_size(field), count, 0);
    stbds_header(array)->length = count;
    memset(array, 0, count * value_size(field));
    bool valid = read_list(world, field, array, count, list);
    if (field->view) {
        valid = valid && field->view->scatter(owner, array);
        arrfree(array);
    } else {
        *(char **)(owner + field->offset) = array;
    }
    return valid;
}

bool state_read(World *world, const StateTable *table, void *owner, const json_t *state) {
    bool valid = true;
    EACH_OF (field, table->fields, table->count) {
        json_t *json = field->name ? json_object_get(state, field->name) : NULL;
        char *value = (char *)owner + field->offset;
        if (!json) {
            continue;
        }
        if (field->only_if) {
            *((bool *)owner + field->only_if) = true;
        }
        if (field->count == STATE_ARRAY) {
            valid &= read_array(world, field, owner, json);
        } else if (field->count > 0) {
            valid &= read_list(world, field, value, MIN(field->count, json_array_size(json)), json);
        } else {
            valid &= read_value(world, field, field->kind, value, json);
        }
    }
    return valid;
}

static void rename_value(const StateField *field, Kind kind, json_t *json, const KeySwap *swap) {
    if (field->type == STATE_DEFINITION && kind && json_is_string(json)) {
        Buffer scratch = {0};
        json_string_set(json, key_swap_apply(swap, kind, json_string_value(json), &scratch));
        buffer_free(&scratch);
    }
    for (size_t i = 0; field->type == STATE_ROW && i < field->row->count; i++) {
        const StateField *cell = &field->row->fields[i];
        rename_value(cell, kind_at(cell, json, i), json_array_get(json, i), swap);
    }
}

void state_rename(const StateTable *table, json_t *state, const KeySwap *swap) {
    EACH_OF (field, table->fields, table->count) {
        json_t *json = field->name ? json_object_get(state, field->name) : NULL;
        if (field->count == 0) {
            rename_value(field, field->kind, json, swap);
        }
        for (size_t i = 0; field->count > 0 && i < json_array_size(json); i++) {
            rename_value(field, field->kind, json_array_get(json, i), swap);
        }
    }
}

void state_cancel_timers(World *world, const StateTable *table, void *owner) {
    EACH_OF (field, table->fields, table->count) {
        if (field->type == STATE_TIMER) {
            timer_cancel(world, (Timer *)((char *)owner + field->offset));
        }
    }
}

static void free_value(const StateField *field, void *value) {
    if (field->type == STATE_TEXT) {
        free(*(char **)value);
    } else if (field->type == STATE_JSON) {
        json_decref(*(json_t **)value);
    } else if (field->type == STATE_ROW) {
        state_free(field->row, value);
    } else if (field->type == STATE_BUFFER) {
        buffer_free(value);
    } else if (field->type == STATE_ID_TABLE) {
        id_table_free(value);
    }
}

void state_free(const StateTable *table, void *owner) {
    EACH_OF (field, table->fields, table->count) {
        char *first = (char *)owner + field->offset;
        size_t count = MAX(field->count, 1);
        if (field->view) {
            continue;
        }
        if (field->count == STATE_ARRAY) {
            first = *(char **)first;
            count = arrlenu(first);
        }
        for (size_t i = 0; i < count; i++) {
            free_value(field, first + i * value_size(field));
        }
        if (field->count == STATE_ARRAY) {
            arrfree(first);
        }
    }
}

void state_set_member(json_t **object, const char *name, json_t *value) {
    if (!*object) {
        *object = json_object();
    }
    if (value) {
        json_object_set_new(*object, name, value);
    } else {
        json_object_del(*object, name);
    }
    if (json_object_size(*object) == 0) {
        json_decref(*object);
        *object = NULL;
    }
}
