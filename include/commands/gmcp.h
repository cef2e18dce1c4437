// What a feature tells clients through GMCP. The link works a package's state out before a commit,
// for a client that has asked for it, and sends it if it has changed.
#pragma once

#include "world/entity.h"

// What a package's state can change with.
typedef enum GmcpDependence {
    GMCP_CHARACTER,    // the character, and all that they have
    GMCP_SURROUNDINGS, // that, and their room with its doors and items
} GmcpDependence;

typedef struct GmcpPackage {
    const char *name;
    uint32_t number; // from 14 to 31 for a new one, and its own for good: a reboot passes it on
    GmcpDependence depends;
    json_t *(*state)(World *world, Entity *character);
} GmcpPackage;

// Each makes a JSON string of styled text, without its styles. The second also frees the buffer.
json_t *json_plain(const char *styled);
json_t *json_take_plain(Buffer *styled);
