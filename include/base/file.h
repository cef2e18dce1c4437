// Reading and writing text files and folders.
#pragma once

#include "error.h"

#include <sys/stat.h>

enum { FILE_SIZE_LIMIT = 256 * 1024 * 1024 };

// Fills an empty buffer with a regular file, less its UTF-8 byte-order mark. The error does not
// repeat the path.
bool file_read(const char *path, Buffer *contents, Error *error);

// Reads as file_read does, with a lower limit. It is in bytes, and a whole number of megabytes.
bool file_read_within(const char *path, int limit, Buffer *contents, Error *error);

// The same, but a CR that ends a line by itself becomes a LF, and a NUL is an error.
bool file_read_lines(const char *path, int limit, Buffer *contents, Error *error);

// Waits until the disk has the folder's entry for `path`. On failure, errno says why.
bool file_sync_name(const char *path);

// Makes a folder and any that are missing above it, and waits until the disk has them.
bool file_make_folder(const char *path, mode_t mode, Error *error);

// Replaces a file in one step, and waits until the disk has both its contents and its name.
bool file_write(const char *path, const Buffer *contents, Error *error);

// Adds to the array `names` those in a folder that end in `suffix`, in order and without hidden
// ones. The caller frees each name.
bool file_list(const char *folder, const char *suffix, char ***names, Error *error);
