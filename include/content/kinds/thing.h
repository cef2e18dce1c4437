// What rooms, items and mobiles have in common. Each of their structs begins with a Thing.
#pragma once

#include "content/values/attribute.h"
#include "program.h"

typedef struct Extra {
    const char *key; // keywords, with spaces between
    const char *text;
} Extra;

typedef struct Thing {
    const char *name;
    Words keywords; // taken from the name when none are given
    const char *description;
    LIST(Extra) extras;
    Programs programs;
    Attributes attributes;
} Thing;

static inline const Thing *as_thing(const Definition *definition) {
    return definition->data;
}
