// The recipe book, for a client.
#include "commands/gmcp.h"
#include "book.h"
#include "craft.h"
#include "world/world.h"

#include <sys/param.h>

enum { RECIPES_LIMIT = 300, KEYWORDS_USED = 4 };

static json_t *recipe_entry(World *world, Entity *character, const Definition *definition) {
    const Recipe *recipe = as_recipe(definition);
    Buffer heading = {0};
    Buffer name = {0};
    Buffer method = {0};
    Buffer lacking = {0};
    Buffer command = {0};
    book_add_heading(recipe->category, &heading);
    book_add_products(recipe, &name);
    book_add_needs(recipe, &method);
    craft_is_possible(&(Work){world, character, definition, .times = 1}, &lacking);
    buffer_add(&command, "craft");
    if (recipe->success.count > 0) {
        const Words keywords = as_thing(recipe->success.at[0].item)->keywords;
        EACH_OF (keyword, keywords.at, MIN(keywords.count, KEYWORDS_USED)) {
            buffer_printf(&command, " %s", *keyword);
        }
    }
    return json_pack("{so so so so so}", "category", json_take_plain(&heading), "name",
                     json_take_plain(&name), "method", json_take_plain(&method), "lacks",
                     json_take_plain(&lacking), "command", json_take_plain(&command));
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

const GmcpPackage recipes_package = {"Mudkiln.Recipes", 9, GMCP_SURROUNDINGS, recipes};
