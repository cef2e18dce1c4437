// One item or being, seen from close by.
#include "base/styled.h"
#include "base/text.h"
#include "content/kinds/item.h"
#include "content/kinds/mobile.h"
#include "content/kinds/shapes.h"
#include "content/kinds/state.h"
#include "features/feature.h"
#include "rules/items/action.h"
#include "rules/items/container.h"
#include "rules/items/liquid.h"
#include "rules/sight/sight.h"
#include "world/beings/being.h"
#include "world/beings/character.h"
#include "world/beings/traits.h"
#include "world/items/enchantment.h"
#include "world/items/holding.h"
#include "world/items/item.h"
#include "world/items/rune.h"
#include "world/message.h"
#include "world/perception.h"

#include <inttypes.h>

enum { SLOT_COLUMNS = 16 };

static void add_worn_item(const Entity *viewer, const Entity *item, Buffer *out) {
    Buffer label = {0};
    sentence_add(&label, "<$1>", arg_spaced(item->item.slot ? item->item.slot : N_("worn")));
    buffer_add(out, "  ");
    styled_add_padded(out, label.bytes, SLOT_COLUMNS);
    buffer_printf(out, " %s", translated_name(item));
    sight_add_condition(item, out);
    sight_add_aura(viewer, item, out);
    buffer_add_byte(out, '\n');
    buffer_free(&label);
}

// Items come in the order of the game's slots, and then any that are in slots it no longer has.
void sight_add_worn(const World *world, const Entity *viewer, const Entity *being, Buffer *out) {
    const Limits *limits = holding_limits(world->content, being, COLLECTION_WORN);
    Entity **items = seen_items(viewer, being, COLLECTION_WORN);
    for (size_t slot = 0; limits && slot < limits->slots.count; slot++) {
        const Entity *item = holding_in_slot(being, COLLECTION_WORN, limits->slots.at[slot]);
        EACH_IN (each, items) {
            if (item && *each == item) {
                add_worn_item(viewer, item, out);
                *each = NULL;
            }
        }
    }
    EACH_IN (each, items) {
        if (*each) {
            add_worn_item(viewer, *each, out);
        }
    }
    arrfree(items);
}

static void add_being(const World *world, const Entity *viewer, const Entity *seen, Buffer *out) {
    if (is_mobile(seen) && *entity_description(seen)) {
        buffer_printf(out, "%s\n", translate(entity_description(seen)));
    } else if (is_character(seen) && seen->being.character->texts[PLAYER_TEXT_DESCRIPTION]) {
        sight_add_quoted(seen->being.character->texts[PLAYER_TEXT_DESCRIPTION], out);
    }
    Phrases phrases = {0};
    buffer_add(phrases_next(&phrases), translate(being_health(world, seen)));
    EACH_IN (affect, seen->being.affects) {
        if (definition_exists(affect->state)) {
            buffer_add(phrases_next(&phrases), translate(as_state(affect->state)->name));
        }
    }
    sentence_add(out, "$1 is $2.\n", arg_capital_name(seen), &phrases);
    sight_add_worn(world, viewer, seen, out);
    FEATURES_CALL(add_being_lines, world, viewer, seen, out);
    if (seen->definition && as_mobile(seen->definition)->teaches.count > 0) {
        sentence_add(out, "There are lessons to be had: 'learn' lists them.\n");
    }
}

static void add_unidentified(const Entity *item, Buffer *out) {
    Phrases verbs = {0};
    EACH (action, as_item(item->definition)->actions) {
        buffer_add(phrases_next(&verbs), word_shown(action->key));
    }
    if (verbs.count == 0) {
        buffer_add(phrases_next(&verbs), as_item(item->definition)->worn.count > 0
                                             ? translate("wear")
                                             : translate("sell"));
    }
    sentence_add(out,
                 "$1 is unidentified. You will know it, and all of its kind, if you $2 it; 'help "
                 "identify' has safer ways.\n",
                 arg_capital_name(item), &verbs);
}

static void add_picture(const Entity *viewer, const Entity *seen, Buffer *out) {
    if (is_item(seen) && !disguise_is_on(seen) && *as_item(seen->definition)->picture &&
        !character_prefers(viewer, TOGGLE_SCREEN_READER)) {
        buffer_printf(out, "%s\n", as_item(seen->definition)->picture);
    }
}

void sight_entity(World *world, const Entity *viewer, const Entity *seen) {
    Buffer screen = {0};
    if (is_being(seen)) {
        add_being(world, viewer, seen, &screen);
    } else if (disguise_is_on(seen)) {
        add_unidentified(seen, &screen);
    } else if (*entity_description(seen)) {
        buffer_printf(&screen, "%s\n", translate(entity_description(seen)));
    } else {
        sentence_add(&screen, "You see nothing special about $1.\n", arg_name(seen));
    }
    add_picture(viewer, seen, &screen);
    notify_screen(viewer, &screen);
}

void sight_inside(World *world, const Entity *viewer, Entity *item) {
    Buffer screen = {0};
    Place inside;
    if (liquid_is_vessel(item)) {
        liquid_describe(item, &screen);
    }
    if ((container_is(item) || screen.length == 0) &&
        container_reach(world, viewer, item, &inside)) {
        sentence_add(&screen, "$1 holds:\n", arg_capital_name(item));
        sight_add_holding(viewer, item, inside.collection, &screen);
    }
    notify_screen(viewer, &screen);
}

static void add_bonuses(const Entity *viewer, const Entity *item, Buffer *out) {
    int64_t stats[STAT_COUNT] = {0};
    rune_add_bonuses(item, viewer, NULL, stats);
    for (Stat stat = 0; stat < STAT_COUNT; stat++) {
        if (stats[stat] != 0 && stat_is_shown(stat)) {
            buffer_printf(out, "%s %+" PRId64 "\n", translate(stat_info[stat].label), stats[stat]);
        }
    }
}

static void add_sockets(const Entity *item, Buffer *out) {
    const Limits *sockets =
        collections_find(&as_item(item->definition)->collections, COLLECTION_SOCKETS);
    const size_t count = sockets ? sockets->slots.count : 0;
    if (count > 1 && !holding_items(item, COLLECTION_SOCKETS).first) {
        sentence_add(out, "It has $1 empty sockets.\n", count);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        const Entity *rune = holding_in_slot(item, COLLECTION_SOCKETS, sockets->slots.at[i]);
        sentence_add(out, "Socket $1: $2\n", sockets->slots.at[i],
                     rune ? entity_name(rune) : N_("empty"));
    }
}

static void add_flags(uint32_t flags, Phrases *benefits) {
    static const struct {
        Trait trait;
        const char *benefit;
    } described[] = {
        {TRAIT_DARK_SIGHT, N_("sight in the dark")},
        {TRAIT_INVISIBLE, N_("invisibility")},
        {TRAIT_HIDDEN, N_("concealment")},
        {TRAIT_SNEAKING, N_("a silent step")},
        {TRAIT_SEE_INVISIBLE, N_("sight of the invisible")},
        {TRAIT_SENSE_LIFE, N_("a sense of hidden life")},
        {TRAIT_DETECT_MAGIC, N_("an eye for magic")},
        {TRAIT_FLYING, N_("flight")},
        {TRAIT_BREATHES_WATER, N_("breath under water")},
        {TRAIT_PASS_DOOR, N_("a way through closed doors")},
        {TRAIT_DETECT_GOOD, N_("an eye for good")},
        {TRAIT_DETECT_EVIL, N_("an eye for evil")},
    };
    EACH_OF (each, described, COUNT_OF(described)) {
        if (flags & each->trait) {
            buffer_add(phrases_next(benefits), translate(each->benefit));
        }
    }
}

static void add_resistances(Resistances resistances, Phrases *benefits) {
    EACH (each, resistances) {
        Buffer *phrase = phrases_next(benefits);
        Phrases sources = {.alternatives = true};
        static const char *const blows[] = {N_("damage"), N_("physical damage"),
                                            N_("magical damage")};
        sentence_add(phrase, each->percent < 0 ? N_("$1% more $2") : N_("$1% less $2"),
                     abs(each->percent), blows[each->blows]);
        if (each->element) {
            sentence_add(phrases_next(&sources), "$1", as_element(each->element)->name);
        }
        for (uint32_t i = 0; alignment_names[i]; i++) {
            if (each->from >> i & 1U) {
                sentence_add(phrases_next(&sources), "the $1", alignment_names[i]);
            }
        }
        if (sources.count > 0) {
            sentence_wrap(phrase, "$1 from $2", &sources);
        }
    }
}

// Appends an item's states, curses and expiry.
static void add_enchantments(const World *world, const Entity *item, Buffer *out) {
    EACH_IN (affect, item->item.affects) {
        const State *state = as_state(affect->state);
        if (definition_exists(affect->state) && enchantment_is_worn(affect)) {
            sentence_add(
                out, affect->until == NEVER ? N_("It is $1.\n") : N_("It is $1, for $2 more.\n"),
                state->name, arg_span(affect->until - world->now));
        }
    }
    if (item_has_flag(item, ITEM_CURSES)) {
        sentence_add(out, item_has_flag(item, ITEM_NO_DROP)
                              ? N_("It is cursed: whoever takes it cannot part with it.\n")
                              : N_("It is cursed: whoever puts it on cannot take it off.\n"));
    }
    if (item->item.condition.expires_at) {
        sentence_add(out, "It will last for $1 more.\n",
                     arg_span(item->item.condition.expires_at - world->now));
    }
}

static void add_gear(const Entity *viewer, const Entity *item, const Variables *variables,
                     Buffer *out) {
    const Item *defined = as_item(item->definition);
    Phrases slots = {.alternatives = true};
    EACH (slot, defined->worn) {
        text_add_spaced(phrases_next(&slots), translate(*slot));
    }
    if (slots.count > 0) {
        sentence_add(out, "Slot: $1\n", &slots);
    }
    Phrases covered = {0};
    EACH (slot, defined->covers) {
        text_add_spaced(phrases_next(&covered), translate(*slot));
    }
    if (covered.count > 0) {
        sentence_add(out, "It also takes up: $1\n", &covered);
    }
    FEATURES_CALL(add_item_stats, item, variables, out);
    add_bonuses(viewer, item, out);
    Phrases benefits = {0};
    add_flags(defined->grants, &benefits);
    add_resistances(defined->resists, &benefits);
    if (benefits.count > 0) {
        sentence_add(out, "It gives its wearer $1.\n", &benefits);
    }
    EACH (state, defined->immunities) {
        sentence_add(out, "Its wearer cannot be $1.\n", as_state(*state)->name);
    }
    const int64_t physical = formula_evaluate(defined->rune.physical, variables->values, NULL);
    const int64_t magical = formula_evaluate(defined->rune.magical, variables->values, NULL);
    if (physical != 0 || magical != 0) {
        sentence_add(out,
                     "In a socket it adds $1 physical and $2 magical: to a weapon's attack, or to "
                     "armour's defence.\n",
                     physical, magical);
    }
    add_sockets(item, out);
}

static void add_uses(const Entity *item, const Variables *variables, Buffer *out) {
    const Item *defined = as_item(item->definition);
    EACH (attribute, defined->thing.attributes) {
        if (attribute->type == ATTRIBUTE_FORMULA) {
            sentence_add(out, "$1: $2\n", arg_capital(attribute->key),
                         arg_formula(attribute->formula, variables->values));
        }
    }
    if (item_has_flag(item, ITEM_LIGHT) && defined->fuel > 0) {
        sentence_add(out, "It gives light while held. Hours of burning left: $1.\n",
                     item_hours_left(item));
    } else if (item_has_flag(item, ITEM_LIGHT)) {
        sentence_add(out, "It gives light.\n");
    }
    if (defined->seats > 0) {
        sentence_add(out, "There is room for $1 to sit, rest or sleep $2 it.\n", defined->seats,
                     defined->preposition);
    }
}

void sight_add_item_details(World *world, Entity *viewer, Entity *item, Buffer *out) {
    Variables variables = {{0}};
    being_variables(world, viewer, &variables);
    item_variables_in_use(item, viewer, &variables);
    add_gear(viewer, item, &variables, out);
    add_enchantments(world, item, out);
    add_uses(item, &variables, out);
    FEATURES_CALL(add_item_uses, item, &variables, out);
    actions_describe(world, viewer, item, out);
}

Entity sight_specimen(Entity *viewer, const Definition *item, int32_t effectiveness) {
    return (Entity){.kind = ENTITY_ITEM,
                    .holder = viewer,
                    .definition = item,
                    .item.effectiveness = effectiveness};
}

void sight_examine(World *world, Entity *viewer, Entity *seen) {
    if (!is_item(seen) || disguise_is_on(seen)) {
        sight_entity(world, viewer, seen);
        return;
    }
    if (seen->item.remains) {
        sight_inside(world, viewer, seen);
        return;
    }
    const char *description = entity_description(seen);
    Buffer screen = {0};
    styled_add_capitalized(&screen, translated_name(seen));
    buffer_printf(&screen, "\n%s%s", translate(description), *description ? "\n" : "");
    add_picture(viewer, seen, &screen);
    if (seen->item.owner) {
        sentence_add(&screen, "Made by $1. ", seen->item.owner);
    }
    if (item_has_flag(seen, ITEM_FIXED) && !seen->item.owner) {
        sentence_add(&screen, "It is fixed in place.\n");
    } else {
        sentence_add(&screen, "Effectiveness $1, weight $2.\n", item_effectiveness(seen),
                     item_weight(seen));
    }
    sight_add_item_details(world, viewer, seen, &screen);
    FEATURES_CALL(add_item_notes, world, viewer, seen, &screen);
    notify_screen(viewer, &screen);
    if (container_is(seen) || liquid_is_vessel(seen)) {
        sight_inside(world, viewer, seen);
    }
}

void sight_add_traits(const Traits *traits, const Variables *variables, const char *template,
                      Buffer *out) {
    int64_t stats[STAT_COUNT] = {0};
    Phrases phrases = {0};
    bonuses_add(&traits->bonuses, variables, stats);
    for (Stat stat = 0; stat < STAT_COUNT; stat++) {
        if (stats[stat] != 0 && stat_is_shown(stat)) {
            Buffer *phrase = phrases_next(&phrases);
            text_add_lower(phrase, translate(stat_info[stat].label));
            buffer_printf(phrase, " %+" PRId64, stats[stat]);
        }
    }
    add_flags(traits->flags, &phrases);
    add_resistances(traits->resists, &phrases);
    EACH (state, traits->immunities) {
        sentence_add(phrases_next(&phrases), "immunity to being $1", as_state(*state)->name);
    }
    if (phrases.count > 0) {
        sentence_add(out, template, &phrases);
    }
}

void sight_add_role(const Entity *player, Buffer *out) {
    if (character_role(player) > ROLE_PLAYER) {
        buffer_printf(out, " (%s)", translate(role_names[character_role(player)]));
    }
}

static void add_rank(const Argument *argument, Buffer *out) {
    const World *world = argument->context;
    const Entity *character = argument->subject;
    const int32_t level = being_stat(world, character, STAT_LEVEL);
    const Definition *race = traits_race_or_class(world, character, CHOSEN_RACE);
    const Definition *class = traits_race_or_class(world, character, CHOSEN_CLASS);
    if (race && class) {
        sentence_add(out, arg_in("level, race and class", "$1 $2 $3"), level,
                     as_race_or_class(race)->name, as_race_or_class(class)->name);
    } else if (race || class) {
        sentence_add(out, arg_in("level, and race or class", "$1 $2"), level,
                     as_race_or_class(race ? race : class)->name);
    } else {
        sentence_add(out, "$1", level);
    }
    sight_add_role(character, out);
}

Argument arg_rank(const World *world, const Entity *character) {
    return (Argument){add_rank, character, .context = world};
}
