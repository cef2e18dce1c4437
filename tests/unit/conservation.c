// Random item and money commands, with restarts. After each, nothing has been created or lost
// except by a rule that says so, no limit is passed, and nothing holds itself.
#include "content/kinds/item.h"
#include "rules/items/transfer.h"
#include "unit.h"
#include "world/beings/character.h"
#include "world/items/holding.h"

#include <inttypes.h>
#include <limits.h>
#include <unistd.h>

static const char *const players[] = {"Ana", "Bo", "Cy"};

static const char *const goods[] = {
    "all",
    "bag",
    "2.bag",
    "sack",
    "2.sack",
    "bread",
    "2*bread",
    "all.bread",
    "brick",
    "seal",
    "rune",
    "sword",
    "mail",
    "ring",
    "arrow",
    "all.arrow",
    "bow",
    "jewel",
    "token",
    "bench",
    "skin",
    "3 silver",
    "70 bronze",
    "1 gold",
    "coins",
    "2 gems",
    "3 marks",
    "1 crowns",
    "0*bread",
    "-1 silver",
    "99999999999999999999 gold",
};
static const char *const holders[] = {"bag",  "2.bag", "sack",  "2.sack", "bow",
                                      "pack", "vault", "chest", "sword",  "mail"};

// What a command may do besides moving things.
typedef enum Licence { MOVES, BUYS, SELLS, CONSUMES } Licence;

// G is goods, H a holder and P a player.
static const struct {
    const char *pattern;
    Licence licence;
} commands[] = {
    {"get G", MOVES},         {"get all", MOVES},       {"drop G", MOVES},
    {"give G P", MOVES},      {"put G in H", MOVES},    {"put G H", MOVES},
    {"get G from H", MOVES},  {"get all H", MOVES},     {"wear G", MOVES},
    {"remove G", MOVES},      {"socket rune H", MOVES}, {"unsocket H", MOVES},
    {"deposit G", MOVES},     {"withdraw G", MOVES},    {"close H", MOVES},
    {"open H", MOVES},        {"trade P", MOVES},       {"trade P", MOVES},
    {"trade add G", MOVES},   {"trade add G", MOVES},   {"trade confirm", MOVES},
    {"trade confirm", MOVES}, {"trade confirm", MOVES}, {"follow P", MOVES},
    {"group all", MOVES},     {"split G", MOVES},       {"stand bench", MOVES},
    {"buy G", BUYS},          {"buy #7", BUYS},         {"sell G", SELLS},
    {"shred sack", CONSUMES}, {"crush seal", CONSUMES},
};

typedef struct Census {
    IdTable items;  // by id
    Worth money[3]; // of each family
} Census;

static const char *const families[] = {"bronze", "gems", "town:mark"};

static void check_limits(const World *world, const Entity *holder, Collection collection) {
    const Limits *limits = holding_limits(world->content, holder, collection);
    if (!is_room(holder)) {
        EACH (coins, *holding_money(holder, collection)) {
            ck_assert_int_le(coins->amount,
                             money_maximum(limits ? limits->maximums : NULL, coins->currency));
        }
    }
    if (!limits) {
        return;
    }
    const Variables none = {{0}};
    ck_assert(!limits->count || (int64_t)holding_items(holder, collection).count <=
                                    formula_evaluate(limits->count, none.values, NULL));
    ck_assert_int_le(transfer_load(holder, collection),
                     transfer_load_limit(world, holder, collection));
    EACH_HELD (item, holding_items(holder, collection)) {
        ck_assert(limits_admit(limits, item->definition));
        ck_assert(limits->slots.count == 0 ||
                  holding_in_slot(holder, collection, item->item.slot) == item);
    }
}

// Returns how many seals the holder has, at any depth.
static int count_in(const World *world, const Entity *holder, int depth, Census *census) {
    ck_assert_int_le(depth, NESTING_LIMIT + 1);
    for (Collection collection = 0; collection < COLLECTION_COUNT; collection++) {
        check_limits(world, holder, collection);
        for (size_t i = 0; i < COUNT_OF(families); i++) {
            census->money[i] +=
                money_worth(holding_money(holder, collection),
                            content_slot(world->content, KIND_CURRENCY, families[i]));
        }
    }
    int seals = 0;
    EACH_ITEM (item, holder) {
        ck_assert_msg(!id_table_get(&census->items, item->id), "item %" PRIu64 " is in two places",
                      item->id);
        id_table_put(&census->items, item->id, item);
        seals +=
            (as_item(item->definition)->max_held > 0) + count_in(world, item, depth + 1, census);
    }
    return seals;
}

// Counts from the rooms down, so an item that held itself would be missed, and that is noticed.
static Census take_census(const World *world) {
    Census census = {0};
    size_t items = 0;
    EACH_OF (entry, world->entities.entries, id_table_count(&world->entities)) {
        const Entity *entity = entry->value;
        items += is_item(entity);
        const int seals = is_item(entity) ? 0 : count_in(world, entity, 0, &census);
        ck_assert(!is_character(entity) || (seals >= 1 && seals <= 2));
    }
    ck_assert_uint_eq(id_table_count(&census.items), items);
    return census;
}

static size_t count_missing(const Census *from, const Census *in) {
    size_t missing = 0;
    EACH_OF (entry, from->items.entries, id_table_count(&from->items)) {
        missing += !id_table_get(&in->items, entry->key);
    }
    return missing;
}

// What a reply says was paid or received.
static Worth stated_sum(const Content *content, const char *reply, const Definition *family) {
    Worth total = 0;
    for (const char *at = reply; (at = strstr(at, " for ")) && strstr(at, ".\r"); at++) {
        char *text =
            strndup(at + strlen(" for "), (size_t)(strstr(at, ".\r") - at) - strlen(" for "));
        Money money = {0};
        money_parse(content, text, &money, &(Error){{0}});
        total += money_worth(&money, family);
        free(text);
    }
    return total;
}

static void compare(Content *content, const Census *before, const Census *after, Licence licence,
                    const char *reply) {
    const bool bought = licence == BUYS && strstr(reply, "You buy");
    const bool sold = licence == SELLS && strstr(reply, "You sell");
    const bool consumed =
        licence == CONSUMES && (strstr(reply, "You shred") || strstr(reply, "You crush"));
    ck_assert_msg(bought || count_missing(after, before) == 0, "an item was created: %s", reply);
    ck_assert_msg(sold || count_missing(before, after) == consumed, "an item was lost: %s", reply);
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        const Definition *family = content_slot(content, KIND_CURRENCY, families[i]);
        const Worth stated = bought || sold ? stated_sum(content, reply, family) : 0;
        const Worth lost = before->money[i] + (sold ? stated : -stated) - after->money[i];
        // Only a purchase rounds, and by less than a coin.
        ck_assert_msg(lost >= 0 && lost <= (bought ? as_currency(family)->worth - 1 : 0),
                      "%s went astray: %s", family->key, reply);
    }
}

static void compose(const char *pattern, Random *random, Buffer *line) {
    for (; *pattern; pattern++) {
        if (*pattern == 'G') {
            buffer_add(line, goods[random_between(random, 0, COUNT_OF(goods) - 1)]);
        } else if (*pattern == 'H') {
            buffer_add(line, holders[random_between(random, 0, COUNT_OF(holders) - 1)]);
        } else if (*pattern == 'P') {
            buffer_add(line, players[random_between(random, 0, COUNT_OF(players) - 1)]);
        } else {
            buffer_add_byte(line, *pattern);
        }
    }
}

static void outfit(Replay *replay, const char *name) {
    static const char *const lines[] = {
        "load item bag 2",   "load item sack 3",
        "load item bread 4", "load item brick 2",
        "load item seal",    "load item market:rune 2",
        "load item sword",   "load item mail",
        "load item arrow 3", "load item bow",
        "load item jewel",   "load item token 2",
        "load item bench",   "grant me 2 gold 9 gems 13 marks",
        "goto market:hall",
    };
    account_set_role(replay->game.world, character_named(replay, name)->being.character->account,
                     ROLE_ADMIN);
    EACH_OF (line, lines, COUNT_OF(lines)) {
        play(replay, name, *line);
    }
}

// The town, with a room that is both shop and bank, and a rune that does not change what one can
// carry.
static Replay market(void) {
    ck_assert_int_eq(symlink(realpath("tests/worlds/town/town.json", (char[PATH_MAX]){0}),
                             scratch_path("town.json")),
                     0);
    scratch_write("market.json",
                  "{'area': 'market', 'name': 'M', 'shops': {'s': {'name': 'S', 'second_hand': 4,"
                  " 'sells': ['town:bread', 'town:seal', 'town:bag', 'town:token', 'town:jewel', "
                  "'town:sword'],"
                  " 'buys': ['food', 'town:trinket']}},"
                  " 'items': {'rune': {'name': 'a rune', 'type': 'rune'}, 'chest': {'name': 'a "
                  "chest', 'type': 'chest'}},"
                  " 'rooms': {'hall': {'name': 'Hall', 'type': 'bank', 'shop': 's', 'spawns': "
                  "{'item': 'chest'}}}}");
    return replay_of(NULL);
}

START_TEST(items_and_money_are_conserved) {
    Replay replay = market();
    Random random = {(uint64_t)_i};
    Error error;
    play(&replay, "Ana", "");
    EACH_OF (name, players, COUNT_OF(players)) {
        outfit(&replay, *name);
    }
    int trades = 0;
    Census before = take_census(replay.game.world);
    for (int round = 0; round < 2500; round++) {
        const size_t choice = (size_t)random_between(&random, 0, COUNT_OF(commands) - 1);
        Buffer line = {0};
        compose(commands[choice].pattern, &random, &line);
        char *reply = memory_copy_text(
            play(&replay, players[random_between(&random, 0, COUNT_OF(players) - 1)], line.bytes));
        trades += strstr(reply, "You complete a trade") != NULL;
        ck_assert(replay_wait(&replay, SECONDS(1), &error));
        if (random_between(&random, 0, 200) == 0) {
            ck_assert_msg(replay_restart(&replay, &error), "%s", error.text);
        }
        Census after = take_census(replay.game.world);
        compare(replay.game.content, &before, &after, commands[choice].licence, reply);
        id_table_free(&before.items);
        before = after;
        buffer_free(&line);
        free(reply);
    }
    ck_assert_int_gt(trades, 0);
    ck_assert_msg(replay_verify(&replay, &error), "%s", error.text);
    id_table_free(&before.items);
    replay_free(&replay);
}

// No command reaches that deep, but a rule might ask for it.
START_TEST(a_bag_cannot_go_into_one_that_it_holds) {
    Replay replay = replay_of("town");
    Entity *ana = character_named(&replay, "Ana");
    World *world = replay.game.world;
    const Definition *sack = content_slot(world->content, KIND_ITEM, "town:sack");
    Entity *outer = holding_make(world, sack, (Place){.holder = ana});
    Entity *inner = holding_make(world, sack, (Place){outer, COLLECTION_CONTENTS, NULL});
    Transfer transfer = {.world = world, .actor = ana};
    transfer_move(&transfer, outer, (Place){inner, COLLECTION_CONTENTS, NULL});
    ck_assert(!transfer_apply(&transfer));
    ASSERT_HAS(transfer.refusal.text, "inside itself");
    ck_assert_ptr_eq(outer->holder, ana);
    transfer_free(&transfer);
    replay_free(&replay);
}

void conservation_tests(TCase *tests) {
    tcase_add_test(tests, a_bag_cannot_go_into_one_that_it_holds);
    tcase_add_loop_test(tests, items_and_money_are_conserved, 1, 4);
}
