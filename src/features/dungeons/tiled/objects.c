// Tiled's objects, as things placed and regions named.
#include "base/text.h"
#include "reader.h"

#include <math.h>
#include <string.h>
#include <sys/param.h>

enum { COUNT_LIMIT = 100 };

// Where an object is, in tiles of the grid and fractions of them.
typedef struct Box {
    double left;
    double top;
    double right;
    double bottom;
} Box;

// Returns the game-wide definition of an id, or else that of the only area that has one; or NULL.
static const Definition *only_one_anywhere(const Content *content, Kind kind, const char *id) {
    const Definition *found = content_find(content, kind, NULL, id);
    // A room brings its neighbours, so another area's has to be named in full.
    if (found || kind == KIND_ROOM) {
        return found;
    }
    EACH_IN (area, content_all(content, KIND_AREA)) {
        const Definition *each = content_find(content, kind, *area, id);
        if (each && found) {
            return NULL;
        }
        if (each) {
            found = each;
        }
    }
    return found;
}

// A name is taken as an id: "Bone Hound" is bone_hound.
json_t *reader_find(const Reader *reader, Kind kind, const char *name) {
    Buffer id = {0};
    text_add_lower(&id, text_skip_spaces(name));
    const char *text = id.bytes ? text_trim(id.bytes) : "";
    for (char *space = id.bytes; space && (space = strpbrk(space, " -"));) {
        *space = '_';
    }
    const json_t *section = json_object_get(reader->request->area, kind->plural);
    const Definition *found = only_one_anywhere(reader->request->content, kind, text);
    json_t *reference = json_object_get(section, text) ? json_string(text)
                        : found                        ? json_string(found->key)
                                                       : NULL;
    if (found && found->area && !json_object_get(section, text) && !strchr(text, ':')) {
        reader_report(reader, SEVERITY_WARNING,
                      "'%.*s' is taken for the %s %s, of another area; if that is meant, write its "
                      "id in full",
                      CLIPPED(name, 80), kind->name, found->key);
    }
    buffer_free(&id);
    return reference;
}

// Returns a map's object, without its place, for what a name means; or NULL.
static json_t *subject_named(const Reader *reader, const char *name) {
    static const Kind kinds[] = {KIND_MOBILE, KIND_ITEM, KIND_POOL, KIND_ROOM};
    if (!*name) {
        return NULL;
    }
    EACH_OF (kind, kinds, COUNT_OF(kinds)) {
        json_t *reference = reader_find(reader, *kind, name);
        if (reference) {
            return json_pack("{so}", (*kind)->name, reference);
        }
    }
    return NULL;
}

// Returns the number of an object's tile; 0 if it is not one.
static uint32_t tile_of(const json_t *object) {
    return tiled_id(object, "gid") & TILE_NUMBER_MASK;
}

// Returns a tile's box from the point that it hangs by, which its tileset chooses. That is the
// bottom left corner by default or, on an isometric map, the middle of its foot.
static Box tile_box(const Reader *reader, const json_t *object, bool isometric) {
    const char *alignment = tiled_text(reader_tileset(reader, tile_of(object)), "objectalignment");
    if (!*alignment || text_equal(alignment, "unspecified")) {
        alignment = isometric ? "bottom" : "bottomleft";
    }
    const double width = tiled_number(object, "width");
    const double height = tiled_number(object, "height");
    const double left = strstr(alignment, "left")    ? 0
                        : strstr(alignment, "right") ? -width
                                                     : -width / 2;
    const double top = strstr(alignment, "top")      ? 0
                       : strstr(alignment, "bottom") ? -height
                                                     : -height / 2;
    return (Box){left, top, left + width, top + height};
}

// An isometric map measures both ways in tile heights, and a tile there stands on one square.
static Box box_of(const Reader *reader, const Layer *layer, const json_t *object) {
    const bool isometric = strcmp(tiled_text(reader->root, "orientation"), "isometric") == 0;
    const double down = MAX(tiled_number(reader->root, "tileheight"), 1);
    const double wide = MAX(tiled_number(reader->root, "tilewidth"), 1);
    const double across = isometric ? down : wide;
    double x = tiled_number(object, "x");
    double y = tiled_number(object, "y");
    Box box = {0, 0, tiled_number(object, "width"), tiled_number(object, "height")};
    if (tile_of(object)) {
        box = tile_box(reader, object, isometric);
    }
    if (!isometric) {
        x += layer->offset_x - reader->floor.offset_x;
        y += layer->offset_y - reader->floor.offset_y;
    } else if (tile_of(object)) {
        const double aside = (box.left + box.right) / 2 * down / wide;
        x += box.bottom + aside;
        y += box.bottom - aside;
        box = (Box){-down, -down, 0, 0};
    }
    const double left = (double)reader->left;
    const double top = (double)reader->top;
    return (Box){(x + box.left) / across - left, (y + box.top) / down - top,
                 (x + box.right) / across - left, (y + box.bottom) / down - top};
}

// Returns an object's property. One that is a tile has that tile's, unless it has its own.
static const json_t *property_of(const Reader *reader, const json_t *object, const char *name) {
    const json_t *own = tiled_property(object, name);
    return own ? own : tiled_property(reader_tile(reader, tile_of(object)), name);
}

// Rounds a coordinate down, and clamps it to the range from -1 to `most`.
static int32_t clamp_tile(double place, int32_t most) {
    return (int32_t)fmax(fmin(floor(place), most), -1);
}

static int32_t count_of(const Reader *reader, const json_t *object) {
    const json_t *property = property_of(reader, object, "count");
    int64_t count = property ? -1 : 1;
    if (json_is_string(property)) {
        text_to_integer(json_string_value(property), &count);
    } else if (json_is_number(property) && fmod(json_number_value(property), 1) == 0) {
        count = clamp_tile(json_number_value(property), COUNT_LIMIT + 1);
    }
    if (count < 0 || count > COUNT_LIMIT) {
        reader_report(reader, SEVERITY_ERROR,
                      "the count of object %" JSON_INTEGER_FORMAT
                      " must be a whole number from 0 to %d",
                      (json_int_t)tiled_id(object, "id"), COUNT_LIMIT);
        return 0;
    }
    return (int32_t)count;
}

static bool place_object(const Reader *reader, const json_t *object, Box box, json_t *subject,
                         json_t *map) {
    const Grid *grid = &reader->grid;
    const int32_t x = clamp_tile((box.left + box.right) / 2, grid->width);
    const int32_t y = clamp_tile((box.top + box.bottom) / 2, grid->height);
    if (x < 0 || y < 0 || x == grid->width || y == grid->height ||
        !grid->numbers[y * grid->width + x]) {
        return false;
    }
    json_object_set_new(subject, "x", json_integer(x));
    json_object_set_new(subject, "y", json_integer(y));
    for (int32_t left = count_of(reader, object); left > 0; left--) {
        json_array_append(json_object_get(map, "objects"), subject);
    }
    return true;
}

// Returns a designer's text as markup: on one line, and with no brace taken for a style.
static json_t *markup_of(const char *text) {
    Buffer markup = {0};
    while (*text) {
        const int32_t character = text_next(&text);
        if (character == '\n' || character == '\t') {
            buffer_add_byte(&markup, ' ');
        } else if (character == '{') {
            buffer_add(&markup, "{{");
        } else if (!text_is_control(character)) {
            text_add_character(&markup, character);
        }
    }
    json_t *string = markup.length > 0 ? json_string(markup.bytes) : NULL;
    buffer_free(&markup);
    return string;
}

// Adds a region of the tiles whose middles a box covers, or at least the one under its own middle.
static bool add_region(const Reader *reader, Box box, const char *name, const char *description,
                       json_t *map) {
    const Grid *grid = &reader->grid;
    const double x = (box.left + box.right) / 2;
    const double y = (box.top + box.bottom) / 2;
    const int32_t left = MAX(clamp_tile(fmin(box.left + 0.5, x), grid->width), 0);
    const int32_t top = MAX(clamp_tile(fmin(box.top + 0.5, y), grid->height), 0);
    const int32_t right = clamp_tile(fmax(box.right - 0.5, x), grid->width - 1);
    const int32_t bottom = clamp_tile(fmax(box.bottom - 0.5, y), grid->height - 1);
    if (right < left || bottom < top) {
        return false;
    }
    json_array_append_new(json_object_get(map, "regions"),
                          json_pack("{so*so*sisisisi}", "name", markup_of(name), "description",
                                    markup_of(description), "x", left, "y", top, "width",
                                    right - left + 1, "height", bottom - top + 1));
    return true;
}

static bool is_rectangle(const json_t *object) {
    static const char *const others[] = {"gid", "point", "ellipse", "polygon", "polyline"};
    bool plain = tiled_number(object, "width") > 0 && tiled_number(object, "height") > 0;
    EACH_OF (other, others, COUNT_OF(others)) {
        const json_t *member = json_object_get(object, *other);
        plain = plain && (!member || json_is_false(member));
    }
    return plain;
}

// Returns an object's class. One that is a tile has that tile's, unless it has its own.
static const char *class_of(const Reader *reader, const json_t *object) {
    return *tiled_class(object) ? tiled_class(object)
                                : tiled_class(reader_tile(reader, tile_of(object)));
}

static void add_object(const Reader *reader, const Layer *layer, const json_t *object,
                       json_t *map) {
    static const char *const region_classes[] = {"", "room", "region", NULL};
    const char *class = class_of(reader, object);
    const char *name = tiled_text(object, "name");
    const json_t *property = tiled_property(object, "description");
    const char *description = json_is_string(property) ? json_string_value(property) : "";
    const Box box = box_of(reader, layer, object);
    json_t *subject = subject_named(reader, class);
    if (!subject && !(*description && is_rectangle(object))) {
        subject = subject_named(reader, name);
    }
    const bool region = is_rectangle(object) && (*description || (*name && !subject));
    const bool on_floor = (!subject || place_object(reader, object, box, subject, map)) &&
                          (!region || add_region(reader, box, name, description, map));
    const bool understood = subject || (region && text_index(region_classes, class) >= 0);
    if (!understood || !on_floor) {
        reader_report(reader, SEVERITY_WARNING,
                      "object %" JSON_INTEGER_FORMAT " (%s%.*s%s%s%.*s%s) %s",
                      (json_int_t)tiled_id(object, "id"), *class ? "of the class '" : "",
                      CLIPPED(class, 80), *class ? "', " : "", *name ? "named '" : "with no name",
                      CLIPPED(name, 80), *name ? "'" : "",
                      understood ? "is not on the floor, and is left out"
                                 : "matches no mobile, item, pool or room");
    }
    json_decref(subject);
}

void reader_add_objects(const Reader *reader, json_t *map) {
    json_object_set_new(map, "objects", json_array());
    json_object_set_new(map, "regions", json_array());
    size_t hidden = 0;
    EACH_IN (layer, reader->layers) {
        const json_t *objects = json_object_get(layer->json, "objects");
        for (size_t i = 0; i < json_array_size(objects) &&
                           json_array_size(json_object_get(map, "objects")) <= ENTRY_LIMIT;
             i++) {
            const json_t *object = json_array_get(objects, i);
            if (json_object_get(object, "text")) {
                continue; // it is a designer's note
            }
            if (layer->hidden || json_is_false(json_object_get(object, "visible"))) {
                hidden++;
            } else {
                add_object(reader, layer, object, map);
            }
        }
    }
    if (hidden > 0) {
        reader_report(reader, SEVERITY_WARNING,
                      "objects that are hidden in Tiled are left out: %zu", hidden);
    }
}
