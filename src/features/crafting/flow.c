#include "flow.h"

#include "base/array.h"

#include <stdbool.h>

size_t flow_add_node(Network *network) {
    arrput(network->nodes, ((Node){0}));
    return arrlenu(network->nodes) - 1;
}

Network flow_network(void) {
    Network network = {0};
    flow_add_node(&network);
    flow_add_node(&network);
    return network;
}

void flow_free(Network *network) {
    EACH_IN (node, network->nodes) {
        arrfree(node->edges);
    }
    arrfree(network->nodes);
    arrfree(network->edges);
}

void flow_add_edge(Network *network, size_t from, size_t to, size_t capacity) {
    arrput(network->nodes[from].edges, arrlenu(network->edges));
    arrput(network->edges, ((Edge){to, capacity}));
    arrput(network->nodes[to].edges, arrlenu(network->edges));
    arrput(network->edges, ((Edge){from, 0}));
}

// Sends one more unit from `node` to the sink, rerouting earlier ones if need be.
static bool augment(Network *network, size_t node) {
    if (node == FLOW_SINK) {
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

size_t flow_fill(Network *network) {
    do {
        network->round++;
    } while (augment(network, FLOW_SOURCE));
    return network->round - 1;
}
