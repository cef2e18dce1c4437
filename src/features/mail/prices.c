// The latest sales of each item are kept in a register, by the item's key.
#include "prices.h"

#include "commands/naming/fit.h"
#include "content/kinds/item.h"
#include "world/items/item.h"
#include "world/message.h"
#include "world/world.h"

enum { SALES_KEPT = 10, ITEMS_SHOWN = 5 };

// By item, the latest first: [[when, count, effectiveness, price in words], ...].
const Register prices_register = {"prices", true};

void prices_record_sale(World *world, const Entity *item, size_t count, const Money *each) {
    const json_t *earlier =
        json_object_get(registry_entries(world, &prices_register), item->definition->key);
    json_t *sales = json_pack("[[IIis]]", (json_int_t)world->now, (json_int_t)count,
                              item_effectiveness(item), money_plain(each, &world->pass_texts));
    for (size_t i = 0; i < json_array_size(earlier) && i + 1 < SALES_KEPT; i++) {
        json_array_append(sales, json_array_get(earlier, i));
    }
    registry_put(world, &prices_register, item->definition->key, sales);
}

static void add_sales(const World *world, const Definition *item, json_t *sales, Buffer *out) {
    sentence_add(out, "{bold}$1{/}\n", arg_capital(as_thing(item)->name));
    for (size_t i = 0; i < json_array_size(sales); i++) {
        json_int_t when = 0;
        json_int_t count = 0;
        int effectiveness = 0;
        const char *price = "";
        json_unpack(json_array_get(sales, i), "[IIis]", &when, &count, &effectiveness, &price);
        sentence_add(out, "  $1 each, for $2 of effectiveness $3, $4\n", price, (int64_t)count,
                     effectiveness, arg_age(world->now - when));
    }
}

void prices_show(const Call *call, const char *words) {
    Buffer screen = {0};
    size_t found = 0;
    const char *key = NULL;
    json_t *sales = NULL;
    json_object_foreach(registry_entries(call->world, &prices_register), key, sales) {
        const Definition *item = content_find(call->world->content, KIND_ITEM, NULL, key);
        if (*words && item && fit_definition(words, item) > FIT_SHOWN && ++found <= ITEMS_SHOWN) {
            add_sales(call->world, item, sales, &screen);
        }
    }
    if (found > ITEMS_SHOWN) {
        sentence_add(&screen, "$1 more things fit those words.", found - ITEMS_SHOWN);
    } else if (found == 0) {
        sentence_add(&screen, *words ? N_("Nothing like that has been sold at a market yet.")
                                     : N_("Name a thing, to see what it has lately fetched."));
    }
    notify_screen(call->actor, &screen);
}
