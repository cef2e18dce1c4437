// Converting rooms, with their exits and doors.
#include "base/text.h"
#include "convert.h"

#include <string.h>

enum { HEALING_MOST = 10000, NAME_MOST = 30 };

static const char *type_of(OldRoom *room) {
    static const char *const types[][2] = {{"inside|underground", "indoors"},
                                           {"city", "city"},
                                           {"field|swamp", "field"},
                                           {"forest", "forest"},
                                           {"hills", "hills"},
                                           {"mountain", "mountain"},
                                           {"desert", "desert"},
                                           {"air", "outdoors"},
                                           {"water_swim|underwater|oceanfloor", "shallows"},
                                           {"water_noswim|noswim", "water"}};
    const bool indoors = flag_take(&room->record, FLAGS_OWN, "indoors");
    const char *type = list_lookup(types, COUNT_OF(types), room->sector);
    if (type) {
        return indoors && !list_has("shallows|water", type) ? "indoors" : type;
    }
    lose_number(room->record.file, "rooms' sectors that are unknown", room->record.vnum);
    return indoors ? "indoors" : "outdoors";
}

static void add_flags(OldRoom *room, json_t *source) {
    static const char *const flags[][2] = {{"dark", "dark"},
                                           {"nomob|godroom", "no_mobiles"},
                                           {"safe", "safe"},
                                           {"norecall", "no_recall"},
                                           {"nomagic", "no_magic"},
                                           {"nosummon|noastral|godroom", "no_summon"},
                                           {"notrack", "no_track"},
                                           {"private", "private"},
                                           {"tunnel|solitary", "tunnel"},
                                           {"death", "death"}};
    Record *record = &room->record;
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        if (flag_take(record, FLAGS_OWN, flags[i][0])) {
            source_add_word(source, "flags", flags[i][1]);
        }
    }
    if (list_has("air|underwater|oceanfloor", room->sector)) {
        source_add_word(source, "flags", text_equal(room->sector, "air") ? "air" : "underwater");
    } else if (text_equal(room->sector, "water_swim") && !flag_has(record, FLAGS_OWN, "indoors")) {
        source_add_word(source, "flags", "outdoors");
    }
}

// Keeps players out of a room by their level. Staff, whose levels are past the last that can be
// earned, always come in.
static void add_guard(OldRoom *room, json_t *source) {
    enum { LAST_NEWCOMER = 5 };
    const int32_t last = room->record.file->diku->target.content->rules->max_level;
    json_t *code = NULL;
    if (flag_take(&room->record, FLAGS_OWN, "godroom")) {
        code = json_sprintf("if actor.level <= %d then forbid('Only immortals may go there.') end",
                            last);
    } else if (flag_take(&room->record, FLAGS_OWN, "heroes_only")) {
        code =
            json_sprintf("if actor.level < %d then forbid('Only heroes may go there.') end", last);
    } else if (flag_take(&room->record, FLAGS_OWN, "newbies_only")) {
        code = json_sprintf("if actor.level > %d and actor.level <= %d then forbid('That place is "
                            "for newcomers.') end",
                            LAST_NEWCOMER, last);
    }
    if (code) {
        json_object_set_new(object_in(source, "programs"), "before_enter:level", code);
    }
}

// A house becomes a rent-free workshop, which is entered from the house's old room.
static void add_house(OldRoom *room, json_t *source) {
    flag_take(&room->record, FLAGS_OWN, "house");
    flag_take(&room->record, FLAGS_OWN, "private");
    source_add_word(source, "flags", "no_mobiles");
    json_object_set_new(source, "workshops",
                        json_pack("{si sb si}", "rooms", 1, "to_let", false, "holds", 10000));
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
    put(exit, "secret", json_boolean(old->secret));
    const bool resets =
        old->state > 0 && !(file->zone->refills && text_equal(file->zone->refills, "never"));
    put(exit, "resets", json_integer(resets ? file->zone->reset_seconds : 0));
    const bool lockable = json_object_get(exit, "key") || old->state == 2;
    put(exit, "pick", lockable && !old->pickproof ? pick_of(file) : NULL);
}

// An exit that leads nowhere becomes an extra, as it can still be looked along.
static void add_exit(OldFile *file, const OldExit *old, json_t *source) {
    // SMAUG has exits that go by their keyword.
    const bool named = old->direction == DIRECTION_NONE;
    const char *word = named ? prose_id(file,
                                        arena_copy(&file->diku->arena, old->keywords,
                                                   MIN(strcspn(old->keywords, " "), NAME_MOST)),
                                        NULL)
                             : directions[old->direction].word;
    if (!word || (named && old->to <= 0)) {
        lose(file, "exits in directions that are unknown");
        return;
    }
    if (named && file->dialect != DIALECT_SMAUG) {
        lose(file, "the directions of exits that are unknown, which go by their keyword");
    }
    json_t *to = NULL;
    if (old->to > 0 || (old->to == 0 && diku_find(file, RECORD_ROOM, 0))) {
        to = refer(file, RECORD_ROOM, old->to, "exits to rooms outside the import");
    }
    json_t *description = prose_text(file, old->description);
    if (!to) {
        source_add_extra(
            file, source, "extras",
            json_sprintf("%s %s", word, named ? "exit" : directions[old->direction].abbreviation),
            description);
        return;
    }
    json_t *exit = json_pack("{so}", "to", to);
    put(exit, "description", description);
    if (old->door) {
        add_door(file, old, exit);
    } else {
        put(exit, "hidden", json_boolean(old->secret));
    }
    if (json_object_get(json_object_get(source, "exits"), word)) {
        lose(file, "exits that a later one in the same direction replaces");
    }
    json_object_set(object_in(source, "exits"), word, json_object_size(exit) > 1 ? exit : to);
    json_decref(exit);
}

static void add_shop(OldRoom *room, json_t *source) {
    enum { HOURS = 24 };
    const OldShop *shop = (const OldShop *)room->shop;
    put(source, "shop", diku_reference(room->record.file, room->shop));
    json_t *hours = json_array();
    bool always = false;
    for (size_t i = 0; i < COUNT_OF(shop->hours); i++) {
        const int64_t from = clamp(shop->hours[i][0], 0, HOURS);
        const int64_t until = clamp(shop->hours[i][1], 0, HOURS);
        always |= until - from == HOURS;
        if (from < HOURS && until > 0 && until != from) {
            json_array_append_new(
                hours, json_pack("{sIsI}", "from", (json_int_t)from, "until", (json_int_t)until));
        }
    }
    put(source, "hours", always ? NULL : json_incref(hours));
    json_decref(hours);
}

// Every copy of a board shows the same posts, which are kept in its first room. Those of a board
// for staff stay there.
static void share_board(const OldRoom *room, json_t *source) {
    EACH_IN (object, room->contents) {
        const Record *home = &(*object)->home->record;
        if (record_is_board(&(*object)->record) && home != &room->record &&
            !flag_has(home, FLAGS_OWN, "godroom")) {
            put(source, "board_of", diku_reference(room->record.file, home));
        }
    }
}

json_t *convert_room(void *record) {
    static const char *const healings[] = {"healing", "mana_healing"};
    OldRoom *room = record;
    OldFile *file = room->record.file;
    json_t *source = source_begin(&room->record, "An Unnamed Room");
    put(source, "type", json_string(type_of(room)));
    add_flags(room, source);
    EACH_IN (old, room->exits) {
        add_exit(file, old, source);
    }
    for (size_t i = 0; i < COUNT_OF(healings); i++) {
        if (room->healing[i] != 100) {
            json_object_set_new(source, healings[i],
                                json_integer(clamp(room->healing[i], 0, HEALING_MOST)));
        }
    }
    put(source, "spawns", json_incref(room->spawns));
    put(source, "refill",
        json_integer(room->spawns || room->record.scripts ? file->zone->reset_seconds : 0));
    if (room->shop) {
        add_shop(room, source);
    }
    if (room->keepers) {
        add_house(room, source);
    }
    share_board(room, source);
    add_guard(room, source);
    source_finish(&room->record, RECORD_ROOM, source);
    return source;
}
