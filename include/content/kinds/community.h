// The limits on what players send one another.
#pragma once

#include <stdint.h>

// The sorts of thing that are rationed, each apart from the other.
typedef enum SpamKind { SPAM_TALK, SPAM_WRITING, SPAM_COUNT } SpamKind;

typedef struct CommunityRules {
    int32_t burst;
    int32_t seconds[SPAM_COUNT];
} CommunityRules;
