// A room, and the lists of things that appear in other screens too.
#include "base/styled.h"
#include "content/kinds/item.h"
#include "content/kinds/mobile.h"
#include "features/feature.h"
#include "rules/effects/effect.h"
#include "rules/items/liquid.h"
#include "rules/sight/buttons.h"
#include "rules/sight/sight.h"
#include "world/beings/being.h"
#include "world/beings/character.h"
#include "world/beings/traits.h"
#include "world/items/holding.h"
#include "world/items/item.h"
#include "world/message.h"
#include "world/perception.h"
#include "world/rooms/room.h"

#include <string.h>

// The rest of a crowd is only counted.
enum { MOST_BEINGS_LISTED = 15 };

static void add_exits(const Entity *viewer, Buffer *out) {
    const Entity *room = viewer->holder;
    Buffer exits = {0};
    EACH_SEEN_EXIT (exit, viewer, room->definition) {
        const bool open = room_door_state(room, exit) == DOOR_OPEN;
        buffer_add_byte(&exits, ' ');
        const size_t start = exits.length;
        buffer_add(&exits, open ? "" : "(");
        buffer_add(&exits, exit->key);
        buffer_add(&exits, open ? "" : ")");
        buttons_link_command(viewer, open ? "go" : "open", exit->key, &exits, start);
    }
    buffer_add(out, IN_GREEN "[ Exits:");
    buffer_add(out, exits.length > 0 ? exits.bytes : " none");
    buffer_add(out, " ]" STYLE_END "\n");
    buffer_free(&exits);
}

// Mappers read the line of exits, so that stays in English and its translation follows it.
static void add_translated_exits(const Entity *viewer, Buffer *out) {
    if (!translation_of("", N_("Exits: $1.\n"))) {
        return;
    }
    Phrases ways = {0};
    EACH_SEEN_EXIT (exit, viewer, viewer->holder->definition) {
        const bool open = room_door_state(viewer->holder, exit) == DOOR_OPEN;
        sentence_add(phrases_next(&ways), open ? "$1" : "($1)",
                     arg_verbatim(word_shown(exit->key)));
    }
    if (ways.count > 0) {
        sentence_add(out, "Exits: $1.\n", &ways);
    }
}

void sight_add_condition(const Entity *item, Buffer *out) {
    const Definition *liquid = item_liquid(item).liquid;
    if (liquid_is_vessel(item)) {
        buffer_printf(out, " (%s)", translate(liquid ? as_liquid(liquid)->name : N_("empty")));
    }
    buffer_add(out, item_hours_left(item) == 0 ? translate(" (burnt out)") : "");
    if (item->item.slot && item->item.collection == COLLECTION_CONTENTS) {
        sentence_add(out, " (in its $1)", arg_spaced(item->item.slot));
    }
    FEATURES_CALL(add_item_tag, item, out);
}

static bool is_magical(const Entity *item) {
    const Item *defined = as_item(item->definition);
    bool casts = false;
    EACH (action, defined->actions) {
        casts = casts || effects_spell(&action->effects);
    }
    return casts || item_has_flag(item, ITEM_MAGIC) || defined->grants || *defined->rune.prefix ||
           *defined->rune.suffix || holding_items(item, COLLECTION_SOCKETS).first;
}

void sight_add_aura(const Entity *viewer, const Entity *seen, Buffer *out) {
    const uint32_t concealment = concealment_of(seen);
    if (concealment & TRAIT_INVISIBLE || character_hides_from(seen, NULL)) {
        sentence_add(out, " (invisible)");
    }
    if (concealment & TRAIT_HIDDEN) {
        sentence_add(out, " (hidden)");
    }
    if (is_item(seen) && traits_have(viewer, TRAIT_DETECT_MAGIC) && is_magical(seen)) {
        sentence_add(out, " (magical)");
    }
    const uint32_t senses = is_being(seen) && viewer->holder
                                ? traits_of(viewer) & (TRAIT_DETECT_GOOD | TRAIT_DETECT_EVIL)
                                : 0;
    const uint32_t alignment = senses ? being_alignment(viewer->holder->room.world, seen) : 0;
    if (senses & TRAIT_DETECT_GOOD && alignment == ALIGNMENT_GOOD) {
        sentence_add(out, " {yellow}(good){/}");
    } else if (senses & TRAIT_DETECT_EVIL && alignment == ALIGNMENT_EVIL) {
        sentence_add(out, " {red}(evil){/}");
    }
}

// Whether another line of the list would read the same. A long list is not searched.
static bool has_namesake(const Stack *stacks, const Stack *stack) {
    enum { MOST_COMPARED = 100 };
    if (arrlenu(stacks) > MOST_COMPARED) {
        return false;
    }
    EACH_IN (other, stacks) {
        if (other != stack && other->first->definition == stack->first->definition &&
            !disguise_is_on(other->first)) {
            return !disguise_is_on(stack->first);
        }
    }
    return false;
}

static void add_count(const Stack *stack, Buffer *out) {
    if (stack->count > 1) {
        sentence_add(out, "($1) ", stack->count);
    }
}

void sight_add_items(const Entity *viewer, Entity *const *items, Buffer *out) {
    Stack *stacks = item_stacks(items);
    EACH_IN (stack, stacks) {
        Buffer name = {0};
        buffer_add(&name, translated_name(stack->first));
        if (has_namesake(stacks, stack)) {
            sight_add_provenance(stack->first, &name);
        } else {
            sight_add_condition(stack->first, &name);
        }
        buttons_link_thing(viewer, stack->first, &name, 0);
        sight_add_aura(viewer, stack->first, &name);
        sentence_add(out, stack->count > 1 ? "  ($2) $1\n" : "  $1\n", arg_taken(&name),
                     stack->count);
    }
    arrfree(stacks);
}

void sight_add_holding(const Entity *viewer, const Entity *holder, Collection collection,
                       Buffer *out) {
    Entity **items = seen_items(viewer, holder, collection);
    const Money money = money_spendable(holding_money(holder, collection));
    sight_add_items(viewer, items, out);
    if (money.count > 0 || !items) {
        sentence_add(out, "  $1\n", arg_money(&money));
    }
    arrfree(items);
}

static void add_floor(const Entity *viewer, Buffer *out) {
    const Entity *room = viewer->holder;
    Entity **items = seen_items(viewer, room, COLLECTION_CARRIED);
    Stack *stacks = item_stacks(items);
    EACH_IN (stack, stacks) {
        const char *ground = as_item(stack->first->definition)->ground;
        add_count(stack, out);
        const size_t start = out->length;
        if (*ground && !item_has_own_name(stack->first)) {
            buffer_add(out, translate(ground));
        } else {
            sentence_add(out, "$1 lies here.", arg_capital_name(stack->first));
        }
        buttons_link_thing(viewer, stack->first, out, start);
        sight_add_aura(viewer, stack->first, out);
        buffer_add_byte(out, '\n');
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
    const bool helpless = traits_have(being, TRAIT_HELPLESS);
    if (is_mobile(being) && !being->own_name && *as_mobile(being->definition)->ground && !foe &&
        !helpless) {
        const size_t start = out->length;
        buffer_add(out, translate(as_mobile(being->definition)->ground));
        buttons_link_thing(viewer, being, out, start);
        sight_add_aura(viewer, being, out);
        FEATURES_CALL(add_being_tag, world, viewer, being, out);
        buffer_add_byte(out, '\n');
        return;
    }
    Buffer name = {0};
    styled_add_capitalized(&name, translated_name(being));
    if (being->being.character) {
        sight_add_title(being, &name);
    }
    buttons_link_thing(viewer, being, &name, 0);
    Buffer tags = {0};
    buffer_add(&tags, own->character && !own->character->listener ? translate(" (lost link)") : "");
    sight_add_aura(viewer, being, &tags);
    buffer_add(&tags, traits_have(being, TRAIT_FLYING) ? translate(" (flying)") : "");
    buffer_add(&tags, character_prefers(being, TOGGLE_AFK) ? translate(" (afk)") : "");
    if (foe) {
        sentence_add(out, "$1 is here, fighting $2$3.", arg_taken(&name), arg_name_for(foe, viewer),
                     arg_taken(&tags));
    } else if (furniture && !helpless && can_see(viewer, furniture)) {
        sentence_add(out, "$1 is $2 $3 $4$5.", arg_taken(&name), posture_names[own->posture],
                     as_item(furniture->definition)->preposition, arg_name(furniture),
                     arg_taken(&tags));
    } else {
        sentence_add(out,
                     helpless                           ? N_("$1 lies here, helpless$3.")
                     : own->posture == POSTURE_STANDING ? N_("$1 is here$3.")
                                                        : N_("$1 is $2 here$3."),
                     arg_taken(&name), posture_names[own->posture], arg_taken(&tags));
    }
    FEATURES_CALL(add_being_tag, world, viewer, being, out);
    buffer_add_byte(out, '\n');
}

static void add_beings(const World *world, const Entity *viewer, Buffer *out) {
    Entity **beings = seen_beings(viewer, viewer->holder);
    const size_t count = arrlenu(beings);
    const size_t listed = count > MOST_BEINGS_LISTED + 1 ? MOST_BEINGS_LISTED : count;
    EACH_OF (being, beings, listed) {
        add_being(world, viewer, *being, out);
    }
    if (listed < count) {
        sentence_add(out, "...and $1 others are here.\n", count - listed);
    }
    arrfree(beings);
}

static const char *darkness(const Entity *viewer) {
    return traits_have(viewer, TRAIT_BLIND)
               ? N_("You are blind. You can only feel for the way out.")
           : as_room(viewer->holder->definition)->flags & ROOM_DARK
               ? N_("It is too dark to see. You can only feel for the way out.")
               : N_("It is too dark to see. Until dawn, you can only feel for the way out.");
}

const char *sight_room_name(const Entity *viewer, const Entity *room) {
    return can_see(viewer, room) ? entity_name(room) : N_("Darkness");
}

void sight_room(const World *world, const Entity *viewer, bool brief) {
    const Entity *room = viewer->holder;
    if (viewer->being.posture == POSTURE_SLEEPING) {
        notify(viewer, "You are asleep.");
        return;
    }
    const bool lit = can_see(viewer, viewer->holder);
    const char *description = lit ? entity_description(room) : darkness(viewer);
    Language *former = language_use(language_of(viewer));
    Buffer screen = {0};
    FEATURES_CALL(add_room_heading, world, viewer, brief, &screen);
    sentence_add(&screen, BOLD(CYAN("$1")) "\n", sight_room_name(viewer, room));
    if (*description && !(brief && lit)) {
        sentence_add(&screen, "$1\n", description);
    }
    add_exits(viewer, &screen);
    add_translated_exits(viewer, &screen);
    if (lit) {
        FEATURES_CALL(add_room_lines, room, &screen);
        add_floor(viewer, &screen);
        add_beings(world, viewer, &screen);
    }
    notify_screen(viewer, &screen);
    language_use(former);
}
