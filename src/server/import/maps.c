// Importing Tiled's maps: as areas, or as the floors of a dungeon.
#include "base/file.h"
#include "content/files/export.h"
#include "content/files/syntax.h"
#include "features/dungeons/tiled/drawing.h"
#include "features/dungeons/tiled/tiled.h"
#include "import.h"

#include <unistd.h>

// Returns a map; or NULL, once the reason is printed.
static json_t *read_map(const Invocation *call, const Content *content, const json_t *area,
                        const char *path) {
    Findings findings = {0};
    json_t *map =
        tiled_read(&(TiledRequest){path, call->layer, area, content, .findings = &findings});
    cli_print_findings(&findings, stderr);
    findings_free(&findings);
    return map;
}

static bool import_as_area(const Invocation *call, Content *content, const char *path) {
    const Title title = title_of_path(path);
    json_t *map = read_map(call, content, NULL, path);
    if (!map) {
        return false;
    }
    Buffer contents = {0};
    const size_t rooms = tiled_to_area(content, map, &title, call->seed, &contents);
    Error error;
    const bool written =
        rooms > 0 && import_write_area(call, call->out, title.id, &contents, true, &error);
    if (written) {
        printf("Wrote %s/%s.json, with %zu room%s.\n", call->out, title.id, rooms,
               rooms == 1 ? "" : "s");
    } else if (rooms == 0) {
        cli_bad_input("%s: all of it is wall", path);
    } else {
        cli_bad_input("%s", error.text);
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
            error_set(error, "line %d, column %d: %s%s", syntax.line, syntax.column, syntax.text,
                      syntax_advice(&contents, &syntax));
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

bool import_maps(const Invocation *call, const char *const *paths) {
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
