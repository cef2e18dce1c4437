// An entity as it is stored: where it is, and how it differs from its definition.
#pragma once

#include "world/entity.h"

typedef struct Record {
    EntityId id;
    const char *kind;
    const char *definition; // a key, or NULL
    EntityId holder;        // 0 for none
    int64_t position;
    const char *state; // a JSON object, or NULL when there is nothing to say
} Record;

// Returns an entity's record, whose state is written in `scratch`.
Record record_of(const Entity *entity, Buffer *scratch);

// Brings a stored entity into memory, unmarked. Its holder must be there already, and things with
// one holder must come in order of position. NULL if the record makes no sense.
Entity *record_restore(World *world, const Record *record, Error *error);

// A record's state as it is after a rename, for the caller to free.
char *record_swap_keys(const Record *record, const KeySwap *swap);

// Whether `loaded` has exactly the entities, accounts and sanctions that `live` has. The characters
// that are in `live` are read into `loaded` for the purpose.
bool records_agree(const World *live, World *loaded, Error *error);
