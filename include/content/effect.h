// The one list of effects, which anything that makes something happen draws on.
#pragma once

#include "base/formula.h"
#include "content/definition.h"

// Name, field in a file, member of Effect, value type, the kind that it refers to, and help.
// clang-format off
#define EFFECTS(X)                                                                                 \
    X(HEAL, heal, amount, VALUE_FORMULA, KIND_NONE, "Restores this many hit points.")              \
    X(DAMAGE, damage, amount, VALUE_FORMULA, KIND_NONE, "Takes hit points, but never the last.")   \
    X(MANA, mana, amount, VALUE_FORMULA, KIND_NONE, "Restores mana or, if negative, drains it.")   \
    X(MOVES, moves, amount, VALUE_FORMULA, KIND_NONE, "Likewise for moves.")                       \
    X(SATIATE, satiate, amount, VALUE_FORMULA, KIND_NONE, "Takes this off hunger, of 100.")        \
    X(QUENCH, quench, amount, VALUE_FORMULA, KIND_NONE, "Takes this off thirst, of 100.")          \
    X(MESSAGE, message, text, VALUE_TEXT, KIND_NONE, "A template, told to the user alone.")        \
    X(ECHO, echo, text, VALUE_TEXT, KIND_NONE, "A template, told to everyone in the room.")        \
    X(TEACH, teach, subject, VALUE_REFERENCE, KIND_SKILL, "Teaches a skill.")                      \
    X(REVEAL, reveal, subject, VALUE_REFERENCE, KIND_RECIPE, "Makes a recipe known.")              \
    X(GIVE, give, subject, VALUE_REFERENCE, KIND_ITEM, "Gives a new item.")                        \
    X(DRAW, draw, subject, VALUE_REFERENCE, KIND_POOL, "Gives what a pool yields.")                \
    X(TELEPORT, teleport, subject, VALUE_REFERENCE, KIND_ROOM, "Moves the user to a room.")
// clang-format on

typedef enum EffectKind {
#define X(name, field, member, type, refers, help) EFFECT_##name,
    EFFECTS(X)
#undef X
} EffectKind;

typedef struct Effect {
    EffectKind which;
    const Formula *amount;
    const char *text;
    const Definition *subject;
} Effect;

typedef LIST(Effect) Effects;
