// The codex as JSON, for tools.
#include "codex.h"

#include "commands/gmcp.h"
#include "content/kinds/state.h"
#include "species.h"

json_t *codex_rules_json(const Content *content) {
    const Definition *rules = content_find(content, KIND_RULES, NULL, "game");
    json_t *source = rules ? json_loads(definition_source(rules), 0, NULL) : NULL;
    json_t *all = json_object();
    EACH_OF (field, creature_rules_shape.fields, creature_rules_shape.count) {
        json_t *given = json_object_get(json_object_get(source, "creatures"), field->name);
        if (field->type == VALUE_REFERENCE) {
            continue;
        }
        if (given && !json_is_null(given)) {
            json_object_set(all, field->name, given);
        } else if (field->initial_text) {
            json_object_set_new(all, field->name, json_string(field->initial_text));
        } else {
            json_object_set_new(all, field->name, json_integer(field->initial));
        }
    }
    json_decref(source);
    return all;
}

static const char *key_of(const Definition *definition) {
    return definition ? definition->key : NULL;
}

static json_t *species_json(const Species *species) {
    json_t *stats = json_object();
    json_t *moves = json_array();
    EACH_OF (field, species_stats_shape.fields, species_stats_shape.count) {
        json_object_set_new(stats, field->name,
                            json_integer(species->stats[species_field_stat(field)]));
    }
    EACH (move, species->moves) {
        json_array_append_new(moves, json_string((*move)->key));
    }
    return json_pack("{so so ss? ss so so}", "name", json_plain(species->name), "description",
                     json_plain(species->description), "element", key_of(species->element),
                     "rarity", rarity_names[species->rarity], "stats", stats, "moves", moves);
}

static json_t *move_json(const Definition *definition) {
    const Move *move = as_move(definition);
    json_t *source = json_loads(definition_source(definition), 0, NULL);
    json_t *effects = json_object_get(source, "effects");
    json_t *price = json_object();
    const Money cost = money_spendable(move->price);
    EACH (coins, cost) {
        json_object_set_new(price, coins->currency->key, json_integer(coins->amount));
    }
    json_t *object =
        json_pack("{so so ss? si sb so so ss?}", "name", json_plain(move->name), "description",
                  json_plain(move->description), "element", key_of(move->element), "damage",
                  move->damage, "magical", move->magical, "price", price, "effects",
                  json_is_array(effects) ? json_incref(effects) : json_array(), "signature",
                  key_of(move->signature));
    json_decref(source);
    return object;
}

json_t *codex_json(const Content *content) {
    json_t *elements = json_object();
    json_t *species = json_object();
    json_t *moves = json_object();
    EACH_PUBLISHED (attacker, content, KIND_ELEMENT) {
        json_t *row = json_object();
        EACH_PUBLISHED (defender, content, KIND_ELEMENT) {
            json_object_set_new(row, (*defender)->key,
                                json_real(element_factor(*attacker, *defender)));
        }
        json_object_set_new(elements, (*attacker)->key, row);
    }
    EACH_PUBLISHED (each, content, KIND_SPECIES) {
        json_object_set_new(species, (*each)->key, species_json(as_species(*each)));
    }
    EACH_PUBLISHED (each, content, KIND_MOVE) {
        json_object_set_new(moves, (*each)->key, move_json(*each));
    }
    return json_pack("{so so so so}", "elements", elements, "species", species, "moves", moves,
                     "formulas", codex_rules_json(content));
}
