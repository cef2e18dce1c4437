// A port that the server has opened is named for its service and for the setting that asked for it,
// so the next process can tell whether it is still wanted.
#include "ports.h"

#include "base/text.h"
#include "net/address.h"

#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

// This is in the name of a port that the server has opened, and never in a socket unit's.
#define OWN_MARK '='

static const char *const service_names[] = {"telnet", "tls", "web", "metrics", NULL};

Service port_service(const Descriptor *port) {
    Descriptor copy = *port;
    *strchrnul(copy.name, OWN_MARK) = '\0';
    const int service = text_index(service_names, copy.name);
    return service < 0 ? SERVICE_TELNET : (Service)service;
}

typedef struct WantedPort {
    const char *endpoint;
    Descriptor port;
} WantedPort;

static void add_wanted(const Descriptor *ports, Service service, Words endpoints,
                       WantedPort **wants) {
    EACH_IN (port, ports) {
        if (port_service(port) == service && !strchr(port->name, OWN_MARK)) {
            return; // a socket unit has given this service its port
        }
    }
    EACH (endpoint, endpoints) {
        WantedPort wanted = {.endpoint = *endpoint};
        const Digest digest = digest_of_text(*endpoint);
        snprintf(wanted.port.name, sizeof wanted.port.name, "%s%c%.*s", service_names[service],
                 OWN_MARK, CLIPPED(digest.hex, 8));
        arrput(*wants, wanted);
    }
}

// Whether a port that was handed over stays. If so, it need not be opened.
static bool is_kept(const Descriptor *port, WantedPort *wants) {
    bool kept = !strchr(port->name, OWN_MARK);
    EACH_IN (wanted, wants) {
        if (strcmp(wanted->port.name, port->name) == 0) {
            wanted->endpoint = NULL;
            kept = true;
        }
    }
    return kept;
}

// A port that is shut down keeps its address and can listen again, but is in nobody's way.
static void make_way(const WantedPort *wanted, const Descriptor *retired) {
    EACH_IN (port, retired) {
        Buffer endpoint = {0};
        address_describe(port->number, &endpoint);
        if (strcmp(strrchr(endpoint.bytes, ':'), strrchr(wanted->endpoint, ':')) == 0) {
            shutdown(port->number, SHUT_RDWR);
        }
        buffer_free(&endpoint);
    }
}

static bool open_wanted(WantedPort *wanted, Descriptor **opened, Error *error) {
    int *sockets = NULL;
    const bool good = address_listen(wanted->endpoint, &sockets, error);
    EACH_IN (socket, sockets) {
        wanted->port.number = *socket;
        arrput(*opened, wanted->port);
    }
    arrfree(sockets);
    if (!good) {
        return error_set(error, "cannot listen on %s: %s", wanted->endpoint, error->text);
    }
    return true;
}

static void close_all(const Descriptor *ports) {
    EACH_IN (port, ports) {
        shutdown(port->number, SHUT_RDWR);
        close(port->number);
        handover_drop(port->name);
    }
}

bool ports_arrange(Handover *handover, const Settings *settings, Error *error) {
    WantedPort *wants = NULL;
    const char *others[SERVICE_COUNT] = {NULL, settings->tls_listen, settings->web_listen,
                                         settings->metrics_listen};
    add_wanted(handover->ports, SERVICE_TELNET, settings->listen, &wants);
    for (Service service = SERVICE_TLS; service < SERVICE_COUNT; service++) {
        add_wanted(handover->ports, service, (Words){&others[service], *others[service] != '\0'},
                   &wants);
    }
    Descriptor *ports = NULL;
    Descriptor *retired = NULL;
    Descriptor *opened = NULL;
    EACH_IN (port, handover->ports) {
        Descriptor **list = is_kept(port, wants) ? &ports : &retired;
        address_tune(port->number);
        arrput(*list, *port);
    }
    bool good = true;
    EACH_IN (wanted, wants) {
        if (good && wanted->endpoint) {
            make_way(wanted, retired);
            good = open_wanted(wanted, &opened, error);
        }
    }
    close_all(good ? retired : opened);
    const Descriptor *staying = good ? opened : retired;
    EACH_IN (port, staying) {
        listen(port->number, SOMAXCONN);
        handover_keep(port);
        arrput(ports, *port);
    }
    arrfree(wants);
    arrfree(retired);
    arrfree(opened);
    arrfree(handover->ports);
    handover->ports = ports;
    return good;
}
