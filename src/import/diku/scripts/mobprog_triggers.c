// The program that starts a mobile program, or one of SMAUG's on a room or an object.
#include "base/text.h"
#include "writer.h"

#include <inttypes.h>
#include <string.h>

typedef enum ArgumentKind {
    ARGUMENT_CHANCE,
    ARGUMENT_WORDS,
    ARGUMENT_HOUR,
    ARGUMENT_ANY_HOUR,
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
    {"m", "act", "act", ARGUMENT_WORDS, .options = "strangers = true"},
    {"w", "act", "act", ARGUMENT_WORDS, .options = ""},
    {"wmo", "speech|speechiw", "speech", ARGUMENT_WORDS, .options = ""},
    {"m", "rand|random|randiw", "timer", ARGUMENT_CHANCE, .options = "idle = true"},
    {"wo", "rand|random|randiw", "timer", ARGUMENT_CHANCE, .options = ""},
    {"mo", "fight", "fight", ARGUMENT_CHANCE, .options = ""},
    {"m", "hitprcnt|hpcnt", "fight", ARGUMENT_HEALTH, .options = ""},
    {"wm", "death|rdeath", "death", ARGUMENT_CHANCE, .options = "death = true"},
    {"m", "greet", "greet", ARGUMENT_CHANCE, .options = "greets = true"},
    {"m", "all_greet", "enter", ARGUMENT_CHANCE, .options = "greets = true, idle = true"},
    {"m", "grall", "enter", ARGUMENT_CHANCE, .options = "greets = true"},
    {"wo", "greet|entry|enter|rgreet", "enter", ARGUMENT_CHANCE, .options = "greets = true"},
    {"m", "entry", "arrive", ARGUMENT_CHANCE, .options = ""},
    {"w", "leave", "before_leave", ARGUMENT_CHANCE, .options = "before = true"},
    {"m", "exit", "before_leave", ARGUMENT_EXIT,
     .options = "before = true, forbids = true, idle = true, sees = true"},
    {"m", "exall", "before_leave", ARGUMENT_EXIT, .options = "before = true, forbids = true"},
    {"m", "give", "give", ARGUMENT_GIFT, .options = ""},
    {"m", "sell", "sell", ARGUMENT_GIFT, .options = ""},
    {"wmo", "script", "timer", ARGUMENT_ANY_HOUR, .options = "slow = true"},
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

// One mobprog, and the program that is being made to start it.
typedef struct Mobprog {
    DikuWorld *diku;
    const char *trigger;
    const char *options;
    json_t *program;
    const Attachment *attached;
    int64_t number; // its argument
} Mobprog;

// Only ROM's programs have numbers.
static bool is_roms(const Attachment *attached) {
    return !attached->text;
}

static const char *quoted(const Mobprog *mobprog, const char *text) {
    Buffer clean = {0};
    text_add_printable(&clean, text);
    return quoted_for_lua(mobprog->diku, diku_keep(mobprog->diku, &clean));
}

static void add_option(Mobprog *mobprog, const char *format, ...) PRINTF_LIKE(2);
static void add_option(Mobprog *mobprog, const char *format, ...) {
    Buffer options = {0};
    buffer_printf(&options, "%s%s", mobprog->options, *mobprog->options ? ", " : "");
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&options, format, arguments);
    va_end(arguments);
    mobprog->options = diku_keep(mobprog->diku, &options);
}

// Programs watch for their own server's words for coming and going, which here are triggers.
static bool take_movement(Mobprog *mobprog, const char *phrase) {
    static const char *const arrivals[] = {"arrives", "has arrived", "in from", "from above",
                                           "from below"};
    const char *way = NULL;
    if (strcasestr(phrase, "above")) {
        way = "up";
    } else if (strcasestr(phrase, "below")) {
        way = "down";
    }
    for (Direction direction = 0; direction < DIRECTION_NONE; direction++) {
        if (text_has_word(phrase, directions[direction].word)) {
            way = directions[direction].word;
        }
    }
    if (strcasestr(phrase, "has entered the game")) {
        mobprog->trigger = "login";
        return true;
    }
    bool arrives = way && strcasestr(phrase, "from the");
    EACH_OF (words, arrivals, COUNT_OF(arrivals)) {
        arrives |= strcasestr(phrase, *words) != NULL;
    }
    const bool leaves = way && (text_has_word(phrase, "leaves") || text_has_word(phrase, "flys") ||
                                strlen(phrase) <= strlen(way) + 1);
    if (!arrives && !leaves) {
        return false;
    }
    mobprog->trigger = arrives ? "enter" : "leave";
    if (way) {
        add_option(mobprog, "from = '%s'", way);
    }
    return true;
}

// Turns a watch for gifts, hunger or thirst into a trigger, since onlookers here read other words
// for those, or none.
static bool take_unworded(Mobprog *mobprog, const char *phrase) {
    if (text_starts_with(phrase, "gives you") && !strcasestr(phrase, "coin")) {
        const char *gift = text_skip_spaces(phrase + strlen("gives you"));
        mobprog->trigger = "give";
        add_option(mobprog, "called = %s",
                   quoted(mobprog, arena_copy(&mobprog->diku->arena, gift, strcspn(gift, "."))));
    } else if (text_starts_with(phrase, "is starved") || text_starts_with(phrase, "is dying")) {
        mobprog->trigger = "hour";
        add_option(mobprog, "needy = '%s'", strcasestr(phrase, "starved") ? "hunger" : "thirst");
    } else {
        return false;
    }
    return true;
}

// ROM's argument is a phrase, which may be part of a word. Merc's is a list of words, or "p" and a
// phrase; in speech, not even a stop may touch them.
static void add_words(Mobprog *mobprog, const char *argument) {
    const bool rom = is_roms(mobprog->attached);
    const bool is_phrase = rom || text_starts_with(argument, "p ");
    argument += is_phrase && !rom ? strlen("p ") : 0;
    if (text_equal(mobprog->trigger, "act") && is_phrase &&
        (take_movement(mobprog, argument) || take_unworded(mobprog, argument))) {
        return;
    }
    if (rom && !text_equal(mobprog->trigger, "command")) {
        add_option(mobprog, "phrase = %s", quoted(mobprog, argument));
        return;
    }
    while (*argument) {
        const size_t length = is_phrase ? strlen(argument) : strcspn(argument, " ");
        program_add_word(mobprog->diku, mobprog->program, argument, length);
        argument = text_skip_spaces(argument + length);
    }
    const json_t *words = json_object_get(mobprog->program, "words");
    Buffer list = {0};
    for (size_t i = 0; i < json_array_size(words); i++) {
        buffer_printf(&list, "%s%s", i > 0 ? ", " : "",
                      quoted(mobprog, json_string_value(json_array_get(words, i))));
    }
    if (text_equal(mobprog->trigger, "speech")) {
        add_option(mobprog, "words = {%s}", buffer_text(&list));
    }
    buffer_free(&list);
}

static void add_conditions(Mobprog *mobprog, const ProgramType *type) {
    enum { PULSE_SECONDS = 4 };
    const char *argument =
        text_trim(arena_copy_text(&mobprog->diku->arena, mobprog->attached->argument));
    const Direction way = direction_numbered(mobprog->number, DIALECT_ROM);
    if (type->argument == ARGUMENT_WORDS || type->argument == ARGUMENT_COMMAND) {
        add_words(mobprog, argument);
    } else if (type->argument == ARGUMENT_HOUR ||
               (type->argument == ARGUMENT_ANY_HOUR && *argument)) {
        mobprog->trigger = "hour";
        json_object_set_new(mobprog->program, "at", json_integer(mobprog->number % 24));
    } else if (type->argument == ARGUMENT_COINS || type->argument == ARGUMENT_HEALTH) {
        add_option(mobprog, "%s = %" PRId64, type->argument == ARGUMENT_COINS ? "least" : "below",
                   mobprog->number);
    } else if (type->argument == ARGUMENT_EXIT) {
        add_option(mobprog, "from = '%s'", way == DIRECTION_NONE ? "" : directions[way].word);
    } else if (type->argument == ARGUMENT_GIFT && !list_has("all|0", argument)) {
        json_t *words = prose_key(mobprog->diku->elsewhere, argument);
        add_option(mobprog, "gift = %s", quoted(mobprog, json_string_value(words)));
        json_decref(words);
    }
    for (int64_t i = 0; type->commands && *list_entry(mobprog->diku, type->commands, i); i++) {
        json_array_append_new(list_in(mobprog->program, "words"),
                              json_string(list_entry(mobprog->diku, type->commands, i)));
    }
    put(mobprog->program, "every",
        json_integer(text_equal(mobprog->trigger, "timer") ? PULSE_SECONDS : 0));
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

// A mobile that has both kinds of greeting uses the second only when it cannot use the first.
static bool has_greeting(const Record *record) {
    EACH_IN (attached, record->scripts) {
        if (attached->type && list_has("greet|greet_prog", attached->type)) {
            return true;
        }
    }
    return false;
}

// What a before_ program changes waits until the player has gone. So one that forces them to do
// something first is set off by the typing of a direction.
static void start_before_going(Mobprog *mobprog) {
    mobprog->trigger = "command";
    mobprog->options = "command = true, passes = true, leaving = true";
    for (Direction direction = 0; direction < DIRECTION_NONE; direction++) {
        program_add_word(mobprog->diku, mobprog->program, directions[direction].word,
                         strlen(directions[direction].word));
    }
}

static Mobprog mobprog_of(const Record *record, const ProgramType *type,
                          const Attachment *attached) {
    Mobprog mobprog = {
        record->file->diku, type->trigger,
        type->options,      json_object(),
        attached,           clamp(strtoll(attached->argument, NULL, 10), 0, INT32_MAX)};
    add_conditions(&mobprog, type);
    if (text_equal(type->names, "leave") && attached->text && strcasestr(attached->text, "mpfor")) {
        start_before_going(&mobprog);
    }
    if (is_roms(attached) && text_equal(mobprog.trigger, "speech")) {
        add_option(&mobprog, "players = true");
    }
    if (is_roms(attached)) {
        add_option(&mobprog, "rom = true");
    }
    if (list_has("all_greet|grall", type->names) && has_greeting(record)) {
        add_option(&mobprog, "ungreeted = true");
    }
    put(mobprog.program, "single", json_boolean(!text_starts_with(mobprog.trigger, "before_")));
    return mobprog;
}

// Whether the first program of a type that is set off is the only one to run.
static bool runs_alone(const ProgramType *type, const Mobprog *mobprog) {
    if (list_has("command|hour", mobprog->trigger) || type->argument == ARGUMENT_ANY_HOUR) {
        return false;
    }
    return is_roms(mobprog->attached) ||
           (type->argument != ARGUMENT_WORDS && !list_has("greet|enter|login", mobprog->trigger));
}

// Programs are tried in the order of their file, but from its end in ROM, and for SMAUG's rooms and
// objects. SMAUG takes the highest bribe first.
static bool goes_before(const Mobprog *later, const Mobprog *earlier, RecordType holder) {
    if (!is_roms(later->attached) && text_equal(later->trigger, "bribe")) {
        return later->number > earlier->number;
    }
    return is_roms(later->attached) || holder != RECORD_MOBILE;
}

// Returns an array of the programs that share one program here with `own`, in the order in which
// they are tried; or of that alone, if they are too long together.
static Mobprog *rivals_of(const Record *record, RecordType holder, const ProgramType *type,
                          const Mobprog *own) {
    enum { MOST_TEXT = 12000, HEADING = 150 };
    Mobprog *rivals = NULL;
    size_t length = 0;
    EACH_IN (other, record->scripts) {
        if (!runs_alone(type, own) || length > MOST_TEXT || !other->type ||
            is_roms(other) != is_roms(own->attached) ||
            type_of(own->diku, holder, other->type) != type) {
            continue;
        }
        const Record *script = attached_script(record, other);
        Mobprog mobprog = mobprog_of(record, type, other);
        json_decref(mobprog.program);
        mobprog.program = NULL;
        if ((other->text || (script && !dialect_is_circle(script->dialect))) &&
            text_equal(mobprog.trigger, own->trigger)) {
            size_t place = 0;
            while (place < arrlenu(rivals) && !goes_before(&mobprog, &rivals[place], holder)) {
                place++;
            }
            arrput(rivals, mobprog);
            memmove(rivals + place + 1, rivals + place,
                    (arrlenu(rivals) - 1 - place) * sizeof mobprog);
            rivals[place] = mobprog;
            length += HEADING + strlen(other->argument) + (other->text ? strlen(other->text) : 0);
        }
    }
    if (length == 0 || length > MOST_TEXT) {
        ARRAY_CLEAR(rivals);
        arrput(rivals, *own);
    }
    return rivals;
}

// Returns the percentage chance that any of the programs from a place on is set off.
static double chance_from(const Mobprog *rivals, size_t place) {
    double missed = 1;
    for (; place < arrlenu(rivals); place++) {
        missed *= 1 - (double)MIN(rivals[place].number, 100) / 100;
    }
    return 100 * (1 - missed);
}

static const char *title_of(const Record *record, const Attachment *attached) {
    return diku_printf(record->file->diku, "%.*s on #%" PRId64, CLIPPED(attached->type, 20),
                       record->vnum);
}

static void add_code(const Record *record, const Mobprog *mobprog, bool is_last, json_t *code) {
    DikuWorld *diku = mobprog->diku;
    const Attachment *attached = mobprog->attached;
    const char *call =
        diku_printf(diku, "%srequire('" DIKU_SUPPORT_AREA ":mobprog').run(", is_last ? "" : "if ");
    const char *ending = diku_printf(
        diku, "%s)%s", *mobprog->options ? diku_printf(diku, ", {%s}", mobprog->options) : "",
        is_last ? "" : " then return end");
    if (is_roms(attached)) {
        const Record *script = diku_find(record->file, RECORD_SCRIPT, attached->script);
        json_array_append_new(code, json_sprintf("%s%s%s", call, scripts_require(script), ending));
        return;
    }
    json_t *lines = mobprog_translate(record->file, title_of(record, attached), attached->text,
                                      diku_printf(diku, "%sfunction(mp)", call),
                                      diku_printf(diku, "end%s", ending));
    json_array_extend(code, lines);
    json_decref(lines);
}

// The program has the chance that any of its parts runs, and each part its share of what is left.
static void add_rivals(const Record *record, const ProgramType *type, Mobprog *rivals,
                       json_t *program) {
    const bool by_chance = type->argument == ARGUMENT_CHANCE;
    const int64_t chance = (int64_t)(chance_from(rivals, 0) + 0.5);
    if (by_chance && chance < 100) {
        json_object_set_new(program, "chance", json_integer(chance));
    }
    for (size_t i = 0; i < arrlenu(rivals); i++) {
        const bool is_last = i + 1 == arrlenu(rivals);
        if (by_chance && !is_last) {
            const double share = 100 * (double)rivals[i].number / MAX(chance_from(rivals, i), 1);
            add_option(&rivals[i], "chance = %.0f", MIN(share, 100));
        }
        add_code(record, &rivals[i], is_last, list_in(program, "code"));
    }
}

// Nobody here is told that they are looked at, unless a program says so.
static void add_watching(json_t *source) {
    put(object_in(source, "programs"), "command:watched",
        json_pack("{s[s] s[sss]}", "words", "look", "code", "pass()",
                  "if text == '' or actor:named(text, 'beings') ~= self then return end",
                  "require('" DIKU_SUPPORT_AREA ":mobprog').show_look(actor, word, self)"));
}

void mobprog_attach(Record *record, RecordType type, const Attachment *attached, json_t *source) {
    OldFile *file = record->file;
    DikuWorld *diku = file->diku;
    const ProgramType *known = type_of(diku, type, attached->type);
    const Record *script = attached_script(record, attached);
    source_add_extra(
        file, source, "notes", json_string("program"),
        prose_verbatim(file, diku_printf(diku, "%s %s\n%s", attached->type, attached->argument,
                                         script ? scripts_require(script) : attached->text)));
    if (!known) {
        lose_example(
            file, "mobile programs of a type that nothing here sets off, which are kept as notes",
            "%s", title_of(record, attached));
        diku_count(diku, "mobile programs kept only as notes", script ? 0 : 1);
        return;
    }
    if (type == RECORD_MOBILE && text_equal(known->trigger, "act") &&
        (strcasestr(attached->argument, "looks at") || strcasestr(attached->argument, "glances"))) {
        add_watching(source);
    }
    const Mobprog mobprog = mobprog_of(record, known, attached);
    Mobprog *rivals = rivals_of(record, type, known, &mobprog);
    if (rivals[0].attached == attached) {
        add_rivals(record, known, rivals, mobprog.program);
        scripts_put_program(source, mobprog.trigger, "mobprog", json_incref(mobprog.program));
    }
    json_decref(mobprog.program);
    arrfree(rivals);
}
