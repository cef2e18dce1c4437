#include "content/kinds/item.h"
#include "content/kinds/pool.h"
#include "features/shops/price.h"
#include "unit.h"
#include "world/beings/being.h"
#include "world/beings/character.h"

// Notes, for one item, the least that any shop would charge and the most that any would pay.
static void survey_prices(World *world, const Entity *customer, const Definition *item,
                          const Definition *family, Worth *least, Worth *most) {
    Variables variables;
    being_variables(world, customer, &variables);
    EACH_IN (shop, content_all(world->content, KIND_SHOP)) {
        const Quote quote = price_quote(world->content, as_shop(*shop), &variables, item,
                                        as_item(item)->effectiveness);
        const Worth charge = money_worth(&quote.charge, family);
        const Worth payment = money_worth(&quote.payment, family);
        *least = quote.priced && charge < *least ? charge : *least;
        *most = payment > *most ? payment : *most;
    }
}

// In the tests' town, and then in the stock world.
START_TEST(buying_anywhere_and_selling_anywhere_never_makes_anyone_richer) {
    Replay replay = replay_of("town");
    if (_i == 1) {
        json_object_del(replay.given, "areas");
    }
    Entity *customer = character_named(&replay, "Ana");
    World *world = replay.game.world;
    int priced = 0;
    EACH_IN (item, content_all(world->content, KIND_ITEM)) {
        EACH_IN (family, world->content->currencies) {
            Worth least = INT64_MAX;
            Worth most = 0;
            for (int wisdom = 1; wisdom < 30; wisdom++) {
                being_set_stat(world, customer, STAT_WIS, wisdom, MARK_NOW);
                survey_prices(world, customer, *item, *family, &least, &most);
            }
            ck_assert_msg(most <= least, "%s can be sold at a profit", (*item)->key);
            priced += most > 0;
        }
    }
    ck_assert_int_gt(priced, 5);
    replay_free(&replay);
}

START_TEST(paying_never_favours_the_payer_and_costs_less_than_a_coin_more) {
    static const char *const names[] = {"bronze", "silver", "gold", "town:mark", "town:crown"};
    Replay replay = replay_of("town");
    play(&replay, "Ana", "");
    Content *content = replay.game.content;
    Random random = {1};
    int paid = 0;
    for (int round = 0; round < 5000; round++) {
        Money purse = {0};
        Money price = {0};
        EACH_OF (name, names, COUNT_OF(names)) {
            const Definition *currency = content_slot(content, KIND_CURRENCY, *name);
            money_add_coins(&purse, currency, random_between(&random, 0, 9));
            money_add_coins(&price, currency, random_between(&random, -4, 6));
        }
        Money after = purse;
        const bool could = money_pay(content, &after, &price);
        ck_assert(could == (money_times_affordable(&purse, &price) > 0));
        paid += could;
        EACH_IN (family, content->currencies) {
            const Worth lost = money_worth(&purse, *family) - money_worth(&after, *family) -
                               (could ? money_worth(&price, *family) : 0);
            ck_assert(lost >= 0 && lost < as_currency(*family)->worth);
        }
    }
    ck_assert(paid > 500 && paid < 4500);
    replay_free(&replay);
}

START_TEST(a_pool_follows_its_weights_and_is_bounded) {
    Replay replay = replay_of("town");
    play(&replay, "Ana", "");
    Content *content = replay.game.content;
    Random random = {1};
    int counts[3] = {0};
    for (int round = 0; round < 10000; round++) {
        Loot loot = pool_draw(content, content_slot(content, KIND_POOL, "town:odds"), 1, &random);
        counts[!loot.items ? 2 : strcmp(loot.items[0]->id, "nail") == 0 ? 0 : 1]++;
        arrfree(loot.items);
    }
    ck_assert(abs(counts[0] - 6000) < 200 && abs(counts[1] - 3000) < 200 &&
              abs(counts[2] - 1000) < 200);
    Loot flood = pool_draw(content, content_slot(content, KIND_POOL, "town:flood"), 1, &random);
    ck_assert_uint_eq(arrlenu(flood.items), LOOT_LIMIT - 1);
    arrfree(flood.items);
    replay_free(&replay);
}

START_TEST(ten_thousand_items_are_one_line) {
    Replay replay = replay_of("town");
    const Entity *admin = character_named(&replay, "Ana");
    account_set_role(replay.game.world, admin->being.character->account, ROLE_ADMIN);
    play(&replay, "Ana", "load item nail 10000");
    ASSERT_HAS(play(&replay, "Ana", "drop all"), "You drop a nail (x10000).");
    ASSERT_HAS(play(&replay, "Ana", "look"), "(10000) A nail lies here.");
    ASSERT_HAS(play(&replay, "Ana", "get 9999*nail"), "You get a nail (x9999).");
    replay_free(&replay);
}

void economy_tests(TCase *tests) {
    tcase_add_loop_test(tests, buying_anywhere_and_selling_anywhere_never_makes_anyone_richer, 0,
                        2);
    tcase_add_test(tests, paying_never_favours_the_payer_and_costs_less_than_a_coin_more);
    tcase_add_test(tests, a_pool_follows_its_weights_and_is_bounded);
    tcase_add_test(tests, ten_thousand_items_are_one_line);
}
