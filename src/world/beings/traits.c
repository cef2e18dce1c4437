#include "world/beings/traits.h"

#include "content/kinds/item.h"
#include "content/kinds/mobile.h"
#include "content/kinds/skill.h"
#include "content/kinds/state.h"
#include "world/beings/character.h"
#include "world/items/enchantment.h"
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

// Calls `visit` with the traits that a being has from any source. Those of a mobile's own
// definition and of gear have no bonuses, as those come by other ways.
typedef void TraitVisitor(const Traits *traits, void *context);
static void each_traits(const World *world, const Entity *being, TraitVisitor *visit,
                        void *context) {
    if (being->definition) {
        const Mobile *mobile = as_mobile(being->definition);
        visit(&(Traits){.flags = mobile->flags, mobile->immunities, mobile->resists}, context);
    }
    for (TraitCursor cursor = {.world = world, .being = being}; next_traits(&cursor);) {
        visit(cursor.traits, context);
    }
    EACH_HELD (item, holding_items(being, COLLECTION_WORN)) {
        const Item *gear = as_item(item->definition);
        visit(&(Traits){.flags = gear->grants, gear->immunities, gear->resists}, context);
        EACH_IN (affect, item->item.affects) {
            if (enchantment_is_worn(affect)) {
                visit(&as_state(affect->state)->traits, context);
            }
        }
    }
}

static void gather_flags(const Traits *traits, void *flags) {
    *(uint32_t *)flags |= traits->flags;
}

// Every look and message asks this of everyone in a room, so the answer is kept.
uint32_t traits_of(const Entity *being) {
    if (!being->holder || !is_room(being->holder) || being->destroyed) {
        return being->being.traits;
    }
    const World *world = being->holder->room.world;
    if (being->being.traits_edition != world->content->edition) {
        Being *kept = &entity_find(world, being->id)->being;
        kept->traits = 0;
        each_traits(world, being, gather_flags, &kept->traits);
        kept->traits_edition = world->content->edition;
    }
    return being->being.traits;
}

bool traits_have(const Entity *being, Trait trait) {
    return traits_of(being) & trait;
}

// A state among the immunities, or a skill among what is passed.
typedef struct Search {
    const Definition *wanted;
    bool found;
} Search;

static void search_traits(const Traits *traits, void *context) {
    Search *search = context;
    search->found =
        search->found ||
        definition_is_any(search->wanted,
                          search->wanted->kind == KIND_STATE ? traits->immunities : traits->passes);
}

bool traits_cover(const World *world, const Entity *being, const Definition *subject) {
    Search search = {.wanted = subject};
    each_traits(world, being, search_traits, &search);
    return search.found;
}

typedef struct Damage {
    DamageType type;
    uint32_t from;
    double factor;
} Damage;

static void resist(const Traits *traits, void *context) {
    Damage *damage = context;
    EACH (each, traits->resists) {
        if ((!each->element || each->element == damage->type.element) &&
            (each->blows == BLOWS_ALL || (each->blows == BLOWS_MAGICAL) == damage->type.magical) &&
            (!each->from || each->from & damage->from)) {
            damage->factor *= 1 - each->percent / 100.0;
        }
    }
}

double traits_damage_factor(const World *world, const Entity *being, DamageType type,
                            uint32_t from) {
    Damage damage = {type, from, 1};
    each_traits(world, being, resist, &damage);
    return damage.factor;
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
