#include "garden.h"

#include "commands/naming/target.h"
#include "content/kinds/item.h"
#include "content/kinds/shapes.h"
#include "rules/items/carrying.h"
#include "workshop.h"
#include "world/beings/being.h"
#include "world/items/holding.h"
#include "world/items/item.h"
#include "world/message.h"

#include <sys/param.h>

#define READS_BED (READS_ACTOR | VARIABLE_BIT(VARIABLE_MATERIALS) | VARIABLE_BIT(VARIABLE_STATION))

enum { YIELD_LIMIT = 100 };

typedef struct Bed {
    References grows;
    int32_t plots;
    int32_t seconds;
    const Formula *yield;
    const Formula *quality;
} Bed;

static const Field bed_fields[] = {
    {MEMBER(Bed, grows), VALUE_REFERENCE, FIELD_LIST, .refers = KIND_ITEM_TYPE,
     .help = "The types of item that can be planted in it. Without any, it is no bed."},
    {MEMBER(Bed, plots), VALUE_INTEGER, .least = 1, .most = 50, .initial = 4,
     .help = "How many it has room for."},
    {MEMBER(Bed, seconds), VALUE_INTEGER, .least = 1, .most = WEEK, .initial = 3600,
     .help = "How long each takes to grow."},
    {MEMBER(Bed, yield), VALUE_FORMULA, .reads = READS_BED, .initial_text = "3",
     .help = "How many each becomes. `materials` is the effectiveness of what was planted, and "
             "`station` the bed's."},
    {MEMBER(Bed, quality), VALUE_FORMULA, .reads = READS_BED,
     .initial_text = "(materials + station) / 2", .help = "Their effectiveness."},
};

static const Shape bed_shape = {SHAPE("bed", Bed, bed_fields)};

static const Field item_bed_fields[] = {
    {"bed", 0, VALUE_RECORD, .shape = &bed_shape,
     .help = "Makes it a [bed](workshops.md#beds) to `plant` in, on the floor of a workshop."},
};

Extension bed_extension = {EXTENSION(item_shape, Bed, item_bed_fields), .before = "worn"};

typedef struct Planting {
    const Definition *crop;
    int32_t count;
    int32_t effectiveness;
    Milliseconds ripe_at;
} Planting;

static const StateField planting_fields[] = {
    {MEMBER(Planting, crop), STATE_DEFINITION, .kind = KIND_ITEM},
    {MEMBER(Planting, count), .type = STATE_INT32},
    {MEMBER(Planting, effectiveness), .type = STATE_INT32},
    {MEMBER(Planting, ripe_at), .type = STATE_INT64},
};

static const StateField plantings_fields[] = {
    {"plantings", 0, STATE_ROW, STATE_ARRAY, .row = STATE_TABLE_AT(Planting, planting_fields)}};

const Component plantings_component = {ENTITY_ITEM, STATE_TABLE(Planting *, plantings_fields)};

static const Bed *as_bed(const Entity *item) {
    return extension_in(item->definition->data, &bed_extension);
}

static const Planting *plantings_of(const Entity *item) {
    return *(Planting *const *)component_of(item, &plantings_component);
}

bool bed_is_planted(const Entity *item) {
    return arrlenu(plantings_of(item)) > 0;
}

// Returns the room's bed, of which only one can be in use: the one that is, or else the best. NULL
// once the actor is told that there is none for them.
static Entity *find_bed(const Call *call) {
    const Entity *workshop = workshop_of(call->actor->holder);
    Entity *found = NULL;
    EACH_HELD (item, holding_items(call->actor->holder, COLLECTION_CARRIED)) {
        const bool better = !found || (!bed_is_planted(found) &&
                                       item_effectiveness(item) > item_effectiveness(found));
        if (bed_is_planted(item) || (better && as_bed(item)->grows.count > 0)) {
            found = item;
        }
    }
    if (!workshop || !found) {
        notify(call->actor,
               "That takes a herb bed, on the floor of a workshop; see 'help workshops'.");
        return NULL;
    }
    if (workshop_access(workshop, call->actor) < ACCESS_TAKE) {
        notify(call->actor,
               "That belongs to the workshop, and you have no leave to take things here.");
        return NULL;
    }
    return found;
}

static bool plant_one(World *world, Entity *gardener, Entity *bed, Entity *seed) {
    const Bed *defined = as_bed(bed);
    if (!definition_is_any(seed->definition, defined->grows) ||
        as_item(seed->definition)->max_in_world > 0) {
        return refuse(gardener, "$1 won't grow in $2.", arg_name(seed), arg_name(bed));
    }
    Variables variables;
    being_variables(world, gardener, &variables);
    variables.values[VARIABLE_MATERIALS] = item_effectiveness(seed);
    variables.values[VARIABLE_STATION] = item_effectiveness(bed);
    Goods goods = {0};
    arrput(goods.items, seed);
    const bool used = carrying_use_up(world, gardener, &goods);
    if (used) {
        const Planting planting = {
            seed->definition,
            variables_evaluate(&variables, defined->yield, &world->random, 1, YIELD_LIMIT),
            variables_evaluate(&variables, defined->quality, &world->random, 0,
                               EFFECTIVENESS_LIMIT),
            world->now + SECONDS(defined->seconds)};
        Planting **plantings = component_change(world, bed, &plantings_component);
        arrput(*plantings, planting);
    }
    arrfree(goods.items);
    return used;
}

static void plant(const Call *call) {
    Entity *bed = find_bed(call);
    Entity **seeds =
        bed ? target_find(call, call->argument, SCOPE_CARRIED | SCOPE_SEVERAL, NULL) : NULL;
    Entity **planted = NULL;
    EACH_IN (seed, seeds) {
        if (arrlen(plantings_of(bed)) >= as_bed(bed)->plots) {
            notify(call->actor, "$1 has room for only $2.", arg_name(bed), as_bed(bed)->plots);
            break;
        }
        if (!plant_one(call->world, call->actor, bed, *seed)) {
            break;
        }
        arrput(planted, *seed);
    }
    if (planted) {
        carrying_tell_stacks((Message){N_("$n plant$(s) $o in $N."), call->actor, .target = bed},
                             planted);
        notify(call->actor, "That will be ready to 'harvest' in $1.",
               arg_span(SECONDS(as_bed(bed)->seconds)));
    }
    arrfree(planted);
    arrfree(seeds);
}

const Command command_plant = {
    .name = "plant",
    .usage = "THINGS",
    .summary = N_("In a workshop, put herbs in a bed, to grow into more."),
    .run = plant,
    .peaceful = true,
};

// A crop whose definition is missing stays where it is.
static void harvest(const Call *call) {
    World *world = call->world;
    Entity *bed = find_bed(call);
    if (!bed) {
        return;
    }
    Planting **plantings = component_change(world, bed, &plantings_component);
    Milliseconds next = NEVER;
    Entity **picked = NULL;
    for (size_t i = arrlenu(*plantings); i-- > 0;) {
        const Planting planting = (*plantings)[i];
        if (planting.ripe_at > world->now) {
            next = MIN(next, planting.ripe_at);
        } else if (definition_exists(planting.crop)) {
            arrdel(*plantings, i);
            for (int32_t made = 0; made < planting.count; made++) {
                arrput(picked, carrying_receive(world, call->actor, planting.crop));
                item_set_effectiveness(world, arrlast(picked), planting.effectiveness);
            }
        }
    }
    carrying_tell_stacks((Message){N_("$n harvest$(s) $o."), .actor = call->actor}, picked);
    if (next != NEVER) {
        notify(call->actor, "The next will be ripe in $1.", arg_span(next - world->now));
    } else if (!picked) {
        notify(call->actor, "Nothing is growing in $1; 'plant' something.", arg_name(bed));
    }
    arrfree(picked);
}

const Command command_harvest = {
    .name = "harvest",
    .summary = N_("In a workshop, pick what is ripe in its bed."),
    .run = harvest,
    .peaceful = true,
};

void bed_add_room_line(const Entity *room, Buffer *out) {
    EACH_HELD (item, holding_items(room, COLLECTION_CARRIED)) {
        if (bed_is_planted(item)) {
            const Milliseconds left = plantings_of(item)->ripe_at - room->room.world->now;
            sentence_add(out,
                         left > 0 ? N_("What is planted in $1 will be ripe in $2.\n")
                                  : N_("What is planted in $1 is ready to {bold}harvest{/}.\n"),
                         arg_name(item), arg_span(left));
        }
    }
}

void bed_add_uses(const Entity *item, const Variables *variables, Buffer *out) {
    (void)variables;
    Phrases crops = {.alternatives = true};
    EACH (type, as_bed(item)->grows) {
        sentence_add(phrases_next(&crops), "any $1", arg_type((*type)->id));
    }
    if (crops.count > 0) {
        sentence_add(out, "On the floor of a workshop, you can 'plant' $2 in it, $1 at a time.\n",
                     as_bed(item)->plots, &crops);
    }
}
