// Finding out who is about.
#include "commands/table.h"
#include "rules/rooms/draft.h"
#include "rules/rooms/path.h"
#include "rules/sight/sight.h"
#include "world/beings/character.h"
#include "world/beings/traits.h"
#include "world/perception.h"
#include "world/rooms/instance.h"
#include "world/rooms/room.h"

enum { MOST_NAMED = 10 };

// Lists beings by name, with a count for neighbours that are alike.
static void add_names(Entity *const *beings, Phrases *names) {
    size_t named = 0;
    while (named < arrlenu(beings) && names->count < MOST_NAMED) {
        const Entity *first = beings[named];
        const size_t before = named++;
        while (named < arrlenu(beings) && first->definition &&
               beings[named]->definition == first->definition &&
               entity_name(beings[named]) == entity_name(first)) {
            named++;
        }
        sentence_add(phrases_next(names), "$1", arg_counted(entity_name(first), named - before));
    }
    if (named < arrlenu(beings)) {
        sentence_add(phrases_next(names), "$1 more", arrlenu(beings) - named);
    }
}

static bool is_dark_beyond(const Call *call, const Exit *exit) {
    return definition_exists(exit->to) && !draft_bars(call->actor, exit->to) &&
           room_door_state(call->actor->holder, exit) == DOOR_OPEN &&
           !can_see(call->actor, room_entity(call->world, exit->to));
}

static void scan(const Call *call) {
    Buffer screen = {0};
    EACH_SEEN_EXIT (exit, call->actor, call->actor->holder->definition) {
        Entity **beings = target_beyond(call->world, call->actor, exit);
        Phrases names = {0};
        add_names(beings, &names);
        if (is_dark_beyond(call, exit)) {
            sentence_add(phrases_next(&names), "too dark to see");
        }
        if (names.count > 0) {
            sentence_add(&screen, "$1: $2.\n", arg_capital(exit->key), &names);
        }
        arrfree(beings);
    }
    buffer_add(&screen, screen.length ? "" : translate("You see nobody in the rooms about you."));
    notify_screen(call->actor, &screen);
}

const Command command_scan = {
    .name = "scan",
    .summary = N_("See who is in the next rooms, where the way is open and there is light."),
    .run = scan,
    .acting = ACTING_ANYWHERE,
};

// Returns an array of the players in the actor's area or instance, and if `everyone` the mobiles.
static Entity **beings_in_area(const Call *call, bool everyone) {
    const Definition *here = call->actor->holder->definition;
    const References rooms = content_in_area(call->world->content, KIND_ROOM, here->area);
    Observer observer = observer_of(call->actor);
    Entity **beings = NULL;
    for (size_t i = 0; i < (here->instance ? arrlenu(here->instance->rooms) : rooms.count); i++) {
        const Entity *room =
            here->instance ? here->instance->rooms[i] : room_find(call->world, rooms.at[i]);
        EACH_HELD (being, room ? room->beings : (Held){0}) {
            if ((everyone || is_character(being)) && perceive(&observer, being) == PERCEIVED_SEEN) {
                arrput(beings, being);
            }
        }
    }
    return beings;
}

static void add_whereabouts(const Entity *viewer, const Entity *being, const Waypoint *survey,
                            Buffer *out) {
    const Waypoint *place = path_find(survey, being->holder);
    buffer_printf(out, "  %s: %s", translated_name(being),
                  translate(sight_room_name(viewer, being->holder)));
    if (place) {
        buffer_add(out, " (");
        path_add_route(survey, place, out);
        buffer_add(out, ")");
    }
    buffer_add_byte(out, '\n');
}

static void where(const Call *call) {
    Selector selector;
    const bool named = selector_parse(call->argument, &selector, &(Error){{0}}) && *selector.words;
    Entity **beings = beings_in_area(call, named);
    Waypoint *survey = named ? path_survey_area(call->world, call->actor) : NULL;
    Buffer screen = {0};
    if (named) {
        selector.count = SIZE_MAX;
        target_filter(call, &selector, beings, NULL);
    }
    Buffer title = {0};
    instance_add_title(call->actor->holder, &title);
    sentence_add(&screen,
                 arrlenu(beings) > 0 ? N_("In $1:\n") : N_("In $1 there is nobody of that name.\n"),
                 arg_taken(&title));
    for (size_t i = 0; i < arrlenu(beings) && (!named || i < MOST_NAMED); i++) {
        add_whereabouts(call->actor, beings[i], survey, &screen);
    }
    notify_screen(call->actor, &screen);
    arrfree(survey);
    arrfree(beings);
}

const Command command_where = {
    .name = "where",
    .usage = "[SOMEONE]",
    .summary = N_("List the players in this area, or find the way to someone in it."),
    .run = where,
};
