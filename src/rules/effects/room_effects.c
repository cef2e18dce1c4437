// The effects that move someone, or that happen in their room.
#include "rules/effects/effect.h"
#include "rules/rooms/movement.h"
#include "world/beings/traits.h"
#include "world/message.h"
#include "world/rooms/instance.h"

static void run_teleport(const Effect *effect, const EffectContext *context) {
    movement_teleport(
        context->world, context->target,
        instance_counterpart(context->world, context->target->holder->definition, effect->subject));
}

const EffectType effect_teleport = {
    {"teleport", offsetof(Effect, subject), VALUE_REFERENCE, .refers = KIND_ROOM,
     .help = N_("Moves the target to a room.")},
    .run = run_teleport,
    .moves = true,
};

static void run_rout(const Effect *effect, const EffectContext *context) {
    if (!effect->wanted || traits_have(context->target, TRAIT_HELPLESS | TRAIT_ROOTED)) {
        return;
    }
    const Exit *exit = movement_any_exit(context->world, context->target);
    if (exit) {
        movement_flee(context->world, context->target, exit);
    }
}

const EffectType effect_rout = {
    {"rout", offsetof(Effect, wanted), VALUE_FLAG,
     .help = N_("`true` sends the target out by any open exit.")},
    .run = run_rout,
};

static bool can_recall(const Effect *effect, const EffectContext *context) {
    (void)effect;
    return context->user != context->target || movement_may_recall(context->world, context->target);
}

static void run_recall(const Effect *effect, const EffectContext *context) {
    World *world = context->world;
    if (effect->wanted && movement_may_recall(world, context->target)) {
        movement_teleport(world, context->target, world_start_room(world));
    }
}

const EffectType effect_recall = {
    {"recall", offsetof(Effect, wanted), VALUE_FLAG,
     .help = N_("`true` takes a player to the start room.")},
    .run = run_recall,
    .can_begin = can_recall,
};

static void run_sound(const Effect *effect, const EffectContext *context) {
    message_sound(context->target->holder, effect->text);
}

const EffectType effect_sound = {
    {"sound", offsetof(Effect, text), VALUE_LITERAL,
     .help = N_("Plays a file from `web/sounds`, such as `bell.wav`, to everyone in the room.")},
    .run = run_sound,
    .is_words = true,
};
