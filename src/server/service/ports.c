// A port that the server has opened is named for its service and for the setting that asked for it,
// so the next process can tell whether it is still wanted.
#include "ports.h"

#include "base/text.h"
#include "net/address.h"

#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#define OWN '='

static const char *const service_names[SERVICE_COUNT] = {"telnet", "tls", "web", "metrics"};

Service port_service(const Descriptor *port) {
    const size_t length = strcspn(port->name, (const char[]){OWN, '\0'});
    Service service = SERVICE_COUNT - 1;
    while (service > SERVICE_TELNET && (strlen(service_names[service]) != length ||
                                        strncmp(port->name, service_names[service], length) != 0)) {
        service--;
    }
    return service;
}

typedef struct Want {
    const char *endpoint;
    Descriptor port;
} Want;

static void add_wants(const Descriptor *ports, Service service, Words endpoints, Want **wants) {
    EACH_IN (port, ports) {
        if (port_service(port) == service && !strchr(port->name, OWN)) {
            endpoints.count = 0;
        }
    }
    EACH (endpoint, endpoints) {
        Want want = {.endpoint = *endpoint};
        const Digest digest = digest_of_text(*endpoint);
        snprintf(want.port.name, sizeof want.port.name, "%s%c%.*s", service_names[service], OWN,
                 CLIPPED(digest.hex, 8));
        arrput(*wants, want);
    }
}

// Crosses the port off the wants.
static bool is_kept(const Descriptor *port, Want *wants) {
    bool kept = !strchr(port->name, OWN);
    EACH_IN (want, wants) {
        if (strcmp(want->port.name, port->name) == 0) {
            want->endpoint = NULL;
            kept = true;
        }
    }
    return kept;
}

// A port that is shut down keeps its address and can listen again, but is in nobody's way.
static void make_way(const Want *want, const Descriptor *retired) {
    EACH_IN (port, retired) {
        Buffer endpoint = {0};
        address_describe(port->number, &endpoint);
        if (strcmp(strrchr(endpoint.bytes, ':'), strrchr(want->endpoint, ':')) == 0) {
            shutdown(port->number, SHUT_RDWR);
        }
        buffer_free(&endpoint);
    }
}

static bool open_want(Want *want, Descriptor **opened, Error *error) {
    int *sockets = NULL;
    Error cause;
    const bool good = address_listen(want->endpoint, &sockets, &cause);
    EACH_IN (socket, sockets) {
        want->port.number = *socket;
        arrput(*opened, want->port);
    }
    arrfree(sockets);
    if (!good) {
        return error_set(error, "cannot listen on %s: %s", want->endpoint, cause.text);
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
    Want *wants = NULL;
    const char *others[SERVICE_COUNT] = {NULL, settings->tls_listen, settings->web_listen,
                                         settings->metrics_listen};
    add_wants(handover->ports, SERVICE_TELNET, settings->listen, &wants);
    for (Service service = SERVICE_TLS; service < SERVICE_COUNT; service++) {
        add_wants(handover->ports, service, (Words){&others[service], *others[service] != '\0'},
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
    EACH_IN (want, wants) {
        if (good && want->endpoint) {
            make_way(want, retired);
            good = open_want(want, &opened, error);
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
