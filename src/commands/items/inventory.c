// Listing what one has.
#include "rules/items/inventory.h"
#include "commands/table.h"
#include "rules/sight/sight.h"
#include "world/items/holding.h"

// Keeps the items that are of a type that the words name or, with no such type, are so called.
static void keep_kind(const Call *call, Selector *selector, Entity **items) {
    const Definition **types = NULL;
    EACH_IN (type, content_all(call->world->content, KIND_ITEM_TYPE)) {
        const Fit fit = fit_text(selector->words, (*type)->id);
        if (fit >= FIT_WORDS || fit == FIT_LOOSE) {
            arrput(types, *type);
        }
    }
    if (!types) {
        selector->count = SIZE_MAX;
        target_filter(call, selector, items, NULL);
        return;
    }
    size_t kept = 0;
    EACH_IN (item, items) {
        if (definition_is_any((*item)->definition, (References){types, arrlenu(types)})) {
            items[kept++] = *item;
        }
    }
    ARRAY_TRUNCATE(items, kept);
    arrfree(types);
}

static void inventory(const Call *call) {
    Entity **items = holding_list(call->actor, COLLECTION_CARRIED);
    const size_t dormant = holding_items(call->actor, COLLECTION_CARRIED).count - arrlenu(items);
    Selector selector = {0};
    Error error;
    Buffer screen = {0};
    if (*call->argument && !selector_parse(call->argument, &selector, &error)) {
        buffer_add(&screen, error.text);
    } else {
        if (*call->argument && *selector.words) {
            keep_kind(call, &selector, items);
        }
        buffer_add(&screen, arrlenu(items) > 0 ? translate("You are carrying:\n")
                            : *call->argument
                                ? translate("You are carrying nothing of that kind.\n")
                                : translate("You are carrying nothing.\n"));
        inventory_sort(items, arrlenu(items));
        sight_add_items(call->actor, items, &screen);
    }
    if (dormant > 0 && !*call->argument) {
        sentence_add(&screen,
                     "Kept for you until this world has their like again: $1 $1(item|items).\n",
                     dormant);
    }
    notify_screen(call->actor, &screen);
    arrfree(items);
}

const Command command_inventory = {
    .name = "inventory",
    .usage = "[TYPE]",
    .summary = N_("List what you are carrying, or only one type of it, such as food or weapon."),
    .run = inventory,
    .for_mobiles = true,
    .while_asleep = true,
    .acting = ACTING_ANYWHERE,
};

// "equip sword" is how some say "wear sword".
static void equipment(const Call *call) {
    if (*call->argument && text_starts_with(call->line, "equip ")) {
        command_run_as(call, call->actor, call_format(call, "wear %s", call->argument));
        return;
    }
    Buffer screen = {0};
    const bool bare = !holding_items(call->actor, COLLECTION_WORN).first;
    buffer_add(&screen, bare ? translate("You are using nothing.") : translate("You are using:\n"));
    sight_add_worn(call->world, call->actor, call->actor, &screen);
    notify_screen(call->actor, &screen);
}

const Command command_equipment = {
    .name = "equipment",
    .summary = N_("List what you are wearing, wielding and holding."),
    .run = equipment,
    .for_mobiles = true,
    .while_asleep = true,
    .acting = ACTING_ANYWHERE,
};

static void worth(const Call *call) {
    const Money *banked = holding_money(call->actor, COLLECTION_VAULT);
    const Money *purse = holding_money(call->actor, COLLECTION_CARRIED);
    notify(call->actor, purse->count > 0 ? N_("You have $1.") : N_("You have no money with you."),
           arg_money(purse));
    if (banked->count > 0) {
        notify(call->actor, "Your vault has $1.", arg_money(banked));
    }
}

const Command command_worth = {
    .name = "worth",
    .alias = "money",
    .summary = N_("Count your money."),
    .run = worth,
    .while_asleep = true,
    .acting = ACTING_ANYWHERE,
};
