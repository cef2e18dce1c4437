// `mudkiln backup`, `restore` and `recover`: looking after the database.
#include "base/file.h"
#include "cli.h"

#include <errno.h>
#include <fnmatch.h>
#include <limits.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#define DIGITS_2 "[0-9][0-9]"
#define STAMP_PATTERN \
    DIGITS_2 DIGITS_2 DIGITS_2 DIGITS_2 "T" DIGITS_2 DIGITS_2 DIGITS_2 ".[0-9]" DIGITS_2 "Z.db"

// Removes old backups: only those named as this program names them, and never the newest. The
// folder's path ends with a slash.
static bool rotate(const char *folder, const char *stem, const char *newest, int64_t keep,
                   Error *error) {
    char **names = NULL;
    if (!file_list(folder, ".db", &names, error)) {
        return error_set(error, "%s: %s", folder, error->text);
    }
    bool good = true;
    Buffer path = {0};
    for (size_t i = arrlenu(names); i-- > 0; free(names[i])) {
        buffer_truncate(&path, 0);
        buffer_printf(&path, "%s%s", folder, names[i]);
        if (strncmp(names[i], stem, strlen(stem)) == 0 &&
            fnmatch(STAMP_PATTERN, names[i] + strlen(stem), 0) == 0 &&
            strcmp(path.bytes, newest) != 0 && --keep < 1) {
            if (unlink(path.bytes) == 0) {
                printf("Removed %s.\n", path.bytes);
            } else {
                good = error_set(error, "%s cannot be removed: %s", path.bytes, strerror(errno));
            }
        }
    }
    buffer_free(&path);
    arrfree(names);
    return good;
}

static bool back_up_to(const char *db, const char *path, Error *error) {
    const bool made = store_back_up(db, path, error);
    if (made) {
        printf("Wrote %s, and found it sound.\n", path);
    }
    return made;
}

static bool ends_with_slash(const char *path) {
    return path[strlen(path) - 1] == '/';
}

static bool back_up_into(const char *db, const char *given, int64_t keep, Error *error) {
    if (!file_make_folder(given, S_IRWXU, error)) {
        return error_set(error, "%s %s", given, error->text);
    }
    Buffer folder = {0};
    Buffer stem = {0};
    Buffer path = {0};
    const char *name = basename(db);
    const char *dot = strrchr(name, '.');
    buffer_printf(&folder, "%s%s", given, ends_with_slash(given) ? "" : "/");
    buffer_printf(&stem, "%.*s-", (int)(dot && dot > name ? (size_t)(dot - name) : strlen(name)),
                  name);
    buffer_printf(&path, "%s%s", folder.bytes, stem.bytes);
    clock_add_stamp(&path);
    buffer_add(&path, ".db");
    const bool good = back_up_to(db, path.bytes, error) &&
                      rotate(folder.bytes, stem.bytes, path.bytes, keep, error);
    buffer_free(&folder);
    buffer_free(&stem);
    buffer_free(&path);
    return good;
}

static bool has_db_and_path(const Invocation *call) {
    return call->names_db && arrlenu(call->operands) == 1 && *call->operands[0];
}

static Status backup(const Invocation *call) {
    if (!has_db_and_path(call)) {
        return cli_bad_call(call, "a database and one destination are needed");
    }
    const char *destination = call->operands[0];
    struct stat status;
    Error error;
    signal(SIGXFSZ, SIG_IGN);
    const bool folder = ends_with_slash(destination) ||
                        (stat(destination, &status) == 0 && S_ISDIR(status.st_mode));
    if (folder) {
        const int32_t keep = call->settings.backups_kept;
        return cli_finish(back_up_into(call->settings.db, destination, keep, &error), &error);
    }
    if (call->flags & FLAG_KEEP) {
        return cli_bad_call(call, "--keep is for a folder; end its name with /");
    }
    return cli_finish(back_up_to(call->settings.db, destination, &error), &error);
}

const Subcommand subcommand_backup = {
    .name = "backup",
    .usage = "--db FILE | --config FILE [--keep N] DEST",
    .summary =
        "Make a verified copy of the database. The server may be running.\n"
        "If DEST is a folder, or ends with /, the copy goes there under a dated name, and all but\n"
        "the latest N such copies are removed; N is the setting backups_kept.",
    .flags = FLAG_DB | FLAG_CONFIG | FLAG_KEEP,
    .takes_operands = true,
    .run = backup,
};

static Status restore(const Invocation *call) {
    if (!has_db_and_path(call)) {
        return cli_bad_call(call, "a database and one backup are needed");
    }
    char real[PATH_MAX];
    const bool replaces = realpath(call->settings.db, real);
    const char *db = replaces ? real : call->settings.db;
    Buffer aside = {0};
    Error error;
    buffer_printf(&aside, "%s.replaced-", db);
    clock_add_stamp(&aside);
    const bool restored = store_restore(call->settings.db, call->operands[0], aside.bytes, &error);
    if (restored) {
        printf("Restored %s.\n", db);
    }
    if (restored && replaces) {
        printf("What was there is now %s.\n", aside.bytes);
    }
    buffer_free(&aside);
    return cli_finish(restored, &error);
}

const Subcommand subcommand_restore = {
    .name = "restore",
    .usage = "--db FILE | --config FILE BACKUP",
    .summary = "Put a backup in the place of the database, which is kept under another name.\n"
               "The server must not be running.",
    .flags = FLAG_DB | FLAG_CONFIG,
    .takes_operands = true,
    .run = restore,
};

static Status recover(const Invocation *call) {
    if (!call->names_db) {
        return cli_bad_call(call, "a database is needed");
    }
    Buffer aside = {0};
    Error error;
    const bool present = access(call->settings.db, F_OK) == 0;
    buffer_printf(&aside, "%s.damaged-", call->settings.db);
    clock_add_stamp(&aside);
    const bool recovered = store_recover(call->settings.db, aside.bytes, &error);
    buffer_add(&aside, "-wal");
    if (recovered && present) {
        printf("The game will start with what is left of %s.\n", call->settings.db);
    } else if (recovered) {
        printf("Nothing is left of %s: the next start makes a new game, with no players.\n",
               call->settings.db);
    }
    if (access(aside.bytes, F_OK) == 0) {
        printf("Its -wal is kept as %s.\n", aside.bytes);
    }
    buffer_free(&aside);
    return cli_finish(recovered, &error);
}

const Subcommand subcommand_recover = {
    .name = "recover",
    .usage = "--db FILE | --config FILE",
    .summary = "Let the game start although commits that it acknowledged are missing.\n"
               "They are then lost for good. The server must not be running.",
    .flags = FLAG_DB | FLAG_CONFIG,
    .run = recover,
};
