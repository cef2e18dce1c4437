#include "phrasal.h"

#include <string.h>

typedef struct Phrasal {
    const char *verb;
    const char *particle;
    const char *meaning;       // with an object; or NULL
    const char *meaning_alone; // or NULL
} Phrasal;

// clang-format off
static const Phrasal phrasals[] = {
    {"put", "on", "wear", NULL},     {"try", "on", "wear", NULL},     {"take", "off", "remove", NULL},
    {"pick", "up", "get", NULL},     {"take", "up", "get", NULL},     {"take", "out", "get", NULL},
    {"get", "out", "get", "stand"},  {"get", "up", NULL, "stand"},    {"get", "off", NULL, "stand"},
    {"get", "on", "sit", NULL},      {"put", "down", "drop", NULL},   {"lay", "down", "drop", "rest"},
    {"throw", "down", "drop", NULL}, {"throw", "away", "drop", NULL}, {"put", "away", "put", NULL},
    {"put", "back", "put", NULL},    {"put", "out", "remove", NULL},  {"give", "back", "give", NULL},
    {"hand", "over", "give", NULL},  {"lie", "down", "rest", "rest"}, {"lie", "on", "rest", NULL},
    {"wake", "up", "wake", "wake"},  {"go", "back", NULL, "back"},    {"turn", "back", NULL, "back"},
    {"open", "up", "open", NULL},    {"close", "up", "close", NULL},  {"lock", "up", "lock", NULL},
    {"fill", "up", "fill", NULL},    {"eat", "up", "eat", NULL},      {"drink", "up", "drink", NULL},
    {"look", "over", "examine", NULL}, {"run", "away", NULL, "flee"},
};
// clang-format on

// Whether something near has a name with these words in it, in this order.
static bool is_in_a_name(const Call *call, const char *words) {
    Entity **near = target_candidates(call, SCOPE_NEAR);
    bool found = false;
    for (size_t i = 0; !found && i < arrlenu(near); i++) {
        found = (i == 0 || near[i]->definition != near[i - 1]->definition) &&
                text_has_word(entity_name(near[i]), words);
    }
    arrfree(near);
    return found;
}

// Returns the argument without the particle at its start, at its end or before a preposition; NULL
// if that is not there, or is part of a name, as in "put down pillow in bag".
static const char *without_particle(const Call *call, const char *particle) {
    static const char *const prepositions[] = {"in", "into", "from", "to", "at"};
    const char *rest = call->argument;
    if (text_equal(call_next_word(call, &rest), particle)) {
        const char *after = rest;
        const char *pair = call_format(call, "%s %s", particle, call_next_word(call, &after));
        return *rest && is_in_a_name(call, pair) ? NULL : rest;
    }
    EACH_OF (preposition, prepositions, COUNT_OF(prepositions)) {
        const char *found =
            strcasestr(call->argument, call_format(call, " %s %s ", particle, *preposition));
        if (found && !is_in_a_name(call, call_format(call, "%s %s", particle, *preposition))) {
            return call_format(call, "%.*s%s", (int)(found - call->argument), call->argument,
                               found + 1 + strlen(particle));
        }
    }
    const char *last = strrchr(call->argument, ' ');
    if (!last || !text_equal(last + 1, particle) ||
        target_fit(call, call->argument, SCOPE_NEAR) >= FIT_BARE) {
        return NULL;
    }
    return text_trim(call_copy_range(call, call->argument, last));
}

const char *phrasal_resolve(Call *call, const char *word) {
    if (!*call->argument) {
        return word;
    }
    EACH_OF (phrasal, phrasals, COUNT_OF(phrasals)) {
        if (*word != *phrasal->verb || strcmp(word, phrasal->verb) != 0 ||
            !strcasestr(call->argument, phrasal->particle)) {
            continue;
        }
        const char *object = without_particle(call, phrasal->particle);
        if (object && *object && phrasal->meaning) {
            call->argument = object;
            return phrasal->meaning;
        }
        // What follows "get off" or "get up" only says where from.
        if (object && phrasal->meaning_alone &&
            text_starts_with(call->argument, phrasal->particle) &&
            (!*object || strcmp(word, "get") == 0)) {
            call->argument = "";
            return phrasal->meaning_alone;
        }
    }
    return word;
}
