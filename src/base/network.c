#include "base/network.h"

#include "base/text.h"

#include <arpa/inet.h>
#include <limits.h>
#include <string.h>

bool network_parse(const char *text, char network[NETWORK_SIZE]) {
    static const char mapped[] = "::ffff:"; // how some logs write an IPv4 address
    char address[INET6_ADDRSTRLEN];
    if (text_starts_with(text, mapped) && strchr(text, '.')) {
        text += strlen(mapped);
    }
    const char *slash = strchrnul(text, '/');
    snprintf(address, sizeof address, "%.*s", (int)(slash - text), text);
    const bool six = strchr(address, ':');
    const int family = six ? AF_INET6 : AF_INET;
    const int64_t width = six ? 128 : 32;
    int64_t prefix = six ? 64 : 32;
    uint8_t bytes[sizeof(struct in6_addr)];
    if (inet_pton(family, address, bytes) != 1 ||
        (*slash && (!text_to_integer(slash + 1, &prefix) || prefix < 0 || prefix > width))) {
        return false;
    }
    for (int64_t bit = prefix; bit < width; bit++) {
        bytes[bit / CHAR_BIT] &= (uint8_t) ~(0x80U >> bit % CHAR_BIT);
    }
    snprintf(network, NETWORK_SIZE, "%s/%d", inet_ntop(family, bytes, address, sizeof address),
             (int)prefix);
    return true;
}

bool network_has(const char *network, const char *address) {
    const char *prefix = strchr(network, '/');
    char own[NETWORK_SIZE];
    return prefix && snprintf(own, sizeof own, "%s%s", address, prefix) < NETWORK_SIZE &&
           network_parse(own, own) && strcmp(own, network) == 0;
}
