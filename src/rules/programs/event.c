#include "rules/programs/event.h"

#include "features/feature.h"
#include "rules/programs/program.h"
#include "world/beings/character.h"
#include "world/items/holding.h"
#include "world/perception.h"
#include "world/time/cost.h"

static const Program *program_of(const Entity *entity, EventKind kind, bool before) {
    return entity && entity->definition ? thing_program(entity->definition, kind, before) : NULL;
}

static void add_call(ProgramCall **calls, Entity *self, const Event *event, bool before) {
    const Program *program = program_of(self, event->kind, before);
    if (program) {
        arrput(*calls, ((ProgramCall){program->code, program->key, self, .event = *event}));
    }
}

// Whether something that merely is in a room may forbid acts there. Another area's may only if this
// one has spawned it, so that a builder cannot bar a way that is not theirs.
static bool may_forbid(const Entity *entity, const Entity *room, const Program *program) {
    const Definition *area = room->definition->area;
    const Definition *author = program->code->from->area;
    if (!author || author == area || entity->definition->area == area) {
        return true;
    }
    if (is_mobile(entity)) {
        return entity->being.home && entity->being.home->definition->area == area;
    }
    EACH (spawn, as_room(room->definition)->spawns) {
        if (spawn->item == entity->definition) {
            return true;
        }
    }
    return false;
}

// A mobile does not react to the coming and going of someone whom it has not noticed.
static bool notices(const Entity *onlooker, const Event *event) {
    const bool step = event->kind == EVENT_ENTER || event->kind == EVENT_LEAVE;
    return !step || !is_mobile(onlooker) ||
           (can_know_of(onlooker, event->actor) && can_notice_steps(onlooker, event->actor));
}

static void add_onlooker(ProgramCall **calls, Entity *self, const Event *event, bool before) {
    const Program *program = program_of(self, event->kind, before);
    if (program && (before ? may_forbid(self, event->room, program) : notices(self, event))) {
        add_call(calls, self, event, before);
    }
}

// Returns an array of calls: for those concerned, the room and, for a public act, what is in it.
static ProgramCall *calls_for(const Event *event, bool before) {
    const EventKind kind = event->kind;
    const bool is_public =
        kind == EVENT_ENTER || kind == EVENT_LEAVE || kind == EVENT_SPEECH || kind == EVENT_CRAFT;
    ProgramCall *calls = NULL;
    if ((kind == EVENT_ENTER || kind == EVENT_LEAVE) && character_hides_from(event->actor, NULL)) {
        return NULL;
    }
    add_call(&calls, event->item, event, before);
    add_call(&calls, kind == EVENT_USE ? NULL : event->target, event, before);
    add_call(&calls, event->room, event, before);
    if (is_public) {
        EACH_HELD (being, event->room->beings) {
            add_onlooker(&calls, being, event, before);
        }
        const Definition *without = NULL; // like items mostly lie together
        EACH_HELD (item, holding_items(event->room, COLLECTION_CARRIED)) {
            if (item->definition == without || !program_of(item, kind, before)) {
                without = item->definition;
            } else if (item != event->item) {
                add_onlooker(&calls, item, event, before);
            }
        }
    }
    return calls;
}

bool event_is_allowed(World *world, const Event *event) {
    ProgramCall *calls = calls_for(event, true);
    bool allowed = true;
    EACH_IN (call, calls) {
        allowed = allowed && program_permits(world, call);
    }
    arrfree(calls);
    EACH_FEATURE (feature, may_happen) {
        allowed = allowed && feature->may_happen(world, event);
    }
    return allowed;
}

void event_happened(World *world, const Event *event) {
    ProgramCall *calls = calls_for(event, false);
    FEATURES_CALL(happened, world, event);
    EACH_IN (call, calls) {
        program_queue(world, *call);
    }
    arrfree(calls);
}

size_t event_count_programs(const Event *event) {
    ProgramCall *before = calls_for(event, true);
    ProgramCall *after = calls_for(event, false);
    const size_t count = arrlenu(before) + arrlenu(after);
    arrfree(before);
    arrfree(after);
    return count;
}

static void pulse(World *world, void *subject) {
    Entity *entity = subject;
    Entity *room = entity_room(entity);
    const Program *program = program_of(entity, EVENT_TIMER, false);
    if (program && room && !holding_is_put_away(entity) && !entity_is_dormant(room) &&
        activity_is_awake(world, room->definition) &&
        !cost_puts_off(world, program->code->from->area, entity->pulse)) {
        const Event event = {EVENT_TIMER, .room = room};
        program_queue(world, (ProgramCall){program->code, program->key, entity, .event = event});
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
