#include "rules/programs/sleeper.h"

#include "base/text.h"
#include "journal.h"
#include "rules/programs/program.h"
#include "world/storage/component.h"
#include "world/time/cost.h"
#include "world/world.h"

#include <inttypes.h>
#include <string.h>
#include <sys/param.h>

#define BETWEEN_TRIES SECONDS(30)
enum { IN_AN_AREA = 20000, FOR_A_PLAYER = 10000, WAKES_WHEN_STALE = 100, KEY_SIZE = 300 };

const Register sleepers_register = {"sleepers", true};

typedef struct Sleepers {
    IdTable by_number;
    IdTable by_asked;
    int64_t last_number;
    json_t *counts; // an object, under the keys that tally_all makes
} Sleepers;

static const Component sleepers_component = {.table.size = sizeof(Sleepers)};

static const Sleepers *sleepers_of(const World *world) {
    return world_component_of(world, &sleepers_component);
}

// Changes the count of the sleepers that have something in common, and returns it.
static json_int_t tally(World *world, json_int_t change, const char *format, ...) PRINTF_LIKE(3);
static json_int_t tally(World *world, json_int_t change, const char *format, ...) {
    Sleepers *sleepers = world_component_use(world, &sleepers_component);
    Error key;
    va_list arguments;
    va_start(arguments, format);
    error_vset(&key, format, arguments);
    va_end(arguments);
    const json_int_t count =
        json_integer_value(json_object_get(sleepers->counts, key.text)) + change;
    if (change != 0) {
        state_set_member(&sleepers->counts, key.text, count > 0 ? json_integer(count) : NULL);
    }
    return count;
}

#define OF_AREA "area %p"
#define OF_ACTOR "actor %" PRIu64
#define OF_AWAITED "awaited %" PRIu64
#define OF_PROGRAM "program %p %" PRIu64 " %s"

static void tally_all(World *world, Sleeper *sleeper, json_int_t change) {
    Sleepers *sleepers = world_component_use(world, &sleepers_component);
    tally(world, change, OF_AREA, (const void *)sleeper->area);
    tally(world, change, OF_PROGRAM, (const void *)sleeper->home, sleeper->self, sleeper->trigger);
    tally(world, sleeper->actor ? change : 0, OF_ACTOR, sleeper->actor);
    tally(world, sleeper->awaited ? change : 0, OF_AWAITED, sleeper->awaited);
    if (sleeper->asked && change > 0) {
        id_table_put(&sleepers->by_asked, sleeper->asked, sleeper);
    } else if (id_table_get(&sleepers->by_asked, sleeper->asked) == sleeper) {
        id_table_remove(&sleepers->by_asked, sleeper->asked);
    }
}

static json_int_t number_in(const json_t *row, const char *name) {
    return json_integer_value(json_object_get(row, name));
}

static const char *text_in(const json_t *row, const char *name) {
    return text_or_empty(json_object_get(row, name));
}

static void set_number(json_t *row, const char *name, int64_t number) {
    if (number != 0) {
        json_object_set_new(row, name, json_integer(number));
    } else {
        json_object_del(row, name);
    }
}

static void sleeper_wake(World *world, void *subject);

static void queue(World *world, Sleeper *sleeper, const char *answer) {
    Code *code = arena_allocate(&world->pass_texts, sizeof *code);
    *code = (Code){sources_text(world, text_in(sleeper->row, "code")), sleeper->home, true,
                   .unchecked = number_in(sleeper->row, "unchecked")};
    code->may_wait = code_may_wait(code->text);
    const int kind = text_index(trigger_names, text_in(sleeper->row, "event"));
    const Event event = {kind < 0 ? EVENT_TIMER : (EventKind)kind,
                         entity_find(world, sleeper->actor),
                         entity_find(world, sleeper->target),
                         entity_find(world, (EntityId)number_in(sleeper->row, "item")),
                         entity_find(world, sleeper->room),
                         .text = answer};
    // The timer stays set, in case the program is not run.
    timer_set(world, &sleeper->timer, world->now + BETWEEN_TRIES, sleeper_wake, sleeper);
    program_queue(world,
                  (ProgramCall){code, arena_copy_text(&world->pass_texts, sleeper->trigger),
                                entity_find(world, sleeper->self), event,
                                (int32_t)number_in(sleeper->row, "potency"), .sleeper = sleeper,
                                .evaluator = (EntityId)number_in(sleeper->row, "evaluator")});
}

static void sleeper_wake(World *world, void *subject) {
    Sleeper *sleeper = subject;
    if (!cost_puts_off(world, sleeper->home->area)) {
        queue(world, sleeper, NULL);
    }
}

// Fills in a sleeper from its row, and sets it going.
static void load_row(World *world, Sleeper *sleeper) {
    const json_t *row = sleeper->row;
    sleeper->area = sleeper->home->area;
    sleeper->trigger = text_in(row, "trigger");
    sleeper->self = (EntityId)number_in(row, "self");
    sleeper->actor = (EntityId)number_in(row, "actor");
    sleeper->target = (EntityId)number_in(row, "target");
    sleeper->room = (EntityId)number_in(row, "room");
    sleeper->awaited = (EntityId)number_in(row, "awaited");
    sleeper->asked = (EntityId)number_in(row, "asked");
    tally_all(world, sleeper, 1);
    timer_set(world, &sleeper->timer, number_in(row, "until"), sleeper_wake, sleeper);
}

static Sleeper *add(World *world, int64_t number, const Definition *home, json_t *row) {
    Sleepers *sleepers = world_component_use(world, &sleepers_component);
    Sleeper *sleeper = memory_allocate(sizeof *sleeper);
    *sleeper = (Sleeper){number, home, .row = row};
    sleepers->last_number = MAX(sleepers->last_number, number);
    id_table_put(&sleepers->by_number, (uint64_t)number, sleeper);
    return sleeper;
}

static void store(World *world, const Sleeper *sleeper, json_t *row) {
    char key[KEY_SIZE];
    snprintf(key, sizeof key, "%" PRId64, sleeper->number);
    registry_put(world, &sleepers_register, key, json_incref(row));
}

static void release(World *world, Sleeper *sleeper) {
    Sleepers *sleepers = world_component_use(world, &sleepers_component);
    tally_all(world, sleeper, -1);
    id_table_remove(&sleepers->by_number, (uint64_t)sleeper->number);
    timer_cancel(world, &sleeper->timer);
    json_decref(sleeper->row);
    free(sleeper);
}

void sleeper_stop(World *world, Sleeper *sleeper) {
    store(world, sleeper, NULL);
    release(world, sleeper);
}

static const Definition *home_of(World *world, const json_t *row) {
    const Kind kind = kind_named(text_in(row, "kind"));
    Buffer key = {0};
    buffer_add(&key, text_in(row, "of"));
    renames_follow(world, kind, (size_t)number_in(row, "renames"), &key);
    const Definition *home =
        content_slot(world->content, kind ? kind : KIND_LIBRARY, buffer_text(&key));
    buffer_free(&key);
    return home;
}

void sleepers_start(World *world) {
    const char *key = NULL;
    json_t *row = NULL;
    json_object_foreach(registry_entries(world, &sleepers_register), key, row) {
        load_row(world, add(world, strtoll(key, NULL, 10), home_of(world, row), json_incref(row)));
    }
    if (id_table_count(&sleepers_of(world)->by_number) == 0) {
        renames_forget(world);
    }
    sources_sweep(world);
}

void sleepers_free(World *world) {
    Sleepers *sleepers = world_component_use(world, &sleepers_component);
    for (size_t i = id_table_count(&sleepers->by_number); i-- > 0;) {
        release(world, sleepers->by_number.entries[i].value);
    }
    id_table_free(&sleepers->by_number);
    id_table_free(&sleepers->by_asked);
}

static int by_number(const void *one, const void *other) {
    const int64_t first = (*(Sleeper *const *)one)->number;
    const int64_t second = (*(Sleeper *const *)other)->number;
    return (first > second) - (first < second);
}

#define EACH_SLEEPER(name, world)                         \
    EACH_OF (name, sleepers_of(world)->by_number.entries, \
             id_table_count(&sleepers_of(world)->by_number))

Sleeper **sleepers_list(const World *world) {
    Sleeper **list = NULL;
    EACH_SLEEPER(entry, world) {
        arrput(list, entry->value);
    }
    ARRAY_SORT(list, by_number);
    return list;
}

void sleepers_follow_rename(World *world, const KeySwap *swap) {
    if (id_table_count(&sleepers_of(world)->by_number) > 0) {
        renames_note(world, swap);
    }
}

void sleepers_notice_login(World *world, Entity *player) {
    if (tally(world, 0, OF_AWAITED, player->id) == 0) {
        return;
    }
    Sleeper **all = sleepers_list(world);
    EACH_IN (each, all) {
        if ((*each)->awaited == player->id) {
            timer_set(world, &(*each)->timer, world->now, sleeper_wake, *each);
        }
    }
    arrfree(all);
}

void sleepers_notice_logout(World *world, Entity *player) {
    Sleeper *sleeper = id_table_get(&sleepers_of(world)->by_asked, player->id);
    if (sleeper) {
        timer_set(world, &sleeper->timer, world->now, sleeper_wake, sleeper);
    }
}

const char *sleeper_question(const World *world, const Entity *player) {
    const Sleeper *sleeper = id_table_get(&sleepers_of(world)->by_asked, player->id);
    return sleeper ? text_in(sleeper->row, "question") : NULL;
}

// The question is closed as its program is about to run, or to be found to be set aside.
void sleeper_close_question(World *world, Sleeper *sleeper) {
    tally_all(world, sleeper, -1);
    sleeper->asked = 0;
    tally_all(world, sleeper, 1);
}

void sleeper_answer(World *world, const Entity *player, const char *answer) {
    queue(world, id_table_get(&sleepers_of(world)->by_asked, player->id), answer);
}

bool sleeper_is_waiting(World *world, const ProgramCall *call) {
    return tally(world, 0, OF_PROGRAM, (const void *)call->code->from,
                 call->self ? call->self->id : 0, call->trigger) > 0;
}

bool sleepers_have_room(World *world, const ProgramCall *call) {
    return tally(world, 0, OF_AREA, (const void *)call->code->from->area) < IN_AN_AREA &&
           (!call->event.actor || tally(world, 0, OF_ACTOR, call->event.actor->id) < FOR_A_PLAYER);
}

static void set_entity(World *world, json_t *row, const char *name, Entity *entity) {
    set_number(row, name, entity ? (int64_t)entity->id : 0);
    if (entity && entity->mark == MARK_LAZY) {
        entity_mark(world, entity, MARK_NOW);
    }
}

static Sleeper *begin(World *world, const ProgramCall *call) {
    const Definition *home = call->code->from;
    json_t *row = json_pack("{ssssssssso}", "kind", home->kind->name, "of", home->key, "trigger",
                            call->trigger, "event", trigger_names[call->event.kind], "code",
                            sources_keep(world, call->code->text));
    set_number(row, "renames", (int64_t)renames_count(world));
    set_entity(world, row, "self", call->self);
    set_entity(world, row, "actor", call->event.actor);
    set_entity(world, row, "target", call->event.target);
    set_entity(world, row, "item", call->event.item);
    set_entity(world, row, "room", call->event.room);
    set_number(row, "potency", call->potency);
    set_number(row, "evaluator", (int64_t)call->evaluator);
    set_number(row, "unchecked", call->code->unchecked);
    return add(world, sleepers_of(world)->last_number + 1, home, row);
}

void sleeper_postpone(World *world, const ProgramCall *call) {
    Sleeper *sleeper = begin(world, call);
    set_number(sleeper->row, "until", world->now + 1);
    load_row(world, sleeper);
    store(world, sleeper, sleeper->row);
}

void sleeper_prepare(Run *run) {
    const Sleeper *sleeper = run->call->sleeper;
    const json_t *row = sleeper->row;
    const Entity *awaited = entity_find(run->world, sleeper->awaited);
    run->renames_seen = (size_t)number_in(row, "renames");
    run->acts_abroad = (int)number_in(row, "abroad");
    run->has_waited = json_array_size(json_object_get(row, "steps")) > 0;
    run->woken = run->has_waited && !sleeper->awaited;
    run->gave_up = sleeper->awaited && !(awaited && awaited->listed) &&
                   run->world->now >= number_in(row, "until");
    run->required = sources_read_required(run->world, json_object_get(row, "libraries"));
    if (run->has_waited) {
        json_decref(run->journal->steps);
        run->journal->steps = json_deep_copy(json_object_get(row, "steps"));
    }
}

// A loop whose code has been edited, or whose `self` has gone, would otherwise go round for ever.
// One in a `for` is likely to end by itself, and is given time to.
static bool has_outlived_its_code(const Run *run, json_t *row) {
    const bool orphaned =
        run->call->sleeper->self && (!run->call->self || entity_is_dormant(run->call->self));
    if (!run->journal->looped || run->pause.awaited ||
        (!orphaned && (run->call->evaluator || sources_are_current(run)))) {
        return false;
    }
    set_number(row, "stale", number_in(row, "stale") + 1);
    return !run->journal->in_for_loop || number_in(row, "stale") > WAKES_WHEN_STALE;
}

bool sleeper_keep(const Run *run) {
    World *world = run->world;
    Sleeper *sleeper = run->call->sleeper;
    if (sleeper && has_outlived_its_code(run, sleeper->row)) {
        sleeper_stop(world, sleeper);
        return false;
    }
    if (sleeper) {
        tally_all(world, sleeper, -1);
    } else {
        sleeper = begin(world, run->call);
    }
    json_t *row = sleeper->row;
    set_number(row, "until", run->pause.until);
    set_number(row, "awaited", (int64_t)run->pause.awaited);
    set_number(row, "asked", (int64_t)run->pause.asked);
    set_number(row, "abroad", run->acts_abroad);
    state_set_member(&row, "question",
                     run->pause.question ? json_string(run->pause.question) : NULL);
    state_set_member(
        &row, "libraries",
        sources_write_required(world, run->required, json_object_get(row, "libraries")));
    json_object_set(row, "steps", run->journal->steps);
    load_row(world, sleeper);
    store(world, sleeper, row);
    sources_sweep_if_due(world);
    return true;
}
