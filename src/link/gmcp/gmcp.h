// GMCP: what a client is told beside the text. docs/clients.md has the packages.
//
// A package's state is sent once the client has asked for it, and again when it has changed. One
// who has fallen behind is sent none until they catch up, and then only the latest.
#pragma once

#include "link/internal.h"

// requests.c: a message from the client. One that is not understood is ignored.
void gmcp_take(Link *link, const char *message);

// state.c
// Takes up what the client had asked the last process for.
void gmcp_resume(Link *link);

// These two need a feed. The first is for each text that the character reads.
void gmcp_hear(Link *link, const char *text, const Speech *speech);
void gmcp_update(Link *link);

// Tells the client of the line that is about to be run, ahead of its reply: the first `shown` bytes
// of it, or with NULL that it was hidden.
bool gmcp_wants_echo(const Link *link);
void gmcp_echo(Link *link, const char *line, size_t shown);

void gmcp_play(Link *link, const char *sound);

// Keeps the last thing said to one who is logging in through GMCP, as the reason if that fails.
void gmcp_note_refusal(Link *link, const char *text);
void gmcp_say_goodbye(Link *link);
void gmcp_free(Link *link);
