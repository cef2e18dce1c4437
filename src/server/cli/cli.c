#include "cli.h"

#include "base/nearest.h"
#include "base/text.h"
#include "server/game.h"
#include "server/version.h"

#include <ctype.h>
#include <getopt.h>
#include <string.h>

enum { BATTLES_LIMIT = 100000 };

static const Subcommand *const subcommands[] = {
    &subcommand_serve,    &subcommand_check,     &subcommand_replay,  &subcommand_account,
    &subcommand_export,   &subcommand_import,    &subcommand_dungeon, &subcommand_backup,
    &subcommand_restore,  &subcommand_recover,   &subcommand_reload,  &subcommand_codex,
    &subcommand_template, &subcommand_reference, &subcommand_schema,  &subcommand_api,
};

static const struct option flags[] = {
    {"config", required_argument, NULL, FLAG_CONFIG},
    {"listen", required_argument, NULL, FLAG_LISTEN},
    {"db", required_argument, NULL, FLAG_DB},
    {"areas", required_argument, NULL, FLAG_AREAS},
    {"data", required_argument, NULL, FLAG_DATA},
    {"set", required_argument, NULL, FLAG_SET},
    {"json", no_argument, NULL, FLAG_JSON},
    {"seed", required_argument, NULL, FLAG_SEED},
    {"out", required_argument, NULL, FLAG_OUT},
    {"data-out", required_argument, NULL, FLAG_DATA_OUT},
    {"simulate", required_argument, NULL, FLAG_SIMULATE},
    {"role", required_argument, NULL, FLAG_ROLE},
    {"keep", required_argument, NULL, FLAG_KEEP},
    {"dry-run", no_argument, NULL, FLAG_DRY_RUN},
    {"stubs", no_argument, NULL, FLAG_STUBS},
    {"into", required_argument, NULL, FLAG_INTO},
    {"game", required_argument, NULL, FLAG_GAME},
    {"floor", required_argument, NULL, FLAG_FLOOR},
    {"encoding", required_argument, NULL, FLAG_ENCODING},
    {"economy", no_argument, NULL, FLAG_ECONOMY},
    {"force", no_argument, NULL, FLAG_FORCE},
    {"show", no_argument, NULL, FLAG_SHOW},
    {"help", no_argument, NULL, FLAG_HELP},
    {0},
};

static void print_usage(FILE *stream, const Subcommand *subcommand) {
    fprintf(stream, "usage: mudkiln %s %s\n", subcommand->name, subcommand->usage);
}

static void print_overview(FILE *stream) {
    fputs("usage: mudkiln SUBCOMMAND [--help] ...\n       mudkiln --version\n\n", stream);
    EACH_OF (each, subcommands, COUNT_OF(subcommands)) {
        fprintf(stream, "  %-10s %.*s\n", (*each)->name, (int)strcspn((*each)->summary, "\n"),
                (*each)->summary);
    }
}

Status cli_bad_input(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("mudkiln: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    return STATUS_BAD_INPUT;
}

Status cli_bad_call(const Invocation *call, const char *complaint) {
    cli_bad_input("%s", complaint);
    print_usage(stderr, call->subcommand);
    return STATUS_BAD_CALL;
}

Status cli_finish(bool done, const Error *error) {
    if (!done) {
        return cli_bad_input("%s", error->text);
    }
    return STATUS_DONE;
}

void cli_print(Buffer *text) {
    fputs(buffer_text(text), stdout);
    buffer_free(text);
}

void cli_print_json(json_t *value) {
    json_dumpf(value, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    putchar('\n');
    json_decref(value);
}

Content *cli_load_content(Sources sources) {
    Content *content = game_content_new();
    Findings findings = {.errors_only = true};
    if (!content_merge(content, &sources, &findings)) {
        Buffer first = {0};
        finding_describe(findings.kept, &first);
        cli_bad_input("%s; `mudkiln check` has all the errors", first.bytes);
        buffer_free(&first);
        content_free(content);
        content = NULL;
    }
    findings_free(&findings);
    return content;
}

void cli_print_findings(const Findings *findings, FILE *stream) {
    EACH_IN (finding, findings->kept) {
        Buffer text = {0};
        finding_describe(finding, &text);
        fprintf(stream, "%s: %s\n", finding->severity == SEVERITY_ERROR ? "error" : "warning",
                text.bytes);
        buffer_free(&text);
    }
    if (findings->counts[SEVERITY_ERROR] + findings->counts[SEVERITY_WARNING] >
        arrlenu(findings->kept)) {
        fprintf(stream, "Only the first %d of each severity are shown.\n", FINDINGS_KEPT);
    }
}

static bool take_flag(Invocation *call, const struct option *flag, const char *value,
                      Error *error) {
    switch (flag->val) {
    case FLAG_CONFIG:
        call->source.file = value;
        return true;
    case FLAG_OUT:
        call->out = value;
        return true;
    case FLAG_DATA_OUT:
        call->data_out = value;
        return true;
    case FLAG_INTO:
        call->into = value;
        return true;
    case FLAG_GAME:
        call->game = value;
        return true;
    case FLAG_ENCODING:
        call->encoding = value;
        return true;
    case FLAG_FLOOR:
        call->layer = value;
        return true;
    case FLAG_SET:
        return settings_assign(call->source.given, value, error);
    case FLAG_KEEP:
        return shape_set(&settings_shape, call->source.given, "backups_kept", value, error);
    case FLAG_SEED:
        if (!text_to_integer(value, &call->seed)) {
            return error_set(error, "--seed takes a whole number");
        }
        return true;
    case FLAG_SIMULATE:
        if (!text_to_integer(value, &call->battles) || call->battles < 1 ||
            call->battles > BATTLES_LIMIT) {
            return error_set(error, "--simulate takes a number of battles from 1 to %d",
                             BATTLES_LIMIT);
        }
        return true;
    case FLAG_ROLE:
        call->role = (Role)text_index(role_names, value);
        if (text_index(role_names, value) < 0) {
            return error_set(error, "--role takes player, builder, admin or owner");
        }
        return true;
    case FLAG_LISTEN:
    case FLAG_DB:
    case FLAG_AREAS:
    case FLAG_DATA:
        return shape_set(&settings_shape, call->source.given, flag->name, value, error);
    default:
        return true;
    }
}

static bool read_flags(Invocation *call, int count, char **arguments, Error *error) {
    opterr = 0;
    int index = 0;
    for (int found = 0; (found = getopt_long(count, arguments, ":", flags, &index)) != -1;) {
        // Within "-xy", getopt has not yet stepped past the word.
        if (found == '?' && isascii(optopt) && isalpha(optopt)) {
            return error_set(error, "unknown option '-%c'", optopt);
        }
        if (found == ':' || found == '?') {
            return error_set(error, found == ':' ? "%s needs a value" : "unknown option '%s'",
                             arguments[optind - 1]);
        }
        if (!((call->subcommand->flags | FLAG_HELP) & (uint32_t)found)) {
            return error_set(error, "%s does not take --%s", call->subcommand->name,
                             flags[index].name);
        }
        call->flags |= (uint32_t)found;
        if (!take_flag(call, &flags[index], optarg, error)) {
            return false;
        }
    }
    for (int i = optind; i < count; i++) {
        arrput(call->operands, arguments[i]);
    }
    if (call->operands && !call->subcommand->takes_operands) {
        return error_set(error, "unexpected '%s'", call->operands[0]);
    }
    return true;
}

static Status run_subcommand(Invocation *call, int count, char **arguments) {
    Error error;
    if (!read_flags(call, count, arguments, &error)) {
        return cli_bad_call(call, error.text);
    }
    if (call->flags & FLAG_HELP) {
        print_usage(stdout, call->subcommand);
        printf("\n%s\n", call->subcommand->summary);
        return STATUS_DONE;
    }
    if (!settings_load(&call->settings, &call->source, &error)) {
        return cli_bad_input("%s", error.text);
    }
    call->names_db = json_object_get(call->settings.given, "db") != NULL;
    return call->subcommand->run(call);
}

Status cli_run(int count, char **arguments) {
    const char *word = count > 1 ? arguments[1] : "";
    if (strcmp(word, "--version") == 0) {
        puts("mudkiln " VERSION);
        return STATUS_DONE;
    }
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0) {
        print_overview(stdout);
        return STATUS_DONE;
    }
    Invocation call = {.arguments = arguments, .seed = 1};
    Nearest nearest = {.wanted = word};
    EACH_OF (each, subcommands, COUNT_OF(subcommands)) {
        if (strcmp((*each)->name, word) == 0) {
            call.subcommand = *each;
        }
        nearest_offer(&nearest, (*each)->name);
    }
    if (!call.subcommand) {
        if (*word) {
            cli_bad_input("unknown subcommand '%s'%s", word, nearest_hint(&nearest));
        } else {
            cli_bad_input("a subcommand is needed");
        }
        print_overview(stderr);
        return STATUS_BAD_CALL;
    }
    call.source.given = json_object();
    const Status status = run_subcommand(&call, count - 1, arguments + 1);
    json_decref(call.source.given);
    settings_free(&call.settings);
    arrfree(call.operands);
    if (fflush(stdout) != 0) {
        return cli_bad_input("the output could not be written");
    }
    return status;
}
