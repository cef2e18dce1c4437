// What reading the players of every dialect has in common.
#include "players.h"

#include "base/file.h"
#include "base/text.h"

#include <string.h>
#include <unistd.h>

const char *pfiles_path(const Pfiles *pfiles, const char *format, ...) {
    Buffer path = {0};
    buffer_printf(&path, "%s/", pfiles->diku->world_folder);
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&path, format, arguments);
    va_end(arguments);
    return diku_keep(pfiles->diku, &path);
}

const char *pfiles_read(Pfiles *pfiles, const char *path) {
    Buffer text = {0};
    Error error;
    const char *kept = NULL;
    if (access(path, F_OK) != 0) {
        return NULL;
    }
    if (read_text(pfiles->diku, path, &text, &error)) {
        kept = arena_copy_text(&pfiles->diku->arena, buffer_text(&text));
    } else if (!pfiles->undecoded) {
        pfiles->undecoded = true;
        error_set(&pfiles->error, "%s: %s", path, error.text);
    }
    buffer_free(&text);
    return kept;
}

Scanner pfiles_scanner(Pfiles *pfiles, const char *text) {
    const char *start = text ? text : "";
    return (Scanner){&pfiles->file, start, start, .start = start};
}

static void walk(Pfiles *pfiles, const char *folder, PfileReader *read, bool deeper) {
    char **names = NULL;
    file_list(folder, "", &names, &(Error){{0}});
    EACH_IN (name, names) {
        const char *path = diku_printf(pfiles->diku, "%s/%s", folder, *name);
        struct stat status;
        const bool found = **name != '.' && stat(path, &status) == 0;
        if (found && S_ISREG(status.st_mode)) {
            read(pfiles, path);
        } else if (found && S_ISDIR(status.st_mode) && deeper &&
                   !list_has("backup|backups|deleted|temp", *name)) {
            walk(pfiles, path, read, false);
        }
        free(*name);
    }
    arrfree(names);
}

void pfiles_walk(Pfiles *pfiles, const char *folder, PfileReader *read) {
    walk(pfiles, folder, read, true);
}

json_t *pfiles_plain_text(Pfiles *pfiles, const char *text) {
    Buffer clean = {0};
    char *rest =
        text_trim(arena_copy_text(&pfiles->diku->arena, prose_colourless(&pfiles->file, text)));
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

void player_set_password(Pfiles *pfiles, json_t *player, const char *stored) {
    const char *name = json_string_value(json_object_get(player, "name"));
    stored = text_trim(arena_copy_text(&pfiles->diku->arena, stored));
    put(player, "password", json_string(stored));
    put(player, "password_is_plain", json_boolean(*stored && !is_hash(stored, name ? name : "")));
}

void player_set_skill(Pfiles *pfiles, json_t *player, const char *name, int64_t percent) {
    const Definition *skill = name && percent > 1 ? skill_like(pfiles->diku, name) : NULL;
    if (skill) {
        percent =
            MAX(percent,
                json_integer_value(json_object_get(json_object_get(player, "skills"), skill->id)));
        player_set_number(player, "skills", skill->id, MIN(percent, 100));
    } else if (percent > 1) {
        lose(pfiles->diku->elsewhere, "players' skill '%.*s'",
             CLIPPED(name ? name : "of a number that is unknown", 30));
    }
}

void player_set_room(Pfiles *pfiles, json_t *player, Vnum vnum) {
    enum { LAST_LIMBO = 2 };
    const Record *room = vnum > LAST_LIMBO ? diku_record(pfiles->diku, RECORD_ROOM, vnum) : NULL;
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

static void read_family(Pfiles *pfiles, const char *family) {
    if (text_equal(family, "circle")) {
        pfiles->file.dialect = DIALECT_TBA;
        pfiles->file.colouring = COLOURING_AT;
        read_circle_players(pfiles);
        read_circle_etc(pfiles);
        give_roles(pfiles);
        return;
    }
    const bool rom = text_equal(family, "rom");
    pfiles->file.dialect = rom ? DIALECT_ROM : DIALECT_SMAUG;
    pfiles->file.colouring = rom ? COLOURING_BRACE : COLOURING_AMPERSAND;
    read_keyed_players(pfiles);
    give_roles(pfiles); // before the notes, as some of those are to the staff
    read_notes(pfiles);
}

json_t *diku_read_players(DikuWorld *diku, Error *error) {
    Pfiles pfiles = {diku, *diku->elsewhere,
                     .all = json_pack("{s[] s[] s[] s[]}", "players", "letters", "posts", "houses"),
                     .names_by_number = json_object()};
    if (diku->world_folder) {
        read_family(&pfiles, diku_family(diku));
    }
    json_decref(pfiles.names_by_number);
    arrfree(pfiles.file.notes);
    if (pfiles.undecoded) {
        *error = pfiles.error;
        json_decref(pfiles.all);
        return NULL;
    }
    return pfiles.all;
}
