#include "link/throttle.h"

#include "base/memory.h"
#include "base/rate.h"

#include <stdlib.h>
#include <sys/param.h>

enum { FREE_FOR_ACCOUNT = 5, FREE_FOR_NETWORK = 25, MOST_DOUBLINGS = 6, KEY_SIZE = 80 };

#define FIRST_WAIT SECONDS(15)
#define HOUR SECONDS(60 * 60)
#define FORGOTTEN_AFTER HOUR

typedef struct Key {
    char text[KEY_SIZE];
} Key;

typedef struct Tally {
    Key key;
    int failures;
    Milliseconds last;
    Rate creations;
} Tally;

// An empty account stands for the network as a whole.
static Key key_of(const char *network, const char *account) {
    Key key;
    snprintf(key.text, sizeof key.text, "%s %s", network, account);
    return key;
}

static Milliseconds wait_for(const Throttle *throttle, Key key, int allowed, Milliseconds now) {
    const Tally *tally = table_get(&throttle->tallies, key.text);
    if (!tally || tally->failures < allowed) {
        return 0;
    }
    const Milliseconds wait = FIRST_WAIT << MIN(tally->failures - allowed, MOST_DOUBLINGS);
    return MAX(tally->last + wait - now, 0);
}

Milliseconds throttle_wait(const Throttle *throttle, const char *network, const char *account,
                           Milliseconds now) {
    const Milliseconds one = wait_for(throttle, key_of(network, account), FREE_FOR_ACCOUNT, now);
    const Milliseconds all = wait_for(throttle, key_of(network, ""), FREE_FOR_NETWORK, now);
    return MAX(one, all);
}

static void forget(Throttle *throttle, Tally *tally) {
    table_remove(&throttle->tallies, tally->key.text);
    free(tally);
}

static void prune(Throttle *throttle, Milliseconds now) {
    for (size_t i = table_count(&throttle->tallies); i-- > 0;) {
        Tally *tally = throttle->tallies.entries[i].value;
        if (now - tally->last > FORGOTTEN_AFTER && rate_debt(tally->creations, now) == 0) {
            forget(throttle, tally);
        }
    }
    throttle->prune_at = 2 * table_count(&throttle->tallies);
}

static Tally *tally_of(Throttle *throttle, Key key, Milliseconds now) {
    if (table_count(&throttle->tallies) > throttle->prune_at) {
        prune(throttle, now);
    }
    Tally *tally = table_get(&throttle->tallies, key.text);
    if (!tally) {
        tally = memory_allocate(sizeof *tally);
        tally->key = key;
        table_put(&throttle->tallies, tally->key.text, tally);
    }
    return tally;
}

static void count_failure(Throttle *throttle, Key key, Milliseconds now) {
    Tally *tally = tally_of(throttle, key, now);
    tally->failures = now - tally->last > FORGOTTEN_AFTER ? 1 : tally->failures + 1;
    tally->last = now;
}

void throttle_fail(Throttle *throttle, const char *network, const char *account, Milliseconds now) {
    count_failure(throttle, key_of(network, account), now);
    count_failure(throttle, key_of(network, ""), now);
}

void throttle_succeed(Throttle *throttle, const char *network, const char *account) {
    Tally *tally = table_get(&throttle->tallies, key_of(network, account).text);
    if (tally) {
        forget(throttle, tally);
    }
}

Milliseconds throttle_creation_wait(const Throttle *throttle, const char *network, int32_t per_hour,
                                    Milliseconds now) {
    const Tally *tally = table_get(&throttle->tallies, key_of(network, "").text);
    if (!tally || per_hour == 0) {
        return 0;
    }
    return MAX(rate_debt(tally->creations, now) + HOUR / per_hour - HOUR, 0);
}

void throttle_create(Throttle *throttle, const char *network, int32_t per_hour, Milliseconds now) {
    if (per_hour > 0) {
        rate_charge(&tally_of(throttle, key_of(network, ""), now)->creations, now,
                    MICROSECONDS(HOUR / per_hour));
    }
}

void throttle_free(Throttle *throttle) {
    for (size_t i = 0; i < table_count(&throttle->tallies); i++) {
        free(throttle->tallies.entries[i].value);
    }
    table_free(&throttle->tallies);
}
