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

// Returns the results of the battles that were asked for, or NULL.
static json_t *simulate(const Invocation *call, const Content *content) {
    if (!(call->flags & FLAG_SIMULATE)) {
        return NULL;
    }
    return codex_simulate(content, (int32_t)call->battles, (uint64_t)call->seed);
}

static void print_json(const Invocation *call, Content *content) {
    json_t *all = codex_json(content);
    json_object_set_new(all, "simulation", simulate(call, content));
    json_object_set_new(all, "economy", economy_sources(content, NULL));
    cli_print_json(all);
}

static void print_text(const Invocation *call, Content *content) {
    Buffer styled = {0};
    if (call->flags & FLAG_ECONOMY) {
        json_t *economy = economy_sources(content, NULL);
        economy_add_table(economy, &styled);
        json_decref(economy);
    } else if (call->flags & FLAG_SIMULATE) {
        json_t *results = simulate(call, content);
        add_results(content, results, &styled);
        json_decref(results);
    } else {
        add_codex(content, &styled);
    }
    Buffer plain = {0};
    styled_add_plain(&plain, buffer_text(&styled));
    cli_print(&plain);
    buffer_free(&styled);
}

static Status codex(const Invocation *call) {
    Content *content = cli_load_content(settings_sources(&call->settings));
    if (!content) {
        return STATUS_BAD_INPUT;
    }
    if (call->flags & FLAG_JSON) {
        print_json(call, content);
    } else {
        print_text(call, content);
    }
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
