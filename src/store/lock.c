// Keeping a second writer from a database.
#include "database.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#define IN_USE "the database is locked: a running Mudkiln is using it"

// The byte of a folder that stands for a name in it.
static off_t byte_for(const char *path) {
    enum { DIGITS = 15 };
    const char *slash = strrchr(path, '/');
    Digest digest = digest_of_text(slash ? slash + 1 : path);
    digest.hex[DIGITS] = '\0';
    return strtoll(digest.hex, NULL, 16);
}

// A lock on a file would go when the file is deleted, so this one is on the folder. A folder can
// have only shared locks: each claimant takes one, and then asks whether another has it too.
bool lock_name(Store *store, const char *path, Error *error) {
    if (store->name_lock >= 0) {
        close(store->name_lock);
    }
    char *copy = memory_copy_text(path);
    store->name_lock = open(dirname(copy), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    free(copy);
    if (store->name_lock < 0) {
        return error_set(error, "cannot be opened: %s", strerror(errno));
    }
    struct flock shared = {.l_type = F_RDLCK, .l_start = byte_for(path), .l_len = 1};
    struct flock rival = shared;
    rival.l_type = F_WRLCK;
    if (fcntl(store->name_lock, F_OFD_SETLK, &shared) != 0 ||
        fcntl(store->name_lock, F_OFD_GETLK, &rival) != 0) {
        return error_set(error, "cannot be locked: %s", strerror(errno));
    }
    if (rival.l_type != F_UNLCK) {
        return error_set(error, IN_USE);
    }
    return true;
}

// The file holds password hashes, so a new one is for its owner's eyes only.
bool lock_file(Store *store, const char *path, int flags, Error *error) {
    store->lock = open(path, O_RDWR | O_CLOEXEC | flags, S_IRUSR | S_IWUSR);
    if (store->lock < 0) {
        return error_set(error, "cannot be opened: %s", strerror(errno));
    }
    if (flock(store->lock, LOCK_EX | LOCK_NB) == 0) {
        return true;
    }
    return errno == EWOULDBLOCK ? error_set(error, IN_USE)
                                : error_set(error, "cannot be locked: %s", strerror(errno));
}
