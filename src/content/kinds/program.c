#include "content/kinds/program.h"

#include "content/kinds/game.h"
#include "content/kinds/room.h"
#include "content/kinds/shapes.h"
#include "features/feature.h"

#include <string.h>

// clang-format off
const char *const trigger_names[] = {
#define X(name, word, hearers, help) word,
    EVENTS(X)
#undef X
#define X(name, word, hearers, help) "before_" word,
    FORBIDDABLE_EVENTS(X)
#undef X
    NULL,
};

const EventInfo event_info[EVENT_COUNT] = {
#define X(name, word, hearers, help) {hearers, help},
    EVENTS(X)
#undef X
};
// clang-format on

static const Field program_fields[] = {
    {MEMBER(Program, code), VALUE_CODE, .rules = FIELD_REQUIRED, .help = "The program."},
    {MEMBER(Program, every), VALUE_INTEGER, .least = 1, .most = WEEK, .initial = 60,
     .help = "For `timer`, the seconds between runs."},
    {MEMBER(Program, chance), VALUE_INTEGER, .most = 100, .initial = 100,
     .help = "The percentage of times that it runs."},
    {MEMBER(Program, words), VALUE_LITERAL, FIELD_LIST, .rules = FIELD_TYPED,
     .help = "It runs only if `text` has one of these words or phrases; or for `command`, if the "
             "command is one, or is typed with the start of one that ends in `*`."},
    {MEMBER(Program, below), VALUE_INTEGER, .most = 100,
     .help = "For `hurt`, it runs only as hit points fall below this percentage."},
    {MEMBER(Program, at), VALUE_INTEGER, .least = -1, .most = 23, .initial = -1,
     .help = "For `hour`, the only one at which it runs; -1 for all."},
    {MEMBER(Program, least), VALUE_MONEY,
     .help = "For `bribe`, it runs only for this much or more."},
    {MEMBER(Program, single), VALUE_FLAG,
     .help = "Whether it is left out while its last run on this entity waits, as a `timer` always "
             "is; and when its own doing would set it off."},
};

const Shape program_shape = {SHAPE("program", Program, program_fields), .shorthand = true};

static const Field library_fields[] = {
    {MEMBER(Library, code), VALUE_CODE, .rules = FIELD_REQUIRED,
     .help = "What `require` runs. Its result is what that returns."},
    {MEMBER(Library, description), VALUE_TEXT, .help = "What it is for, for builders."},
    NOTES_FIELD,
};

static const Shape library_shape = {SHAPE("library", Library, library_fields)};
KindInfo library_kind = {"library", "libraries", .shape = &library_shape};

const Definition *code_confines(const Code *code) {
    const Definition *area = code->from->area;
    return area && !as_area(area)->trusted ? area : NULL;
}

bool event_is_forbiddable(EventKind kind) {
    return (size_t)EVENT_COUNT + kind + 1 < COUNT_OF(trigger_names);
}

bool code_may_wait(const char *text) {
    return strstr(text, "wait") || strstr(text, "ask") || strstr(text, "require");
}

Programs programs_of(const Definition *definition) {
    if (definition->kind->types) {
        return as_thing(definition)->programs;
    }
    if (definition->kind == KIND_RULES) {
        return ((const Rules *)definition->data)->programs;
    }
    return definition->kind == KIND_AREA ? as_area(definition)->programs : (Programs){0};
}

size_t program_trigger(const char *key) {
    const size_t length = strcspn(key, ":");
    size_t place = 0;
    while (trigger_names[place] &&
           (strncmp(trigger_names[place], key, length) != 0 || trigger_names[place][length])) {
        place++;
    }
    return place;
}

bool program_is_for(const Program *program, EventKind event, bool before) {
    const char *trigger = trigger_names[event + (before ? EVENT_COUNT : 0)];
    return *program->key == *trigger && strncmp(program->key, trigger, strlen(trigger)) == 0 &&
           strchr(":", program->key[strlen(trigger)]) && program->code;
}

const Program *thing_program(const Definition *definition, EventKind event, bool before) {
    const Programs programs = programs_of(definition);
    EACH (program, programs) {
        if (program_is_for(program, event, before)) {
            return program;
        }
    }
    return NULL;
}

const Api *const *api_rows(void) {
    static const Api **rows;
    if (!rows) {
        EACH_FEATURE (feature, api) {
            EACH_LISTED (table, feature->api) {
                for (const Api *row = *table; row->name; row++) {
                    arrput(rows, row);
                }
            }
        }
    }
    return rows;
}

const Api *api_named(ApiKind kind, const char *name, size_t length) {
    const Api *const *rows = api_rows();
    EACH_IN (row, rows) {
        if ((*row)->kind == kind && strncmp((*row)->name, name, length) == 0 &&
            !(*row)->name[length]) {
            return *row;
        }
    }
    return NULL;
}
