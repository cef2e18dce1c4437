// A bot rents as many rooms as it can afford, and gives up those that it cannot pay for.
#include "sim.h"

#include "content/kinds/shapes.h"
#include "features/workshops/street.h"

static const Street *street_of(const Bot *bot) {
    return extension_in(bot->sim->atlas.street->data, &street_extension);
}

static double rent_of(const Bot *bot, int rooms) {
    const int times = rooms + street_of(bot)->rises * rooms * (rooms - 1) / 2;
    return (double)money_in_smallest(bot->sim->world->content, street_of(bot)->rent) * times;
}

static Milliseconds period_of(const Bot *bot) {
    return SECONDS(DAY_SECONDS) * street_of(bot)->days;
}

static void step_out(Bot *bot) {
    if (bot->self->holder->definition != bot->sim->atlas.street) {
        type(bot, FLOW_RENT, "out");
    }
}

// Its rooms are in a row.
static void walk_through(Bot *bot, const char *way) {
    for (int room = 1; room < bot->rooms; room++) {
        type(bot, FLOW_RENT, "%s", way);
    }
}

static bool act_take_room(Bot *bot, Step *step) {
    const double before = bot->purse;
    (void)step;
    if (bot->rooms == 0) {
        type(bot, FLOW_RENT, "rent");
        bot->rent_due = bot->sim->replay.elapsed + period_of(bot);
    } else {
        type(bot, FLOW_RENT, "visit %s", entity_name(bot->self));
        walk_through(bot, "north");
        type(bot, FLOW_RENT, "workshop add north");
        walk_through(bot, "south");
    }
    step_out(bot);
    bot->rooms += bot->purse < before;
    bot->sim->ledger.rooms += bot->purse < before;
    return true;
}

static bool act_pay(Bot *bot, Step *step) {
    (void)step;
    type(bot, FLOW_RENT, "visit %s", entity_name(bot->self));
    for (; bot->rooms > 1 && bot->purse < rent_of(bot, bot->rooms); bot->rooms--) {
        type(bot, FLOW_RENT, "workshop remove");
        bot->sim->ledger.rooms--;
    }
    type(bot, FLOW_RENT, "workshop pay %.0f bronze", rent_of(bot, bot->rooms));
    step_out(bot);
    // The landlord asks for no more than one period at once.
    if (bot->rent_due + period_of(bot) <= bot->sim->replay.elapsed) {
        bot->rent_due = bot->sim->replay.elapsed;
    }
    bot->rent_due += period_of(bot);
    return true;
}

double *income_this_hour(Bot *bot) {
    return &bot->income[bot->sim->replay.elapsed / SECONDS(HOUR) % DAY_HOURS];
}

static bool can_afford(const Bot *bot, int rooms) {
    const double rent = rent_of(bot, rooms);
    double income = 0;
    if (bot->sim->cautious) {
        return bot->purse > 2 * rent;
    }
    EACH_OF (hour, bot->income, DAY_HOURS) {
        income += *hour;
    }
    return bot->purse >= rent && income * street_of(bot)->days >= rent;
}

void tenancy_plan(Bot *bot) {
    const Street *street = street_of(bot);
    if (bot->rooms > 0 && bot->rent_due <= bot->sim->replay.elapsed) {
        if (bot->purse >= rent_of(bot, 1)) {
            arrput(bot->steps, ((Step){act_pay, .room = bot->sim->atlas.street}));
        }
    } else if (bot->level >= street->level && bot->rooms < street->rooms &&
               can_afford(bot, bot->rooms + 1)) {
        arrput(bot->steps, ((Step){act_take_room, .room = bot->sim->atlas.street}));
    }
}
