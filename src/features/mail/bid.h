// Buy orders, which are notes in a market that hold the money; and the prices that things have
// fetched.
#pragma once

#include "commands/command.h"
#include "note.h"

// What a buy order or a commission asks for.
typedef struct Wanted {
    const Definition *item;
    int32_t count; // still to come
    int32_t least; // effectiveness
} Wanted;

extern const Component wanted_component;
extern const Register prices_register;

static inline const Wanted *wanted_by(const Entity *note) {
    return component_of(note, &wanted_component);
}

// Reads "3 iron ingot of quality 40" among the items for which `suits` holds; or tells the actor
// why not.
// `unsuited` is what is said, as $1, of an item that does not suit.
bool wanted_read(const Call *call, const char *text, bool (*suits)(const Definition *item),
                 const char *unsuited, Wanted *wanted);

// Does the same for any portable item, and reads "for 30 bronze" too; without that, `each` is
// zeroed.
bool wanted_read_priced(const Call *call, const char *text, Wanted *wanted, Coins *each);

// Returns an array of what a seller carries that would do, the poorest first. Worn gear counts for
// what is left of it.
Entity **wanted_goods(const Entity *seller, const Wanted *wanted, size_t most);

Argument arg_wanted(const Wanted *wanted);

// Each is the rest of a `market` command, and tells of a refusal.
void bid_place(const Call *call, const char *text);
void bid_fill(const Call *call, const char *text);
void prices_show(const Call *call, const char *words);

// Appends a line for each buy order here that the words ask for, and returns how many.
size_t bids_add_list(const Call *call, const char *words, Buffer *out);

// Remembers a sale of so many like this one, at a price for each.
void prices_note(World *world, const Entity *item, size_t count, const Money *each);
