#include "world/report.h"

#include "base/log.h"

#include <inttypes.h>
#include <string.h>

void report_file(World *world, const char *kind, const Entity *author, const char *format, ...) {
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    Arena *texts = &world->pass_texts;
    const Report report = {arena_copy_text(texts, kind),
                           arena_copy_text(texts, entity_name(author)),
                           arena_copy_text(texts, author->holder->definition->key),
                           arena_copy_text(texts, buffer_text(&text)), .at = world_date(world)};
    arrput(world->reports, report);
    if (strcmp(kind, REPORT_AUDIT) == 0) {
        log_write(LOG_INFO, "audit: %s in %s: %s", report.author, report.room, report.text);
    }
    buffer_free(&text);
}

void report_close(World *world, int64_t number, const Entity *closer) {
    Buffer key = {0};
    buffer_printf(&key, "%" PRId64, number);
    registry_write(world, REGISTER_CLOSED, key.bytes, json_string(entity_name(closer)));
    buffer_free(&key);
}
