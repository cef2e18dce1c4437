// Telling people things. A rule says what happened once, and each reader gets it in their own
// person.
//
// A template is a sentence (see base/sentence.h) that is already styled, and has these codes too.
//
//   $n  the actor: "you", "Ana"            $N  the target: "you", "Bo", "a bag"
//   $o  the item, with any count           $t  the text
//   $v  the verb: "drink", "drinks"        $e $h $r  the actor's "she", "her" and "her"; or "you"
//   $(s)  for all but the actor            $(are|is)  the first for the actor, else the second
//   $m  the money; $o too, with no item    $E $H $R  the target's
//   $$  a dollar sign
#pragma once

#include "entity.h"

typedef enum MessageKind {
    MESSAGE_ACT,
    MESSAGE_NOTICE, // from staff who may be far away
    MESSAGE_TELL,
    MESSAGE_GROUP,
    MESSAGE_SAY,
    MESSAGE_CHANNEL,
    MESSAGE_MISS,
    MESSAGE_BLOW,
    MESSAGE_MOVEMENT,
    MESSAGE_CRAFT,
    MESSAGE_SOCIAL,
    MESSAGE_WEATHER,
    MESSAGE_SOUND,
    MESSAGE_KIND_COUNT,
} MessageKind;

typedef struct MessageInfo {
    const char *style;   // NULL for what is seen, and not heard
    bool from_afar;      // so the dark does not hide who it is
    const char *channel; // its name for a client, if it is speech; a channel's is the `verb`
    const char *covers;  // what its filter leaves out
} MessageInfo;

extern const MessageInfo message_kinds[MESSAGE_KIND_COUNT];

// The word with which a player leaves out each kind; "" if they cannot. NULL-ended.
extern const char *const message_filters[MESSAGE_KIND_COUNT + 1];

// Where a message's text names someone, whom each reader gets in their own person.
typedef struct NameInText {
    size_t start;
    size_t end;
    const Entity *being;
    bool possessive;
} NameInText;

typedef struct Message {
    const char *template;
    const Entity *actor;
    const Entity *target;
    const Entity *item;
    const Money *money;
    size_t count; // of the item; 0 is as 1
    const char *text;
    const char *verb;
    const Argument *arguments; // from ARGUMENTS, with none that would be freed; or NULL
    MessageKind kind;
    const char *for_actor; // templates in place of the first, unless NULL or empty
    const char *for_target;
    const NameInText *names_in_text; // an array, in order; or NULL
    const Argument *phrase;          // in place of `text`, and written afresh for each reader
    bool verbatim; // the text is not to be translated; nor ever is what a player says or emotes
} Message;

// For a sentence: "a nail", or for more than one "a nail (x3)".
Argument arg_counted(const char *name, size_t count);

// An entity's name, or "someone" or "something" if the reader cannot see it.
const char *message_name_for(const Entity *entity, const Entity *reader);

// Each is a name for a sentence, by whose gender a translation can choose. The second is as
// message_name_for has it.
Argument arg_name(const Entity *entity);
Argument arg_name_for(const Entity *entity, const Entity *reader);
Argument arg_capital_name(const Entity *entity);

// Returns an entity's name in the language that is being written.
const char *translated_name(const Entity *entity);

// Returns the language of whoever plays a being; NULL for any other entity, or for none.
Language *language_of(const Entity *reader);

// Appends the message as one reader gets it, in their language. For one from afar, NULL is any
// onlooker; for that or a room, the language is the one that is being written.
void message_compose(const Message *message, const Entity *reader, Buffer *out);

void message_to(const Entity *reader, const Message *message);

// Tells the actor and the target, wherever they are.
void message_to_pair(const Message *message);

// Tells everyone in a room who is awake, and can know of the actor or else hears it or is its
// target.
void message_to_room(const Entity *room, const Message *message);

// Tells everyone in the actor's room but the actor.
void message_to_others(const Message *message);

// Has a sound file played to everyone in a room who is awake.
void message_sound(const Entity *room, const char *name);

// Whether a hearer listens to a speaker, who is told if they are ignored.
bool message_is_heeded(const Entity *hearer, const Entity *speaker);

// Tells one reader a sentence, with a capital: notify(reader, template, arguments...). The second
// is false, to be what a rule returns.
#define notify(reader, ...) notify_sentence(reader, ARGUMENTS(__VA_ARGS__))
#define refuse(reader, ...) (notify(reader, __VA_ARGS__), false)
void notify_sentence(const Entity *reader, const Argument *sentence);

// Tells a sentence that no snooper sees: for what quotes a line that may have been a password.
#define notify_privately(reader, ...) notify_unsnooped(reader, ARGUMENTS(__VA_ARGS__))
void notify_unsnooped(const Entity *reader, const Argument *sentence);

// Shows one reader the lines in `screen`, and frees it.
void notify_screen(const Entity *reader, Buffer *screen);

// Shows whoever is snooping on a being some lines, each after a mark.
void message_overhear(const Entity *being, const char *mark, const char *text);
