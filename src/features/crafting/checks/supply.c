// Finds all that the world can yield, starting from its rooms, and reports the ingredients
// that are not among it.
#include "checks.h"
#include "content/kinds/pool.h"
#include "content/values/yield.h"

typedef struct Supply {
    const Content *content;
    IdTable members;
    IdTable had;                // items, types, mobiles, pools and recipes, by address
    const Definition **pending; // an array of those whose own yield is yet to be seen to
    IdTable waiting;            // a multimap of recipes, by something that each lacks
} Supply;

static const char *const entry_fields[] = {"consumed", "required", "tools", "stations"};

static Ingredients entries_of(const Definition *recipe, size_t field) {
    return field < USE_COUNT ? as_recipe(recipe)->ingredients[field] : as_recipe(recipe)->stations;
}

static bool has(const Supply *supply, const Definition *definition) {
    return id_table_get(&supply->had, (uintptr_t)definition) != NULL;
}

static void obtain(Supply *supply, const Definition *definition) {
    if (definition && !has(supply, definition)) {
        id_table_put(&supply->had, (uintptr_t)definition, supply);
        arrput(supply->pending, definition);
    }
}

static void obtain_yield(const Definition *yielded, void *supply) {
    obtain(supply, yielded);
}

static void try_recipe(Supply *supply, const Definition *recipe) {
    for (size_t field = 0; field < COUNT_OF(entry_fields); field++) {
        EACH (entry, entries_of(recipe, field)) {
            if (!has(supply, entry->wanted)) {
                multimap_add(&supply->waiting, entry->wanted, recipe);
                return;
            }
        }
    }
    EACH (product, as_recipe(recipe)->success) {
        obtain(supply, product->item);
    }
    EACH (product, as_recipe(recipe)->failure) {
        obtain(supply, product->item);
    }
}

// Obtains every item that a pool can draw by its type.
static void obtain_members(Supply *supply, const Pool *pool) {
    EACH (prize, pool->entries) {
        if (prize->which == PRIZE_TYPE) {
            const Definition *const *members = multimap_get(&supply->members, prize->subject);
            EACH_IN (item, members) {
                obtain(supply, *item);
            }
        }
    }
}

// An item also supplies what it extends and its types.
static void follow(Supply *supply, const Definition *definition) {
    definition_each_yield(definition, obtain_yield, supply);
    if (definition->kind == KIND_POOL) {
        obtain_members(supply, as_pool(definition));
    } else if (definition->kind == KIND_MOBILE_TYPE) {
        EACH_IN (mobile, content_all(supply->content, KIND_MOBILE)) {
            if (definition_is(*mobile, definition)) {
                obtain(supply, *mobile);
            }
        }
    } else if (definition->kind == KIND_ITEM) {
        obtain(supply, definition->parent);
        EACH_IN (type, content_all(supply->content, KIND_ITEM_TYPE)) {
            if (definition_is(definition, *type)) {
                obtain(supply, *type);
            }
        }
    }
    const Definition *const *recipes = multimap_get(&supply->waiting, definition);
    EACH_IN (recipe, recipes) {
        try_recipe(supply, *recipe);
    }
}

void check_supply(const Content *content, Findings *findings) {
    Supply supply = {content, .members = items_matching_each(content)};
    EACH_KIND (kind) {
        if (!kind->is_source) {
            continue;
        }
        EACH_IN (each, content_all(content, kind)) {
            obtain(&supply, *each);
        }
    }
    EACH_IN (recipe, content_all(content, KIND_RECIPE)) {
        try_recipe(&supply, *recipe);
    }
    while (arrlenu(supply.pending) > 0) {
        follow(&supply, arrpop(supply.pending));
    }
    EACH_IN (recipe, content_all(content, KIND_RECIPE)) {
        for (size_t field = 0; field < COUNT_OF(entry_fields); field++) {
            EACH (entry, entries_of(*recipe, field)) {
                if (!has(&supply, entry->wanted)) {
                    findings_report(findings, SEVERITY_WARNING, *recipe, entry_fields[field],
                                    "nothing in the world yields %s%s",
                                    entry->which == INGREDIENT_TYPE ? "any " : "",
                                    entry->wanted->key);
                }
            }
        }
    }
    multimap_free(&supply.waiting);
    id_table_free(&supply.had);
    arrfree(supply.pending);
    multimap_free(&supply.members);
}
