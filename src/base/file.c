#include "base/file.h"

#include "base/array.h"
#include "base/memory.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

bool file_read(const char *path, Buffer *contents, Error *error) {
    return file_read_within(path, FILE_SIZE_LIMIT, contents, error);
}

bool file_make_folder(const char *path, Error *error) {
    char *parent = memory_copy_text(path);
    for (char *slash = parent; *slash && (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(parent, ACCESSPERMS); // if this fails, so will the last
    }
    free(parent);
    return mkdir(path, ACCESSPERMS) == 0 || errno == EEXIST ||
           error_set(error, "cannot be written: %s", strerror(errno));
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
    const bool read = !ferror(file) || error_set(error, "cannot be read: %s", strerror(errno));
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
        if (name[0] != '.' && ending && strcasecmp(ending, suffix) == 0) {
            arrput(*names, memory_copy_text(name));
        }
        free(entries[i]);
    }
    free(entries);
    return true;
}

bool file_write(const char *path, const Buffer *contents, Error *error) {
    Buffer temporary = {0};
    buffer_printf(&temporary, "%s.%d.tmp", path, (int)getpid());
    FILE *file = fopen(temporary.bytes, "wbe");
    bool good = file &&
                fwrite(buffer_text(contents), 1, contents->length, file) == contents->length &&
                fflush(file) == 0 && fsync(fileno(file)) == 0;
    int cause = errno;
    if (file && (fclose(file) != 0 || (good && rename(temporary.bytes, path) != 0)) && good) {
        good = false;
        cause = errno;
    }
    if (file && !good) {
        unlink(temporary.bytes);
    }
    buffer_free(&temporary);
    return good || error_set(error, "cannot be written: %s", strerror(cause));
}
