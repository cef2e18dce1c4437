#include "sessions.h"

#include "base/log.h"
#include "net/connection.h"
#include "net/proxy.h"
#include "world/time/cost.h"

#include <assert.h>
#include <fcntl.h>
#include <string.h>
#include <sys/param.h>

#define BURST SECONDS(2)
#define DRAIN_WAIT SECONDS(5)

// In microseconds: the time that counts as one command, and the price of sending to one player.
enum { COMMAND_TIME = 1000, COST_OF_SENDING = 5, LONG_TURN = 10000 };

enum { TURNS_AT_ONCE = 64 };

// How many connections can be waiting for a PROXY header, and for how long.
enum { ARRIVALS_LIMIT = 512, HEADER_SECONDS = 5 };

// A network is kept while it has sessions or a debt, so that connecting again clears nothing.
typedef struct Network {
    Sessions *owner;
    char name[INET6_ADDRSTRLEN];
    int32_t sessions;
    Rate debt; // the greatest that a session has left
    Timer timer;
} Network;

struct Session {
    Sessions *sessions;
    Network *network;
    Connection connection;
    Link *link;
    Timer timer; // for the next turn that the rate allows, or for giving up on unsent output
    Rate rate;
    bool active;
    bool warned; // of the rate, since the queue was last empty
    bool interjected;
    bool draining; // it is finished, and has DRAIN_WAIT to take its last output
};

static void activate(void *owner) {
    Session *session = owner;
    if (!session->active) {
        session->active = true;
        arrput(session->sessions->active, session);
    }
}

static const char *reason_to_refuse(const Sessions *sessions, const Network *network) {
    const Settings *settings = &sessions->game->settings;
    if (settings->max_connections > 0 &&
        id_table_count(&sessions->all) >= (size_t)settings->max_connections) {
        return "The game is full: it has too many connections. Please try again later.\r\n";
    }
    if (network && settings->connections_per_address > 0 &&
        network->sessions >= settings->connections_per_address) {
        return "There are too many connections from your address.\r\n";
    }
    return NULL;
}

// A service manager keeps a socket under the socket's cookie.
static Descriptor descriptor_of(int socket, const Peer *peer) {
    Descriptor descriptor = {.number = socket};
    snprintf(descriptor.name, sizeof descriptor.name, "%.*s", (int)strcspn(peer->socket, " "),
             peer->socket);
    return descriptor;
}

static void forget_network(World *world, void *subject) {
    Network *network = subject;
    assert(network->sessions == 0);
    timer_cancel(world, &network->timer);
    table_remove(&network->owner->networks, network->name);
    free(network);
}

static void leave_network(const Session *session) {
    World *world = session->sessions->game->world;
    Network *network = session->network;
    network->debt.paid_to = MAX(network->debt.paid_to, session->rate.paid_to);
    if (--network->sessions == 0) {
        timer_set(world, &network->timer, world->now + rate_debt(network->debt, world->now),
                  forget_network, network);
    }
}

static void end_wait(World *world, void *session) {
    (void)world;
    link_mark_dirty(((Session *)session)->link);
}

// Past its burst, a session has no turn until it has paid. Returns whether it must wait.
static bool throttle_session(Session *session) {
    World *world = session->sessions->game->world;
    const Milliseconds wait = rate_debt(session->rate, world->now) - BURST;
    if (wait > 0) {
        timer_set(world, &session->timer, world->now + wait, end_wait, session);
    }
    return wait > 0;
}

// The caller gives the session its link.
static Session *open_session(Sessions *sessions, Carrier carrier, const Peer *peer) {
    Network *network = table_get(&sessions->networks, peer->network);
    if (!network) {
        network = memory_allocate(sizeof *network);
        network->owner = sessions;
        memcpy(network->name, peer->network, sizeof network->name);
        table_put(&sessions->networks, network->name, network);
    }
    network->sessions++;
    timer_cancel(sessions->game->world, &network->timer);
    Session *session = memory_allocate(sizeof *session);
    *session = (Session){.sessions = sessions, .network = network, .rate = network->debt};
    throttle_session(session);
    id_table_put(&sessions->all, (uintptr_t)session, session);
    sessions->game->metrics.connections++;
    connection_open(&session->connection, sessions->base, carrier, activate, session);
    return session;
}

// Only a bare socket can outlive the process, so only that goes to the service manager.
static Session *admit(Sessions *sessions, Carrier carrier, Peer peer, Terminal terminal) {
    world_read_clock(sessions->game->world, sessions->clock);
    const char *refusal = reason_to_refuse(sessions, table_get(&sessions->networks, peer.network));
    if (refusal) {
        connection_refuse(carrier, refusal);
        return NULL;
    }
    const Descriptor descriptor = descriptor_of(carrier.socket, &peer);
    if (carrier.stream) {
        snprintf(peer.socket, sizeof peer.socket, STREAM_KEY "%zu", sessions->streams++);
    } else {
        handover_keep(&descriptor);
    }
    Session *session = open_session(sessions, carrier, &peer);
    session->connection.client.telnet.terminal = terminal;
    client_start_telnet(&session->connection.client);
    session->link =
        link_open(&sessions->game->link_set, &session->connection.client, &peer, session);
    return session;
}

static void admit_socket(Sessions *sessions, int socket, bool tls, const Peer *peer) {
    Certificate *certificate = sessions->game->certificate;
    if (tls && !certificate) {
        connection_hang_up(socket);
        return;
    }
    Stream *stream = tls ? stream_from_socket(sessions->base, socket, certificate) : NULL;
    admit(sessions, (Carrier){socket, stream}, *peer, (Terminal){0});
}

// A connection from a proxy, whose header is being read.
typedef struct Arrival {
    Sessions *sessions;
    struct event *readable;
    bool tls;
    Peer peer;
    ProxyHeader header;
} Arrival;

static void end_arrival(Arrival *arrival, bool admitted) {
    const int socket = event_get_fd(arrival->readable);
    ARRAY_REMOVE(arrival->sessions->arrivals, arrival);
    event_free(arrival->readable);
    if (admitted) {
        admit_socket(arrival->sessions, socket, arrival->tls, &arrival->peer);
    } else {
        connection_refuse((Carrier){socket, NULL}, "A PROXY header was expected.\r\n");
    }
    free(arrival);
}

static void read_header(int socket, short events, void *context) {
    Arrival *arrival = context;
    const ProxyResult result =
        events & EV_READ ? proxy_read(&arrival->header, socket, &arrival->peer) : PROXY_BAD;
    if (result != PROXY_UNFINISHED) {
        end_arrival(arrival, result == PROXY_DONE);
    }
}

static void await_header(Sessions *sessions, int socket, bool tls, const Peer *peer) {
    if (arrlenu(sessions->arrivals) == ARRIVALS_LIMIT) {
        end_arrival(sessions->arrivals[0], false);
    }
    Arrival *arrival = memory_allocate(sizeof *arrival);
    *arrival = (Arrival){
        sessions, event_new(sessions->base, socket, EV_READ | EV_PERSIST, read_header, arrival),
        .tls = tls, .peer = *peer};
    arrput(sessions->arrivals, arrival);
    event_add(arrival->readable, &(struct timeval){.tv_sec = HEADER_SECONDS});
}

void sessions_accept(Sessions *sessions, int socket, bool tls) {
    const Settings *settings = &sessions->game->settings;
    Peer peer;
    if (!peer_of(socket, &peer)) {
        connection_hang_up(socket);
    } else if (settings->proxy_protocol && settings_trust(settings, peer.address)) {
        await_header(sessions, socket, tls, &peer);
    } else {
        admit_socket(sessions, socket, tls, &peer);
    }
}

void sessions_accept_browser(Sessions *sessions, Stream *stream, const Peer *peer,
                             Terminal terminal) {
    Session *session = admit(sessions, (Carrier){-1, stream}, *peer, terminal);
    if (session) {
        session->connection.client.is_browser = true;
    }
}

void sessions_adopt(Sessions *sessions, Handover *handover) {
    store_batch_reads(sessions->game->store, true);
    EACH_IN (each, handover->connections) {
        Peer peer;
        if (!peer_of(each->number, &peer)) {
            connection_hang_up(each->number);
            handover_drop(each->name);
            continue;
        }
        // systemd makes what it passes block.
        fcntl(each->number, F_SETFL, O_NONBLOCK);
        link_set_restore_peer(&sessions->game->link_set, &peer);
        Session *session = open_session(sessions, (Carrier){each->number, NULL}, &peer);
        session->link = link_resume(&sessions->game->link_set, &session->connection.client, &peer,
                                    session, json_object_get(handover->notes, peer.socket));
        connection_resume_compressing(&session->connection);
    }
    store_batch_reads(sessions->game->store, false);
    link_set_finish_resuming(&sessions->game->link_set, handover->notes || handover->connections);
    if (handover->connections) {
        log_write(LOG_INFO, "took over %zu connections%s", id_table_count(&sessions->all),
                  handover->notes ? "" : " after a crash");
    }
    arrfree(handover->connections);
    json_decref(handover->notes);
    handover->notes = NULL;
}

// With a handover, the socket is left open and goes there.
static void free_session(Session *session, Handover *handover) {
    Sessions *sessions = session->sessions;
    leave_network(session);
    id_table_remove(&sessions->all, (uintptr_t)session);
    sessions->game->metrics.connections--;
    timer_cancel(sessions->game->world, &session->timer);
    const Peer *peer = link_peer(session->link);
    const bool bare = !session->connection.stream;
    if (handover && link_is_busy(session->link)) {
        connection_interject(&session->connection, "\r\n[The rest of your last line is not done.]");
    }
    if (handover && !bare && !link_is_finished(session->link)) {
        connection_interject(&session->connection, "\r\n[The game is restarting, and everything is "
                                                   "saved. Please reconnect in a moment.]\r\n");
    }
    json_t *note = handover && bare ? link_part(session->link) : NULL;
    if (!note) {
        connection_finish_compressing(&session->connection);
    }
    const Descriptor descriptor = descriptor_of(connection_detach(&session->connection), peer);
    if (handover && note) {
        json_object_set_new(handover->notes, peer->socket, note);
        arrput(handover->connections, descriptor);
    } else if (bare) {
        connection_hang_up(descriptor.number);
        handover_drop(descriptor.name);
    }
    link_free(session->link);
    free(session);
}

// Returns the loop's time so far, with the price of what the end of this pass has yet to do.
static Microseconds time_used(const Sessions *sessions) {
    const Game *game = sessions->game;
    return cost_so_far(game->world) + (Microseconds)arrlenu(game->link_set.dirty) * COST_OF_SENDING;
}

// Others feel one long turn more than many short ones, so what is past LONG_TURN counts thrice. An
// admin, who could stop the game outright, is not kept waiting after a `reload`.
static void charge(Session *session, int commands, Microseconds time) {
    const Game *game = session->sessions->game;
    const int32_t rate = game->settings.commands_per_second;
    if (rate == 0) {
        return;
    }
    const bool admin = link_role(session->link) >= ROLE_ADMIN;
    const Microseconds weighted = admin ? 0 : time + 2 * MAX(time - LONG_TURN, 0);
    const Microseconds cost = MAX((Microseconds)commands * COMMAND_TIME, weighted);
    rate_charge(&session->rate, game->world->now,
                cost * MICROSECONDS(SECONDS(1)) / COMMAND_TIME / rate);
    const bool more = client_has_line(&session->connection.client);
    if (throttle_session(session)) {
        if (more && !session->warned) {
            link_tell(session->link,
                      "[You are sending commands too fast; the rest will wait their turn.]");
        }
        session->warned = true;
    }
    session->warned = session->warned && more;
}

void sessions_password_done(void *link) {
    Session *session = link_owner(link);
    const Microseconds before = time_used(session->sessions);
    link_password_done(link);
    if (link_is_ready(link)) {
        charge(session, 0, time_used(session->sessions) - before);
    }
}

static bool has_work(const Session *session) {
    return link_is_busy(session->link) || client_has_line(&session->connection.client);
}

static bool can_run_line(const Session *session) {
    return link_is_ready(session->link) && has_work(session) && !timer_is_set(&session->timer) &&
           !connection_is_backed_up(&session->connection);
}

// Lines typed before the end are still run, while their replies can be sent.
static bool must_hang_up(const Session *session) {
    const Connection *connection = &session->connection;
    return link_is_ready(session->link) &&
           (connection->broken || (connection->ended && !has_work(session)));
}

void sessions_line_up(Sessions *sessions) {
    EACH_IN (session, sessions->active) {
        arrput(sessions->queue, *session);
    }
    ARRAY_CLEAR(sessions->active);
}

static void take_turn(Session *session) {
    Sessions *sessions = session->sessions;
    session->active = false;
    link_mark_dirty(session->link);
    if (must_hang_up(session)) {
        link_hang_up(session->link);
    } else if (can_run_line(session)) {
        const Microseconds before = time_used(sessions);
        const int commands = link_take_turn(session->link);
        charge(session, commands, time_used(sessions) - before);
    }
}

// All of a group are read, and then all are run, as each system call drives the game's own code out
// of the processor's caches.
size_t sessions_take_turns(Sessions *sessions) {
    const size_t count = MIN(arrlenu(sessions->queue) - sessions->served, TURNS_AT_ONCE);
    if (count == 0) {
        ARRAY_CLEAR(sessions->queue);
        sessions->served = 0;
        return 0;
    }
    Session *const *group = sessions->queue + sessions->served;
    sessions->served += count;
    EACH_OF (session, group, count) {
        connection_receive(&(*session)->connection);
    }
    EACH_OF (session, group, count) {
        take_turn(*session);
    }
    return count;
}

static void stop_draining(World *world, void *subject) {
    Session *session = subject;
    session->connection.broken = true;
    end_wait(world, session);
}

static void release(Session *session) {
    World *world = session->sessions->game->world;
    Connection *connection = &session->connection;
    connection_release(connection);
    session->interjected = false;
    if (can_run_line(session) || must_hang_up(session)) {
        activate(session);
    }
    if (session->active || !link_is_finished(session->link)) {
        return;
    }
    connection_finish_compressing(connection);
    if (connection->broken || connection_is_drained(connection)) {
        free_session(session, NULL);
    } else if (!session->draining) {
        session->draining = true;
        timer_set(world, &session->timer, world->now + DRAIN_WAIT, stop_draining, session);
    }
}

void sessions_release(Sessions *sessions) {
    LinkSet *link_set = &sessions->game->link_set;
    EACH_IN (link, link_set->dirty) {
        link_end_pass(*link);
    }
    EACH_IN (link, link_set->dirty) {
        release(link_owner(*link));
    }
    ARRAY_CLEAR(link_set->dirty);
}

void sessions_announce(Sessions *sessions, const char *text) {
    EACH_OF (entry, sessions->all.entries, id_table_count(&sessions->all)) {
        link_tell(((Session *)entry->value)->link, text);
    }
}

void sessions_interject(Sessions *sessions, const char *text) {
    EACH_OF (entry, sessions->all.entries, id_table_count(&sessions->all)) {
        Session *session = entry->value;
        if (!session->interjected) {
            session->interjected = true;
            connection_interject(&session->connection, text);
        }
    }
}

void sessions_end(Sessions *sessions, Handover *handover) {
    if (handover) {
        handover->notes = json_object();
    }
    while (arrlenu(sessions->arrivals) > 0) {
        end_arrival(arrlast(sessions->arrivals), false);
    }
    arrfree(sessions->arrivals);
    for (size_t i = id_table_count(&sessions->all); i-- > 0;) {
        free_session(sessions->all.entries[i].value, handover);
    }
    for (size_t i = table_count(&sessions->networks); i-- > 0;) {
        forget_network(sessions->game->world, sessions->networks.entries[i].value);
    }
    id_table_free(&sessions->all);
    table_free(&sessions->networks);
    arrfree(sessions->active);
    arrfree(sessions->queue);
}
