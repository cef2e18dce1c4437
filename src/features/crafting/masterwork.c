// The stages of a masterwork. The thing is made before the first of them, so that neither walking
// away nor a crash can undo a choice that went badly, or lose the work.
#include "commands/naming/fit.h"
#include "commands/naming/selector.h"
#include "job.h"
#include "records.h"
#include "rules/beings/skill.h"
#include "workmanship.h"
#include "world/items/holding.h"
#include "world/items/item.h"

#include <sys/param.h>

enum { PERCENT = 100 };

// A choice's formulas, rolled. The last two are points of effectiveness.
typedef struct Odds {
    int32_t risk;
    int32_t gain;
    int32_t loss;
} Odds;

static Entity *product_of(const Entity *job) {
    return holding_items(job, COLLECTION_CONTENTS).first;
}

Entity *masterwork_of(const Entity *character) {
    EACH_HELD (job, entity_held(character, ENTITY_JOB)) {
        if (as_job(job)->in_hand) {
            return job;
        }
    }
    return NULL;
}

// Returns the stage that a job is at; NULL after the last, or if its recipe or product is gone.
static const Stage *stage_of(const Entity *job) {
    const Job *state = as_job(job);
    if (!definition_exists(state->recipe) || !product_of(job)) {
        return NULL;
    }
    const Method method = method_of(state->recipe);
    return (size_t)state->stage < method.stages.count ? &method.stages.at[state->stage] : NULL;
}

static int32_t share_of(int32_t quality, int32_t percent, bool rounded_up) {
    return (int32_t)(((int64_t)quality * percent + (rounded_up ? PERCENT - 1 : 0)) / PERCENT);
}

static Odds odds_of(const World *world, const Entity *job, const Stage *stage, size_t place) {
    const Job *state = as_job(job);
    const Choice *choice = &stage->choices.at[place];
    Random random = {(uint64_t)state->seed + (uint64_t)state->stage * ENTRY_LIMIT + place};
    Variables variables;
    skill_variables(world, job->holder, as_recipe(state->recipe)->skill, &variables);
    variables.values[VARIABLE_EFFECTIVENESS] = item_effectiveness(product_of(job));
    variables.values[VARIABLE_DIFFICULTY] = as_recipe(state->recipe)->effectiveness;
    Odds odds = {.risk = variables_evaluate(&variables, choice->risk, &random, 0, PERCENT)};
    // At a low effectiveness every gain is about one point. Only a risky choice is rounded up, so
    // that the safe one does not gain as much.
    odds.gain =
        share_of(state->first_quality,
                 variables_evaluate(&variables, choice->gain, &random, 0, PERCENT), odds.risk > 0);
    odds.loss = share_of(state->first_quality,
                         variables_evaluate(&variables, choice->loss, &random, 0, PERCENT), true);
    return odds;
}

static void show_stage(const World *world, const Entity *job, const Stage *stage) {
    Language *former = language_use(language_of(job->holder));
    Buffer screen = {0};
    sentence_add(&screen, "{bold}Stage $1 of $2{/}, at effectiveness $3. $4\n",
                 as_job(job)->stage + 1, method_of(as_job(job)->recipe).stages.count,
                 item_effectiveness(product_of(job)), stage->text);
    for (size_t i = 0; i < stage->choices.count; i++) {
        const Odds odds = odds_of(world, job, stage, i);
        sentence_add(&screen,
                     odds.risk > 0 ? N_("  $1. $2: $3, with a $4% risk of $5\n")
                                   : N_("  $1. $2: $3, with no risk\n"),
                     i + 1, arg_capital(stage->choices.at[i].name), arg_signed(odds.gain),
                     odds.risk, arg_signed(-odds.loss));
    }
    sentence_add(&screen, "Type a number; or 'masterwork finish' to have it as it is.");
    notify_screen(job->holder, &screen);
    language_use(former);
}

static void finish(World *world, Entity *job) {
    Entity *product = product_of(job);
    const bool whole = !stage_of(job);
    ((Job *)component_change(world, job, &job_component))->in_hand = false;
    if (product) {
        const bool improved = item_effectiveness(product) > as_job(job)->first_quality;
        if (whole && improved) {
            workmanship_mark_masterwork(world, product);
        }
        notify(job->holder,
               whole && improved
                   ? N_("{yellow}It is a masterwork{/}, of effectiveness $1. You can 'engrave' it.")
                   : N_("It is no masterwork, but it will serve: effectiveness $1."),
               item_effectiveness(product));
        records_note(world, job->holder, as_job(job)->recipe, product);
    }
    job_conclude(world, job);
}

static void show_stage_or_finish(World *world, Entity *job) {
    if (stage_of(job)) {
        show_stage(world, job, stage_of(job));
    } else {
        finish(world, job);
    }
}

void masterwork_begin(World *world, Entity *job) {
    Job *state = component_change(world, job, &job_component);
    state->in_hand = true;
    state->first_quality = product_of(job) ? item_effectiveness(product_of(job)) : 0;
    state->seed = random_between(&world->random, 0, INT32_MAX);
    show_stage_or_finish(world, job);
}

static void take_choice(World *world, Entity *job, const Stage *stage, size_t place) {
    const Odds odds = odds_of(world, job, stage, place);
    const bool mishap = random_between(&world->random, 1, PERCENT) <= odds.risk;
    const int32_t quality = item_effectiveness(product_of(job)) + (mishap ? -odds.loss : odds.gain);
    item_set_effectiveness(world, product_of(job), MAX(1, MIN(quality, EFFECTIVENESS_LIMIT)));
    notify(job->holder, "$1",
           mishap ? stage->choices.at[place].mishap : stage->choices.at[place].success);
    ((Job *)component_change(world, job, &job_component))->stage++;
}

void masterwork_choose(World *world, Entity *job, const char *words) {
    const Stage *stage = stage_of(job);
    int64_t number = 0;
    if (word_means(words, "finish")) {
        finish(world, job);
        return;
    }
    selector_number(words, &number);
    for (size_t i = 0; stage && *words && i < stage->choices.count; i++) {
        if (number == (int64_t)i + 1 ||
            (number == 0 && fit_name(words, stage->choices.at[i].name))) {
            take_choice(world, job, stage, i);
            break;
        }
    }
    show_stage_or_finish(world, job);
}
