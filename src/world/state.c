#include "state.h"

#include "base/text.h"
#include "internal.h"
#include "stored.h"
#include "world/holding.h"

static void write_being(const Being *being, json_t *state) {
    for (Stat stat = 0; stat < STAT_COUNT; stat++) {
        stored_put_number(state, variable_names[stat], being->stats[stat], AS_DEFINED);
    }
    for (Vital vital = 0; vital < VITAL_COUNT; vital++) {
        stored_put_number(state, vital_names[vital], being->vitals[vital], AS_DEFINED);
    }
    EACH_IN (affect, being->affects) {
        stored_append(state, "affects",
                      json_pack("[siII]", affect->state->key, affect->potency,
                                (json_int_t)affect->until, (json_int_t)affect->giver));
    }
    stored_put_number(state, "home", being->home ? (int64_t)being->home->id : 0, 0);
    stored_put_number(state, "outfit", being->outfit, 0);
    if (being->character) {
        state_write_character(being->character, state);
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
        arrput(being->affects, ((Affect){content_stored_slot(world->content, KIND_STATE, key),
                                         potency, until, (EntityId)giver, world->now}));
    }
    return true;
}

static bool read_being(World *world, Entity *entity, json_t *state) {
    Being *being = &entity->being;
    for (Stat stat = 0; stat < STAT_COUNT; stat++) {
        being->stats[stat] = (int32_t)stored_get_number(state, variable_names[stat], AS_DEFINED);
    }
    for (Vital vital = 0; vital < VITAL_COUNT; vital++) {
        being->vitals[vital] = (int32_t)stored_get_number(state, vital_names[vital], AS_DEFINED);
    }
    Entity *home = entity_find(world, (EntityId)stored_get_number(state, "home", 0));
    if (home && home->kind == ENTITY_ROOM) {
        being->home = home;
        being->outfit = (uint32_t)stored_get_number(state, "outfit", 0);
        arrput(home->room.residents, entity);
    }
    return read_affects(world, being, state) &&
           (!being->character || state_read_character(world, being->character, state));
}

static void write_item(const ItemState *item, json_t *state) {
    const Condition *condition = &item->condition;
    stored_put_text(state, "in", item->collection ? collection_names[item->collection] : NULL);
    stored_put_text(state, "slot", item->slot);
    stored_put_number(state, "effectiveness", item->effectiveness, AS_DEFINED);
    stored_put_text(state, "owner", item->owner);
    json_object_set(state, "attributes", item->attributes);
    stored_put_text(state, "lid", condition->lid_moved ? door_state_names[condition->lid] : NULL);
    stored_put_definition(state, condition->liquid);
    stored_put_number(state, "drinks", condition->filled ? condition->drinks : AS_DEFINED,
                      AS_DEFINED);
    stored_put_number(state, "potency", condition->potency, 0);
    stored_put_number(state, "hours_burnt", condition->hours_burnt, 0);
    stored_put_number(state, "looted_at", condition->looted_at, 0);
    stored_put_number(state, "used_at", condition->used_at, 0);
    stored_put_number(state, "charges_used", condition->charges_used, 0);
    stored_put_number(state, "died_at", condition->died_at, 0);
    stored_put_number(state, "hatches_at", condition->hatches_at, 0);
    if (condition->bred) {
        stored_put_points(state, "genes", &condition->genes);
    }
    stored_put_text(state, "remains", item->remains);
    stored_put_definition(state, item->made_in);
    stored_put_number(state, "native", item->native, false);
    stored_put_number(state, "disguised", condition->disguised, false);
}

static void read_item(World *world, Entity *entity, json_t *state) {
    ItemState *item = &entity->item;
    item->made_in = stored_get_definition(world, state, KIND_AREA);
    item->remains = memory_copy_text(stored_get_text(state, "remains"));
    item->native = stored_get_number(state, "native", false);
    item->collection = (Collection)stored_get_choice(state, "in", collection_names);
    item->slot = memory_copy_text(stored_get_text(state, "slot"));
    item->effectiveness = (int32_t)stored_get_number(state, "effectiveness", AS_DEFINED);
    item->owner = memory_copy_text(stored_get_text(state, "owner"));
    item->attributes = json_incref(json_object_get(state, "attributes"));
    item->condition = (Condition){
        .lid_moved = stored_get_text(state, "lid") != NULL,
        .lid = (DoorState)stored_get_choice(state, "lid", door_state_names),
        .filled = json_object_get(state, "drinks") != NULL,
        .liquid = stored_get_definition(world, state, KIND_LIQUID),
        .drinks = (int32_t)stored_get_number(state, "drinks", 0),
        .potency = (int32_t)stored_get_number(state, "potency", 0),
        .hours_burnt = (int32_t)stored_get_number(state, "hours_burnt", 0),
        .looted_at = stored_get_number(state, "looted_at", 0),
        .used_at = stored_get_number(state, "used_at", 0),
        .charges_used = (int32_t)stored_get_number(state, "charges_used", 0),
        .died_at = stored_get_number(state, "died_at", 0),
        .hatches_at = stored_get_number(state, "hatches_at", 0),
        .disguised = stored_get_number(state, "disguised", false),
    };
    item->condition.bred = stored_get_points(state, "genes", &item->condition.genes);
    if (item->remains || item->condition.disguised) {
        item_need_name(entity);
    }
}

// "money" is a list of [collection, currency, amount].
static void write_money(const Entity *entity, json_t *state) {
    for (Collection each = 0; entity->holdings && each < COLLECTION_COUNT; each++) {
        EACH (coins, *holding_money(entity, each)) {
            stored_append(state, "money",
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
        if (!money_add_coins(purse, content_stored_slot(world->content, KIND_CURRENCY, currency),
                             amount)) {
            return false;
        }
    }
    return true;
}

void state_write(const Entity *entity, json_t *state) {
    write_money(entity, state);
    json_object_set(state, "variables", entity->variables);
    switch (entity->kind) {
    case ENTITY_ROOM:
        stored_put_number(state, "stocked_with", entity->room.stocked_with, 0);
        stored_put_number(state, "refill_at", entity->room.refill_at, 0);
        stored_put_number(state, "notes_made", entity->room.notes_made, 0);
        stored_put_number(state, "rotation", entity->room.rotation, 0);
        stored_put_number(state, "sprung_at", entity->room.sprung_at, 0);
        stored_put_number(state, "visited", entity->room.visited, false);
        break;
    case ENTITY_INSTANCE:
        state_write_instance(entity->instance, state);
        break;
    case ENTITY_CHART:
        EACH_IN (room, entity->charted) {
            stored_append(state, "rooms", json_integer((json_int_t)*room));
        }
        break;
    case ENTITY_DOOR:
        stored_put_text(state, "exit", entity->door.exit);
        stored_put_text(state, "state", door_state_names[entity->door.state]);
        stored_put_number(state, "used_at", entity->door.used_at, 0);
        break;
    case ENTITY_ITEM:
        write_item(&entity->item, state);
        break;
    case ENTITY_CREATURE:
        state_write_creature(&entity->creature, state);
        break;
    case ENTITY_NOTE:
        state_write_note(&entity->note, state);
        break;
    default:
        write_being(&entity->being, state);
    }
}

bool state_read(World *world, Entity *entity, json_t *state) {
    entity->variables = json_incref(json_object_get(state, "variables"));
    if (!read_money(world, entity, state)) {
        return false;
    }
    switch (entity->kind) {
    case ENTITY_ROOM:
        entity->room.stocked_with = (uint32_t)stored_get_number(state, "stocked_with", 0);
        entity->room.refill_at = stored_get_number(state, "refill_at", 0);
        entity->room.notes_made = stored_get_number(state, "notes_made", 0);
        entity->room.rotation = stored_get_number(state, "rotation", 0);
        entity->room.sprung_at = stored_get_number(state, "sprung_at", 0);
        entity->room.visited = stored_get_number(state, "visited", false);
        return true;
    case ENTITY_INSTANCE:
        return state_read_instance(world, entity->instance, state);
    case ENTITY_CHART:
        for (size_t i = 0; i < json_array_size(json_object_get(state, "rooms")); i++) {
            arrput(entity->charted, (EntityId)json_integer_value(
                                        json_array_get(json_object_get(state, "rooms"), i)));
        }
        return true;
    case ENTITY_DOOR:
        entity->door.exit = memory_copy_text(stored_get_text(state, "exit"));
        entity->door.state = (DoorState)stored_get_choice(state, "state", door_state_names);
        entity->door.used_at = stored_get_number(state, "used_at", 0);
        return entity->door.exit != NULL;
    case ENTITY_ITEM:
        read_item(world, entity, state);
        return true;
    case ENTITY_CREATURE:
        return state_read_creature(world, &entity->creature, state);
    case ENTITY_NOTE:
        return state_read_note(world, &entity->note, state);
    default:
        return read_being(world, entity, state);
    }
}

static void exchange_text(json_t *key, Kind kind, const Exchange *exchange) {
    Buffer scratch = {0};
    if (json_is_string(key)) {
        json_string_set(key, exchange_key(exchange, kind, json_string_value(key), &scratch));
    }
    buffer_free(&scratch);
}

void state_exchange_keys(json_t *state, const Exchange *exchange) {
    // The lists that have keys, and where in each row. Without a kind, its name is just before.
    static const struct {
        const char *list;
        size_t place;
        Kind kind;
    } keys[] = {
        {"known", 1, KIND_NONE},       {"affects", 0, KIND_STATE}, {"money", 1, KIND_CURRENCY},
        {"quests", 0, KIND_QUEST},     {"deeds", 0, KIND_QUEST},   {"deeds", 2, KIND_NONE},
        {"manuscripts", 1, KIND_NONE}, {"moves", 0, KIND_MOVE},    {"features", 2, KIND_NONE},
        {"locks", 2, KIND_NONE},       {"muted", 0, KIND_CHANNEL}};
    EACH_OF (key, keys, COUNT_OF(keys)) {
        size_t index = 0;
        json_t *row = NULL;
        json_array_foreach(json_object_get(state, key->list), index, row) {
            const char *named =
                key->kind ? NULL : json_string_value(json_array_get(row, key->place - 1));
            exchange_text(json_array_get(row, key->place), named ? kind_named(named) : key->kind,
                          exchange);
        }
    }
    // A door's "state" is no definition.
    for (Kind kind = KIND_FIRST; kind < KIND_COUNT; kind++) {
        exchange_text(kind == KIND_STATE ? NULL : json_object_get(state, kind_info(kind)->name),
                      kind, exchange);
    }
}
