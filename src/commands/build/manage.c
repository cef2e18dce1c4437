// Definitions as wholes: what uses one, and deleting, renaming and copying it.
#include "commands/build/editor.h"
#include "commands/build/session.h"
#include "commands/table.h"
#include "content/editing/source.h"

#include <string.h>

enum { USERS_LISTED = 100 };

static bool require_exists(const Call *call, const Definition *definition) {
    if (definition && !definition_exists(definition)) {
        notify(call->actor, "There is no $1.", arg_definition(definition));
    }
    return definition_exists(definition);
}

// Appends a line for each definition whose own source refers to `used`, and returns how many.
static size_t add_users(const Content *content, const Definition *used, Buffer *screen) {
    Definition **users = NULL;
    EACH_IN (user, used->users) {
        arrput(users, *user);
    }
    ARRAY_SORT(users, definitions_by_key);
    size_t count = 0;
    Buffer field = {0};
    for (size_t i = 0; i < arrlenu(users) && count <= USERS_LISTED; i++) {
        buffer_truncate(&field, 0);
        // A use that is not in its source is inherited, or is a default or an amount of money.
        const bool own = users[i] != used && (source_add_use(content, users[i], used, &field) ||
                                              used->kind == KIND_CURRENCY || users[i]->depth == 0);
        if (own && ++count > USERS_LISTED) {
            sentence_add(screen, "  and more\n");
        } else if (own) {
            sentence_add(screen, field.length > 0 ? N_("  $1, in $2\n") : "  $1\n",
                         arg_definition(users[i]), &field);
        }
    }
    buffer_free(&field);
    arrfree(users);
    return count;
}

// Returns where a source's programs have an id as a string or a part of a key; or NULL.
static const char *find_in_programs(const char *source, const char *id, Kind kind) {
    const char *followers = kind == KIND_AREA ? ":" : "\\'";
    const char *code = strstr(source, "\"program");
    const char *found = code ? strstr(code, id) : NULL;
    while (found && (!strchr("\"':", found[-1]) || !found[strlen(id)] ||
                     !strchr(followers, found[strlen(id)]))) {
        found = strstr(found + 1, id);
    }
    return found;
}

// Warns of each program that has the id in a string: whether it means the definition is unknown.
static void add_program_warnings(const Content *content, const Definition *named, const char *id,
                                 Buffer *screen) {
    EACH_KIND (kind) {
        EACH_IN (each, content_all(content, kind)) {
            const char *found = find_in_programs(definition_source(*each), id, named->kind);
            if (found && ((*each)->area == named->area || !named->area ||
                          named->kind == KIND_AREA || found[-1] == ':')) {
                sentence_add(screen, "A program of $1 $2 has the text '$3', which may mean it.\n",
                             kind->name, (*each)->key, id);
            }
        }
    }
}

static void uses(const Call *call) {
    const char *text = call->argument;
    const Definition *used = editor_named(call, &text);
    if (!require_exists(call, used)) {
        return;
    }
    Buffer users = {0};
    Buffer screen = {0};
    Entity **entities = entities_of(call->world, used);

    const size_t count = add_users(call->world->content, used, &users);
    sentence_add(&screen,
                 count > 0 ? N_("$1 is used by:\n$2") : N_("$1 is used by no definition.\n$2"),
                 arg_definition(used), arg_taken(&users));
    if (entities) {
        sentence_add(
            &screen,
            "There $1(is|are) $1 in the world, not counting any that absent players have.\n",
            arrlenu(entities));
    }
    add_program_warnings(call->world->content, used, used->id, &screen);
    notify_screen(call->actor, &screen);
    arrfree(entities);
}

const Command command_uses = {
    .name = "uses",
    .usage = "[[KIND] ID]",
    .summary = N_("List what refers to a definition."),
    .run = uses,
    .role = ROLE_BUILDER,
};

void manage_delete(const Call *call) {
    const char *text = call->argument;
    Definition *subject = editor_named(call, &text);
    Buffer users = {0};
    if (!require_exists(call, subject)) {
        return;
    }
    // A definition that overrides a built-in or game-wide one can go, as its users then have that.
    const bool replaceable =
        subject->built_in || (subject->area && subject->kind != KIND_AREA &&
                              content_find(call->world->content, subject->kind, NULL, subject->id));
    if (!subject->revision.source) {
        notify(call->actor, "That is built in.");
    } else if (!replaceable && add_users(call->world->content, subject, &users) > 0) {
        notify(call->actor, "You can't delete $1 $2, which is used by:\n$3", subject->kind->name,
               subject->key, users.bytes);
    } else if (editor_put(call, subject, NULL)) {
        notify(call->actor, "Anything made from it is kept, unseen, in case you 'undo'.");
        add_program_warnings(call->world->content, subject, subject->id, &users);
        notify_screen(call->actor, &users);
    }
    buffer_free(&users);
}

static void rename_to(const Call *call, Definition *subject, const char *id) {
    const Definition *slot = editor_new_slot(call, subject->kind, subject->area, id);
    if (!slot) {
        return;
    }
    Edit edit = editor_begin_edit(call);
    Error error;
    const char *former = subject->id;
    const bool keeps_id = strcmp(former, slot->id) == 0;
    if (!edit_rename(&edit, call->world->content, subject, slot->key, &error)) {
        notify(call->actor, "You can't rename it: $1.", error.text);
        edit_free(&edit);
    } else if (editor_apply(call, &edit) && !keeps_id) {
        Buffer screen = {0};
        add_program_warnings(call->world->content, subject, former, &screen);
        notify_screen(call->actor, &screen);
    }
}

static void rename_subject(const Call *call) {
    // The last word is the new id, and there may be a "to" before it.
    char *text = call_copy(call, call->argument);
    char *space = strrchr(text, ' ');
    const char *id = call->argument + (space ? space + 1 - text : 0);
    *(space ? space : text) = '\0';
    space = strrchr(text_trim(text), ' ');
    if (text_equal(space ? space + 1 : text, "to")) {
        *(space ? space : text) = '\0';
    }
    const char *named = text;
    Definition *subject = editor_named(call, &named);
    if (!require_exists(call, subject)) {
        return;
    }
    if (*named) {
        command_show_usage(call);
    } else {
        rename_to(call, subject, id);
    }
}

const Command command_rename = {
    .name = "rename",
    .usage = "NEW | [KIND] ID NEW",
    .summary = N_("Change an id or an area's, with every reference and everything made from it. "
                  "'area:id' moves it there."),
    .run = rename_subject,
    .role = ROLE_BUILDER,
};

static void copy_into(const Call *call, const Definition *original, Definition *copy) {
    char *source = source_moved(call->world->content, original, copy->area);
    // A room that is copied over keeps its own exits.
    json_t *own = definition_exists(copy) ? json_loads(definition_source(copy), 0, NULL) : NULL;
    char *placed = copy->kind == KIND_ROOM ? source_with(KIND_ROOM, source, "exits",
                                                         json_incref(json_object_get(own, "exits")))
                                           : NULL;
    if (editor_put(call, copy, placed ? placed : source) &&
        editor_subject(call->world, call->actor) != copy) {
        editor_open(call, copy, false);
    }
    json_decref(own);
    free(placed);
    free(source);
}

static void copy(const Call *call) {
    Definition *subject = editor_subject(call->world, call->actor);
    const char *rest = call->argument;
    const bool over = subject && !strchr(rest, ' ');
    const Definition *original =
        over ? editor_find(call, subject->kind, rest) : editor_named(call, &rest);
    if (require_exists(call, original)) {
        Definition *made =
            over ? subject : editor_new_slot(call, original->kind, editor_area(call->actor), rest);
        if (made) {
            copy_into(call, original, made);
        }
    }
}

const Command command_copy = {
    .name = "copy",
    .usage = "ID | KIND ID [NEW]",
    .summary =
        N_("Make what is open a copy of another, or make and open a new copy. A room's exits "
           "are not copied."),
    .run = copy,
    .role = ROLE_BUILDER,
};
