// The codex's simulator, which plays species against one another for builders to balance them.
#include "duel.h"
#include "features/creatures/codex.h"
#include "world/rooms/calendar.h"

#include <math.h>

// Returns the share of a pair's battles that the first wins. A draw counts as half.
static double play_pair(const Rules *rules, const Definition *const pair[2], int32_t rounds,
                        Random *random) {
    double wins = 0;
    for (int32_t round = 0; round < rounds; round++) {
        const Weather *weather = calendar_draw_weather(&rules->calendar, random);
        Duel duel = {extension_in(rules, &creature_rules_extension), random,
                     weather ? weather->key : "", .story = NULL};
        for (size_t side = 0; side < 2; side++) {
            const Points genes = creature_roll_genes(duel.rules->most_genes, random);
            duel_enlist_teammate(&duel, side, "", &(Teammate){pair[side], .genes = genes});
        }
        duel_play_out(&duel);
        wins += (1.0 + duel_is_beaten(&duel, 1) - duel_is_beaten(&duel, 0)) / 2;
        duel_free(&duel);
    }
    return wins / rounds;
}

// Returns the mean of some shares as a percentage to one decimal place, or null if there are none.
static json_t *percentage(double shares, size_t count) {
    return count > 0 ? json_real(round(shares * 1000 / (double)count) / 10) : json_null();
}

// Returns the results of the species `all[own]`, whose share of wins against each is in `shares`.
static json_t *species_results(const Definition *const *all, size_t own, const double *shares) {
    const Rarity rarity = as_species(all[own])->rarity;
    double totals[2] = {0};
    size_t peers = 0;
    size_t counter = own;
    for (size_t other = 0; other < arrlenu(all); other++) {
        const Rarity theirs = as_species(all[other])->rarity;
        totals[0] += theirs == rarity ? shares[other] : 0;
        totals[1] += shares[other];
        peers += theirs == rarity && other != own;
        if (rarity != RARITY_COMMON && theirs == RARITY_COMMON &&
            (counter == own || shares[other] < shares[counter])) {
            counter = other;
        }
    }
    return json_pack("{so so ss* so*}", "rarity_wins", percentage(totals[0], peers), "all_wins",
                     percentage(totals[1], arrlenu(all) - 1), "counter",
                     counter == own ? NULL : all[counter]->key, "counter_wins",
                     counter == own ? NULL : percentage(1 - shares[counter], 1));
}

// Drafts take part, as this is how their builders balance them.
json_t *codex_simulate(const Content *content, int32_t rounds, uint64_t seed) {
    const Definition *const *all = content_all(content, KIND_SPECIES);
    const size_t count = arrlenu(all);
    double *shares = memory_allocate((count * count + 1) * sizeof *shares);
    Random random = {seed};
    json_t *results = json_object();
    for (size_t one = 0; one < count; one++) {
        for (size_t other = one + 1; other < count; other++) {
            shares[one * count + other] = play_pair(
                content->rules, (const Definition *const[]){all[one], all[other]}, rounds, &random);
            shares[other * count + one] = 1 - shares[one * count + other];
        }
        json_object_set_new(results, all[one]->key,
                            species_results(all, one, shares + one * count));
    }
    free(shares);
    return results;
}
