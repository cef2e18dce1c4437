#include "recipe_index.h"

#include "recipe.h"

// An item, a type or a craft, as a step of a path.
typedef uint32_t Step;

typedef struct Node {
    uint32_t number;            // the root's is 0
    const Definition **recipes; // an array of those whose path ends here
} Node;

static Step step_of(const Definition *definition) {
    return definition->number * 2 + kind_is_type(definition->kind);
}

static uint64_t pair(uint32_t first, Step second) {
    return (uint64_t)first << 32U | second;
}

static int compare_steps(const void *one, const void *other) {
    return (*(const Step *)one > *(const Step *)other) -
           (*(const Step *)one < *(const Step *)other);
}

static void make_set(Step *steps) {
    ARRAY_SORT(steps, compare_steps);
    size_t kept = 0;
    EACH_IN (step, steps) {
        if (kept == 0 || *step != steps[kept - 1]) {
            steps[kept++] = *step;
        }
    }
    ARRAY_TRUNCATE(steps, kept);
}

// Adds all that an item can stand for: itself, what it extends, and its types.
static void add_steps(Step **steps, const Definition *item) {
    for (size_t word = 0; word < item->types.count; word++) {
        for (uint64_t bits = item->types.at[word]; bits; bits &= bits - 1) {
            arrput(*steps, (Step)(word * 64 + (size_t)__builtin_ctzll(bits)) * 2 + 1);
        }
    }
    for (; definition_exists(item); item = item->parent) {
        arrput(*steps, step_of(item));
    }
}

static Node *child_node(RecipeIndex *recipes, uint32_t parent, Step step) {
    Node *node = id_table_get(&recipes->nodes, pair(parent, step));
    if (!node) {
        node = memory_allocate(sizeof *node);
        node->number = (uint32_t)id_table_count(&recipes->nodes) + 1;
        id_table_put(&recipes->nodes, pair(parent, step), node);
    }
    return node;
}

static void add_recipe(RecipeIndex *recipes, const Definition *definition) {
    const Recipe *recipe = as_recipe(definition);
    Step *path = NULL;
    for (Use use = 0; use < USE_COUNT; use++) {
        EACH (ingredient, recipe->ingredients[use]) {
            if (ingredient->wanted) {
                arrput(path, step_of(ingredient->wanted));
            }
        }
    }
    make_set(path);
    Node *node = child_node(recipes, 0, step_of(recipe->skill));
    EACH_IN (step, path) {
        node = child_node(recipes, node->number, *step);
    }
    arrput(node->recipes, definition);
    arrfree(path);
    EACH (station, recipe->stations) {
        if (station->wanted) {
            id_table_put(&recipes->stations, pair(recipe->skill->number, step_of(station->wanted)),
                         recipes);
        }
    }
    multimap_add(&recipes->categories, recipe->category, definition);
}

static void *build(const Definition *const *definitions) {
    RecipeIndex *recipes = memory_allocate(sizeof *recipes);
    EACH_IN (recipe, definitions) {
        if (definition_exists(as_recipe(*recipe)->skill) && !as_recipe(*recipe)->unfinished) {
            add_recipe(recipes, *recipe);
        }
    }
    return recipes;
}

static void free_index(void *index) {
    RecipeIndex *recipes = index;
    if (!recipes) {
        return;
    }
    EACH_OF (entry, recipes->nodes.entries, id_table_count(&recipes->nodes)) {
        arrfree(((Node *)entry->value)->recipes);
        free(entry->value);
    }
    id_table_free(&recipes->nodes);
    id_table_free(&recipes->stations);
    multimap_free(&recipes->categories);
    free(recipes);
}

const KindIndex recipe_kind_index = {build, free_index};

const RecipeIndex *recipe_index_of(const Content *content) {
    return content->kinds[KIND_RECIPE->number].index;
}

static void descend(const RecipeIndex *recipes, const Node *node, const Step *steps, size_t from,
                    const Definition ***found) {
    if (!node) {
        return;
    }
    EACH_IN (recipe, node->recipes) {
        arrput(*found, *recipe);
    }
    for (size_t i = from; i < arrlenu(steps); i++) {
        descend(recipes, id_table_get(&recipes->nodes, pair(node->number, steps[i])), steps, i + 1,
                found);
    }
}

const Definition **recipe_index_find(const RecipeIndex *recipes, const Definition *craft,
                                     const Definition *const *items) {
    Step *steps = NULL;
    const Definition **found = NULL;
    EACH_IN (item, items) {
        add_steps(&steps, *item);
    }
    make_set(steps);
    descend(recipes, id_table_get(&recipes->nodes, pair(0, step_of(craft))), steps, 0, &found);
    arrfree(steps);
    return found;
}

bool recipe_index_has_station(const RecipeIndex *recipes, const Definition *craft,
                              const Definition *item) {
    Step *steps = NULL;
    bool found = false;
    add_steps(&steps, item);
    EACH_IN (step, steps) {
        found = found || id_table_get(&recipes->stations, pair(craft->number, *step));
    }
    arrfree(steps);
    return found;
}

void multimap_add(IdTable *multimap, const Definition *key, const Definition *value) {
    const Definition **values = id_table_get(multimap, (uintptr_t)key);
    arrput(values, value);
    id_table_put(multimap, (uintptr_t)key, values);
}

const Definition *const *multimap_get(const IdTable *multimap, const Definition *key) {
    return id_table_get(multimap, (uintptr_t)key);
}

void multimap_free(IdTable *multimap) {
    EACH_OF (entry, multimap->entries, id_table_count(multimap)) {
        const Definition **values = entry->value;
        arrfree(values);
    }
    id_table_free(multimap);
}
