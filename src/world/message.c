#include "world/message.h"

#include "base/styled.h"
#include "base/text.h"
#include "content/kinds/mobile.h"
#include "world/beings/character.h"
#include "world/beings/traits.h"
#include "world/internal.h"
#include "world/rooms/room.h"

#include "features/feature.h"
#include "world/beings/being.h"
#include "world/perception.h"
#include <string.h>

const MessageInfo message_kinds[MESSAGE_KIND_COUNT] = {
    [MESSAGE_NOTICE] = {IN_MAGENTA, .from_afar = true},
    [MESSAGE_TELL] = {IN_MAGENTA, true, .channel = "tell"},
    [MESSAGE_GROUP] = {IN_MAGENTA, true, .channel = "group"},
    [MESSAGE_SAY] = {IN_CYAN, false, "say", N_("what others say in the room")},
    [MESSAGE_CHANNEL] = {IN_YELLOW, true, "", N_("every channel at once")},
    [MESSAGE_MISS] = {.covers = N_("others' misses in a fight, even at you")},
    [MESSAGE_BLOW] = {.covers = N_("hits that you neither give nor take")},
    [MESSAGE_MOVEMENT] = {.covers = N_("others arriving and leaving")},
    [MESSAGE_CRAFT] = {.covers = N_("what others make")},
    [MESSAGE_SOCIAL] = {.covers = N_("emotes, and socials not aimed at you")},
    [MESSAGE_WEATHER] = {.covers = N_("dawn, dusk and changes in the weather")},
    [MESSAGE_SOUND] = {.covers = N_("sounds, for a client that plays them")},
};

const char *const message_filters[MESSAGE_KIND_COUNT + 1] = {
    [MESSAGE_ACT] = "",         [MESSAGE_NOTICE] = "",        [MESSAGE_TELL] = "",
    [MESSAGE_GROUP] = "",       [MESSAGE_SAY] = "says",       [MESSAGE_CHANNEL] = "channels",
    [MESSAGE_MISS] = "misses",  [MESSAGE_BLOW] = "blows",     [MESSAGE_MOVEMENT] = "movement",
    [MESSAGE_CRAFT] = "crafts", [MESSAGE_SOCIAL] = "socials", [MESSAGE_WEATHER] = "weather",
    [MESSAGE_SOUND] = "sounds",
};

// Whoever plays a being: itself, or for a mobile any member of staff who possesses it; or NULL.
static const Entity *player_of(const Entity *reader) {
    if (!is_mobile(reader)) {
        return is_character(reader) ? reader : NULL;
    }
    const Entity *player = reader->being.possessor && reader->listed
                               ? entity_find(reader->holder->room.world, reader->being.possessor)
                               : NULL;
    return player && player->being.possessor == reader->id ? player : NULL;
}

static Listener *listener_of(const Entity *reader) {
    const Entity *player = player_of(reader);
    return player ? player->being.character->listener : NULL;
}

void message_overhear(const Entity *being, const char *mark, const char *text) {
    const Entity *snooper = character_snooper(being);
    if (!snooper) {
        return;
    }
    Buffer screen = {0};
    while (*text) {
        text += *text == STYLE_ASIDE;
        const size_t length = strcspn(text, "\n");
        buffer_printf(&screen, "%s %.*s\n", mark, (int)length, text);
        text += length + (text[length] != '\0');
    }
    notify_screen(snooper, &screen);
}

static bool wants(const Entity *reader, const Message *message) {
    const bool personal = message_kinds[message->kind].channel || message->kind == MESSAGE_SOCIAL;
    return listener_of(reader) && !(personal && being_ignores(reader, message->actor)) &&
           !(message->kind == MESSAGE_MOVEMENT && reader->being.passing) &&
           (!(player_of(reader)->being.character->preferences.filters & 1U << message->kind) ||
            reader == message->actor ||
            (reader == message->target && message->kind != MESSAGE_MISS));
}

static void deliver(const Entity *reader, const Buffer *text, const Speech *speech) {
    Listener *listener = listener_of(reader);
    Buffer *captured = listener ? player_of(reader)->being.character->captured : NULL;
    if (captured && text->length > 0) {
        buffer_printf(captured, "%s\n", text->bytes);
    } else if (listener && text->length > 0) {
        listener->hear(listener, text->bytes, speech);
        message_overhear(reader, "%", text->bytes);
    }
}

// Returns an entity's name as a reader knows it. Unable to see, people still know what they handle,
// and those who speak from afar.
static const char *name_for(const Message *message, const Entity *entity, const Entity *reader) {
    if (!entity || entity == reader) {
        return entity ? N_("you") : N_("something");
    }
    const bool handled = is_item(entity) && reader && reader == message->actor;
    if (handled || (reader && is_room(reader)) ||
        (message_kinds[message->kind].from_afar ? can_know_of(reader, entity)
                                                : can_see(reader, entity))) {
        return entity_name(entity);
    }
    return is_being(entity) ? N_("someone") : N_("something");
}

const char *message_name_for(const Entity *entity, const Entity *reader) {
    return name_for(&(Message){.template = ""}, entity, reader);
}

static void add_counted(const Argument *name, Buffer *out) {
    if (name->number > 1) {
        sentence_add(out, "$1 (x$2)", (const char *)name->subject, name->number);
    } else {
        buffer_add(out, name->subject);
    }
}

Argument arg_counted(const char *name, size_t count) {
    return (Argument){add_counted, name, .number = (int64_t)count};
}

typedef struct Pronouns {
    const char *subject, *object, *possessive, *reflexive;
} Pronouns;

static void add_text(const Message *message, const Entity *reader, Buffer *out) {
    const char *text = message->text ? message->text : "";
    size_t done = 0;
    EACH_IN (name, message->names_in_text) {
        buffer_append(out, text + done, name->start - done);
        if (name->being == reader && reader != message->actor) {
            buffer_add(out, name->possessive ? N_("your") : N_("you"));
        } else {
            sentence_add(out, name->possessive ? N_("$1's") : "$1",
                         message_name_for(name->being, reader));
        }
        done = name->end;
    }
    buffer_add(out, text + done);
}

// Of someone whom the reader cannot see, nothing is given away.
static const Pronouns *pronouns_of(const Entity *entity, const Entity *reader) {
    static const Pronouns own = {N_("you"), N_("you"), N_("your"), N_("yourself")};
    static const Pronouns forms[] = {
        [PRONOUN_THEY] = {N_("they"), N_("them"), N_("their"), N_("themself")},
        [PRONOUN_HE] = {N_("he"), N_("him"), N_("his"), N_("himself")},
        [PRONOUN_SHE] = {N_("she"), N_("her"), N_("her"), N_("herself")},
        [PRONOUN_IT] = {N_("it"), N_("it"), N_("its"), N_("itself")}};
    if (entity && entity == reader) {
        return &own;
    }
    if (!entity || (is_character(entity) && !can_know_of(reader, entity))) {
        return &forms[PRONOUN_THEY];
    }
    return &forms[is_item(entity) ? PRONOUN_IT : being_pronoun(entity)];
}

// Appends what the code after a "$" stands for, and returns what follows it.
static const char *add_code(const Message *message, const Entity *reader, const char *code,
                            Buffer *out) {
    const bool own = reader == message->actor;
    const char *verb = message->verb ? message->verb : N_("use");
    switch (*code) {
    case 'n':
        buffer_add(out, name_for(message, message->actor, reader));
        break;
    case 'N':
        if (message->target == message->actor) {
            buffer_add(out, pronouns_of(message->actor, reader)->reflexive);
        } else {
            buffer_add(out, name_for(message, message->target, reader));
        }
        break;
    case 'm':
    case 'o':
        if (*code == 'm' || (message->money && !message->item)) {
            money_describe(message->money, false, out);
        } else {
            sentence_add(out, "$1",
                         arg_counted(name_for(message, message->item, reader), message->count));
        }
        break;
    case 't':
        add_text(message, reader, out);
        break;
    case 'v':
        if (own) {
            buffer_add(out, verb);
        } else {
            text_add_third_person(out, verb);
        }
        break;
    case 'e':
    case 'E':
        buffer_add(out,
                   pronouns_of(*code == 'e' ? message->actor : message->target, reader)->subject);
        break;
    case 'h':
    case 'H':
        buffer_add(out,
                   pronouns_of(*code == 'h' ? message->actor : message->target, reader)->object);
        break;
    case 'r':
    case 'R':
        buffer_add(
            out, pronouns_of(*code == 'r' ? message->actor : message->target, reader)->possessive);
        break;
    case '(':
        return sentence_add_choice(out, code, own);
    default:
        return sentence_add_code(out, code, message->arguments);
    }
    return code + 1;
}

void message_compose(const Message *message, const Entity *reader, Buffer *out) {
    Buffer text = {0};
    const char *own = reader == message->actor    ? message->for_actor
                      : reader == message->target ? message->for_target
                                                  : NULL;
    const char *rest = own && *own ? own : message->template;
    for (const char *dollar = NULL; (dollar = strchr(rest, '$'));) {
        buffer_append(&text, rest, (size_t)(dollar - rest));
        rest = add_code(message, reader, dollar + 1, &text);
    }
    buffer_add(&text, rest);

    const char *style = message_kinds[message->kind].style;
    buffer_add(out, style ? style : "");
    styled_add_capitalized(out, buffer_text(&text));
    buffer_add(out, style ? STYLE_END : "");
    buffer_free(&text);
}

static void deliver_message(const Entity *reader, const Buffer *text, const Message *message) {
    const Entity *talker = message->actor ? message->actor : message->item;
    const MessageKind kind = message->kind;
    Speech speech = {.channel =
                         kind == MESSAGE_CHANNEL ? message->verb : message_kinds[kind].channel};
    if (speech.channel) {
        speech.talker = talker == reader ? entity_name(reader) : name_for(message, talker, reader);
    }
    deliver(reader, text, speech.channel ? &speech : NULL);
}

static void trim_newline(Buffer *screen) {
    if (screen->length > 0 && screen->bytes[screen->length - 1] == '\n') {
        buffer_truncate(screen, screen->length - 1);
    }
}

void message_to(const Entity *reader, const Message *message) {
    if (is_mobile(reader) && reader->being.forcer) {
        Buffer told = {0};
        message_compose(message, reader, &told);
        notify(reader->being.forcer, told.length > 0 ? N_("To $1: $2") : "", entity_name(reader),
               &told);
        buffer_free(&told);
        return;
    }
    if (wants(reader, message)) {
        Buffer text = {0};
        message_compose(message, reader, &text);
        trim_newline(&text);
        deliver_message(reader, &text, message);
        buffer_free(&text);
    }
}

void message_to_pair(const Message *message) {
    message_to(message->actor, message);
    if (message->target != message->actor) {
        message_to(message->target, message);
    }
}

// Whether a reader would be aware of a message at all. One who is concealed can still be heard, and
// felt by whomever they act on.
static bool reaches(const Message *message, const Entity *reader) {
    const Entity *actor = message->actor;
    if (reader == actor) {
        return true;
    }
    if (reader->being.posture == POSTURE_SLEEPING) {
        return false;
    }
    if (!actor || reader == message->target || message_kinds[message->kind].style) {
        return true;
    }
    return can_know_of(reader, actor) &&
           (message->kind != MESSAGE_MOVEMENT || can_notice_steps(reader, actor));
}

static bool is_in_plain_view(const Entity *entity) {
    return !entity || can_see(NULL, entity);
}

// Onlookers who see the room read the same words of what is in plain view, so those are composed
// once.
static void tell_room(const Entity *room, const Message *message, const Entity *except) {
    Buffer common = {0};
    const bool plain = !message->names_in_text && is_in_plain_view(message->actor) &&
                       is_in_plain_view(message->target) && is_in_plain_view(message->item) &&
                       room_is_lit(room);
    if (message->actor && as_thing(room->definition)->programs.count > 0) {
        FEATURES_CALL(witnessed, room, message);
    }
    EACH_HELD (reader, room->beings) {
        if (is_mobile(reader) && as_thing(reader->definition)->programs.count > 0 &&
            message->actor && reader != message->actor && reaches(message, reader)) {
            FEATURES_CALL(witnessed, reader, message);
        }
        if (!wants(reader, message) || reader == except ||
            (is_character(reader) && reader->being.possessor) || !reaches(message, reader)) {
            being_tell_client(reader, 0);
        } else if (!plain || reader == message->actor || reader == message->target ||
                   traits_have(reader, TRAIT_BLIND)) {
            message_to(reader, message);
        } else {
            if (common.length == 0) {
                message_compose(message, reader, &common);
            }
            deliver_message(reader, &common, message);
        }
    }
    buffer_free(&common);
}

void message_to_room(const Entity *room, const Message *message) {
    tell_room(room, message, NULL);
}

void message_to_others(const Message *message) {
    tell_room(message->actor->holder, message, message->actor);
}

void message_sound(const Entity *room, const char *name) {
    EACH_HELD (hearer, room->beings) {
        if (wants(hearer, &(Message){.kind = MESSAGE_SOUND}) &&
            hearer->being.posture != POSTURE_SLEEPING) {
            listener_of(hearer)->play(listener_of(hearer), name);
        }
    }
}

bool message_is_heeded(const Entity *hearer, const Entity *speaker) {
    if (being_ignores(hearer, speaker)) {
        return refuse(speaker, "$1 is not listening to you.", entity_name(hearer));
    }
    return true;
}

void notify_sentence(const Entity *reader, const Argument *sentence) {
    Buffer text = {0};
    sentence_write(&text, sentence);
    message_to(reader, &(Message){"$t", .text = buffer_text(&text)});
    buffer_free(&text);
}

void notify_unsnooped(const Entity *reader, const Argument *sentence) {
    Buffer text = {0};
    sentence_write(&text, sentence);
    if (listener_of(reader)) {
        listener_of(reader)->hear(listener_of(reader), buffer_text(&text), NULL);
    }
    buffer_free(&text);
}

void notify_screen(const Entity *reader, Buffer *screen) {
    trim_newline(screen);
    deliver(is_mobile(reader) && reader->being.forcer ? reader->being.forcer : reader, screen,
            NULL);
    buffer_free(screen);
}
