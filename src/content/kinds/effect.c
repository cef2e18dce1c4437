#include "content/effect.h"

#include "shapes.h"

#include <string.h>

static const Field effect_fields[] = {
#define X(name, field, member, type, kind, words)                                  \
    {#field,           offsetof(Effect, member), type, .rules = FIELD_ALTERNATIVE, \
     .refers = (kind), .help = (words)},
    EFFECTS(X)
#undef X
        {"chance", offsetof(Effect, chance), VALUE_FORMULA,
         .help = "The percentage of times that it happens; without one, always."},
    {"count", offsetof(Effect, count), VALUE_INTEGER, .least = 1, .most = 100, .initial = 1,
     .help = "For `give`, how many."},
    {"weather", offsetof(Effect, weather), VALUE_WORD, FIELD_LIST,
     .help = "If there are any, it happens only outdoors in one of these."},
    {"on_user", offsetof(Effect, on_user), VALUE_FLAG,
     .help = "Whether it is for the user of a skill, a weapon or a move, and not for the target."},
    HARM_FIELDS(Effect),
};

const Shape effect_shape = {SHAPE("effect", Effect, effect_fields),
                            .which_offset = offsetof(Effect, which)};

bool effect_is_possible(const Effect *effect, const char *weather) {
    bool suits = effect->weather.count == 0;
    EACH (each, effect->weather) {
        suits = suits || strcmp(*each, weather) == 0;
    }
    return suits && (!effect->subject || definition_exists(effect->subject));
}
