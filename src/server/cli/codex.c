// `mudkiln codex`: the creatures' figures, and how each species does in simulated battles; or the
// economy's.
#include "features/creatures/codex.h"
#include "base/styled.h"
#include "cli.h"
#include "features/creatures/species.h"
#include "features/economy/economy.h"

static void add_codex(const Content *content, Buffer *out) {
    codex_add_elements(content, out);
    buffer_add_byte(out, '\n');
    codex_add_formulas(content, out);
    EACH_IN (species, content_all(content, KIND_SPECIES)) {
        if (!definition_is_draft(*species)) {
            buffer_add_byte(out, '\n');
            codex_add_species(content, *species, true, out);
        }
    }
    EACH_IN (move, content_all(content, KIND_MOVE)) {
        if (!definition_is_draft(*move)) {
            buffer_add_byte(out, '\n');
            codex_add_move(content, *move, out);
        }
    }
}

static void add_share(const json_t *result, const char *name, Buffer *out) {
    const json_t *share = json_object_get(result, name);
    buffer_printf(out, json_is_number(share) ? " %.1f%% |" : " |", json_number_value(share));
}

static void add_results(const Content *content, const json_t *results, Buffer *out) {
    buffer_add(out, "| species | rarity | element | wins in its rarity | against all | best common "
                    "against it | which wins |\n"
                    "| --- | --- | --- | --- | --- | --- | --- |\n");
    for (Rarity rarity = 0; rarity < RARITY_COUNT; rarity++) {
        EACH_IN (each, content_all(content, KIND_SPECIES)) {
            const Species *species = as_species(*each);
            const json_t *result = json_object_get(results, (*each)->key);
            const char *key = json_string_value(json_object_get(result, "counter"));
            if (species->rarity == rarity) {
                buffer_printf(out, "| %s | %s | %s |", species->name, rarity_names[rarity],
                              species->element ? species->element->key : "");
                add_share(result, "rarity_wins", out);
                add_share(result, "all_wins", out);
                buffer_printf(out, "%s%s |", key ? " " : "",
                              key ? as_species(content_find(content, KIND_SPECIES, NULL, key))->name
                                  : "");
                add_share(result, "counter_wins", out);
                buffer_add_byte(out, '\n');
            }
        }
    }
}

static Status codex(const Invocation *call) {
    Content *content = cli_load_content(settings_sources(&call->settings));
    if (!content) {
        return STATUS_BAD_INPUT;
    }
    json_t *results = NULL;
    json_t *economy =
        call->flags & (FLAG_ECONOMY | FLAG_JSON) ? economy_sources(content, NULL) : NULL;
    if (call->flags & FLAG_SIMULATE) {
        results = codex_simulate(content, (int32_t)call->rounds, (uint64_t)call->seed);
    }
    if (call->flags & FLAG_JSON) {
        json_t *all = codex_json(content);
        json_object_set(all, "simulation", results);
        json_object_set(all, "economy", economy);
        json_dumpf(all, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
        putchar('\n');
        json_decref(all);
    } else {
        Buffer styled = {0};
        Buffer text = {0};
        if (economy) {
            economy_add_table(economy, &styled);
        } else if (results) {
            add_results(content, results, &styled);
        } else {
            add_codex(content, &styled);
        }
        styled_add_plain(&text, buffer_text(&styled));
        fputs(buffer_text(&text), stdout);
        buffer_free(&styled);
        buffer_free(&text);
    }
    json_decref(economy);
    json_decref(results);
    content_free(content);
    return STATUS_DONE;
}

const Subcommand subcommand_codex = {
    .name = "codex",
    .usage =
        "[--config FILE] [--areas DIR] [--data DIR] [--json] [--simulate N [--seed N]] [--economy]",
    .summary = "Print the elements, formulas, species and moves of creatures.\n"
               "With --simulate, each pair of species has N battles, and their rates of winning "
               "are printed.\nWith --economy, it prints what an hour earns at each node, mobile "
               "and recipe.",
    .flags =
        FLAG_CONFIG | FLAG_AREAS | FLAG_DATA | FLAG_JSON | FLAG_SIMULATE | FLAG_SEED | FLAG_ECONOMY,
    .run = codex,
};
