// A file's resets are a script that runs in order. This runs it once, and writes down the result.
#include "convert.h"

// The most entries in each kind of list, and how deep containers nest in a room.
enum { SPAWNS_LIMIT = 1000, HOLDS_LIMIT = 200, COPIES_LIMIT = 100, DEEPEST = 2 };

#define TOO_MANY "resets past the most that one room or holder can have"

// Where the latest copy of an object, or the latest mobile, was put.
typedef struct Placement {
    json_t *entry; // what has its `holds`
    int depth;
    const OldRoom *room;
} Placement;

typedef struct ResetRun {
    OldFile *file;
    IdTable placements; // by the object's number
    OldMobile *mobile;  // the latest, or NULL if it was left out
    Placement on_mobile;

    OldObject *object; // the latest; or NULL
    int64_t level;     // of the latest mobile, even if that was left out
} ResetRun;

static void *find(const ResetRun *run, RecordType type, Vnum vnum) {
    void *record = diku_find(run->file, type, vnum);
    if (!record) {
        lose_number(run->file, "resets that name something outside the import", vnum);
    }
    return record;
}

// Returns the new entry; NULL if the room has too many.
static json_t *add_spawn(const ResetRun *run, OldRoom *room, const char *kind,
                         const Record *record) {
    if (!room->spawns) {
        room->spawns = json_array();
    }
    if (json_array_size(room->spawns) >= SPAWNS_LIMIT) {
        lose(run->file, TOO_MANY);
        return NULL;
    }
    json_t *spawn = json_pack("{so}", kind, diku_reference(room->record.file, record));
    json_array_append_new(room->spawns, spawn);
    return spawn;
}

static void open_shop(OldFile *file, OldRoom *room, OldShop *shop) {
    if (!room->shop) {
        room->shop = &shop->record;
    } else if (room->shop != &shop->record) {
        lose_number(file, "second shops in one room", shop->record.vnum);
    }
    shop->record.used = true;
}

static void load_mobile(ResetRun *run, const Reset *reset) {
    OldMobile *mobile = find(run, RECORD_MOBILE, reset->arguments[1]);
    OldRoom *room = mobile ? find(run, RECORD_ROOM, reset->arguments[3]) : NULL;
    run->mobile = NULL;
    run->on_mobile = (Placement){.room = room};
    if (!room) {
        return;
    }
    run->level = mobile->level;
    int64_t in_room = 0;
    EACH_IN (resident, room->residents) {
        in_room += *resident == mobile;
    }
    const bool room_is_full =
        mobile->record.dialect == DIALECT_ROM && reset->count > 4 && in_room >= reset->arguments[4];
    if (mobile->loaded >= reset->arguments[2] || room_is_full) {
        lose_number(run->file,
                    "resets past their mobile's own limit, which a stock server never loads",
                    mobile->record.vnum);
    } else if ((run->on_mobile.entry = add_spawn(run, room, "mobile", &mobile->record))) {
        run->mobile = mobile;
        mobile->loaded++;
        arrput(room->residents, mobile);
        if (!mobile->home) {
            mobile->home = room;
        }
        if (mobile->shop && !mobile->shop->rooms) {
            open_shop(run->file, room, mobile->shop);
        }
    }
}

static void note_placement(ResetRun *run, OldObject *object, Placement placement) {
    run->object = object;
    Placement *kept = arena_allocate(&run->file->diku->arena, sizeof *kept);
    *kept = placement;
    id_table_put(&run->placements, (uint64_t)object->record.vnum, kept);
}

// An object that would be nested too deep goes beside its container.
static void put_inside(ResetRun *run, OldObject *object, Placement holder, bool worn) {
    json_t *holds = holder.entry ? list_in(holder.entry, "holds") : NULL;
    if (!holds || json_array_size(holds) >= HOLDS_LIMIT) {
        lose(run->file, holds ? TOO_MANY : "resets whose holder was left out");
        return;
    }
    json_t *item = diku_reference(holder.room->record.file, &object->record);
    if (holder.depth + 1 >= DEEPEST) {
        json_array_append_new(holds, item);
        note_placement(run, object, (Placement){holder.entry, DEEPEST, holder.room});
    } else {
        json_t *entry = json_pack("{so}", "item", item);
        put(entry, "worn", json_boolean(worn));
        json_array_append_new(holds, entry);
        note_placement(run, object, (Placement){entry, holder.depth + 1, holder.room});
    }
    if (holder.depth == DEEPEST) {
        lose(run->file, "the nesting of what is three containers deep");
    }
}

// Returns the object that a reset loads; or NULL.
static OldObject *find_loaded(ResetRun *run, const Reset *reset) {
    enum { SCARCE = 50 };
    OldObject *object = find(run, RECORD_OBJECT, reset->arguments[1]);
    const bool sold = reset->command == 'G' && run->mobile && run->mobile->shop;
    if (object && !sold && run->level > 0 &&
        (object->holder_level == 0 || run->level < object->holder_level)) {
        object->holder_level = run->level;
    }
    if (object && dialect_is_circle(run->file->dialect) && !sold && reset->arguments[2] < SCARCE) {
        lose_number(run->file, "resets' limits on how many of an object the world has",
                    object->record.vnum);
    }
    return object;
}

static void load_object(ResetRun *run, const Reset *reset) {
    OldObject *object = find_loaded(run, reset);
    OldRoom *room = object ? find(run, RECORD_ROOM, reset->arguments[3]) : NULL;
    if (object) {
        if (!object->home) {
            object->home = room;
        }
        if (room) {
            arrput(room->contents, object);
        }
        json_t *entry = room ? add_spawn(run, room, "item", &object->record) : NULL;
        note_placement(run, object, (Placement){entry, 0, room});
    }
}

// To SMAUG, a container of 0 is the latest object.
static void fill_object(ResetRun *run, const Reset *reset) {
    OldObject *latest = run->object;
    const Vnum vnum =
        reset->arguments[3] <= 0 && latest ? latest->record.vnum : reset->arguments[3];
    OldObject *object = find_loaded(run, reset);
    const OldObject *container = object ? find(run, RECORD_OBJECT, vnum) : NULL;
    const Placement *placement = id_table_get(&run->placements, (uint64_t)vnum);
    const bool fits = container && container->type == OBJECT_CONTAINER && placement;
    const int64_t copies =
        fits && run->file->dialect == DIALECT_ROM ? clamp(reset->arguments[4], 1, COPIES_LIMIT) : 1;
    for (int64_t i = 0; container && i < copies; i++) {
        put_inside(run, object, fits ? *placement : (Placement){0}, false);
    }
    if (reset->arguments[3] <= 0) {
        run->object = latest;
    }
}

static void give_object(ResetRun *run, const Reset *reset) {
    OldObject *object = find_loaded(run, reset);
    if (!object) {
        return;
    }
    if (run->mobile && run->mobile->shop && reset->command == 'G') {
        object->sold = true;
        arrput(run->mobile->shop->sells, object->record.vnum);
        note_placement(run, object, (Placement){0});
        return;
    }
    put_inside(run, object, run->on_mobile, reset->command == 'E');
}

static void set_door(const ResetRun *run, const Reset *reset) {
    OldRoom *room = find(run, RECORD_ROOM, reset->arguments[1]);
    if (!room) {
        return;
    }
    bool found = false;
    EACH_IN (exit, room->exits) {
        if (exit->direction != direction_numbered(reset->arguments[2], run->file->dialect)) {
            continue;
        }
        exit->state = clamp(reset->arguments[3], 0, 2);
        // A way that is shut and is no door can be opened only by a script.
        if (!exit->door && exit->state > 0 && dialect_is_circle(run->file->dialect)) {
            exit->door = exit->pickproof = true;
            exit->state = 2;
            exit->key = 0;
        }
        found |= exit->door;
    }
    if (!found) {
        lose_number(run->file, "resets of doors that are not there", reset->arguments[1]);
    }
}

// Attaches a trigger to a room, or to the definition of the latest mobile or object.
static void attach_script(const ResetRun *run, const Reset *reset) {
    enum { TO_MOBILE, TO_OBJECT, TO_ROOM };
    Record *record =
        reset->arguments[1] == TO_MOBILE ? (Record *)run->mobile : (Record *)run->object;
    if (reset->arguments[1] == TO_ROOM) {
        record = find(run, RECORD_ROOM, reset->arguments[3]);
    }
    if (!record) {
        lose_number(run->file, "resets that attach a trigger to what was left out",
                    reset->arguments[2]);
        return;
    }
    attach_once(record, (Attachment){.script = reset->arguments[2]});
}

static void set_special(const ResetRun *run, const Reset *reset) {
    Record *mobile = find(run, RECORD_MOBILE, reset->arguments[1]);
    if (mobile) {
        mobile->special = reset->word;
    }
}

static void follow(ResetRun *run, const Reset *reset) {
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
        if (dialect_is_circle(run->file->dialect)) {
            attach_script(run, reset);
        } else {
            lose(run->file, "resets that set a trap");
        }
        break;
    case 'R':
        // Circle's R removes an object so that copies do not pile up, which they never do here.
        if (!dialect_is_circle(run->file->dialect)) {
            lose_number(run->file, "the shuffling of rooms' exits", reset->arguments[1]);
        }
        break;
    default:
        set_special(run, reset);
    }
}

static void assign_shops(const Zone *zone) {
    EACH_RECORD(record, zone, RECORD_SHOP) {
        OldShop *shop = record;
        OldFile *file = shop->record.file;
        OldMobile *keeper = diku_find(file, RECORD_MOBILE, shop->keeper);
        if (keeper && !keeper->shop) {
            keeper->shop = shop;
        }
        EACH_IN (vnum, shop->rooms) {
            OldRoom *room = diku_find(file, RECORD_ROOM, *vnum);
            if (room) {
                open_shop(file, room, shop);
            }
        }
    }
}

// Entries that are alike and side by side become one with a count.
static void merge_duplicates(json_t *list) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *holds = json_object_get(json_array_get(list, i), "holds");
        if (json_is_object(json_array_get(holds, 0))) {
            merge_duplicates(holds);
        }
    }
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *entry = json_array_get(list, i);
        json_int_t count = 1;
        for (; count < COPIES_LIMIT && json_equal(entry, json_array_get(list, i + 1)); count++) {
            json_array_remove(list, i + 1);
        }
        put(entry, "count", json_integer(count > 1 ? count : 0));
    }
}

void resets_follow(DikuWorld *diku) {
    EACH_IN (zone, diku->zones) {
        assign_shops(*zone);
    }
    EACH_IN (file, diku->files) {
        ResetRun run = {.file = *file};
        EACH_IN (reset, (*file)->resets) {
            follow(&run, reset);
        }
        id_table_free(&run.placements);
    }
    EACH_IN (zone, diku->zones) {
        EACH_RECORD(room, *zone, RECORD_ROOM) {
            merge_duplicates(((OldRoom *)room)->spawns);
        }
    }
}
