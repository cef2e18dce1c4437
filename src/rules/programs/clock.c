// The programs that time sets off: `timer` and `hour`.
#include "features/feature.h"
#include "rules/programs/event.h"
#include "rules/programs/program.h"
#include "world/beings/character.h"
#include "world/items/holding.h"
#include "world/rooms/calendar.h"
#include "world/rooms/instance.h"
#include "world/rooms/room.h"
#include "world/time/cost.h"

#include <sys/param.h>

// One timer serves all of an owner's `timer` programs, each of which counts from when it began.
typedef struct Pulse {
    Timer timer;
    Milliseconds began;
    Milliseconds last;
    const Definition *scope; // the area or the rules; NULL for an entity's
} Pulse;

// Those of areas and of the game, by the address of the definition.
static const Component pulses_component = {.table.size = sizeof(IdTable)};

static Milliseconds due_after(const Pulse *pulse, const Program *program, Milliseconds time) {
    const Milliseconds every = SECONDS(program->every);
    return pulse->began + ((time - pulse->began) / every + 1) * every;
}

// When the next of a definition's programs is due; or NEVER.
static Milliseconds next_due(const World *world, Pulse *pulse, const Definition *definition,
                             bool running) {
    Milliseconds due = NEVER;
    if (!running) {
        pulse->began = pulse->last = world->now;
    }
    const Programs programs = programs_of(definition);
    EACH (program, programs) {
        if (program_is_for(program, EVENT_TIMER, false)) {
            due = MIN(due, due_after(pulse, program, world->now));
        }
    }
    return due;
}

static void queue_due(World *world, Pulse *pulse, const Definition *definition, Entity *self) {
    const Event event = {EVENT_TIMER, .room = self ? entity_room(self) : NULL};
    const Programs programs = programs_of(definition);
    ProgramCall call;
    EACH (program, programs) {
        if (program_is_for(program, EVENT_TIMER, false) &&
            due_after(pulse, program, pulse->last) <= world->now &&
            event_call(world, program, self, &event, &call)) {
            program_queue(world, call);
        }
    }
    pulse->last = world->now;
}

static bool is_in_play(World *world, Entity *entity) {
    const Entity *room = entity_room(entity);
    return room && !holding_is_put_away(entity) && !entity_is_dormant(room) &&
           activity_is_awake(world, room->definition);
}

static bool scope_is_awake(World *world, const Definition *scope) {
    return scope->kind == KIND_AREA ? activity_is_awake(world, scope)
                                    : timer_is_set(&world->next_tick);
}

static void pulse(World *world, void *subject) {
    Entity *entity = subject;
    const Program *program = thing_program(entity->definition, EVENT_TIMER, false);
    if (program && is_in_play(world, entity) && !cost_puts_off(world, program->code->from->area)) {
        queue_due(world, (Pulse *)entity->pulse, entity->definition, entity);
        timer_set(world, entity->pulse,
                  next_due(world, (Pulse *)entity->pulse, entity->definition, true), pulse, entity);
    }
}

void event_start_timer(World *world, Entity *entity) {
    EACH_ITEM (item, entity) {
        event_start_timer(world, item);
    }
    if (is_item(entity) && (entity->item.condition.expires_at || entity->item.affects)) {
        FEATURES_CALL(item_woke, world, entity);
    }
    if (!entity->definition || !thing_program(entity->definition, EVENT_TIMER, false) ||
        entity->destroyed) {
        return;
    }
    if (!entity->pulse) {
        entity->pulse = memory_allocate(sizeof(Pulse));
    }
    const bool running = timer_is_set(entity->pulse);
    const Milliseconds due = next_due(world, (Pulse *)entity->pulse, entity->definition, running);
    if (!running || entity->pulse->due > due) {
        timer_set(world, entity->pulse, due, pulse, entity);
    }
}

static void pulse_scope(World *world, void *subject) {
    Pulse *own = subject;
    if (thing_program(own->scope, EVENT_TIMER, false) && scope_is_awake(world, own->scope) &&
        !cost_puts_off(world, own->scope->area)) {
        queue_due(world, own, own->scope, NULL);
        timer_set(world, &own->timer, next_due(world, own, own->scope, true), pulse_scope, own);
    }
}

void event_start_scope_timer(World *world, const Definition *scope) {
    if (!scope || !thing_program(scope, EVENT_TIMER, false)) {
        return;
    }
    IdTable *pulses = world_component_use(world, &pulses_component);
    Pulse *own = id_table_get(pulses, (uintptr_t)scope);
    if (!own) {
        own = memory_allocate(sizeof *own);
        own->scope = scope;
        id_table_put(pulses, (uintptr_t)scope, own);
    }
    const bool running = timer_is_set(&own->timer);
    const Milliseconds due = next_due(world, own, scope, running);
    if (!running || own->timer.due > due) {
        timer_set(world, &own->timer, due, pulse_scope, own);
    }
}

void event_free_timers(World *world) {
    IdTable *pulses = world_component_use(world, &pulses_component);
    EACH_OF (entry, pulses->entries, id_table_count(pulses)) {
        timer_cancel(world, entry->value);
        free(entry->value);
    }
    id_table_free(pulses);
}

static void queue_hour(World *world, const Definition *definition, Entity *self) {
    const Event event = {EVENT_HOUR, .room = self ? entity_room(self) : NULL};
    const Programs programs = programs_of(definition);
    ProgramCall call;
    EACH (program, programs) {
        if (program_is_for(program, EVENT_HOUR, false) &&
            (program->at < 0 || program->at == calendar_hours(world) % HOURS_IN_DAY) &&
            event_call(world, program, self, &event, &call)) {
            program_queue(world, call);
        }
    }
}

static void queue_hour_programs(World *world, const Definition *definition) {
    if (definition->kind == KIND_ROOM) {
        if (activity_is_awake(world, definition)) {
            queue_hour(world, definition, room_entity(world, definition));
        }
    } else if (!definition->kind->types) {
        if (definition->kind == KIND_RULES || scope_is_awake(world, definition)) {
            queue_hour(world, definition, NULL);
        }
    } else {
        Entity **entities = entities_of(world, definition);
        EACH_IN (entity, entities) {
            if (is_in_play(world, *entity)) {
                queue_hour(world, definition, *entity);
            }
        }
        arrfree(entities);
    }
}

void event_strike_hour(World *world) {
    const Kind kinds[] = {KIND_RULES, KIND_AREA, KIND_ROOM, KIND_MOBILE, KIND_ITEM};
    EACH_OF (kind, kinds, COUNT_OF(kinds)) {
        EACH_IN (definition, content_all(world->content, *kind)) {
            if (thing_program(*definition, EVENT_HOUR, false)) {
                queue_hour_programs(world, *definition);
            }
        }
    }
    EACH_IN (instance, world->instances) {
        EACH_IN (room, (*instance)->rooms) {
            if (thing_program((*room)->definition, EVENT_HOUR, false)) {
                queue_hour_programs(world, (*room)->definition);
            }
        }
    }
}
