// The effects that work over a distance.
#include "sorcery.h"

#include "commands/naming/anywhere.h"
#include "content/kinds/item.h"
#include "features/personalities/personality.h"
#include "rules/beings/group.h"
#include "rules/rooms/activity.h"
#include "rules/rooms/draft.h"
#include "rules/rooms/entry.h"
#include "rules/rooms/movement.h"
#include "rules/rooms/spawn.h"
#include "world/beings/being.h"
#include "world/beings/character.h"
#include "world/beings/traits.h"
#include "world/items/holding.h"
#include "world/items/item.h"
#include "world/message.h"
#include "world/perception.h"
#include "world/storage/census.h"

// The room that a portal leads to.
static const StateField portal_fields[] = {{"leads_to", 0, STATE_DEFINITION, .kind = KIND_ROOM}};
const Component portal_component = {ENTITY_ITEM, STATE_TABLE(Definition *, portal_fields)};

// Whether magic can put a being in a room.
static bool can_arrive(const Entity *being, const Definition *room) {
    const Definition *here = being->holder->definition;
    return definition_exists(room) && room->instance == here->instance &&
           definition_is_draft(room) == definition_is_draft(here) &&
           !(as_room(room)->flags & (ROOM_NO_SUMMON | ROOM_PRIVATE | ROOM_DEATH)) &&
           entry_is_allowed(being, room, NULL) && !entry_is_full(being, room) &&
           (is_character(being) || !(as_room(room)->flags & ROOM_NO_MOBILES));
}

// Whether magic can take a being out of its room. Whoever is in a battle or the like is told so.
static bool can_depart(const World *world, const Entity *being) {
    return !(as_room(being->holder->definition)->flags & ROOM_NO_RECALL) &&
           !traits_have(being, TRAIT_NO_RECALL) && movement_may_leave(world, being);
}

static bool is_willing(World *world, Entity *user, Entity *other) {
    if (is_mobile(user) && is_character(other)) {
        return attack_may_rob(world, user, other);
    }
    if (is_mobile(other)) {
        return being_master(world, other) == user || attack_may_rob(world, user, other);
    }
    return !being_ignores(other, user) && other->being.character->listener &&
           (group_leader(world, other) == group_leader(world, user) ||
            character_prefers(other, TOGGLE_SUMMONABLE) || attack_may_rob(world, user, other));
}

static bool is_far_target(const EffectContext *context) {
    const Entity *far = context->aim.being;
    if (!far || !far->listed || far->holder == context->user->holder) {
        return refuse(context->user, "That is for someone who is somewhere else.");
    }
    if (traits_have(far, TRAIT_NO_SUMMON) || character_role(far) > character_role(context->user)) {
        return refuse(context->user, "$1 is beyond the reach of such magic.", arg_name(far));
    }
    return true;
}

// A player cannot summon a strong or hunting mobile, or they could set it on players whom they may
// not attack.
static bool is_too_dangerous(const EffectContext *context, const Entity *far) {
    enum { LEVELS_ABOVE = 3 };
    const bool is_strong = being_stat(context->world, far, STAT_LEVEL) >
                           being_stat(context->world, context->user, STAT_LEVEL) + LEVELS_ABOVE;
    return is_character(context->user) && is_mobile(far) && !far->being.owner &&
           (is_strong || personality_of(far->definition)->habits & HABIT_HUNT);
}

static bool can_summon(const Effect *effect, const EffectContext *context) {
    (void)effect;
    Entity *far = context->aim.being;
    if (!is_far_target(context)) {
        return false;
    }
    if (!is_willing(context->world, context->user, far) || is_too_dangerous(context, far)) {
        return refuse(context->user,
                      is_character(far) ? N_("$1 must be of your group, or have 'summonable' on.")
                                        : N_("$1 will not come."),
                      arg_name(far));
    }
    if (far->being.foe || as_room(far->holder->definition)->flags & ROOM_NO_SUMMON ||
        !can_arrive(far, context->user->holder->definition) || !can_depart(context->world, far)) {
        return refuse(context->user, "$1 can't be brought here just now.", arg_name(far));
    }
    return true;
}

static void run_summon(const Effect *effect, const EffectContext *context) {
    if (effect->wanted && can_summon(effect, context)) {
        message_to(context->aim.being, &(Message){N_("$n has summoned you!\n\n"), context->user,
                                                  .kind = MESSAGE_NOTICE});
        movement_teleport(context->world, context->aim.being, context->user->holder->definition);
    }
}

const EffectType effect_summon = {
    {"summon", offsetof(Effect, wanted), VALUE_FLAG,
     .help = N_("With the aim `far`, `true` brings whoever is named to the user.")},
    .run = run_summon,
    .label = N_("summons someone"),
    .can_begin = can_summon,
    .moves = true,
};

static bool can_go(const World *world, const Entity *being, const Definition *room) {
    if (!can_depart(world, being)) {
        return refuse(being, "Something holds you here.");
    }
    if (!can_arrive(being, room)) {
        return refuse(being, "Something at the far end keeps you out.");
    }
    return true;
}

static bool can_gate(const Effect *effect, const EffectContext *context) {
    (void)effect;
    return is_far_target(context) &&
           can_go(context->world, context->user, context->aim.being->holder->definition);
}

static void run_gate(const Effect *effect, const EffectContext *context) {
    if (effect->wanted && can_gate(effect, context)) {
        movement_teleport(context->world, context->user, context->aim.being->holder->definition);
    }
}

const EffectType effect_gate = {
    {"gate", offsetof(Effect, wanted), VALUE_FLAG,
     .help = N_("With the aim `far`, `true` takes the user to whoever is named.")},
    .run = run_gate,
    .label = N_("takes one to someone"),
    .can_begin = can_gate,
    .moves = true,
};

static bool can_open_portal(const Effect *effect, const EffectContext *context) {
    if (context->user->holder->definition->instance ||
        !census_allows(context->world, effect->subject, effect->count)) {
        return refuse(context->user, "No portal will open here just now.");
    }
    return can_gate(effect, context);
}

static void open_portal(World *world, const Definition *item, Entity *room, const Entity *far_end) {
    activity_near(world, room);
    Entity *portal = spawn_one(world, item, room);
    *(const Definition **)component_change(world, portal, &portal_component) = far_end->definition;
    message_to_room(room, &(Message){N_("$o opens in the air."), .item = portal});
}

static void run_portal(const Effect *effect, const EffectContext *context) {
    if (!can_open_portal(effect, context)) {
        return;
    }
    Entity *here = context->user->holder;
    Entity *there = context->aim.being->holder;
    open_portal(context->world, effect->subject, here, there);
    if (effect->count > 1) {
        open_portal(context->world, effect->subject, there, here);
    }
}

const EffectType effect_portal = {
    {"portal", offsetof(Effect, subject), VALUE_REFERENCE, .rules = FIELD_YIELDS,
     .refers = KIND_ITEM,
     .help = N_("With the aim `far`, makes an item here that leads to whoever is named, by an "
                "action that has `through`.")},
    .run = run_portal,
    .label = N_("opens $1 that leads to someone"),
    .can_begin = can_open_portal,
};

static const Definition *far_end_of(const EffectContext *context) {
    return context->item
               ? *(const Definition *const *)component_of(context->item, &portal_component)
               : NULL;
}

static void run_through(const Effect *effect, const EffectContext *context) {
    Entity *mover = context->target;
    if (!effect->wanted || !far_end_of(context)) {
        notify(mover, "It leads nowhere.");
    } else if (mover->being.foe) {
        notify(mover, "You are in a fight! To get away, 'flee'.");
    } else if (can_go(context->world, mover, far_end_of(context))) {
        movement_teleport(context->world, mover, far_end_of(context));
    }
}

const EffectType effect_through = {
    {"through", offsetof(Effect, wanted), VALUE_FLAG,
     .help = N_("`true` takes the target to where this item leads, if `portal` made it.")},
    .run = run_through,
    .moves = true,
};

static const char *const scatter_names[] = {"area", "world", NULL};
enum { SCATTER_IN_AREA };

static void run_scatter(const Effect *effect, const EffectContext *context) {
    enum { TRIES = 200 };
    World *world = context->world;
    Entity *target = context->target;
    const Definition *here = target->holder->definition;
    const Definition **all = content_all(world->content, KIND_ROOM);
    const References rooms = effect->choice == SCATTER_IN_AREA && here->area
                                 ? content_in_area(world->content, KIND_ROOM, here->area)
                                 : (References){all, arrlenu(all)};
    const bool free_to_go = can_depart(world, target) &&
                            (target == context->user || (!traits_have(target, TRAIT_NO_SUMMON) &&
                                                         is_willing(world, context->user, target)));
    for (int i = 0; free_to_go && rooms.count > 0 && i < TRIES; i++) {
        const Definition *room =
            rooms.at[random_between(context->random, 0, (int64_t)rooms.count - 1)];
        if (room != here && as_room(room)->exits.count > 0 && can_arrive(target, room)) {
            movement_teleport(world, target, room);
            return;
        }
    }
    message_to(context->user, &(Message){N_("$n flicker$(s), but stay$(s)."), .actor = target});
}

const EffectType effect_scatter = {
    {"scatter", offsetof(Effect, choice), VALUE_CHOICE, .choices = scatter_names,
     .help = N_("Sends the target to a room at random.")},
    .run = run_scatter,
    .label = N_("sends one somewhere at random"),
    .moves = true,
};

// Appends where an item is, and returns whether it did. An item is not found if it is in storage,
// unidentified, or held by someone whom the seeker cannot see.
static bool add_whereabouts(const Entity *seeker, Entity *item, Buffer *out) {
    const Entity *keeper = holding_keeper(item);
    const Entity *outermost = item;
    while (outermost->holder != keeper) {
        outermost = outermost->holder;
    }
    if (item_has_flag(item, ITEM_NO_LOCATE) || disguise_is_on(item) || holding_is_put_away(item) ||
        !holding_is_at_hand(outermost) || !can_know_of(seeker, item) ||
        !can_know_of(seeker, keeper) || draft_hides(seeker, entity_room(item)->definition)) {
        return false;
    }
    sentence_add(out, is_being(keeper) ? N_("$1 is with $2.\n") : N_("$1 is in this place: $2.\n"),
                 arg_capital_name(item), arg_name(keeper));
    return true;
}

static bool can_locate(const Effect *effect, const EffectContext *context) {
    (void)effect;
    if (!context->aim.words) {
        return refuse(context->user, "Name the thing that you seek.");
    }
    return true;
}

static void run_locate(const Effect *effect, const EffectContext *context) {
    enum { MOST_FOUND = 100 };
    int32_t wanted =
        variables_evaluate(&context->variables, effect->amount, context->random, 1, MOST_FOUND);
    Entity **items = context->aim.words
                         ? anywhere_find(context->world, KIND_ITEM, context->aim.words, false)
                         : NULL;
    Buffer screen = {0};
    for (size_t i = 0; wanted > 0 && i < arrlenu(items); i++) {
        wanted -= add_whereabouts(context->user, items[i], &screen);
    }
    if (screen.length == 0) {
        sentence_add(&screen, "You sense no such thing anywhere.");
    }
    notify_screen(context->user, &screen);
    arrfree(items);
}

const EffectType effect_locate = {
    {"locate", offsetof(Effect, amount), VALUE_FORMULA,
     .help = N_("With the aim `words`, tells where up to this many items of that name are.")},
    .run = run_locate,
    .label = N_("finds up to $1 things by their name"),
    .can_begin = can_locate,
};
