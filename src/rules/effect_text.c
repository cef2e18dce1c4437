// Effects as `examine` and `help` describe them.
#include "base/text.h"
#include "content/skill.h"
#include "rules/effect.h"
#include "rules/learning.h"

// What has no label is left for the player to find out.
static const char *const labels[EFFECT_COUNT] = {
    [EFFECT_HEAL] = "heals",
    [EFFECT_DAMAGE] = "hurts for",
    [EFFECT_MANA] = "changes mana by",
    [EFFECT_MOVES] = "changes moves by",
    [EFFECT_SATIATE] = "eases hunger by",
    [EFFECT_QUENCH] = "eases thirst by",
    [EFFECT_TEACH] = "teaches",
    [EFFECT_UNLOCK] = "teaches",
    [EFFECT_STATE] = "leaves one",
    [EFFECT_CURE] = "stops one being",
    [EFFECT_CLEANSE] = "ends harmful states",
    [EFFECT_CAST] = "casts",
    [EFFECT_STRIKE] = "strikes at",
    [EFFECT_EXPERIENCE] = "gives experience of",
    [EFFECT_IDENTIFY] = "identifies things of up to this many kinds:",
};

static void add_subject(const Effect *effect, const Variables *variables, Buffer *out) {
    const Definition *subject = effect->subject;
    buffer_printf(out, " %s",
                  subject->kind == KIND_STATE ? as_state(subject)->name : learning_name(subject));
    if (effect->which == EFFECT_STATE) {
        buffer_add(out, " for ");
        formula_show(as_state(subject)->duration, variables->values, out);
        buffer_add(out, " seconds");
    }
}

void effect_add_weather(const Effect *effect, Buffer *out) {
    for (size_t i = 0; i < effect->weather.count; i++) {
        buffer_add(out, i == 0 ? ", if the weather is " : "");
        text_add_separator(out, i, effect->weather.count, "or");
        buffer_add(out, effect->weather.at[i]);
    }
}

static void describe(const Effects *effects, const Variables *variables, bool in_skill,
                     Buffer *out) {
    const size_t start = out->length;
    EACH (effect, *effects) {
        if (!labels[effect->which] || (effect->subject && !definition_exists(effect->subject))) {
            continue;
        }
        buffer_printf(out, "%s%s%s", out->length > start ? ", " : "",
                      effect->chance ? "sometimes " : "", labels[effect->which]);
        if (effect->amount) {
            buffer_add_byte(out, ' ');
            formula_show(effect->amount, variables->values, out);
            buffer_add(out, effect->which == EFFECT_STRIKE ? "%" : "");
        } else if (effect->subject) {
            add_subject(effect, variables, out);
        }
        effect_add_weather(effect, out);
        Buffer spell = {0};
        if (effect->subject && effect->which == EFFECT_CAST && !in_skill) {
            describe(&as_skill(effect->subject)->effects, variables, true, &spell);
        }
        if (spell.length > 0) {
            buffer_printf(out, ", which %s", spell.bytes);
        }
        buffer_free(&spell);
    }
}

void effects_describe(const Effects *effects, const Variables *variables, Buffer *out) {
    describe(effects, variables, false, out);
}
