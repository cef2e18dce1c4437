// Bots type every command in the stock world, with arguments drawn mostly from what is about them,
// while the world is checked. `make soak` sets SOAK_MINUTES, and then memory must stay flat too.
#include "base/styled.h"
#include "features/creatures/species.h"
#include "fuzz/targets.h"
#include "unit.h"
#include "world/beings/character.h"
#include "world/items/holding.h"

#include <inttypes.h>
#include <stdio.h>

size_t __sanitizer_get_current_allocated_bytes(void); // NOLINT(*reserved-identifier,cert-dcl*)

enum { ROUND = 4000, CLUTTER = 30, POPULATION = 2500 };

// The first is an admin.
static const Name bots[] = {{"Ana"}, {"Bo"}, {"Cy"}, {"Dee"}, {"Eve"}};

static const char *const words[] = {
    "all",    "all.",   "2.",   "0*",     "1",        "2",       "3",      "-1",    "9999999999",
    "me",     "to",     "in",   "from",   "for",      "about",   "'",      "on",    "off",
    "%s",     "$n",     "漢",   "{red}",  "#1",       "$*",      ";",      "2n",    "+",
    "accept", "sell",   "buy",  "take",   "add",      "confirm", "return", "new",   "complete",
    "item",   "mobile", "room", "create", "5 bronze", "1 gold",  "corpse", "level", "close",
};

typedef struct Soak {
    Replay replay;
    Random random;
    uint64_t typed;
} Soak;

static size_t pick(Soak *soak, size_t count) {
    return (size_t)random_between(&soak->random, 0, (int64_t)count - 1);
}

static const char *any_key(Soak *soak, Kind kind) {
    const Definition **all = content_all(soak->replay.game.content, kind);
    return all ? all[pick(soak, arrlenu(all))]->key : "none";
}

static const char *any_held(Soak *soak, Held held) {
    const Entity *entity = held.first;
    for (size_t skip = entity ? pick(soak, held.count) : 0; skip > 0; skip--) {
        entity = entity->next;
    }
    const char *name = entity ? entity_name(entity) : "nothing";
    return strrchr(name, ' ') ? strrchr(name, ' ') + 1 : name;
}

static const char *any_word(Soak *soak, const Entity *self) {
    const Room *room = as_room(self->holder->definition);
    Kind kind = KIND_AREA;
    for (size_t steps = pick(soak, KIND_RULES->number + 1); steps > 0; steps--) {
        kind = kind->next;
    }
    switch (pick(soak, 10)) {
    case 0:
    case 1:
        return any_held(soak, holding_items(self, COLLECTION_CARRIED));
    case 2:
        return any_held(soak, holding_items(self->holder, COLLECTION_CARRIED));
    case 3:
        return any_held(soak, self->holder->beings);
    case 4:
        return room->exits.count ? room->exits.at[pick(soak, room->exits.count)].key : "up";
    case 5:
        return bots[pick(soak, COUNT_OF(bots))].text;
    case 6:
        return pick(soak, 3) ? any_key(soak, kind) : kind->name;
    default:
        return words[pick(soak, COUNT_OF(words))];
    }
}

static void compose(Soak *soak, const Entity *self, Buffer *line) {
    const Definition *open = self->being.character->editor.subject;
    const Shape *shape = (open ? open->kind : KIND_ROOM)->shape;
    const char **known =
        command_words(soak->replay.game.content, self, (Role)pick(soak, character_role(self) + 1));
    buffer_add(line, open && pick(soak, 3) == 0 ? shape->fields[pick(soak, shape->count)].name
                                                : known[pick(soak, arrlenu(known))]);
    for (size_t count = pick(soak, 4); count > 0; count--) {
        buffer_add_byte(line, ' ');
        styled_add_plain(line, any_word(soak, self));
    }
    arrfree(known);
}

// As much is taken out of a full world as is put in, so that any growth in memory is a leak.
static void clear_clutter(World *world, const Entity *holder) {
    const size_t kept = id_table_count(&world->entities) > POPULATION ? 1 : CLUTTER;
    for (Collection collection = 0; collection < COLLECTION_COUNT; collection++) {
        while (holding_items(holder, collection).count > kept) {
            entity_destroy(world, holding_items(holder, collection).first);
        }
    }
}

// Keeps the bots free, together and supplied, so that their commands have something to act on.
static void tend(Soak *soak) {
    Replay *replay = &soak->replay;
    const char *name = bots[pick(soak, COUNT_OF(bots))].text;
    play_printf(replay, "Oz", "goto %s", pick(soak, 4) ? name : any_key(soak, KIND_ROOM));
    play_printf(replay, "Oz", "transfer %s", bots[pick(soak, COUNT_OF(bots))].text);
    play_printf(replay, "Oz", "%s %s", (const char *[]){"unban", "thaw", "unmute"}[pick(soak, 3)],
                name);
    play_printf(replay, "Oz", "force %s stand", name);
    play_printf(replay, "Oz", "set %s skill %s on", name, any_key(soak, KIND_SKILL));
    play_printf(replay, "Oz", "grant %s 2 silver", name);
    play_printf(replay, "Oz", "load item %s", any_key(soak, KIND_ITEM));
    play_printf(replay, "Oz", "give all %s", name);
    if (pick(soak, 20) == 0) {
        play_printf(replay, "Oz", "at %s load creature %s", name, any_key(soak, KIND_SPECIES));
        play(replay, "Oz", "purge");
    }
    const Entity *room = character_named(replay, "Oz")->holder;
    clear_clutter(replay->game.world, room);
    EACH_HELD (being, room->beings) {
        clear_clutter(replay->game.world, being);
    }
}

// One who has been banned is kept out for a while.
static void act(Soak *soak) {
    Replay *replay = &soak->replay;
    const size_t which = pick(soak, COUNT_OF(bots));
    Player *player = replay_player(replay, &bots[which]);
    Error error;
    if (!player->link && !replay_join(replay, player, &error) && player->link) {
        replay_drop(replay, player, &error);
    }
    const Entity *self = table_get(&replay->game.world->characters, bots[which].text);
    if (!player->link || !self) {
        return;
    }
    account_set_role(replay->game.world, self->being.character->account,
                     which == 0 ? ROLE_ADMIN : ROLE_PLAYER);
    Buffer line = {0};
    self->being.character->editor.writing &&pick(soak, 4) == 0 ? buffer_add(&line, "@")
                                                               : compose(soak, self, &line);
    replay_forget(replay);
    require(replay_type(replay, player, line.bytes, &error) && replay_wait(replay, 300, &error),
            "%s", error.text);
    buffer_free(&line);
    if (player->link && strstr(buffer_text(&player->shown), "present password")) {
        replay_type(replay, player, "", &error);
    }
    soak->typed++;
}

static void play_round(Soak *soak) {
    const uint64_t before = soak->typed;
    Error error;
    for (int turn = 0; turn < ROUND; turn++) {
        act(soak);
        if (turn % 20 == 0) {
            tend(soak);
            require_whole(soak->replay.game.world);
        }
    }
    ck_assert_uint_gt(soak->typed - before, ROUND / 2);
    ck_assert_msg(replay_verify(&soak->replay, &error), "%s", error.text);
}

START_TEST(random_commands_leave_the_world_whole) {
    const char *minutes = getenv("SOAK_MINUTES");
    const char *seed = getenv("SOAK_SEED");
    const double span = minutes ? strtod(minutes, NULL) * 60 : 0;
    const double began = clock_stopwatch();
    Soak soak = {stock_replay(), .random = {seed ? strtoull(seed, NULL, 10) : 1}};
    soak.replay.store = store_open(scratch_path("soak.db"), DURABILITY_PROCESS, &(Error){{0}});
    const Entity *owner = character_named(&soak.replay, "Oz");
    account_set_role(soak.replay.game.world, owner->being.character->account, ROLE_OWNER);
    play(&soak.replay, "Oz", "invis on");
    play_round(&soak);
    size_t midway = 0;
    for (int tenth = 1; minutes && tenth <= 10; tenth++) {
        while (clock_stopwatch() - began < span * tenth / 10) {
            play_round(&soak);
        }
        const size_t held = __sanitizer_get_current_allocated_bytes();
        printf("%" PRIu64 " commands: %zu kB, %zu entities\n", soak.typed, held / 1024,
               id_table_count(&soak.replay.game.world->entities));
        fflush(stdout);
        midway = tenth <= 5 ? held : midway;
        ck_assert_uint_le(held, midway + midway / 10);
    }
    replay_free(&soak.replay);
}

void soak_tests(TCase *tests) {
    tcase_add_test(tests, random_commands_leave_the_world_whole);
}
