// The kernel's types of entity, and the state that each has.
#include "content/field.h"
#include "content/kinds/mobile.h"
#include "world/beings/character.h"
#include "world/internal.h"
#include "world/items/holding.h"
#include "world/message.h"
#include "world/rooms/instance.h"

// One currency in one of a holder's purses.
typedef struct StoredCoins {
    Collection collection;
    Coins coins;
} StoredCoins;

static void *gather_money(const void *owner) {
    const Entity *entity = owner;
    StoredCoins *rows = NULL;
    for (Collection each = 0; each < entity->holding_count; each++) {
        EACH (coins, *holding_money(entity, each)) {
            arrput(rows, ((StoredCoins){each, *coins}));
        }
    }
    return rows;
}

static bool scatter_money(void *entity, const void *rows) {
    EACH_IN (row, (const StoredCoins *)rows) {
        if (!money_add_coins(holding_purse(entity, row->collection), row->coins.currency,
                             row->coins.amount)) {
            return false;
        }
    }
    return true;
}

static const StateField coins_fields[] = {
    {"in", offsetof(StoredCoins, collection), STATE_CHOICE, .choices = collection_names},
    {"currency", offsetof(StoredCoins, coins.currency), STATE_DEFINITION, .kind = KIND_CURRENCY},
    {"amount", offsetof(StoredCoins, coins.amount), .type = STATE_INT64},
};

static const StateField entity_fields[] = {
    {"money", 0, STATE_ROW, STATE_ARRAY, .row = STATE_TABLE_AT(StoredCoins, coins_fields),
     .view = &(const StateView){gather_money, scatter_money}},
    {MEMBER(Entity, variables), .type = STATE_JSON},
    {MEMBER(Entity, own_name), .type = STATE_TEXT},
    {MEMBER(Entity, own_description), .type = STATE_TEXT},
};

const StateTable entity_state = STATE_TABLE(Entity, entity_fields);

static const StateField room_fields[] = {
    {"stocked_with", offsetof(Entity, room.stocked_with), .type = STATE_UINT32},
    {"refill_at", offsetof(Entity, room.refill_at), .type = STATE_INT64},
    {"dark_until", offsetof(Entity, room.dark_until), .type = STATE_INT64},
    {"visited", offsetof(Entity, room.visited), .type = STATE_FLAG},
    {NULL, offsetof(Entity, room.residents), STATE_ENTITY, .count = STATE_ARRAY},
};

static void room_made(World *world, Entity *room) {
    room->room.world = world;
    id_table_put(&world->rooms, (uintptr_t)room->definition, room);
    if (room->definition->instance) {
        arrput(room->definition->instance->rooms, room);
    }
}

const EntityType entity_type_room = {"room", .state = STATE_TABLE_AT(Entity, room_fields),
                                     .made = room_made};

static const StateField door_fields[] = {
    {"exit", offsetof(Entity, door.exit), .type = STATE_TEXT},
    {"state", offsetof(Entity, door.state), STATE_CHOICE, .choices = door_state_names,
     .always = true},
    {"used_at", offsetof(Entity, door.used_at), .type = STATE_INT64},
    {"found", offsetof(Entity, door.found), .type = STATE_FLAG},
};

static bool door_restored(World *world, Entity *door) {
    (void)world;
    return door->door.exit != NULL;
}

const EntityType entity_type_door = {"door", ENTITY_ROOM, STATE_TABLE_AT(Entity, door_fields),
                                     .restored = door_restored};

static const StateField affect_fields[] = {
    {MEMBER(Affect, state), STATE_DEFINITION, .kind = KIND_STATE},
    {MEMBER(Affect, potency), .type = STATE_INT32},
    {MEMBER(Affect, until), .type = STATE_INT64},
    {MEMBER(Affect, giver), .type = STATE_INT64},
};

static const StateField reference_fields[] = {
    {MEMBER(OwnReference, name), .type = STATE_TEXT},
    {"kind", offsetof(OwnReference, subject), .type = STATE_KIND},
    {"key", offsetof(OwnReference, subject), .type = STATE_DEFINITION},
};

static const StateField item_fields[] = {
    {"in", offsetof(Entity, item.collection), STATE_CHOICE, .choices = collection_names},
    {"slot", offsetof(Entity, item.slot), .type = STATE_TEXT},
    {"effectiveness", offsetof(Entity, item.effectiveness), STATE_INT32, .initial = AS_DEFINED},
    {"owner", offsetof(Entity, item.owner), .type = STATE_TEXT},
    {"attributes", offsetof(Entity, item.attributes), .type = STATE_JSON},
    {"references", offsetof(Entity, item.references), STATE_ROW, STATE_ARRAY,
     .row = STATE_TABLE_AT(OwnReference, reference_fields)},
    {"lid", offsetof(Entity, item.condition.lid), STATE_CHOICE, .choices = door_state_names,
     .only_if = offsetof(Entity, item.condition.lid_moved)},
    {"liquid", offsetof(Entity, item.condition.liquid), STATE_DEFINITION, .kind = KIND_LIQUID},
    {"drinks", offsetof(Entity, item.condition.drinks), STATE_INT32,
     .only_if = offsetof(Entity, item.condition.filled)},
    {"potency", offsetof(Entity, item.condition.potency), .type = STATE_INT32},
    {"hours_burnt", offsetof(Entity, item.condition.hours_burnt), .type = STATE_INT32},
    {"looted_at", offsetof(Entity, item.condition.looted_at), .type = STATE_INT64},
    {"used_at", offsetof(Entity, item.condition.used_at), .type = STATE_INT64},
    {"charges_used", offsetof(Entity, item.condition.charges_used), .type = STATE_INT32},
    {"died_at", offsetof(Entity, item.condition.died_at), .type = STATE_INT64},
    {"disguised", offsetof(Entity, item.condition.disguised), .type = STATE_FLAG},
    {"found", offsetof(Entity, item.condition.found), .type = STATE_FLAG},
    {"uncursed", offsetof(Entity, item.condition.uncursed), .type = STATE_FLAG},
    {"expires_at", offsetof(Entity, item.condition.expires_at), .type = STATE_INT64},
    {"affects", offsetof(Entity, item.affects), STATE_ROW, STATE_ARRAY,
     .row = STATE_TABLE_AT(Affect, affect_fields)},
    {"known_to", offsetof(Entity, item.known_to), .type = STATE_INT64},
    {"remains", offsetof(Entity, item.remains), .type = STATE_TEXT},
    {"area", offsetof(Entity, item.made_in), STATE_DEFINITION, .kind = KIND_AREA},
    {"native", offsetof(Entity, item.native), .type = STATE_FLAG},
};

const EntityType entity_type_item = {"item", .state = STATE_TABLE_AT(Entity, item_fields)};

// clang-format off
#define OWN_NUMBER(word, stat) {word, offsetof(OwnStats, of[stat]), STATE_INT32, .initial = AS_DEFINED},
#define OWN_STAT(name, word, label, least, most, initial) OWN_NUMBER(word, STAT_##name)
#define OWN_VITAL(name, word, label) \
    {word, offsetof(Entity, being.vitals[VITAL_##name]), STATE_INT32, .initial = AS_DEFINED},

static const StateField stats_fields[] = {
    OWN_NUMBER("level", STAT_LEVEL)
    STATS(OWN_STAT)
    OWN_NUMBER("alignment", STAT_ALIGNMENT)
    OWN_NUMBER("hunger", STAT_HUNGER)
    OWN_NUMBER("thirst", STAT_THIRST)
    OWN_NUMBER("experience", STAT_EXPERIENCE)
};

static const StateField being_fields[] = {
    VITALS(OWN_VITAL)
    {"affects", offsetof(Entity, being.affects), STATE_ROW, STATE_ARRAY,
     .row = STATE_TABLE_AT(Affect, affect_fields)},
    {"home", offsetof(Entity, being.home), .type = STATE_ENTITY},
    {"outfit", offsetof(Entity, being.outfit), .type = STATE_UINT32},
    {NULL, offsetof(Entity, being.next_affect), .type = STATE_TIMER},
    {NULL, offsetof(Entity, being.owned), STATE_ENTITY, .count = STATE_ARRAY},
};
// clang-format on

static const StateTable being_state = STATE_TABLE(Entity, being_fields);
const Component mobile_stats_component = {ENTITY_MOBILE, STATE_TABLE(OwnStats, stats_fields)};
const Component character_stats_component = {ENTITY_CHARACTER, STATE_TABLE(OwnStats, stats_fields)};

static bool being_restored(World *world, Entity *entity) {
    Being *being = &entity->being;
    EACH_IN (affect, being->affects) {
        affect->acted_at = world->now;
    }
    if (being->home && is_room(being->home)) {
        arrput(being->home->room.residents, entity);
    } else {
        being->home = NULL;
    }
    if (being->character) {
        character_index_known(being->character);
    } else if (component_is_attached(entity, &mobile_stats_component)) {
        being->stats = component_use(entity, &mobile_stats_component);
    }
    return true;
}

const EntityType entity_type_mobile = {"mobile", ENTITY_ROOM, &being_state,
                                       .restored = being_restored};

static const StateField proficiency_fields[] = {
    {MEMBER(Proficiency, skill), STATE_DEFINITION, .kind = KIND_SKILL},
    {MEMBER(Proficiency, percent), .type = STATE_INT32},
};

static const StateField text_edit_fields[] = {
    {"kind", offsetof(TextEdit, subject), .type = STATE_KIND},
    {"key", offsetof(TextEdit, subject), .type = STATE_DEFINITION},
    {MEMBER(TextEdit, line), .type = STATE_TEXT},
    {MEMBER(TextEdit, original), .type = STATE_TEXT},
    {MEMBER(TextEdit, text), .type = STATE_TEXT},
};

// clang-format off
#define OWN_TOGGLE(name, word, help) \
    {#word, offsetof(Character, preferences.toggles[TOGGLE_##name]), .type = STATE_FLAG},

static const StateField character_fields[] = {
    TOGGLES(OWN_TOGGLE)
    // clang-format on
    {"colour", offsetof(Character, preferences.colour), STATE_CHOICE, .choices = colour_names,
     .always = true},
    {"language", offsetof(Character, language), .type = STATE_TEXT},
    {"charset", offsetof(Character, preferences.charset), STATE_CHOICE, .choices = charset_names},
    {"filters", offsetof(Character, preferences.filters), STATE_SET, .choices = message_filters},
    {"width", offsetof(Character, preferences.width), .type = STATE_INT32},
    {"scroll", offsetof(Character, preferences.scroll), .type = STATE_INT32},
    {"wimpy", offsetof(Character, preferences.wimpy), .type = STATE_INT32},
    {"invisible", offsetof(Character, preferences.invisible), .type = STATE_FLAG},
    {"holy_light", offsetof(Character, preferences.holy_light), .type = STATE_FLAG},
    {"race", offsetof(Character, race_and_class[CHOSEN_RACE]), STATE_DEFINITION, .kind = KIND_RACE},
    {"class", offsetof(Character, race_and_class[CHOSEN_CLASS]), STATE_DEFINITION,
     .kind = KIND_CLASS},
    {MEMBER(Character, known), STATE_ROW, STATE_ARRAY, .row = &state_definition_row,
     .always = true},
    {MEMBER(Character, spent), .type = STATE_JSON},
    {MEMBER(Character, proficiencies), STATE_ROW, STATE_ARRAY,
     .row = STATE_TABLE_AT(Proficiency, proficiency_fields)},
    {"pronoun", offsetof(Character, preferences.pronoun), STATE_CHOICE, .choices = pronoun_names},
    {"title", offsetof(Character, texts[PLAYER_TEXT_TITLE]), .type = STATE_TEXT},
    {"description", offsetof(Character, texts[PLAYER_TEXT_DESCRIPTION]), .type = STATE_TEXT},
    {"note", offsetof(Character, texts[PLAYER_TEXT_NOTE]), .type = STATE_TEXT},
    {MEMBER(Character, prompt), .type = STATE_TEXT},
    {"manuscripts", offsetof(Character, text_edit), STATE_ROW, .count = 1,
     .row = STATE_TABLE_AT(TextEdit, text_edit_fields)},
    {MEMBER(Character, ignored), .type = STATE_JSON},
    {MEMBER(Character, aliases), .type = STATE_JSON},
    {MEMBER(Character, seen_at), .type = STATE_INT64},
    {MEMBER(Character, in_draft), .type = STATE_FLAG},
    {NULL, offsetof(Character, known_set), .type = STATE_ID_TABLE},
    {NULL, offsetof(Character, skills), STATE_DEFINITION, .count = STATE_ARRAY},
    {NULL, offsetof(Character, last_line), .type = STATE_BUFFER},
    {NULL, offsetof(Character, confirmation.line), .type = STATE_TEXT},
    {NULL, offsetof(Character, tells), STATE_TEXT, .count = STATE_ARRAY},
};

const Component character_component = {ENTITY_CHARACTER, STATE_TABLE(Character, character_fields)};

static void character_made(World *world, Entity *character) {
    (void)world;
    character->being.character = component_use(character, &character_component);
    character->being.stats = component_use(character, &character_stats_component);
}

const EntityType entity_type_character = {"character", ENTITY_ROOM, &being_state, character_made,
                                          .restored = being_restored};

static const StateField chart_fields[] = {
    {"rooms", offsetof(Entity, charted), STATE_INT64, .count = STATE_ARRAY},
};

const EntityType entity_type_chart = {"chart", ENTITY_CHARACTER,
                                      .state = STATE_TABLE_AT(Entity, chart_fields)};

static const StateField instance_fields[] = {
    {NULL, offsetof(Instance, rooms), STATE_ENTITY, .count = STATE_ARRAY},
    {NULL, offsetof(Instance, cells), .type = STATE_ID_TABLE},
    {NULL, offsetof(Instance, activity.timer), .type = STATE_TIMER},
};

const Component instance_component = {NULL, STATE_TABLE(Instance, instance_fields)};
