// Speaking to everyone in the game. Each channel keeps its latest lines, across restarts.
#pragma once

#include "content/extension.h"
#include "world/storage/component.h"

typedef struct Channel {
    const char *description;
    const char *template;
    int32_t level;
    bool staff;
} Channel;

static inline const Channel *as_channel(const Definition *definition) {
    return definition->data;
}

extern KindInfo channel_kind;

#define KIND_CHANNEL (&channel_kind)

extern Extension channel_history_extension;
extern const Register channels_register; // the latest lines of each
extern const Component muted_component;

bool channel_is_muted(const Entity *character, const Definition *channel);
void channel_set_muted(World *world, Entity *character, const Definition *channel, bool muted);

bool channel_admits(const Entity *character, const Definition *channel);

// Or tells the speaker why not.
void channel_speak(World *world, Entity *speaker, const Definition *channel, const char *text);

// Appends its latest lines, but for those of people whom the reader ignores.
void channel_add_history(const World *world, const Entity *reader, const Definition *channel,
                         Buffer *out);

// Moves channels' latest lines with their keys, after any rename.
void channels_follow_rename(World *world, const KeySwap *swap);
