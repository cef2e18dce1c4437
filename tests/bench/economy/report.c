// The books, and what is printed of them. Money is printed in silver.
#include "sim.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>

enum { SILVER = 100 };

// Returns NULL for NULL, and for a name that is no bot's.
Bot *bot_named(const Sim *sim, const char *name) {
    EACH_OF (bot, sim->bots, name ? BOTS : 0) {
        if (strcmp(bot->player->name.text, name) == 0) {
            return bot;
        }
    }
    return NULL;
}

void ledger_sale(const Bot *maker, Outlet outlet, double money) {
    if (maker && maker->trade == MAKER) {
        maker->sim->ledger.sales[maker->craft][outlet] += money;
    }
}

void ledger_deal(const Bot *seller, const Bot *buyer, const Bot *maker, bool materials,
                 double money) {
    Ledger *ledger = &seller->sim->ledger;
    ledger_sale(maker, buyer->trade == MAKER ? TO_MAKERS : TO_OTHERS, money);
    ledger->earned[band_of(seller)][seller->trade] += money;
    if (buyer->trade == MAKER) {
        ledger->earned[band_of(buyer)][MAKER] -= materials ? money : 0;
        ledger->makers_paid[!materials][seller->trade] += money;
    }
}

void ledger_upkeep(const Bot *buyer, Flow flow, double money, bool to_bot) {
    if (flow == FLOW_REPAIRS || flow == FLOW_SUPPLIES) {
        buyer->sim->ledger.upkeep[band_of(buyer)][buyer->trade] += money;
        buyer->sim->ledger.upkeep_to_bots += to_bot * money;
    }
}

static int by_size(const void *one, const void *other) {
    return (*(const double *)one > *(const double *)other) -
           (*(const double *)one < *(const double *)other);
}

// It takes in what the market holds for orders, and takings that are in the post.
double money_per_head(const Sim *sim) {
    double total = -sim->ledger.flows[FLOW_MARKET];
    EACH_OF (bot, sim->bots, BOTS) {
        total += bot->purse;
    }
    return total / BOTS;
}

void report_hour(const Sim *sim, int hour, double mean) {
    const double *flows = sim->ledger.flows;
    double purses[BOTS];
    double held[TRADES] = {0};
    double heads[TRADES] = {0};
    double levels = 0;
    double made = 0;
    double lost = 0;
    for (int i = 0; i < BOTS; i++) {
        purses[i] = sim->bots[i].purse;
        held[sim->bots[i].trade] += purses[i];
        heads[sim->bots[i].trade]++;
        levels += sim->bots[i].level;
    }
    for (Flow flow = 0; flow < FLOW_MARKET; flow++) {
        made += flow < FLOW_MATERIALS ? flows[flow] : 0;
        lost += flow < FLOW_MATERIALS ? 0 : flows[flow];
    }
    qsort(purses, BOTS, sizeof *purses, by_size);
    if (hour == 0) {
        puts("Hour  Per head  Day's mean    Median  Made so far  Lost so far  Level  Fighters  "
             "Gatherers  "
             "Makers");
    }
    printf("%4d %9.0f %11.0f %9.0f %12.0f %12.0f %6.1f %9.0f %10.0f %7.0f\n", hour,
           money_per_head(sim) / SILVER, mean / SILVER, purses[BOTS / 2] / SILVER,
           made / BOTS / SILVER, fabs(lost) / BOTS / SILVER, levels / BOTS,
           held[FIGHTER] / heads[FIGHTER] / SILVER, held[GATHERER] / heads[GATHERER] / SILVER,
           held[MAKER] / heads[MAKER] / SILVER);
    fflush(stdout);
}

static void report_flows(const Ledger *ledger) {
    static const char *const names[FLOW_MARKET] = {"sales to shops",
                                                   "coins from kills and nodes",
                                                   "guild orders",
                                                   "materials from shops",
                                                   "gear and tools from shops",
                                                   "repairs from shops",
                                                   "food, light and physic",
                                                   "rent",
                                                   "death and theft"};
    puts("\nWhere money came from, and went");
    for (Flow flow = 0; flow < FLOW_MARKET; flow++) {
        printf("  %-28s %+9.0f\n", names[flow], ledger->flows[flow] / SILVER);
    }
}

static void report_spending(const Ledger *ledger) {
    puts("\nMakers spent on   In all  With fighters  Gatherers  Makers  Shops");
    for (int i = 0; i < 2; i++) {
        const double *paid = ledger->makers_paid[i];
        const double all = fmax(1, paid[FIGHTER] + paid[GATHERER] + paid[MAKER] + paid[TRADES]);
        printf("%-15s %8.0f %13.0f%% %9.0f%% %6.0f%% %5.0f%%\n",
               i == 0 ? "materials" : "other goods", all / SILVER, 100 * paid[FIGHTER] / all,
               100 * paid[GATHERER] / all, 100 * paid[MAKER] / all, 100 * paid[TRADES] / all);
    }
}

static void report_crafts(const Ledger *ledger) {
    puts("\nSales of     To shops To guilds To makers To others");
    for (int craft = 0; craft < CRAFTS; craft++) {
        printf("%-11s", craft_names[craft]);
        for (Outlet outlet = 0; outlet < OUTLETS; outlet++) {
            printf("%10.0f", ledger->sales[craft][outlet] / SILVER);
        }
        putchar('\n');
    }
}

static void report_earnings(const Ledger *ledger) {
    puts("\nEarned in an hour of play, less materials (and the hours played)\n"
         "Level       Fighters     Gatherers        Makers       Loopers");
    for (int band = 1; band < BANDS; band++) {
        printf("%2d-%-3d", band * BAND + 1, (band + 1) * BAND);
        for (Trade trade = 0; trade < TRADES; trade++) {
            const double hours = ledger->seconds[band][trade] / HOUR;
            if (hours < 1) {
                printf("%14s", "-");
            } else {
                printf("%8.1f (%3.0f)", ledger->earned[band][trade] / hours / SILVER, hours);
            }
        }
        putchar('\n');
    }
}

static void report_upkeep(const Ledger *ledger) {
    puts("\nUpkeep, as a share of those earnings");
    for (int band = 1; band < BANDS; band++) {
        printf("%2d-%-3d", band * BAND + 1, (band + 1) * BAND);
        for (Trade trade = 0; trade < TRADES; trade++) {
            if (ledger->seconds[band][trade] < HOUR) {
                printf("%14s", "-");
            } else {
                printf("%13.0f%%",
                       100 * ledger->upkeep[band][trade] / fmax(1, ledger->earned[band][trade]));
            }
        }
        putchar('\n');
    }
    printf("Of that, %.0f was paid to other bots.\n", ledger->upkeep_to_bots / SILVER);
}

void report_totals(const Sim *sim) {
    const Ledger *ledger = &sim->ledger;
    report_flows(ledger);
    report_spending(ledger);
    report_crafts(ledger);
    report_earnings(ledger);
    report_upkeep(ledger);
    printf("\n%d purchases from lots, %d sales to orders, %d guild orders, %d repairs, %d meals, "
           "%d rooms rented, %d deaths.\n%d outings, of which %d miscarried; %ld lines typed.\n",
           ledger->lots, ledger->orders, ledger->guild_orders, ledger->repairs, ledger->meals,
           ledger->rooms, ledger->deaths, ledger->plans, ledger->failures, ledger->lines);
}
