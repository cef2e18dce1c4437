// Reading what a player asks for, and finding the goods that would do for it.
#include "wanted.h"

#include "commands/naming/selector.h"
#include "content/kinds/item.h"
#include "features/crafting/workmanship.h"
#include "market.h"
#include "rules/rooms/draft.h"
#include "world/items/holding.h"
#include "world/items/item.h"
#include "world/message.h"

#include <string.h>
#include <sys/param.h>

static const StateField wanted_fields[] = {
    {"wants", offsetof(Wanted, item), STATE_DEFINITION, .kind = KIND_ITEM},
    {"wanted", offsetof(Wanted, count), .type = STATE_INT32},
    {MEMBER(Wanted, least), .type = STATE_INT32},
};

const Component wanted_component = {ENTITY_NOTE, STATE_TABLE(Wanted, wanted_fields)};

static void add_wanted(const Argument *argument, Buffer *out) {
    const Wanted *wanted = argument->subject;
    sentence_add(out, wanted->least > 0 ? N_("$1 of effectiveness $2 or more") : "$1",
                 arg_counted(definition_exists(wanted->item) ? as_thing(wanted->item)->name
                                                             : N_("something"),
                             (size_t)wanted->count),
                 wanted->least);
}

Argument arg_wanted(const Wanted *wanted) {
    return (Argument){add_wanted, .subject = wanted};
}

// Cuts "of quality 40", or "effectiveness 40" or "of 40", off the end of a text, and returns the
// number.
static int64_t cut_quality(char *text) {
    static const char *const markers[] = {TYPED_("quality"), TYPED_("effectiveness"),
                                          TYPED_("of"),      TYPED_("least"),
                                          TYPED_("at"),      NULL};
    int64_t least = 0;
    char *end = strrchr(text, ' ');
    if (!end || !text_to_integer(end + 1, &least)) {
        return 0;
    }
    char *const number = end;
    for (char *word = NULL; (word = memrchr(text, ' ', (size_t)(end - text))); end = word) {
        *end = '\0';
        const bool is_marker = word_index(markers, word + 1) >= 0;
        *end = ' ';
        if (!is_marker) {
            break;
        }
    }
    if (end == number) {
        return 0;
    }
    *end = '\0';
    return least;
}

// Returns an array of the items that some words fit best, each of another name. Those that suit win
// a tie, and then those that the actor has in hand.
static const Definition **items_named(const Call *call, const char *words,
                                      bool (*suits)(const Definition *item)) {
    const Definition **found = NULL;
    IdTable held = {0};
    int best = 1;
    EACH_ITEM (item, call->actor) {
        id_table_put(&held, (uintptr_t)item->definition, item);
    }
    EACH_IN (item, content_all(call->world->content, KIND_ITEM)) {
        const Fit fit = definition_is_draft(*item) ? FIT_NONE : fit_definition(words, *item);
        const int merit = fit > FIT_SHOWN ? 4 * (int)fit + 2 * suits(*item) +
                                                (id_table_get(&held, (uintptr_t)*item) != NULL)
                                          : 0;
        if (merit > best) {
            ARRAY_CLEAR(found);
            best = merit;
        }
        if (merit == best &&
            (arrlenu(found) == 0 || strcmp(as_thing(*item)->name, as_thing(found[0])->name) != 0)) {
            arrput(found, *item);
        }
    }
    id_table_free(&held);
    return found;
}

static const Definition *item_named(const Call *call, const char *words,
                                    bool (*suits)(const Definition *item), const char *unsuited) {
    enum { MOST_OFFERED = 8 };
    const Definition **found = items_named(call, words, suits);
    const Definition *item = NULL;
    if (!found) {
        notify(call->actor, "Nobody could bring you anything called '$1'.", arg_clipped(words, 60));
    } else if (!suits(found[0])) {
        notify(call->actor, unsuited, as_thing(found[0])->name);
    } else if (arrlenu(found) > 1) {
        Phrases names = {.alternatives = true};
        EACH_OF (each, found, MIN(arrlenu(found), MOST_OFFERED)) {
            buffer_add(phrases_next(&names), translate(as_thing(*each)->name));
        }
        notify(call->actor,
               arrlenu(found) > MOST_OFFERED ? N_("Which do you mean? There are many, such as $1.")
                                             : N_("Which do you mean: $1?"),
               &names);
    } else {
        item = found[0];
    }
    arrfree(found);
    return item;
}

bool wanted_read(const Call *call, const char *text, bool (*suits)(const Definition *item),
                 const char *unsuited, Wanted *wanted) {
    const int32_t most = mail_rules(call->world->content)->parcel;
    char *words = text_trim(call_copy(call, text));
    const int64_t least = cut_quality(words);
    Selector selector;
    Error error;
    if (!selector_parse(words, &selector, &error)) {
        return refuse(call->actor, "$1", error.text);
    }
    if (selector.count > (size_t)most || least < 0 || least > EFFECTIVENESS_LIMIT) {
        return refuse(call->actor, "Ask for up to $1 things, of an effectiveness up to $2.", most,
                      EFFECTIVENESS_LIMIT);
    }
    *wanted = (Wanted){item_named(call, selector.name, suits, unsuited),
                       (int32_t)MAX(selector.count, 1), (int32_t)least};
    return wanted->item != NULL;
}

static bool can_be_traded(const Definition *item) {
    return !(as_item(item)->flags & ITEM_FIXED) && as_item(item)->lasts == 0;
}

// The quality may come before the price or after it.
bool wanted_read_priced(const Call *call, const char *text, Wanted *wanted, Coins *each) {
    char *goods = call_copy(call, text);
    const int64_t least = cut_quality(goods);
    char *price_text = word_find(goods, "for");
    Money price;
    Error error;
    *each = (Coins){0};
    if (price_text) {
        *price_text = '\0';
        if (!money_parse(call->world->content, word_past(price_text), &price, &error)) {
            return refuse(call->actor, "$1.", error.text);
        }
    }
    return wanted_read(
               call,
               least ? call_format(call, "%s of %d", goods, (int)MIN(least, INT32_MAX)) : goods,
               can_be_traded, N_("$1 can't be ordered: it is fixed in place, or does not last."),
               wanted) &&
           (!price_text || market_read_price(call->actor, &price, each));
}

static int compare_poorest_first(const void *one, const void *other) {
    const Entity *a = *(Entity *const *)one;
    const Entity *b = *(Entity *const *)other;
    if (match_would_waste(a) != match_would_waste(b)) {
        return match_would_waste(a) - match_would_waste(b);
    }
    if (item_effectiveness(a) != item_effectiveness(b)) {
        return item_effectiveness(a) - item_effectiveness(b);
    }
    return a->id < b->id ? -1 : 1;
}

Entity **wanted_goods(const Entity *seller, const Wanted *wanted, size_t most) {
    Entity **items = NULL;
    EACH_HELD (item, holding_items(seller, COLLECTION_CARRIED)) {
        if (definition_is(item->definition, wanted->item) &&
            item_usable_effectiveness(item, NULL) >= wanted->least && holding_is_empty(item) &&
            !disguise_is_on(item) && item->item.condition.charges_used == 0) {
            arrput(items, item);
        }
    }
    ARRAY_SORT(items, compare_poorest_first);
    ARRAY_TRUNCATE(items, MIN(arrlenu(items), most));
    return items;
}
