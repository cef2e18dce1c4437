// A builder's editor session: what is open, which area it is in, and finding or making the
// definition that a typed id names.
#include "commands/build/session.h"

#include "world/beings/character.h"
#include "world/rooms/instance.h"

#include <inttypes.h>
#include <string.h>

static Definition *writable(World *world, const Definition *definition) {
    return definition ? content_slot(world->content, definition->kind, definition->key) : NULL;
}

const Definition *editor_room(const Entity *actor) {
    const Definition *here = actor->holder->definition;
    return here->instance ? here->parent : here;
}

Definition *editor_room_here(const Call *call) {
    const Instance *instance = call->actor->holder->definition->instance;
    if (room_is_lasting(call->actor->holder->definition)) {
        notify(call->actor, "This room is a player's own, and is in no area's file.");
    } else if (!editor_room(call->actor)) {
        notify(call->actor,
               "This room is generated. To change it, 'dedit $1', or edit its theme or map.",
               instance->entity->definition->key);
    }
    return writable(call->world, editor_room(call->actor));
}

Definition *editor_subject(World *world, const Entity *actor) {
    if (character_role(actor) == ROLE_PLAYER) {
        return NULL;
    }
    const EditorSession *editor = &actor->being.character->editor;
    return writable(world, editor->follows_room ? editor_room(actor) : editor->subject);
}

const Definition *editor_area(const Entity *actor) {
    const EditorSession *editor = &actor->being.character->editor;
    const bool keeps_area = editor->subject || editor->opened_in == actor->holder->definition;
    return keeps_area && definition_exists(editor->area) ? editor->area
                                                         : actor->holder->definition->area;
}

void editor_open(const Call *call, const Definition *subject, bool follows_room) {
    EditorSession *editor = &call->actor->being.character->editor;
    editor->area = subject && subject->area ? subject->area : editor_area(call->actor);
    editor->subject = follows_room ? NULL : subject;
    editor->follows_room = follows_room;
    editor->opened_in = call->actor->holder->definition;
}

Kind editor_kind(const char *word) {
    if (text_equal(word, "spell")) {
        return KIND_SKILL;
    }
    if (*word && text_starts_with("object", word)) {
        return KIND_ITEM;
    }
    // Of kinds that a prefix fits, such as items and item types, the one that is no type is meant.
    Kind found = kind_named(word);
    const bool exact = found != NULL;
    EACH_KIND (kind) {
        if (!exact && strlen(word) >= 3 && text_starts_with(kind->plural, word) &&
            (!found || (kind_is_type(found) && !kind_is_type(kind)))) {
            found = kind;
        }
    }
    return found;
}

Definition *editor_find(const Call *call, Kind kind, const char *id) {
    const bool game_wide = *id == ':';
    return writable(
        call->world,
        target_definition_in(call->world, call->actor, kind,
                             game_wide || kind == KIND_AREA ? NULL : editor_area(call->actor),
                             id + game_wide));
}

const Definition *editor_find_area(const Call *call, const char *id) {
    return *id ? editor_find(call, KIND_AREA, id) : editor_area(call->actor);
}

// Returns the slot of an id, whether or not it exists; or NULL, and the actor is told, if it is no
// id.
static Definition *slot_for(const Call *call, Kind kind, const Definition *area, const char *id) {
    char *key = call_lower(call, id + (*id == ':'));
    if (!strchr(id, ':') && kind != KIND_AREA && kind != KIND_RULES && area) {
        key = call_format(call, "%s:%s", area->id, key);
    }
    char *colon = strchr(key, ':');
    bool valid = definition_id_is_valid(colon ? colon + 1 : key);
    if (colon) {
        *colon = '\0';
        valid = valid && kind != KIND_AREA && definition_id_is_valid(key);
        *colon = ':';
    }
    if (!valid) {
        notify(call->actor,
               "An id is 1 to 64 lower-case letters, digits and underscores, not '$1'.",
               arg_clipped(id, 80));
        return NULL;
    }
    return content_slot(call->world->content, kind, key);
}

static Definition *find_in_any_kind(const Call *call, const char *id) {
    const char *lower = call_lower(call, id);
    Phrases kinds = {0};
    const Definition *found = NULL;
    EACH_KIND (kind) {
        const Definition *each =
            content_find(call->world->content, kind, editor_area(call->actor), lower);
        if (each) {
            found = each;
            buffer_printf(phrases_next(&kinds), "'%s %s'", kind->name, id);
        }
    }
    if (kinds.count == 1) {
        buffer_free(&kinds.latest);
        return writable(call->world, found);
    }
    notify(call->actor,
           found ? N_("Say which, of $2.")
                 : N_("Nothing here has the id '$1'. Give its kind first, as in 'room 12', or "
                      "'find' it."),
           id, &kinds);
    return NULL;
}

Definition *editor_named(const Call *call, const char **text) {
    const char *word = call_next_word(call, text);
    if (!*word) {
        Definition *open = editor_subject(call->world, call->actor);
        if (!open) {
            notify(call->actor, "Open something in an editor first, or name it: 'room 12'.");
        }
        return open;
    }
    const Kind kind = **text ? editor_kind(word) : NULL;
    if (!kind) {
        return find_in_any_kind(call, word);
    }
    const char *id = call_next_word(call, text);
    Definition *slot = slot_for(call, kind, editor_area(call->actor), id);
    if (!slot || definition_exists(slot) || strchr(id, ':')) {
        return slot;
    }
    const Definition *nearby =
        content_find(call->world->content, kind, call->actor->holder->definition->area, slot->id);
    return nearby ? writable(call->world, nearby) : slot;
}

// What was made from a deleted definition is kept under its id, so a new one would take that over.
static bool has_history(World *world, const Definition *slot) {
    Edit *edits = NULL;
    world->archive.read_edits(world->archive.context, world->content,
                              &(HistoryQuery){HISTORY_LATEST, NULL, slot, INT64_MAX, 1}, &edits,
                              &(Error){{0}});
    const bool found = edits != NULL;
    edits_free(edits);
    return found;
}

static Definition *numbered_slot(const Call *call, Kind kind, const Definition *area,
                                 int64_t number) {
    return slot_for(call, kind, area, call_format(call, "%" PRId64, number));
}

static bool is_used(const Call *call, Kind kind, const Definition *area, int64_t number) {
    const Definition *slot = numbered_slot(call, kind, area, number);
    return content_find(call->world->content, kind, area, slot->id) ||
           has_history(call->world, slot);
}

// The first number after the area's last that has never been used, found by doubling and halving.
static Definition *next_numbered(const Call *call, Kind kind, const Definition *area) {
    const References members = content_in_area(call->world->content, kind, area);
    int64_t used = 0;
    for (size_t back = 1; back <= members.count && back < 100; back++) {
        if (text_to_integer(members.at[members.count - back]->id, &used)) {
            break;
        }
    }
    if (used < 0 || used >= INT32_MAX) {
        used = 0;
    }
    int64_t step = 1;
    for (; is_used(call, kind, area, used + step); step *= 2) {
        used += step;
    }
    while ((step /= 2) > 0) {
        if (is_used(call, kind, area, used + step)) {
            used += step;
        }
    }
    return numbered_slot(call, kind, area, used + 1);
}

Definition *editor_new_slot(const Call *call, Kind kind, const Definition *area, const char *id) {
    Definition *slot = *id ? slot_for(call, kind, area, id)
                           : next_numbered(call, kind, kind == KIND_AREA ? NULL : area);
    if (!slot) {
        return NULL;
    }
    if (definition_exists(slot)) {
        notify(call->actor, "There is already the $1 $2.", kind->name, slot->key);
    } else if (kind != KIND_AREA && slot->area && !definition_exists(slot->area)) {
        notify(call->actor, "There is no area '$1'.", slot->area->key);
    } else if (kind != KIND_AREA && !slot->area && kind->needs_area) {
        notify(call->actor, "That must belong to an area.");
    } else {
        if (*id && kind->types && has_history(call->world, slot)) {
            notify(call->actor,
                   "That id has been used before: anything that was made from it will be this.");
        }
        return slot;
    }
    return NULL;
}

bool editor_may_edit(const Call *call, const Definition *definition) {
    const Kind kind = definition->kind;
    if (character_builds(call->actor, kind->for_admins ? NULL : definition->area)) {
        return true;
    }
    if (!kind->for_admins && definition_exists(definition->area)) {
        return refuse(call->actor,
                      "You can't change $1 $2: an admin must first add you to the builders of $3.",
                      kind->name, definition->key, definition->area->key);
    }
    return refuse(call->actor, "Only an admin can change or make $1 $2.", kind->name,
                  definition->key);
}

static void add_definition(const Argument *argument, Buffer *out) {
    const Definition *definition = argument->subject;
    buffer_printf(out, "%s %s", definition->kind->name, definition->key);
}

Argument arg_definition(const Definition *definition) {
    return (Argument){add_definition, .subject = definition};
}
