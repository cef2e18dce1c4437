// What someone sees.
#pragma once

#include "world/entity.h"

// Shows the viewer's room: its name, its description unless `brief`, its exits, and what is there.
void sight_room(const World *world, const Entity *viewer, bool brief);

// Shows an item or a being at a glance.
void sight_entity(World *world, const Entity *viewer, const Entity *seen);

// Shows an item or a being with all that can be learnt of it.
void sight_examine(World *world, Entity *viewer, Entity *seen);

// Appends an item's numbers and what can be done with it.
void sight_add_item_details(World *world, Entity *viewer, Entity *item, Buffer *out);

// Returns a read-only stand-in for an item that does not exist yet, as the viewer would have it.
Entity sight_specimen(Entity *viewer, const Definition *item, int32_t effectiveness);

// Shows what is inside a container or a vessel.
void sight_inside(World *world, const Entity *viewer, Entity *item);

// Appends what sets an item apart in a list, if anything does: " (ale)", " (burnt out)".
void sight_add_condition(const Entity *item, Buffer *out);

// Appends the tags that keener senses give a being or an item: " (invisible)", " (magical)".
void sight_add_aura(const Entity *viewer, const Entity *seen, Buffer *out);

// Adds to an item's name its condition, and any maker and effectiveness of its own: for a buyer.
void sight_add_provenance(const Entity *item, Buffer *out);

// Appends a line for each stack of the items in an array.
void sight_add_items(const Entity *viewer, Entity *const *items, Buffer *out);

// Appends the items and money of a collection, or "nothing".
void sight_add_holding(const Entity *viewer, const Entity *holder, Collection collection,
                       Buffer *out);

// Appends a line for each thing that a being wears.
void sight_add_worn(const World *world, const Entity *viewer, const Entity *being, Buffer *out);

// Appends a player's lines, set in so that none can pass for the game's own.
void sight_add_quoted(const char *text, Buffer *out);

// Appends what follows a character's name, with the space before it.
void sight_add_title(const Entity *character, Buffer *out);

// Appends a sentence whose $1 is what some traits give, "strength +2 and sight in the dark"; or
// nothing, if they give nothing.
void sight_add_traits(const Traits *traits, const Variables *variables, const char *template,
                      Buffer *out);

// Appends a tag for the role of a character who is staff.
void sight_add_role(const Entity *player, Buffer *out);

// For a sentence: a character's level, race, class and role, "3 human mage (builder)".
Argument arg_rank(const World *world, const Entity *character);

// A room's name, or "Darkness".
const char *sight_room_name(const Entity *viewer, const Entity *room);
