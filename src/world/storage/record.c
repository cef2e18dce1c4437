#include "world/storage/record.h"

#include "features/feature.h"
#include "world/beings/character.h"
#include "world/internal.h"
#include "world/rooms/instance.h"
#include "world/rooms/room.h"

#include <inttypes.h>
#include <string.h>

// The kind of a room in an instance, which has its spot for a position and no definition.
#define CELL "cell"

static int append_json(const char *bytes, size_t length, void *buffer) {
    buffer_append(buffer, bytes, length);
    return 0;
}

static const EntityType *type_named(const char *name) {
    EACH_FEATURE (feature, entity_types) {
        EACH_LISTED (type, feature->entity_types) {
            if (strcmp((*type)->name, name) == 0) {
                return *type;
            }
        }
    }
    return strcmp(name, CELL) == 0 ? ENTITY_ROOM : NULL;
}

static void write_state(const Entity *entity, json_t *state) {
    state_write(&entity_state, entity, state);
    if (entity->kind->state) {
        state_write(entity->kind->state, entity, state);
    }
    for (const struct Attached *each = entity->components; each; each = each->next) {
        state_write(&each->component->table, each->data, state);
    }
}

static bool read_state(World *world, Entity *entity, const json_t *state) {
    const EntityType *type = entity->kind;
    bool valid = state_read(world, &entity_state, entity, state) &&
                 (!type->state || state_read(world, type->state, entity, state));
    EACH_FEATURE (feature, components) {
        EACH_LISTED (each, feature->components) {
            if ((*each)->type == type && state_has_any(&(*each)->table, state)) {
                valid &= state_read(world, &(*each)->table, component_use(entity, *each), state);
            }
        }
    }
    return valid;
}

// A character's row outlasts an instance, so it has the entrance for a holder, and says in which
// room it is "within" that; or 0, if that is gone and they have yet to be told. A lasting instance
// is stored as its own holder, so that reading its "entrance" does not bring it in.
Record record_of(const Entity *entity, Buffer *scratch) {
    const bool cell = is_room(entity) && entity->holder;
    const Entity *holder =
        is_mobile(entity) && entity->being.owner ? entity->being.owner : entity->holder;
    json_t *state = json_object();
    write_state(entity, state);
    if (is_character(entity) && holder && holder->holder) {
        json_object_set_new(state, "within", json_integer((json_int_t)holder->id));
        if (room_is_lasting(holder->definition)) {
            json_object_set_new(state, "instance", json_integer((json_int_t)holder->holder->id));
        }
        holder = holder->holder->holder;
    } else if (holder && entity->kind->rooms && entity->kind->rooms->lasting) {
        json_object_set_new(state, "entrance", json_integer((json_int_t)holder->id));
        holder = entity;
    } else if (is_character(entity) && entity->being.character->instance_gone) {
        json_object_set_new(state, "within", json_integer(0));
    }
    buffer_truncate(scratch, 0);
    if (json_object_size(state) > 0) {
        json_dump_callback(state, append_json, scratch, JSON_COMPACT);
    }
    json_decref(state);
    return (Record){.id = entity->id,
                    .kind = cell ? CELL : entity->kind->name,
                    .definition = entity->definition && !cell ? entity->definition->key : NULL,
                    .holder = holder ? holder->id : 0,
                    .position = entity->position,
                    .state = scratch->length > 0 ? scratch->bytes : NULL};
}

static Entity *make_cell(World *world, const Record *record, const Entity *holder) {
    const Definition *room = holder && holder->kind->rooms
                                 ? instance_cell(world, holder->instance, (int32_t)record->position)
                                 : NULL;
    return room && !room_find(world, room) ? entity_new(world, record->id, ENTITY_ROOM, room)
                                           : NULL;
}

static EntityId id_in(const json_t *state, const char *name) {
    return (EntityId)json_integer_value(json_object_get(state, name));
}

// The character is put in that room once all is read; see character_open.
static void read_within(Character *character, const json_t *state) {
    character->instance_gone = json_object_get(state, "within") != NULL;
    character->left_within = id_in(state, "within");
    character->left_in = id_in(state, "instance");
}

static Entity *make_entity(World *world, const Record *record, Entity *holder) {
    if (!record->kind || record->id == 0 || record->id >= world->next_id ||
        entity_find(world, record->id)) {
        return NULL;
    }
    if (strcmp(record->kind, CELL) == 0) {
        return make_cell(world, record, holder);
    }
    const EntityType *type = type_named(record->kind);
    const Kind defined_as = kind_named(record->kind);
    if (!type || (defined_as && !record->definition)) {
        return NULL;
    }
    const Definition *definition =
        defined_as ? content_stored_slot(world->content, defined_as, record->definition) : NULL;
    const bool fits = type == ENTITY_ROOM
                          ? !holder && !room_find(world, definition)
                          : holder && (!type->held_by || type->held_by == holder->kind ||
                                       (type == ENTITY_MOBILE && is_character(holder)));
    return fits ? entity_new(world, record->id, type, definition) : NULL;
}

Entity *record_restore(World *world, const Record *record, Error *error) {
    json_t *state = record->state ? json_loads(record->state, 0, NULL) : json_object();
    Entity *holder = entity_find(world, record->holder == record->id ? id_in(state, "entrance")
                                                                     : record->holder);
    Entity *entity = make_entity(world, record, holder);
    bool valid = entity && json_is_object(state) && read_state(world, entity, state);
    if (entity) {
        entity->holder = holder;
        entity->position = record->position;
        if (is_character(entity)) {
            read_within(entity->being.character, state);
        } else if (is_mobile(entity) && is_character(holder)) {
            entity->being.owner = holder;
            arrput(holder->being.owned, entity);
        } else if (!is_room(entity) && !entity->kind->rooms) {
            entity_list(entity, holder);
        }
        valid = valid && (!entity->kind->restored || entity->kind->restored(world, entity));
    }
    json_decref(state);
    if (!valid) {
        error_set(error, "the database is damaged: entity %" PRIu64 " makes no sense", record->id);
        return NULL;
    }
    return entity;
}

char *record_swap_keys(const Record *record, const KeySwap *swap) {
    const EntityType *type = type_named(record->kind);
    json_t *tree = json_loads(record->state, 0, NULL);
    state_rename(&entity_state, tree, swap);
    if (type && type->state) {
        state_rename(type->state, tree, swap);
    }
    EACH_FEATURE (feature, components) {
        EACH_LISTED (each, feature->components) {
            if ((*each)->type == type) {
                state_rename(&(*each)->table, tree, swap);
            }
        }
    }
    char *exchanged = tree ? json_dumps(tree, JSON_COMPACT) : memory_copy_text(record->state);
    json_decref(tree);
    return exchanged;
}

static void describe(const Entity *entity, Buffer *out) {
    if (!entity) {
        buffer_add(out, "nothing");
        return;
    }
    Buffer scratch = {0};
    const Record record = record_of(entity, &scratch);
    json_t *tree = record.state ? json_loads(record.state, 0, NULL) : json_object();
    const char *key = record.definition ? record.definition : "";
    char *sorted = json_dumps(tree, JSON_COMPACT | JSON_SORT_KEYS);
    buffer_printf(out, "%s %s at %" PRId64 " in %" PRIu64 " %s", record.kind,
                  is_character(entity) ? entity_name(entity) : key, record.position, record.holder,
                  sorted);
    free(sorted);
    json_decref(tree);
    buffer_free(&scratch);
}

static bool entities_agree(const World *live, const World *loaded, const IdTable *ids,
                           Error *error) {
    bool agree = true;
    for (size_t i = 0; agree && i < id_table_count(ids); i++) {
        const EntityId id = ids->entries[i].key;
        Buffer in_memory = {0};
        Buffer stored = {0};
        describe(entity_find(live, id), &in_memory);
        describe(entity_find(loaded, id), &stored);
        agree = strcmp(buffer_text(&in_memory), buffer_text(&stored)) == 0;
        if (!agree) {
            error_set(error, "entity %" PRIu64 " is %s in memory, but %s in the database", id,
                      in_memory.bytes, stored.bytes);
        }
        buffer_free(&in_memory);
        buffer_free(&stored);
    }
    return agree;
}

static bool load_and_compare_account(const Character *character, World *loaded, Error *error) {
    const Account *live = character->account;
    Account *stored = NULL;
    if (!account_open(loaded, &character->name, &stored, error)) {
        return false;
    }
    if (!stored || stored->role != live->role || stored->slot_count != live->slot_count ||
        strcmp(stored->password.text, live->password.text) != 0) {
        return error_set(error, "the account of %s differs in the database", character->name.text);
    }
    return character_open(loaded, stored, &character->name, error) != NULL;
}

bool records_agree(const World *live, World *loaded, Error *error) {
    EACH_OF (entry, live->characters.entries, table_count(&live->characters)) {
        if (!load_and_compare_account(((const Entity *)entry->value)->being.character, loaded,
                                      error)) {
            return false;
        }
    }
    EACH_OF (entry, live->entities.entries, id_table_count(&live->entities)) {
        const RoomMaker *rooms = ((const Entity *)entry->value)->kind->rooms;
        if (rooms && rooms->lasting && !instance_read(loaded, entry->key, &(Entity *){0}, error)) {
            return false;
        }
    }
    if (!json_equal(registry_entries(live, REGISTER_SANCTIONS),
                    registry_entries(loaded, REGISTER_SANCTIONS))) {
        return error_set(error, "the sanctions differ in the database");
    }
    return entities_agree(live, loaded, &live->entities, error) &&
           entities_agree(live, loaded, &loaded->entities, error);
}
