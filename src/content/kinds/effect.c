#include "content/effect.h"

#include "shapes.h"

static const Field effect_fields[] = {
#define X(name, field, member, type, kind, words)                                  \
    {#field,           offsetof(Effect, member), type, .rules = FIELD_ALTERNATIVE, \
     .refers = (kind), .help = (words)},
    EFFECTS(X)
#undef X
};

const Shape effect_shape = {SHAPE("effect", Effect, effect_fields),
                            .which_offset = offsetof(Effect, which)};
