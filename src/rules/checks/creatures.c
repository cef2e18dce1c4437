#include "base/nearest.h"
#include "content/item.h"
#include "content/mobile.h"
#include "parts.h"
#include "rules/creatures/duel.h"

static void check_battle_effects(const Definition *definition, const char *field,
                                 const Effects *effects, Findings *findings) {
    EACH (effect, *effects) {
        if (!duel_knows_effect(effect->which)) {
            findings_report(findings, SEVERITY_WARNING, definition, field,
                            "'%s' does nothing to a creature",
                            effect_shape.fields[effect->which].name);
        }
    }
}

void check_move(const Content *content, const Definition *move, Findings *findings) {
    (void)content;
    const Definition *owner = as_move(move)->signature;
    check_battle_effects(move, "effects", &as_move(move)->effects, findings);
    if (owner && !definition_is_any(move, as_species(owner)->moves)) {
        findings_report(findings, SEVERITY_WARNING, move, "signature", "%s cannot learn it",
                        owner->key);
    }
}

void check_species(const Content *content, const Definition *species, Findings *findings) {
    (void)content;
    if (as_species(species)->moves.count == 0) {
        findings_report(findings, SEVERITY_WARNING, species, "moves",
                        "has none, so it cannot battle");
    }
    EACH (move, as_species(species)->moves) {
        const Definition *owner = as_move(*move)->signature;
        if (owner && owner != species) {
            findings_report(findings, SEVERITY_WARNING, species, "moves",
                            "%s is the signature of %s", (*move)->key, owner->key);
        }
    }
}

void check_trainer(const Content *content, const Definition *mobile, Findings *findings) {
    const Trainer *trainer = &as_mobile(mobile)->trainer;
    if (trainer->team.count > (size_t)content->rules->creatures.team) {
        findings_report(findings, SEVERITY_WARNING, mobile, "trainer.team",
                        "only the first %d take part", content->rules->creatures.team);
    }
    EACH (teammate, trainer->team) {
        EACH (move, teammate->moves) {
            if (!definition_is_any(*move, as_species(teammate->species)->moves)) {
                findings_report(findings, SEVERITY_WARNING, mobile, "trainer.team",
                                "%s cannot learn %s", teammate->species->key, (*move)->key);
            }
        }
    }
}

void check_creature_item(const Content *content, const Definition *item, Findings *findings) {
    (void)content;
    check_battle_effects(item, "battle.effects", &as_item(item)->battle.effects, findings);
    if (as_item(item)->flags & ITEM_INCUBATOR &&
        !collections_find(&as_item(item)->collections, COLLECTION_CONTENTS)) {
        findings_report(findings, SEVERITY_WARNING, item, "flags",
                        "an incubator needs a `contents` collection");
    }
}

static bool has_kindred(Kind kind, const Definition *element, Rarity rarity,
                        const Definition *asker) {
    const Definition **kindred =
        creature_kindred(kind, element, rarity, definition_is_draft(asker));
    const bool found = kindred != NULL;
    arrfree(kindred);
    return found;
}

void check_eggs(const Content *content, Findings *findings) {
    EACH_IN (item, content->existing[KIND_ITEM]) {
        const Egg *egg = &as_item(*item)->egg;
        if (egg->element && !has_kindred(KIND_SPECIES, egg->element, egg->rarity, *item)) {
            findings_report(findings, SEVERITY_WARNING, *item, "egg",
                            "no %s species is of %s, so it will not hatch",
                            rarity_names[egg->rarity], egg->element->key);
        }
    }
    EACH_IN (each, content->existing[KIND_SPECIES]) {
        const Species *species = as_species(*each);
        if (!has_kindred(KIND_ITEM, species->element, species->rarity, *each)) {
            findings_report(findings, SEVERITY_WARNING, *each, "element",
                            "no egg is of its element and rarity, so it cannot be hatched");
        }
    }
}

typedef struct Forecast {
    const Calendar *calendar;
    const Definition *definition;
    Findings *findings;
} Forecast;

static void check_effect_weather(const Effect *effect, void *context) {
    const Forecast *forecast = context;
    EACH (word, effect->weather) {
        Nearest nearest = {.wanted = *word};
        EACH (weather, forecast->calendar->weather) {
            nearest_offer(&nearest, weather->key);
        }
        if (!nearest_is_exact(&nearest)) {
            findings_report(forecast->findings, SEVERITY_WARNING, forecast->definition, "weather",
                            "the game has no weather '%s'%s", *word, nearest_hint(&nearest));
        }
    }
}

void check_weather(const Content *content, const Definition *definition, Findings *findings) {
    definition_each_effect(definition, check_effect_weather,
                           &(Forecast){&content->rules->calendar, definition, findings});
}
