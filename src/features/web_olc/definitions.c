// Listing, reading, trying and saving definitions of any kind, and their history.
#include "commands/task.h"
#include "content/editing/source.h"
#include "content/kinds/program.h"
#include "request.h"
#include "rules/programs/program.h"
#include "world/beings/character.h"
#include "world/time/cost.h"

#include <string.h>
#include <sys/param.h>

enum {
    MOST_LISTED = 5000,
    MOST_FOUND = 40,
    USERS_LISTED = 30,
    EDITS_LISTED = 20,
    CHANGES_LISTED = 8
};

static bool may_edit(const Entity *actor, const Definition *definition) {
    return character_builds(actor, definition->kind->for_admins ? NULL : definition->area);
}

static void add_matches(const PageRequest *request, References among, const char *text, size_t most,
                        json_t *found) {
    EACH (each, among) {
        if (json_array_size(found) < most && (!*text || text_contains((*each)->key, text) ||
                                              text_contains(editor_name_of(*each), text))) {
            json_t *entry = json_definition(*each);
            json_object_set_new(entry, "mine", json_boolean(may_edit(request->call.actor, *each)));
            json_array_append_new(found, entry);
        }
    }
}

// With `text`, it finds the area's first, then the game-wide, and then other areas'.
bool request_list(PageRequest *request) {
    const Content *content = request->call.world->content;
    const Kind kind = kind_named(request_text(request, "kind"));
    const Definition *area = content_find(content, KIND_AREA, NULL, request_text(request, "area"));
    const char *text = request_line(request, "text");
    if (!kind || strlen(text) > 200) {
        return refuse(request->call.actor,
                      "That needs a kind, and no more than a few words to look for.");
    }
    const Definition **areas = content_all(content, KIND_AREA);
    json_t *found = json_array();
    if (kind == KIND_AREA) {
        add_matches(request, (References){areas, arrlenu(areas)}, text, MOST_LISTED, found);
    } else if (!json_object_get(request->data, "text")) {
        add_matches(request, content_in_area(content, kind, area), "", MOST_LISTED, found);
    } else {
        add_matches(request, content_in_area(content, kind, area), text, MOST_FOUND, found);
        if (area) {
            add_matches(request, content_in_area(content, kind, NULL), text, MOST_FOUND, found);
        }
        EACH_IN (other, areas) {
            if (*text && *other != area) {
                add_matches(request, content_in_area(content, kind, *other), text, MOST_FOUND,
                            found);
            }
        }
    }
    request_reply(request, "found", found);
    return true;
}

json_t *json_texts(const Definition *definition) {
    const Shape *shape = definition->kind->shape;
    json_t *texts = json_object();
    if (!definition->data) {
        return texts;
    }
    EACH_OF (field, shape->fields, shape->count) {
        if ((field->type == VALUE_LINE || field->type == VALUE_TEXT) &&
            field->plurality == FIELD_ONE && !(field->rules & FIELD_UNSTORED)) {
            const char *text =
                *(const char *const *)((const char *)definition->data + field->offset);
            json_object_set_new(texts, field->name, json_string(text ? text : ""));
        }
    }
    return texts;
}

bool request_get(PageRequest *request) {
    World *world = request->call.world;
    const Definition *subject = request->subject;
    const char *fault = program_fault(world, subject);
    json_t *users = json_array();
    if (request_may(request, "uses")) {
        EACH_OF (user, subject->users, MIN(arrlenu(subject->users), USERS_LISTED)) {
            json_array_append_new(users, json_definition(*user));
        }
    }
    request_reply(request, "source", source_expand(subject->kind, definition_source(subject)));
    request_reply(request, "inherited", source_inherited(world->content, subject));
    request_reply(request, "texts", json_texts(subject));
    request_reply(request, "users", users);
    request_reply(request, "mine", json_boolean(may_edit(request->call.actor, subject)));
    request_reply(request, "fault", json_plain(fault ? fault : ""));
    if (json_object_get(request->data, "original")) {
        request_reply(
            request, "translated",
            json_translated(world->content, subject->area, request_text(request, "original")));
    }
    return true;
}

// Returns the subject's source with the changes from `was` to `now`, which have the same few of its
// fields. Returns NULL, and the actor is told, if they may not edit it or the changes conflict.
static json_t *changed_source(const PageRequest *request) {
    if (!editor_may_edit(&request->call, request->subject)) {
        return NULL;
    }
    json_t *was = json_object_get(request->data, "was");
    json_t *now = json_object_get(request->data, "now");
    json_t *current = source_expand(request->subject->kind, definition_source(request->subject));
    json_t *merged = NULL;
    if (!json_is_object(was) || !json_is_object(now)) {
        notify(request->call.actor, "That needs the fields as they were, and as they are to be.");
    } else if (!source_merge(was, now, current, &merged)) {
        request_reply(request, "conflict", json_true());
        notify(request->call.actor, "Someone else has changed this meanwhile.");
    }
    json_decref(current);
    return merged;
}

typedef struct Trial {
    const Definition *definition;
    Findings *findings;
} Trial;

static void compile_code(const Field *field, const void *value, void *context) {
    const Trial *trial = context;
    const Code *code = field->type == VALUE_CODE && field->plurality == FIELD_ONE
                           ? *(const Code *const *)value
                           : NULL;
    Error error;
    if (code && !program_compiles(code, &error)) {
        findings_report(trial->findings, SEVERITY_ERROR, trial->definition, code->field, "%s",
                        error.text);
    }
}

bool request_try(PageRequest *request) {
    json_t *source = changed_source(request);
    if (!source) {
        return false;
    }
    Findings findings = {0};
    Definition tried =
        source_try(request->call.world->content, request->subject, source, &findings);
    if (tried.data) {
        shape_walk(tried.kind->shape, tried.data, compile_code,
                   &(Trial){request->subject, &findings});
    }
    request_reply(request, "findings", json_findings(&findings));
    request_reply(request, "texts", json_texts(&tried));
    arena_free(&tried.arena);
    findings_free(&findings);
    json_decref(source);
    return true;
}

bool request_save(PageRequest *request) {
    const Call *call = &request->call;
    json_t *written = changed_source(request);
    Error error;
    char *source = written ? source_from_tree(request->subject->kind, written, &error) : NULL;
    if (written && !source) {
        notify(call->actor, "Error: $1", error.text);
    }
    const bool saved = source && editor_put(call, request->subject, source);
    free(source);
    json_decref(written);
    request_get(request);
    return saved;
}

// `argument` is the new id, as after `create` in the game; and `now` has its fields, if it is not
// to be blank.
bool request_create(PageRequest *request) {
    Call *call = &request->call;
    const Kind kind = kind_named(request_text(request, "kind"));
    if (!kind) {
        return refuse(call->actor, "That needs a kind.");
    }
    // A colon alone asks for a game-wide one with a number.
    Definition *made = strcmp(call->argument, ":") == 0
                           ? editor_new_slot(call, kind, NULL, "")
                           : editor_new_slot(call, kind, editor_area(call->actor), call->argument);
    if (!made) {
        return false;
    }
    json_t *fields = json_object_get(request->data, "now");
    Error error;
    char *source = json_is_object(fields) ? source_from_tree(kind, fields, &error)
                                          : source_blank(kind, made->id);
    if (!source) {
        return refuse(call->actor, "Error: $1", error.text);
    }
    call->line = call_format(call, "create %s %s", kind->name, made->key);
    const bool done = editor_put(call, made, source);
    request_reply(request, "made", json_definition(made));
    free(source);
    return done;
}

static json_t *json_edit(const Edit *edit, bool with_differences) {
    json_t *changes = json_array();
    EACH_OF (change, edit->changes, MIN(arrlenu(edit->changes), CHANGES_LISTED)) {
        Buffer difference = {0};
        sentence_add(&difference, "$1",
                     with_differences ? arg_change(change) : arg_definition(change->definition));
        json_t *entry = json_definition(change->definition);
        json_object_update_new(
            entry, json_pack("{so sb sb}", "difference", json_take_plain(&difference), "before",
                             change->before != NULL, "after", change->after != NULL));
        json_array_append_new(changes, entry);
    }
    return json_pack("{sI so so so so}", "number", (json_int_t)edit->number, "at",
                     json_time(edit->at), "author", json_plain(edit->author), "summary",
                     json_plain(edit->summary), "changes", changes);
}

bool request_history(PageRequest *request) {
    const json_t *before = json_object_get(request->data, "before");
    const HistoryQuery query = {HISTORY_LATEST, NULL, request->subject,
                                before ? MAX(json_integer_value(before), 1) - 1 : INT64_MAX,
                                EDITS_LISTED};
    Edit *edits = editor_read_history(&request->call, query, N_("There are no edits to show."));
    json_t *list = json_array();
    EACH_IN (edit, edits) {
        json_array_append_new(list, json_edit(edit, request_may(request, "diff")));
    }
    request_reply(request, "edits", list);
    request_reply(request, "more", json_boolean(arrlenu(edits) == EDITS_LISTED));
    edits_free(edits);
    return true;
}

// Does one slice of `check`. While there is more, the reply has the `cursor` to send for the next.
bool request_check(PageRequest *request) {
    World *world = request->call.world;
    const json_t *given = json_object_get(request->data, "cursor");
    const char *kind = json_string_value(json_array_get(given, 0));
    CheckCursor cursor = {kind ? kind_named(kind) : KIND_AREA,
                          (size_t)json_integer_value(json_array_get(given, 1))};
    Findings findings = {.only_in = editor_area(request->call.actor), .strict = true};
    const Microseconds began = cost_clock(world);
    bool more = true;
    while (more && cost_clock(world) - began <= TURN_TIME) {
        more = content_check_next(world->content, &cursor, &findings);
    }
    if (more) {
        request_reply(
            request, "cursor",
            json_pack("[sI]", cursor.kind ? cursor.kind->name : "", (json_int_t)cursor.place));
    } else {
        programs_report_faults(world, &findings);
    }
    request_reply(request, "findings", json_findings(&findings));
    findings_free(&findings);
    return true;
}
