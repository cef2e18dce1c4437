// What rooms, items and mobiles have in common. Each of their structs begins with a Thing.
#pragma once

#include "content/values/attribute.h"
#include "program.h"

typedef struct Extra {
    const char *key; // keywords, with spaces between
    const char *text;
} Extra;

typedef enum ServiceFlag {
    SERVICE_BANK = 1 << 0,
    SERVICE_BOARD = 1 << 1,
    SERVICE_POST = 1 << 2,
    SERVICE_GUILDMASTER = 1 << 3,
    SERVICE_DONATION = 1 << 4,
} ServiceFlag;

typedef struct Hours {
    int32_t from;
    int32_t until;
} Hours;

typedef struct Thing {
    const char *name;
    Words keywords; // taken from the name when none are given
    const char *description;
    LIST(Extra) extras;
    Programs programs;
    uint32_t services; // ServiceFlag
    References guild;
    LIST(Hours) hours;
    Attributes attributes;
} Thing;

static inline const Thing *as_thing(const Definition *definition) {
    return definition->data;
}
