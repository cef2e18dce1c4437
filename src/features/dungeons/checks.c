// What maps, themes and dungeons must satisfy.
#include "rules/checks/checks.h"
#include "base/nearest.h"
#include "content/kinds/item.h"
#include "features/dungeons/layout/layout.h"
#include "features/feature.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static void check_map(const Content *content, const Definition *map, Findings *findings) {
    (void)content;
    Grid grid;
    Error error;
    if (!map_read_grid(as_map(map), &grid, &error)) {
        findings_report(findings, SEVERITY_ERROR, map, "rows", "%s", error.text);
    }
    EACH (object, as_map(map)->objects) {
        if (object->x >= grid.width || object->y >= grid.height ||
            !grid.numbers[object->y * grid.width + object->x]) {
            findings_report(findings, SEVERITY_WARNING, map, "objects",
                            "%s is at %" PRId32 ", %" PRId32 ", where there is no tile",
                            object->subject->key, object->x, object->y);
        }
    }
    free(grid.numbers);
}

static void check_blanks(const Definition *theme, const char *field, Words lines,
                         Findings *findings) {
    Buffer name = {0};
    EACH (line, lines) {
        for (const char *cursor = *line; theme_next_blank(&cursor, &name);) {
            Nearest nearest = {.wanted = name.bytes};
            nearest_offer(&nearest, "ways");
            EACH (vocabulary, as_theme(theme)->words) {
                nearest_offer(&nearest, vocabulary->key);
            }
            if (!nearest_is_exact(&nearest)) {
                findings_report(findings, SEVERITY_WARNING, theme, field,
                                "there are no words for <%s>%s", name.bytes,
                                nearest_hint(&nearest));
            }
        }
    }
    buffer_free(&name);
}

static void check_passable(const Definition *theme, const char *field, References types,
                           Findings *findings) {
    EACH (type, types) {
        if (as_room(*type)->skill) {
            findings_report(findings, SEVERITY_WARNING, theme, field,
                            "%s takes %s, so one who lacks that may find no way through",
                            (*type)->key, as_room(*type)->skill->key);
        }
    }
}

static void check_theme(const Content *content, const Definition *definition, Findings *findings) {
    (void)content;
    const Theme *theme = as_theme(definition);
    EACH (scene, theme->scenes) {
        check_blanks(definition, "scenes", scene->names, findings);
        check_blanks(definition, "scenes", scene->sentences, findings);
    }
    check_blanks(definition, "details", theme->details, findings);
    check_passable(definition, "types", theme->types, findings);
    check_passable(definition, "water", theme->water, findings);
    check_passable(definition, "traps", theme->traps, findings);
}

// Checks one floor's definition, and returns how many tiles it has.
static int64_t check_floor(const Definition *dungeon, const Floor *floor, Findings *findings) {
    if (floor->keys.count > FLOOR_EXTRA_LIMIT || floor->rooms.count > FLOOR_EXTRA_LIMIT) {
        findings_report(findings, SEVERITY_ERROR, dungeon, "floors",
                        "a floor has at most %d keys and %d rooms", FLOOR_EXTRA_LIMIT,
                        FLOOR_EXTRA_LIMIT);
    }
    Grid grid = {floor->width, floor->height, NULL};
    if (floor->map) {
        map_read_grid(as_map(floor->map), &grid, &(Error){{0}});
    }
    free(grid.numbers);
    return (int64_t)grid.width * grid.height;
}

// Whether the floor has an exit of its own that way, which replaces that of an embedded room.
static bool floor_uses_exit(const Layout *layout, Spot spot, Direction way) {
    const Tile tile = layout_tile(layout, spot);
    if (way < (Direction)WAYS) {
        return tile != TILE_WALL && layout_is_open(layout, spot_beside(spot, way));
    }
    return (way == DIRECTION_UP && tile == TILE_UP) || (way == DIRECTION_DOWN && tile == TILE_DOWN);
}

static void check_embedded(const Definition *dungeon, const Layout *layout,
                           const Placement *placement, Findings *findings) {
    EACH (exit, as_room(placement->subject)->exits) {
        if (floor_uses_exit(layout, placement->spot, exit->direction)) {
            findings_report(findings, SEVERITY_WARNING, dungeon, "floors",
                            "the floor needs the exit %s of %s for itself", exit->key,
                            placement->subject->key);
        }
    }
}

static void check_rooms(const Definition *dungeon, const Layout *layout, int32_t floor,
                        Findings *findings) {
    const Definition **rooms = NULL;
    const Definition *last = NULL;
    EACH_IN (placement, layout->placements) {
        if (placement->subject->kind == KIND_ROOM && spot_floor(placement->spot) == floor) {
            check_embedded(dungeon, layout, placement, findings);
            if (arrlenu(rooms) <= JOINED_LIMIT) {
                last = placement->subject;
            }
            room_add_joined(placement->subject, &rooms);
        }
    }
    if (last && arrlenu(rooms) > JOINED_LIMIT) {
        findings_report(findings, SEVERITY_ERROR, dungeon, "floors",
                        "%s and the rooms joined to it, which would all be copied, take floor "
                        "%" PRId32 " past its limit of %d rooms",
                        last->key, floor, JOINED_LIMIT);
    }
    arrfree(rooms);
}

// Checks the layout of one seed, which is enough, as what is drawn is the same for every seed.
static void check_layout(const Definition *dungeon, Findings *findings) {
    int32_t left_out[DUNGEON_FLOOR_LIMIT] = {0};
    Layout layout = layout_make(as_dungeon(dungeon), 1, left_out);
    for (int floor = 0; floor < DUNGEON_FLOOR_LIMIT; floor++) {
        if (left_out[floor] > 0) {
            findings_report(findings, SEVERITY_WARNING, dungeon, "floors",
                            "on floor %d, tiles that cannot be reached are left out: %" PRId32,
                            floor + 1, left_out[floor]);
        }
    }
    EACH_IN (grid, layout.grids) {
        const int32_t floor = (int32_t)(grid - layout.grids) + 1;
        if (strchr(grid->tiles, TILE_DOWN) != strrchr(grid->tiles, TILE_DOWN) &&
            strchr(grid->tiles, TILE_LOCK)) {
            findings_report(findings, SEVERITY_WARNING, dungeon, "floors",
                            "floor %" PRId32
                            " has locks and several stairs down, and one who comes back up "
                            "arrives at the first, which may be behind a lock",
                            floor);
        }
        check_rooms(dungeon, &layout, floor, findings);
    }
    layout_free(&layout);
}

static void check_dungeon(const Content *content, const Definition *definition,
                          Findings *findings) {
    (void)content;
    const Dungeon *dungeon = as_dungeon(definition);
    const size_t errors = findings->counts[SEVERITY_ERROR];
    int64_t tiles = 0;
    if (dungeon->floors.count <= DUNGEON_FLOOR_LIMIT) {
        EACH (floor, dungeon->floors) {
            tiles += check_floor(definition, floor, findings);
        }
    }
    const bool fits = dungeon->floors.count <= DUNGEON_FLOOR_LIMIT && tiles <= DUNGEON_TILE_LIMIT;
    if (!fits) {
        findings_report(findings, SEVERITY_ERROR, definition, "floors",
                        "are past the limit of %d floors, and %d tiles in all", DUNGEON_FLOOR_LIMIT,
                        DUNGEON_TILE_LIMIT);
    } else if (dungeon->floors.count == 0) {
        findings_report(findings, SEVERITY_WARNING, definition, "floors",
                        "there are none, so nobody can enter");
    }
    EACH (override, dungeon->overrides) {
        if (!override->subject->parent) {
            findings_report(findings, SEVERITY_ERROR, definition, "overrides",
                            "%s must extend what it stands in for", override->subject->key);
        }
    }
    if (fits && findings->counts[SEVERITY_ERROR] == errors) {
        check_layout(definition, findings);
    }
}

// Whether an item can be found unidentified, which happens only in an area that has a dungeon.
static bool may_be_disguised(const Content *content, const Definition *item) {
    bool near = false;
    EACH_IN (dungeon, content_all(content, KIND_DUNGEON)) {
        near = near || (*dungeon)->area == item->area;
    }
    return near && *as_item(item)->disguise.noun && as_item(item)->disguise.looks.count > 0;
}

static void check_disguises(const Content *content, Findings *findings) {
    json_t *items_by_look = json_object();
    EACH_IN (item, content_all(content, KIND_ITEM)) {
        if (!may_be_disguised(content, *item)) {
            continue;
        }
        Buffer look = {0};
        item_add_disguise(*item, &look);
        const char *other = json_string_value(json_object_get(items_by_look, look.bytes));
        if (other) {
            findings_report(findings, SEVERITY_WARNING, *item, "disguise",
                            "unidentified, it is '%s' as %s is; give one another noun or looks",
                            look.bytes, other);
        }
        json_object_set_new(items_by_look, look.bytes, json_string((*item)->key));
        buffer_free(&look);
    }
    json_decref(items_by_look);
}

static void check_stock_totals(const Content *content, const Definition *dungeon,
                               Findings *findings) {
    double largest = 0;
    EACH (floor, as_dungeon(dungeon)->floors) {
        double total = 0;
        EACH (stocking, floor->stock) {
            total += check_most_drawn(content, stocking->pool);
        }
        largest = fmax(largest, total);
    }
    if (largest > LOOT_LIMIT) {
        findings_report(findings, check_total_severity(findings), dungeon, "floors",
                        "one tile's stock can come to %.0f picks and things; the limit is %d",
                        largest, LOOT_LIMIT);
    }
}

static void check_entrances(const Content *content, const Definition *room, Findings *findings) {
    (void)content;
    EACH (exit, as_room(room)->exits) {
        if (exit->to && exit->entrance) {
            Buffer field = {0};
            buffer_printf(&field, "exits.%s.to", exit->key);
            findings_report(findings, SEVERITY_ERROR, room, field.bytes,
                            "cannot be given with `dungeon`");
            buffer_free(&field);
        }
    }
}

const KindCheck dungeon_checks[] = {
    {KIND_ROOM, check_entrances},       {KIND_MAP, check_map},
    {KIND_THEME, check_theme},          {KIND_DUNGEON, check_dungeon},
    {KIND_DUNGEON, check_stock_totals}, {0}};
ContentCheck *const dungeon_whole_checks[] = {check_disguises, NULL};
