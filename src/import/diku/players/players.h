// Reading a game's players, and what they have written and stored, into JSON.
//
// The whole has four lists. Ids are whole, and money is in words.
//
//   players: name, password, password_is_plain, role, barred ("frozen" or "banned"), level, class,
//            race, pronoun, alignment, stats, maximums and vitals (objects), experience (since the
//            last level) or total_experience, practices, money, bank, skills (percentages, by id),
//            quests, aliases, variables, toggles, wimpy, title, description, room, items, pets
//   letters: to, author, text, date (in seconds since 1970, if it is known)
//   posts:   room, author, text, date
//   houses:  room, keepers (their names, the owner first), items
//
// An item has: item, slot, hours_burnt, charges_used, items. A pet has: mobile, name, items.
#pragma once

#include "import/diku/convert/convert.h"
#include "import/diku/read/scanner.h"

typedef struct Roster {
    DikuWorld *diku;
    OldFile file; // for reading each in turn, in the game's dialect

    json_t *all;
    json_t *names_by_number; // tbaMUD's letters and houses go by those
    json_t *callings;        // SMAUG's classes and races, while its players are read
    bool undecoded;
    Error error; // of the first file that is not text
} Roster;

// players.c. Each returns text in the arena: a path from the world's folder; and a file's text, or
// NULL if it is not there or cannot be read.
const char *roster_path(const Roster *roster, const char *format, ...) PRINTF_LIKE(2);
const char *roster_read(Roster *roster, const char *path);

// Returns a scanner of a text, which may be NULL.
Scanner roster_scanner(Roster *roster, const char *text);

// Calls `read` for each file of a folder, and of those that are directly in it.
typedef void PlayerReader(Roster *roster, const char *path);
void roster_walk(Roster *roster, const char *folder, PlayerReader *read);

// Returns a player's own words, with no colour codes or control characters.
json_t *roster_words(Roster *roster, const char *text);

// Each sets something of a player's.
void player_set_password(Roster *roster, json_t *player, const char *stored);
void player_set_skill(Roster *roster, json_t *player, const char *name, int64_t percent);
void player_set_room(Roster *roster, json_t *player, Vnum vnum);
void player_set_number(json_t *player, const char *group, const char *name, int64_t number);
void player_set_sex(json_t *player, const char *word);

// `places` has the bit for each of: brief, compact, autoloot, autogold, autosplit, autoassist; -1
// for none.
void player_set_toggles(json_t *player, Bits bits, const int8_t places[6]);

// belongings.c. One saved object, as it is being read.
typedef struct Belonging {
    OldObject *original; // NULL if its number is unknown
    OldObject copy;
    Vnum vnum;
    int64_t place; // where it is worn, from 0; or -1
    int64_t count;
} Belonging;

// The second returns its entry, or NULL if it is lost. `whose` is for the report.
Belonging belonging_begin(Roster *roster, Vnum vnum);
json_t *belonging_finish(Roster *roster, Belonging *belonging, const char *whose);
void belonging_set_values(Belonging *belonging, const Row *row);

// Makes a room the house of those who are named, the owner first, and returns its entry.
json_t *house_begin(Roster *roster, OldRoom *room, const char *names);

// circle.c. The second adds the objects of a file, from where a scanner is, to a holder's `items`.
void read_circle_players(Roster *roster);
void read_circle_objects(Roster *roster, Scanner *scanner, json_t *holder, const char *whose);

// circle_stores.c: its mail, boards and houses.
void read_circle_stores(Roster *roster);

// keyed.c: the players of ROM, Merc and SMAUG, and SMAUG's houses.
void read_keyed_players(Roster *roster);

// notes.c: their notes and boards. The second makes an object a board, and returns the id of its
// room, or NULL; a board that is not `public` is put where only staff can come.
void read_notes(Roster *roster);
json_t *board_room(Roster *roster, Vnum object, bool public);
