// The pages of help that are written from definitions.
#pragma once

#include "commands/command.h"

// Appends the page of a skill, a state, a race, a class or an element.
void pages_add(const Call *call, const Definition *subject, Buffer *page);
