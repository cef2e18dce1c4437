// Turns an imported map into the text of an area file, or adds it to the tree of one.
#include "drawing.h"

#include "features/dungeons/layout/layout.h"

#include <stdio.h>
#include <string.h>

size_t tiled_to_area(Content *content, json_t *map, const Title *title, int64_t seed, Buffer *out) {
    char key[sizeof title->id];
    snprintf(key, sizeof key, "%s", title->id);
    Definition drawn = {KIND_MAP, key, key, .built_in = "{}"};
    content_decode_transient(content, &drawn, map, NULL, NULL);
    Floor floor = {.map = &drawn, .level = 1};
    const Dungeon dungeon = {.floors = {&floor, 1}};
    Layout layout = layout_trace(&dungeon, seed);
    json_t *fields = json_pack("{ss}", "name", title->name);
    const size_t rooms =
        export_rooms(site_each_room, &(Site){content, &dungeon, &layout}, title->id, fields, out);
    json_decref(fields);
    layout_free(&layout);
    arena_free(&drawn.arena);
    return rooms;
}

static json_t *section_of(json_t *area, Kind kind) {
    if (!json_is_object(json_object_get(area, kind->plural))) {
        json_object_set_new(area, kind->plural, json_object());
    }
    return json_object_get(area, kind->plural);
}

static bool is_drawn_by(const json_t *floor, const char *map) {
    const char *reference = json_string_value(json_object_get(floor, "map"));
    return reference &&
           strcasecmp(strchr(reference, ':') ? strchr(reference, ':') + 1 : reference, map) == 0;
}

const char *tiled_join_area(json_t *area, json_t *map, const Title *title) {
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
