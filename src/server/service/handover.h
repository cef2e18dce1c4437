// Descriptors that pass from one process to the next.
//
// They always arrive as systemd passes them, in LISTEN_FDS: from a socket unit, from its descriptor
// store after a restart or a crash, or from the last process, which does the same for a reboot. So
// there is one way of taking them up.
#pragma once

#include "base/error.h"

#include <jansson.h>

enum { DESCRIPTOR_NAME_SIZE = 20 };

typedef struct Descriptor {
    int number;
    char name[DESCRIPTOR_NAME_SIZE];
} Descriptor;

typedef struct Handover {
    Descriptor *ports;       // an array of listening sockets
    Descriptor *connections; // an array
    // What the last process had in hand for each connection, by Peer.socket; NULL if it crashed.
    // This may have passwords in it, so it travels in memory and is never on a disk.
    json_t *notes;
} Handover;

// Returns what this process has been given. The notes are wiped from their file, so that no
// input in them can be run twice.
Handover handover_receive(void);

// Whether there is a service manager, which may keep descriptors for the next process.
bool handover_has_manager(void);

// Each does nothing without a service manager. The manager has a duplicate, so a socket is ended by
// shutting it down, not by closing it.
void handover_keep(const Descriptor *descriptor);
void handover_drop(const char *name);

// Leaves the notes with the service manager, which has the rest already.
void handover_leave(const Handover *handover);

// Becomes the program at arguments[0] or, if that cannot be run, this one again. Returns only if
// neither can.
void handover_execute(const Handover *handover, char *const *arguments, Error *error);

// Frees the lists and the notes, but closes no descriptor.
void handover_free(Handover *handover);
