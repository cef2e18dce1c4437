// Listing edits, and taking them back. Undoing is itself an edit, so nothing is ever lost.
#include "commands/build/session.h"
#include "commands/table.h"
#include "content/editing/source.h"

#include <inttypes.h>
#include <string.h>

enum { EDITS_LISTED = 30 };

Edit *editor_read_history(const Call *call, HistoryQuery query, const char *none) {
    World *world = call->world;
    // The history has only what is committed, which one's own last command may not be.
    bool waiting = world->content->key_swaps != NULL;
    EACH_IN (pending, world->content->pending_edits) {
        waiting = waiting || strcmp(pending->author, entity_name(call->actor)) == 0;
    }
    Edit *edits = NULL;
    Error error;
    if (waiting) {
        notify(call->actor, "An edit is still being saved. Type '$1' on a line of its own.",
               call->name);
    } else if (!world->archive.read_edits(world->archive.context, world->content, &query, &edits,
                                          &error)) {
        notify(call->actor, "$1", error.text);
        edits_free(edits);
        return NULL;
    } else if (!edits) {
        notify(call->actor, none, call->name);
    }
    return edits;
}

static void add_heading(const Edit *edit, Buffer *screen) {
    sentence_add(screen, "#$1 $2, $3: $4", edit->number, arg_date(edit->at), edit->author,
                 edit->summary);
}

static void history(const Call *call) {
    const char *text = call_copy(call, call->argument);
    char *before = strcasestr(text, "before #");
    int64_t below = INT64_MAX;
    if (before && text_to_integer(before + strlen("before #"), &below)) {
        *before = '\0';
    }
    const bool general = text_equal(text, "all") || text_starts_with(text, "all ") ||
                         (!*text && !editor_subject(call->world, call->actor));
    const Definition *subject = general ? NULL : editor_named(call, &text);
    if (!subject && !general) {
        return;
    }
    const HistoryQuery query = {HISTORY_LATEST, NULL, subject, below > 0 ? below - 1 : 0,
                                EDITS_LISTED};
    Edit *edits = editor_read_history(call, query, N_("There are no edits to show."));
    Buffer screen = {0};
    if (arrlenu(edits) == EDITS_LISTED) {
        sentence_add(&screen, "For earlier ones, add 'before #$1'.\n", arrlast(edits).number);
    }
    for (size_t i = arrlenu(edits); i-- > 0;) {
        add_heading(&edits[i], &screen);
        if (!subject && edits[i].changes) {
            sentence_add(&screen, " ($1)", arg_definition(edits[i].changes->definition));
        }
        buffer_add_byte(&screen, '\n');
    }
    notify_screen(call->actor, &screen);
    edits_free(edits);
}

const Command command_history = {
    .name = "history",
    .usage = "[KIND ID | all] [before #N]",
    .summary =
        N_("List the edits of what is open, of what you name, or of the whole game, with times "
           "in UTC."),
    .run = history,
    .role = ROLE_BUILDER,
};

// A definition as it once was.
typedef struct Version {
    Definition *subject;
    Edit *edits;   // an array of one edit
    bool before;   // the version is as that edit found it, and not as it left it
    bool numbered; // the edit's number was typed
} Version;

// Reads "[KIND ID] [before] [#N]". False, and the actor is told, if there is no such version.
static bool read_version(const Call *call, Version *version) {
    char *text = call_copy(call, call->argument);
    char *last = strrchr(text, ' ');
    last = last ? last + 1 : text;
    int64_t number = INT64_MAX;
    const bool bare = !strchr(text, ' ') || text_starts_with(text, "before ") ||
                      strchr(text, ' ') != strrchr(text, ' ');
    version->numbered = (*last == '#' || bare) && selector_number(last, &number);
    if (version->numbered) {
        *last = '\0';
    }
    char *before = strcasestr(text, "before ");
    version->before = before && version->numbered && !*text_skip_spaces(before + strlen("before"));
    if (version->before) {
        *before = '\0';
    }
    const char *named = text;
    version->subject = editor_named(call, &named);
    if (!version->subject) {
        return false;
    }
    const HistoryQuery query = {HISTORY_LATEST, NULL, version->subject, number, 1};
    Edit *edit = version->edits =
        editor_read_history(call, query, N_("It has no such edit; see 'history'."));
    if (edit && (!edit->changes || (version->numbered && edit->number != number))) {
        return refuse(call->actor, "That edit did not change it; see 'history'.");
    }
    return edit != NULL;
}

static void diff(const Call *call) {
    Version version = {0};
    Buffer screen = {0};
    const bool found = read_version(call, &version);
    if (found && version.before) {
        sentence_add(&screen, "Since before #$1:\n", version.edits->number);
        source_diff(version.subject->kind, version.edits->changes->before,
                    definition_source(version.subject), &screen);
    } else if (found) {
        add_heading(version.edits, &screen);
        buffer_add_byte(&screen, '\n');
        sentence_add(&screen, "$1", arg_change(version.edits->changes));
        if (!version.edits->changes->after) {
            source_diff(version.subject->kind, version.edits->changes->before, NULL, &screen);
        }
    }
    notify_screen(call->actor, &screen);
    edits_free(version.edits);
}

const Command command_diff = {
    .name = "diff",
    .usage = "[KIND ID] [#N | before #N]",
    .summary =
        N_("Show what the last edit of something changed, or edit N; or all that has changed "
           "since before N."),
    .run = diff,
    .role = ROLE_BUILDER,
};

// Puts an old source back, with its ids as they are after any renames since edit `number`.
static void restore_source(const Call *call, Definition *subject, const char *source,
                           int64_t number) {
    World *world = call->world;
    Edit *edits = NULL;
    Error error;
    if (!world->archive.read_edits(
            world->archive.context, world->content,
            &(HistoryQuery){HISTORY_RENAMES, .up_to = number, .most = INT64_MAX}, &edits, &error)) {
        notify(call->actor, "$1", error.text);
        edits_free(edits);
        return;
    }
    KeySwap *since = NULL;
    EACH_IN (edit, edits) {
        EACH_IN (change, edit->changes) {
            if (change->new_key) {
                arrput(since,
                       ((KeySwap){change->definition->kind, change->old_key, change->new_key}));
            }
        }
    }
    char *respelt = source_after_renames(world->content, subject, source, since);
    editor_put(call, subject, respelt);
    free(respelt);
    arrfree(since);
    edits_free(edits);
}

static void revert(const Call *call) {
    Version version = {0};
    if (read_version(call, &version)) {
        const Change *change = version.edits->changes;
        const char *source = version.before ? change->before : change->after;
        if (!version.numbered) {
            command_show_usage(call);
        } else if (source) {
            restore_source(call, version.subject, source, version.edits->number - version.before);
        } else {
            notify(call->actor, "It did not exist then. To be rid of it, 'delete' it.");
        }
    }
    edits_free(version.edits);
}

const Command command_revert = {
    .name = "revert",
    .usage = "[KIND ID] #N | [KIND ID] before #N",
    .summary =
        N_("Put something back as an edit left it, or found it, whoever has changed it since. "
           "This can be undone."),
    .run = revert,
    .role = ROLE_BUILDER,
};

static bool is_unchanged_since(const Call *call, const Edit *edit) {
    EACH_IN (change, edit->changes) {
        const Digest now = digest_of_text(change->definition->revision.source);
        const Digest expected = digest_of_text(change->before);
        if (!digest_equal(&now, &expected)) {
            return refuse(call->actor,
                          "You can't $1 #$2 ($3): $4 $5 has been changed since, and that would be "
                          "lost. See 'history' and 'revert'.",
                          call->name, edit->number, edit->summary, change->definition->kind->name,
                          change->definition->key);
        }
    }
    return true;
}

static void undo_or_redo(const Call *call) {
    const bool undoing = call->command->variant == EDIT_UNDO;
    const Definition *subject = editor_subject(call->world, call->actor);
    const HistoryQuery query = {undoing ? HISTORY_UNDO : HISTORY_REDO, entity_name(call->actor),
                                subject, INT64_MAX, 1};
    Edit *edits = editor_read_history(
        call, query,
        subject
            ? N_("You have nothing to $1 in this; outside the editor, it reaches all your edits.")
            : N_("You have nothing to $1."));
    if (edits && undoing) {
        edit_reverse(edits);
    }
    if (edits && is_unchanged_since(call, edits)) {
        Edit edit = arrpop(edits);
        const char *summary =
            call_format(call, "%s #%" PRId64 " (%s)", call->name, edit.number, edit.summary);
        edit.summary = arena_copy_text(&edit.arena, summary);
        edit.kind = (EditKind)call->command->variant;
        edit.about = edit.number;
        notify(call->actor, "You $1.", edit.summary);
        editor_apply(call, &edit);
    }
    edits_free(edits);
}

const Command command_undo = {
    .name = "undo",
    .summary = N_("Take back your last edit of what is open or, outside the editor, of anything."),
    .run = undo_or_redo,
    .role = ROLE_BUILDER,
    .variant = EDIT_UNDO,
};

const Command command_redo = {
    .name = "redo",
    .summary = N_("Make again the edit that you last undid."),
    .run = undo_or_redo,
    .role = ROLE_BUILDER,
    .variant = EDIT_REDO,
};
