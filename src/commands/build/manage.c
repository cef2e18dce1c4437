// Definitions as wholes: what uses one, and deleting, renaming and copying it.
#include "base/text.h"
#include "commands/build/editor.h"
#include "commands/build/session.h"
#include "commands/table.h"
#include "content/editing/source.h"
#include "world/message.h"

#include <string.h>

enum { USERS_LISTED = 100 };

static bool exists(const Call *call, const Definition *definition) {
    if (definition && !definition_exists(definition)) {
        notify(call->actor, "There is no $1.", arg_definition(definition));
    }
    return definition_exists(definition);
}

// Appends a line for each whose own source refers to it, and returns how many those are.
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

// Outside the calls that take an id, what a text in a program means cannot be known.
static void add_programs_naming(const Content *content, const Definition *named, const char *id,
                                Buffer *screen) {
    EACH_KIND (kind) {
        EACH_IN (each, content_all(content, kind)) {
            const char *source = definition_source(*each);
            const char *code = strstr(source, "\"program");
            const char *found = code ? strstr(code, id) : NULL;
            while (found && (!strchr("\"':", found[-1]) || !found[strlen(id)] ||
                             !strchr(named->kind == KIND_AREA ? ":" : "\\'", found[strlen(id)]))) {
                found = strstr(found + 1, id);
            }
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
    if (!exists(call, used)) {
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
    add_programs_naming(call->world->content, used, used->id, &screen);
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
    Definition *doomed = editor_named(call, &text);
    Buffer users = {0};
    if (!exists(call, doomed)) {
        return;
    }
    // Those that use an area's own can do without it, if it only hid a game-wide one.
    const bool replaceable =
        doomed->built_in || (doomed->area && doomed->kind != KIND_AREA &&
                             content_find(call->world->content, doomed->kind, NULL, doomed->id));
    if (!doomed->revision.source) {
        notify(call->actor, "That is built in.");
    } else if (!replaceable && add_users(call->world->content, doomed, &users) > 0) {
        notify(call->actor, "You can't delete $1 $2, which is used by:\n$3", doomed->kind->name,
               doomed->key, users.bytes);
    } else if (editor_put(call, doomed, NULL)) {
        notify(call->actor, "Anything made from it is kept, unseen, in case you 'undo'.");
        add_programs_naming(call->world->content, doomed, doomed->id, &users);
        notify_screen(call->actor, &users);
    }
    buffer_free(&users);
}

static void rename_to(const Call *call, Definition *subject, const char *id) {
    const Definition *vacancy = editor_vacancy(call, subject->kind, subject->area, id);
    if (!vacancy) {
        return;
    }
    Edit edit = editor_begin_edit(call);
    Error error;
    const char *former = subject->id;
    const bool keeps_id = strcmp(former, vacancy->id) == 0;
    if (!edit_rename(&edit, call->world->content, subject, vacancy->key, &error)) {
        notify(call->actor, "You can't rename it: $1.", error.text);
        edit_free(&edit);
    } else if (editor_apply(call, &edit)) {
        Buffer screen = {0};
        if (!keeps_id) {
            add_programs_naming(call->world->content, subject, former, &screen);
        }
        notify_screen(call->actor, &screen);
    }
}

// Divides the argument before its last word, dropping a "to". The caller frees what is returned.
static char *split_last(const char *argument, const char **last) {
    char *text = memory_copy_text(argument);
    char *space = strrchr(text, ' ');
    *last = space ? argument + (space + 1 - text) : argument;
    *(space ? space : text) = '\0';
    space = strrchr(text_trim(text), ' ');
    if (text_equal(space ? space + 1 : text, "to")) {
        *(space ? space : text) = '\0';
    }
    return text;
}

static void rename_subject(const Call *call) {
    const char *id = NULL;
    char *text = split_last(call->argument, &id);
    const char *named = text;
    Definition *subject = editor_named(call, &named);
    if (exists(call, subject)) {
        if (*named) {
            command_show_usage(call);
        } else {
            rename_to(call, subject, id);
        }
    }
    free(text);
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
    // A room keeps its own place in the world.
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
    if (exists(call, original)) {
        Definition *made =
            over ? subject : editor_vacancy(call, original->kind, editor_area(call->actor), rest);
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
