// Effects as `examine` and `help` describe them.
#include "content/kinds/skill.h"
#include "content/kinds/state.h"
#include "rules/beings/learning.h"
#include "rules/effects/effect.h"

void effect_add_weather(const Effect *effect, Buffer *out) {
    Phrases weather = {.alternatives = true};
    EACH (each, effect->weather) {
        buffer_add(phrases_next(&weather), *each);
    }
    if (weather.count > 0) {
        sentence_add(out, ", if the weather is $1", &weather);
    }
}

static void describe(const Effects *effects, const Variables *variables, bool in_skill,
                     Buffer *out) {
    const size_t start = out->length;
    EACH (effect, *effects) {
        const EffectType *type = effect_type(effect);
        if (!type->label || (effect->subject && !definition_exists(effect->subject))) {
            continue;
        }
        buffer_printf(out, "%s%s%s", out->length > start ? ", " : "",
                      effect->chance ? N_("sometimes ") : "", type->label);
        if (effect->amount) {
            buffer_add_byte(out, ' ');
            formula_show(effect->amount, variables->values, out);
            buffer_add(out, type->unit ? type->unit : "");
        } else if (effect->subject) {
            const Definition *subject = effect->subject;
            buffer_printf(out, " %s",
                          subject->kind == KIND_STATE ? as_state(subject)->name
                                                      : learning_name(subject));
        }
        if (type == &effect_state && effect->subject) {
            sentence_add(out, " for $1 seconds",
                         arg_formula(as_state(effect->subject)->duration, variables->values));
        }
        effect_add_weather(effect, out);
        Buffer spell = {0};
        if (effect->subject && type->casts && !in_skill) {
            describe(&as_skill(effect->subject)->effects, variables, true, &spell);
        }
        if (spell.length > 0) {
            sentence_add(out, ", which $1", spell.bytes);
        }
        buffer_free(&spell);
    }
}

void effects_describe(const Effects *effects, const Variables *variables, Buffer *out) {
    describe(effects, variables, false, out);
}
