#include "world/storage/report.h"

#include "base/log.h"
#include "base/styled.h"
#include "content/values/premium.h"
#include "features/feature.h"
#include "world/message.h"

#include <inttypes.h>
#include <string.h>

static void add_report(World *world, const char *kind, const char *author, const Entity *room,
                       const char *text) {
    Arena *texts = &world->pass_texts;
    arrput(world->reports, ((Report){arena_copy_text(texts, kind), arena_copy_text(texts, author),
                                     arena_copy_text(texts, room->definition->key),
                                     arena_copy_text(texts, text), .at = world_date(world)}));
    if (strcmp(kind, REPORT_AUDIT) == 0) {
        log_write(LOG_INFO, "audit: %s in %s: %s", author, room->definition->key, text);
    }
}

void report_file(World *world, const char *kind, const Entity *author, const char *format, ...) {
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    add_report(world, kind, entity_name(author), author->holder, buffer_text(&text));
    FEATURES_CALL(reported, world, kind, author, buffer_text(&text));
    buffer_free(&text);
}

void report_premium(World *world, const Definition *source, Entity *receiver, const Money *money) {
    const Money part = premium_part(money);
    const Entity *room = entity_room(receiver);
    if (part.count == 0 || !room) {
        return;
    }
    Buffer author = {0};
    Buffer styled = {0};
    Buffer entry = {0};
    buffer_printf(&author, "%s %s", source ? source->kind->name : "an",
                  source ? source->key : "effect");
    Language *former = language_use(NULL);
    sentence_add(&styled, "$1 to $2", arg_money(&part), arg_name(receiver));
    language_use(former);
    styled_add_plain(&entry, styled.bytes);
    add_report(world, REPORT_GRANT, author.bytes, room, entry.bytes);
    buffer_free(&author);
    buffer_free(&styled);
    buffer_free(&entry);
}

void report_close(World *world, int64_t number, const Entity *closer) {
    char key[sizeof "-9223372036854775808"];
    snprintf(key, sizeof key, "%" PRId64, number);
    registry_write(world, REGISTER_CLOSED, key, json_string(entity_name(closer)));
}

void report_error(World *world, const char *format, ...) {
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    log_write(LOG_WARNING, "%s", text.bytes);
    FEATURES_CALL(reported, world, "error", NULL, text.bytes);
    buffer_free(&text);
}
