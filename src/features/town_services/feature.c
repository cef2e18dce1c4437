// Services that a town has, beside its banks; see docs/services.md.
#include "features/feature.h"
#include "town_services.h"
#include "world/storage/component.h"

const Feature town_services_feature = {
    .name = "town_services",
    .extensions = LIST_OF(Extension, &treatments_extensions[0], &treatments_extensions[1],
                          &treatments_extensions[2], &outfit_extensions[0], &outfit_extensions[1],
                          &outfit_extensions[2]),
    .components = LIST_OF(const Component, &outfitted_component),
    .commands = LIST_OF(const Command, &command_heal, &command_outfit, &command_donate),
};
