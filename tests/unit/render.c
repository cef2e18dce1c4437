#include "net/render.h"
#include "base/styled.h"
#include "unit.h"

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
        const size_t width = (size_t)random_between(&random, 6, 30);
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

void render_tests(TCase *tests) {
    ADD_ROWS(tests, renders, renderings);
    tcase_add_test(tests, colour_never_moves_a_line_break);
}
