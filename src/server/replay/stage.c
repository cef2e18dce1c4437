#include "stage.h"

#include "world/changes.h"

#include "rules/program.h"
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

static bool start(Stage *stage, Error *error) {
    if (stage->running) {
        return true;
    }
    if (!json_object_get(stage->given, "idle_seconds")) {
        json_object_set_new(stage->given, "idle_seconds", json_integer(0));
    }
    if (!json_object_get(stage->given, "connections_per_address")) {
        json_object_set_new(stage->given, "connections_per_address", json_integer(0));
    }
    json_object_set_new(stage->given, "password_cost", json_string("minimum"));
    if (!stage->store && !(stage->store = store_open(STORE_IN_MEMORY, DURABILITY_PROCESS, error))) {
        return false;
    }
    stage->running = true;
    const bool opened = game_open(&stage->game, &(SettingsSource){.given = stage->given},
                                  stage->store, stage->seed++, EPOCH + stage->elapsed, error) &&
                        game_commit(&stage->game, true, error);
    stage->game.lobby.hash = hash_at_once;
    stage->game.lobby.host.is_rehearsal = true;
    return opened;
}

static void disconnect(Player *player) {
    if (player->link) {
        link_free(player->link);
        client_free(&player->client);
        player->link = NULL;
    }
}

static void stop(Stage *stage) {
    EACH_IN (player, stage->players) {
        disconnect(*player);
    }
    if (stage->running) {
        game_close(&stage->game);
    }
    stage->running = false;
}

static bool run_pass(Stage *stage, Error *error) {
    Lobby *lobby = &stage->game.lobby;
    timers_run(stage->game.world, programs_run);
    if (!game_commit(&stage->game, false, error)) {
        return false;
    }
    EACH_IN (link, lobby->stirred) {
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
    ARRAY_CLEAR(lobby->stirred);
    return true;
}

bool stage_wait(Stage *stage, Milliseconds time, Error *error) {
    if (!start(stage, error)) {
        return false;
    }
    World *world = stage->game.world;
    stage->elapsed += time;
    for (Milliseconds next = world->now; next <= EPOCH + stage->elapsed;
         next = MIN(timers_next(world), changes_next(world))) {
        world->now = MAX(world->now, next);
        if (!run_pass(stage, error)) {
            return false;
        }
    }
    world->now = EPOCH + stage->elapsed;
    return store_confirm(stage->store, world->now, false, error);
}

Player *stage_player(Stage *stage, const Name *name) {
    EACH_IN (player, stage->players) {
        if (strcmp((*player)->name.text, name->text) == 0) {
            return *player;
        }
    }
    Player *player = memory_allocate(sizeof *player);
    player->name = *name;
    arrput(stage->players, player);
    return player;
}

void stage_forget(Stage *stage) {
    EACH_IN (player, stage->players) {
        buffer_truncate(&(*player)->shown, 0);
        (*player)->found = 0;
    }
}

bool stage_connect(Stage *stage, Player *player, Error *error) {
    if (player->link) {
        return error_set(error, "%s is already connected", player->name.text);
    }
    if (!start(stage, error)) {
        return false;
    }
    player->client = (Client){0};
    player->link = link_open(&stage->game.lobby, &player->client,
                             &(Peer){.address = "192.0.2.1", .network = "replay"}, player);
    return stage_wait(stage, 0, error);
}

bool stage_join(Stage *stage, Player *player, Error *error) {
    Account *account = NULL;
    if (!stage_connect(stage, player, error) ||
        !account_open(stage->game.world, &player->name, &account, error)) {
        return false;
    }
    Buffer line = {0};
    buffer_printf(&line, "%s %s " PASSWORD, account ? "connect" : "create", player->name.text);
    account_close(stage->game.world, account);
    const bool typed = stage_type(stage, player, line.bytes, error);
    buffer_free(&line);
    player->joined = table_get(&stage->game.world->characters, player->name.text) != NULL;
    return typed && (player->joined || error_set(error, "%s could not join", player->name.text));
}

bool stage_set_role(Stage *stage, const Player *player, Role role, Error *error) {
    World *world = stage->game.world;
    account_set_role(world, table_get(&world->accounts, player->name.text), role);
    return stage_wait(stage, 0, error);
}

bool stage_type(Stage *stage, Player *player, const char *line, Error *error) {
    client_receive(&player->client, line, strlen(line));
    client_receive(&player->client, "\n", 1);
    bool good = true;
    do {
        link_take_turn(player->link);
        good = stage_wait(stage, 0, error);
    } while (good && player->link && link_is_busy(player->link));
    return good;
}

bool stage_drop(Stage *stage, Player *player, Error *error) {
    if (!player->link) {
        return error_set(error, "%s is not connected", player->name.text);
    }
    link_hang_up(player->link);
    return stage_wait(stage, 0, error);
}

bool stage_restart(Stage *stage, Error *error) {
    stop(stage);
    bool good = start(stage, error);
    EACH_IN (player, stage->players) {
        good = good && (!(*player)->joined || stage_join(stage, *player, error));
    }
    return good;
}

bool stage_verify(Stage *stage, Error *error) {
    return start(stage, error) && game_verify(&stage->game, error);
}

void stage_free(Stage *stage) {
    stop(stage);
    EACH_IN (player, stage->players) {
        buffer_free(&(*player)->shown);
        free(*player);
    }
    arrfree(stage->players);
    if (stage->store) {
        store_close(stage->store);
    }
    json_decref(stage->given);
}
