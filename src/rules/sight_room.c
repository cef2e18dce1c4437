// A room, and the lists of things that appear in other screens too.
#include "base/styled.h"
#include "content/mobile.h"
#include "rules/atlas.h"
#include "rules/fight.h"
#include "rules/liquid.h"
#include "rules/posture.h"
#include "rules/quest.h"
#include "rules/sight.h"
#include "world/character.h"
#include "world/disguise.h"
#include "world/holding.h"
#include "world/item.h"
#include "world/message.h"
#include "world/note.h"
#include "world/room.h"
#include "world/traits.h"

#include <inttypes.h>
#include <string.h>

// The rest of a crowd is only counted.
enum { MOST_BEINGS_LISTED = 15 };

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

void sight_add_condition(const Entity *item, Buffer *out) {
    const Definition *liquid = item_filling(item).liquid;
    if (liquid_is_vessel(item)) {
        buffer_printf(out, " (%s)", liquid ? as_liquid(liquid)->name : "empty");
    }
    buffer_add(out, item_hours_left(item) == 0 ? " (burnt out)" : "");
    if (item->item.condition.hatches_at != 0) {
        const Entity *room = item->holder;
        while (room->kind != ENTITY_ROOM) {
            room = room->holder;
        }
        const Milliseconds left = item->item.condition.hatches_at - room->room.world->now;
        buffer_add(out, left > 0 ? " (hatching in " : " (ready to hatch");
        if (left > 0) {
            clock_add_span(left, out);
        }
        buffer_add(out, ")");
    }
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

static void add_stacks(Entity *const *items, bool on_ground, Buffer *out) {
    Stack *stacks = item_stacks(items);
    EACH_IN (stack, stacks) {
        const Entity *item = stack->first;
        const char *ground = as_item(item->definition)->ground;
        buffer_add(out, on_ground ? "" : "  ");
        if (stack->count > 1) {
            buffer_printf(out, "(%zu) ", stack->count);
        }
        if (!on_ground) {
            buffer_add(out, entity_name(item));
        } else if (*ground && !holding_items(item, COLLECTION_SOCKETS).first &&
                   !item->item.remains && !disguise_is_on(item)) {
            buffer_add(out, ground);
        } else {
            styled_add_capitalized(out, entity_name(item));
            buffer_add(out, " lies here.");
        }
        if (!on_ground) {
            (has_namesake(stacks, stack) ? sight_add_provenance : sight_add_condition)(item, out);
        }
        buffer_add_byte(out, '\n');
    }
    arrfree(stacks);
}

void sight_add_items(Entity *const *items, Buffer *out) {
    add_stacks(items, false, out);
}

void sight_add_holding(const Entity *holder, Collection collection, Buffer *out) {
    Entity **items = holding_list(holder, collection);
    const Money money = money_spendable(holding_money(holder, collection));
    add_stacks(items, false, out);
    if (money.count > 0 || !items) {
        buffer_add(out, "  ");
        money_describe(&money, false, out);
        buffer_add_byte(out, '\n');
    }
    arrfree(items);
}

static void add_floor(const Entity *room, Buffer *out) {
    Entity **items = holding_list(room, COLLECTION_CARRIED);
    add_stacks(items, true, out);
    arrfree(items);
    const Money *money = holding_money(room, COLLECTION_CARRIED);
    if (money->count > 0 && money_spendable(money).count > 0) {
        buffer_add(out, "Money lies here: ");
        money_describe(money, false, out);
        buffer_add(out, ".\n");
    }
}

void sight_add_provenance(const Entity *item, Buffer *out) {
    sight_add_condition(item, out);
    if (item->item.owner) {
        buffer_printf(out, " made by %s", item->item.owner);
    }
    if (item_effectiveness(item) != as_item(item->definition)->effectiveness) {
        buffer_printf(out, ", effectiveness %" PRId32, item_effectiveness(item));
    }
}

static void add_amenities(const Entity *room, Buffer *out) {
    const uint32_t flags = as_room(room->definition)->flags;
    if (flags & ROOM_BOARD) {
        const size_t posts = notes_count(room, NOTE_POST, NULL);
        buffer_printf(
            out,
            posts ? "The " BOLD("board") " has %zu post%s.\n"
                  : "The " BOLD("board") " is bare, and anyone may " BOLD("post") " on it.\n",
            posts, posts == 1 ? "" : "s");
    }
    if (flags & ROOM_MARKET) {
        const size_t lots = notes_count(room, NOTE_LOT, NULL);
        buffer_printf(out,
                      lots ? "The " BOLD("market") " has %zu lot%s on players' stalls.\n"
                           : "The " BOLD("market") " has empty stalls, free to any player.\n",
                      lots, lots == 1 ? "" : "s");
    }
    buffer_add(out, flags & ROOM_POST
                        ? "You can send a " BOLD(
                              "parcel") " from here, and take what is in your " BOLD("mail") ".\n"
                        : "");
}

void sight_add_quoted(const char *text, Buffer *out) {
    while (*text) {
        const size_t length = strcspn(text, "\n");
        buffer_printf(out, "  %.*s\n", (int)length, text);
        text += length + (text[length] != '\0');
    }
}

void sight_add_title(const Entity *character, Buffer *out) {
    const char *title = character->being.character->captions[CAPTION_TITLE];
    if (title) {
        buffer_printf(out, "%s%s", strchr(",'", *title) ? "" : " ", title);
    }
}

static void add_offer(const World *world, const Entity *viewer, const Entity *being, Buffer *out) {
    const Definition **quests =
        viewer->being.character ? quests_offered(world, viewer, being) : NULL;
    buffer_add(out, quests ? " " IN_GREEN "(has work for you)" STYLE_END : "");
    arrfree(quests);
}

static void add_being(const World *world, const Entity *viewer, const Entity *being, Buffer *out) {
    const Bearing *bearing = &being->being.bearing;
    const Entity *furniture = bearing->furniture ? entity_find(world, bearing->furniture) : NULL;
    const Entity *foe = fight_foe(world, being);
    const bool helpless = being->being.affects && traits_have(being, TRAIT_HELPLESS);
    if (being->definition && *as_mobile(being->definition)->ground && !foe && !helpless) {
        buffer_add(out, as_mobile(being->definition)->ground);
        add_offer(world, viewer, being, out);
        buffer_add_byte(out, '\n');
        return;
    }
    styled_add_capitalized(out, entity_name(being));
    if (being->being.character) {
        sight_add_title(being, out);
    }
    if (foe) {
        buffer_printf(out, " is here, fighting %s", message_name_for(foe, viewer));
    } else if (helpless) {
        buffer_add(out, " lies here, helpless");
    } else if (furniture) {
        buffer_printf(out, " is %s %s %s", posture_name(bearing->posture),
                      as_item(furniture->definition)->preposition, entity_name(furniture));
    } else if (bearing->posture != POSTURE_STANDING) {
        buffer_printf(out, " is %s here", posture_name(bearing->posture));
    } else {
        buffer_add(out, " is here");
    }
    if (being->being.character && !being->being.character->listener) {
        buffer_add(out, " (lost link)");
    }
    buffer_add(out, character_hides_from(being, NULL) ? " (invisible)" : "");
    buffer_add(out, character_prefers(being, TOGGLE_AFK) ? " (afk)." : ".");
    add_offer(world, viewer, being, out);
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
            buffer_printf(out, "...and %zu others are here.\n", unlisted);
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
    return traits_have(viewer, TRAIT_BLIND) ? "You are blind. You can only feel for the way out."
           : as_room(viewer->holder->definition)->flags & ROOM_DARK
               ? "It is too dark to see. You can only feel for the way out."
               : "It is too dark to see. Until dawn, you can only feel for the way out.";
}

void sight_room(const World *world, const Entity *viewer, bool brief) {
    const Entity *room = viewer->holder;
    if (viewer->being.bearing.posture == POSTURE_SLEEPING) {
        notify(viewer, "You are asleep.");
        return;
    }
    const bool lit = traits_can_see(viewer);
    const char *description = lit ? as_thing(room->definition)->description : darkness(viewer);
    Buffer screen = {0};
    const bool hurried = brief && !character_prefers(viewer, TOGGLE_BRIEF);
    if (character_prefers(viewer, TOGGLE_MINIMAP) &&
        !character_prefers(viewer, TOGGLE_SCREEN_READER) && !hurried) {
        atlas_add_minimap(world, viewer, &screen);
    }
    buffer_printf(&screen, BOLD(CYAN("%s")) "\n", lit ? entity_name(room) : "Darkness");
    if (*description && !(brief && lit)) {
        buffer_add(&screen, description);
        buffer_add_byte(&screen, '\n');
    }
    add_exits(room, &screen);
    if (lit) {
        add_amenities(room, &screen);
        add_floor(room, &screen);
        add_beings(world, viewer, &screen);
    }
    notify_screen(viewer, &screen);
}
