// An item's workmanship: the makers that it credits, whether it is a masterwork, and its engraving.
#pragma once

#include "commands/command.h"
#include "match.h"
#include "world/storage/component.h"

extern const Component workmanship_component;
extern const Command command_engrave;

// Credits the makers of the ingredients in a match on each of an array of new items.
void workmanship_credit(World *world, Entity *const *made, const Match *match);

// Whether a character made an item, or a part of it.
bool workmanship_is_maker(const Entity *character, const Entity *item);

void workmanship_mark_masterwork(World *world, Entity *item);
bool workmanship_is_masterwork(const Entity *item);

// The hooks by which workmanship keeps items from stacking, and is shown.
int workmanship_compare(const Entity *one, const Entity *other);
void workmanship_add_tag(const Entity *item, Buffer *out);
void workmanship_add_notes(const Entity *item, Buffer *out);
