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
#include <ctype.h>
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
        sentence_add(out, "$1 (x$2)", arg_verbatim(name->subject), name->number);
    } else {
        buffer_add(out, name->subject);
    }
}

Argument arg_counted(const char *name, size_t count) {
    return (Argument){add_counted, name, .number = (int64_t)count, .group = ""};
}

typedef enum PronounCase {
    CASE_SUBJECT,
    CASE_OBJECT,
    CASE_POSSESSIVE,
    CASE_REFLEXIVE,
    CASE_COUNT
} PronounCase;

// A message, and who is reading it.
typedef struct Reading {
    const Message *message;
    const Entity *reader;
    bool untranslated; // its template is, so its pronouns and its verb must stay English too
} Reading;

static void add_text_with_names(const Argument *argument, Buffer *out) {
    const Reading *reading = argument->context;
    const Entity *reader = reading->reader;
    const char *text = argument->subject;
    size_t done = 0;
    EACH_IN (name, reading->message->names_in_text) {
        buffer_append(out, text + done, name->start - done);
        if (name->being == reader && reader != reading->message->actor) {
            buffer_add(out, translate(name->possessive ? N_("your") : N_("you")));
        } else {
            sentence_add(out, name->possessive ? N_("$1's") : "$1",
                         message_name_for(name->being, reader));
        }
        done = name->end;
    }
    buffer_add(out, text + done);
}

static Argument arg_message_text(const Reading *reading) {
    const Message *message = reading->message;
    const char *text = message->text ? message->text : "";
    if (message->phrase) {
        return *message->phrase;
    }
    if (message->names_in_text) {
        return (Argument){add_text_with_names, text, .context = reading};
    }
    const bool typed = message->actor && player_of(message->actor) &&
                       (message_kinds[message->kind].channel || message->kind == MESSAGE_SOCIAL);
    return typed || message->verbatim ? arg_verbatim(text) : arg_text(text);
}

// Of someone whom the reader cannot see, nothing is given away.
static Pronoun pronoun_seen(const Entity *entity, const Entity *reader) {
    if (!entity || (is_character(entity) && entity != reader && !can_know_of(reader, entity))) {
        return PRONOUN_THEY;
    }
    return is_item(entity) ? PRONOUN_IT : (Pronoun)being_pronoun(entity);
}

static Argument arg_pronoun(const Entity *entity, const Entity *reader, PronounCase wanted) {
    static const char *const groups[CASE_COUNT] = {"subject", "object", "possessive", "reflexive"};
    static const char *const own[CASE_COUNT] = {NC_("subject", "you"), NC_("object", "you"),
                                                NC_("possessive", "your"),
                                                NC_("reflexive", "yourself")};
    static const char *const forms[][CASE_COUNT] = {
        [PRONOUN_THEY] = {NC_("subject", "they"), NC_("object", "them"), NC_("possessive", "their"),
                          NC_("reflexive", "themself")},
        [PRONOUN_HE] = {NC_("subject", "he"), NC_("object", "him"), NC_("possessive", "his"),
                        NC_("reflexive", "himself")},
        [PRONOUN_SHE] = {NC_("subject", "she"), NC_("object", "her"), NC_("possessive", "her"),
                         NC_("reflexive", "herself")},
        [PRONOUN_IT] = {NC_("subject", "it"), NC_("object", "it"), NC_("possessive", "its"),
                        NC_("reflexive", "itself")}};
    Argument argument = arg_text(
        entity && entity == reader ? own[wanted] : forms[pronoun_seen(entity, reader)][wanted]);
    argument.group = groups[wanted];
    return argument;
}

// A translation can choose by whether it is the reader who is named, and by their gender.
static Argument arg_tagged(const char *name, const Entity *entity, const Entity *reader,
                           size_t count) {
    static const char *const tags[][2] = {[PRONOUN_THEY] = {"", "you"},
                                          [PRONOUN_HE] = {"m", "you m"},
                                          [PRONOUN_SHE] = {"f", "you f"},
                                          [PRONOUN_IT] = {"n", "you n"}};
    Argument argument = arg_counted(name, count);
    if (language_now && entity && (is_character(entity) || is_mobile(entity))) {
        const bool own = entity == reader;
        const bool seen = name == entity_name(entity);
        argument.tags = own || seen ? tags[being_pronoun(entity)][own] : NULL;
        argument.group = seen && is_character(entity) ? NULL : "";
    }
    return argument;
}

Argument arg_name(const Entity *entity) {
    return arg_tagged(entity_name(entity), entity, NULL, 1);
}

Argument arg_capital_name(const Entity *entity) {
    Argument argument = arg_name(entity);
    argument.add = arg_capital("").add;
    return argument;
}

Argument arg_name_for(const Entity *entity, const Entity *reader) {
    return arg_tagged(message_name_for(entity, reader), entity, reader, 1);
}

const char *translated_name(const Entity *entity) {
    return is_character(entity) ? entity_name(entity) : translate(entity_name(entity));
}

static Argument arg_named(const Reading *reading, const Entity *entity, size_t count) {
    return arg_tagged(name_for(reading->message, entity, reading->reader), entity, reading->reader,
                      count);
}

static Argument arg_target(const Reading *reading) {
    const Message *message = reading->message;
    if (message->target != message->actor) {
        return arg_named(reading, message->target, 1);
    }
    Argument argument = arg_pronoun(message->actor, reading->reader, CASE_REFLEXIVE);
    argument.tags = "self";
    return argument;
}

static void add_third_person(const Argument *verb, Buffer *out) {
    text_add_third_person(out, verb->subject);
}

// A word of a list or a skill's name has no entry as a verb, but its plain one may have the forms.
static Argument arg_conjugated(const char *verb, bool own, bool untranslated) {
    const char *group = translation_of(GROUP_VERB, verb) ? GROUP_VERB : "";
    if (untranslated || !translation_of(group, verb)) {
        return own ? arg_verbatim(verb) : (Argument){add_third_person, .subject = verb};
    }
    Argument argument = arg_in(group, verb);
    argument.form = own ? "you" : "other";
    return argument;
}

static Argument argument_of(const Reading *reading, char code) {
    const Message *message = reading->message;
    const Entity *party = isupper((unsigned char)code) ? message->target : message->actor;
    switch (code) {
    case 'n':
        return arg_named(reading, message->actor, 1);
    case 'N':
        return arg_target(reading);
    case 'm':
        return message->money ? arg_money(message->money) : (Argument){0};
    case 'o':
        return message->money && !message->item ? arg_money(message->money)
                                                : arg_named(reading, message->item, message->count);
    case 't':
        return arg_message_text(reading);
    case 'v':
        return arg_conjugated(message->verb ? message->verb : NC_("verb", "use"),
                              reading->reader == message->actor, reading->untranslated);
    case 'e':
    case 'E':
        return arg_pronoun(party, reading->reader, CASE_SUBJECT);
    case 'h':
    case 'H':
        return arg_pronoun(party, reading->reader, CASE_OBJECT);
    case 'r':
    case 'R':
        return arg_pronoun(party, reading->reader, CASE_POSSESSIVE);
    default:
        return (Argument){0};
    }
}

static Argument argument_for(const void *context, char code) {
    const Reading *reading = context;
    if (!language_now) {
        return argument_of(reading, code);
    }
    Argument argument = argument_of(reading, code);
    const Entity *named = code == 'n'   ? reading->message->actor
                          : code == 'N' ? reading->message->target
                                        : NULL;
    const bool is_pronoun = strchr("ehrEHR", code) || (named && named == reading->reader) ||
                            (code == 'N' && named == reading->message->actor);
    if (reading->untranslated && is_pronoun) {
        argument.group = NULL;
    }
    return argument;
}

void message_compose(const Message *message, const Entity *reader, Buffer *out) {
    Buffer text = {0};
    const char *own = reader == message->actor    ? message->for_actor
                      : reader == message->target ? message->for_target
                                                  : NULL;
    Language *former =
        language_use(reader && !is_room(reader) ? language_of(reader) : language_now);
    const char *template = own && *own ? own : message->template;
    template_fill(&text, template,
                  &(Filling){message->arguments, argument_for,
                             &(Reading){message, reader, !translation_of("", template)},
                             .own = reader == message->actor});
    language_use(former);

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
        const char *name =
            talker == reader ? entity_name(reader) : name_for(message, talker, reader);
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
        return refuse(speaker, "$1 is not listening to you.", entity_name(hearer));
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
