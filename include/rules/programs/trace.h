// Which builder is watching which programs. It is not stored.
#pragma once

#include "world/entity.h"

// Has a builder shown what the programs of an area or of one definition do; for NULL, nothing. With
// no builder, nobody is shown anything.
void trace_set(World *world, const Entity *builder, const Definition *subject);
const Definition *trace_subject(const World *world, const Entity *builder);
