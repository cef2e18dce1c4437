#include "content/files/api_reference.h"

#include "content/kinds/program.h"

#include <string.h>

static const struct {
    const char *heading;
    const char *owner; // the class whose members they are, or NULL
} sections[API_KIND_COUNT] = {
    [API_VARIABLE] = {"Globals", NULL},
    [API_FUNCTION] = {"Functions", NULL},
    [API_PROPERTY] = {"What an entity has", "Entity"},
    [API_METHOD] = {"What an entity can do", "Entity"},
    [API_AREA] = {"`area`", "Area"},
    [API_GAME] = {"`game`", "Game"},
};

static const ApiKind order[] = {API_VARIABLE, API_FUNCTION, API_PROPERTY,
                                API_METHOD,   API_AREA,     API_GAME};

// A bar would end a cell of a table.
static void add_cell(Buffer *page, const char *text) {
    for (; *text; text++) {
        buffer_add(page, *text == '|' ? "\\" : "");
        buffer_add_byte(page, *text);
    }
}

static void add_hearers(Buffer *page, uint32_t hearers) {
    static const char *const names[] = {
        "`item`",        "`target`",    "`actor`", "the room, its area, the game",
        "mobiles there", "items there", "gear",    "what is carried"};
    const char *between = "";
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (hearers >> i & 1U) {
            buffer_printf(page, "%s%s", between, names[i]);
            between = ", ";
        }
    }
}

static void add_triggers(Buffer *page) {
    buffer_add(
        page,
        "## Triggers\n\nGear is that of `target` where that hears, and otherwise `actor`'s.\n\n| "
        "trigger | `before_` | runs on | when |\n| --- | --- | --- | --- |\n");
    for (EventKind kind = 0; kind < EVENT_COUNT; kind++) {
        buffer_printf(page, "| `%s` | %s | ", trigger_names[kind],
                      event_is_forbiddable(kind) ? "yes" : "");
        if (kind == EVENT_HOUR || kind == EVENT_TIMER) {
            buffer_add(page, "anything");
        } else {
            add_hearers(page, event_info[kind].hearers);
        }
        buffer_printf(page, " | %s |\n", event_info[kind].help);
    }
}

void api_add_call(Buffer *out, const Api *row) {
    const char *const marks[API_KIND_COUNT] = {
        [API_METHOD] = ":", [API_PROPERTY] = ".", [API_AREA] = "area:", [API_GAME] = "game:"};
    buffer_printf(out, "%s%s", marks[row->kind] ? marks[row->kind] : "", row->name);
    if (row->parameters) {
        buffer_printf(out, "(%s)", row->parameters);
    }
}

void api_add_reference(Buffer *page) {
    Buffer call = {0};
    add_triggers(page);
    EACH_OF (kind, order, COUNT_OF(order)) {
        buffer_printf(page, "\n## %s\n\n| name | gives | meaning |\n| --- | --- | --- |\n",
                      sections[*kind].heading);
        EACH_IN (each, api_rows()) {
            if ((*each)->kind == *kind) {
                buffer_truncate(&call, 0);
                api_add_call(&call, *each);
                buffer_add(page, "| `");
                add_cell(page, call.bytes);
                buffer_add(page, "` | ");
                add_cell(page, (*each)->returns ? (*each)->returns : "");
                buffer_printf(page, " | %s |\n", (*each)->help);
            }
        }
    }
    buffer_free(&call);
}

static void add_function_stub(Buffer *lua, const Api *row) {
    const char *owner = sections[row->kind].owner;
    Buffer names = {0};
    buffer_printf(lua, "\n---%s\n", row->help);
    for (const char *at = row->parameters; *at; at += strspn(at, ", ")) {
        const int name = (int)strcspn(at, ":");
        const int whole = (int)strcspn(at, ",");
        buffer_printf(lua, "---@param %.*s%.*s\n", name, at, whole - name - 1, at + name + 1);
        buffer_printf(&names, "%s%.*s", names.length > 0 ? ", " : "", (int)strcspn(at, "?:"), at);
        at += whole;
    }
    if (row->returns) {
        buffer_printf(lua, "---@return %s\n", row->returns);
    }
    buffer_printf(lua, "function %s%s%s(%s) end\n", owner ? owner : "", owner ? ":" : "", row->name,
                  buffer_text(&names));
    buffer_free(&names);
}

void api_add_stubs(Buffer *lua) {
    buffer_add(lua, "---@meta\n-- The API of Mudkiln's programs, as `mudkiln api --stubs` writes "
                    "it.\n\n---@class Entity\n");
    EACH_IN (each, api_rows()) {
        if ((*each)->kind == API_PROPERTY) {
            buffer_printf(lua, "---@field %s %s # %s\n", (*each)->name, (*each)->returns,
                          (*each)->help);
        }
    }
    buffer_add(lua, "local Entity = {}\n\n---@class Area\nlocal Area = {}\n\n---@class Game\nlocal "
                    "Game = {}\n");
    EACH_IN (each, api_rows()) {
        const Api *row = *each;
        if (row->kind == API_VARIABLE) {
            buffer_printf(lua, "\n---%s\n---@type %s\n%s = nil\n", row->help, row->returns,
                          row->name);
        } else if (row->parameters) {
            add_function_stub(lua, row);
        }
    }
}
