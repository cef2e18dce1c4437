#include "commands/build/session.h"

#include "base/text.h"
#include "world/beings/character.h"
#include "world/message.h"
#include "world/rooms/instance.h"

#include <inttypes.h>
#include <stdio.h>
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
    if (!editor_room(call->actor)) {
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
    const bool holds = editor->subject || editor->opened_in == actor->holder->definition;
    return holds && definition_exists(editor->area) ? editor->area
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
    // A type comes before its members in the order of kinds, but is less often meant.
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

// NULL if that could not be an id.
static Definition *slot_for(const Call *call, Kind kind, const Definition *area, const char *id) {
    Buffer key = {0};
    if (!strchr(id, ':') && kind != KIND_AREA && kind != KIND_RULES && area) {
        buffer_printf(&key, "%s:", area->id);
    }
    text_add_lower(&key, id + (*id == ':'));
    char *colon = key.bytes ? strchr(key.bytes, ':') : NULL;
    bool valid = definition_id_is_valid(colon ? colon + 1 : buffer_text(&key));
    if (colon) {
        *colon = '\0';
        valid = valid && kind != KIND_AREA && definition_id_is_valid(key.bytes);
        *colon = ':';
    }
    Definition *slot = valid ? content_slot(call->world->content, kind, key.bytes) : NULL;
    buffer_free(&key);
    if (!slot) {
        notify(call->actor,
               "An id is 1 to 64 lower-case letters, digits and underscores, not '$1'.",
               arg_clipped(id, 80));
    }
    return slot;
}

static Definition *of_any_kind(const Call *call, const char *id) {
    Buffer lower = {0};
    Phrases kinds = {0};
    const Definition *found = NULL;
    text_add_lower(&lower, id);
    EACH_KIND (kind) {
        const Definition *each =
            content_find(call->world->content, kind, editor_area(call->actor), lower.bytes);
        if (each) {
            found = each;
            buffer_printf(phrases_next(&kinds), "'%s %s'", kind->name, id);
        }
    }
    buffer_truncate(&lower, 0);
    phrases_finish(&kinds, &lower);
    if (kinds.count != 1) {
        notify(call->actor,
               found ? N_("Say which, of $1.")
                     : N_("Nothing here has the id '$1'. Give its kind first, as in 'room 12', or "
                          "'find' it."),
               found ? lower.bytes : id);
    }
    buffer_free(&lower);
    return kinds.count == 1 ? writable(call->world, found) : NULL;
}

Definition *editor_named(const Call *call, const char **text) {
    Buffer word = {0};
    Definition *named = NULL;
    if (!text_next_word(text, &word)) {
        named = editor_subject(call->world, call->actor);
        notify(call->actor, "$1",
               named ? "" : N_("Open something in an editor first, or name it: 'room 12'."));
    } else if (**text && editor_kind(word.bytes)) {
        const Kind kind = editor_kind(word.bytes);
        text_next_word(text, &word);
        named = slot_for(call, kind, editor_area(call->actor), word.bytes);
        const Definition *nearby =
            named && !definition_exists(named) && !strchr(word.bytes, ':')
                ? content_find(call->world->content, kind, call->actor->holder->definition->area,
                               named->id)
                : NULL;
        if (nearby) {
            named = writable(call->world, nearby);
        }
    } else {
        named = of_any_kind(call, word.bytes);
    }
    buffer_free(&word);
    return named;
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

static Definition *numbered(const Call *call, Kind kind, const Definition *area, int64_t number) {
    char id[32];
    snprintf(id, sizeof id, "%" PRId64, number);
    return slot_for(call, kind, area, id);
}

static bool is_spent(const Call *call, Kind kind, const Definition *area, int64_t number) {
    const Definition *slot = numbered(call, kind, area, number);
    return content_find(call->world->content, kind, area, slot->id) ||
           has_history(call->world, slot);
}

// The first number after the area's last that has never been used, found by doubling and halving.
static Definition *next_numbered(const Call *call, Kind kind, const Definition *area) {
    const References members = content_in_area(call->world->content, kind, area);
    int64_t spent = 0;
    for (size_t i = members.count;
         i-- > 0 && members.count - i < 100 && !text_to_integer(members.at[i]->id, &spent);) {
    }
    if (spent < 0 || spent >= INT32_MAX) {
        spent = 0;
    }
    int64_t step = 1;
    for (; is_spent(call, kind, area, spent + step); step *= 2) {
        spent += step;
    }
    while ((step /= 2) > 0) {
        spent += is_spent(call, kind, area, spent + step) ? step : 0;
    }
    return numbered(call, kind, area, spent + 1);
}

Definition *editor_vacancy(const Call *call, Kind kind, const Definition *area, const char *id) {
    Definition *slot = *id ? slot_for(call, kind, area, id)
                           : next_numbered(call, kind, kind == KIND_AREA ? NULL : area);
    if (!slot) {
        return NULL;
    }
    const bool placed =
        kind == KIND_AREA || (slot->area ? definition_exists(slot->area) : !kind->needs_area);
    if (definition_exists(slot)) {
        notify(call->actor, "There is already the $1 $2.", kind->name, slot->key);
    } else if (!placed) {
        notify(call->actor,
               slot->area ? N_("There is no area '$1'.") : N_("That must belong to an area."),
               slot->area ? slot->area->key : "");
    } else if (*id && kind->types && has_history(call->world, slot)) {
        notify(call->actor,
               "That id has been used before: anything that was made from it will be this.");
    }
    return placed && !definition_exists(slot) ? slot : NULL;
}

bool editor_may_edit(const Call *call, const Definition *definition) {
    const Kind kind = definition->kind;
    if (character_builds(call->actor, kind->for_admins ? NULL : definition->area)) {
        return true;
    }
    return definition->area && !kind->for_admins && definition_exists(definition->area)
               ? refuse(
                     call->actor,
                     "You can't change $1 $2: an admin must first add you to the builders of $3.",
                     kind->name, definition->key, definition->area->key)
               : refuse(call->actor, "Only an admin can change or make $1 $2.", kind->name,
                        definition->key);
}

static void add_definition(const Argument *argument, Buffer *out) {
    const Definition *definition = argument->subject;
    buffer_printf(out, "%s %s", definition->kind->name, definition->key);
}

Argument arg_definition(const Definition *definition) {
    return (Argument){add_definition, .subject = definition};
}
