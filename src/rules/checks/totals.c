// What a definition can make in all, once its counts are multiplied out. Totals are doubles, which
// cannot overflow here.
//
// `check` and the editor refuse too great a total. Anything else only warns, so that a stored world
// always opens; the rules then stop short, as docs/limits.md says.
#include "content/kinds/pool.h"
#include "content/kinds/skill.h"
#include "rules/checks/checks.h"
#include "rules/effects/effect.h"

#include <math.h>

enum {
    CROWDED_ROOM = 100, // one that spawns more counts towards its area's limit
    AREA_LIMIT = 100000,
    HOLDER_LIMIT = 1000,
    EFFECTS_LIMIT = 2000,
};

Severity check_total_severity(const Findings *findings) {
    return findings->strict ? SEVERITY_ERROR : SEVERITY_WARNING;
}

static double area_total(const Content *content, const Definition *area) {
    const References rooms = content_in_area(content, KIND_ROOM, area);
    double total = 0;
    EACH (room, rooms) {
        const double own = room_spawn_total(as_room(*room));
        total += own > CROWDED_ROOM ? own : 0;
    }
    return total;
}

void check_spawn_totals(const Content *content, const Definition *room, Findings *findings) {
    const double total = room_spawn_total(as_room(room));
    double largest = 0;
    EACH (spawn, as_room(room)->spawns) {
        largest = fmax(largest, spawn_holds_total(spawn));
    }
    if (total > SPAWN_LIMIT) {
        findings_report(findings, check_total_severity(findings), room, "spawns",
                        "come to %.0f things with all that they hold; the limit is %d", total,
                        SPAWN_LIMIT);
    } else if (largest > HOLDER_LIMIT) {
        findings_report(findings, check_total_severity(findings), room, "spawns",
                        "one of them holds %.0f things in all; the limit is %d", largest,
                        HOLDER_LIMIT);
    } else if (total > CROWDED_ROOM && findings->strict && findings->counts[SEVERITY_ERROR] == 0 &&
               area_total(content, room->area) > AREA_LIMIT) {
        findings_report(findings, check_total_severity(findings), room, "spawns",
                        "the area's rooms that spawn over %d things come to %.0f; the limit is %d",
                        CROWDED_ROOM, area_total(content, room->area), AREA_LIMIT);
    }
}

typedef struct Totals {
    const Content *content;
    IdTable pools; // the totals of those that have been met, by address
    Arena arena;
    bool in_skill;  // the effects being added up are a skill's, so they cast nothing
    double largest; // of the lists of effects so far
} Totals;

static void totals_free(Totals *totals) {
    id_table_free(&totals->pools);
    arena_free(&totals->arena);
}

// Returns a formula's highest value: with the best rolls, at the first level or the last.
static double highest(const Totals *totals, const Formula *formula) {
    Variables first = {.values[STAT_LEVEL] = 1};
    Variables last = {.values[STAT_LEVEL] = totals->content->rules->max_level};
    return fmax(variables_evaluate(&first, formula, NULL, 0, INT32_MAX),
                variables_evaluate(&last, formula, NULL, 0, INT32_MAX));
}

// Returns the most picks and items of one draw. A cycle, which is reported elsewhere, adds nothing.
static double pool_total(Totals *totals, const Definition *pool) {
    double *total = id_table_get(&totals->pools, (uintptr_t)pool);
    if (total) {
        return *total;
    }
    total = arena_allocate(&totals->arena, sizeof *total);
    id_table_put(&totals->pools, (uintptr_t)pool, total);
    double largest = 0;
    EACH (prize, as_pool(pool)->entries) {
        const double inner = prize->which == PRIZE_POOL ? pool_total(totals, prize->subject) : 0;
        largest = fmax(largest, prize->subject ? highest(totals, prize->count) * (1 + inner) : 0);
    }
    *total = fmin(highest(totals, as_pool(pool)->draws) * (1 + largest), FORMULA_MAXIMUM);
    return *total;
}

double check_most_drawn(const Content *content, const Definition *pool) {
    Totals totals = {.content = content};
    const double total = pool_total(&totals, pool);
    totals_free(&totals);
    return total;
}

void check_pool_total(const Content *content, const Definition *pool, Findings *findings) {
    const double total = check_most_drawn(content, pool);
    if (total > LOOT_LIMIT) {
        findings_report(findings, check_total_severity(findings), pool, "entries",
                        "one draw can come to %.0f picks and things; the limit is %d", total,
                        LOOT_LIMIT);
    }
}

static double effects_total(Totals *totals, const Effects *effects, bool in_skill) {
    double total = (double)effects->count;
    EACH (effect, *effects) {
        if (effect_type(effect) == &effect_give) {
            total += effect->count;
        } else if (effect_type(effect) == &effect_draw) {
            total += pool_total(totals, effect->subject);
        } else if (effect_type(effect)->casts && !in_skill) {
            total += effects_total(totals, &as_skill(effect->subject)->effects, true);
        }
    }
    return total;
}

static void keep_largest(const Effects *effects, void *context) {
    Totals *totals = context;
    totals->largest = fmax(totals->largest, effects_total(totals, effects, totals->in_skill));
}

void check_effect_totals(const Content *content, const Definition *definition, Findings *findings) {
    Totals totals = {content, .in_skill = definition->kind == KIND_SKILL};
    definition_each_list(definition, keep_largest, &totals);
    if (totals.largest > EFFECTS_LIMIT) {
        findings_report(findings, check_total_severity(findings), definition, "effects",
                        "one list comes to %.0f effects and things; the limit is %d",
                        totals.largest, EFFECTS_LIMIT);
    }
    totals_free(&totals);
}
