// The programs that start a DG Script: one for each of its types.
#include "base/text.h"
#include "writer.h"

#include <inttypes.h>
#include <string.h>

typedef enum ArgumentKind {
    ARGUMENT_NONE,
    ARGUMENT_CHANCE,
    ARGUMENT_ARRIVAL, // a chance, for when a mobile is seen to come
    ARGUMENT_WORDS,
    ARGUMENT_COMMAND,
    ARGUMENT_HOUR,
    ARGUMENT_COINS,
    ARGUMENT_HEALTH,
    ARGUMENT_TIMER
} ArgumentKind;

// Whether a trigger runs before the act: never; only if it would notice the difference; or always,
// so that its owner and its actor are still there. TIMING_TELEPORTED stands in for a trigger that
// runs before, when a player arrives by no exit.
typedef enum Timing { TIMING_AFTER, TIMING_EITHER, TIMING_BEFORE, TIMING_TELEPORTED } Timing;

typedef struct DgType {
    const char *holders; // w, m and o, for a room, a mobile and an object
    char letter;
    const char *name;
    const char *trigger;
    ArgumentKind argument;
    Timing timing;
} DgType;

static const DgType types[] = {
    {"wmo", 'b', "random", "timer", ARGUMENT_CHANCE, TIMING_AFTER},
    {"wmo", 'c', "command", "command", ARGUMENT_COMMAND, TIMING_AFTER},
    {"wm", 'd', "speech", "speech", ARGUMENT_WORDS, TIMING_AFTER},
    {"m", 'e', "act", "act", ARGUMENT_WORDS, TIMING_AFTER},
    {"m", 'f', "death", "death", ARGUMENT_CHANCE, TIMING_AFTER},
    {"m", 'g', "greet", "greet", ARGUMENT_CHANCE, TIMING_AFTER},
    {"m", 'h', "greet_all", "enter", ARGUMENT_CHANCE, TIMING_AFTER},
    {"m", 'g', "greet", "login", ARGUMENT_CHANCE, TIMING_AFTER},
    {"m", 'h', "greet_all", "login", ARGUMENT_CHANCE, TIMING_AFTER},
    {"m", 'g', "greet", "act", ARGUMENT_ARRIVAL, TIMING_AFTER},
    {"m", 'h', "greet_all", "act", ARGUMENT_ARRIVAL, TIMING_AFTER},
    {"m", 'i', "entry", "arrive", ARGUMENT_CHANCE, TIMING_AFTER},
    {"m", 'j', "receive", "give", ARGUMENT_CHANCE, TIMING_EITHER},
    {"m", 'k', "fight", "fight", ARGUMENT_CHANCE, TIMING_AFTER},
    {"m", 'l', "hitprcnt", "fight", ARGUMENT_HEALTH, TIMING_AFTER},
    {"m", 'm', "bribe", "bribe", ARGUMENT_COINS, TIMING_AFTER},
    {"mo", 'n', "load", "spawn", ARGUMENT_CHANCE, TIMING_AFTER},
    {"m", 'o', "memory", "greet", ARGUMENT_CHANCE, TIMING_AFTER},
    {"m", 'p', "cast", "spell", ARGUMENT_CHANCE, TIMING_BEFORE},
    {"wo", 'p', "cast", "cast", ARGUMENT_CHANCE, TIMING_BEFORE},
    {"wmo", 'q', "leave", "leave", ARGUMENT_CHANCE, TIMING_BEFORE},
    {"wm", 'r', "door", "door", ARGUMENT_CHANCE, TIMING_BEFORE},
    {"wmo", 't', "time", "hour", ARGUMENT_HOUR, TIMING_AFTER},
    {"m", 'u', "damage", "hurt", ARGUMENT_CHANCE, TIMING_AFTER},
    {"o", 'f', "timer", "timer", ARGUMENT_TIMER, TIMING_AFTER},
    {"o", 'g', "get", "get", ARGUMENT_CHANCE, TIMING_EITHER},
    {"wo", 'h', "drop", "drop", ARGUMENT_CHANCE, TIMING_EITHER},
    {"o", 'i', "give", "give", ARGUMENT_CHANCE, TIMING_EITHER},
    {"o", 'j', "wear", "wear", ARGUMENT_NONE, TIMING_EITHER},
    {"o", 'l', "remove", "remove", ARGUMENT_NONE, TIMING_EITHER},
    {"o", 's', "consume", "consume", ARGUMENT_NONE, TIMING_BEFORE},
    {"w", 'f', "reset", "reset", ARGUMENT_CHANCE, TIMING_AFTER},
    {"w", 'g', "enter", "enter", ARGUMENT_CHANCE, TIMING_EITHER},
    {"w", 'g', "enter", "enter", ARGUMENT_CHANCE, TIMING_TELEPORTED},
    {"w", 'g', "enter", "arrive", ARGUMENT_CHANCE, TIMING_AFTER},
    {"w", 's', "login", "login", ARGUMENT_CHANCE, TIMING_AFTER},
};

enum { RANDOM_SECONDS = 13, HOUR_SECONDS = 75 };

// The argument is one phrase, or with a number of 1 a list of words and quoted phrases.
static bool add_words(const OldScript *script, json_t *program) {
    DikuWorld *diku = script->record.file->diku;
    const char *rest = text_skip_spaces(script->argument);
    const bool listed = script->number != 0;
    if (*rest == '*' && (listed || script->holder == RECORD_ROOM)) {
        return true;
    }
    while (*rest) {
        const bool quoted = listed && *rest == '"';
        const char *ends = quoted ? "\"\n" : " \"\n";
        const size_t length = strcspn(rest + quoted, listed ? ends : "\n");
        program_add_word(diku, program, rest + quoted, length);
        rest += quoted + length;
        rest += strspn(rest, quoted ? "\" \n" : " \n");
    }
    return json_object_get(program, "words");
}

// A command sets the trigger off by beginning with its argument.
static bool add_command(const OldScript *script, json_t *program, Buffer *options) {
    static const char *const places[] = {"worn", "carried", "room"};
    const char *word = text_skip_spaces(script->argument);
    if (script->holder == RECORD_OBJECT) {
        Buffer names = {0};
        for (size_t i = 0; i < COUNT_OF(places); i++) {
            if ((Bits)script->number & BIT(i)) {
                buffer_printf(&names, "%s%s", names.length > 0 ? " " : "", places[i]);
            }
        }
        buffer_printf(options, ", places = '%s'", buffer_text(&names));
        buffer_free(&names);
    }
    if (*word == '*') {
        return true;
    }
    const bool can_be_typed = *word && strlen(word) < WORD_LIMIT && !strpbrk(word, " \t\n\033");
    if (can_be_typed) {
        json_array_append_new(list_in(program, "words"), json_sprintf("%s*", word));
    }
    return can_be_typed;
}

// Whether a script, before its first wait, asks where an item is or purges the item in question.
static bool asks_about_item(const OldScript *script) {
    static const char *const signs[] = {".carried_by",    ".worn_by",        ".is_inroom",
                                        "actor.eq(",      "actor.inventory", "actor.has_item",
                                        "purge% %object%"};
    const char *text = script->record.description;
    const char *pause = strcasestr(text, "wait ");
    EACH_OF (sign, signs, COUNT_OF(signs)) {
        const char *found = strcasestr(text, *sign);
        if (found && (!pause || found < pause)) {
            return true;
        }
    }
    return false;
}

static bool runs_before(const OldScript *script, const DgType *type) {
    return type->timing == TIMING_BEFORE ||
           (type->timing == TIMING_EITHER &&
            (strcasestr(script->record.description, "return ") ||
             (!text_equal(type->name, "enter") && asks_about_item(script))));
}

// Returns an attachment's trigger, if that is of this type and only the first of them runs.
static const OldScript *rival_at(const Record *record, const Attachment *attached,
                                 const DgType *type) {
    const OldScript *script = diku_find(record->file, RECORD_SCRIPT, attached->script);
    const bool all_run =
        list_has("greet|greet_all|timer|memory", type->name) ||
        (type->argument == ARGUMENT_COMMAND && script && script->holder != RECORD_ROOM);
    return script && !all_run && script->types & BIT(type->letter - 'a') ? script : NULL;
}

// Rivals are a record's triggers of one type, of which only the first to be set off runs. Returns a
// trigger's rank among them, from 1; or 0 if it has no rivals, or if they run before the act or
// each on its own timer.
static size_t rank_of(const Record *record, const Attachment *attached, const DgType *type) {
    size_t rivals = 0;
    EACH_IN (each, record->scripts) {
        const OldScript *rival = rival_at(record, each, type);
        if (rival && (runs_before(rival, type) || type->letter == 'b')) {
            return 0;
        }
        rivals += rival != NULL;
    }
    return rivals > 1 && type->timing != TIMING_TELEPORTED
               ? (size_t)(attached - record->scripts) + 1
               : 0;
}

// A trigger that has no rank has what chance its earlier rivals leave it.
static int64_t chance_of(const Record *record, const Attachment *attached, const DgType *type,
                         int64_t chance) {
    for (const Attachment *earlier = record->scripts; earlier < attached; earlier++) {
        const OldScript *other = rival_at(record, earlier, type);
        if (other && !earlier->dormant &&
            (type->letter != 'b' || !strcasestr(other->record.description, "wait")) &&
            !strcasestr(other->record.description, "detach")) {
            chance = chance * (100 - clamp(other->number, 0, 100)) / 100;
        }
    }
    return chance;
}

// Whether a script has a `return` of anything but 0, which may undo a refusal.
static bool relents(const OldScript *script) {
    for (const char *at = script->record.description; (at = strcasestr(at, "return ")); at++) {
        if (*text_skip_spaces(at + strlen("return ")) != '0') {
            return true;
        }
    }
    return false;
}

static void add_options(const Record *record, const Attachment *attached, const OldScript *script,
                        const DgType *type, Buffer *options) {
    const char *text = script->record.description;
    const bool before = runs_before(script, type);
    const bool orders =
        strcasestr(text, "force") || strcasestr(text, "%at%") || strcasestr(text, "mat ");
    buffer_add(options, before ? ", before = true" : "");
    const bool decided = !strcasestr(text, "return ") && !text_equal(type->name, "leave");
    buffer_add(options, before && decided ? ", decided = true" : "");
    buffer_add(options, before && relents(script) ? ", relents = true" : "");
    buffer_add(options, type->timing == TIMING_TELEPORTED ? ", brought = true" : "");
    buffer_add(options, type->argument == ARGUMENT_ARRIVAL ? ", seen = true" : "");
    buffer_add(options, attached->dormant ? ", dormant = true" : "");
    buffer_add(options, orders && record->dialect != DIALECT_TBA ? ", older = true" : "");
    if (rank_of(record, attached, type) > 0) {
        buffer_printf(options, ", rank = %zu", rank_of(record, attached, type));
    }
}

// Returns whether anything can set it off.
static bool add_conditions(const Record *record, const OldScript *script, const DgType *type,
                           json_t *program, Buffer *options) {
    switch (type->argument) {
    case ARGUMENT_ARRIVAL:
        json_array_append_new(list_in(program, "words"), json_string("arrives from"));
        return true;
    case ARGUMENT_WORDS:
        return add_words(script, program);
    case ARGUMENT_COMMAND:
        return add_command(script, program, options);
    case ARGUMENT_HOUR:
        json_object_set_new(program, "at", json_integer(script->number));
        return script->number >= 0 && script->number < 24;
    case ARGUMENT_COINS:
        put(program, "least", coins(record->file->diku, script->number));
        return true;
    case ARGUMENT_HEALTH:
        buffer_printf(options, ", below = %" PRId64, script->number);
        return true;
    case ARGUMENT_TIMER:
        put(program, "every", json_integer(HOUR_SECONDS));
        buffer_printf(options, ", hours = %" PRId64, ((const OldObject *)record)->timer);
        return true;
    default:
        put(program, "every", json_integer(type->letter == 'b' ? RANDOM_SECONDS : 0));
        return true;
    }
}

static void add_program(const Record *record, const Attachment *attached, const OldScript *script,
                        const DgType *type, json_t *source) {
    DikuWorld *diku = record->file->diku;
    const bool before = runs_before(script, type);
    int64_t chance = 100;
    if (type->argument == ARGUMENT_CHANCE || type->argument == ARGUMENT_ARRIVAL) {
        chance = clamp(script->number, 0, 100);
        if (rank_of(record, attached, type) == 0) {
            chance = chance_of(record, attached, type, chance);
        }
    }
    json_t *program = json_object();
    // A guard that waits only to make its changes is on duty meanwhile.
    put(program, "single",
        json_boolean(!before || strcasestr(script->record.description, "wait ")));
    Buffer options = {0};
    add_options(record, attached, script, type, &options);
    if (chance > 0 && add_conditions(record, script, type, program, &options)) {
        put(program, "chance", json_integer(chance < 100 ? chance : 0));
        put(program, "code",
            json_sprintf("require('" DIKU_SUPPORT_AREA ":dg').run(%s, %" PRId64 ", '%s'%s)",
                         scripts_require(&script->record), script->record.vnum, type->name,
                         options.length > 0 ? diku_printf(diku, ", {%s}", options.bytes + 2) : ""));
        scripts_put_program(
            source, diku_printf(diku, "%s%s", before ? "before_" : "", type->trigger),
            diku_printf(diku, "%" PRId64, script->record.vnum), json_incref(program));
    } else {
        lose_number(record->file, "triggers that nothing could set off in the original either",
                    script->record.vnum);
    }
    json_decref(program);
    buffer_free(&options);
}

// Whether another of the trigger's programs does this one's work.
static bool is_redundant(const OldScript *script, const DgType *type) {
    if (type->timing == TIMING_TELEPORTED) {
        return !strcasestr(script->record.description, "return ");
    }
    return text_equal(type->name, "greet") && script->types & BIT('h' - 'a');
}

// The server reads a trigger's letters by what it is on, and not by what it was written for.
void dg_attach(Record *record, RecordType type, const Attachment *attached, json_t *source) {
    enum { GLOBAL = 0 };
    const OldScript *script = diku_find(record->file, RECORD_SCRIPT, attached->script);
    Bits left = script->types & ~BIT(GLOBAL);
    EACH_OF (each, types, COUNT_OF(types)) {
        if (script->types & BIT(each->letter - 'a') && strchr(each->holders, "wmo"[type])) {
            if (!is_redundant(script, each)) {
                add_program(record, attached, script, each, source);
            }
            left &= ~BIT(each->letter - 'a');
        }
    }
    if (left != 0) {
        lose_number(record->file, "types of trigger that are unknown", script->record.vnum);
    }
    if (script->types & BIT(GLOBAL) && script->types & BIT('b' - 'a')) {
        lose_number(record->file, "the running of random triggers while no player is near",
                    script->record.vnum);
    }
    if (!attached->dormant) {
        diku_note(record->file, record,
                  diku_printf(record->file->diku, "trigger %" PRId64, script->record.vnum),
                  diku_printf(
                      record->file->diku,
                      "%s\nIts code, and the original, are in the library %s:trigger_%" PRId64 ".",
                      script->record.name, script->record.file->zone->id, script->record.vnum));
    }
}
