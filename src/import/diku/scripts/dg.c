// Translating the text of a DG Script. Its blocks need not match: tbaMUD looks for each `end` and
// `done` only as it runs, and many triggers lack one or have one too many.
#include "base/text.h"
#include "writer.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

typedef struct DgCommand {
    const char *name;
    const char *holders;  // the letters that go before its name, for a mobile, an object and a room
    size_t words;         // that are arguments of their own, before the rest
    const char *function; // in the library, if that is not its name
} DgCommand;

static const DgCommand commands[] = {
    {"set", .words = 1},
    {"eval", .words = 1},
    {"unset", .words = 0},
    {"global", .words = 0},
    {"context", .words = 0},
    {"remote", .words = 1},
    {"rdelete", .words = 1},
    {"wait", .words = 0},
    {"nop", .words = 0},
    {"extract", .words = 2},
    {"dg_letter", .words = 2, .function = "letter"},
    {"makeuid", .words = 1},
    {"attach", .words = 1},
    {"detach", .words = 1},
    {"return", .function = "result"},
    {"send", "mow", .words = 1},
    {"echo", "mow", .words = 0},
    {"echoaround", "mow", .words = 1},
    {"zoneecho", "mow", .words = 1},
    {"asound", "mow", .words = 0},
    {"recho", "mow", .words = 2},
    {"door", "mow", .words = 3},
    {"force", "mow", .words = 1},
    {"load", "mow", .words = 2},
    {"purge", "mow", .words = 0},
    {"teleport", "mow", .words = 1},
    {"damage", "mow", .words = 1},
    {"at", "mow", .words = 1},
    {"log", "mow", .words = 0},
    {"transform", "mo", .words = 0},
    {"move", "ow", .words = 1},
    {"timer", "o", .words = 0},
    {"setval", "o", .words = 1},
    {"kill", "m", .words = 0},
    {"junk", "m", .words = 0},
    {"hunt", "m", .words = 0},
    {"remember", "m", .words = 1},
    {"forget", "m", .words = 0},
    {"follow", "m", .words = 0},
    {"goto", "m", .function = "go_to"},
};

// Returns where an operator first is, outside any brackets and quotes; or NULL.
static const char *find_operator(const char *text, const char *sign) {
    size_t depth = 0;
    for (bool quoted = false; *text; text++) {
        if (depth == 0 && !quoted && strncmp(text, sign, strlen(sign)) == 0) {
            return text;
        }
        quoted ^= *text == '"';
        depth += !quoted && *text == '(';
        depth -= !quoted && *text == ')' && depth > 0;
    }
    return NULL;
}

// Whether all of a text is in one pair of brackets.
static bool is_bracketed(const char *text) {
    size_t depth = 0;
    for (const char *at = text; *text == '(' && *at; at++) {
        depth += *at == '(';
        if (*at == ')' && --depth == 0) {
            return !at[1];
        }
    }
    return false;
}

// An expression is divided at the first of these that it has. Past the comparisons it is left to
// the library. `inner` is whether it is within `and`.
static const char *condition_of(const Writer *writer, const char *text, size_t depth, bool inner) {
    static const char *const operators[] = {"||", "&&", "==", "!=", "<=", ">=", "<",
                                            ">",  "/=", "-",  "+",  "/",  "*",  "!"};
    enum { OR, AND, LAST_COMPARISON = 8 };
    DikuWorld *diku = writer->file->diku;
    size_t found = 0;
    while (found < COUNT_OF(operators) && !find_operator(text, operators[found])) {
        found++;
    }
    const char *end = strchr(text, '\0');
    if (depth < NESTING_LIMIT && found == COUNT_OF(operators) && is_bracketed(text)) {
        return condition_of(writer, writer_trimmed(writer, text + 1, end - 1), depth + 1, inner);
    }
    if (depth >= NESTING_LIMIT || found > LAST_COMPARISON) {
        return diku_printf(diku, "dg.test(%s)", writer_quoted(writer, text));
    }
    const char *at = find_operator(text, operators[found]);
    const char *left = writer_trimmed(writer, text, at);
    const char *right = writer_trimmed(writer, at + strlen(operators[found]), end);
    if (found > AND) {
        return diku_printf(diku, "dg.test(%s, \"%s\", %s)", writer_quoted(writer, left),
                           operators[found], writer_quoted(writer, right));
    }
    const char *both = diku_printf(
        diku, "%s %s %s", condition_of(writer, left, depth + 1, found == AND),
        found == AND ? "and" : "or", condition_of(writer, right, depth + 1, found == AND));
    return inner && found == OR ? diku_printf(diku, "(%s)", both) : both;
}

// Returns the rest of a line that begins with these letters, or NULL.
static const char *after(const char *line, const char *start) {
    return text_starts_with(line, start) ? text_skip_spaces(line + strlen(start)) : NULL;
}

// Cases that follow one another are tested together.
static void write_case(Writer *writer, const char *label) {
    const size_t depth = writer_depth_of(writer, BLOCK_SWITCH, BLOCK_LOOP);
    if (depth == 0 || writer->blocks[depth - 1] != BLOCK_SWITCH) {
        write_no_effect(writer);
        return;
    }
    enum { MOST_LABELS = 20 };
    Buffer labels = {0};
    buffer_add(&labels, label ? writer_quoted(writer, label) : "");
    for (size_t count = 1; label && count < MOST_LABELS && writer->next < arrlenu(writer->lines) &&
                           after(writer->lines[writer->next], "case ");
         count++) {
        buffer_printf(&labels, ", %s",
                      writer_quoted(writer, after(writer->lines[writer->next++], "case ")));
    }
    write_close_to(writer, depth);
    write_open(writer, BLOCK_CASE,
               diku_printf(writer->file->diku, "if case(%s) then", buffer_text(&labels)));
    buffer_free(&labels);
}

static void write_switch(Writer *writer, const char *expression) {
    if (!write_open(writer, BLOCK_SWITCH, "repeat")) {
        return;
    }
    write_line(writer, "local case = dg.switch(%s)", writer_quoted(writer, expression));
    size_t next = writer->next;
    while (next < arrlenu(writer->lines) && *writer->lines[next] == '*') {
        next++;
    }
    if (next < arrlenu(writer->lines) && !after(writer->lines[next], "case ") &&
        !after(writer->lines[next], "default")) {
        write_open(writer, BLOCK_UNREACHED, "if false then -- it is before the first case");
    }
}

static void write_end(Writer *writer) {
    const size_t depth = writer_depth_of(writer, BLOCK_IF, BLOCK_ELSE);
    const size_t loop = writer_depth_of(writer, BLOCK_LOOP, BLOCK_SWITCH);
    bool done_follows = false;
    for (size_t next = writer->next; loop > depth && next < arrlenu(writer->lines); next++) {
        done_follows |= after(writer->lines[next], "done") != NULL;
    }
    if (depth == 0 || done_follows) {
        write_no_effect(writer);
    } else {
        write_close_to(writer, depth - 1);
    }
}

static void write_done(Writer *writer) {
    const size_t depth = writer_depth_of(writer, BLOCK_LOOP, BLOCK_SWITCH);
    if (depth == 0) {
        write_no_effect(writer);
        return;
    }
    write_close_to(writer, depth);
    if (writer->blocks[depth - 1] == BLOCK_LOOP) {
        write_line(writer, "dg.again()");
    }
    write_close(writer);
}

// Returns whether the line is one that steers the script.
static bool write_control(Writer *writer, const char *line) {
    DikuWorld *diku = writer->file->diku;
    if (after(line, "if ")) {
        write_open(
            writer, BLOCK_IF,
            diku_printf(diku, "if %s then", condition_of(writer, after(line, "if "), 0, false)));
    } else if (after(line, "else")) {
        write_else(writer, after(line, "elseif ")
                               ? condition_of(writer, after(line, "elseif "), 0, false)
                               : NULL);
    } else if (after(line, "while ")) {
        write_open(writer, BLOCK_LOOP,
                   diku_printf(diku, "while dg.turn(%s) do",
                               condition_of(writer, after(line, "while "), 0, false)));
    } else if (after(line, "switch ")) {
        write_switch(writer, after(line, "switch "));
    } else if (after(line, "case ") || after(line, "default")) {
        write_case(writer, after(line, "case "));
    } else if (after(line, "end")) {
        write_end(writer);
    } else if (after(line, "done")) {
        write_done(writer);
    } else if (after(line, "break") || after(line, "halt")) {
        write_line(writer, "%s",
                   after(line, "break") && writer_depth_of(writer, BLOCK_LOOP, BLOCK_SWITCH) > 0
                       ? "break"
                       : "dg.halt()");
    } else {
        return false;
    }
    return true;
}

// Returns the source of a state that has one of their bonuses or affects; NULL if there is no such.
static json_t *affect_source(const char *property, int64_t amount) {
    static const char *const stats[][2] = {
        {"str", "str"},
        {"dex", "dex"},
        {"int", "int"},
        {"wis", "wis"},
        {"con", "con"},
        {"maxmana", "spirit"},
        {"maxhit", "health"},
        {"maxmove", "stamina"},
        {"hitroll", "hitroll"},
        {"damroll", "damroll"},
        {"armor", "physical_defence"},
        {"saving_para|saving_rod|saving_petri|saving_breath|saving_spell", "saves"}};
    static const char *const flags[][2] = {{"blind", "blind"},
                                           {"invis", "invisible"},
                                           {"det-align", "detect_evil"},
                                           {"det-invis", "see_invisible"},
                                           {"det-magic", "detect_magic"},
                                           {"sense-life", "sense_life"},
                                           {"infra", "dark_sight"},
                                           {"no_track", "no_track"},
                                           {"fly", "flying"},
                                           {"scuba", "breathes_water"},
                                           {"sneak", "sneaking"},
                                           {"hide", "hidden"},
                                           {"sleep", "helpless"},
                                           {"curse", "no_recall"},
                                           {"charm", "charmed"}};
    const char *stat = list_lookup(stats, COUNT_OF(stats), property);
    const char *flag = list_lookup(flags, COUNT_OF(flags), property);
    if (stat) {
        return json_pack("{s{sI}}", "stats", stat,
                         (json_int_t)(list_has("physical_defence|saves", stat) ? -amount : amount));
    }
    if (flag) {
        return json_pack("{s[s] sb}", "flags", flag, "fragile", text_equal(property, "sleep"));
    }
    if (text_equal(property, "sanct")) {
        return json_pack("{s[i]}", "resists", 50);
    }
    return text_equal(property, "watwalk") ? json_pack("{s[s]}", "passes", "swimming") : NULL;
}

// Each of its uses is a state of the script's own area. Their hours are 75 seconds.
static void write_affect(Writer *writer, const char *rest) {
    enum { HOUR = 75, MOST_HOURS = 8000 };
    OldFile *file = writer->file;
    const char *target = writer_quoted(writer, writer_word(writer, &rest));
    const char *property = writer_word(writer, &rest);
    const char *value = writer_word(writer, &rest);
    const int64_t amount = clamp(strtoll(value, NULL, 10), -STAT_LIMIT, STAT_LIMIT);
    const int64_t hours = clamp(strtoll(rest, NULL, 10), 0, MOST_HOURS);
    const Definition *poison =
        text_equal(property, "poison") ? state_like(file->diku, "poison") : NULL;
    json_t *source = hours > 0 && !strchr(value, '%') ? affect_source(property, amount) : NULL;
    if (text_equal(value, "off")) {
        write_line(writer, "dg.affect(%s)", target);
    } else if (poison) {
        write_line(writer, "dg.affect(%s, \"%s\")", target, poison->id);
    } else if (source) {
        const char *id =
            prose_id(file,
                     diku_printf(file->diku, "affect %s %s%" PRId64 " %" PRId64, property,
                                 amount < 0 ? "minus " : "", imaxabs(amount), hours),
                     "");
        json_object_update_new(source,
                               json_pack("{ss sI ss ss}", "name", "affected by magic", "duration",
                                         (json_int_t)hours * HOUR, "begins", "", "ends", ""));
        zone_put(file->zone, "states", id, json_incref(source));
        write_line(writer, "dg.affect(%s, \"%s:%s\")", target, file->zone->id, id);
    } else if (hours == 0 && !strchr(rest, '%')) {
        write_no_effect(writer);
    } else {
        write_untranslated(writer);
    }
    json_decref(source);
}

static void write_cast(Writer *writer, const char *rest) {
    const char *closing = *rest == '\'' ? strchr(rest + 1, '\'') : NULL;
    const char *name = closing ? writer_trimmed(writer, rest + 1, closing) : "";
    const char *spell = strchr(name, '%') ? name : writer_spell(writer, name);
    if (!closing && !strchr(rest, '%')) {
        write_no_effect(writer);
    } else if (closing && !spell) {
        write_untranslated(writer);
    } else {
        write_line(writer, "dg.cast(%s)",
                   writer_quoted(writer, closing ? diku_printf(writer->file->diku, "'%s'%s", spell,
                                                               closing + 1)
                                                 : rest));
    }
}

static void write_call(Writer *writer, const DgCommand *command, const char *rest) {
    Buffer arguments = {0};
    for (size_t i = 0; i < command->words && *rest && strcspn(rest, "(") > strcspn(rest, " ");
         i++) {
        buffer_printf(&arguments, "%s%s", i > 0 ? ", " : "",
                      writer_quoted(writer, writer_word(writer, &rest)));
    }
    if (*rest) {
        buffer_printf(&arguments, "%s%s", arguments.length > 0 ? ", " : "",
                      writer_quoted(writer, rest));
    }
    write_line(writer, "dg.%s(%s)", command->function ? command->function : command->name,
               buffer_text(&arguments));
    buffer_free(&arguments);
}

// A command has its holder's letter, as in "mecho"; one that holders share may be "%echo%".
static bool is_named(const DgCommand *command, const char *word, char holder) {
    if (!command->holders) {
        return text_equal(word, command->name);
    }
    if (!strchr(command->holders, holder)) {
        return false;
    }
    char variable[20];
    snprintf(variable, sizeof variable, "%%%s%%", command->name);
    return (strlen(command->holders) > 1 && text_equal(word, variable)) ||
           (tolower((unsigned char)*word) == holder && text_equal(word + 1, command->name));
}

static const DgCommand *command_named(const char *word, char holder) {
    EACH_OF (command, commands, COUNT_OF(commands)) {
        if (is_named(command, word, holder)) {
            return command;
        }
    }
    return NULL;
}

static void write_command(Writer *writer, const char *line, char holder) {
    const char *rest = line;
    const char *word = writer_word(writer, &rest);
    const DgCommand *command = command_named(word, holder);
    if (strcasestr(line, ".class(") || strcasestr(line, ".oset(") || strcasestr(line, ".title(") ||
        (holder == 'o' && text_equal(word, "oset"))) {
        write_untranslated(writer);
    } else if (command && (*rest || command->holders)) {
        write_call(writer, command, rest);
    } else if (text_equal(word, "dg_cast")) {
        write_cast(writer, rest);
    } else if (text_equal(word, "dg_affect")) {
        write_affect(writer, rest);
    } else if (strchr(word, '%')) {
        write_line(writer, "dg.line(%s)", writer_quoted(writer, line));
    } else if (holder == 'm') {
        write_line(writer, "dg.act(%s)", writer_quoted(writer, line));
    } else if (strchr(line, '%') && strchr(line, '(')) {
        write_line(writer, "dg.nop(%s)", writer_quoted(writer, line));
    } else {
        write_no_effect(writer);
    }
}

json_t *dg_translate(OldScript *script) {
    OldFile *file = script->record.file;
    Writer writer =
        writer_begin(file, diku_printf(file->diku, "trigger #%" PRId64, script->record.vnum),
                     script->record.description, "return function(dg)");
    while (writer.next < arrlenu(writer.lines)) {
        const char *line = writer.lines[writer.next++];
        if (*line == '*') {
            write_line(&writer, "-- %s", text_skip_spaces(line + 1));
        } else if (!write_control(&writer, line)) {
            write_command(&writer, line, "wmo"[script->holder]);
        }
    }
    return writer_finish(&writer, "triggers", "end");
}
