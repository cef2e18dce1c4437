#include "replay.h"

#include "rules/programs/program.h"
#include "world/storage/changes.h"

#include <string.h>
#include <sys/param.h>

#define PASSWORD "rehearsal"
// Eight in the morning, by the stock calendar.
#define EPOCH SECONDS(1700001600)

static void hash_at_once(void *context, Link *link, PasswordJob *job) {
    (void)context;
    password_job_run(job);
    link_password_done(link);
}

static bool start(Replay *replay, Error *error) {
    if (replay->running) {
        return true;
    }
    json_object_update_missing_new(
        replay->given, json_pack("{si si}", "idle_seconds", 0, "connections_per_address", 0));
    json_object_set_new(replay->given, "password_cost", json_string("minimum"));
    if (!replay->store) {
        replay->store = store_open(STORE_IN_MEMORY, DURABILITY_PROCESS, error);
    }
    if (!replay->store) {
        return false;
    }
    replay->running = true;
    const bool opened = game_open(&replay->game, &(SettingsSource){.given = replay->given},
                                  replay->store, replay->seed++, EPOCH + replay->elapsed, error) &&
                        game_commit(&replay->game, true, error);
    replay->game.link_set.hash = hash_at_once;
    replay->game.link_set.host.is_replay = true;
    return opened;
}

static void disconnect(Player *player) {
    if (player->link) {
        link_free(player->link);
        client_free(&player->client);
        player->link = NULL;
    }
}

static void stop(Replay *replay) {
    EACH_IN (player, replay->players) {
        disconnect(*player);
    }
    if (replay->running) {
        game_close(&replay->game);
    }
    replay->running = false;
}

static bool run_pass(Replay *replay, Error *error) {
    LinkSet *link_set = &replay->game.link_set;
    timers_run(replay->game.world, programs_run);
    if (!game_commit(&replay->game, false, error)) {
        return false;
    }
    EACH_IN (link, link_set->dirty) {
        Player *player = link_owner(*link);
        Buffer *staged = &player->client.staged;
        link_end_pass(*link);
        buffer_add(&player->shown, buffer_text(staged));
        buffer_consume(staged, staged->length);
        if (link_is_finished(*link)) {
            player->joined = false;
            disconnect(player);
        }
    }
    ARRAY_CLEAR(link_set->dirty);
    return true;
}

bool replay_wait(Replay *replay, Milliseconds time, Error *error) {
    if (!start(replay, error)) {
        return false;
    }
    World *world = replay->game.world;
    replay->elapsed += time;
    for (Milliseconds next = world->now; next <= EPOCH + replay->elapsed;
         next = MIN(timers_next(world), changes_next(world))) {
        world->now = MAX(world->now, next);
        if (!run_pass(replay, error)) {
            return false;
        }
    }
    world->now = EPOCH + replay->elapsed;
    return store_confirm(replay->store, world->now, false, error);
}

Player *replay_player(Replay *replay, const Name *name) {
    EACH_IN (player, replay->players) {
        if (strcmp((*player)->name.text, name->text) == 0) {
            return *player;
        }
    }
    Player *player = memory_allocate(sizeof *player);
    player->name = *name;
    arrput(replay->players, player);
    return player;
}

void replay_forget(Replay *replay) {
    EACH_IN (player, replay->players) {
        buffer_truncate(&(*player)->shown, 0);
        (*player)->found = 0;
    }
}

bool replay_connect(Replay *replay, Player *player, Error *error) {
    if (player->link) {
        return error_set(error, "%s is already connected", player->name.text);
    }
    if (!start(replay, error)) {
        return false;
    }
    player->client = (Client){0};
    player->link = link_open(&replay->game.link_set, &player->client,
                             &(Peer){.address = "192.0.2.1", .network = "replay"}, player);
    return replay_wait(replay, 0, error);
}

bool replay_join(Replay *replay, Player *player, Error *error) {
    Account *account = NULL;
    if (!replay_connect(replay, player, error) ||
        !account_open(replay->game.world, &player->name, &account, error)) {
        return false;
    }
    Buffer line = {0};
    buffer_printf(&line, "%s %s " PASSWORD, account ? "connect" : "create", player->name.text);
    account_close(replay->game.world, account);
    const bool typed = replay_type(replay, player, line.bytes, error);
    buffer_free(&line);
    player->joined = table_get(&replay->game.world->characters, player->name.text) != NULL;
    if (typed && !player->joined) {
        return error_set(error, "%s could not join", player->name.text);
    }
    return typed;
}

bool replay_set_role(Replay *replay, const Player *player, Role role, Error *error) {
    World *world = replay->game.world;
    account_set_role(world, table_get(&world->accounts, player->name.text), role);
    return replay_wait(replay, 0, error);
}

bool replay_type(Replay *replay, Player *player, const char *line, Error *error) {
    client_receive(&player->client, line, strlen(line));
    client_receive(&player->client, "\n", 1);
    bool good = true;
    do {
        link_take_turn(player->link);
        good = replay_wait(replay, 0, error);
    } while (good && player->link && link_is_busy(player->link));
    return good;
}

bool replay_drop(Replay *replay, Player *player, Error *error) {
    if (!player->link) {
        return error_set(error, "%s is not connected", player->name.text);
    }
    link_hang_up(player->link);
    return replay_wait(replay, 0, error);
}

bool replay_restart(Replay *replay, Error *error) {
    stop(replay);
    bool good = start(replay, error);
    EACH_IN (player, replay->players) {
        if (good && (*player)->joined) {
            good = replay_join(replay, *player, error);
        }
    }
    return good;
}

bool replay_verify(Replay *replay, Error *error) {
    return start(replay, error) && game_verify(&replay->game, error);
}

void replay_free(Replay *replay) {
    stop(replay);
    EACH_IN (player, replay->players) {
        buffer_free(&(*player)->shown);
        free(*player);
    }
    arrfree(replay->players);
    if (replay->store) {
        store_close(replay->store);
    }
    json_decref(replay->given);
}
