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

// The reading of a game's player files.
typedef struct Pfiles {
    DikuWorld *diku;
    OldFile file;              // stands for each in turn, and has the game's dialect
    json_t *all;               // the four lists
    json_t *names_by_number;   // for tbaMUD's letters and houses, which have players' numbers
    json_t *races_and_classes; // SMAUG's classes and races, while its players are read
    bool undecoded;
    Error error; // of the first file that is not text
} Pfiles;

// players.c. Each returns text in the arena: a path from the world's folder; and a file's text, or
// NULL if it is not there or cannot be read.
const char *pfiles_path(const Pfiles *pfiles, const char *format, ...) PRINTF_LIKE(2);
const char *pfiles_read(Pfiles *pfiles, const char *path);

// Returns a scanner of a text, which may be NULL.
Scanner pfiles_scanner(Pfiles *pfiles, const char *text);

// Calls `read` for each file of a folder, and of those that are directly in it.
typedef void PfileReader(Pfiles *pfiles, const char *path);
void pfiles_walk(Pfiles *pfiles, const char *folder, PfileReader *read);

// Returns a player's own words, with no colour codes or control characters.
json_t *pfiles_plain_text(Pfiles *pfiles, const char *text);

// Each sets one field of a player's JSON, from what their file has.
void player_set_password(Pfiles *pfiles, json_t *player, const char *stored);
void player_set_skill(Pfiles *pfiles, json_t *player, const char *name, int64_t percent);
void player_set_room(Pfiles *pfiles, json_t *player, Vnum vnum);
void player_set_number(json_t *player, const char *group, const char *name, int64_t number);
void player_set_sex(json_t *player, const char *word);

// `places` has the bits of brief, compact, autoloot, autogold, autosplit and autoassist; or -1.
void player_set_toggles(json_t *player, Bits bits, const int8_t places[6]);

// staff.c. Gives a `role` to each player who was an immortal.
void give_roles(Pfiles *pfiles);

// saved_objects.c. One saved object, as it is being read.
typedef struct SavedObject {
    OldObject *original; // NULL if its number is unknown
    OldObject copy;
    Vnum vnum;
    int64_t place; // where it is worn, from 0; or -1
    int64_t count;
} SavedObject;

// The second returns its entry, or NULL if it is lost. `whose` is for the report.
SavedObject saved_object_begin(Pfiles *pfiles, Vnum vnum);
json_t *saved_object_finish(Pfiles *pfiles, SavedObject *saved, const char *whose);
void saved_object_set_values(SavedObject *saved, const Row *row);

// Makes a room the house of those who are named, the owner first, and returns its entry.
json_t *house_begin(Pfiles *pfiles, OldRoom *room, const char *names);

// circle.c. The second adds the objects of a file, from where a scanner is, to a holder's `items`.
void read_circle_players(Pfiles *pfiles);
void read_circle_objects(Pfiles *pfiles, Scanner *scanner, json_t *holder, const char *whose);

// circle_etc.c: tbaMUD's mail, boards and houses.
void read_circle_etc(Pfiles *pfiles);

// keyed.c: the players of ROM, Merc and SMAUG, and SMAUG's houses.
void read_keyed_players(Pfiles *pfiles);

// notes.c: ROM's notes and SMAUG's boards. The second makes an object a board, and returns the id
// of its room, or NULL; the room of a board that is not `public` is closed to all but staff.
void read_notes(Pfiles *pfiles);
json_t *board_room(Pfiles *pfiles, Vnum object, bool public);
