// Notes as entities: their stored fields, the rules and room flags of this feature, and the
// functions that make, list and change them.
#include "note.h"

#include "content/kinds/shapes.h"
#include "world/beings/character.h"

#include <assert.h>
#include <sys/param.h>

static const Field mail_rules_fields[] = {
    {MEMBER(MailRules, mailbox), VALUE_INTEGER, .least = 1, .most = 1000, .initial = 100,
     .help = "The letters that a mailbox takes."},
    {MEMBER(MailRules, from_one), VALUE_INTEGER, .least = 1, .most = 1000, .initial = 10,
     .help = "The most that one account can have in one mailbox, board or market."},
    {MEMBER(MailRules, parcel), VALUE_INTEGER, .least = 1, .most = 1000, .initial = 50,
     .help = "The items in a parcel or a lot."},
    {MEMBER(MailRules, board), VALUE_INTEGER, .least = 1, .most = 1000, .initial = 100,
     .help = "The posts that a board keeps; a further one pushes off the oldest."},
    {MEMBER(MailRules, market), VALUE_INTEGER, .least = 1, .most = 10000, .initial = 500,
     .help = "The lots that a market takes."},
    {MEMBER(MailRules, lot_days), VALUE_INTEGER, .least = 1, .most = 3650, .initial = 30,
     .help = "Days after which an unsold lot is sent back."},
};

Extension mail_rules_extension = {EXTENSION(rules_shape, MailRules, mail_rules_fields),
                                  .record = "community"};

static const Field board_room_fields[] = {
    {"board_of", 0, VALUE_REFERENCE, .refers = KIND_ROOM,
     .help = "Another room, whose posts a board here shares."},
};

Extension board_room_extension = {EXTENSION(room_shape, Definition *, board_room_fields),
                                  .before = "symbol"};

ExtraFlag post_flag = {&room_shape, "post", .help = "`post` handles parcels."};
ExtraFlag board_flag = {&room_shape, "board", .help = "A `board` takes posts."};
ExtraFlag market_flag = {&room_shape, "market", .help = "A `market` has players' stalls."};

static const char *const kind_names[] = {"letter", "post",       "lot",      "takings", "returned",
                                         "bid",    "commission", "delivery", NULL};

static const StateField note_fields[] = {
    {"is", offsetof(Note, kind), .type = STATE_CHOICE, .choices = kind_names, .always = true},
    {MEMBER(Note, author), .type = STATE_TEXT},
    {MEMBER(Note, text), .type = STATE_TEXT},
    {MEMBER(Note, at), .type = STATE_INT64},
    {MEMBER(Note, read), .type = STATE_FLAG},
    {"currency", offsetof(Note, price.currency), .type = STATE_DEFINITION, .kind = KIND_CURRENCY},
    {"price", offsetof(Note, price.amount), .type = STATE_INT64},
};

const Component note_component = {ENTITY_NOTE, STATE_TABLE(Note, note_fields)};

// How many notes a room has ever had.
static const StateField notes_made_fields[] = {{"notes_made", 0, .type = STATE_INT64}};
const Component notes_made_component = {ENTITY_ROOM, STATE_TABLE(int64_t, notes_made_fields)};

static const StateField markets_fields[] = {{NULL, 0, .type = STATE_ID_TABLE}};
static const Component markets_component = {NULL, STATE_TABLE(IdTable, markets_fields)};

IdTable *note_markets(World *world) {
    return world_component_use(world, &markets_component);
}

static bool is_on_market(NoteKind kind) {
    return kind == NOTE_LOT || kind == NOTE_BID || kind == NOTE_COMMISSION;
}

bool note_is_of_kind(const Entity *note, NoteKind kind) {
    return kind == NOTE_LETTER || as_note(note)->kind == kind ||
           (kind == NOTE_ON_MARKET && is_on_market(as_note(note)->kind));
}

static bool restored(World *world, Entity *note) {
    if (is_on_market(as_note(note)->kind) && !note->holder->holder) {
        id_table_put(note_markets(world), note->holder->id, note->holder);
    }
    return as_note(note)->author && as_note(note)->text && !is_item(note->holder);
}

// A note is named only where it is holding things.
static const char *name_of(const Entity *note) {
    (void)note;
    return N_("the parcel");
}

const EntityType entity_type_note = {"note", .restored = restored, .name_of = name_of};

static Note *change(World *world, Entity *note) {
    return component_change(world, note, &note_component);
}

Entity *note_make(World *world, Entity *holder, NoteKind kind, const char *author,
                  const char *text) {
    assert(is_character(holder) != (kind == NOTE_POST || is_on_market(kind)));
    Entity *entity = entity_make(world, ENTITY_NOTE, NULL, holder);
    *change(world, entity) =
        (Note){kind, memory_copy_text(author), memory_copy_text(text), .at = world->now};
    if (is_room(holder)) {
        int64_t *made = component_change(world, holder, &notes_made_component);
        entity->position = MAX(entity->position, *made);
        *made = entity->position + 1;
    }
    return entity;
}

Entity *note_make_on_market(World *world, Entity *room, NoteKind kind, const char *author,
                            Coins price) {
    Entity *lot = note_make(world, room, kind, author, "");
    change(world, lot)->price = price;
    if (!room->holder) {
        id_table_put(note_markets(world), room->id, room);
    }
    return lot;
}

static bool is_wanted(const Entity *note, NoteKind kind, const char *author) {
    return note_is_of_kind(note, kind) && (!author || strcmp(as_note(note)->author, author) == 0);
}

size_t notes_count(const Entity *holder, NoteKind kind, const char *author) {
    size_t count = 0;
    EACH_HELD (note, entity_held(holder, ENTITY_NOTE)) {
        count += is_wanted(note, kind, author);
    }
    return count;
}

size_t notes_count_from(const Entity *holder, NoteKind kind, const Entity *character) {
    const Account *account = character->being.character->account;
    size_t count = 0;
    EACH_OF (slot, account->slots, account->slot_count) {
        count += notes_count(holder, kind, slot->name.text);
    }
    return count;
}

Entity **notes_of(const Entity *holder, NoteKind kind, const char *author) {
    Entity **notes = NULL;
    Entity *note = entity_held(holder, ENTITY_NOTE).first;
    while (note && note->next) {
        note = note->next;
    }
    for (; note; note = note->previous) {
        if (is_wanted(note, kind, author)) {
            arrput(notes, note);
        }
    }
    return notes;
}

void note_take_back(World *world, Entity *note) {
    *(int64_t *)component_change(world, note->holder, &notes_made_component) = note->position;
    entity_destroy(world, note);
}

void note_post(World *world, Entity *holder, const char *author, const char *text) {
    note_make(world, holder, NOTE_POST, author, text);
    Entity **posts = notes_of(holder, NOTE_POST, NULL);
    for (size_t i = 0; arrlenu(posts) - i > (size_t)mail_rules(world->content)->board; i++) {
        entity_destroy(world, posts[i]);
    }
    arrfree(posts);
}

bool note_is_by(const Entity *note, const Entity *character) {
    return character_is_called(character, as_note(note)->author);
}

void note_set_author(World *world, Entity *note, const char *author) {
    free(change(world, note)->author);
    change(world, note)->author = memory_copy_text(author);
}

void note_set_read(World *world, Entity *letter) {
    if (!as_note(letter)->read) {
        change(world, letter)->read = true;
    }
}

void note_rewrite(World *world, Entity *letter, const char *text) {
    char *copy = memory_copy_text(text);
    Note *note = change(world, letter);
    free(note->text);
    note->text = copy;
    note->at = world->now;
    note->read = false;
}

void note_return(World *world, Entity *note, Entity *character, const char *text) {
    change(world, note)->kind = NOTE_RETURNED;
    change(world, note)->price = (Coins){0};
    note_rewrite(world, note, text);
    entity_give(world, note, character);
}

void note_deliver(World *world, Entity *note, Entity *character, const char *author,
                  const char *text) {
    note_return(world, note, character, text);
    change(world, note)->kind = NOTE_DELIVERY;
    note_set_author(world, note, author);
}

bool note_offers_post(const Definition *provider, const Entity *customer) {
    (void)customer;
    return as_thing(provider)->services & SERVICE_POST ||
           (provider->kind == KIND_ROOM && as_room(provider)->flags & post_flag.bit);
}

bool note_offers_board(const Definition *provider, const Entity *customer) {
    (void)customer;
    return as_thing(provider)->services & SERVICE_BOARD ||
           (provider->kind == KIND_ROOM && as_room(provider)->flags & board_flag.bit);
}

const Definition *note_board_room(const Definition *room) {
    const Definition *other =
        *(const Definition *const *)extension_in(room->data, &board_room_extension);
    return definition_exists(other) ? other : room;
}

void note_backdate(World *world, Entity *note, Milliseconds age) {
    change(world, note)->at = world->now - age;
}
