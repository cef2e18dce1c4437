#include "commands/table.h"
#include "world/message.h"
#include "world/rooms/calendar.h"

static void tell_time(const Call *call) {
    const int hour = (int)(calendar_hours(call->world) % HOURS_IN_DAY);
    const char *time = calendar_is_night(call->world) ? N_("It is $1 o'clock at night.")
                       : hour < 12                    ? N_("It is $1 o'clock in the morning.")
                       : hour < 18                    ? N_("It is $1 o'clock in the afternoon.")
                                                      : N_("It is $1 o'clock in the evening.");
    if (hour % 12 == 0) {
        notify(call->actor, hour == 0 ? N_("It is midnight.") : N_("It is noon."));
    } else {
        notify(call->actor, time, hour % 12);
    }
}

const Command command_time = {
    .name = "time",
    .summary = N_("Tell the hour of the game's day."),
    .run = tell_time,
    .while_asleep = true,
};

static void tell_weather(const Call *call) {
    const Weather *weather = calendar_weather(call->world, calendar_hours(call->world));
    if (!(as_room(call->actor->holder->definition)->flags & ROOM_OUTDOORS)) {
        notify(call->actor, "You can't see the sky from here.");
    } else {
        notify(call->actor,
               calendar_is_night(call->world) ? N_("It is night. $1") : N_("It is day. $1"),
               weather ? weather->description : "");
    }
}

const Command command_weather = {
    .name = "weather",
    .summary = N_("Look at the sky, if you are outdoors."),
    .run = tell_weather,
};
