// The post. Letters go from anywhere; a parcel is handed in and taken at a room flagged `post`.
// A `receiver` here need not be playing; see character_visit.
#pragma once

#include "base/sentence.h"
#include "rules/items/carrying.h"

// These three tell the sender, or the owner of the letter, of a refusal. `goods` may be empty.
bool mail_send(World *world, Entity *sender, Entity *receiver, const char *text,
               const Goods *goods);
bool mail_take(World *world, Entity *letter);
void mail_return_to_sender(World *world, Entity *letter);

// Delivers a letter from staff or the game, which no limit stops.
void mail_deliver(World *world, Entity *receiver, const char *author, const char *text);

// Makes an empty parcel in a mailbox, for what comes back to its owner. The caller fills it, and
// announces it.
Entity *mail_begin_return(World *world, Entity *receiver, const Argument *sentence);

// Puts into a parcel all the items and money that a holder has, whatever their limits.
void mail_pack_all(World *world, Entity *holder, Entity *parcel);

// Sends a note back to its author. False, with nothing done, if they cannot be reached.
bool mail_return(World *world, Entity *note, const Argument *sentence, Error *error);

// Sends back the parcels that others have sent to a character who is being deleted.
void mail_return_all(World *world, const Entity *character);

// Tells whoever has a letter that it has come.
void mail_announce(const Entity *letter);
