// A bot's turn: it stays alive, walks to its next step, and does that.
#include "sim.h"

#include "features/combat/corpse.h"
#include "world/beings/being.h"
#include "world/rooms/room.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>

int band_of(const Bot *bot) {
    return MIN((bot->level - 1) / BAND, BANDS - 1);
}

static void count_purse(Bot *bot, Flow flow) {
    Ledger *ledger = &bot->sim->ledger;
    const double purse = (double)money_in_smallest(bot->sim->world->content,
                                                   holding_money(bot->self, COLLECTION_CARRIED));
    const double change = purse - bot->purse;
    bot->purse = purse;
    ledger->flows[flow] += change;
    if (flow != FLOW_RENT) {
        *income_this_hour(bot) += change;
    }
    if (flow <= FLOW_MATERIALS) {
        ledger->earned[band_of(bot)][bot->trade] += change;
    }
    ledger_upkeep(bot, flow, -change, false);
    if (bot->trade == MAKER && flow >= FLOW_MATERIALS && flow <= FLOW_SUPPLIES) {
        ledger->makers_paid[flow != FLOW_MATERIALS][TRADES] -= change;
    }
}

static const char *enter(Bot *bot, Flow flow, const char *line) {
    Sim *sim = bot->sim;
    Error error;
    buffer_truncate(&bot->player->shown, 0);
    if (!replay_type(&sim->replay, bot->player, line, &error)) {
        fprintf(stderr, "%s\n", error.text);
        exit(EXIT_FAILURE);
    }
    sim->ledger.lines++;
    if (bot->player->link) {
        count_purse(bot, flow);
    }
    const char *reply = buffer_text(&bot->player->shown);
    if (sim->traced && strstr(bot->player->name.text, sim->traced)) {
        printf("%" PRId64 " %s> %s\n%s\n", sim->replay.elapsed / SECONDS(1), bot->player->name.text,
               line, reply);
    }
    return strstr(reply, "'yes'") ? enter(bot, flow, "yes") : reply;
}

const char *type(Bot *bot, Flow flow, const char *format, ...) {
    Buffer line = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&line, format, arguments);
    va_end(arguments);
    const char *reply = enter(bot, flow, buffer_text(&line));
    buffer_free(&line);
    bot->wakes_at += SECONDS(1);
    return reply;
}

void type_on(Bot *bot, Flow flow, const char *verb, const Entity *item) {
    type(bot, flow, "%s #%" PRIu64, verb, item->id);
    bot->wakes_at -= SECONDS(1) * 3 / 4;
}

const char *bare_name(const Definition *thing) {
    static const char *const articles[] = {"a ", "an ", "the ", "some "};
    const char *name = as_thing(thing)->name;
    EACH_OF (article, articles, COUNT_OF(articles)) {
        if (strncmp(name, *article, strlen(*article)) == 0) {
            return name + strlen(*article);
        }
    }
    return name;
}

int stat_of(const Bot *bot, Stat stat) {
    return being_stat(bot->sim->world, bot->self, stat);
}

int percent_of(const Bot *bot, Vital vital) {
    const Gauge gauge = being_gauge(bot->sim->world, bot->self, vital);
    return gauge.now * 100 / gauge.most;
}

int carried_count(const Bot *bot, const Definition *wanted) {
    int count = 0;
    EACH_HELD (item, holding_items(bot->self, COLLECTION_CARRIED)) {
        count += definition_is(item->definition, wanted);
    }
    return count;
}

void shun(Bot *bot, const void *what, int seconds) {
    Milliseconds *until = id_table_get(&bot->shunned, (uintptr_t)what);
    if (!until) {
        until = memory_allocate(sizeof *until);
        id_table_put(&bot->shunned, (uintptr_t)what, until);
    }
    *until = bot->sim->replay.elapsed + SECONDS(seconds);
}

bool is_shunned(const Bot *bot, const void *what) {
    const Milliseconds *until = id_table_get(&bot->shunned, (uintptr_t)what);
    return until && *until > bot->sim->replay.elapsed;
}

void bot_learn(Bot *bot) {
    static const char *const skills[] = {"kick",  "dodge",          "toughness",   "second attack",
                                         "parry", "weapon mastery", "third attack"};
    bot->level = stat_of(bot, STAT_LEVEL);
    EACH_OF (skill, skills, COUNT_OF(skills)) {
        type(bot, FLOW_LOOT, "learn %s", *skill);
    }
}

static void fight(Bot *bot) {
    const int health = percent_of(bot, VITAL_HP);
    bot->fought = true;
    bot->wakes_at += SECONDS(3);
    EACH_HELD (item, holding_items(bot->self, COLLECTION_CARRIED)) {
        if (health < 50 && heals(item->definition)) {
            type_on(bot, FLOW_LOOT, as_item(item->definition)->actions.at->key, item);
            return;
        }
    }
    type(bot, FLOW_LOOT, "%s", health < 30 ? "flee" : "kick");
}

static bool has_died(const Bot *bot) {
    Entity **corpses = corpses_of(bot->sim->world, bot->self);
    const bool died = corpses != NULL;
    arrfree(corpses);
    return died;
}

static bool act_reclaim(Bot *bot, Step *step) {
    if (!step->began) {
        bot->wakes_at += SECONDS(300);
        return false;
    }
    type(bot, FLOW_DEATH, "reclaim");
    type(bot, FLOW_DEATH, "get all corpse");
    needs_dress(bot);
    return true;
}

static void give_up(Bot *bot, int seconds) {
    shun(bot, bot->venture, seconds);
    bot->sim->ledger.failures++;
    bot->step = (Step){0};
    ARRAY_CLEAR(bot->steps);
}

// Whether it must rest before it goes on.
static bool rests(Bot *bot) {
    const bool asleep = bot->self->being.posture != POSTURE_STANDING;
    const bool tired = percent_of(bot, VITAL_HP) < (asleep ? 90 : 65) ||
                       percent_of(bot, VITAL_MV) < (asleep ? 80 : 10);
    if (tired != asleep) {
        type(bot, FLOW_LOOT, "%s", tired ? "sleep" : "stand");
    }
    bot->wakes_at += tired ? SECONDS(5) : 0;
    return tired || asleep;
}

static void walk(Bot *bot) {
    const Exit *exit = route_exit(bot, bot->step.room);
    const Entity *from = bot->self->holder;
    if (!exit) {
        shun(bot, bot->step.room, HOUR);
        give_up(bot, HOUR);
        type(bot, FLOW_LOOT, "recall");
        bot->wakes_at += SECONDS(30);
        return;
    }
    if (room_door_state(from, exit) != DOOR_OPEN) {
        type(bot, FLOW_LOOT, "open %s", exit->key);
    }
    const bool held = strstr(type(bot, FLOW_SUPPLIES, "go %s", exit->key), "while you are");
    if (bot->self->holder == from && !bot->self->being.foe && !held) {
        shun(bot, bot->step.room, HOUR);
        give_up(bot, HOUR);
        bot->wakes_at += SECONDS(30);
    }
}

static void arrive(Bot *bot) {
    Sim *sim = bot->sim;
    Error error;
    if (!replay_join(&sim->replay, bot->player, &error)) {
        fprintf(stderr, "%s\n", error.text);
        exit(EXIT_FAILURE);
    }
    bot->self = table_get(&sim->world->characters, bot->player->name.text);
    bot->began_at = bot->counted_at = sim->replay.elapsed;
}

static void leave(Bot *bot) {
    type(bot, FLOW_LOOT, "quit");
    if (!bot->player->link) {
        bot->self = NULL;
        bot->wakes_at = bot->began_at + SECONDS(HOUR) * (HOURS_BETWEEN_SITTINGS - 1) +
                        SECONDS(random_between(&bot->sim->random, 0, 2L * HOUR));
    }
}

static void work(Bot *bot) {
    const Milliseconds now = bot->sim->replay.elapsed;
    if (!bot->step.act && arrlenu(bot->steps) > 0) {
        bot->step = bot->steps[0];
        arrdel(bot->steps, 0);
    }
    if (!bot->step.act && now > bot->began_at + SECONDS(HOUR - SPELL_SECONDS)) {
        leave(bot);
    } else if (!bot->step.act) {
        plan(bot);
    } else if (bot->step.room && bot->step.room != bot->self->holder->definition) {
        walk(bot);
    } else if (bot->step.act(bot, &bot->step)) {
        bot->step = (Step){0};
    } else if (!bot->step.began) {
        bot->step.began = now;
    }
}

void bot_take_turn(Bot *bot) {
    const Milliseconds now = bot->sim->replay.elapsed;
    if (!bot->self) {
        arrive(bot);
    }
    bot->wakes_at = now;
    bot->sim->ledger.seconds[band_of(bot)][bot->trade] += (double)(now - bot->counted_at) / 1000;
    bot->counted_at = now;
    const bool lighter =
        money_in_smallest(bot->sim->world->content, holding_money(bot->self, COLLECTION_CARRIED)) <
        (int64_t)bot->purse;
    const bool died = (bot->fought || lighter) && !bot->self->being.foe &&
                      bot->step.act != act_reclaim && has_died(bot);
    count_purse(bot, lighter ? FLOW_DEATH : FLOW_LOOT);
    bot->fought = false;
    if (died) {
        give_up(bot, 10 * HOUR);
        bot->sim->ledger.deaths++;
        bot->step = (Step){.act = act_reclaim};
    } else if (bot->self->being.foe) {
        fight(bot);
    } else if (bot->level != stat_of(bot, STAT_LEVEL)) {
        bot_learn(bot);
    } else if (!rests(bot)) {
        needs_attend(bot);
        work(bot);
    }
    // The world moves in whole seconds, so that bots share its passes.
    bot->wakes_at = MAX(bot->wakes_at / SECONDS(1) * SECONDS(1), now + SECONDS(1));
}
