// Finding things: where the items or mobiles of a name are, and what someone has.
#include "commands/naming/anywhere.h"
#include "commands/staff/subject.h"
#include "commands/table.h"
#include "rules/sight/sight.h"
#include "world/beings/character.h"
#include "world/items/holding.h"
#include "world/items/item.h"

enum { MOST_LISTED = 200 };

static void add_whereabouts(Entity *entity, Buffer *out) {
    const Entity *room = entity_room(entity);
    Phrases holders = {.separator = ", "};
    for (const Entity *holder = entity->holder; holder != room; holder = holder->holder) {
        sentence_add(phrases_next(&holders), is_being(holder) ? N_("with $1") : N_("in $1"),
                     holder->definition || is_being(holder) ? entity_name(holder)
                                                            : holder->kind->name);
    }
    sentence_add(phrases_next(&holders), "in $1 ($2)", room->definition->key, arg_name(room));
    sentence_add(out, "$1 (#$2, $3): $4\n", arg_capital_name(entity), entity->id,
                 entity->definition->key, &holders);
}

static void where(const Call *call) {
    Entity **found = anywhere_find(call->world, call->command->kind, call->argument, true);
    Buffer screen = {0};
    size_t count = 0;
    EACH_IN (entity, found) {
        const Entity *keeper = holding_keeper(*entity);
        if ((!is_being(keeper) || character_role(keeper) <= character_role(call->actor)) &&
            ++count <= MOST_LISTED) {
            add_whereabouts(*entity, &screen);
        }
    }
    sentence_add(&screen,
                 count > MOST_LISTED
                     ? N_("Those are the first $2 of $1, not counting what absent players have.")
                     : N_("$1 found, not counting what absent players have."),
                 count, MOST_LISTED);
    notify_screen(call->actor, &screen);
    arrfree(found);
}

const Command command_owhere = {
    .name = "owhere",
    .usage = "NAME | ID",
    .summary = N_("List where the items of a name or an id are."),
    .run = where,
    .role = ROLE_BUILDER,
    .kind = KIND_ITEM,
};

const Command command_mwhere = {
    .name = "mwhere",
    .usage = "NAME | ID",
    .summary = N_("List where the mobiles of a name or an id are."),
    .run = where,
    .role = ROLE_BUILDER,
    .kind = KIND_MOBILE,
};

static void add_tree(const Entity *holder, Collection collection, int depth, Buffer *out) {
    Entity **items = holding_list(holder, collection);
    Stack *stacks = item_stacks(items);
    EACH_IN (stack, stacks) {
        const Entity *item = stack->first;
        buffer_printf(out, "%*s", 2 * depth, "");
        sentence_add(out, "$1 ($2)\n", arg_counted(entity_name(item), stack->count),
                     item->definition->key);
        for (Collection inner = 0; inner < COLLECTION_COUNT; inner++) {
            add_tree(item, inner, depth + 1, out);
        }
    }
    if (holding_money(holder, collection)->count > 0) {
        buffer_printf(out, "%*s", 2 * depth, "");
        sentence_add(out, "$1\n", arg_money(holding_money(holder, collection)));
    }
    arrfree(stacks);
    arrfree(items);
}

static void peek(const Call *call) {
    Entity *subject = subject_open(call, call->argument);
    if (subject && subject_is_in_reach(call, subject, REACH_EQUAL)) {
        Buffer screen = {0};
        for (Collection collection = 0; collection < COLLECTION_COUNT; collection++) {
            Buffer tree = {0};
            add_tree(subject, collection, 1, &tree);
            if (tree.length > 0) {
                sentence_add(&screen, "$1, $2:\n$3", arg_capital_name(subject),
                             collection_names[collection], arg_taken(&tree));
            }
        }
        if (screen.length == 0) {
            sentence_add(&screen, "$1 has nothing.", arg_capital_name(subject));
        }
        notify_screen(call->actor, &screen);
    }
    subject_close(call, subject);
}

const Command command_peek = {
    .name = "peek",
    .usage = "SOMEONE",
    .summary = N_("List all that a mobile or a player has, playing or not, with what is in their "
                  "bags and their vault."),
    .run = peek,
    .role = ROLE_ADMIN,
};
