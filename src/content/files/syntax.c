#include "content/files/syntax.h"

#include "base/array.h"
#include "base/memory.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>
#include <sys/param.h>

#define STRAIGHTEN "; use straight double quotes (\") in place of curly ones"

// What a part of the parser's message shows. The first that fits is taken.
static const struct {
    const char *said;
    const char *advice;
} slips[] = {
    {"unable to decode", "; save the file as UTF-8"},
    {"near '/", "; JSON has no comments, so put remarks in a \"notes\" field"},
    {"near '#", "; JSON has no comments, so put remarks in a \"notes\" field"},
    {"near '“", STRAIGHTEN},
    {"near '”", STRAIGHTEN},
    {"near '„", STRAIGHTEN},
    {"near '‘", STRAIGHTEN},
    {"near '’", STRAIGHTEN},
    {"near '''", "; use double quotes (\") in place of single ones"},
    {"near '\u00a0", "; this is a no-break space, so type an ordinary one in its place"},
    {"near '\u200b", "; there is an invisible character here, to be deleted"},
    {"near '\ufeff", "; there is an invisible character here, to be deleted"},
    {"near ',", "; there is a comma too many"},
    {"near ';", "; entries have commas between them"},
    {"invalid escape", "; write a backslash as \\\\"},
    {"control character 0x9", "; write a tab as \\t"},
    {"unexpected newline",
     "; close the text with \" on this line, and write a long one as a list of lines"},
    {"control character 0xd",
     "; close the text with \" on this line, and write a long one as a list of lines"},
    {"end of file expected", "; there is a } too many before this, or a second object"},
    {"':' expected", "; a colon comes between a name and its value"},
    {"expected near end of file", "; the file ends before each { and [ is closed"},
    {"'[' or '{' expected", "; the file must begin with {, so delete what comes before that"},
    {"invalid token", "; a text needs double quotes, and true, false and null are in lower case"},
};

static bool follows_a_comma(const char *text, size_t bracket) {
    while (bracket > 0 && isspace((unsigned char)text[bracket - 1])) {
        bracket--;
    }
    return bracket > 0 && text[bracket - 1] == ',';
}

// Whether a text on this line seems to be closed by a curly quote, which the parser reads past.
static bool has_curly_end(const char *text, size_t end) {
    for (size_t i = end; i-- > 0 && text[i] != '\n';) {
        if (strncmp(text + i, "”", strlen("”")) == 0 && strchr(",:}]\r\n", text[i + strlen("”")])) {
            return true;
        }
    }
    return false;
}

static bool is_in_word(const char *byte) {
    return isalnum((unsigned char)*byte) || (*byte && strchr(".+-*/%_", *byte)) ||
           (*byte == ',' && isdigit((unsigned char)byte[1]));
}

// Whether the parser stopped in a word that begins as a number and is none: 007, .5, 1,500 or 2d6.
static bool is_in_bad_number(const char *text, size_t end) {
    const bool comment = text[end - 1] == '/' && (text[end] == '/' || text[end] == '*');
    size_t start = end;
    while (start > 0 && is_in_word(text + start - 1)) {
        start--;
    }
    while (is_in_word(text + end)) {
        end++;
    }
    json_t *number = json_loadb(text + start, end - start, JSON_DECODE_ANY, NULL);
    json_decref(number);
    return !number && !comment && start < end && strchr("0123456789.+-", text[start]);
}

const char *syntax_advice(const Buffer *text, const json_error_t *error) {
    const char *bytes = buffer_text(text);
    const size_t end = MIN((size_t)MAX(error->position, 0), text->length);
    const bool at_bracket = strstr(error->text, "near '}'") || strstr(error->text, "near ']'");
    if (json_error_code(error) == json_error_duplicate_key) {
        return "; this name is used twice in one object, so change or delete one";
    }
    if (strspn(bytes, " \t\r\n") == text->length) {
        return "; the file is empty";
    }
    if (end == 0) {
        return json_error_code(error) == json_error_invalid_utf8 ? slips[0].advice : "";
    }
    if (at_bracket && follows_a_comma(bytes, end - 1)) {
        return "; take away the comma after the last entry";
    }
    if (!strstr(error->text, "expected near '\"") && has_curly_end(bytes, end)) {
        return STRAIGHTEN;
    }
    const bool at_word = strstr(error->text, "invalid token") || strstr(error->text, "' expected");
    if (at_word && is_in_bad_number(bytes, end)) {
        return "; write a number as 7, 1500 or 0.5, and put anything else in double quotes";
    }
    EACH_OF (slip, slips, COUNT_OF(slips)) {
        if (strstr(error->text, slip->said)) {
            return slip->advice;
        }
    }
    if (at_bracket) {
        return "; a value is missing before this, or the brackets do not match";
    }
    if (strstr(error->text, "string or '}' expected")) {
        return "; a field's name needs double quotes";
    }
    if (strstr(error->text, "' expected")) {
        return "; a comma is missing before this, or a quote inside a text is not written as \\\"";
    }
    return "";
}
