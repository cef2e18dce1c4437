// Effects as `examine` and `help` describe them.
#include "content/kinds/skill.h"
#include "content/kinds/state.h"
#include "rules/beings/learning.h"
#include "rules/effects/effect.h"

static void add_subject(const Effect *effect, const Variables *variables, Buffer *out) {
    const Definition *subject = effect->subject;
    buffer_printf(out, " %s",
                  subject->kind == KIND_STATE ? as_state(subject)->name : learning_name(subject));
    if (effect_type(effect) == &effect_state) {
        sentence_add(out, " for $1 seconds",
                     arg_formula(as_state(subject)->duration, variables->values));
    }
}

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
        if (!effect_type(effect)->label ||
            (effect->subject && !definition_exists(effect->subject))) {
            continue;
        }
        buffer_printf(out, "%s%s%s", out->length > start ? ", " : "",
                      effect->chance ? N_("sometimes ") : "", effect_type(effect)->label);
        if (effect->amount) {
            buffer_add_byte(out, ' ');
            formula_show(effect->amount, variables->values, out);
            buffer_add(out, effect_type(effect)->unit ? effect_type(effect)->unit : "");
        } else if (effect->subject) {
            add_subject(effect, variables, out);
        }
        effect_add_weather(effect, out);
        Buffer spell = {0};
        if (effect->subject && effect_type(effect)->casts && !in_skill) {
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
