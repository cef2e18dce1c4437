// The effects on a being's nature and surroundings, and those that tell of them.
#include "sorcery.h"

#include "base/text.h"
#include "content/kinds/shapes.h"
#include "content/kinds/state.h"
#include "rules/beings/group.h"
#include "rules/effects/affect.h"
#include "rules/sight/sight.h"
#include "world/beings/being.h"
#include "world/items/disguise.h"
#include "world/items/enchantment.h"
#include "world/message.h"
#include "world/rooms/calendar.h"
#include "world/rooms/room.h"
#include "world/world.h"

#include <sys/param.h>

// An effect that can do harm works only on its user, their group, or someone whom they may attack.
static bool may_affect_target(const EffectContext *context) {
    World *world = context->world;
    Entity *master = being_master(world, context->target);
    return group_leader(world, master ? master : context->target) ==
               group_leader(world, context->user) ||
           !attack_objection(world, context->user, context->target);
}

static bool can_dispel(const Effect *effect, const EffectContext *context) {
    (void)effect;
    if (!may_affect_target(context)) {
        return refuse(context->user, "You can't do that to $1, who is not of your group.",
                      arg_name(context->target));
    }
    return true;
}

static void run_dispel(const Effect *effect, const EffectContext *context) {
    Entity *item = context->aim.item;
    if (item && !sorcery_may_change_item(context)) {
        return;
    }
    Affect **affects = item ? &item->item.affects : &context->target->being.affects;
    bool any = false;
    for (size_t i = may_affect_target(context) ? arrlenu(*affects) : 0; i-- > 0;) {
        const Definition *state = (*affects)[i].state;
        if (as_state(state)->lasting ||
            !variables_chance(&context->variables, effect->amount, context->random)) {
            continue;
        }
        any = true;
        if (item) {
            enchantment_clear(context->world, item, state);
            message_to(context->user, &(Message){N_("$o is no longer $t."), .item = item,
                                                 .text = as_state(state)->name});
        } else {
            affect_remove(context->world, context->target, state);
        }
    }
    if (!any) {
        effect_tell_unneeded(context, N_("Nothing is dispelled."), NULL);
    }
}

const EffectType effect_dispel = {
    {"dispel", offsetof(Effect, amount), VALUE_FORMULA,
     .help = N_("The percentage chance of ending each state of the target, or of the item, that is "
                "not `lasting`.")},
    .run = run_dispel,
    .label = N_("has a chance of $1% to end each state"),
    .can_begin = can_dispel,
};

static const char *const divine_names[] = {"states", "alignment", "nature", NULL};
enum { DIVINE_STATES, DIVINE_ALIGNMENT, DIVINE_NATURE };

static void tell_states(const Entity *user, const Entity *subject) {
    Phrases states = {0};
    EACH_IN (affect, is_item(subject) ? subject->item.affects : subject->being.affects) {
        if (definition_exists(affect->state)) {
            buffer_add(phrases_next(&states), translate(as_state(affect->state)->name));
        }
    }
    notify(user,
           states.count > 0 ? N_("You sense that $1 is $2.")
                            : N_("You sense nothing at work on $1."),
           arg_name(subject), &states);
}

static void run_divine(const Effect *effect, const EffectContext *context) {
    Entity *subject = context->aim.item ? context->aim.item : context->target;
    if (effect->choice == DIVINE_STATES) {
        tell_states(context->user, subject);
    } else if (effect->choice == DIVINE_ALIGNMENT) {
        const uint32_t alignment = is_being(subject) ? being_alignment(context->world, subject) : 0;
        notify(context->user, "You sense that $1 is $2.", arg_name(subject),
               alignment_names[__builtin_ctz(alignment ? alignment : ALIGNMENT_NEUTRAL)]);
    } else if (is_character(context->user)) {
        if (is_item(subject)) {
            disguise_identify(context->world, context->user, subject);
        }
        sight_examine(context->world, context->user, subject);
    }
}

const EffectType effect_divine = {
    {"divine", offsetof(Effect, choice), VALUE_CHOICE, .choices = divine_names,
     .help =
         N_("Tells the user this of the target or the item. `nature` identifies and examines it.")},
    .run = run_divine,
};

static void run_drain(const Effect *effect, const EffectContext *context) {
    Entity *target = context->target;
    const int32_t experience = being_stat(context->world, target, STAT_EXPERIENCE);
    const int64_t amount = effect_amount(effect, context);
    const int64_t lost = MIN(amount, experience);
    if (lost > 0 && is_character(target) &&
        (target == context->user || attack_may_rob(context->world, context->user, target))) {
        being_set_stat(context->world, target, STAT_EXPERIENCE, experience - lost, MARK_NOW);
        notify(target, "You lose $1 experience.", lost);
    }
}

const EffectType effect_drain = {
    {"drain", offsetof(Effect, amount), VALUE_FORMULA,
     .help = N_("Takes this much experience; never a level.")},
    .run = run_drain,
    .takes = true,
    .label = N_("drains $1 experience"),
};

static void run_alignment(const Effect *effect, const EffectContext *context) {
    const int32_t change = variables_evaluate(&context->variables, effect->amount, context->random,
                                              -2 * ALIGNMENT_LIMIT, 2 * ALIGNMENT_LIMIT);
    if (may_affect_target(context)) {
        being_set_stat(context->world, context->target, STAT_ALIGNMENT,
                       being_stat(context->world, context->target, STAT_ALIGNMENT) + change,
                       MARK_NOW);
    }
}

const EffectType effect_alignment = {
    {"alignment", offsetof(Effect, amount), VALUE_FORMULA,
     .help = N_("Adds this to the target's alignment.")},
    .run = run_alignment,
    .takes = true,
    .label = N_("shifts alignment by $1"),
};

static void run_darken(const Effect *effect, const EffectContext *context) {
    enum { LONGEST_SECONDS = 60 * 60 };
    World *world = context->world;
    Entity *room = context->target->holder;
    if (as_room(room->definition)->flags & ROOM_SAFE) {
        notify(context->user, "This is a place of peace, and the light holds.");
        return;
    }
    message_to_room(room,
                    &(Message){.template = N_("Darkness falls, and no light can pierce it.")});
    const Milliseconds until =
        world->now + SECONDS(variables_evaluate(&context->variables, effect->amount,
                                                context->random, 1, LONGEST_SECONDS));
    room->room.dark_until = MAX(room->room.dark_until, until);
    entity_mark(world, room, MARK_NOW);
    room_tell_clients(room);
}

const EffectType effect_darken = {
    {"darken", offsetof(Effect, amount), VALUE_FORMULA,
     .help = N_("Makes the room dark for this many seconds, up to an hour, unless it is `safe`.")},
    .run = run_darken,
    .label = N_("darkens the place for $1 seconds"),
};

// Returns the weather that the user has named; or NULL, and they are told the choices.
static const Weather *weather_named(const EffectContext *context) {
    const Calendar *calendar = &context->world->content->rules->calendar;
    EACH (weather, calendar->weather) {
        if (context->aim.words && translation_begins(weather->key, context->aim.words)) {
            return weather;
        }
    }
    Phrases choices = {.alternatives = true};
    EACH (weather, calendar->weather) {
        buffer_add(phrases_next(&choices), translate(weather->key));
    }
    notify(context->user,
           choices.count > 0 ? N_("Name the weather that you want: $1.")
                             : N_("This world has no weather."),
           &choices);
    return NULL;
}

static bool can_change_weather(const Effect *effect, const EffectContext *context) {
    (void)effect;
    if (definition_is_draft(context->user->holder->definition)) {
        return refuse(context->user, "The weather can't be changed from a draft area.");
    }
    return weather_named(context) != NULL;
}

static void run_change_weather(const Effect *effect, const EffectContext *context) {
    if (effect->wanted && can_change_weather(effect, context)) {
        const Weather *weather = weather_named(context);
        calendar_set_weather(context->world, weather);
        message_to_room(context->user->holder,
                        &(Message){N_("The weather turns to $t."), .text = weather->key});
    }
}

const EffectType effect_change_weather = {
    {"change_weather", offsetof(Effect, wanted), VALUE_FLAG,
     .help = N_(
         "With the aim `words`, `true` brings the weather that is named, until it is next drawn.")},
    .run = run_change_weather,
    .label = N_("changes the weather"),
    .can_begin = can_change_weather,
};
