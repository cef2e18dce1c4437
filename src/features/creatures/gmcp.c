// A player's stable, for a client.
#include "commands/gmcp.h"
#include "codex.h"
#include "content/kinds/state.h"
#include "creature.h"
#include "world/world.h"

static json_t *creature_entry(const World *world, const Entity *creature) {
    static const char *const occupations[] = {"idle", "training", "breeding"};
    const Species *species = as_species(creature->definition);
    Variables variables;
    Buffer stats = {0};
    creature_variables(world, creature, &variables);
    codex_add_stats(variables.values, &stats);
    json_t *moves = json_array();
    EACH_IN (move, as_creature(creature)->moves) {
        if (definition_exists(*move)) {
            json_array_append_new(moves, json_plain(as_move(*move)->name));
        }
    }
    return json_pack(
        "{so so ss so ss so so}", "name", json_plain(entity_name(creature)), "species",
        json_plain(species->name), "rarity", rarity_names[species->rarity], "element",
        json_plain(species->element ? as_element(species->element)->name : ""), "doing",
        as_creature(creature)->battling ? "battling"
                                        : occupations[as_creature(creature)->occupation],
        "stats", json_take_plain(&stats), "moves", moves);
}

static json_t *creatures(World *world, Entity *character) {
    Entity **stable = creatures_of(character);
    json_t *entries = json_array();
    EACH_IN (creature, stable) {
        json_array_append_new(entries, creature_entry(world, *creature));
    }
    arrfree(stable);
    return entries;
}

const GmcpPackage creatures_package = {"Mudkiln.Creatures", 10, GMCP_CHARACTER, creatures};
