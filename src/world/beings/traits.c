#include "world/beings/traits.h"

#include "content/kinds/item.h"
#include "content/kinds/mobile.h"
#include "content/kinds/skill.h"
#include "content/kinds/state.h"
#include "world/beings/character.h"
#include "world/items/holding.h"

const Definition *traits_race_or_class(const World *world, const Entity *being,
                                       RaceOrClassKind which) {
    if (!is_character(being)) {
        return NULL;
    }
    const Definition *chosen = being->being.character->race_and_class[which];
    return definition_exists(chosen) ? chosen : world->content->rules->race_and_class[which];
}

const Definition *traits_element(const World *world, const Entity *being) {
    for (RaceOrClassKind which = 0; which < CHOSEN_COUNT; which++) {
        const Definition *chosen = traits_race_or_class(world, being, which);
        if (chosen && as_race_or_class(chosen)->element) {
            return as_race_or_class(chosen)->element;
        }
    }
    return being->definition ? as_mobile(being->definition)->element : NULL;
}

// A walk over all that gives a being traits. Set `world` and `being`.
typedef struct TraitCursor {
    const World *world;
    const Entity *being;
    size_t place;
    const Traits *traits;
    int32_t potency;
} TraitCursor;

static bool next_traits(TraitCursor *cursor) {
    const Being *being = &cursor->being->being;
    size_t place = cursor->place++;
    if (place < arrlenu(being->affects)) {
        cursor->traits = &as_state(being->affects[place].state)->traits;
        cursor->potency = being->affects[place].potency;
        return true;
    }
    place -= arrlenu(being->affects);
    if (place < CHOSEN_COUNT) {
        const Definition *chosen =
            traits_race_or_class(cursor->world, cursor->being, (RaceOrClassKind)place);
        static const Traits none;
        cursor->traits = chosen ? &as_race_or_class(chosen)->traits : &none;
        return true;
    }
    place -= CHOSEN_COUNT;
    if (!being->character || place >= arrlenu(being->character->skills)) {
        return false;
    }
    cursor->traits = &as_skill(being->character->skills[place])->traits;
    return true;
}

static uint32_t gather_flags(const World *world, const Entity *being) {
    uint32_t flags = being->definition ? as_mobile(being->definition)->flags : 0;
    for (TraitCursor cursor = {.world = world, .being = being}; next_traits(&cursor);) {
        flags |= cursor.traits->flags;
    }
    EACH_HELD (item, holding_items(being, COLLECTION_WORN)) {
        flags |= as_item(item->definition)->grants;
    }
    return flags;
}

// Every look and message asks this of everyone in a room, so the answer is kept.
uint32_t traits_of(const Entity *being) {
    if (!being->holder || being->destroyed) {
        return being->being.traits;
    }
    const World *world = being->holder->room.world;
    if (being->being.traits_edition != world->content->edition) {
        Being *kept = &entity_find(world, being->id)->being;
        kept->traits = gather_flags(world, being);
        kept->traits_edition = world->content->edition;
    }
    return being->being.traits;
}

bool traits_have(const Entity *being, Trait trait) {
    return traits_of(being) & trait;
}

bool traits_give_immunity(const World *world, const Entity *being, const Definition *state) {
    bool immune =
        being->definition && definition_is_any(state, as_mobile(being->definition)->immunities);
    for (TraitCursor cursor = {.world = world, .being = being}; next_traits(&cursor);) {
        immune = immune || definition_is_any(state, cursor.traits->immunities);
    }
    EACH_HELD (item, holding_items(being, COLLECTION_WORN)) {
        immune = immune || definition_is_any(state, as_item(item->definition)->immunities);
    }
    return immune;
}

void traits_add_bonuses(const World *world, const Entity *being, int64_t stats[STAT_COUNT]) {
    Variables variables;
    variables.values[STAT_LEVEL] = (double)stats[STAT_LEVEL];
    for (TraitCursor cursor = {.world = world, .being = being}; next_traits(&cursor);) {
        variables.values[VARIABLE_EFFECTIVENESS] = cursor.potency;
        bonuses_add(&cursor.traits->bonuses, &variables, stats);
    }
}

Affect *traits_affect(const Entity *being, const Definition *state) {
    EACH_IN (affect, being->being.affects) {
        if (affect->state == state) {
            return affect;
        }
    }
    return NULL;
}

void traits_set_affect(World *world, Entity *being, Affect affect) {
    traits_clear_affect(world, being, affect.state);
    arrput(being->being.affects, affect);
    traits_changed(being);
}

void traits_clear_affect(World *world, Entity *being, const Definition *state) {
    const Affect *affect = traits_affect(being, state);
    if (affect) {
        arrdel(being->being.affects, (size_t)(affect - being->being.affects));
        traits_changed(being);
    }
    entity_mark(world, being, MARK_NOW);
}
