// `mudkiln import --game`: a folder that has a whole game, ready to be served.
#include "base/file.h"
#include "base/log.h"
#include "content/files/export.h"
#include "import.h"

#include <string.h>
#include <unistd.h>

static const char *path_in(Arena *arena, const char *folder, const char *name) {
    Buffer path = {0};
    buffer_printf(&path, "%s/%s", folder, name);
    const char *kept = arena_copy_text(arena, path.bytes);
    buffer_free(&path);
    return kept;
}

// Returns what this game changes in a file of data; or NULL. A game that has more levels than its
// stock server keeps them, and a family's pages of help replace the stock ones of their ids.
static json_t *changes_to(Import *import, const char *name, Arena *arena) {
    if (strcmp(name, "help.json") == 0) {
        const char *families = settings_stock_folder(arena, "data/families");
        const char *family = path_in(arena, families, diku_family(import->diku));
        return json_load_file(path_in(arena, family, name), 0, NULL);
    }
    const int32_t level = strcmp(name, "rules.json") == 0 ? diku_last_level(import->diku) : 0;
    return level > 0 ? json_pack("{s{s{si}}}", "rules", "game", "max_level", level) : NULL;
}

static bool copy_file(Import *import, const char *from, const char *folder, Arena *arena,
                      Error *error) {
    const char *to = path_in(arena, folder, basename(from));
    Buffer contents = {0};
    if (!file_read(from, &contents, error)) {
        buffer_free(&contents);
        return error_set(error, "%s: %s", from, error->text);
    }
    json_t *changes = changes_to(import, basename(from), arena);
    json_t *tree = changes ? json_loads(buffer_text(&contents), 0, NULL) : NULL;
    if (tree) {
        json_object_update_recursive(tree, changes);
        buffer_truncate(&contents, 0);
        export_tree(tree, &contents);
    }
    json_decref(tree);
    json_decref(changes);
    const bool written = file_write(to, &contents, error);
    buffer_free(&contents);
    if (!written) {
        return error_set(error, "%s: %s", to, error->text);
    }
    return true;
}

static bool copy_family(Import *import, const char *family, const char *folder, Arena *arena,
                        Error *error) {
    const char *from = path_in(arena, settings_stock_folder(arena, "data/families"), family);
    char **names = NULL;
    bool good = file_list(from, ".json", &names, error);
    if (!good) {
        error_set(error, "%s: %s", from, error->text);
    }
    EACH_IN (name, names) {
        if (good && strcmp(*name, "help.json") != 0) {
            good = copy_file(import, path_in(arena, from, *name), folder, arena, error);
        }
        free(*name);
    }
    arrfree(names);
    return good;
}

// Writes the stock files that suit any game, and the family's.
static bool write_data(Import *import, const char *folder, Arena *arena, Error *error) {
    static const char *const stock[] = {"help.json", "channels.json", "words.json", "socials.json"};
    const char *data = settings_stock_folder(arena, "data");
    if (!file_make_folder(folder, ACCESSPERMS, error)) {
        return error_set(error, "%s: %s", folder, error->text);
    }
    EACH_OF (name, stock, COUNT_OF(stock)) {
        if (strcmp(*name, "socials.json") == 0 && diku_has_socials(import->diku)) {
            continue;
        }
        if (!copy_file(import, path_in(arena, data, *name), folder, arena, error)) {
            return false;
        }
    }
    return copy_family(import, "common", folder, arena, error) &&
           copy_family(import, diku_family(import->diku), folder, arena, error);
}

// The settings' paths are whole, so that the game can be served from any folder.
static bool write_settings(Import *import, const char *path, Error *error) {
    char *folder = realpath(import->call->out, NULL);
    const char *start = diku_start_room(import->diku);
    Buffer text = {0};
    buffer_printf(
        &text,
        "# docs/reference.md has every setting. For other machines to connect: listen = *:4000\n"
        "listen = 127.0.0.1:4000\ndb = %s/game.db\nareas = %s/areas\ndata = %s/data\n%s%s\n",
        folder, folder, folder, start ? "start_room = " : "#start_room =", start ? start : "");
    const bool good = file_write(path, &text, error);
    if (!good) {
        error_set(error, "%s: %s", path, error->text);
    }
    buffer_free(&text);
    free(folder);
    return good;
}

static bool write_database(Import *import, const char *settings, const char *path,
                           const json_t *players, Error *error) {
    Store *store = store_open(path, DURABILITY_PROCESS, error);
    if (!store) {
        return error_set(error, "%s: %s", path, error->text);
    }
    const SettingsSource source = {settings, json_object()};
    Game game;
    log_from(LOG_ERROR);
    const bool good =
        game_open(&game, &source, store, (uint64_t)import->call->seed, clock_date(), error) &&
        import_characters(import, &game, players, error);
    game_close(&game);
    store_close(store);
    if (!good) {
        unlink(path);
    }
    json_decref(source.given);
    return good;
}

// `good` is made false by a file that fails and does not stop the rest.
static bool write_game(Import *import, const Content *content, Arena *arena, bool *good,
                       Error *error) {
    const char *out = import->call->out;
    const char *settings = path_in(arena, out, "mudkiln.conf");
    const DikuTarget target = import_target(content, true, arena);
    const size_t count = diku_link(import->diku, &target, error);
    json_t *players = count > 0 ? diku_read_players(import->diku, error) : NULL;
    if (!players) {
        return false;
    }
    *good &= import_write_areas(import, count, path_in(arena, out, "areas"));
    const bool done =
        write_settings(import, settings, error) &&
        write_database(import, settings, path_in(arena, out, "game.db"), players, error);
    json_decref(players);
    if (done) {
        import_report(import, "written", "%s/data, %s/game.db and %s", out, out, settings);
        import_report(import, "next", "mudkiln serve --config %s", settings);
        import_report(import, "next",
                      "Connect to 127.0.0.1:4000. To let others in, change `listen` in that file.");
    }
    return done;
}

// Even --force replaces no database.
static bool may_begin(const Import *import, Arena *arena, Error *error) {
    static const char *const names[] = {"game.db", "mudkiln.conf", "areas"};
    const size_t count = import->call->flags & FLAG_FORCE ? 1 : COUNT_OF(names);
    EACH_OF (name, names, count) {
        const char *path = path_in(arena, import->call->out, *name);
        if (access(path, F_OK) == 0) {
            return error_set(error, "%s is there already; import into a new folder", path);
        }
    }
    return true;
}

bool import_game(Import *import) {
    Arena arena = {0};
    Error error;
    const char *data = path_in(&arena, import->call->out, "data");
    const char **paths = NULL;
    arrput(paths, import->call->game);
    bool going = may_begin(import, &arena, &error);
    bool good = going && import_read(import, paths);
    if (going && (!diku_is_decoded(import->diku) || diku_file_count(import->diku) == 0)) {
        going = error_set(&error, "nothing has been written");
    }
    going = going && write_data(import, data, &arena, &error);
    Content *content = going ? cli_load_content((Sources){.data = data}) : NULL;
    if (!going || (content && !write_game(import, content, &arena, &good, &error))) {
        import_fail(import, "%s", error.text);
        good = false;
    }
    import_print_report(import);
    if (content) {
        content_free(content);
    }
    arrfree(paths);
    arena_free(&arena);
    return good && content;
}
