// The effects of spells, beyond healing, hurting and states.
#include "features/feature.h"
#include "content/kinds/item.h"
#include "sorcery.h"

typedef struct PortalCheck {
    const Definition *definition;
    Findings *findings;
} PortalCheck;

static void check_portal(const Effect *effect, void *context) {
    const PortalCheck *check = context;
    if (effect_type(effect) == &effect_portal && definition_exists(effect->subject) &&
        as_item(effect->subject)->lasts == 0) {
        findings_report(check->findings, SEVERITY_WARNING, check->definition, "",
                        "the portal %s has no `lasts`, so each would stay for ever",
                        effect->subject->key);
    }
}

static void check_portals(const Content *content, const Definition *definition,
                          Findings *findings) {
    (void)content;
    definition_each_effect(definition, check_portal, &(PortalCheck){definition, findings});
}

const Feature sorcery_feature = {
    .name = "sorcery",
    .effects = LIST_OF(const EffectType, &effect_dispel, &effect_divine, &effect_drain,
                       &effect_alignment, &effect_darken, &effect_change_weather, &effect_summon,
                       &effect_gate, &effect_portal, &effect_through, &effect_scatter,
                       &effect_locate, &effect_enchant, &effect_disenchant, &effect_uncurse,
                       &effect_recharge, &effect_fill, &effect_create, &effect_destroy),
    .checks = (const KindCheck[]){{KIND_SKILL, check_portals}, {0}},
    .components = LIST_OF(const Component, &portal_component),
};
