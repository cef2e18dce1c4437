#include "fields.h"

#include "content/kinds/shapes.h"

static const Field ware_fields[] = {
    {MEMBER(Ware, item), VALUE_REFERENCE, .rules = FIELD_YIELDS | FIELD_REQUIRED,
     .refers = KIND_ITEM, .help = "What is sold."},
    {MEMBER(Ware, price), VALUE_MONEY, .help = "This shop's price, in place of the item's."},
    {MEMBER(Ware, offer), VALUE_MONEY, .rules = FIELD_PAYS, .help = "Likewise for what it pays."},
    VARIATION_FIELDS(Ware),
};

static const Shape ware_shape = {SHAPE("ware", Ware, ware_fields), .shorthand = true};

static const Field shop_fields[] = {
    {MEMBER(Shop, name), VALUE_LINE, .rules = FIELD_REQUIRED, .help = "The heading of its list."},
    {MEMBER(Shop, keeper), VALUE_REFERENCE, .refers = KIND_MOBILE,
     .help = "Who must be in the room for it to trade, if anyone."},
    {MEMBER(Shop, sells), VALUE_RECORD, FIELD_LIST, .shape = &ware_shape,
     .help = "Its constant goods, of which it has endless copies."},
    {MEMBER(Shop, rotating), VALUE_REFERENCE, .rules = FIELD_YIELDS, .refers = KIND_POOL,
     .help = "What its rotating goods are drawn from, at level 1."},
    {MEMBER(Shop, rotates), VALUE_INTEGER, .least = 1, .most = WEEK, .initial = 3600,
     .help = "Seconds after which those are replaced by a new draw."},
    {MEMBER(Shop, buys), VALUE_REFERENCE, FIELD_LIST, .refers = KIND_ITEM_TYPE,
     .help = "The types that it will buy."},
    {MEMBER(Shop, second_hand), VALUE_RECORD, .shape = &limits_shape,
     .help = "Given a count, it sells again what it bought, and throws out the oldest for room."},
    {MEMBER(Shop, charges), VALUE_FORMULA, .rules = FIELD_NO_DICE, .reads = READS_ACTOR,
     .initial_text = "100", .help = "The percentage of a price that it asks of this customer."},
    {MEMBER(Shop, pays), VALUE_FORMULA, .rules = FIELD_NO_DICE, .reads = READS_ACTOR,
     .initial_text = "100", .help = "The percentage of an offer that it gives."},
    {MEMBER(Shop, sag), VALUE_FORMULA, .rules = FIELD_NO_DICE,
     .reads = VARIABLE_BIT(VARIABLE_RECENT), .help = "In place of the game's."},
};

static const Shape shop_shape = {SHAPE("shop", Shop, shop_fields)};

KindInfo shop_kind = {"shop", "shops", .shape = &shop_shape, .needs_area = true,
                      .before = KIND_HELP};

static const Field item_prices_fields[] = {
    {MEMBER(Prices, price), VALUE_MONEY, .rules = FIELD_RELATIVE,
     .help = "What shops charge for it. Without one, they do not deal in it."},
    {MEMBER(Prices, offer), VALUE_MONEY, .rules = FIELD_PAYS | FIELD_RELATIVE,
     .help = "What shops pay for it; without one, half its price."},
};

Extension item_prices_extension = {EXTENSION(item_shape, Prices, item_prices_fields),
                                   .before = "min_held"};

static const Field room_shop_fields[] = {
    {"shop", 0, VALUE_REFERENCE, .rules = FIELD_YIELDS, .refers = KIND_SHOP,
     .help = "The shop that trades here."},
};

Extension room_shop_extension = {EXTENSION(room_shape, Definition *, room_shop_fields),
                                 .before = "symbol"};

static const Field shop_rules_fields[] = {
    {MEMBER(ShopRules, discount), VALUE_FORMULA, .rules = FIELD_NO_DICE, .reads = READS_ACTOR,
     .initial_text = "0",
     .help = "The percentage by which shops charge a customer less and pay more."},
    {MEMBER(ShopRules, sag), VALUE_FORMULA, .rules = FIELD_NO_DICE,
     .reads = VARIABLE_BIT(VARIABLE_RECENT),
     .help = "The percentage of its usual payment that a shop makes for an item of which it has "
             "lately bought `recent`; without one, all."},
    {MEMBER(ShopRules, glut_seconds), VALUE_INTEGER, .least = 1, .most = WEEK, .initial = 1800,
     .help = "The time in which `recent` falls by half."},
};

Extension shop_rules_extension = {EXTENSION(rules_shape, ShopRules, shop_rules_fields),
                                  .before = "collections"};
