#include "world/record.h"

#include "base/text.h"
#include "internal.h"
#include "state.h"
#include "world/character.h"
#include "world/room.h"

#include <inttypes.h>
#include <string.h>

// One that has a definition goes by the name of that kind.
static const char *const entity_kind_names[] = {
    "room", "door", "item", "mobile", "character", "species", "dungeon", "chart", "note", NULL};

// The kind of a room in an instance, which has its spot for a position and no definition.
#define CELL "cell"

static int append_json(const char *bytes, size_t length, void *buffer) {
    buffer_append(buffer, bytes, length);
    return 0;
}

// A character's row outlasts an instance, so it has the entrance for a holder, and says in which
// room it is "within" that; or 0, if that is gone and they have yet to be told.
Record record_of(const Entity *entity, Buffer *scratch) {
    const bool cell = entity->kind == ENTITY_ROOM && entity->holder;
    const Entity *holder = entity->holder;
    json_t *state = json_object();
    state_write(entity, state);
    if (entity->kind == ENTITY_CHARACTER && holder && holder->holder) {
        json_object_set_new(state, "within", json_integer((json_int_t)holder->id));
        holder = holder->holder->holder;
    } else if (entity->kind == ENTITY_CHARACTER && entity->being.character->turned_out) {
        json_object_set_new(state, "within", json_integer(0));
    }
    buffer_truncate(scratch, 0);
    if (json_object_size(state) > 0) {
        json_dump_callback(state, append_json, scratch, JSON_COMPACT);
    }
    json_decref(state);
    return (Record){.id = entity->id,
                    .kind = cell ? CELL : entity_kind_names[entity->kind],
                    .definition = entity->definition && !cell ? entity->definition->key : NULL,
                    .holder = holder ? holder->id : 0,
                    .position = entity->position,
                    .state = scratch->length > 0 ? scratch->bytes : NULL};
}

static bool fits(const World *world, EntityKind kind, const Definition *definition,
                 const Entity *holder) {
    if (kind == ENTITY_ROOM) {
        return !holder && !room_find(world, definition);
    }
    return holder &&
           (kind == ENTITY_ITEM || (kind == ENTITY_NOTE && holder->kind == ENTITY_CHARACTER) ||
            holder->kind ==
                (kind == ENTITY_CREATURE || kind == ENTITY_CHART ? ENTITY_CHARACTER : ENTITY_ROOM));
}

static Entity *make_cell(World *world, const Record *record, const Entity *holder) {
    const Definition *room = holder && holder->kind == ENTITY_INSTANCE
                                 ? instance_slot(world, holder->instance, (int32_t)record->position)
                                 : NULL;
    return room && !room_find(world, room) ? entity_new(world, record->id, ENTITY_ROOM, room)
                                           : NULL;
}

static void put_within(const World *world, Entity *character, const json_t *state) {
    const json_t *within = json_object_get(state, "within");
    Entity *room = entity_find(world, (EntityId)json_integer_value(within));
    if (room && room->kind == ENTITY_ROOM) {
        character->holder = room;
    }
    character->being.character->turned_out = within && !room;
}

static Entity *make(World *world, const Record *record, Entity *holder) {
    if (!record->kind || record->id == 0 || record->id >= world->next_id ||
        entity_find(world, record->id)) {
        return NULL;
    }
    if (strcmp(record->kind, CELL) == 0) {
        return make_cell(world, record, holder);
    }
    const int index = text_index(entity_kind_names, record->kind);
    const Kind defined_as = kind_named(record->kind);
    if (index < 0 || (defined_as && !record->definition)) {
        return NULL;
    }
    const Definition *definition =
        defined_as ? content_stored_slot(world->content, defined_as, record->definition) : NULL;
    return fits(world, (EntityKind)index, definition, holder)
               ? entity_new(world, record->id, (EntityKind)index, definition)
               : NULL;
}

Entity *record_restore(World *world, const Record *record, Error *error) {
    Entity *holder = entity_find(world, record->holder);
    Entity *entity = make(world, record, holder);
    json_t *state = record->state ? json_loads(record->state, 0, NULL) : json_object();
    const bool sound = entity && json_is_object(state) && state_read(world, entity, state);
    if (entity) {
        entity->holder = holder;
        entity->position = record->position;
        if (entity->kind == ENTITY_CHARACTER) {
            put_within(world, entity, state);
        } else if (entity->kind != ENTITY_ROOM && entity->kind != ENTITY_INSTANCE) {
            entity_list(entity, holder);
        }
        if (entity->kind == ENTITY_NOTE && entity->note.kind == NOTE_LOT) {
            id_table_put(&world->markets, holder->id, holder);
        }
    }
    json_decref(state);
    if (!sound) {
        error_set(error, "the database is damaged: entity %" PRIu64 " makes no sense", record->id);
    }
    return sound ? entity : NULL;
}

char *record_exchange_keys(const char *state, const Exchange *exchange) {
    json_t *tree = json_loads(state, 0, NULL);
    state_exchange_keys(tree, exchange);
    char *exchanged = tree ? json_dumps(tree, JSON_COMPACT) : memory_copy_text(state);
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
    buffer_printf(out, "%s %s at %" PRId64 " in %" PRIu64 " %s", record.kind,
                  entity->kind == ENTITY_CHARACTER ? entity_name(entity)
                  : record.definition              ? record.definition
                                                   : "",
                  record.position, record.holder, record.state ? record.state : "{}");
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
        agree = strcmp(buffer_text(&in_memory), buffer_text(&stored)) == 0 ||
                error_set(error, "entity %" PRIu64 " is %s in memory, but %s in the database", id,
                          in_memory.bytes, stored.bytes);
        buffer_free(&in_memory);
        buffer_free(&stored);
    }
    return agree;
}

static bool open_counterpart(const Character *character, World *loaded, Error *error) {
    const Account *live = character->account;
    Account *stored = NULL;
    if (!account_open(loaded, &character->name, &stored, error)) {
        return false;
    }
    if (!stored || stored->role != live->role || stored->persona_count != live->persona_count ||
        strcmp(stored->password.text, live->password.text) != 0) {
        return error_set(error, "the account of %s differs in the database", character->name.text);
    }
    return character_open(loaded, stored, &character->name, error) != NULL;
}

bool records_agree(const World *live, World *loaded, Error *error) {
    EACH_OF (entry, live->characters.entries, table_count(&live->characters)) {
        if (!open_counterpart(((const Entity *)entry->value)->being.character, loaded, error)) {
            return false;
        }
    }
    return (json_equal(live->registers[REGISTER_SANCTIONS],
                       loaded->registers[REGISTER_SANCTIONS]) ||
            error_set(error, "the sanctions differ in the database")) &&
           entities_agree(live, loaded, &live->entities, error) &&
           entities_agree(live, loaded, &loaded->entities, error);
}
