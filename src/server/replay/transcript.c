// Transcripts: what is typed, and what is expected. docs/replay.md gives the format.
#include "base/file.h"
#include "base/nearest.h"
#include "base/text.h"
#include "content/kinds/shapes.h"
#include "replay.h"

#include <libgen.h>
#include <string.h>

#define LONGEST_WAIT SECONDS(30 * DAY_SECONDS)

typedef struct Transcript {
    const char *folder;
    Replay replay;
    Player *subject;        // whom a bare expectation is about
    const Player *at_fault; // whose output the report should show
    size_t expectations;
    Buffer *record; // of all that is shown, if nothing is to be expected
} Transcript;

// Moves what the players have been shown into the record, as lines of a transcript.
static void record_shown(Transcript *transcript) {
    EACH_IN (player, transcript->replay.players) {
        char *rest = (*player)->shown.bytes;
        for (const char *line = NULL; (line = strsep(&rest, "\r\n"));) {
            if (*text_skip_spaces(line)) {
                buffer_printf(transcript->record, "%s< %s\n", (*player)->name.text, line);
            }
        }
    }
    replay_forget(&transcript->replay);
}

static bool find_player(Transcript *transcript, const char *typed, Player **player, Error *error) {
    Name name;
    if (!name_parse(typed, &name, error)) {
        return error_set(error, "'%s' is not a player's name. %s", typed, error->text);
    }
    *player = replay_player(&transcript->replay, &name);
    return true;
}

static bool run_join(Transcript *transcript, char *argument, Error *error) {
    const char *name = strsep(&argument, " ");
    const int role = argument ? text_index(role_names, text_trim(argument)) : ROLE_PLAYER;
    if (role < 0) {
        return error_set(error, "a role is player, builder, admin or owner");
    }
    if (!find_player(transcript, name, &transcript->subject, error) ||
        !replay_join(&transcript->replay, transcript->subject, error)) {
        return false;
    }
    if (!argument) {
        return true;
    }
    return replay_set_role(&transcript->replay, transcript->subject, (Role)role, error);
}

static bool run_set(Transcript *transcript, char *argument, Error *error) {
    static const char *const folders[] = {"areas", "data"};
    json_t *assigned = json_object();
    const bool good = settings_assign(assigned, argument, error);
    EACH_OF (name, folders, COUNT_OF(folders)) {
        const char *folder = json_string_value(json_object_get(assigned, *name));
        if (folder && *folder != '/') {
            json_object_set_new(assigned, *name, json_sprintf("%s/%s", transcript->folder, folder));
        }
    }
    json_object_update_new(transcript->replay.given, assigned);
    return good;
}

static bool run_directive(Transcript *transcript, char *line, Error *error) {
    enum { JOIN, CONNECT, DROP, WAIT, RESTART, SET, DIRECTIVE_COUNT };
    static const char *const words[] = {"join", "connect", "drop", "wait", "restart", "set", NULL};
    Replay *replay = &transcript->replay;
    char *argument = strchrnul(line, ' ');
    if (*argument) {
        *argument++ = '\0';
    }
    argument = text_trim(argument);
    Milliseconds time = 0;
    replay_forget(replay);
    switch (text_index(words, line)) {
    case JOIN:
        return run_join(transcript, argument, error);
    case CONNECT:
        return find_player(transcript, argument, &transcript->subject, error) &&
               replay_connect(replay, transcript->subject, error);
    case DROP:
        return find_player(transcript, argument, &transcript->subject, error) &&
               replay_drop(replay, transcript->subject, error);
    case WAIT:
        if (!clock_parse_span(argument, &time) || time > LONGEST_WAIT) {
            return error_set(error,
                             "wait takes a time of up to 30 days, such as 90s, 10m, 2h or 1d");
        }
        return replay_wait(replay, time, error);
    case RESTART:
        if (*argument) {
            return error_set(error, "nothing follows 'restart'");
        }
        return replay_restart(replay, error);
    case SET:
        return run_set(transcript, argument, error);
    }
    Nearest nearest = {.wanted = line};
    EACH_OF (word, words, DIRECTIVE_COUNT) {
        nearest_offer(&nearest, *word);
    }
    return error_set(error, "a line cannot start with '%s'%s", line,
                     nearest.best ? nearest_hint(&nearest) : "; see `mudkiln replay --help`");
}

static bool run_typed(Transcript *transcript, Player *player, const char *text, Error *error) {
    Replay *replay = &transcript->replay;
    if (!player->link && !replay_join(replay, player, error)) {
        return false;
    }
    if (transcript->record) {
        record_shown(transcript);
        buffer_printf(transcript->record, "%s> %s\n", player->name.text, text);
    }
    replay_forget(replay);
    transcript->subject = player;
    return replay_type(replay, player, text, error);
}

static bool run_expectation(Transcript *transcript, Player *player, bool wanted, const char *text,
                            Error *error) {
    if (!*text) {
        return error_set(error, "an expectation needs some text");
    }
    const char *shown = buffer_text(&player->shown);
    const char *found = strstr(shown + (wanted ? player->found : 0), text);
    transcript->expectations++;
    if (wanted != (found != NULL)) {
        transcript->at_fault = player;
        return error_set(error, "%s was %s \"%s\"%s", player->name.text,
                         wanted ? "not shown" : "shown", text,
                         wanted && strstr(shown, text) ? " after what was last found" : "");
    }
    if (found) {
        player->found = (size_t)(found - shown) + strlen(text);
    }
    return true;
}

static bool run_line(Transcript *transcript, char *line, Error *error) {
    if (!*line || *line == '#') {
        return true;
    }
    char *mark = line + strcspn(line, " <>!");
    const char symbol = *mark;
    if (!symbol || symbol == ' ') {
        return run_directive(transcript, line, error);
    }
    *mark = '\0';
    Player *player = transcript->subject;
    if (*line && !find_player(transcript, line, &player, error)) {
        return false;
    }
    if (!player) {
        return error_set(error, "no player has been named yet");
    }
    const char *text = text_skip_spaces(mark + 1);
    if (symbol == '>') {
        return run_typed(transcript, player, text, error);
    }
    if (transcript->record) {
        return true;
    }
    return run_expectation(transcript, player, symbol == '<', text, error);
}

// Leaves `number` at the line that failed, or at 0.
static bool run_lines(Transcript *transcript, char *text, size_t *number, Error *error) {
    for (char *line = NULL; (line = strsep(&text, "\n"));) {
        ++*number;
        line[strcspn(line, "\r")] = '\0';
        if (!text_is_valid(line)) {
            return error_set(error, "is not UTF-8");
        }
        if (!run_line(transcript, text_trim(line + strspn(line, " \t")), error)) {
            return false;
        }
        if (transcript->record) {
            record_shown(transcript);
        }
    }
    *number = 0;
    if (transcript->expectations == 0 && !transcript->record) {
        return error_set(error, "expects nothing, so it could never fail");
    }
    return true;
}

bool transcript_play(const char *path, const json_t *given, uint64_t seed, bool show,
                     Buffer *report) {
    char *copy = memory_copy_text(path);
    Transcript transcript = {.folder = dirname(copy),
                             .replay = {.given = json_deep_copy(given), .seed = seed},
                             .record = show ? report : NULL};
    Buffer contents = {0};
    Error error;
    size_t line = 0;
    const bool passed = file_read_lines(path, FILE_SIZE_LIMIT, &contents, &error) &&
                        run_lines(&transcript, contents.bytes, &line, &error) &&
                        replay_verify(&transcript.replay, &error);
    buffer_add(report, path);
    if (line > 0) {
        buffer_printf(report, ":%zu", line);
    }
    if (passed && show) {
        buffer_add(report, ": played");
    } else if (passed) {
        buffer_printf(report, ": passed, with %zu expectations", transcript.expectations);
    } else {
        buffer_printf(report, ": %s", error.text);
    }
    if (transcript.at_fault) {
        buffer_printf(report, ". What was shown:\n%s", buffer_text(&transcript.at_fault->shown));
    }
    replay_free(&transcript.replay);
    buffer_free(&contents);
    free(copy);
    return passed;
}
