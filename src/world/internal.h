// What the parts of this layer use to change entities and accounts.
#pragma once

#include "world/account.h"

void changes_mark(World *world, Entity *entity, Mark mark);

// An entity with nothing of its own and no holder, unmarked. An id of 0 takes the next.
Entity *entity_new(World *world, EntityId id, EntityKind kind, const Definition *definition);

// Lists an entity with a holder, at the position that it has.
void entity_list(Entity *entity, Entity *holder);
void entity_unlist(Entity *entity);

// Frees one entity, and not what it holds.
void entity_free(World *world, Entity *entity);

// Frees a character that has left, with all that it holds.
void character_unload(World *world, Entity *character);

void account_mark(World *world, Account *account);
void account_unload(World *world, Account *account);
