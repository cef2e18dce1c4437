#include "rules/beings/tick.h"

#include "content/kinds/item.h"
#include "features/feature.h"
#include "rules/programs/event.h"
#include "rules/rooms/activity.h"
#include "world/beings/being.h"
#include "world/beings/character.h"
#include "world/beings/traits.h"
#include "world/items/holding.h"
#include "world/items/item.h"
#include "world/message.h"
#include "world/rooms/calendar.h"

#include <sys/param.h>

enum { FULL_PERCENT = 100 };

static bool is_drowning(const Entity *being) {
    return as_room(being->holder->definition)->flags & ROOM_UNDERWATER && is_character(being) &&
           character_role(being) == ROLE_PLAYER && !traits_have(being, TRAIT_BREATHES_WATER);
}

// Drowning never takes the last hit point.
static void hold_breath(World *world, Entity *character) {
    enum { TICKS_TO_DROWN = 4 };
    if (is_drowning(character)) {
        const Gauge hp = being_gauge(world, character, VITAL_HP);
        being_set_vital(world, character, VITAL_HP, hp.now - hp.most / TICKS_TO_DROWN, MARK_NOW);
        notify(character, "{red}You can't breathe!{/} Get to the air, or 'recall'.");
    }
}

static int64_t recovery_percentage(const World *world, const Entity *being) {
    const Being *own = &being->being;
    const Entity *furniture = entity_find(world, own->furniture);
    const int64_t comfort = furniture && own->posture != POSTURE_STANDING
                                ? as_item(furniture->definition)->comfort
                                : FULL_PERCENT;
    return own->foe || is_drowning(being)
               ? 0
               : world->content->rules->recovery[own->posture] * comfort / FULL_PERCENT;
}

// Gives a being what it regains in so many ticks. Returns whether there is more to regain.
static bool regenerate(World *world, Entity *being, int64_t ticks) {
    bool short_of_full = false;
    for (Vital vital = 0; vital < VITAL_COUNT; vital++) {
        if (being->being.vitals[vital] != AS_DEFINED && ticks > 0) {
            const int64_t each =
                being_evaluate(world, being, world->content->rules->regeneration[vital], 0,
                               INT32_MAX) *
                recovery_percentage(world, being) / FULL_PERCENT *
                as_room(being->holder->definition)->healing[vital] / FULL_PERCENT;
            being_set_vital(world, being, vital,
                            being_gauge(world, being, vital).now + each * ticks, MARK_LAZY);
        }
        short_of_full = short_of_full || being->being.vitals[vital] != AS_DEFINED;
    }
    return short_of_full;
}

bool tick_catch_up(World *world, Entity *mobile) {
    enum { MOST_TICKS = 10000 };
    Milliseconds *counted = &mobile->being.recovered_at;
    const int64_t ticks =
        *counted ? world->now / world_tick_length(world) - *counted / world_tick_length(world) : 0;
    const bool recovering = regenerate(world, mobile, MIN(ticks, MOST_TICKS));
    *counted = recovering && !mobile->being.foe ? world->now : 0;
    return recovering;
}

static void tick(World *world, void *subject) {
    Entity **characters = characters_in_game(world);
    EACH_IN (character, characters) {
        activity_near(world, (*character)->holder);
        const bool lacking = regenerate(world, *character, 0);
        if (!regenerate(world, *character, 1) && lacking &&
            (*character)->being.posture >= POSTURE_RESTING) {
            notify(*character, "You are fully rested.");
        }
        hold_breath(world, *character);
        FEATURES_CALL(character_tick, world, *character);
    }
    FEATURES_CALL(tick, world);
    set_aside_reinstate(world, world->now, "");
    if (characters) {
        timer_set(world, &world->next_tick, world->now + world_tick_length(world), tick, subject);
    }
    arrfree(characters);
}

static void grow_need(World *world, Entity *character, Stat need, const Formula *rate,
                      const char *felt, const char *worst) {
    const int32_t before = being_stat(world, character, need);
    const int32_t after = before + being_evaluate(world, character, rate, 0, NEED_LIMIT - before);
    const char *news = before < NEED_LIMIT && after == NEED_LIMIT ? worst
                       : before < NEED_FELT && after >= NEED_FELT ? felt
                                                                  : NULL;
    if (after != before) {
        being_set_stat(world, character, need, after, news ? MARK_NOW : MARK_LAZY);
    }
    if (news) {
        notify(character, "$1", news);
    }
}

static void burn_lights(World *world, const Entity *character) {
    EACH_HELD (item, holding_items(character, COLLECTION_WORN)) {
        const int32_t left = item_hours_left(item);
        if (!item_is_shining(item) || left == INT32_MAX) {
            continue;
        }
        if (left <= 2) {
            message_to_room(character->holder,
                            &(Message){left == 1 ? N_("$o goes out.") : N_("$o is burning low."),
                                       .actor = character, .item = item});
        }
        item_change(world, item, left <= 2 ? MARK_NOW : MARK_LAZY)->hours_burnt++;
    }
}

static void tell_weather(const Entity *character, const char *text) {
    message_to(character, &(Message){"$t", .text = text, .kind = MESSAGE_WEATHER});
}

static void show_sky(const World *world, const Entity *character) {
    const Calendar *calendar = &world->content->rules->calendar;
    const int64_t hours = calendar_hours(world);
    const Weather *weather = calendar_weather(world, hours);
    if (!(as_room(character->holder->definition)->flags & ROOM_OUTDOORS) ||
        character->being.posture == POSTURE_SLEEPING) {
        return;
    }
    if (hours % HOURS_IN_DAY == calendar->dawn) {
        tell_weather(character, calendar->dawn_message);
    } else if (hours % HOURS_IN_DAY == calendar->dusk) {
        tell_weather(character, calendar->dusk_message);
    }
    if (weather != calendar_weather(world, hours - 1)) {
        tell_weather(character, weather->begins);
    }
}

// Whether something may open or shut in a room as the hour strikes.
static bool has_opening_hours(const Entity *room) {
    EACH_HELD (being, room->beings) {
        if (is_mobile(being) && as_thing(being->definition)->hours.count > 0) {
            return true;
        }
    }
    return as_thing(room->definition)->hours.count > 0;
}

static void strike_hour(World *world, void *subject) {
    const Rules *rules = world->content->rules;
    Entity **characters = characters_in_game(world);
    EACH_IN (each, characters) {
        if ((*each)->being.character->listener) {
            being_tell_client(*each, has_opening_hours((*each)->holder) ? CHANGE_MOBILES : 0);
            show_sky(world, *each);
            burn_lights(world, *each);
            grow_need(world, *each, STAT_HUNGER, rules->hunger, N_("You are hungry."),
                      N_("You are weak with hunger."));
            grow_need(world, *each, STAT_THIRST, rules->thirst, N_("You are thirsty."),
                      N_("You are weak with thirst."));
        }
    }
    if (characters) {
        event_strike_hour(world);
        timer_set(world, &world->next_hour, calendar_next_hour(world), strike_hour, subject);
    }
    arrfree(characters);
}

void tick_start(World *world) {
    event_start_scope_timer(world, content_find(world->content, KIND_RULES, NULL, "game"));
    if (!timer_is_set(&world->next_tick)) {
        timer_set(world, &world->next_tick, world->now + world_tick_length(world), tick, NULL);
    }
    if (!timer_is_set(&world->next_hour)) {
        timer_set(world, &world->next_hour, calendar_next_hour(world), strike_hour, NULL);
    }
}
