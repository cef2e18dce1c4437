#include "writer.h"

#include "base/text.h"

#include <string.h>

// A library's text is well within the loader's limit.
enum { SCRIPT_LIMIT = 32000, LINES_LIMIT = 1500 };

const char *writer_trimmed(const Writer *writer, const char *start, const char *end) {
    return text_trim(arena_copy(&writer->file->diku->arena, start, (size_t)(end - start)));
}

Writer writer_begin(OldFile *file, const char *title, const char *text, const char *heading) {
    Writer writer = {file, title, .code = json_pack("[s]", heading)};
    char *rest = arena_copy_text(&file->diku->arena, prose_colourless(file, text));
    const char *start = rest;
    if (strlen(rest) < strlen(text)) {
        lose(file, "the colours in scripts' messages");
    }
    for (char *line = NULL; (line = strsep(&rest, "\n"));) {
        Buffer clean = {0};
        text_add_printable(&clean, line);
        if (line - start + (ptrdiff_t)clean.length > SCRIPT_LIMIT ||
            arrlenu(writer.lines) == LINES_LIMIT) {
            lose_example(file, "the ends of scripts that are too long", "%s", title);
            writer.untranslated++;
            rest = NULL;
        } else if (*text_skip_spaces(buffer_text(&clean))) {
            arrput(writer.lines, writer_trimmed(&writer, clean.bytes, clean.bytes + clean.length));
        }
        buffer_free(&clean);
    }
    return writer;
}

json_t *writer_finish(Writer *writer, const char *kind, const char *ending) {
    DikuWorld *diku = writer->file->diku;
    write_close_to(writer, 0);
    json_array_append_new(writer->code, json_string(ending));
    diku_count(
        diku,
        diku_printf(diku, "%s translated %s", kind, writer->untranslated > 0 ? "in part" : "whole"),
        1);
    arrfree(writer->lines);
    return writer->code;
}

void write_line(Writer *writer, const char *format, ...) {
    Buffer line = {0};
    buffer_printf(&line, "%*s", 2 * (int)(writer->depth + 1), "");
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&line, format, arguments);
    va_end(arguments);
    json_array_append_new(writer->code, json_string(line.bytes));
    buffer_free(&line);
}

void write_no_effect(Writer *writer) {
    write_line(writer, "-- This did nothing in the original: %s", writer->lines[writer->next - 1]);
    lose_example(writer->file,
                 "lines of scripts that did nothing in the original either, which are comments",
                 "%s: %.*s", writer->title, CLIPPED(writer->lines[writer->next - 1], 40));
}

void write_untranslated(Writer *writer) {
    write_line(writer, "-- Not translated: %s", writer->lines[writer->next - 1]);
    lose_example(writer->file, "lines of scripts that could not be translated, which are comments",
                 "%s: %.*s", writer->title, CLIPPED(writer->lines[writer->next - 1], 40));
    writer->untranslated++;
}

bool write_open(Writer *writer, Block block, const char *line) {
    if (writer->depth == NESTING_LIMIT) {
        write_untranslated(writer);
        return false;
    }
    write_line(writer, "%s", line);
    writer->blocks[writer->depth++] = block;
    return true;
}

void write_close(Writer *writer) {
    writer->depth--;
    write_line(writer, "%s", writer->blocks[writer->depth] == BLOCK_SWITCH ? "until true" : "end");
}

// A loop that is left open runs once.
void write_close_to(Writer *writer, size_t depth) {
    while (writer->depth > depth) {
        if (writer->blocks[writer->depth - 1] == BLOCK_LOOP) {
            write_line(writer, "break");
        }
        write_close(writer);
    }
}

size_t writer_depth_of(const Writer *writer, Block one, Block other) {
    size_t depth = writer->depth;
    while (depth > 0 && writer->blocks[depth - 1] != one && writer->blocks[depth - 1] != other) {
        depth--;
    }
    return depth;
}

void write_else(Writer *writer, const char *condition) {
    const size_t depth = writer_depth_of(writer, BLOCK_IF, BLOCK_ELSE);
    if (depth == 0) {
        write_no_effect(writer);
        return;
    }
    write_close_to(writer, depth);
    if (writer->blocks[depth - 1] == BLOCK_ELSE) {
        write_open(writer, BLOCK_UNREACHED, "if false then -- it follows an else");
        return;
    }
    writer->depth--;
    write_open(writer, condition ? BLOCK_IF : BLOCK_ELSE,
               condition ? diku_printf(writer->file->diku, "elseif %s then", condition) : "else");
}

const char *quoted_for_lua(DikuWorld *diku, const char *text) {
    Buffer quoted = {0};
    buffer_add_byte(&quoted, '"');
    for (; *text; text++) {
        if (*text == '"' || *text == '\\') {
            buffer_add_byte(&quoted, '\\');
        }
        buffer_add_byte(&quoted, *text);
    }
    buffer_add_byte(&quoted, '"');
    return diku_keep(diku, &quoted);
}

const char *writer_quoted(const Writer *writer, const char *text) {
    return quoted_for_lua(writer->file->diku, text);
}

void program_add_word(DikuWorld *diku, json_t *program, const char *text, size_t length) {
    Buffer clean = {0};
    text_add_printable(&clean, text_trim(arena_copy(&diku->arena, text, length)));
    if (clean.length > 0 && clean.length < WORD_LIMIT) {
        json_array_append_new(list_in(program, "words"), json_string(clean.bytes));
    }
    buffer_free(&clean);
}

const char *writer_word(const Writer *writer, const char **text) {
    const char *start = text_skip_spaces(*text);
    const char *end = strchrnul(start, ' ');
    *text = text_skip_spaces(end);
    return writer_trimmed(writer, start, end);
}

// Whether each word of `typed` begins the word in its place in an id, as in "cure l".
static bool is_short_for(const char *typed, const char *id) {
    for (; *typed; typed++, id++) {
        if (*typed == ' ') {
            id = strchrnul(id, '_');
        }
        if (!*id || (*typed != ' ' && strncasecmp(typed, id, 1) != 0)) {
            return false;
        }
    }
    return true;
}

const char *writer_spell(const Writer *writer, const char *name) {
    enum { LAST_SPELL = 83 };
    DikuWorld *diku = writer->file->diku;
    const Definition *skill = skill_like(diku, name);
    for (int64_t number = 1; !skill && *name && number <= LAST_SPELL; number++) {
        const char *known = spell_numbered(number, writer->file->dialect);
        if (known && is_short_for(name, prose_id(writer->file, known, ""))) {
            skill = skill_like(diku, known);
        }
    }
    EACH_IN (each, content_all(diku->target.content, KIND_SKILL)) {
        if (!skill && *name && diku->target.family_rules && is_short_for(name, (*each)->id)) {
            skill = *each;
        }
    }
    return skill ? skill->id : NULL;
}
