// The program that starts a mobile program, or one of SMAUG's on a room or an object.
#include "base/text.h"
#include "writer.h"

#include <inttypes.h>
#include <string.h>

typedef enum ArgumentKind {
    ARGUMENT_CHANCE,
    ARGUMENT_WORDS,
    ARGUMENT_HOUR,
    ARGUMENT_COINS,
    ARGUMENT_HEALTH,
    ARGUMENT_GIFT,
    ARGUMENT_EXIT,
    ARGUMENT_COMMAND
} ArgumentKind;

typedef struct ProgramType {
    const char *holders; // w, m and o, for a room, a mobile and an object
    const char *names;   // without "_prog"
    const char *trigger;
    ArgumentKind argument;
    const char *options;  // for the library's `run`
    const char *commands; // that set it off, with "|" between; or NULL
} ProgramType;

#define NAMED "command = true, named = true"

static const ProgramType types[] = {
    {"wm", "act", "act", ARGUMENT_WORDS, .options = ""},
    {"wmo", "speech|speechiw", "speech", ARGUMENT_WORDS, .options = ""},
    {"m", "rand|random|randiw", "timer", ARGUMENT_CHANCE, .options = "idle = true"},
    {"wo", "rand|random|randiw", "timer", ARGUMENT_CHANCE, .options = ""},
    {"mo", "fight", "fight", ARGUMENT_CHANCE, .options = ""},
    {"m", "hitprcnt|hpcnt", "fight", ARGUMENT_HEALTH, .options = ""},
    {"wm", "death|rdeath", "death", ARGUMENT_CHANCE, .options = "death = true"},
    {"m", "greet", "greet", ARGUMENT_CHANCE, .options = "greets = true"},
    {"m", "all_greet|grall", "enter", ARGUMENT_CHANCE, .options = "greets = true, idle = true"},
    {"wo", "greet|entry|enter|rgreet", "enter", ARGUMENT_CHANCE, .options = "greets = true"},
    {"m", "entry", "arrive", ARGUMENT_CHANCE, .options = ""},
    {"w", "leave", "before_leave", ARGUMENT_CHANCE, .options = "before = true"},
    {"m", "exit|exall", "before_leave", ARGUMENT_EXIT,
     .options = "before = true, forbids = true, idle = true"},
    {"m", "give", "give", ARGUMENT_GIFT, .options = ""},
    {"m", "bribe", "bribe", ARGUMENT_COINS, .options = ""},
    {"m", "kill", "attack", ARGUMENT_CHANCE, .options = ""},
    {"m", "delay", "timer", ARGUMENT_CHANCE, .options = "delay = true"},
    {"wm", "time|hour", "hour", ARGUMENT_HOUR, .options = ""},
    {"wm", "login", "login", ARGUMENT_CHANCE, .options = ""},
    {"mo", "load", "spawn", ARGUMENT_CHANCE, .options = ""},
    {"wmo", "command|cmd", "command", ARGUMENT_COMMAND, .options = "command = true"},
    {"o", "wear", "wear", ARGUMENT_CHANCE, .options = ""},
    {"o", "remove", "remove", ARGUMENT_CHANCE, .options = ""},
    {"o", "get", "get", ARGUMENT_CHANCE, .options = ""},
    {"o", "drop", "drop", ARGUMENT_CHANCE, .options = ""},
    {"o", "use|zap", "use", ARGUMENT_CHANCE, .options = ""},
    {"o", "exa|look", "command", ARGUMENT_CHANCE, NAMED ", passes = true", "examine|look"},
    {"o", "sac", "command", ARGUMENT_CHANCE, NAMED ", passes = true", "sacrifice"},
    {"o", "push", "command", ARGUMENT_CHANCE, NAMED, "push"},
    {"o", "pull", "command", ARGUMENT_CHANCE, NAMED, "pull"},
    {"w", "sleep", "command", ARGUMENT_CHANCE, "command = true, passes = true", "sleep"},
    {"w", "rest", "command", ARGUMENT_CHANCE, "command = true, passes = true", "rest"},
};

// What is being put together for one program.
typedef struct Start {
    DikuWorld *diku;
    const char *trigger;
    const char *options;
    json_t *program;
} Start;

static void add_option(Start *start, const char *option) {
    start->options =
        diku_printf(start->diku, "%s%s%s", start->options, *start->options ? ", " : "", option);
}

static void add_word(Start *start, const char *text, size_t length) {
    enum { WORD_LIMIT = 190 };
    Buffer clean = {0};
    text_add_printable(&clean, text_trim(arena_copy(&start->diku->arena, text, length)));
    if (clean.length > 0 && clean.length < WORD_LIMIT) {
        json_array_append_new(list_in(start->program, "words"), json_string(clean.bytes));
    }
    buffer_free(&clean);
}

// Programs watch for their own server's words for coming and going, which here are triggers.
static bool take_movement(Start *start, const char *phrase) {
    static const char *const arrivals[] = {"arrives",    "has arrived", "in from",
                                           "from above", "from below",  "from the"};
    const char *way = strcasestr(phrase, "above")   ? "up"
                      : strcasestr(phrase, "below") ? "down"
                                                    : NULL;
    for (Direction direction = 0; direction < DIRECTION_NONE; direction++) {
        if (text_has_word(phrase, directions[direction].word)) {
            way = directions[direction].word;
        }
    }
    if (strcasestr(phrase, "has entered the game")) {
        start->trigger = "login";
        return true;
    }
    EACH_OF (words, arrivals, COUNT_OF(arrivals) - !way) {
        if (strcasestr(phrase, *words)) {
            start->trigger = "enter";
            if (way) {
                add_option(start, diku_printf(start->diku, "from = '%s'", way));
            }
            return true;
        }
    }
    const bool leaves = text_has_word(phrase, "leaves") || text_has_word(phrase, "flys");
    if (way && (leaves || strlen(phrase) <= strlen(way) + 1)) {
        start->trigger = "leave";
        add_option(start, diku_printf(start->diku, "from = '%s'", way));
        return true;
    }
    return false;
}

// ROM's argument is a phrase. Merc's is a list of words, or "p" and a phrase.
static void add_words(Start *start, const char *argument, bool is_phrase) {
    if (text_starts_with(argument, "p ")) {
        argument += strlen("p ");
        is_phrase = true;
    }
    if (text_equal(start->trigger, "act") && is_phrase && take_movement(start, argument)) {
        return;
    }
    while (*argument) {
        const size_t length = is_phrase ? strlen(argument) : strcspn(argument, " ");
        add_word(start, argument, length);
        argument = text_skip_spaces(argument + length);
    }
}

static void add_conditions(Start *start, const ProgramType *type, const Attachment *attached) {
    enum { PULSE_SECONDS = 4 };
    const char *argument = text_trim(arena_copy_text(&start->diku->arena, attached->argument));
    const int64_t number = clamp(strtoll(argument, NULL, 10), 0, INT32_MAX);
    const Direction way = direction_numbered(number, DIALECT_ROM);
    if (type->argument == ARGUMENT_CHANCE && number < 100) {
        json_object_set_new(start->program, "chance", json_integer(number));
    } else if (type->argument == ARGUMENT_WORDS || type->argument == ARGUMENT_COMMAND) {
        add_words(start, argument, !attached->text);
    } else if (type->argument == ARGUMENT_HOUR) {
        json_object_set_new(start->program, "at", json_integer(number % 24));
    } else if (type->argument == ARGUMENT_COINS) {
        put(start->program, "least", coins(start->diku, number));
    } else if (type->argument == ARGUMENT_HEALTH) {
        add_option(start, diku_printf(start->diku, "below = %" PRId64, number));
    } else if (type->argument == ARGUMENT_EXIT) {
        add_option(start, diku_printf(start->diku, "from = '%s'",
                                      way == DIRECTION_NONE ? "" : directions[way].word));
    } else if (type->argument == ARGUMENT_GIFT && !text_equal(argument, "all")) {
        json_t *words = prose_key(start->diku->elsewhere, argument);
        add_option(start, diku_printf(start->diku, "gift = %s",
                                      writer_quoted(&(Writer){start->diku->elsewhere, .title = ""},
                                                    json_string_value(words))));
        json_decref(words);
    }
    for (int64_t i = 0; type->commands && *list_entry(start->diku, type->commands, i); i++) {
        json_array_append_new(list_in(start->program, "words"),
                              json_string(list_entry(start->diku, type->commands, i)));
    }
    put(start->program, "every",
        json_integer(text_equal(start->trigger, "timer") ? PULSE_SECONDS : 0));
}

static const ProgramType *type_of(DikuWorld *diku, RecordType holder, const char *given) {
    const char *ending = strcasestr(given, "_prog");
    const char *name = ending ? arena_copy(&diku->arena, given, (size_t)(ending - given)) : given;
    EACH_OF (type, types, COUNT_OF(types)) {
        if (strchr(type->holders, "wmo"[holder]) && list_has(type->names, name)) {
            return type;
        }
    }
    return NULL;
}

void mobprog_attach(Record *record, RecordType type, const Attachment *attached, json_t *source) {
    OldFile *file = record->file;
    DikuWorld *diku = file->diku;
    const ProgramType *known = type_of(diku, type, attached->type);
    const char *title =
        diku_printf(diku, "%.*s on #%" PRId64, CLIPPED(attached->type, 20), record->vnum);
    const Record *script = attached->text ? NULL : diku_find(file, RECORD_SCRIPT, attached->script);
    source_add_extra(
        file, source, "notes", json_string("program"),
        prose_verbatim(file, diku_printf(diku, "%s %s\n%s", attached->type, attached->argument,
                                         script ? scripts_require(script) : attached->text)));
    if (!known) {
        lose_example(
            file, "mobile programs of a type that nothing here sets off, which are kept as notes",
            "%s", title);
        diku_count(diku, "mobile programs kept only as notes", script ? 0 : 1);
        return;
    }
    Start start = {diku, known->trigger, known->options, json_object()};
    add_conditions(&start, known, attached);
    if (script && text_equal(start.trigger, "speech")) {
        add_option(&start, "players = true");
    }
    put(start.program, "single", json_boolean(!text_starts_with(start.trigger, "before_")));
    const char *options = *start.options ? diku_printf(diku, ", {%s}", start.options) : "";
    put(start.program, "code",
        script ? json_sprintf("require('" DIKU_SUPPORT_AREA ":mobprog').run(%s%s)",
                              scripts_require(script), options)
               : mobprog_translate(file, title, attached->text,
                                   "require('" DIKU_SUPPORT_AREA ":mobprog').run(function(mp)",
                                   diku_printf(diku, "end%s)", options)));
    scripts_put_program(source, start.trigger, "mobprog", start.program);
}
