#include "rules/items/inventory.h"

#include "base/styled.h"
#include "base/text.h"
#include "content/kinds/item.h"
#include "rules/items/container.h"
#include "rules/items/liquid.h"
#include "world/items/item.h"

#include <string.h>

enum { GEAR, USABLE, CONTAINER, OTHER }; // the categories, in the order that they are listed

// What an item is sorted by, worked out once.
typedef struct Entry {
    Entity *item;
    int category;
    size_t name; // its place in a buffer of them
    const Buffer *names;
} Entry;

static int category_of(const Entity *item) {
    const Item *defined = as_item(item->definition);
    if (defined->worn.count > 0) {
        return GEAR;
    }
    if (defined->actions.count > 0 || liquid_is_vessel(item)) {
        return USABLE;
    }
    return container_is(item) ? CONTAINER : OTHER;
}

// Appends an item's name folded and ended, and returns where it starts, after any article.
static size_t add_name(const Entity *item, Buffer *names) {
    static const char *const articles[] = {"a ", "an ", "the ", "some "};
    size_t start = names->length;
    Buffer plain = {0};
    styled_add_plain(&plain, entity_name(item));
    text_add_folded(names, buffer_text(&plain));
    EACH_OF (article, articles, COUNT_OF(articles)) {
        start += text_starts_with(buffer_text(&plain), *article) ? strlen(*article) : 0;
    }
    buffer_add_byte(names, '\0');
    buffer_free(&plain);
    return start;
}

// An unidentified item is not sorted by effectiveness, as its place would give that away.
static int compare_entries(const void *one, const void *other) {
    const Entry *a = one;
    const Entry *b = other;
    int order = a->category - b->category;
    if (order == 0 && a->name != b->name) {
        order = strcmp(a->names->bytes + a->name, b->names->bytes + b->name);
    }
    if (order == 0 && !disguise_is_on(a->item) && !disguise_is_on(b->item)) {
        order = item_effectiveness(b->item) - item_effectiveness(a->item);
    }
    if (order == 0) {
        order = item_liquid(b->item).drinks - item_liquid(a->item).drinks;
    }
    return order != 0 ? order : (a->item->id < b->item->id) - (a->item->id > b->item->id);
}

void inventory_sort(Entity **items, size_t count) {
    if (count < 2) {
        return;
    }
    Buffer names = {0};
    Entry *entries = NULL;
    EACH_OF (item, items, count) {
        const bool as_last = item > items && item[-1]->definition == (*item)->definition &&
                             !item_has_own_name(item[-1]) && !item_has_own_name(*item);
        const size_t name = as_last ? arrlast(entries).name : add_name(*item, &names);
        arrput(entries, ((Entry){*item, category_of(*item), name, &names}));
    }
    ARRAY_SORT(entries, compare_entries);
    for (size_t i = 0; i < arrlenu(entries); i++) {
        items[i] = entries[i].item;
    }
    arrfree(entries);
    buffer_free(&names);
}
