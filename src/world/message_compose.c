// The words of a message for one reader: names, pronouns and verbs, in their person and language.
#include "base/styled.h"
#include "base/text.h"
#include "content/kinds/mobile.h"
#include "world/beings/being.h"
#include "world/beings/character.h"
#include "world/internal.h"
#include "world/message.h"
#include "world/perception.h"

#include <ctype.h>
#include <string.h>

// A reader who cannot see still knows an item that they handle, and whoever speaks from afar.
const char *name_in_message(const Message *message, const Entity *entity, const Entity *reader) {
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
    return name_in_message(&(Message){.template = ""}, entity, reader);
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
    bool untranslated; // the template has no translation, so pronouns and verb stay English too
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
    const bool typed = message->actor && player_of(message->actor) && message_is_personal(message);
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
    return arg_tagged(name_in_message(reading->message, entity, reading->reader), entity,
                      reading->reader, count);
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
