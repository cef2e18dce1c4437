// `repair`, which mends an item in whichever way its owner can do best.
#include "commands/naming/split.h"
#include "content/kinds/skill.h"
#include "features/crafting/work.h"
#include "features/crafting/workmanship.h"
#include "rules/beings/skill.h"
#include "rules/items/carrying.h"
#include "rules/items/confirm.h"
#include "wear.h"
#include "world/items/holding.h"
#include "world/items/item.h"

#include <sys/param.h>

typedef struct Plan {
    Entity **materials; // an array
    int32_t restores;
} Plan;

// Returns what one way of repairing would use and restore; or a zeroed plan, and adds what is
// missing to `lacks`.
static Plan plan_of(const Call *call, const Entity *item, const Repair *repair, Entity *chosen,
                    Phrases *lacks) {
    Match match = match_carried(call->actor, repair->materials, item, chosen);
    Phrases lacking = {0};
    Plan plan = {0};
    if (!skill_is_known(call->actor, repair->skill)) {
        sentence_add(phrases_next(&lacking), "to know $1", as_skill(repair->skill)->name);
    }
    work_add_unfilled(&match, &lacking);
    if (lacking.count > 0) {
        sentence_add(phrases_next(lacks), "$1", &lacking);
        match_free(&match);
        return plan;
    }
    Variables variables;
    double *values = variables.values;
    skill_variables(call->world, call->actor, repair->skill, &variables);
    values[VARIABLE_EFFECTIVENESS] = skill_effectiveness(call->world, call->actor, repair->skill);
    values[VARIABLE_DIFFICULTY] = MAX(item_effectiveness(item), 1);
    values[VARIABLE_MAKER] = workmanship_is_maker(call->actor, item);
    values[VARIABLE_MATERIALS] = match.picks ? 0 : values[VARIABLE_EFFECTIVENESS];
    EACH_IN (pick, match.picks) {
        arrput(plan.materials, pick->item);
        values[VARIABLE_MATERIALS] += item_effectiveness(pick->item) / (double)arrlenu(match.picks);
    }
    plan.restores =
        variables_evaluate(&variables, repair->restores, &call->world->random, 1, AS_NEW);
    match_free(&match);
    return plan;
}

static void apply_plan(const Call *call, Entity *item, const Plan *plan) {
    if (!confirm_picks(call->actor, N_("That would use up $1, for good."), plan->materials) ||
        !carrying_use_up(call->world, call->actor, &(Goods){.items = plan->materials})) {
        return;
    }
    wear_change(call->world, item, plan->restores);
    carrying_tell_stacks((Message){N_("$n use$(s) up $o."), .actor = call->actor}, plan->materials);
    message_to_room(call->actor->holder, &(Message){N_("$n repair$(s) $o."), call->actor,
                                                    .item = item, .kind = MESSAGE_CRAFT});
    notify(call->actor, "Its condition is now $1%.", wear_condition(item));
}

static bool needs_repair(const Call *call, const Entity *item) {
    (void)call;
    return wear_condition(item) < AS_NEW;
}

static bool uses(const Plan *plan, const Entity *material) {
    EACH_IN (each, plan->materials) {
        if (*each == material) {
            return true;
        }
    }
    return false;
}

// With no material `chosen`, the cheapest is used.
static void repair_item(const Call *call, Entity *item, Entity *chosen) {
    Phrases lacks = {.separator = N_("; or else ")};
    Plan best = {0};
    EACH (repair, item_wear(item->definition)->repairs) {
        Plan plan = plan_of(call, item, repair, chosen, &lacks);
        if (plan.restores > best.restores && (!chosen || uses(&plan, chosen))) {
            arrfree(best.materials);
            best = plan;
        } else {
            arrfree(plan.materials);
        }
    }
    Buffer needs = {0};
    const bool lacks_something = phrases_finish(&lacks, &needs);
    if (best.restores > 0) {
        apply_plan(call, item, &best);
    } else if (chosen && !lacks_something) {
        notify(call->actor, "$1 is of no use for repairing $2.", arg_name(chosen), arg_name(item));
    } else {
        notify(call->actor,
               lacks_something ? N_("To repair $1, you need $2.")
                               : N_("There is no way to repair $1."),
               arg_name(item), &needs);
    }
    buffer_free(&needs);
    arrfree(best.materials);
}

static void list_needing_repair(const Call *call) {
    Buffer screen = {0};
    EACH_ITEM (item, call->actor) {
        if (holding_is_at_hand(item) && needs_repair(call, item)) {
            sentence_add(&screen, "  $1: $2%\n", arg_name(item), wear_condition(item));
        }
    }
    sentence_add(&screen, screen.length > 0 ? N_("Type 'repair' and one of those.")
                                            : N_("Nothing of yours needs repair."));
    notify_screen(call->actor, &screen);
}

static void run_repair(const Call *call) {
    if (!*call->argument) {
        list_needing_repair(call);
        return;
    }
    static const Syntax syntax = {{SCOPE_OWN, needs_repair},
                                  " with ",
                                  {SCOPE_CARRIED, NULL},
                                  .alone = {SCOPE_OWN, needs_repair}};
    const Parts parts = split_argument(call, call->argument, &syntax);
    Entity *item = target_find_one(call, parts.first, SCOPE_OWN, needs_repair);
    if (!item) {
        return;
    }
    Entity *chosen = parts.split ? target_find_one(call, parts.second, SCOPE_CARRIED, NULL) : NULL;
    if (!needs_repair(call, item)) {
        notify(call->actor, "$1 needs no repair.", arg_name(item));
    } else if (chosen || !parts.split) {
        repair_item(call, item, chosen);
    }
}

static bool is_own_and_needs_repair(const Call *call, const Entity *thing) {
    return is_item(thing) && thing->holder == call->actor && needs_repair(call, thing);
}

const Command command_repair = {
    .name = "repair",
    .usage = "[ITEM [with MATERIAL]]",
    .help = N_("The cheapest material that you carry is used, unless you name one. Fine gear gains "
               "more from a fine material."),
    .summary =
        N_("Mend worn gear or a tool, with a craft and some material; or list what needs it."),
    .run = run_repair,
    .offers = is_own_and_needs_repair,
    .peaceful = true,
    .acting = ACTING_AT_HOME,
};
