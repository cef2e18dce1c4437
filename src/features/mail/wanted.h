// What a buy order, a guild's order or a commission asks for: so many of an item, of some quality.
#pragma once

#include "commands/command.h"
#include "note.h"

typedef struct Wanted {
    const Definition *item;
    int32_t count; // still to come
    int32_t least; // effectiveness
} Wanted;

extern const Component wanted_component;

static inline const Wanted *wanted_by(const Entity *note) {
    return component_of(note, &wanted_component);
}

// Reads "3 iron ingot of quality 40" among the items for which `suits` holds; or tells the actor
// why not. `unsuited` is the refusal for an item that does not suit, whose name is its $1.
bool wanted_read(const Call *call, const char *text, bool (*suits)(const Definition *item),
                 const char *unsuited, Wanted *wanted);

// Does the same for any portable item, and reads "for 30 bronze" too; without that, `each` is
// zeroed.
bool wanted_read_priced(const Call *call, const char *text, Wanted *wanted, Coins *each);

// Returns an array of what a seller carries that would do, the poorest first. Worn gear counts for
// what is left of it.
Entity **wanted_goods(const Entity *seller, const Wanted *wanted, size_t most);

Argument arg_wanted(const Wanted *wanted);
