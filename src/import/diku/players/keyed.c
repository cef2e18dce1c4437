// The players of Merc, ROM and SMAUG: sections for the player, their objects and their pet, in
// which each line begins with a key. SMAUG's houses have the same form.
#include "base/text.h"
#include "players.h"

#include <inttypes.h>
#include <string.h>

enum { DEEPEST = 100 };

// What is being read from one file.
typedef struct Save {
    Roster *roster;
    Scanner scanner;
    const char *name;
    json_t *holder;        // of the objects that follow
    json_t *nest[DEEPEST]; // the latest at each depth, or NULL
    int64_t money, bank, experience, points;
} Save;

static bool is_key(const Entry *entry, const char *keys) {
    return list_has(keys, entry->key);
}

// False at the end of a section. An extra description, which has two texts, is passed over.
static bool next_entry(Scanner *scanner, Entry *entry) {
    while (scan_peek(scanner) && (text_starts_with(scanner->at, "ExDe ") ||
                                  text_starts_with(scanner->at, "ExtraDescr "))) {
        scan_text(scanner);
        scan_text(scanner);
    }
    return scan_peek(scanner) != '#' && scan_entry(scanner, entry) &&
           !text_equal(entry->key, "End");
}

// Returns the id of a class or a race, from its name or its place in the stock server's table.
static json_t *calling_of(const Save *save, Kind kind, const Row *row, const char *name) {
    static const char classes[] =
        "mage|cleric|thief|warrior|vampire|druid|ranger|augurer|paladin|nephandi|savage";
    static const char races[] = "human|elf|dwarf|halfling|pixie||half_ogre|half_orc|half_troll|"
                                "half_elf|lizardman|sea_elf|gith|drow|gnome";
    DikuWorld *diku = save->roster->diku;
    const char *id = row_is_number(row, 0) ? list_entry(diku, kind == KIND_CLASS ? classes : races,
                                                        row_number(row, 0))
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
    const bool smaug = save->roster->file.dialect == DIALECT_SMAUG;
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
        {"Trai", "variables", "trains"},      {"Favor", "variables", "favor"}};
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
    } else if (is_key(entry, "Gold|Silv|Plat")) {
        const bool has_silver = strstr(save->scanner.text, "\nSilv ");
        save->money += number * (is_key(entry, "Plat")                 ? 10000
                                 : is_key(entry, "Gold") && has_silver ? 100
                                                                       : 1);
    } else if (is_key(entry, "Bank|Balance|Exp|Pnts")) {
        *(is_key(entry, "Exp")    ? &save->experience
          : is_key(entry, "Pnts") ? &save->points
                                  : &save->bank) = number;
    } else {
        return false;
    }
    return true;
}

static void take_player_entry(Save *save, const Entry *entry, json_t *player) {
    Roster *roster = save->roster;
    const Row row = row_of(&save->scanner, strchr(entry->value, '\n') ? "" : entry->value);
    if (is_key(entry, "Name")) {
        put(player, "name", roster_words(roster, entry->value));
    } else if (is_key(entry, "Pass|Password")) {
        player_set_password(roster, player, entry->value);
    } else if (is_key(entry, "Titl|Title|Desc|Description")) {
        put(player, *entry->key == 'T' ? "title" : "description",
            roster_words(roster, entry->value));
    } else if (is_key(entry, "Sex|TSex")) {
        player_set_sex(player, row_word(&row, 0));
    } else if (is_key(entry, "Cla|Class")) {
        put(player, "class", calling_of(save, KIND_CLASS, &row, entry->value));
    } else if (is_key(entry, "Race")) {
        put(player, "race", calling_of(save, KIND_RACE, &row, entry->value));
    } else if (is_key(entry, "Room")) {
        player_set_room(roster, player, row_number(&row, 0));
    } else if (is_key(entry, "Act")) {
        take_flags(save, &row, player);
    } else if (is_key(entry, "Clan|Guild")) {
        put(object_in(player, "variables"), "clan", roster_words(roster, entry->value));
    } else if (is_key(entry, "Sk|Skill|Spell|Weapon|Tongue|Ability")) {
        player_set_skill(roster, player, row_word(&row, 1), row_number(&row, 0));
    } else if (is_key(entry, "Alias") && strchr(entry->value, ' ')) {
        char *text = arena_copy_text(&roster->diku->arena, entry->value);
        char *name = strsep(&text, " ");
        name[strcspn(name, "~")] = '\0';
        put(object_in(player, "aliases"), name, roster_words(roster, text));
    } else if (is_key(entry, "Affc|AffD|Affect|AffectData")) {
        diku_lose(roster->diku, "the spells that were on players", NULL);
    } else if (!take_numbers(save, entry, &row, player)) {
        lose(roster->diku->elsewhere,
             "other lines of players' files, such as their ages, hosts and colours");
    }
}

// In ROM every level costs alike: 1,000, and more for each point of creation past 40.
static void set_experience(const Save *save, json_t *player) {
    const int64_t level = json_integer_value(json_object_get(player, "level"));
    int64_t cost = 1000;
    int64_t step = 500;
    int64_t points = clamp(save->points - 40, 0, 300);
    for (int64_t tens = 1; points > 9; points -= 10, tens++) {
        cost += step;
        step *= tens % 2 == 0 ? 2 : 1;
    }
    cost += points * step / 10;
    if (save->roster->file.dialect == DIALECT_SMAUG) {
        player_set_number(player, NULL, "total_experience", save->experience);
    } else {
        player_set_number(player, NULL, "experience",
                          clamp(save->experience - level * cost, 0, cost) * 1000 / cost);
    }
}

static void read_player(Save *save) {
    json_t *player = json_pack("{si}", "practices", 0);
    for (Entry entry; next_entry(&save->scanner, &entry);) {
        take_player_entry(save, &entry, player);
    }
    const char *name = json_string_value(json_object_get(player, "name"));
    if (!name || !text_equal(name, save->name)) {
        diku_lose(save->roster->diku,
                  "files among the players' that are copies, packed, or no player's", save->name);
        json_decref(player);
        return;
    }
    if (save->roster->file.dialect == DIALECT_ROM &&
        !json_object_get(json_object_get(player, "variables"), "trains")) {
        player_set_number(player, "variables", "trains", 0);
    }
    put(player, "money", coins(save->roster->diku, save->money));
    put(player, "bank", coins(save->roster->diku, save->bank));
    set_experience(save, player);
    roster_add(save->roster, player);
    save->holder = player;
}

// An affect ends with its duration, its amount, where that applies, and its bits. One of SMAUG's is
// saved whether or not the object's definition has it.
static void take_object_entry(Save *save, Belonging *belonging, const Entry *entry,
                              const Row *row) {
    OldObject *copy = &belonging->copy;
    if (is_key(entry, "Wear|WearLoc")) {
        belonging->place = row_number(row, 0);
    } else if (is_key(entry, "Count")) {
        belonging->count = clamp(row_number(row, 0), 1, 1000);
    } else if (is_key(entry, "Lev|Level")) {
        copy->level = row_number(row, 0);
    } else if (is_key(entry, "Val|Values")) {
        belonging_set_values(belonging, row);
    } else if (is_key(entry, "Name")) {
        copy->record.keywords = entry->value;
    } else if (is_key(entry, "ShD|ShortDescr")) {
        copy->record.name = entry->value;
    } else if (is_key(entry, "Desc|Description")) {
        copy->record.ground = entry->value;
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
            diku_lose(save->roster->diku, "the passing spells that were on players' things", NULL);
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
    Belonging belonging = belonging_begin(save->roster, vnum);
    EACH_IN (entry, entries) {
        const Row row = row_of(&save->scanner, strchr(entry->value, '\n') ? "" : entry->value);
        take_object_entry(save, &belonging, entry, &row);
    }
    arrfree(entries);
    json_t *holder = save->holder;
    for (int64_t outer = 0; outer < depth; outer++) {
        if (save->nest[outer]) {
            holder = save->nest[outer];
        }
    }
    json_t *item = belonging_finish(save->roster, &belonging, save->name);
    memset(save->nest + depth, 0, (size_t)(DEEPEST - depth) * sizeof(json_t *));
    for (int64_t i = 1; item && i < belonging.count; i++) {
        json_array_append_new(list_in(holder, "items"), json_deep_copy(item));
    }
    json_array_append_new(list_in(holder, "items"), item);
    save->nest[depth] = item;
}

// SMAUG saves a pet's objects inside its section.
static void read_pet(Save *save, json_t *owner) {
    json_t *pet = json_object();
    Vnum vnum = -1;
    const char *keywords = "";
    for (Entry entry; next_entry(&save->scanner, &entry) && !is_key(&entry, "EndMobile");) {
        if (is_key(&entry, "Vnum")) {
            vnum = strtoll(entry.value, NULL, 10);
        } else if (is_key(&entry, "Name")) {
            keywords = entry.value;
        }
    }
    const Record *mobile =
        id_table_get(&save->roster->diku->records[RECORD_MOBILE], (uint64_t)vnum);
    if (!mobile) {
        lose_example(save->roster->diku->elsewhere, "pets whose mobile is in no area",
                     "#%" PRId64 " of %.*s", vnum, CLIPPED(save->name, 30));
        json_decref(pet);
        return;
    }
    put(pet, "mobile", json_sprintf("%s:%" PRId64, mobile->file->zone->id, vnum));
    // The name that it was given follows its keywords.
    if (text_starts_with(keywords, mobile->keywords)) {
        put(pet, "name", roster_words(save->roster, keywords + strlen(mobile->keywords)));
    }
    json_array_append_new(list_in(owner, "pets"), pet);
    if (save->roster->file.dialect == DIALECT_SMAUG) {
        save->holder = pet;
    }
}

// All that a house has is put in its first room.
static void read_home(Save *save) {
    for (Entry entry; next_entry(&save->scanner, &entry);) {
        OldRoom *room = is_key(&entry, "Vnum")
                            ? id_table_get(&save->roster->diku->records[RECORD_ROOM],
                                           strtoull(entry.value, NULL, 10))
                            : NULL;
        json_t *house = room ? house_begin(save->roster, room, save->name) : NULL;
        if (!save->holder) {
            save->holder = house;
        }
    }
}

static void read_save(Roster *roster, const char *path) {
    const bool is_copy = strchr(basename(path), '.');
    const char *text = is_copy ? NULL : roster_read(roster, path);
    if (!text ||
        !(text_starts_with(text_skip_spaces(text), "#PLAYER") || text_starts_with(text, "#HOME"))) {
        if (!list_has("house.lst|homebuy.dat|homeaccessories.dat", basename(path))) {
            diku_lose(roster->diku,
                      "files among the players' that are copies, packed, or no player's", path);
        }
        return;
    }
    Save save = {roster, roster_scanner(roster, text), .name = basename(path)};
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
            lose(roster->diku->elsewhere, "the section %.*s of players' files",
                 CLIPPED(section, 20));
        }
    }
    if (save.scanner.failed) {
        lose_example(roster->diku->elsewhere, "the ends of players' files that are cut short",
                     "%s: %s", path, save.scanner.error.text);
    }
}

static void count_file(Roster *roster, const char *path) {
    if (!strchr(basename(path), '.')) {
        diku_lose(roster->diku, "the files of players' corpses, and of clans' vaults", path);
    }
}

void read_keyed_players(Roster *roster) {
    roster_walk(roster, roster_path(roster, "../player"), read_save);
    if (roster->file.dialect == DIALECT_SMAUG) {
        roster_walk(roster, roster_path(roster, "../houses"), read_save);
        roster_walk(roster, roster_path(roster, "../corpses"), count_file);
        roster_walk(roster, roster_path(roster, "../vault"), count_file);
    }
}
