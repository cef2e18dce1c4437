#include "ability.h"

#include "content/kinds/skill.h"
#include "fight.h"
#include "rules/beings/group.h"
#include "rules/beings/skill.h"
#include "rules/effects/affect.h"
#include "rules/programs/event.h"
#include "world/beings/being.h"
#include "world/beings/character.h"
#include "world/items/holding.h"
#include "world/message.h"
#include "world/perception.h"
#include "world/world.h"

// One use of a skill, with its aim worked out.
typedef struct Use {
    Entity *user;
    const Definition *skill;
    Aiming aim;
    Entity *primary; // the first whom its effects are for; NULL if there is nobody
    const Effects *effects;
    bool hostile;
    bool fumbled; // for want of practice
} Use;

bool ability_is_hostile(const Definition *skill) {
    const Aim aim = as_skill(skill)->aim;
    return aim == AIM_FOE || aim == AIM_FOES || aim == AIM_ROOM;
}

bool ability_is_equipped(const Entity *being, const Definition *skill) {
    const char *slot = as_skill(skill)->slot;
    return !*slot || is_mobile(being) || holding_in_slot(being, COLLECTION_WORN, slot);
}

// The leader of the group that a being, or its master, is in.
static const Entity *side_of(const World *world, Entity *being) {
    Entity *master = being_master(world, being);
    return group_leader(world, master ? master : being);
}

static bool is_target(const World *world, const Use *use, Entity *other) {
    const Entity *side = side_of(world, use->user);
    Entity *foe = being_foe(world, other);
    if (use->aim.item || character_hides_from(other, use->user)) {
        return false;
    }
    switch (as_skill(use->skill)->aim) {
    case AIM_GROUP:
        return side_of(world, other) == side;
    case AIM_FOES:
        return foe && side_of(world, foe) == side && !attack_objection(world, use->user, other);
    case AIM_ROOM:
        // A mobile's area attack spares other mobiles, unless they follow a player.
        return side_of(world, other) != side && !attack_objection(world, use->user, other) &&
               (is_character(side) || is_character(side_of(world, other)));
    case AIM_EVERYONE:
        return !entity_is_dormant(other);
    default:
        return false;
    }
}

static Use use_of(const World *world, Entity *user, const Definition *skill, Aiming aim) {
    const Skill *defined = as_skill(skill);
    Use use = {user,
               skill,
               aim,
               user,
               aim.item ? &defined->on_items : &defined->effects,
               .hostile = !aim.item && ability_is_hostile(skill)};
    if (aim.item || defined->aim == AIM_FAR || defined->aim == AIM_WORDS) {
        return use;
    }
    // Otherwise whoever is named is the target of the effects.
    use.aim.being = NULL;
    if (aim.being) {
        use.primary = aim.being;
    } else if (use.hostile || defined->aim == AIM_POCKET) {
        use.primary = being_foe(world, user);
    }
    EACH_HELD (other, user->holder->beings) {
        if (!use.primary && defined->aim == AIM_ROOM && is_target(world, &use, other) &&
            can_know_of(user, other)) {
            use.primary = other;
        }
    }
    return use;
}

static EffectContext context_of(World *world, const Use *use, Entity *target, int32_t potency) {
    EffectContext context = effect_context(world, use->user, target, potency);
    context.aim = use->aim;
    context.in_skill = true;
    if (use->aim.being) {
        being_target_variables(world, use->aim.being, &context.variables);
    }
    return context;
}

static bool is_in_no_magic_room(const Use *use) {
    return skill_is_spell(use->skill) &&
           as_room(use->user->holder->definition)->flags & ROOM_NO_MAGIC;
}

// Why a use has no fit target, as a template with the skill's name; or NULL.
static const char *aim_refusal(const Use *use) {
    const Skill *defined = as_skill(use->skill);
    const Entity *item = use->aim.item;
    if (item) {
        const bool fits = defined->item_types.count == 0 ||
                          definition_is_any(item->definition, defined->item_types);
        return fits ? NULL : N_("$1 does nothing to a thing of that kind.");
    }
    if (defined->effects.count == 0) {
        return N_("$1 is for an item; name one.");
    }
    if (defined->aim == AIM_FAR && !use->aim.being) {
        return N_("$1 is for someone far away; name them.");
    }
    if (!use->primary) {
        return defined->aim == AIM_ROOM ? N_("There is nobody here to use $1 on.")
                                        : N_("On whom? You aren't fighting anyone.");
    }
    if (use->primary != use->user && (defined->aim == AIM_SELF || defined->aim == AIM_GROUP)) {
        return defined->aim == AIM_SELF ? N_("$1 is only for yourself.")
                                        : N_("$1 is only for your whole group.");
    }
    if (defined->opening && (use->user->being.foe || use->primary->being.foe)) {
        return N_("$1 only works before a fight has begun.");
    }
    if (defined->from_hiding && can_see(use->primary, use->user)) {
        return N_("$1 only works on someone who can't see you.");
    }
    return NULL;
}

bool ability_can_aim(World *world, Entity *user, const Definition *skill, Aiming aim) {
    const Use use = use_of(world, user, skill, aim);
    const char *why =
        is_in_no_magic_room(&use) ? N_("No magic works in this place.") : aim_refusal(&use);
    if (why) {
        return refuse(user, why, as_skill(skill)->name);
    }
    if ((use.hostile || as_skill(skill)->aim == AIM_POCKET) &&
        !fight_may_attack(world, user, use.primary)) {
        return false;
    }
    const EffectContext context = context_of(world, &use, use.primary, 0);
    return effects_can_begin(use.effects, &context);
}

// Returns an array of the skill's targets, the primary first, for the caller to free.
static LocationMark *targets_of(World *world, const Use *use) {
    LocationMark *targets = NULL;
    arrput(targets, being_whereabouts(use->primary));
    EACH_HELD (other, use->user->holder->beings) {
        if (other != use->primary && !use->fumbled && is_target(world, use, other)) {
            arrput(targets, being_whereabouts(other));
        }
    }
    return targets;
}

static void apply_to(World *world, const Use *use, Entity *target, const EffectContext *cause,
                     const Message *success) {
    const Skill *defined = as_skill(use->skill);
    EffectContext context =
        context_of(world, use, target, (int32_t)cause->variables.values[VARIABLE_EFFECTIVENESS]);
    context.item = cause->item;
    context.in_blow = cause->in_blow;
    if (use->hostile) {
        fight_engage(world, use->user, target);
    }
    if (use->fumbled || !variables_chance(&context.variables, defined->chance, &world->random)) {
        message_to_room(target->holder, &(Message){defined->failure, use->user, target,
                                                   use->aim.item, .text = defined->name});
        effects_run(&defined->backfires, &context);
        return;
    }
    if (success && defined->aim != AIM_POCKET) {
        message_to_room(target->holder, success);
    }
    effects_run(use->effects, &context);
}

// The events of a use: `cast`, and then `spell` if it is on another. Returns how many.
static size_t events_of(const Use *use, Event events[2]) {
    Entity *target = use->aim.being ? use->aim.being : use->primary;
    events[0] = events[1] = (Event){EVENT_CAST,    use->user,         target,
                                    use->aim.item, use->user->holder, .text = use->skill->key};
    events[1].kind = EVENT_SPELL;
    return target == use->user ? 1 : 2;
}

// Applies a skill to each of its targets. Any `success` message is shown at the first.
static void apply(World *world, const Use *use, const EffectContext *cause,
                  const Message *success) {
    const LocationMark user = being_whereabouts(use->user);
    Event events[2];
    const size_t count = events_of(use, events);
    EACH_OF (event, events, count) {
        event_happened(world, event);
    }
    LocationMark *targets = targets_of(world, use);
    EACH_IN (target, targets) {
        if (being_has_stayed(*target) && (being_has_stayed(user) || !use->hostile)) {
            apply_to(world, use, entity_find(world, target->being->id), cause,
                     target == targets ? success : NULL);
        }
    }
    arrfree(targets);
}

static bool is_allowed(World *world, const Use *use) {
    Event events[2];
    const size_t count = events_of(use, events);
    EACH_OF (event, events, count) {
        if (!event_is_allowed(world, event)) {
            return false;
        }
    }
    return !use->hostile || fight_programs_allow(world, use->user, use->primary);
}

void ability_apply(World *world, const Definition *skill, Aiming aim, const EffectContext *cause) {
    const Use use = use_of(world, cause->user, skill, aim);
    if (use.primary && use.primary->listed && !is_in_no_magic_room(&use) &&
        !(aim.item && aim.item->destroyed) &&
        !(use.hostile && attack_objection(world, use.user, use.primary)) &&
        is_allowed(world, &use)) {
        apply(world, &use, cause, NULL);
    }
}

static void perform(World *world, const Use *use, int32_t potency) {
    const Skill *defined = as_skill(use->skill);
    const bool spell = skill_is_spell(use->skill);
    const EffectContext cause = effect_context(world, use->user, use->user, potency);
    const char *object = use->aim.item    ? entity_name(use->aim.item)
                         : use->aim.words ? use->aim.words
                                          : entity_name(use->primary);
    apply(world, use, &cause,
          &(Message){defined->message, use->user, use->primary, use->aim.item,
                     .verb = spell ? NC_("verb", "cast") : defined->verb,
                     .text = spell ? defined->name : object});
}

bool ability_force(World *world, Entity *user, const Definition *skill, Aiming aim,
                   int32_t potency) {
    const Use use = use_of(world, user, skill, aim);
    if (!ability_can_aim(world, user, skill, aim) || !is_allowed(world, &use)) {
        return false;
    }
    perform(world, &use, potency);
    return true;
}

static bool is_affordable(World *world, const Entity *user, const Definition *skill) {
    for (Vital vital = 0; vital < VITAL_COUNT; vital++) {
        const int32_t cost = skill_cost(world, user, skill, vital);
        const int32_t now = being_gauge(world, user, vital).now;
        if (cost > now) {
            return refuse(user, "$1 takes $2 $3, and you have $4.", as_skill(skill)->name, cost,
                          vital_labels[vital], now);
        }
    }
    return true;
}

static bool can_use(World *world, Entity *user, const Definition *skill) {
    if (!skill_is_known(user, skill)) {
        return refuse(user, "You have yet to learn $1; see 'skills'.", as_skill(skill)->name);
    }
    if (user->being.posture != POSTURE_STANDING) {
        return refuse(user, "You have to stand up first.");
    }
    if (!ability_is_equipped(user, skill)) {
        return refuse(user, "$1 needs something in this slot of your equipment: $2.",
                      as_skill(skill)->name, arg_spaced(as_skill(skill)->slot));
    }
    return affects_allow(user, TRAIT_HELPLESS) &&
           (!skill_is_spell(skill) || affects_allow(user, TRAIT_SILENCED)) &&
           is_affordable(world, user, skill);
}

static void queue(World *world, Entity *user, const Definition *skill, Aiming aim) {
    Combatant *combatant = combatant_of(user);
    char *words = memory_copy_text(aim.words);
    free(combatant->queued_words);
    combatant->queued_skill = skill;
    combatant->queued_target = aim.item ? aim.item->id : aim.being ? aim.being->id : 0;
    combatant->queued_words = words;
    fight_schedule_turn(world, user);
}

bool ability_use(World *world, Entity *user, const Definition *skill, Aiming aim) {
    if (!can_use(world, user, skill) || !ability_can_aim(world, user, skill, aim)) {
        return false;
    }
    combatant_of(user)->queued_skill = NULL;
    if (fight_is_busy(world, user)) {
        queue(world, user, skill, aim);
        return refuse(user, "You will use $1 as soon as you can.", as_skill(skill)->name);
    }
    Use use = use_of(world, user, skill, aim);
    if (!is_allowed(world, &use)) {
        return false;
    }
    for (Vital vital = 0; vital < VITAL_COUNT; vital++) {
        const int32_t cost = skill_cost(world, user, skill, vital);
        if (cost > 0) {
            being_set_vital(world, user, vital, being_gauge(world, user, vital).now - cost,
                            MARK_NOW);
        }
    }
    fight_delay(world, user, as_skill(skill)->lag);
    use.fumbled = !skill_try(world, user, skill);
    perform(world, &use, skill_effectiveness(world, user, skill));
    return true;
}

static bool is_still_in_reach(const Entity *user, const Definition *skill, const Entity *named) {
    if (!named || !named->listed) {
        return false;
    }
    if (is_item(named)) {
        return named->holder == user->holder ||
               (named->holder == user && holding_is_at_hand(named));
    }
    return named->holder == user->holder || as_skill(skill)->aim == AIM_FAR;
}

void ability_resume(World *world, Entity *user) {
    Combatant *combatant = combatant_of(user);
    const Definition *skill = combatant->queued_skill;
    if (!skill || fight_is_busy(world, user)) {
        return;
    }
    combatant->queued_skill = NULL;
    Entity *named = entity_find(world, combatant->queued_target);
    if (combatant->queued_target && !is_still_in_reach(user, skill, named)) {
        notify(user, "Your target is gone.");
        return;
    }
    Aiming aim = {.words = combatant->queued_words
                               ? arena_copy_text(&world->pass_texts, combatant->queued_words)
                               : NULL};
    if (named && is_item(named)) {
        aim.item = named;
    } else {
        aim.being = named;
    }
    if (definition_exists(skill)) {
        ability_use(world, user, skill, aim);
    }
}
