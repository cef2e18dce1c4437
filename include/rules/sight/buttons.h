// Buttons: what a player can do with a thing, or in a room, for a client to offer. GMCP and MXP's
// links both have them from here. A feature adds its own with a command's `offers`, or with its
// `add_buttons`.
#pragma once

#include "world/entity.h"

typedef struct Button {
    char *label;
    char *command;
    const char *group; // a heading for those of one sort, or ""
    bool is_verb;      // the command is the label and then the thing's number
} Button;

// Returns an array of the buttons for an item, a mobile or the viewer's room.
Button *buttons_of(const Entity *viewer, const Entity *thing);
void buttons_free(Button *buttons);

// Takes out of an array those whose command is denied to the viewer, or that a sleeper cannot use.
void buttons_keep_usable(const Entity *viewer, Button **buttons);

// Each adds to an array. The label is styled text.
void buttons_add(Button **buttons, const char *group, const char *label, const char *format, ...)
    PRINTF_LIKE(4);
void buttons_add_verb(Button **buttons, const char *verb, const Entity *thing);

// Each makes what has been appended since `start` a link, if the viewer's client has those: to a
// thing's buttons, or to one command.
void buttons_link_thing(const Entity *viewer, const Entity *thing, Buffer *text, size_t start);
void buttons_link_command(const Entity *viewer, const char *verb, const char *object, Buffer *text,
                          size_t start);
