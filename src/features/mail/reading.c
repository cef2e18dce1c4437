// Finding a note by its number, and showing notes in a list or in full.
#include "reading.h"

#include "base/styled.h"
#include "base/text.h"
#include "rules/rooms/service.h"
#include "rules/sight/sight.h"
#include "world/beings/character.h"
#include "world/items/holding.h"
#include "world/message.h"
#include "world/rooms/room.h"

bool notes_is_number(const char *text) {
    return selector_number(text, &(int64_t){0});
}

Entity *notes_board(const Call *call) {
    return room_entity(call->world, note_board_room(call->actor->holder->definition));
}

Entity *notes_find(const Call *call, NoteKind kind, const char *text) {
    static const char *const refusals[][2] = {
        [NOTE_LETTER] = {N_("Give the number of the letter."),
                         N_("There is no letter with that number.")},
        [NOTE_POST] = {N_("Give the number of the post."),
                       N_("There is no post with that number.")},
        [NOTE_LOT] = {N_("Give the number of the lot."), N_("There is no lot with that number.")},
        [NOTE_BID] = {N_("Give the number of the order."),
                      N_("There is no order with that number.")},
        [NOTE_ON_MARKET] = {N_("Give the number of the lot."),
                            N_("There is no lot with that number.")},
    };
    const Entity *holder = kind == NOTE_LETTER ? call->actor
                           : kind == NOTE_POST ? notes_board(call)
                                               : call->actor->holder;
    int64_t number = 0;
    const bool numbered = selector_number(text, &number);
    EACH_HELD (note, entity_held(holder, ENTITY_NOTE)) {
        if (note_number(note) == number && note_is_of_kind(note, kind)) {
            return note;
        }
    }
    notify(call->actor, refusals[kind][numbered]);
    return NULL;
}

static void add_heading(const World *world, const Entity *note, Buffer *out) {
    const Note *own = as_note(note);
    sentence_add(out, "$1. $2, $3", note_number(note),
                 own->kind == NOTE_TAKINGS    ? N_("Your takings")
                 : own->kind == NOTE_RETURNED ? N_("Returned to you")
                                              : own->author,
                 arg_age(world->now - own->at));
}

void notes_add_list(const Call *call, Entity *const *notes, Buffer *out) {
    enum { PREVIEW_LENGTH = 40 };
    EACH_IN (each, notes) {
        const Note *note = as_note(*each);
        if (note->kind == NOTE_POST &&
            json_object_get(call->actor->being.character->ignored, note->author)) {
            sentence_add(out, "$1. $2, whom you ignore\n", note_number(*each), note->author);
            continue;
        }
        add_heading(call->world, *each, out);
        if (note->kind != NOTE_POST && !note->read) {
            sentence_add(out, " {bold}(new){/}");
        }
        if (!holding_is_empty(*each)) {
            sentence_add(out, " (parcel)");
        }
        Buffer plain = {0};
        styled_add_plain(&plain, note->text);
        const char *end = buffer_text(&plain);
        for (int shown = 0; *end && *end != '\n' && shown < PREVIEW_LENGTH; shown++) {
            text_next(&end);
        }
        buffer_printf(out, "%s%.*s%s\n", plain.length ? ": " : "", (int)(end - buffer_text(&plain)),
                      buffer_text(&plain), *end ? "..." : "");
        buffer_free(&plain);
    }
}

void notes_show(const Call *call, const Entity *note) {
    Buffer screen = {0};
    add_heading(call->world, note, &screen);
    buffer_add(&screen, *as_note(note)->text ? ":\n" : ".\n");
    sight_add_quoted(as_note(note)->text, &screen);
    if (!holding_is_empty(note)) {
        sentence_add(&screen, "It holds:\n");
        sight_add_holding(call->actor, note, COLLECTION_CONTENTS, &screen);
        sentence_add(&screen,
                     service_is_here(call->actor, note_offers_post)
                         ? N_("Type 'mail take $1'.")
                         : N_("At a post office, type 'mail take $1'."),
                     note_number(note));
    }
    notify_screen(call->actor, &screen);
}

const char *notes_text_to_send(const Call *call, const char *given) {
    const char *draft = call->actor->being.character->texts[PLAYER_TEXT_NOTE];
    return *given || !draft ? given : draft;
}

void notes_clear_draft(const Call *call, const char *given) {
    if (!*given) {
        character_set_text(call->world, call->actor, PLAYER_TEXT_NOTE, "");
    }
}
