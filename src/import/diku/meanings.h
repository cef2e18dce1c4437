// What the files' numbers and words stand for, and the nearest that the stock game has.
#pragma once

#include "model.h"

OldWare ware_numbered(int64_t number, Dialect dialect);

// By the word that the text begins with.
OldWare ware_named(const char *text);

// The id of an item type; NULL if it needs none.
const char *ware_type(OldWare ware);

// The word for a sort of blow; and for such a word, the id of a word list, or NULL.
const char *blow_numbered(int64_t number, Dialect dialect);
const char *blow_verbs(const char *word);

const char *liquid_numbered(int64_t number);

typedef struct Spell {
    const char *names; // with "|" between
    int16_t merc;      // the number of the first; 0 for none
    int16_t circle;
    const char *ours;  // a spell's id, or NULL
    const char *drunk; // if it is hostile: the state that it leaves one in, or "" if it only hurts
} Spell;

// By its name unless that is NULL. NULL if we have nothing like it.
const Spell *spell_like(const char *name, int64_t number, Dialect dialect);

// Whether a list with "|" between its entries has this one, in any letter case.
bool list_has(const char *list, const char *entry);
