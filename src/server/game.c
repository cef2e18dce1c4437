#include "game.h"

#include "base/log.h"
#include "content/merge.h"
#include "rules/checks.h"
#include "rules/presence.h"
#include "rules/program.h"
#include "world/changes.h"
#include "world/record.h"

#include <sodium.h>

enum { CLAIM_CODE_BYTES = 8 };

Content *game_content_new(void) {
    Content *content = content_new();
    rules_add_checks(content);
    commands_add_checks(content);
    return content;
}

static void require_rooms(const Content *content, Findings *findings) {
    if (arrlenu(content->existing[KIND_ROOM]) == 0) {
        findings_add(findings, &(Finding){SEVERITY_ERROR, .cause = "no area has a room"});
    }
}

static Sources sources_for_staff(void *game) {
    const Settings *settings = ((const Game *)game)->settings;
    return (Sources){.data = settings->data, .areas = settings->areas};
}

static bool merge_files(Game *game, Findings *findings) {
    const Sources sources = sources_for_staff(game);
    const bool merged = content_merge(game->content, &sources, findings);
    EACH_IN (finding, findings->kept) {
        Buffer text = {0};
        finding_describe(finding, &text);
        log_write(finding->severity == SEVERITY_ERROR ? LOG_ERROR : LOG_WARNING, "%s", text.bytes);
        buffer_free(&text);
    }
    return merged;
}

bool game_reload(Game *game, Findings *findings) {
    const bool merged = merge_files(game, findings);
    if (merged) {
        presence_after_reload(game->world);
        log_write(LOG_INFO, "the areas and data are reloaded");
    } else {
        log_write(LOG_WARNING, "nothing was reloaded; the game goes on as it was");
    }
    return merged;
}

static bool reload_for_staff(void *game, Findings *findings) {
    return game_reload(game, findings);
}

static void stop_for_staff(void *game) {
    ((Game *)game)->stopping = true;
}

static bool take_up_files(Game *game, Error *error) {
    Findings findings = {0};
    const bool merged = merge_files(game, &findings);
    findings_free(&findings);
    const Definition *start = world_start_room(game->world);
    if (!start) {
        return error_set(error, "there is no world to serve until the errors above are mended");
    }
    if (!merged) {
        log_write(LOG_WARNING, "the files have errors, so the game is as the database last had it");
    }
    const char *wanted = game->settings->start_room;
    if (*wanted && content_find(game->content, KIND_ROOM, start->area, wanted) != start) {
        log_write(LOG_WARNING, "start_room: there is no room '%s', so newcomers begin in %s",
                  wanted, start->key);
    }
    return true;
}

static bool offer_claim(Game *game, Error *error) {
    bool owned = false;
    if (!store_has_owner(game->store, &owned, error)) {
        return false;
    }
    if (!owned) {
        unsigned char secret[CLAIM_CODE_BYTES];
        randombytes_buf(secret, sizeof secret);
        sodium_bin2hex(game->lobby.host.claim_code, CLAIM_CODE_SIZE, secret, sizeof secret);
    }
    return true;
}

bool game_open(Game *game, const Settings *settings, Store *store, uint64_t seed, Milliseconds now,
               Error *error) {
    *game = (Game){.settings = settings, .store = store, .content = game_content_new()};
    content_add_check(game->content, require_rooms);
    game->world = world_new(game->content, store_archive(store), seed, now);
    game->world->start_room = settings->start_room;
    game->lobby = (Lobby){.world = game->world,
                          .host = {.context = game,
                                   .reload = reload_for_staff,
                                   .shut_down = stop_for_staff,
                                   .sources = sources_for_staff},
                          .password_cost = settings->password_cost,
                          .login_limit = SECONDS(settings->login_seconds),
                          .idle_limit = SECONDS(settings->idle_seconds),
                          .linger = SECONDS(settings->linkdead_seconds)};
    if (!store_load_content(store, game->content, error) ||
        !store_load_world(store, game->world, error) || !offer_claim(game, error)) {
        return error_set(error, "%s: %s", settings->db, error->text);
    }
    return take_up_files(game, error) && game_commit(game, true, error);
}

void game_close(Game *game) {
    lobby_free(&game->lobby);
    world_free(game->world);
    content_free(game->content);
}

bool game_commit(Game *game, bool everything, Error *error) {
    programs_run(game->world);
    changes_gather(game->world, everything);
    if (!store_commit(game->store, game->world, error)) {
        return false;
    }
    changes_committed(game->world);
    content_committed(game->content);
    return true;
}

static bool definitions_agree(const Content *live, Content *loaded, Error *error) {
    for (Kind kind = KIND_FIRST; kind < KIND_COUNT; kind++) {
        EACH_OF (entry, live->definitions[kind].entries, table_count(&live->definitions[kind])) {
            const Digest one = digest_of_text(((const Definition *)entry->value)->revision.source);
            const Digest other =
                digest_of_text(content_slot(loaded, kind, entry->key)->revision.source);
            if (!digest_equal(&one, &other)) {
                return error_set(error, "%s %s differs in the database", kind_info(kind)->name,
                                 entry->key);
            }
        }
    }
    return true;
}

bool game_verify(Game *game, Error *error) {
    Content *content = content_new();
    World *world = world_new(content, store_archive(game->store), 0, game->world->now);
    const bool agree = game_commit(game, true, error) && store_verify(game->store, error) &&
                       store_load_content(game->store, content, error) &&
                       store_load_world(game->store, world, error) &&
                       definitions_agree(game->content, content, error) &&
                       records_agree(game->world, world, error);
    world_free(world);
    content_free(content);
    return agree;
}
