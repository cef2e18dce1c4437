// What this feature requires of content.
#pragma once

#include "content/content.h"

DefinitionCheck check_move, check_species, check_trainer, check_creature_item;
ContentCheck check_eggs;
