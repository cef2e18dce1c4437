// Normalizing the values that have no parts: numbers, choices, words and texts.
#include "base/text.h"
#include "content/kinds/shapes.h"
#include "normalize.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { LINE_LIMIT = 1000, TEXT_LIMIT = 65536 };

static const double LARGEST_EXACT = 0x1p53;

json_t *normalize_expected(Reporter *reporter, const char *what, const json_t *written) {
    if (json_is_string(written)) {
        return reporter_error(reporter, "expected %s, not '%.*s'", what,
                              CLIPPED(json_string_value(written), 60));
    }
    if (json_is_number(written)) {
        return reporter_error(reporter, "expected %s, not %.15g", what, json_number_value(written));
    }
    static const char *const names[] = {
        [JSON_OBJECT] = "an object", [JSON_ARRAY] = "a list", [JSON_TRUE] = "true",
        [JSON_FALSE] = "false",      [JSON_NULL] = "null",
    };
    return reporter_error(reporter, "expected %s, not %s", what, names[json_typeof(written)]);
}

// Reads a whole number that is written as 5, 5.0 or "5".
static bool read_whole(const json_t *written, int64_t *whole) {
    if (json_is_string(written)) {
        return text_to_integer(json_string_value(written), whole);
    }
    if (json_is_integer(written)) {
        *whole = json_integer_value(written);
        return true;
    }
    const double number = json_number_value(written);
    if (!json_is_number(written) || number != floor(number) || fabs(number) > LARGEST_EXACT) {
        return false;
    }
    *whole = (int64_t)number;
    return true;
}

static json_t *normalize_integer(Reporter *reporter, const Field *field, const json_t *written) {
    int64_t whole = 0;
    if (read_whole(written, &whole) && whole >= field->least && whole <= field->most) {
        return json_integer(whole);
    }
    char range[80];
    snprintf(range, sizeof range, "a whole number from %" PRId32 " to %" PRId32, field->least,
             field->most);
    return normalize_expected(reporter, range, written);
}

static json_t *normalize_ratio(Reporter *reporter, json_t *written) {
    json_t *text = json_is_number(written) ? json_sprintf("%.15g", json_number_value(written))
                                           : json_incref(written);
    Ratio ratio = {0};
    const bool good = json_is_string(text) && ratio_parse(json_string_value(text), &ratio);
    json_decref(text);
    if (!good) {
        return normalize_expected(
            reporter, "a rate from just above 1 to a million, such as 100, 2.5 or \"10/3\"",
            written);
    }
    return json_sprintf("%" PRId64 "/%" PRId64, ratio.above, ratio.below);
}

static json_t *normalize_choice(Reporter *reporter, const Field *field, const json_t *written) {
    const char *word = json_string_value(written);
    const int index = word ? text_index(field->choices, word) : -1;
    if (index >= 0) {
        return json_string(field->choices[index]);
    }
    Buffer choices = {0};
    phrases_add_choices(&choices, field->choices);
    normalize_expected(reporter, buffer_text(&choices), written);
    buffer_free(&choices);
    return NULL;
}

// Appends one string of a text, with tabs as spaces and CR LF as LF.
static bool add_text(Reporter *reporter, const json_t *written, Buffer *text) {
    if (!json_is_string(written)) {
        return normalize_expected(reporter, "text", written);
    }
    for (const char *cursor = json_string_value(written); *cursor;) {
        const int32_t character = text_next(&cursor);
        if (character == '\n' || !text_is_control(character)) {
            text_add_character(text, character);
        } else if (character == '\t') {
            buffer_add_byte(text, ' ');
        } else if (character != '\r') {
            return reporter_error(reporter,
                                  "holds the control character U+%04" PRIX32
                                  "; colours are written as {red}...{/}",
                                  (uint32_t)character);
        }
    }
    return true;
}

static json_t *normalize_text(Reporter *reporter, const json_t *written, bool one_line,
                              size_t limit) {
    Buffer text = {0};
    bool good = true;
    if (json_is_array(written) && !one_line) {
        for (size_t i = 0; good && i < json_array_size(written); i++) {
            buffer_add(&text, i > 0 ? "\n" : "");
            good = add_text(reporter, json_array_get(written, i), &text);
        }
    } else {
        good = add_text(reporter, written, &text);
    }
    while (text.length > 0 && strchr(" \n", text.bytes[text.length - 1])) {
        buffer_truncate(&text, text.length - 1);
    }
    const char *start = one_line ? text_skip_spaces(buffer_text(&text)) : buffer_text(&text);
    if (good && text.length > limit) {
        good = reporter_error(reporter, "is longer than the limit of %zu bytes", limit);
    } else if (good && one_line && strchr(start, '\n')) {
        good = reporter_error(reporter, "must be one line");
    }
    json_t *normal = good ? json_string(start) : NULL;
    buffer_free(&text);
    return normal;
}

static json_t *normalize_word(Reporter *reporter, const json_t *written, const char *what) {
    int64_t whole = 0;
    if (json_is_number(written) && read_whole(written, &whole) && whole >= 0) {
        return json_sprintf("%" PRId64, whole);
    }
    if (!json_is_string(written)) {
        return normalize_expected(reporter, what, written);
    }
    json_t *line = normalize_text(reporter, written, true, LINE_LIMIT);
    if (!line) {
        return NULL;
    }
    Buffer word = {0};
    text_add_lower(&word, json_string_value(line));
    json_t *normal = word.length > 0 && !strchr(word.bytes, ' ')
                         ? json_string(word.bytes)
                         : normalize_expected(reporter, what, written);
    buffer_free(&word);
    json_decref(line);
    return normal;
}

// A list attribute is one line, with commas.
static json_t *normalize_entries(Reporter *reporter, const json_t *written) {
    Buffer line = {0};
    for (size_t i = 0; i < json_array_size(written); i++) {
        const json_t *entry = json_array_get(written, i);
        buffer_add(&line, i > 0 ? ", " : "");
        if (json_is_number(entry)) {
            buffer_printf(&line, "%.15g", json_number_value(entry));
        } else if (json_is_string(entry) && !strchr(json_string_value(entry), ',')) {
            buffer_add(&line, json_string_value(entry));
        } else {
            buffer_free(&line);
            return normalize_expected(reporter, "a number, or text with no comma", entry);
        }
    }
    json_t *joined = json_string(buffer_text(&line));
    json_t *normal = normalize_text(reporter, joined, true, LINE_LIMIT);
    json_decref(joined);
    buffer_free(&line);
    return normal;
}

json_t *normalize_scalar(Reporter *reporter, const Field *field, json_t *written) {
    int64_t whole = 0;
    if (field_is_relative(field, written)) {
        return normalize_text(reporter, written, true, LINE_LIMIT);
    }
    switch (field->type) {
    case VALUE_FLAG:
        if (!json_is_boolean(written)) {
            return normalize_expected(reporter, "true or false", written);
        }
        return written;
    case VALUE_INTEGER:
        return normalize_integer(reporter, field, written);
    case VALUE_AMOUNT:
        if (!read_whole(written, &whole) || whole <= 0) {
            return normalize_expected(reporter, "a whole number above 0", written);
        }
        return json_integer(whole);
    case VALUE_RATIO:
        return normalize_ratio(reporter, written);
    case VALUE_MONEY:
        if (!json_is_string(written)) {
            return normalize_expected(reporter, "money, such as \"3 silver\"", written);
        }
        return normalize_text(reporter, written, true, LINE_LIMIT);
    case VALUE_CHOICE:
    case VALUE_SET:
        return normalize_choice(reporter, field, written);
    case VALUE_WORD:
        return normalize_word(reporter, written, "one word");
    case VALUE_REFERENCE:
        return normalize_word(reporter, written, "an id");
    case VALUE_TEXT:
    case VALUE_CODE:
        return normalize_text(reporter, written, false, TEXT_LIMIT);
    case VALUE_ATTRIBUTE:
    case VALUE_FORMULA:
        if (field->type == VALUE_ATTRIBUTE && json_is_array(written)) {
            return normalize_entries(reporter, written);
        }
        if (json_is_number(written) || json_is_boolean(written)) {
            return read_whole(written, &whole) ? json_integer(whole) : json_incref(written);
        }
        return normalize_text(reporter, written, true, LINE_LIMIT);
    default:
        if (field->when_true && json_is_boolean(written)) {
            return json_string(json_is_true(written) ? field->when_true : "");
        }
        return normalize_text(reporter, written, true,
                              field->most ? (size_t)field->most : LINE_LIMIT);
    }
}
