// What tbaMUD keeps in lib/etc: mail, boards and houses. The last two are its C structures, written
// as they were in memory by a little-endian machine of 64 bits, or of 32.
#include "base/file.h"
#include "base/text.h"
#include "players.h"

#include <inttypes.h>
#include <string.h>

static const char *name_numbered(const Pfiles *pfiles, int64_t number) {
    return json_string_value(
        json_object_get(pfiles->names_by_number, diku_printf(pfiles->diku, "%" PRId64, number)));
}

// Each letter is "### receiver sender time", and a text.
static void read_mail(Pfiles *pfiles) {
    const char *text = pfiles_read(pfiles, pfiles_path(pfiles, "etc/plrmail"));
    Scanner scanner = pfiles_scanner(pfiles, text);
    while (scan_peek(&scanner)) {
        const Row head = row_of(&scanner, scan_rest(&scanner));
        const char *receiver = name_numbered(pfiles, row_number(&head, 1));
        const char *sender = name_numbered(pfiles, row_number(&head, 2));
        json_t *words = pfiles_plain_text(pfiles, scan_text(&scanner));
        if (receiver) {
            json_array_append_new(list_in(pfiles->all, "letters"),
                                  json_pack("{ss ss sO sI}", "to", receiver, "author",
                                            sender ? sender : "Someone", "text", words, "date",
                                            (json_int_t)row_number(&head, 3)));
        } else {
            diku_lose(pfiles->diku, "letters to players who are gone", NULL);
        }
        json_decref(words);
    }
}

// Returns the number of so many bytes at a place; -1 if that is past the end.
static int64_t number_at(const Buffer *bytes, size_t place, size_t size) {
    uint32_t number = 0;
    if (place + size > bytes->length) {
        return -1;
    }
    for (size_t i = size; i-- > 0;) {
        number = number << 8U | (uint8_t)bytes->bytes[place + i];
    }
    return number;
}

static const char *text_at(Pfiles *pfiles, const Buffer *bytes, size_t place, size_t size,
                           const char *path) {
    Buffer part = {0};
    Buffer text = {0};
    Error error;
    buffer_append(&part, bytes->bytes + place, strnlen(bytes->bytes + place, size));
    if (!decode_text(pfiles->diku, &part, &text, &error) && !pfiles->undecoded) {
        pfiles->undecoded = true;
        error_set(&pfiles->error, "%s: %s", path, error.text);
    }
    const char *kept =
        arena_copy_text(&pfiles->diku->arena, pfiles->undecoded ? "" : buffer_text(&text));
    buffer_free(&part);
    buffer_free(&text);
    return kept;
}

// A heading is "Sat Jan 01 (Bo) :: subject".
static json_t *post_of(Pfiles *pfiles, const char *heading, const char *body) {
    const char *author = strchr(heading, '(') ? strchr(heading, '(') + 1 : "Someone";
    const char *subject = strstr(heading, ":: ") ? strstr(heading, ":: ") + strlen(":: ") : heading;
    return json_pack(
        "{so so}", "author",
        pfiles_plain_text(pfiles, arena_copy(&pfiles->diku->arena, author, strcspn(author, ")"))),
        "text", pfiles_plain_text(pfiles, diku_printf(pfiles->diku, "%s\n%s", subject, body)));
}

// Each post has a header, which ends with the lengths of its heading and its text. With no `posts`,
// it only returns whether the file is laid out so.
static bool read_posts(Pfiles *pfiles, const Buffer *bytes, size_t header, const char *path,
                       json_t *posts) {
    const size_t lengths = header == 32 ? 20 : 12;
    size_t place = sizeof(int32_t);
    for (int64_t count = number_at(bytes, 0, 4); count > 0; count--) {
        const int64_t heading = number_at(bytes, place + lengths, 4);
        const int64_t body = number_at(bytes, place + lengths + 4, 4);
        place += header;
        if (heading <= 0 || body < 0 || place + (size_t)heading + (size_t)body > bytes->length) {
            return false;
        }
        if (posts) {
            json_array_append_new(
                posts,
                post_of(pfiles, text_at(pfiles, bytes, place, (size_t)heading, path),
                        text_at(pfiles, bytes, place + (size_t)heading, (size_t)body, path)));
        }
        place += (size_t)(heading + body);
    }
    return place == bytes->length;
}

static void read_board(Pfiles *pfiles, const char *name, Vnum object, bool public) {
    const char *path = pfiles_path(pfiles, "etc/board.%s", name);
    Buffer bytes = {0};
    if (file_read(path, &bytes, &(Error){{0}}) && bytes.length > 0) {
        const size_t header = read_posts(pfiles, &bytes, 32, path, NULL) ? 32 : 20;
        json_t *room = read_posts(pfiles, &bytes, header, path, NULL)
                           ? board_room(pfiles, object, public)
                           : NULL;
        json_t *posts = json_array();
        if (room) {
            read_posts(pfiles, &bytes, header, path, posts);
        } else {
            diku_lose(pfiles->diku, "boards that are in no room, or whose file is not understood",
                      path);
        }
        for (size_t i = 0; i < json_array_size(posts); i++) {
            json_object_set(json_array_get(posts, i), "room", room);
        }
        json_array_extend(list_in(pfiles->all, "posts"), posts);
        json_decref(posts);
        json_decref(room);
    }
    buffer_free(&bytes);
}

// `word` is the size of a long.
static void read_house(Pfiles *pfiles, const Buffer *bytes, size_t start, size_t word) {
    enum { MOST_GUESTS = 10 };
    const Vnum vnum = number_at(bytes, start, 2);
    OldRoom *room = diku_record(pfiles->diku, RECORD_ROOM, vnum);
    const size_t owner = start + 8 + 2 * word;
    const char *name = name_numbered(pfiles, number_at(bytes, owner, 4));
    if (!room || !name || room->keepers) {
        lose_number(pfiles->diku->elsewhere, "houses whose room or owner is gone", vnum);
        return;
    }
    const char *names = name;
    for (int64_t i = 0; i < MIN(number_at(bytes, owner + word, 4), MOST_GUESTS); i++) {
        const char *guest =
            name_numbered(pfiles, number_at(bytes, owner + (size_t)(2 + i) * word, 4));
        if (guest) {
            names = diku_printf(pfiles->diku, "%s %s", names, guest);
        }
    }
    json_t *house = house_begin(pfiles, room, names);
    const char *text = pfiles_read(pfiles, pfiles_path(pfiles, "house/%" PRId64 ".house", vnum));
    Scanner scanner = pfiles_scanner(pfiles, text);
    read_circle_objects(pfiles, &scanner, house, name);
}

static void read_houses(Pfiles *pfiles) {
    enum { WIDE = 192, NARROW = 100 };
    Buffer bytes = {0};
    file_read(pfiles_path(pfiles, "etc/hcontrol"), &bytes, &(Error){{0}});
    const size_t size = bytes.length % WIDE == 0 ? WIDE : NARROW;
    if (bytes.length % size != 0) {
        diku_lose(pfiles->diku, "lists of houses that are not understood",
                  pfiles_path(pfiles, "etc/hcontrol"));
    }
    for (size_t start = 0; bytes.length % size == 0 && start < bytes.length; start += size) {
        read_house(pfiles, &bytes, start, size == WIDE ? 8 : 4);
    }
    buffer_free(&bytes);
}

void read_circle_etc(Pfiles *pfiles) {
    static const struct {
        const char *name;
        Vnum object;
        bool public;
    } boards[] = {{"mortal", 3099, true},  {"mort", 3099, true},    {"immortal", 3098, false},
                  {"immort", 3098, false}, {"freeze", 3097, false}, {"social", 3096, true},
                  {"builder", 1226, true}, {"staff", 1227, true},   {"advertising", 1228, true}};
    read_mail(pfiles);
    EACH_OF (board, boards, COUNT_OF(boards)) {
        read_board(pfiles, board->name, board->object, board->public);
    }
    read_houses(pfiles);
}
