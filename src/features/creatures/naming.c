#include "naming.h"

#include "base/text.h"
#include "creature.h"
#include "world/message.h"

#include <sys/param.h>

static Fit fit_of(const char *words, const Entity *creature) {
    const Fit own = selector_fit_name(words, entity_name(creature));
    const Fit kind =
        MIN(selector_fit_name(words, as_species(creature->definition)->name), FIT_EXACT);
    return as_creature(creature)->nickname ? MAX(own, kind) : kind;
}

Entity *creature_named(const Entity *owner, const char *text) {
    Entity **all = creatures_of(owner);
    Entity *found = NULL;
    int64_t number = 0;
    Selector selector;
    const bool parsed = selector_parse(text, &selector, &(Error){{0}}) && selector.count == 0;
    if (selector_number(text, &number)) {
        found = number >= 1 && (size_t)number <= arrlenu(all) ? all[number - 1] : NULL;
    } else if (parsed) {
        Fit best = FIT_PREFIX;
        EACH_IN (creature, all) {
            const Fit fit = fit_of(selector.words, *creature);
            best = MAX(best, fit);
        }
        size_t seen = 0;
        EACH_IN (creature, all) {
            if (!found && fit_of(selector.words, *creature) == best && ++seen >= selector.ordinal) {
                found = *creature;
            }
        }
    }
    selector_free(&selector);
    arrfree(all);
    return found;
}

Entity *creature_find(const Call *call, const char *text) {
    Entity *creature = creature_named(call->actor, text);
    if (!creature) {
        notify(call->actor, "You have no creature '$1'; 'creatures' lists yours.", text);
    }
    return creature;
}

Entity *creature_take(const Call *call, const char **text) {
    Buffer word = {0};
    Entity *creature = text_next_word(text, &word) ? creature_find(call, word.bytes) : NULL;
    if (word.length == 0) {
        command_show_usage(call);
    }
    buffer_free(&word);
    return creature;
}

const Definition *creature_choose(const Definition *const *choices, size_t count, const char *words,
                                  Fit *fit) {
    const Definition *best = NULL;
    *fit = FIT_NONE;
    EACH_OF (each, choices, *words ? count : 0) {
        const Fit own = selector_fit_name(
            words, (*each)->kind == KIND_MOVE ? as_move(*each)->name : as_species(*each)->name);
        if (own > *fit) {
            best = *each;
        }
        *fit = MAX(*fit, own);
    }
    return best;
}
