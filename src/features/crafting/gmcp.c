// The recipe book, for a client.
#include "commands/gmcp.h"
#include "book.h"
#include "craft.h"
#include "knowledge.h"
#include "world/world.h"

#include <sys/param.h>

enum { RECIPES_LIMIT = 300 };

static json_t *recipe_entry(World *world, Entity *character, const Definition *definition) {
    const Recipe *recipe = as_recipe(definition);
    Buffer heading = {0};
    Buffer name = {0};
    Buffer needs = {0};
    Buffer lacking = {0};
    Buffer command = {0};
    book_add_heading(recipe->category, &heading);
    book_add_products(recipe, &name);
    book_add_needs(recipe, &needs);
    craft_is_possible(&(Work){world, character, definition, .times = 1}, &lacking);
    buffer_printf(&command, "craft #%s", definition->key);

    return json_pack("{ss so so so so so}", "id", definition->key, "category",
                     json_take_plain(&heading), "name", json_take_plain(&name), "method",
                     json_take_plain(&needs), "lacks", json_take_plain(&lacking), "command",
                     json_take_plain(&command));
}

static json_t *recipes(World *world, Entity *character) {
    const Definition **known = book_recipes(world, character);
    json_t *entries = json_array();
    EACH_OF (recipe, known, MIN(arrlenu(known), RECIPES_LIMIT)) {
        json_array_append_new(entries, recipe_entry(world, character, *recipe));
    }
    arrfree(known);
    return entries;
}

const GmcpPackage recipes_package = {
    "Mudkiln.Recipes", 9, CHANGE_CHARACTER | CHANGE_PLACE | CHANGE_FLOOR, .state = recipes};

// Adds a button for a choice of materials, if it can be made so now.
static void add_choice(const Work *work, const char *verb, const Ingredient *extra,
                       Button **buttons) {
    if (craft_is_possible(work, NULL)) {
        Buffer text = {0};
        sentence_add(&text, extra ? N_("$1 with $3: effectiveness $2") : N_("$1: effectiveness $2"),
                     verb, craft_expected_quality(work),
                     extra ? arg_ingredient(extra, (size_t)extra->count) : arg_text(""));
        buttons_add(buttons, "", text.bytes, extra ? "%s #%s with #%td" : "%s #%s", verb,
                    work->recipe->key,
                    extra ? extra - as_recipe(work->recipe)->optional.at + 1 : 0);
        buffer_free(&text);
    }
}

static json_t *choices_of(const Work *work) {
    const Recipe *recipe = as_recipe(work->recipe);
    Button *buttons = NULL;
    Work choice = *work;
    add_choice(work, "craft", NULL, &buttons);
    choice.best = true;
    if (craft_expected_quality(&choice) != craft_expected_quality(work)) {
        add_choice(&choice, N_("craft best"), NULL, &buttons);
    }
    if (method_allows_masterwork(work->recipe)) {
        add_choice(&choice, "masterwork", NULL, &buttons);
    }
    for (size_t i = 0; i < MIN(recipe->optional.count, (size_t)OPTIONAL_LIMIT); i++) {
        choice = *work;
        choice.options = 1U << i;
        add_choice(&choice, "craft", &recipe->optional.at[i], &buttons);
    }
    json_t *list = json_buttons(buttons);
    buttons_free(buttons);
    return list;
}

// Finding where things come from is slow, so it is done for one recipe, when a client asks.
static json_t *one_recipe(World *world, Entity *character, const json_t *request) {
    const char *id = json_string_value(json_object_get(request, "id"));
    const Work work = {world, character, id ? recipe_known_by_key(world, character, id) : NULL,
                       .times = 1};
    if (!work.recipe) {
        return json_object();
    }
    Buffer sources = {0};
    Buffer extras = {0};
    craft_add_sources(&work, &sources);
    book_add_extras(as_recipe(work.recipe), &extras);
    return json_pack("{ss so so so}", "id", work.recipe->key, "sources", json_take_plain(&sources),
                     "extras", json_take_plain(&extras), "buttons", choices_of(&work));
}

const GmcpPackage recipe_package = {"Mudkiln.Recipe", 17, .answer = one_recipe};
