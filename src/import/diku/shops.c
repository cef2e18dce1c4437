#include "convert.h"
#include "meanings.h"

enum { WARES_LIMIT = 1000, SECOND_HAND = 30, RATE_MOST = 100000 };

static void add_wares(Making *making, OldShop *shop, json_t *source) {
    Origin *origin = shop->record.origin;
    IdTable listed = {0};
    EACH_IN (vnum, shop->sells) {
        OldObject *object = diku_find(making->diku, origin, SORT_OBJECT, *vnum);
        if (!object || id_table_count(&listed) >= WARES_LIMIT) {
            lose_number(origin, "shops' goods that are outside the import, or too many", *vnum);
        } else if (object->ware == WARE_MONEY) {
            lose_number(origin, "shops' goods that are money", *vnum);
        } else if (!id_table_get(&listed, (uint64_t)*vnum)) {
            json_t *item = diku_reference(making->zone, &object->record);
            id_table_put(&listed, (uint64_t)*vnum, object);
            json_array_append_new(
                list_in(source, "sells"),
                object->cost > 0 ? item : json_pack("{soso}", "item", item, "price", coins(1)));
        }
    }
    id_table_free(&listed);
}

// An offer is half a price, so they pay twice the percentage of it.
json_t *convert_shop(Making *making, void *record) {
    OldShop *shop = record;
    Origin *origin = shop->record.origin;
    Record *keeper = diku_find(making->diku, origin, SORT_MOBILE, shop->keeper);
    json_t *name = keeper ? prose_line(keeper->origin, keeper->name) : NULL;
    json_t *source =
        json_pack("{ss+}", "name", json_string_length(name) > 0 ? "The wares of " : "The wares",
                  name ? json_string_value(name) : "");
    json_decref(name);
    put(source, "keeper",
        shop->keeper < 0 ? NULL
                         : making_refer(making, origin, SORT_MOBILE, shop->keeper,
                                        "keepers who are outside the import"));
    add_wares(making, shop, source);
    Table bought = {0};
    EACH_IN (ware, shop->buys) {
        const char *type = ware_type(*ware);
        if (!type) {
            lose(origin, "shops' buying of things that have no type here");
        } else if (!table_get(&bought, type)) {
            table_put(&bought, type, &bought);
            json_array_append_new(list_in(source, "buys"), json_string(type));
        }
    }
    put(source, "second_hand", json_integer(table_count(&bought) > 0 ? SECOND_HAND : 0));
    put(source, "charges", json_integer(clamp(shop->charges, 1, RATE_MOST)));
    put(source, "pays", json_integer(clamp(2 * shop->pays, 1, RATE_MOST)));
    table_free(&bought);
    if (!shop->record.used) {
        lose_number(origin, "places for shops whose room or keeper is not in the import",
                    shop->record.vnum);
    }
    return source;
}
