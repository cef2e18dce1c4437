#include "content/kinds/room.h"

#include "content/kinds/item.h"

#include "base/text.h"
#include "content/kinds/shapes.h"

#include <stdlib.h>
#include <string.h>

const DirectionInfo directions[DIRECTION_NONE] = {
#define X(name, word, abbreviation, opposite, origin) \
    {word, abbreviation, DIRECTION_##opposite, origin},
    DIRECTIONS(X)
#undef X
};

const char *const door_state_names[] = {N_("open"), N_("closed"), N_("locked"), NULL};

static const Field exit_fields[] = {
    {MEMBER(Exit, to), VALUE_REFERENCE, .refers = KIND_ROOM, .help = "Where it leads."},
    {MEMBER(Exit, description), VALUE_TEXT, .help = "What looking that way shows."},
    {MEMBER(Exit, door), VALUE_LINE, .when_true = "door",
     .help = "What its door is called, as in `iron gate`; `true` for a plain door."},
    {MEMBER(Exit, keywords), VALUE_WORD, FIELD_LIST,
     .help = "What else players can call it, or its door."},
    {"key", offsetof(Exit, door_key), VALUE_REFERENCE, .refers = KIND_ITEM,
     .help = "What locks and unlocks the door."},
    {MEMBER(Exit, state), VALUE_CHOICE, .choices = door_state_names, .initial = DOOR_UNSTATED,
     .help = "How the door starts: locked if it has a key, else closed."},
    {MEMBER(Exit, resets), VALUE_INTEGER, .most = WEEK,
     .help = "Seconds after which a used door goes back to how it started; 0 for never."},
    PICK_FIELD(Exit),
    {MEMBER(Exit, secret), VALUE_FLAG,
     .help = "Whether, while its door is closed, it is listed nowhere. It answers to whoever tries "
             "it."},
    {MEMBER(Exit, hidden), VALUE_FLAG,
     .help = "Whether it must be searched for, or revealed by a program. It is hidden again after "
             "`resets`, or else the room's `refill`."},
};

Shape exit_shape = {SHAPE("exit", Exit, exit_fields), .shorthand = true};

static const Field spawned_item_fields[] = {
    {MEMBER(SpawnedItem, item), VALUE_REFERENCE, .rules = FIELD_YIELDS | FIELD_REQUIRED,
     .refers = KIND_ITEM, .help = "What it is."},
    {MEMBER(SpawnedItem, count), VALUE_INTEGER, .least = 1, .most = 100, .initial = 1,
     .help = "How many."},
    {MEMBER(SpawnedItem, worn), VALUE_FLAG,
     .help = "Whether the mobile wears or wields it, if it has a slot free."},
    {MEMBER(SpawnedItem, holds), VALUE_REFERENCE, FIELD_LIST, .rules = FIELD_YIELDS,
     .refers = KIND_ITEM, .help = "What is in it, in turn."},
    VARIATION_FIELDS(SpawnedItem),
};

static const Shape spawned_item_shape = {SHAPE("belonging", SpawnedItem, spawned_item_fields),
                                         .shorthand = true};

static const Field spawn_fields[] = {
    {MEMBER(Spawn, item), VALUE_REFERENCE, .rules = FIELD_YIELDS | FIELD_ALTERNATIVE,
     .refers = KIND_ITEM, .help = "An item that lies here."},
    {MEMBER(Spawn, mobile), VALUE_REFERENCE, .rules = FIELD_YIELDS | FIELD_ALTERNATIVE,
     .refers = KIND_MOBILE, .help = "A mobile whose home this is, wherever it has wandered."},
    {MEMBER(Spawn, count), VALUE_INTEGER, .least = 1, .most = 10000, .initial = 1,
     .help = "How many there are when none is missing."},
    {MEMBER(Spawn, holds), VALUE_RECORD, FIELD_LIST, .shape = &spawned_item_shape,
     .help = "What each mobile comes with, or each container is kept filled with."},
    VARIATION_FIELDS(Spawn),
};

static const Shape spawn_shape = {SHAPE("spawn", Spawn, spawn_fields),
                                  .which_offset = offsetof(Spawn, which)};

static const char *const room_flags[] = {"no_mobiles", "outdoors",   "dark",      "dark_at_night",
                                         "bank",       "safe",       "no_recall", "no_magic",
                                         "no_summon",  "no_track",   "private",   "tunnel",
                                         "air",        "underwater", "death",     NULL};

static const Field room_fields[] = {
    THING_FIELDS(KIND_ROOM, KIND_ROOM_TYPE),
    {MEMBER(Room, exits), VALUE_RECORD, FIELD_MAP, .keys = KEY_EXIT, .shape = &exit_shape,
     .rules = FIELD_TYPED, .help = "The ways out, by direction or by a name of one word."},
    {MEMBER(Room, spawns), VALUE_RECORD, FIELD_LIST, .shape = &spawn_shape,
     .help = "What the room keeps itself stocked with."},
    {MEMBER(Room, refill), VALUE_INTEGER, .least = 1, .most = WEEK, .initial = 300,
     .help = "Seconds from the first spawn going missing until all are replaced."},
    {MEMBER(Room, flags), VALUE_SET, .choices = room_flags,
     .help = "`no_mobiles` keeps wanderers out; `outdoors` has the sky; the dark ones need a "
             "light; a `bank` reaches the vaults; nobody fights where it is `safe`; `no_recall` "
             "stops `recall` and its effect. [Building](building.md#kinds-of-room) has the rest."},
    {MEMBER(Room, effort), VALUE_INTEGER, .most = 1000,
     .help = "The moves that a character spends to walk in."},
    {"healing", offsetof(Room, healing[VITAL_HP]), VALUE_INTEGER, .most = 10000, .initial = 100,
     .help = "The percentage of the usual rate at which hit points and moves come back here."},
    {"mana_healing", offsetof(Room, healing[VITAL_MP]), VALUE_INTEGER, .most = 10000,
     .initial = 100, .help = "Likewise for mana."},
    {MEMBER(Room, classes), VALUE_REFERENCE, FIELD_LIST, .refers = KIND_CLASS,
     .help = "If there are any, the only classes that can walk in."},
    {"requires", offsetof(Room, skill), VALUE_REFERENCE, .refers = KIND_SKILL,
     .help = "The skill that it takes to walk in: `swimming`."},
    {MEMBER(Room, symbol), VALUE_LINE, .rules = FIELD_UNTRANSLATED,
     .help = "One character, which may have a colour, that stands for it on the map."},
    ATTRIBUTE_FIELDS,
};

Shape room_shape = {SHAPE("room", Room, room_fields)};

static const char *const refills_names[] = {"always", "when_empty", "never", NULL};

static const Field area_fields[] = {
    {MEMBER(Area, name), VALUE_LINE, .rules = FIELD_REQUIRED,
     .help = "What players call the area."},
    {MEMBER(Area, description), VALUE_TEXT, .help = "What the area is, in `areas`."},
    {MEMBER(Area, level), VALUE_INTEGER, .least = 1, .most = STAT_LIMIT, .initial = 1,
     .help = "The lowest level that it is meant for, by which `areas` sorts."},
    {MEMBER(Area, least_level), VALUE_INTEGER, .least = 1, .most = STAT_LIMIT, .initial = 1,
     .help = "A player below this cannot come into it from outside."},
    {MEMBER(Area, most_level), VALUE_INTEGER, .least = 1, .most = STAT_LIMIT, .initial = STAT_LIMIT,
     .help = "Nor can one above this."},
    {MEMBER(Area, refills), VALUE_CHOICE, .choices = refills_names,
     .help = "Whether its rooms replace their spawns: always, only while no player is in it, or "
             "never but by `zreset`."},
    {MEMBER(Area, credits), VALUE_LINE, .help = "Who made it, in `areas`."},
    {MEMBER(Area, notices), VALUE_LINE, FIELD_LIST,
     .help =
         "What its licence asks to have on the login screen and in `credits`. Each is shown once."},
    NOTES_FIELD,
    PROGRAMS_FIELD(Area, "Lua to run for what happens in any of its rooms, which is then `self`."),
    {MEMBER(Area, trusted), VALUE_FLAG, .rules = FIELD_ADMIN,
     .help = "Whether its programs have the [rights](programs.md#rights) of game-wide ones, as "
             "then in effect do its builders."},
    {MEMBER(Area, builders), VALUE_WORD, FIELD_LIST, .rules = FIELD_ADMIN,
     .help = "The names of those with the role of builder who may edit it."},
    {MEMBER(Area, draft), VALUE_FLAG, .rules = FIELD_ADMIN,
     .help = "Whether it is closed to players, with all that is made in it kept inside."},
};

static const Shape area_shape = {SHAPE("area", Area, area_fields)};
KindInfo area_kind = {"area", "areas", .shape = &area_shape};

Direction direction_named(const char *word) {
    Direction direction = 0;
    while (direction < DIRECTION_NONE && !text_equal(word, directions[direction].word) &&
           !text_equal(word, directions[direction].abbreviation)) {
        direction++;
    }
    return direction;
}

Direction direction_typed(const char *word) {
    Direction direction = direction_named(word);
    const char *const *meanings = word_meanings(word);
    for (size_t i = 0; direction == DIRECTION_NONE && i < arrlenu(meanings); i++) {
        direction = direction_named(meanings[i]);
    }
    return direction;
}

static int compare_exits(const void *one, const void *other) {
    const Exit *a = one;
    const Exit *b = other;
    return a->direction != b->direction ? (int)a->direction - (int)b->direction
                                        : strcmp(a->key, b->key);
}

void exits_sort(Exits exits) {
    if (exits.count > 0) {
        qsort(exits.at, exits.count, sizeof(Exit), compare_exits);
    }
}

static void room_finish(void *data, Arena *arena) {
    (void)arena;
    Room *room = data;
    room->healing[VITAL_MV] = room->healing[VITAL_HP];
    if (room->flags & ROOM_BANK) {
        room->thing.services |= SERVICE_BANK;
    }
    EACH (exit, room->exits) {
        exit->direction = direction_named(exit->key);
        if (!*exit->door && (exit->door_key || exit->state != DOOR_UNSTATED)) {
            exit->door = N_("door");
        }
        if (exit->state == DOOR_UNSTATED) {
            exit->state = exit->door_key ? DOOR_LOCKED : *exit->door ? DOOR_CLOSED : DOOR_OPEN;
        }
    }
    exits_sort(room->exits);
    room->written_exits = room->exits;
}

KindInfo room_type_kind = {"room_type", "room_types", .shape = &room_shape,
                           .types = KIND_ROOM_TYPE};
KindInfo room_kind = {"room",
                      "rooms",
                      .shape = &room_shape,
                      .types = KIND_ROOM_TYPE,
                      .needs_area = true,
                      .is_source = true,
                      .finish = room_finish};

const Exit *room_exit(const Definition *room, const char *key) {
    EACH (exit, as_room(room)->exits) {
        if (text_equal(exit->key, key)) {
            return exit;
        }
    }
    return NULL;
}

const char *room_exit_destination(const Exit *exit) {
    if (definition_exists(exit->to)) {
        return as_thing(exit->to)->name;
    }
    return definition_exists(exit->entrance) ? definition_name(exit->entrance) : NULL;
}

// Two rooms may be joined twice. Opposite directions pair up, and so do like names; an exit that
// has no such partner pairs with the first way back that has none either.
static const Exit *partner(const Definition *room, const Exit *exit) {
    const bool named = exit->direction == DIRECTION_NONE;
    const char *key = named ? exit->key : directions[directions[exit->direction].opposite].word;
    const Exit *back = room_exit(exit->to, key);
    return back && back->to == room ? back : NULL;
}

const Exit *room_way_back(const Definition *room, const Exit *exit) {
    if (!definition_exists(exit->to)) {
        return NULL;
    }
    const Exit *found = partner(room, exit);
    EACH (back, as_room(exit->to)->exits) {
        if (!found && back != exit && back->to == room && !partner(exit->to, back)) {
            found = back;
        }
    }
    return found;
}

double spawn_holds_total(const Spawn *spawn) {
    double total = 0;
    EACH (held, spawn->holds) {
        total += held->count * (1 + (double)held->holds.count);
    }
    return total;
}

double room_spawn_total(const Room *room) {
    double total = 0;
    EACH (spawn, room->spawns) {
        total += spawn->count * (1 + spawn_holds_total(spawn));
    }
    return total;
}

static void add_new(const Definition *room, const Definition ***rooms) {
    EACH_IN (known, *rooms) {
        if (*known == room) {
            return;
        }
    }
    if (arrlenu(*rooms) <= JOINED_LIMIT) {
        arrput(*rooms, room);
    }
}

void room_add_joined(const Definition *room, const Definition ***rooms) {
    size_t next = arrlenu(*rooms);
    for (add_new(room, rooms); next < arrlenu(*rooms); next++) {
        const Definition *from = (*rooms)[next];
        EACH (exit, as_room(from)->exits) {
            if (room_way_back(from, exit)) {
                add_new(exit->to, rooms);
            }
        }
    }
}
