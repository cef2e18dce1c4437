// Writing edits out to the files, and settling conflicts between the game and its files.
#include "base/log.h"
#include "commands/build/session.h"
#include "commands/table.h"
#include "content/editing/source.h"
#include "content/files/export.h"
#include "world/beings/character.h"

#include <string.h>

// Whether an area has been renamed or deleted, and its file still has it.
static bool is_stale(const Definition *area) {
    return !definition_exists(area) && area->revision.file;
}

// Stale areas come last, so that a renamed area is written before its old file is emptied.
static bool export_all(Content *content, const Sources *sources, Buffer *screen, Error *error) {
    const Table *areas = &content->kinds[KIND_AREA->number].by_key;
    if (!export_in_place(content, sources, NULL, screen, error)) {
        return false;
    }
    EACH_OF (entry, areas->entries, table_count(areas)) {
        if (definition_exists(entry->value) &&
            !export_in_place(content, sources, entry->value, screen, error)) {
            return false;
        }
    }
    EACH_OF (entry, areas->entries, table_count(areas)) {
        if (is_stale(entry->value) &&
            !export_in_place(content, sources, entry->value, screen, error)) {
            return false;
        }
    }
    return true;
}

static void add_stale_files(const Content *content, Buffer *screen) {
    const Table *areas = &content->kinds[KIND_AREA->number].by_key;
    EACH_OF (entry, areas->entries, table_count(areas)) {
        const Definition *area = entry->value;
        if (is_stale(area)) {
            sentence_add(screen,
                         "$1 still has $2, which is renamed or deleted; an admin's 'export all' "
                         "empties it.\n",
                         area->revision.file->name, area->key);
        }
    }
}

static void note_if_unexported(const Definition *linked, const Definition *area, IdTable *noted,
                               Buffer *screen) {
    const Definition *other = linked->area;
    if (other && other != area && definition_is_edited(linked) &&
        !id_table_get(noted, (uintptr_t)other)) {
        id_table_put(noted, (uintptr_t)other, noted);
        sentence_add(screen, "The $1 is linked with $2, and its edits wait for 'export $3'.\n",
                     arg_definition(linked), area->key, other->key);
    }
}

// Appends a line for each other area with an unexported edit to something that refers to this area,
// or that this area refers to: as a rule, the room at the far end of an exit.
static void add_unexported_links(const Content *content, const Definition *area, Buffer *screen) {
    IdTable noted = {0};
    EACH_KIND_IN_AREA (kind) {
        const References members = content_in_area(content, kind, area);
        EACH (member, members) {
            EACH_IN (user, (*member)->users) {
                note_if_unexported(*user, area, &noted, screen);
            }
            EACH_IN (used, (*member)->uses) {
                note_if_unexported(*used, area, &noted, screen);
            }
        }
    }
    id_table_free(&noted);
}

static void export_files(const Call *call) {
    Content *content = call->world->content;
    const bool all = text_equal(call->argument, "all");
    const Definition *area = all ? NULL : editor_find_area(call, call->argument);
    if (all && !character_builds(call->actor, NULL)) {
        notify(call->actor, "Only an admin can export everything.");
        return;
    }
    if (!all && (!area || !editor_may_edit(call, area))) {
        return;
    }
    if (call->host->is_replay) {
        notify(call->actor, "A replay writes no files.");
        return;
    }
    const Sources sources = call->host->sources(call->host->context);
    Buffer screen = {0};
    Error error;
    const bool written = all ? export_all(content, &sources, &screen, &error)
                             : export_in_place(content, &sources, area, &screen, &error);
    if (!written) {
        log_write(LOG_WARNING, "export by %s: %s", entity_name(call->actor), error.text);
        sentence_add(&screen, "Error: $1. The game still has every edit.", error.text);
    } else if (screen.length == 0) {
        sentence_add(&screen, "The files have nothing to catch up on.");
        buffer_add_byte(&screen, '\n');
    } else if (area) {
        export_add_needs(content, area, &screen);
        add_stale_files(content, &screen);
    }
    if (written && area) {
        add_unexported_links(content, area, &screen);
    }
    notify_screen(call->actor, &screen);
}

const Command command_export = {
    .name = "export",
    .usage = "[AREA | all]",
    .summary =
        N_("Write an area's edits to its file on the server; with 'all', every area's and the "
           "game-wide ones."),
    .run = export_files,
    .role = ROLE_BUILDER,
};

static void asave(const Call *call) {
    notify(call->actor, "Everything is saved already, as each edit is when you make it. To write "
                        "an area's file, 'export' it.");
}

const Command command_asave = {
    .name = "asave",
    .usage = "[ANYTHING]",
    .summary = N_("There is no need to: edits are saved as they are made. See 'export'."),
    .run = asave,
    .role = ROLE_BUILDER,
};

static const char *file_version(const Definition *definition) {
    return *definition->conflict ? definition->conflict : NULL;
}

static void conflicts(const Call *call) {
    Buffer screen = {0};
    EACH_KIND (kind) {
        const Table *table = &call->world->content->kinds[kind->number].by_key;
        EACH_OF (entry, table->entries, table_count(table)) {
            const Definition *definition = entry->value;
            if (definition->conflict) {
                sentence_add(
                    &screen,
                    !file_version(definition)
                        ? N_("$1 is gone from its file. Taking the file's would change:\n")
                    : !definition_exists(definition)
                        ? N_("$1 is deleted in the game. Taking the file's would change:\n")
                        : N_("$1. Taking the file's would change:\n"),
                    arg_definition(definition));
                source_diff(kind, definition->revision.source, file_version(definition), &screen);
            }
        }
    }
    buffer_add(&screen, screen.length > 0
                            ? N_("The game's are in use. Type 'resolve KIND ID game', or 'file'.")
                            : N_("No definition is in conflict with its file."));
    notify_screen(call->actor, &screen);
}

const Command command_conflicts = {
    .name = "conflicts",
    .summary =
        N_("List what has been changed both in the game and in its file, and how the two differ."),
    .run = conflicts,
    .role = ROLE_BUILDER,
};

static void resolve_conflict(const Call *call) {
    char *text = call_copy(call, call->argument);
    char *space = strrchr(text, ' ');
    const char *side = space ? space + 1 : text;
    const bool keeps_game = text_equal(side, "game");
    if (!keeps_game && !text_equal(side, "file")) {
        command_show_usage(call);
        return;
    }
    *(space ? space : text) = '\0';
    const char *named = text;
    Definition *subject = editor_named(call, &named);
    if (subject && !subject->conflict) {
        notify(call->actor, "$1 is not in conflict; 'conflicts' lists what is.", subject->key);
    } else if (subject && editor_may_edit(call, subject) &&
               (keeps_game || editor_put(call, subject, file_version(subject)))) {
        content_resolve_conflict(call->world->content, subject);
        notify(call->actor, keeps_game ? N_("The game's stands. 'export' writes it to the file.")
                                       : N_("The file's stands. The game's is in the history."));
    }
}

const Command command_resolve = {
    .name = "resolve",
    .usage = "KIND ID game | KIND ID file",
    .summary = N_("Settle a conflict, one way or the other."),
    .run = resolve_conflict,
    .role = ROLE_BUILDER,
};
