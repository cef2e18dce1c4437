// The `stat` command, which shows staff all that an entity has.
#include "commands/build/session.h"
#include "commands/staff/subject.h"
#include "commands/table.h"
#include "content/kinds/item.h"
#include "world/beings/being.h"
#include "world/beings/character.h"
#include "world/beings/traits.h"
#include "world/items/holding.h"
#include "world/items/item.h"
#include "world/items/own_attribute.h"
#include "world/rooms/room.h"

#include <inttypes.h>

static void add_types(const Content *content, const Definition *definition, Buffer *out) {
    Phrases types = {.separator = ", "};
    EACH_IN (type, content_all(content, definition->kind->types)) {
        if (definition_is(definition, *type)) {
            buffer_add(phrases_next(&types), (*type)->key);
        }
    }
    if (types.count > 0) {
        sentence_add(out, "Types: $1\n", &types);
    }
    if (definition->parent) {
        sentence_add(out, "Extends: $1\n", definition->parent->key);
    }
}

static void add_attributes(const World *world, const Entity *viewer, const Entity *entity,
                           Buffer *out) {
    const Attributes *attributes = &as_thing(entity->definition)->attributes;
    const json_t *own = is_item(entity) ? entity->item.attributes : NULL;
    Variables variables = {{0}};
    being_variables(world, is_mobile(entity) ? entity : viewer, &variables);
    if (is_item(entity)) {
        item_variables(entity, &variables);
    } else {
        attributes_evaluate(attributes, NULL, &variables);
    }
    EACH (attribute, *attributes) {
        const double number = variables.values[VARIABLE_COUNT + (attribute - attributes->at)];
        const Definition *reference = own_attribute_reference(entity, attribute);
        buffer_printf(out, "  %s: ", attribute->key);
        if (attribute->type == ATTRIBUTE_NUMBER) {
            buffer_printf(out, "%.15g", number);
        } else if (attribute->type == ATTRIBUTE_FLAG) {
            buffer_add(out, number != 0 ? "true" : "false");
        } else if (attribute->type == ATTRIBUTE_FORMULA) {
            formula_show(attribute->formula, variables.values, out);
        } else if (attribute->type == ATTRIBUTE_MONEY) {
            money_describe(attribute->money, false, out);
        } else if (attribute->type == ATTRIBUTE_TEXT || attribute->type == ATTRIBUTE_LIST) {
            buffer_add(out, own_attribute_text(entity, attribute));
        } else {
            buffer_add(out, reference ? reference->key : N_("none"));
        }
        buffer_add(out, json_object_get(own, attribute->key) || reference != attribute->reference
                            ? N_(" (its own)\n")
                            : "\n");
    }
}

static void add_room(const World *world, const Entity *room, Buffer *out) {
    EACH (exit, as_room(room->definition)->exits) {
        Phrases details = {.separator = ", "};
        sentence_add(phrases_next(&details), "Exit $1 to $2", exit->key, exit_target(exit)->key);
        if (*exit->door) {
            sentence_add(phrases_next(&details), "$1 $2",
                         door_state_names[room_door_state(room, exit)], exit->door);
        }
        if (exit->door_key) {
            sentence_add(phrases_next(&details), "key $1", exit->door_key->key);
        }
        sentence_add(out, "$1\n", &details);
    }
    EACH (spawn, as_room(room->definition)->spawns) {
        sentence_add(out, "Spawns $1 of $2\n", spawn->count, spawn_definition(spawn)->key);
    }
    if (room->room.refill_at > world->now) {
        sentence_add(out, "Refills in $1 seconds\n",
                     (room->room.refill_at - world->now) / SECONDS(1));
    }
}

static void add_named(const char *template, const Definition *subject, Buffer *out) {
    if (subject) {
        sentence_add(out, template, arg_definition(subject));
    }
}

static void add_being(World *world, const Entity *being, Buffer *out) {
    for (Stat stat = 0; stat < STAT_COUNT; stat++) {
        buffer_printf(out, "%s %" PRId32 ", ", variable_names[stat],
                      being_stat(world, being, stat));
    }
    for (Vital vital = 0; vital < VITAL_COUNT; vital++) {
        const Gauge gauge = being_gauge(world, being, vital);
        buffer_printf(out, "%s %" PRId32 "/%" PRId32 "%s", vital_names[vital], gauge.now,
                      gauge.most, vital + 1 < VITAL_COUNT ? ", " : "\n");
    }
    EACH_IN (affect, being->being.affects) {
        add_named(N_("In the $1\n"), affect->state, out);
    }
    EACH_IN (pet, being->being.owned) {
        add_named(N_("Owns the $1\n"), (*pet)->definition, out);
    }
    if (being_master(world, being)) {
        sentence_add(out, "Master: $1\n", arg_name(being_master(world, being)));
    }
    if (being->being.home) {
        sentence_add(out, "Home: $1\n", being->being.home->definition->key);
    }
    const Character *character = being->being.character;
    if (character) {
        sentence_add(out, "Account: $1 ($2)\n", character->account->slots[0].name.text,
                     role_names[character->account->role]);
        EACH_IN (subject, character->known) {
            add_named(N_("Knows $1\n"), *subject, out);
        }
        for (RaceOrClassKind which = 0; which < CHOSEN_COUNT; which++) {
            add_named(N_("Of the $1\n"), traits_race_or_class(world, being, which), out);
        }
    }
}

static void add_identity(const char *template, const Entity *entity, Buffer *out) {
    const Definition *definition = entity->definition;
    Buffer identity = {0};
    sentence_add(&identity, definition ? "$1 (#$2, $3 $4)" : "$1 (#$2, $3)", arg_name(entity),
                 entity->id, definition ? definition->kind->name : entity->kind->name,
                 definition ? definition->key : "");
    sentence_add(out, template, arg_taken(&identity));
}

static void add_holdings(const Entity *holder, Buffer *out) {
    for (Collection collection = 0; collection < COLLECTION_COUNT; collection++) {
        const Held items = holding_items(holder, collection);
        const Money *money = holding_money(holder, collection);
        if (items.first || money->count > 0) {
            sentence_add(out, "In $1:\n", collection_names[collection]);
        }
        EACH_HELD (item, items) {
            if (item->item.slot) {
                sentence_add(out, "  $1: ", item->item.slot);
                add_identity("$1\n", item, out);
            } else {
                buffer_add(out, "  ");
                add_identity(N_("Holds $1\n"), item, out);
            }
        }
        EACH (coins, *money) {
            buffer_printf(out, "  %" PRId64 " %s\n", coins->amount, coins->currency->key);
        }
    }
}

static void show_stats(const Call *call, const Entity *subject) {
    Buffer screen = {0};
    add_identity("$1\n", subject, &screen);
    if (subject->holder) {
        add_identity(N_("Held by $1\n"), subject->holder, &screen);
    }
    if (is_room(subject)) {
        add_room(call->world, subject, &screen);
    } else if (is_item(subject)) {
        sentence_add(&screen, "Effectiveness $1, weight $2, owner $3\n",
                     item_effectiveness(subject), as_item(subject->definition)->weight,
                     subject->item.owner ? subject->item.owner : N_("none"));
        EACH_IN (affect, subject->item.affects) {
            add_named(N_("In the $1\n"), affect->state, &screen);
        }
    } else {
        add_being(call->world, subject, &screen);
    }
    if (subject->definition) {
        add_types(call->world->content, subject->definition, &screen);
        add_attributes(call->world, call->actor, subject, &screen);
    }
    add_holdings(subject, &screen);
    notify_screen(call->actor, &screen);
}

static void stat_subject(const Call *call) {
    const char *text = call->argument;
    const bool here = !*text || text_equal(text, "room") || text_equal(text, "here");
    Entity *subject = here ? call->actor->holder : subject_open(call, text);
    if (subject && subject_is_in_reach(call, subject, REACH_EQUAL)) {
        show_stats(call, subject);
    }
    subject_close(call, subject);
}

const Command command_stat = {
    .name = "stat",
    .usage = "[TARGET]",
    .summary = N_("Show the ids, types and numbers of a player, playing or not, a mobile, an item "
                  "or this room."),
    .run = stat_subject,
    .role = ROLE_BUILDER,
};
