// Building in a browser. The page, data/web/build, is one more front to the in-game editor: its
// requests are checked as commands are, and change the world only through the editor's functions.
#include "features/feature.h"

#include "commands/build/editor.h"
#include "request.h"
#include "rules/programs/program.h"
#include "world/beings/character.h"
#include "world/storage/component.h"
#include "world/storage/report.h"

#include <string.h>

enum { REQUEST_LIMIT = 2 * 1024 * 1024, ARGUMENT_LIMIT = 200 };

// Runs the command itself, with any subject and `argument`.
static bool run_command(PageRequest *request) {
    Call *call = &request->call;
    const size_t edits = arrlenu(call->world->content->pending_edits);
    call->command->run(call);
    return arrlenu(call->world->content->pending_edits) > edits;
}

// Players have a `delete` too, so having that is not enough; but it can be denied.
static bool request_delete(PageRequest *request) {
    const Call *call = &request->call;
    if (!request_may(request, "delete")) {
        return refuse(call->actor, "The command '$1' has been taken from you.", "delete");
    }
    const size_t edits = arrlenu(call->world->content->pending_edits);
    manage_delete(call);
    return arrlenu(call->world->content->pending_edits) > edits;
}

static bool request_rename(PageRequest *request) {
    if (!*request_line(request, "argument")) {
        return refuse(request->call.actor, "That needs a new id.");
    }
    const bool renamed = run_command(request);
    request_reply(request, "made", json_definition(request->subject));
    return renamed;
}

static bool request_copy(PageRequest *request) {
    const bool copied = run_command(request);
    const Definition *made = editor_subject(request->call.world, request->call.actor);
    request_reply(request, "made", made ? json_definition(made) : json_null());
    return copied;
}

typedef enum Needs {
    NEEDS_SUBJECT = 1 << 0, // which exists
    NEEDS_SLOT = 1 << 1,    // a subject that may have been deleted
    NEEDS_AUDIT = 1 << 2,   // it changes something
} Needs;

static const struct Handler {
    const char *name;
    const char *command;
    RequestHandler *run;
    uint32_t needs;
} handlers[] = {
    {"tables", "edit", request_tables, 0},
    {"list", "dlist", request_list, 0},
    {"get", "edit", request_get, NEEDS_SUBJECT},
    {"try", "edit", request_try, NEEDS_SUBJECT},
    {"save", "edit", request_save, NEEDS_SUBJECT | NEEDS_AUDIT},
    {"create", "edit", request_create, NEEDS_AUDIT},
    {"delete", "edit", request_delete, NEEDS_SUBJECT | NEEDS_AUDIT},
    {"rename", "rename", request_rename, NEEDS_SUBJECT | NEEDS_AUDIT},
    {"copy", "copy", request_copy, NEEDS_SUBJECT | NEEDS_AUDIT},
    {"history", "history", request_history, NEEDS_SLOT},
    {"revert", "revert", run_command, NEEDS_SLOT | NEEDS_AUDIT},
    {"undo", "undo", run_command, NEEDS_AUDIT},
    {"redo", "redo", run_command, NEEDS_AUDIT},
    {"check", "check", request_check, 0},
    {"rooms", "edit", request_rooms, 0},
    {"who", "goto", request_who, 0},
    {"dig", "dig", request_dig, NEEDS_SUBJECT | NEEDS_AUDIT},
    {"exit", "edit", request_exit, NEEDS_SUBJECT | NEEDS_AUDIT},
    {"recipes", "rectree", request_recipes, 0},
    {"economy", "economy", request_economy, 0},
    {"layout", "preview", request_layout, NEEDS_SUBJECT},
    {"tiled", "edit", request_tiled, NEEDS_SUBJECT},
};

static const struct Handler *handler_named(const char *name) {
    EACH_OF (handler, handlers, COUNT_OF(handlers)) {
        if (strcmp(handler->name, name) == 0) {
            return handler;
        }
    }
    return NULL;
}

static bool find_subject(PageRequest *request, uint32_t needs) {
    const Call *call = &request->call;
    const Kind kind = kind_named(request_text(request, "kind"));
    const char *key = request_line(request, "key");
    if (!(needs & NEEDS_SUBJECT) && !(needs & NEEDS_SLOT && *key)) {
        return true;
    }
    request->subject =
        kind ? table_get(&call->world->content->kinds[kind->number].by_key, key) : NULL;
    if (!request->subject || (needs & NEEDS_SUBJECT && !definition_exists(request->subject))) {
        return refuse(call->actor, "There is no such definition as '$1'.", arg_clipped(key, 80));
    }
    return true;
}

// Gives the call the words that would have been typed, which are what the history and the audit
// show.
static void fill_call_text(PageRequest *request, const struct Handler *handler) {
    Call *call = &request->call;
    const Definition *subject = request->subject;
    const char *named = subject ? call_format(call, "%s %s%s", subject->kind->name,
                                              subject->area ? "" : ":", subject->key)
                                : "";
    const char *rest = request_line(request, "argument");
    call->name = handler->command;
    call->argument = text_trim(call_format(call, "%s %s", named, rest));
    call->line = text_trim(call_format(call, "%s %s", handler->name, call->argument));
    const Kind kind = kind_named(request_text(request, "kind"));
    if (handler->run == request_create && kind) {
        call->line = call_format(call, "create %s%s%s, in %s", kind->name, *rest ? " " : "", rest,
                                 editor_area(call->actor) ? editor_area(call->actor)->key : "none");
    }
}

static bool handle(PageRequest *request) {
    Call *call = &request->call;
    const struct Handler *handler = handler_named(request_text(request, "do"));
    if (!handler) {
        return refuse(call->actor, "There is no such request.");
    }
    call->command = command_named_for(handler->command, call->actor);
    if (!request_may(request, handler->command)) {
        return refuse(call->actor, "You do not have the command '$1', which that stands for.",
                      handler->command);
    }
    if (command_is_sanctioned(call, SANCTION_FREEZE) || !find_subject(request, handler->needs)) {
        return false;
    }
    if (strlen(request_line(request, "argument")) > ARGUMENT_LIMIT) {
        return refuse(call->actor, "That is too long.");
    }
    fill_call_text(request, handler);
    if (handler->needs & NEEDS_AUDIT) {
        message_overhear(call->actor, "%>", call->line);
        report_file(call->world, REPORT_AUDIT, call->actor, "in the browser: %s", call->line);
    }
    return handler->run(request);
}

static void set_language(const Entity *actor, Language *language) {
    Listener *listener = actor->being.character->listener;
    if (listener) {
        listener->language = language;
    }
    language_use(language);
}

// Whatever the builder has open in the game is set aside meanwhile. So is their language, since the
// page shows texts as they were written, and finds a refusal's fields by its English.
static json_t *answer_request(World *world, Entity *actor, const json_t *data) {
    Character *character = actor->being.character;
    const EditorSession editor = character->editor;
    Buffer said = {0};
    int steps = 0;
    PageRequest request = {{world, .actor = actor, .steps = &steps}, data, .reply = json_object()};
    character->editor = (EditorSession){
        .area = content_find(world->content, KIND_AREA, NULL, request_text(&request, "area")),
        .opened_in = actor->holder->definition};
    character->captured = &said;
    set_language(actor, NULL);
    const bool done = handle(&request);
    set_language(actor, character_language(world, actor));
    character->captured = NULL;
    character->editor = editor;
    programs_run(world);
    request_reply(&request, "id", json_integer(json_integer_value(json_object_get(data, "id"))));
    request_reply(&request, "ok", json_boolean(done));
    request_reply(&request, "said", json_take_plain(&said));
    return request.reply;
}

// A request that is too long for one message comes in parts, which are gathered here.
static const Component parts_component = {.table.size = sizeof(Buffer)};

static void forget_parts(World *world, Entity *character) {
    (void)world;
    if (((const Buffer *)component_of(character, &parts_component))->bytes) {
        buffer_free(component_use(character, &parts_component));
    }
}

static json_t *take_part(World *world, Entity *actor, const json_t *data) {
    Buffer *parts = component_use(actor, &parts_component);
    if (json_is_true(json_object_get(data, "first"))) {
        buffer_free(parts);
    }
    if (parts->length <= REQUEST_LIMIT && character_role(actor) > ROLE_PLAYER) {
        buffer_add(parts, json_string_value(json_object_get(data, "part")));
    }
    const json_t *id = json_object_get(data, "id");
    if (!id) {
        return NULL;
    }
    json_t *whole = parts->length <= REQUEST_LIMIT ? json_loads(buffer_text(parts), 0, NULL) : NULL;
    buffer_free(parts);
    json_t *reply = whole ? answer_request(world, actor, whole)
                          : json_pack("{sb ss}", "ok", false, "said",
                                      N_("That could not be read, or is past the limit of 2 MB."));
    json_object_set_new(reply, "id", json_integer(json_integer_value(id)));
    json_decref(whole);
    return reply;
}

static json_t *answer(World *world, Entity *actor, const json_t *data) {
    if (json_is_string(json_object_get(data, "part"))) {
        return take_part(world, actor, data);
    }
    return answer_request(world, actor, data);
}

// The page reloads its data when this number changes, as it does with each edit.
static json_t *edition(World *world, Entity *character) {
    if (character_role(character) == ROLE_PLAYER) {
        return NULL;
    }
    return json_pack("{sI}", "edition", (json_int_t)world->content->edition);
}

static void forget_all_parts(World *world) {
    Entity **characters = characters_in_game(world);
    EACH_IN (character, characters) {
        forget_parts(world, *character);
    }
    arrfree(characters);
}

static const GmcpPackage build_package = {"Mudkiln.Build", 18, .answer = answer};
static const GmcpPackage edited_package = {"Mudkiln.Edited", 19, .state = edition};

const Feature web_olc_feature = {
    .name = "web_olc",
    .packages = LIST_OF(const GmcpPackage, &build_package, &edited_package),
    .stopping = forget_all_parts,
    .logged_out = forget_parts,
};
