// Buy orders, or bids: notes in a market that hold the buyer's money until they are filled.
#pragma once

#include "wanted.h"

// Each is the rest of a `market` command, and tells of a refusal.
void bid_place(const Call *call, const char *text);
void bid_fill(const Call *call, const char *text);

// Appends a line for each buy order here that the words ask for, and returns how many.
size_t bids_add_list(const Call *call, const char *words, Buffer *out);
