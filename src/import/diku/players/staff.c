// Which levels are the staff's, and the roles that those become.
#include "base/file.h"
#include "players.h"

#include <ctype.h>
#include <string.h>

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

// Reads the first and the top level of staff from the server's source. False if it does not say.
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
void give_roles(Pfiles *pfiles) {
    static const int64_t top_levels[] = {
        [DIALECT_ROM] = 60, [DIALECT_SMAUG] = 65, [DIALECT_TBA] = 34};
    const json_t *players = json_object_get(pfiles->all, "players");
    int64_t levels[2];
    const bool from_source = read_levels(pfiles->diku, levels);
    if (!from_source) {
        levels[0] = pfiles->diku->target.content->rules->max_level + 1;
        levels[1] = top_levels[pfiles->file.dialect];
    }
    for (size_t i = 0; !from_source && i < json_array_size(players); i++) {
        if (json_integer_value(json_object_get(json_array_get(players, i), "level")) > levels[1]) {
            diku_remark(pfiles->diku, "The game has levels of its own, and its source is not there "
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
