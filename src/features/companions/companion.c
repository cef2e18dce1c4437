#include "companion.h"

#include "content/kinds/shapes.h"
#include "features/combat/fight.h"
#include "features/feature.h"
#include "rules/effects/affect.h"
#include "rules/programs/event.h"
#include "rules/rooms/spawn.h"
#include "world/beings/being.h"
#include "world/beings/character.h"
#include "world/storage/census.h"
#include "world/storage/component.h"

enum { FOLLOWER_LIMIT = 20 };

static const Field pet_fields[] = {
    {MEMBER(PetForSale, mobile), VALUE_REFERENCE, .rules = FIELD_REQUIRED | FIELD_YIELDS,
     .refers = KIND_MOBILE, .help = "What is sold."},
    {MEMBER(PetForSale, price), VALUE_MONEY, .help = "What it costs."},
    {MEMBER(PetForSale, level), VALUE_INTEGER, .least = 1, .most = STAT_LIMIT, .initial = 1,
     .help = "The least level of a buyer."},
};

static const Shape pet_shape = {SHAPE("pet", PetForSale, pet_fields), .shorthand = true};

static const Field pets_fields[] = {
    {"pets", 0, VALUE_RECORD, FIELD_LIST, .shape = &pet_shape,
     .help = "The [pets](services.md#pets) that it sells, by `list` and `buy`."},
};

Extension pets_extensions[3] = {
    {EXTENSION(room_shape, PetsForSale, pets_fields), .before = "hours"},
    {EXTENSION(item_shape, PetsForSale, pets_fields), .before = "hours"},
    {EXTENSION(mobile_shape, PetsForSale, pets_fields), .before = "hours"},
};

static const Field ridden_fields[] = {
    {"mount", 0, VALUE_FLAG, .help = "Whether its master can ride it."},
};

Extension ridden_extension = {EXTENSION(mobile_shape, bool, ridden_fields), .before = "element"};

static const Field followers_fields[] = {
    {"followers", 0, VALUE_FORMULA, .rules = FIELD_NO_DICE, .reads = READS_ACTOR,
     .initial_text = "3",
     .help = "How many pets and charmed followers a player can have, up to 20."},
};

Extension followers_extension = {EXTENSION(rules_shape, Formula *, followers_fields),
                                 .before = "community"};

PetsForSale pets_for_sale(const Definition *provider) {
    return *(const PetsForSale *)extension_of(provider, pets_extensions, COUNT_OF(pets_extensions));
}

bool companion_can_be_ridden(const Entity *mobile) {
    return is_mobile(mobile) &&
           *(const bool *)extension_in(mobile->definition->data, &ridden_extension);
}

// An array of the ids of those whom a being has charmed, of whom some may be free again.
static const StateField charmed_fields[] = {{"charmed", 0, STATE_INT64, .count = STATE_ARRAY}};
const Component charmed_component = {ENTITY_CHARACTER, STATE_TABLE(EntityId *, charmed_fields)};

static void note_charmed(World *world, Entity *master, const Entity *mobile) {
    EntityId **ids = component_change(world, master, &charmed_component);
    for (size_t i = arrlenu(*ids); i-- > 0;) {
        const Entity *earlier = entity_find(world, (*ids)[i]);
        if (!earlier || earlier == mobile || being_master(world, earlier) != master) {
            arrdel(*ids, i);
        }
    }
    arrput(*ids, mobile->id);
}

Entity **companions_of(const World *world, const Entity *master) {
    Entity **companions = NULL;
    EACH_IN (pet, master->being.owned) {
        arrput(companions, *pet);
    }
    EntityId *const *ids = component_of(master, &charmed_component);
    EACH_IN (id, *ids) {
        Entity *being = entity_find(world, *id);
        if (being && !being->being.owner && being_master(world, being) == master) {
            arrput(companions, being);
        }
    }
    return companions;
}

bool companion_has_room(World *world, const Entity *master, const Definition *mobile,
                        int32_t more) {
    const Formula *const *formula = extension_in(world->content->rules, &followers_extension);
    const int32_t most = being_evaluate(world, master, *formula, 0, FOLLOWER_LIMIT);
    Entity **companions = companions_of(world, master);
    int32_t count = 0;
    EACH_IN (companion, companions) {
        count += !entity_is_dormant(*companion);
    }
    arrfree(companions);
    if (count + more > most) {
        return refuse(
            master,
            "You can have no more than $1 $1(follower|followers); see 'followers' and 'dismiss'.",
            most);
    }
    if (mobile && (!is_character(master) || master->being.character->in_draft)) {
        return refuse(master, "No pet can be had here.");
    }
    if (mobile && !census_allows(world, mobile, more)) {
        return refuse(master, "The world has as many of $1 as it can.", as_thing(mobile)->name);
    }
    return true;
}

Entity *companion_make(World *world, Entity *owner, const Definition *mobile) {
    Entity *pet = spawn_one(world, mobile, owner->holder);
    entity_set_owner(world, pet, owner);
    return pet;
}

void companions_stow(World *world, Entity *owner, bool all) {
    EACH_IN (pet, owner->being.owned) {
        if ((*pet)->listed && (all || (*pet)->holder == owner->holder)) {
            FEATURES_CALL(leaving, world, *pet);
            (*pet)->being.posture = POSTURE_STANDING;
            (*pet)->being.furniture = (*pet)->being.leader = 0;
            entity_stow(world, *pet);
        }
    }
}

void companions_bring_out(World *world, Entity *owner) {
    if (!is_character(owner) || owner->being.character->in_draft ||
        as_room(owner->holder->definition)->flags & ROOM_DEATH) {
        return;
    }
    EACH_IN (pet, owner->being.owned) {
        if (!(*pet)->listed && !entity_is_dormant(*pet)) {
            entity_move(world, *pet, owner->holder, MARK_LAZY);
            affects_wake(world, *pet);
            event_start_timer(world, *pet);
            FEATURES_CALL(mobile_woke, world, *pet, 0);
        }
    }
}

static bool can_charm(const Effect *effect, const EffectContext *context) {
    (void)effect;
    const Entity *target = context->target;
    if (!is_mobile(target) || being_master(context->world, target) ||
        !is_character(context->user)) {
        return refuse(context->user, "$1 can't be charmed by you.", arg_name(target));
    }
    return companion_has_room(context->world, context->user, NULL, 1);
}

static void run_charm(const Effect *effect, const EffectContext *context) {
    World *world = context->world;
    if (attack_objection(world, context->user, context->target) || !can_charm(effect, context)) {
        return;
    }
    affect_remove(world, context->target, effect->subject);
    affect_begin(world, context->target, effect->subject,
                 (int32_t)context->variables.values[VARIABLE_EFFECTIVENESS], context->user);
    if (being_master(world, context->target) == context->user) {
        note_charmed(world, context->user, context->target);
        fight_leave(world, context->target);
        message_to_pair(&(Message){N_("$n now follow$(s) $N."), .actor = context->target,
                                   .target = context->user});
    }
}

const EffectType effect_charm = {
    {"charm", offsetof(Effect, subject), VALUE_REFERENCE, .refers = KIND_STATE,
     .help = N_("Brings on a state that has the flag `charmed`, for as long as which a mobile "
                "follows the user and takes orders.")},
    .run = run_charm,
    .label = N_("leaves one $1 for $2 seconds"),
    .can_begin = can_charm,
};

static bool can_conjure(const Effect *effect, const EffectContext *context) {
    return companion_has_room(context->world, context->user, effect->subject, effect->count);
}

static void run_conjure(const Effect *effect, const EffectContext *context) {
    if (!can_conjure(effect, context)) {
        return;
    }
    for (int32_t i = 0; i < effect->count; i++) {
        const Entity *pet = companion_make(context->world, context->user, effect->subject);
        message_to_room(pet->holder, &(Message){N_("$n appears, and follows $N."), .actor = pet,
                                                .target = context->user});
    }
}

const EffectType effect_conjure = {
    {"conjure", offsetof(Effect, subject), VALUE_REFERENCE, .rules = FIELD_YIELDS,
     .refers = KIND_MOBILE,
     .help = N_("Makes a mobile, as the pet of the user, who must be a player.")},
    .run = run_conjure,
    .label = N_("calls up $1"),
    .can_begin = can_conjure,
};
