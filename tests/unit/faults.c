// A disk that fails, and one that loses power, put beneath SQLite as its file system.
#include "unit.h"

#include <fcntl.h>
#include <sqlite3.h>
#include <stdio.h>
#include <unistd.h>

enum { SECTOR = 512 };

// The database or its log.
typedef struct Platter {
    sqlite3_io_methods methods; // first, so that a file's methods lead here
    const sqlite3_io_methods *real;
    Buffer safe;    // as of its last sync
    Buffer written; // as the process would read it
} Platter;

static struct {
    sqlite3_vfs ours;
    sqlite3_vfs *real;
    Platter platters[2];
    Random random;
    int64_t fault_in; // one in so many writes and syncs fails; 0 for none
    int faults;
    size_t room;    // for both files together; 0 for no limit
    int64_t cut_in; // the power goes after so many more of them; 0 for never
    bool cut;
} disk;

static const char *const names[] = {"cut.db", "cut.db-wal"};

// Each sector has what was last synced, or what was last written.
static void cut_power(void) {
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const Platter *platter = &disk.platters[i];
        const int file =
            open(scratch_path(names[i]), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
        const int64_t luck = random_between(&disk.random, 0, 50);
        for (size_t at = 0; at < platter->written.length || at < platter->safe.length;
             at += SECTOR) {
            const Buffer *from =
                random_between(&disk.random, 0, luck) > 0 ? &platter->written : &platter->safe;
            const size_t left = at < from->length ? from->length - at : 0;
            ck_assert(left == 0 ||
                      pwrite(file, from->bytes + at, left < SECTOR ? left : SECTOR, (off_t)at) > 0);
        }
        close(file);
    }
    disk.cut = true;
}

static bool fails(void) {
    if (disk.cut_in > 0 && --disk.cut_in == 0) {
        cut_power();
    }
    const bool fault = disk.fault_in > 0 && random_between(&disk.random, 1, disk.fault_in) == 1;
    disk.faults += fault;
    return fault;
}

static Platter *platter_of(const sqlite3_file *file) {
    return &disk.platters[file->pMethods != &disk.platters[0].methods];
}

// One that fails has written half.
static int write_to(sqlite3_file *file, const void *bytes, int length, sqlite3_int64 offset) {
    Platter *platter = platter_of(file);
    const size_t other = disk.platters[platter == disk.platters].written.length;
    const size_t end = (size_t)(offset + length);
    if (disk.room > 0 && end > platter->written.length && other + end > disk.room) {
        return SQLITE_FULL;
    }
    const bool failed = fails();
    length = failed ? length / 2 : length;
    while (platter->written.length < (size_t)(offset + length)) {
        buffer_add_byte(&platter->written, '\0');
    }
    memcpy(platter->written.bytes + offset, bytes, (size_t)length);
    const int result = platter->real->xWrite(file, bytes, length, offset);
    return !failed ? result : disk.faults % 2 ? SQLITE_FULL : SQLITE_IOERR_WRITE;
}

static int sync_file(sqlite3_file *file, int flags) {
    (void)flags;
    Platter *platter = platter_of(file);
    if (fails()) {
        return SQLITE_IOERR_FSYNC;
    }
    buffer_truncate(&platter->safe, 0);
    buffer_append(&platter->safe, platter->written.bytes, platter->written.length);
    return SQLITE_OK;
}

static int truncate_file(sqlite3_file *file, sqlite3_int64 size) {
    Platter *platter = platter_of(file);
    buffer_truncate(&platter->written, (size_t)size);
    return platter->real->xTruncate(file, size);
}

static int open_file(sqlite3_vfs *ours, const char *path, sqlite3_file *file, int flags,
                     int *given) {
    (void)ours;
    const int result = disk.real->xOpen(disk.real, path, file, flags, given);
    if (result == SQLITE_OK && flags & (SQLITE_OPEN_MAIN_DB | SQLITE_OPEN_WAL) &&
        flags & SQLITE_OPEN_READWRITE && strstr(path, "live")) {
        Platter *platter = &disk.platters[(flags & SQLITE_OPEN_WAL) != 0];
        platter->real = file->pMethods;
        platter->methods = *file->pMethods;
        platter->methods.xWrite = write_to;
        platter->methods.xSync = sync_file;
        platter->methods.xTruncate = truncate_file;
        file->pMethods = &platter->methods;
    }
    return result;
}

static Replay replay_on(const char *name, Durability durability) {
    Replay replay = replay_of(NULL);
    Error error;
    replay.store = store_open(scratch_path(name), durability, &error);
    ck_assert_msg(replay.store, "%s", error.text);
    return replay;
}

// Ana has a pot and Bo has none, and its program counts the passes on whoever gives it.
static void set_up(Replay *replay, Durability durability, int seed) {
    disk.real = sqlite3_vfs_find(NULL);
    disk.ours = *disk.real;
    disk.ours.zName = "faulty";
    disk.ours.xOpen = open_file;
    disk.random = (Random){(uint64_t)seed};
    sqlite3_vfs_register(&disk.ours, true);
    scratch_write("a.json",
                  "{'area': 'a', 'name': 'A', 'items': {'pot': {'name': 'a pot', 'programs':"
                  " {'give': 'actor:set([[passes]], (target:get([[passes]]) or 0) + 1)'}}},"
                  " 'rooms': {'1': {'name': 'R', 'spawns': {'item': 'pot'}, 'refill': 9999}}}");
    *replay = replay_on("live.db", durability);
    play(replay, "Ana", "get pot");
    play(replay, "Bo", "look");
}

static void tear_down(Replay *replay) {
    replay_free(replay);
    sqlite3_vfs_unregister(&disk.ours);
    for (size_t i = 0; i < COUNT_OF(disk.platters); i++) {
        buffer_free(&disk.platters[i].safe);
        buffer_free(&disk.platters[i].written);
    }
}

// Returns whether it was acknowledged. Nothing may be shown otherwise.
static bool pass_pot(Replay *replay, int count) {
    Player *giver = replay->players[count % 2 == 0];
    const char *line = count % 2 == 0 ? "give pot ana" : "give pot bo";
    replay_forget(replay);
    const bool committed = replay_type(replay, giver, line, &(Error){{0}});
    ck_assert_int_eq(strstr(buffer_text(&giver->shown), "You give") != NULL, committed);
    return committed;
}

// How often a stored game has had the pot passed. It must be sound, and the pot where that says.
static int64_t passes_in(const char *name) {
    Replay replay = replay_on(name, DURABILITY_PROCESS);
    int64_t count = 0;
    size_t pots[2];
    for (size_t i = 0; i < 2; i++) {
        const Entity *character = character_named(&replay, i ? "Bo" : "Ana");
        const int64_t own = json_integer_value(json_object_get(character->variables, "passes"));
        count = own > count ? own : count;
        pots[i] = character->holdings ? character->holdings[COLLECTION_CARRIED].items.count : 0;
    }
    ck_assert(count == 0 || (pots[count % 2] == 1 && pots[1 - count % 2] == 0));
    Error error;
    ck_assert_msg(replay_verify(&replay, &error), "%s", error.text);
    replay_free(&replay);
    return count;
}

START_TEST(failed_writes_and_syncs_hold_replies_and_lose_nothing) {
    enum { PASSES = 400 };
    Replay replay;
    set_up(&replay, _i % 2 ? DURABILITY_POWER : DURABILITY_PROCESS, _i);
    Error error;
    int held = 0;
    disk.fault_in = 15;
    for (int count = 1; count <= PASSES; count++) {
        for (bool done = pass_pot(&replay, count); !done; held++) {
            done = replay_wait(&replay, 0, &error);
        }
        ASSERT_HAS(buffer_text(&replay.players[count % 2 == 0]->shown), "You give");
    }
    disk.fault_in = 0;
    ck_assert_int_gt(held, 20);
    ck_assert_uint_eq(replay.game.world->program_failures, 0);
    ck_assert_msg(replay_verify(&replay, &error), "%s", error.text);
    tear_down(&replay);
    ck_assert_int_eq(passes_in("live.db"), PASSES);
}

// Without syncs the latest may go, which also shows that the cut does lose what was not synced.
// Only then may a start need the operator's word.
START_TEST(a_power_cut_loses_nothing_acknowledged_under_that_durability) {
    const Durability durability = _i ? DURABILITY_POWER : DURABILITY_PROCESS;
    Replay replay;
    set_up(&replay, durability, 7);
    int count = 0;
    int setbacks = 0;
    for (int cuts = 0; cuts < 25; cuts++) {
        disk.cut = false;
        disk.cut_in = random_between(&disk.random, 1, 1500);
        while (!disk.cut) {
            ck_assert(pass_pot(&replay, ++count));
            if (count % 50 == 0) {
                ck_assert(disk.cut || store_checkpoint(replay.store));
            }
        }
        unlink(scratch_path("cut.db-shm"));
        if (durability == DURABILITY_PROCESS) {
            char *aside = memory_copy_text(scratch_path("aside"));
            unlink(scratch_path("aside-wal"));
            ck_assert(store_recover(scratch_path("cut.db"), aside, &(Error){{0}}));
            free(aside);
        }
        const int64_t kept = passes_in("cut.db");
        ck_assert_int_le(kept, count);
        setbacks += kept < count - 1;
    }
    ck_assert_int_eq(setbacks > 0, durability == DURABILITY_PROCESS);
    tear_down(&replay);
}

START_TEST(the_log_stays_short_under_load_and_is_emptied_when_quiet) {
    Replay replay;
    set_up(&replay, DURABILITY_POWER, 1);
    const Buffer *log = &disk.platters[1].written;
    size_t most = 0;
    for (int count = 1; count <= 3000; count++) {
        ck_assert(pass_pot(&replay, count));
        most = log->length > most ? log->length : most;
    }
    ck_assert_uint_eq(most >> 20, 4);
    ck_assert(replay_wait(&replay, SECONDS(2), &(Error){{0}}));
    ck_assert_uint_eq(log->length, 0);
    tear_down(&replay);
}

START_TEST(a_disk_that_the_log_has_filled_holds_up_no_reply) {
    Replay replay;
    set_up(&replay, DURABILITY_POWER, 1);
    ck_assert(replay_wait(&replay, SECONDS(2), &(Error){{0}}));
    disk.room = disk.platters[0].written.length + 100000;
    for (int count = 1; count <= 300; count++) {
        ck_assert(pass_pot(&replay, count));
    }
    tear_down(&replay);
    ck_assert_int_eq(passes_in("live.db"), 300);
}

void faults_tests(TCase *tests) {
    tcase_add_test(tests, the_log_stays_short_under_load_and_is_emptied_when_quiet);
    tcase_add_test(tests, a_disk_that_the_log_has_filled_holds_up_no_reply);
    tcase_add_loop_test(tests, failed_writes_and_syncs_hold_replies_and_lose_nothing, 0, 4);
    tcase_add_loop_test(tests, a_power_cut_loses_nothing_acknowledged_under_that_durability, 0, 2);
}
