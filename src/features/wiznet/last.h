// The record of who has logged in, when and from where.
#pragma once

#include "commands/command.h"
#include "world/storage/component.h"

void last_record_login(World *world, Entity *character);

extern const Register last_register;
extern const Component last_component;
extern const Command command_last;
