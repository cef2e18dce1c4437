// The notes of ROM, and the boards of SMAUG. A note to all is a post, and any other is a letter to
// each player whom it names.
#include "base/text.h"
#include "players.h"

#include <inttypes.h>
#include <string.h>

json_t *board_room(Pfiles *pfiles, Vnum object, bool public) {
    OldObject *board = diku_record(pfiles->diku, RECORD_OBJECT, object);
    if (!board || !board->home) {
        return NULL;
    }
    board->record.special = "gen_board";
    if (!public) {
        flags_add_words(&board->home->record, FLAGS_OWN, "godroom");
    }
    return record_id(&board->home->record);
}

static void deliver(Pfiles *pfiles, const char *receivers, json_t *note, json_t *room) {
    const json_t *players = json_object_get(pfiles->all, "players");
    const bool to_staff = text_has_word(receivers, "imm") || text_has_word(receivers, "immortal") ||
                          text_has_word(receivers, "immortals");
    const bool to_all = text_has_word(receivers, "all");
    if (room && to_all) {
        json_object_set(note, "room", room);
        json_array_append(list_in(pfiles->all, "posts"), note);
        return;
    }
    bool delivered = false;
    for (size_t i = 0; i < json_array_size(players); i++) {
        const json_t *player = json_array_get(players, i);
        const char *name = json_string_value(json_object_get(player, "name"));
        if (name && (text_has_word(receivers, name) ||
                     (json_object_get(player, "role") && (to_staff || to_all)))) {
            json_t *letter = json_deep_copy(note);
            put(letter, "to", json_string(name));
            json_array_append_new(list_in(pfiles->all, "letters"), letter);
            delivered = true;
        }
    }
    if (!delivered) {
        diku_lose(pfiles->diku, "notes to players who are gone", NULL);
    }
}

// If `room` is NULL, notes to all are sent to the staff.
static void read_note_file(Pfiles *pfiles, const char *text, json_t *room) {
    Scanner scanner = pfiles_scanner(pfiles, text);
    const char *sender = "Someone";
    const char *receivers = "";
    const char *subject = "";
    json_int_t date = 0;
    for (Entry entry; scan_entry(&scanner, &entry);) {
        if (is_key(&entry, "Sender")) {
            sender = entry.value;
        } else if (is_key(&entry, "To")) {
            receivers = entry.value;
        } else if (is_key(&entry, "Subject")) {
            subject = entry.value;
        } else if (is_key(&entry, "Stamp")) {
            date = strtoll(entry.value, NULL, 10);
        } else if (is_key(&entry, "Text")) {
            json_t *note = json_pack("{sI so so}", "date", date, "author",
                                     pfiles_plain_text(pfiles, sender), "text",
                                     pfiles_plain_text(pfiles, diku_printf(pfiles->diku, "%s\n%s",
                                                                           subject, entry.value)));
            deliver(pfiles, receivers, note, room);
            json_decref(note);
        }
    }
}

// ROM's notes are read anywhere, so the start room gets a board for them.
static void read_rom_notes(Pfiles *pfiles, const char *path) {
    const char *text = pfiles_read(pfiles, path);
    OldRoom *start = start_room(pfiles->diku);
    if (!text || !text_starts_with(text_skip_spaces(text), "Sender")) {
        return;
    }
    const bool for_staff =
        text_starts_with(basename(path), "penal") || text_equal(basename(path), "Bugs");
    json_t *room = NULL;
    if (start && !for_staff) {
        room = record_id(&start->record);
        start->record.special = "gen_board";
    }
    read_note_file(pfiles, text, room);
    json_decref(room);
}

static void read_smaug_boards(Pfiles *pfiles) {
    const char *list = pfiles_read(pfiles, pfiles_path(pfiles, "../boards/boards.txt"));
    Scanner scanner = pfiles_scanner(pfiles, list);
    const char *name = "";
    Vnum object = -1;
    bool public = true;
    for (Entry entry; scan_entry(&scanner, &entry);) {
        if (is_key(&entry, "Filename")) {
            name = basename(entry.value);
        } else if (is_key(&entry, "Vnum")) {
            object = strtoll(entry.value, NULL, 10);
        } else if (is_key(&entry, "Min_read_level")) {
            public = public && strtoll(entry.value, NULL, 10) <
                                   pfiles->diku->target.content->rules->max_level;
        } else if (is_key(&entry, "Read_group")) {
            public = public && !*entry.value;
        } else if (is_key(&entry, "End")) {
            const char *text =
                *name ? pfiles_read(pfiles, pfiles_path(pfiles, "../boards/%s", name)) : NULL;
            json_t *room = public ? board_room(pfiles, object, true) : NULL;
            read_note_file(pfiles, text, room);
            json_decref(room);
            public = true;
        }
    }
}

void read_notes(Pfiles *pfiles) {
    static const char *const files[] = {"notes.not", "ideas.not", "news.not",
                                        "chang.not", "penal.not", "notes.txt"};
    if (pfiles->file.dialect == DIALECT_SMAUG) {
        read_smaug_boards(pfiles);
        return;
    }
    EACH_OF (file, files, COUNT_OF(files)) {
        read_rom_notes(pfiles, pfiles_path(pfiles, "%s", *file));
    }
    pfiles_walk(pfiles, pfiles_path(pfiles, "../notes"), read_rom_notes);
}
