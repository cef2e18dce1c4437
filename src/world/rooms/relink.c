#include "world/rooms/relink.h"

#include "world/rooms/room.h"
#include "world/world.h"

#include <string.h>

typedef struct Relinks {
    Relink *all; // an array
    char *exits; // the memory that the definition's list of exits is in
} Relinks;

static const StateField relink_fields[] = {
    {"exit", offsetof(Relink, exit), .type = STATE_TEXT},
    {"to", offsetof(Relink, to), STATE_DEFINITION, .optional = true, .kind = KIND_ROOM},
    {"door", offsetof(Relink, door), .type = STATE_TEXT},
    {"description", offsetof(Relink, description), .type = STATE_TEXT},
    {"key", offsetof(Relink, key), STATE_DEFINITION, .optional = true, .kind = KIND_ITEM},
    {"state", offsetof(Relink, state), STATE_CHOICE, .choices = door_state_names},
    {"hidden", offsetof(Relink, hidden), .type = STATE_FLAG},
};

static const StateTable relink_row = STATE_TABLE(Relink, relink_fields);

static const StateField relinks_fields[] = {
    {"relinks", offsetof(Relinks, all), STATE_ROW, STATE_ARRAY, .row = &relink_row},
    {NULL, offsetof(Relinks, exits), .type = STATE_TEXT},
};

const Component relinks_component = {ENTITY_ROOM, STATE_TABLE(Relinks, relinks_fields)};

static Relink *find(const Relinks *relinks, const char *exit) {
    EACH_IN (relink, relinks->all) {
        if (strcmp(relink->exit, exit) == 0) {
            return relink;
        }
    }
    return NULL;
}

size_t relink_count(const Entity *room, const char *except) {
    const Relinks *relinks = component_of(room, &relinks_component);
    return arrlenu(relinks->all) - (find(relinks, except) != NULL);
}

// What a relink does not speak of is as it is written for that exit, or else as it is by default.
static Exit exit_from(const Relink *relink, const Room *room) {
    Exit exit = {relink->exit, .direction = direction_named(relink->exit)};
    EACH (written, room->written_exits) {
        if (strcmp(written->key, relink->exit) == 0) {
            exit = *written;
        }
    }
    exit.to = relink->to;
    exit.entrance = NULL;
    exit.door = relink->door;
    exit.description = relink->description;
    exit.door_key = *exit.door ? relink->key : NULL;
    exit.state = *exit.door ? relink->state : DOOR_OPEN;
    exit.hidden = relink->hidden;
    return exit;
}

static void apply_relinks(Entity *entity) {
    if (!definition_exists(entity->definition)) {
        return;
    }
    Relinks *relinks = component_use(entity, &relinks_component);
    Room *room = entity->definition->data;
    Exit *exits =
        memory_allocate((room->written_exits.count + arrlenu(relinks->all) + 1) * sizeof(Exit));
    size_t count = 0;
    EACH (written, room->written_exits) {
        if (!find(relinks, written->key)) {
            exits[count++] = *written;
        }
    }
    EACH_IN (relink, relinks->all) {
        if (relink->to) {
            exits[count++] = exit_from(relink, room);
        }
    }
    free(relinks->exits);
    relinks->exits = (char *)exits;
    room->exits = (Exits){exits, count};
    exits_sort(room->exits);
}

// Any door there goes back to how it starts.
static Relinks *remove_relink(World *world, Entity *room, const char *key) {
    Relinks *relinks = component_change(world, room, &relinks_component);
    Relink *earlier = find(relinks, key);
    const Exit *exit = room_exit(room->definition, key);
    if (exit) {
        room_set_door(world, room, exit, exit->state, exit->hidden);
    }
    if (earlier) {
        state_free(&relink_row, earlier);
        arrdel(relinks->all, (size_t)(earlier - relinks->all));
    }
    room_tell_clients(room);
    return relinks;
}

void relink_set(World *world, Entity *room, const Relink *relink) {
    Relinks *relinks = remove_relink(world, room, relink->exit);
    Relink copy = *relink;
    copy.exit = memory_copy_text(relink->exit);
    copy.door = memory_copy_text(relink->door ? relink->door : "");
    copy.description = memory_copy_text(relink->description ? relink->description : "");
    arrput(relinks->all, copy);
    apply_relinks(room);
}

void relink_clear(World *world, Entity *room, const char *exit) {
    remove_relink(world, room, exit);
    apply_relinks(room);
}

void relinks_refresh(World *world) {
    if (world->relinked_edition == world->content->edition) {
        return;
    }
    world->relinked_edition = world->content->edition;
    EACH_OF (entry, world->rooms.entries, id_table_count(&world->rooms)) {
        if (((const Relinks *)component_of(entry->value, &relinks_component))->all) {
            apply_relinks(entry->value);
        }
    }
}
