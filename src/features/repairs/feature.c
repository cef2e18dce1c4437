// How items wear with use, and what their condition does to their effectiveness and their looks.
#include "wear.h"

#include "content/kinds/shapes.h"
#include "content/kinds/skill.h"
#include "features/feature.h"
#include "world/beings/character.h"
#include "world/items/item.h"
#include "world/storage/component.h"

#include <math.h>

enum { POINT = 1000, WORN = 50, BATTERED = 20 };

#define READS_WEAR \
    (VARIABLE_BIT(STAT_LEVEL) | READS_EFFECTIVENESS | VARIABLE_BIT(VARIABLE_CONDITION))

static const Field repair_fields[] = {
    {MEMBER(Repair, skill), VALUE_REFERENCE, .rules = FIELD_REQUIRED, .refers = KIND_SKILL,
     .help = "The craft that it takes."},
    {MEMBER(Repair, restores), VALUE_FORMULA,
     .reads = READS_SKILL | READS_EFFECTIVENESS | VARIABLE_BIT(VARIABLE_DIFFICULTY) |
              VARIABLE_BIT(VARIABLE_MATERIALS) | VARIABLE_BIT(VARIABLE_MAKER),
     .initial_text = "min(60, 40*(E + materials)/(2*difficulty)) * (1 + maker)",
     .help = "The condition that it gives back. `difficulty` is the item's effectiveness, and "
             "`maker` is 1 for someone whom it credits."},
    {MEMBER(Repair, materials), VALUE_RECORD, FIELD_LIST, .shape = &need_shape,
     .help = "What it uses up."},
};

static const Shape repair_shape = {SHAPE("repair", Repair, repair_fields)};

static const Field wear_fields[] = {
    {MEMBER(Wear, per_use), VALUE_FORMULA, .rules = FIELD_NO_DICE, .reads = READS_WEAR,
     .help = "The `condition`, of 100, that a player of that `level` takes off it with a blow "
             "given or taken, or a piece of work. It may be a fraction."},
    {MEMBER(Wear, usable), VALUE_FORMULA, .rules = FIELD_NO_DICE, .reads = READS_WEAR,
     .help = "The effectiveness that it works at; never above `E`."},
    {MEMBER(Wear, repairs), VALUE_RECORD, FIELD_LIST, .shape = &repair_shape,
     .help = "The ways to `repair` it."},
    {MEMBER(Wear, salvage), VALUE_INTEGER, .most = 100,
     .help = "The percentage of its parts that `salvage` gives back when it is as new, and twice "
             "as much as when it is worn out."},
    {MEMBER(Wear, parts), VALUE_RECORD, FIELD_LIST, .shape = &product_shape,
     .help = "Those parts; without any, the items that its recipe names and uses up."},
};

static const Shape wear_shape = {SHAPE("wear", Wear, wear_fields)};

static const Field item_wear_fields[] = {
    {"wear", 0, VALUE_RECORD, .shape = &wear_shape,
     .help = "How it [wears](crafting.md#wear), and is mended."},
};

Extension wear_extension = {EXTENSION(item_shape, Wear, item_wear_fields), .before = "augments"};

// Thousandths of a point of condition that are lost.
static const StateField wear_state_fields[] = {{"wear", 0, .type = STATE_INT32}};
static const Component wear_component = {ENTITY_ITEM, STATE_TABLE(int32_t, wear_state_fields)};

static int32_t wear_of(const Entity *item) {
    return *(const int32_t *)component_of(item, &wear_component);
}

int32_t wear_condition(const Entity *item) {
    return AS_NEW - wear_of(item) / POINT;
}

// Only a change that shows is committed at once.
void wear_change(World *world, Entity *item, double points) {
    const int32_t before = wear_condition(item);
    const int32_t lost =
        (int32_t)fmax(0, fmin(wear_of(item) - round(points * POINT), AS_NEW * POINT));
    if (lost != wear_of(item)) {
        *(int32_t *)component_use(item, &wear_component) = lost;
        entity_mark(world, item, wear_condition(item) == before ? MARK_LAZY : MARK_NOW);
    }
}

// For anyone but a player, the level is the highest there can be.
static double evaluate(const Formula *formula, const Entity *item, const Entity *user,
                       int32_t effectiveness) {
    const int32_t level =
        user && is_character(user) ? user->being.stats->of[STAT_LEVEL] : STAT_LIMIT;
    double values[VARIABLE_COUNT];
    values[STAT_LEVEL] = level == AS_DEFINED ? 1 : level;
    values[VARIABLE_EFFECTIVENESS] = effectiveness;
    values[VARIABLE_CONDITION] = wear_condition(item);
    return formula_exact(formula, values, NULL);
}

static int32_t usable_effectiveness(const Entity *item, const Entity *user, int32_t effectiveness) {
    const Formula *usable = item_wear(item->definition)->usable;
    return usable
               ? (int32_t)fmax(0, fmin(evaluate(usable, item, user, effectiveness), effectiveness))
               : effectiveness;
}

static void item_used(World *world, Entity *user, Entity *item) {
    const Formula *per_use = item_wear(item->definition)->per_use;
    const int32_t before = wear_condition(item);
    if (!per_use || !is_character(user) || user->being.character->in_draft || item->destroyed) {
        return;
    }
    wear_change(world, item, -fmax(0, evaluate(per_use, item, user, item_effectiveness(item))));
    const int32_t after = wear_condition(item);
    if ((before >= WORN && after < WORN) || (before >= BATTERED && after < BATTERED)) {
        notify(user,
               after < BATTERED ? N_("$1 is battered, and badly needs 'repair'.")
                                : N_("$1 is getting worn; see 'repair'."),
               arg_name(item));
    }
}

static int compare_items(const Entity *one, const Entity *other) {
    return wear_condition(one) - wear_condition(other);
}

static void add_item_tag(const Entity *item, Buffer *out) {
    if (wear_condition(item) < WORN) {
        sentence_add(out, wear_condition(item) < BATTERED ? N_(" (battered)") : N_(" (worn)"));
    }
}

static void add_item_stats(const Entity *item, const Variables *variables, Buffer *out) {
    const int32_t usable = (int32_t)variables->values[VARIABLE_EFFECTIVENESS];
    const int32_t sound = item_usable_effectiveness(item, NULL);
    if (wear_condition(item) < AS_NEW) {
        sentence_add(out,
                     sound < item_effectiveness(item)
                         ? N_("Condition: $1%, which leaves it an effectiveness of $2.\n")
                         : N_("Condition: $1%.\n"),
                     wear_condition(item), sound);
    }
    if (usable < sound) {
        sentence_add(out, "At your level you get an effectiveness of $1 from it.\n", usable);
    }
}

const Feature repairs_feature = {
    .name = "repairs",
    .extensions = LIST_OF(Extension, &wear_extension),
    .components = LIST_OF(const Component, &wear_component),
    .commands = LIST_OF(const Command, &command_repair, &command_salvage),

    .compare_items = compare_items,
    .usable_effectiveness = usable_effectiveness,
    .item_used = item_used,
    .add_item_tag = add_item_tag,
    .add_item_stats = add_item_stats,
};
