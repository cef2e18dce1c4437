// A room, and the lists of things that appear in other screens too.
#include "base/styled.h"
#include "content/kinds/item.h"
#include "content/kinds/mobile.h"
#include "features/feature.h"
#include "rules/beings/posture.h"
#include "rules/items/liquid.h"
#include "rules/sight/sight.h"
#include "world/beings/being.h"
#include "world/beings/character.h"
#include "world/beings/traits.h"
#include "world/items/holding.h"
#include "world/items/item.h"
#include "world/message.h"
#include "world/rooms/room.h"

#include <string.h>

// The rest of a crowd is only counted.
enum { MOST_BEINGS_LISTED = 15 };

static void add_exits(const Entity *room, Buffer *out) {
    Buffer exits = {0};
    EACH (exit, as_room(room->definition)->exits) {
        const bool open = room_door_state(room, exit) == DOOR_OPEN;
        sentence_add(&exits, open ? " $1" : " ($1)", exit->key);
    }
    sentence_add(
        out, exits.length > 0 ? N_("{green}[ Exits:$1 ]{/}\n") : N_("{green}[ Exits: none ]{/}\n"),
        arg_taken(&exits));
}

void sight_add_condition(const Entity *item, Buffer *out) {
    const Definition *liquid = item_liquid(item).liquid;
    if (liquid_is_vessel(item)) {
        buffer_printf(out, " (%s)", liquid ? as_liquid(liquid)->name : N_("empty"));
    }
    buffer_add(out, item_hours_left(item) == 0 ? N_(" (burnt out)") : "");
    FEATURES_CALL(add_item_tag, item, out);
}

// Whether another line of the list would read the same. A long list is not searched.
static bool has_namesake(const Stack *stacks, const Stack *stack) {
    enum { MOST_COMPARED = 100 };
    EACH_OF (other, stacks, arrlenu(stacks) <= MOST_COMPARED ? arrlenu(stacks) : 0) {
        if (other != stack && other->first->definition == stack->first->definition &&
            !disguise_is_on(other->first)) {
            return !disguise_is_on(stack->first);
        }
    }
    return false;
}

static void add_count(const Stack *stack, Buffer *out) {
    if (stack->count > 1) {
        buffer_printf(out, "(%zu) ", stack->count);
    }
}

void sight_add_items(Entity *const *items, Buffer *out) {
    Stack *stacks = item_stacks(items);
    EACH_IN (stack, stacks) {
        Buffer name = {0};
        buffer_add(&name, entity_name(stack->first));
        if (has_namesake(stacks, stack)) {
            sight_add_provenance(stack->first, &name);
        } else {
            sight_add_condition(stack->first, &name);
        }
        sentence_add(out, stack->count > 1 ? "  ($2) $1\n" : "  $1\n", arg_taken(&name),
                     stack->count);
    }
    arrfree(stacks);
}

void sight_add_holding(const Entity *holder, Collection collection, Buffer *out) {
    Entity **items = holding_list(holder, collection);
    const Money money = money_spendable(holding_money(holder, collection));
    sight_add_items(items, out);
    if (money.count > 0 || !items) {
        sentence_add(out, "  $1\n", arg_money(&money));
    }
    arrfree(items);
}

static void add_floor(const Entity *room, Buffer *out) {
    Entity **items = holding_list(room, COLLECTION_CARRIED);
    Stack *stacks = item_stacks(items);
    EACH_IN (stack, stacks) {
        const char *ground = as_item(stack->first->definition)->ground;
        add_count(stack, out);
        if (*ground && !item_has_own_name(stack->first)) {
            sentence_add(out, "$1\n", ground);
        } else {
            sentence_add(out, "$1 lies here.\n", arg_capital(entity_name(stack->first)));
        }
    }
    arrfree(stacks);
    arrfree(items);
    const Money *money = holding_money(room, COLLECTION_CARRIED);
    if (money->count > 0 && money_spendable(money).count > 0) {
        sentence_add(out, "Money lies here: $1.\n", arg_money(money));
    }
}

void sight_add_provenance(const Entity *item, Buffer *out) {
    sight_add_condition(item, out);
    if (item->item.owner) {
        sentence_wrap(out, "$1 made by $2", item->item.owner);
    }
    if (item_effectiveness(item) != as_item(item->definition)->effectiveness) {
        sentence_wrap(out, "$1, effectiveness $2", item_effectiveness(item));
    }
}

void sight_add_quoted(const char *text, Buffer *out) {
    while (*text) {
        const size_t length = strcspn(text, "\n");
        buffer_printf(out, "  %.*s\n", (int)length, text);
        text += length + (text[length] != '\0');
    }
}

void sight_add_title(const Entity *character, Buffer *out) {
    const char *title = character->being.character->texts[PLAYER_TEXT_TITLE];
    if (title) {
        buffer_printf(out, "%s%s", strchr(",'", *title) ? "" : " ", title);
    }
}

static void add_being(const World *world, const Entity *viewer, const Entity *being, Buffer *out) {
    const Being *own = &being->being;
    const Entity *furniture = own->furniture ? entity_find(world, own->furniture) : NULL;
    const Entity *foe = being_foe(world, being);
    const bool helpless = being->being.affects && traits_have(being, TRAIT_HELPLESS);
    if (being->definition && *as_mobile(being->definition)->ground && !foe && !helpless) {
        buffer_add(out, as_mobile(being->definition)->ground);
        FEATURES_CALL(add_being_tag, world, viewer, being, out);
        buffer_add_byte(out, '\n');
        return;
    }
    Buffer name = {0};
    styled_add_capitalized(&name, entity_name(being));
    if (being->being.character) {
        sight_add_title(being, &name);
    }
    Buffer tags = {0};
    buffer_add(&tags, is_character(being) && !own->character->listener ? N_(" (lost link)") : "");
    buffer_add(&tags, character_hides_from(being, NULL) ? N_(" (invisible)") : "");
    buffer_add(&tags, character_prefers(being, TOGGLE_AFK) ? N_(" (afk)") : "");
    if (foe) {
        sentence_add(out, "$1 is here, fighting $2$3.", arg_taken(&name),
                     message_name_for(foe, viewer), arg_taken(&tags));
    } else if (furniture && !helpless) {
        sentence_add(out, "$1 is $2 $3 $4$5.", arg_taken(&name), posture_name(own->posture),
                     as_item(furniture->definition)->preposition, entity_name(furniture),
                     arg_taken(&tags));
    } else {
        sentence_add(out,
                     helpless                           ? N_("$1 lies here, helpless$3.")
                     : own->posture == POSTURE_STANDING ? N_("$1 is here$3.")
                                                        : N_("$1 is $2 here$3."),
                     arg_taken(&name), posture_name(own->posture), arg_taken(&tags));
    }
    FEATURES_CALL(add_being_tag, world, viewer, being, out);
    buffer_add_byte(out, '\n');
}

static void add_beings(const World *world, const Entity *viewer, Buffer *out) {
    size_t unlisted = viewer->holder->beings.count - 1;
    size_t listed = 0;
    EACH_HELD (being, viewer->holder->beings) {
        if (being == viewer) {
            continue;
        }
        if (listed == MOST_BEINGS_LISTED && unlisted > 1) {
            sentence_add(out, "...and $1 others are here.\n", unlisted);
            return;
        }
        unlisted--;
        if (!entity_is_dormant(being) && !character_hides_from(being, viewer)) {
            add_being(world, viewer, being, out);
            listed++;
        }
    }
}

static const char *darkness(const Entity *viewer) {
    return traits_have(viewer, TRAIT_BLIND)
               ? N_("You are blind. You can only feel for the way out.")
           : as_room(viewer->holder->definition)->flags & ROOM_DARK
               ? N_("It is too dark to see. You can only feel for the way out.")
               : N_("It is too dark to see. Until dawn, you can only feel for the way out.");
}

void sight_room(const World *world, const Entity *viewer, bool brief) {
    const Entity *room = viewer->holder;
    if (viewer->being.posture == POSTURE_SLEEPING) {
        notify(viewer, "You are asleep.");
        return;
    }
    const bool lit = traits_can_see(viewer);
    const char *description = lit ? as_thing(room->definition)->description : darkness(viewer);
    Buffer screen = {0};
    FEATURES_CALL(add_room_heading, world, viewer, brief, &screen);
    sentence_add(&screen, BOLD(CYAN("$1")) "\n", lit ? entity_name(room) : N_("Darkness"));
    if (*description && !(brief && lit)) {
        sentence_add(&screen, "$1\n", description);
    }
    add_exits(room, &screen);
    if (lit) {
        FEATURES_CALL(add_room_lines, room, &screen);
        add_floor(room, &screen);
        add_beings(world, viewer, &screen);
    }
    notify_screen(viewer, &screen);
}
