// The one list of effects, which anything that makes something happen draws on.
#pragma once

#include "base/formula.h"
#include "definition.h"
#include "field.h"

// Name, field in a file, member of Effect, value type, the kind that it refers to, and help.
// clang-format off
#define EFFECTS(X)                                                                                 \
    X(HEAL, heal, amount, VALUE_FORMULA, KIND_NONE, "Restores this many hit points.")              \
    X(DAMAGE, damage, amount, VALUE_FORMULA, KIND_NONE,                                            \
      "Another takes this as the `base` of a blow that cannot miss. The user just loses this "     \
      "many hit points, and never the last.")                                                      \
    X(MANA, mana, amount, VALUE_FORMULA, KIND_NONE, "Restores mana or, if negative, drains it.")   \
    X(MOVES, moves, amount, VALUE_FORMULA, KIND_NONE, "Likewise for moves.")                       \
    X(SATIATE, satiate, amount, VALUE_FORMULA, KIND_NONE, "Takes this off hunger, of 100.")        \
    X(QUENCH, quench, amount, VALUE_FORMULA, KIND_NONE, "Takes this off thirst, of 100.")          \
    X(MESSAGE, message, text, VALUE_TEXT, KIND_NONE, "A template, told to the target alone.")      \
    X(ECHO, echo, text, VALUE_TEXT, KIND_NONE, "A template, told to everyone in the room.")        \
    X(TEACH, teach, subject, VALUE_REFERENCE, KIND_SKILL,                                          \
      "Teaches a skill, to one who has its prerequisites.")                                        \
    X(REVEAL, reveal, subject, VALUE_REFERENCE, KIND_RECIPE, "Makes a recipe known.")              \
    X(GIVE, give, subject, VALUE_REFERENCE, KIND_ITEM, "Gives a new item.")                        \
    X(DRAW, draw, subject, VALUE_REFERENCE, KIND_POOL, "Gives what a pool yields.")                \
    X(TELEPORT, teleport, subject, VALUE_REFERENCE, KIND_ROOM, "Moves the target to a room.")      \
    X(UNLOCK, unlock, subject, VALUE_REFERENCE, KIND_CATEGORY, "Unlocks a category of recipes.")   \
    X(STATE, state, subject, VALUE_REFERENCE, KIND_STATE, "Brings on a state, at this `E`.")       \
    X(CURE, cure, subject, VALUE_REFERENCE, KIND_STATE, "Ends a state.")                           \
    X(CLEANSE, cleanse, wanted, VALUE_FLAG, KIND_NONE, "`true` ends every harmful state.")         \
    X(CAST, cast, subject, VALUE_REFERENCE, KIND_SKILL,                                            \
      "Runs a spell's effects at this `E`, for no mana. It does nothing inside a skill.")          \
    X(STRIKE, strike, amount, VALUE_FORMULA, KIND_NONE,                                            \
      "A blow with the user's weapon that cannot miss, at this percentage of its damage.")         \
    X(RESCUE, rescue, wanted, VALUE_FLAG, KIND_NONE, "`true` turns the target's foes on the user.")\
    X(CALM, calm, wanted, VALUE_FLAG, KIND_NONE, "`true` takes the target out of its fight.")      \
    X(ROUT, rout, wanted, VALUE_FLAG, KIND_NONE, "`true` sends the target out by any open exit.")  \
    X(RECALL, recall, wanted, VALUE_FLAG, KIND_NONE, "`true` takes a player to the start room.")   \
    X(EXPERIENCE, experience, amount, VALUE_FORMULA, KIND_NONE, "Gives this much experience.")     \
    X(MONEY, money, money, VALUE_MONEY, KIND_NONE, "Gives this money.")                            \
    X(QUEST, quest, subject, VALUE_REFERENCE, KIND_QUEST, "Begins a quest, if it can be begun.")   \
    X(PROGRAM, program, code, VALUE_CODE, KIND_NONE, "Runs Lua, once the other effects are done.")\
    X(IDENTIFY, identify, amount, VALUE_FORMULA, KIND_NONE,                                        \
      "Identifies this many kinds among the things that the target has.")                          \
    X(SOUND, sound, text, VALUE_LITERAL, KIND_NONE,                                                \
      "Plays a file from `web/sounds`, such as `bell.wav`, to everyone in the room.")
// clang-format on

typedef enum EffectKind {
#define X(name, field, member, type, refers, help) EFFECT_##name,
    EFFECTS(X)
#undef X
        EFFECT_COUNT,
} EffectKind;

// What sort of damage something does.
typedef struct Harm {
    const Definition *element;
    const Definition *verbs;
    bool magical;
} Harm;

typedef struct Effect {
    EffectKind which;
    const Formula *amount;
    const char *text;
    const Definition *subject;
    const struct Money *money;
    const struct Code *code;
    bool wanted;
    int32_t count;
    const Formula *chance;
    Words weather;
    bool on_user;
    Harm harm;
} Effect;

typedef LIST(Effect) Effects;

// Its first fields are the effects, in order.
extern const struct Shape effect_shape;

// Whether it can happen in a weather, by its key, and what it refers to exists.
bool effect_is_possible(const Effect *effect, const char *weather);

// Calls `visit` with each effect that a definition has.
typedef void EffectVisitor(const Effect *effect, void *context);
void definition_each_effect(const Definition *definition, EffectVisitor *visit, void *context);

// Likewise with each of its lists, whose effects run together.
typedef void ListVisitor(const Effects *effects, void *context);
void definition_each_list(const Definition *definition, ListVisitor *visit, void *context);
