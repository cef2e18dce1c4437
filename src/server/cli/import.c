// `mudkiln import`: other servers' games and worlds, and Tiled's maps.
#include "server/import/import.h"
#include "cli.h"

static Status import_paths(Import *import) {
    const Invocation *call = import->call;
    const char **worlds = NULL;
    const char **maps = NULL;
    EACH_IN (path, call->operands) {
        if (diku_claims(*path)) {
            arrput(worlds, *path);
        } else {
            arrput(maps, *path);
        }
    }
    Status status = STATUS_DONE;
    if (worlds && call->into) {
        status = cli_bad_call(call, "--into is for maps; areas need --out");
    } else if (maps && call->flags & FLAG_JSON) {
        status = cli_bad_call(call, "--json is for worlds and games, and not for maps");
    } else {
        if (maps && !import_maps(call, maps)) {
            status = STATUS_BAD_INPUT;
        }
        if (worlds && !import_worlds(import, worlds)) {
            status = STATUS_BAD_INPUT;
        }
    }
    arrfree(worlds);
    arrfree(maps);
    return status;
}

static Status import(const Invocation *call) {
    if (call->game && (call->operands || !call->out || call->into)) {
        return cli_bad_call(call, "--game needs --out, and takes no other files");
    }
    if (!call->game && (!call->operands || !call->out == !call->into)) {
        return cli_bad_call(call, "a file is needed, and either --out or --into");
    }
    Import import = {call, diku_new(call->encoding), NULL};
    if (!import.diku) {
        Error error;
        error_set(&error, "there is no encoding '%s'; 'iconv --list' has their names",
                  call->encoding);
        return cli_bad_call(call, error.text);
    }
    import.report =
        json_pack("{s[] s[] s[] s[] s[]}", "errors", "staff", "renamed", "next", "written");
    Status status = STATUS_DONE;
    if (!call->game) {
        status = import_paths(&import);
    } else if (!import_game(&import)) {
        status = STATUS_BAD_INPUT;
    }
    json_decref(import.report);
    diku_free(import.diku);
    return status;
}

const Subcommand subcommand_import = {
    .name = "import",
    .usage =
        "--game ROOT --out DIR [--encoding NAME] [--json]\n"
        "       mudkiln import PATH... (--out DIR [--force] [--seed N] | --into FILE) [--json]\n"
        "                      [--encoding NAME] [--floor LAYER] [--config FILE] [--areas DIR] "
        "[--data DIR]",
    .summary =
        "Read a game of ROM, Merc, SMAUG, CircleMUD or tbaMUD, its areas alone, or Tiled's maps.\n"
        "With --game, DIR gets the areas, the family's rules, the players and a mudkiln.conf.\n"
        "A PATH is an .are file, a folder of them, a Circle 'world' or 'lib' folder or one of its\n"
        "files, or a map. Each area is written as DIR/NAME.json. A report says what has not come\n"
        "across. Their text is UTF-8, unless --encoding names another.\n"
        "With --into, a map becomes a dungeon's floor in that area file. Its rooms are the tiles "
        "of\n"
        "the layer that --floor names; or of 'floor', the only tile layer, or 'Tile Layer 1'.",
    .flags = FLAG_CONFIG | FLAG_AREAS | FLAG_DATA | FLAG_OUT | FLAG_INTO | FLAG_FLOOR | FLAG_FORCE |
             FLAG_SEED | FLAG_ENCODING | FLAG_GAME | FLAG_JSON,
    .takes_operands = true,
    .run = import,
};
