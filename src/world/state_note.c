#include "stored.h"

static const char *const kind_names[] = {"letter", "post", "lot", "takings", "returned", NULL};

void state_write_note(const Note *note, json_t *state) {
    stored_put_text(state, "is", kind_names[note->kind]);
    stored_put_text(state, "author", note->author);
    stored_put_text(state, "text", note->text);
    stored_put_number(state, "at", note->at, 0);
    stored_put_number(state, "read", note->read, false);
    stored_put_definition(state, note->price.currency);
    stored_put_number(state, "price", note->price.amount, 0);
}

bool state_read_note(World *world, Note *note, const json_t *state) {
    *note = (Note){
        (NoteKind)stored_get_choice(state, "is", kind_names),
        memory_copy_text(stored_get_text(state, "author")),
        memory_copy_text(stored_get_text(state, "text")),
        stored_get_number(state, "at", 0),
        stored_get_number(state, "read", false),
        {stored_get_definition(world, state, KIND_CURRENCY), stored_get_number(state, "price", 0)}};
    return note->author && note->text;
}
