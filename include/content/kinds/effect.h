// The one list of effects, which anything that makes something happen draws on.
#pragma once

#include "base/formula.h"
#include "content/definition.h"
#include "content/field.h"

struct EffectContext;
struct World;

// What sort of damage something does.
typedef struct DamageType {
    const Definition *element;
    const Definition *verbs;
    bool magical;
} DamageType;

typedef enum Save { SAVE_NONE, SAVE_NEGATES, SAVE_HALVES } Save;

typedef struct Effect {
    int32_t which; // see effect_type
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
    int32_t choice;
    Save save;
    DamageType damage_type;
} Effect;

typedef LIST(Effect) Effects;

// One row of the list. A feature lists those that it adds; rules/effects/effect.h runs them.
typedef struct EffectType {
    Field field; // how it is written; the offset is in Effect
    void (*run)(const Effect *effect, const struct EffectContext *context);
    // Whether it would be allowed, before anything is paid or used up. If not, the user is told.
    bool (*can_begin)(const Effect *effect, const struct EffectContext *context);
    // How `examine` describes it, "heals $1", with its amount or subject and a state's duration;
    // NULL to leave it a surprise.
    const char *label;
    bool is_words;  // it only tells of something
    bool casts;     // it runs the effects of the skill that it names, on whom the user names
    bool takes;     // it takes what is the target's for good
    bool moves;     // it may take a player a long way
    bool any_venue; // it acts only through the context's Venue
} EffectType;

// Its first fields are the effect types, in order.
extern Shape effect_shape;

// Adds a type, as the program starts.
void effect_install(const EffectType *type);

const EffectType *effect_type(const Effect *effect);

// Whether an effect can happen in a weather, by its key, and what it refers to exists.
bool effect_is_possible(const Effect *effect, const char *weather);

// Calls `visit` with each effect that a definition has.
typedef void EffectVisitor(const Effect *effect, void *context);
void definition_each_effect(const Definition *definition, EffectVisitor *visit, void *context);

// Likewise with each of its lists, whose effects run together.
typedef void ListVisitor(const Effects *effects, void *context);
void definition_each_list(const Definition *definition, ListVisitor *visit, void *context);
