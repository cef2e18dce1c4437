// A letter is a note in its receiver's mailbox, and a parcel is a letter that holds things. Mail is
// delivered at once, whether or not the receiver is playing.
#include "mail.h"

#include "features/feature.h"
#include "note.h"
#include "rules/rooms/path.h"
#include "rules/rooms/service.h"
#include "world/beings/character.h"
#include "world/items/holding.h"

static bool is_post_office(const Definition *room) {
    return note_offers_post(room, NULL) || service_is_in(room, SERVICE_POST);
}

static bool refuse_with_directions(World *world, const Entity *character) {
    Waypoint *survey = path_survey(world, character);
    const char *nearest = NULL;
    EACH_IN (place, survey) {
        if (!nearest && place->known && is_post_office(place->room)) {
            nearest = as_thing(place->room)->name;
        }
    }
    arrfree(survey);
    if (nearest) {
        return refuse(
            character,
            "Parcels are sent and taken at a post office. The nearest that you know is at $1.",
            nearest);
    }
    const References rooms =
        content_in_area(world->content, KIND_ROOM, character->holder->definition->area);
    EACH (room, rooms) {
        if (is_post_office(*room)) {
            return refuse(character,
                          "Parcels are sent and taken at a post office. This area's is at $1.",
                          as_thing(*room)->name);
        }
    }
    return refuse(character,
                  "Parcels are sent and taken at a post office. You know the way to none yet.");
}

static bool is_at_post_office(World *world, const Entity *character) {
    if (!service_is_here(character, note_offers_post)) {
        return refuse_with_directions(world, character);
    }
    if (!service_require(character, note_offers_post, NULL)) {
        return false;
    }
    if (character->being.character->in_draft) {
        return refuse(character, "The post does not reach a draft area.");
    }
    return true;
}

static bool mailbox_accepts(const World *world, const Entity *sender, const Entity *receiver) {
    const MailRules *rules = mail_rules(world->content);
    const char *name = entity_name(receiver);
    if (!message_is_heeded(receiver, sender)) {
        return false;
    }
    if (notes_count_from(receiver, NOTE_LETTER, sender) >= (size_t)rules->from_one) {
        return refuse(sender, "$1 has $2 from you already, and must delete some first.", name,
                      rules->from_one);
    }
    if (notes_count(receiver, NOTE_LETTER, NULL) >= (size_t)rules->mailbox) {
        return refuse(sender, "$1's mailbox is full.", name);
    }
    return true;
}

// What is sent can come back, so one's own mailbox must have room.
static bool may_send_parcel(World *world, const Entity *sender, const Goods *goods) {
    const MailRules *rules = mail_rules(world->content);
    if (!is_at_post_office(world, sender)) {
        return false;
    }
    if (arrlenu(goods->items) > (size_t)rules->parcel) {
        return refuse(sender, "A parcel takes up to $1 things.", rules->parcel);
    }
    if (notes_count(sender, NOTE_LETTER, NULL) >= (size_t)rules->mailbox) {
        return refuse(sender, "Your own mailbox is full, and must have room for what comes back.");
    }
    return true;
}

void mail_announce(const Entity *letter) {
    notify(letter->holder,
           holding_is_empty(letter) ? N_("A letter has come for you; type 'mail $1'.")
                                    : N_("A parcel has come for you; type 'mail $1'."),
           note_number(letter));
}

bool mail_send(World *world, Entity *sender, Entity *receiver, const char *text,
               const Goods *goods) {
    const bool parcel = goods->items || goods->money.count > 0;
    if ((parcel && !may_send_parcel(world, sender, goods)) ||
        !mailbox_accepts(world, sender, receiver)) {
        return false;
    }
    Entity *letter = note_make(world, receiver, NOTE_LETTER, entity_name(sender), text);
    if (!carrying_move_all(world, sender, goods, (Place){.holder = sender},
                           note_contents(letter))) {
        entity_destroy(world, letter);
        return false;
    }
    notify(sender, parcel ? N_("You send a parcel to $1.") : N_("You send a letter to $1."),
           arg_name(receiver));
    mail_announce(letter);
    return true;
}

void mail_deliver(World *world, Entity *receiver, const char *author, const char *text) {
    mail_announce(note_make(world, receiver, NOTE_LETTER, author, text));
}

bool mail_take(World *world, Entity *letter) {
    Entity *owner = letter->holder;
    Goods goods = {holding_list(letter, COLLECTION_CONTENTS),
                   money_spendable(holding_money(letter, COLLECTION_CONTENTS)), .as_fit = true};
    if (!goods.items && goods.money.count == 0) {
        return refuse(owner, "There is nothing in that to take.");
    }
    const bool allowed = is_at_post_office(world, owner);
    if (allowed) {
        carrying_move(world, &goods, note_contents(letter), (Place){.holder = owner},
                      (Message){N_("$n take$(s) $o from a parcel."), .actor = owner});
        note_set_read(world, letter);
        if (holding_is_empty(letter) && !*as_note(letter)->text) {
            entity_destroy(world, letter);
        }
    }
    arrfree(goods.items);
    return allowed;
}

static Buffer write_in_language_of(const World *world, const Entity *reader,
                                   const Argument *sentence) {
    Buffer text = {0};
    Language *former = language_use(character_language(world, reader));
    sentence_write(&text, sentence);
    language_use(former);
    return text;
}

Entity *mail_begin_return(World *world, Entity *receiver, const Argument *sentence) {
    Buffer text = write_in_language_of(world, receiver, sentence);
    Entity *parcel =
        note_make(world, receiver, NOTE_RETURNED, entity_name(receiver), buffer_text(&text));
    buffer_free(&text);
    return parcel;
}

static void pack_money(World *world, Place from, Entity *parcel) {
    Money total = *holding_money(parcel, COLLECTION_CONTENTS);
    const Money *money = holding_money(from.holder, from.collection);
    if (money->count > 0 && money_add(&total, money, 1)) {
        holding_set_money(world, note_contents(parcel), &total);
        holding_set_money(world, from, &(Money){0});
    }
}

// A chest that was filled where it stood may be more than anyone can lift, so it is emptied.
void mail_pack_all(World *world, Entity *holder, Entity *parcel) {
    for (Entity *item = NULL; (item = holding_next(holder, NULL));) {
        for (Entity *inner = NULL;
             is_room(holder) && (inner = holding_items(item, COLLECTION_CONTENTS).first);) {
            holding_move(world, inner, note_contents(parcel));
            FEATURES_CALL(item_moved, world, inner);
        }
        holding_move(world, item, note_contents(parcel));
        FEATURES_CALL(item_moved, world, item);
    }
    pack_money(world, (Place){.holder = holder}, parcel);
    pack_money(world, note_contents(holder), parcel);
}

bool mail_return(World *world, Entity *note, const Argument *sentence, Error *error) {
    Entity *author = character_visit(world, as_note(note)->author, error);
    if (author) {
        Buffer text = write_in_language_of(world, author, sentence);
        note_return(world, note, author, buffer_text(&text));
        buffer_free(&text);
        mail_announce(note);
        character_end_visit(world, author);
    }
    return author != NULL;
}

void mail_return_to_sender(World *world, Entity *letter) {
    const Entity *owner = letter->holder;
    if (as_note(letter)->kind != NOTE_LETTER || holding_is_empty(letter)) {
        notify(owner, "Only a parcel that someone has sent you can be sent back.");
        return;
    }
    Error error;
    if (mail_return(world, letter, ARGUMENTS(N_("$1 has sent this back."), arg_name(owner)),
                    &error)) {
        notify(owner, "You send it back to $1.", as_note(letter)->author);
    } else {
        notify(owner, "$1", error.text);
    }
}

void mail_return_all(World *world, const Entity *character) {
    Entity **letters = notes_of(character, NOTE_LETTER, NULL);
    EACH_IN (letter, letters) {
        if (as_note(*letter)->kind == NOTE_LETTER && !holding_is_empty(*letter)) {
            mail_return(world, *letter, ARGUMENTS(N_("There is no longer anyone to take this.")),
                        &(Error){{0}});
        }
    }
    arrfree(letters);
}
