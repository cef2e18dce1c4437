// Each line of a log has a key of its own, so that adding one writes one row.
#include "log.h"

#include "base/styled.h"
#include "base/text.h"
#include "content/languages/languages.h"

#include <inttypes.h>
#include <stdio.h>
#include <sys/param.h>

enum { LINES_KEPT = 2000, LINES_SHOWN = 30 };

// Under "GUILD/N", where N counts down, [time, line].
const Register guild_log_register = {"guild_log", false};

typedef struct LogKey {
    char text[sizeof "18446744073709551615/9223372036854775807"];
} LogKey;

static LogKey key_of(const Entity *guild, int64_t line) {
    LogKey key;
    snprintf(key.text, sizeof key.text, "%" PRIu64 "/%" PRId64, guild->id, INT64_MAX - line);
    return key;
}

void guild_log_sentence(World *world, Entity *guild, const Argument *sentence) {
    const int64_t line = ++guild_change(world, guild)->logged;
    Buffer styled = {0};
    Buffer plain = {0};
    Language *former = language_use(content_language(world->content, NULL));
    sentence_write(&styled, sentence);
    language_use(former);
    styled_add_plain(&plain, buffer_text(&styled));
    registry_write(world, &guild_log_register, key_of(guild, line).text,
                   json_pack("[Is]", (json_int_t)world->now, buffer_text(&plain)));
    if (line > LINES_KEPT) {
        registry_write(world, &guild_log_register, key_of(guild, line - LINES_KEPT).text, NULL);
    }
    buffer_free(&styled);
    buffer_free(&plain);
}

size_t guild_log_add(const World *world, const Entity *guild, const char *words, Buffer *out) {
    const LogKey from = key_of(guild, as_guild(guild)->logged);
    const LogKey before = key_of(guild, 0);
    json_t *entries =
        registry_read_range(world, &(RegistryRange){&guild_log_register, from.text, before.text,
                                                    *words ? LINES_KEPT : LINES_SHOWN});
    const json_t *shown[LINES_SHOWN];
    size_t count = 0;
    const char *key = NULL;
    json_t *entry = NULL;
    json_object_foreach(entries, key, entry) {
        const char *line = json_string_value(json_array_get(entry, 1));
        if (count < LINES_SHOWN && line && text_contains(line, words)) {
            shown[count++] = entry;
        }
    }
    for (size_t i = count; i-- > 0;) {
        sentence_add(out, "$1: $2\n",
                     arg_age(world->now - json_integer_value(json_array_get(shown[i], 0))),
                     json_string_value(json_array_get(shown[i], 1)));
    }
    json_decref(entries);
    return count;
}

void guild_log_clear(World *world, const Entity *guild) {
    const int64_t last = as_guild(guild)->logged;
    for (int64_t line = MAX(last - LINES_KEPT, 0) + 1; line <= last; line++) {
        registry_write(world, &guild_log_register, key_of(guild, line).text, NULL);
    }
}
