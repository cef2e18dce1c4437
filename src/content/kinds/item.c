#include "content/kinds/item.h"

#include "base/text.h"
#include "content/kinds/shapes.h"
#include "content/kinds/state.h"

#include <string.h>

static const Field action_fields[] = {
    {MEMBER(Action, effects), VALUE_RECORD, FIELD_LIST, .shape = &effect_shape,
     .help = "What happens to the user, in order."},
    {MEMBER(Action, condition), VALUE_FORMULA, .initial_text = "1",
     .help = "The action is possible while this is not 0."},
    {MEMBER(Action, refusal), VALUE_LINE, .initial_text = N_("You can't $v $o just now."),
     .help = "A template that says why the condition does not hold."},
    {MEMBER(Action, message), VALUE_LINE, .initial_text = N_("$n $v $o."),
     .help = "A template, told to the room before the effects."},
    {MEMBER(Action, uses_up), VALUE_FLAG, .help = "Whether the item is then gone."},
    {MEMBER(Action, carried), VALUE_FLAG, .initial = true,
     .help = "Whether the item must be in hand; a fixed one never need be."},
    {MEMBER(Action, cooldown), VALUE_INTEGER, .most = WEEK,
     .help = "Seconds that the item then needs, whoever tries it next."},
    {MEMBER(Action, recovering), VALUE_LINE,
     .initial_text = N_("$o needs time to recover. Try again in $t."),
     .help = "A template for someone who tries it meanwhile; `$t` is the time that is left."},
    {MEMBER(Action, charges), VALUE_FORMULA, .rules = FIELD_NO_DICE,
     .help =
         "How many times one item can do it, if not for ever. `uses_up` then waits for the last."},
    {"requires", offsetof(Action, skills), VALUE_REFERENCE, FIELD_LIST, .refers = KIND_SKILL,
     .help = "Skills that the user must know."},
};

static const Shape action_shape = {SHAPE("action", Action, action_fields), .shorthand = true};

static const Field lid_fields[] = {
    {MEMBER(Lid, state), VALUE_CHOICE, .choices = door_state_names, .initial = DOOR_UNSTATED,
     .help = "How it starts; locked, if only a key is given."},
    {MEMBER(Lid, key), VALUE_REFERENCE, .refers = KIND_ITEM, .help = "What locks and unlocks it."},
    PICK_FIELD(Lid),
};

static const Shape lid_shape = {SHAPE("lid", Lid, lid_fields), .shorthand = true};

static const Field vessel_fields[] = {
    {MEMBER(Vessel, capacity), VALUE_INTEGER, .most = MILLION, .help = "How many drinks it holds."},
    {MEMBER(Vessel, liquid), VALUE_REFERENCE, .rules = FIELD_YIELDS, .refers = KIND_LIQUID,
     .help = "What it starts full of, at its own effectiveness."},
    {MEMBER(Vessel, endless), VALUE_FLAG, .help = "Whether it never runs dry."},
};

static const Shape vessel_shape = {SHAPE("vessel", Vessel, vessel_fields), .shorthand = true};

static const Field disguise_fields[] = {
    {MEMBER(Disguise, noun), VALUE_LINE, .help = "What it plainly is: `potion`."},
    {MEMBER(Disguise, looks), VALUE_REFERENCE, FIELD_LIST, .refers = KIND_WORD_LIST,
     .help = "A word from each of these goes before that."},
};

static const Shape disguise_shape = {SHAPE("disguise", Disguise, disguise_fields)};

static const Field pairing_fields[] = {
    {MEMBER(Pairing, with), VALUE_REFERENCE, .rules = FIELD_REQUIRED, .refers = KIND_ITEM,
     .help = "Another rune in the same item. State a pair on one of its runes only."},
    {MEMBER(Pairing, physical), VALUE_INTEGER, .least = -STAT_LIMIT, .most = STAT_LIMIT,
     .help = "What the two add together."},
    {MEMBER(Pairing, magical), VALUE_INTEGER, .least = -STAT_LIMIT, .most = STAT_LIMIT,
     .help = "Likewise."},
};

static const Shape pairing_shape = {SHAPE("pairing", Pairing, pairing_fields)};

static const Field rune_fields[] = {
    {MEMBER(Rune, prefix), VALUE_WORD, .rules = FIELD_SHOWN,
     .help = "The word that it puts before its host's name."},
    {MEMBER(Rune, suffix), VALUE_LINE, .help = "What it puts after the name and `of`."},
    {MEMBER(Rune, physical), VALUE_FORMULA, .initial_text = "0",
     .help = "Added to physical attack or defence, as the host `augments`."},
    {MEMBER(Rune, magical), VALUE_FORMULA, .initial_text = "0", .help = "Likewise."},
    {MEMBER(Rune, pairs), VALUE_RECORD, FIELD_LIST, .shape = &pairing_shape,
     .help = "Bonuses that it gives together with other runes."},
};

static const Shape rune_shape = {SHAPE("rune", Rune, rune_fields)};

const char *const item_flag_names[] = {"fixed",   "light",     "invisible", "hidden", "magic",
                                       "no_drop", "no_remove", "no_locate", NULL};
static const char *const augments_names[] = {"defence", "attack", NULL};

static const Field item_fields[] = {
    THING_FIELDS(KIND_ITEM, KIND_ITEM_TYPE),
    KEYWORDS_FIELD,
    {MEMBER(Item, ground), VALUE_LINE,
     .help = "Its line in a room; without one, its name and `lies here`."},
    {MEMBER(Item, picture), VALUE_TEXT, .rules = FIELD_ART,
     .help = "A drawing in characters, shown with its description, but not to a screen reader."},
    {MEMBER(Item, effectiveness), VALUE_INTEGER, .rules = FIELD_RELATIVE,
     .most = EFFECTIVENESS_LIMIT, .initial = 10, .defines = VARIABLE_BIT(VARIABLE_EFFECTIVENESS),
     .help = "How good it is, unless a crafter made it; `E` in its formulas."},
    {MEMBER(Item, weight), VALUE_INTEGER, .rules = FIELD_RELATIVE, .most = MILLION,
     .defines = VARIABLE_BIT(VARIABLE_WEIGHT),
     .help = "What it adds to a load; 0 for what is too light to count."},
    {MEMBER(Item, flags), VALUE_SET, .choices = item_flag_names,
     .help = "`fixed` cannot be picked up; a `light` shines while worn, or anywhere if it needs no "
             "fuel; an `invisible` item is known only to whoever has it; a `hidden` one, once "
             "spawned on a floor, must be searched for; `magic` shows to `detect_magic`, as runes, "
             "spells and `grants` do; a player cannot part with what is `no_drop`, or take off "
             "what is `no_remove`, until it is uncursed; `no_locate` hides it from that effect."},
    {MEMBER(Item, min_held), VALUE_INTEGER, .most = MILLION,
     .help = "A character can part with one only while left with this many."},
    {MEMBER(Item, max_held), VALUE_INTEGER, .most = MILLION,
     .help = "The most that one character can have, bags and vault included; 0 for any number."},
    {MEMBER(Item, max_in_world), VALUE_INTEGER, .most = MILLION,
     .help = "None is made, but by staff, while there are this many in all, absent players' "
             "included; 0 for any number."},
    {MEMBER(Item, lasts), VALUE_INTEGER, .most = 100 * WEEK,
     .help = "Seconds from its making until it is gone; 0 for ever. Those that exist keep the time "
             "that they had."},
    {MEMBER(Item, fades), VALUE_LINE, .initial_text = N_("$o crumbles away."),
     .help = "A template for that."},
    {"mutable", offsetof(Item, is_mutable), VALUE_FLAG, .rules = FIELD_TYPES_ONLY,
     .help = "Whether one item can have attributes of its own."},
    ATTRIBUTE_FIELDS,
    {MEMBER(Item, actions), VALUE_RECORD, FIELD_MAP, .shape = &action_shape,
     .reads = READS_ACTOR | READS_ITEM, .rules = FIELD_VERB,
     .help = "What can be done with it, by verb."},
    {MEMBER(Item, worn), VALUE_WORD, FIELD_LIST, .rules = FIELD_SHOWN,
     .help = "The slots of the `worn` collection that it can go in."},
    {MEMBER(Item, covers), VALUE_WORD, FIELD_LIST, .rules = FIELD_SHOWN,
     .help =
         "Further slots that must be empty while it is worn: `shield`, for a two-handed weapon."},
    {"stats", offsetof(Item, bonuses), VALUE_RECORD, .rules = FIELD_NO_DICE,
     .shape = &bonuses_shape, .reads = READS_ITEM,
     .help = "What it adds to its wearer's stats; a rune's, to its host's wearer's."},
    {MEMBER(Item, grants), VALUE_SET, .choices = trait_names,
     .help = "The flags, as a state has them, that its wearer has."},
    IMMUNITIES_FIELD(offsetof(Item, immunities), "its wearer"),
    RESISTS_FIELD(offsetof(Item, resists), "its wearer"),
    {MEMBER(Item, augments), VALUE_CHOICE, .choices = augments_names,
     .help = "What the runes in its sockets add to."},
    {MEMBER(Item, rune), VALUE_RECORD, .rules = FIELD_NO_DICE, .shape = &rune_shape,
     .reads = READS_ITEM, .help = "What it does in another item's socket."},
    {MEMBER(Item, collections), VALUE_RECORD, FIELD_MAP, .shape = &limits_shape,
     .reads = READS_ITEM,
     .help = "Its places for other items: `contents`, `sockets`, `ammunition`, and "
             "[compartments](items.md#collections) of any name."},
    {MEMBER(Item, lid), VALUE_RECORD, .shape = &lid_shape,
     .help = "What lets its contents be closed and locked."},
    {MEMBER(Item, loot), VALUE_REFERENCE, .rules = FIELD_YIELDS, .refers = KIND_POOL,
     .help = "What its contents are drawn from, when someone first goes to it."},
    {MEMBER(Item, restocks), VALUE_INTEGER, .most = WEEK,
     .help =
         "Seconds after a draw from which, if empty, it is filled and shut again; 0 for never."},
    {MEMBER(Item, passes), VALUE_REFERENCE, FIELD_LIST, .refers = KIND_SKILL,
     .help =
         "Whoever has it can walk into rooms that require these, as a boat does for `swimming`."},
    {MEMBER(Item, vessel), VALUE_RECORD, .shape = &vessel_shape,
     .help = "What lets it hold a liquid."},
    {MEMBER(Item, fuel), VALUE_INTEGER, .most = MILLION,
     .help = "Game hours for which a light burns while worn; 0 if it needs none."},
    {MEMBER(Item, seats), VALUE_INTEGER, .most = 1000,
     .help = "How many can sit, stand, rest or sleep on it."},
    {MEMBER(Item, comfort), VALUE_INTEGER, .most = 10000, .initial = 100,
     .help = "The percentage of the usual rate at which those on it recover."},
    {MEMBER(Item, preposition), VALUE_WORD, .initial_text = N_("on"), .rules = FIELD_SHOWN,
     .help = "How they are on it: `on`, `in`, `at`."},
    {MEMBER(Item, disguise), VALUE_RECORD, .shape = &disguise_shape,
     .help = "How it looks until it is identified, when it is a dungeon that made it."},
};

Shape item_shape = {SHAPE("item", Item, item_fields)};

static const Field liquid_fields[] = {
    {MEMBER(Liquid, name), VALUE_LINE, .rules = FIELD_REQUIRED,
     .help = "What players see: `water`."},
    {MEMBER(Liquid, effects), VALUE_RECORD, FIELD_LIST, .shape = &effect_shape,
     .reads = READS_ACTOR | READS_EFFECTIVENESS, .help = "What one drink of it does."},
};

static const Shape liquid_shape = {SHAPE("liquid", Liquid, liquid_fields)};
KindInfo liquid_kind = {"liquid", "liquids", .shape = &liquid_shape};

static void item_finish(void *data, Arena *arena) {
    Item *item = data;
    thing_finish(data, arena);
    EACH (program, item->thing.programs) {
        // A `use` program needs an action to set it off.
        if (item->actions.count == 0 && program_is_for(program, EVENT_USE, false)) {
            item->actions.at = arena_allocate(arena, sizeof(Action));
            item->actions.count = 1;
            shape_decode(&action_shape, NULL, arena, item->actions.at);
            item->actions.at->key = "use";
        }
    }
    if (item->lid.key && item->lid.state == DOOR_UNSTATED) {
        item->lid.state = DOOR_LOCKED;
    }
}

KindInfo item_type_kind = {"item_type", "item_types", .shape = &item_shape,
                           .types = KIND_ITEM_TYPE};
KindInfo item_kind = {"item", "items", .shape = &item_shape, .types = KIND_ITEM_TYPE,
                      .finish = item_finish};

const Action *item_action(const Definition *item, const char *verb) {
    EACH (action, as_item(item)->actions) {
        if (strcmp(action->key, verb) == 0) {
            return action;
        }
    }
    return NULL;
}

// The look has a word from each of the disguise's lists, and none twice.
void item_add_disguise(const Definition *item, Buffer *out) {
    const Disguise *disguise = &as_item(item)->disguise;
    Random random = random_from_text(item->key);
    NameParts parts = {.noun = disguise->noun, .indefinite = true};
    Buffer look = {0};
    EACH (list, disguise->looks) {
        const Words words = as_word_list(*list)->words;
        const size_t first = (size_t)random_between(&random, 0, (int64_t)words.count - 1);
        for (size_t i = 0; i < words.count; i++) {
            const char *word = words.at[(first + i) % words.count];
            if (!text_has_word(buffer_text(&look), word) && !text_has_word(disguise->noun, word)) {
                buffer_printf(&look, "%s ", word);
                arrput(parts.adjectives, word);
                break;
            }
        }
    }
    buffer_add(&look, disguise->noun);
    const size_t start = out->length;
    buffer_printf(out, "%s %s", text_takes_an(look.bytes) ? "an" : "a", look.bytes);
    languages_compose_name(out->bytes + start, &parts);
    arrfree(parts.adjectives);
    buffer_free(&look);
}
