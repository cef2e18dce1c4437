// Several players with GMCP clients, who play the stock world at random while its owner sets scenes
// for them and edits it.
#pragma once

#include "unit.h"

enum { PARTY_SIZE = 3 };

typedef struct Member {
    Player *player;
    json_t *panels; // each package as last sent, by name; and "inv" and "room", of items by id
    Buffer text;    // what they read in the last move
} Member;

// Set `after_move`, which is called after each command and wait, and leave the rest zeroed.
typedef struct Party {
    void (*after_move)(struct Party *party);
    Replay replay;
    Random random;
    Member members[PARTY_SIZE];
    Buffer move;              // the last, for a report
    const char *button;       // its command, if it was the press of a button
    Member *mover;            // NULL if it was the owner's, or a wait
    const Definition *chosen; // for $i
    size_t faults;
} Party;

void party_begin(Party *party, uint64_t seed);
void party_free(Party *party);

// Returns how many seeds a suite is to try: PARTY_SEEDS, or else the usual.
int party_seeds(int usual);

// Plays a few moves.
void party_play(Party *party);

// Plays lines with ";" between: "P look" for the first member, "Q" the second, "O" the owner, and
// "W 5" to wait five seconds. "P !kill" presses any button that begins so. $P and $Q are their
// names. $R, $I, $M, $S and $C are the key of any room, item, mobile, skill and species, and $i the
// last of those again; $X is one of P's exits.
void party_script(Party *party, Member *first, Member *second, const char *script);

// Plays the scene of this number, and returns false if there is none.
bool party_play_scene(Party *party, size_t number);

void party_press(Party *party, Member *member, const char *command);

// Returns a list of the commands of all the buttons that a member's client has.
json_t *member_buttons(const Member *member);
Entity *member_character(const Member *member);

// Sends a GMCP message, and takes the answer.
void party_send(Party *party, Member *member, const char *message);

// Teaches a recipe, and gives all that it takes.
void party_supply(Party *party, Member *member, const Definition *recipe);

// Takes what a client is sent into its panels, and appends the rest to `text`.
void panels_take(json_t *panels, const char *sent, Buffer *text);

// Prints a fault with the move that showed it, and counts it.
void party_fault(Party *party, const char *format, ...) PRINTF_LIKE(2);
