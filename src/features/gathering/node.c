#include "node.h"

#include "content/kinds/item.h"
#include "content/kinds/shapes.h"
#include "world/beings/chart.h"
#include "world/items/holding.h"
#include "world/perception.h"
#include "world/rooms/calendar.h"

#include <inttypes.h>

#define READS_GATHERING                                                        \
    (READS_ACTOR | VARIABLE_BIT(VARIABLE_TOOL) | VARIABLE_BIT(VARIABLE_SEAM) | \
     VARIABLE_BIT(VARIABLE_RECENT))

static const Field gathering_fields[] = {
    {MEMBER(Gathering, seconds), VALUE_FORMULA, .rules = FIELD_NO_DICE, .reads = READS_GATHERING,
     .help = "The time from one of a player's yields to their next. `recent` is how many they have "
             "had from it today."},
    {MEMBER(Gathering, tools), VALUE_REFERENCE, FIELD_LIST, .refers = KIND_ITEM_TYPE,
     .help = "If there are any, the gatherer must have an item of one of these types; the best is "
             "`tool`."},
    {MEMBER(Gathering, seam), VALUE_FORMULA,
     .help = "How good it is today, as `seam`. Dice are rolled once for each room and day of the "
             "game."},
    {MEMBER(Gathering, quality), VALUE_FORMULA,
     .reads = READS_GATHERING | VARIABLE_BIT(VARIABLE_BASE),
     .help = "The effectiveness of what it yields, whose usual one is `base`."},
};

static const Shape gathering_shape = {SHAPE("gathering", Gathering, gathering_fields),
                                      .shorthand = true};

static const Field item_gathering_fields[] = {
    {"gathering", 0, VALUE_RECORD, .shape = &gathering_shape,
     .help = "With `seconds`, its actions are [gathering](crafting.md#nodes), and repeat by "
             "themselves."},
};

Extension gathering_extension = {EXTENSION(item_shape, Gathering, item_gathering_fields),
                                 .before = "worn"};

int64_t node_today(const World *world) {
    return calendar_hours(world) / HOURS_IN_DAY;
}

int32_t node_seam(const World *world, const Definition *room, const Definition *node) {
    const Formula *seam = item_gathering(node)->seam;
    Buffer place = {0};
    buffer_printf(&place, "%s %s %" PRId64, room->key, node->key, node_today(world));
    Random random = random_from_text(place.bytes);
    buffer_free(&place);
    return seam ? variables_evaluate(&(Variables){{0}}, seam, &random, 0, EFFECTIVENESS_LIMIT) : 0;
}

static void add_seam(const World *world, const char *template, const Definition *room,
                     const Definition *node, Buffer *out) {
    if (item_gathering(node)->seam) {
        const int32_t best = variables_evaluate(&(Variables){{0}}, item_gathering(node)->seam, NULL,
                                                0, EFFECTIVENESS_LIMIT);
        sentence_add(out, template, arg_capital(as_thing(node)->name), node_seam(world, room, node),
                     best, as_thing(room)->name);
    }
}

static void add_elsewhere(const Call *call, Buffer *out) {
    const Definition *here = call->actor->holder->definition;
    const References rooms = content_in_area(call->world->content, KIND_ROOM, here->area);
    EACH (room, rooms) {
        EACH (spawn, as_room(*room)->spawns) {
            if (spawn->which == SPAWN_ITEM && *room != here && item_gathering(spawn->item)->seam &&
                could_see_such(call->actor, spawn->item) &&
                chart_has(call->world, call->actor, *room)) {
                add_seam(call->world, N_("  $1, at $4: $2 of $3.\n"), *room, spawn->item, out);
            }
        }
    }
}

static void prospect(const Call *call) {
    Buffer screen = {0};
    Buffer elsewhere = {0};
    if (!command_can_see(call)) {
        return;
    }
    EACH_HELD (item, holding_items(call->actor->holder, COLLECTION_CARRIED)) {
        if (can_know_of(call->actor, item)) {
            add_seam(call->world, N_("$1 runs at $2 today, of a best of $3.\n"),
                     call->actor->holder->definition, item->definition, &screen);
        }
    }
    if (screen.length == 0) {
        sentence_add(&screen, "There is nothing here whose quality changes from day to day.\n");
    }
    add_elsewhere(call, &elsewhere);
    if (elsewhere.length > 0) {
        sentence_add(&screen, "By the signs, where else you have been in this area:\n$1",
                     &elsewhere);
    }
    buffer_free(&elsewhere);
    notify_screen(call->actor, &screen);
}

const Command command_prospect = {
    .name = "prospect",
    .summary =
        N_("Judge how good today's gathering is, here and where else you have been in this area."),
    .run = prospect,
    .peaceful = true,
    .acting = ACTING_AT_HOME,
};
