#include "stable.h"

#include "base/styled.h"
#include "codex.h"
#include "world/beings/character.h"
#include "world/message.h"

#include <sys/param.h>

static Fit fit_of(const char *words, const Entity *creature) {
    const Fit own = fit_name(words, entity_name(creature));
    const Fit species = fit_name(words, as_species(creature->definition)->name);
    const Fit kind = species >= FIT_NEARLY_WHOLE ? species : MIN(species, FIT_EXACT);
    if (!as_creature(creature)->nickname) {
        return kind;
    }
    Buffer label = {0};
    sentence_add(&label, "$1 the $2", arg_name(creature), as_species(creature->definition)->name);
    const Fit both = fit_name(words, label.bytes);
    buffer_free(&label);
    return both >= FIT_NEARLY_WHOLE ? both : MAX(own, kind);
}

Fit creature_fit(const Call *call, const char *words) {
    Entity **all = creatures_of(call->actor);
    Fit best = FIT_NONE;
    EACH_IN (creature, all) {
        const Fit fit = fit_of(words, *creature);
        best = MAX(best, fit);
    }
    arrfree(all);
    return best;
}

// Returns the creature in an array that a name fits best, or with an ordinal the one so far along.
static Entity *find_by_name(Entity *const *creatures, const char *text) {
    Selector selector;
    if (!selector_parse(text, &selector, &(Error){{0}})) {
        return NULL;
    }
    EACH_IN (creature, creatures) {
        selector_take_literally(&selector, fit_of(text, *creature));
    }
    if (selector.count != 0) {
        return NULL;
    }
    Fit best = FIT_LOOSE;
    EACH_IN (creature, creatures) {
        const Fit fit = selector_weigh(&selector, fit_of(selector.name, *creature));
        best = MAX(best, fit);
    }
    size_t seen = 0;
    EACH_IN (creature, creatures) {
        if (selector_weigh(&selector, fit_of(selector.name, *creature)) == best &&
            ++seen >= selector.ordinal) {
            return *creature;
        }
    }
    return NULL;
}

Entity *creature_named(const Entity *owner, const char *text) {
    Entity **all = creatures_of(owner);
    Entity *found = NULL;
    int64_t number = 0;
    if (!selector_number(text, &number)) {
        found = find_by_name(all, text);
    } else if (number >= 1 && (size_t)number <= arrlenu(all)) {
        found = all[number - 1];
    }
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

bool stable_is_idle(const Entity *creature) {
    return as_creature(creature)->occupation == OCCUPATION_NONE && !as_creature(creature)->battling;
}

// Returns a template that says what a creature is busy with.
static const char *busy_template(const Creature *state) {
    if (state->battling) {
        return N_("$1 is busy: it is in a battle.");
    }
    if (state->occupation == OCCUPATION_TRAINING) {
        return N_("$1 is busy: it is training its $2 for $3 more.");
    }
    if (state->occupation == OCCUPATION_HELPING) {
        return N_("$1 is busy: it is in harness for $3 more.");
    }
    return N_("$1 is busy: it is breeding for $3 more.");
}

bool stable_requires_idle(const World *world, const Entity *creature) {
    if (stable_is_idle(creature)) {
        return true;
    }
    const Creature *state = as_creature(creature);
    return refuse(creature->holder, busy_template(state), arg_name(creature),
                  aptitude_names[state->studying], arg_span(state->until - world->now));
}

bool stable_knows(const Entity *creature, const Definition *move) {
    EACH_IN (known, as_creature(creature)->moves) {
        if (*known == move) {
            return true;
        }
    }
    return false;
}

void stable_add_name(const Entity *creature, Buffer *out) {
    const Species *species = as_species(creature->definition);
    Phrases details = {.separator = ", "};
    buffer_add(phrases_next(&details), translate(rarity_names[species->rarity]));
    if (species->element) {
        buffer_add(phrases_next(&details), translate(definition_name(species->element)));
    }
    sentence_add(out, as_creature(creature)->nickname ? N_("$3 the $1 ($2)") : "$1 ($2)",
                 species->name, &details, arg_name(creature));
}

void stable_add_occupation(const World *world, const Entity *creature, Phrases *details) {
    const Creature *state = as_creature(creature);
    if (state->battling) {
        sentence_add(phrases_next(details), "in a battle");
    } else if (state->occupation != OCCUPATION_NONE) {
        sentence_add(phrases_next(details),
                     state->occupation == OCCUPATION_TRAINING  ? N_("training its $1 for $2 more")
                     : state->occupation == OCCUPATION_HELPING ? N_("in harness for $2 more")
                                                               : N_("breeding for $2 more"),
                     aptitude_names[state->studying], arg_span(state->until - world->now));
    }
}

void stable_add_stats(const World *world, const Entity *creature, const char *template,
                      Buffer *out) {
    Variables variables;
    species_variables(creature_rules(world->content), creature->definition,
                      &as_creature(creature)->genes, &as_creature(creature)->training, &variables);
    codex_add_stats(variables.values, template, out);
}

static void add_points(const Argument *argument, Buffer *out) {
    const Points *points = argument->subject;
    for (Aptitude each = 0; each < APTITUDE_COUNT; each++) {
        sentence_add(out, "$1$2 $3", each > 0 ? ", " : "", aptitude_names[each], points->in[each]);
    }
}

static Argument arg_points(const Points *points) {
    return (Argument){add_points, .subject = points};
}

void stable_add_summary(const Entity *creature, Buffer *out) {
    Phrases moves = {.separator = ", "};
    EACH_IN (move, as_creature(creature)->moves) {
        buffer_add(phrases_next(&moves), translate(as_move(*move)->name));
    }
    Buffer name = {0};
    stable_add_name(creature, &name);
    sentence_add(out,
                 moves.count > 0 ? N_("$1; genes: $2; training: $3; moves: $4")
                                 : N_("$1; genes: $2; training: $3"),
                 arg_taken(&name), arg_points(&as_creature(creature)->genes),
                 arg_points(&as_creature(creature)->training), &moves);
}

static void add_known_moves(const Content *content, const Entity *creature, Buffer *out) {
    EACH_IN (move, as_creature(creature)->moves) {
        if (definition_exists(*move)) {
            buffer_add(out, "  ");
            codex_add_move_line(content, *move, out);
            buffer_add_byte(out, '\n');
        }
    }
}

static void add_teachable_moves(const Content *content, const Entity *creature, Buffer *out) {
    bool first = true;
    EACH (move, as_species(creature->definition)->moves) {
        if (stable_knows(creature, *move)) {
            continue;
        }
        if (first) {
            sentence_add(out, "You could 'teach' it:\n");
            first = false;
        }
        codex_add_priced_move(content, *move, false, out);
    }
}

void stable_show(const World *world, const Entity *creature) {
    const Species *species = as_species(creature->definition);
    const CreatureRules *rules = creature_rules(world->content);
    Buffer screen = {0};
    Buffer name = {0};
    stable_add_name(creature, &name);
    Phrases heading = {.separator = ", "};
    sentence_add(phrases_next(&heading), "{bold}$1{/}", arg_taken(&name));
    stable_add_occupation(world, creature, &heading);
    phrases_finish(&heading, &screen);
    if (*species->picture && !character_prefers(creature->holder, TOGGLE_SCREEN_READER)) {
        buffer_printf(&screen, "\n%s", species->picture);
    }
    sentence_add(&screen, *species->description ? "\n$1\n" : "\n", species->description);
    stable_add_stats(world, creature, N_("Stats: $1.\n"), &screen);
    sentence_add(&screen, "Genes: $1, each of $2.\n", arg_points(&as_creature(creature)->genes),
                 rules->most_genes);
    sentence_add(&screen, "Training: $1, of $2 in all.\nIt knows:\n",
                 arg_points(&as_creature(creature)->training), rules->most_training);
    add_known_moves(world->content, creature, &screen);
    add_teachable_moves(world->content, creature, &screen);
    notify_screen(creature->holder, &screen);
}
