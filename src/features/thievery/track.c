// Finding which way leads to someone, by a search outwards through the exits.
#include "steal.h"

#include "base/text.h"
#include "commands/naming/anywhere.h"
#include "rules/effects/effect.h"
#include "rules/rooms/draft.h"
#include "rules/rooms/entry.h"
#include "rules/rooms/path.h"
#include "world/beings/character.h"
#include "world/beings/traits.h"
#include "world/message.h"
#include "world/perception.h"

typedef struct Step {
    const Definition *room;
    const Exit *first; // of the way that leads to it; NULL for the tracker's own room
    int32_t distance;
} Step;

// Sets a table of those whom the words name and who leave tracks, by the address of their room.
static void find_targets(World *world, const Entity *tracker, const char *words, IdTable *rooms) {
    Entity **beings = NULL;
    Entity **players = characters_in_game(world);
    EACH_IN (player, players) {
        if (text_equal(entity_name(*player), words) && can_know_of(tracker, *player)) {
            arrput(beings, *player);
        }
    }
    arrfree(players);
    if (!beings) {
        beings = anywhere_find(world, KIND_MOBILE, words, false);
    }
    EACH_IN (being, beings) {
        if (can_know_of(tracker, *being) && !traits_have(*being, TRAIT_NO_TRACK)) {
            id_table_put(rooms, (uintptr_t)(*being)->holder->definition, *being);
        }
    }
    arrfree(beings);
}

static bool can_track_through(const Entity *tracker, const Definition *room, const Exit *exit) {
    return definition_exists(exit->to) && !draft_hides(tracker, exit->to) &&
           !entry_is_deadly(exit->to) && !(as_room(exit->to)->flags & ROOM_NO_TRACK) &&
           known_exit(tracker, room, exit->key);
}

// Returns the step at the nearest of the rooms; zeroed if none is within `range`.
static Step search(const Entity *tracker, const IdTable *rooms, int32_t range) {
    Step *steps = NULL;
    IdTable seen = {0};
    Step found = {0};
    arrput(steps, ((Step){.room = tracker->holder->definition}));
    id_table_put(&seen, (uintptr_t)steps[0].room, &seen);
    for (size_t i = 0; !found.room && i < arrlenu(steps) && i < SURVEY_LIMIT; i++) {
        const Step step = steps[i];
        if (id_table_get(rooms, (uintptr_t)step.room)) {
            found = step;
        }
        EACH (exit, as_room(step.room)->exits) {
            if (step.distance < range && !id_table_get(&seen, (uintptr_t)exit->to) &&
                can_track_through(tracker, step.room, exit)) {
                id_table_put(&seen, (uintptr_t)exit->to, &seen);
                arrput(steps,
                       ((Step){exit->to, step.first ? step.first : exit, step.distance + 1}));
            }
        }
    }
    arrfree(steps);
    id_table_free(&seen);
    return found;
}

static bool can_track(const Effect *effect, const EffectContext *context) {
    (void)effect;
    if (!context->aim.words) {
        return refuse(context->user, "Name whom you mean to track.");
    }
    return true;
}

static void run_track(const Effect *effect, const EffectContext *context) {
    const Entity *tracker = context->user;
    IdTable rooms = {0};
    if (context->aim.words && !(as_room(tracker->holder->definition)->flags & ROOM_NO_TRACK)) {
        find_targets(context->world, tracker, context->aim.words, &rooms);
    }
    const int32_t range =
        variables_evaluate(&context->variables, effect->amount, context->random, 0, SURVEY_LIMIT);
    const Step found = id_table_count(&rooms) > 0 ? search(tracker, &rooms, range) : (Step){0};
    if (found.room) {
        const Entity *target = id_table_get(&rooms, (uintptr_t)found.room);
        notify(tracker,
               found.first ? N_("The trail of $1 leads this way: $2.") : N_("$1 is right here."),
               arg_name(target), found.first ? found.first->key : "");
    } else {
        notify(tracker, "You find no such trail.");
    }
    id_table_free(&rooms);
}

const EffectType effect_track = {
    {"track", offsetof(Effect, amount), VALUE_FORMULA,
     .help = N_("With the aim `words`, tells which exit leads to the nearest who is so called, "
                "within this many rooms.")},
    .run = run_track,
    .label = N_("follows a trail for up to $1 rooms"),
    .can_begin = can_track,
};
