// Commissions: a customer leaves a fee and any materials at a market, and a maker earns the fee by
// making the thing. The materials go from the note into the work and the result goes back in the
// note, so neither is ever in the maker's hands. docs/crafting.md has the rules.
#include "features/feature.h"
#include "commands/naming/selector.h"
#include "content/kinds/item.h"
#include "features/crafting/book.h"
#include "features/crafting/order.h"
#include "features/mail/bid.h"
#include "features/mail/mail.h"
#include "features/mail/market.h"
#include "rules/beings/spam_limit.h"
#include "world/beings/being.h"
#include "world/beings/character.h"
#include "world/items/holding.h"
#include "world/items/item.h"

#include <string.h>

typedef struct Commission {
    int64_t number; // the same at every market
    char *maker;    // the only one who may do it; or NULL
} Commission;

static const StateField commission_fields[] = {{MEMBER(Commission, number), .type = STATE_INT64},
                                               {MEMBER(Commission, maker), .type = STATE_TEXT}};
static const Component commission_component = {ENTITY_NOTE,
                                               STATE_TABLE(Commission, commission_fields)};

// It has one entry: "made", the count of all that there have been.
static const Register commissions_register = {"commissions", true};

static const Commission *as_commission(const Entity *note) {
    return component_of(note, &commission_component);
}

static bool is_open_to(const Entity *note, const Entity *character) {
    const char *maker = as_commission(note)->maker;
    return note_is_by(note, character) || !maker || character_is_called(character, maker) ||
           character_role(character) >= ROLE_ADMIN;
}

// Returns an array of those that the actor has placed or could do, at every market.
static Entity **commissions_for(const Call *call) {
    Entity **found = NULL;
    EACH_OF (entry, note_markets(call->world)->entries, id_table_count(note_markets(call->world))) {
        Entity **notes = notes_of(entry->value, NOTE_COMMISSION, NULL);
        EACH_IN (note, notes) {
            if (is_open_to(*note, call->actor)) {
                arrput(found, *note);
            }
        }
        arrfree(notes);
    }
    return found;
}

static Entity *find_numbered(const Call *call, const char *text) {
    Entity **notes = commissions_for(call);
    Entity *found = NULL;
    int64_t number = 0;
    selector_number(text, &number);
    EACH_IN (note, notes) {
        if (as_commission(*note)->number == number) {
            found = *note;
        }
    }
    arrfree(notes);
    if (!found) {
        notify(call->actor,
               "There is no commission of that number for you; 'commission' lists them.");
    }
    return found;
}

static void add_commission(const Call *call, const Entity *note, Buffer *out) {
    const Money fee = money_spendable(holding_money(note, COLLECTION_CONTENTS));
    const char *maker = as_commission(note)->maker;
    Entity **materials = holding_list(note, COLLECTION_CONTENTS);
    Stack *stacks = item_stacks(materials);
    Phrases given = {0};
    EACH_IN (stack, stacks) {
        sentence_add(phrases_next(&given), "$1 at $2",
                     arg_counted(message_name_for(stack->first, call->actor), stack->count),
                     item_effectiveness(stack->first));
    }
    sentence_add(out,
                 maker ? N_("  $1. $2 wants $3 from $5, for $4.\n")
                       : N_("  $1. $2 wants $3, for $4.\n"),
                 as_commission(note)->number, as_note(note)->author, arg_wanted(wanted_by(note)),
                 arg_money(&fee), maker ? maker : "");
    if (given.count > 0) {
        sentence_add(out, "     It comes with $1.\n", &given);
    }
    arrfree(stacks);
    arrfree(materials);
}

static void list_commissions(const Call *call) {
    Entity **notes = commissions_for(call);
    Buffer screen = {0};
    EACH_IN (note, notes) {
        add_commission(call, *note, &screen);
    }
    sentence_add(
        &screen,
        notes ? N_("To make one, go where you can work and type 'commission do' and its number.")
              : N_("There are no commissions. To place one at a market: 'commission steel sword "
                   "for 5 silver with 2 steel ingot'."));
    notify_screen(call->actor, &screen);
    arrfree(notes);
}

static bool is_for_commission(const Definition *recipe, const Definition *item) {
    return recipe->kind == KIND_RECIPE && products_include(as_recipe(recipe)->success, item) &&
           as_recipe(recipe)->takes == 0;
}

static bool can_be_made(const Definition *item) {
    if (as_item(item)->lasts != 0) {
        return false;
    }
    EACH_IN (user, item->users) {
        if (is_for_commission(*user, item)) {
            return true;
        }
    }
    return false;
}

// The parts of "PRODUCT for FEE with THINGS from MAKER". Each of the last three may be NULL.
typedef struct Terms {
    char *product;
    char *fee;
    char *materials;
    char *maker;
} Terms;

// In some languages "from" is also "of", and so in the names of things.
static char *find_maker(const char *text) {
    char *found = strcasestr(text, " from ");
    return found ? found : word_find(text, "from a maker");
}

static Terms read_terms(const Call *call) {
    static const char *const words[] = {TYPED_("for"), TYPED_("with"), "from"};
    Terms terms = {.product = call_copy(call, call->argument)};
    char **const parts[] = {&terms.fee, &terms.materials, &terms.maker};

    char *spaces[COUNT_OF(words)];
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        spaces[i] = parts[i] == &terms.maker ? find_maker(terms.product)
                                             : word_find(terms.product, words[i]);
        *parts[i] = spaces[i] ? word_past(spaces[i]) : NULL;
    }
    EACH_OF (space, spaces, COUNT_OF(spaces)) {
        if (*space) {
            **space = '\0';
        }
    }
    return terms;
}

static bool add_material(const Entity *customer, Entity *item, Goods *goods) {
    if (!holding_is_empty(item)) {
        return refuse(customer, "Take everything out of $1 first.", arg_name(item));
    }
    EACH_IN (earlier, goods->items) {
        if (*earlier == item) {
            return true;
        }
    }
    arrput(goods->items, item);
    return true;
}

// Reads things with "and" or commas between them.
static bool read_materials(const Call *call, char *text, Goods *goods) {
    const int32_t most = mail_rules(call->world->content)->parcel;
    bool good = true;
    if (text) {
        order_replace_ands(text);
    }
    while (good && text) {
        const char *words = text_trim(strsep(&text, ","));
        Entity **items =
            *words ? target_find(call, words, SCOPE_CARRIED | SCOPE_SEVERAL, NULL) : NULL;
        good = items || !*words;
        if (arrlenu(goods->items) + arrlenu(items) > (size_t)most) {
            good = refuse(call->actor, "A commission takes up to $1 things.", most);
        }
        EACH_IN (item, items) {
            good = good && add_material(call->actor, *item, goods);
        }
        arrfree(items);
    }
    return good;
}

// `maker` is NULL for anyone.
static void create_commission(World *world, Entity *customer, const Wanted *wanted,
                              const Goods *goods, Entity *maker) {
    Entity *note = note_make_on_market(world, customer->holder, NOTE_COMMISSION,
                                       entity_name(customer), (Coins){0});
    if (!carrying_move_all(world, customer, goods, (Place){.holder = customer},
                           note_contents(note))) {
        note_take_back(world, note);
        return;
    }
    const int64_t number = json_integer_value(json_object_get(
                               registry_entries(world, &commissions_register), "made")) +
                           1;
    registry_put(world, &commissions_register, "made", json_integer(number));
    *(Wanted *)component_change(world, note, &wanted_component) = *wanted;
    *(Commission *)component_change(world, note, &commission_component) =
        (Commission){number, maker ? memory_copy_text(entity_name(maker)) : NULL};
    notify(customer,
           "You commission $1, as number $2. The market holds all that you have put up, and the "
           "work will come by post.",
           arg_wanted(wanted), number);
    if (maker && !being_ignores(maker, customer)) {
        notify(maker, "$1 has a 'commission' for you.", arg_name(customer));
    }
}

static void place_commission(const Call *call) {
    const Terms terms = read_terms(call);
    Goods goods = {0};
    Wanted wanted;
    Error error;
    Entity *maker = NULL;
    if (!market_is_open(call->actor)) {
        return;
    }
    if (call->actor->holder->definition->instance) {
        notify(call->actor, "A commission is placed at a town's market.");
        return;
    }
    if (!terms.fee) {
        command_show_usage(call);
        return;
    }
    if (!money_parse(call->world->content, terms.fee, &goods.money, &error)) {
        notify(call->actor, "$1.", error.text);
        return;
    }
    if (terms.maker && !(maker = character_visit(call->world, text_trim(terms.maker), &error))) {
        notify(call->actor, "$1", error.text);
        return;
    }
    if (wanted_read(call, terms.product, can_be_made,
                    N_("$1 can't be commissioned, as no recipe makes it at once and to last. Try "
                       "'market order'."),
                    &wanted) &&
        read_materials(call, terms.materials, &goods) &&
        market_has_space(call->world, call->actor) &&
        spam_limit_allows(call->world, call->actor, SPAM_WRITING)) {
        create_commission(call->world, call->actor, &wanted, &goods, maker);
    }
    if (maker) {
        character_end_visit(call->world, maker);
    }
    arrfree(goods.items);
}

// The extras that the customer has put in are what they want it made with.
static Work work_for(const Call *call, Entity *note, const Definition *recipe, bool best) {
    const Recipe *defined = as_recipe(recipe);
    Work work = {call->world,   call->actor, recipe, .best = best, .least = wanted_by(note)->least,
                 .parcel = note};
    EACH (product, defined->success) {
        if (product->item == wanted_by(note)->item) {
            work.times = (size_t)(wanted_by(note)->count - 1) / (size_t)product->count + 1;
        }
    }
    for (size_t i = 0; i < defined->optional.count && i < OPTIONAL_LIMIT; i++) {
        EACH_HELD (item, holding_items(note, COLLECTION_CONTENTS)) {
            if (ingredient_accepts(&defined->optional.at[i], item) &&
                __builtin_popcount(work.options) < defined->most_optional) {
                work.options |= 1U << i;
            }
        }
    }
    return work;
}

// Returns the first known way that is possible, or else the first. Its recipe is NULL if none is
// known.
static Work choose_work(const Call *call, Entity *note) {
    const Definition **known = book_recipes(call->world, call->actor);
    Work chosen = {0};
    bool possible = false;
    EACH_IN (recipe, known) {
        if (!is_for_commission(*recipe, wanted_by(note)->item)) {
            continue;
        }
        // The cheapest materials are tried first, and then the best.
        for (int best = 0; best <= 1 && !possible; best++) {
            const Work work = work_for(call, note, *recipe, best);
            possible = craft_is_possible(&work, NULL);
            if (possible || !chosen.recipe || chosen.recipe == *recipe) {
                chosen = work;
            }
        }
    }
    arrfree(known);
    return chosen;
}

// The purse is checked for room before the work is done, so that the fee cannot then be refused.
static void make_for(World *world, Entity *customer, const Work *work) {
    Entity *note = work->parcel;
    const Money fee = *holding_money(note, COLLECTION_CONTENTS);
    Money purse = *holding_money(work->crafter, COLLECTION_CARRIED);
    if (!money_add(&purse, &fee, 1)) {
        notify(work->crafter, "You can't hold so much money.");
        return;
    }
    if (!craft_order(work)) {
        return;
    }
    purse = *holding_money(work->crafter, COLLECTION_CARRIED);
    money_add(&purse, &fee, 1);
    money_roll_up(world->content, &purse, NULL);
    holding_set_money(world, note_contents(note), &(Money){0});
    holding_set_money(world, (Place){.holder = work->crafter}, &purse);
    notify(work->crafter, "It goes to $1 by post, and you are paid $2.", arg_name(customer),
           arg_money(&fee));
    note_deliver(world, note, customer, entity_name(work->crafter),
                 N_("Here is your commission, with any materials that were left."));
    mail_announce(note);
}

static void do_commission(const Call *call, Entity *note) {
    const Work work = choose_work(call, note);
    Entity *customer = NULL;
    Error error;
    if (note_is_by(note, call->actor)) {
        notify(call->actor, "That is your own; 'commission cancel $1' has it back.",
               as_commission(note)->number);
    } else if (as_commission(note)->maker &&
               !character_is_called(call->actor, as_commission(note)->maker)) {
        notify(call->actor, "That is for $1 to make.", as_commission(note)->maker);
    } else if (!work.recipe || call->actor->being.character->in_draft) {
        notify(call->actor, "You don't know how to make that here.");
    } else if (!(customer = character_visit(call->world, as_note(note)->author, &error))) {
        notify(call->actor, "$1", error.text);
    } else {
        make_for(call->world, customer, &work);
        character_end_visit(call->world, customer);
    }
}

static void cancel(const Call *call, Entity *note) {
    Error error;
    if (!note_is_by(note, call->actor) && character_role(call->actor) < ROLE_ADMIN) {
        notify(call->actor, "That commission is $1's.", as_note(note)->author);
    } else if (mail_return(call->world, note, ARGUMENTS(N_("This commission was withdrawn.")),
                           &error)) {
        notify(call->actor, "It is withdrawn, and all that it held goes back by post.");
    } else {
        notify(call->actor, "$1", error.text);
    }
}

static void commission(const Call *call) {
    static const char *const verbs[] = {TYPED_("do"), TYPED_("cancel"), NULL};
    enum { VERB_DO };
    const char *rest = call->argument;
    const int verb = word_index(verbs, call_next_word(call, &rest));
    if (verb >= 0) {
        Entity *note = find_numbered(call, rest);
        if (note && verb == VERB_DO) {
            do_commission(call, note);
        } else if (note) {
            cancel(call, note);
        }
    } else if (!*call->argument || word_means(call->argument, "list")) {
        list_commissions(call);
    } else {
        place_commission(call);
    }
}

static const Command command_commission = {
    .name = "commission",
    .alias = "commissions",
    .usage =
        "[PRODUCT [of QUALITY] for FEE [with THINGS] [from MAKER] | do NUMBER | cancel NUMBER]",
    .summary = N_("Have something made, with your fee and materials held until it is; or list and "
                  "do what others have asked for."),
    .run = commission,
    .peaceful = true,
};

static void rename_maker(World *world, Entity *maker, const char *former) {
    EACH_OF (market, note_markets(world)->entries, id_table_count(note_markets(world))) {
        Entity **notes = notes_of(market->value, NOTE_COMMISSION, NULL);
        EACH_IN (note, notes) {
            if (as_commission(*note)->maker && strcmp(as_commission(*note)->maker, former) == 0) {
                Commission *changed = component_change(world, *note, &commission_component);
                free(changed->maker);
                changed->maker = memory_copy_text(entity_name(maker));
            }
        }
        arrfree(notes);
    }
}

const Feature commissions_feature = {
    .name = "commissions",
    .components = LIST_OF(const Component, &commission_component),
    .registers = LIST_OF(const Register, &commissions_register),
    .commands = LIST_OF(const Command, &command_commission),
    .character_renamed = rename_maker,
};
