// Making effects happen.
#pragma once

#include "content/kinds/effect.h"
#include "world/entity.h"

struct EffectContext;

// How effects act on a target. The world has one for its beings, and a feature may have one for
// things of its own, on which only the types that are marked `any_venue` then run.
typedef struct Venue {
    void (*heal)(const struct EffectContext *context, int64_t amount);
    void (*damage)(const struct EffectContext *context, DamageType damage_type, int64_t amount);
    void (*add_state)(const struct EffectContext *context, const Definition *state,
                      int32_t potency);
    // Ends one state or, for NULL, the harmful ones. False if there was none to end.
    bool (*end_state)(const struct EffectContext *context, const Definition *state);
    void (*tell)(const struct EffectContext *context, const char *template, bool to_all);
    void (*queue_program)(const struct EffectContext *context, const struct Code *code);
} Venue;

extern const Venue world_venue;

// What the user of a spell or a technique has named. Each may be NULL.
typedef struct Aiming {
    Entity *being; // who may be far away
    Entity *item;
    const char *words;
} Aiming;

typedef struct EffectContext {
    World *world; // NULL in another venue
    Random *random;
    const Venue *venue;
    const char *weather; // its key; NULL for that of the target's room
    Entity *user;
    Entity *target; // whom the effects are for
    Aiming aim;
    Entity *item;      // NULL if there is none
    const char *state; // the name of the state whose effects they are, or NULL
    bool is_primary;   // set by effects_run for the first of them, if someone meant it to happen
    bool halved;       // by a saving throw
    bool in_action;    // they are those of an item's action
    bool in_skill;     // then `cast` does nothing
    bool in_blow;      // and then `strike` does nothing, so that neither can go round for ever
    Variables variables;
    const Definition *program; // whose program has applied it, or NULL
} EffectContext;

// With the variables of both beings, and `potency` for E.
EffectContext effect_context(World *world, Entity *user, Entity *target, int32_t potency);

// An effect cannot fail; one that has nothing to do does nothing. Once a target other than the user
// has died or left the room, the rest of its effects are passed over; as they are for anyone
// who has left a draft.
void effects_run(const Effects *effects, const EffectContext *context);

// Whether the first effect that is more than words would be allowed; if not, the user is told. This
// is for asking before anything is paid or used up.
bool effects_can_begin(const Effects *effects, const EffectContext *context);
bool effect_can_begin(const Effect *effect, const EffectContext *context);

// The first effect that casts a spell, or NULL.
const Effect *effects_spell(const Effects *effects);

// Why the attacker may not harm the target, as a template for the attacker; NULL if they may.
const char *attack_objection(const World *world, const Entity *attacker, const Entity *target);

// Whether the attacker may also take from the target, or carry them off.
bool attack_may_rob(const World *world, const Entity *attacker, const Entity *target);

// Appends what the effects would do, with formulas filled in: "heals 7d10+4". It may be nothing.
void effects_describe(const Effects *effects, const Variables *variables, Buffer *out);

// Adds to a description of an effect the weather that it needs, if it needs any.
void effect_add_weather(const Effect *effect, Buffer *out);

// For an effect's `run`: its formula's value; and telling the user that it had nothing to do.
int64_t effect_amount(const Effect *effect, const EffectContext *context);
void effect_tell_unneeded(const EffectContext *context, const char *template, const char *text);

// The `run` and `can_begin` of an effect that teaches its subject.
void effect_run_teach(const Effect *effect, const EffectContext *context);
bool effect_can_teach(const Effect *effect, const EffectContext *context);

// The kernel's types.
extern const EffectType effect_heal, effect_damage, effect_mana, effect_moves, effect_satiate,
    effect_quench, effect_message, effect_echo, effect_teach, effect_give, effect_draw,
    effect_teleport, effect_state, effect_cure, effect_cleanse, effect_rout, effect_recall,
    effect_experience, effect_money, effect_program, effect_identify, effect_sound;
