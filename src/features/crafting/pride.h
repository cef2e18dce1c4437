// Who is known for what: the makers that an item credits, engravings, and the best ever made.
#pragma once

#include "commands/command.h"
#include "match.h"
#include "world/storage/component.h"

extern const Component workmanship_component;
extern const Register records_register;
extern const Command command_engrave, command_records;

// Has an array of new items credit whoever made what went into them.
void pride_credit(World *world, Entity *const *made, const Match *match);

// Whether a character made an item, or a part of it.
bool pride_is_maker(const Entity *character, const Entity *item);

void pride_mark_masterwork(World *world, Entity *item);
bool pride_is_masterwork(const Entity *item);

// Keeps an item as its recipe's best, if it is, and tells of a record that is taken from another.
void pride_note_record(World *world, const Entity *maker, const Definition *recipe,
                       const Entity *item);

int pride_compare(const Entity *one, const Entity *other);
void pride_add_tag(const Entity *item, Buffer *out);
void pride_add_notes(const Entity *item, Buffer *out);
void pride_follow_rename(World *world, const KeySwap *swap);
