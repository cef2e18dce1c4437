#include "content/kinds/effect.h"

#include "content/extension.h"
#include "content/kinds/shapes.h"

#include <assert.h>
#include <string.h>

static const char *const save_names[] = {"none", "negates", "halves", NULL};

static const Field effect_fields[] = {
    {MEMBER(Effect, chance), VALUE_FORMULA,
     .help = "The percentage of times that it happens; without one, always."},
    {MEMBER(Effect, count), VALUE_INTEGER, .least = 1, .most = 100, .initial = 1,
     .help = "For `give` and `conjure`, how many; for `portal`, 2 makes both ends."},
    {MEMBER(Effect, weather), VALUE_WORD, FIELD_LIST,
     .help = "If there are any, it happens only outdoors in one of these."},
    {MEMBER(Effect, on_user), VALUE_FLAG,
     .help = "Whether it is for the user of a skill, a weapon or a move, and not for the target."},
    {MEMBER(Effect, save), VALUE_CHOICE, .choices = save_names,
     .help = "What it does if the target makes the game's `saving_throw`."},
    DAMAGE_TYPE_FIELDS(Effect),
};

Shape effect_shape = {SHAPE("effect", Effect, effect_fields),
                      .which_offset = offsetof(Effect, which)};

static const EffectType **types; // an array

void effect_install(const EffectType *type) {
    Field field = type->field;
    field.rules |= FIELD_ALTERNATIVE;
    extension_install(&(Extension){&effect_shape, &field, 1, .before = effect_fields[0].name});
    arrput(types, type);
}

const EffectType *effect_type(const Effect *effect) {
    assert((size_t)effect->which < arrlenu(types));
    return types[effect->which];
}

bool effect_is_possible(const Effect *effect, const char *weather) {
    bool suits = effect->weather.count == 0;
    EACH (each, effect->weather) {
        suits = suits || strcmp(*each, weather) == 0;
    }
    return suits && (!effect->subject || definition_exists(effect->subject));
}

typedef struct Visit {
    ListVisitor *visit_list;
    EffectVisitor *visit_effect;
    void *context;
} Visit;

static void visit_field(const Field *field, const void *value, void *context) {
    const Visit *visit = context;
    if (field->shape == &effect_shape && visit->visit_list) {
        visit->visit_list(value, visit->context);
    } else if (field->shape == &effect_shape) {
        EACH (effect, *(const Effects *)value) {
            visit->visit_effect(effect, visit->context);
        }
    }
}

void definition_each_list(const Definition *definition, ListVisitor *visit, void *context) {
    shape_walk(definition->kind->shape, definition->data, visit_field,
               &(Visit){visit, NULL, context});
}

void definition_each_effect(const Definition *definition, EffectVisitor *visit, void *context) {
    shape_walk(definition->kind->shape, definition->data, visit_field,
               &(Visit){NULL, visit, context});
}
