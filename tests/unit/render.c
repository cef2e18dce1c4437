#include "net/render.h"
#include "base/styled.h"
#include "unit.h"

#define LINK(commands, text) IN_LINK commands LINK_END text STYLE_END
#define SEND(commands, text) "\033[1z<send href=\"" commands "\">" text "</send>\033[7z"

static const struct {
    const char *styled;
    Display display;
    const char *sent;
} renderings[] = {
    {"aaa bbb ccc", {.width = 7}, "aaa bbb\r\nccc"},
    {"aaa bbb ccc", {.width = 0}, "aaa bbb ccc"},
    {"a\n\nb", {.width = 7}, "a\r\n\r\nb"},
    {"  aaa bbb ccc", {.width = 9}, "  aaa bbb\r\n  ccc"},
    {"abcdefghij", {.width = 4}, "abcd\r\nefgh\r\nij"},
    {"漢字漢字", {.width = 5}, "漢字\r\n漢字"},
    {"żółw żółw", {.width = 9}, "żółw żółw"},
    {"\003[] \n\003@  \naaa bbb\nc", {.width = 7}, "[] aaa\r\n@  bbb\r\nc"},
    {CYAN("a") "b", {.width = 0}, "ab"},
    {CYAN("a" BOLD("b") "c") "d",
     {.width = 0, PALETTE_16},
     "\033[36ma\033[0m\033[36;1mb\033[0m\033[36mc\033[0md"},
    {CYAN("aa bb"), {.width = 3, PALETTE_16}, "\033[36maa\033[0m\r\n\033[36mbb\033[0m"},
    {"\001#808080aa bb" STYLE_END, {.width = 5, PALETTE_256}, "\033[38;5;244maa bb\033[0m"},
    {"\001#000020a" STYLE_END, {.palette = PALETTE_16}, "\033[90ma\033[0m"},
    {"a… bb", {.width = 5, .charset = CHARSET_ASCII}, "a...\r\nbb"},
    {"a\n" IN_ART "/\\\n" BOLD("--") STYLE_END "\nb", {.spoken = true}, "a\r\nb"},
    {"  a   b │ c\n───", {.spoken = true}, "  a, b c\r\n"},
    {"a  b> ", {.spoken = true}, "a b> "},
    {"  a  bb\n  c  dd", {.width = 20}, "  a  bb\r\n  c  dd"},
    {"  a  one two three four five six seven",
     {.width = 30},
     "  a  one two three four five\r\n     six seven"},
    {"  a  one two three four\n  b  five",
     {.width = 20},
     "  a\r\n      one two three\r\n      four\r\n  b\r\n      five"},
    {"  One.  Two three four five", {.width = 20}, "  One.  Two three\r\n  four five"},
    {"one two three four five six",
     {.width = 20, .wraps_prose = true},
     "one two three four five six"},
    {LINK("go a", "a") "b", {.width = 0}, "ab"},
    {LINK("go <a>|look", "a&b") "<", {.links = true}, SEND("go &lt;a&gt;|look", "a&amp;b") "<"},
    {LINK("go", "aa bb"), {.width = 3, .links = true}, SEND("go", "aa") "\r\n" SEND("go", "bb")},
};

START_TEST(renders) {
    Buffer out = {0};
    render(renderings[_i].styled, renderings[_i].display, &out);
    ck_assert_str_eq(out.bytes, renderings[_i].sent);
    buffer_free(&out);
}

static void strip_colour(const char *text, Buffer *out) {
    for (; *text; text++) {
        if (*text == '\033') {
            text = strchrnul(text, 'm');
        } else {
            buffer_add_byte(out, *text);
        }
    }
}

START_TEST(colour_never_moves_a_line_break) {
    static const char *const pieces[] = {"a",       "word",        "漢字", "żółw",  " ",
                                         " ",       "  ",          "\n",   IN_BOLD, IN_CYAN,
                                         STYLE_END, "\001#a0b0c0", IN_ART};
    Random random = {1};
    for (int round = 0; round < 3000; round++) {
        Buffer styled = {0};
        Buffer plain = {0};
        Buffer coloured = {0};
        Buffer stripped = {0};
        Buffer expected = {0};
        for (int i = 0; i < 40; i++) {
            buffer_add(&styled, pieces[random_between(&random, 0, COUNT_OF(pieces) - 1)]);
        }
        const size_t width = (size_t)random_between(&random, 8, 30);
        styled_add_plain(&plain, styled.bytes);
        render(buffer_text(&plain), (Display){.width = width}, &expected);
        render(styled.bytes, (Display){.width = width, PALETTE_16}, &coloured);
        strip_colour(buffer_text(&coloured), &stripped);
        ck_assert_str_eq(buffer_text(&stripped), buffer_text(&expected));
        for (char *rest = expected.bytes, *line = NULL; (line = strsep(&rest, "\n"));) {
            ck_assert_uint_le(styled_width(line), width);
        }
        EACH_OF (each, ((Buffer *[]){&styled, &plain, &coloured, &stripped, &expected}), 5) {
            buffer_free(*each);
        }
    }
}

static void add_words(Random *random, int64_t most, Buffer *styled) {
    static const char *const words[] = {
        "a", "word", "漢字", "żółw", "end.", "[NAME]", "12:", "a-word-that-is-longer-than-a-line"};
    static const char *const styles[] = {"", "", IN_BOLD, IN_CYAN,
                                         (IN_LINK "get a|drop a" LINK_END)};
    const char *style = styles[random_between(random, 0, COUNT_OF(styles) - 1)];
    buffer_add(styled, style);
    for (int64_t left = random_between(random, 1, most); left > 0; left--) {
        buffer_add(styled, words[random_between(random, 0, COUNT_OF(words) - 1)]);
        buffer_add(styled, left > 1 ? " " : "");
    }
    buffer_add(styled, *style ? STYLE_END : "");
}

static void add_table(Random *random, Buffer *styled) {
    for (int64_t rows = random_between(random, 1, 5); rows > 0; rows--) {
        const bool grey = random_between(random, 0, 5) == 0;
        buffer_printf(styled, "%s%*s", grey ? IN_GREY : "", (int)random_between(random, 0, 3) * 2,
                      "");
        for (int64_t cells = random_between(random, 0, 3); cells > 0; cells--) {
            add_words(random, 2, styled);
            buffer_printf(styled, "%*s", (int)random_between(random, 2, 12), "");
        }
        add_words(random, 14, styled);
        buffer_printf(styled, "%s%s", grey ? STYLE_END : "", rows > 1 ? "\n" : "");
    }
}

// Leaves out colours, MXP's modes and its tags, and any of the `unwanted` bytes.
static void strip_markup(const char *text, const char *unwanted, Buffer *out) {
    for (; *text; text++) {
        if (*text == '\033' || *text == '<') {
            text = strpbrk(text, *text == '<' ? ">" : "mz");
        } else if (!strchr(unwanted, *text)) {
            buffer_add_byte(out, *text);
        }
    }
}

START_TEST(a_table_fits_any_width_and_loses_nothing) {
    enum { STYLED, PLAIN, SENT, MARKED_UP, STRIPPED, GIVEN, KEPT, COUNT };
    Random random = {1};
    for (int round = 0; round < 3000; round++) {
        Buffer texts[COUNT] = {0};
        const size_t width = (size_t)random_between(&random, 20, 90);
        add_table(&random, &texts[STYLED]);
        styled_add_plain(&texts[PLAIN], texts[STYLED].bytes);
        render(texts[PLAIN].bytes, (Display){.width = width}, &texts[SENT]);
        render(texts[STYLED].bytes, (Display){width, PALETTE_16, .links = true}, &texts[MARKED_UP]);
        strip_markup(texts[MARKED_UP].bytes, "", &texts[STRIPPED]);
        ck_assert_str_eq(texts[STRIPPED].bytes, texts[SENT].bytes);
        strip_markup(texts[PLAIN].bytes, " \n", &texts[GIVEN]);
        strip_markup(texts[SENT].bytes, " \r\n", &texts[KEPT]);
        ck_assert_str_eq(texts[KEPT].bytes, texts[GIVEN].bytes);
        for (char *rest = texts[SENT].bytes, *line = NULL; (line = strsep(&rest, "\n"));) {
            ck_assert_msg(styled_width(line) <= width, "at %zu: %s", width, texts[PLAIN].bytes);
        }
        EACH_OF (each, texts, COUNT) {
            buffer_free(each);
        }
    }
}

void render_tests(TCase *tests) {
    tcase_add_test(tests, a_table_fits_any_width_and_loses_nothing);
    ADD_ROWS(tests, renders, renderings);
    tcase_add_test(tests, colour_never_moves_a_line_break);
}
