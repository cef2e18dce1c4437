// Ranges of IPv4 and IPv6 addresses, written as "192.0.2.0/24".
#pragma once

#include <stdbool.h>

enum { NETWORK_SIZE = 52 };

// Reads a range or an address, and writes the range in its one proper form. An IPv6 address stands
// for its /64, since one household has them all.
bool network_parse(const char *text, char network[NETWORK_SIZE]);

// Whether an address is in a range. False if either is malformed.
bool network_has(const char *network, const char *address);
