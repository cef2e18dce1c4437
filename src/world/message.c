#include "world/message.h"

#include "base/styled.h"
#include "features/feature.h"
#include "world/beings/being.h"
#include "world/beings/character.h"
#include "world/beings/traits.h"
#include "world/internal.h"
#include "world/perception.h"
#include "world/rooms/room.h"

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
    [MESSAGE_ACT] = "",
    [MESSAGE_NOTICE] = "",
    [MESSAGE_TELL] = "",
    [MESSAGE_GROUP] = "",
    [MESSAGE_SAY] = TYPED_("says"),
    [MESSAGE_CHANNEL] = TYPED_("channels"),
    [MESSAGE_MISS] = TYPED_("misses"),
    [MESSAGE_BLOW] = TYPED_("blows"),
    [MESSAGE_MOVEMENT] = TYPED_("movement"),
    [MESSAGE_CRAFT] = TYPED_("crafts"),
    [MESSAGE_SOCIAL] = TYPED_("socials"),
    [MESSAGE_WEATHER] = TYPED_("weather"),
    [MESSAGE_SOUND] = TYPED_("sounds"),
};

const Entity *player_of(const Entity *reader) {
    if (!is_mobile(reader)) {
        return is_character(reader) ? reader : NULL;
    }
    const Entity *player = reader->being.possessor && reader->listed
                               ? entity_find(reader->holder->room.world, reader->being.possessor)
                               : NULL;
    return player && player->being.possessor == reader->id ? player : NULL;
}

Language *language_of(const Entity *reader) {
    const Entity *player = player_of(reader);
    if (player && player->being.character->captured) {
        return NULL; // the builders' page is in English
    }
    if (!player && is_mobile(reader) && reader->being.forcer) {
        player = player_of(reader->being.forcer);
    }

    const Listener *listener = player ? player->being.character->listener : NULL;
    return listener ? listener->language : NULL;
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

bool message_is_personal(const Message *message) {
    return message_kinds[message->kind].channel || message->kind == MESSAGE_SOCIAL;
}

static bool wants(const Entity *reader, const Message *message) {
    return listener_of(reader) &&
           !(message_is_personal(message) && being_ignores(reader, message->actor)) &&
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

static void deliver_message(const Entity *reader, const Buffer *text, const Message *message) {
    const Entity *talker = message->actor ? message->actor : message->item;
    const MessageKind kind = message->kind;
    Speech speech = {.channel =
                         kind == MESSAGE_CHANNEL ? message->verb : message_kinds[kind].channel};
    if (speech.channel) {
        const char *name =
            talker == reader ? entity_name(reader) : name_in_message(message, talker, reader);
        Language *former = language_use(language_of(reader));
        speech.talker =
            talker && name == entity_name(talker) ? translated_name(talker) : translate(name);
        language_use(former);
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
        notify(reader->being.forcer, told.length > 0 ? N_("To $1: $2") : "", arg_name(reader),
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

typedef struct Rendering {
    const Language *language;
    Buffer text;
} Rendering;

// Returns the message in a reader's language, from an array to which it is added if need be.
static const Buffer *rendering_for(Rendering **renderings, const Message *message,
                                   const Entity *reader) {
    Rendering fresh = {.language = language_of(reader)};
    EACH_IN (rendering, *renderings) {
        if (rendering->language == fresh.language) {
            return &rendering->text;
        }
    }
    message_compose(message, reader, &fresh.text);
    arrput(*renderings, fresh);
    return &arrlast(*renderings).text;
}

// Onlookers who see the room read the same words of what is in plain view, so those are composed
// once for each language.
static void tell_room(const Entity *room, const Message *message, const Entity *except) {
    Rendering *common = NULL;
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
            deliver_message(reader, rendering_for(&common, message, reader), message);
        }
    }
    EACH_IN (rendering, common) {
        buffer_free(&rendering->text);
    }
    arrfree(common);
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
        return refuse(speaker, "$1 is not listening to you.", arg_name(hearer));
    }
    return true;
}

static void write_for(const Entity *reader, const Argument *sentence, Buffer *out) {
    Language *former = language_use(language_of(reader));
    sentence_write(out, sentence);
    language_use(former);
}

void notify_sentence(const Entity *reader, const Argument *sentence) {
    Buffer text = {0};
    write_for(reader, sentence, &text);
    message_to(reader, &(Message){"$t", .text = buffer_text(&text), .verbatim = true});
    buffer_free(&text);
}

void notify_unsnooped(const Entity *reader, const Argument *sentence) {
    Buffer text = {0};
    write_for(reader, sentence, &text);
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
