#include "world/note.h"

#include "internal.h"
#include "world/character.h"

#include <sys/param.h>

Entity *note_make(World *world, Entity *holder, NoteKind kind, const char *author,
                  const char *text) {
    Entity *entity = entity_new(world, 0, ENTITY_NOTE, NULL);
    entity->note = (Note){kind, memory_copy_text(author), memory_copy_text(text), .at = world->now};
    entity_arrive(world, entity, holder, MARK_NOW);
    if (holder->kind == ENTITY_ROOM) {
        entity->position = MAX(entity->position, holder->room.notes_made);
        holder->room.notes_made = entity->position + 1;
        changes_mark(world, holder, MARK_NOW);
    }
    return entity;
}

Entity *note_make_lot(World *world, Entity *room, const char *seller, Coins price) {
    Entity *lot = note_make(world, room, NOTE_LOT, seller, "");
    lot->note.price = price;
    id_table_put(&world->markets, room->id, room);
    return lot;
}

Held *note_rack(Entity *holder) {
    return holder->kind == ENTITY_ROOM ? &holder->room.notes : &holder->being.character->mail;
}

static Held rack_of(const Entity *holder) {
    return holder->kind == ENTITY_ROOM ? holder->room.notes : holder->being.character->mail;
}

static bool is_wanted(const Entity *note, NoteKind kind, const char *author) {
    return (kind == NOTE_LETTER || note->note.kind == kind) &&
           (!author || strcmp(note->note.author, author) == 0);
}

size_t notes_count(const Entity *holder, NoteKind kind, const char *author) {
    size_t count = 0;
    EACH_HELD (note, rack_of(holder)) {
        count += is_wanted(note, kind, author);
    }
    return count;
}

size_t notes_count_from(const Entity *holder, NoteKind kind, const Entity *character) {
    const Account *account = character->being.character->account;
    size_t count = 0;
    EACH_OF (persona, account->personas, account->persona_count) {
        count += notes_count(holder, kind, persona->name.text);
    }
    return count;
}

Entity **notes_of(const Entity *holder, NoteKind kind, const char *author) {
    Entity **notes = NULL;
    Entity *note = rack_of(holder).first;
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

Entity *note_numbered(const Entity *holder, NoteKind kind, int64_t number) {
    EACH_HELD (note, rack_of(holder)) {
        if (note_number(note) == number && is_wanted(note, kind, NULL)) {
            return note;
        }
    }
    return NULL;
}

void note_set_read(World *world, Entity *letter) {
    if (!letter->note.read) {
        letter->note.read = true;
        changes_mark(world, letter, MARK_NOW);
    }
}

void note_rewrite(World *world, Entity *letter, const char *text) {
    char *copy = memory_copy_text(text);
    free(letter->note.text);
    letter->note.text = copy;
    letter->note.at = world->now;
    letter->note.read = false;
    changes_mark(world, letter, MARK_NOW);
}

void note_return(World *world, Entity *note, Entity *character, const char *text) {
    note->note.kind = NOTE_RETURNED;
    note->note.price = (Coins){0};
    note_rewrite(world, note, text);
    entity_unlist(note);
    entity_arrive(world, note, character, MARK_NOW);
}
