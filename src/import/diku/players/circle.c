// tbaMUD's players. Each has a file of tagged lines, and another of their objects.
#include "base/text.h"
#include "players.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

// A line is a tag of four letters, a colon and a value. False at the end.
static bool next_tag(Scanner *scanner, Entry *entry) {
    if (!scan_past_comments(scanner, "*")) {
        return false;
    }
    char *line = arena_copy_text(&scanner->file->diku->arena, scan_rest(scanner));
    entry->key = text_trim(strsep(&line, ":"));
    entry->value = line ? text_skip_spaces(line) : "";
    return true;
}

static void take_object_tag(Scanner *scanner, SavedObject *saved, const Entry *entry) {
    enum { MOST_APPLIES = 20 };
    const Row row = row_of(scanner, entry->value);
    Record *record = &saved->copy.record;
    if (is_key(entry, "Vals")) {
        saved_object_set_values(saved, &row);
    } else if (is_key(entry, "Name")) {
        record->keywords = entry->value;
    } else if (is_key(entry, "Shrt")) {
        record->name = entry->value;
    } else if (is_key(entry, "Desc")) {
        record->ground = entry->value;
    } else if (is_key(entry, "Aff") && row_number(&row, 0) >= 0 &&
               row_number(&row, 0) < MOST_APPLIES) {
        while (arrlen(saved->copy.applies) <= row_number(&row, 0)) {
            arrput(saved->copy.applies, ((struct Apply){0}));
        }
        saved->copy.applies[row_number(&row, 0)] =
            (struct Apply){row_number(&row, 1), row_number(&row, 2)};
    } else if (is_key(entry, "ADes|EDes")) {
        scan_text(scanner);
        if (is_key(entry, "EDes")) {
            scan_text(scanner);
        }
    }
}

// What is in a container comes before it, at a place that is minus its depth.
void read_circle_objects(Pfiles *pfiles, Scanner *scanner, json_t *holder, const char *whose) {
    enum { DEEPEST = 20 };
    json_t *waiting = json_array(); // a list for each depth, from 1
    for (int i = 0; i < DEEPEST; i++) {
        json_array_append_new(waiting, json_array());
    }
    while (scan_peek(scanner) == '#') {
        SavedObject saved = saved_object_begin(pfiles, strtoll(scan_rest(scanner) + 1, NULL, 10));
        int64_t place = 0;
        for (Entry entry;
             scan_peek(scanner) && !strchr("#$", *scanner->at) && next_tag(scanner, &entry);) {
            if (is_key(&entry, "Loc")) {
                place = clamp(strtoll(entry.value, NULL, 10), 1 - DEEPEST, INT16_MAX);
            }
            take_object_tag(scanner, &saved, &entry);
        }
        saved.place = place - 1;
        json_t *list =
            place < 0 ? json_array_get(waiting, (size_t)(-place - 1)) : list_in(holder, "items");
        json_t *inside = json_array_get(waiting, (size_t)MAX(-place, 0));
        json_t *item = saved_object_finish(pfiles, &saved, whose);
        json_array_extend(item && json_array_size(inside) > 0 ? list_in(item, "items") : list,
                          inside);
        json_array_clear(inside);
        json_array_append_new(list, item);
    }
    for (size_t i = 0; i < DEEPEST; i++) {
        json_array_extend(list_in(holder, "items"), json_array_get(waiting, i));
    }
    json_decref(waiting);
}

// Each alias has three lines: its name, its text and its type.
static void read_aliases(Pfiles *pfiles, Scanner *scanner, int64_t count, json_t *player) {
    for (; count > 0 && scan_peek(scanner); count--) {
        const char *name = text_skip_spaces(scan_rest(scanner));
        put(object_in(player, "aliases"), name, pfiles_plain_text(pfiles, scan_rest(scanner)));
        scan_skip_line(scanner);
    }
}

// Each line has a name, a context and a value.
static void read_variables(Pfiles *pfiles, Scanner *scanner, int64_t count, json_t *player) {
    for (; count > 0 && scan_peek(scanner); count--) {
        Buffer name = {0};
        text_add_lower(&name, scan_word(scanner));
        scan_word(scanner);
        json_object_set_new(object_in(player, "variables"), buffer_text(&name),
                            pfiles_plain_text(pfiles, scan_rest(scanner)));
        buffer_free(&name);
    }
}

// Reads the lines of numbers that follow a tag, up to one that begins with 0 or a "nothing".
static void read_list(Pfiles *pfiles, Scanner *scanner, const char *tag, json_t *player) {
    enum { NOTHING = 65535 };
    while (scan_peek(scanner) && scan_has_number(scanner)) {
        const Row row = scan_row(scanner);
        const int64_t number = row_number(&row, 0);
        const Record *quest = diku_record(pfiles->diku, RECORD_QUEST, number);
        if (number <= 0 || number == NOTHING) {
            return;
        }
        if (text_equal(tag, "Skil")) {
            player_set_skill(pfiles, player, spell_numbered(number, DIALECT_CIRCLE),
                             row_number(&row, 1));
        } else if (text_equal(tag, "Qest") && quest) {
            json_array_append_new(list_in(player, "quests"), record_id(quest));
        } else if (text_equal(tag, "Affs")) {
            diku_lose(pfiles->diku, "the spells that were on players", NULL);
        }
    }
}

// Returns whether the tag is one of a number that is kept as it is.
static bool take_number(Pfiles *pfiles, const Entry *entry, json_t *player) {
    static const char *const tags[][3] = {{"Levl", NULL, "level"},
                                          {"Alin", NULL, "alignment"},
                                          {"Exp", NULL, "total_experience"},
                                          {"Lern", NULL, "practices"},
                                          {"Wimp", NULL, "wimpy"},
                                          {"Int", "stats", "int"},
                                          {"Wis", "stats", "wis"},
                                          {"Dex", "stats", "dex"},
                                          {"Con", "stats", "con"},
                                          {"Cha", "variables", "cha"},
                                          {"Qstp", "variables", "questpoints"},
                                          {"Qpnt", "variables", "questpoints"}};
    static const char *const vitals[][2] = {{"Hit", "hp"}, {"Mana", "mp"}, {"Move", "mv"}};
    char *end = NULL;
    const int64_t number = limit_number(strtoll(entry->value, &end, 10));
    const int64_t second = *end == '/' ? clamp(strtoll(end + 1, NULL, 10), 0, INT32_MAX) : 0;
    for (size_t i = 0; i < COUNT_OF(tags); i++) {
        if (text_equal(entry->key, tags[i][0])) {
            player_set_number(player, tags[i][1], tags[i][2], number);
            return true;
        }
    }
    for (size_t i = 0; i < COUNT_OF(vitals); i++) {
        if (text_equal(entry->key, vitals[i][0])) {
            player_set_number(player, "vitals", vitals[i][1], number);
            player_set_number(player, "maximums", vitals[i][1], second);
            return true;
        }
    }
    if (is_key(entry, "Str")) {
        player_set_number(player, "stats", "str", number == 18 ? number + second / 10 : number);
    } else if (is_key(entry, "Gold|Bank")) {
        put(player, is_key(entry, "Gold") ? "money" : "bank", coins(pfiles->diku, number));
    } else {
        return false;
    }
    return true;
}

static void take_flags(const Entry *entry, const Row *row, json_t *player) {
    enum { FROZEN = 2, DELETED = 10 };
    const Bits bits = row_bits(row, 0);
    if (is_key(entry, "Pref")) {
        player_set_toggles(player, bits, (const int8_t[]){0, 1, 26, 27, 28, 30});
    } else if (bits & (BIT(FROZEN) | BIT(DELETED))) {
        put(player, "barred", json_string(bits & BIT(DELETED) ? "deleted" : "frozen"));
    }
}

static void take_tag(Pfiles *pfiles, Scanner *scanner, const Entry *entry, json_t *player) {
    static const char *const classes[] = {"magic_user", "cleric", "thief", "warrior"};
    const Row row = row_of(scanner, entry->value);
    const int64_t number = row_number(&row, 0);
    if (is_key(entry, "Name|Titl")) {
        put(player, is_key(entry, "Name") ? "name" : "title",
            pfiles_plain_text(pfiles, entry->value));
    } else if (is_key(entry, "Pass")) {
        player_set_password(pfiles, player, entry->value);
    } else if (is_key(entry, "Desc")) {
        put(player, "description", pfiles_plain_text(pfiles, scan_text(scanner)));
    } else if (is_key(entry, "Sex")) {
        player_set_sex(player, entry->value);
    } else if (is_key(entry, "Clas") && number >= 0 && (size_t)number < COUNT_OF(classes)) {
        put(player, "class", json_string(classes[number]));
    } else if (is_key(entry, "Id")) {
        json_object_set(pfiles->names_by_number, row_word(&row, 0),
                        json_object_get(player, "name"));
    } else if (is_key(entry, "Room")) {
        player_set_room(pfiles, player, number);
    } else if (is_key(entry, "Act|Pref")) {
        take_flags(entry, &row, player);
    } else if (is_key(entry, "Alis")) {
        read_aliases(pfiles, scanner, number, player);
    } else if (is_key(entry, "Vars")) {
        read_variables(pfiles, scanner, number, player);
    } else if (is_key(entry, "Skil|Qest|Affs")) {
        read_list(pfiles, scanner, entry->key, player);
    } else if (!take_number(pfiles, entry, player)) {
        lose(pfiles->diku->elsewhere,
             "other lines of players' files, such as their ages, hosts and colours");
    }
}

// A player's objects and variables are in other folders, under the same relative name.
static const char *read_beside(Pfiles *pfiles, const char *path, const char *folder,
                               const char *ending) {
    const char *relative = path + strlen(pfiles_path(pfiles, "plrfiles/"));
    return pfiles_read(pfiles,
                       pfiles_path(pfiles, "%s/%.*s.%s", folder,
                                   (int)(strlen(relative) - strlen(".plr")), relative, ending));
}

static void read_player(Pfiles *pfiles, const char *path) {
    const char *ending = strrchr(path, '.');
    const char *text = ending && text_equal(ending, ".plr") ? pfiles_read(pfiles, path) : NULL;
    if (!text) {
        return;
    }
    Scanner scanner = pfiles_scanner(pfiles, text);
    json_t *player =
        json_pack("{ss ss si}", "class", "magic_user", "pronoun", "they", "practices", 0);
    for (Entry entry; next_tag(&scanner, &entry);) {
        take_tag(pfiles, &scanner, &entry, player);
    }
    const char *name = json_string_value(json_object_get(player, "name"));
    const char *barred = json_string_value(json_object_get(player, "barred"));
    if (!name || (barred && text_equal(barred, "deleted"))) {
        diku_lose(pfiles->diku, "players who are deleted, or whose file has no name", path);
        json_decref(player);
        return;
    }
    const char *variables = read_beside(pfiles, path, "plrvars", "mem");
    scanner = pfiles_scanner(pfiles, variables);
    read_variables(pfiles, &scanner, INT32_MAX, player);
    const char *objects = read_beside(pfiles, path, "plrobjs", "objs");
    scanner = pfiles_scanner(pfiles, objects);
    scan_skip_line(&scanner);
    read_circle_objects(pfiles, &scanner, player, name);
    json_array_append_new(list_in(pfiles->all, "players"), player);
}

void read_circle_players(Pfiles *pfiles) {
    pfiles_walk(pfiles, pfiles_path(pfiles, "plrfiles"), read_player);
    if (access(pfiles_path(pfiles, "etc/players"), F_OK) == 0) {
        diku_lose(pfiles->diku,
                  "CircleMUD's binary file of players, which its plrtoascii can turn into tbaMUD's",
                  pfiles_path(pfiles, "etc/players"));
    }
}
