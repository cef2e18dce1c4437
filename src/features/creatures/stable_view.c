// A creature, as its owner or someone who is offered it sees it.
#include "base/styled.h"
#include "codex.h"
#include "content/kinds/state.h"
#include "stable.h"
#include "world/beings/character.h"

#include <inttypes.h>

void stable_add_name(const Entity *creature, Buffer *out) {
    const Species *species = as_species(creature->definition);
    if (as_creature(creature)->nickname) {
        sentence_add(out, "$1 the ", entity_name(creature));
    }
    buffer_printf(out, "%s (%s%s%s)", species->name, rarity_names[species->rarity],
                  species->element ? ", " : "",
                  species->element ? as_element(species->element)->name : "");
}

static void add_points(const char *label, const Points *points, Buffer *out) {
    buffer_add(out, label);
    for (Aptitude each = 0; each < APTITUDE_COUNT; each++) {
        buffer_printf(out, "%s%s %" PRId32, each > 0 ? ", " : "", aptitude_names[each],
                      points->in[each]);
    }
}

void stable_add_summary(const Entity *creature, Buffer *out) {
    stable_add_name(creature, out);
    add_points("; genes: ", &as_creature(creature)->genes, out);
    add_points("; training: ", &as_creature(creature)->training, out);
    EACH_IN (move, as_creature(creature)->moves) {
        buffer_printf(out, "%s%s", move > as_creature(creature)->moves ? ", " : N_("; moves: "),
                      as_move(*move)->name);
    }
}

void stable_describe(const World *world, const Entity *creature, const Entity *reader,
                     Buffer *out) {
    const Species *species = as_species(creature->definition);
    const CreatureRules *rules = creature_rules(world->content);
    Variables variables;
    creature_variables(world, creature, &variables);
    buffer_add(out, IN_BOLD);
    stable_add_name(creature, out);
    buffer_add(out, stable_is_idle(creature) ? STYLE_END : STYLE_END ",");
    stable_add_occupation(world, creature, out);
    if (*species->picture && !character_prefers(reader, TOGGLE_SCREEN_READER)) {
        buffer_printf(out, "\n%s", species->picture);
    }
    sentence_add(out, "\n$1$2Stats: ", species->description, *species->description ? "\n" : "");
    codex_add_stats(variables.values, out);
    add_points(".\nGenes: ", &as_creature(creature)->genes, out);
    sentence_add(out, ", each of $1", rules->most_genes);
    add_points(".\nTraining: ", &as_creature(creature)->training, out);
    sentence_add(out, ", of $1 in all.\nIt knows:\n", rules->most_training);
    EACH_IN (move, as_creature(creature)->moves) {
        if (definition_exists(*move)) {
            buffer_add(out, "  ");
            codex_add_move_line(world->content, *move, out);
            buffer_add_byte(out, '\n');
        }
    }
    const char *heading = N_("You could 'teach' it:\n");
    EACH (move, species->moves) {
        if (!stable_knows(creature, *move)) {
            buffer_add(out, heading);
            codex_add_priced_move(world->content, *move, false, out);
            heading = "";
        }
    }
}
