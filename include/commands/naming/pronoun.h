// "it", "them", "him" and "her": what a player last named, bought or made.
#pragma once

#include "fit.h"

// Notes what a command has come to mean. It counts from the next command, so that in "put it in
// bag" the bag is not it.
void pronoun_note(Entity *actor, Entity *const *named, size_t count);
void pronoun_note_exit(Entity *actor, const Exit *exit);
void pronoun_begin_command(Entity *actor);

// Has "it" go on meaning what it did, as after "put bread in it".
void pronoun_keep(Entity *actor);

// The key of the exit that a word stands for; or "".
const char *pronoun_exit(const Entity *actor, const char *word);

// Whether a word is one of those, or "me".
bool pronoun_is(const char *word);

// An array, for the caller to free, of how well a pronoun fits each of an array of entities.
Fit *pronoun_fits(const Entity *actor, const char *word, Entity *const *entities);

// Whether a word means the speaker.
bool pronoun_is_self(const char *word);
