// Notes: letters in a character's mailbox, and the posts and market lots in a room. Like any
// holder, one can have items and money, which are then a parcel or the goods for sale.
#pragma once

#include "content/extension.h"
#include "world/storage/component.h"

typedef enum NoteKind {
    NOTE_LETTER,
    NOTE_POST,
    NOTE_LOT,
    NOTE_TAKINGS,
    NOTE_RETURNED,
    NOTE_BID,
    NOTE_COMMISSION,
    NOTE_DELIVERY,
    NOTE_ON_MARKET, // only to ask for lots, bids and commissions together
} NoteKind;

typedef struct Note {
    NoteKind kind;
    char *author; // a character's name; empty for takings
    char *text;
    Milliseconds at;
    bool read;
    Coins price; // of each item of a lot or a bid
} Note;

typedef struct MailRules {
    int32_t mailbox;
    int32_t from_one;
    int32_t parcel;
    int32_t board;
    int32_t market;
    int32_t lot_days;
} MailRules;

extern Extension mail_rules_extension, board_room_extension;
extern ExtraFlag post_flag, board_flag, market_flag;
extern const EntityType entity_type_note;
extern const Component note_component, notes_made_component;

#define ENTITY_NOTE (&entity_type_note)

static inline const MailRules *mail_rules(const Content *content) {
    return extension_in(content->rules, &mail_rules_extension);
}

static inline const Note *as_note(const Entity *note) {
    return component_of(note, &note_component);
}

// Returns the rooms that have had a lot, by their ids; but none of an instance.
IdTable *note_markets(World *world);

// A post is held by whatever has the board, what is on a market by a room, and any other note by a
// character.
Entity *note_make(World *world, Entity *holder, NoteKind kind, const char *author,
                  const char *text);
Entity *note_make_on_market(World *world, Entity *room, NoteKind kind, const char *author,
                            Coins price);

// Destroys what has just been made on a market, and was refused, so that its number is not used up.
void note_take_back(World *world, Entity *note);

// Returns the room whose posts are on the board of this one: itself, unless it says otherwise.
const Definition *note_board_room(const Definition *room);

// Adds a post to a board. If that is full, it pushes off the oldest.
void note_post(World *world, Entity *holder, const char *author, const char *text);

// Returns the number that players call a note by, which stays the same while the note is there. A
// room never gives a number twice.
static inline int64_t note_number(const Entity *note) {
    return note->position + 1;
}

static inline Place note_contents(Entity *note) {
    return (Place){.holder = note, .collection = COLLECTION_CONTENTS};
}

// Returns an array of a holder's notes for the caller to free, oldest first. With an `author`, only
// theirs. Whatever is in a mailbox counts as a letter.
Entity **notes_of(const Entity *holder, NoteKind kind, const char *author);
size_t notes_count(const Entity *holder, NoteKind kind, const char *author);

// Counts the notes that are by any character of the same account as this one.
size_t notes_count_from(const Entity *holder, NoteKind kind, const Entity *character);

bool note_is_by(const Entity *note, const Entity *character);
void note_set_author(World *world, Entity *note, const char *author);

// Dates a note `age` before now, as for one that is imported.
void note_backdate(World *world, Entity *note, Milliseconds age);
void note_set_read(World *world, Entity *letter);

// Replaces a letter's text, and makes it unread and newly dated.
void note_rewrite(World *world, Entity *letter, const char *text);

// Makes a note of any kind an unread letter that has come back to a character.
void note_return(World *world, Entity *note, Entity *character, const char *text);

// Makes a note of any kind an unread letter to a character, from `author`.
void note_deliver(World *world, Entity *note, Entity *character, const char *author,
                  const char *text);

bool note_is_of_kind(const Entity *note, NoteKind kind);

// Whether a provider is a post office, or has a board, by its services or by a room's flag. These
// are tests for rules/rooms/service.h.
bool note_offers_post(const Definition *provider, const Entity *customer);
bool note_offers_board(const Definition *provider, const Entity *customer);
