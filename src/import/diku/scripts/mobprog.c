// Translating the text of a mobile program. ROM writes "mob echo" and "if level $n > 5" where Merc
// and SMAUG write "mpecho" and "if level($n) > 5".
#include "base/text.h"
#include "writer.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

// The functions of the library, and the names for each, the usual first. A name can be cut short.
static const char *const commands[][2] = {
    {"echo", "echo"},
    {"echoat", "echoat"},
    {"echoaround", "echoaround"},
    {"asound", "asound"},
    {"zecho", "zecho|echozone"},
    {"gecho", "gecho"},
    {"kill", "kill"},
    {"assist", "assist"},
    {"junk", "junk"},
    {"mload", "mload"},
    {"oload", "oload"},
    {"purge", "purge"},
    {"go_to", "goto"},
    {"transfer", "transfer"},
    {"gtransfer", "gtransfer"},
    {"otransfer", "otransfer"},
    {"damage", "damage"},
    {"restore", "restore"},
    {"slay", "slay"},
    {"peace", "peace"},
    {"flee", "flee"},
    {"remove", "remove"},
    {"remember", "remember"},
    {"forget", "forget"},
    {"hunt", "hunt|hate"},
    {"cancel", "cancel"},
    {"sleep", "sleep"},
    {"invis", "invis"},
    {"advance", "advance"},
    {"pkset", "pkset"},
    {"openpassage", "openpassage"},
    {"closepassage", "closepassage"},
    {"fillin", "fillin"},
    {"dream", "dream"},
    {"scatter", "scatter"},
    {"practice", "practice"},
    {"favor", "favor"},
    {"deposit", "deposit"},
    {"withdraw", "withdraw"},
    {"tag", "tag"},
    {"rmtag", "rmtag"},
    {"flag", "flag"},
    {"rmflag", "rmflag"},
};

// The checks of the library, and the names for each.
static const char *const checks[][2] = {
    {"room", "room|inroom"},
    {"pos", "pos|position"},
    {"vnum", "vnum|number"},
    {"hpcnt", "hpcnt|hitprcnt"},
    {"money", "money|goldamt"},
    {"ischarm", "ischarm|ischarmed"},
    {"affected", "affected|isaffected"},
    {"clan", "clan|guild"},
    {"isvisible", "isvisible|cansee"},
    {"wears", "wears|wearingvnum"},
    {"ispkill", "ispkill|canpkill"},
    {NULL, "rand|mobhere|mobinroom|mobinarea|mobinworld|mobexists|objhere|objinworld|objexists|"
           "ovnumroom|ovnumhere|ovnumcarry|ovnuminv|ovnumwear|otyperoom|otypehere|otypecarry|"
           "otypeinv|otypewear|people|players|mobs|clones|order|mobcount|mortcount|charcount|"
           "mortinroom|mortinarea|mortinworld|hour|time|ispc|isnpc|isgood|isevil|isneutral|"
           "isimmort|isfight|numfighting|isfollow|isactive|isflying|class|race|sex|grpsize|isdelay|"
           "hastarget|istarget|exists|ismobinvis|favor|ishelled|deity|council|carries|carryingvnum|"
           "wearing|has|uses|objtype|ispassage|isopen|islocked|inarea|indoors|safe|nomagic|"
           "norecall|nosummon|istagged|isflagged|name|str|int|wis|dex|con|level|hps|mana|align|"
           "hitroll|damroll"},
};

// Returns the test for the words after an `if`, an `or` or an `and`; NULL if its check is unknown.
static const char *test_of(const Writer *writer, const char *text) {
    DikuWorld *diku = writer->file->diku;
    const char *rest = text + strcspn(text, " (");
    const char *name = writer_trimmed(writer, text, rest);
    const char *check = NULL;
    for (size_t i = 0; i < COUNT_OF(checks); i++) {
        if (*name && list_has(checks[i][1], name)) {
            check = checks[i][0] ? checks[i][0] : prose_id(writer->file, name, "");
        }
    }
    const char *subject = "";
    rest = text_skip_spaces(rest);
    if (*rest == '(') {
        const char *closing = strchrnul(rest, ')');
        subject = writer_trimmed(writer, rest + 1, closing);
        rest = text_skip_spaces(closing + (*closing != '\0'));
    } else if (*rest && !strchr("=<>!", *rest)) {
        subject = writer_word(writer, &rest);
    }
    const char *value = rest + strspn(rest, "=<>!/&|");
    const char *sign = writer_trimmed(writer, rest, value);
    if (!check || (*sign && !list_has("=|==|!=|<|>|<=|>=|/|!/|&", sign))) {
        return NULL;
    }
    const char *comparison =
        *rest ? diku_printf(diku, ", \"%s\", %s", text_equal(sign, "=") ? "==" : sign,
                            writer_quoted(writer, text_skip_spaces(value)))
              : "";
    return diku_printf(diku, "mp.test(\"%s\", %s%s)", check, writer_quoted(writer, subject),
                       comparison);
}

// A check that is unknown is false.
static const char *next_test(Writer *writer, const char *text) {
    const char *test = test_of(writer, text);
    if (!test) {
        write_untranslated(writer);
    }
    return test ? test : "false";
}

// Each `or` and `and` that follows applies to all that is before it.
static void write_if(Writer *writer, const char *text) {
    enum { MOST_TESTS = 100 };
    DikuWorld *diku = writer->file->diku;
    const char *condition = next_test(writer, text);
    bool has_or = false;
    for (size_t count = 1; count < MOST_TESTS && writer->next < arrlenu(writer->lines); count++) {
        const char *rest = writer->lines[writer->next];
        const char *word = writer_word(writer, &rest);
        if (!list_has("or|and", word)) {
            break;
        }
        writer->next++;
        const bool is_and = text_equal(word, "and");
        condition = diku_printf(diku, is_and && has_or ? "(%s) %s %s" : "%s %s %s", condition,
                                is_and ? "and" : "or", next_test(writer, rest));
        has_or = !is_and;
    }
    write_open(writer, BLOCK_IF, diku_printf(diku, "if %s then", condition));
}

static const char *call_of(const Writer *writer, const char *line, size_t depth);

static const char *cast_of(const Writer *writer, const char *rest) {
    const char *closing = *rest && strchr("'\"", *rest) ? strchr(rest + 1, *rest) : NULL;
    const char *name =
        closing ? writer_trimmed(writer, rest + 1, closing) : writer_word(writer, &rest);
    const char *spell = writer_spell(writer, name);
    return spell
               ? diku_printf(writer->file->diku, "mp.cast(\"%s\", %s)", spell,
                             writer_quoted(writer, closing ? text_skip_spaces(closing + 1) : rest))
               : NULL;
}

// For a command that has another after its first word. An ordinary one is forced as it is written.
static const char *nested_call_of(const Writer *writer, const char *name, const char *rest,
                                  size_t depth) {
    DikuWorld *diku = writer->file->diku;
    const char *first = writer_quoted(writer, writer_word(writer, &rest));
    const char *inner = depth < NESTING_LIMIT ? call_of(writer, rest, depth + 1) : NULL;
    if (!text_equal(name, "at") && (!inner || text_starts_with(inner, "mp.act("))) {
        return text_starts_with(rest, "mp")
                   ? NULL
                   : diku_printf(diku, "mp.%s(%s, %s)", name, first, writer_quoted(writer, rest));
    }
    return inner ? diku_printf(diku, "mp.%s(%s, function() %s end)", name, first, inner) : NULL;
}

// `name` is what follows "mob" or "mp".
static const char *own_call_of(const Writer *writer, const char *name, const char *rest,
                               size_t depth) {
    DikuWorld *diku = writer->file->diku;
    if (list_has("at|for|forc|force|gforce|vforce", name)) {
        return nested_call_of(
            writer, text_starts_with(name, "f") ? "force" : prose_id(writer->file, name, ""), rest,
            depth);
    }
    if (text_equal(name, "cast")) {
        return cast_of(writer, rest);
    }
    if (text_equal(name, "call")) {
        const Vnum vnum = strtoll(writer_word(writer, &rest), NULL, 10);
        const Record *called = diku_find(writer->file, RECORD_SCRIPT, vnum);
        return called ? diku_printf(diku, "mp.call(%s, %s)", scripts_require(called),
                                    writer_quoted(writer, rest))
                      : NULL;
    }
    if (text_equal(name, "delay")) {
        return diku_printf(diku, "mp.%s(%s)",
                           writer->file->dialect == DIALECT_SMAUG ? "hinder" : "delay",
                           writer_quoted(writer, rest));
    }
    const char *fields = rest;
    writer_word(writer, &fields);
    if (text_equal(name, "mset") &&
        list_has("full|thirst|gold|str|int|wis|dex|con|level|hp|align|hitroll|damroll",
                 writer_word(writer, &fields))) {
        return diku_printf(diku, "mp.mset(%s)", writer_quoted(writer, rest));
    }
    for (size_t i = 0; *name && i < COUNT_OF(commands); i++) {
        if (list_has(commands[i][1], name) || text_starts_with(commands[i][1], name)) {
            return diku_printf(diku, "mp.%s(%s)", commands[i][0], writer_quoted(writer, rest));
        }
    }
    return NULL;
}

// Returns the call for a command; NULL if it has none.
static const char *call_of(const Writer *writer, const char *line, size_t depth) {
    static const char *const echoes[][2] = {
        {"mea", "echoat"}, {"mer", "echoaround"}, {"mez", "zecho"}};
    const char *rest = line;
    const char *word = writer_word(writer, &rest);
    const char *echo = list_lookup(echoes, COUNT_OF(echoes), word);
    if (list_has("mob|obj|room", word)) {
        const char *name = writer_word(writer, &rest);
        return own_call_of(writer, name, rest, depth);
    }
    if (echo) {
        return own_call_of(writer, echo, rest, depth);
    }
    if (text_starts_with(word, "mp")) {
        return own_call_of(writer, word + strlen("mp"), rest, depth);
    }
    if (text_equal(word, "silent") && depth < NESTING_LIMIT) {
        return call_of(writer, rest, depth + 1);
    }
    if (list_has("c|ca|cas|cast", word)) {
        return cast_of(writer, rest);
    }
    return diku_printf(writer->file->diku, "mp.act(%s)", writer_quoted(writer, line));
}

static void write_command(Writer *writer, const char *line) {
    const char *call = call_of(writer, line, 0);
    if (call) {
        write_line(writer, "%s", call);
    } else {
        write_untranslated(writer);
    }
}

static void write_statement(Writer *writer, const char *line) {
    const char *rest = line + strcspn(line, " (");
    const char *word = writer_trimmed(writer, line, rest);
    const size_t depth = writer_depth_of(writer, BLOCK_IF, BLOCK_ELSE);
    if (*line == '*') {
        write_line(writer, "-- %s", text_skip_spaces(line + 1));
    } else if (text_equal(word, "if")) {
        write_if(writer, text_skip_spaces(rest));
    } else if (text_equal(word, "else")) {
        write_else(writer, NULL);
    } else if (text_equal(word, "endif") && depth > 0) {
        write_close_to(writer, depth - 1);
    } else if (list_has("endif|or|and|mpnothing", word)) {
        write_no_effect(writer);
    } else if (list_has("mpapply|mpapplyb", word)) {
        write_line(writer, "-- No name waits for approval here: %s", line);
    } else if (text_equal(word, "mplog")) {
        write_line(writer, "print(%s)", writer_quoted(writer, text_skip_spaces(rest)));
    } else if (list_has("break|end", word)) {
        write_line(writer, "do return end");
    } else {
        write_command(writer, line);
    }
}

json_t *mobprog_translate(OldFile *file, const char *title, const char *text, const char *heading,
                          const char *ending) {
    Writer writer = writer_begin(file, title, text, heading);
    while (writer.next < arrlenu(writer.lines)) {
        write_statement(&writer, writer.lines[writer.next++]);
    }
    return writer_finish(&writer, "mobile programs", ending);
}
