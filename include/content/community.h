// Channels, and the limits on what players send one another.
#pragma once

#include "definition.h"

typedef struct Channel {
    const char *description;
    const char *template;
    int32_t level;
    bool staff;
} Channel;

static inline const Channel *as_channel(const Definition *definition) {
    return definition->data;
}

// The sorts of thing that are rationed, each apart from the other.
typedef enum SpamKind { SPAM_TALK, SPAM_WRITING, SPAM_COUNT } SpamKind;

typedef struct CommunityRules {
    int32_t burst;
    int32_t seconds[SPAM_COUNT];
    int32_t history;
    int32_t mailbox;
    int32_t from_one;
    int32_t parcel;
    int32_t board;
    int32_t market;
    int32_t lot_days;
} CommunityRules;
