#include "unit.h"

#define BYTES(text) text, sizeof(text) - 1

// Octal, so that no escape runs on into a letter.
#define IAC "\377"
#define DONT IAC "\376"
#define DO IAC "\375"
#define WONT IAC "\374"
#define WILL IAC "\373"
#define SB IAC "\372"
#define SE IAC "\360"
#define ECHO_OPTION "\001"
#define TTYPE "\030"
#define EOR_OPTION "\031"
#define NAWS "\037"
#define CHARSET "\052"
#define MCCP2 "\126"
#define GMCP "\311"

static Client started(void) {
    Client client = {0};
    client_start_telnet(&client);
    buffer_truncate(&client.staged, 0);
    return client;
}

// The lines, each followed by "|".
static void take_all(Client *client, Buffer *out) {
    for (LineKind kind; (kind = lines_take(&client->lines, out));) {
        buffer_add(out, kind == LINE_TOO_LONG ? "LONG|" : kind == LINE_NOT_UTF8 ? "BAD|" : "|");
    }
}

static const struct {
    const char *bytes;
    size_t length;
    const char *lines;
    const char *replies;
} inputs[] = {
    {BYTES("look\nlook\r\0look\r\nlook\rlook\n\r"), "look|look|look|look|look|", ""},
    {BYTES("\r\n\r\n\n\n"), "||||", ""},
    {BYTES("say żółw\r\n"), "say żółw|", ""},
    {BYTES("lx\book\n\b\blż\177ook\n"), "look|look|", ""},
    {BYTES("lx" IAC "\367ook\njunk" IAC "\370look\n"), "look|look|", ""},
    {BYTES("a\033[31mb\tc\001\302\233\342\200\256d\n"), "a[31mb cd|", ""},
    {BYTES("caf\351\n" IAC IAC "\nok\n"), "BAD|BAD|ok|", ""},
    {BYTES("lo" IAC "\361" SB NAWS "\0\120\0\030" SE "ok\n"), "look|", ""},
    {BYTES("junk" IAC "\364" DO "\006look\n"), "look|", WONT "\006"},
    {BYTES(DO "\003" WILL "\042" DONT "\003" WONT "\042"), "", WONT "\003" DONT "\042"},
    {BYTES(WILL NAWS WILL NAWS DO EOR_OPTION DO EOR_OPTION), "", ""},
    {BYTES(WILL NAWS WONT NAWS WONT NAWS WILL NAWS), "", DONT NAWS DO NAWS},
    {BYTES(WILL TTYPE WILL TTYPE), "", SB TTYPE "\001" SE},
    {BYTES(DO GMCP "lo" SB GMCP "A.B 1" SE "ok\n"), "A.B 1|look|", ""},
    {BYTES(SB GMCP "A.B 1" SE), "", ""},
    {BYTES(DO MCCP2 DONT MCCP2 DO MCCP2), "", WONT MCCP2 WONT MCCP2},
    {BYTES(SB CHARSET "\001;KOI8-R" SE SB CHARSET "\001" SE), "",
     SB CHARSET "\003" SE SB CHARSET "\003" SE},
    {BYTES(SB CHARSET "\001[TTABLE]\001;utf-8" SE), "", SB CHARSET "\002utf-8" SE},
    {BYTES(SB TTYPE "unfinished" DO "\006look\n"), "look|", WONT "\006"},
};

START_TEST(input_means_the_same_however_it_is_split) {
    for (size_t packet = 1; packet <= inputs[_i].length; packet++) {
        Client client = started();
        Buffer lines = {0};
        for (size_t at = 0; at < inputs[_i].length; at += packet) {
            const size_t left = inputs[_i].length - at;
            client_receive(&client, inputs[_i].bytes + at, left < packet ? left : packet);
        }
        take_all(&client, &lines);
        ck_assert_str_eq(buffer_text(&lines), inputs[_i].lines);
        ck_assert_str_eq(buffer_text(&client.staged), inputs[_i].replies);
        buffer_free(&lines);
        client_free(&client);
    }
}

static void repeat(Client *client, size_t count) {
    while (count-- > 0) {
        client_receive(client, "x", 1);
    }
}

START_TEST(a_line_may_be_as_long_as_the_limit_and_no_longer) {
    Client client = started();
    Buffer lines = {0};
    repeat(&client, LINE_LIMIT + 1);
    client_receive(&client, BYTES("\n"));
    repeat(&client, LINE_LIMIT);
    client_receive(&client, BYTES("\n"));
    take_all(&client, &lines);
    ck_assert_mem_eq(lines.bytes, "LONG|xx", 7);
    ck_assert_uint_eq(lines.length, strlen("LONG|") + LINE_LIMIT + 1);
    buffer_free(&lines);
    client_free(&client);
}

START_TEST(the_tail_of_a_long_subnegotiation_is_not_typed) {
    Client client = started();
    Buffer lines = {0};
    client_receive(&client, BYTES(SB TTYPE "\0"));
    repeat(&client, 50000);
    client_receive(&client, BYTES("\nquit\n" SE "look\n"));
    take_all(&client, &lines);
    ck_assert_str_eq(lines.bytes, "look|");
    ck_assert_int_eq(client.telnet.terminal.palette, PALETTE_NONE);
    buffer_free(&lines);
    client_free(&client);
}

START_TEST(the_client_describes_itself) {
    Client client = started();
    client_receive(&client, BYTES(SB NAWS "\0" IAC IAC "\0\062" SE SB TTYPE "\0XTERM" SE));
    ck_assert_uint_eq(client.telnet.terminal.width, 255);
    ck_assert_uint_eq(client.telnet.terminal.height, 50);
    ck_assert_int_eq(client.telnet.terminal.palette, PALETTE_16);
    client_receive(&client, BYTES(SB TTYPE "\0DUMB" SE));
    ck_assert_int_eq(client.telnet.terminal.palette, PALETTE_NONE);
    client_free(&client);
}

START_TEST(echo_does_not_wait_for_answers) {
    Client client = started();
    client_hide_input(&client, true);
    client_receive(&client, BYTES(DO ECHO_OPTION));
    client_hide_input(&client, true);
    client_hide_input(&client, false);
    client_hide_input(&client, true);
    ck_assert_str_eq(client.staged.bytes, WILL ECHO_OPTION WONT ECHO_OPTION WILL ECHO_OPTION);
    client_free(&client);
}

void telnet_tests(TCase *tests) {
    ADD_ROWS(tests, input_means_the_same_however_it_is_split, inputs);
    tcase_add_test(tests, a_line_may_be_as_long_as_the_limit_and_no_longer);
    tcase_add_test(tests, the_tail_of_a_long_subnegotiation_is_not_typed);
    tcase_add_test(tests, the_client_describes_itself);
    tcase_add_test(tests, echo_does_not_wait_for_answers);
}
