// What each room of a layout is, as the source of an ordinary room. Whatever is random here comes
// from the seed and the spot, so rooms may be asked for in any order.
#include "plot.h"
#include "prose.h"

#include <inttypes.h>

enum { WIDEST_CHAMBER = 6 };

typedef enum Purpose { FOR_NAME, FOR_DESCRIPTION, FOR_TYPES, FOR_STOCK, PURPOSES } Purpose;

static Random random_at(const Site *site, Spot spot, Purpose purpose) {
    Random base = {(uint64_t)site->layout->seed};
    return (Random){(uint64_t)random_between(&base, 0, INT64_MAX - 1) + (uint64_t)spot * PURPOSES +
                    purpose};
}

// Returns the definition of a spot's floor, or a bare one, as an instance may outlive its floors.
static const Floor *floor_of(const Site *site, Spot spot) {
    static const Floor bare = {.level = 1};
    const size_t number = (size_t)spot_floor(spot);
    return number <= site->dungeon->floors.count ? &site->dungeon->floors.at[number - 1] : &bare;
}

static const Theme *theme_of(const Site *site, Spot spot) {
    const Floor *floor = floor_of(site, spot);
    const Definition *theme = floor->theme ? floor->theme
                                           : content_find(site->content, KIND_THEME, NULL,
                                                          generator_names[floor->generator]);
    return theme ? as_theme(theme) : site->content->kinds[KIND_THEME->number].defaults;
}

static SceneKind scene_at(const Layout *layout, Spot spot) {
    switch (layout_tile(layout, spot)) {
    case TILE_WALL:
        return SCENE_PASSAGE;
    case TILE_WATER:
        return SCENE_WATER;
    case TILE_DOOR:
    case TILE_LOCK:
        return SCENE_DOOR;
    case TILE_UP:
        return spot_floor(spot) == 1 ? SCENE_ENTRY : SCENE_UP;
    case TILE_DOWN:
        return SCENE_DOWN;
    default:
        break;
    }
    const FloorGrid *grid = &layout->grids[spot_floor(spot) - 1];
    const char *cell = &grid->tiles[spot % SPOT_FLOOR / SPOT_ROW * grid->width + spot % SPOT_ROW];
    const int ways = tiles_count_ways(cell, grid->width);
    return tiles_in_chamber(cell, grid->width) ? SCENE_CHAMBER
           : ways > 2                          ? SCENE_JUNCTION
           : ways == 2                         ? SCENE_PASSAGE
                                               : SCENE_DEAD_END;
}

// Returns the spot whose name a room takes: the rooms of one chamber share that of its corner.
static Spot naming_spot(const Layout *layout, Spot spot) {
    static const Spot ways[] = {-1, -SPOT_ROW};
    if (scene_at(layout, spot) != SCENE_CHAMBER) {
        return spot;
    }
    EACH_OF (way, ways, COUNT_OF(ways)) {
        for (int left = WIDEST_CHAMBER; left > 0 && scene_at(layout, spot + *way) == SCENE_CHAMBER;
             left--) {
            spot += *way;
        }
    }
    return spot;
}

// Returns the name or the description of the smallest region at a spot that has one; or NULL.
static const char *region_text(const Floor *floor, Spot spot, bool described) {
    const int32_t x = spot % SPOT_ROW - LAYOUT_MARGIN;
    const int32_t y = spot % SPOT_FLOOR / SPOT_ROW - LAYOUT_MARGIN;
    const Region *best = NULL;
    for (size_t i = 0; floor->map && i < as_map(floor->map)->regions.count; i++) {
        const Region *region = &as_map(floor->map)->regions.at[i];
        if (x >= region->x && x < region->x + region->width && y >= region->y &&
            y < region->y + region->height && *(described ? region->description : region->name) &&
            (!best || region->width * region->height <= best->width * best->height)) {
            best = region;
        }
    }
    if (!best) {
        return NULL;
    }
    return described ? best->description : best->name;
}

static void add_prose(const Site *site, Spot spot, Purpose purpose, Buffer *out,
                      Buffer *translated) {
    const Spot source = purpose == FOR_NAME ? naming_spot(site->layout, spot) : spot;
    Phrases phrases = {0};
    Buffer ways = {0};
    for (Direction way = 0; way < (Direction)WAYS; way++) {
        if (layout_is_open(site->layout, spot_beside(spot, way))) {
            buffer_add(phrases_next(&phrases), translate(directions[way].word));
        }
    }
    if (!phrases_finish(&phrases, &ways)) {
        buffer_add(&ways, translate("nowhere"));
    }
    const Prose prose = {theme_of(site, spot),
                         scene_at(site->layout, spot),
                         ways.bytes,
                         (source + source / SPOT_ROW) % 2,
                         random_at(site, source, purpose),
                         translated};
    if (purpose == FOR_NAME) {
        prose_add_name(prose, out);
    } else {
        prose_add_description(prose, out);
    }
    buffer_free(&ways);
}

typedef struct RoomText {
    const Site *site;
    Spot spot;
    Purpose purpose;
} RoomText;

static void compose_room_text(const void *subject, Buffer *out) {
    const RoomText *text = subject;
    Buffer original = {0};
    if (!region_text(floor_of(text->site, text->spot), text->spot,
                     text->purpose == FOR_DESCRIPTION)) {
        add_prose(text->site, text->spot, text->purpose, &original, out);
    }
    buffer_free(&original);
}

void site_translate(const Site *site, Spot spot, const char *name, const char *description) {
    if (layout_tile(site->layout, spot) != TILE_WALL && !layout_embedded(site->layout, spot)) {
        languages_compose(name, compose_room_text, &(RoomText){site, spot, FOR_NAME});
        languages_compose(description, compose_room_text, &(RoomText){site, spot, FOR_DESCRIPTION});
    }
}

static void put_text(const Site *site, Spot spot, Purpose purpose, json_t *room) {
    const char *text = region_text(floor_of(site, spot), spot, purpose == FOR_DESCRIPTION);
    Buffer made = {0};
    if (!text) {
        Language *former = language_use(NULL);
        add_prose(site, spot, purpose, &made, NULL);
        language_use(former);
        text = buffer_text(&made);
    }
    if (purpose == FOR_NAME) {
        json_object_set_new(room, "name", json_string(*text ? text : N_("A Passage")));
    } else if (*text) {
        json_object_set_new(room, "description", json_string(text));
    }
    buffer_free(&made);
}

static void append_to(json_t *room, const char *list, json_t *element) {
    if (!json_object_get(room, list)) {
        json_object_set_new(room, list, json_array());
    }
    json_array_append_new(json_object_get(room, list), element);
}

static void put_types(const Site *site, Spot spot, json_t *room) {
    const Theme *theme = theme_of(site, spot);
    const Tile tile = layout_tile(site->layout, spot);
    const References further = tile == TILE_WATER  ? theme->water
                               : tile == TILE_TRAP ? theme->traps
                                                   : (References){0};
    Random random = random_at(site, spot, FOR_TYPES);
    EACH (type, theme->types) {
        append_to(room, "type", json_string((*type)->key));
    }
    if (further.count > 0) {
        const int64_t drawn = random_between(&random, 0, (int64_t)further.count - 1);
        append_to(room, "type", json_string(further.at[drawn]->key));
    }
}

static bool is_door(const Layout *layout, Spot spot) {
    return tile_is_door(layout_tile(layout, spot));
}

// A doorway is open on its last side and has doors on the others, so that there is one to pass
// whichever way it is crossed. Between two doorways there is none, unless just one has a lock.
static bool has_door_towards(const Layout *layout, Spot doorway, Spot neighbour) {
    if (!is_door(layout, doorway) || is_door(layout, neighbour)) {
        return layout_tile(layout, doorway) == TILE_LOCK &&
               layout_tile(layout, neighbour) != TILE_LOCK;
    }
    Spot last = NO_SPOT;
    int sides = 0;
    for (Direction way = 0; way < (Direction)WAYS; way++) {
        const Spot side = spot_beside(doorway, way);
        if (layout_is_open(layout, side) && !is_door(layout, side)) {
            last = side;
            sides++;
        }
    }
    return sides == 1 || neighbour != last;
}

static json_t *id_of(Spot spot) {
    return json_sprintf("%" PRId32, spot);
}

static json_t *exit_between(const Site *site, Spot spot, Spot next) {
    const Layout *layout = site->layout;
    const Spot doorway = has_door_towards(layout, spot, next)   ? spot
                         : has_door_towards(layout, next, spot) ? next
                                                                : NO_SPOT;
    if (!doorway) {
        return id_of(next);
    }
    const Placements lock = placements_at(layout->locks, doorway);
    const bool locked = lock.count > 0 && definition_exists(lock.at->subject);
    const Theme *theme = theme_of(site, spot);
    return json_pack("{sossss*}", "to", id_of(next), "door", locked ? theme->gate : theme->door,
                     "key", locked ? lock.at->subject->key : NULL);
}

static void put_exits(const Site *site, Spot spot, const Definition *embedded, json_t *room) {
    const Layout *layout = site->layout;
    const Tile tile = layout_tile(layout, spot);
    json_t *exits = json_object();
    for (size_t i = 0; embedded && i < as_room(embedded)->exits.count; i++) {
        const Exit *exit = &as_room(embedded)->exits.at[i];
        const Spot copy = layout_copy_of(layout, exit->to, spot);
        json_object_set_new(exits, exit->key, copy ? id_of(copy) : NULL);
    }
    for (Direction way = 0; tile != TILE_WALL && way < (Direction)WAYS; way++) {
        const Spot next = spot_beside(spot, way);
        if (layout_is_open(layout, next)) {
            json_object_set_new(exits, directions[way].word, exit_between(site, spot, next));
        }
    }
    const Spot stairs = tile == TILE_UP     ? layout_find(layout, spot_floor(spot) - 1, TILE_DOWN)
                        : tile == TILE_DOWN ? layout_find(layout, spot_floor(spot) + 1, TILE_UP)
                                            : NO_SPOT;
    json_object_set_new(exits, tile == TILE_UP ? "up" : "down", stairs ? id_of(stairs) : NULL);
    json_object_set_new(room, "exits", exits);
}

static void draw_into(const Site *site, const Definition *pool, int32_t level, Random *random,
                      Loot *loot) {
    if (arrlenu(loot->items) + arrlenu(loot->mobiles) >= LOOT_LIMIT) {
        return;
    }
    Loot drawn = pool_draw(site->content, pool, level, random);
    EACH_IN (each, drawn.items) {
        arrput(loot->items, *each);
    }
    EACH_IN (each, drawn.mobiles) {
        arrput(loot->mobiles, *each);
    }
    money_add(&loot->money, &drawn.money, 1);
    loot_free(&drawn);
}

Loot site_loot(const Site *site, Spot spot) {
    const uint32_t usual =
        ~(1U << SCENE_DOOR | 1U << SCENE_ENTRY | 1U << SCENE_UP | 1U << SCENE_DOWN);
    const Floor *floor = floor_of(site, spot);
    const Placements here = placements_at(site->layout->placements, spot);
    const uint32_t scene =
        layout_embedded(site->layout, spot) ? 0 : 1U << scene_at(site->layout, spot);
    Random random = random_at(site, spot, FOR_STOCK);
    Loot loot = {0};
    EACH (placement, here) {
        const Kind kind = definition_exists(placement->subject) ? placement->subject->kind : NULL;
        if (kind == KIND_POOL) {
            draw_into(site, placement->subject, floor->level, &random, &loot);
        } else if (kind == KIND_ITEM || kind == KIND_MOBILE) {
            loot_add(&loot, placement->subject);
        }
    }
    EACH (stocking, floor->stock) {
        if ((stocking->in ? stocking->in : usual) & scene &&
            random_between(&random, 1, 100) <= stocking->chance) {
            draw_into(site, stocking->pool, floor->level, &random, &loot);
        }
    }
    return loot;
}

static json_t *put_spawn(const Site *site, const Definition *wanted, int32_t count, json_t *room) {
    json_t *spawn =
        json_pack("{ss}", wanted->kind->name, dungeon_override(site->dungeon, wanted)->key);
    json_object_set_new(spawn, "count", count > 1 ? json_integer(count) : NULL);
    append_to(room, "spawns", spawn);
    return spawn;
}

static json_t *held_source(const Site *site, const SpawnedItem *held) {
    json_t *source =
        json_pack("{ss si sb}", "item", dungeon_override(site->dungeon, held->item)->key, "count",
                  held->count, "worn", held->worn);
    EACH (inner, held->holds) {
        append_to(source, "holds", json_string(dungeon_override(site->dungeon, *inner)->key));
    }
    return source;
}

static void put_spawns(const Site *site, Spot spot, const Definition *embedded, json_t *room) {
    Loot loot = site_loot(site, spot);
    for (size_t i = 0; embedded && i < as_room(embedded)->spawns.count; i++) {
        const Spawn *spawn = &as_room(embedded)->spawns.at[i];
        json_t *source = put_spawn(site, spawn_definition(spawn), spawn->count, room);
        EACH (held, spawn->holds) {
            append_to(source, "holds", held_source(site, held));
        }
    }
    EACH_IN (mobile, loot.mobiles) {
        put_spawn(site, *mobile, 1, room);
    }
    EACH_IN (item, loot.items) {
        put_spawn(site, *item, 1, room);
    }
    loot_free(&loot);
}

json_t *site_room(const Site *site, Spot spot) {
    const Definition *embedded = layout_embedded(site->layout, spot);
    json_t *room = json_object();
    if (!definition_exists(embedded)) {
        embedded = NULL;
    }
    if (embedded) {
        json_object_set_new(room, "extends", json_string(embedded->key));
    } else {
        put_text(site, spot, FOR_NAME, room);
        put_types(site, spot, room);
        put_text(site, spot, FOR_DESCRIPTION, room);
    }
    put_exits(site, spot, embedded, room);
    put_spawns(site, spot, embedded, room);
    return room;
}

static void visit_room(const Site *site, Spot spot, RoomVisitor *visit, void *context) {
    if (layout_has_room(site->layout, spot)) {
        json_t *id = id_of(spot);
        json_t *room = site_room(site, spot);
        visit(json_string_value(id), room, context);
        json_decref(room);
        json_decref(id);
    }
}

void site_each_room(const void *whole, RoomVisitor *visit, void *context) {
    const Site *site = whole;
    const Spot start = layout_find(site->layout, 1, TILE_UP);
    visit_room(site, start, visit, context);
    EACH_IN (grid, site->layout->grids) {
        const Spot origin = (Spot)(grid - site->layout->grids + 1) * SPOT_FLOOR;
        for (int32_t cell = 0; cell < grid->width * grid->height; cell++) {
            const Spot spot = origin + cell / grid->width * SPOT_ROW + cell % grid->width;
            visit_room(site, spot == start ? NO_SPOT : spot, visit, context);
        }
        for (int32_t annex = 0; annex <= JOINED_LIMIT; annex++) {
            visit_room(site, origin + ANNEX_ROW * SPOT_ROW + annex, visit, context);
        }
    }
}
