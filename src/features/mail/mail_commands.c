// `mail`, `parcel` and `note`.
#include "base/text.h"
#include "commands/items/goods.h"
#include "commands/talk/player_text.h"
#include "mail.h"
#include "reading.h"
#include "rules/beings/spam_limit.h"
#include "rules/items/confirm.h"
#include "world/beings/character.h"
#include "world/items/holding.h"

#include <string.h>

static void send_mail(const Call *call, const char *name, const char *given, const Goods *goods) {
    Error error;
    if (command_is_muted(call) || !spam_limit_allows(call->world, call->actor, SPAM_WRITING)) {
        return;
    }
    Entity *receiver = character_visit(call->world, name, &error);
    if (!receiver) {
        notify(call->actor, "$1", error.text);
        return;
    }
    if (mail_send(call->world, call->actor, receiver, notes_text_to_send(call, given), goods)) {
        notes_clear_draft(call, given);
    }
    character_end_visit(call->world, receiver);
}

static void send_letter(const Call *call, const char *name, const char *given) {
    if (*notes_text_to_send(call, given)) {
        send_mail(call, name, given, &(Goods){0});
    } else {
        notify(call->actor, "Put what you have to say after that, or write it first with 'note'.");
    }
}

static void read_letter(const Call *call, Entity *letter) {
    if (command_can_see(call)) {
        notes_show(call, letter);
        note_set_read(call->world, letter);
    }
}

static void list_letters(const Call *call) {
    if (!command_can_see(call)) {
        return;
    }
    Entity **letters = notes_of(call->actor, NOTE_LETTER, NULL);
    Buffer screen = {0};
    notes_add_list(call, letters, &screen);
    buffer_add(&screen, letters
                            ? translate("Type 'mail' and a number to read one.")
                            : translate("Your mailbox is empty. To write, type 'mail NAME TEXT'."));
    notify_screen(call->actor, &screen);
    arrfree(letters);
}

enum { READ, TAKE, RETURN, DELETE, DESTROY, REPLY, SEND };

static void destroy_letter(const Call *call, Entity *letter) {
    Entity **items = NULL;
    EACH_ITEM (item, letter) {
        arrput(items, item);
    }
    if (holding_is_empty(letter) ||
        confirm_loss(call->actor, N_("That would destroy $1, for good."), items,
                     holding_money(letter, COLLECTION_CONTENTS))) {
        entity_destroy(call->world, letter);
        notify(call->actor, "You throw the letter away.");
    }
    arrfree(items);
}

static void act_on_letter(const Call *call, int verb, Entity *letter, const char *text) {
    if (verb == TAKE) {
        mail_take(call->world, letter);
    } else if (verb == RETURN) {
        mail_return_to_sender(call->world, letter);
    } else if (verb == REPLY && as_note(letter)->kind == NOTE_LETTER) {
        send_letter(call, as_note(letter)->author, text);
    } else if (verb == REPLY) {
        notify(call->actor, "That is from nobody.");
    } else if (verb == DESTROY || (verb == DELETE && holding_is_empty(letter))) {
        destroy_letter(call, letter);
    } else if (verb == DELETE) {
        notify(call->actor, "There is something in that; 'mail take' or 'mail return' it first, or "
                            "'mail destroy' it with all that it holds.");
    } else {
        read_letter(call, letter);
    }
}

static void take_all(const Call *call) {
    Entity **letters = notes_of(call->actor, NOTE_LETTER, NULL);
    bool any = false;
    bool allowed = true;
    EACH_IN (letter, letters) {
        if (allowed && !holding_is_empty(*letter)) {
            any = true;
            allowed = mail_take(call->world, *letter);
        }
    }
    if (!any) {
        notify(call->actor, "There is nothing in your mail to take.");
    }
    arrfree(letters);
}

// A word is a subcommand only before a number, so that someone called Read can be written to.
static void mail(const Call *call) {
    static const char *const verbs[] = {
        TYPED_("read"),    TYPED_("take"),  TYPED_("return"), TYPED_("delete"),
        TYPED_("destroy"), TYPED_("reply"), TYPED_("send"),   NULL};
    const char *rest = NULL;
    const int verb = command_take_verb(call, verbs, &rest);
    const char *word = call_next_word(call, &rest);
    if (!*call->argument) {
        list_letters(call);
    } else if (verb == TAKE && word_means(word, "all") && !*rest) {
        take_all(call);
    } else if (notes_is_number(word) || (verb >= 0 && !*word)) {
        Entity *letter = notes_find(call, NOTE_LETTER, word);
        if (letter) {
            act_on_letter(call, verb, letter, rest);
        }
    } else if (verb < 0 || verb == SEND) {
        send_letter(call, word, rest);
    } else {
        rest = call->argument;
        word = call_next_word(call, &rest);
        if (character_is_gone(call->world, word)) {
            command_show_usage(call);
        } else {
            send_letter(call, word, rest);
        }
    }
}

const Command command_mail = {
    .name = "mail",
    .usage = "[NUMBER | NAME [TEXT] | reply NUMBER [TEXT] | take NUMBER | take all | return NUMBER "
             "| delete NUMBER]",
    .summary = N_("List and read your letters, or write to anyone, playing or not."),
    .run = mail,
    .while_asleep = true,
};

// Without a "to", the name is the last word if that is someone's, and otherwise the first.
static void parcel(const Call *call) {
    const char *text = word_skip(call->argument, "to");
    static const Syntax syntax = {{SCOPE_CARRIED | SCOPE_SEVERAL, NULL}, .prepositions = " to "};
    Parts parts = split_argument(call, text, &syntax);
    if (parts.split == SPLIT_NONE) {
        command_show_usage(call);
        return;
    }
    const bool name_first = text > call->argument || (parts.split == SPLIT_GUESSED &&
                                                      character_is_gone(call->world, parts.second));
    const char *first = call_next_word(call, &text);
    if (name_first && !character_is_gone(call->world, first)) {
        parts = (Parts){.first = text, .second = first};
    }
    Goods goods = {0};
    if (goods_find(call, parts.first, (Place){.holder = call->actor}, &goods)) {
        send_mail(call, parts.second, "", &goods);
    }
    arrfree(goods.items);
}

const Command command_parcel = {
    .name = "parcel",
    .usage = "THINGS to NAME | NAME THINGS",
    .summary =
        N_("At a post office, send items or money to anyone, with your 'note' if you have one."),
    .run = parcel,
    .peaceful = true,
};

// Other games' notes have subcommands, which must not be taken for the text and replace a draft.
static void write_note(const Call *call) {
    static const char *const verbs[] = {
        TYPED_("list"), TYPED_("read"), TYPED_("write"),  TYPED_("edit"),  TYPED_("show"),
        TYPED_("send"), TYPED_("post"), TYPED_("remove"), TYPED_("clear"), NULL};
    const char *rest = NULL;
    if (command_take_verb(call, verbs, &rest) >= 0 &&
        (!*rest || selector_number(rest, &(int64_t){0}))) {
        notify(call->actor,
               "'note TEXT' begins a note, 'note + TEXT' adds a line and 'note none' clears it. "
               "'post' or 'mail NAME' sends it; 'board' and 'mail' list what there is to read.");
    } else {
        player_text_compose(call);
    }
}

const Command command_note = {
    .name = "note",
    .usage = "[TEXT | + TEXT | - | none]",
    .summary =
        N_("Write something of several lines, to send with 'mail NAME', 'parcel' or 'post'. + "
           "adds a line, and - takes the last away."),
    .run = write_note,
    .while_asleep = true,
    .variant = PLAYER_TEXT_NOTE,
};
