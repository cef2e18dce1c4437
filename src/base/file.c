#include "base/file.h"

#include "base/array.h"
#include "base/memory.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <string.h>
#include <unistd.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

bool file_read(const char *path, Buffer *contents, Error *error) {
    return file_read_within(path, FILE_SIZE_LIMIT, contents, error);
}

bool file_sync_name(const char *path) {
    char *copy = memory_copy_text(path);
    const int folder = open(dirname(copy), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    free(copy);
    if (folder < 0) {
        return false;
    }
    const bool synced = fsync(folder) == 0;
    close(folder);
    return synced;
}

bool file_make_folder(const char *path, mode_t mode, Error *error) {
    if (access(path, F_OK) == 0) {
        return true;
    }
    char *copy = memory_copy_text(path);
    const char *parent = dirname(copy);
    const bool has_parent = strcmp(parent, path) == 0 || file_make_folder(parent, mode, error);
    free(copy);
    if (!has_parent) {
        return false;
    }
    if ((mkdir(path, mode) != 0 && errno != EEXIST) || !file_sync_name(path)) {
        return error_set(error, "cannot be written: %s", strerror(errno));
    }
    return true;
}

bool file_read_within(const char *path, int limit, Buffer *contents, Error *error) {
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        return error_set(error, "is not a file");
    }
    FILE *file = fopen(path, "rbe");
    if (!file) {
        return error_set(error, "cannot be read: %s", strerror(errno));
    }
    if (fstat(fileno(file), &status) == 0 && status.st_size > limit) {
        fclose(file);
        return error_set(error, "is larger than the limit of %d MB", limit >> 20);
    }
    char chunk[16384];
    for (size_t length = 0; (length = fread(chunk, 1, sizeof chunk, file)) > 0;) {
        buffer_append(contents, chunk, length);
    }
    const bool read = !ferror(file);
    if (!read) {
        error_set(error, "cannot be read: %s", strerror(errno));
    }
    fclose(file);
    if (strncmp(buffer_text(contents), BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0) {
        buffer_consume(contents, strlen(BYTE_ORDER_MARK));
    }
    return read;
}

bool file_list(const char *folder, const char *suffix, char ***names, Error *error) {
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, NULL, alphasort);
    if (count < 0) {
        return error_set(error, "cannot be read as a folder: %s", strerror(errno));
    }
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        const char *ending = strrchr(name, '.');
        if (name[0] != '.' && (!*suffix || (ending && strcasecmp(ending, suffix) == 0))) {
            arrput(*names, memory_copy_text(name));
        }
        free(entries[i]);
    }
    free(entries);
    return true;
}

// Writes, syncs and closes a file. On failure, errno says why.
static bool write_and_close(FILE *file, const Buffer *contents) {
    if (fwrite(buffer_text(contents), 1, contents->length, file) == contents->length &&
        fflush(file) == 0 && fsync(fileno(file)) == 0) {
        return fclose(file) == 0;
    }
    const int cause = errno;
    fclose(file);
    errno = cause;
    return false;
}

bool file_write(const char *path, const Buffer *contents, Error *error) {
    Buffer temporary = {0};
    buffer_printf(&temporary, "%s.%d.tmp", path, (int)getpid());
    FILE *file = fopen(temporary.bytes, "wbe");
    const bool written = file && write_and_close(file, contents) &&
                         rename(temporary.bytes, path) == 0 && file_sync_name(path);
    if (!written) {
        error_set(error, "cannot be written: %s", strerror(errno));
        if (file) {
            unlink(temporary.bytes);
        }
    }
    buffer_free(&temporary);
    return written;
}

bool file_read_lines(const char *path, int limit, Buffer *contents, Error *error) {
    if (!file_read_within(path, limit, contents, error)) {
        return false;
    }
    if (strlen(buffer_text(contents)) < contents->length) {
        return error_set(error, "has a NUL byte, as UTF-16 does; save it as UTF-8");
    }
    for (size_t i = 0; i < contents->length; i++) {
        if (contents->bytes[i] == '\r' && contents->bytes[i + 1] != '\n') {
            contents->bytes[i] = '\n';
        }
    }
    return true;
}
