#include "rules/sight.h"

#include "base/styled.h"
#include "content/mobile.h"
#include "rules/action.h"
#include "world/being.h"
#include "world/character.h"
#include "world/item.h"
#include "world/message.h"
#include "world/room.h"

#include <inttypes.h>

// The rest of a crowd is only counted.
enum { MOST_BEINGS_LISTED = 15 };

static void add_paragraph(const char *text, Buffer *out) {
    buffer_add(out, text);
    buffer_add(out, *text ? "\n" : "");
}

static void add_exits(const Entity *room, Buffer *out) {
    const Room *defined = as_room(room->definition);
    buffer_add(out, IN_GREEN "[ Exits:");
    EACH (exit, defined->exits) {
        const bool open = room_door_state(room, exit) == DOOR_OPEN;
        buffer_add(out, open ? " " : " (");
        buffer_add(out, exit->key);
        buffer_add(out, open ? "" : ")");
    }
    buffer_add(out, defined->exits.count > 0 ? "" : " none");
    buffer_add(out, " ]" STYLE_END "\n");
}

// `ground` is what the builder wrote, if anything.
static void add_presence(const Entity *entity, const char *ground, const char *verb, Buffer *out) {
    if (*ground) {
        buffer_add(out, ground);
    } else {
        styled_add_capitalized(out, entity_name(entity));
        buffer_add(out, verb);
    }
    buffer_add_byte(out, '\n');
}

static void add_stacks(Entity *const *items, bool on_ground, Buffer *out) {
    Stack *stacks = item_stacks(items);
    EACH_IN (stack, stacks) {
        buffer_add(out, on_ground ? "" : "  ");
        if (stack->count > 1) {
            buffer_printf(out, "(%zu) ", stack->count);
        }
        if (on_ground) {
            add_presence(stack->first, as_item(stack->first->definition)->ground, " lies here.",
                         out);
        } else {
            add_paragraph(entity_name(stack->first), out);
        }
    }
    arrfree(stacks);
}

void sight_add_items(Entity *const *items, Buffer *out) {
    add_stacks(items, false, out);
}

static void add_beings(const Entity *viewer, Buffer *out) {
    size_t unlisted = viewer->holder->beings.count - 1;
    size_t listed = 0;
    EACH_HELD (being, viewer->holder->beings) {
        if (being == viewer) {
            continue;
        }
        if (listed == MOST_BEINGS_LISTED && unlisted > 1) {
            buffer_printf(out, "...and %zu others are here.\n", unlisted);
            return;
        }
        unlisted--;
        if (being->kind == ENTITY_CHARACTER) {
            const bool played = being->being.character->listener;
            add_presence(being, "", played ? " is here." : " is here (lost link).", out);
            listed++;
        } else if (!entity_is_dormant(being)) {
            add_presence(being, as_mobile(being->definition)->ground, " is here.", out);
            listed++;
        }
    }
}

void sight_room(const Entity *viewer) {
    const Entity *room = viewer->holder;
    Buffer screen = {0};
    buffer_printf(&screen, BOLD(CYAN("%s")) "\n", entity_name(room));
    add_paragraph(as_thing(room->definition)->description, &screen);
    add_exits(room, &screen);
    Entity **items = items_held(room);
    add_stacks(items, true, &screen);
    arrfree(items);
    add_beings(viewer, &screen);
    notify_screen(viewer, &screen);
}

static void add_being(World *world, const Entity *being, Buffer *out) {
    static const char *const conditions[] = {"badly hurt", "hurt", "a little hurt", "unhurt"};
    const int64_t steps = (int64_t)COUNT_OF(conditions) - 1;
    styled_add_capitalized(out, entity_name(being));
    buffer_printf(out, " is %s.\n",
                  conditions[being_hp(world, being) * steps / being_max_hp(world, being)]);
}

static void add_glance(World *world, const Entity *seen, Buffer *out) {
    const char *description = seen->definition ? as_thing(seen->definition)->description : "";
    add_paragraph(description, out);
    if (entity_is_being(seen)) {
        add_being(world, seen, out);
    } else if (!*description) {
        buffer_printf(out, "You see nothing special about %s.\n", entity_name(seen));
    }
}

void sight_entity(World *world, const Entity *viewer, const Entity *seen) {
    Buffer screen = {0};
    add_glance(world, seen, &screen);
    notify_screen(viewer, &screen);
}

static void add_item_details(World *world, Entity *viewer, const Entity *item, Buffer *out) {
    const Item *defined = as_item(item->definition);
    styled_add_capitalized(out, entity_name(item));
    buffer_add_byte(out, '\n');
    add_paragraph(defined->thing.description, out);
    if (item->item.owner) {
        buffer_printf(out, "Made by %s. ", item->item.owner);
    }
    if (defined->flags & ITEM_FIXED && !item->item.owner) {
        buffer_add(out, "It is fixed in place.\n");
    } else {
        buffer_printf(out, "Effectiveness %" PRId32 ", weight %" PRId32 ".\n",
                      item_effectiveness(item), defined->weight);
    }
    Variables variables;
    being_variables(viewer, &variables);
    item_variables(item, &variables);
    EACH (attribute, defined->thing.attributes) {
        if (attribute->type == ATTRIBUTE_FORMULA) {
            styled_add_capitalized(out, attribute->key);
            buffer_add(out, ": ");
            formula_show(attribute->formula, variables.values, out);
            buffer_add_byte(out, '\n');
        }
    }
    actions_describe(world, viewer, item, out);
}

void sight_examine(World *world, Entity *viewer, const Entity *seen) {
    Buffer screen = {0};
    if (seen->kind == ENTITY_ITEM) {
        add_item_details(world, viewer, seen, &screen);
    } else {
        add_glance(world, seen, &screen);
    }
    notify_screen(viewer, &screen);
}
