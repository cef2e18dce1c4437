// Effects as `examine` and `help` describe them.
#include "content/kinds/skill.h"
#include "content/kinds/state.h"
#include "rules/beings/learning.h"
#include "rules/effects/effect.h"

void effect_add_weather(const Effect *effect, Buffer *out) {
    Phrases weather = {.alternatives = true};
    EACH (each, effect->weather) {
        buffer_add(phrases_next(&weather), translate(*each));
    }
    if (weather.count > 0) {
        sentence_wrap(out, "$1, if the weather is $2", &weather);
    }
}

static void describe(const Effects *effects, const Variables *variables, bool in_skill,
                     Buffer *out) {
    Phrases phrases = {.separator = ", "};
    EACH (effect, *effects) {
        const EffectType *type = effect_type(effect);
        const Definition *subject = effect->subject;
        if (!type->label || (subject && !definition_exists(subject))) {
            continue;
        }
        Buffer *phrase = phrases_next(&phrases);
        if (effect->amount) {
            sentence_add(phrase, type->label, arg_formula(effect->amount, variables->values));
        } else if (subject && subject->kind == KIND_STATE) {
            sentence_add(phrase, type->label, as_state(subject)->name,
                         arg_formula(as_state(subject)->duration, variables->values));
        } else {
            sentence_add(phrase, type->label,
                         !subject ? ""
                         : subject->kind->types || subject->kind == KIND_LIQUID
                             ? definition_name(subject)
                             : learning_name(subject));
        }
        if (effect->save != SAVE_NONE) {
            sentence_wrap(phrase, effect->save == SAVE_HALVES ? N_("$1 (half on a saving throw)")
                                                              : N_("$1 (unless saved against)"));
        }
        if (effect->chance) {
            sentence_wrap(phrase, "sometimes $1");
        }
        effect_add_weather(effect, phrase);
        Buffer spell = {0};
        if (subject && type->casts && !in_skill) {
            describe(as_skill(subject)->effects.count > 0 ? &as_skill(subject)->effects
                                                          : &as_skill(subject)->on_items,
                     variables, true, &spell);
        }
        if (spell.length > 0) {
            sentence_wrap(phrase, "$1, which $2", arg_taken(&spell));
        }
    }
    phrases_finish(&phrases, out);
}

void effects_describe(const Effects *effects, const Variables *variables, Buffer *out) {
    describe(effects, variables, false, out);
}
