#include "world/beings/being.h"

#include "content/kinds/mobile.h"
#include "content/kinds/state.h"
#include "world/beings/character.h"
#include "world/beings/traits.h"
#include "world/items/holding.h"
#include "world/items/rune.h"
#include "world/world.h"

#include <string.h>
#include <sys/param.h>

enum { VITAL_LIMIT = 1000000000 };

int32_t being_stat(const World *world, const Entity *being, Stat stat) {
    if (being->being.stats && being->being.stats->of[stat] != AS_DEFINED) {
        return being->being.stats->of[stat];
    }
    return being->definition ? as_mobile(being->definition)->stats[stat]
                             : world->content->rules->stats[stat];
}

static int32_t clamp_stat(Stat stat, int64_t value) {
    return (int32_t)MAX(stat_info[stat].least, MIN(value, stat_info[stat].most));
}

void being_set_stat(World *world, Entity *being, Stat stat, int64_t value, Mark mark) {
    if (!being->being.stats) {
        being->being.stats = component_use(being, &mobile_stats_component);
    }
    being->being.stats->of[stat] = clamp_stat(stat, value);
    entity_mark(world, being, mark);
}

static void set_variables(const int64_t *stats, Variables *variables) {
    for (Stat stat = 0; stat < STAT_COUNT; stat++) {
        variables->values[stat] = clamp_stat(stat, stats[stat]);
    }
}

void being_variables_after(const World *world, const Entity *being, Swap swap,
                           Variables *variables) {
    int64_t stats[STAT_COUNT];
    for (Stat stat = 0; stat < STAT_COUNT; stat++) {
        stats[stat] = being_stat(world, being, stat);
    }
    if (!world->content->rules->alignment.shift) {
        stats[STAT_ALIGNMENT] = 0;
    }
    variables->values[VARIABLE_PLAYER] = is_character(being);
    traits_add_bonuses(world, being, stats);
    EACH_HELD (item, holding_items(being, COLLECTION_WORN)) {
        if (item != swap.off && item != swap.on) {
            rune_add_bonuses(item, being, NULL, stats);
        }
    }
    if (swap.on) {
        rune_add_bonuses(swap.on, being, swap.rune, stats);
    }
    set_variables(stats, variables);
    bonuses_add(&world->content->rules->modifiers, variables, stats);
    set_variables(stats, variables);
}

static int32_t maximum_from(const World *world, Vital vital, const Variables *variables) {
    return variables_evaluate(variables, world->content->rules->maximums[vital], NULL, 1,
                              VITAL_LIMIT);
}

// Every prompt and most commands ask for a character's totals, so they are kept.
static const StatTotals *totals_of(const World *world, const Entity *character) {
    StatTotals *totals = &character->being.character->totals;
    if (totals->edition != world->content->edition) {
        Variables variables;
        being_variables_after(world, character, (Swap){0}, &variables);
        for (Stat stat = 0; stat < STAT_COUNT; stat++) {
            totals->stats[stat] = (int32_t)variables.values[stat];
        }
        for (Vital vital = 0; vital < VITAL_COUNT; vital++) {
            totals->maximums[vital] = maximum_from(world, vital, &variables);
        }
        totals->edition = world->content->edition;
    }
    return totals;
}

void being_variables(const World *world, const Entity *being, Variables *variables) {
    if (!is_character(being)) {
        being_variables_after(world, being, (Swap){0}, variables);
        return;
    }
    const StatTotals *totals = totals_of(world, being);
    for (Stat stat = 0; stat < STAT_COUNT; stat++) {
        variables->values[stat] = totals->stats[stat];
    }
    variables->values[VARIABLE_PLAYER] = true;
}

void being_target_variables(const World *world, const Entity *target, Variables *variables) {
    Variables own;
    being_variables(world, target, &own);
    variables->values[VARIABLE_TARGET_PLAYER] = is_character(target);
    variables->values[VARIABLE_TARGET_HP] = being_gauge_from(world, target, VITAL_HP, &own).now;
    memcpy(&variables->values[VARIABLE_TARGET], own.values,
           (VARIABLE_COUNT - VARIABLE_TARGET) * sizeof *own.values);
}

int32_t being_evaluate(World *world, const Entity *being, const Formula *formula, int32_t least,
                       int32_t most) {
    Variables variables;
    being_variables(world, being, &variables);
    return variables_evaluate(&variables, formula, &world->random, least, most);
}

static Gauge gauge_of(const Entity *being, Vital vital, int32_t most) {
    const int32_t own = being->being.vitals[vital];
    return (Gauge){own == AS_DEFINED ? most : MIN(own, most), most};
}

Gauge being_gauge_from(const World *world, const Entity *being, Vital vital,
                       const Variables *variables) {
    return gauge_of(being, vital, maximum_from(world, vital, variables));
}

Gauge being_gauge(const World *world, const Entity *being, Vital vital) {
    if (is_character(being)) {
        return gauge_of(being, vital, totals_of(world, being)->maximums[vital]);
    }
    Variables variables;
    being_variables(world, being, &variables);
    return being_gauge_from(world, being, vital, &variables);
}

void being_set_vital(World *world, Entity *being, Vital vital, int64_t value, Mark mark) {
    const bool full = value >= being_gauge(world, being, vital).most;
    being->being.vitals[vital] = full ? AS_DEFINED : (int32_t)MAX(value, vital == VITAL_HP);
    entity_mark(world, being, mark);
}

const char *being_health(const World *world, const Entity *being) {
    static const char *const words[] = {N_("close to death"), N_("badly hurt"), N_("hurt"),
                                        N_("a little hurt"), N_("unhurt")};
    const Gauge hp = being_gauge(world, being, VITAL_HP);
    return words[hp.now * ((int64_t)COUNT_OF(words) - 1) / hp.most];
}

LocationMark being_whereabouts(const Entity *being) {
    return (LocationMark){being, being->being.arrivals};
}

bool being_has_stayed(LocationMark whereabouts) {
    return whereabouts.being->listed && whereabouts.being->being.arrivals == whereabouts.arrivals;
}

Entity *being_foe(const World *world, const Entity *being) {
    return being->being.foe ? entity_find(world, being->being.foe) : NULL;
}

uint32_t being_alignment(const World *world, const Entity *being) {
    const AlignmentRules *rules = &world->content->rules->alignment;
    const int32_t alignment = being_stat(world, being, STAT_ALIGNMENT);
    if (!rules->shift) {
        return 0;
    }
    if (alignment >= rules->good) {
        return ALIGNMENT_GOOD;
    }
    return alignment <= rules->evil ? ALIGNMENT_EVIL : ALIGNMENT_NEUTRAL;
}

int32_t being_pronoun(const Entity *being) {
    if (!is_being(being)) {
        return PRONOUN_THEY;
    }
    const int32_t own = is_mobile(being) ? as_mobile(being->definition)->pronoun
                                         : being->being.character->preferences.pronoun;
    const bool changed =
        (own == PRONOUN_HE || own == PRONOUN_SHE) && traits_have(being, TRAIT_CHANGED_SEX);
    return changed ? PRONOUN_HE + PRONOUN_SHE - own : own;
}

Entity *being_master(const World *world, const Entity *being) {
    if (!is_mobile(being) || being->being.owner) {
        return being->being.owner;
    }
    EACH_IN (affect, being->being.affects) {
        Entity *giver = as_state(affect->state)->traits.flags & TRAIT_CHARMED
                            ? entity_find(world, affect->giver)
                            : NULL;
        if (giver && giver->listed && giver != being) {
            return giver;
        }
    }
    return NULL;
}

Entity *being_mount(const World *world, const Entity *being) {
    Entity *mount = being->being.mount ? entity_find(world, being->being.mount) : NULL;
    const bool ridden = mount && mount->listed && mount->holder == being->holder &&
                        being->being.posture == POSTURE_STANDING &&
                        being_master(world, mount) == being;
    return ridden ? mount : NULL;
}

bool being_ignores(const Entity *being, const Entity *other) {
    if (!is_character(being) || !being->being.character->ignored || !other || !is_being(other)) {
        return false;
    }
    const Entity *player =
        is_mobile(other) && other->listed ? being_master(other->holder->room.world, other) : other;
    if (!player || !is_character(player) || character_role(player) != ROLE_PLAYER) {
        return false;
    }
    const Account *account = player->being.character->account;
    EACH_OF (slot, account->slots, account->slot_count) {
        if (slot->character == player->id &&
            json_object_get(being->being.character->ignored, slot->name.text)) {
            return true;
        }
    }
    return false;
}

bool mobile_belongs_in(const Entity *mobile, const Entity *room) {
    const Definition *area = room->definition->area;
    const Definition *own = mobile->definition->area;
    return !own || own == area || as_area(own)->trusted ||
           (mobile->being.home && mobile->being.home->definition->area == area);
}
