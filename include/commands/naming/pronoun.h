// "it", "them", "him" and "her": what a player last named, bought or made.
#pragma once

#include "fit.h"

// Notes what a command has come to mean. It counts from the next command, so that in "put it in
// bag" the bag is not it.
void pronoun_note(Entity *actor, Entity *const *named, size_t count);
void pronoun_begin_command(Entity *actor);

// Whether a word is one of those, or "me".
bool pronoun_is(const char *word);

// An array, for the caller to free, of how well a pronoun fits each of an array of entities.
Fit *pronoun_fits(const Entity *actor, const char *word, Entity *const *entities);

// Whether a word means the speaker.
bool pronoun_is_self(const char *word);
