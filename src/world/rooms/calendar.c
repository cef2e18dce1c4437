#include "world/rooms/calendar.h"

#include "world/world.h"

static const Calendar *calendar_of(const World *world) {
    return &world->content->rules->calendar;
}

int64_t calendar_hours(const World *world) {
    return world->now / SECONDS(calendar_of(world)->hour_seconds);
}

Milliseconds calendar_next_hour(const World *world) {
    return (calendar_hours(world) + 1) * SECONDS(calendar_of(world)->hour_seconds);
}

bool calendar_is_night(const World *world) {
    const Calendar *calendar = calendar_of(world);
    const int64_t since_dusk =
        (calendar_hours(world) + HOURS_IN_DAY - calendar->dusk) % HOURS_IN_DAY;
    return since_dusk < (calendar->dawn + HOURS_IN_DAY - calendar->dusk) % HOURS_IN_DAY;
}

const Weather *calendar_draw_weather(const Calendar *calendar, Random *random) {
    const Weather *picked = NULL;
    int64_t total = 0;
    EACH (weather, calendar->weather) {
        total += weather->weight;
        if (random_between(random, 1, total) <= weather->weight) {
            picked = weather;
        }
    }
    return picked;
}

const Weather *calendar_weather(const World *world, int64_t hours) {
    Random random = {(uint64_t)(hours / calendar_of(world)->weather_hours)};
    return calendar_draw_weather(calendar_of(world), &random);
}

const char *calendar_weather_in(const World *world, const Entity *room) {
    const Weather *weather = as_room(room->definition)->flags & ROOM_OUTDOORS
                                 ? calendar_weather(world, calendar_hours(world))
                                 : NULL;
    return weather ? weather->key : "";
}
