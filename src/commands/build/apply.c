// Makes a planned edit live: checks that it is allowed, applies it, and tells the builders.
#include "base/styled.h"
#include "commands/build/session.h"
#include "content/editing/source.h"
#include "features/feature.h"
#include "rules/beings/presence.h"
#include "rules/programs/program.h"
#include "rules/rooms/activity.h"
#include "world/perception.h"

#include <string.h>
#include <sys/param.h>

enum { CHANGES_SHOWN = 8, FINDINGS_SHOWN = 8, SUMMARY_LIMIT = 100 };

Edit editor_begin_edit(const Call *call) {
    const char *end = call->line;
    for (size_t i = 0; i < SUMMARY_LIMIT && *end; i++) {
        styled_step(&end);
    }
    const char *summary =
        call_format(call, "%.*s%s", (int)(end - call->line), call->line, *end ? "..." : "");
    return edit_begin(entity_name(call->actor), summary);
}

static void add_change(const Argument *argument, Buffer *out) {
    const Change *change = argument->subject;
    const Definition *definition = change->definition;
    if (change->new_key) {
        sentence_add(out, "$1 $2 is now $3.\n", definition->kind->name, change->old_key,
                     change->new_key);
    } else {
        sentence_add(out,
                     !change->before && !definition->built_in ? N_("$1 is new.\n")
                     : !change->after                         ? N_("$1 is deleted.\n")
                                                              : "$1:\n",
                     arg_definition(definition));
    }
    if (change->after) {
        source_diff(definition->kind, change->before ? change->before : definition->built_in,
                    change->after, out);
    }
}

Argument arg_change(const Change *change) {
    return (Argument){add_change, .subject = change};
}

void editor_add_findings(const Findings *findings, bool with_files, Buffer *out) {
    EACH_IN (finding, findings->kept) {
        Finding shown = *finding;
        shown.file = with_files ? finding->file : "";
        Buffer text = {0};
        finding_describe(&shown, &text);
        sentence_add(out,
                     shown.severity == SEVERITY_ERROR ? N_("Error: $1\n") : N_("Warning: $1\n"),
                     arg_taken(&text));
    }
}

static void tell_findings(const Call *call, Findings *findings) {
    Buffer screen = {0};
    const size_t count = findings->counts[SEVERITY_ERROR] + findings->counts[SEVERITY_WARNING];
    ARRAY_TRUNCATE(findings->kept, MIN(arrlenu(findings->kept), (size_t)FINDINGS_SHOWN));
    editor_add_findings(findings, false, &screen);
    if (count > FINDINGS_SHOWN) {
        sentence_add(&screen, "There are $1 more.\n", count - FINDINGS_SHOWN);
    }
    if (findings->counts[SEVERITY_ERROR] > 0) {
        buffer_add(&screen, N_("Nothing is changed."));
    }
    notify_screen(call->actor, &screen);
}

static void tell_builders(const Call *call, const Edit *edit) {
    Buffer screen = {0};
    const size_t count = arrlenu(edit->changes);
    EACH_OF (change, edit->changes, MIN(count, (size_t)CHANGES_SHOWN)) {
        sentence_add(&screen, "Saved: $1", arg_change(change));
    }
    if (count > CHANGES_SHOWN) {
        sentence_add(&screen, "And $1 more.", count - CHANGES_SHOWN);
    }
    notify_screen(call->actor, &screen);
    Entity **characters = characters_in_game(call->world);
    EACH_IN (other, characters) {
        const Change *change =
            *other == call->actor ? NULL : edit_change(edit, editor_subject(call->world, *other));
        if (change) {
            sentence_add(&screen, "{bold}$1 has changed what you are editing{/}: $2",
                         can_know_of(*other, call->actor) ? edit->author : N_("Someone"),
                         arg_change(change));
            notify_screen(*other, &screen);
        }
    }
    arrfree(characters);
}

// Brings the world into line with an edit. Whoever is in a room that has gone is put in another
// that the edit touched, if there is one.
static void update_world(World *world, const Edit *edit, Definition *const *rebuilt) {
    const Definition *fallback = NULL;
    bool displaces = false;
    EACH_IN (change, edit->changes) {
        const Kind kind = change->definition->kind;
        if (kind == KIND_ROOM && change->after) {
            fallback = change->definition;
        }
        displaces = displaces || kind == KIND_AREA ||
                    (kind == KIND_ROOM && (!change->after || change->new_key));
        if (change->new_key) {
            const KeySwap swap = {kind, change->old_key, change->new_key};
            FEATURES_CALL(renamed, world, &swap);
        }
    }
    FEATURES_CALL(content_changed, world);
    if (displaces) {
        presence_evacuate(world, fallback);
    }
    EACH_IN (definition, rebuilt) {
        program_forget_fault(world, *definition);
        activity_take_up(world, *definition);
    }
}

static bool is_permitted(const Call *call, const Edit *edit) {
    const World *world = call->world;
    const bool admin = character_role(call->actor) >= ROLE_ADMIN;
    const Definition *start = *world->start_room ? world_start_room(world) : NULL;
    EACH_IN (change, edit->changes) {
        const Definition *definition = change->definition;
        const Field *restricted =
            admin ? NULL : source_restricted(definition->kind, change->before, change->after);
        if (!editor_may_edit(call, definition) ||
            (change->new_key &&
             !editor_may_edit(call,
                              content_slot(world->content, definition->kind, change->new_key)))) {
            return false;
        }
        if (restricted) {
            return refuse(call->actor, "Only an admin can change $1.", restricted->name);
        }
        if (definition->kind == KIND_AREA && !change->after && !admin) {
            return refuse(call->actor, "Only an admin can change that.");
        }
        if (start && (definition == start || definition == start->area) &&
            (change->new_key || !change->after)) {
            return refuse(call->actor,
                          "The server's start_room setting depends on $1, so change that first.",
                          definition->key);
        }
    }
    return true;
}

static bool changes_nothing(const Edit *edit) {
    EACH_IN (change, edit->changes) {
        if (change->new_key || !change->after || !definition_exists(change->definition) ||
            strcmp(change->after, definition_source(change->definition)) != 0) {
            return false;
        }
    }
    return edit->kind == EDIT_MADE;
}

// Takes the edit, and applies it. If it is refused, nobody is told: the reasons are in `findings`.
static bool try_apply(const Call *call, Edit *edit, Findings *findings) {
    if (changes_nothing(edit)) {
        edit_free(edit);
        notify(call->actor, "It is like that already.");
        return true;
    }
    Definition **rebuilt = NULL;
    findings->strict = true;
    edit->by_builder = character_role(call->actor) < ROLE_ADMIN;
    const bool applied = edit_apply(call->world->content, edit, findings, &rebuilt);
    if (applied) {
        tell_builders(call, edit);
        update_world(call->world, edit, rebuilt);
    }
    arrfree(rebuilt);
    return applied;
}

bool editor_apply(const Call *call, Edit *edit) {
    if (!is_permitted(call, edit)) {
        edit_free(edit);
        return false;
    }
    Findings findings = {0};
    const bool applied = try_apply(call, edit, &findings);
    tell_findings(call, &findings);
    findings_free(&findings);
    return applied;
}

static const Field *unfinished_flag(Kind kind) {
    const Shape *shape = kind->shape;
    EACH_OF (field, shape->fields, shape->count) {
        if (field->rules & FIELD_UNFINISHED) {
            return field;
        }
    }
    return NULL;
}

// Applies a source without the flag that marks it as unfinished. False if it still needs that.
static bool put_finished(const Call *call, Definition *definition, const char *source,
                         const Field *flag) {
    char *whole = source_with(definition->kind, source, flag->name, NULL);
    Edit edit = editor_begin_edit(call);
    Findings findings = {0};
    edit_put(&edit, call->world->content, definition, whole);
    const bool done = try_apply(call, &edit, &findings);
    if (done) {
        tell_findings(call, &findings);
    }
    findings_free(&findings);
    free(whole);
    return done;
}

bool editor_put(const Call *call, Definition *definition, const char *source) {
    if (!editor_may_edit(call, definition)) {
        return false;
    }
    const Field *flag = source ? unfinished_flag(definition->kind) : NULL;
    if (flag && put_finished(call, definition, source, flag)) {
        return true;
    }
    char *flagged = flag ? source_with(definition->kind, source, flag->name, json_true()) : NULL;
    Edit edit = editor_begin_edit(call);
    edit_put(&edit, call->world->content, definition, flagged ? flagged : source);
    const bool done = editor_apply(call, &edit);
    free(flagged);
    return done;
}
