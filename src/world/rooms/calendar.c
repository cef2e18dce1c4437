#include "world/rooms/calendar.h"

#include "world/world.h"

#include <string.h>
#include <sys/param.h>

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

// Its one entry is [the draw that it stands in for, the weather's key].
const Register weather_register = {"weather", true};

static int64_t draw_of(const World *world, int64_t hours) {
    return hours / calendar_of(world)->weather_hours;
}

void calendar_set_weather(World *world, const Weather *weather) {
    registry_put(
        world, &weather_register, "now",
        json_pack("[Is]", (json_int_t)draw_of(world, calendar_hours(world)), weather->key));
}

const Weather *calendar_weather(const World *world, int64_t hours) {
    const json_t *set = json_object_get(registry_entries(world, &weather_register), "now");
    EACH (weather, calendar_of(world)->weather) {
        if (json_integer_value(json_array_get(set, 0)) == draw_of(world, hours) &&
            json_is_string(json_array_get(set, 1)) &&
            strcmp(json_string_value(json_array_get(set, 1)), weather->key) == 0) {
            return weather;
        }
    }
    Random random = {(uint64_t)draw_of(world, hours)};
    return calendar_draw_weather(calendar_of(world), &random);
}

bool calendar_is_open(const World *world, const Definition *definition) {
    const int32_t hour = (int32_t)(calendar_hours(world) % HOURS_IN_DAY);
    bool open = as_thing(definition)->hours.count == 0;
    EACH (hours, as_thing(definition)->hours) {
        open = open || (hours->from < hours->until ? hour >= hours->from && hour < hours->until
                                                   : hour >= hours->from || hour < hours->until);
    }
    return open;
}

int32_t calendar_opening(const World *world, const Definition *definition) {
    const int32_t hour = (int32_t)(calendar_hours(world) % HOURS_IN_DAY);
    int32_t wait = HOURS_IN_DAY;
    EACH (hours, as_thing(definition)->hours) {
        wait = MIN(wait, (hours->from - hour + HOURS_IN_DAY) % HOURS_IN_DAY);
    }
    return (hour + wait) % HOURS_IN_DAY;
}

const char *calendar_weather_in(const World *world, const Entity *room) {
    const Weather *weather = as_room(room->definition)->flags & ROOM_OUTDOORS
                                 ? calendar_weather(world, calendar_hours(world))
                                 : NULL;
    return weather ? weather->key : "";
}
