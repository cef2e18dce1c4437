#include "net/telnet.h"

#include <arpa/telnet.h>
#include <string.h>

// MTTS takes three rounds; a client with no more names says its last again.
enum { NAMES_ASKED_FOR = 3 };

// RFC 2066.
#define CHARSET_REQUEST "\001"
#define CHARSET_ACCEPTED "\002"
#define CHARSET_REJECTED "\003"
#define CHARSET_TABLE_OFFER "[TTABLE]"

#define TERMINAL_TYPE_SEND "\001"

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

// OPTION_COUNT for one that is not to be had on that side.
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
        telnet_subnegotiate(option, CHARSET_REQUEST TERMINAL_CHARSETS, out);
    }
    telnet->has_compressed = telnet->has_compressed || option == OPTION_COMPRESSION;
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
    return wanted && was != OPTION_ON ? begin_option(telnet, option, out) : TELNET_NOTHING;
}

// The list begins with whatever separates its names, and has the client's favourite first.
static void answer_charset_request(Terminal *terminal, char *list, Buffer *out) {
    const size_t offer = strlen(CHARSET_TABLE_OFFER);
    list += strncmp(list, CHARSET_TABLE_OFFER, offer) == 0 && list[offer] ? offer + 1 : 0;
    const char separator[] = {*list, '\0'};
    const char *name = NULL;
    while ((name = strsep(&list, separator)) && !terminal_take_charset(terminal, name)) {
    }
    Buffer answer = {0};
    buffer_printf(&answer, name ? CHARSET_ACCEPTED "%s" : CHARSET_REJECTED "%s", name ? name : "");
    telnet_subnegotiate(OPTION_CHARSET, answer.bytes, out);
    buffer_free(&answer);
}

static void take_terminal_name(Telnet *telnet, const char *name, Buffer *out) {
    if (telnet->names_given < NAMES_ASKED_FOR) {
        terminal_take_name(&telnet->terminal, name, telnet->names_given++ == 0);
    }
    if (telnet->names_given < NAMES_ASKED_FOR) {
        telnet_subnegotiate(OPTION_TERMINAL_TYPE, TERMINAL_TYPE_SEND, out);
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
    telnet->revision++;
    if (bytes[0] == TELOPT_NAWS && length == 5) {
        telnet->terminal.width = (uint16_t)(bytes[1] << 8U | bytes[2]);
        telnet->terminal.height = (uint16_t)(bytes[3] << 8U | bytes[4]);
    } else if (bytes[0] == TELOPT_TTYPE && bytes[1] == TELQUAL_IS && length > 2) {
        take_terminal_name(telnet, text + 2, out);
    } else if (bytes[0] == options[OPTION_CHARSET].code && text[1] == *CHARSET_ACCEPTED) {
        terminal_take_charset(&telnet->terminal, text + 2);
    } else if (bytes[0] == options[OPTION_CHARSET].code && text[1] == *CHARSET_REQUEST) {
        if (telnet->awaits_charset) {
            telnet_subnegotiate(OPTION_CHARSET, CHARSET_REJECTED, out);
        } else {
            answer_charset_request(&telnet->terminal, text + 2, out);
        }
    }
    telnet->awaits_charset = telnet->awaits_charset && (bytes[0] != options[OPTION_CHARSET].code ||
                                                        text[1] == *CHARSET_REQUEST);
    return TELNET_NOTHING;
}

Buffer telnet_take_gmcp(Telnet *telnet) {
    Buffer message = telnet->subnegotiation;
    telnet->subnegotiation = (Buffer){0};
    buffer_consume(&message, 1);
    return message;
}

static void add_to_subnegotiation(Telnet *telnet, uint8_t byte) {
    if (telnet->subnegotiation.length <= TELNET_SUBNEGOTIATION_LIMIT) {
        buffer_add_byte(&telnet->subnegotiation, (char)byte);
    }
    telnet->state = TELNET_IN_SUBNEGOTIATION;
}

// The byte after an IAC.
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

void telnet_free(Telnet *telnet) {
    buffer_free(&telnet->subnegotiation);
}
