// A network, and the most that can flow through it. Edges are tried in the order that they were
// added, so of two ways that are as good, the earlier is taken.
#pragma once

#include <stddef.h>

enum { FLOW_SOURCE, FLOW_SINK };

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
    Node *nodes; // both are arrays
    Edge *edges;
    size_t round;
} Network;

// Returns a network with only the source and the sink.
Network flow_network(void);
void flow_free(Network *network);

size_t flow_add_node(Network *network);
void flow_add_edge(Network *network, size_t from, size_t to, size_t capacity);

// Sends all that it can, and returns how much that is.
size_t flow_fill(Network *network);
