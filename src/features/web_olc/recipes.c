// An area's recipes, and where their ingredients come from, for a graph.
#include "content/values/yield.h"
#include "features/crafting/recipe.h"
#include "features/economy/economy.h"
#include "request.h"

enum { SOURCES_LISTED = 3 };

// The area's own come first. Its recipes are in the graph already.
static json_t *json_sources(const Definition *item, const Definition *area) {
    json_t *sources = json_array();
    for (int own = 1; own >= 0; own--) {
        EACH_IN (user, item->users) {
            const bool is_recipe = (*user)->kind == KIND_RECIPE;
            const bool gives = is_recipe ? !own && products_include(as_recipe(*user)->success, item)
                                         : definition_yields(*user, item);
            if (((*user)->area == area) == own && gives &&
                json_array_size(sources) < SOURCES_LISTED) {
                json_array_append_new(sources, json_definition(*user));
            }
        }
    }
    return sources;
}

static void add_needs(Ingredients ingredients, const char *use, const Definition *area,
                      json_t *needs) {
    EACH (ingredient, ingredients) {
        json_t *entry = json_definition(ingredient->wanted);
        json_object_update_new(entry,
                               json_pack("{si ss so}", "count", ingredient->count, "use", use,
                                         "sources", json_sources(ingredient->wanted, area)));
        json_array_append_new(needs, entry);
    }
}

static json_t *json_recipe(const Definition *definition) {
    const Recipe *recipe = as_recipe(definition);
    json_t *needs = json_array();
    json_t *makes = json_array();
    for (Use use = 0; use < USE_COUNT; use++) {
        add_needs(recipe->ingredients[use], use == USE_TOOL ? "tool" : "material", definition->area,
                  needs);
    }
    add_needs(recipe->stations, "tool", definition->area, needs);
    add_needs(recipe->optional, "extra", definition->area, needs);
    EACH (product, recipe->success) {
        json_array_append_new(makes, json_definition(product->item));
    }
    json_t *entry = json_definition(definition);
    json_object_update_new(entry, json_pack("{so si so so sb}", "craft",
                                            json_plain(definition_exists(recipe->skill)
                                                           ? definition_name(recipe->skill)
                                                           : ""),
                                            "effectiveness", recipe->effectiveness, "needs", needs,
                                            "makes", makes, "unfinished", recipe->unfinished));
    return entry;
}

bool request_recipes(PageRequest *request) {
    const References recipes = content_in_area(request->call.world->content, KIND_RECIPE,
                                               editor_area(request->call.actor));
    json_t *list = json_array();
    EACH (recipe, recipes) {
        json_array_append_new(list, json_recipe(*recipe));
    }
    request_reply(request, "recipes", list);
    return true;
}

bool request_economy(PageRequest *request) {
    request_reply(request, "rates",
                  economy_sources(request->call.world->content, editor_area(request->call.actor)));
    return true;
}
