// `api`, which lists and explains the triggers and calls that programs have.
#include "base/styled.h"
#include "commands/table.h"
#include "content/files/api_reference.h"
#include "rules/programs/program.h"

#include <string.h>

// The help of a row is Markdown, of whose links only the words are wanted.
static void add_help(const char *help, Buffer *out) {
    for (const char *at = help; *at; at++) {
        if (text_starts_with(at, "](")) {
            at = strchr(at, ')');
        } else if (*at != '[' && *at != '`') {
            buffer_add_byte(out, *at);
        }
    }
    buffer_add_byte(out, '\n');
}

static void list_api(const Call *call) {
    static const char *const headings[API_KIND_COUNT] = {
        [API_METHOD] = N_("{bold}entity:name(){/}\n"),
        [API_PROPERTY] = N_("{bold}entity.name{/}\n"),
        [API_FUNCTION] = N_("{bold}Functions{/}\n"),
        [API_VARIABLE] = N_("{bold}Globals{/}\n"),
        [API_GAME] = N_("{bold}game:name(){/}\n"),
        [API_AREA] = N_("{bold}area:name(){/}\n")};
    Buffer screen = {0};
    const char **words = NULL;
    for (const char *const *trigger = trigger_names; *trigger; trigger++) {
        arrput(words, *trigger);
    }
    sentence_add(&screen, "{bold}Triggers{/}\n");
    columns_add(&screen, call->actor, words);
    for (ApiKind kind = 0; kind < API_KIND_COUNT; kind++) {
        ARRAY_CLEAR(words);
        EACH_IN (row, api_rows()) {
            if ((*row)->kind == kind) {
                arrput(words, (*row)->name);
            }
        }
        sentence_add(&screen, headings[kind]);
        columns_add(&screen, call->actor, words);
    }
    sentence_add(&screen, "Type 'api' and one of those.");
    notify_screen(call->actor, &screen);
    arrfree(words);
}

static void api(const Call *call) {
    const char *word = call->argument;
    if (!*word) {
        list_api(call);
        return;
    }
    Buffer screen = {0};
    for (EventKind kind = 0; kind < EVENT_COUNT; kind++) {
        if (text_contains(word, trigger_names[kind]) &&
            program_trigger(call_lower(call, word)) % EVENT_COUNT == kind) {
            sentence_add(&screen,
                         event_is_forbiddable(kind) ? N_("{bold}The triggers $1 and before_$1{/}\n")
                                                    : N_("{bold}The trigger $1{/}\n"),
                         trigger_names[kind]);
            add_help(event_info[kind].help, &screen);
        }
    }
    EACH_IN (row, api_rows()) {
        if (text_equal((*row)->name, word) || text_has_word((*row)->name, word)) {
            buffer_add(&screen, IN_BOLD);
            api_add_call(&screen, *row);
            buffer_printf(&screen, STYLE_END "%s%s\n", (*row)->returns ? " -> " : "",
                          (*row)->returns ? (*row)->returns : "");
            add_help((*row)->help, &screen);
        }
    }
    if (screen.length == 0) {
        sentence_add(&screen, "Programs have no '$1'; 'api' lists what they have.", word);
    }
    notify_screen(call->actor, &screen);
}

const Command command_api = {
    .name = "api",
    .usage = "[NAME]",
    .summary = N_("List the triggers and calls of programs, or explain one."),
    .run = api,
    .role = ROLE_BUILDER,
};
