#include "import/drawing.h"

#include "content/export.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

Title title_of_path(const char *path) {
    const char *base = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    const char *end = strrchr(base, '.') ? strrchr(base, '.') : strchr(base, '\0');
    Title title = {{0}, {0}};
    size_t length = 0;
    for (bool apart = false; base < end && length + 2 < sizeof title.id; base++) {
        const bool kept = isascii(*base) && isalnum(*base);
        if (kept && apart && length > 0) {
            title.id[length] = '_';
            title.name[length++] = ' ';
        }
        if (kept) {
            title.id[length] = (char)tolower(*base);
            title.name[length] = (char)(apart || length == 0 ? toupper(*base) : *base);
            length++;
        }
        apart = !kept;
    }
    return length > 0 ? title : (Title){"map", "Map"};
}

size_t drawing_to_area(Content *content, json_t *map, const Title *title, int64_t seed,
                       Buffer *out) {
    char key[sizeof title->id];
    snprintf(key, sizeof key, "%s", title->id);
    Definition drawn = {KIND_MAP, key, key, .built_in = "{}"};
    content_improvise(content, &drawn, map, NULL, NULL);
    Floor floor = {.map = &drawn, .level = 1};
    const Dungeon dungeon = {.floors = {&floor, 1}};
    Layout layout = layout_trace(&dungeon, seed);
    json_t *fields = json_pack("{ss}", "name", title->name);
    const size_t rooms = export_site(&(Site){content, &dungeon, &layout}, title->id, fields, out);
    json_decref(fields);
    layout_free(&layout);
    arena_free(&drawn.arena);
    return rooms;
}

static json_t *section_of(json_t *area, Kind kind) {
    if (!json_is_object(json_object_get(area, kind_info(kind)->plural))) {
        json_object_set_new(area, kind_info(kind)->plural, json_object());
    }
    return json_object_get(area, kind_info(kind)->plural);
}

static bool is_drawn_by(const json_t *floor, const char *map) {
    const char *reference = json_string_value(json_object_get(floor, "map"));
    return reference &&
           strcasecmp(strchr(reference, ':') ? strchr(reference, ':') + 1 : reference, map) == 0;
}

const char *drawing_join_area(json_t *area, json_t *map, const Title *title) {
    json_object_set(section_of(area, KIND_MAP), title->id, map);
    json_t *dungeons = section_of(area, KIND_DUNGEON);
    const char *id = NULL;
    json_t *dungeon = NULL;
    json_object_foreach(dungeons, id, dungeon) {
        const json_t *floors = json_object_get(dungeon, "floors");
        bool found = is_drawn_by(floors, title->id);
        for (size_t i = 0; i < json_array_size(floors); i++) {
            found = found || is_drawn_by(json_array_get(floors, i), title->id);
        }
        if (found) {
            return id;
        }
    }
    if (json_object_get(dungeons, title->id)) {
        return NULL;
    }
    json_object_set_new(dungeons, title->id,
                        json_pack("{sss[{ss}]}", "name", title->name, "floors", "map", title->id));
    return json_object_iter_key(json_object_iter_at(dungeons, title->id));
}
