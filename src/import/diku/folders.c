// Finding the files.
#include "base/file.h"
#include "base/text.h"
#include "meanings.h"
#include "scanner.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

// Each has a folder of the same name in a world.
static const struct {
    const char *ending;
    FileReader *reader;
} kinds[] = {{"zon", read_zone},    {"wld", read_rooms}, {"mob", read_mobiles},
             {"obj", read_objects}, {"shp", read_shops}, {"trg", read_triggers},
             {"qst", read_quests}};

static bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static const char *name_of(const char *path) {
    return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

static bool ends_in(const char *path, const char *ending) {
    const char *dot = strrchr(name_of(path), '.');
    return dot && text_equal(dot + 1, ending);
}

// NULL for a name that does not say.
static FileReader *reader_of(const char *path) {
    EACH_OF (kind, kinds, COUNT_OF(kinds)) {
        if (ends_in(path, kind->ending)) {
            return kind->reader;
        }
    }
    return ends_in(path, "are")                             ? read_area_file
           : ends_in(path, "hlp")                           ? read_help_file
           : list_has("socials|socials.new", name_of(path)) ? read_socials
                                                            : NULL;
}

bool diku_claims(const char *path) {
    return is_folder(path) || reader_of(path);
}

static const char *join(DikuWorld *diku, const char *folder, const char *name) {
    Buffer path = {0};
    buffer_printf(&path, "%s%s%s", folder, *folder && folder[strlen(folder) - 1] == '/' ? "" : "/",
                  name);
    const char *kept = arena_copy_text(&diku->arena, path.bytes);
    buffer_free(&path);
    return kept;
}

// A file that is named twice is read once.
static Origin *add_file(DikuWorld *diku, const char *path, FileReader *reader) {
    char *whole = realpath(path, NULL);
    const char *key = whole ? arena_copy_text(&diku->arena, whole) : path;
    free(whole);
    Origin *origin = table_get(&diku->files_by_path, key);
    if (!origin) {
        origin = arena_allocate(&diku->arena, sizeof *origin);
        *origin = (Origin){path, reader, .losses = json_object()};
        table_put(&diku->files_by_path, key, origin);
        arrput(diku->files, origin);
    }
    return origin;
}

// One that is listed but is not among those with the ending. An area may be called anything.
static void add_stray(DikuWorld *diku, const char *path, const char *ending) {
    const bool area = !reader_of(path) && strcmp(ending, "are") == 0;
    if (stat(path, &(struct stat){0}) != 0 && (area || ends_in(path, ending))) {
        buffer_printf(&diku->absent, "%s is listed, but is not there.\n", path);
    } else if (area) {
        add_file(diku, path, read_area_file);
    }
}

// Those that the index lists come first, in its order, so that they have first claim to a number.
static bool add_folder(DikuWorld *diku, const char *folder, const char *ending, const char *index,
                       Error *error) {
    char **names = NULL;
    Table waiting = {0};
    char suffix[8];
    snprintf(suffix, sizeof suffix, ".%s", ending);
    const bool listed = file_list(folder, suffix, &names, error);
    if (!listed) {
        error_set(error, "%s: %s", folder, error->text);
    }
    EACH_IN (name, names) {
        table_put(&waiting, *name, *name);
    }
    Buffer list = {0};
    const bool indexed = file_read(join(diku, folder, index), &list, &(Error){{0}});
    for (char *rest = list.bytes, *name = NULL; (name = strsep(&rest, " \t\r\n"));) {
        if (table_get(&waiting, name)) {
            add_file(diku, join(diku, folder, name), reader_of(name));
            table_remove(&waiting, name);
        } else if (*name && !strchr("$-", *name)) {
            add_stray(diku, join(diku, folder, name), ending);
        }
    }
    EACH_IN (name, names) {
        if (table_get(&waiting, *name)) {
            add_file(diku, join(diku, folder, *name), reader_of(*name))->unlisted = indexed;
        }
    }
    EACH_IN (name, names) {
        free(*name);
    }
    arrfree(names);
    table_free(&waiting);
    buffer_free(&list);
    return listed;
}

static bool add_world(DikuWorld *diku, const char *world, Error *error) {
    bool good = true;
    EACH_OF (kind, kinds, COUNT_OF(kinds)) {
        const char *folder = join(diku, world, kind->ending);
        good = good &&
               add_folder(diku, is_folder(folder) ? folder : world, kind->ending, "index", error);
    }
    return good;
}

// Circle keeps its help and its socials beside its world, in `lib`.
static bool add_library(DikuWorld *diku, const char *library, Error *error) {
    const char *help = join(diku, library, "text/help");
    const char *socials[] = {join(diku, library, "misc/socials.new"),
                             join(diku, library, "misc/socials")};
    const size_t first = stat(socials[0], &(struct stat){0}) != 0;
    const bool good = add_world(diku, join(diku, library, "world"), error) &&
                      (!is_folder(help) || add_folder(diku, help, "hlp", "index", error));
    if (stat(socials[first], &(struct stat){0}) == 0) {
        add_file(diku, socials[first], read_socials);
    }
    return good;
}

bool diku_add(DikuWorld *diku, const char *path, Error *error) {
    const size_t before = arrlenu(diku->files);
    if (!is_folder(path)) {
        add_file(diku, path, reader_of(path));
        return true;
    }
    const char *inner = join(diku, path, is_folder(join(diku, path, "area")) ? "area" : "lib");
    const char *folder = is_folder(inner) ? inner : path;
    const bool good = is_folder(join(diku, folder, "world"))
                          ? add_library(diku, folder, error)
                          : add_folder(diku, folder, "are", "area.lst", error) &&
                                add_folder(diku, folder, "hlp", "area.lst", error) &&
                                add_world(diku, folder, error);
    if (!good) {
        return false;
    }
    if (arrlenu(diku->files) <= before) {
        return error_set(error, "%s has no .are files, and no wld, mob, obj, zon or shp files",
                         path);
    }
    return true;
}
