// What mobiles do unprompted: wandering, patrolling, scavenging and stealing. The habits that
// matter in a fight are declared here, and acted on in combat/tactics.c.
#include "features/feature.h"
#include "content/kinds/shapes.h"
#include "personality.h"

static const char *const habit_names[] = {"stay",     "wander", "patrol",   "hunt",     "flee",
                                          "scavenge", "help",   "peaceful", "remember", "guard",
                                          "steal",    "tidy",   NULL};

static const Field personality_fields[] = {
    {MEMBER(Personality, wanders), VALUE_INTEGER, .most = DAY_SECONDS,
     .help = "Seconds between its steps, on average. With 0 it stays put, unless its personality "
             "has it wander or patrol, and then they are 20."},
    {"personality", offsetof(Personality, habits), VALUE_SET, .choices = habit_names,
     .help = "What it does unprompted; see [Combat](combat.md#personalities)."},
    {MEMBER(Personality, route), VALUE_REFERENCE, FIELD_LIST, .refers = KIND_ROOM,
     .help = "The rooms that it patrols, each leading to the next and the last to the first."},
    {MEMBER(Personality, kin), VALUE_REFERENCE, .refers = KIND_MOBILE_TYPE,
     .help = "The type that it helps; without one, only its like."},
    {MEMBER(Personality, prey), VALUE_FORMULA, .reads = READS_ACTOR | READS_TARGET,
     .help =
         "It hunts, or guards against, only a target for whom this is not 0: `target_level >= 5`."},
    {MEMBER(Personality, litter), VALUE_REFERENCE, FIELD_LIST, .refers = KIND_ITEM_TYPE,
     .help = "The types that it clears away if it is `tidy`; without any, mobiles' corpses."},
};

Extension personality_extension = {EXTENSION(mobile_shape, Personality, personality_fields),
                                   .before = "element"};

static bool has_exit_to(const Definition *room, const Definition *next) {
    EACH (exit, as_room(room)->exits) {
        if (exit->to == next) {
            return true;
        }
    }
    return false;
}

static void check_route(const Content *content, const Definition *definition, Findings *findings) {
    (void)content;
    const Personality *personality = personality_of(definition);
    if (personality->habits & HABIT_PATROL && personality->route.count < 2) {
        findings_report(findings, SEVERITY_WARNING, definition, "route",
                        "a patrol needs at least two rooms");
    }
    for (size_t i = 0; personality->route.count > 1 && i < personality->route.count; i++) {
        const Definition *next = personality->route.at[(i + 1) % personality->route.count];
        if (!has_exit_to(personality->route.at[i], next)) {
            findings_report(findings, SEVERITY_WARNING, definition, "route", "%s has no exit to %s",
                            personality->route.at[i]->key, next->key);
        }
    }
}

const Feature personalities_feature = {
    .name = "personalities",
    .extensions = LIST_OF(Extension, &personality_extension),
    .checks = (const KindCheck[]){{KIND_MOBILE, check_route}, {0}},
    .mobile_woke = personality_start,
};
