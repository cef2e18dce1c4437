// The telnet protocol (RFC 854), with ECHO, TTYPE and MTTS, EOR, NAWS, CHARSET, MSSP, MCCP2,
// GMCP, MSDP, MXP and NEW-ENVIRON. This only negotiates MCCP2; the connection compresses.
//
// The state is a plain struct and input comes a byte at a time, so how the bytes were split into
// packets can make no difference. Nothing ever waits for the client to answer.
#pragma once

#include "terminal.h"

enum { TELNET_SUBNEGOTIATION_LIMIT = 8192 };

typedef enum TelnetOption {
    OPTION_END_OF_RECORD,
    OPTION_WINDOW_SIZE,
    OPTION_TERMINAL_TYPE,
    OPTION_CHARSET,
    OPTION_STATUS, // MSSP
    OPTION_COMPRESSION,
    OPTION_GMCP,
    OPTION_BINARY, // from the client, or else telnet takes some bytes of UTF-8 for control keys
    OPTION_MSDP,
    OPTION_LINKS,         // MXP
    OPTION_ENVIRONMENT,   // NEW-ENVIRON, for the language
    OPTION_THEIR_CHARSET, // the client may make the request
    OPTION_COUNT,
} TelnetOption;

// What telnet_receive returns in place of a byte of text.
typedef enum TelnetEvent {
    TELNET_NOTHING = -1,
    TELNET_ERASE_CHARACTER = -2,
    TELNET_ERASE_LINE = -3,
    TELNET_STATUS_WANTED = -4,
    TELNET_GMCP = -5, // the message follows the option's code in `subnegotiation`
    TELNET_MSDP = -6, // likewise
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
    Buffer subnegotiation; // one past the limit for one that is too long, and is ignored

    OptionState options[OPTION_COUNT];
    bool hiding_input;
    bool has_compressed; // it was agreed once, and cannot be again
    bool awaits_charset; // our request is unanswered, and so wins over one of the client's
    uint8_t names_given; // by TTYPE
    Terminal terminal;

    uint32_t revision; // goes up when any of those may have changed
} Telnet;

static inline bool telnet_has(const Telnet *telnet, TelnetOption option) {
    return telnet->options[option] == OPTION_ON;
}

// Each of these appends to `out` what must be sent.
void telnet_start(Telnet *telnet, Buffer *out);

// Returns a byte of text, or a TelnetEvent.
int telnet_receive(Telnet *telnet, uint8_t byte, Buffer *out);

// Asks the client to stop or resume showing what is typed.
void telnet_hide_input(Telnet *telnet, bool hide, Buffer *out);

// Marks the end of a prompt.
void telnet_end_prompt(const Telnet *telnet, Buffer *out);

// Appends a subnegotiation. The text is UTF-8, and so has no IAC in it.
void telnet_subnegotiate(TelnetOption option, const char *text, Buffer *out);
