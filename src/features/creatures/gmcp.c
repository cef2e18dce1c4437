// A player's creatures and eggs, for a client.
#include "commands/gmcp.h"
#include "nursery.h"
#include "stable.h"
#include "world/items/holding.h"

static json_t *creature_buttons(const Entity *creature, size_t number) {
    const Creature *state = as_creature(creature);
    Button *buttons = NULL;
    buttons_add(&buttons, "", "show", "creatures %zu", number);
    if (number > 1 && !state->battling) {
        buttons_add(&buttons, "", N_("lead"), "team %zu", number);
    }
    for (Aptitude each = 0; stable_is_idle(creature) && each < APTITUDE_COUNT; each++) {
        Buffer label = {0};
        sentence_add(&label, "train $1", aptitude_names[each]);
        buttons_add(&buttons, "", label.bytes, "train %zu %s", number, aptitude_names[each]);
        buffer_free(&label);
    }
    buttons_keep_usable(creature->holder, &buttons);
    json_t *list = json_buttons(buttons);
    buttons_free(buttons);
    return list;
}

static json_t *creature_json(const World *world, const Entity *creature, size_t number) {
    static const char *const occupations[] = {"idle", "training", "breeding", "helping"};
    const Species *species = as_species(creature->definition);
    const Creature *state = as_creature(creature);
    Buffer stats = {0};
    stable_add_stats(world, creature, "$1", &stats);
    json_t *moves = json_array();
    EACH_IN (move, state->moves) {
        if (definition_exists(*move)) {
            json_array_append_new(moves, json_plain(as_move(*move)->name));
        }
    }
    return json_pack("{so so ss so ss so so so* so}", "name",
                     json_verbatim(translated_name(creature)), "species", json_plain(species->name),
                     "rarity", rarity_names[species->rarity], "element",
                     json_plain(species->element ? definition_name(species->element) : ""), "doing",
                     state->battling ? "battling" : occupations[state->occupation], "stats",
                     json_take_plain(&stats), "moves", moves, "due",
                     state->occupation == OCCUPATION_NONE ? NULL : json_time(state->until),
                     "buttons", creature_buttons(creature, number));
}

static json_t *stable_json(World *world, Entity *character) {
    Entity **stable = creatures_of(character);
    json_t *entries = json_array();
    EACH_IN (creature, stable) {
        json_array_append_new(entries,
                              creature_json(world, *creature, (size_t)(creature - stable) + 1));
    }
    arrfree(stable);
    return entries;
}

const GmcpPackage creatures_package = {"Mudkiln.Creatures", 10, CHANGE_CHARACTER,
                                       .state = stable_json};

static json_t *eggs_json(World *world, Entity *character) {
    (void)world;
    Entity **incubators = nursery_incubators(character);
    json_t *entries = json_array();
    EACH_IN (incubator, incubators) {
        EACH_ITEM (egg, *incubator) {
            const Milliseconds due = incubation_of(egg)->hatches_at;
            if (due > 0) {
                json_array_append_new(entries, json_pack("{so so}", "name",
                                                         json_verbatim(translated_name(egg)), "due",
                                                         json_time(due)));
            }
        }
    }
    arrfree(incubators);
    return entries;
}

const GmcpPackage eggs_package = {"Mudkiln.Eggs", 15, CHANGE_CHARACTER, .state = eggs_json};
