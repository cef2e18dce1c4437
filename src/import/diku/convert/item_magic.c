// The spells in potions, pills, scrolls, wands and staves.
#include "base/text.h"
#include "content/kinds/skill.h"
#include "items.h"

enum { CHARGES_MOST = 1000, LEVEL_MOST = 1000 };

// When swallowed, an attack spell gives the swallower its state, or else its damage.
static json_t *effect_of(DikuWorld *diku, const char *name, bool swallowed) {
    const Definition *skill = skill_like(diku, name);
    const Aim aim = skill ? as_skill(skill)->aim : AIM_FOE;
    const Definition *state =
        swallowed && (aim == AIM_FOE || aim == AIM_FOES) ? state_like(diku, name) : NULL;
    if (state) {
        return json_pack("{ss}", "state", state->id);
    }
    if (!skill) {
        return text_equal(name, "identify") ? json_pack("{ss}", "identify", "1") : NULL;
    }
    if (swallowed && (aim == AIM_FOE || aim == AIM_FOES)) {
        return json_pack("{ss}", "damage", diku->target.family_rules ? "E" : "E/2");
    }
    return json_pack("{ss}", "cast", skill->id);
}

// Returns the effects of the spells in a range of an object's values.
static json_t *effects_of(const OldObject *object, size_t first, size_t end, bool swallowed) {
    OldFile *file = object->record.file;
    json_t *effects = json_array();
    for (size_t i = first; i < end; i++) {
        const char *name = object->words[i];
        if (name ? !*name || list_has("reserved|none", name) : object->values[i] <= 0) {
            continue;
        }
        if (!name) {
            name = spell_numbered(object->values[i], object->record.dialect);
        }
        if (!name) {
            lose_number(file, "spells in items, by numbers that are unknown", object->values[i]);
        } else if (json_array_append_new(effects, effect_of(file->diku, name, swallowed)) != 0) {
            lose_example(file, "spells in items that have no like here", "%.*s", CLIPPED(name, 30));
        }
    }
    if (json_array_size(effects) == 0) {
        json_array_append_new(effects, json_pack("{ss}", "message", "Nothing seems to happen."));
    }
    return effects;
}

void add_item_magic(const OldObject *object, json_t *source) {
    const Dialect dialect = object->record.dialect;
    const int64_t level = clamp(object->values[0], 1, LEVEL_MOST);
    const size_t end = dialect == DIALECT_ROM ? 5 : 4;
    json_t *actions = object_in(source, "actions");
    put(source, "effectiveness",
        json_integer(has_family_rules(object->record.file) ? level : 10 + 3 * level));
    if (object->type == OBJECT_SCROLL) {
        put(actions, "read", effects_of(object, 1, end, false));
    } else if (object->type == OBJECT_POTION || object->type == OBJECT_PILL) {
        put(actions, object->type == OBJECT_PILL ? "eat" : "drink",
            effects_of(object, 1, end, true));
    } else {
        const int64_t charges = object->values[dialect_goes_by_level(dialect) ? 1 : 2];
        put(actions, "zap",
            json_pack("{so sI}", "effects", effects_of(object, 3, 4, false), "charges",
                      (json_int_t)clamp(charges, 1, CHARGES_MOST)));
    }
    if (object->type == OBJECT_STAFF) {
        lose_number(object->record.file, "staves' reach: they are zapped, as wands are",
                    object->record.vnum);
    }
}
