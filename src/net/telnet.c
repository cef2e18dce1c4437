#include "net/telnet.h"

#include "adapt.h"
#include "base/array.h"
#include "base/memory.h"
#include "base/text.h"

#include <arpa/telnet.h>
#include <stdio.h>
#include <string.h>

// MTTS takes three rounds; a client with no more names says its last again.
enum { NAMES_ASKED_FOR = 3 };

enum { MTTS_ANSI = 1, MTTS_UTF8 = 4, MTTS_256 = 8, MTTS_SCREEN_READER = 64, MTTS_24_BIT = 256 };

// RFC 2066.
#define CHARSET_LIST ";UTF-8;ISO-8859-1;US-ASCII" // best first
#define CHARSET_REQUEST "\001"
#define CHARSET_ACCEPTED "\002"
#define CHARSET_REJECTED "\003"
#define CHARSET_TABLE_OFFER "[TTABLE]"

#define TERMINAL_TYPE_SEND "\001"

// SEND, and each name after USERVAR. The first is Mudlet's, and the second a locale's.
#define ENVIRONMENT_SEND "\001\003LANGUAGE\003LANG"

static const struct {
    uint8_t code;
    bool ours; // we say WILL, and not DO
} options[OPTION_COUNT] = {
    [OPTION_END_OF_RECORD] = {TELOPT_EOR, true},
    [OPTION_WINDOW_SIZE] = {TELOPT_NAWS, false},
    [OPTION_TERMINAL_TYPE] = {TELOPT_TTYPE, false},
    [OPTION_CHARSET] = {42, true},
    [OPTION_STATUS] = {70, true},
    [OPTION_COMPRESSION] = {86, true},
    [OPTION_GMCP] = {201, true},
    [OPTION_BINARY] = {TELOPT_BINARY, false},
    [OPTION_MSDP] = {69, true},
    [OPTION_LINKS] = {91, true},
    [OPTION_ENVIRONMENT] = {TELOPT_NEW_ENVIRON, false},
    [OPTION_THEIR_CHARSET] = {42, false},
};

static void send_verb(Buffer *out, uint8_t verb, uint8_t option) {
    buffer_append(out, (uint8_t[]){IAC, verb, option}, 3);
}

void telnet_subnegotiate(TelnetOption option, const char *text, Buffer *out) {
    send_verb(out, SB, options[option].code);
    buffer_add(out, text);
    buffer_append(out, (uint8_t[]){IAC, SE}, 2);
}

// SGA is not offered, since it would put telnet in character mode.
void telnet_start(Telnet *telnet, Buffer *out) {
    for (TelnetOption option = 0; option < OPTION_THEIR_CHARSET; option++) {
        telnet->options[option] = OPTION_ASKED;
        send_verb(out, options[option].ours ? WILL : DO, options[option].code);
    }
}

// Returns the option with that code, or OPTION_COUNT if it is not to be had on that side.
static TelnetOption option_of(const Telnet *telnet, bool ours, uint8_t code) {
    TelnetOption option = 0;
    while (option < OPTION_COUNT &&
           (options[option].code != code || options[option].ours != ours)) {
        option++;
    }
    const bool spent =
        option == OPTION_COMPRESSION && telnet->has_compressed && !telnet_has(telnet, option);
    return spent ? OPTION_COUNT : option;
}

static int begin_option(Telnet *telnet, TelnetOption option, Buffer *out) {
    if (option == OPTION_TERMINAL_TYPE) {
        telnet->names_given = 0;
        telnet_subnegotiate(option, TERMINAL_TYPE_SEND, out);
    } else if (option == OPTION_CHARSET) {
        telnet->awaits_charset = true;
        telnet_subnegotiate(option, CHARSET_REQUEST CHARSET_LIST, out);
    } else if (option == OPTION_ENVIRONMENT) {
        telnet_subnegotiate(option, ENVIRONMENT_SEND, out);
    } else if (option == OPTION_COMPRESSION) {
        telnet->has_compressed = true;
    } else if (option == OPTION_LINKS) {
        telnet_subnegotiate(option, "", out);
        buffer_add(out, MXP_LOCKED);
    }
    return option == OPTION_STATUS ? TELNET_STATUS_WANTED : TELNET_NOTHING;
}

// Only a request that changes something, or that is refused, is answered; so no loop can start.
static int negotiate(Telnet *telnet, uint8_t verb, uint8_t code, Buffer *out) {
    const bool ours = verb == DO || verb == DONT;
    const bool wanted = verb == DO || verb == WILL;
    const TelnetOption option = option_of(telnet, ours, code);
    if (option == OPTION_COUNT) {
        const bool agreed = verb == DO && code == TELOPT_ECHO && telnet->hiding_input;
        if (wanted && !agreed) {
            send_verb(out, ours ? WONT : DONT, code);
        }
        return TELNET_NOTHING;
    }
    const OptionState was = telnet->options[option];
    if (was == (wanted ? OPTION_OFF : OPTION_ON)) {
        send_verb(out, ours ? (wanted ? WILL : WONT) : (wanted ? DO : DONT), code);
    }
    telnet->options[option] = wanted ? OPTION_ON : OPTION_OFF;
    telnet->revision += was != telnet->options[option];
    if (wanted && was != OPTION_ON) {
        return begin_option(telnet, option, out);
    }
    return TELNET_NOTHING;
}

static void suggest_charset(Terminal *terminal, Charset charset) {
    if (!terminal->charset_agreed) {
        terminal->charset = charset;
    }
}

static void take_mtts(Terminal *terminal, uint64_t bits) {
    terminal->palette = bits & MTTS_24_BIT ? PALETTE_24_BIT
                        : bits & MTTS_256  ? PALETTE_256
                        : bits & MTTS_ANSI ? PALETTE_16
                                           : PALETTE_NONE;
    terminal->screen_reader = bits & MTTS_SCREEN_READER;
    suggest_charset(terminal, bits & MTTS_UTF8 ? CHARSET_UTF8 : CHARSET_ASCII);
}

// Takes one answer to TTYPE: the name of a client or a terminal, or "MTTS" and its bits.
// TinyFugue's last name is "UNKNOWN", so only the first can mean that there is no colour.
static void terminal_take_name(Terminal *terminal, const char *name, bool first) {
    int64_t bits = 0;
    if (text_starts_with(name, "MTTS ") && text_to_integer(name + strlen("MTTS "), &bits)) {
        take_mtts(terminal, (uint64_t)bits);
    } else if (strcasestr(name, "truecolor") || strcasestr(name, "-direct")) {
        terminal->palette = PALETTE_24_BIT;
    } else if (strcasestr(name, "256color")) {
        terminal->palette = PALETTE_256;
    } else if (first || text_equal(name, "dumb")) {
        const bool plain = text_equal(name, "dumb") || text_equal(name, "unknown");
        terminal->palette = plain ? PALETTE_NONE : PALETTE_16;
    }

    terminal->is_mudlet = terminal->is_mudlet || text_starts_with(name, "mudlet");
    if (text_equal(name, "tinyfugue")) {
        suggest_charset(terminal, CHARSET_ASCII);
    }
}

// Takes the name of a character set that the client has. False if we do not have it.
static bool terminal_take_charset(Terminal *terminal, const char *name) {
    static const struct {
        const char *name;
        Charset charset;
    } known[] = {{"UTF-8", CHARSET_UTF8},
                 {"ISO-8859-1", CHARSET_LATIN1},
                 {"US-ASCII", CHARSET_ASCII},
                 {"ASCII", CHARSET_ASCII}};
    EACH_OF (each, known, COUNT_OF(known)) {
        if (text_equal(name, each->name)) {
            terminal->charset = each->charset;
            terminal->charset_agreed = true;
            return true;
        }
    }
    return false;
}

// The list begins with whatever separates its names, and has the client's favourite first.
static void answer_charset_request(Terminal *terminal, char *list, Buffer *out) {
    const size_t offer = strlen(CHARSET_TABLE_OFFER);
    if (strncmp(list, CHARSET_TABLE_OFFER, offer) == 0 && list[offer]) {
        list += offer + 1;
    }
    const char separator[] = {*list, '\0'};
    for (const char *name = NULL; (name = strsep(&list, separator));) {
        if (terminal_take_charset(terminal, name)) {
            Buffer answer = {0};
            buffer_printf(&answer, CHARSET_ACCEPTED "%s", name);
            telnet_subnegotiate(OPTION_CHARSET, answer.bytes, out);
            buffer_free(&answer);
            return;
        }
    }
    telnet_subnegotiate(OPTION_CHARSET, CHARSET_REJECTED, out);
}

static void take_charset_message(Telnet *telnet, char *message, Buffer *out) {
    if (*message != *CHARSET_REQUEST) {
        telnet->awaits_charset = false;
        if (*message == *CHARSET_ACCEPTED) {
            terminal_take_charset(&telnet->terminal, message + 1);
        }
    } else if (telnet->awaits_charset) {
        telnet_subnegotiate(OPTION_CHARSET, CHARSET_REJECTED, out);
    } else {
        answer_charset_request(&telnet->terminal, message + 1, out);
    }
}

// Windows' telnet begins with "ANSI". Asked again, it turns into each further terminal that it
// names, and cannot be turned back.
static void take_terminal_name(Telnet *telnet, const char *name, Buffer *out) {
    if (telnet->names_given < NAMES_ASKED_FOR) {
        terminal_take_name(&telnet->terminal, name, telnet->names_given++ == 0);
    }
    if (telnet->names_given == 1 && text_equal(name, "ansi")) {
        telnet->names_given = NAMES_ASKED_FOR;
    }
    if (telnet->names_given < NAMES_ASKED_FOR) {
        telnet_subnegotiate(OPTION_TERMINAL_TYPE, TERMINAL_TYPE_SEND, out);
    }
}

// Each variable is a byte below ENV_USERVAR or that, its name, NEW_ENV_VALUE and its value.
static void take_environment(Terminal *terminal, const char *variables, size_t length) {
    static const char *const names[] = {"LANG\001", "LANGUAGE\001"};
    EACH_OF (name, names, COUNT_OF(names)) {
        const char *found = memmem(variables, length, *name, strlen(*name));
        const char *value = found && found[-1] <= ENV_USERVAR ? found + strlen(*name) : "";
        if (*value > ENV_USERVAR) {
            snprintf(terminal->languages, sizeof terminal->languages, "%.*s",
                     (int)strcspn(value, "\003"), value);
        }
    }
}

static int finish_subnegotiation(Telnet *telnet, Buffer *out) {
    const size_t length = telnet->subnegotiation.length;
    if (length < 2 || length > TELNET_SUBNEGOTIATION_LIMIT) {
        return TELNET_NOTHING;
    }
    char *text = telnet->subnegotiation.bytes;
    const uint8_t *bytes = (const uint8_t *)text;
    if (bytes[0] == options[OPTION_GMCP].code) {
        return telnet_has(telnet, OPTION_GMCP) ? TELNET_GMCP : TELNET_NOTHING;
    }
    if (bytes[0] == options[OPTION_MSDP].code) {
        return telnet_has(telnet, OPTION_MSDP) ? TELNET_MSDP : TELNET_NOTHING;
    }
    telnet->revision++;
    if (bytes[0] == TELOPT_NAWS && length == 5) {
        telnet->terminal.width = (uint16_t)(bytes[1] << 8U | bytes[2]);
        telnet->terminal.height = (uint16_t)(bytes[3] << 8U | bytes[4]);
    } else if (bytes[0] == TELOPT_TTYPE && bytes[1] == TELQUAL_IS && length > 2) {
        take_terminal_name(telnet, text + 2, out);
    } else if (bytes[0] == options[OPTION_CHARSET].code) {
        take_charset_message(telnet, text + 1, out);
    } else if (bytes[0] == TELOPT_NEW_ENVIRON) {
        take_environment(&telnet->terminal, text + 2, length - 2);
    }
    return TELNET_NOTHING;
}

static void add_to_subnegotiation(Telnet *telnet, uint8_t byte) {
    if (telnet->subnegotiation.length <= TELNET_SUBNEGOTIATION_LIMIT) {
        buffer_add_byte(&telnet->subnegotiation, (char)byte);
    }
    telnet->state = TELNET_IN_SUBNEGOTIATION;
}

// Takes the byte after an IAC.
static int receive_command(Telnet *telnet, uint8_t byte, Buffer *out) {
    telnet->state = TELNET_IN_TEXT;
    switch (byte) {
    case IAC:
        return IAC;
    case EC:
        return TELNET_ERASE_CHARACTER;
    case EL:
    case IP:
        return TELNET_ERASE_LINE;
    case AYT:
        buffer_add(out, "\r\n[Yes]\r\n");
        break;
    case SB:
        telnet->state = TELNET_IN_SUBNEGOTIATION;
        buffer_truncate(&telnet->subnegotiation, 0);
        break;
    case WILL:
    case WONT:
    case DO:
    case DONT:
        telnet->state = TELNET_AFTER_VERB;
        telnet->verb = byte;
        break;
    default:
        break;
    }
    return TELNET_NOTHING;
}

int telnet_receive(Telnet *telnet, uint8_t byte, Buffer *out) {
    switch (telnet->state) {
    case TELNET_IN_TEXT:
        if (byte != IAC) {
            return byte;
        }
        telnet->state = TELNET_AFTER_IAC;
        break;
    case TELNET_AFTER_IAC:
        return receive_command(telnet, byte, out);
    case TELNET_AFTER_VERB:
        telnet->state = TELNET_IN_TEXT;
        return negotiate(telnet, telnet->verb, byte, out);
    case TELNET_IN_SUBNEGOTIATION:
        if (byte == IAC) {
            telnet->state = TELNET_IN_SUBNEGOTIATION_AFTER_IAC;
        } else {
            add_to_subnegotiation(telnet, byte);
        }
        break;
    case TELNET_IN_SUBNEGOTIATION_AFTER_IAC:
        if (byte == IAC) {
            add_to_subnegotiation(telnet, byte);
            break;
        }
        // Any command but SE abandons the subnegotiation.
        telnet->state = TELNET_IN_TEXT;
        return byte == SE ? finish_subnegotiation(telnet, out) : receive_command(telnet, byte, out);
    }
    return TELNET_NOTHING;
}

// This goes by what we last said, not by what was answered: some clients never answer WONT ECHO.
void telnet_hide_input(Telnet *telnet, bool hide, Buffer *out) {
    if (hide != telnet->hiding_input) {
        telnet->hiding_input = hide;
        telnet->revision++;
        send_verb(out, hide ? WILL : WONT, TELOPT_ECHO);
    }
}

void telnet_end_prompt(const Telnet *telnet, Buffer *out) {
    buffer_append(out, (uint8_t[]){IAC, telnet_has(telnet, OPTION_END_OF_RECORD) ? EOR : GA}, 2);
}
