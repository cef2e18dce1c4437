#include "rules/event.h"

#include "rules/activity.h"
#include "rules/program.h"
#include "rules/quest.h"
#include "world/character.h"
#include "world/cost.h"
#include "world/holding.h"

static const Program *program_of(const Entity *entity, EventKind kind, bool before) {
    return entity && entity->definition ? thing_program(entity->definition, kind, before) : NULL;
}

static void add_cue(Cue **cues, Entity *self, const Event *event, bool before) {
    const Program *program = program_of(self, event->kind, before);
    if (program) {
        arrput(*cues, ((Cue){program->code, program->key, self, *event, .potency = 0}));
    }
}

// Whether something that merely is in a room has any say there. Another area's has only if this one
// has spawned it, so that a builder cannot bar a way that is not theirs.
static bool has_say(const Entity *entity, const Entity *room, const Program *program) {
    const Definition *area = room->definition->area;
    const Definition *author = program->code->from->area;
    if (!author || author == area || entity->definition->area == area) {
        return true;
    }
    if (entity->kind == ENTITY_MOBILE) {
        return entity->being.home && entity->being.home->definition->area == area;
    }
    EACH (spawn, as_room(room->definition)->spawns) {
        if (spawn->item == entity->definition) {
            return true;
        }
    }
    return false;
}

static void add_onlooker(Cue **cues, Entity *self, const Event *event, bool before) {
    const Program *program = program_of(self, event->kind, before);
    if (program && (!before || has_say(self, event->room, program))) {
        add_cue(cues, self, event, before);
    }
}

// An array: for those concerned, then for the room and, if anyone there would notice, what is in
// it.
static Cue *cues_for(const Event *event, bool before) {
    const EventKind kind = event->kind;
    const bool in_the_open =
        kind == EVENT_ENTER || kind == EVENT_LEAVE || kind == EVENT_SPEECH || kind == EVENT_CRAFT;
    Cue *cues = NULL;
    if ((kind == EVENT_ENTER || kind == EVENT_LEAVE) && character_hides_from(event->actor, NULL)) {
        return NULL;
    }
    add_cue(&cues, event->item, event, before);
    add_cue(&cues, kind == EVENT_USE ? NULL : event->target, event, before);
    add_cue(&cues, event->room, event, before);
    if (in_the_open) {
        EACH_HELD (being, event->room->beings) {
            add_onlooker(&cues, being, event, before);
        }
        const Definition *without = NULL; // like items mostly lie together
        EACH_HELD (item, holding_items(event->room, COLLECTION_CARRIED)) {
            if (item->definition == without || !program_of(item, kind, before)) {
                without = item->definition;
            } else if (item != event->item) {
                add_onlooker(&cues, item, event, before);
            }
        }
    }
    return cues;
}

bool event_is_allowed(World *world, const Event *event) {
    Cue *cues = cues_for(event, true);
    bool allowed = true;
    EACH_IN (cue, cues) {
        allowed = allowed && program_permits(world, cue);
    }
    arrfree(cues);
    return allowed && quests_allow(event);
}

void event_happened(World *world, const Event *event) {
    Cue *cues = cues_for(event, false);
    quests_notice(world, event);
    EACH_IN (cue, cues) {
        program_queue(world, *cue);
    }
    arrfree(cues);
}

size_t event_count_programs(const Event *event) {
    Cue *before = cues_for(event, true);
    Cue *after = cues_for(event, false);
    const size_t count = arrlenu(before) + arrlenu(after);
    arrfree(before);
    arrfree(after);
    return count;
}

static void pulse(World *world, void *subject) {
    Entity *entity = subject;
    Entity *room = entity_room(entity);
    const Program *program = program_of(entity, EVENT_TIMER, false);
    if (program && room && holding_keeper(entity)->kind != ENTITY_NOTE &&
        !entity_is_dormant(room) && activity_is_awake(world, room->definition) &&
        !cost_puts_off(world, program->code->from->area, entity->pulse)) {
        program_queue(
            world,
            (Cue){program->code, program->key, entity, {EVENT_TIMER, .room = room}, .potency = 0});
        event_start_timer(world, entity);
    }
}

void event_start_timer(World *world, Entity *entity) {
    const Program *program = program_of(entity, EVENT_TIMER, false);
    if (!program || entity->destroyed) {
        return;
    }
    if (!entity->pulse) {
        entity->pulse = memory_allocate(sizeof(Timer));
    }
    const Milliseconds due = world->now + SECONDS(program->every);
    if (!timer_is_set(entity->pulse) || entity->pulse->due > due) {
        timer_set(world, entity->pulse, due, pulse, entity);
    }
}
