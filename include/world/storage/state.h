// State tables. One describes a live struct once, and writing it to the store, reading it back,
// following renames, cancelling its timers and freeing it all work from that description.
//
// A struct is stored as members of its entity's JSON object, so names must differ among all the
// tables of one type of entity. They are part of the stored format, and never change. A value that
// is as it starts is left out.
#pragma once

#include "content/editing/edit.h"
#include "registry.h"

// Each with its C type.
typedef enum StateType {
    STATE_FLAG,       // bool
    STATE_INT32,      // int32_t
    STATE_UINT32,     // uint32_t
    STATE_INT64,      // int64_t, Milliseconds or EntityId
    STATE_CHOICE,     // an enum, in the order of `choices`
    STATE_SET,        // uint32_t, with a bit for each of `choices`
    STATE_TEXT,       // char *, for free(); or NULL
    STATE_JSON,       // json_t *, or NULL
    STATE_DEFINITION, // const Definition *, or NULL; without a `kind`, it follows a STATE_KIND
    STATE_KIND,       // in a row, the kind of the definition that is at the same offset
    STATE_ENTITY,     // Entity *, which is loaded before this one; or NULL
    STATE_ROW,        // the struct that `row` describes, stored as a list of its fields in order

    // These are never stored.
    STATE_TIMER,    // Timer
    STATE_BUFFER,   // Buffer
    STATE_ID_TABLE, // IdTable
} StateType;

// For `count`: the member is an array that grows.
#define STATE_ARRAY SIZE_MAX

// What stands in for a member that is not kept as it is stored. Both deal in an array of its rows.
typedef struct StateView {
    void *(*gather)(const void *owner);
    bool (*scatter)(void *owner, const void *rows);
} StateView;

typedef struct StateField {
    const char *name; // NULL if it is not stored, and only needs freeing
    size_t offset;
    StateType type;
    size_t count;    // 0 for one value; else how many there are in a C array, or STATE_ARRAY
    int32_t initial; // how an integer starts, except in a component, where all start as 0
    bool always;     // it is stored even when it is as it starts
    bool optional;   // in a row, a cell that may be null or left off the end
    size_t only_if;  // unless 0, the offset of a bool that says whether the member has a value
    const char *const *choices;
    Kind kind;
    const struct StateTable *row;
    const StateView *view;
} StateField;

typedef struct StateTable {
    const StateField *fields;
    size_t count;
    size_t size;
} StateTable;

#define STATE_TABLE(Struct, table) \
    { (table), COUNT_OF(table), sizeof(Struct) }
#define STATE_TABLE_AT(Struct, table) (&(const StateTable)STATE_TABLE(Struct, table))

// Rows of one definition: [key] for one kind, and [kind, key] for any.
#define STATE_KEY_ROW(of_kind)                                                                  \
    (&(const StateTable){&(const StateField){"key", 0, STATE_DEFINITION, .kind = (of_kind)}, 1, \
                         sizeof(Definition *)})
extern const StateTable state_definition_row;

// Sets the members of a zeroed struct that start otherwise.
void state_init(const StateTable *table, void *owner);

void state_write(const StateTable *table, const void *owner, json_t *state);

// Whether `state` has any of the table's members.
bool state_has_any(const StateTable *table, const json_t *state);

// Reads a struct. False if a row is not as state_write makes it; either way it can be freed.
bool state_read(World *world, const StateTable *table, void *owner, const json_t *state);

// Respells the definitions' keys in `state`.
void state_rename(const StateTable *table, json_t *state, const KeySwap *swap);

void state_cancel_timers(World *world, const StateTable *table, void *owner);

// Frees what the members point to, and not the struct itself.
void state_free(const StateTable *table, void *owner);

// Sets a member of a STATE_JSON object, which is NULL while it is empty. Takes the value; NULL
// removes the member.
void state_set_member(json_t **object, const char *name, json_t *value);
