#include "net/address.h"

#include "base/array.h"
#include "base/text.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <string.h>
#include <unistd.h>

// A socket unit's port may take both families, and then shows an IPv4 address inside an IPv6 one.
static void name_peer(int family, void *address, Peer *peer) {
    struct in6_addr *six = address;
    if (family == AF_INET || IN6_IS_ADDR_V4MAPPED(six)) {
        inet_ntop(AF_INET, family == AF_INET ? address : &six->s6_addr32[3], peer->address,
                  sizeof peer->address);
        memcpy(peer->network, peer->address, sizeof peer->network);
    } else {
        inet_ntop(AF_INET6, six, peer->address, sizeof peer->address);
        memset(six->s6_addr + sizeof *six / 2, 0, sizeof *six / 2);
        inet_ntop(AF_INET6, six, peer->network, sizeof peer->network);
    }
}

bool peer_of(int socket, Peer *peer) {
    union {
        struct sockaddr any;
        struct sockaddr_in four;
        struct sockaddr_in6 six;
    } far = {.six = {0}};
    uint64_t cookie = 0;
    if (getpeername(socket, &far.any, &(socklen_t){sizeof far}) != 0) {
        return false;
    }
    peer->proxied = false;
    name_peer(far.any.sa_family,
              far.any.sa_family == AF_INET ? (void *)&far.four.sin_addr : &far.six.sin6_addr, peer);
    getsockopt(socket, SOL_SOCKET, SO_COOKIE, &cookie, &(socklen_t){sizeof cookie});
    snprintf(peer->socket, sizeof peer->socket, "%" PRIx64 " %s %u", cookie, peer->address,
             (unsigned)ntohs(far.four.sin_port));
    return true;
}

bool peer_set_proxied(Peer *peer, const char *address) {
    struct in6_addr bytes;
    const int family = strchr(address, ':') ? AF_INET6 : AF_INET;
    if (inet_pton(family, address, &bytes) != 1) {
        return false;
    }
    name_peer(family, &bytes, peer);
    peer->proxied = true;
    return true;
}

bool peer_at(const char *address, Peer *peer) {
    if (!peer_set_proxied(peer, address)) {
        return false;
    }
    *peer->socket = '\0';
    peer->proxied = false;
    return true;
}

void address_tune(int socket) {
    const int on = 1;
    fcntl(socket, F_SETFL, O_NONBLOCK);
    setsockopt(socket, SOL_SOCKET, SO_KEEPALIVE, &on, sizeof on);
    setsockopt(socket, SOL_SOCKET, SO_OOBINLINE, &on, sizeof on); // telnet's "synch"
    setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
}

// Returns a listening socket, or -1 with errno set.
static int listen_on(const struct addrinfo *address) {
    const int on = 1;
    const int descriptor = socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (descriptor < 0) {
        return -1;
    }
    address_tune(descriptor);
    setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    if (address->ai_family == AF_INET6) {
        setsockopt(descriptor, IPPROTO_IPV6, IPV6_V6ONLY, &on, sizeof on);
    }
    if (bind(descriptor, address->ai_addr, address->ai_addrlen) == 0 &&
        listen(descriptor, SOMAXCONN) == 0) {
        return descriptor;
    }
    const int cause = errno;
    close(descriptor);
    errno = cause;
    return -1;
}

// A family that this machine lacks is passed over, so long as some address can be used.
static bool listen_on_all(const struct addrinfo *addresses, int **sockets, Error *error) {
    const size_t before = arrlenu(*sockets);
    for (const struct addrinfo *address = addresses; address; address = address->ai_next) {
        const int descriptor = listen_on(address);
        if (descriptor >= 0) {
            arrput(*sockets, descriptor);
        } else if (errno != EAFNOSUPPORT && errno != EADDRNOTAVAIL) {
            return error_set(error, "%s", strerror(errno));
        }
    }
    if (arrlenu(*sockets) <= before) {
        return error_set(error, "%s", strerror(errno));
    }
    return true;
}

bool address_is_endpoint(const char *endpoint, Error *error) {
    const char *colon = strrchr(endpoint, ':');
    int64_t port = 0;
    if (!colon || !text_to_integer(colon + 1, &port) || port < 0 || port > UINT16_MAX) {
        return error_set(error, "expected HOST:PORT, with a port up to %d, not '%.*s'", UINT16_MAX,
                         CLIPPED(endpoint, 80));
    }
    return true;
}

bool address_listen(const char *endpoint, int **sockets, Error *error) {
    if (!address_is_endpoint(endpoint, error)) {
        return false;
    }
    const char *colon = strrchr(endpoint, ':');
    const size_t bracket = endpoint[0] == '[' && colon[-1] == ']';
    Buffer host = {0};
    buffer_append(&host, endpoint + bracket, (size_t)(colon - endpoint) - 2 * bracket);
    const bool everywhere = host.length == 0 || strcmp(host.bytes, "*") == 0;

    const struct addrinfo hints = {.ai_flags = AI_PASSIVE, .ai_socktype = SOCK_STREAM};
    struct addrinfo *addresses = NULL;
    const int failure = getaddrinfo(everywhere ? NULL : host.bytes, colon + 1, &hints, &addresses);
    buffer_free(&host);
    if (failure) {
        return error_set(error, "%s", gai_strerror(failure));
    }
    const bool listening = listen_on_all(addresses, sockets, error);
    freeaddrinfo(addresses);
    return listening;
}

void address_describe(int socket, Buffer *out) {
    struct sockaddr_storage address = {0};
    socklen_t length = sizeof address;
    char host[NI_MAXHOST] = "";
    char port[NI_MAXSERV] = "";
    getsockname(socket, (struct sockaddr *)&address, &length);
    getnameinfo((struct sockaddr *)&address, length, host, sizeof host, port, sizeof port,
                NI_NUMERICHOST | NI_NUMERICSERV);
    buffer_printf(out, address.ss_family == AF_INET6 ? "[%s]:%s" : "%s:%s", host, port);
}
