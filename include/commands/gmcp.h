// What a feature tells clients through GMCP. The link works a package's state out before a commit,
// for a client that has asked for it, and sends it if it has changed.
#pragma once

#include "rules/sight/buttons.h"
#include "world/beings/character.h"

typedef struct GmcpPackage {
    const char *name;
    uint32_t number;  // from 21 to 31 for a new one, and its own for good: a reboot passes it on
    uint32_t depends; // the ViewChanges, beside those of the rules, after which it may differ
    json_t *(*state)(World *world, Entity *character);
    // For one that is sent only when a client sends a message of its name, in place of `state`. It
    // may return NULL, for no answer.
    json_t *(*answer)(World *world, Entity *character, const json_t *request);
} GmcpPackage;

// Each makes a JSON string of styled text, without its styles. The first translates it, and the
// last frees the buffer.
json_t *json_plain(const char *styled);
json_t *json_verbatim(const char *styled);
json_t *json_take_plain(Buffer *styled);

// Returns a list of those of an array of buttons that are not verbs.
json_t *json_buttons(const Button *buttons);

// Returns a time as seconds of the Unix clock, rounded up.
json_t *json_time(Milliseconds time);
