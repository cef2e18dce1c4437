// Finding a world's files in its folders, and the reader for each.
#include "base/file.h"
#include "base/text.h"
#include "scanner.h"

#include <string.h>
#include <unistd.h>

// The kinds of Circle's files. Each has a folder of the same name in a world.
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

static bool ends_in(const char *path, const char *ending) {
    const char *dot = strrchr(basename(path), '.');
    return dot && text_equal(dot + 1, ending);
}

// Returns the reader for a file; NULL if the file's name does not say.
static FileReader *reader_of(const char *path) {
    EACH_OF (kind, kinds, COUNT_OF(kinds)) {
        if (ends_in(path, kind->ending)) {
            return kind->reader;
        }
    }
    if (text_equal(basename(path), "socials.dat")) {
        return read_keyed_socials;
    }
    if (list_has("socials|socials.new", basename(path))) {
        return read_socials;
    }
    if (ends_in(path, "hlp")) {
        return read_help_file;
    }
    return ends_in(path, "are") ? read_area_file : NULL;
}

bool diku_claims(const char *path) {
    return is_folder(path) || reader_of(path);
}

static const char *join(DikuWorld *diku, const char *folder, const char *name) {
    const bool has_slash = *folder && folder[strlen(folder) - 1] == '/';
    return diku_printf(diku, "%s%s%s", folder, has_slash ? "" : "/", name);
}

// A file that is named twice is read once.
static OldFile *add_file(DikuWorld *diku, const char *path, FileReader *reader) {
    char *whole = realpath(path, NULL);
    const char *key = whole ? arena_copy_text(&diku->arena, whole) : path;
    free(whole);
    OldFile *file = table_get(&diku->files_by_path, key);
    if (!file) {
        file = arena_allocate(&diku->arena, sizeof *file);
        *file = (OldFile){diku, path, reader, .losses = json_object()};
        table_put(&diku->files_by_path, key, file);
        arrput(diku->files, file);
    }
    return file;
}

// Adds a listed file that is in another folder, or an area that has another ending. One that is
// missing gets a remark.
static void add_stray(DikuWorld *diku, const char *path, const char *ending) {
    const bool area = !reader_of(path) && strcmp(ending, "are") == 0;
    if (access(path, F_OK) != 0 && (area || ends_in(path, ending))) {
        diku_remark(diku, "%s is listed, but is not there.", path);
    } else if (area || ends_in(path, ending)) {
        add_file(diku, path, area ? read_area_file : reader_of(path));
    }
}

// Files that the index lists come first, in its order, so that they have first claim to a number.
static bool add_folder(DikuWorld *diku, const char *folder, const char *ending, const char *index,
                       Error *error) {
    char **names = NULL;
    const bool listed = file_list(folder, diku_printf(diku, ".%s", ending), &names, error);
    if (!listed) {
        error_set(error, "%s: %s", folder, error->text);
    }
    Table waiting = {0};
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
            table_remove(&waiting, *name);
        }
        free(*name);
    }
    arrfree(names);
    table_free(&waiting);
    buffer_free(&list);
    return listed;
}

static bool add_world(DikuWorld *diku, const char *world, Error *error) {
    EACH_OF (kind, kinds, COUNT_OF(kinds)) {
        const char *folder = join(diku, world, kind->ending);
        if (!add_folder(diku, is_folder(folder) ? folder : world, kind->ending, "index", error)) {
            return false;
        }
    }
    return true;
}

// Circle keeps its help and its socials beside its world, in `lib`.
static bool add_library(DikuWorld *diku, const char *library, Error *error) {
    const char *help = join(diku, library, "text/help");
    const char *newer = join(diku, library, "misc/socials.new");
    const char *socials = access(newer, F_OK) == 0 ? newer : join(diku, library, "misc/socials");
    const bool good = add_world(diku, join(diku, library, "world"), error) &&
                      (!is_folder(help) || add_folder(diku, help, "hlp", "index", error));
    if (access(socials, F_OK) == 0) {
        add_file(diku, socials, read_socials);
    }
    return good;
}

static bool add_game(DikuWorld *diku, const char *folder, Error *error) {
    if (is_folder(join(diku, folder, "world"))) {
        return add_library(diku, folder, error);
    }
    return add_folder(diku, folder, "are", "area.lst", error) &&
           add_folder(diku, folder, "hlp", "area.lst", error) && add_world(diku, folder, error);
}

// SMAUG keeps more beside its areas.
static void add_neighbours(DikuWorld *diku, const char *areas) {
    static const char *const folders[][2] = {{"../clans", ".clan"},
                                             {"../clans", ".gui"},
                                             {"../clans", ".ord"},
                                             {"../councils", ".council"},
                                             {"../deity", ".dei"}};
    const char *socials = join(diku, areas, "../system/socials.dat");
    if (access(socials, F_OK) == 0) {
        add_file(diku, socials, read_keyed_socials);
    }
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        char **names = NULL;
        file_list(join(diku, areas, folders[i][0]), folders[i][1], &names, &(Error){{0}});
        EACH_IN (name, names) {
            diku_lose(diku, "clans, councils and deities", *name);
            free(*name);
        }
        arrfree(names);
    }
}

static bool has_world(DikuWorld *diku, const char *folder) {
    return is_folder(join(diku, folder, "world")) ||
           access(join(diku, folder, "area.lst"), F_OK) == 0;
}

// Returns the folder that has a game's areas, or its `world`: a usual one, or with `deeper` any
// that is one or two down and has an index; or else the folder itself.
static const char *find_world(DikuWorld *diku, const char *root, bool deeper) {
    static const char *const usual[] = {"area", "lib"};
    if (has_world(diku, root)) {
        return root;
    }
    EACH_OF (name, usual, COUNT_OF(usual)) {
        if (is_folder(join(diku, root, *name))) {
            return join(diku, root, *name);
        }
    }
    const char *found = root;
    char **names = NULL;
    if (deeper) {
        file_list(root, "", &names, &(Error){{0}});
    }
    EACH_IN (name, names) {
        const char *inner = find_world(diku, join(diku, root, *name), false);
        if (found == root && has_world(diku, inner)) {
            found = inner;
        }
        free(*name);
    }
    arrfree(names);
    return found;
}

bool diku_add(DikuWorld *diku, const char *path, Error *error) {
    const size_t before = arrlenu(diku->files);
    if (!is_folder(path) && !reader_of(path)) {
        return error_set(error, "%s is no folder", path);
    }
    if (!is_folder(path)) {
        add_file(diku, path, reader_of(path));
        return true;
    }
    const char *folder = find_world(diku, path, true);
    diku->world_folder = folder;
    const bool good = add_game(diku, folder, error);
    if (good && arrlenu(diku->files) == before) {
        return error_set(error, "%s has no .are files, and no wld, mob, obj, zon or shp files",
                         path);
    }
    if (folder != path) {
        add_neighbours(diku, folder);
    }
    return good;
}
