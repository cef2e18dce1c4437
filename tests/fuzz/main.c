// libFuzzer's entry points. FUZZ_TARGET names the target, and FUZZ_FOLDER is for its scratch files.
#include "base/log.h"
#include "features/feature.h"
#include "targets.h"

#include <sodium.h>
#include <string.h>

int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

static const Target *target;
static const char *folder;

// NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer declares it so
int LLVMFuzzerInitialize(int *count, char ***arguments) {
    features_install();
    (void)count, (void)arguments;
    const char *name = getenv("FUZZ_TARGET");
    target = name ? target_named(name) : NULL;
    folder = getenv("FUZZ_FOLDER");
    require(target && folder && sodium_init() >= 0, "set FUZZ_TARGET and FUZZ_FOLDER");
    log_from(LOG_ERROR + 1);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Buffer input = {0};
    buffer_append(&input, (const char *)data, size);
    target->run(buffer_text(&input), size, folder);
    buffer_free(&input);
    return 0;
}

// One member of an object, or element of a list.
typedef struct Slot {
    json_t *parent;
    const char *key;
    size_t index;
    json_t *value;
} Slot;

static void gather(json_t *parent, Slot **slots) {
    const char *key = NULL;
    size_t index = 0;
    json_t *value = NULL;
    json_object_foreach(parent, key, value) {
        arrput(*slots, ((Slot){parent, key, 0, value}));
        gather(value, slots);
    }
    json_array_foreach(parent, index, value) {
        arrput(*slots, ((Slot){parent, NULL, index, value}));
        gather(value, slots);
    }
}

static json_t *altered(const json_t *value, Random *random) {
    static const json_int_t numbers[] = {0,   -1,    1,         2,          9,
                                         500, 10000, INT32_MAX, UINT32_MAX, INT64_MIN};
    char text[256] = "";
    if (!json_is_string(value)) {
        return json_integer(numbers[random_between(random, 0, COUNT_OF(numbers) - 1)]);
    }
    const size_t length = strnlen(json_string_value(value), sizeof text / 2);
    memcpy(text, json_string_value(value), length);
    return json_stringn(text, LLVMFuzzerMutate((uint8_t *)text, length, sizeof text));
}

// Alters a value, drops it, or puts a copy of another in its place or beside it.
static void mutate_tree(json_t *tree, Random *random) {
    Slot *slots = NULL;
    gather(tree, &slots);
    if (!slots) {
        return;
    }
    const Slot slot = slots[random_between(random, 0, (int64_t)arrlen(slots) - 1)];
    const Slot other = slots[random_between(random, 0, (int64_t)arrlen(slots) - 1)];
    const int64_t way = random_between(random, 0, 5);
    json_t *value = way < 2   ? altered(slot.value, random)
                    : way < 5 ? json_deep_copy(other.value)
                              : NULL;
    if (!value) {
        slot.key ? json_object_del(slot.parent, slot.key)
                 : json_array_remove(slot.parent, slot.index);
    } else if (slot.key) {
        json_object_set_new(slot.parent, way > 2 && other.key ? other.key : slot.key, value);
    } else {
        (way > 2 ? json_array_insert_new : json_array_set_new)(slot.parent, slot.index, value);
    }
    arrfree(slots);
}

// Changing JSON byte by byte would mostly test the JSON library.
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    Random random = {seed};
    json_t *tree =
        target->is_json && seed % 8 ? json_loadb((const char *)data, size, 0, NULL) : NULL;
    if (tree) {
        mutate_tree(tree, &random);
    }
    const size_t needed = tree ? json_dumpb(tree, NULL, 0, JSON_COMPACT) : 0;
    size = needed > 0 && needed <= room ? json_dumpb(tree, (char *)data, room, JSON_COMPACT)
                                        : LLVMFuzzerMutate(data, size, room);
    json_decref(tree);
    return size;
}
