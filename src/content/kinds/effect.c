#include "content/effect.h"

#include "shapes.h"

static const Field effect_fields[] = {
#define X(name, field, member, type, kind, words)                                  \
    {#field,           offsetof(Effect, member), type, .rules = FIELD_ALTERNATIVE, \
     .refers = (kind), .help = (words)},
    EFFECTS(X)
#undef X
        {"chance", offsetof(Effect, chance), VALUE_FORMULA,
         .help = "The percentage of times that it happens; without one, always."},
    {"on_user", offsetof(Effect, on_user), VALUE_FLAG,
     .help = "Whether it is for the user of a skill or weapon, and not for the target."},
    HARM_FIELDS(Effect),
};

const Shape effect_shape = {SHAPE("effect", Effect, effect_fields),
                            .which_offset = offsetof(Effect, which)};
