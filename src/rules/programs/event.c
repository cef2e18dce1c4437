#include "rules/programs/event.h"

#include "base/language.h"
#include "base/styled.h"
#include "base/text.h"
#include "features/feature.h"
#include "rules/programs/program.h"
#include "world/beings/being.h"
#include "world/beings/character.h"
#include "world/items/holding.h"
#include "world/message.h"
#include "world/perception.h"
#include "world/rooms/room.h"
#include "world/world.h"

#include <string.h>

enum { PERCENT = 100 };

// One program that an event would set off.
typedef struct Triggered {
    const Program *program;
    Entity *self;
} Triggered;

typedef struct TriggerSearch {
    World *world;
    const Event *event;
    bool before;
    Triggered *triggered; // an array
} TriggerSearch;

// The events that any item or mobile has a program for. Few have, and a room may hold thousands.
typedef struct Wanted {
    uint64_t edition;   // of the content
    uint64_t events[2]; // after, and before
} Wanted;

static const Component wanted_component = {.table.size = sizeof(Wanted)};

static bool is_wanted(World *world, EventKind kind, bool before) {
    Wanted *wanted = world_component_use(world, &wanted_component);
    const Kind kinds[] = {KIND_ITEM, KIND_MOBILE};
    if (wanted->edition != world->content->edition) {
        *wanted = (Wanted){.edition = world->content->edition};
        EACH_OF (each, kinds, COUNT_OF(kinds)) {
            EACH_IN (definition, content_all(world->content, *each)) {
                EACH (program, as_thing(*definition)->programs) {
                    const size_t trigger = program_trigger(program->key);
                    wanted->events[trigger >= EVENT_COUNT] |= UINT64_C(1) << trigger % EVENT_COUNT;
                }
            }
        }
    }
    return wanted->events[before] >> kind & 1U;
}

static bool is_command_word(const Event *event, const char *word) {
    const size_t length = strlen(word);
    if (length > 0 && word[length - 1] == '*') {
        return strncasecmp(event->word, word, length - 1) == 0;
    }
    return text_equal(event->command, word);
}

static bool has_words(const Program *program, const Event *event) {
    const char *text = event->text ? event->text : event->direction;
    EACH (word, program->words) {
        if (event->kind == EVENT_COMMAND
                ? !event->command || is_command_word(event, *word)
                : text && (text_has_word(text, *word) ||
                           translation_occurs(GROUP_COMMAND, *word, text))) {
            return true;
        }
    }
    return program->words.count == 0 && !event->must_be_named;
}

static bool falls_below(const World *world, const Event *event, int32_t percentage) {
    const Gauge hp = being_gauge(world, event->target, VITAL_HP);
    const int64_t mark = (int64_t)hp.most * percentage;
    return (int64_t)hp.now * PERCENT < mark && (hp.now + event->amount) * PERCENT >= mark;
}

static bool is_triggered(const TriggerSearch *search, const Program *program) {
    const Event *event = search->event;
    return program_is_for(program, event->kind, search->before) && has_words(program, event) &&
           (event->kind != EVENT_HURT || program->below == 0 ||
            falls_below(search->world, event, program->below)) &&
           (event->kind != EVENT_BRIBE || !program->least ||
            money_times_affordable(event->money, program->least) > 0);
}

// Whether something that merely is in a room may forbid acts there. Another area's may only if this
// one has spawned it, so that a builder cannot bar a way that is not theirs.
static bool belongs_in(const Entity *entity, const Entity *room, const Program *program) {
    const Definition *area = room->definition->area;
    const Definition *author = code_confines(program->code);
    if (!author || author == area || entity->definition->area == area) {
        return true;
    }
    if (is_mobile(entity)) {
        return entity->being.home && entity->being.home->definition->area == area;
    }
    EACH (spawn, as_room(room->definition)->spawns) {
        if (spawn->item == entity->definition && entity->holder == room) {
            return true;
        }
    }
    return false;
}

// A mobile does not react to the coming and going of someone whom it has not noticed.
static bool notices(const Entity *onlooker, const Event *event) {
    const EventKind kind = event->kind;
    if (!is_mobile(onlooker) ||
        (kind != EVENT_ENTER && kind != EVENT_LEAVE && kind != EVENT_GREET)) {
        return true;
    }
    if (kind == EVENT_GREET &&
        (onlooker->being.foe || onlooker->being.posture == POSTURE_SLEEPING ||
         !can_see(onlooker, event->actor))) {
        return false;
    }
    return can_know_of(onlooker, event->actor) && can_notice_steps(onlooker, event->actor);
}

// Outside its own area, a `command` program gets only the words that it lists, and one of the
// game's commands only if the program's own item is the one named.
static bool may_hear(const TriggerSearch *search, const Entity *onlooker, const Program *program) {
    const Event *event = search->event;
    if (event->kind == EVENT_COMMAND) {
        return belongs_in(onlooker, event->room, program) ||
               (program->words.count > 0 && (!event->is_known || event->item == onlooker));
    }
    return search->before ? belongs_in(onlooker, event->room, program) : notices(onlooker, event);
}

static void add_programs(TriggerSearch *search, Programs programs, Entity *self, bool looks_on) {
    EACH (program, programs) {
        if (is_triggered(search, program) && (!looks_on || may_hear(search, self, program))) {
            arrput(search->triggered, ((Triggered){program, self}));
        }
    }
}

static void add_party(TriggerSearch *search, Hearers role, Entity *party) {
    if (event_info[search->event->kind].hearers & role && party && party->definition) {
        add_programs(search, programs_of(party->definition), party, false);
    }
}

// Those who have heard as a party do not hear again, and nobody looks on at their own act.
static void add_onlookers(TriggerSearch *search, Hearers role, Held held) {
    const Event *event = search->event;
    const uint32_t hearers = event_info[event->kind].hearers;
    const Definition *without = NULL; // like things mostly lie together
    EACH_HELD (each, hearers & role ? held : (Held){0}) {
        if (each->definition == without || !each->definition ||
            !thing_program(each->definition, event->kind, search->before)) {
            without = each->definition;
        } else if (each != event->actor && !(hearers & HEARD_BY_ITEM && each == event->item) &&
                   !(hearers & HEARD_BY_TARGET && each == event->target)) {
            add_programs(search, programs_of(each->definition), each, true);
        }
    }
}

// Returns an array: of the parties, the room, what is in it, and last the area and the game.
static Triggered *find_triggered(World *world, const Event *event, bool before) {
    const EventKind kind = event->kind;
    const uint32_t hearers = event_info[kind].hearers;
    TriggerSearch search = {world, event, before, NULL};
    if ((kind == EVENT_ENTER || kind == EVENT_LEAVE || kind == EVENT_GREET ||
         kind == EVENT_LOGIN) &&
        character_hides_from(event->actor, NULL)) {
        return NULL;
    }
    add_party(&search, HEARD_BY_ITEM, event->item);
    add_party(&search, HEARD_BY_TARGET, event->target);
    add_party(&search, HEARD_BY_ACTOR, event->actor);
    const bool wanted = is_wanted(world, kind, before);
    const Entity *owner = hearers & HEARD_BY_TARGET ? event->target : event->actor;
    if (wanted && owner) {
        add_onlookers(&search, HEARD_BY_GEAR, holding_items(owner, COLLECTION_WORN));
        add_onlookers(&search, HEARD_BY_CARRIED, holding_items(owner, COLLECTION_CARRIED));
    }
    add_party(&search, HEARD_BY_ROOM, event->room);
    if (wanted) {
        add_onlookers(&search, HEARD_BY_MOBILES, event->room->beings);
        add_onlookers(&search, HEARD_BY_FLOOR, holding_items(event->room, COLLECTION_CARRIED));
    }
    if (hearers & HEARD_BY_ROOM) {
        if (event->room->definition->area) {
            add_programs(&search, programs_of(event->room->definition->area), event->room, false);
        }
        add_programs(&search, world->content->rules->programs, event->room, false);
    }
    return search.triggered;
}

bool event_call(World *world, const Program *program, Entity *self, const Event *event,
                ProgramCall *call) {
    *call = (ProgramCall){program->code, program->key, self, *event,
                          .single = program->single || event->kind == EVENT_TIMER};
    return program->chance == PERCENT ||
           random_between(&world->random, 1, PERCENT) <= program->chance;
}

bool event_is_allowed(World *world, const Event *event) {
    Triggered *triggered = find_triggered(world, event, true);
    bool allowed = true;
    ProgramCall call;
    EACH_IN (each, triggered) {
        if (allowed && event_call(world, each->program, each->self, event, &call)) {
            allowed = program_permits(world, call);
        }
    }
    arrfree(triggered);
    EACH_FEATURE (feature, may_happen) {
        allowed = allowed && feature->may_happen(world, event);
    }
    return allowed;
}

void event_happened(World *world, const Event *event) {
    Triggered *triggered = find_triggered(world, event, false);
    ProgramCall call;
    FEATURES_CALL(happened, world, event);
    EACH_IN (each, triggered) {
        if (event_call(world, each->program, each->self, event, &call)) {
            program_queue(world, call);
        }
    }
    arrfree(triggered);
}

bool event_is_taken(World *world, const Event *event) {
    const LocationMark start = being_whereabouts(event->actor);
    Triggered *triggered = find_triggered(world, event, false);
    bool taken = false;
    ProgramCall call;
    EACH_IN (each, triggered) {
        if (!taken && !(each->self && each->self->destroyed) &&
            event_call(world, each->program, each->self, event, &call)) {
            call.event.item = each->self && is_item(each->self) ? each->self : NULL;
            taken = program_takes_line(world, call) || !being_has_stayed(start);
        }
    }
    arrfree(triggered);
    return taken;
}

const char **event_command_words(World *world, Entity *actor) {
    const Event event = {EVENT_COMMAND, actor, .room = actor->holder};
    Triggered *triggered = find_triggered(world, &event, false);
    const char **words = NULL;
    EACH_IN (each, triggered) {
        EACH (word, each->program->words) {
            arrput(words, *word);
        }
        if (each->program->words.count == 0) {
            arrput(words, "");
        }
    }
    arrfree(triggered);
    return words;
}

size_t event_count_programs(World *world, const Event *event) {
    Triggered *before = find_triggered(world, event, true);
    Triggered *after = find_triggered(world, event, false);
    const size_t count = arrlenu(before) + arrlenu(after);
    arrfree(before);
    arrfree(after);
    return count;
}

// Speech does not raise `act`, as it has a trigger of its own.
void event_witness(const Entity *onlooker, const Message *message) {
    Entity *room = is_room(onlooker) ? room_entity(onlooker->room.world, onlooker->definition)
                                     : onlooker->holder;
    World *world = room->room.world;
    Entity *witness = is_room(onlooker) ? room : entity_find(world, onlooker->id);
    Entity *actor = entity_find(world, message->actor->id);
    if (message_kinds[message->kind].style || !actor || !is_being(actor) ||
        !thing_program(onlooker->definition, EVENT_ACT, false)) {
        return;
    }
    Buffer styled = {0};
    Buffer plain = {0};
    message_compose(message, witness, &styled);
    styled_add_plain(&plain, buffer_text(&styled));
    Entity *item = message->item ? entity_find(world, message->item->id) : NULL;
    if (plain.length > 0) {
        event_happened(world,
                       &(Event){EVENT_ACT, actor, witness, item && is_item(item) ? item : NULL,
                                room, .text = plain.bytes});
    }
    buffer_free(&styled);
    buffer_free(&plain);
}
