// The two places where a character keeps things out of hand: the bank's vault and the group's pack.
#include "base/text.h"
#include "commands/items/goods.h"
#include "commands/table.h"
#include "rules/beings/group.h"
#include "rules/sight/sight.h"
#include "world/items/holding.h"

static void list_store(const Call *call, const char *heading, Place place) {
    Buffer screen = {0};
    buffer_add(&screen, translate(heading));
    sight_add_holding(call->actor, place.holder, place.collection, &screen);
    notify_screen(call->actor, &screen);
}

static void vault(const Call *call) {
    Place place;
    if (goods_reach_vault(call, &place)) {
        list_store(call, N_("Your vault holds:\n"), place);
    }
}

static bool is_bank(const Call *call, const Entity *thing) {
    (void)call;
    return is_room(thing) && as_room(thing->definition)->flags & ROOM_BANK;
}

const Command command_vault = {
    .name = "vault",
    .alias = "balance",
    .summary = N_("At a bank, list the items and money in your vault."),
    .run = vault,
    .offers = is_bank,
};

// Where there is only one currency, a number alone is so much of that.
static const char *things_named(const Call *call) {
    const Definition *const *currencies = call->world->content->currencies;
    if (arrlenu(currencies) == 1 && text_to_integer(call->argument, &(int64_t){0})) {
        return call_format(call, "%s %s", call->argument, currencies[0]->id);
    }
    return call->argument;
}

static void deposit(const Call *call) {
    Place place;
    const Money *purse = holding_money(call->actor, COLLECTION_CARRIED);
    const bool all_money = word_means(call->argument, "all");
    if (!goods_reach_vault(call, &place)) {
        return;
    }
    if (all_money && purse->count == 0) {
        notify(call->actor, "You have no money with you. To deposit items, name them.");
    } else {
        goods_move(call, all_money ? "money" : things_named(call), (Place){.holder = call->actor},
                   place, N_("$n deposit$(s) $o."), NULL);
    }
}

const Command command_deposit = {
    .name = "deposit",
    .usage = "THINGS",
    .summary = N_("At a bank, put items or money in your vault. 'all' is all your money."),
    .run = deposit,
};

static void withdraw(const Call *call) {
    Place place;
    if (goods_reach_vault(call, &place)) {
        goods_move(call, things_named(call), place, (Place){.holder = call->actor},
                   N_("$n withdraw$(s) $o."), NULL);
    }
}

const Command command_withdraw = {
    .name = "withdraw",
    .usage = "THINGS",
    .summary = N_("At a bank, take items or money out of your vault."),
    .run = withdraw,
};

static void pack(const Call *call) {
    Place place;
    if (!goods_reach_pack(call, &place)) {
        return;
    }
    const Place hands = {.holder = call->actor};
    Entity **members = group_members(call->world, call->actor);
    const char *what = call->command == &command_pack ? call->argument : "";
    const char *verb = call_next_word(call, &what);
    if (!*verb) {
        list_store(call, N_("The pack holds:\n"), place);
    } else if (*what && (text_starts_with("get", verb) || word_means(verb, "get"))) {
        goods_move(call, what, place, hands, N_("$n get$(s) $o from the pack."), NULL);
    } else if (!*what || !(text_starts_with("put", verb) || word_means(verb, "put"))) {
        command_show_usage(call);
    } else if (arrlenu(members) > 1) {
        goods_move(call, what, hands, place, N_("$n put$(s) $o in the pack."), NULL);
    } else {
        notify(call->actor, "The pack is for groups; see 'help groups'.");
    }
    arrfree(members);
}

const Command command_pack = {
    .name = "pack",
    .usage = "[put THINGS | get THINGS]",
    .summary =
        N_("Use the pack that your group shares. Its leader has it, and keeps what is left in it."),
    .run = pack,
};
