#include "base/styled.h"
#include "commands/table.h"
#include "content/item.h"
#include "content/recipe.h"
#include "rules/growth.h"
#include "rules/passing.h"
#include "rules/posture.h"
#include "rules/skill.h"
#include "rules/transfer.h"
#include "world/being.h"

#include <inttypes.h>

static void add_skills(const Call *call, const Variables *variables, Buffer *screen) {
    size_t count = 0;
    EACH_IN (skill, call->world->content->existing[KIND_SKILL]) {
        if (skill_is_known(call->actor, *skill)) {
            buffer_printf(screen, "%s%s %" PRId32, count++ == 0 ? "Skills: " : ", ",
                          as_skill(*skill)->name,
                          variables_evaluate(variables, as_skill(*skill)->effectiveness,
                                             &call->world->random, 0, EFFECTIVENESS_LIMIT));
        }
    }
    buffer_add(screen, count > 0 ? "\n" : "");
}

static void add_numbers(const Call *call, const Variables *variables, Buffer *screen) {
    int stats[STAT_COUNT];
    for (Stat stat = 0; stat < STAT_COUNT; stat++) {
        stats[stat] = (int)variables->values[stat];
    }
    Gauge gauges[VITAL_COUNT];
    for (Vital vital = 0; vital < VITAL_COUNT; vital++) {
        gauges[vital] = being_gauge_from(call->world, call->actor, vital, variables);
    }
    buffer_printf(
        screen,
        BOLD("%s") ", level %d %s\n"
                   "Hit points: %d/%d, mana: %d/%d, moves: %d/%d\n"
                   "Str %d, Int %d, Wis %d, Dex %d, Con %d\n"
                   "Attack: %d physical, %d magical. Defence: %d physical, %d magical.\n"
                   "Experience: %d, and %d more to the next level\n",
        entity_name(call->actor), stats[STAT_LEVEL], role_names[character_role(call->actor)],
        gauges[VITAL_HP].now, gauges[VITAL_HP].most, gauges[VITAL_MP].now, gauges[VITAL_MP].most,
        gauges[VITAL_MV].now, gauges[VITAL_MV].most, stats[STAT_STR], stats[STAT_INT],
        stats[STAT_WIS], stats[STAT_DEX], stats[STAT_CON], stats[STAT_PHYSICAL_ATTACK],
        stats[STAT_MAGICAL_ATTACK], stats[STAT_PHYSICAL_DEFENCE], stats[STAT_MAGICAL_DEFENCE],
        stats[STAT_EXPERIENCE], growth_needed(call->world, call->actor));
}

static void add_need(const char *name, const char *feeling, int need, Buffer *screen) {
    if (need >= NEED_LIMIT) {
        buffer_printf(screen, " You are weak with %s.", name);
    } else if (need >= NEED_FELT) {
        buffer_printf(screen, " You are %s.", feeling);
    }
}

static void score(const Call *call) {
    const Entity *actor = call->actor;
    Variables variables;
    being_variables(call->world, actor, &variables);
    const int hunger = (int)variables.values[STAT_HUNGER];
    const int thirst = (int)variables.values[STAT_THIRST];
    Buffer screen = {0};
    add_numbers(call, &variables, &screen);
    add_skills(call, &variables, &screen);
    buffer_printf(
        &screen, "Load: %" PRId64 "/%" PRId64 ". Money: ", transfer_load(actor, COLLECTION_CARRIED),
        transfer_load_limit(call->world, actor, COLLECTION_CARRIED));
    money_describe(holding_money(actor, COLLECTION_CARRIED), false, &screen);
    buffer_printf(&screen, ".\nHunger %d, thirst %d. You are %s.", hunger, thirst,
                  posture_name(actor->being.bearing.posture));
    add_need("hunger", "hungry", hunger, &screen);
    add_need("thirst", "thirsty", thirst, &screen);
    notify_screen(actor, &screen);
}

const Command command_score = {
    .name = "score",
    .summary = "Show your level, health, stats, and effectiveness in each skill.",
    .run = score,
    .while_asleep = true,
};
