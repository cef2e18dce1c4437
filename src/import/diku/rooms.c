#include "content/kinds/direction.h"
#include "convert.h"

// Shared by all the dialects; then an area file's; then Circle's.
enum { DARK = 0, NO_MOBILES = 2, INDOORS = 3, SAFE = 10, NO_RECALL = 13, PEACEFUL = 4 };
enum { SECTOR_SWIMMING = 6, SECTOR_DEEP = 7, PICK = 20 };

#define AREA_FLAGS                                                                                \
    "-||-|-||||||private|-|one at a time|pet shop|-|owner only|staff only|heroes only|newcomers " \
    "only|law|hidden from where"
#define CIRCLE_FLAGS                                                                  \
    "-|death trap|-|-|-|soundproof|no tracking|no magic|one at a time|private|staff " \
    "only|house|-|house's porch|-|-|world map"

static const char *type_of(OldRoom *room) {
    static const char *const types[] = {"indoors", "city",     "field",    "forest",
                                        "hills",   "mountain", "shallows", "water"};
    const bool circle = dialect_is_circle(room->record.dialect);
    const int64_t sector = room->sector;
    if (sector >= 0 && sector <= SECTOR_DEEP) {
        return types[sector < SECTOR_SWIMMING && room->flags & BIT(INDOORS) ? 0 : sector];
    }
    const char *type = sector == (circle ? 9 : 8) ? "water"
                       : sector == 10 && !circle  ? "desert"
                                                  : NULL;
    if (!type) {
        lose(room->record.origin,
             sector == (circle ? 8 : 9) ? "the need to fly" : "unknown sectors");
    }
    return type ? type : room->flags & BIT(INDOORS) ? "indoors" : "outdoors";
}

static json_t *flags_of(const OldRoom *room) {
    const bool circle = dialect_is_circle(room->record.dialect);
    const struct {
        bool set;
        const char *name;
    } flags[] = {{room->flags & BIT(DARK), "dark"},
                 {room->flags & BIT(NO_MOBILES), "no_mobiles"},
                 {room->flags & BIT(circle ? PEACEFUL : SAFE), "safe"},
                 {room->flags & BIT(NO_RECALL) && !circle, "no_recall"},
                 {room->sector == SECTOR_SWIMMING && !(room->flags & BIT(INDOORS)), "outdoors"}};
    json_t *names = json_array();
    EACH_OF (flag, flags, COUNT_OF(flags)) {
        json_array_append_new(names, flag->set ? json_string(flag->name) : NULL);
    }
    lose_flags(room->record.origin, "the room flag", room->flags,
               circle ? CIRCLE_FLAGS : AREA_FLAGS);
    return names;
}

static void add_door(Making *making, Origin *origin, const Doorway *way, json_t *exit) {
    static const char *const states[] = {"open", "closed", "locked"};
    json_t *keywords = prose_keywords(origin, way->keywords);
    const char *name = json_string_value(json_array_get(keywords, 0));
    put(exit, "door", prose_line(origin, name ? name : "door"));
    put(exit, "door", json_object_get(exit, "door") ? NULL : json_true());
    json_decref(keywords);
    put(exit, "key",
        way->key > 0 ? making_refer(making, origin, SORT_OBJECT, way->key,
                                    "keys that are outside the import")
                     : NULL);
    put(exit, "state", json_string(states[way->state]));
    put(exit, "resets", json_integer(way->state > 0 ? making->zone->reset_seconds : 0));
    const bool lockable = json_object_get(exit, "key") || way->state == 2;
    put(exit, "pick", json_integer(lockable && way->kind % 2 != 0 ? PICK : 0));
}

// One that leads nowhere can still be looked along.
static void add_way(Making *making, Origin *origin, const Doorway *way, json_t *source) {
    static const Direction order[DOOR_COUNT] = {
        DIRECTION_NORTH,     DIRECTION_EAST,     DIRECTION_SOUTH,     DIRECTION_WEST,
        DIRECTION_UP,        DIRECTION_DOWN,     DIRECTION_NORTHWEST, DIRECTION_NORTHEAST,
        DIRECTION_SOUTHEAST, DIRECTION_SOUTHWEST};
    const DirectionInfo *direction = &directions[order[way->direction]];
    const bool blind =
        way->to < 0 || (way->to == 0 && !diku_find(making->diku, origin, SORT_ROOM, 0));
    json_t *to = blind ? NULL
                       : making_refer(making, origin, SORT_ROOM, way->to,
                                      "exits to rooms outside the import");
    json_t *description = prose_text(origin, way->description);
    if (!to) {
        thing_add_extra(origin, source, "extras",
                        json_sprintf("%s %s", direction->word, direction->abbreviation),
                        description);
        return;
    }
    json_t *exit = json_pack("{so}", "to", to);
    put(exit, "description", description);
    if (way->kind != 0) {
        add_door(making, origin, way, exit);
    }
    if (json_object_get(json_object_get(source, "exits"), direction->word)) {
        lose(origin, "exits that a later one in the same direction replaces");
    }
    json_object_set(object_in(source, "exits"), direction->word,
                    json_object_size(exit) > 1 ? exit : to);
    json_decref(exit);
}

json_t *convert_room(Making *making, void *record) {
    OldRoom *room = record;
    json_t *source = thing_begin(&room->record, "An Unnamed Room");
    put(source, "type", json_string(type_of(room)));
    put(source, "flags", flags_of(room));
    EACH_IN (way, room->ways) {
        add_way(making, room->record.origin, way, source);
    }
    put(source, "spawns", json_incref(room->spawns));
    put(source, "refill", json_integer(room->spawns ? making->zone->reset_seconds : 0));
    put(source, "shop", room->shop ? diku_reference(making->zone, room->shop) : NULL);
    thing_complete(making, &room->record, source);
    return source;
}
