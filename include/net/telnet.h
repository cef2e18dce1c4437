// The telnet protocol (RFC 854), with ECHO, TTYPE, EOR and NAWS.
//
// The state is a plain struct and input comes a byte at a time, so how the bytes were split into
// packets can make no difference. Nothing ever waits for the client to answer.
#pragma once

#include "base/buffer.h"

#include <stdbool.h>
#include <stdint.h>

enum { TELNET_SUBNEGOTIATION_LIMIT = 64 };

// What telnet_receive returns in place of a byte of text.
typedef enum TelnetEvent {
    TELNET_NOTHING = -1,
    TELNET_ERASE_CHARACTER = -2,
    TELNET_ERASE_LINE = -3,
} TelnetEvent;

typedef enum TelnetState {
    TELNET_IN_TEXT,
    TELNET_AFTER_IAC,
    TELNET_AFTER_VERB,
    TELNET_IN_SUBNEGOTIATION,
    TELNET_IN_SUBNEGOTIATION_AFTER_IAC,
} TelnetState;

typedef enum OptionState { OPTION_OFF, OPTION_ASKED, OPTION_ON } OptionState;

typedef struct Telnet {
    TelnetState state;
    uint8_t verb;
    uint8_t subnegotiation[TELNET_SUBNEGOTIATION_LIMIT];
    size_t subnegotiation_length; // one past the limit for one that is too long, and is ignored

    OptionState end_of_record;
    OptionState window_size;
    OptionState terminal_type;
    bool hiding_input;

    // What the client has said of itself.
    uint16_t width; // 0 when unknown
    uint16_t height;
    bool has_colour;

    uint32_t revision; // goes up when an option or any of those may have changed
} Telnet;

// Each of these appends to `out` what must be sent.
void telnet_start(Telnet *telnet, Buffer *out);

// Returns a byte of text, or a TelnetEvent.
int telnet_receive(Telnet *telnet, uint8_t byte, Buffer *out);

// Asks the client to stop or resume showing what is typed.
void telnet_hide_input(Telnet *telnet, bool hide, Buffer *out);

// Marks the end of a prompt.
void telnet_end_prompt(const Telnet *telnet, Buffer *out);
