#include "base/file.h"
#include "cli.h"
#include "content/export.h"
#include "import/drawing.h"
#include "import/tiled.h"

#include <stdio.h>
#include <unistd.h>

// NULL, once the reason is printed, if it cannot be read.
static json_t *read_map(const Invocation *call, const Content *content, const json_t *area,
                        const char *path) {
    Findings findings = {0};
    json_t *map = tiled_read(
        &(TiledRequest){path, call->layer ? call->layer : "floor", area, content, &findings});
    cli_print_findings(&findings, stderr);
    findings_free(&findings);
    return map;
}

static bool import_as_area(const Invocation *call, Content *content, const char *path) {
    const Title title = title_of_path(path);
    json_t *map = read_map(call, content, NULL, path);
    Buffer target = {0};
    Buffer contents = {0};
    Error error;
    buffer_printf(&target, "%s/%s.json", call->out, title.id);
    const size_t rooms = map ? drawing_to_area(content, map, &title, call->seed, &contents) : 0;
    const bool written = rooms > 0 &&
                         (call->flags & FLAG_FORCE || access(target.bytes, F_OK) != 0 ||
                          error_set(&error, "is there already; --force replaces it")) &&
                         file_make_folder(call->out, &error) &&
                         file_write(target.bytes, &contents, &error);
    if (written) {
        printf("Wrote %s, with %zu room%s.\n", target.bytes, rooms, rooms == 1 ? "" : "s");
    } else if (map) {
        cli_bad_input("%s: %s", rooms ? target.bytes : path,
                      rooms ? error.text : "all of it is wall");
    }
    buffer_free(&target);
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
    json_error_t syntax;
    const bool read = file_read(path, &contents, error);
    json_t *area =
        read ? json_loadb(buffer_text(&contents), contents.length, JSON_REJECT_DUPLICATES, &syntax)
             : NULL;
    buffer_free(&contents);
    if (json_object_get(area, "area")) {
        return area;
    }
    if (read) {
        area ? error_set(error, "is not an area file")
             : error_set(error, "line %d, column %d: %s", syntax.line, syntax.column, syntax.text);
    }
    json_decref(area);
    return NULL;
}

static bool import_into(const Invocation *call, Content *content, const char *path) {
    const Title title = title_of_path(path);
    Error error;
    json_t *area = open_area(call->into, &error);
    json_t *map = area ? read_map(call, content, area, path) : NULL;
    const char *dungeon = map ? drawing_join_area(area, map, &title) : NULL;
    Buffer contents = {0};
    if (map) {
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

static Status import(const Invocation *call) {
    if (!call->operands || !call->out == !call->into) {
        return cli_bad_call(call, "a file is needed, and either --out or --into");
    }
    // The area that a map goes into may be wrong until it is there.
    Sources sources = settings_sources(&call->settings);
    sources.areas = call->into ? NULL : sources.areas;
    Content *content = cli_load_content(sources);
    if (!content) {
        return STATUS_BAD_INPUT;
    }
    bool good = true;
    EACH_IN (path, call->operands) {
        good &= (call->into ? import_into : import_as_area)(call, content, *path);
    }
    content_free(content);
    return good ? STATUS_DONE : STATUS_BAD_INPUT;
}

const Subcommand subcommand_import = {
    .name = "import",
    .usage =
        "PATH... (--out DIR [--force] [--seed N] | --into FILE) [--floor LAYER] [--config FILE] "
        "[--areas DIR] [--data DIR]",
    .summary =
        "Read maps that Tiled has saved as JSON.\n"
        "With --out, each becomes an area of ordinary rooms, DIR/NAME.json. With --into, it\n"
        "becomes a dungeon's floor in that area file. The rooms are the tiles of the layer\n"
        "'floor', unless --floor names another.",
    .flags = FLAG_CONFIG | FLAG_AREAS | FLAG_DATA | FLAG_OUT | FLAG_INTO | FLAG_FLOOR | FLAG_FORCE |
             FLAG_SEED,
    .takes_operands = true,
    .run = import,
};
