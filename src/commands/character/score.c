// How a character is doing: `score`, `report` and `affects`.
#include "content/kinds/item.h"
#include "content/kinds/shapes.h"
#include "content/kinds/skill.h"
#include "content/kinds/state.h"
#include "features/feature.h"
#include "rules/beings/experience.h"
#include "rules/beings/posture.h"
#include "rules/beings/skill.h"
#include "rules/beings/tick.h"
#include "rules/items/transfer.h"
#include "rules/sight/sight.h"
#include "world/beings/being.h"
#include "world/beings/character.h"
#include "world/beings/traits.h"
#include "world/items/holding.h"

static void add_skills(const Call *call, Buffer *screen) {
    Phrases skills = {.separator = ", "};
    const Definition **known = skills_known(call->world, call->actor);
    EACH_IN (skill, known) {
        sentence_add(phrases_next(&skills), "$1 $2", as_skill(*skill)->name,
                     skill_effectiveness(call->world, call->actor, *skill));
    }
    arrfree(known);
    sentence_add(screen, skills.count > 0 ? N_("Skills: $1\n") : "", &skills);
}

static void add_numbers(const Call *call, const Variables *variables, Buffer *screen) {
    int stats[STAT_COUNT];
    for (Stat stat = 0; stat < STAT_COUNT; stat++) {
        stats[stat] = (int)variables->values[stat];
    }
    Gauge gauges[VITAL_COUNT];
    for (Vital vital = 0; vital < VITAL_COUNT; vital++) {
        gauges[vital] = being_gauge(call->world, call->actor, vital);
    }
    sentence_add(screen, "Hit points: $1/$2, mana: $3/$4, moves: $5/$6\n", gauges[VITAL_HP].now,
                 gauges[VITAL_HP].most, gauges[VITAL_MP].now, gauges[VITAL_MP].most,
                 gauges[VITAL_MV].now, gauges[VITAL_MV].most);
    sentence_add(screen, "Str $1, Int $2, Wis $3, Dex $4, Con $5, Speed $6\n", stats[STAT_STR],
                 stats[STAT_INT], stats[STAT_WIS], stats[STAT_DEX], stats[STAT_CON],
                 stats[STAT_SPEED]);
    sentence_add(screen, "Attack: $1 physical, $2 magical. Defence: $3 physical, $4 magical.\n",
                 stats[STAT_PHYSICAL_ATTACK], stats[STAT_MAGICAL_ATTACK],
                 stats[STAT_PHYSICAL_DEFENCE], stats[STAT_MAGICAL_DEFENCE]);
    if (stats[STAT_HITROLL] != 0 || stats[STAT_DAMROLL] != 0 || stats[STAT_SAVES] != 0) {
        sentence_add(screen, "To hit $1, damage $2, saving throws $3.\n",
                     arg_signed(stats[STAT_HITROLL]), arg_signed(stats[STAT_DAMROLL]),
                     arg_signed(stats[STAT_SAVES]));
    }
    const uint32_t alignment = being_alignment(call->world, call->actor);
    if (alignment) {
        sentence_add(screen, "Alignment: $1, $2\n", stats[STAT_ALIGNMENT],
                     alignment_names[__builtin_ctz(alignment)]);
    }
    sentence_add(screen, "Experience: $1, and $2 more to the next level\n", stats[STAT_EXPERIENCE],
                 experience_needed(call->world, call->actor));
}

static void add_need(int need, const char *felt, const char *worst, Buffer *screen) {
    if (need >= NEED_FELT) {
        buffer_printf(screen, " %s", translate(need >= NEED_LIMIT ? worst : felt));
    }
}

static void score(const Call *call) {
    const Entity *actor = call->actor;
    Variables variables;
    being_variables(call->world, actor, &variables);
    const int hunger = (int)variables.values[STAT_HUNGER];
    const int thirst = (int)variables.values[STAT_THIRST];
    Buffer screen = {0};
    sentence_add(&screen, "{bold}$1{/}, level $2\n", arg_name(call->actor),
                 arg_rank(call->world, call->actor));
    add_numbers(call, &variables, &screen);
    add_skills(call, &screen);
    sentence_add(&screen, "Load: $1/$2. Money: $3.\n", transfer_load(actor, COLLECTION_CARRIED),
                 transfer_load_limit(call->world, actor, COLLECTION_CARRIED),
                 arg_money(holding_money(actor, COLLECTION_CARRIED)));
    sentence_add(&screen, "Hunger $1, thirst $2. You are $3.", hunger, thirst,
                 actor->being.foe ? arg_in("position", "fighting")
                                  : arg_text(posture_names[actor->being.posture]));
    add_need(hunger, N_("You are hungry."), N_("You are weak with hunger."), &screen);
    add_need(thirst, N_("You are thirsty."), N_("You are weak with thirst."), &screen);
    EACH_IN (affect, actor->being.affects) {
        if (definition_exists(affect->state)) {
            sentence_add(&screen, " You are $1.", as_state(affect->state)->name);
        }
    }
    FEATURES_CALL(add_score, call->world, actor, &screen);
    notify_screen(actor, &screen);
}

const Command command_score = {
    .name = "score",
    .summary = N_("Show your level, health, stats, and effectiveness in each skill."),
    .run = score,
    .while_asleep = true,
    .acting = ACTING_ANYWHERE,
};

static void report(const Call *call) {
    const Gauge hp = being_gauge(call->world, call->actor, VITAL_HP);
    const Gauge mp = being_gauge(call->world, call->actor, VITAL_MP);
    const Gauge mv = being_gauge(call->world, call->actor, VITAL_MV);
    message_to_room(
        call->actor->holder,
        &(Message){N_("$n report$(s) $1/$2 hit points, $3/$4 mana and $5/$6 moves."),
                   .actor = call->actor, .kind = MESSAGE_SAY,
                   .arguments = ARGUMENTS(hp.now, hp.most, mp.now, mp.most, mv.now, mv.most)});
}

const Command command_report = {
    .name = "report",
    .summary = N_("Tell the room your hit points, mana and moves."),
    .run = report,
    .speaks = true,
};

static void affects(const Call *call) {
    Buffer screen = {0};
    EACH_IN (affect, call->actor->being.affects) {
        if (!definition_exists(affect->state)) {
            continue;
        }
        const State *state = as_state(affect->state);
        const int64_t seconds = (affect->until - call->world->now + SECONDS(1) - 1) / SECONDS(1);
        const int64_t unit = seconds < 120 ? 1 : seconds / 3600 < 3 ? 60 : 3600;
        buffer_add(&screen, screen.length ? "" : translate("You are:\n"));
        sentence_add(&screen,
                     unit == 1    ? N_("  $1 for $2 more $2(second|seconds)")
                     : unit == 60 ? N_("  $1 for $2 more $2(minute|minutes)")
                                  : N_("  $1 for $2 more $2(hour|hours)"),
                     state->name, seconds / unit);
        Variables variables;
        being_variables(call->world, call->actor, &variables);
        variables.values[VARIABLE_EFFECTIVENESS] = affect->potency;
        sight_add_traits(&state->traits, &variables, ": $1", &screen);
        buffer_add_byte(&screen, '\n');
    }
    buffer_add(&screen, screen.length ? "" : translate("Nothing is affecting you."));
    notify_screen(call->actor, &screen);
}

const Command command_affects = {
    .name = "affects",
    .summary = N_("List the states that you are in, what they change and how long they will last."),
    .run = affects,
    .while_asleep = true,
    .acting = ACTING_ANYWHERE,
};
