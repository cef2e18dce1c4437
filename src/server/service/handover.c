#include "handover.h"

#include "base/array.h"
#include "base/log.h"

#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <systemd/sd-daemon.h>
#include <unistd.h>

#define NOTES "notes"

static json_t *take_notes(int file) {
    Buffer text = {0};
    char chunk[16384];
    for (ssize_t length = 0; (length = pread(file, chunk, sizeof chunk, (off_t)text.length)) > 0;) {
        buffer_append(&text, chunk, (size_t)length);
    }
    json_t *notes = ftruncate(file, 0) == 0 ? json_loads(buffer_text(&text), 0, NULL) : NULL;
    buffer_free(&text);
    return notes;
}

// Returns a socket's option; 0 if the descriptor is not a socket.
static int option_of(int socket, int option) {
    int value = 0;
    getsockopt(socket, SOL_SOCKET, option, &value, &(socklen_t){sizeof value});
    return value;
}

Handover handover_receive(void) {
    Handover handover = {0};
    char **names = NULL;
    const int count = sd_listen_fds_with_names(true, &names);
    for (int i = 0; i < count; i++) {
        Descriptor given = {.number = SD_LISTEN_FDS_START + i};
        snprintf(given.name, sizeof given.name, "%s", names[i]);
        if (option_of(given.number, SO_PROTOCOL) == IPPROTO_TCP) {
            Descriptor **list =
                option_of(given.number, SO_ACCEPTCONN) ? &handover.ports : &handover.connections;
            arrput(*list, given);
        } else {
            if (strcmp(names[i], NOTES) == 0 && !handover.notes) {
                handover.notes = take_notes(given.number);
            } else {
                log_write(LOG_WARNING, "the descriptor '%s' is no TCP socket, and is not used",
                          names[i]);
            }
            close(given.number);
            handover_drop(names[i]);
        }
        free(names[i]);
    }
    free(names);
    return handover;
}

bool handover_has_manager(void) {
    return getenv("NOTIFY_SOCKET") != NULL;
}

void handover_keep(const Descriptor *descriptor) {
    char message[sizeof "FDSTORE=1\nFDNAME=" + DESCRIPTOR_NAME_SIZE];
    snprintf(message, sizeof message, "FDSTORE=1\nFDNAME=%s", descriptor->name);
    sd_pid_notify_with_fds(0, false, message, &descriptor->number, 1);
}

void handover_drop(const char *name) {
    sd_notifyf(false, "FDSTOREREMOVE=1\nFDNAME=%s", name);
}

// The number is -1 if the notes cannot be written; the next process then goes on as after a crash.
static Descriptor write_notes(const Handover *handover) {
    Descriptor notes = {memfd_create(NOTES, MFD_CLOEXEC), NOTES};
    char *text = json_dumps(handover->notes, JSON_COMPACT);
    if (!text || write(notes.number, text, strlen(text)) != (ssize_t)strlen(text)) {
        log_write(LOG_WARNING, "input and output that were waiting are lost: %s", strerror(errno));
        close(notes.number);
        notes.number = -1;
    }
    free(text);
    return notes;
}

void handover_leave(const Handover *handover) {
    const Descriptor notes = write_notes(handover);
    if (notes.number >= 0) {
        handover_keep(&notes);
    }
}

static int by_number(const void *one, const void *other) {
    return ((const Descriptor *)one)->number - ((const Descriptor *)other)->number;
}

static void set_number(const char *variable, long value) {
    char text[32];
    snprintf(text, sizeof text, "%ld", value);
    setenv(variable, text, true);
}

// Renumbers the descriptors as systemd would. Taken in order, each moves down onto a free number.
static void pass_descriptors(Descriptor *all) {
    Buffer names = {0};
    ARRAY_SORT(all, by_number);
    EACH_IN (each, all) {
        const int place = SD_LISTEN_FDS_START + (int)(each - all);
        if (place != each->number) {
            dup2(each->number, place);
            close(each->number);
        }
        fcntl(place, F_SETFD, 0);
        buffer_printf(&names, "%s%s", each > all ? ":" : "", each->name);
    }
    set_number("LISTEN_PID", getpid());
    set_number("LISTEN_FDS", (long)arrlenu(all));
    setenv("LISTEN_FDNAMES", buffer_text(&names), true);
    buffer_free(&names);
}

void handover_execute(const Handover *handover, char *const *arguments, Error *error) {
    Descriptor *all = NULL;
    const Descriptor notes = write_notes(handover);
    if (notes.number >= 0) {
        arrput(all, notes);
    }
    EACH_IN (port, handover->ports) {
        arrput(all, *port);
    }
    // A connection's name follows from its socket, and a variable can have only 128 kB.
    EACH_IN (connection, handover->connections) {
        arrput(all, ((Descriptor){connection->number, "c"}));
    }
    pass_descriptors(all);
    arrfree(all);
    execvp(arguments[0], arguments);
    log_write(LOG_ERROR, "%s cannot be run, so the program stays as it is: %s", arguments[0],
              strerror(errno));
    execv("/proc/self/exe", arguments);
    error_set(error, "the program cannot be run again: %s", strerror(errno));
}

void handover_free(Handover *handover) {
    arrfree(handover->ports);
    arrfree(handover->connections);
    json_decref(handover->notes);
    handover->notes = NULL;
}
