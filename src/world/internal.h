// What the parts of this layer use to change entities and accounts.
#pragma once

#include "world/account.h"

void changes_mark(World *world, Entity *entity, Mark mark);

// An entity with nothing of its own and no holder, unmarked. An id of 0 takes the next.
Entity *entity_new(World *world, EntityId id, EntityKind kind, const Definition *definition);

// Lists an entity with a holder, at the position that it has.
void entity_list(Entity *entity, Entity *holder);
void entity_unlist(Entity *entity);

// Lists an entity that is not listed as the holder's latest arrival, and marks it.
void entity_arrive(World *world, Entity *entity, Entity *holder, Mark mark);

// Each makes what it returns, if the holder has not had one.
Holding *holding_of(Entity *holder, Collection collection);
Money *holding_purse(Entity *holder, Collection collection);

// Gives an item a buffer for a name that is not just its definition's, and writes the name there.
void item_need_name(Entity *item);
const char *rune_compose_name(const Entity *host);

const char *disguise_compose_name(const Entity *item);

// Takes the disguise off an item, and off what is in it, where the character knows the kind.
void disguise_drop_known(World *world, const Entity *character, Entity *item);

// The definition of a room, perhaps not yet furnished; NULL if the layout has none there.
Definition *instance_slot(const World *world, struct Instance *instance, int32_t spot);
void instance_free(struct Instance *instance);

Held *note_rack(Entity *holder);

// One of its items, creatures, charts or notes; NULL if it has none.
Entity *entity_any_held(const Entity *holder);

void entity_cancel_timers(World *world, Entity *entity);

// Frees one entity, and not what it holds.
void entity_free(World *world, Entity *entity);

// Frees a character that has left, with all that it holds.
void character_unload(World *world, Entity *character);

void character_free(struct Character *character); // or NULL

// As character_set_known, without marking. False if nothing changed.
bool character_note_known(struct Character *character, Definition *subject, bool known);

void account_mark(World *world, Account *account);
void account_unload(World *world, Account *account);
