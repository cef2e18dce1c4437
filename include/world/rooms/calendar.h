// The game's clock and weather. Both follow from the real time alone, unless a spell has changed
// the weather.
#pragma once

#include "world/entity.h"
#include "world/storage/registry.h"

enum { HOURS_IN_DAY = 24 };

// How many game hours have ever passed.
int64_t calendar_hours(const World *world);
Milliseconds calendar_next_hour(const World *world);
bool calendar_is_night(const World *world);

// The key of the weather in a room now; "" indoors, or if the game has none.
const char *calendar_weather_in(const World *world, const Entity *room);

// The weather in the given hour; NULL if the game has none.
const Weather *calendar_weather(const World *world, int64_t hours);
const Weather *calendar_draw_weather(const Calendar *calendar, Random *random);

// Has a weather last until the next draw.
void calendar_set_weather(World *world, const Weather *weather);
extern const Register weather_register;

// Whether it is within the `hours` of a room, an item or a mobile; and if not, when it next is.
bool calendar_is_open(const World *world, const Definition *definition);
int32_t calendar_opening(const World *world, const Definition *definition);
