// Builders' shortcuts for rooms: exits, digging and resets. Each stands for lines typed in the
// editor, on one room or on both.
#include "commands/build/editor.h"
#include "commands/build/session.h"
#include "commands/table.h"
#include "content/editing/source.h"
#include "rules/rooms/door.h"
#include "rules/rooms/movement.h"
#include "rules/rooms/spawn.h"
#include "world/beings/character.h"
#include "world/rooms/room.h"

#include <string.h>

static const char *opposite_way(const char *way) {
    const Direction direction = direction_named(way);
    return direction == DIRECTION_NONE ? way : directions[directions[direction].opposite].word;
}

// Adds to an edit what a typed line does to a room. False once the actor has been told why not.
static bool plan_typed(const Call *call, Edit *edit, Definition *room, EditLine typed) {
    if (!source_apply_line(call->world->content, room, edit_source(edit, room), &typed)) {
        notify(call->actor, "$1.", typed.error.text);
    } else if (!typed.source) {
        notify(call->actor, "That needs a value: $1.", &typed.path);
    } else {
        edit_put(edit, call->world->content, room, typed.source);
    }
    const bool planned = typed.source != NULL;
    edit_line_free(&typed);
    return planned;
}

static bool plan_line(const Call *call, Edit *edit, Definition *room, const char *line) {
    return plan_typed(call, edit, room, (EditLine){.line = line});
}

static bool add_exit(const Call *call, Edit *edit, Definition *room, const char *way,
                     const Definition *to) {
    const Direction direction = direction_named(way);
    const Exit *exit =
        room_exit(room, direction == DIRECTION_NONE ? way : directions[direction].word);
    if (exit && exit->to != to) {
        return refuse(call->actor, "Room $1 already has an exit $2, to $3.", room->key, exit->key,
                      exit_target(exit)->key);
    }
    const char *id = to->area == room->area ? to->id : to->key;
    return plan_line(call, edit, room, call_format(call, "exits add '%s' to %s", way, id));
}

// Takes an edit, and applies it if all of it has been planned.
static bool finish_edit(const Call *call, Edit *edit, bool planned) {
    if (!planned) {
        edit_free(edit);
        return false;
    }
    return editor_apply(call, edit);
}

static void link_rooms(const Call *call, Definition *room, const char *way, Definition *other) {
    Edit edit = editor_begin_edit(call);
    const bool both = character_builds(call->actor, other->area);
    const bool planned = add_exit(call, &edit, room, way, other) &&
                         (!both || add_exit(call, &edit, other, opposite_way(way), room));
    if (finish_edit(call, &edit, planned) && !both) {
        notify(call->actor, "It is one way only, as $1 is not yours to change.", other->key);
    }
}

Definition *exits_make_room(const Call *call, Definition *room, const char *way, const char *id) {
    Definition *dug = editor_new_slot(call, KIND_ROOM, room->area, id);
    if (!dug) {
        return NULL;
    }
    char *blank = source_blank(KIND_ROOM, dug->id);
    char *moved = source_moved(call->world->content, room, dug->area);
    json_t *model = json_loads(moved, 0, NULL);
    char *source =
        source_with(KIND_ROOM, blank, "type", json_incref(json_object_get(model, "type")));
    Edit edit = editor_begin_edit(call);
    edit_put(&edit, call->world->content, dug, source);
    const bool planned = add_exit(call, &edit, room, way, dug) &&
                         add_exit(call, &edit, dug, opposite_way(way), room);
    const bool made = finish_edit(call, &edit, planned);
    json_decref(model);
    free(blank);
    free(moved);
    free(source);
    return made ? dug : NULL;
}

static void dig_from(const Call *call, Definition *room, const char *way, const char *id) {
    const Definition *dug = exits_make_room(call, room, way, id);
    if (dug) {
        movement_teleport(call->world, call->actor, dug);
        if (editor_subject(call->world, call->actor) == room) {
            editor_open(call, dug, true);
        }
    }
}

void exits_dig(const Call *call, const char *way, const char *id) {
    Definition *here = editor_room_here(call);
    const Definition *existing =
        here && *id ? content_find(call->world->content, KIND_ROOM, here->area, id) : NULL;
    if (existing) {
        link_rooms(call, here, way, content_slot(call->world->content, KIND_ROOM, existing->key));
    } else if (here) {
        dig_from(call, here, way, id);
    }
}

// Plans to unset every field of an exit's door, since a key or a state alone would imply a door.
static bool plan_no_door(const Call *call, Edit *edit, Definition *room, const char *way) {
    static const char *const fields[] = {"door", "key", "state", "resets", "pick", "secret", NULL};
    bool planned = true;
    for (const char *const *field = fields; planned && *field; field++) {
        const char *line = call_format(call, "exits '%s' %s", way, *field);
        planned = plan_typed(call, edit, room, (EditLine){.line = line, .unsets = true});
    }
    return planned;
}

static bool removes_door(const Call *call, const char *line) {
    static const char *const noes[] = {"off", "no", "false", "none", NULL};
    return text_equal(call_next_word(call, &line), "door") && text_index(noes, line) >= 0;
}

// Changes an exit by a typed line. Deleting it, or changing its door, affects the exit back too.
static void change_exit(const Call *call, Definition *room, const char *way, const char *line) {
    static const char *const shared[] = {"door", "key", "state", "resets", "pick", NULL};
    const Exit *exit = room_exit(room, way);
    const Exit *back =
        exit && exit->to && exit->to->area == room->area ? room_way_back(room, exit) : NULL;
    const bool deletes = text_equal(line, "delete") || text_equal(line, "remove");
    if (text_equal(line, "door")) {
        line = "door on";
    }
    Edit edit = editor_begin_edit(call);
    Definition *beyond = back ? content_slot(call->world->content, KIND_ROOM, exit->to->key) : NULL;
    if (exit && removes_door(call, line)) {
        finish_edit(call, &edit,
                    plan_no_door(call, &edit, room, way) &&
                        (!back || plan_no_door(call, &edit, beyond, back->key)));
        return;
    }
    bool planned = plan_line(call, &edit, room,
                             deletes ? call_format(call, "exits remove %s", way)
                                     : call_format(call, "exits %s %s", way, line));
    const char *rest = line;
    if (planned && back && (deletes || text_index(shared, call_next_word(call, &rest)) >= 0)) {
        planned = plan_line(call, &edit, beyond,
                            deletes ? call_format(call, "exits remove '%s'", back->key)
                                    : call_format(call, "exits add '%s' %s", back->key, line));
    }
    finish_edit(call, &edit, planned);
}

bool exits_take(const Call *call, Definition *room, Direction direction, const char *rest) {
    const char *way = directions[direction].word;
    const char *after = rest;
    const char *word = call_next_word(call, &after);
    if (!*after && strlen(word) >= strlen("desc") && text_starts_with("description", word)) {
        return false;
    }
    if (text_equal(word, "dig")) {
        dig_from(call, room, way, after);
    } else if (text_equal(word, "link")) {
        Definition *other = editor_find(call, KIND_ROOM, after);
        if (other) {
            link_rooms(call, room, way, other);
        }
    } else {
        change_exit(call, room, way,
                    text_equal(word, "room") ? call_format(call, "to %s", after) : rest);
    }
    return true;
}

static void dig(const Call *call) {
    const char *id = call->argument;
    const char *way = call_next_word(call, &id);
    exits_dig(call, way, id);
}

const Command command_dig = {
    .name = "dig",
    .usage = "DIRECTION [ID]",
    .summary = N_("Make a room that way, joined to this one both ways, and go there. With a room's "
                  "id, join that."),
    .run = dig,
    .role = ROLE_BUILDER,
};

static void buildwalk(const Call *call) {
    bool *on = &call->actor->being.character->editor.buildwalk;
    *on = *call->argument ? text_equal(call->argument, "on") : !*on;
    notify(call->actor, *on ? N_("Buildwalk is on: walking where there is no exit digs one.")
                            : N_("Buildwalk is off."));
}

const Command command_buildwalk = {
    .name = "buildwalk",
    .usage = "[on | off]",
    .summary = N_("Dig a new room whenever you walk where there is no exit, until you log out."),
    .run = buildwalk,
    .role = ROLE_BUILDER,
};

static void resets(const Call *call) {
    Definition *here = editor_room_here(call);
    if (!here) {
        return;
    }
    if (*call->argument) {
        Edit edit = editor_begin_edit(call);
        const char *line = call_format(call, "spawns %s", call->argument);
        finish_edit(call, &edit, plan_line(call, &edit, here, line));
        return;
    }
    Buffer screen = {0};
    source_show(call->world->content, here, "spawns", true, &screen);
    if (screen.length == 0) {
        buffer_add(&screen, N_("Nothing spawns here; try 'resets add item ID'."));
    }
    notify_screen(call->actor, &screen);
}

const Command command_resets = {
    .name = "resets",
    .usage = "[add item ID [count N] | add mobile ID | remove #N]",
    .summary = N_("List or change this room's spawns."),
    .run = resets,
    .role = ROLE_BUILDER,
};

static void zreset(const Call *call) {
    const Definition *area = *call->argument ? editor_find(call, KIND_AREA, call->argument)
                                             : call->actor->holder->definition->area;
    if (!area || !editor_may_edit(call, area)) {
        return;
    }
    const References rooms = content_in_area(call->world->content, KIND_ROOM, area);
    EACH (each, rooms) {
        Entity *room = room_find(call->world, *each);
        if (!room) {
            continue;
        }
        if (as_room(*each)->spawns.count > 0) {
            spawn_fill(call->world, room);
        }
        EACH (exit, as_room(*each)->exits) {
            if (*exit->door) {
                door_set(call->world, room, exit, DOOR_UNSTATED);
            }
        }
    }
    notify(call->actor, "The spawns of $1 are topped up, and its doors are as they start.",
           area->key);
}

const Command command_zreset = {
    .name = "zreset",
    .usage = "[AREA]",
    .summary = N_("Top up an area's spawns now, and put its doors back as they start."),
    .run = zreset,
    .role = ROLE_BUILDER,
};
