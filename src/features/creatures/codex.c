#include "codex.h"

#include "base/styled.h"
#include "base/text.h"
#include "content/kinds/state.h"
#include "rules/effects/effect.h"
#include "rules/rooms/draft.h"
#include "rules/sight/sight.h"
#include "species.h"
#include "world/beings/character.h"
#include "world/message.h"

static const char *element_name(const Definition *element) {
    return element ? as_element(element)->name : N_("no element");
}

void codex_add_elements(const Content *content, Buffer *out) {
    sentence_add(out, "{bold}Elements{/}: what the damage of each is multiplied by\n");
    EACH_PUBLISHED (element, content, KIND_ELEMENT) {
        buffer_printf(out, "  %s:", translate(as_element(*element)->name));
        const size_t start = out->length;
        EACH (matchup, as_element(*element)->against) {
            sentence_add(out, "$1 $2 against $3", out->length > start ? "," : "",
                         arg_real(element_factor(*element, matchup->element)),
                         element_name(matchup->element));
        }
        buffer_add(out, out->length > start ? "\n" : translate(" 1 against all\n"));
    }
}

void codex_add_stats(const double *values, const char *template, Buffer *out) {
    Phrases stats = {.separator = ", "};
    EACH_OF (field, species_stats_shape.fields, species_stats_shape.count) {
        Buffer *stat = phrases_next(&stats);
        text_add_spaced(stat, translate(field->name));
        buffer_printf(stat, " %.4g", values[species_field_stat(field)]);
    }
    sentence_add(out, template, &stats);
}

static void add_effect(const Content *content, const Effect *effect, Buffer *out) {
    const Variables variables = {{[VARIABLE_EFFECTIVENESS] = creature_rules(content)->potency}};
    const char *whom = effect->on_user ? N_("its user") : N_("the foe");
    Buffer text = {0};
    if (effect->amount) {
        sentence_add(&text,
                     effect_type(effect) == &effect_heal ? N_("heals $1 by $2")
                                                         : N_("hurts $1 by $2"),
                     whom, arg_formula(effect->amount, variables.values));
    } else if (effect->subject) {
        sentence_add(&text,
                     effect_type(effect) == &effect_state ? N_("leaves $1 $2")
                                                          : N_("stops $1 being $2"),
                     whom, as_state(effect->subject)->name);
    } else {
        sentence_add(&text, "ends $1's harmful states", whom);
    }
    if (effect->chance) {
        sentence_wrap(&text, "$2% of the time $1", arg_formula(effect->chance, variables.values));
    }
    effect_add_weather(effect, &text);
    sentence_add(out, "$1", arg_taken(&text));
}

void codex_add_move_line(const Content *content, const Definition *move, Buffer *out) {
    const Move *defined = as_move(move);
    Phrases details = {.separator = "; "};
    sentence_add(phrases_next(&details),
                 defined->damage <= 0 ? "$1"
                 : defined->magical   ? N_("$1, magical $2")
                                      : N_("$1, physical $2"),
                 element_name(defined->element), defined->damage);
    EACH (effect, defined->effects) {
        if (effect_type(effect)->any_venue && !effect->text) {
            add_effect(content, effect, phrases_next(&details));
        }
    }
    sentence_add(out, "$1: $2", defined->name, &details);
}

void codex_add_priced_move(const Content *content, const Definition *move, bool free, Buffer *out) {
    buffer_add(out, "  ");
    codex_add_move_line(content, move, out);
    buffer_add(out, " (");
    if (free || !as_move(move)->price) {
        sentence_add(out, "free");
    } else {
        money_describe(as_move(move)->price, false, out);
    }
    buffer_add(out, ")\n");
}

static void add_state(const Content *content, const Definition *definition, Buffer *out) {
    const State *state = as_state(definition);
    const Variables variables = {{[VARIABLE_EFFECTIVENESS] = creature_rules(content)->potency}};
    Phrases details = {.separator = "; "};
    sentence_add(phrases_next(&details), "Being $1 lasts $2 $2(turn|turns)", state->name,
                 state_turns(definition));
    Buffer gifts = {0};
    sight_add_traits(&state->traits, &variables, N_("it gives $1"), &gifts);
    if (gifts.length > 0) {
        sentence_add(phrases_next(&details), "$1", arg_taken(&gifts));
    }
    if (state->traits.flags & TRAIT_HELPLESS) {
        sentence_add(phrases_next(&details), "no move can be used");
    }
    if (state->fragile) {
        sentence_add(phrases_next(&details), "a hit ends it");
    }
    Buffer each_turn = {0};
    effects_describe(&state->effects, &variables, &each_turn);
    if (each_turn.length > 0) {
        sentence_add(phrases_next(&details), "each turn it $1", arg_taken(&each_turn));
    }
    sentence_add(out, "$1.\n", &details);
}

void codex_add_move(const Content *content, const Definition *move, Buffer *out) {
    const Move *defined = as_move(move);
    Phrases learners = {0};
    buffer_printf(out, BOLD("%s") "\n%s%s", translate(defined->name),
                  translate(defined->description), *defined->description ? "\n" : "");
    codex_add_priced_move(content, move, false, out);
    EACH (effect, defined->effects) {
        if (effect_type(effect) == &effect_state) {
            add_state(content, effect->subject, out);
        }
    }
    EACH_IN (user, move->users) {
        if ((*user)->kind == KIND_SPECIES && !definition_is_draft(*user)) {
            buffer_add(phrases_next(&learners), translate(as_species(*user)->name));
        }
    }
    if (learners.count > 0) {
        sentence_add(
            out, defined->signature ? N_("It is the signature of $1.\n") : N_("It is for $1.\n"),
            &learners);
    }
}

void codex_add_species(const Content *content, const Definition *species, bool with_picture,
                       Buffer *out) {
    const Species *defined = as_species(species);
    double values[STAT_COUNT];
    for (Stat stat = 0; stat < STAT_COUNT; stat++) {
        values[stat] = defined->stats[stat];
    }
    buffer_printf(out, BOLD("%s") ": %s, %s\n", translate(defined->name),
                  translate(rarity_names[defined->rarity]),
                  translate(element_name(defined->element)));
    if (with_picture && *defined->picture) {
        buffer_printf(out, "%s\n", defined->picture);
    }
    if (*defined->description) {
        sentence_add(out, "$1\n", defined->description);
    }
    codex_add_stats(values, N_("Base stats: $1.\n"), out);
    EACH (move, defined->moves) {
        codex_add_priced_move(content, *move, move == defined->moves.at, out);
    }
}

static void add_all_species(const Content *content, Buffer *out) {
    sentence_add(out, "{bold}Species{/}\n");
    for (Rarity rarity = 0; rarity < RARITY_COUNT; rarity++) {
        Phrases names = {0};
        EACH_PUBLISHED (species, content, KIND_SPECIES) {
            if (as_species(*species)->rarity == rarity) {
                buffer_printf(phrases_next(&names), "%s (%s)",
                              translate(as_species(*species)->name),
                              translate(element_name(as_species(*species)->element)));
            }
        }
        if (names.count > 0) {
            sentence_add(out, "  $1: $2\n", rarity_names[rarity], &names);
        }
    }
}

static void add_all_moves(const Content *content, Buffer *out) {
    sentence_add(out, "{bold}Moves{/}\n");
    EACH_PUBLISHED (move, content, KIND_MOVE) {
        codex_add_priced_move(content, *move, false, out);
    }
}

void codex_add_formulas(const Content *content, Buffer *out) {
    json_t *rules = codex_rules_json(content);
    sentence_add(out, "{bold}Formulas and limits{/}\n");
    EACH_OF (field, creature_rules_shape.fields, creature_rules_shape.count) {
        const json_t *value = json_object_get(rules, field->name);
        if (value) {
            const Argument shown = json_is_string(value) ? arg_text(json_string_value(value))
                                                         : arg_real(json_number_value(value));
            sentence_add(out, "  $1 = $2\n    $3\n", field->name, shown, field->help);
        }
    }
    json_decref(rules);
}

const Definition *codex_best_fit(const Definition *const *choices, size_t count, const char *words,
                                 Fit least) {
    if (!*words) {
        return NULL;
    }
    const Definition *best = NULL;
    EACH_OF (each, choices, count) {
        const Fit fit = fit_name(words, definition_name(*each));
        if (fit >= least) {
            best = *each;
            least = fit + 1;
        }
    }
    return best;
}

static void add_entry(const Call *call, Buffer *screen) {
    const Content *content = call->world->content;
    const Definition **all = NULL;
    const Kind kinds[] = {KIND_SPECIES, KIND_MOVE};
    EACH_OF (kind, kinds, COUNT_OF(kinds)) {
        EACH_IN (each, content_all(content, *kind)) {
            if (!draft_hides(call->actor, *each)) {
                arrput(all, *each);
            }
        }
    }
    const Definition *entry = codex_best_fit(all, arrlenu(all), call->argument, FIT_LOOSE);
    if (!entry) {
        sentence_add(screen, "The codex has no species or move '$1'.", call->argument);
    } else if (entry->kind == KIND_MOVE) {
        codex_add_move(content, entry, screen);
    } else {
        codex_add_species(content, entry, !character_prefers(call->actor, TOGGLE_SCREEN_READER),
                          screen);
    }
    arrfree(all);
}

static void codex(const Call *call) {
    static const char *const words[] = {TYPED_("elements"), TYPED_("species"), TYPED_("moves"),
                                        TYPED_("formulas"), NULL};
    static void (*const parts[])(const Content *, Buffer *) = {codex_add_elements, add_all_species,
                                                               add_all_moves, codex_add_formulas};
    const Content *content = call->world->content;
    const int part = word_index(words, call->argument);
    Buffer screen = {0};
    if (part >= 0) {
        parts[part](content, &screen);
    } else if (content_find(content, KIND_ELEMENT, NULL, call->argument)) {
        codex_add_elements(content, &screen);
    } else if (*call->argument) {
        add_entry(call, &screen);
    } else {
        codex_add_elements(content, &screen);
        add_all_species(content, &screen);
        sentence_add(
            &screen,
            "There are also 'codex moves', 'codex formulas', and 'codex' with any one's name.");
    }
    notify_screen(call->actor, &screen);
}

const Command command_codex = {
    .name = "codex",
    .usage = "[elements | species | moves | formulas | NAME]",
    .summary = N_("Look up anything that decides a battle of creatures."),
    .run = codex,
    .while_asleep = true,
};
