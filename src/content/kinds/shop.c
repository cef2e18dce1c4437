#include "content/shop.h"

#include "shapes.h"

static const Field ware_fields[] = {
    {"item", offsetof(Ware, item), VALUE_REFERENCE, .rules = FIELD_REQUIRED, .refers = KIND_ITEM,
     .help = "What is sold."},
    {"price", offsetof(Ware, price), VALUE_MONEY,
     .help = "This shop's price, in place of the item's."},
    {"offer", offsetof(Ware, offer), VALUE_MONEY, .help = "Likewise for what it pays."},
};

static const Shape ware_shape = {SHAPE("ware", Ware, ware_fields), .shorthand = true};

static const Field shop_fields[] = {
    {"name", offsetof(Shop, name), VALUE_LINE, .rules = FIELD_REQUIRED,
     .help = "The heading of its list."},
    {"keeper", offsetof(Shop, keeper), VALUE_REFERENCE, .refers = KIND_MOBILE,
     .help = "Who must be in the room for it to trade, if anyone."},
    {"sells", offsetof(Shop, sells), VALUE_RECORD, FIELD_LIST, .shape = &ware_shape,
     .help = "Its constant goods, of which it has endless copies."},
    {"rotating", offsetof(Shop, rotating), VALUE_REFERENCE, .refers = KIND_POOL,
     .help = "What its rotating goods are drawn from, at level 1."},
    {"rotates", offsetof(Shop, rotates), VALUE_INTEGER, .least = 1, .most = WEEK, .initial = 3600,
     .help = "Seconds after which those are replaced by a new draw."},
    {"buys", offsetof(Shop, buys), VALUE_REFERENCE, FIELD_LIST, .refers = KIND_ITEM_TYPE,
     .help = "The types that it will buy."},
    {"second_hand", offsetof(Shop, second_hand), VALUE_RECORD, .shape = &limits_shape,
     .help = "Given a count, it sells again what it bought, and throws out the oldest for room."},
    {"charges", offsetof(Shop, charges), VALUE_FORMULA, .rules = FIELD_CERTAIN,
     .reads = READS_ACTOR, .initial_text = "100",
     .help = "The percentage of a price that it asks of this customer."},
    {"pays", offsetof(Shop, pays), VALUE_FORMULA, .rules = FIELD_CERTAIN, .reads = READS_ACTOR,
     .initial_text = "100", .help = "The percentage of an offer that it gives."},
};

const Shape shop_shape = {SHAPE("shop", Shop, shop_fields)};
