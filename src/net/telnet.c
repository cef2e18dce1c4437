#include "net/telnet.h"

#include <arpa/telnet.h>
#include <string.h>

static void send_verb(Buffer *out, uint8_t verb, uint8_t option) {
    buffer_append(out, (uint8_t[]){IAC, verb, option}, 3);
}

// SGA is not offered, since it would put telnet in character mode.
void telnet_start(Telnet *telnet, Buffer *out) {
    telnet->end_of_record = telnet->window_size = telnet->terminal_type = OPTION_ASKED;
    send_verb(out, WILL, TELOPT_EOR);
    send_verb(out, DO, TELOPT_NAWS);
    send_verb(out, DO, TELOPT_TTYPE);
}

// NULL for an option that we do not have on that side.
static OptionState *option_state(Telnet *telnet, bool ours, uint8_t option) {
    if (ours) {
        return option == TELOPT_EOR ? &telnet->end_of_record : NULL;
    }
    return option == TELOPT_NAWS    ? &telnet->window_size
           : option == TELOPT_TTYPE ? &telnet->terminal_type
                                    : NULL;
}

// Only a request that changes something, or that is refused, is answered; so no loop can start.
static void negotiate(Telnet *telnet, uint8_t verb, uint8_t option, Buffer *out) {
    const bool ours = verb == DO || verb == DONT;
    const bool wanted = verb == DO || verb == WILL;
    OptionState *state = option_state(telnet, ours, option);
    if (!state) {
        const bool agreed = verb == DO && option == TELOPT_ECHO && telnet->hiding_input;
        if (wanted && !agreed) {
            send_verb(out, ours ? WONT : DONT, option);
        }
        return;
    }
    if (*state == (wanted ? OPTION_OFF : OPTION_ON)) {
        send_verb(out, ours ? (wanted ? WILL : WONT) : (wanted ? DO : DONT), option);
    }
    if (option == TELOPT_TTYPE && wanted && *state != OPTION_ON) {
        buffer_append(out, (uint8_t[]){IAC, SB, TELOPT_TTYPE, TELQUAL_SEND, IAC, SE}, 6);
    }
    *state = wanted ? OPTION_ON : OPTION_OFF;
    telnet->revision++;
}

static bool names_terminal(const uint8_t *name, size_t length, const char *terminal) {
    return length == strlen(terminal) && strncasecmp((const char *)name, terminal, length) == 0;
}

static void finish_subnegotiation(Telnet *telnet) {
    const uint8_t *bytes = telnet->subnegotiation;
    const size_t length = telnet->subnegotiation_length;
    telnet->revision++;
    if (length == 5 && bytes[0] == TELOPT_NAWS) {
        telnet->width = (uint16_t)(bytes[1] << 8U | bytes[2]);
        telnet->height = (uint16_t)(bytes[3] << 8U | bytes[4]);
    } else if (length > 2 && length <= TELNET_SUBNEGOTIATION_LIMIT && bytes[0] == TELOPT_TTYPE &&
               bytes[1] == TELQUAL_IS) {
        telnet->has_colour = !names_terminal(bytes + 2, length - 2, "dumb") &&
                             !names_terminal(bytes + 2, length - 2, "unknown");
    }
}

static void add_to_subnegotiation(Telnet *telnet, uint8_t byte) {
    if (telnet->subnegotiation_length < TELNET_SUBNEGOTIATION_LIMIT) {
        telnet->subnegotiation[telnet->subnegotiation_length++] = byte;
    } else {
        telnet->subnegotiation_length = TELNET_SUBNEGOTIATION_LIMIT + 1;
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
        telnet->subnegotiation_length = 0;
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
        negotiate(telnet, telnet->verb, byte, out);
        break;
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
        if (byte == SE) {
            finish_subnegotiation(telnet);
        }
        return receive_command(telnet, byte, out);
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
    buffer_append(out, (uint8_t[]){IAC, telnet->end_of_record == OPTION_ON ? EOR : GA}, 2);
}
