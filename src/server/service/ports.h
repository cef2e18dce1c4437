// The listening sockets.
#pragma once

#include "handover.h"
#include "server/settings.h"

typedef enum Service {
    SERVICE_TELNET,
    SERVICE_TLS,
    SERVICE_WEB,
    SERVICE_METRICS,
    SERVICE_COUNT
} Service;

// Makes the ports those that the settings ask for, keeping any that were handed over. A socket
// unit's stand in for a setting: those named "tls", "web" or "metrics" for that `_listen`, and any
// others for `listen`. If one cannot be had, all stay as they were.
bool ports_arrange(Handover *handover, const Settings *settings, Error *error);

Service port_service(const Descriptor *port);
