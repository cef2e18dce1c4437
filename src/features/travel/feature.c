// Getting about: running a route, travelling to a known place, exploring, and maps.
#include "features/feature.h"
#include "map.h"

extern const Command command_run, command_travel, command_explore, command_map;

const Feature travel_feature = {
    .name = "travel",
    .commands =
        LIST_OF(const Command, &command_run, &command_travel, &command_explore, &command_map),
    .packages = LIST_OF(const GmcpPackage, &map_package),
    .add_room_heading = map_add_minimap,
};
