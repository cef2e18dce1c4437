// The requests of the builders' page, which come through GMCP. Each stands for a command of the
// game's, and is open only to those who have that. docs/web-editor.md lists them.
#pragma once

#include "commands/build/session.h"
#include "commands/gmcp.h"

typedef struct PageRequest {
    Call call;           // as if the command had been typed, outside any editor
    const json_t *data;  // all that was sent
    Definition *subject; // what its `kind` and `key` name, if it needs one
    json_t *reply;       // an object, to which a handler adds
} PageRequest;

// Returns false if it is refused. What the actor is told meanwhile goes in the reply.
typedef bool RequestHandler(PageRequest *request);

// Returns a member of what was sent; "" if it is no text. The second drops control characters.
const char *request_text(const PageRequest *request, const char *name);
const char *request_line(const PageRequest *request, const char *name);

// Whether the actor has a command of that name.
bool request_may(const PageRequest *request, const char *command);

// Takes the value.
void request_reply(const PageRequest *request, const char *name, json_t *value);

// Returns an object of a definition's `kind`, `key` and `name`.
json_t *json_definition(const Definition *definition);

// Returns a list of objects with `severity`, `definition`, `field` and `cause`.
json_t *json_findings(const Findings *findings);

// Returns a definition's own lines and texts, as they are after inheritance, with their styles.
json_t *json_texts(const Definition *definition);

// tables.c
RequestHandler request_tables;

// definitions.c
RequestHandler request_list, request_get, request_try, request_save, request_create,
    request_history, request_check;

// rooms.c
RequestHandler request_rooms, request_who, request_dig, request_exit;

// recipes.c
RequestHandler request_recipes, request_economy;

// translate.c: returns a list of what a text, in markup, is for an area in each language but the
// game's own. Each has `code`, `name` and `usual`; and `key` and `text`, if the area defines it.
json_t *json_translated(Content *content, const Definition *area, const char *markup);

// floors.c
RequestHandler request_layout, request_tiled;
