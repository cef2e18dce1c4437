#include "game.h"

#include "base/log.h"
#include "content/languages/languages.h"
#include "features/feature.h"
#include "rules/beings/presence.h"
#include "rules/programs/program.h"
#include "version.h"
#include "world/message.h"
#include "world/storage/changes.h"
#include "world/storage/record.h"

#include <sodium.h>
#include <string.h>

enum { CLAIM_CODE_BYTES = 8 };

Content *game_content_new(void) {
    Content *content = content_new();
    EACH_FEATURE (feature, name) {
        for (const KindCheck *each = feature->checks; each && each->check; each++) {
            content_add_definition_check(content, each->kind, each->check);
        }
        EACH_LISTED (check, feature->whole_checks) {
            content_add_check(content, *check);
        }
    }
    return content;
}

static void require_rooms(const Content *content, Findings *findings) {
    if (arrlenu(content_all(content, KIND_ROOM)) == 0) {
        findings_add(findings, &(Finding){SEVERITY_ERROR, .cause = "no area has a room"});
    }
}

static Sources sources_for_staff(void *game) {
    return settings_sources(&((const Game *)game)->settings);
}

static void apply_settings(Game *game, Findings *findings) {
    const Settings *settings = &game->settings;
    game->link_set.web_url = settings->web_url;
    game->link_set.password_cost = settings->password_cost;
    game->link_set.login_limit = SECONDS(settings->login_seconds);
    game->link_set.idle_limit = SECONDS(settings->idle_seconds);
    game->link_set.accounts_per_hour = settings->connections_per_address;
    game->link_set.linkdead_limit = SECONDS(settings->linkdead_seconds);
    const char *wanted = game->world->start_room = settings->start_room;
    const Definition *start = world_start_room(game->world);
    if (start && *wanted && content_find(game->content, KIND_ROOM, start->area, wanted) != start) {
        Buffer cause = {0};
        buffer_printf(&cause, "start_room: there is no room '%s', so newcomers begin in %s", wanted,
                      start->key);
        findings_add(findings, &(Finding){SEVERITY_WARNING, .cause = cause.bytes});
        buffer_free(&cause);
    }
}

// If the certificate cannot be read, the one that is in use stays.
static bool read_certificate(Game *game, const Settings *settings, Error *error) {
    const char *chain = settings->tls_certificate;
    if (!*chain && game->certificate) {
        return error_set(error, "tls_certificate can be taken away only by a restart");
    }
    if (!*chain) {
        return true;
    }
    const char *key = *settings->tls_key ? settings->tls_key : chain;
    Certificate *fresh = certificate_load(chain, key, error);
    if (!fresh) {
        return false;
    }
    certificate_free(game->certificate);
    game->certificate = fresh;
    return true;
}

static const char *outcome_of_reload(bool merged, bool certified, bool renewed) {
    if (merged) {
        return certified ? "the settings, areas and data are reloaded"
                         : "the certificate stays as it was; the rest is reloaded";
    }
    return renewed ? "only the certificate was reloaded; the game goes on as it was"
                   : "nothing was reloaded; the game goes on as it was";
}

bool game_reload(Game *game, Findings *findings, Buffer *outcome) {
    Settings settings = {0};
    Error error;
    const bool read = settings_load(&settings, &game->source, &error);
    if (!read) {
        findings_add(findings, &(Finding){SEVERITY_ERROR, .cause = error.text});
    }
    const Sources sources = settings_sources(&settings);
    const bool merged = read && content_merge(game->content, &sources, findings);
    const bool certified = read_certificate(game, read ? &settings : &game->settings, &error);
    if (!certified) {
        findings_add(findings, &(Finding){SEVERITY_ERROR, .cause = error.text});
    }
    if (merged) {
        settings_warn_of_restart(&game->settings, &settings, game->source.file, findings);
        settings_free(&game->settings);
        game->settings = settings;
        apply_settings(game, findings);
        languages_read(game->content, findings);
        set_aside_reinstate(game->world, NEVER, "");
        presence_after_reload(game->world);
    } else {
        settings_free(&settings);
    }
    findings_log(findings);
    const char *told = outcome_of_reload(merged, certified, certified && game->certificate);
    log_write(merged && certified ? LOG_INFO : LOG_WARNING, "%s", told);
    buffer_add(outcome, told);
    return merged && certified;
}

bool game_may_reboot(const Game *game, Error *error) {
    Settings settings = {0};
    // Any other mistake in the settings is for the new program to report.
    const bool same =
        !settings_load(&settings, &game->source, error) || strcmp(settings.db, game->db) == 0;
    settings_free(&settings);
    if (!same) {
        return error_set(error, "the setting db has changed, which takes a stop and a start");
    }
    return true;
}

void game_alert(const Game *game, const char *format, ...) {
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    log_write(LOG_ERROR, "%s", text.bytes);
    Entity **players = characters_in_game(game->world);
    EACH_IN (player, players) {
        if (character_role(*player) >= ROLE_ADMIN) {
            notify(*player, "$1", text.bytes);
        }
    }
    arrfree(players);
    buffer_free(&text);
}

static void reload_for_staff(void *game, Findings *findings, Buffer *outcome) {
    game_reload(game, findings, outcome);
}

static void request_for_staff(void *game, Request request) {
    ((Game *)game)->requests[request] = true;
}

static void health_for_staff(void *game, Buffer *out) {
    metrics_describe(game, out);
}

static bool load(Game *game, Error *error) {
    Settings *settings = &game->settings;
    if (!settings_load(settings, &game->source, error) ||
        !read_certificate(game, settings, error)) {
        return false;
    }
    game->db = memory_copy_text(settings->db);
    if (!store_load_content(game->store, game->content, error) ||
        !store_load_world(game->store, game->world, error)) {
        return error_set(error, "%s: %s", game->db, error->text);
    }
    Findings findings = {0};
    const Sources sources = settings_sources(settings);
    game->stale = !content_merge(game->content, &sources, &findings);
    apply_settings(game, &findings);
    findings_log(&findings);
    findings_free(&findings);
    if (!world_start_room(game->world)) {
        return error_set(error, "there is no world to serve until the errors above are mended");
    }
    if (game->world->ahead > SECONDS(60)) {
        log_write(LOG_INFO,
                  "the system's date has been set back; waits go on from where they were");
    }
    sanctions_resume(game->world);
    FEATURES_CALL(started, game->world);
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
        sodium_bin2hex(game->link_set.host.claim_code, CLAIM_CODE_SIZE, secret, sizeof secret);
    }
    return true;
}

bool game_open(Game *game, const SettingsSource *source, Store *store, uint64_t seed,
               Milliseconds now, Error *error) {
    *game = (Game){.source = *source,
                   .store = store,
                   .content = game_content_new(),
                   .metrics.started_at = now};
    content_add_check(game->content, require_rooms);
    game->world = world_new(game->content, store_archive(store), seed, now);
    game->link_set = (LinkSet){.world = game->world,
                               .version = VERSION,
                               .host = {.context = game,
                                        .reload = reload_for_staff,
                                        .request = request_for_staff,
                                        .add_health = health_for_staff,
                                        .sources = sources_for_staff}};
    return load(game, error) && offer_claim(game, error);
}

void game_close(Game *game) {
    link_set_free(&game->link_set);
    FEATURES_CALL(stopping, game->world);

    world_free(game->world);
    content_free(game->content);
    settings_free(&game->settings);
    certificate_free(game->certificate);
    free(game->db);
}

bool game_commit(Game *game, bool everything, Error *error) {
    programs_run(game->world);
    link_set_prepare_commit(&game->link_set);
    changes_gather(game->world, everything);
    if (store_has_work(game->world)) {
        const double began = clock_stopwatch();
        if (!store_commit(game->store, game->world, error)) {
            game->metrics.commit_failures++;
            return false;
        }
        timing_add(&game->metrics.commits, began);
    }
    changes_committed(game->world);
    content_committed(game->content);
    return store_confirm(game->store, game->world->now, everything, error);
}

static bool definitions_agree(const Content *live, Content *loaded, Error *error) {
    EACH_KIND (kind) {
        const Table *table = &live->kinds[kind->number].by_key;
        EACH_OF (entry, table->entries, table_count(table)) {
            const Digest one = digest_of_text(((const Definition *)entry->value)->revision.source);
            const Digest other =
                digest_of_text(content_slot(loaded, kind, entry->key)->revision.source);
            if (!digest_equal(&one, &other)) {
                return error_set(error, "%s %s differs in the database", kind->name, entry->key);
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
