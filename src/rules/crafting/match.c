#include "match.h"

#include <assert.h>

// Edges come in pairs, so that `index ^ 1` is the way back along edge `index`.
typedef struct Edge {
    size_t to;
    size_t spare;
} Edge;

typedef struct Node {
    size_t *edges; // an array of indexes
    size_t visited_in;
} Node;

typedef struct Network {
    Node *nodes;
    Edge *edges;
    size_t round;
} Network;

enum { SOURCE, SINK };

// An item is two nodes with one unit of capacity between them; this is the first.
typedef struct Candidate {
    Entity *item;
    size_t node;
} Candidate;

static size_t add_node(Network *network) {
    arrput(network->nodes, ((Node){0}));
    return arrlenu(network->nodes) - 1;
}

static void add_edge(Network *network, size_t from, size_t to, size_t capacity) {
    arrput(network->nodes[from].edges, arrlenu(network->edges));
    arrput(network->edges, ((Edge){to, capacity}));
    arrput(network->nodes[to].edges, arrlenu(network->edges));
    arrput(network->edges, ((Edge){from, 0}));
}

// Sends one more unit from `node` to the sink, rerouting earlier ones if need be.
static bool augment(Network *network, size_t node) {
    if (node == SINK) {
        return true;
    }
    network->nodes[node].visited_in = network->round;
    EACH_IN (index, network->nodes[node].edges) {
        Edge *edge = &network->edges[*index];
        if (edge->spare > 0 && network->nodes[edge->to].visited_in != network->round &&
            augment(network, edge->to)) {
            edge->spare--;
            network->edges[*index ^ 1U].spare++;
            return true;
        }
    }
    return false;
}

bool ingredient_accepts(const Ingredient *ingredient, const Entity *item) {
    return !ingredient || definition_is(item->definition, ingredient->wanted);
}

static Vacancy *vacancies_of(const Recipe *recipe) {
    Vacancy *vacancies = NULL;
    if (!recipe) {
        arrput(vacancies, ((Vacancy){.unfilled = RECIPE_ITEM_LIMIT}));
    }
    for (Use use = 0; recipe && use < USE_COUNT; use++) {
        EACH (ingredient, recipe->ingredients[use]) {
            arrput(vacancies, ((Vacancy){ingredient, use, (size_t)ingredient->count}));
        }
    }
    return vacancies;
}

// The vacancies' nodes follow the sink's, in order.
static size_t vacancy_node(size_t vacancy) {
    return SINK + 1 + vacancy;
}

static size_t item_node(Network *network, Candidate **candidates, const Vacancy *vacancies,
                        Entity *item) {
    EACH_IN (known, *candidates) {
        if (known->item == item) {
            return known->node;
        }
    }
    const size_t entry = add_node(network);
    const size_t outlet = add_node(network);
    add_edge(network, entry, outlet, 1);
    for (size_t vacancy = 0; vacancy < arrlenu(vacancies); vacancy++) {
        if (ingredient_accepts(vacancies[vacancy].ingredient, item)) {
            add_edge(network, outlet, vacancy_node(vacancy), 1);
        }
    }
    arrput(*candidates, ((Candidate){item, entry}));
    return entry;
}

// No more than `typed` items are used in all, so that many for each vacancy are enough to choose
// from.
static void add_mention(Network *network, Candidate **candidates, const Vacancy *vacancies,
                        const Mention *mention, size_t typed) {
    const size_t node = add_node(network);
    size_t *offered = memory_allocate(arrlenu(vacancies) * sizeof *offered);
    add_edge(network, SOURCE, node, mention->count);
    EACH_IN (item, mention->candidates) {
        bool useful = false;
        for (size_t vacancy = 0; vacancy < arrlenu(vacancies); vacancy++) {
            useful |= ingredient_accepts(vacancies[vacancy].ingredient, *item) &&
                      offered[vacancy]++ < typed;
        }
        if (useful) {
            add_edge(network, node, item_node(network, candidates, vacancies, *item), 1);
        }
    }
    free(offered);
}

static void read_flow(const Network *network, const Candidate *candidates, const Mention *mentions,
                      Match *match) {
    for (size_t i = arrlenu(mentions); i-- > 0;) {
        if (network->edges[network->nodes[SOURCE].edges[i]].spare > 0) {
            match->unplaced = &mentions[i];
        }
    }
    EACH_IN (candidate, candidates) {
        EACH_IN (index, network->nodes[candidate->node + 1].edges) {
            const Edge *edge = &network->edges[*index];
            if (edge->to != candidate->node && edge->spare == 0) {
                Vacancy *vacancy = &match->vacancies[edge->to - vacancy_node(0)];
                vacancy->unfilled--;
                arrput(match->picks, ((Pick){candidate->item, vacancy->use}));
            }
        }
    }
}

Match match_find(const Mention *mentions, const Recipe *recipe) {
    Match match = {.vacancies = vacancies_of(recipe)};
    Network network = {0};
    Candidate *candidates = NULL;
    size_t typed = 0;
    add_node(&network);
    add_node(&network);
    EACH_IN (vacancy, match.vacancies) {
        add_edge(&network, add_node(&network), SINK, vacancy->unfilled);
    }
    EACH_IN (mention, mentions) {
        typed += mention->count;
    }
    EACH_IN (mention, mentions) {
        add_mention(&network, &candidates, match.vacancies, mention, typed);
    }
    assert(network.edges);
    do {
        network.round++;
    } while (augment(&network, SOURCE));
    read_flow(&network, candidates, mentions, &match);

    EACH_IN (node, network.nodes) {
        arrfree(node->edges);
    }
    arrfree(network.nodes);
    arrfree(network.edges);
    arrfree(candidates);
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
