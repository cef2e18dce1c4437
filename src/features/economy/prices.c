// What items sell for and cost at the shops.
#include "model.h"

#include "features/repairs/wear.h"
#include "features/shops/glut.h"
#include "features/shops/price.h"

#include <math.h>

// Returns the most that a shop pays for one of an item that is sold steadily. The shop's glut then
// settles where it fades as fast as it grows.
static double best_payment(const Content *content, const ItemCount *each, double per_hour,
                           int32_t effectiveness, const Variables *customer) {
    const double recent = each->count * per_hour * shop_rules(content)->glut_seconds / HOUR / M_LN2;
    double best = 0;
    EACH_IN (shop, content_all(content, KIND_SHOP)) {
        if (definition_is_any(each->item, as_shop(*shop)->buys)) {
            const Quote quote =
                price_quote(content, as_shop(*shop), customer, each->item,
                            effectiveness > 0 ? effectiveness : as_item(each->item)->effectiveness);
            const double usual =
                quote.priced ? (double)money_in_smallest(content, &quote.payment) : 0;
            best = fmax(best, usual * glut_percentage(content, *shop, recent) / 100);
        }
    }
    return best;
}

double gain_money(const Content *content, const Gain *gain, double per_hour, int32_t effectiveness,
                  int32_t level) {
    Variables customer;
    double money = gain->money;
    model_character(content, level, &customer);
    EACH_IN (each, gain->items) {
        money += each->count * best_payment(content, each, per_hour, effectiveness, &customer);
    }
    return money * per_hour;
}

void model_add_wares(Model *model) {
    EACH_IN (shop, content_all(model->content, KIND_SHOP)) {
        EACH (ware, as_shop(*shop)->sells) {
            const Money *price = ware->price ? ware->price : item_prices(ware->item)->price;
            const double money = price ? (double)money_in_smallest(model->content, price) : 0;
            if (money > 0) {
                model_note_cost(model, ware->item, (Cost){.money = money, .level = 1});
            }
        }
    }
}

// A part with no `offer` is taken to sell for half its price, as shops pay.
void check_salvage(const Content *content, const Definition *item, Findings *findings) {
    const Money *price = item_prices(item)->price;
    const Definition **parts =
        price && item_wear(item)->salvage > 0 ? salvage_parts(item, AS_NEW) : NULL;
    double paid = 0;
    EACH_IN (part, parts) {
        const Prices *prices = item_prices(*part);
        if (prices->price) {
            paid +=
                (double)money_in_smallest(content, prices->offer ? prices->offer : prices->price) /
                (prices->offer ? 1 : 2);
        }
    }
    if (parts && paid > (double)money_in_smallest(content, price)) {
        findings_report(findings, SEVERITY_WARNING, item, "wear",
                        "makes money from nothing: its salvage sells for more than its price");
    }
    arrfree(parts);
}
