// The fields and flags that a feature adds to the kernel's kinds of definition.
#pragma once

#include "field.h"

// Further fields for a shape. They are decoded into a struct of the feature's own, which is put
// after the kernel's.
typedef struct Extension {
    Shape *shape;
    const Field *fields;
    size_t count;
    // Of that struct. With 0 the fields' offsets are in the kernel's struct, as they must be for a
    // shape that is the element of a list.
    size_t size;
    const char *record; // the field of `shape` that they go inside, if any
    const char *before; // the field that they go before; by default they are last
    size_t offset;      // of the struct; set by extension_install
} Extension;

#define EXTENSION(extended, Struct, table) \
    .shape = &(extended), .fields = (table), .count = COUNT_OF(table), .size = sizeof(Struct)

// An extension's struct, in a definition's data or in the game's rules.
static inline const void *extension_in(const void *data, const Extension *extension) {
    return (const char *)data + extension->offset;
}

// For a definition of a kind that one of several like extensions is for, that one's struct.
const void *extension_of(const struct Definition *definition, const Extension *extensions,
                         size_t count);

// A further word for a shape's `flags`.
typedef struct ExtraFlag {
    Shape *shape;
    const char *word;
    const char *help; // a sentence
    uint32_t bit;     // set by flag_install
} ExtraFlag;

// Each is called as the program starts.
void extension_install(Extension *extension);
void flag_install(ExtraFlag *flag);
