// Converting rooms, with their exits and doors.
#include "content/kinds/direction.h"
#include "convert.h"

// The bits of a room's flags: those shared by all the dialects; then an area file's; then Circle's.
enum { DARK = 0, NO_MOBILES = 2, INDOORS = 3, SAFE = 10, NO_RECALL = 13, PEACEFUL = 4 };
enum { SECTOR_SWIMMING = 6, SECTOR_DEEP = 7 };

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
    if (sector == (circle ? 9 : 8)) {
        return "water";
    }
    if (sector == 10 && !circle) {
        return "desert";
    }
    lose(room->record.file, sector == (circle ? 8 : 9) ? "the need to fly" : "unknown sectors");
    return room->flags & BIT(INDOORS) ? "indoors" : "outdoors";
}

static json_t *flags_of(const OldRoom *room) {
    const bool circle = dialect_is_circle(room->record.dialect);
    const Bits flags = room->flags;
    json_t *names = json_array();
    append_if(names, flags & BIT(DARK), "dark");
    append_if(names, flags & BIT(NO_MOBILES), "no_mobiles");
    append_if(names, flags & BIT(circle ? PEACEFUL : SAFE), "safe");
    append_if(names, flags & BIT(NO_RECALL) && !circle, "no_recall");
    append_if(names, room->sector == SECTOR_SWIMMING && !(flags & BIT(INDOORS)), "outdoors");
    lose_flags(room->record.file, "the room flag", flags, circle ? CIRCLE_FLAGS : AREA_FLAGS);
    return names;
}

static void add_door(OldFile *file, const OldExit *old, json_t *exit) {
    static const char *const states[] = {"open", "closed", "locked"};
    json_t *keywords = prose_keywords(file, old->keywords);
    const char *name = json_string_value(json_array_get(keywords, 0));
    put(exit, "door", json_true());
    put(exit, "door", prose_line(file, name ? name : "door"));
    json_array_remove(keywords, 0);
    put(exit, "keywords", keywords);
    put(exit, "key", refer_to_key(file, old->key));
    put(exit, "state", json_string(states[old->state]));
    put(exit, "resets", json_integer(old->state > 0 ? file->zone->reset_seconds : 0));
    const bool lockable = json_object_get(exit, "key") || old->state == 2;
    put(exit, "pick", json_integer(lockable && old->kind % 2 != 0 ? PICK : 0));
}

// An exit that leads nowhere becomes an extra, as it can still be looked along.
static void add_exit(OldFile *file, const OldExit *old, json_t *source) {
    static const Direction order[EXIT_COUNT] = {
        DIRECTION_NORTH,     DIRECTION_EAST,     DIRECTION_SOUTH,     DIRECTION_WEST,
        DIRECTION_UP,        DIRECTION_DOWN,     DIRECTION_NORTHWEST, DIRECTION_NORTHEAST,
        DIRECTION_SOUTHEAST, DIRECTION_SOUTHWEST};
    const DirectionInfo *direction = &directions[order[old->direction]];
    json_t *to = NULL;
    if (old->to > 0 || (old->to == 0 && diku_find(file, RECORD_ROOM, 0))) {
        to = refer(file, RECORD_ROOM, old->to, "exits to rooms outside the import");
    }
    json_t *description = prose_text(file, old->description);
    if (!to) {
        source_add_extra(file, source, "extras",
                         json_sprintf("%s %s", direction->word, direction->abbreviation),
                         description);
        return;
    }
    json_t *exit = json_pack("{so}", "to", to);
    put(exit, "description", description);
    if (old->kind != 0) {
        add_door(file, old, exit);
    }
    if (json_object_get(json_object_get(source, "exits"), direction->word)) {
        lose(file, "exits that a later one in the same direction replaces");
    }
    json_object_set(object_in(source, "exits"), direction->word,
                    json_object_size(exit) > 1 ? exit : to);
    json_decref(exit);
}

json_t *convert_room(void *record) {
    OldRoom *room = record;
    OldFile *file = room->record.file;
    json_t *source = source_begin(&room->record, "An Unnamed Room");
    put(source, "type", json_string(type_of(room)));
    put(source, "flags", flags_of(room));
    EACH_IN (old, room->exits) {
        add_exit(file, old, source);
    }
    put(source, "spawns", json_incref(room->spawns));
    put(source, "refill", json_integer(room->spawns ? file->zone->reset_seconds : 0));
    put(source, "shop", room->shop ? diku_reference(file, room->shop) : NULL);
    source_finish(&room->record, source);
    return source;
}
