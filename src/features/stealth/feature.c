// Searching out what is hidden, and giving up concealment. world/perception.h has who sees what;
// `hide`, `sneak` and the spells are skills, in data.
#include "features/feature.h"
#include "commands/command.h"
#include "content/kinds/shapes.h"
#include "rules/effects/affect.h"
#include "rules/items/carrying.h"
#include "rules/rooms/door.h"
#include "world/beings/being.h"
#include "world/beings/character.h"
#include "world/beings/traits.h"
#include "world/items/holding.h"
#include "world/items/item.h"
#include "world/perception.h"
#include "world/rooms/room.h"

typedef struct SearchRules {
    int32_t moves;
    int32_t tries;
    const Formula *chance;
    const Formula *chance_against;
} SearchRules;

static const Field search_fields[] = {
    {"search_moves", offsetof(SearchRules, moves), VALUE_INTEGER, .most = STAT_LIMIT, .initial = 3,
     .help = "The moves that `search` costs."},
    {"search_tries", offsetof(SearchRules, tries), VALUE_INTEGER, .least = 1, .most = 100,
     .initial = 4, .help = "How many times it has a trap's chance of `notice`."},
    {"search_chance", offsetof(SearchRules, chance), VALUE_FORMULA, .reads = READS_ACTOR,
     .initial_text = "100",
     .help = "The percentage chance that it finds each hidden exit and item."},
    {"search_chance_against", offsetof(SearchRules, chance_against), VALUE_FORMULA,
     .reads = READS_CONTEST, .initial_text = "50 + 3 * (wis - target_dex)",
     .help = "And that it finds someone who is hiding."},
};

static Extension search_rules_extension = {EXTENSION(rules_shape, SearchRules, search_fields)};

static bool roll_chance(const Call *call, const Formula *chance, Entity *target) {
    const EffectContext context = effect_context(call->world, call->actor, target, 0);
    return variables_chance(&context.variables, chance, &call->world->random);
}

// Whether only its being hidden keeps a thing from the actor.
static bool is_merely_hidden(const Call *call, const Entity *entity) {
    const uint32_t concealment = concealment_of(entity);
    return concealment & TRAIT_HIDDEN && !entity_is_dormant(entity) && entity != call->actor &&
           !character_hides_from(entity, call->actor) &&
           (!(concealment & TRAIT_INVISIBLE) || traits_have(call->actor, TRAIT_SEE_INVISIBLE));
}

static bool find_exits(const Call *call, const SearchRules *rules) {
    Entity *room = call->actor->holder;
    bool found = false;
    EACH (exit, as_room(room->definition)->exits) {
        if (room_hides_exit(room, exit) && roll_chance(call, rules->chance, call->actor)) {
            door_set_hidden(call->world, room, exit, false);
            message_to_room(room, &(Message){*exit->door ? N_("$n find$(s) a hidden $1: $t.")
                                                         : N_("$n find$(s) a hidden way: $t."),
                                             .actor = call->actor, .text = exit->key,
                                             .arguments = ARGUMENTS(exit->door)});
            found = true;
        }
    }
    return found;
}

static bool find_items(const Call *call, const SearchRules *rules) {
    Entity **found = NULL;
    EACH_HELD (item, holding_items(call->actor->holder, COLLECTION_CARRIED)) {
        if (is_merely_hidden(call, item) && roll_chance(call, rules->chance, call->actor)) {
            item_set_hidden(call->world, item, false);
            arrput(found, item);
        }
    }
    carrying_tell_stacks((Message){N_("$n find$(s) $o."), .actor = call->actor}, found);
    const bool any = found != NULL;
    arrfree(found);
    return any;
}

// Whoever is hidden for good stays so, and is only glimpsed.
static bool find_beings(const Call *call, const SearchRules *rules) {
    bool found = false;
    EACH_HELD (being, call->actor->holder->beings) {
        if (is_merely_hidden(call, being) && roll_chance(call, rules->chance_against, being)) {
            affects_end_traits(call->world, being, TRAIT_HIDDEN);
            notify(call->actor,
                   traits_have(being, TRAIT_HIDDEN)
                       ? N_("You glimpse $1, who slips out of sight again.")
                       : N_("You find $1 hiding here."),
                   arg_name(being));
            found = true;
        }
    }
    return found;
}

static void search(const Call *call) {
    World *world = call->world;
    Entity *character = call->actor;
    const SearchRules *rules = extension_in(world->content->rules, &search_rules_extension);
    const int32_t moves = being_gauge(world, character, VITAL_MV).now;
    if (moves < rules->moves) {
        notify(character, "You are too tired to search.");
        return;
    }
    being_set_vital(world, character, VITAL_MV, moves - rules->moves, MARK_NOW);
    message_to_others(&(Message){N_("$n searches the ground."), .actor = character});
    int finds = find_exits(call, rules);
    if (!can_see(character, character->holder)) {
        // So that nobody is shut in a dark room by a hidden exit.
        notify(character, "You can't see to search, and can only feel along the walls.");
        return;
    }
    finds += find_items(call, rules);
    finds += find_beings(call, rules);
    EACH_FEATURE (feature, search) {
        finds += feature->search(world, character, rules->tries);
    }
    if (finds == 0) {
        notify(character,
               "You search the ways out, and find no trap. Nothing seems to be hidden here.");
    }
}

static const Command command_search = {
    .name = "search",
    .summary = N_("Look for what is hidden here, and for traps just beyond the open exits, which "
                  "you make safe."),
    .run = search,
    .peaceful = true,
    .acting = ACTING_AT_HOME,
};

static void visible(const Call *call) {
    if (character_hides_from(call->actor, NULL)) {
        command_run_as(call, call->actor, "invis off");
        return;
    }
    const bool ended = affects_end_traits(call->world, call->actor, TRAITS_OF_STEALTH);
    if (traits_have(call->actor, TRAITS_OF_STEALTH)) {
        notify(call->actor, "Something that you are, or that you wear, still conceals you.");
    } else if (!ended) {
        notify(call->actor, "You are in plain sight already.");
    }
}

static const Command command_visible = {
    .name = "visible",
    .summary = N_("Stop being invisible, hiding and sneaking."),
    .run = visible,
    .for_mobiles = true,
    .acting = ACTING_AT_HOME,
};

const Feature stealth_feature = {
    .name = "stealth",
    .extensions = LIST_OF(Extension, &search_rules_extension),
    .commands = LIST_OF(const Command, &command_search, &command_visible),
};
