#include "rules/items/confirm.h"

#include "features/feature.h"
#include "world/beings/character.h"
#include "world/items/holding.h"
#include "world/items/item.h"
#include "world/message.h"

#include <inttypes.h>
#include <string.h>

static bool is_crafted(const Entity *thing) {
    return is_item(thing) && thing->item.owner && !thing->item.remains;
}

static bool is_own_plain_work(const Entity *item, const Entity *seller) {
    EACH_FEATURE (feature, is_precious) {
        if (feature->is_precious(item)) {
            return false;
        }
    }
    return seller && strcmp(item->item.owner, entity_name(seller)) == 0;
}

bool confirm_sale_is_due(Entity *const *things, const Entity *seller) {
    EACH_IN (thing, things) {
        if ((is_crafted(*thing) && !is_own_plain_work(*thing, seller)) ||
            (is_item(*thing) && !holding_is_empty(*thing)) ||
            strcmp(entity_name(*thing), entity_name(things[0])) != 0) {
            return true;
        }
    }
    return false;
}

bool confirm_is_due(Entity *const *things) {
    return confirm_sale_is_due(things, NULL);
}

static void add_ids(const Entity *thing, Buffer *out) {
    buffer_printf(out, "%" PRIu64 " ", thing->id);
    EACH_ITEM (inner, thing) {
        add_ids(inner, out);
    }
}

static void add_thing(const Entity *thing, size_t count, Buffer *out) {
    sentence_add(out, "$1", arg_counted(entity_name(thing), count));
    if (is_crafted(thing)) {
        sentence_add(out, " (made by $1)", thing->item.owner);
    }
    if (holding_items(thing, COLLECTION_SOCKETS).count > 0) {
        sentence_add(out, " (with runes)");
    } else if (is_item(thing) && !holding_is_empty(thing)) {
        sentence_add(out, " (not empty)");
    }
}

static void add_list(Entity *const *things, const Money *money, Buffer *out) {
    Phrases phrases = {0};
    Entity **items = NULL;
    EACH_IN (thing, things) {
        if (is_item(*thing)) {
            arrput(items, *thing);
        } else {
            add_thing(*thing, 1, phrases_next(&phrases));
        }
    }
    Stack *stacks = item_stacks(items);
    EACH_IN (stack, stacks) {
        add_thing(stack->first, stack->count, phrases_next(&phrases));
    }
    if (money && money->count > 0) {
        money_describe(money, false, phrases_next(&phrases));
    }
    phrases_finish(&phrases, out);
    arrfree(stacks);
    arrfree(items);
}

bool confirm_loss(Entity *actor, const char *warning, Entity *const *things, const Money *money) {
    if (!is_character(actor)) {
        return true;
    }
    Buffer text = {0};
    add_list(things, money, &text);
    const size_t listed = text.length;
    EACH_IN (thing, things) {
        add_ids(*thing, &text);
    }
    const Digest about = digest_of_text(text.bytes);
    Confirmation *confirmation = &actor->being.character->confirmation;
    const bool agreed = confirmation->agreed && digest_equal(&about, &confirmation->about);
    if (!agreed) {
        confirmation->about = about;
        confirmation->asked = true;
        notify(actor, warning, arg_clipped(text.bytes, listed));
        notify(actor, "Are you sure? Type 'yes' to go on.");
    }
    buffer_free(&text);
    return agreed;
}

bool confirm_picks(Entity *actor, const char *warning, Entity *const *picks) {
    Entity **not_empty = NULL;
    EACH_IN (pick, picks) {
        if (!holding_is_empty(*pick)) {
            arrput(not_empty, *pick);
        }
    }
    const bool agreed = !not_empty || confirm_loss(actor, warning, not_empty, NULL);
    arrfree(not_empty);
    return agreed;
}

bool confirm_loss_of(Entity *actor, const char *warning, Entity *thing) {
    Entity **things = NULL;
    arrput(things, thing);
    const bool agreed = confirm_loss(actor, warning, things, NULL);
    arrfree(things);
    return agreed;
}
