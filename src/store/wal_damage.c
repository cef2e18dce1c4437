// Finds commits that are lost in a damaged write-ahead log. SQLite takes the first bad frame for
// the log's end, since a crash can tear the last commit. But a commit is written only once the one
// before is safe, so if two more follow a bad frame, one that was acknowledged has been lost.
// SQLite's file format document has the layout.
#include "base/file.h"
#include "database.h"

#include <endian.h>
#include <string.h>

enum {
    HEADER_SIZE = 32,
    HEADER_BYTE_ORDER = 3, // its low bit is set for big-endian checksums
    HEADER_SALT = 16,
    FRAME_HEADER_SIZE = 24,
    FRAME_COMMIT = 4, // not zero in the last frame of a commit
    FRAME_SALT = 8,
    SALT_SIZE = 8,
    CHECKSUM_SIZE = 8, // each header ends with one
};

typedef struct Checksum {
    uint32_t halves[2];
} Checksum;

static uint32_t word_at(const char *bytes, bool big_endian) {
    uint32_t word = 0;
    memcpy(&word, bytes, sizeof word);
    return big_endian ? be32toh(word) : le32toh(word);
}

static Checksum checksum_add(Checksum sum, const char *bytes, size_t length, bool big_endian) {
    for (const char *end = bytes + length; bytes < end; bytes += CHECKSUM_SIZE) {
        sum.halves[0] += word_at(bytes, big_endian) + sum.halves[1];
        sum.halves[1] += word_at(bytes + sizeof(uint32_t), big_endian) + sum.halves[0];
    }
    return sum;
}

static Checksum checksum_ending_at(const char *end) {
    return (Checksum){{word_at(end - CHECKSUM_SIZE, true), word_at(end - sizeof(uint32_t), true)}};
}

static bool checksum_equal(Checksum one, Checksum other) {
    return one.halves[0] == other.halves[0] && one.halves[1] == other.halves[1];
}

// Frames with another salt than the header's are left from before the last checkpoint.
static size_t count_unreachable_commits(const Buffer *log, size_t page_size) {
    const char *header = log->bytes;
    const bool big_endian = header[HEADER_BYTE_ORDER] & 1;
    Checksum previous = checksum_ending_at(header + HEADER_SIZE);
    const bool has_header = checksum_equal(
        checksum_add((Checksum){{0}}, header, HEADER_SIZE - CHECKSUM_SIZE, big_endian), previous);
    const size_t frame_size = FRAME_HEADER_SIZE + page_size;
    bool reachable = has_header;
    size_t count = 0;
    for (size_t at = HEADER_SIZE; at + frame_size <= log->length; at += frame_size) {
        const char *frame = log->bytes + at;
        const Checksum sum = checksum_add(checksum_add(previous, frame, FRAME_SALT, big_endian),
                                          frame + FRAME_HEADER_SIZE, page_size, big_endian);
        previous = checksum_ending_at(frame + FRAME_HEADER_SIZE);
        const bool sound =
            checksum_equal(sum, previous) &&
            (!has_header || memcmp(frame + FRAME_SALT, header + HEADER_SALT, SALT_SIZE) == 0);
        reachable = reachable && sound;
        count += !reachable && sound && word_at(frame + FRAME_COMMIT, true) != 0;
    }
    return count;
}

bool wal_is_damaged(const char *path, size_t page_size) {
    Buffer log = {0};
    const bool damaged = file_read(path, &log, &(Error){{0}}) && log.length > HEADER_SIZE &&
                         count_unreachable_commits(&log, page_size) >= 2;
    buffer_free(&log);
    return damaged;
}
