// The five steps of an attempt. All that can refuse it comes before anything is changed.
#include "base/text.h"
#include "rules/carrying.h"
#include "rules/growth.h"
#include "rules/skill.h"
#include "search.h"
#include "world/being.h"
#include "world/character.h"
#include "world/item.h"
#include "world/message.h"

#include <inttypes.h>

typedef struct Attempt {
    World *world;
    Entity *crafter;
    const Definition *craft;
} Attempt;

static void add_ingredient(const Ingredient *ingredient, size_t count, Buffer *out) {
    const Definition *wanted = ingredient->wanted;
    buffer_add(out, ingredient->which == INGREDIENT_TYPE ? "any " : "");
    message_add_counted(ingredient->which == INGREDIENT_TYPE ? wanted->id : as_thing(wanted)->name,
                        count, out);
}

// Tells the room of an array of items, listed as the template's $t.
static void tell_of(const Attempt *attempt, const char *template, Entity *const *items) {
    Stack *stacks = item_stacks(items);
    Buffer list = {0};
    for (size_t i = 0; i < arrlenu(stacks); i++) {
        text_add_separator(&list, i, arrlenu(stacks), "and");
        message_add_counted(entity_name(stacks[i].first), stacks[i].count, &list);
    }
    message_to_room(attempt->crafter->holder,
                    &(Message){template, .actor = attempt->crafter, .text = list.bytes,
                               .verb = as_skill(attempt->craft)->verb});
    buffer_free(&list);
    arrfree(stacks);
}

static void refuse_uncarried(const Attempt *attempt, const Mention *mention) {
    if (!mention->candidates) {
        notify(attempt->crafter, "You aren't carrying any '%s'; you must first 'get' what you use.",
               mention->word);
    } else {
        notify(attempt->crafter,
               "You aren't carrying enough '%s' for that. Each word you type names one more item.",
               mention->word);
    }
}

// Tells the crafter what a match has left unfilled, as the template's $t.
static void tell_lacking(const Attempt *attempt, const Match *match, const char *template) {
    size_t count = 0;
    EACH_IN (vacancy, match->vacancies) {
        count += vacancy->unfilled > 0;
    }
    Buffer list = {0};
    size_t listed = 0;
    EACH_IN (vacancy, match->vacancies) {
        if (vacancy->unfilled > 0) {
            text_add_separator(&list, listed++, count, "and");
            add_ingredient(vacancy->ingredient, vacancy->unfilled, &list);
        }
    }
    message_to(attempt->crafter, &(Message){template, .text = list.bytes});
    buffer_free(&list);
}

static void spoil(const Attempt *attempt, const Match *reading) {
    Entity **spoilt = NULL;
    EACH_IN (pick, reading->picks) {
        if (definition_is_any(pick->item->definition, as_skill(attempt->craft)->spoils)) {
            arrput(spoilt, pick->item);
        }
    }
    if (!spoilt) {
        notify(attempt->crafter, "Nothing comes of it: those things don't go together.");
    } else if (carrying_use_up(attempt->world, attempt->crafter, spoilt)) {
        tell_of(attempt, "Nothing comes of it, and $n spoil$(s) $t.", spoilt);
    }
    arrfree(spoilt);
}

static void make_nothing(const Attempt *attempt, const Mention *mentions) {
    Match reading = match_find(mentions, NULL);
    if (reading.unplaced) {
        refuse_uncarried(attempt, reading.unplaced);
    } else {
        spoil(attempt, &reading);
    }
    match_free(&reading);
}

// Stations are matched as ingredients are, so that one item fills one entry.
static bool has_stations(const Attempt *attempt, const Recipe *recipe) {
    const Recipe needs = {.ingredients = {recipe->stations}};
    Mention *floor = NULL;
    arrput(floor,
           ((Mention){.count = recipe_size(&needs),
                      .candidates = holding_list(attempt->crafter->holder, COLLECTION_CARRIED)}));
    Match match = match_find(floor, &needs);
    const bool present = match_lacking(&match) == 0;
    if (!present) {
        tell_lacking(attempt, &match, "To make that, you need to be beside $t.");
    }
    match_free(&match);
    arrfree(floor->candidates);
    arrfree(floor);
    return present;
}

static bool has_means(const Attempt *attempt, const Recipe *recipe) {
    EACH (skill, recipe->further_skills) {
        if (!skill_is_known(attempt->crafter, *skill)) {
            return notify(attempt->crafter, "You need to know %s to make that.",
                          as_skill(*skill)->name);
        }
    }
    return recipe->stations.count == 0 || has_stations(attempt, recipe);
}

// Returns an array of what was made.
static Entity **make(const Attempt *attempt, const Products *products, int32_t effectiveness) {
    Entity **made = NULL;
    EACH (product, *products) {
        for (int32_t i = 0; i < product->count && definition_exists(product->item); i++) {
            Entity *item = carrying_receive(attempt->world, attempt->crafter, product->item);
            item_set_effectiveness(attempt->world, item, effectiveness);
            item_set_owner(attempt->world, item, entity_name(attempt->crafter));
            arrput(made, item);
        }
    }
    return made;
}

static void tell_set_down(const Attempt *attempt, Entity *const *made) {
    Entity **down = NULL;
    EACH_IN (item, made) {
        if ((*item)->holder != attempt->crafter) {
            arrput(down, *item);
        }
    }
    if (down) {
        tell_of(attempt, "$n can't carry $t, and set$(s) it down.", down);
    }
    arrfree(down);
}

static bool use_up(const Attempt *attempt, const Match *match, bool succeeds) {
    Entity **used = NULL;
    EACH_IN (pick, match->picks) {
        if (pick->use == USE_CONSUMED || (pick->use == USE_REQUIRED && succeeds)) {
            arrput(used, pick->item);
        }
    }
    const bool possible = carrying_use_up(attempt->world, attempt->crafter, used);
    arrfree(used);
    return possible;
}

static void earn(const Attempt *attempt, const Recipe *recipe, int32_t effectiveness) {
    World *world = attempt->world;
    Variables variables;
    being_variables(world, attempt->crafter, &variables);
    variables.values[VARIABLE_EFFECTIVENESS] = effectiveness;
    variables.values[VARIABLE_DIFFICULTY] = recipe->effectiveness;
    growth_earn(world, attempt->crafter,
                variables_evaluate(&variables, world->content->rules->craft_experience,
                                   &world->random, 0, INT32_MAX));
}

static void work(const Attempt *attempt, const Found *found) {
    const Recipe *recipe = as_recipe(found->recipe);
    const int32_t effectiveness =
        skill_effectiveness(attempt->world, attempt->crafter, attempt->craft);
    const bool succeeds = effectiveness >= recipe->effectiveness;
    if (!use_up(attempt, &found->match, succeeds)) {
        return;
    }
    Entity **made = make(attempt, succeeds ? &recipe->success : &recipe->failure, effectiveness);
    if (succeeds) {
        character_set_known(attempt->world, attempt->crafter, found->recipe, true);
        tell_of(attempt, as_skill(attempt->craft)->message, made);
    } else {
        tell_of(attempt,
                made ? "$n fail$(s), and $(are|is) left with $t." : "$n fail$(s) to make anything.",
                made);
        notify(attempt->crafter,
               "That takes an effectiveness of %" PRId32 " in %s; yours is %" PRId32 ".",
               recipe->effectiveness, as_skill(attempt->craft)->name, effectiveness);
    }
    tell_set_down(attempt, made);
    arrfree(made);
    if (succeeds) {
        earn(attempt, recipe, effectiveness);
    }
}

void craft_attempt(World *world, Entity *crafter, const Definition *craft,
                   const Mention *mentions) {
    const Attempt attempt = {world, crafter, craft};
    if (!skill_is_known(crafter, craft)) {
        notify(crafter, "You don't know how to %s: you have yet to learn %s.",
               as_skill(craft)->verb, as_skill(craft)->name);
        return;
    }
    Found found = search_recipes(world, crafter, craft, mentions);
    if (!found.recipe) {
        make_nothing(&attempt, mentions);
    } else if (match_lacking(&found.match) > 0) {
        tell_lacking(&attempt, &found.match,
                     "That is only part of a recipe you know. You also need to name $t.");
    } else if (has_means(&attempt, as_recipe(found.recipe))) {
        work(&attempt, &found);
    }
    match_free(&found.match);
}
