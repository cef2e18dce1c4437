#include "state.h"

#include "base/text.h"
#include "world/character.h"

static const char *const colour_names[] = {"auto", "on", "off", NULL};

static void put_number(json_t *object, const char *name, int64_t value, int64_t unstated) {
    if (value != unstated) {
        json_object_set_new(object, name, json_integer(value));
    }
}

static int64_t get_number(const json_t *object, const char *name, int64_t unstated) {
    const json_t *value = json_object_get(object, name);
    return value ? json_integer_value(value) : unstated;
}

static void put_text(json_t *object, const char *name, const char *text) {
    if (text) {
        json_object_set_new(object, name, json_string(text));
    }
}

static const char *get_text(const json_t *object, const char *name) {
    return json_string_value(json_object_get(object, name));
}

// The place of the text in `choices`, or 0.
static int get_choice(const json_t *object, const char *name, const char *const *choices) {
    const int index = get_text(object, name) ? text_index(choices, get_text(object, name)) : 0;
    return index > 0 ? index : 0;
}

static void write_character(const Character *character, json_t *state) {
    json_t *known = json_array();
    EACH_IN (subject, character->known) {
        json_array_append_new(
            known, json_pack("[ss]", kind_info((*subject)->kind)->name, (*subject)->key));
    }
    json_object_set_new(state, "known", known);
    put_text(state, "colour", colour_names[character->preferences.colour]);
    put_number(state, "width", character->preferences.width, SIZE_AUTO);
    put_number(state, "scroll", character->preferences.scroll, SIZE_AUTO);
    put_number(state, "screen_reader", character->preferences.screen_reader, false);
}

static bool read_character(World *world, Character *character, const json_t *state) {
    const json_t *known = json_object_get(state, "known");
    for (size_t i = 0; i < json_array_size(known); i++) {
        const char *kind = NULL;
        const char *key = NULL;
        if (json_unpack(json_array_get(known, i), "[ss]", &kind, &key) != 0 || !kind_named(kind)) {
            return false;
        }
        arrput(character->known, content_slot(world->content, kind_named(kind), key));
    }
    character->preferences = (Preferences){
        .colour = (Colour)get_choice(state, "colour", colour_names),
        .width = (int32_t)get_number(state, "width", SIZE_AUTO),
        .scroll = (int32_t)get_number(state, "scroll", SIZE_AUTO),
        .screen_reader = get_number(state, "screen_reader", false),
    };
    return true;
}

static void write_being(const Being *being, json_t *state) {
    for (Stat stat = 0; stat < STAT_COUNT; stat++) {
        put_number(state, variable_names[stat], being->stats[stat], AS_DEFINED);
    }
    put_number(state, "hp", being->hp, AS_DEFINED);
    put_number(state, "home", being->home ? (int64_t)being->home->id : 0, 0);
    if (being->character) {
        write_character(being->character, state);
    }
}

static bool read_being(World *world, Entity *entity, const json_t *state) {
    Being *being = &entity->being;
    for (Stat stat = 0; stat < STAT_COUNT; stat++) {
        being->stats[stat] = (int32_t)get_number(state, variable_names[stat], AS_DEFINED);
    }
    being->hp = (int32_t)get_number(state, "hp", AS_DEFINED);
    Entity *home = entity_find(world, (EntityId)get_number(state, "home", 0));
    if (home && home->kind == ENTITY_ROOM) {
        being->home = home;
        arrput(home->room.residents, entity);
    }
    return !being->character || read_character(world, being->character, state);
}

void state_write(const Entity *entity, json_t *state) {
    switch (entity->kind) {
    case ENTITY_ROOM:
        put_number(state, "stocked_with", entity->room.stocked_with, 0);
        put_number(state, "refill_at", entity->room.refill_at, 0);
        break;
    case ENTITY_DOOR:
        put_text(state, "exit", entity->door.exit);
        put_text(state, "state", door_state_names[entity->door.state]);
        put_number(state, "used_at", entity->door.used_at, 0);
        break;
    case ENTITY_ITEM:
        put_number(state, "effectiveness", entity->item.effectiveness, AS_DEFINED);
        put_text(state, "owner", entity->item.owner);
        json_object_set(state, "attributes", entity->item.attributes);
        break;
    default:
        write_being(&entity->being, state);
    }
}

bool state_read(World *world, Entity *entity, json_t *state) {
    switch (entity->kind) {
    case ENTITY_ROOM:
        entity->room.stocked_with = (uint32_t)get_number(state, "stocked_with", 0);
        entity->room.refill_at = get_number(state, "refill_at", 0);
        return true;
    case ENTITY_DOOR:
        entity->door.exit = memory_copy_text(get_text(state, "exit"));
        entity->door.state = (DoorState)get_choice(state, "state", door_state_names);
        entity->door.used_at = get_number(state, "used_at", 0);
        return entity->door.exit != NULL;
    case ENTITY_ITEM:
        entity->item.effectiveness = (int32_t)get_number(state, "effectiveness", AS_DEFINED);
        entity->item.owner = memory_copy_text(get_text(state, "owner"));
        entity->item.attributes = json_incref(json_object_get(state, "attributes"));
        return true;
    default:
        return read_being(world, entity, state);
    }
}
