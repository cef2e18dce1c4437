#include "work.h"

#include "content/kinds/skill.h"
#include "knowledge.h"
#include "rules/beings/experience.h"
#include "rules/beings/skill.h"
#include "rules/items/carrying.h"
#include "rules/programs/event.h"
#include "world/beings/being.h"
#include "world/beings/character.h"
#include "world/items/holding.h"
#include "world/items/item.h"

#include "commands/naming/pronoun.h"
#include "content/kinds/item.h"
#include "world/perception.h"
#include "world/storage/census.h"
#include <assert.h>
#include <sys/param.h>

static void add_ingredient(const Argument *argument, Buffer *out) {
    const Ingredient *ingredient = argument->subject;
    const Definition *wanted = ingredient->wanted;
    Buffer name = {0};
    if (ingredient->which == INGREDIENT_TYPE) {
        sentence_add(&name, "any $1", arg_spaced(wanted->id));
    } else {
        buffer_add(&name, as_thing(wanted)->name);
    }
    if (ingredient->condition) {
        buffer_printf(&name, " %s", ingredient->described);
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
    EACH_IN (vacancy, match->vacancies) {
        if (vacancy->unfilled > 0) {
            const bool one_more = vacancy->unfilled == 1 && vacancy->ingredient->count > 1;
            sentence_add(phrases_next(lacking), one_more ? N_("$1 (one more)") : "$1",
                         arg_ingredient(vacancy->ingredient, vacancy->unfilled));
        }
    }
}

// Stations are matched as ingredients are, so that one item fills one entry.
static void add_lacking_stations(const Entity *crafter, Ingredients stations, Phrases *lacking) {
    const Recipe needs = {.ingredients = {stations}};
    Entity **items = NULL;
    EACH_HELD (item, holding_items(crafter->holder, COLLECTION_CARRIED)) {
        if (can_know_of(crafter, item)) {
            arrput(items, item);
        }
    }
    Match match = match_among(items, &needs, 1);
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
    if (recipe->stations.count > 0) {
        add_lacking_stations(work->crafter, recipe->stations, lacking);
    }
    Money cost;
    if (!total_cost(work, &cost)) {
        sentence_add(phrases_next(lacking), "more money than there can be");
    } else if (money_times_affordable(holding_money(work->crafter, COLLECTION_CARRIED), &cost) ==
               0) {
        money_describe(&cost, false, phrases_next(lacking));
    }
}

static void add_names(bool for_crafter, Entity *const *items, Buffer *out) {
    Stack *stacks = item_stacks(items);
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
    Buffer own = {0};
    Buffer others = {0};
    add_names(true, items, &own);
    add_names(false, items, &others);
    Message message = {template, .actor = crafter, .text = own.bytes, .verb = as_skill(craft)->verb,
                       .kind = MESSAGE_CRAFT};
    message_to(crafter, &message);
    message.text = others.bytes;
    message_to_others(&message);
    buffer_free(&own);
    buffer_free(&others);
}

// Returns an array of what was made.
static Entity **make(const Work *work, const Products *products, int32_t effectiveness) {
    Entity **made = NULL;
    EACH (product, *products) {
        for (size_t i = 0;
             i < (size_t)product->count * work->times && definition_exists(product->item); i++) {
            Entity *item = carrying_receive(work->world, work->crafter, product->item);
            item_set_effectiveness(work->world, item, effectiveness);
            item_set_owner(work->world, item, entity_name(work->crafter));
            arrput(made, item);
        }
    }
    return made;
}

static void tell_set_down(const Work *work, Entity *const *made) {
    Entity **down = NULL;
    EACH_IN (item, made) {
        if ((*item)->holder != work->crafter) {
            arrput(down, *item);
        }
    }
    if (down) {
        work_announce(work->crafter, as_recipe(work->recipe)->skill,
                      N_("$n can't carry $t, and set$(s) it down."), down);
    }
    arrfree(down);
}

static bool use_up(const Work *work, const Match *match, bool succeeds) {
    Goods used = {0};
    EACH_IN (pick, match->picks) {
        if (pick->use == USE_CONSUMED || (pick->use == USE_REQUIRED && succeeds)) {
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

static void earn_experience(const Work *work, int32_t effectiveness) {
    World *world = work->world;
    Variables variables;
    being_variables(world, work->crafter, &variables);
    variables.values[VARIABLE_EFFECTIVENESS] = effectiveness;
    variables.values[VARIABLE_DIFFICULTY] = as_recipe(work->recipe)->effectiveness;
    const int64_t earned = variables_evaluate(&variables, craft_experience(world->content),
                                              &world->random, 0, INT32_MAX) *
                           (int64_t)work->times;
    experience_earn(world, work->crafter, (int32_t)MIN(earned, INT32_MAX));
    if (earned == 0 && as_recipe(work->recipe)->effectiveness < effectiveness) {
        notify(work->crafter, "That was too easy to teach you anything. Harder recipes earn more.");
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

void work_do(const Work *work, const Match *match, int32_t effectiveness) {
    assert(match_lacking(match) == 0);
    const Recipe *recipe = as_recipe(work->recipe);
    const bool succeeds = effectiveness >= recipe->effectiveness;
    Event event = {EVENT_CRAFT, work->crafter, .room = work->crafter->holder,
                   .text = work->recipe->key};
    if (!is_within_census(work, succeeds ? &recipe->success : &recipe->failure) ||
        !event_is_allowed(work->world, &event) || !use_up(work, match, succeeds)) {
        return;
    }
    Entity **made = make(work, succeeds ? &recipe->success : &recipe->failure, effectiveness);
    if (succeeds) {
        character_set_known(work->world, work->crafter, work->recipe, true);
        work_announce(work->crafter, recipe->skill, as_skill(recipe->skill)->message, made);
    } else {
        work_announce(work->crafter, recipe->skill,
                      made ? N_("$n fail$(s), and $(are|is) left with $t.")
                           : N_("$n fail$(s) to make anything."),
                      made);
        notify(work->crafter, "That takes an effectiveness of $1 in $2; yours is $3.",
               recipe->effectiveness, as_skill(recipe->skill)->name, effectiveness);
    }
    tell_set_down(work, made);
    pronoun_note(work->crafter, made, arrlenu(made));
    if (succeeds) {
        Stack *stacks = item_stacks(made);
        earn_experience(work, effectiveness);
        EACH_IN (stack, stacks) {
            event.item = stack->first;
            event.count = (int32_t)stack->count;
            event_happened(work->world, &event);
        }
        arrfree(stacks);
    }
    arrfree(made);
}
