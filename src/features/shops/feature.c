// Shops, which buy and sell items for money.
#include "features/feature.h"
#include "commands/build/editor.h"
#include "fields.h"
#include "glut.h"
#include "shop.h"

// A shop never pays more than it charges, whatever is written.
static void check_offer(const Definition *definition, const char *field, const Money *price,
                        const Money *offer, Findings *findings) {
    if (offer && (!price || money_times_affordable(price, offer) == 0)) {
        findings_report(findings, SEVERITY_WARNING, definition, field,
                        "the offer is more than the price, so less will be paid");
    }
}

static void check_shop(const Content *content, const Definition *shop, Findings *findings) {
    EACH (ware, as_shop(shop)->sells) {
        variation_check(content, shop, "sells", ware->item, &ware->variation, findings);
        const Prices *item = item_prices(ware->item);
        if (!ware->price && !item->price) {
            findings_report(findings, SEVERITY_ERROR, shop, "sells", "%s has no price",
                            ware->item->key);
        } else if (ware->price || ware->offer) {
            check_offer(shop, "sells", ware->price ? ware->price : item->price,
                        ware->offer ? ware->offer : item->offer, findings);
        }
    }
    if (arrlenu(shop->users) == 0) {
        findings_report(findings, SEVERITY_WARNING, shop, "",
                        "no room has it as its `shop`, so nobody can trade with it");
    }
}

static void check_prices(const Content *content, const Definition *item, Findings *findings) {
    (void)content;
    check_offer(item, "offer", item_prices(item)->price, item_prices(item)->offer, findings);
}

static const Limits *room_limits(const Definition *room, Collection collection) {
    const Definition *shop = room_shop(room);
    return shop && collection == COLLECTION_SECOND_HAND ? &as_shop(shop)->second_hand : NULL;
}

static const char *protect_keeper(const World *world, const Entity *attacker,
                                  const Entity *target) {
    (void)world;
    (void)attacker;
    const Definition *shop = room_shop(target->holder->definition);
    const bool keeps =
        shop && target->definition && definition_is(target->definition, as_shop(shop)->keeper);
    return keeps ? N_("You can't bring yourself to attack $N.") : NULL;
}

EDITOR(sedit, KIND_SHOP, N_("Edit a shop."));

const Feature shops_feature = {
    .name = "shops",
    .kinds = LIST_OF(KindInfo, &shop_kind),
    .extensions =
        LIST_OF(Extension, &item_prices_extension, &room_shop_extension, &shop_rules_extension),
    .components = LIST_OF(const Component, &rotation_component, &gluts_component),
    .commands = LIST_OF(const Command, &command_buy, &command_sell, &command_list, &command_value,
                        &command_sedit),
    .checks = (const KindCheck[]){{KIND_ITEM, check_prices}, {KIND_SHOP, check_shop}, {0}},
    .room_limits = room_limits,
    .attack_objection = protect_keeper,
    .add_buttons = shop_add_buttons,
    .look_at = shop_look_at,
    .find_specimen = shop_find_specimen,
};
