// Converting shops, with what they sell and buy.
#include "convert.h"

enum { GOODS_LIMIT = 1000, SECOND_HAND = 30, RATE_MOST = 100000 };

static void add_goods(OldShop *shop, json_t *source) {
    OldFile *file = shop->record.file;
    IdTable listed = {0};
    EACH_IN (vnum, shop->sells) {
        OldObject *object = diku_find(file, RECORD_OBJECT, *vnum);
        if (!object || id_table_count(&listed) >= GOODS_LIMIT) {
            lose_number(file, "shops' goods that are outside the import, or too many", *vnum);
        } else if (object->type == OBJECT_MONEY) {
            lose_number(file, "shops' goods that are money", *vnum);
        } else if (!id_table_get(&listed, (uint64_t)*vnum)) {
            json_t *item = diku_reference(file, &object->record);
            id_table_put(&listed, (uint64_t)*vnum, object);
            json_array_append_new(list_in(source, "sells"),
                                  object->cost > 0 ? item
                                                   : json_pack("{soso}", "item", item, "price",
                                                               coins(file->diku, 1)));
        }
    }
    id_table_free(&listed);
}

// Our offers start at half of the price, so a shop's `pays` is twice the file's percentage.
json_t *convert_shop(void *record) {
    OldShop *shop = record;
    OldFile *file = shop->record.file;
    Record *keeper = diku_find(file, RECORD_MOBILE, shop->keeper);
    json_t *name = keeper ? prose_line(keeper->file, keeper->name) : NULL;
    json_t *source =
        json_pack("{ss+}", "name", json_string_length(name) > 0 ? "The wares of " : "The wares",
                  name ? json_string_value(name) : "");
    json_decref(name);
    if (shop->keeper >= 0) {
        put(source, "keeper",
            refer(file, RECORD_MOBILE, shop->keeper, "keepers who are outside the import"));
    }
    add_goods(shop, source);

    EACH_IN (old_type, shop->buys) {
        const char *type = type_id(*old_type);
        if (!type) {
            lose(file, "shops' buying of things that have no type here");
        } else {
            source_add_word(source, "buys", type);
        }
    }
    put(source, "second_hand", json_integer(json_object_get(source, "buys") ? SECOND_HAND : 0));
    put(source, "charges", json_integer(clamp(shop->charges, 1, RATE_MOST)));
    put(source, "pays", json_integer(clamp(2 * shop->pays, 1, RATE_MOST)));

    if (!shop->record.used) {
        lose_number(file, "places for shops whose room or keeper is not in the import",
                    shop->record.vnum);
    }
    return source;
}
