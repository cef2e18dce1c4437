// `list` and `buy`, where pets are sold. There may be an ordinary shop there too.
#include "companion.h"
#include "features/shops/shop.h"
#include "rules/items/transfer.h"
#include "rules/programs/event.h"
#include "rules/rooms/service.h"
#include "world/beings/being.h"
#include "world/beings/name.h"

#include <string.h>

static bool sells_pets(const Definition *provider, const Entity *customer) {
    (void)customer;
    return pets_for_sale(provider).count > 0;
}

static void list_pets(const Call *call, PetsForSale pets) {
    Buffer screen = {0};
    sentence_add(&screen, "{bold}Pets{/}\n");
    EACH (pet, pets) {
        const Money price = money_spendable(pet->price);
        if (definition_exists(pet->mobile)) {
            sentence_add(&screen, pet->level > 1 ? N_("  $1: $2, from level $3\n") : "  $1: $2\n",
                         as_thing(pet->mobile)->name, arg_money(&price), pet->level);
        }
    }
    sentence_add(&screen, "'buy PET' buys one, and 'buy PET NAME' names it too.");
    notify_screen(call->actor, &screen);
}

static const PetForSale *find_pet(PetsForSale pets, const char *words, Fit least) {
    const PetForSale *found = NULL;
    EACH (pet, pets) {
        const Fit fit =
            definition_exists(pet->mobile) ? fit_definition(words, pet->mobile) : FIT_NONE;
        if (fit >= least) {
            found = pet;
            least = fit + 1;
        }
    }
    return found;
}

// `typed` is the name that it is to have, or "".
static void buy_pet(const Call *call, const PetForSale *pet, const char *typed) {
    World *world = call->world;
    const Money price = money_spendable(pet->price);
    Name name;
    Error error;
    if (*typed && !name_parse(typed, &name, &error)) {
        notify(call->actor, "$1", error.text);
        return;
    }
    if (being_stat(world, call->actor, STAT_LEVEL) < pet->level) {
        notify(call->actor, "You need to be level $1 to manage $2.", pet->level,
               as_thing(pet->mobile)->name);
        return;
    }
    Event event = {EVENT_BUY, call->actor, .room = call->actor->holder, .text = pet->mobile->key,
                   .amount = money_in_smallest(world->content, &price)};
    if (!companion_has_room(world, call->actor, pet->mobile, 1) ||
        !event_is_allowed(world, &event)) {
        return;
    }
    Transfer transfer = {.world = world, .actor = call->actor, .rounds_change = true};
    transfer_take_money(&transfer, (Place){.holder = call->actor}, &price);
    if (!transfer_finish(&transfer)) {
        return;
    }
    Entity *bought = companion_make(world, call->actor, pet->mobile);
    if (*typed) {
        entity_set_nickname(world, bought, name.text);
    }
    message_to_room(bought->holder,
                    &(Message){N_("$n buys $N."), call->actor, bought, .money = &price,
                               .for_actor = N_("You buy $N for $m. See 'help pets'.")});
    event_happened(world, &event);
}

static bool buy(const Call *call, PetsForSale pets, bool has_shop) {
    const Fit least = has_shop ? FIT_WORDS : FIT_LOOSE;
    const char *space = strrchr(call->argument, ' ');
    const PetForSale *pet = find_pet(pets, call->argument, least);
    const char *name = "";
    if (!pet && space) {
        pet = find_pet(
            pets, call_format(call, "%.*s", (int)(space - call->argument), call->argument), least);
        name = space + 1;
    }
    // "buy dog collar" is for the shop, if that has one.
    if (has_shop && (!pet || shop_find_specimen(call, call->argument, &(Entity){0}))) {
        return false;
    }
    if (pet) {
        buy_pet(call, pet, name);
    } else {
        notify(call->actor, "No '$1' is for sale here; 'list' shows what is.", call->argument);
    }
    return true;
}

bool pet_sales_take_command(const Call *call) {
    if ((call->command != &command_list && call->command != &command_buy) ||
        call->actor->being.foe || !service_is_here(call->actor, sells_pets)) {
        return false;
    }
    const bool has_shop = shop_is_open(call->actor);
    const Entity *seller = has_shop ? service_find(call->actor, sells_pets)
                                    : service_require(call->actor, sells_pets, NULL);
    if (!seller) {
        return !has_shop;
    }
    if (call->command == &command_buy) {
        return buy(call, pets_for_sale(seller->definition), has_shop);
    }
    if (has_shop) {
        call->command->run(call);
    }
    if ((!has_shop || !*call->argument) && command_can_see(call)) {
        list_pets(call, pets_for_sale(seller->definition));
    }
    return true;
}
