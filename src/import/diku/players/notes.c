// The notes of ROM, and the boards of SMAUG. A note to all is a post, and any other is a letter to
// each player whom it names.
#include "base/text.h"
#include "players.h"

#include <inttypes.h>
#include <string.h>

json_t *board_room(Roster *roster, Vnum object, bool public) {
    OldObject *board = diku_record(roster->diku, RECORD_OBJECT, object);
    if (!board || !board->home) {
        return NULL;
    }
    board->record.special = "gen_board";
    if (!public) {
        flags_add_words(&board->home->record, FLAGS_OWN, "godroom");
    }
    return record_id(&board->home->record);
}

static void deliver(Roster *roster, const char *receivers, json_t *note, json_t *room) {
    const json_t *players = json_object_get(roster->all, "players");
    const bool to_staff = text_has_word(receivers, "imm") || text_has_word(receivers, "immortal") ||
                          text_has_word(receivers, "immortals");
    const bool to_all = text_has_word(receivers, "all");
    if (room && to_all) {
        json_object_set(note, "room", room);
        json_array_append(list_in(roster->all, "posts"), note);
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
            json_array_append_new(list_in(roster->all, "letters"), letter);
            delivered = true;
        }
    }
    if (!delivered) {
        diku_lose(roster->diku, "notes to players who are gone", NULL);
    }
}

// If `room` is NULL, notes to all are sent to the staff.
static void read_note_file(Roster *roster, const char *text, json_t *room) {
    Scanner scanner = roster_scanner(roster, text);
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
            json_t *note = json_pack(
                "{sI so so}", "date", date, "author", roster_words(roster, sender), "text",
                roster_words(roster, diku_printf(roster->diku, "%s\n%s", subject, entry.value)));
            deliver(roster, receivers, note, room);
            json_decref(note);
        }
    }
}

// ROM's notes are read anywhere, so the start room gets a board for them.
static void read_rom_notes(Roster *roster, const char *path) {
    const char *text = roster_read(roster, path);
    OldRoom *start = start_room(roster->diku);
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
    read_note_file(roster, text, room);
    json_decref(room);
}

static void read_smaug_boards(Roster *roster) {
    const char *list = roster_read(roster, roster_path(roster, "../boards/boards.txt"));
    Scanner scanner = roster_scanner(roster, list);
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
                                   roster->diku->target.content->rules->max_level;
        } else if (is_key(&entry, "Read_group")) {
            public = public && !*entry.value;
        } else if (is_key(&entry, "End")) {
            const char *text =
                *name ? roster_read(roster, roster_path(roster, "../boards/%s", name)) : NULL;
            json_t *room = public ? board_room(roster, object, true) : NULL;
            read_note_file(roster, text, room);
            json_decref(room);
            public = true;
        }
    }
}

void read_notes(Roster *roster) {
    static const char *const files[] = {"notes.not", "ideas.not", "news.not",
                                        "chang.not", "penal.not", "notes.txt"};
    if (roster->file.dialect == DIALECT_SMAUG) {
        read_smaug_boards(roster);
        return;
    }
    EACH_OF (file, files, COUNT_OF(files)) {
        read_rom_notes(roster, roster_path(roster, "%s", *file));
    }
    roster_walk(roster, roster_path(roster, "../notes"), read_rom_notes);
}
