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

// A definition goes under the name of its kind.
static void put_definition(json_t *object, const Definition *definition) {
    if (definition) {
        put_text(object, kind_info(definition->kind)->name, definition->key);
    }
}

static const Definition *get_definition(World *world, const json_t *object, Kind kind) {
    const char *key = get_text(object, kind_info(kind)->name);
    return key ? content_slot(world->content, kind, key) : NULL;
}

// Adds to a list, which is there only if it has something. Takes the reference to `element`.
static void append(json_t *object, const char *name, json_t *element) {
    if (!json_object_get(object, name)) {
        json_object_set_new(object, name, json_array());
    }
    json_array_append_new(json_object_get(object, name), element);
}

// The place of the text in `choices`, or 0.
static int get_choice(const json_t *object, const char *name, const char *const *choices) {
    const int index = get_text(object, name) ? text_index(choices, get_text(object, name)) : 0;
    return index > 0 ? index : 0;
}

static void add_known(json_t *known, const Definition *subject) {
    json_array_append_new(known, json_pack("[ss]", kind_info(subject->kind)->name, subject->key));
}

// What a character is and has learnt. "known" is a list of [kind, key].
static void write_growth(const Character *character, json_t *state) {
    json_t *known = json_array();
    EACH_IN (skill, character->skills) {
        add_known(known, *skill);
    }
    EACH_OF (entry, character->lore.entries, id_table_count(&character->lore)) {
        add_known(known, entry->value);
    }
    json_object_set_new(state, "known", known);
    json_object_set(state, "spent", character->spent);
    for (CallingKind which = 0; which < CALLING_COUNT; which++) {
        put_definition(state, character->callings[which]);
    }
}

static bool read_growth(World *world, Character *character, json_t *state) {
    const json_t *known = json_object_get(state, "known");
    for (size_t i = 0; i < json_array_size(known); i++) {
        const char *kind = NULL;
        const char *key = NULL;
        if (json_unpack(json_array_get(known, i), "[ss]", &kind, &key) != 0 || !kind_named(kind)) {
            return false;
        }
        character_note_known(character, content_slot(world->content, kind_named(kind), key), true);
    }
    character->spent = json_incref(json_object_get(state, "spent"));
    for (CallingKind which = 0; which < CALLING_COUNT; which++) {
        character->callings[which] = get_definition(world, state, calling_kind(which));
    }
    return true;
}

static void write_character(const Character *character, json_t *state) {
    write_growth(character, state);
    for (Caption caption = 0; caption < CAPTION_COUNT; caption++) {
        put_text(state, caption_names[caption], character->captions[caption]);
    }
    EACH_IN (corpse, character->corpses) {
        append(state, "corpses", json_integer((json_int_t)*corpse));
    }
    put_number(state, "wimpy", character->preferences.wimpy, 0);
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
    for (Caption caption = 0; caption < CAPTION_COUNT; caption++) {
        character->captions[caption] = memory_copy_text(get_text(state, caption_names[caption]));
    }
    const json_t *corpses = json_object_get(state, "corpses");
    for (size_t i = 0; i < json_array_size(corpses); i++) {
        arrput(character->corpses, (EntityId)json_integer_value(json_array_get(corpses, i)));
    }
    character->preferences = (Preferences){
        .colour = (Colour)get_choice(state, "colour", colour_names),
        .width = (int32_t)get_number(state, "width", SIZE_AUTO),
        .scroll = (int32_t)get_number(state, "scroll", SIZE_AUTO),
        .wimpy = (int32_t)get_number(state, "wimpy", 0),
    };
    for (Toggle toggle = 0; toggle < TOGGLE_COUNT; toggle++) {
        character->preferences.toggles[toggle] = get_number(state, toggle_names[toggle], false);
    }
    snprintf(character->preferences.prompt, sizeof character->preferences.prompt, "%s",
             get_text(state, "prompt") ? get_text(state, "prompt") : "");
    character->aliases = json_incref(json_object_get(state, "aliases"));
    return read_growth(world, character, state);
}

static void write_being(const Being *being, json_t *state) {
    for (Stat stat = 0; stat < STAT_COUNT; stat++) {
        put_number(state, variable_names[stat], being->stats[stat], AS_DEFINED);
    }
    for (Vital vital = 0; vital < VITAL_COUNT; vital++) {
        put_number(state, vital_names[vital], being->vitals[vital], AS_DEFINED);
    }
    EACH_IN (affect, being->affects) {
        append(state, "affects",
               json_pack("[siII]", affect->state->key, affect->potency, (json_int_t)affect->until,
                         (json_int_t)affect->giver));
    }
    put_number(state, "home", being->home ? (int64_t)being->home->id : 0, 0);
    if (being->character) {
        write_character(being->character, state);
    }
}

// "affects" is a list of [state, potency, until, giver].
static bool read_affects(World *world, Being *being, const json_t *state) {
    const json_t *list = json_object_get(state, "affects");
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *key = NULL;
        int potency = 0;
        json_int_t until = 0;
        json_int_t giver = 0;
        if (json_unpack(json_array_get(list, i), "[siII]", &key, &potency, &until, &giver) != 0) {
            return false;
        }
        arrput(being->affects, ((Affect){content_slot(world->content, KIND_STATE, key), potency,
                                         until, (EntityId)giver, world->now}));
    }
    return true;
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
    return read_affects(world, being, state) &&
           (!being->character || read_character(world, being->character, state));
}

static void write_item(const ItemState *item, json_t *state) {
    const Condition *condition = &item->condition;
    put_text(state, "in", item->collection ? collection_names[item->collection] : NULL);
    put_text(state, "slot", item->slot);
    put_number(state, "effectiveness", item->effectiveness, AS_DEFINED);
    put_text(state, "owner", item->owner);
    json_object_set(state, "attributes", item->attributes);
    put_text(state, "lid", condition->lid_moved ? door_state_names[condition->lid] : NULL);
    put_definition(state, condition->liquid);
    put_number(state, "drinks", condition->filled ? condition->drinks : AS_DEFINED, AS_DEFINED);
    put_number(state, "potency", condition->potency, 0);
    put_number(state, "hours_burnt", condition->hours_burnt, 0);
    put_number(state, "looted_at", condition->looted_at, 0);
    put_number(state, "used_at", condition->used_at, 0);
    put_number(state, "charges_used", condition->charges_used, 0);
    put_number(state, "died_at", condition->died_at, 0);
    put_text(state, "remains", item->remains);
}

static void read_item(World *world, Entity *entity, json_t *state) {
    ItemState *item = &entity->item;
    item->remains = memory_copy_text(get_text(state, "remains"));
    if (item->remains) {
        item_need_name(entity);
    }
    item->collection = (Collection)get_choice(state, "in", collection_names);
    item->slot = memory_copy_text(get_text(state, "slot"));
    item->effectiveness = (int32_t)get_number(state, "effectiveness", AS_DEFINED);
    item->owner = memory_copy_text(get_text(state, "owner"));
    item->attributes = json_incref(json_object_get(state, "attributes"));
    item->condition = (Condition){
        .lid_moved = get_text(state, "lid") != NULL,
        .lid = (DoorState)get_choice(state, "lid", door_state_names),
        .filled = json_object_get(state, "drinks") != NULL,
        .liquid = get_definition(world, state, KIND_LIQUID),
        .drinks = (int32_t)get_number(state, "drinks", 0),
        .potency = (int32_t)get_number(state, "potency", 0),
        .hours_burnt = (int32_t)get_number(state, "hours_burnt", 0),
        .looted_at = get_number(state, "looted_at", 0),
        .used_at = get_number(state, "used_at", 0),
        .charges_used = (int32_t)get_number(state, "charges_used", 0),
        .died_at = get_number(state, "died_at", 0),
    };
}

// "money" is a list of [collection, currency, amount].
static void write_money(const Entity *entity, json_t *state) {
    for (Collection each = 0; entity->holdings && each < COLLECTION_COUNT; each++) {
        EACH (coins, *holding_money(entity, each)) {
            append(state, "money",
                   json_pack("[ssI]", collection_names[each], coins->currency->key,
                             (json_int_t)coins->amount));
        }
    }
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
        read_item(world, entity, state);
        return true;
    default:
        return read_being(world, entity, state);
    }
}
