#include "rules/presence.h"

#include "rules/activity.h"
#include "rules/affliction.h"
#include "rules/battle.h"
#include "rules/corpse.h"
#include "rules/draft.h"
#include "rules/dungeon.h"
#include "rules/event.h"
#include "rules/fight.h"
#include "rules/group.h"
#include "rules/growth.h"
#include "rules/mail.h"
#include "rules/market.h"
#include "rules/movement.h"
#include "rules/nursery.h"
#include "rules/personality.h"
#include "rules/sight.h"
#include "rules/tick.h"
#include "rules/trade.h"
#include "rules/tutorial.h"
#include "world/chart.h"
#include "world/holding.h"
#include "world/report.h"
#include "world/room.h"

static void announce(const Entity *character, const char *template) {
    message_to_others(&(Message){template, .actor = character});
}

static bool is_barred(const Entity *character) {
    return !character->holder || entity_is_dormant(character->holder) ||
           draft_bars(character, character->holder->definition);
}

static void wake_up(World *world, Entity *character) {
    EACH_ITEM(item, character) {
        event_start_timer(world, item);
    }
    tick_start(world);
    EACH_IN (affect, character->being.affects) {
        affect->acted_at = world->now;
    }
    afflictions_wake(world, character);
    battle_recover(world, character);
    nursery_stir(world, character);
}

static void arrive(World *world, Entity *character) {
    Entity *room = character->holder;
    if (!room && *world->content->rules->welcome) {
        notify(character, "%s\n\n", world->content->rules->welcome);
    } else if (room && is_barred(character)) {
        notify(character, "The place where you were is gone, and you find yourself elsewhere.\n\n");
    }
    if (character->being.character->turned_out && !is_barred(character)) {
        notify(character,
               "The passages where you were have closed, and you stand at the way in.\n\n");
    }
    character->being.character->turned_out = false;
    if (is_barred(character)) {
        room = room_entity(world, world_start_room(world));
    }
    activity_near(world, room);
    draft_cross(world, character, room->definition);
    entity_move(world, character, room, MARK_NOW);
    chart_note(world, character);
    character_note_seen(world, character);
    announce(character, "$n has entered the game.");
    wake_up(world, character);
}

static void tell_of_set_aside(const World *world, const Entity *character) {
    if (character_role(character) > ROLE_PLAYER &&
        json_object_size(world->registers[REGISTER_SET_ASIDE]) > 0) {
        notify(character, "A timer or a program is set aside; see 'health'.");
    }
}

void presence_enter(World *world, Entity *character, Listener *listener) {
    const bool newcomer = !character->holder;
    const bool played = character->being.character->listener;
    notify(character, "You have logged in from somewhere else, so this connection is closing.");
    character_set_listener(character, listener);
    character->being.character->editor = (EditorSession){0};
    character->being.character->snooped = 0;
    character->being.character->confirmation.asked = false;
    timer_cancel(world, &character->timer);
    if (!character->listed) {
        arrive(world, character);
    } else if (played) {
        notify(character, "You take over from your other connection.\n\n");
    } else {
        notify(character, "You reconnect, and pick up where you left off.\n\n");
        announce(character, "$n has reconnected.");
    }
    sight_room(world, character, false);
    personality_notice(world, character->holder);
    if (character->being.character->text_edit.subject) {
        notify(character, "You have a text that you did not finish; 'resume' goes back to it.");
    }
    if (newcomer) {
        report_premium(world, content_find(world->content, KIND_RULES, NULL, "game"), character,
                       world->content->rules->money);
        tutorial_begin(world, character);
    }
    if (newcomer && !character->being.character->preferences.in_tutorial) {
        growth_tell_points(world, character);
    }
    mail_remind(character);
    tutorial_show(world, character);
    tell_of_set_aside(world, character);
}

void presence_resume(World *world, Entity *character, Listener *listener) {
    if (character->listed || is_barred(character)) {
        presence_enter(world, character, listener);
        return;
    }
    character_set_listener(character, listener);
    character->being.character->turned_out = false;
    character_return(character);
    activity_near(world, character->holder);
    draft_cross(world, character, character->holder->definition);
    wake_up(world, character);
    tell_of_set_aside(world, character);
}

static Entity *beside(const World *world, const Entity *character, EntityId id) {
    Entity *entity = entity_find(world, id);
    return entity && entity->listed && entity->holder == character->holder &&
                   !entity_is_dormant(entity)
               ? entity
               : NULL;
}

void presence_resume_bearing(World *world, Entity *character, const Bearing *was) {
    Bearing *bearing = &character->being.bearing;
    const Entity *leader = entity_find(world, was->leader);
    Entity *foe = beside(world, character, was->foe);
    bearing->leader = leader && leader->listed ? leader->id : 0;
    bearing->grouped = bearing->leader && was->grouped;
    if (!bearing->foe) {
        bearing->posture = was->posture;
        bearing->furniture = beside(world, character, was->furniture) ? was->furniture : 0;
    }
    if (foe && !fight_objection(world, character, foe)) {
        fight_engage(world, character, foe);
    }
    // Once for each room, however many are in it.
    const Entity *first = character->holder->beings.first;
    while (first->kind != ENTITY_CHARACTER) {
        first = first->next;
    }
    if (first == character) {
        personality_notice(world, character->holder);
    }
}

void presence_leave(World *world, Entity *character) {
    battle_leave(world, character);
    trade_end(world, character);
    fight_leave(world, character);
    group_part(world, character);
    character->being.bearing = (Bearing){.arrivals = character->being.bearing.arrivals};
    announce(character, "$n has left the game.");
    character_note_seen(world, character);
    character_close(world, character);
}

void presence_delete(World *world, Entity *character) {
    Entity **corpses = corpses_of(world, character);
    EACH_IN (corpse, corpses) {
        entity_destroy(world, *corpse);
    }
    arrfree(corpses);
    mail_return_all(world, character);
    markets_forget(world, character);
    character_delete(world, character);
}

// Dropping the link is no way out of a fight.
static void give_up_waiting(World *world, void *subject) {
    Entity *character = subject;
    if (character->being.bearing.foe) {
        timer_set(world, &character->timer, world->now + SECONDS(1), give_up_waiting, character);
    } else {
        presence_leave(world, character);
    }
}

void presence_lose_link(World *world, Entity *character, Milliseconds linger) {
    character_set_listener(character, NULL);
    announce(character, "$n has lost their link.");
    trade_end(world, character);
    timer_set(world, &character->timer, world->now + linger, give_up_waiting, character);
}

void presence_settle(World *world, const Definition *refuge) {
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
    dungeons_settle(world);
    activity_refresh(world);
    presence_settle(world, NULL);
}
