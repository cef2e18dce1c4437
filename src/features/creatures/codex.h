// The codex: all that decides how creatures battle, for players and for the command line. Drafts
// are left out of its lists.
#pragma once

#include "commands/command.h"

// Loops with `name` pointing to each definition of a kind that is in no draft.
#define EACH_PUBLISHED(name, content, kind)      \
    EACH_IN (name, content_all((content), kind)) \
        if (!definition_is_draft(*(name)))

// Returns the move or species whose name the words fit best, and at least so well; or NULL.
const Definition *codex_best_fit(const Definition *const *choices, size_t count, const char *words,
                                 Fit least);

// Each appends whole lines.
void codex_add_elements(const Content *content, Buffer *out);
void codex_add_formulas(const Content *content, Buffer *out);
void codex_add_species(const Content *content, const Definition *species, bool with_picture,
                       Buffer *out);
void codex_add_move(const Content *content, const Definition *move, Buffer *out);
void codex_add_priced_move(const Content *content, const Definition *move, bool free, Buffer *out);

// Appends "Ember: fire, magical 8; it leaves one scorched", without a line's end.
void codex_add_move_line(const Content *content, const Definition *move, Buffer *out);

// Appends a template, in which $1 is the six stats: "health 10, speed 9".
void codex_add_stats(const double *values, const char *template, Buffer *out);

// codex_json.c. Each is for the caller to release: the whole codex, or only the numbers and
// formulas of the rules, as they are written or as they default.
json_t *codex_json(const Content *content);
json_t *codex_rules_json(const Content *content);

// simulator.c. Plays each pair of species one against one, `rounds` times: with random genes and
// weather, no training, all their moves, and a trainer's choices. The result, for the caller to
// release, is an object by species of `rarity_wins` and `all_wins`, as percentages; and for each
// but the commons, `counter` and `counter_wins`: the common that does best against it.
json_t *codex_simulate(const Content *content, int32_t rounds, uint64_t seed);
