// Reading and writing the members of a state; see state.h. What is as `unstated` is left out.
#pragma once

#include "world/character.h"

void stored_put_number(json_t *object, const char *name, int64_t value, int64_t unstated);

int64_t stored_get_number(const json_t *object, const char *name, int64_t unstated);

void stored_put_text(json_t *object, const char *name, const char *text);

const char *stored_get_text(const json_t *object, const char *name);

// A definition goes under the name of its kind.
void stored_put_definition(json_t *object, const Definition *definition);

const Definition *stored_get_definition(World *world, const json_t *object, Kind kind);

// Adds to a list, which is there only if it has something. Takes the reference to `element`.
void stored_append(json_t *object, const char *name, json_t *element);

// The place of the text in `choices`, or 0.
int stored_get_choice(const json_t *object, const char *name, const char *const *choices);

// Getting them is false if there are none.
void stored_put_points(json_t *object, const char *name, const Points *points);
bool stored_get_points(const json_t *object, const char *name, Points *points);

// state_character.c
void state_write_character(const Character *character, json_t *state);
bool state_read_character(World *world, Character *character, json_t *state);

// state_note.c
void state_write_note(const Note *note, json_t *state);
bool state_read_note(World *world, Note *note, const json_t *state);

// state_instance.c
void state_write_instance(const struct Instance *instance, json_t *state);
bool state_read_instance(World *world, struct Instance *instance, const json_t *state);

// state_creature.c
void state_write_creature(const Creature *creature, json_t *state);
bool state_read_creature(World *world, Creature *creature, json_t *state);
