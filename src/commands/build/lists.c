// Finding definitions.
#include "base/text.h"
#include "commands/build/editor.h"
#include "commands/build/session.h"
#include "commands/table.h"
#include "content/field.h"
#include "world/message.h"

#include <string.h>

enum { MOST_LISTED = 500 };

// Its `name`, if its kind has one.
static const char *name_of(const Definition *definition) {
    const Field *first = definition->kind->shape->fields;
    return strcmp(first->name, "name") == 0
               ? *(const char *const *)((const char *)definition->data + first->offset)
               : "";
}

static void add_entry(const Definition *definition, bool with_kind, size_t *count, Buffer *screen) {
    if (++*count > MOST_LISTED) {
        return;
    }
    buffer_add(screen, "  ");
    if (with_kind) {
        sentence_add(screen, "$1", arg_definition(definition));
    } else {
        buffer_add(screen, definition->id);
    }
    buffer_printf(screen, "%s%s\n", *name_of(definition) ? ": " : "", name_of(definition));
}

static void finish(const Call *call, size_t count, Buffer *screen) {
    if (count > MOST_LISTED) {
        sentence_add(screen, "  and $1 more; 'find' narrows them.", count - MOST_LISTED);
    }
    buffer_add(screen, count > 0 ? "" : N_("  none"));
    notify_screen(call->actor, screen);
}

static void list_kind(const Call *call, Kind kind, const char *where) {
    const bool game_wide = strcmp(where, ":") == 0;
    const Definition *area = game_wide ? NULL
                             : *where  ? editor_find(call, KIND_AREA, where)
                                       : editor_area(call->actor);
    if (!area && !game_wide) {
        return;
    }
    const Content *content = call->world->content;
    const References members = kind == KIND_AREA ? (References){content_all(content, kind),
                                                                arrlenu(content_all(content, kind))}
                                                 : content_in_area(content, kind, area);
    Buffer screen = {0};
    size_t count = 0;
    sentence_add(&screen, "The $1 of $2:\n", kind->plural,
                 area && kind != KIND_AREA ? area->key : N_("the game"));
    EACH (member, members) {
        add_entry(*member, false, &count, &screen);
    }
    finish(call, count, &screen);
}

void editor_list_kind(const Call *call) {
    list_kind(call, call->command->kind, call->argument);
}

LISTER(rlist, KIND_ROOM, N_("List an area's rooms, with their ids."));
LISTER(olist, KIND_ITEM, N_("List an area's items, with their ids."));
LISTER(mlist, KIND_MOBILE, N_("List an area's mobiles, with their ids."));
LISTER(alist, KIND_AREA, N_("List the areas, with their ids."));

static void list_any_kind(const Call *call) {
    Buffer word = {0};
    const char *where = call->argument;
    text_next_word(&where, &word);
    if (editor_kind(word.bytes)) {
        list_kind(call, editor_kind(word.bytes), where);
    } else {
        command_show_usage(call);
    }
    buffer_free(&word);
}

const Command command_dlist = {
    .name = "dlist",
    .usage = "KIND [AREA | :]",
    .summary = N_("List an area's definitions of any kind; with a colon, the game-wide ones."),
    .run = list_any_kind,
    .role = ROLE_BUILDER,
};

static void find(const Call *call) {
    Buffer word = {0};
    const char *rest = call->argument;
    text_next_word(&rest, &word);
    const Kind only = *rest ? editor_kind(word.bytes) : NULL;
    const char *wanted = only ? rest : call->argument;
    Buffer screen = {0};
    size_t count = 0;
    EACH_KIND (kind) {
        EACH_OF (each, content_all(call->world->content, kind),
                 !only || kind == only ? arrlenu(content_all(call->world->content, kind)) : 0) {
            if (strcasestr((*each)->id, wanted) || strcasestr(name_of(*each), wanted)) {
                add_entry(*each, true, &count, &screen);
            }
        }
    }
    finish(call, count, &screen);
    buffer_free(&word);
}

const Command command_find = {
    .name = "find",
    .alias = "vnum",
    .usage = "TEXT | KIND TEXT",
    .summary = N_("List the definitions, in any area, whose id or name has that in it."),
    .run = find,
    .role = ROLE_BUILDER,
};
