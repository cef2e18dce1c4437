#include "job.h"

#include "commands/gmcp.h"
#include "content/kinds/item.h"
#include "recipe.h"
#include "rules/items/carrying.h"
#include "world/beings/character.h"
#include "world/items/holding.h"
#include "world/items/item.h"
#include "world/rooms/instance.h"

static const StateField job_fields[] = {
    {MEMBER(Job, recipe), STATE_DEFINITION, .kind = KIND_RECIPE},
    {MEMBER(Job, room), STATE_DEFINITION, .kind = KIND_ROOM},
    {MEMBER(Job, ready_at), .type = STATE_INT64},
    {MEMBER(Job, told), .type = STATE_FLAG},
    {MEMBER(Job, in_hand), .type = STATE_FLAG},
    {MEMBER(Job, stage), .type = STATE_INT32},
    {MEMBER(Job, first_quality), .type = STATE_INT32},
    {MEMBER(Job, seed), .type = STATE_INT64},
};

const Component job_component = {ENTITY_JOB, STATE_TABLE(Job, job_fields)};

static bool restored(World *world, Entity *job) {
    (void)world;
    return as_job(job)->recipe != NULL;
}

static const char *name_of(const Entity *job) {
    (void)job;
    return N_("the work");
}

const EntityType entity_type_job = {"job", ENTITY_CHARACTER, .restored = restored,
                                    .name_of = name_of};

bool job_has_room(const World *world, const Entity *character) {
    const int32_t most = craft_rules(world->content)->jobs;
    if (entity_held(character, ENTITY_JOB).count >= (size_t)most) {
        return refuse(character, "You have $1 $1(job|jobs) under way already; see 'collect'.",
                      most);
    }
    return true;
}

// A room of a lasting instance has no key to be stored by, so it goes by its entrance.
static const Definition *address_of(Entity *room) {
    return room_is_lasting(room->definition) ? room_entrance(room)->definition : room->definition;
}

Entity *job_make(World *world, Entity *character, const Definition *recipe) {
    const Definition *room = address_of(character->holder);
    const int32_t takes = as_recipe(recipe)->takes;
    Entity *job = entity_make(world, ENTITY_JOB, NULL, character);
    *(Job *)component_change(world, job, &job_component) =
        (Job){recipe, takes > 0 && !room->instance ? room : NULL, world->now + SECONDS(takes),
              .told = takes == 0};
    return job;
}

// Returns where a job is to be collected; NULL for anywhere, as when its room is gone or in a
// draft.
static const Definition *room_of(const Entity *job) {
    const Definition *room = as_job(job)->room;
    return definition_exists(room) && !definition_is_draft(room) ? room : NULL;
}

static bool is_here(const Entity *job) {
    return !room_of(job) || room_of(job) == address_of(job->holder->holder);
}

static Argument arg_products(const Entity *job) {
    const Held items = holding_items(job, COLLECTION_CONTENTS);
    return arg_counted(items.first ? entity_name(items.first) : N_("nothing"), items.count);
}

static void add_job(const World *world, const Entity *job, Buffer *out) {
    const Milliseconds left = as_job(job)->ready_at - world->now;
    const char *place = room_of(job) ? as_thing(room_of(job))->name : "";
    const char *template = left > 0 ? N_("$1: ready in $2, at $3.\n") : N_("$1: ready, at $3.\n");
    if (as_job(job)->in_hand) {
        template = N_("$1: unfinished; type 'masterwork'.\n");
    } else if (!*place) {
        template = left > 0 ? N_("$1: ready in $2.\n") : N_("$1: ready.\n");
    }
    sentence_add(out, template, arg_products(job), arg_span(left), place);
}

static void hand_over(World *world, Entity *job) {
    Entity *character = job->holder;
    Goods goods = {holding_list(job, COLLECTION_CONTENTS), .as_fit = true};
    // An item that decays begins its life when it is collected.
    EACH_IN (item, goods.items) {
        const int32_t lasts = as_item((*item)->definition)->lasts;
        item_change(world, *item, MARK_NOW)->expires_at =
            lasts > 0 ? world->now + SECONDS(lasts) : 0;
    }
    if (goods.items) {
        carrying_move(world, &goods, (Place){job, COLLECTION_CONTENTS, NULL},
                      (Place){.holder = character},
                      (Message){N_("$n collect$(s) $o."), .actor = character});
    }
    if (holding_is_empty(job)) {
        entity_destroy(world, job);
    } else {
        notify(character, "What is left will wait for you to 'collect' it.");
    }
    arrfree(goods.items);
}

void job_conclude(World *world, Entity *job) {
    if (as_job(job)->ready_at <= world->now) {
        hand_over(world, job);
    } else {
        notify(job->holder, "It will be ready to 'collect' here in $1, whether or not you stay.",
               arg_span(as_job(job)->ready_at - world->now));
    }
}

void jobs_tell_ready(World *world, Entity *character) {
    EACH_HELD (job, entity_held(character, ENTITY_JOB)) {
        if (!as_job(job)->told && !as_job(job)->in_hand && as_job(job)->ready_at <= world->now) {
            ((Job *)component_change(world, job, &job_component))->told = true;
            notify(character,
                   room_of(job) ? N_("Your work is ready to 'collect' at $2: $1.")
                                : N_("Your work is ready to 'collect': $1."),
                   arg_products(job), room_of(job) ? as_thing(room_of(job))->name : "");
        }
    }
}

static void collect(const Call *call) {
    Buffer screen = {0};
    Entity *job = entity_held(call->actor, ENTITY_JOB).first;
    if (!job) {
        notify(call->actor, "You have no work waiting anywhere.");
    }
    for (Entity *next = NULL; job; job = next) {
        next = job->next;
        if (!as_job(job)->in_hand && as_job(job)->ready_at <= call->world->now && is_here(job) &&
            !call->actor->being.character->in_draft) {
            hand_over(call->world, job);
        } else {
            buffer_add(&screen, "  ");
            add_job(call->world, job, &screen);
        }
    }
    notify_screen(call->actor, &screen);
}

static bool has_work_ready(const Call *call, const Entity *thing) {
    EACH_HELD (job, entity_held(call->actor, ENTITY_JOB)) {
        if (is_room(thing) && as_job(job)->told && !as_job(job)->in_hand && is_here(job)) {
            return true;
        }
    }
    return false;
}

const Command command_collect = {
    .name = "collect",
    .alias = "jobs",
    .summary =
        N_("Take out what you left here in a kiln or a vat, and list what is waiting elsewhere."),
    .run = collect,
    .offers = has_work_ready,
    .peaceful = true,
};

static json_t *jobs_json(World *world, Entity *character) {
    (void)world;
    json_t *entries = json_array();
    EACH_HELD (job, entity_held(character, ENTITY_JOB)) {
        Buffer name = {0};
        sentence_add(&name, "$1", arg_products(job));
        json_array_append_new(
            entries,
            json_pack("{so so so sb}", "name", json_take_plain(&name), "place",
                      json_plain(room_of(job) ? as_thing(room_of(job))->name : ""), "due",
                      json_time(as_job(job)->ready_at), "unfinished", as_job(job)->in_hand));
    }
    return entries;
}

const GmcpPackage jobs_package = {"Mudkiln.Jobs", 16, CHANGE_CHARACTER, .state = jobs_json};
