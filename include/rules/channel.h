// Speaking to everyone in the game. Each channel keeps its latest lines, across restarts.
#pragma once

#include "content/edit.h"
#include "world/world.h"

bool channel_admits(const Entity *character, const Definition *channel);

// Or tells the speaker why not.
void channel_speak(World *world, Entity *speaker, const Definition *channel, const char *text);

// Appends its latest lines, but for those of people whom the reader ignores.
void channel_add_history(const World *world, const Entity *reader, const Definition *channel,
                         Buffer *out);

// Moves channels' latest lines with their keys, after any rename.
void channels_follow_rename(World *world, const Exchange *exchange);
