#include "world/message.h"

#include "base/styled.h"
#include "base/text.h"
#include "world/character.h"
#include "world/room.h"
#include "world/traits.h"

#include <string.h>

static Listener *listener_of(const Entity *reader) {
    return reader->kind == ENTITY_CHARACTER ? reader->being.character->listener : NULL;
}

void message_overhear(const Entity *being, const char *mark, const char *text) {
    const Entity *snooper = character_snooper(being);
    Buffer screen = {0};
    while (snooper && *text) {
        text += *text == STYLE_ASIDE;
        const size_t length = strcspn(text, "\n");
        buffer_printf(&screen, "%s %.*s\n", mark, (int)length, text);
        text += length + (text[length] != '\0');
    }
    if (snooper) {
        notify_screen(snooper, &screen);
    }
}

static void deliver(const Entity *reader, const Buffer *text) {
    Listener *listener = listener_of(reader);
    if (listener && text->length > 0) {
        listener->hear(listener, text->bytes);
        message_overhear(reader, "%", text->bytes);
    }
}

// Unable to see, people know only themselves, what they hold or handle, and those who speak from
// afar.
static const char *person(const Message *message, const Entity *entity, const Entity *reader) {
    if (!entity || entity == reader) {
        return entity ? "you" : "something";
    }
    const bool afar = message->kind == MESSAGE_TELL || message->kind == MESSAGE_CHANNEL;
    const bool handled =
        entity->kind == ENTITY_ITEM && (reader == message->actor || entity->holder == reader);
    if ((afar || handled || !reader->holder || traits_can_see(reader)) &&
        !character_hides_from(entity, reader)) {
        return entity_name(entity);
    }
    return entity_is_being(entity) ? "someone" : "something";
}

void message_add_counted(const char *name, size_t count, Buffer *out) {
    buffer_add(out, name);
    if (count > 1) {
        buffer_printf(out, " (x%zu)", count);
    }
}

static void add_object(const Message *message, const Entity *reader, Buffer *out) {
    if (message->money && !message->item) {
        money_describe(message->money, false, out);
    } else {
        message_add_counted(person(message, message->item, reader), message->count, out);
    }
}

// Appends one side of "(s)" or "(are|is)", and returns what follows it.
static const char *add_choice(const char *bracket, bool own, Buffer *out) {
    const char *end = strchrnul(bracket, ')');
    const char *bar = memchr(bracket, '|', (size_t)(end - bracket));
    if (own && bar) {
        buffer_append(out, bracket + 1, (size_t)(bar - bracket - 1));
    } else if (!own) {
        const char *start = (bar ? bar : bracket) + 1;
        buffer_append(out, start, (size_t)(end - start));
    }
    return *end ? end + 1 : end;
}

// Appends what the code after a "$" stands for, and returns what follows it.
static const char *add_code(const Message *message, const Entity *reader, const char *code,
                            Buffer *out) {
    const bool own = reader == message->actor;
    const char *verb = message->verb ? message->verb : "use";
    switch (*code) {
    case 'n':
        buffer_add(out, person(message, message->actor, reader));
        break;
    case 'N':
        if (message->target == message->actor) {
            buffer_add(out, own ? "yourself" : "themself");
        } else {
            buffer_add(out, person(message, message->target, reader));
        }
        break;
    case 'm':
        money_describe(message->money, false, out);
        break;
    case 'o':
        add_object(message, reader, out);
        break;
    case 't':
        buffer_add(out, message->text ? message->text : "");
        break;
    case 'v':
        (own ? buffer_add : text_add_third_person)(out, verb);
        break;
    case 'r':
        buffer_add(out, own ? "your" : "their");
        break;
    case '(':
        return add_choice(code, own, out);
    default:
        buffer_add_byte(out, '$');
        return *code == '$' ? code + 1 : code;
    }
    return code + 1;
}

void message_compose(const Message *message, const Entity *reader, Buffer *out) {
    static const char *const styles[] = {
        [MESSAGE_ACT] = "",
        [MESSAGE_SAY] = IN_CYAN,
        [MESSAGE_TELL] = IN_MAGENTA,
        [MESSAGE_CHANNEL] = IN_YELLOW,
    };
    Buffer text = {0};
    const char *rest = message->template;
    for (const char *dollar = NULL; (dollar = strchr(rest, '$'));) {
        buffer_append(&text, rest, (size_t)(dollar - rest));
        rest = add_code(message, reader, dollar + 1, &text);
    }
    buffer_add(&text, rest);

    const char *style = styles[message->kind];
    buffer_add(out, style);
    styled_add_capitalized(out, buffer_text(&text));
    buffer_add(out, *style ? STYLE_END : "");
    buffer_free(&text);
}

void message_to(const Entity *reader, const Message *message) {
    if (listener_of(reader)) {
        Buffer text = {0};
        message_compose(message, reader, &text);
        notify_screen(reader, &text);
    }
}

void message_to_pair(const Message *message) {
    message_to(message->actor, message);
    if (message->target != message->actor) {
        message_to(message->target, message);
    }
}

// Onlookers with ordinary sight all read the same words, which are composed once.
static void tell_room(const Entity *room, const Message *message, const Entity *except) {
    Buffer common = {0};
    const bool lit = room_is_lit(room);
    const bool unseen = message->actor && character_hides_from(message->actor, NULL);
    const bool veiled = unseen || (message->target && character_hides_from(message->target, NULL));
    EACH_HELD (reader, room->beings) {
        const bool asleep = reader->being.bearing.posture == POSTURE_SLEEPING;
        if (!listener_of(reader) || reader == except || (asleep && reader != message->actor) ||
            (unseen && message->kind == MESSAGE_ACT && reader != message->target &&
             character_hides_from(message->actor, reader))) {
            continue;
        }
        if (reader == message->actor || reader == message->target || veiled ||
            traits_can_see_by(reader, lit) != lit) {
            message_to(reader, message);
            continue;
        }
        if (common.length == 0) {
            message_compose(message, reader, &common);
        }
        deliver(reader, &common);
    }
    buffer_free(&common);
}

void message_to_room(const Entity *room, const Message *message) {
    tell_room(room, message, NULL);
}

void message_to_others(const Message *message) {
    tell_room(message->actor->holder, message, message->actor);
}

bool notify(const Entity *reader, const char *format, ...) {
    Buffer text = {0};
    Buffer sentence = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    styled_add_capitalized(&sentence, buffer_text(&text));
    buffer_free(&text);
    notify_screen(reader, &sentence);
    return false;
}

void notify_screen(const Entity *reader, Buffer *screen) {
    if (screen->length > 0 && screen->bytes[screen->length - 1] == '\n') {
        buffer_truncate(screen, screen->length - 1);
    }
    deliver(reader, screen);
    buffer_free(screen);
}
