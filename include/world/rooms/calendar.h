// The game's clock and weather. Both follow from the real time alone, so there is nothing to store.
#pragma once

#include "world/entity.h"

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
