// Importing the areas of a Diku world.
#include "base/file.h"
#include "commands/table.h"
#include "import.h"

#include <string.h>
#include <unistd.h>

static bool has_contents(const char *path, const Buffer *contents) {
    Buffer present = {0};
    const bool same = file_read(path, &present, &(Error){{0}}) &&
                      strcmp(buffer_text(&present), buffer_text(contents)) == 0;
    buffer_free(&present);
    return same;
}

// Two worlds that are imported apart have the same area of libraries.
bool import_write_area(const Invocation *call, const char *folder, const char *id,
                       const Buffer *contents, bool whole, Error *error) {
    Buffer target = {0};
    buffer_printf(&target, "%s/%s.json", folder, id);
    bool written = false;
    if ((call->flags & FLAG_FORCE && whole) || access(target.bytes, F_OK) != 0) {
        written = file_make_folder(folder, ACCESSPERMS, error) &&
                  file_write(target.bytes, contents, error);
    } else {
        written = strcmp(id, DIKU_SUPPORT_AREA) == 0 && has_contents(target.bytes, contents);
        error_set(error, whole ? "is there already; --force replaces it"
                               : "is left as it is, since a file of its zone is damaged");
    }
    if (!written) {
        error_set(error, "%s: %s", target.bytes, error->text);
    }
    buffer_free(&target);
    return written;
}

bool import_read(Import *import, const char *const *paths) {
    Error error;
    bool good = true;
    EACH_IN (path, paths) {
        if (!diku_add(import->diku, *path, &error)) {
            import_fail(import, "%s", error.text);
            good = false;
        }
    }
    for (size_t i = 0; i < diku_file_count(import->diku); i++) {
        import_show_progress("Reading file", i, diku_file_count(import->diku));
        if (!diku_read(import->diku, i, &error)) {
            import_fail(import, "%s", error.text);
            good = false;
        }
    }
    import_show_progress("", 0, 0);
    return good;
}

static bool is_command(const Content *content, const char *word) {
    return command_named(word, ROLE_OWNER) || synonym_meaning(content, word) ||
           verb_named(content, word);
}

DikuTarget import_target(const Content *content, bool family_rules, Arena *arena) {
    return (DikuTarget){content, family_rules, settings_stock_folder(arena, "data/families"),
                        is_command};
}

bool import_write_areas(Import *import, size_t count, const char *folder) {
    DikuWorld *diku = import->diku;
    bool good = true;
    for (size_t i = 0; i < count; i++) {
        Buffer contents = {0};
        Buffer summary = {0};
        Error error;
        import_show_progress("Writing area", i, count);
        diku_compose(diku, i, &contents, &summary);
        if (import_write_area(import->call, folder, diku_area_id(diku, i), &contents,
                              diku_area_is_whole(diku, i), &error)) {
            import_report(import, "written", "%s/%s.json, with %s", folder, diku_area_id(diku, i),
                          summary.bytes);
        } else {
            import_fail(import, "%s", error.text);
            good = false;
        }
        buffer_free(&contents);
        buffer_free(&summary);
    }
    import_show_progress("", 0, 0);
    return good;
}

bool import_worlds(Import *import, const char *const *paths) {
    const Invocation *call = import->call;
    Sources sources = settings_sources(&call->settings);
    sources.areas = NULL;
    Content *content = cli_load_content(sources);
    if (!content) {
        return false;
    }
    bool good = import_read(import, paths);
    Arena arena = {0};
    Error error;
    const DikuTarget target = import_target(content, false, &arena);
    const size_t count = diku_link(import->diku, &target, &error);
    const char *start = diku_start_room(import->diku);
    if (count == 0) {
        import_fail(import, "%s", error.text);
    } else {
        good &= import_write_areas(import, count, call->out);
        import_report(import, "next", "mudkiln check --areas %s", call->out);
        import_report(import, "next", "mudkiln serve --areas %s%s%s", call->out,
                      start ? " --set start_room=" : "", start ? start : "");
        import_report(
            import, "next",
            "For its players and its own rules too: mudkiln import --game FOLDER --out NEW");
    }
    import_print_report(import);
    arena_free(&arena);
    content_free(content);
    return good && count > 0;
}
