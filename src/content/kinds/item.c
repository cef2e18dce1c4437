#include "content/item.h"

#include "shapes.h"

#include <string.h>

static const Field action_fields[] = {
    {"effects", offsetof(Action, effects), VALUE_RECORD, FIELD_LIST, .shape = &effect_shape,
     .help = "What happens to the user, in order."},
    {"condition", offsetof(Action, condition), VALUE_FORMULA, .initial_text = "1",
     .help = "The action is possible while this is not 0."},
    {"refusal", offsetof(Action, refusal), VALUE_LINE, .initial_text = "You can't $v $o just now.",
     .help = "A template that says why the condition does not hold."},
    {"message", offsetof(Action, message), VALUE_LINE, .initial_text = "$n $v $o.",
     .help = "A template, told to the room before the effects."},
    {"uses_up", offsetof(Action, uses_up), VALUE_FLAG, .help = "Whether the item is then gone."},
    {"carried", offsetof(Action, carried), VALUE_FLAG, .initial = true,
     .help = "Whether the item must be in hand; a fixed one never need be."},
};

static const Shape action_shape = {SHAPE("action", Action, action_fields), .shorthand = true};

static const char *const item_flags[] = {"fixed", NULL};

static const Field item_fields[] = {
    THING_FIELDS(KIND_ITEM, KIND_ITEM_TYPE),
    KEYWORDS_FIELD,
    {"ground", offsetof(Item, ground), VALUE_LINE,
     .help = "Its line in a room; without one, its name and `lies here`."},
    {"effectiveness", offsetof(Item, effectiveness), VALUE_INTEGER, .most = EFFECTIVENESS_LIMIT,
     .initial = 10, .defines = VARIABLE_BIT(VARIABLE_EFFECTIVENESS),
     .help = "How good it is, unless a crafter made it; `E` in its formulas."},
    {"weight", offsetof(Item, weight), VALUE_INTEGER, .most = 1000000,
     .defines = VARIABLE_BIT(VARIABLE_WEIGHT),
     .help = "What it adds to a load; 0 for what is too light to count."},
    {"flags", offsetof(Item, flags), VALUE_SET, .choices = item_flags,
     .help = "`fixed` cannot be picked up."},
    {"mutable", offsetof(Item, is_mutable), VALUE_FLAG, .rules = FIELD_TYPES_ONLY,
     .help = "Whether one item can have attributes of its own."},
    ATTRIBUTE_FIELDS,
    {"actions", offsetof(Item, actions), VALUE_RECORD, FIELD_MAP, .shape = &action_shape,
     .reads = READS_ACTOR | READS_ITEM, .help = "What can be done with it, by verb."},
};

const Shape item_shape = {SHAPE("item", Item, item_fields)};

const Action *item_action(const Definition *item, const char *verb) {
    EACH (action, as_item(item)->actions) {
        if (strcmp(action->key, verb) == 0) {
            return action;
        }
    }
    return NULL;
}
