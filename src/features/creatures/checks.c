// What species, moves, trainers, eggs and battle items must satisfy.
#include "content/kinds/item.h"
#include "features/feature.h"
#include "species.h"

static void check_battle_effects(const Definition *definition, const char *field,
                                 const Effects *effects, Findings *findings) {
    EACH (effect, *effects) {
        if (!effect_type(effect)->any_venue) {
            findings_report(findings, SEVERITY_WARNING, definition, field,
                            "'%s' does nothing to a creature", effect_type(effect)->field.name);
        }
    }
}

static void check_move(const Content *content, const Definition *move, Findings *findings) {
    (void)content;
    const Definition *owner = as_move(move)->signature;
    check_battle_effects(move, "effects", &as_move(move)->effects, findings);
    if (owner && !definition_is_any(move, as_species(owner)->moves)) {
        findings_report(findings, SEVERITY_WARNING, move, "signature", "%s cannot learn it",
                        owner->key);
    }
}

static void check_species(const Content *content, const Definition *species, Findings *findings) {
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

static void check_trainer(const Content *content, const Definition *mobile, Findings *findings) {
    const Trainer *trainer = mobile_trainer(mobile);
    if (trainer->team.count > (size_t)creature_rules(content)->team) {
        findings_report(findings, SEVERITY_WARNING, mobile, "trainer.team",
                        "only the first %d take part", creature_rules(content)->team);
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

static void check_item(const Content *content, const Definition *item, Findings *findings) {
    (void)content;
    check_battle_effects(item, "battle.effects", &creature_item(item)->battle.effects, findings);
    if (as_item(item)->flags & incubator_flag.bit &&
        !collections_find(&as_item(item)->collections, COLLECTION_CONTENTS)) {
        findings_report(findings, SEVERITY_WARNING, item, "flags",
                        "an incubator needs a `contents` collection");
    }
}

static bool has_match(Kind kind, const Definition *element, Rarity rarity,
                      const Definition *asker) {
    const Definition **matches =
        creature_matches(kind, element, rarity, definition_is_draft(asker));
    const bool found = matches != NULL;
    arrfree(matches);
    return found;
}

static void check_eggs(const Content *content, Findings *findings) {
    EACH_IN (item, content_all(content, KIND_ITEM)) {
        const Egg *egg = &creature_item(*item)->egg;
        if (egg->element && !has_match(KIND_SPECIES, egg->element, egg->rarity, *item)) {
            findings_report(findings, SEVERITY_WARNING, *item, "egg",
                            "no %s species is of %s, so it will not hatch",
                            rarity_names[egg->rarity], egg->element->key);
        }
    }
    EACH_IN (each, content_all(content, KIND_SPECIES)) {
        const Species *species = as_species(*each);
        if (!has_match(KIND_ITEM, species->element, species->rarity, *each)) {
            findings_report(findings, SEVERITY_WARNING, *each, "element",
                            "no egg is of its element and rarity, so it cannot be hatched");
        }
    }
}

const KindCheck creature_checks[] = {{KIND_ITEM, check_item},
                                     {KIND_MOBILE, check_trainer},
                                     {KIND_MOVE, check_move},
                                     {KIND_SPECIES, check_species},
                                     {0}};
ContentCheck *const creature_whole_checks[] = {check_eggs, NULL};
