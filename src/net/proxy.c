#include "net/proxy.h"

#include <arpa/inet.h>
#include <errno.h>
#include <string.h>
#include <sys/param.h>

#define TEXT_START "PROXY "
#define BINARY_START "\r\n\r\n\0\r\nQUIT\n"

enum { TEXT_LIMIT = 107 };

// In the binary form: the places of its fields, and their values.
enum { AT_COMMAND = 12, AT_FAMILY = 13, AT_LENGTH = 14, AT_ADDRESSES = 16 };
enum { COMMAND_LOCAL = 0x20, COMMAND_PROXY = 0x21, TCP_4 = 0x11, TCP_6 = 0x21 };

static bool could_begin(const ProxyHeader *header, const char *start, size_t length) {
    return memcmp(header->bytes, start, MIN(header->length, length)) == 0;
}

// Returns how long the header is at least, going by what has come; SIZE_MAX if it is none.
static size_t least_length(const ProxyHeader *header) {
    const uint8_t *bytes = header->bytes;
    if (could_begin(header, TEXT_START, strlen(TEXT_START))) {
        const bool ended = header->length > 0 && bytes[header->length - 1] == '\n';
        return header->length < TEXT_LIMIT || ended ? header->length + !ended : SIZE_MAX;
    }
    if (!could_begin(header, BINARY_START, AT_COMMAND)) {
        return SIZE_MAX;
    }
    if (header->length < AT_ADDRESSES) {
        return header->length + 1;
    }
    return AT_ADDRESSES + (size_t)(bytes[AT_LENGTH] << 8U | bytes[AT_LENGTH + 1]);
}

static bool take_text(ProxyHeader *header, Peer *peer) {
    char *rest = (char *)header->bytes + strlen(TEXT_START);
    const char *family = strsep(&rest, " \r");
    const char *address = strsep(&rest, " ");
    if (strcmp(family, "UNKNOWN") == 0) {
        return true;
    }
    return (strcmp(family, "TCP4") == 0 || strcmp(family, "TCP6") == 0) && rest &&
           peer_set_proxied(peer, address);
}

// A proxy's own check of our health is "local", and names nobody.
static bool take_binary(const ProxyHeader *header, Peer *peer) {
    const uint8_t command = header->bytes[AT_COMMAND];
    const uint8_t family = header->bytes[AT_FAMILY];
    if (command != COMMAND_PROXY || (family != TCP_4 && family != TCP_6)) {
        return command == COMMAND_PROXY || command == COMMAND_LOCAL;
    }
    const size_t size = family == TCP_4 ? sizeof(struct in_addr) : sizeof(struct in6_addr);
    char address[INET6_ADDRSTRLEN];
    inet_ntop(family == TCP_4 ? AF_INET : AF_INET6, header->bytes + AT_ADDRESSES, address,
              sizeof address);
    return header->length >= AT_ADDRESSES + 2 * size && peer_set_proxied(peer, address);
}

ProxyResult proxy_read(ProxyHeader *header, int socket, Peer *peer) {
    for (size_t least = 0; (least = least_length(header)) > header->length;) {
        if (least > sizeof header->bytes) {
            return PROXY_BAD;
        }
        const ssize_t got = recv(socket, header->bytes + header->length, least - header->length, 0);
        if (got <= 0) {
            return got < 0 && errno == EAGAIN ? PROXY_UNFINISHED : PROXY_BAD;
        }
        header->length += (size_t)got;
    }
    const bool good =
        header->bytes[0] == *TEXT_START ? take_text(header, peer) : take_binary(header, peer);
    return good ? PROXY_DONE : PROXY_BAD;
}
