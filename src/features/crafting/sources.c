// Says where to get what a recipe lacks.
#include "content/kinds/skill.h"
#include "content/values/yield.h"
#include "craft.h"
#include "features/dungeons/fields.h"
#include "features/shops/fields.h"
#include "knowledge.h"
#include "rules/rooms/draft.h"
#include "world/beings/chart.h"
#include "world/items/holding.h"
#include "world/items/item.h"
#include "world/message.h"

// A step back from an item towards a place that has it.
typedef struct Source {
    const Definition *definition;
    const Definition *giver; // the mobile, item or shop that is nearest to the item, if any is
} Source;

static bool is_place(const Definition *definition) {
    return definition->kind == KIND_ROOM || definition->kind == KIND_DUNGEON;
}

// Returns an array of the item and all that leads to it, the most direct first.
static Source *sources_of(const Entity *crafter, const Definition *item) {
    Source *found = NULL;
    IdTable seen = {0};
    arrput(found, ((Source){item, NULL}));
    for (size_t i = 0; i < arrlenu(found); i++) {
        const Source from = found[i];
        if (is_place(from.definition)) {
            continue;
        }
        EACH_IN (user, from.definition->users) {
            const Kind kind = (*user)->kind;
            const bool gives = kind == KIND_MOBILE || kind == KIND_ITEM || kind == KIND_SHOP;
            if (!id_table_get(&seen, (uintptr_t)*user) && definition_exists(*user) &&
                !draft_hides(crafter, *user) && definition_yields(*user, from.definition)) {
                id_table_put(&seen, (uintptr_t)*user, &seen);
                arrput(found, ((Source){*user, from.giver || !gives ? from.giver : *user}));
            }
        }
    }
    id_table_free(&seen);
    return found;
}

// Whether a place is a room that the crafter could find by its name.
static bool is_findable(const Work *work, const Definition *place) {
    return place->kind == KIND_ROOM && (chart_has(work->world, work->crafter, place) ||
                                        place->area == work->crafter->holder->definition->area);
}

// Ranks a place: highest a room in this area, then a room that the crafter has seen or a dungeon
// in this area, and then any other.
static int nearness(const Work *work, const Definition *place) {
    return is_findable(work, place) + (place->area == work->crafter->holder->definition->area);
}

static const char *place_name(const Work *work, const Definition *place) {
    if (place->kind == KIND_DUNGEON) {
        return as_dungeon(place)->name;
    }
    return is_findable(work, place) ? as_thing(place)->name : as_area(place->area)->name;
}

// Returns the first recipe in an array of definitions that makes the item, or NULL.
static const Definition *recipe_among(const Definition *const *definitions,
                                      const Definition *item) {
    EACH_IN (each, definitions) {
        if ((*each)->kind == KIND_RECIPE && products_include(as_recipe(*each)->success, item)) {
            return *each;
        }
    }
    return NULL;
}

static void add_source(const Work *work, const Definition *item, Buffer *out) {
    Source *sources = sources_of(work->crafter, item);
    const Source *best = NULL;
    EACH_IN (each, sources) {
        if (is_place(each->definition) &&
            (!best || nearness(work, each->definition) > nearness(work, best->definition))) {
            best = each;
        }
    }
    const Definition *recipe = recipe_among((const Definition *const *)item->users, item);
    const char *name = as_thing(item)->name;
    if (best && best->giver) {
        sentence_add(out, "For $1, try $2 ($3).\n", name,
                     best->giver->kind == KIND_SHOP ? N_("the shop") : as_thing(best->giver)->name,
                     place_name(work, best->definition));
    } else if (best || recipe) {
        sentence_add(out, "For $1, try $2.\n", name,
                     best ? place_name(work, best->definition)
                          : as_skill(as_recipe(recipe)->skill)->name);
    }
    arrfree(sources);
}

static const Entity *find_in_bags(const Entity *crafter, const Ingredient *ingredient) {
    EACH_ITEM (bag, crafter) {
        EACH_HELD (item, holding_items(bag, COLLECTION_CONTENTS)) {
            if (!entity_is_dormant(item) && !disguise_is_on(item) &&
                ingredient_accepts(ingredient, item)) {
                return item;
            }
        }
    }
    return NULL;
}

void craft_add_sources(const Work *work, Buffer *out) {
    Match match = craft_pick(work);
    const Definition **known = recipes_known(work->world, work->crafter);
    Phrases makeable = {0};
    EACH_IN (slot, match.slots) {
        const Definition *wanted = slot->unfilled > 0 ? slot->ingredient->wanted : NULL;
        const Entity *packed = wanted ? find_in_bags(work->crafter, slot->ingredient) : NULL;
        if (packed) {
            sentence_add(out, "You have $1 in $2; 'get' it out first.\n", arg_name(packed),
                         arg_name(packed->holder));
        } else if (wanted && recipe_among(known, wanted)) {
            buffer_add(phrases_next(&makeable), translate(as_thing(wanted)->name));
        } else if (wanted && wanted->kind == KIND_ITEM) {
            add_source(work, wanted, out);
        }
    }
    if (makeable.count > 0) {
        sentence_add(out, "You know how to 'craft' $1.\n", &makeable);
    }
    arrfree(known);
    match_free(&match);
}
