// A guild's log of who did what. It is in a register, latest first, and not in memory.
#pragma once

#include "guild.h"

extern const Register guild_log_register;

// Adds a line: guild_log(world, guild, template, arguments...).
#define guild_log(world, guild, ...) guild_log_sentence(world, guild, ARGUMENTS(__VA_ARGS__))
void guild_log_sentence(World *world, Entity *guild, const Argument *sentence);

// Appends the latest lines that have some words, earliest first, and returns how many.
size_t guild_log_add(const World *world, const Entity *guild, const char *words, Buffer *out);

void guild_log_clear(World *world, const Entity *guild);
