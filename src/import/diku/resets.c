// A file's resets are a script that runs in order. This runs it once, and writes down the result.
#include "convert.h"

#include <sys/param.h>

// A list holds no more than these; and things go two deep in what a room has.
enum { SPAWNS_LIMIT = 1000, HOLDS_LIMIT = 200, COPIES_LIMIT = 100, DEEPEST = 2 };

#define OUTSIDE "resets that name something outside the import"

// Where the latest of an object was put.
typedef struct Placing {
    json_t *entry; // what has its `holds`
    int depth;
    const OldRoom *room;
} Placing;

typedef struct Run {
    DikuWorld *diku;
    Origin *origin;
    IdTable population; // how many of each mobile there are, by its address
    IdTable placings;   // by the object's number
    OldMobile *mobile;  // the latest, or NULL if it was left out
    Placing on_mobile;
} Run;

static void *find(const Run *run, Sort sort, Vnum vnum) {
    void *record = diku_find(run->diku, run->origin, sort, vnum);
    if (!record) {
        lose_number(run->origin, OUTSIDE, vnum);
    }
    return record;
}

// Returns the new entry; NULL if the room has too many.
static json_t *add_spawn(const Run *run, OldRoom *room, const char *kind, const Record *record) {
    if (!room->spawns) {
        room->spawns = json_array();
    }
    if (json_array_size(room->spawns) >= SPAWNS_LIMIT) {
        lose(run->origin, "resets past the most that one room or holder can have");
        return NULL;
    }
    json_t *spawn = json_pack("{so}", kind, diku_reference(room->record.origin->zone, record));
    json_array_append_new(room->spawns, spawn);
    return spawn;
}

static void open_shop(Origin *origin, OldRoom *room, OldShop *shop) {
    if (room->shop && room->shop != &shop->record) {
        lose_number(origin, "second shops in one room", shop->record.vnum);
    }
    if (!room->shop) {
        room->shop = &shop->record;
    }
    shop->record.used = true;
}

static void load_mobile(Run *run, const Reset *reset) {
    OldMobile *mobile = find(run, SORT_MOBILE, reset->arguments[1]);
    OldRoom *room = mobile ? find(run, SORT_ROOM, reset->arguments[3]) : NULL;
    int64_t *count = id_table_get(&run->population, (uintptr_t)mobile);
    if (!count) {
        id_table_put(&run->population, (uintptr_t)mobile,
                     count = arena_allocate(&run->diku->arena, sizeof *count));
    }
    const bool full = room && reset->arguments[2] > 0 && *count >= reset->arguments[2];
    if (full) {
        lose_number(run->origin, "resets past their mobile's own limit, which never loaded",
                    mobile->record.vnum);
    }
    run->on_mobile =
        (Placing){room && !full ? add_spawn(run, room, "mobile", &mobile->record) : NULL, 0, room};
    run->mobile = run->on_mobile.entry ? mobile : NULL;
    *count += run->mobile != NULL;
    if (run->mobile && mobile->shop && !mobile->shop->rooms) {
        open_shop(run->origin, room, mobile->shop);
    }
}

static void note_placing(Run *run, const OldObject *object, Placing placing) {
    Placing *kept = arena_allocate(&run->diku->arena, sizeof *kept);
    *kept = placing;
    id_table_put(&run->placings, (uint64_t)object->record.vnum, kept);
}

// What would be too deep goes beside its container.
static void put_inside(Run *run, const OldObject *object, Placing holder, bool worn) {
    json_t *holds = holder.entry ? list_in(holder.entry, "holds") : NULL;
    if (!holds || json_array_size(holds) >= HOLDS_LIMIT) {
        lose(run->origin, holds ? "resets past the most that one room or holder can have"
                                : "resets whose holder was left out");
        return;
    }
    json_t *item = diku_reference(holder.room->record.origin->zone, &object->record);
    if (holder.depth + 1 >= DEEPEST) {
        json_array_append_new(holds, item);
        note_placing(run, object, (Placing){holder.entry, DEEPEST, holder.room});
    } else {
        json_t *entry = json_pack("{so}", "item", item);
        put(entry, "worn", json_boolean(worn));
        json_array_append_new(holds, entry);
        note_placing(run, object, (Placing){entry, holder.depth + 1, holder.room});
    }
    if (holder.depth == DEEPEST) {
        lose(run->origin, "the nesting of what is three containers deep");
    }
}

static void load_object(Run *run, const Reset *reset) {
    OldObject *object = find(run, SORT_OBJECT, reset->arguments[1]);
    OldRoom *room = object ? find(run, SORT_ROOM, reset->arguments[3]) : NULL;
    if (object) {
        note_placing(
            run, object,
            (Placing){room ? add_spawn(run, room, "item", &object->record) : NULL, 0, room});
    }
}

static void fill_object(Run *run, const Reset *reset) {
    const OldObject *object = find(run, SORT_OBJECT, reset->arguments[1]);
    const OldObject *container = object ? find(run, SORT_OBJECT, reset->arguments[3]) : NULL;
    const Placing *placing = id_table_get(&run->placings, (uint64_t)reset->arguments[3]);
    const bool fits = container && container->ware == WARE_CONTAINER && placing;
    const int64_t copies = fits && run->origin->dialect == DIALECT_ROM
                               ? clamp(reset->arguments[4], 1, COPIES_LIMIT)
                               : 1;
    for (int64_t i = 0; container && i < copies; i++) {
        put_inside(run, object, fits ? *placing : (Placing){0}, false);
    }
}

static void give_object(Run *run, const Reset *reset) {
    OldObject *object = find(run, SORT_OBJECT, reset->arguments[1]);
    if (object && run->mobile && !run->mobile->shop) {
        object->bearer_level = MAX(object->bearer_level, run->mobile->level);
    }
    if (object && run->mobile && run->mobile->shop && reset->command == 'G') {
        arrput(run->mobile->shop->sells, object->record.vnum);
        note_placing(run, object, (Placing){0});
    } else if (object) {
        put_inside(run, object, run->on_mobile, reset->command == 'E');
    }
}

static void set_door(const Run *run, const Reset *reset) {
    OldRoom *room = find(run, SORT_ROOM, reset->arguments[1]);
    bool found = !room;
    EACH_OF (way, room ? room->ways : NULL, room ? arrlenu(room->ways) : 0) {
        if (way->direction == reset->arguments[2] && way->kind != 0) {
            way->state = clamp(reset->arguments[3], 0, 2);
            found = true;
        }
    }
    if (!found) {
        lose_number(run->origin, "resets of doors that are not there", reset->arguments[1]);
    }
}

// tbaMUD's, for the latest mobile or for a room. One for an object stays among the area's notes.
static void attach_script(const Run *run, const Reset *reset) {
    enum { TO_MOBILE = 0, TO_ROOM = 2 };
    Record *record = reset->arguments[1] == TO_ROOM     ? find(run, SORT_ROOM, reset->arguments[3])
                     : reset->arguments[1] == TO_MOBILE ? (Record *)run->mobile
                                                        : NULL;
    if (record) {
        arrput(record->scripts, ((struct Attachment){reset->arguments[2], ""}));
    } else {
        lose_number(run->origin, "resets that attach a trigger", reset->arguments[2]);
    }
}

static void follow(Run *run, const Reset *reset) {
    const bool circle = dialect_is_circle(run->origin->dialect);
    OldMobile *mobile = NULL;
    switch (reset->command) {
    case 'M':
        load_mobile(run, reset);
        break;
    case 'O':
        load_object(run, reset);
        break;
    case 'P':
        fill_object(run, reset);
        break;
    case 'G':
    case 'E':
        give_object(run, reset);
        break;
    case 'D':
        set_door(run, reset);
        break;
    case 'T':
        attach_script(run, reset);
        break;
    case 'R':
        // In Circle it clears away the last of an object, and nothing piles up here.
        if (!circle) {
            lose_number(run->origin, "the shuffling of rooms' exits", reset->arguments[1]);
        }
        break;
    case RESET_SPECIAL:
        if ((mobile = find(run, SORT_MOBILE, reset->arguments[1]))) {
            mobile->special = reset->word;
        }
        break;
    default:
        lose(run->origin, "resets of the kind %c", reset->command);
    }
}

static void seat_keepers(DikuWorld *diku, const Zone *zone) {
    EACH_RECORD(record, zone, SORT_SHOP) {
        OldShop *shop = record;
        Origin *origin = shop->record.origin;
        OldMobile *keeper = diku_find(diku, origin, SORT_MOBILE, shop->keeper);
        if (keeper && !keeper->shop) {
            keeper->shop = shop;
        }
        EACH_IN (vnum, shop->rooms) {
            OldRoom *room = diku_find(diku, origin, SORT_ROOM, *vnum);
            if (room) {
                open_shop(origin, room, shop);
            }
        }
    }
}

// Entries that are alike and side by side become one with a count.
static void tidy(json_t *list) {
    json_t *tidied = json_array();
    json_t *entry = NULL;
    size_t place = 0;
    json_array_foreach(list, place, entry) {
        if (json_is_object(json_array_get(json_object_get(entry, "holds"), 0))) {
            tidy(json_object_get(entry, "holds"));
        }
    }
    for (place = 0; place < json_array_size(list);) {
        json_int_t count = 1;
        entry = json_array_get(list, place++);
        for (; count < COPIES_LIMIT && json_equal(entry, json_array_get(list, place)); place++) {
            count++;
        }
        put(entry, "count", json_integer(count > 1 ? count : 0));
        json_array_append(tidied, entry);
    }
    json_array_clear(list);
    json_array_extend(list, tidied);
    json_decref(tidied);
}

static void mark_scripts(DikuWorld *diku, const Record *record) {
    EACH_IN (attached, record->scripts) {
        Record *script = diku_find(diku, record->origin, SORT_SCRIPT, attached->script);
        if (script) {
            script->used = true;
        }
    }
}

void resets_follow(DikuWorld *diku) {
    Run run = {.diku = diku};
    EACH_IN (zone, diku->zones) {
        seat_keepers(diku, *zone);
    }
    EACH_IN (file, diku->files) {
        run = (Run){diku, *file, run.population, .mobile = NULL};
        EACH_IN (reset, (*file)->resets) {
            follow(&run, reset);
        }
        id_table_free(&run.placings);
    }
    id_table_free(&run.population);
    EACH_IN (zone, diku->zones) {
        for (Sort sort = SORT_ROOM; sort <= SORT_OBJECT; sort++) {
            EACH_RECORD(record, *zone, sort) {
                mark_scripts(diku, record);
                if (sort == SORT_ROOM) {
                    tidy(((OldRoom *)record)->spawns);
                }
            }
        }
    }
}
