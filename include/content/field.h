// Field tables. A Shape describes a C struct once, and reading, checking, inheritance, decoding and
// the reference page all work from that description.
#pragma once

#include "base/error.h"
#include "content/kinds/kind.h"

#include <jansson.h>
#include <stdint.h>

// The most that a list or a map can have.
enum { ENTRY_LIMIT = 10000 };

// Each with the C type that it decodes to.
typedef enum ValueType {
    VALUE_FLAG,      // bool
    VALUE_INTEGER,   // int32_t
    VALUE_AMOUNT,    // int64_t, from 1 up; INT64_MAX when not given
    VALUE_RATIO,     // Ratio
    VALUE_CHOICE,    // an enum, in the order of `choices`
    VALUE_SET,       // uint32_t, with a bit for each of `choices`; adds up when inherited
    VALUE_WORD,      // const char *, one word in lower case
    VALUE_LITERAL,   // const char *, as written
    VALUE_LINE,      // const char *, styled
    VALUE_TEXT,      // const char *, styled, of any number of lines
    VALUE_CODE,      // const Code *, of any number of lines
    VALUE_FORMULA,   // const Formula *; NULL when not given and without a default
    VALUE_REFERENCE, // const Definition *; likewise
    VALUE_MONEY,     // const Money *; likewise
    VALUE_RECORD,    // the struct that `shape` describes; merges field by field when inherited
    VALUE_ATTRIBUTE, // see attribute.h; one alone is a const char *, as it would be typed
} ValueType;

typedef enum Plurality {
    FIELD_ONE,
    FIELD_LIST,  // a LIST of the value; replaced when inherited
    FIELD_UNION, // a LIST of references, written and inherited as a VALUE_SET is
    FIELD_MAP,   // a LIST of records that begin with `const char *key`; merges key by key
} Plurality;

typedef enum KeyStyle {
    KEY_NAME,     // as in a formula
    KEY_EXIT,     // a direction or a word
    KEY_WORDS,    // keywords
    KEY_CHOICE,   // one of `choices`
    KEY_LABELLED, // likewise, and then perhaps a colon and a label, so that one can come twice
} KeyStyle;

typedef enum FieldRule {
    FIELD_REQUIRED = 1 << 0,     // except in a type
    FIELD_ALTERNATIVE = 1 << 1,  // a record gives exactly one of the fields marked so
    FIELD_TYPES_ONLY = 1 << 2,   // only a type has it
    FIELD_MEMBERS_ONLY = 1 << 3, // a type does not have it
    FIELD_UNSTORED = 1 << 4,     // steers decoding, and has no place in the struct
    FIELD_NO_DICE = 1 << 5,      // no formula at or below it may roll dice
    FIELD_LENDS = 1 << 6, // the record's later formulas read the attributes of what this refers to
    FIELD_ADMIN = 1 << 7, // a builder cannot change it
    FIELD_UNFINISHED = 1 << 8, // a flag that the editor sets while the definition is not yet whole
    FIELD_ART = 1 << 9,        // it is for the eye alone
    FIELD_YIELDS = 1 << 10,    // what it refers to comes into the world through it
    FIELD_PAYS = 1 << 11,      // players are given this money
    FIELD_COMMAND = 1 << 12,   // it may be the id of a kind that `is_command`, so follows a rename
    FIELD_RELATIVE = 1 << 13,  // an integer or money that may be a formula over `inherited`
    // Lines and texts can be translated. These say the same of other words, or of a map's keys.
    FIELD_SHOWN = 1 << 14,        // players read it
    FIELD_TYPED = 1 << 15,        // they type it as well
    FIELD_VERB = 1 << 16,         // and it is conjugated
    FIELD_UNTRANSLATED = 1 << 17, // a line or a text that is not for players to read
} FieldRule;

typedef struct Field {
    const char *name;
    size_t offset;
    ValueType type;
    Plurality plurality;
    const char *help;
    uint32_t rules; // FieldRule
    int32_t least;
    int32_t most;             // for a line, its length, if that is not the usual
    int32_t initial;          // the default of a flag, an integer or a choice
    const char *initial_text; // the default of a text, a formula or a reference
    const char *when_true;    // the line that `true` stands for
    const char *const *choices;
    const struct Shape *shape;
    Kind refers;
    KeyStyle keys;
    uint64_t reads;   // the variables open to formulas at or below this field; see variable.h
    uint64_t defines; // the variable that this integer is, for its definition's attributes
} Field;

typedef struct Shape {
    const char *name;
    const Field *fields;
    size_t count;
    size_t size;
    bool shorthand; // a value that is not an object stands for the first field
    // With FIELD_ALTERNATIVE: where an enum receives the place, in `fields`, of the one given.
    size_t which_offset;
} Shape;

// The name and the offset of a field that is named as its member is.
#define MEMBER(Type, member) #member, offsetof(Type, member)

#define SHAPE(label, Struct, table) \
    .name = (label), .fields = (table), .count = COUNT_OF(table), .size = sizeof(Struct)

// Returns the field of exactly that name, or NULL.
const Field *shape_field(const Shape *shape, const char *name);

// Calls `visit` with each field of a decoded struct, and of the records in it, however deep.
// `value` points to the member, which for a list is the LIST.
typedef void FieldVisitor(const Field *field, const void *value, void *context);
void shape_walk(const Shape *shape, const void *data, FieldVisitor *visit, void *context);

// The size of each element, for a field that is a list or a map.
size_t field_element_size(const Field *field);

// Whether a value of a field is a formula over what the field inherits.
bool field_is_relative(const Field *field, const json_t *value);

// Whether a definition of that kind can have the field.
bool field_applies(const Field *field, Kind kind);

// Sets a field of the JSON object `record` from what someone typed. A list gains one element.
bool shape_set(const Shape *shape, json_t *record, const char *name, const char *typed,
               Error *error);

// Fills the struct `out` from a record that shape_set made, or from NULL with the defaults.
// The shape must have no references.
void shape_decode(const Shape *shape, json_t *record, Arena *arena, void *out);
