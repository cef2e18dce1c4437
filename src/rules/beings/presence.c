#include "rules/beings/presence.h"

#include "features/feature.h"
#include "rules/beings/experience.h"
#include "rules/beings/group.h"
#include "rules/beings/tick.h"
#include "rules/effects/affect.h"
#include "rules/programs/event.h"
#include "rules/rooms/activity.h"
#include "rules/rooms/draft.h"
#include "rules/rooms/movement.h"
#include "rules/sight/sight.h"
#include "world/beings/chart.h"
#include "world/message.h"
#include "world/rooms/room.h"
#include "world/storage/report.h"

static bool is_barred(const Entity *character) {
    return !character->holder || entity_is_dormant(character->holder) ||
           draft_bars(character, character->holder->definition);
}

static void start_timers(World *world, Entity *character) {
    event_start_timer(world, character);
    tick_start(world);
    EACH_IN (affect, character->being.affects) {
        affect->acted_at = world->now;
    }
    affects_wake(world, character);
    FEATURES_CALL(logged_in, world, character);
}

static void arrive(World *world, Entity *character) {
    Entity *room = character->holder;
    if (!room && *world->content->rules->welcome) {
        notify(character, "$1\n\n", world->content->rules->welcome);
    } else if (room && is_barred(character)) {
        notify(character, "The place where you were is gone, and you find yourself elsewhere.\n\n");
    }
    if (!room || is_barred(character)) {
        room = room_entity(world, world_start_room(world));
    } else if (character->being.character->instance_gone) {
        notify(character, "The place where you were has closed, and you stand at the way in.\n\n");
    }
    character->being.character->instance_gone = false;
    activity_near(world, room);
    draft_cross(world, character, room->definition);
    entity_move(world, character, room, MARK_NOW);
    chart_note(world, character);
    character_note_seen(world, character);
    message_to_others(&(Message){N_("$n has entered the game."), .actor = character});
    start_timers(world, character);
}

static void tell_of_set_aside(const World *world, const Entity *character) {
    if (character_role(character) > ROLE_PLAYER &&
        json_object_size(registry_entries(world, REGISTER_SET_ASIDE)) > 0) {
        notify(character, "A timer or a program is set aside; see 'health'.");
    }
}

static void welcome(World *world, Entity *newcomer) {
    report_premium(world, content_find(world->content, KIND_RULES, NULL, "game"), newcomer,
                   world->content->rules->money);
    bool guided = false;
    EACH_FEATURE (feature, guide_newcomer) {
        guided |= feature->guide_newcomer(world, newcomer);
    }
    if (!guided) {
        experience_tell_points(world, newcomer);
    }
}

void presence_enter(World *world, Entity *character, Listener *listener) {
    const bool newcomer = !character->holder;
    const bool arrives = !character->listed;
    const bool played = character->being.character->listener;
    notify(character, "You have logged in from somewhere else, so this connection is closing.");
    character_set_listener(character, listener);
    character->being.character->editor = (EditorSession){0};
    character->being.character->snooped = 0;
    character->being.character->confirmation.asked = false;
    timer_cancel(world, &character->timer);
    if (arrives) {
        arrive(world, character);
    } else if (played) {
        notify(character, "You take over from your other connection.\n\n");
    } else {
        notify(character, "You reconnect, and pick up where you left off.\n\n");
        message_to_others(&(Message){N_("$n has reconnected."), .actor = character});
    }
    sight_room(world, character, false);
    FEATURES_CALL(arrived, world, character);
    if (character->being.character->text_edit.subject) {
        notify(character, "You have a text that you did not finish; 'resume' goes back to it.");
    }
    if (newcomer) {
        welcome(world, character);
    }
    FEATURES_CALL(greet, world, character);
    tell_of_set_aside(world, character);
    if (arrives) {
        event_happened(world, &(Event){EVENT_LOGIN, character, .room = character->holder});
    }
}

void presence_resume(World *world, Entity *character, Listener *listener) {
    if (character->listed || is_barred(character)) {
        presence_enter(world, character, listener);
        return;
    }
    character_set_listener(character, listener);
    character->being.character->instance_gone = false;
    character_return(character);
    activity_near(world, character->holder);
    draft_cross(world, character, character->holder->definition);
    start_timers(world, character);
    tell_of_set_aside(world, character);
}

static Entity *find_in_room(const World *world, const Entity *character, EntityId id) {
    Entity *entity = entity_find(world, id);
    const bool here = entity && entity->listed && entity->holder == character->holder;
    return here && !entity_is_dormant(entity) ? entity : NULL;
}

void presence_resume_posture(World *world, Entity *character, const Being *was) {
    Being *being = &character->being;
    const Entity *leader = entity_find(world, was->leader);
    Entity *foe = find_in_room(world, character, was->foe);
    being->leader = leader && leader->listed ? leader->id : 0;
    being->grouped = being->leader && was->grouped;
    if (!being->foe) {
        being->posture = was->posture;
        being->furniture = find_in_room(world, character, was->furniture) ? was->furniture : 0;
    }
    if (foe && !attack_objection(world, character, foe)) {
        FEATURES_CALL(resume_fight, world, character, foe);
    }
    // Once for each room, however many are in it.
    const Entity *first = character->holder->beings.first;
    while (!is_character(first)) {
        first = first->next;
    }
    if (first == character) {
        FEATURES_CALL(arrived, world, character);
    }
}

void presence_leave(World *world, Entity *character) {
    FEATURES_CALL(leaving, world, character);
    group_leave_game(world, character);
    Being *being = &character->being;
    being->posture = POSTURE_STANDING;
    being->furniture = being->came_from = 0;
    being->passing = false;
    FEATURES_CALL(logged_out, world, character);
    message_to_others(&(Message){N_("$n has left the game."), .actor = character});
    character_note_seen(world, character);
    character_close(world, character);
}

// Dropping the link is no way out of a fight.
static void give_up_waiting(World *world, void *subject) {
    Entity *character = subject;
    if (character->being.foe) {
        timer_set(world, &character->timer, world->now + SECONDS(1), give_up_waiting, character);
    } else {
        presence_leave(world, character);
    }
}

void presence_lose_link(World *world, Entity *character, Milliseconds linkdead_limit) {
    character_set_listener(character, NULL);
    message_to_others(&(Message){N_("$n has lost their link."), .actor = character});
    FEATURES_CALL(interrupted, world, character);
    timer_set(world, &character->timer, world->now + linkdead_limit, give_up_waiting, character);
}

void presence_evacuate(World *world, const Definition *refuge) {
    Entity **characters = characters_in_game(world);
    EACH_IN (character, characters) {
        if (is_barred(*character) && (*character)->holder->definition != world_start_room(world)) {
            notify(*character, "The place where you were is gone.");
            movement_teleport(world, *character,
                              refuge && !draft_bars(*character, refuge) ? refuge
                                                                        : world_start_room(world));
        }
        draft_cross(world, *character, (*character)->holder->definition);
        activity_near(world, (*character)->holder);
    }
    arrfree(characters);
}

void presence_after_reload(World *world) {
    FEATURES_CALL(content_changed, world);
    activity_refresh(world);
    presence_evacuate(world, NULL);
}
