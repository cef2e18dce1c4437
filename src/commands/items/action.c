// The verbs of items' actions. Any verb works without being here; these few are, so that they have
// a place in the order of abbreviations and are understood in a world that has no use for them.
#include "action.h"

#include "commands/naming/aim.h"
#include "commands/naming/pronoun.h"
#include "content/kinds/item.h"
#include "content/kinds/skill.h"
#include "features/feature.h"
#include "rules/items/action.h"
#include "rules/items/aid.h"
#include "rules/items/liquid.h"
#include "world/items/item.h"

#include <string.h>

// The verb that an item has for what was typed, or NULL. To "use" something that can do only one
// thing is to do that.
static const char *verb_for(const Entity *item, const char *typed) {
    const Item *defined = as_item(item->definition);
    if (item_action(item->definition, typed)) {
        return typed;
    }
    return strcmp(typed, command_use.name) == 0 && defined->actions.count == 1
               ? defined->actions.at->key
               : NULL;
}

// The verb is the call's name.
static bool offers_verb(const Call *call, const Entity *item) {
    const char *verb = verb_for(item, call->name);
    return verb &&
           !action_is_spent(call->world, call->actor, item, item_action(item->definition, verb));
}

static const Syntax aimed = {{SCOPE_ITEMS, offers_verb},
                             " at on to for ",
                             {SCOPE_BEINGS, NULL},
                             .alone = {SCOPE_ITEMS, offers_verb}};

static Entity *pick_offering(const Call *call, const char *text) {
    Entity **items = target_candidates(call, SCOPE_ITEMS);
    Entity *item = target_pick(call, text, items, offers_verb);
    arrfree(items);
    return item && verb_for(item, call->name) ? item : NULL;
}

static Call with_verb(const Call *call, const char *verb) {
    Call named = *call;
    named.name = verb;
    return named;
}

Entity *action_offered(const Call *call, const char *verb) {
    const Call named = with_verb(call, verb);
    return pick_offering(&named, call->argument);
}

// Returns the spell that an item casts for a verb, or NULL.
static const Definition *spell_of(const Entity *item, const char *verb) {
    const Action *action = item_action(item->definition, verb);
    const Effect *effect = action ? effects_spell(&action->effects) : NULL;
    return effect ? effect->subject : NULL;
}

static Entity *implied_in(const Call *call, const char *verb, Scope scope) {
    Entity **items = target_candidates(call, scope);
    Entity *found = NULL;
    size_t count = 0;
    EACH_IN (item, items) {
        if (item_action((*item)->definition, verb) &&
            ((*item)->holder == call->actor ? spell_of(*item, verb) != NULL
                                            : item_has_flag(*item, ITEM_FIXED))) {
            found = *item;
            count++;
        }
    }
    arrfree(items);
    return count == 1 ? found : NULL;
}

// What a verb means with no item named: the one fixture that offers it or wand that is held, or
// else the one that is carried.
static Entity *implied(const Call *call, const char *verb) {
    Entity *ready = implied_in(call, verb, SCOPE_WORN | SCOPE_GROUND);
    return ready ? ready : implied_in(call, verb, SCOPE_CARRIED);
}

// Returns the item that the longest start of the argument names, if its spell can be aimed at
// something other than a being in the room. `whom` is then set to the rest.
static Entity *read_spell_aim(const Call *call, const char **whom) {
    enum { MOST_WORDS = 8 };
    Entity *found = NULL;
    const char *rest = call->argument;
    for (int count = 0; count < MOST_WORDS && *rest; count++) {
        call_next_name(call, &rest);
        Entity *item = pick_offering(call, text_trim(call_copy_range(call, call->argument, rest)));
        const char *verb = item ? verb_for(item, call->name) : NULL;
        if (!verb || !spell_of(item, verb)) {
            continue;
        }
        if (!aim_is_unusual(spell_of(item, verb))) {
            return NULL;
        }
        found = item;
        *whom = rest;
    }
    return found;
}

// Returns the item that "ITEM", "ITEM [at] SOMEONE", "SOMEONE" or nothing means; or NULL. `whom` is
// set only if there is a target.
static Entity *read_argument(const Call *call, const char **whom) {
    if (!*call->argument) {
        return implied(call, call->name);
    }
    Entity *item = read_spell_aim(call, whom);
    if (item) {
        return item;
    }
    const Parts parts = split_argument(call, call->argument, &aimed);
    item = pick_offering(call, parts.first);
    if (item) {
        *whom = parts.second;
        return item;
    }
    const char *being = word_skip(call->argument, "at");
    if (target_fit(call, being, SCOPE_ITEMS) >= target_fit(call, being, SCOPE_BEINGS)) {
        return NULL;
    }
    item = implied(call, call->name);
    if (!item || !spell_of(item, call->name)) {
        return NULL;
    }
    *whom = being;
    return item;
}

bool action_is_meant(const Call *call, const char *verb) {
    const Call named = with_verb(call, verb);
    const char *whom = "";
    return read_argument(&named, &whom) != NULL;
}

static void perform_on(const Call *call, Entity *item, const char *verb, Entity *named) {
    pronoun_note(call->actor, &item, 1);
    if (named && named != call->actor && !spell_of(item, verb)) {
        aid_offer(call->world, call->actor, item, verb, named);
    } else if (liquid_is_vessel(item) && !item_action(item->definition, verb) &&
               strcmp(verb, command_drink.name) == 0) {
        liquid_drink(call->world, call->actor, item, call->actor);
    } else {
        action_perform(call->world, call->actor, item, verb, (Aiming){.being = named});
    }
}

static void perform_as(const Call *typed, const char *verb) {
    const Call call = with_verb(typed, verb);
    const char *whom = "";
    Entity *item = read_argument(&call, &whom);
    if (item) {
        verb = verb_for(item, verb);
    } else if (*call.argument) {
        item = target_find_one(&call, split_argument(&call, call.argument, &aimed).first,
                               SCOPE_ITEMS, NULL);
    } else {
        notify(call.actor, "$1 what?", typed->name);
    }
    if (item && spell_of(item, verb)) {
        Aiming aim;
        if (aim_find(&call, spell_of(item, verb), whom, &aim)) {
            pronoun_note(call.actor, &item, 1);
            action_perform(call.world, call.actor, item, verb, aim);
        }
        return;
    }
    Entity *named = *whom ? target_find_one(&call, whom, SCOPE_BEINGS, target_is_player) : NULL;
    if (item && (named || !*whom)) {
        perform_on(&call, item, verb, named);
    }
}

// The verb by which an item is eaten or drunk, or NULL.
static const char *feeding_verb(const Entity *item) {
    static const char *const verbs[] = {TYPED_("eat"), TYPED_("drink"), TYPED_("quaff")};
    EACH_OF (verb, verbs, COUNT_OF(verbs)) {
        if (item_action(item->definition, *verb)) {
            return *verb;
        }
    }
    return item_liquid(item).liquid ? command_drink.name : NULL;
}

static bool can_be_fed(const Call *call, const Entity *item) {
    (void)call;
    return feeding_verb(item) != NULL;
}

static void feed(const Call *call) {
    static const Syntax with = {
        {SCOPE_BEINGS, target_is_player}, " with ", .second = {SCOPE_OWN, can_be_fed}};
    static const Syntax to = {
        {SCOPE_OWN, can_be_fed}, " to ", .second = {SCOPE_BEINGS, target_is_player}};
    Parts parts = split_argument(call, call->argument, &to);
    if (parts.split != SPLIT_STATED &&
        !(parts.split && target_fit(call, parts.second, SCOPE_BEINGS) >
                             target_fit(call, parts.second, SCOPE_OWN))) {
        const Parts other = split_argument(call, call->argument, &with);
        parts = (Parts){other.split, other.second, other.first};
    }
    if (!parts.split) {
        command_show_usage(call);
        return;
    }
    Entity *fed = target_find_one(call, parts.second, SCOPE_BEINGS, target_is_player);
    Entity *item = fed ? target_find_one(call, parts.first, SCOPE_OWN, can_be_fed) : NULL;
    if (item && !feeding_verb(item)) {
        notify(call->actor, "There is nothing to eat or drink in $1.", arg_name(item));
    } else if (item) {
        perform_on(call, item, feeding_verb(item), fed);
    }
}

const Command command_feed = {
    .name = "feed",
    .usage = "SOMEONE ITEM | ITEM to SOMEONE",
    .summary = N_(
        "Help someone to eat or drink: one of your group, one who is helpless, or one who agrees."),
    .run = feed,
    .acting = ACTING_AT_HOME,
};

static void perform(const Call *call) {
    perform_as(call, call->name);
}

static void recite(const Call *call) {
    perform_as(call, action_is_meant(call, call->name) ? call->name : command_read.name);
}

// A sign with no action of its own is read by looking at it.
static void read_thing(const Call *call) {
    EACH_FEATURE (feature, read_number) {
        if (text_to_integer(call->argument, &(int64_t){0}) && feature->read_number(call)) {
            return;
        }
    }
    command_delegate(call, action_is_meant(call, call->name) ? &command_action : &command_look);
}

const Command command_action = {
    .usage = N_("[ITEM]"),
    .summary = N_("Do this with an item that offers it; 'examine' shows what an item offers."),
    .run = perform,
    .for_mobiles = true,
    .acting = ACTING_AT_HOME,
};

const Command command_eat = {
    .name = "eat",
    .usage = "ITEM",
    .summary = N_("Eat some food."),
    .run = perform,
    .performs_action = true,
    .for_mobiles = true,
    .acting = ACTING_AT_HOME,
};

const Command command_read = {
    .name = "read",
    .usage = "THING",
    .summary = N_("Read a book, a sign or a lesson; or by its number, a post or a letter."),
    .run = read_thing,
    .performs_action = true,
    .acting = ACTING_AT_HOME,
};

const Command command_use = {
    .name = "use",
    .usage = "ITEM [[on] SOMEONE]",
    .summary = N_("Use something as it is made to be used, for yourself or on another."),
    .run = perform,
    .performs_action = true,
    .for_mobiles = true,
    .acting = ACTING_AT_HOME,
};

const Command command_recite = {
    .name = "recite",
    .usage = "SCROLL [TARGET]",
    .summary =
        N_("Read out a scroll, which casts its spell as well as it was scribed, and is gone."),
    .run = recite,
    .performs_action = true,
    .for_mobiles = true,
    .acting = ACTING_AT_HOME,
};

const Command command_zap = {
    .name = "zap",
    .usage = "[WAND] [TARGET]",
    .summary = N_("Use a charge of a wand. Your only one, or the one you hold, need not be named."),
    .run = perform,
    .performs_action = true,
    .for_mobiles = true,
    .acting = ACTING_AT_HOME,
};
