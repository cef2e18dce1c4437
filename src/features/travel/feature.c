// Getting about by what one has explored: travelling to a known place, exploring, and maps.
#include "features/feature.h"

#include "back.h"
#include "base/text.h"
#include "map.h"
#include "travel.h"
#include "walk.h"
#include "world/beings/character.h"
#include "world/message.h"
#include "world/rooms/instance.h"

static void map(const Call *call) {
    Buffer screen = {0};
    if (*call->argument && !translation_begins("words", call->argument)) {
        command_show_usage(call);
        return;
    }
    instance_add_title(call->actor->holder, &screen);
    if (*call->argument || character_prefers(call->actor, TOGGLE_SCREEN_READER)) {
        sentence_wrap(&screen, "$1. From here:\n");
        travel_list_places(call, &screen);
    } else {
        buffer_add_byte(&screen, '\n');
        map_add_map(call->world, call->actor, &screen);
        notify_screen(call->actor, &screen);
    }
}

static const Command command_map = {
    .name = "map",
    .usage = "[words]",
    .summary = N_("See what you have explored round here, as a picture or in words."),
    .run = map,
};

const Feature travel_feature = {
    .name = "travel",
    .commands = LIST_OF(const Command, &command_run, &command_travel, &command_explore,
                        &command_map, &command_back),
    .packages = LIST_OF(const GmcpPackage, &map_package),
    .stepping = back_record_step,
    .add_room_heading = map_add_minimap,
};
