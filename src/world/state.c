#include "state.h"

#include "base/text.h"
#include "internal.h"
#include "world/character.h"
#include "world/holding.h"

#include <stdio.h>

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
    for (Toggle toggle = 0; toggle < TOGGLE_COUNT; toggle++) {
        put_number(state, toggle_names[toggle], character->preferences.toggles[toggle], false);
    }
    put_text(state, "prompt",
             *character->preferences.prompt ? character->preferences.prompt : NULL);
    json_object_set(state, "aliases", character->aliases);
}

static bool read_character(World *world, Character *character, json_t *state) {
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
    };
    for (Toggle toggle = 0; toggle < TOGGLE_COUNT; toggle++) {
        character->preferences.toggles[toggle] = get_number(state, toggle_names[toggle], false);
    }
    snprintf(character->preferences.prompt, sizeof character->preferences.prompt, "%s",
             get_text(state, "prompt") ? get_text(state, "prompt") : "");
    character->aliases = json_incref(json_object_get(state, "aliases"));
    return true;
}

static void write_being(const Being *being, json_t *state) {
    for (Stat stat = 0; stat < STAT_COUNT; stat++) {
        put_number(state, variable_names[stat], being->stats[stat], AS_DEFINED);
    }
    for (Vital vital = 0; vital < VITAL_COUNT; vital++) {
        put_number(state, vital_names[vital], being->vitals[vital], AS_DEFINED);
    }
    put_number(state, "home", being->home ? (int64_t)being->home->id : 0, 0);
    if (being->character) {
        write_character(being->character, state);
    }
}

static bool read_being(World *world, Entity *entity, json_t *state) {
    Being *being = &entity->being;
    for (Stat stat = 0; stat < STAT_COUNT; stat++) {
        being->stats[stat] = (int32_t)get_number(state, variable_names[stat], AS_DEFINED);
    }
    for (Vital vital = 0; vital < VITAL_COUNT; vital++) {
        being->vitals[vital] = (int32_t)get_number(state, vital_names[vital], AS_DEFINED);
    }
    Entity *home = entity_find(world, (EntityId)get_number(state, "home", 0));
    if (home && home->kind == ENTITY_ROOM) {
        being->home = home;
        arrput(home->room.residents, entity);
    }
    return !being->character || read_character(world, being->character, state);
}

static void write_item(const ItemState *item, json_t *state) {
    const Condition *condition = &item->condition;
    put_text(state, "in", item->collection ? collection_names[item->collection] : NULL);
    put_text(state, "slot", item->slot);
    put_number(state, "effectiveness", item->effectiveness, AS_DEFINED);
    put_text(state, "owner", item->owner);
    json_object_set(state, "attributes", item->attributes);
    put_text(state, "lid", condition->lid_moved ? door_state_names[condition->lid] : NULL);
    put_text(state, "liquid", condition->liquid ? condition->liquid->key : NULL);
    put_number(state, "drinks", condition->filled ? condition->drinks : AS_DEFINED, AS_DEFINED);
    put_number(state, "potency", condition->potency, 0);
    put_number(state, "hours_burnt", condition->hours_burnt, 0);
    put_number(state, "looted_at", condition->looted_at, 0);
    put_number(state, "used_at", condition->used_at, 0);
}

static void read_item(World *world, ItemState *item, json_t *state) {
    const char *liquid = get_text(state, "liquid");
    item->collection = (Collection)get_choice(state, "in", collection_names);
    item->slot = memory_copy_text(get_text(state, "slot"));
    item->effectiveness = (int32_t)get_number(state, "effectiveness", AS_DEFINED);
    item->owner = memory_copy_text(get_text(state, "owner"));
    item->attributes = json_incref(json_object_get(state, "attributes"));
    item->condition = (Condition){
        .lid_moved = get_text(state, "lid") != NULL,
        .lid = (DoorState)get_choice(state, "lid", door_state_names),
        .filled = json_object_get(state, "drinks") != NULL,
        .liquid = liquid ? content_slot(world->content, KIND_LIQUID, liquid) : NULL,
        .drinks = (int32_t)get_number(state, "drinks", 0),
        .potency = (int32_t)get_number(state, "potency", 0),
        .hours_burnt = (int32_t)get_number(state, "hours_burnt", 0),
        .looted_at = get_number(state, "looted_at", 0),
        .used_at = get_number(state, "used_at", 0),
    };
}

// "money" is a list of [collection, currency, amount].
static void write_money(const Entity *entity, json_t *state) {
    json_t *list = NULL;
    for (Collection each = 0; entity->holdings && each < COLLECTION_COUNT; each++) {
        EACH (coins, *holding_money(entity, each)) {
            list = list ? list : json_array();
            json_array_append_new(list, json_pack("[ssI]", collection_names[each],
                                                  coins->currency->key, (json_int_t)coins->amount));
        }
    }
    json_object_set_new(state, "money", list);
}

static bool read_money(World *world, Entity *entity, const json_t *state) {
    const json_t *list = json_object_get(state, "money");
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *name = NULL;
        const char *currency = NULL;
        json_int_t amount = 0;
        if (json_unpack(json_array_get(list, i), "[ssI]", &name, &currency, &amount) != 0 ||
            text_index(collection_names, name) < 0) {
            return false;
        }
        Money *purse = holding_purse(entity, (Collection)text_index(collection_names, name));
        if (!money_add_coins(purse, content_slot(world->content, KIND_CURRENCY, currency),
                             amount)) {
            return false;
        }
    }
    return true;
}

void state_write(const Entity *entity, json_t *state) {
    write_money(entity, state);
    switch (entity->kind) {
    case ENTITY_ROOM:
        put_number(state, "stocked_with", entity->room.stocked_with, 0);
        put_number(state, "refill_at", entity->room.refill_at, 0);
        put_number(state, "rotation", entity->room.rotation, 0);
        break;
    case ENTITY_DOOR:
        put_text(state, "exit", entity->door.exit);
        put_text(state, "state", door_state_names[entity->door.state]);
        put_number(state, "used_at", entity->door.used_at, 0);
        break;
    case ENTITY_ITEM:
        write_item(&entity->item, state);
        break;
    default:
        write_being(&entity->being, state);
    }
}

bool state_read(World *world, Entity *entity, json_t *state) {
    if (!read_money(world, entity, state)) {
        return false;
    }
    switch (entity->kind) {
    case ENTITY_ROOM:
        entity->room.stocked_with = (uint32_t)get_number(state, "stocked_with", 0);
        entity->room.refill_at = get_number(state, "refill_at", 0);
        entity->room.rotation = get_number(state, "rotation", 0);
        return true;
    case ENTITY_DOOR:
        entity->door.exit = memory_copy_text(get_text(state, "exit"));
        entity->door.state = (DoorState)get_choice(state, "state", door_state_names);
        entity->door.used_at = get_number(state, "used_at", 0);
        return entity->door.exit != NULL;
    case ENTITY_ITEM:
        read_item(world, &entity->item, state);
        return true;
    default:
        return read_being(world, entity, state);
    }
}
