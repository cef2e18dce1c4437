// The command line: `mudkiln SUBCOMMAND ...`.
#pragma once

#include "server/settings.h"

#include <stdio.h>

typedef enum Status { STATUS_DONE, STATUS_BAD_INPUT, STATUS_BAD_CALL } Status;

typedef enum Flag {
    FLAG_CONFIG = 1 << 0,
    FLAG_LISTEN = 1 << 1,
    FLAG_DB = 1 << 2,
    FLAG_AREAS = 1 << 3,
    FLAG_DATA = 1 << 4,
    FLAG_SET = 1 << 5,
    FLAG_JSON = 1 << 6,
    FLAG_SEED = 1 << 7,
    FLAG_ROLE = 1 << 8,
    FLAG_HELP = 1 << 9,
    FLAG_OUT = 1 << 10,
    FLAG_KEEP = 1 << 11,
    FLAG_DRY_RUN = 1 << 12,
    FLAG_DATA_OUT = 1 << 13,
    FLAG_SIMULATE = 1 << 14,
    FLAG_INTO = 1 << 15,
    FLAG_FLOOR = 1 << 16,
    FLAG_FORCE = 1 << 17,
    FLAG_ENCODING = 1 << 18,
    FLAG_STUBS = 1 << 19,
    FLAG_GAME = 1 << 20,
    FLAG_ECONOMY = 1 << 21,
    FLAG_SHOW = 1 << 22,
} Flag;

typedef struct Subcommand Subcommand;

// A call, with its options read.
typedef struct Invocation {
    const Subcommand *subcommand;
    char *const *arguments; // the program's, as it was run
    uint32_t flags;         // those that were given
    SettingsSource source;
    Settings settings;
    bool names_db; // by option or in the file
    int64_t seed;
    int64_t battles; // of --simulate
    Role role;
    const char *out;
    const char *data_out;
    const char *into;
    const char *game;
    const char *layer; // of --floor
    const char *encoding;
    const char **operands; // an array
} Invocation;

struct Subcommand {
    const char *name;
    const char *usage;
    const char *summary;
    uint32_t flags; // those that it takes
    bool takes_operands;
    Status (*run)(const Invocation *call);
};

extern const Subcommand subcommand_serve, subcommand_check, subcommand_replay, subcommand_account,
    subcommand_export, subcommand_backup, subcommand_restore, subcommand_recover, subcommand_reload,
    subcommand_codex, subcommand_import, subcommand_dungeon, subcommand_reference,
    subcommand_schema, subcommand_api, subcommand_template;

Status cli_run(int count, char **arguments);

// Returns the definitions in the files, for content_free; or NULL, once the first error is printed.
Content *cli_load_content(Sources sources);

// Each prints to standard output, and frees what it is given.
void cli_print(Buffer *text);
void cli_print_json(json_t *value);

void cli_print_findings(const Findings *findings, FILE *stream);

// Each prints the complaint and returns its status; the second adds the usage.
Status cli_bad_input(const char *format, ...) PRINTF_LIKE(1);
Status cli_bad_call(const Invocation *call, const char *complaint);

// Returns the status of work that may have failed, and prints the error if it has.
Status cli_finish(bool done, const Error *error);
