// Random commands of tenants, guests and guild members, with restarts and days passing. After each,
// every item is still somewhere, once, and no money has gone but rent.

#include "content/kinds/shapes.h"
#include "features/workshops/workshop.h"
#include "unit.h"
#include "world/beings/character.h"
#include "world/items/holding.h"
#include "world/rooms/room.h"

enum { RENT = 1000, ROUNDS = 1500 };

static const char *const players[] = {"Ana", "Bo", "Cy", "Di"};
static const char *const goods[] = {"cup",     "2*cup",    "all",     "box",
                                    "all.cup", "3 silver", "9 bronze"};

// G is goods, and P a player. A line that asks is answered.
static const char *const patterns[] = {
    "rent",
    "visit P",
    "visit P",
    "visit home",
    "out",
    "out",
    "north",
    "south",
    "drop G",
    "drop G",
    "get G",
    "put G in box",
    "get G from box",
    "sell cup for 7 bronze",
    "buy 1",
    "buy 2",
    "workshop add north",
    "workshop remove",
    "workshop allow P take",
    "workshop deny P",
    "workshop fee 3 bronze",
    "workshop hire",
    "workshop pay 4 silver",
    "workshop collect",
    "workshop close",
    "guild found P Club",
    "guild invite P",
    "guild invite P",
    "guild join",
    "guild join",
    "guild leave",
    "guild expel P",
    "guild promote P",
    "guild promote P",
    "guild leader P",
    "guild hall",
    "guild deposit G",
    "guild deposit G",
    "guild deposit 20 silver",
    "guild withdraw G",
    "guild order 2 cup for 5 bronze",
    "guild fill 1",
    "guild disband",
    "mail take 1",
    "mail take 2",
    "mail take 3",
    "mail delete 1",
};

typedef struct Totals {
    size_t items;
    int64_t money;
} Totals;

// Every workshop is read in first, so that all is in memory.
static Totals add_up(World *world) {
    const Entity *street = room_find(world, content_slot(world->content, KIND_ROOM, "town:street"));
    json_t *listed = street_read(world, street, "", 100);
    const char *key = NULL;
    json_t *entry = NULL;
    json_object_foreach(listed, key, entry) {
        ck_assert(
            workshop_read(world, (EntityId)json_integer_value(json_array_get(entry, 0)), NULL));
    }
    json_decref(listed);
    Totals totals = {0};
    EACH_OF (each, world->entities.entries, id_table_count(&world->entities)) {
        totals.items += is_item(each->value);
        for (Collection collection = 0; collection < COLLECTION_COUNT; collection++) {
            totals.money +=
                money_in_smallest(world->content, holding_money(each->value, collection));
        }
    }
    return totals;
}

static Replay town(void) {
    scratch_write("town.json",
                  "{'area': 'town', 'name': 'T', 'items': {'cup': {'name': 'a cup'},"
                  " 'box': {'name': 'a box', 'collections': {'contents': 50}}},"
                  " 'rooms': {'street': {'name': 'Street', 'flags': ['bank', 'post'],"
                  " 'workshops': {'rooms': 2, 'rent': '10 silver', 'days': 1, 'grace': 0}}}}");
    return replay_of(NULL);
}

static void outfit(Replay *replay, const char *name) {
    Account *account = character_named(replay, name)->being.character->account;
    account_set_role(replay->game.world, account, ROLE_ADMIN);
    play(replay, name, "load item cup 6");
    play(replay, name, "load item box");
    play(replay, name, "grant me 20 gold");
    play(replay, name, "set me level 10");
    account_set_role(replay->game.world, account, ROLE_PLAYER);
}

static void compose(const char *pattern, Random *random, Buffer *line) {
    for (; *pattern; pattern++) {
        if (*pattern == 'G') {
            buffer_add(line, goods[random_between(random, 0, COUNT_OF(goods) - 1)]);
        } else if (*pattern == 'P') {
            buffer_add(line, players[random_between(random, 0, COUNT_OF(players) - 1)]);
        } else {
            buffer_add_byte(line, *pattern);
        }
    }
}

// The stock charter is two rents, so all that is paid to the game comes in whole rents.
START_TEST(tenants_and_guilds_lose_nothing_but_rent) {
    static const char *const sights[] = {"You are handed a key", "from the guild", "is no more",
                                         "has a hall", "no leave to take"};
    Replay replay = town();
    Random random = {(uint64_t)_i};
    EACH_OF (name, players, COUNT_OF(players)) {
        outfit(&replay, *name);
    }
    Totals before = add_up(replay.game.world);
    Buffer seen = {0};
    Error error;
    for (int round = 0; round < ROUNDS; round++) {
        const char *player = players[random_between(&random, 0, COUNT_OF(players) - 1)];
        Buffer line = {0};
        compose(patterns[random_between(&random, 0, COUNT_OF(patterns) - 1)], &random, &line);
        const char *reply = play(&replay, player, line.bytes);
        buffer_add(&seen, strstr(reply, "Are you sure") ? play(&replay, player, "yes") : reply);
        ck_assert(replay_wait(&replay, SECONDS(round % 300 == 299 ? DAY_SECONDS : 11), &error));
        if (random_between(&random, 0, 150) == 0) {
            ck_assert_msg(replay_verify(&replay, &error) && replay_restart(&replay, &error), "%s",
                          error.text);
        }
        const Totals after = add_up(replay.game.world);
        ck_assert_msg(after.items == before.items && after.money <= before.money &&
                          (before.money - after.money) % RENT == 0,
                      "round %d, %s> %s", round, player, line.bytes);
        before = after;
        buffer_free(&line);
    }
    EACH_OF (sight, sights, COUNT_OF(sights)) {
        ck_assert_msg(strstr(seen.bytes, *sight), "nobody was ever told '%s'", *sight);
    }
    buffer_free(&seen);
    replay_free(&replay);
}

void tenancy_tests(TCase *tests) {
    tcase_add_loop_test(tests, tenants_and_guilds_lose_nothing_but_rent, 1, 3);
}
