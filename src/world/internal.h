// What the parts of this layer use to change entities and accounts.
#pragma once

#include "world/storage/component.h"
#include "world/world.h"

// An entity with nothing of its own and no holder, unmarked. An id of 0 takes the next.
Entity *entity_new(World *world, EntityId id, const EntityType *type, const Definition *definition);

// Lists an entity with a holder, at the position that it has.
void entity_list(Entity *entity, Entity *holder);
void entity_unlist(Entity *entity);

// Takes an entity from any holder that it has, lists it as this one's latest arrival, and marks it.
void entity_arrive(World *world, Entity *entity, Entity *holder, Mark mark);

// Each makes what it returns, if the holder has not had one.
Holding *entity_holding(Entity *holder, Collection collection);
Money *holding_purse(Entity *holder, Collection collection);

// Takes the disguise off an item, and off what is in it, where the character knows the kind.
void disguise_drop_known(World *world, const Entity *character, Entity *item);

// The definition of a room, perhaps not yet furnished; NULL if the layout has none there.
Definition *instance_cell(const World *world, struct Instance *instance, int32_t spot);

// Replaces one of an entity's texts with a copy of `text`, which may be NULL, and marks the entity.
void entity_set_text(World *world, Entity *entity, char **member, const char *text);

void entity_cancel_timers(World *world, Entity *entity);

// Frees one entity, and not what it holds.
void entity_free(World *world, Entity *entity);

// Takes an entity out of memory with all that it holds. It stays in the database.
void entity_unload(World *world, Entity *entity);

// Puts off the time when a lasting instance is next looked at, to see if it can leave memory.
void instance_keep_in_memory(World *world, Entity *entity);

// Frees a character that has left, with all that it holds.
void character_unload(World *world, Entity *character);

void account_mark(World *world, Account *account);
void account_unload(World *world, Account *account);

// The two halves of entity_mark. The first tells the client of whoever is or has an entity, and has
// their totals worked out again; the second has it written.
void entity_note_change(const Entity *entity, Mark mark);
void entity_raise_mark(World *world, Entity *entity, Mark mark);

// Works out `known_set` and `skills`.
void character_index_known(struct Character *character);

// What every entity has, whatever its type.
extern const StateTable entity_state;
extern const Component instance_component;

// message.c: returns whoever plays a being: itself, or for a mobile any member of staff who
// possesses it; or NULL.
const Entity *player_of(const Entity *reader);

// Whether a message is its actor's own speech or gesture.
struct Message;
bool message_is_personal(const struct Message *message);

// message_compose.c: returns an entity's name as a reader knows it.
const char *name_in_message(const struct Message *message, const Entity *entity,
                            const Entity *reader);
