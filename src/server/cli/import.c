// `mudkiln import`: areas from other servers' worlds, and from Tiled's maps.
#include "base/file.h"
#include "cli.h"
#include "content/files/export.h"
#include "features/dungeons/tiled/drawing.h"
#include "features/dungeons/tiled/tiled.h"
#include "import/diku.h"

#include <unistd.h>

// Returns a map; or NULL, once the reason is printed.
static json_t *read_map(const Invocation *call, const Content *content, const json_t *area,
                        const char *path) {
    Findings findings = {0};
    json_t *map = tiled_read(
        &(TiledRequest){path, call->layer ? call->layer : "floor", area, content, &findings});
    cli_print_findings(&findings, stderr);
    findings_free(&findings);
    return map;
}

// `what` is a phrase for what the area has. An area that is not `whole` replaces nothing.
static bool write_area(const Invocation *call, const char *id, const Buffer *contents,
                       const char *what, bool whole) {
    Buffer target = {0};
    Error error;
    buffer_printf(&target, "%s/%s.json", call->out, id);
    bool written = false;
    if ((call->flags & FLAG_FORCE && whole) || access(target.bytes, F_OK) != 0) {
        written = file_make_folder(call->out, ACCESSPERMS, &error) &&
                  file_write(target.bytes, contents, &error);
    } else {
        error_set(&error, whole ? "is there already; --force replaces it"
                                : "is left as it is, since a file of its zone is damaged");
    }
    if (written) {
        printf("Wrote %s, with %s.\n", target.bytes, what);
    } else {
        cli_bad_input("%s: %s", target.bytes, error.text);
    }
    buffer_free(&target);
    return written;
}

static bool import_as_area(const Invocation *call, Content *content, const char *path) {
    const Title title = title_of_path(path);
    json_t *map = read_map(call, content, NULL, path);
    if (!map) {
        return false;
    }
    Buffer contents = {0};
    const size_t rooms = tiled_to_area(content, map, &title, call->seed, &contents);
    char what[32];
    snprintf(what, sizeof what, "%zu room%s", rooms, rooms == 1 ? "" : "s");
    const bool written = rooms > 0 && write_area(call, title.id, &contents, what, true);
    if (rooms == 0) {
        cli_bad_input("%s: all of it is wall", path);
    }
    buffer_free(&contents);
    json_decref(map);
    return written;
}

// A file that is not there is a new area.
static json_t *open_area(const char *path, Error *error) {
    if (access(path, F_OK) != 0) {
        const Title title = title_of_path(path);
        return json_pack("{ssss}", "area", title.id, "name", title.name);
    }
    Buffer contents = {0};
    json_t *area = NULL;
    if (file_read(path, &contents, error)) {
        json_error_t syntax;
        area = json_loadb(buffer_text(&contents), contents.length, JSON_REJECT_DUPLICATES, &syntax);
        if (!area) {
            error_set(error, "line %d, column %d: %s", syntax.line, syntax.column, syntax.text);
        } else if (!json_object_get(area, "area")) {
            error_set(error, "is not an area file");
            json_decref(area);
            area = NULL;
        }
    }
    buffer_free(&contents);
    return area;
}

static bool import_into(const Invocation *call, Content *content, const char *path) {
    const Title title = title_of_path(path);
    Error error;
    json_t *area = open_area(call->into, &error);
    json_t *map = area ? read_map(call, content, area, path) : NULL;
    const char *dungeon = NULL;
    Buffer contents = {0};
    if (map) {
        dungeon = tiled_join_area(area, map, &title);
        export_tree(area, &contents);
    }
    const bool written = map && file_write(call->into, &contents, &error);
    if (written) {
        printf("Wrote the map %s in %s. %s%s.\n", title.id, call->into,
               dungeon ? "It is a floor of the dungeon " : "No dungeon there has it for a floor",
               dungeon ? dungeon : "");
    } else if (map || !area) {
        cli_bad_input("%s: %s", call->into, error.text);
    }
    buffer_free(&contents);
    json_decref(map);
    json_decref(area);
    return written;
}

// On a terminal, shows a line that the next overwrites. With nothing to count, it only clears it.
static void show_progress(const char *doing, size_t done, size_t count) {
    if (isatty(STDERR_FILENO)) {
        fflush(stdout);
        if (count > 0) {
            fprintf(stderr, "\r%s %zu of %zu\033[K", doing, done + 1, count);
        } else {
            fprintf(stderr, "\r\033[K");
        }
    }
}

static bool write_diku(const Invocation *call, DikuWorld *diku) {
    const size_t areas = diku_link(diku);
    size_t written = 0;
    for (size_t i = 0; i < areas; i++) {
        Buffer contents = {0};
        Buffer report = {0};
        show_progress("Writing area", i, areas);
        diku_compose(diku, i, &contents, &report);
        show_progress("", 0, 0);
        if (write_area(call, diku_area_id(diku, i), &contents, report.bytes,
                       diku_area_is_whole(diku, i))) {
            buffer_truncate(&report, 0);
            diku_add_losses(diku, i, &report);
            fputs(buffer_text(&report), stdout);
            written++;
        }
        buffer_free(&contents);
        buffer_free(&report);
    }
    const char *start = diku_start_room(diku);
    if (written > 0 && start) {
        printf("\nTo play: mudkiln serve --areas %s --set start_room=%s\n", call->out, start);
    }
    if (written > 0) {
        puts("\nWhat you import keeps its own licence: read it before you open the game. Each area "
             "has `notices`\n"
             "naming the authors of its server, which the login screen and `credits` show. Put "
             "whatever else\n"
             "the licence asks for in the rules' `credits`.");
    } else if (areas == 0) {
        cli_bad_input("no area has been written");
    }
    return written == areas && areas > 0;
}

static bool import_diku(const Invocation *call, DikuWorld *diku, const char *const *paths) {
    Error error;
    bool good = true;
    EACH_IN (path, paths) {
        if (!diku_add(diku, *path, &error)) {
            cli_bad_input("%s", error.text);
            good = false;
        }
    }
    for (size_t i = 0; i < diku_file_count(diku); i++) {
        show_progress("Reading file", i, diku_file_count(diku));
        if (!diku_read(diku, i, &error)) {
            show_progress("", 0, 0);
            cli_bad_input("%s", error.text);
            good = false;
        }
    }
    show_progress("", 0, 0);
    fputs(diku_absences(diku), stdout);
    return write_diku(call, diku) && good;
}

static bool import_maps(const Invocation *call, const char *const *paths) {
    // The area that a map goes into may be wrong until it is there.
    Sources sources = settings_sources(&call->settings);
    if (call->into) {
        sources.areas = NULL;
    }
    Content *content = cli_load_content(sources);
    if (!content) {
        return false;
    }
    bool good = true;
    EACH_IN (path, paths) {
        if (call->into) {
            good &= import_into(call, content, *path);
        } else {
            good &= import_as_area(call, content, *path);
        }
    }
    content_free(content);
    return good;
}

static Status import(const Invocation *call) {
    if (!call->operands || !call->out == !call->into) {
        return cli_bad_call(call, "a file is needed, and either --out or --into");
    }
    DikuWorld *diku = diku_new(call->encoding);
    if (!diku) {
        Error error;
        error_set(&error, "there is no encoding '%s'; 'iconv --list' has their names",
                  call->encoding);
        return cli_bad_call(call, error.text);
    }
    const char **worlds = NULL;
    const char **maps = NULL;
    EACH_IN (path, call->operands) {
        const char ***list = diku_claims(*path) ? &worlds : &maps;
        arrput(*list, *path);
    }
    Status status = STATUS_DONE;
    if (worlds && call->into) {
        status = cli_bad_call(call, "--into is for maps; areas need --out");
    } else {
        if (maps && !import_maps(call, maps)) {
            status = STATUS_BAD_INPUT;
        }
        if (worlds && !import_diku(call, diku, worlds)) {
            status = STATUS_BAD_INPUT;
        }
    }
    arrfree(worlds);
    arrfree(maps);
    diku_free(diku);
    return status;
}

const Subcommand subcommand_import = {
    .name = "import",
    .usage = "PATH... (--out DIR [--force] [--seed N] | --into FILE) [--encoding NAME]\n"
             "                      [--floor LAYER] [--config FILE] [--areas DIR] [--data DIR]",
    .summary =
        "Read the areas of ROM, Merc, CircleMUD or tbaMUD, or Tiled's maps.\n"
        "A PATH is an .are file, a folder of them, a Circle 'world' or 'lib' folder or one of its\n"
        "files, or a map saved as JSON. Each area is written as DIR/NAME.json, with a report of "
        "what\n"
        "has not come across. Their text is UTF-8, unless --encoding names another.\n"
        "With --into, a map becomes a dungeon's floor in that area file. Its rooms are the tiles "
        "of\n"
        "the layer 'floor', unless --floor names another.",
    .flags = FLAG_CONFIG | FLAG_AREAS | FLAG_DATA | FLAG_OUT | FLAG_INTO | FLAG_FLOOR | FLAG_FORCE |
             FLAG_SEED | FLAG_ENCODING,
    .takes_operands = true,
    .run = import,
};
