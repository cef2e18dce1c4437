// Gathering: doing a node's action again and again, with a tool. docs/crafting.md has the rules.
#include "features/feature.h"
#include "content/kinds/shapes.h"
#include "features/labour/labour.h"
#include "node.h"
#include "rules/items/action.h"
#include "world/beings/being.h"
#include "world/items/holding.h"
#include "world/items/item.h"
#include "world/storage/component.h"

// What a character has had from one node.
typedef struct Haul {
    EntityId node;
    Milliseconds ready_at;
    int64_t day;
    int32_t count; // on that day
} Haul;

typedef struct Gatherer {
    Haul *hauls; // an array

    // These are not stored.
    EntityId node; // the one that they are working at
    char *verb;
    EntityId first_new; // no item that the action under way has made has a lower id
} Gatherer;

static const StateField haul_fields[] = {
    {MEMBER(Haul, node), .type = STATE_INT64},
    {MEMBER(Haul, ready_at), .type = STATE_INT64},
    {MEMBER(Haul, day), .type = STATE_INT64},
    {MEMBER(Haul, count), .type = STATE_INT32},
};

static const StateField gatherer_fields[] = {
    {MEMBER(Gatherer, hauls), STATE_ROW, STATE_ARRAY, .row = STATE_TABLE_AT(Haul, haul_fields)},
    {NULL, offsetof(Gatherer, verb), .type = STATE_TEXT},
};

static const Component gatherer_component = {ENTITY_CHARACTER,
                                             STATE_TABLE(Gatherer, gatherer_fields)};

static const Gatherer *as_gatherer(const Entity *character) {
    return component_of(character, &gatherer_component);
}

static Haul haul_from(const World *world, const Entity *character, const Entity *node) {
    Haul found = {node->id, .day = node_today(world)};
    EACH_IN (haul, as_gatherer(character)->hauls) {
        if (haul->node == node->id) {
            found.ready_at = haul->ready_at;
            found.count = haul->day == found.day ? haul->count : 0;
        }
    }
    return found;
}

// Stores a haul, and forgets those of earlier days whose wait is over.
static void keep_haul(World *world, Entity *character, Haul haul) {
    Gatherer *gatherer = component_change(world, character, &gatherer_component);
    for (size_t i = arrlenu(gatherer->hauls); i-- > 0;) {
        const Haul *old = &gatherer->hauls[i];
        if (old->node == haul.node || (old->day != haul.day && old->ready_at <= world->now)) {
            arrdel(gatherer->hauls, i);
        }
    }
    arrput(gatherer->hauls, haul);
}

static Entity *best_tool(const Entity *character, const Entity *node) {
    Entity *best = NULL;
    EACH_ITEM (item, character) {
        if (holding_is_at_hand(item) &&
            definition_is_any(item->definition, item_gathering(node->definition)->tools) &&
            (!best || item_usable_effectiveness(item, character) >
                          item_usable_effectiveness(best, character))) {
            best = item;
        }
    }
    return best;
}

static Phrases tools_of(const Entity *node) {
    Phrases tools = {.alternatives = true};
    EACH (type, item_gathering(node->definition)->tools) {
        sentence_add(phrases_next(&tools), text_takes_an((*type)->id) ? N_("an $1") : N_("a $1"),
                     arg_type((*type)->id));
    }
    return tools;
}

static void gather_again(World *world, Entity *character) {
    const Gatherer *gatherer = as_gatherer(character);
    Entity *node = entity_find(world, gatherer->node);
    if (node && entity_room(node) == character->holder &&
        item_action(node->definition, gatherer->verb)) {
        action_perform(world, character, node, arena_copy_text(&world->pass_texts, gatherer->verb),
                       (Aiming){0});
    }
}

static void schedule_next_yield(World *world, const Event *event, Milliseconds due) {
    Gatherer *gatherer = component_use(event->actor, &gatherer_component);
    free(gatherer->verb);
    gatherer->verb = memory_copy_text(event->text);
    gatherer->node = event->item->id;
    labour_set(world, event->actor, due, gather_again);
}

static bool is_gathering(const Event *event) {
    return event->kind == EVENT_USE && event->item &&
           item_gathering(event->item->definition)->seconds;
}

// A gatherer who is too early is refused for now, and the action is run again when it is due.
static bool may_happen(World *world, const Event *event) {
    if (!is_gathering(event)) {
        return true;
    }
    Entity *actor = event->actor;
    const Milliseconds due = haul_from(world, actor, event->item).ready_at;
    if (!is_character(actor) || actor->being.foe) {
        return refuse(actor, "You can't give your mind to that now.");
    }
    if (item_gathering(event->item->definition)->tools.count > 0 &&
        !best_tool(actor, event->item)) {
        Phrases tools = tools_of(event->item);
        return refuse(actor, "You need $1 to $2 $3.", &tools, event->text, arg_name(event->item));
    }
    if (due > world->now) {
        schedule_next_yield(world, event, due);
        return refuse(actor, "You work at $1, and will have more in $2. Type 'stop' to leave off.",
                      arg_name(event->item), arg_span(due - world->now));
    }
    ((Gatherer *)component_use(actor, &gatherer_component))->first_new = world->next_id;
    return true;
}

// Gives what has just come to a holder its quality, and returns how many things that is.
static size_t set_yield_quality(World *world, const Event *event, const Entity *holder,
                                Variables *variables) {
    const Formula *quality = item_gathering(event->item->definition)->quality;
    size_t count = 0;
    for (Entity *item = holding_items(holder, COLLECTION_CARRIED).first;
         item && item->id >= as_gatherer(event->actor)->first_new; item = item->next) {
        count++;
        variables->values[VARIABLE_BASE] = item_effectiveness(item);
        if (quality) {
            item_set_effectiveness(
                world, item,
                variables_evaluate(variables, quality, &world->random, 0, EFFECTIVENESS_LIMIT));
        }
    }
    return count;
}

static void happened(World *world, const Event *event) {
    if (!is_gathering(event) || !is_character(event->actor)) {
        return;
    }
    Entity *actor = event->actor;
    const Entity *node = event->item;
    Entity *tool = best_tool(actor, node);
    Haul haul = haul_from(world, actor, node);
    Variables variables;
    being_variables(world, actor, &variables);
    variables.values[VARIABLE_TOOL] = tool ? item_usable_effectiveness(tool, actor) : 0;
    variables.values[VARIABLE_SEAM] = node_seam(world, event->room->definition, node->definition);
    variables.values[VARIABLE_RECENT] = haul.count++;
    haul.ready_at =
        world->now + SECONDS(variables_evaluate(
                         &variables, item_gathering(node->definition)->seconds, NULL, 1, WEEK));
    keep_haul(world, actor, haul);
    set_yield_quality(world, event, actor, &variables);
    const bool overloaded = set_yield_quality(world, event, event->room, &variables) > 0;
    if (tool) {
        FEATURES_CALL(item_used, world, actor, tool);
    }
    const Gauge hp = being_gauge(world, actor, VITAL_HP);
    if (overloaded) {
        notify(actor, "You can carry no more, and stop.");
    } else if (hp.now * 2 < hp.most) {
        notify(actor, "You are too hurt to keep at it.");
    } else if (actor->holder == event->room && actor->listed && !actor->being.foe &&
               !node->destroyed) {
        if (!labour_is(actor, gather_again)) {
            notify(actor, "You keep at it. Type 'stop' to leave off, or just walk away.");
        }
        schedule_next_yield(world, event, haul.ready_at);
    }
}

static void add_item_uses(const Entity *item, const Variables *variables, Buffer *out) {
    (void)variables;
    Phrases tools = tools_of(item);
    if (tools.count > 0) {
        sentence_add(out, "Working it takes $1.\n", &tools);
    }
    if (item_gathering(item->definition)->seam) {
        sentence_add(out, "It is better on some days than others: 'prospect' tells.\n");
    }
}

const Feature gathering_feature = {
    .name = "gathering",
    .extensions = LIST_OF(Extension, &gathering_extension),
    .components = LIST_OF(const Component, &gatherer_component),
    .commands = LIST_OF(const Command, &command_prospect),
    .may_happen = may_happen,
    .happened = happened,
    .add_item_uses = add_item_uses,
};
