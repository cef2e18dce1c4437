#include "world/items/rune.h"

#include "content/kinds/item.h"
#include "content/kinds/state.h"
#include "world/items/enchantment.h"
#include "world/items/holding.h"
#include "world/items/item.h"

#include <string.h>

static int by_socket(const void *one, const void *other) {
    const char *a = (*(Entity *const *)one)->item.slot;
    const char *b = (*(Entity *const *)other)->item.slot;
    return strverscmp(a ? a : "", b ? b : "");
}

Entity **runes_of(const Entity *host) {
    Entity **runes = holding_list(host, COLLECTION_SOCKETS);
    ARRAY_SORT(runes, by_socket);
    return runes;
}

static bool has_other(const Entity *const *runes, const Entity *rune, const Definition *wanted) {
    EACH_IN (other, runes) {
        if (*other != rune && definition_is((*other)->definition, wanted)) {
            return true;
        }
    }
    return false;
}

void rune_add_bonuses(const Entity *host, const Entity *wearer, const Entity *extra,
                      int64_t stats[STAT_COUNT]) {
    const bool attack = as_item(host->definition)->augments == AUGMENTS_ATTACK;
    int64_t *physical = &stats[attack ? STAT_PHYSICAL_ATTACK : STAT_PHYSICAL_DEFENCE];
    int64_t *magical = &stats[attack ? STAT_MAGICAL_ATTACK : STAT_MAGICAL_DEFENCE];
    Variables variables = {{0}};
    item_variables_in_use(host, wearer, &variables);
    bonuses_add(&as_item(host->definition)->bonuses, &variables, stats);

    EACH_IN (affect, host->item.affects) {
        Variables own = {{[STAT_LEVEL] = 1, [VARIABLE_EFFECTIVENESS] = affect->potency}};
        if (enchantment_is_worn(affect)) {
            bonuses_add(&as_state(affect->state)->traits.bonuses, &own, stats);
        }
    }
    const Entity **runes = NULL;
    EACH_HELD (rune, holding_items(host, COLLECTION_SOCKETS)) {
        arrput(runes, rune);
    }
    if (extra) {
        arrput(runes, extra);
    }
    EACH_IN (each, runes) {
        const Rune *rune = &as_item((*each)->definition)->rune;
        item_variables(*each, &variables);
        bonuses_add(&as_item((*each)->definition)->bonuses, &variables, stats);
        *physical += variables_evaluate(&variables, rune->physical, NULL, -STAT_LIMIT, STAT_LIMIT);
        *magical += variables_evaluate(&variables, rune->magical, NULL, -STAT_LIMIT, STAT_LIMIT);
        EACH (pair, rune->pairs) {
            if (has_other(runes, *each, pair->with)) {
                *physical += pair->physical;
                *magical += pair->magical;
            }
        }
    }
    arrfree(runes);
}
