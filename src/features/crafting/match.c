#include "match.h"

#include "flow.h"
#include "world/items/item.h"

#include <assert.h>

// An item is two nodes with one unit of capacity between them; this is the first.
typedef struct Candidate {
    Entity *item;
    size_t node;
} Candidate;

// The condition was compiled over the attributes of what is wanted, which the item has by name.
static bool meets_condition(const Ingredient *ingredient, const Entity *item) {
    const Attributes *wanted = &as_thing(ingredient->wanted)->attributes;
    const Attributes *had = &as_thing(item->definition)->attributes;
    Variables own = {{0}};
    item_variables(item, &own);
    Variables read = own;
    for (size_t i = 0; i < wanted->count; i++) {
        const Attribute *attribute = attributes_find(had, wanted->at[i].key);
        read.values[VARIABLE_COUNT + i] =
            attribute ? own.values[VARIABLE_COUNT + (attribute - had->at)] : 0;
    }
    return formula_exact(ingredient->condition, read.values, NULL) != 0;
}

bool ingredient_accepts(const Ingredient *ingredient, const Entity *item) {
    return !ingredient || (definition_is(item->definition, ingredient->wanted) &&
                           item_effectiveness(item) >= ingredient->effectiveness &&
                           (!ingredient->condition || meets_condition(ingredient, item)));
}

static Vacancy *vacancies_of(const Recipe *recipe, size_t times) {
    Vacancy *vacancies = NULL;
    if (!recipe) {
        arrput(vacancies, ((Vacancy){.unfilled = RECIPE_ITEM_LIMIT}));
    }
    for (Use use = 0; recipe && use < USE_COUNT; use++) {
        EACH (ingredient, recipe->ingredients[use]) {
            arrput(vacancies,
                   ((Vacancy){ingredient, use,
                              (size_t)ingredient->count * (use == USE_TOOL ? 1 : times)}));
        }
    }
    return vacancies;
}

// The vacancies' nodes follow the sink's, in order.
static size_t vacancy_node(size_t vacancy) {
    return FLOW_SINK + 1 + vacancy;
}

static size_t item_node(Network *network, Candidate **candidates, const Vacancy *vacancies,
                        Entity *item) {
    EACH_IN (known, *candidates) {
        if (known->item == item) {
            return known->node;
        }
    }
    const size_t entry = flow_add_node(network);
    const size_t outlet = flow_add_node(network);
    flow_add_edge(network, entry, outlet, 1);
    for (size_t vacancy = 0; vacancy < arrlenu(vacancies); vacancy++) {
        if (ingredient_accepts(vacancies[vacancy].ingredient, item)) {
            flow_add_edge(network, outlet, vacancy_node(vacancy), 1);
        }
    }
    arrput(*candidates, ((Candidate){item, entry}));
    return entry;
}

// No more than `typed` items are used in all, so that many for each vacancy are enough to choose
// from.
static void add_mention(Network *network, Candidate **candidates, const Vacancy *vacancies,
                        const Mention *mention, size_t typed) {
    const size_t node = flow_add_node(network);
    size_t *offered = memory_allocate(arrlenu(vacancies) * sizeof *offered);
    flow_add_edge(network, FLOW_SOURCE, node, mention->count);
    EACH_IN (item, mention->candidates) {
        bool useful = false;
        for (size_t vacancy = 0; vacancy < arrlenu(vacancies); vacancy++) {
            useful |= ingredient_accepts(vacancies[vacancy].ingredient, *item) &&
                      offered[vacancy]++ < typed;
        }
        if (useful) {
            flow_add_edge(network, node, item_node(network, candidates, vacancies, *item), 1);
        }
    }
    free(offered);
}

static void read_flow(const Network *network, const Candidate *candidates, const Mention *mentions,
                      Match *match) {
    for (size_t i = arrlenu(mentions); i-- > 0;) {
        if (network->edges[network->nodes[FLOW_SOURCE].edges[i]].spare > 0) {
            match->unplaced = &mentions[i];
        }
    }
    EACH_IN (candidate, candidates) {
        EACH_IN (index, network->nodes[candidate->node + 1].edges) {
            const AttackPart *edge = &network->edges[*index];
            if (edge->to != candidate->node && edge->spare == 0) {
                Vacancy *vacancy = &match->vacancies[edge->to - vacancy_node(0)];
                vacancy->unfilled--;
                arrput(match->picks, ((Pick){candidate->item, vacancy->use}));
            }
        }
    }
}

Match match_find(const Mention *mentions, const Recipe *recipe, size_t times) {
    Match match = {.vacancies = vacancies_of(recipe, times)};
    Network network = flow_network();
    Candidate *candidates = NULL;
    size_t typed = 0;
    EACH_IN (vacancy, match.vacancies) {
        flow_add_edge(&network, flow_add_node(&network), FLOW_SINK, vacancy->unfilled);
    }
    EACH_IN (mention, mentions) {
        typed += mention->count;
    }
    EACH_IN (mention, mentions) {
        add_mention(&network, &candidates, match.vacancies, mention, typed);
    }
    assert(network.edges);
    flow_fill(&network);
    read_flow(&network, candidates, mentions, &match);

    flow_free(&network);
    arrfree(candidates);
    return match;
}

Match match_among(Entity **items, const Recipe *recipe, size_t times) {
    Mention *all = NULL;
    arrput(all, ((Mention){.count = recipe_size(recipe) * times, .candidates = items}));
    Match match = match_find(all, recipe, times);
    match.unplaced = NULL;
    arrfree(all);
    arrfree(items);
    return match;
}

size_t match_lacking(const Match *match) {
    size_t lacking = 0;
    EACH_IN (vacancy, match->vacancies) {
        lacking += vacancy->unfilled;
    }
    return lacking;
}

void match_free(Match *match) {
    arrfree(match->picks);
    arrfree(match->vacancies);
}
