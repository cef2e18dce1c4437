// One game's live state. Nothing about a game is global, so a test can make as many as it likes.
#pragma once

#include "event.h"
#include "world/storage/registry.h"
#include "world/time/crash_trace.h"

typedef struct Account Account;
typedef struct Report Report;
typedef struct ReportQuery ReportQuery;

typedef enum HistoryQueryKind {
    HISTORY_LATEST,  // each with only one change, which is the subject's if there is one
    HISTORY_UNDO,    // the author's latest that has not been undone
    HISTORY_RENAMES, // all that renamed something after `up_to`, earliest first
    HISTORY_REDO,    // the author's that was last undone
} HistoryQueryKind;

// Which edits are wanted from the history. `subject` and, for the latest, `author` may be NULL.
typedef struct HistoryQuery {
    HistoryQueryKind about;
    const char *author;
    const Definition *subject;
    int64_t up_to; // an edit's number
    int64_t most;
} HistoryQuery;

struct Name;

// What is stored and not in memory. Each returns false if it could not read.
typedef struct Archive {
    void *context;
    // Fills in the account that has a character of this name, or leaves it zeroed.
    bool (*read_account)(void *context, const char *name, Account *account, Error *error);
    // Adds to an array the names that have a likeness of this one's; see name.h.
    bool (*read_alike)(void *context, const char *name, struct Name **names, Error *error);
    // Restores, through record_restore, whatever is not in memory of a character or a lasting
    // instance, and all that it holds; or unless `whole`, just what a visit to a character needs.
    // There need be none with that id.
    bool (*read_tree)(void *context, World *world, EntityId id, bool whole, Error *error);
    // Reads the latest reports that are wanted, latest first.
    bool (*read_reports)(void *context, const ReportQuery *query, Error *error);
    // Each adds to a JSON object: a register's entry, if it is there; or the highest ranked.
    bool (*read_entry)(void *context, const Register *in, const char *key, json_t *entries,
                       Error *error);
    bool (*read_ladder)(void *context, int64_t most, json_t *entries, Error *error);
    // Adds to a JSON object the first entries of a range, in the order of their keys.
    bool (*read_range)(void *context, const RegistryRange *range, json_t *entries, Error *error);
    // Adds to an array, latest first. The caller frees each edit.
    bool (*read_edits)(void *context, Content *content, const HistoryQuery *query, Edit **edits,
                       Error *error);
    // Calls census_note_stored for each item and mobile.
    bool (*read_census)(void *context, World *world, Error *error);
    // Adds to a JSON object the role of each account that is staff, by its name.
    bool (*read_staff)(void *context, json_t *roles, Error *error);
} Archive;

typedef struct LazyMark {
    EntityId id;
    Milliseconds since;
} LazyMark;

// Whether players are near an area or an instance; see rules/rooms/activity.h.
typedef struct Activity {
    const Definition *area; // one of these two is NULL
    struct Instance *instance;
    Milliseconds awake_until;
    Milliseconds slept; // how long, when it last woke
    size_t rooms_woken;
    Timer timer;
} Activity;

struct World {
    Content *content; // not owned
    Archive archive;
    Random random;
    // Every wait is measured by `now`, which never goes back. It is the system's date, plus however
    // far that has been set back since the game last ran.
    Milliseconds now;
    Milliseconds ahead;
    const char *start_room; // a reference; not owned

    EntityId next_id;
    IdTable entities;
    IdTable rooms;  // by the address of the definition
    IdTable alike;  // the latest item or mobile of each definition, by its address
    IdTable census; // counts, by the address of the definition; see census.h
    Arena census_counts;
    bool has_census;
    IdTable faults;              // of programs, by the address of the definition; each for free()
    IdTable costs;               // by the address of the area; see cost.h
    IdTable activities;          // by the address of the area
    struct Instance **instances; // an array, without the lasting ones
    Table characters;            // those in memory, by name
    Table accounts;              // those in memory, under each of their characters' names

    json_t *registers; // an object, by name
    CrashTrace *trace; // its own, until it is given one
    CrashTrace own_trace;
    bool measures_time;              // see cost.h
    struct Interpreter *interpreter; // NULL until a program runs; see program.h
    uint64_t program_runs;
    uint64_t program_failures;
    uint64_t relinked_edition;   // of the content; see relink.h
    struct Attached *components; // see component.h

    Alarm *alarms; // an array, kept as a heap
    Alarm firing;  // the last to have come due
    uint64_t timers_set;
    Timer next_tick;
    Timer next_hour;

    // Arrays of what the end of the pass must see to; see changes.h.
    Entity **marked;
    LazyMark *lazy;
    size_t lazy_done; // how many of `lazy` have been seen to
    EntityId *idle_instances;
    Account **pending_accounts;
    Report *reports;
    RegistryChange *registry_changes;
    size_t made_in_pass; // entities
    ProgramQueue program_queue;
    Arena pass_texts;
};

World *world_new(Content *content, Archive archive, uint64_t seed, Milliseconds now);
void world_free(World *world);

// The system's date, for a record of when something happened.
Milliseconds world_date(const World *world);

// Takes up `now` and `ahead` as they were last committed, in a world that was given the date.
void world_resume_clock(World *world, Milliseconds now, Milliseconds ahead);

// Brings `now` and `ahead` up to date from a running clock.
void world_read_clock(World *world, const Clock *clock);

// Where newcomers, and those whose room is gone, begin: never in a draft, if there is anywhere
// else. NULL only if there are no rooms.
const Definition *world_start_room(const World *world);

static inline Milliseconds world_tick_length(const World *world) {
    return SECONDS(world->content->rules->tick_seconds);
}

// Returns the Activity of an area, or of the area or instance that a room is in.
Activity *world_activity(World *world, const Definition *place);

// Whether players are near an area, or the area or instance that a room is in.
bool activity_is_awake(World *world, const Definition *place);
