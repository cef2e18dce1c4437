// Looking at the room, at what is in it, at its exits and at the sky.
#include "base/styled.h"
#include "commands/items/goods.h"
#include "features/feature.h"
#include "rules/items/container.h"
#include "rules/items/liquid.h"
#include "rules/sight/sight.h"
#include "world/perception.h"
#include "world/rooms/calendar.h"
#include "world/rooms/room.h"

#include <string.h>

// What the actor sees an open exit to lead to.
static const char *destination_seen(const Call *call, const Exit *exit) {
    if (!room_exit_destination(exit)) {
        return N_("Nowhere");
    }
    const Entity *lit = exit->to ? room_entity(call->world, exit->to) : call->actor->holder;
    return can_see(call->actor, lit) ? room_exit_destination(exit) : N_("Darkness");
}

static void look_along(const Call *call, const Exit *exit) {
    const Entity *actor = call->actor;
    const DoorState state = room_door_state(actor->holder, exit);
    if (*exit->description && can_see(actor, actor->holder)) {
        notify(actor, "$1", exit->description);
    } else if (state == DOOR_OPEN) {
        notify(actor, "That way: $1.",
               room_exit_destination(exit) ? destination_seen(call, exit) : N_("nothing"));
    }
    if (*exit->door) {
        notify(actor, state == DOOR_OPEN ? N_("The $1 is open.") : N_("The $1 is closed."),
               exit->door);
    }
}

// Shows a detail or an exit, if the text fits one better than it fits any item or being.
static bool look_at_scenery(const Call *call, const char *text) {
    Entity *actor = call->actor;
    Selector selector;
    const bool single = selector_parse(text, &selector, &(Error){{0}}) && selector.count <= 1;
    ExtraMatch detail = target_extra(call, text);
    if (!detail.extra && single && selector.name != selector.text) {
        detail = target_extra(call, selector.words);
    }
    const Fit entity_fit = target_fit(call, text, SCOPE_NEAR);
    Fit exit_fit = FIT_NONE;
    const Exit *exit = target_exit(actor, text, &exit_fit);

    const bool direction = direction_typed(text) != DIRECTION_NONE;
    if (exit && (direction || (exit_fit > entity_fit && exit_fit > detail.fit))) {
        look_along(call, exit);
    } else if (direction && detail.fit < FIT_WORDS) {
        notify(actor, "There is no way out in that direction.");
    } else if (detail.extra && detail.fit > entity_fit) {
        notify(actor, "$1", detail.extra->text);
    } else {
        return false;
    }
    return true;
}

static bool has_inside(const Call *call, const Entity *item) {
    (void)call;
    return container_is(item) || liquid_is_vessel(item);
}

static void look_inside(const Call *call, const char *text) {
    const Command *listing = goods_store_named(call, text);
    if (listing) {
        listing->run(call);
    } else if (!look_at_scenery(call, text)) {
        Entity *item = target_find_one(call, text, SCOPE_ITEMS, has_inside);
        if (item) {
            sight_inside(call->world, call->actor, item);
        }
    }
}

static void look(const Call *call) {
    const char *text = call->argument;
    static const char *const prepositions[] = {
        TYPED_("in"), TYPED_("inside"), TYPED_("into"),   TYPED_("at"),      TYPED_("on"),
        TYPED_("to"), TYPED_("under"),  TYPED_("behind"), TYPED_("through"), NULL};
    enum { LAST_INWARD = 2 };
    const char *rest = text;
    const int preposition = word_index(prepositions, call_next_word(call, &rest));
    if (preposition >= 0 && *rest) {
        text = rest;
        if (preposition <= LAST_INWARD) {
            look_inside(call, text);
            return;
        }
    }
    if (!*text || word_means(text, "around")) {
        sight_room(call->world, call->actor, false);
        return;
    }
    if (look_at_scenery(call, text)) {
        return;
    }
    EACH_FEATURE (feature, look_at) {
        if (feature->look_at(call, text)) {
            return;
        }
    }
    Entity *seen = target_find_one(call, text, SCOPE_NEAR, NULL);
    if (seen && call->command == &command_examine) {
        sight_examine(call->world, call->actor, seen);
    } else if (seen) {
        sight_entity(call->world, call->actor, seen);
    }
}

const Command command_look = {
    .name = "look",
    .usage = "[[at] THING | in CONTAINER | DIRECTION]",
    .summary = N_("See the room, or someone or something in it."),
    .run = look,
    .for_mobiles = true,
    .acting = ACTING_ANYWHERE,
};

const Command command_examine = {
    .name = "examine",
    .alias = "x",
    .usage = "THING",
    .summary = N_("Look closely: who made a thing, how good it is, and what it can do."),
    .run = look,
    .acting = ACTING_ANYWHERE,
};

static void list_exits(const Call *call) {
    enum { NAME_COLUMNS = 10 };
    const Entity *room = call->actor->holder;
    Buffer screen = {0};
    EACH_SEEN_EXIT (exit, call->actor, room->definition) {
        buffer_add(&screen, "  ");
        styled_add_padded(&screen, translate(exit->key), NAME_COLUMNS);
        if (room_door_state(room, exit) != DOOR_OPEN) {
            sentence_add(&screen, " The $1 is closed.\n", exit->door);
        } else {
            buffer_printf(&screen, " %s\n", translate(destination_seen(call, exit)));
        }
    }
    sentence_wrap(&screen, screen.length > 0 ? N_("Obvious exits:\n$1")
                                             : N_("There is no obvious way out."));
    notify_screen(call->actor, &screen);
}

const Command command_exits = {
    .name = "exits",
    .summary = N_("List the ways out, and where they lead."),
    .run = list_exits,
    .acting = ACTING_ANYWHERE,
};

static void tell_time(const Call *call) {
    const int hour = (int)(calendar_hours(call->world) % HOURS_IN_DAY);
    const char *time = calendar_is_night(call->world) ? N_("It is $1 o'clock at night.")
                       : hour < 12                    ? N_("It is $1 o'clock in the morning.")
                       : hour < 18                    ? N_("It is $1 o'clock in the afternoon.")
                                                      : N_("It is $1 o'clock in the evening.");
    if (hour % 12 == 0) {
        notify(call->actor, hour == 0 ? N_("It is midnight.") : N_("It is noon."));
    } else {
        notify(call->actor, time, hour % 12);
    }
}

const Command command_time = {
    .name = "time",
    .summary = N_("Tell the hour of the game's day."),
    .run = tell_time,
    .while_asleep = true,
    .acting = ACTING_ANYWHERE,
};

static void tell_weather(const Call *call) {
    const Weather *weather = calendar_weather(call->world, calendar_hours(call->world));
    if (!(as_room(call->actor->holder->definition)->flags & ROOM_OUTDOORS)) {
        notify(call->actor, "You can't see the sky from here.");
    } else {
        notify(call->actor,
               calendar_is_night(call->world) ? N_("It is night. $1") : N_("It is day. $1"),
               weather ? weather->description : "");
    }
}

const Command command_weather = {
    .name = "weather",
    .summary = N_("Look at the sky, if you are outdoors."),
    .run = tell_weather,
    .acting = ACTING_ANYWHERE,
};
