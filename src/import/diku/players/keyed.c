// The players of Merc, ROM and SMAUG: sections for the player, their objects and their pet, in
// which each line begins with a key. SMAUG's houses have the same form.
#include "base/text.h"
#include "players.h"

#include <inttypes.h>
#include <string.h>

enum { DEEPEST = 100 };

// What is being read from one file.
typedef struct Save {
    Pfiles *pfiles;
    Scanner scanner;
    const char *name;
    json_t *holder;        // of the objects that follow
    json_t *nest[DEEPEST]; // the latest at each depth, or NULL
    int64_t money, bank, experience, points;
    int64_t level_cost; // of a SMAUG player's class, or 0
} Save;

// False at the end of a section. An extra description, in either of its forms, is passed over.
static bool next_entry(Scanner *scanner, Entry *entry) {
    while (scan_peek(scanner)) {
        const char *end =
            text_starts_with(scanner->at, "#EXDESC") ? strstr(scanner->at, "#ENDEXDESC") : NULL;
        if (end) {
            scanner->at = end + strlen("#ENDEXDESC");
        } else if (text_starts_with(scanner->at, "ExDe ") ||
                   text_starts_with(scanner->at, "ExtraDescr ")) {
            scan_text(scanner);
            scan_text(scanner);
        } else {
            break;
        }
        lose(scanner->file->diku->elsewhere,
             "the extra descriptions that players' things were given");
    }
    return scan_peek(scanner) != '#' && scan_entry(scanner, entry) &&
           !text_equal(entry->key, "End");
}

// Reads one of SMAUG's classes or races into `races_and_classes`, under its key and its number.
static void read_race_or_class(Pfiles *pfiles, const char *path) {
    const char *ending = strrchr(basename(path), '.');
    if (!ending || !list_has(".class|.race", ending)) {
        return;
    }
    Scanner scanner = pfiles_scanner(pfiles, pfiles_read(pfiles, path));
    json_t *found = json_object();
    for (Entry entry; scan_entry(&scanner, &entry) && !is_key(&entry, "Title");) {
        const int64_t number = strtoll(entry.value, NULL, 10);
        if (is_key(&entry, "Name")) {
            put(found, "name", json_string(entry.value));
        } else if (is_key(&entry, "Expbase")) {
            put(found, "level_cost", json_integer(clamp(number, 0, INT32_MAX)));
        } else if (is_key(&entry, ending + 1)) {
            json_object_set(pfiles->races_and_classes,
                            diku_printf(pfiles->diku, "%s %" PRId64,
                                        is_key(&entry, "Class") ? "class" : "race", number),
                            found);
        }
    }
    json_decref(found);
}

// Returns the id of a class or a race, from its name or its number: that of the game's own files,
// or else of the stock server's.
static json_t *race_or_class_of(Save *save, Kind kind, const Row *row, const char *name) {
    static const char classes[] =
        "mage|cleric|thief|warrior|vampire|druid|ranger|augurer|paladin|nephandi|savage";
    static const char races[] = "human|elf|dwarf|halfling|pixie||half_ogre|half_orc|half_troll|"
                                "half_elf|gith|drow|sea_elf|lizardman|gnome";
    DikuWorld *diku = save->pfiles->diku;
    const json_t *own = json_object_get(
        save->pfiles->races_and_classes,
        diku_printf(diku, "%s %s", kind == KIND_CLASS ? "class" : "race", row_word(row, 0)));
    const char *own_name = json_string_value(json_object_get(own, "name"));
    if (own_name) {
        name = own_name;
    }
    if (kind == KIND_CLASS) {
        save->level_cost = json_integer_value(json_object_get(own, "level_cost"));
    }
    const char *id =
        row_is_number(row, 0) && !own_name
            ? list_entry(diku, kind == KIND_CLASS ? classes : races, row_number(row, 0))
            : prose_id(diku->elsewhere, name, "");
    if (!diku_game_has(diku, kind, id)) {
        lose_example(diku->elsewhere,
                     "players' classes and races that the stock server lacks, for which they have "
                     "the usual one",
                     "%.*s of %.*s", CLIPPED(name, 20), CLIPPED(save->name, 20));
        return NULL;
    }
    return json_string(id);
}

static void take_flags(const Save *save, const Row *row, json_t *player) {
    const bool smaug = save->pfiles->file.dialect == DIALECT_SMAUG;
    const Bits bits = row_bits(row, 0);
    const int denied = smaug ? 20 : 23;
    player_set_toggles(player, bits,
                       smaug ? (const int8_t[]){8, -1, 4, 29, -1, -1}
                             : (const int8_t[]){-1, -1, 4, 6, 7, 2});
    if (bits & (BIT(denied) | BIT(denied + 1))) {
        put(player, "barred", json_string(bits & BIT(denied) ? "banned" : "frozen"));
    }
}

// Returns whether the key is one of numbers that are kept.
static bool take_numbers(Save *save, const Entry *entry, const Row *row, json_t *player) {
    static const char *const keys[][3] = {
        {"Levl|Level", NULL, "level"},        {"Alig|Alignment", NULL, "alignment"},
        {"Prac|Practice", NULL, "practices"}, {"Wimp|Wimpy", NULL, "wimpy"},
        {"Trai", "variables", "trains"},      {"Favor", "variables", "favor"},
        {"Tru|Trust", NULL, "trust"},         {"Glory", "variables", "glory"}};
    static const char *const abilities[] = {"str", "int", "wis", "dex", "con"};
    const int64_t number = row_number(row, 0);
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (is_key(entry, keys[i][0])) {
            player_set_number(player, keys[i][1], keys[i][2], number);
            return true;
        }
    }
    if (is_key(entry, "Attr|AttrPerm")) {
        for (size_t i = 0; i < COUNT_OF(abilities); i++) {
            player_set_number(player, "stats", abilities[i], row_number(row, i));
        }
    } else if (is_key(entry, "HMV|HpManaMove|HMVP")) {
        const bool bare = is_key(entry, "HMVP"); // and so without gear
        for (size_t i = 0; i < VITAL_COUNT; i++) {
            if (!bare) {
                player_set_number(player, "vitals", vital_names[i], row_number(row, 2 * i));
            }
            player_set_number(player, "maximums", vital_names[i],
                              row_number(row, bare ? i : 2 * i + 1));
        }
    } else if (is_key(entry, "Silv")) {
        save->money += number;
    } else if (is_key(entry, "Gold")) {
        save->money += strstr(save->scanner.text, "\nSilv ") ? 100 * number : number;
    } else if (is_key(entry, "Plat")) {
        save->money += 10000 * number;
    } else if (is_key(entry, "Bala")) { // RoT's platinum, in each of its banks
        for (size_t i = 0; i < row->count; i++) {
            save->bank += clamp(row_number(row, i), 0, INT32_MAX) * 10000;
        }
    } else if (is_key(entry, "Bank|Balance")) {
        save->bank = number;
    } else if (is_key(entry, "Exp")) {
        save->experience = number;
    } else if (is_key(entry, "Pnts")) {
        save->points = number;
    } else {
        return false;
    }
    return true;
}

static void take_player_entry(Save *save, const Entry *entry, json_t *player) {
    Pfiles *pfiles = save->pfiles;
    const Row row = row_of_entry(&save->scanner, entry);
    if (is_key(entry, "Name")) {
        put(player, "name", pfiles_plain_text(pfiles, entry->value));
    } else if (is_key(entry, "Pass|Password")) {
        player_set_password(pfiles, player, entry->value);
    } else if (is_key(entry, "Titl|Title|Desc|Description")) {
        put(player, *entry->key == 'T' ? "title" : "description",
            pfiles_plain_text(pfiles, entry->value));
    } else if (is_key(entry, "Sex|TSex")) {
        player_set_sex(player, row_word(&row, 0));
    } else if (is_key(entry, "Cla|Clas|Class")) {
        put(player, "class", race_or_class_of(save, KIND_CLASS, &row, entry->value));
    } else if (is_key(entry, "Race")) {
        put(player, "race", race_or_class_of(save, KIND_RACE, &row, entry->value));
    } else if (is_key(entry, "Room")) {
        player_set_room(pfiles, player, row_number(&row, 0));
    } else if (is_key(entry, "Act")) {
        take_flags(save, &row, player);
    } else if (is_key(entry, "Bio") && !json_object_get(player, "description")) {
        put(player, "description", pfiles_plain_text(pfiles, entry->value));
    } else if (is_key(entry, "Clan|Guild|Deity|Council")) {
        put(object_in(player, "variables"),
            is_key(entry, "Guild") ? "clan" : prose_id(&pfiles->file, entry->key, ""),
            pfiles_plain_text(pfiles, entry->value));
    } else if (is_key(entry, "Sk|Skill|Spell|Weapon|Tongue|Ability")) {
        player_set_skill(pfiles, player, row_word(&row, 1), row_number(&row, 0));
    } else if (is_key(entry, "Alias") && strchr(entry->value, ' ')) {
        char *text = arena_copy_text(&pfiles->diku->arena, entry->value);
        char *name = strsep(&text, " ");
        name[strcspn(name, "~")] = '\0';
        put(object_in(player, "aliases"), name, pfiles_plain_text(pfiles, text));
    } else if (is_key(entry, "Affc|AffD|Affect|AffectData")) {
        diku_lose(pfiles->diku, "the spells that were on players", NULL);
    } else if (!take_numbers(save, entry, &row, player)) {
        lose(pfiles->diku->elsewhere,
             "other lines of players' files, such as their ages, hosts and colours");
    }
}

// Returns the percentage by which ROM multiplies the cost of a level, for a race in a class.
static int64_t race_percent(const json_t *player) {
    static const char *const races[] = {"elf", "dwarf", "giant", NULL};
    static const char *const classes[] = {"mage", "cleric", "thief", "warrior", NULL};
    static const int64_t percents[][4] = {
        {100, 125, 100, 120}, {150, 100, 125, 100}, {200, 150, 150, 105}};
    const char *race = json_string_value(json_object_get(player, "race"));
    const char *class = json_string_value(json_object_get(player, "class"));
    const int row = race ? text_index(races, race) : -1;
    const int column = class ? text_index(classes, class) : -1;
    return row >= 0 && column >= 0 ? percents[row][column] : 100;
}

// Sets how far a player has come towards their next level. In SMAUG each class has its own cost. In
// ROM every level costs alike: 1,000, and more for each point of creation past 40.
static void set_experience(const Save *save, json_t *player) {
    enum { SMAUG_COST = 1200 }; // as in the family's rules
    const int64_t level =
        clamp(json_integer_value(json_object_get(player, "level")), 0, STAT_LIMIT);
    const int64_t experience = clamp(save->experience, 0, INT32_MAX);
    if (save->pfiles->file.dialect == DIALECT_SMAUG) {
        player_set_number(player, NULL, "total_experience",
                          save->level_cost > 0 ? experience * SMAUG_COST / save->level_cost
                                               : experience);
        return;
    }
    int64_t cost = 1000;
    int64_t step = 500;
    int64_t points = clamp(save->points - 40, 0, 300);
    for (int64_t tens = 1; points > 9; points -= 10, tens++) {
        cost += step;
        step *= tens % 2 == 0 ? 2 : 1;
    }
    cost = (cost + points * step / 10) * race_percent(player) / 100;
    player_set_number(player, NULL, "experience",
                      clamp(experience - level * cost, 0, cost) * 1000 / cost);
}

static void read_player(Save *save) {
    json_t *player = json_pack("{si}", "practices", 0);
    for (Entry entry; next_entry(&save->scanner, &entry);) {
        take_player_entry(save, &entry, player);
    }
    const char *name = json_string_value(json_object_get(player, "name"));
    if (!name || !text_equal(name, save->name)) {
        diku_lose(save->pfiles->diku,
                  "files among the players' that are copies, packed, or no player's", save->name);
        json_decref(player);
        return;
    }
    if (save->pfiles->file.dialect == DIALECT_ROM &&
        !json_object_get(json_object_get(player, "variables"), "trains")) {
        player_set_number(player, "variables", "trains", 0);
    }
    put(player, "money", coins(save->pfiles->diku, save->money));
    put(player, "bank", coins(save->pfiles->diku, save->bank));
    set_experience(save, player);
    json_array_append_new(list_in(save->pfiles->all, "players"), player);
    save->holder = player;
}

// A saved text is read as its object's area is, and that may have no colour codes.
static const char *saved_text(const Save *save, const OldObject *copy, const char *text) {
    return copy->record.file && copy->record.file->colouring == save->pfiles->file.colouring
               ? text
               : prose_colourless(&save->pfiles->file, text);
}

// An affect ends with its duration, its amount, where that applies, and its bits. One of SMAUG's is
// saved whether or not the object's definition has it.
static void take_object_entry(Save *save, SavedObject *saved, const Entry *entry, const Row *row) {
    OldObject *copy = &saved->copy;
    if (is_key(entry, "Wear|WearLoc")) {
        saved->place = row_number(row, 0);
    } else if (is_key(entry, "Count")) {
        saved->count = clamp(row_number(row, 0), 1, 1000);
    } else if (is_key(entry, "Lev|Level")) {
        copy->level = row_number(row, 0);
    } else if (is_key(entry, "Val|Values")) {
        saved_object_set_values(saved, row);
    } else if (is_key(entry, "Name")) {
        copy->record.keywords = saved_text(save, copy, entry->value);
    } else if (is_key(entry, "ShD|ShortDescr")) {
        copy->record.name = saved_text(save, copy, entry->value);
    } else if (is_key(entry, "Desc|Description")) {
        copy->record.ground = saved_text(save, copy, entry->value);
    } else if (is_key(entry, "Enchanted")) {
        ARRAY_CLEAR(copy->applies);
    } else if (is_key(entry, "Spell") && row_number(row, 0) > 0 &&
               row_number(row, 0) < VALUE_COUNT) {
        copy->words[row_number(row, 0)] = row_word(row, 1);
    } else if (is_key(entry, "Affc|AffD|Aff|Affect|AffectData") && row->count > 4) {
        if (row_number(row, row->count - 4) < 0) {
            arrput(copy->applies, ((struct Apply){row_number(row, row->count - 2),
                                                  row_number(row, row->count - 3)}));
        } else {
            diku_lose(save->pfiles->diku, "the passing spells that were on players' things", NULL);
        }
    }
}

// A container comes before what is in it. The object's number may come after other lines.
static void read_object(Save *save) {
    Entry *entries = NULL;
    Vnum vnum = -1;
    int64_t depth = 0;
    for (Entry entry; next_entry(&save->scanner, &entry);) {
        arrput(entries, entry);
        if (is_key(&entry, "Vnum")) {
            vnum = strtoll(entry.value, NULL, 10);
        } else if (is_key(&entry, "Nest")) {
            depth = clamp(strtoll(entry.value, NULL, 10), 0, DEEPEST - 1);
        }
    }
    SavedObject saved = saved_object_begin(save->pfiles, vnum);
    EACH_IN (entry, entries) {
        const Row row = row_of_entry(&save->scanner, entry);
        take_object_entry(save, &saved, entry, &row);
    }
    arrfree(entries);
    json_t *holder = save->holder;
    for (int64_t outer = 0; outer < depth; outer++) {
        if (save->nest[outer]) {
            holder = save->nest[outer];
        }
    }
    json_t *item = saved_object_finish(save->pfiles, &saved, save->name);
    memset(save->nest + depth, 0, (size_t)(DEEPEST - depth) * sizeof(json_t *));
    for (int64_t i = 1; item && i < saved.count; i++) {
        json_array_append_new(list_in(holder, "items"), json_deep_copy(item));
    }
    json_array_append_new(list_in(holder, "items"), item);
    save->nest[depth] = item;
}

// SMAUG saves a pet's objects inside its section.
static void read_pet(Save *save, json_t *owner) {
    Vnum vnum = -1;
    const char *keywords = "";
    for (Entry entry; next_entry(&save->scanner, &entry) && !is_key(&entry, "EndMobile");) {
        if (is_key(&entry, "Vnum")) {
            vnum = strtoll(entry.value, NULL, 10);
        } else if (is_key(&entry, "Name")) {
            keywords = entry.value;
        }
    }
    const Record *mobile = diku_record(save->pfiles->diku, RECORD_MOBILE, vnum);
    if (!mobile) {
        lose_example(save->pfiles->diku->elsewhere, "pets whose mobile is in no area",
                     "#%" PRId64 " of %.*s", vnum, CLIPPED(save->name, 30));

        return;
    }
    json_t *pet = json_pack("{so}", "mobile", record_id(mobile));
    // The name that it was given follows its keywords.
    if (text_starts_with(keywords, mobile->keywords)) {
        put(pet, "name", pfiles_plain_text(save->pfiles, keywords + strlen(mobile->keywords)));
    }
    json_array_append_new(list_in(owner, "pets"), pet);
    if (save->pfiles->file.dialect == DIALECT_SMAUG) {
        save->holder = pet;
    }
}

// All that a house has is put in its first room.
static void read_home(Save *save) {
    for (Entry entry; next_entry(&save->scanner, &entry);) {
        OldRoom *room = is_key(&entry, "Vnum") ? diku_record(save->pfiles->diku, RECORD_ROOM,
                                                             strtoll(entry.value, NULL, 10))
                                               : NULL;
        json_t *house = room ? house_begin(save->pfiles, room, save->name) : NULL;
        if (!save->holder) {
            save->holder = house;
        }
    }
}

static void read_save(Pfiles *pfiles, const char *path) {
    const bool is_copy = strchr(basename(path), '.');
    const char *text = is_copy ? NULL : pfiles_read(pfiles, path);
    if (!text ||
        !(text_starts_with(text_skip_spaces(text), "#PLAYER") || text_starts_with(text, "#HOME"))) {
        if (!list_has("house.lst|homebuy.dat|homeaccessories.dat", basename(path))) {
            diku_lose(pfiles->diku,
                      "files among the players' that are copies, packed, or no player's", path);
        }
        return;
    }
    Save save = {pfiles, pfiles_scanner(pfiles, text), .name = basename(path)};
    json_t *owner = NULL;
    while (scan_past_comments(&save.scanner, "*")) {
        const char *section = scan_rest(&save.scanner);
        if (text_equal(section, "#PLAYER") && !owner) {
            read_player(&save);
            owner = save.holder;
        } else if (text_equal(section, "#HOME") && !save.holder) {
            read_home(&save);
        } else if (list_has("#O|#OBJECT", section) && save.holder) {
            read_object(&save);
        } else if (list_has("#PET|#MOBILE", section) && owner) {
            read_pet(&save, owner);
        } else if (text_equal(section, "EndMobile")) {
            save.holder = owner;
        } else if (*section == '#' && !text_equal(section, "#END")) {
            lose(pfiles->diku->elsewhere, "the section %.*s of players' files",
                 CLIPPED(section, 20));
        }
    }
    if (save.scanner.failed) {
        lose_example(pfiles->diku->elsewhere, "the ends of players' files that are cut short",
                     "%s: %s", path, save.scanner.error.text);
    }
}

// A clan's vault is what lies in its room, whose number is the file's name.
static void read_vault(Pfiles *pfiles, const char *path) {
    char *ending = NULL;
    const Vnum vnum = strtoll(basename(path), &ending, 10);
    const Record *room =
        text_equal(ending, ".vault") ? diku_record(pfiles->diku, RECORD_ROOM, vnum) : NULL;
    const char *text = room ? pfiles_read(pfiles, path) : NULL;
    if (!text) {
        if (!text_equal(basename(path), "vault.lst")) {
            diku_lose(pfiles->diku, "clans' vaults whose room is in no area", path);
        }
        return;
    }
    Save save = {pfiles, pfiles_scanner(pfiles, text), .name = basename(path)};
    save.holder = json_pack("{so}", "room", record_id(room));
    json_array_append_new(list_in(pfiles->all, "houses"), save.holder);
    while (scan_past_comments(&save.scanner, "*")) {
        if (text_equal(scan_rest(&save.scanner), "#OBJECT")) {
            read_object(&save);
        }
    }
}

static void count_corpse(Pfiles *pfiles, const char *path) {
    diku_lose(pfiles->diku, "players' corpses, and what is in them", path);
}

void read_keyed_players(Pfiles *pfiles) {
    const bool smaug = pfiles->file.dialect == DIALECT_SMAUG;
    pfiles->races_and_classes = json_object();
    if (smaug) {
        pfiles_walk(pfiles, pfiles_path(pfiles, "../classes"), read_race_or_class);
        pfiles_walk(pfiles, pfiles_path(pfiles, "../races"), read_race_or_class);
    }
    pfiles_walk(pfiles, pfiles_path(pfiles, "../player"), read_save);
    if (smaug) {
        pfiles_walk(pfiles, pfiles_path(pfiles, "../houses"), read_save);
        pfiles_walk(pfiles, pfiles_path(pfiles, "../corpses"), count_corpse);
        pfiles_walk(pfiles, pfiles_path(pfiles, "../vault"), read_vault);
    }
    json_decref(pfiles->races_and_classes);
}
