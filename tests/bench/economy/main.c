// bench-economy [SEED [HOURS [BOT]]] sets the bots up, and runs the clock. It prints all that is
// typed and seen by the bots whose names have BOT in them. The world is that of the current folder.
// With ECONOMY_CAUTIOUS set, tenants follow the cautious rule.
#include "sim.h"

#include "base/log.h"
#include "base/text.h"
#include "features/feature.h"

#include <sodium.h>
#include <stdio.h>
#include <sys/param.h>

enum { LOWEST_LEVEL = 8, HIGHEST_LEVEL = 24, REPORTS = 10 };

const char *const craft_names[CRAFTS] = {"combining", "brewing",  "cooking",  "herbalism",
                                         "fletching", "smelting", "smithing", "scribing"};

static const struct {
    const char *name;
    int count;
} trades[TRADES] = {{"Fighter", 12}, {"Gatherer", 10}, {"Maker", 3 * CRAFTS}, {"Looper", 4}};

static void insist(bool good, const Error *error) {
    if (!good) {
        fprintf(stderr, "%s\n", error->text);
        exit(EXIT_FAILURE);
    }
}

static Player *join(Sim *sim, const char *text) {
    Name name;
    Error error;
    insist(name_parse(text, &name, &error), &error);
    Player *player = replay_player(&sim->replay, &name);
    insist(replay_join(&sim->replay, player, &error), &error);
    sim->world = sim->replay.game.world;
    return player;
}

static void command(Sim *sim, Player *admin, const char *verb, const Bot *bot, const char *rest,
                    int number) {
    Buffer line = {0};
    Error error;
    buffer_printf(&line, "%s %s ", verb, bot->player->name.text);
    if (*rest == ' ') {
        buffer_printf(&line, "%d%s", number, rest);
    } else {
        buffer_printf(&line, "%s %d", rest, number);
    }
    insist(replay_type(&sim->replay, admin, buffer_text(&line), &error), &error);
    buffer_free(&line);
}

// Each trade, and each craft, is spread evenly over the levels.
static void set_up(Sim *sim, Player *admin, Bot *bot, Trade trade, int place) {
    const int rank = trade == MAKER ? place / CRAFTS : place;
    const int ranks = trades[trade].count / (trade == MAKER ? CRAFTS : 1);
    const int level = LOWEST_LEVEL + (HIGHEST_LEVEL - LOWEST_LEVEL) * rank / (ranks - 1);
    char name[NAME_BYTES];
    snprintf(name, sizeof name, "%s%c", trades[trade].name, 'a' + place);
    *bot = (Bot){sim,        join(sim, name),     .trade = trade, .craft = place % CRAFTS,
                 .level = 1, .wage = level / 50.0};
    bot->self = table_get(&sim->world->characters, name);
    type(bot, FLOW_LOOT, "become %s", trade < MAKER ? "warrior" : "artisan");
    type(bot, FLOW_LOOT, "autoloot on");
    command(sim, admin, "set", bot, "level", level);
    command(sim, admin, "grant", bot, " silver", level);
    bot->level = level;
    if (trade == LOOPER || (trade == MAKER && bot->craft == CRAFTS - 1)) {
        type(bot, FLOW_LOOT, "learn literacy");
    }
    for (int craft = 0; craft < CRAFTS; craft++) {
        if (trade == LOOPER || (trade == MAKER && craft == bot->craft)) {
            type(bot, FLOW_LOOT, "learn %s", craft_names[craft]);
        }
    }
    bot_learn(bot);
    type(bot, FLOW_LOOT, "quit");
    bot->self = NULL;
    *income_this_hour(bot) = 0;       // a grant is not income
    bot->venture = sim->atlas.market; // so that its first outing is for what it needs
    bot->wakes_at =
        SECONDS(random_between(&sim->random, 1, (int64_t)HOURS_BETWEEN_SITTINGS * HOUR));
}

static void populate(Sim *sim) {
    Error error;
    Player *admin = join(sim, "Reeve");
    Bot *bot = sim->bots;
    insist(replay_set_role(&sim->replay, admin, ROLE_ADMIN, &error), &error);
    atlas_draw(sim);
    for (Trade trade = 0; trade < TRADES; trade++) {
        for (int place = 0; place < trades[trade].count; place++) {
            set_up(sim, admin, bot++, trade, place);
        }
    }
    insist(replay_type(&sim->replay, admin, "quit", &error), &error);
    sim->ledger = (Ledger){0};
}

static void run_until(Sim *sim, Milliseconds end) {
    Error error;
    while (sim->replay.elapsed < end) {
        Milliseconds next = end;
        EACH_OF (bot, sim->bots, BOTS) {
            if (bot->wakes_at <= sim->replay.elapsed) {
                bot_take_turn(bot);
            }
            next = MIN(next, bot->wakes_at);
        }
        replay_forget(&sim->replay);
        insist(replay_wait(&sim->replay, next - sim->replay.elapsed, &error), &error);
    }
}

// Rent falls due daily, so money per head is also given as its mean over the last day.
static void run(Sim *sim, int hours) {
    double day[DAY_HOURS] = {0};
    report_hour(sim, 0, money_per_head(sim));
    for (int hour = 1; hour <= hours; hour++) {
        run_until(sim, SECONDS(HOUR) * hour);
        day[hour % DAY_HOURS] = money_per_head(sim);
        for (int i = 0; i < BOTS; i++) {
            *income_this_hour(&sim->bots[i]) = 0;
        }
        double sum = 0;
        EACH_OF (money, day, DAY_HOURS) {
            sum += *money;
        }
        if (hour % MAX(hours / REPORTS, 1) == 0 || hour == hours) {
            report_hour(sim, hour, sum / MIN(hour, DAY_HOURS));
        }
    }
}

int main(int count, char **arguments) {
    static Bot bots[BOTS];
    static Sim sim = {.bots = bots};
    int64_t seed = 1;
    int64_t hours = 100;
    if (count > 4 || (count > 1 && !text_to_integer(arguments[1], &seed)) ||
        (count > 2 && !text_to_integer(arguments[2], &hours)) || hours < 1 || hours > FAR) {
        fputs("Usage: bench-economy [SEED [HOURS [BOT]]]\n", stderr);
        return EXIT_FAILURE;
    }
    features_install();
    log_from(LOG_WARNING);
    if (sodium_init() < 0) {
        return EXIT_FAILURE;
    }
    sim.traced = count > 3 ? arguments[3] : NULL;
    sim.cautious = getenv("ECONOMY_CAUTIOUS") != NULL;
    sim.random = (Random){(uint64_t)seed};
    sim.replay = (Replay){
        json_pack("{ss ss ss}", "areas", "areas", "data", "data", "start_room", "kilnford:green"),
        .seed = (uint64_t)seed};
    populate(&sim);
    puts("Money is in silver.\n");
    run(&sim, (int)hours);
    report_totals(&sim);
    Error error;
    insist(replay_verify(&sim.replay, &error), &error);
    return EXIT_SUCCESS;
}
