#include "rules/effects/effect.h"

#include "features/feature.h"
#include "world/beings/being.h"
#include "world/message.h"
#include "world/rooms/calendar.h"

int64_t effect_amount(const Effect *effect, const EffectContext *context) {
    return formula_evaluate(effect->amount, context->variables.values, context->random) /
           (context->halved ? 2 : 1);
}

// Only a primary effect says that it had nothing to do; side effects and ticks stay silent.
void effect_tell_unneeded(const EffectContext *context, const char *template, const char *text) {
    if (context->is_primary) {
        message_to(context->user, &(Message){template, .actor = context->target, .text = text});
    }
}

EffectContext effect_context(World *world, Entity *user, Entity *target, int32_t potency) {
    EffectContext context = {world, &world->random, &world_venue, .user = user, .target = target};
    being_variables(world, user, &context.variables);
    context.variables.values[VARIABLE_HP] =
        being_gauge_from(world, user, VITAL_HP, &context.variables).now;
    being_target_variables(world, target, &context.variables);
    context.variables.values[VARIABLE_EFFECTIVENESS] = potency;
    return context;
}

static bool is_in_draft(const Entity *being) {
    return being->holder && definition_is_draft(being->holder->definition);
}

static bool happens(const Effect *effect, const EffectContext *context) {
    const char *weather = context->weather;
    if (!weather && effect->weather.count > 0) {
        weather = calendar_weather_in(context->world, context->target->holder);
    }
    return (context->venue == &world_venue || effect_type(effect)->any_venue) &&
           effect_is_possible(effect, weather) &&
           (!effect->chance ||
            variables_chance(&context->variables, effect->chance, context->random));
}

static const Entity *saver_of(const EffectContext *context) {
    return context->target == context->user && context->aim.being ? context->aim.being
                                                                  : context->target;
}

// Whoever is aimed at from afar saves, though the effects happen to the user.
static bool is_saved(const EffectContext *context) {
    return context->world && saver_of(context) != context->user &&
           variables_chance(&context->variables, context->world->content->rules->saving_throw,
                            context->random);
}

static void run(const Effect *effect, EffectContext *context) {
    const bool saved = effect->save != SAVE_NONE && is_saved(context);
    context->halved = saved;
    if (saved && effect->save == SAVE_NEGATES) {
        message_to_room(context->user->holder,
                        &(Message){N_("$n resist$(s)."), .actor = saver_of(context)});
    } else {
        effect_type(effect)->run(effect, context);
    }
}

void effects_run(const Effects *effects, const EffectContext *context) {
    const LocationMark target = being_whereabouts(context->target);
    const bool in_draft = is_in_draft(context->user);
    EACH (effect, *effects) {
        EffectContext own = *context;
        own.is_primary = effect == effects->at && !context->state && !context->in_blow;
        own.target = effect->on_user ? context->user : context->target;
        const bool there =
            own.target == context->user ? own.target->listed : being_has_stayed(target);
        if (there && (!in_draft || is_in_draft(own.target)) && happens(effect, &own)) {
            run(effect, &own);
        }
    }
}

bool effect_can_begin(const Effect *effect, const EffectContext *context) {
    return !effect_type(effect)->can_begin || effect_type(effect)->can_begin(effect, context);
}

bool effects_can_begin(const Effects *effects, const EffectContext *context) {
    EACH (effect, *effects) {
        if (!effect_type(effect)->is_words) {
            return effect_can_begin(effect, context);
        }
    }
    return true;
}

const Effect *effects_spell(const Effects *effects) {
    EACH (effect, *effects) {
        if (effect_type(effect)->casts && definition_exists(effect->subject)) {
            return effect;
        }
    }
    return NULL;
}

const char *attack_objection(const World *world, const Entity *attacker, const Entity *target) {
    EACH_FEATURE (feature, attack_objection) {
        const char *objection = feature->attack_objection(world, attacker, target);
        if (objection) {
            return objection;
        }
    }
    return NULL;
}

bool attack_may_rob(const World *world, const Entity *attacker, const Entity *target) {
    const bool is_players = is_character(target) || target->being.owner;
    return !attack_objection(world, attacker, target) &&
           (!is_players || is_character(attacker) || mobile_belongs_in(attacker, target->holder));
}
