// What reading the players of every dialect has in common.
#include "players.h"

#include "base/file.h"
#include "base/text.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

const char *roster_path(const Roster *roster, const char *format, ...) {
    Buffer path = {0};
    buffer_printf(&path, "%s/", roster->diku->world_folder);
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&path, format, arguments);
    va_end(arguments);
    return diku_keep(roster->diku, &path);
}

const char *roster_read(Roster *roster, const char *path) {
    Buffer text = {0};
    Error error;
    const char *kept = NULL;
    if (access(path, F_OK) != 0) {
        return NULL;
    }
    if (read_text(roster->diku, path, &text, &error)) {
        kept = arena_copy_text(&roster->diku->arena, buffer_text(&text));
    } else if (!roster->undecoded) {
        roster->undecoded = true;
        error_set(&roster->error, "%s: %s", path, error.text);
    }
    buffer_free(&text);
    return kept;
}

Scanner roster_scanner(Roster *roster, const char *text) {
    const char *start = text ? text : "";
    return (Scanner){&roster->file, start, start, .start = start};
}

static void walk(Roster *roster, const char *folder, PlayerReader *read, bool deeper) {
    char **names = NULL;
    file_list(folder, "", &names, &(Error){{0}});
    EACH_IN (name, names) {
        const char *path = diku_printf(roster->diku, "%s/%s", folder, *name);
        struct stat status;
        const bool found = **name != '.' && stat(path, &status) == 0;
        if (found && S_ISREG(status.st_mode)) {
            read(roster, path);
        } else if (found && S_ISDIR(status.st_mode) && deeper &&
                   !list_has("backup|backups|deleted|temp", *name)) {
            walk(roster, path, read, false);
        }
        free(*name);
    }
    arrfree(names);
}

void roster_walk(Roster *roster, const char *folder, PlayerReader *read) {
    walk(roster, folder, read, true);
}

json_t *roster_words(Roster *roster, const char *text) {
    Buffer clean = {0};
    char *rest =
        text_trim(arena_copy_text(&roster->diku->arena, prose_colourless(&roster->file, text)));
    while (rest) {
        text_add_printable(&clean, strsep(&rest, "\n"));
        buffer_add(&clean, rest ? "\n" : "");
    }
    json_t *words = json_string(buffer_text(&clean));
    buffer_free(&clean);
    return words;
}

// Circle once kept only 10 of DES's 13 characters. Their salt is the start of the name.
static bool is_hash(const char *stored, const char *name) {
    static const char alphabet[] =
        "./0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    enum { SHORT_DES = 10, DES = 13, MD5 = 32, SHA256 = 64 };
    const size_t length = strlen(stored);
    if (*stored == '$') {
        return strchr(stored + 1, '$') && length > DES;
    }
    if (length == MD5 || length == SHA256) {
        return strspn(stored, "0123456789abcdefABCDEF") == length;
    }
    return (length == DES || length == SHORT_DES) && strspn(stored, alphabet) == length &&
           (strncmp(stored, name, 2) == 0 ||
            (length == DES && strchr(".26AEIMQUYcgkosw", stored[DES - 1]) &&
             strpbrk(stored + 2, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")));
}

void player_set_password(Roster *roster, json_t *player, const char *stored) {
    const char *name = json_string_value(json_object_get(player, "name"));
    stored = text_trim(arena_copy_text(&roster->diku->arena, stored));
    put(player, "password", json_string(stored));
    put(player, "password_is_plain", json_boolean(*stored && !is_hash(stored, name ? name : "")));
}

void player_set_skill(Roster *roster, json_t *player, const char *name, int64_t percent) {
    const Definition *skill = name && percent > 1 ? skill_like(roster->diku, name) : NULL;
    if (skill) {
        percent =
            MAX(percent,
                json_integer_value(json_object_get(json_object_get(player, "skills"), skill->id)));
        player_set_number(player, "skills", skill->id, MIN(percent, 100));
    } else if (percent > 1) {
        lose(roster->diku->elsewhere, "players' skill '%.*s'",
             CLIPPED(name ? name : "of a number that is unknown", 30));
    }
}

void player_set_room(Roster *roster, json_t *player, Vnum vnum) {
    enum { LAST_LIMBO = 2 };
    const Record *room = vnum > LAST_LIMBO ? diku_record(roster->diku, RECORD_ROOM, vnum) : NULL;
    if (room && !flag_has(room, FLAGS_OWN, "death")) {
        put(player, "room", record_id(room));
    }
}

void player_set_number(json_t *player, const char *group, const char *name, int64_t number) {
    json_object_set_new(group ? object_in(player, group) : player, name, json_integer(number));
}

void player_set_sex(json_t *player, const char *word) {
    put(player, "pronoun", json_string(list_has("1|2", word) ? sex_named(word) : "they"));
}

void player_set_toggles(json_t *player, Bits bits, const int8_t places[6]) {
    static const char *const names[] = {"brief",    "compact",   "autoloot",
                                        "autogold", "autosplit", "autoassist"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (places[i] >= 0) {
            json_object_set_new(object_in(player, "toggles"), names[i],
                                json_boolean(bits & BIT(places[i])));
        }
    }
}

// Returns the value of a macro in a C header: a number or another macro, plus or minus a number.
// Returns 0 if it is not found.
static int64_t defined_number(const char *header, const char *name, bool may_name_macro) {
    for (const char *at = header; (at = strstr(at, "#define")); at++) {
        const char *word = at + strlen("#define") + strspn(at + strlen("#define"), " \t");
        if (strncmp(word, name, strlen(name)) != 0 || !isblank((unsigned char)word[strlen(name)])) {
            continue;
        }
        const char *value = word + strlen(name) + strspn(word + strlen(name), " \t(");
        char other[64];
        snprintf(other, sizeof other, "%.*s", (int)strcspn(value, " \t\r\n-+)"), value);
        const char *rest = value + strlen(other) + strspn(value + strlen(other), " \t");
        int64_t base = 0;
        if (isdigit((unsigned char)*value)) {
            base = strtol(value, NULL, 10);
        } else if (may_name_macro) {
            base = defined_number(header, other, false);
        }
        if (base <= 0 || base > STAT_LIMIT || (*rest != '-' && *rest != '+')) {
            return base;
        }
        const int64_t offset = strtol(rest + 1, NULL, 10) % STAT_LIMIT;
        return *rest == '-' ? base - offset : base + offset;
    }
    return 0;
}

// Sets the first level of staff, and the top one, from the server's source. False if that does not
// say.
static bool read_levels(const DikuWorld *diku, int64_t levels[2]) {
    static const char *const headers[][3] = {{"structs.h", "LVL_IMMORT", "LVL_IMPL"},
                                             {"merc.h", "LEVEL_IMMORTAL", "MAX_LEVEL"},
                                             {"mud.h", "LEVEL_IMMORTAL", "MAX_LEVEL"}};
    bool found = false;
    for (size_t i = 0; !found && diku->world_folder && i < COUNT_OF(headers); i++) {
        Buffer path = {0};
        Buffer header = {0};
        buffer_printf(&path, "%s/../src/%s", diku->world_folder, headers[i][0]);
        file_read(path.bytes, &header, &(Error){{0}});
        levels[0] = defined_number(buffer_text(&header), headers[i][1], true);
        levels[1] = defined_number(buffer_text(&header), headers[i][2], true);
        found = levels[0] > 1 && levels[1] >= levels[0] && levels[1] <= STAT_LIMIT;
        buffer_free(&path);
        buffer_free(&header);
    }
    return found;
}

int32_t diku_last_level(DikuWorld *diku) {
    int64_t levels[2];
    return read_levels(diku, levels) ? (int32_t)levels[0] - 1 : 0;
}

// Without the source, the stock levels are trusted only if nobody is above them.
static void give_roles(Roster *roster) {
    static const int64_t top_levels[] = {
        [DIALECT_ROM] = 60, [DIALECT_SMAUG] = 65, [DIALECT_TBA] = 34};
    const json_t *players = json_object_get(roster->all, "players");
    int64_t levels[2];
    const bool from_source = read_levels(roster->diku, levels);
    if (!from_source) {
        levels[0] = roster->diku->target.content->rules->max_level + 1;
        levels[1] = top_levels[roster->file.dialect];
    }
    for (size_t i = 0; !from_source && i < json_array_size(players); i++) {
        if (json_integer_value(json_object_get(json_array_get(players, i), "level")) > levels[1]) {
            diku_remark(roster->diku, "The game has levels of its own, and its source is not there "
                                      "to say which are staff's. So nobody has been made staff.");
            return;
        }
    }
    for (size_t i = 0; i < json_array_size(players); i++) {
        json_t *player = json_array_get(players, i);
        const int64_t level = MAX(json_integer_value(json_object_get(player, "level")),
                                  json_integer_value(json_object_get(player, "trust")));
        if (level >= levels[1]) {
            put(player, "role", json_string("owner"));
        } else if (level >= levels[0]) {
            put(player, "role",
                json_string(2 * level >= levels[0] + levels[1] ? "admin" : "builder"));
        }
    }
}

static void read_family(Roster *roster, const char *family) {
    if (text_equal(family, "circle")) {
        roster->file.dialect = DIALECT_TBA;
        roster->file.colouring = COLOURING_AT;
        read_circle_players(roster);
        read_circle_stores(roster);
        give_roles(roster);
        return;
    }
    const bool rom = text_equal(family, "rom");
    roster->file.dialect = rom ? DIALECT_ROM : DIALECT_SMAUG;
    roster->file.colouring = rom ? COLOURING_BRACE : COLOURING_AMPERSAND;
    read_keyed_players(roster);
    give_roles(roster); // before the notes, as some of those are to the staff
    read_notes(roster);
}

json_t *diku_read_players(DikuWorld *diku, Error *error) {
    Roster roster = {diku, *diku->elsewhere,
                     .all = json_pack("{s[] s[] s[] s[]}", "players", "letters", "posts", "houses"),
                     .names_by_number = json_object()};
    if (diku->world_folder) {
        read_family(&roster, diku_family(diku));
    }
    json_decref(roster.names_by_number);
    arrfree(roster.file.notes);
    if (roster.undecoded) {
        *error = roster.error;
        json_decref(roster.all);
        return NULL;
    }
    return roster.all;
}
