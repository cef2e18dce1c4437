// A tile layer's numbers. Its stated size is checked before anything is unpacked, and nothing is
// unpacked past that size.
#include "base/text.h"
#include "reader.h"

#include <inttypes.h>
#include <sodium.h>
#include <string.h>
#include <sys/param.h>
#include <zstd.h>
#include <zstd_errors.h>
#define ZLIB_CONST
#include <zlib.h>

enum {
    TILE_BYTES = 4,
    CHUNK_TILE_LIMIT = 4 * DUNGEON_TILE_LIMIT, // the empty parts of chunks count too
    ZLIB_OR_GZIP = MAX_WBITS + 32,
};

typedef struct PlacedTile {
    int64_t x;
    int64_t y;
    uint32_t number;
} PlacedTile;

// An unpacker returns the length in `out`: more than `size` if it overflows, or -1 on bad data.
typedef ssize_t Unpacker(const unsigned char *in, size_t length, unsigned char *out, size_t size);

static ssize_t unpack_plain(const unsigned char *in, size_t length, unsigned char *out,
                            size_t size) {
    memcpy(out, in, MIN(length, size));
    return (ssize_t)length;
}

static ssize_t unpack_zlib(const unsigned char *in, size_t length, unsigned char *out,
                           size_t size) {
    z_stream stream = {.next_in = in, .avail_in = (uInt)length, .avail_out = (uInt)size};
    stream.next_out = out;
    const bool ended =
        inflateInit2(&stream, ZLIB_OR_GZIP) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
    inflateEnd(&stream);
    if (ended) {
        return (ssize_t)stream.total_out;
    }
    return stream.avail_out == 0 ? (ssize_t)size + 1 : -1;
}

static ssize_t unpack_zstd(const unsigned char *in, size_t length, unsigned char *out,
                           size_t size) {
    const size_t result = ZSTD_decompress(out, size, in, length);
    if (!ZSTD_isError(result)) {
        return (ssize_t)result;
    }
    return ZSTD_getErrorCode(result) == ZSTD_error_dstSize_tooSmall ? (ssize_t)size + 1 : -1;
}

// Returns the unpacker for a layer's `compression`, or NULL.
static Unpacker *unpacker_for(const char *compression) {
    if (!*compression) {
        return unpack_plain;
    }
    if (strcmp(compression, "zlib") == 0 || strcmp(compression, "gzip") == 0) {
        return unpack_zlib;
    }
    return strcmp(compression, "zstd") == 0 ? unpack_zstd : NULL;
}

static bool refuse_length(size_t found, size_t count, Error *error) {
    return error_set(error, "has the wrong length: %zu tiles, where its size calls for %zu", found,
                     count);
}

static bool read_packed(const json_t *layer, const json_t *data, uint32_t *numbers, size_t count,
                        Error *error) {
    const char *compression = tiled_text(layer, "compression");
    Unpacker *unpack = unpacker_for(compression);
    if (!unpack) {
        return error_set(error, "has the compression '%.*s'; save it as zlib, gzip, zstd or CSV",
                         CLIPPED(compression, 40));
    }
    const size_t size = count * TILE_BYTES;
    unsigned char *packed = memory_allocate(json_string_length(data));
    unsigned char *bytes = memory_allocate(size + 1);
    size_t length = 0;
    const bool decoded =
        sodium_base642bin(packed, json_string_length(data), json_string_value(data),
                          json_string_length(data), " \t\r\n", &length, NULL,
                          sodium_base64_VARIANT_ORIGINAL) == 0;
    const ssize_t found = decoded ? unpack(packed, length, bytes, size + 1) : -1;
    for (size_t i = 0; i < size; i++) {
        numbers[i / TILE_BYTES] |= (uint32_t)bytes[i] << i % TILE_BYTES * 8;
    }
    free(packed);
    free(bytes);
    if (found < 0) {
        return error_set(error, "has %s data that is damaged", decoded ? compression : "base64");
    }
    if ((size_t)found > size) {
        return error_set(error,
                         "has the wrong length: it unpacks to more than the %zu tiles that "
                         "its size calls for",
                         count);
    }
    if ((size_t)found != size) {
        return refuse_length((size_t)found / TILE_BYTES, count, error);
    }
    return true;
}

static bool read_list(const json_t *data, uint32_t *numbers, size_t count, Error *error) {
    if (json_array_size(data) != count) {
        return refuse_length(json_array_size(data), count, error);
    }
    for (size_t i = 0; i < count; i++) {
        const json_t *each = json_array_get(data, i);
        const double number = json_is_number(each) ? json_number_value(each) : -1;
        if (number < 0 || number > UINT32_MAX || number != (uint32_t)number) {
            return error_set(error, "has no tile's number at place %zu of its data", i + 1);
        }
        numbers[i] = (uint32_t)number;
    }
    return true;
}

static bool fits(int64_t width, int64_t height, Error *error) {
    if (width > MAP_SIDE_LIMIT || height > MAP_SIDE_LIMIT) {
        return error_set(error, "is %" PRId64 " by %" PRId64 " tiles, and the limit is %d each way",
                         width, height, MAP_SIDE_LIMIT);
    }
    return true;
}

static int64_t integer_of(const json_t *object, const char *name) {
    return (int64_t)MAX(MIN(tiled_number(object, name), INT32_MAX), INT32_MIN);
}

// Adds the tiles of a whole layer, or of one chunk of it, to an array.
static bool read_block(const json_t *layer, const json_t *block, PlacedTile **tiles,
                       int64_t *budget, Error *error) {
    const int64_t width = integer_of(block, "width");
    const int64_t height = integer_of(block, "height");
    const json_t *data = json_object_get(block, "data");
    if (width < 1 || height < 1 || !(json_is_array(data) || json_is_string(data))) {
        return error_set(error, "lacks its width, its height or its data");
    }
    if (!fits(width, height, error)) {
        return false;
    }
    if ((*budget -= width * height) < 0) {
        return error_set(error, "has chunks of more than the limit of %d tiles", CHUNK_TILE_LIMIT);
    }
    const size_t count = (size_t)(width * height);
    const int64_t left = block == layer ? 0 : integer_of(block, "x");
    const int64_t top = block == layer ? 0 : integer_of(block, "y");
    uint32_t *numbers = memory_allocate(count * sizeof *numbers);
    const bool good = json_is_array(data) ? read_list(data, numbers, count, error)
                                          : read_packed(layer, data, numbers, count, error);
    for (int64_t i = 0; good && i < width * height; i++) {
        if (numbers[i] & TILE_NUMBER_MASK) {
            arrput(*tiles, ((PlacedTile){left + i % width, top + i / width,
                                         numbers[i] & TILE_NUMBER_MASK}));
        }
    }
    free(numbers);
    return good;
}

// A map of fixed size keeps Tiled's coordinates. An infinite one begins at its first tile.
static bool fill_grid(Reader *reader, const PlacedTile *tiles, bool infinite, Error *error) {
    int64_t right = tiles->x;
    int64_t bottom = tiles->y;
    reader->left = infinite ? right : 0;
    reader->top = infinite ? bottom : 0;
    EACH_IN (tile, tiles) {
        reader->left = MIN(reader->left, tile->x);
        reader->top = MIN(reader->top, tile->y);
        right = MAX(right, tile->x);
        bottom = MAX(bottom, tile->y);
    }
    const int64_t width = right - reader->left + 1;
    const int64_t height = bottom - reader->top + 1;
    if (!fits(width, height, error)) {
        return false;
    }
    uint32_t *numbers = memory_allocate(sizeof *numbers * (size_t)(width * height));
    reader->grid = (Grid){(int32_t)width, (int32_t)height, numbers};
    EACH_IN (tile, tiles) {
        numbers[(tile->y - reader->top) * width + tile->x - reader->left] = tile->number;
    }
    return true;
}

bool reader_decode_floor(Reader *reader, Error *error) {
    const json_t *layer = reader->floor.json;
    const json_t *chunks = json_object_get(layer, "chunks");
    PlacedTile *tiles = NULL;
    int64_t budget = CHUNK_TILE_LIMIT;
    bool good = chunks || read_block(layer, layer, &tiles, &budget, error);
    for (size_t i = 0; good && i < json_array_size(chunks); i++) {
        good = read_block(layer, json_array_get(chunks, i), &tiles, &budget, error);
    }
    if (good) {
        good = tiles ? fill_grid(reader, tiles, chunks, error) : error_set(error, "has no tiles");
    }
    arrfree(tiles);
    return good;
}
