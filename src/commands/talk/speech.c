// Speaking to the room, emotes, tells, and socials: the gestures that builders write.
#include "commands/table.h"
#include "rules/programs/event.h"
#include "rules/rooms/draft.h"
#include "world/beings/character.h"
#include "world/perception.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>

static void say(const Call *call) {
    message_to_room(call->actor->holder, &(Message){N_("$n say$(s), '$t'"), .actor = call->actor,
                                                    .text = call->argument, .kind = MESSAGE_SAY});
    event_happened(call->world, &(Event){EVENT_SPEECH, call->actor, .room = call->actor->holder,
                                         .text = call->argument});
}

const Command command_say = {
    .name = "say",
    .alias = "'",
    .usage = "TEXT",
    .summary = N_("Speak to the room."),
    .run = say,
    .speaks = true,
    .for_mobiles = true,
    .acting = ACTING_ANYWHERE,
};

static Fit fit_here(const Call *call, const char *words) {
    return target_fit(call, words, SCOPE_BEINGS);
}

static void whisper(const Call *call) {
    const char *text = word_skip(call->argument, "to");
    const char *name = call_next_whole_name(call, &text, fit_here);
    if (!*text) {
        command_show_usage(call);
        return;
    }
    const Entity *hearer = target_find_one(call, name, SCOPE_BEINGS, target_is_player);
    if (!hearer || !message_is_heeded(hearer, call->actor)) {
        return;
    }
    if (hearer->being.posture == POSTURE_SLEEPING) {
        notify(call->actor, "$1 is asleep.", arg_name(hearer));
        return;
    }
    const char *heard = N_("$n whisper$(s) to $N, '$t'");
    message_to_pair(&(Message){heard, call->actor, hearer, .text = text, .kind = MESSAGE_SAY});
    EACH_HELD (other, call->actor->holder->beings) {
        if (other != call->actor && other != hearer && other->being.posture != POSTURE_SLEEPING &&
            can_see(other, call->actor)) {
            message_to(other, &(Message){N_("$n whispers something to $N."), call->actor, hearer,
                                         .kind = MESSAGE_SOCIAL});
        }
    }
}

const Command command_whisper = {
    .name = "whisper",
    .usage = "SOMEONE TEXT",
    .summary = N_("Speak so that only one in the room hears the words."),
    .run = whisper,
    .speaks = true,
    .for_mobiles = true,
};

// Whom a word of an emote names: with "@", anyone here; under `pmote`, a player by their whole
// name.
static const Entity *named_by(const Call *call, const char *word) {
    const bool marked = *word == '@';
    if (!word[marked] || (!marked && call->command != &command_pmote)) {
        return NULL;
    }
    Entity **beings = target_candidates(call, SCOPE_BEINGS);
    const Entity *found = marked ? target_pick(call, word + 1, beings, target_is_player) : NULL;
    EACH_OF (being, beings, marked ? 0 : arrlenu(beings)) {
        if (is_character(*being) && text_equal(entity_name(*being), word)) {
            found = *being;
        }
    }
    arrfree(beings);
    return found;
}

static bool is_in_word(char byte) {
    return isalnum((unsigned char)byte) || (unsigned char)byte > SCHAR_MAX;
}

// Returns an array, for the caller to free.
static NameInText *find_names(const Call *call, const char *text) {
    enum { MOST_WORDS_TRIED = 40 };
    NameInText *names_in_text = NULL;
    int tried = 0;
    for (size_t start = 0, end = 0; text[start] && tried < MOST_WORDS_TRIED; start = end) {
        end = start + 1;
        if ((text[start] != '@' && !is_in_word(text[start])) ||
            (start > 0 && is_in_word(text[start - 1]))) {
            continue;
        }
        while (is_in_word(text[end]) && !text_starts_with(text + end, "’")) {
            end++;
        }
        tried += text[start] == '@' || call->command == &command_pmote;
        const Entity *being = named_by(call, call_copy_range(call, text + start, text + end));
        const size_t suffix = text_starts_with(text + end, "'s")   ? strlen("'s")
                              : text_starts_with(text + end, "’s") ? strlen("’s")
                                                                   : 0;
        if (being) {
            end += suffix;
            arrput(names_in_text, ((NameInText){start, end, being, suffix > 0}));
        }
    }
    return names_in_text;
}

// The actor reads an emote as an onlooker does.
static void emote(const Call *call) {
    const bool possessive = text_starts_with(call->argument, "'s ");
    NameInText *names_in_text = find_names(call, call->argument);
    message_to_room(call->actor->holder,
                    &(Message){possessive ? "$n$t" : "$n $t", call->actor, .text = call->argument,
                               .arguments = ARGUMENTS(arg_name(call->actor)),
                               .kind = MESSAGE_SOCIAL, .for_actor = possessive ? "$1$t" : "$1 $t",
                               .names_in_text = names_in_text});
    arrfree(names_in_text);
}

const Command command_pmote = {
    .name = "pmote",
    .usage = "TEXT",
    .summary = N_("Emote, so that any player here whom you name reads 'you'."),
    .run = emote,
    .speaks = true,
    .for_mobiles = true,
    .acting = ACTING_ANYWHERE,
};

const Command command_emote = {
    .name = "emote",
    .alias = ":",
    .usage = "TEXT",
    .summary = N_("Act something out: 'emote bows.' shows your name and 'bows.' In 'emote bows to "
                  "@bo.', Bo reads 'you' and others the name."),
    .run = emote,
    .speaks = true,
    .for_mobiles = true,
    .acting = ACTING_ANYWHERE,
};

static void remember(const Entity *reader, const Message *message) {
    enum { TELLS_KEPT = 20 };
    Character *character = reader->being.character;
    Buffer text = {0};
    message_compose(message, reader, &text);
    arrput(character->tells, text.bytes);
    if (arrlenu(character->tells) > TELLS_KEPT) {
        free(character->tells[0]);
        arrdel(character->tells, 0);
    }
}

static void tell_to(const Call *call, const Entity *hearer, const char *text) {
    const Message message = {N_("$n tell$(s) $N, '$t'"), .actor = call->actor, .target = hearer,
                             .text = text, .kind = MESSAGE_TELL};
    if (!hearer->being.character->listener) {
        notify(call->actor, "$1 has lost their link, and can't hear you.",
               can_know_of(call->actor, hearer) ? entity_name(hearer) : N_("someone"));
        return;
    }
    if (!message_is_heeded(hearer, call->actor)) {
        return;
    }
    message_to_pair(&message);
    remember(hearer, &message);
    if (is_mobile(call->actor)) {
        return;
    }
    if (hearer != call->actor) {
        remember(call->actor, &message);
    }
    hearer->being.character->last_teller = call->actor->being.character->name;
    if (character_prefers(hearer, TOGGLE_AFK) && can_know_of(call->actor, hearer)) {
        notify(call->actor, "$1 is away from the keyboard.", arg_name(hearer));
    }
}

static void tell(const Call *call) {
    const char *text = word_skip(call->argument, "to");
    const char *name = call_next_word(call, &text);
    const Entity *hearer = target_player(call, name);
    if (!*text) {
        command_show_usage(call);
    } else if (!hearer) {
        notify(call->actor, "Nobody called '$1' is playing; 'who' lists those who are.", name);
    } else {
        tell_to(call, hearer, text);
    }
}

const Command command_tell = {
    .name = "tell",
    .usage = "PLAYER TEXT",
    .summary = N_("Speak privately to a player, wherever they are."),
    .run = tell,
    .speaks = true,
    .while_asleep = true,
    .for_mobiles = true,
};

static void reply(const Call *call) {
    const char *name = call->actor->being.character->last_teller.text;
    const Entity *hearer = table_get(&call->world->characters, name);
    if (hearer && hearer->listed) {
        tell_to(call, hearer, call->argument);
    } else {
        notify(call->actor,
               *name ? N_("They are no longer playing.") : N_("Nobody has told you anything."));
    }
}

const Command command_reply = {
    .name = "reply",
    .usage = "TEXT",
    .summary = N_("Answer whoever last sent you a tell."),
    .run = reply,
    .speaks = true,
    .while_asleep = true,
};

static void replay(const Call *call) {
    Buffer screen = {0};
    EACH_IN (told, call->actor->being.character->tells) {
        buffer_printf(&screen, "%s\n", *told);
    }
    buffer_add(&screen,
               screen.length ? "" : translate("You have had no tells since you logged in."));
    notify_screen(call->actor, &screen);
}

const Command command_replay = {
    .name = "replay",
    .summary = N_("Read your last 20 tells again, to you and from you."),
    .run = replay,
    .while_asleep = true,
};

static void perform_social(const Call *call) {
    const Social *social = as_social(call->subject);
    const bool aimed = *call->argument && (*social->at || *social->actor_at);
    const char *whom = word_skip(call->argument, "at");
    const Entity *target = aimed ? target_find_one(call, whom, SCOPE_BEINGS, NULL) : NULL;
    const bool at_self =
        target && target == call->actor && (*social->at_self || *social->actor_at_self);
    const Message message = {!aimed    ? social->alone
                             : at_self ? social->at_self
                                       : social->at,
                             .actor = call->actor,
                             .target = target,
                             .kind = MESSAGE_SOCIAL,
                             .for_actor = !aimed    ? social->actor_alone
                                          : at_self ? social->actor_at_self
                                                    : social->actor_at,
                             .for_target = social->target_at};
    if (!*message.template && !*message.for_actor) {
        notify(call->actor, "$1 whom?", call->name);
    } else if (target || !aimed) {
        message_to_room(call->actor->holder, &message);
    }
}

const Command command_social = {
    .usage = N_("[SOMEONE]"),
    .summary = N_("A gesture for the room to see; 'socials' lists them all."),
    .run = perform_social,
    .speaks = true,
    .for_mobiles = true,
    .acting = ACTING_ANYWHERE,
};

static void list_socials(const Call *call) {
    const char **words = NULL;
    Buffer screen = {0};
    EACH_IN (social, content_all(call->world->content, KIND_SOCIAL)) {
        if (!draft_hides(call->actor, *social)) {
            arrput(words, (*social)->id);
        }
    }
    columns_add(&screen, call->actor, words);
    buffer_add(&screen, words ? translate("Type one, alone or with someone's name.")
                              : translate("This game has no socials."));
    notify_screen(call->actor, &screen);
    arrfree(words);
}

const Command command_socials = {
    .name = "socials",
    .summary = N_("List the gestures, such as smile and bow."),
    .run = list_socials,
    .while_asleep = true,
};
