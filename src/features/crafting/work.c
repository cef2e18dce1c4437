#include "work.h"

#include "commands/naming/pronoun.h"
#include "content/kinds/item.h"
#include "content/kinds/shapes.h"
#include "content/kinds/skill.h"
#include "features/feature.h"
#include "job.h"
#include "knowledge.h"
#include "mastery.h"
#include "quality.h"
#include "records.h"
#include "rules/beings/experience.h"
#include "rules/beings/skill.h"
#include "rules/items/carrying.h"
#include "rules/programs/event.h"
#include "workmanship.h"
#include "world/beings/being.h"
#include "world/beings/character.h"
#include "world/items/enchantment.h"
#include "world/items/holding.h"
#include "world/items/item.h"
#include "world/items/own_attribute.h"
#include "world/perception.h"
#include "world/storage/census.h"

#include <assert.h>
#include <math.h>
#include <sys/param.h>

static void add_ingredient(const Argument *argument, Buffer *out) {
    const Ingredient *ingredient = argument->subject;
    const Definition *wanted = ingredient->wanted;
    Buffer name = {0};
    if (ingredient->which == INGREDIENT_TYPE) {
        sentence_add(&name, "any $1", arg_type(wanted->id));
    } else {
        buffer_add(&name, translate(as_thing(wanted)->name));
    }
    if (definition_exists(ingredient->has)) {
        sentence_wrap(&name, "$1 that is $2", definition_name(ingredient->has));
    }
    if (ingredient->condition) {
        sentence_wrap(&name, "$1 $2", ingredient->described);
    }
    Buffer whole = {0};
    sentence_add(&whole,
                 ingredient->effectiveness > 0 ? N_("$1 of effectiveness $2 or more") : "$1",
                 arg_taken(&name), ingredient->effectiveness);
    sentence_add(out, "$1", arg_counted(whole.bytes, (size_t)argument->number));
    buffer_free(&whole);
}

Argument arg_ingredient(const Ingredient *ingredient, size_t count) {
    return (Argument){add_ingredient, ingredient, .number = (int64_t)count};
}

void work_add_unfilled(const Match *match, Phrases *lacking) {
    EACH_IN (slot, match->slots) {
        if (slot->unfilled > 0) {
            const bool one_more = slot->unfilled == 1 && slot->ingredient->count > 1;
            sentence_add(phrases_next(lacking), one_more ? N_("$1 (one more)") : "$1",
                         arg_ingredient(slot->ingredient, slot->unfilled));
        }
    }
}

static void add_lacking_stations(const Work *work, Phrases *lacking) {
    Match match = quality_stations(work);
    if (match_lacking(&match) > 0) {
        Phrases absent = {0};
        work_add_unfilled(&match, &absent);
        sentence_add(phrases_next(lacking), "to be beside $1", &absent);
    }
    match_free(&match);
}

// Finds the cost of all the work. False if it is too much to count.
static bool total_cost(const Work *work, Money *total) {
    const Money each = money_spendable(as_recipe(work->recipe)->cost);
    *total = (Money){0};
    return money_add(total, &each, (int64_t)work->times);
}

void work_add_other_lacks(const Work *work, Phrases *lacking) {
    const Recipe *recipe = as_recipe(work->recipe);
    EACH (skill, recipe->further_skills) {
        if (!skill_is_known(work->crafter, *skill)) {
            sentence_add(phrases_next(lacking), "to know $1", as_skill(*skill)->name);
        }
    }
    const Definition *lock = category_first_locked(work->world, work->crafter, recipe->category);
    if (lock) {
        category_add_requirements(lock, phrases_next(lacking));
    }
    add_lacking_stations(work, lacking);
    Money cost;
    if (!total_cost(work, &cost)) {
        sentence_add(phrases_next(lacking), "more money than there can be");
    } else if (money_times_affordable(holding_money(work->crafter, COLLECTION_CARRIED), &cost) ==
               0) {
        money_describe(&cost, false, phrases_next(lacking));
    }
}

// Appends the names of an array of items. The argument's number is whether the reader is the
// crafter, who alone is told the name of an invisible one.
static void add_names(const Argument *items, Buffer *out) {
    const bool for_crafter = items->number;
    Stack *stacks = item_stacks(items->context);
    Phrases phrases = {0};
    EACH_IN (stack, stacks) {
        const bool named = for_crafter || !item_has_flag(stack->first, ITEM_INVISIBLE);
        sentence_add(
            phrases_next(&phrases), "$1",
            arg_counted(named ? entity_name(stack->first) : N_("something"), stack->count));
    }
    phrases_finish(&phrases, out);
    arrfree(stacks);
}

void work_announce(const Entity *crafter, const Definition *craft, const char *template,
                   Entity *const *items) {
    Argument names = {add_names, .number = true, .context = items};
    const Message message = {template, .actor = crafter, .phrase = &names,
                             .verb = as_skill(craft)->verb, .kind = MESSAGE_CRAFT};
    message_to(crafter, &message);
    names.number = false;
    message_to_others(&message);
}

// Returns an array of what was made. It goes inside `holder`, or for NULL to the maker.
static Entity **make_products(const Work *work, const Products *products, int32_t effectiveness,
                              Entity *holder) {
    Entity **made = NULL;
    EACH (product, *products) {
        for (size_t i = 0;
             i < (size_t)product->count * work->times && definition_exists(product->item); i++) {
            Entity *item = holder ? holding_make(work->world, product->item,
                                                 (Place){holder, COLLECTION_CONTENTS, NULL})
                                  : carrying_receive(work->world, work->crafter, product->item);
            item_set_effectiveness(work->world, item, effectiveness);
            item_set_owner(work->world, item, entity_name(work->crafter));
            own_attributes_vary(work->world, item, work->recipe->area, &product->variation);
            arrput(made, item);
        }
    }
    return made;
}

static void tell_dropped(const Work *work, Entity *const *made) {
    Entity **dropped = NULL;
    EACH_IN (item, made) {
        if (is_room((*item)->holder)) {
            arrput(dropped, *item);
        }
    }
    if (dropped) {
        work_announce(work->crafter, as_recipe(work->recipe)->skill,
                      N_("$n can't carry $t, and set$(s) it down."), dropped);
    }
    arrfree(dropped);
}

static bool use_up(const Work *work, const Match *match, bool succeeds) {
    Goods used = {0};
    EACH_IN (pick, match->picks) {
        if (pick->use == USE_CONSUMED || (pick->use != USE_TOOL && succeeds)) {
            arrput(used.items, pick->item);
        }
    }
    if (succeeds) {
        total_cost(work, &used.money);
    }
    const bool possible = carrying_use_up(work->world, work->crafter, &used);
    if (possible && used.money.count > 0) {
        message_to(work->crafter, &(Message){N_("You spend $m."), .money = &used.money});
    }
    arrfree(used.items);
    return possible;
}

// Gives the experience and mastery for each making. Only one of a batch can count as the first.
static void earn_rewards(const Work *work, Variables *variables) {
    World *world = work->world;
    const Recipe *recipe = as_recipe(work->recipe);
    const Method method = method_of(work->recipe);
    const Formula *experience =
        method.experience ? method.experience : craft_experience(world->content);
    int64_t earned = 0;
    const bool is_first = variables->values[VARIABLE_FIRST] > 0;
    for (size_t done = 0; done < work->times; done++) {
        earned += variables_evaluate(variables, experience, &world->random, 0, INT32_MAX);
        if (method.mastery) {
            const double points = formula_exact(method.mastery, variables->values, &world->random);

            mastery_gain(world, work->crafter, recipe->skill, points);
            mastery_set_variables(work->crafter, recipe->skill, variables);
        }
        variables->values[VARIABLE_FIRST] = 0;
        variables->values[VARIABLE_MADE]++;
    }
    maker_note_made(world, work->crafter, work->recipe, work->times);
    if (is_first && method.experience) {
        notify(work->crafter, "That is the first that you have made.");
    }
    experience_earn(world, work->crafter, (int32_t)MIN(earned, INT32_MAX));
    if (earned == 0 && recipe->effectiveness < variables->values[VARIABLE_EFFECTIVENESS]) {
        notify(work->crafter, "That was too easy to teach you anything. Harder recipes earn more.");
    }
}

static Milliseconds time_for_one(const Work *work, const Variables *variables) {
    const Formula *seconds = method_of(work->recipe).seconds;
    return seconds ? SECONDS(variables_evaluate(variables, seconds, NULL, 0, WEEK)) : 0;
}

Milliseconds work_free_at(const Work *work) {
    return as_maker(work->crafter)->busy_until -
           SECONDS(craft_rules(work->world->content)->burst_seconds);
}

size_t work_times_possible(const Work *work, const Match *match, int32_t effectiveness) {
    Variables variables;
    quality_variables(work, match, effectiveness, &variables);
    const Milliseconds each = time_for_one(work, &variables);
    const Milliseconds spare = MIN(work->world->now - work_free_at(work),
                                   SECONDS(craft_rules(work->world->content)->burst_seconds));
    if (each == 0) {
        return SIZE_MAX;
    }
    return spare < 0 ? 0 : (size_t)(spare / each) + 1;
}

bool work_has_time(const Work *work) {
    const Milliseconds wait = work_free_at(work) - work->world->now;
    if (wait > 0 && method_of(work->recipe).seconds) {
        return refuse(work->crafter, "You have been working hard, and can begin that in $1.",
                      arg_span(wait));
    }
    return true;
}

static void spend_time_and_tools(const Work *work, const Match *match, const Variables *variables) {
    const Milliseconds spent = time_for_one(work, variables) * (Milliseconds)work->times;
    if (spent > 0) {
        Maker *maker = component_change(work->world, work->crafter, &maker_component);
        maker->busy_until = MAX(maker->busy_until, work->world->now) + spent;
    }
    EACH_IN (pick, match->picks) {
        for (size_t i = 0; pick->use == USE_TOOL && i < work->times; i++) {
            FEATURES_CALL(item_used, work->world, work->crafter, pick->item);
        }
    }
}

static bool is_within_census(const Work *work, const Products *products) {
    EACH (product, *products) {
        if (definition_exists(product->item) &&
            !census_allows(work->world, product->item,
                           (int64_t)product->count * (int64_t)work->times)) {
            return refuse(work->crafter, "The world has no room for so many more of $1.",
                          as_thing(product->item)->name);
        }
    }
    return true;
}

static void fail(const Work *work, int32_t effectiveness) {
    const Recipe *recipe = as_recipe(work->recipe);
    Entity **made = make_products(work, &recipe->failure, effectiveness, NULL);
    work_announce(work->crafter, recipe->skill,
                  made ? N_("$n fail$(s), and $(are|is) left with $t.")
                       : N_("$n fail$(s) to make anything."),
                  made);
    notify(work->crafter, "That takes an effectiveness of $1 in $2; yours is $3.",
           recipe->effectiveness, as_skill(recipe->skill)->name, effectiveness);
    tell_dropped(work, made);
    pronoun_note(work->crafter, made, arrlenu(made));
    arrfree(made);
}

// In a batch, a trait goes to only as many makings as there were things that had it.
static void pass_on_traits(const Work *work, const Match *match, Entity *const *made) {
    const Definition **traits = quality_traits(match);
    EACH_IN (trait, traits) {
        const size_t makings = quality_count_with_trait(match, *trait);
        size_t place = 0;
        EACH (product, as_recipe(work->recipe)->success) {
            const size_t count = definition_exists(product->item) ? (size_t)product->count : 0;
            for (size_t i = 0; i < count * MIN(makings, work->times) && place + i < arrlenu(made);
                 i++) {
                enchantment_set(
                    work->world, made[place + i],
                    (Affect){*trait, item_effectiveness(made[place + i]), .until = NEVER});
            }
            place += count * work->times;
        }
    }
    arrfree(traits);
}

// A builder who tries a recipe in a draft does not wait for it.
static bool is_job(const Work *work) {
    return (work->masterwork || as_recipe(work->recipe)->takes > 0) &&
           !work->crafter->being.character->in_draft;
}

static void succeed(const Work *work, const Match *match, Variables *variables, Event event) {
    World *world = work->world;
    const Recipe *recipe = as_recipe(work->recipe);
    Entity *job = is_job(work) ? job_make(world, work->crafter, work->recipe) : NULL;
    const int32_t quality = quality_of(work, variables, &world->random);
    Entity **made =
        make_products(work, &recipe->success, MAX(quality, work->least), job ? job : work->parcel);
    pass_on_traits(work, match, made);
    workmanship_credit(world, made, match);
    character_set_known(world, work->crafter, work->recipe, true);
    work_announce(work->crafter, recipe->skill,
                  job ? N_("$n begin$(s) work on $t.") : as_skill(recipe->skill)->message, made);
    if (made && !job && method_of(work->recipe).quality) {
        notify(work->crafter, "That has an effectiveness of $1.", item_effectiveness(made[0]));
    }
    if (made && !work->masterwork) {
        records_note(world, work->crafter, work->recipe, made[0]);
    }
    tell_dropped(work, made);
    pronoun_note(work->crafter, made, arrlenu(made));
    Stack *stacks = item_stacks(made);
    earn_rewards(work, variables);
    EACH_IN (stack, stacks) {
        event.item = stack->first;
        event.count = (int32_t)stack->count;
        event_happened(world, &event);
    }
    if (job && work->masterwork) {
        masterwork_begin(world, job);
    } else if (job) {
        job_conclude(world, job);
    }
    arrfree(stacks);
    arrfree(made);
}

bool work_do(const Work *work, const Match *match, int32_t effectiveness) {
    assert(match_lacking(match) == 0);
    const Recipe *recipe = as_recipe(work->recipe);
    const bool succeeds = effectiveness >= recipe->effectiveness;
    const Event event = {EVENT_CRAFT, work->crafter, .room = work->crafter->holder,
                         .text = work->recipe->key};
    Variables variables;
    quality_variables(work, match, effectiveness, &variables);
    if (!is_within_census(work, succeeds ? &recipe->success : &recipe->failure) ||
        (succeeds && is_job(work) && !job_has_room(work->world, work->crafter)) ||
        !event_is_allowed(work->world, &event) || !use_up(work, match, succeeds)) {
        return false;
    }
    spend_time_and_tools(work, match, &variables);
    if (succeeds) {
        succeed(work, match, &variables, event);
    } else {
        fail(work, effectiveness);
    }
    return true;
}
