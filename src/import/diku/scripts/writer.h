// Writing one script as lines of Lua.
#pragma once

#include "import/diku/convert/convert.h"
#include "scripts.h"

enum { NESTING_LIMIT = 40, WORD_LIMIT = 190 };

typedef enum Block {
    BLOCK_IF,
    BLOCK_ELSE,
    BLOCK_LOOP,
    BLOCK_SWITCH,
    BLOCK_CASE,
    BLOCK_UNREACHED, // which ends with what it is in
} Block;

typedef struct Writer {
    OldFile *file;
    const char *title;  // of the script, for the report
    const char **lines; // an array: the script's own, trimmed
    size_t next;        // the place of the line after the one that is being translated
    json_t *code;
    Block blocks[NESTING_LIMIT];
    size_t depth;
    size_t untranslated;
} Writer;

// The first writes `heading`. The second writes `ending`, counts the script, and returns its code.
Writer writer_begin(OldFile *file, const char *title, const char *text, const char *heading);
json_t *writer_finish(Writer *writer, const char *kind, const char *ending);

void write_line(Writer *writer, const char *format, ...) PRINTF_LIKE(2);

// Each makes a comment of the line that is being translated: the first of one that did nothing in
// their server either, and the second of one that is lost.
void write_no_effect(Writer *writer);
void write_untranslated(Writer *writer);

// Writes the line that begins a block. False, with the line lost, if that would be too deep.
bool write_open(Writer *writer, Block block, const char *line);

// Ends the innermost block, or all down to a depth.
void write_close(Writer *writer);
void write_close_to(Writer *writer, size_t depth);

// Returns the depth just inside the innermost block that is of either kind; 0 if there is none.
size_t writer_depth_of(const Writer *writer, Block one, Block other);

// Writes `else`, or with a condition `elseif`, for the innermost `if`.
void write_else(Writer *writer, const char *condition);

// Each returns a Lua string, in the arena.
const char *quoted_for_lua(DikuWorld *diku, const char *text);
const char *writer_quoted(const Writer *writer, const char *text);

// Each returns text in the arena: a text's first word, which it moves past; and a part, trimmed.
const char *writer_word(const Writer *writer, const char **text);
const char *writer_trimmed(const Writer *writer, const char *start, const char *end);

// Adds to the `words` that set a program off, unless the text is empty or too long.
void program_add_word(DikuWorld *diku, json_t *program, const char *text, size_t length);

// Returns the id of the game's spell for a name, which may be cut short; or NULL.
const char *writer_spell(const Writer *writer, const char *name);

// dg.c and mobprog.c return a library's code; or a function's, for a program that has no number.
json_t *dg_translate(OldScript *script);
json_t *mobprog_translate(OldFile *file, const char *title, const char *text, const char *heading,
                          const char *ending);

// dg_triggers.c and mobprog_triggers.c add the programs for one attachment.
void dg_attach(Record *record, RecordType type, const Attachment *attached, json_t *source);
void mobprog_attach(Record *record, RecordType type, const Attachment *attached, json_t *source);

// scripts.c. Adds a program under a label that is free, and takes it.
void scripts_put_program(json_t *source, const char *trigger, const char *label, json_t *program);

// Returns the code that requires a script's library.
const char *scripts_require(const Record *script);
