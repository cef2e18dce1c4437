#include "commands/naming/target.h"

#include "base/styled.h"
#include "base/text.h"
#include "commands/command.h"
#include "commands/naming/pronoun.h"
#include "content/kinds/item.h"
#include "content/kinds/traits.h"
#include "rules/items/inventory.h"
#include "rules/rooms/draft.h"
#include "world/beings/character.h"
#include "world/beings/traits.h"
#include "world/items/holding.h"
#include "world/items/item.h"
#include "world/message.h"
#include "world/perception.h"
#include "world/rooms/room.h"

#include <string.h>

// Nobody hides from a staff command, but staff who are above whoever types it.
static Observer observer_for(const Call *call) {
    Observer observer = observer_of(call->actor);
    observer.sees_all = observer.sees_all || (call->command && call->command->role > ROLE_PLAYER);
    return observer;
}

static void add_held(Entity ***candidates, Held held, Observer *observer) {
    EACH_HELD (entity, held) {
        if (entity != observer->being && perceive(observer, entity) == PERCEIVED_SEEN) {
            arrput(*candidates, entity);
        }
    }
}

Entity **target_candidates(const Call *call, Scope scope) {
    Entity *actor = call->actor;
    Observer observer = observer_for(call);
    Entity **candidates = NULL;
    if (scope & SCOPE_BEINGS) {
        add_held(&candidates, actor->holder->beings, &observer);
    }
    if (scope & SCOPE_CARRIED) {
        add_held(&candidates, holding_items(actor, COLLECTION_CARRIED), &observer);
    }
    if (scope & SCOPE_WORN) {
        add_held(&candidates, holding_items(actor, COLLECTION_WORN), &observer);
    }
    if (scope & SCOPE_GROUND) {
        add_held(&candidates, holding_items(actor->holder, COLLECTION_CARRIED), &observer);
    }
    if (scope & SCOPE_BEINGS) {
        arrput(candidates, actor);
    }
    return candidates;
}

static void offer_extras(ExtraMatch *best, const Entity *entity, const char *words) {
    if (!entity->definition) {
        return;
    }
    EACH (extra, as_thing(entity->definition)->extras) {
        const Fit fit = fit_text(words, extra->key);
        if (fit > best->fit) {
            *best = (ExtraMatch){extra, fit};
        }
    }
}

ExtraMatch target_extra(const Call *call, const char *words) {
    const Entity *actor = call->actor;
    ExtraMatch best = {0};
    Entity **near = target_candidates(call, SCOPE_NEAR);
    if (can_see(actor, actor->holder)) {
        offer_extras(&best, actor->holder, words);
    }
    EACH_IN (entity, near) {
        if (entity == near || entity[-1]->definition != (*entity)->definition) {
            offer_extras(&best, *entity, words);
        }
    }
    arrfree(near);
    return best;
}

static Fit best_of(const Fit *fits) {
    Fit best = FIT_NONE;
    EACH_IN (fit, fits) {
        best = MAX(best, *fit);
    }
    return best;
}

// An array of how well a selector fits each entity. It may turn out to have no number, or to be
// "them".
static Fit *fits_of(const Call *call, Selector *selector, Entity *const *entities) {
    Fit *fits = NULL;
    if (!*selector->words) {
        for (size_t i = 0; i < arrlenu(entities); i++) {
            arrput(fits, FIT_EXACT);
        }
        return fits;
    }
    if (pronoun_is(selector->words)) {
        fits = pronoun_fits(call->actor, selector->words, entities);
        if (best_of(fits) != FIT_NONE || pronoun_is_self(selector->words)) {
            if (word_means(selector->text, "them")) {
                selector->count = SIZE_MAX;
            }
            return fits;
        }
        arrfree(fits);
    }
    if (selector->name != selector->text) {
        fits = fit_entities(selector->text, entities);
        if (selector_take_literally(selector, best_of(fits))) {
            return fits;
        }
        arrfree(fits);
    }
    fits = fit_entities(selector->name, entities);
    // A pronoun that stands for nothing can still be a name, but begins none.
    for (size_t i = 0; pronoun_is(selector->words) && i < arrlenu(fits); i++) {
        if (fits[i] < FIT_BARE) {
            fits[i] = FIT_NONE;
        }
    }
    return fits;
}

static void sort_carried(const Entity *actor, Entity **entities) {
    size_t first = 0;
    size_t count = 0;
    for (size_t i = 0; i < arrlenu(entities); i++) {
        if (is_item(entities[i]) && entities[i]->holder == actor &&
            entities[i]->item.collection == COLLECTION_CARRIED && count++ == 0) {
            first = i;
        }
    }
    inventory_sort(entities + first, count);
}

// Whether a thing could be meant in place of the one that fits best, if it suits the command
// better. It takes a whole word: "kill bo" is not for Bo's dog.
static bool is_close_enough(Fit fit, Fit best) {
    if (fit == best) {
        return fit != FIT_NONE;
    }
    return best < FIT_NEARLY_WHOLE && (fit == FIT_LOOSE || fit >= FIT_WORDS);
}

Fit target_filter(const Call *call, Selector *selector, Entity **entities, Suits *suits) {
    enum { SUITED = FIT_WHOLE + 1 };
    Fit *fits = fits_of(call, selector, entities);
    const Fit best = selector_weigh(selector, best_of(fits));

    const bool chooses = suits && selector->ordinal == 0 && selector->count != SIZE_MAX;
    size_t kept = 0;
    int top = FIT_SHOWN;
    for (size_t i = 0; i < arrlenu(entities); i++) {
        const Fit fit = selector_weigh(selector, fits[i]);
        const int merit = !is_close_enough(fit, best)
                              ? 0
                              : (int)fit + (chooses && suits(call, entities[i]) ? SUITED : 0);
        if (merit > top) {
            top = merit;
            kept = 0;
        }
        if (merit == top) {
            entities[kept++] = entities[i];
        }
    }
    ARRAY_TRUNCATE(entities, kept);
    arrfree(fits);
    if (kept > 1 && selector->ordinal > 0) {
        sort_carried(call->actor, entities);
    }
    return kept > 0 ? (Fit)(top % SUITED) : FIT_NONE;
}

Fit target_fit(const Call *call, const char *text, Scope scope) {
    Selector selector;
    Entity **candidates = target_candidates(call, scope);
    Fit *fits = selector_parse(text, &selector, &(Error){{0}})
                    ? fits_of(call, &selector, candidates)
                    : NULL;
    const Fit fit = best_of(fits);
    arrfree(fits);
    arrfree(candidates);
    return fit;
}

bool target_is_all(const char *text) {
    Selector selector;
    return selector_parse(text, &selector, &(Error){{0}}) && selector.count == SIZE_MAX;
}

bool target_is_vague(const Call *call, const char *text, Entity *const *found) {
    Selector selector;
    if (!selector_parse(text, &selector, &(Error){{0}}) || selector.count != SIZE_MAX ||
        arrlenu(found) < 2) {
        return false;
    }
    Entity **first = NULL;
    arrput(first, found[0]);
    const Fit fit = target_filter(call, &selector, first, NULL);
    arrfree(first);
    return !*selector.words || fit == FIT_PREFIX || fit == FIT_SHOWN;
}

void target_refuse_unseeing(const Entity *actor) {
    notify(actor, traits_have(actor, TRAIT_BLIND) ? N_("You can't see a thing.")
                                                  : N_("It is too dark to see."));
}

// Tells the actor why the words name nothing. A scope of 0 is the inside of something.
static void refuse_absent(const Call *call, const char *words, Scope scope) {
    Entity *actor = call->actor;
    scope &= SCOPE_NEAR;
    const bool own = scope && !(scope & ~(Scope)SCOPE_OWN);

    const char *last = strrchr(words, ' ');
    const char *hint = last && target_fit(call, last, scope) > FIT_SHOWN
                           ? N_(" Name one kind of thing at a time.")
                           : "";
    if (scope == SCOPE_CARRIED && *words && target_fit(call, words, SCOPE_WORN)) {
        notify(actor, "You have that on already. To do anything else with it, 'remove' it first.");
    } else if (pronoun_is(words) && !pronoun_is_self(words)) {
        notify(actor, "Say what you mean by '$1': it is nothing that you can do that with here.",
               words);
    } else if (own && *words) {
        notify(actor,
               scope == SCOPE_WORN ? N_("You aren't wearing any '$1'.$2")
                                   : N_("You aren't carrying any '$1'.$2"),
               words, hint);
    } else if (own) {
        notify(actor, scope == SCOPE_WORN ? N_("You aren't wearing anything.")
                                          : N_("You aren't carrying anything."));
    } else if (!scope) {
        notify(actor, *words ? N_("There is no '$1' in there.") : N_("There is nothing in there."),
               words);
    } else if (!can_see(actor, actor->holder)) {
        target_refuse_unseeing(actor);
    } else if (!*words) {
        notify(actor, "There is nothing here.");
    } else if (scope == SCOPE_BEINGS) {
        notify(actor, "There is nobody called '$1' here.", words);
    } else if (target_extra(call, words).extra) {
        notify(actor, "That is only there to be looked at.");
    } else {
        notify(actor, "You don't see any '$1' here.$2", words, hint);
    }
}

// A count is taken from one stack, so that "sell 3 potions" cannot take a better one with the rest.
// Keeps the first stack that has enough, and returns the size of the largest.
static size_t keep_stack(Entity **items, size_t wanted) {
    Stack *stacks = item_stacks(items);
    const Stack *chosen = stacks;
    EACH_IN (stack, stacks) {
        if (chosen->count < wanted && stack->count > chosen->count) {
            chosen = stack;
        }
    }
    size_t kept = 0;
    EACH_IN (item, items) {
        if (chosen && (*item == chosen->first || items_stack(*item, chosen->first))) {
            items[kept++] = *item;
        }
    }
    ARRAY_TRUNCATE(items, kept);
    arrfree(stacks);
    return kept;
}

// Whether words that only just fit are the name of something out of scope: "junk cap" is not for
// the captain's key while a cap is worn, nor "kill rat" for the cat that watches for one, by a
// rat's corpse.
static bool means_something_else(const Call *call, const Selector *selector, Fit fit, Scope scope) {
    if (fit == FIT_SHOWN && scope & SCOPE_NEAR) {
        return target_fit(call, selector->name, SCOPE_NEAR) >= FIT_WORDS;
    }
    return fit == FIT_PREFIX && (scope & SCOPE_NEAR) == SCOPE_CARRIED &&
           target_fit(call, selector->name, SCOPE_WORN) >= FIT_WORDS;
}

// Narrows the candidates to those that are meant. False once the actor has been told why none is.
static bool choose(const Call *call, Selector *selector, Entity **found, Scope scope,
                   Suits *suits) {
    const Entity *actor = call->actor;
    const Fit fit = target_filter(call, selector, found, suits);
    if (fit == FIT_NONE || means_something_else(call, selector, fit, scope)) {
        refuse_absent(call, selector->words, scope);
        return false;
    }
    if (selector->count > 1 && !(scope & SCOPE_SEVERAL) &&
        (!pronoun_is(selector->words) || arrlenu(found) > 1)) {
        return refuse(actor, "You can only do that with one at a time.");
    }
    const size_t fitting = arrlenu(found);
    const size_t skipped = selector->ordinal > 0 ? selector->ordinal - 1 : 0;
    const size_t wanted = selector->count == SIZE_MAX ? fitting
                          : selector->count > 0       ? selector->count
                                                      : 1;
    const bool carried = (scope & SCOPE_NEAR) == SCOPE_CARRIED;
    if (skipped + wanted > fitting) {
        return refuse(actor,
                      carried ? N_("You are carrying only $1 of those.")
                              : N_("You see only $1 of those."),
                      fitting);
    }
    if (wanted > 1 && selector->count != SIZE_MAX && !(scope & SCOPE_BEINGS) &&
        keep_stack(found, wanted) < wanted) {
        return refuse(actor,
                      "Those are not all alike: you can have up to $1 of one sort, or every one "
                      "with 'all.$2'.",
                      arrlenu(found), selector->words);
    }
    arrdeln(found, 0, skipped);
    ARRAY_TRUNCATE(found, wanted);
    return true;
}

// Returns the array of candidates, narrowed to what the text names; or frees it and returns NULL.
static Entity **find_among(const Call *call, const char *text, Entity **candidates, Scope scope,
                           Suits *suits) {
    Selector selector;
    Error error;
    if (!selector_parse(text, &selector, &error)) {
        notify(call->actor, "$1", error.text);
    } else if (choose(call, &selector, candidates, scope, suits)) {
        if (is_item(candidates[0]) && pronoun_is(selector.words)) {
            pronoun_keep(call->actor);
        }
        pronoun_note(call->actor, candidates, arrlenu(candidates));
        return candidates;
    }
    arrfree(candidates);
    return NULL;
}

Entity **target_find(const Call *call, const char *text, Scope scope, Suits *suits) {
    return find_among(call, text, target_candidates(call, scope), scope, suits);
}

Entity **target_find_in(const Call *call, const char *text, Place place, Suits *suits) {
    Scope scope = SCOPE_SEVERAL;
    if (place.collection == COLLECTION_CARRIED) {
        scope |= place.holder == call->actor ? SCOPE_CARRIED : SCOPE_GROUND;
    }
    return find_among(call, text, seen_items(call->actor, place.holder, place.collection), scope,
                      suits);
}

Entity *target_find_one(const Call *call, const char *text, Scope scope, Suits *suits) {
    Entity **found = target_find(call, text, scope, suits);
    Entity *one = found ? found[0] : NULL;
    arrfree(found);
    return one;
}

Entity **target_beyond(const World *world, const Entity *actor, const Exit *exit) {
    const Entity *room = definition_exists(exit->to) ? room_find(world, exit->to) : NULL;
    const bool open = room && room != actor->holder && !draft_bars(actor, exit->to) &&
                      room_door_state(actor->holder, exit) == DOOR_OPEN;
    return open ? seen_beings(actor, room) : NULL;
}

Entity *target_pick(const Call *call, const char *text, Entity **candidates, Suits *suits) {
    Selector selector;
    const bool named = selector_parse(text, &selector, &(Error){{0}}) &&
                       target_filter(call, &selector, candidates, suits) != FIT_NONE &&
                       selector.count <= 1;
    const size_t place = selector.ordinal > 0 ? selector.ordinal - 1 : 0;
    return named && place < arrlenu(candidates) ? candidates[place] : NULL;
}

Entity **target_players(const Call *call) {
    Entity **players = characters_in_game(call->world);
    Observer observer = observer_for(call);
    observer.traits |= TRAIT_DARK_SIGHT; // as light does not matter
    for (size_t i = arrlenu(players); i-- > 0;) {
        if (perceive(&observer, players[i]) == PERCEIVED_NOT) {
            arrdel(players, i);
        }
    }
    return players;
}

Entity *target_player(const Call *call, const char *name) {
    Name parsed;
    Error error;
    Entity *found =
        name_parse(name, &parsed, &error) ? table_get(&call->world->characters, parsed.text) : NULL;
    if (!found || !found->listed || !can_know_of(call->actor, found)) {
        Selector selector;
        Entity **players = target_players(call);
        const bool named = selector_parse(name, &selector, &error) &&
                           selector.name == selector.text &&
                           target_filter(call, &selector, players, NULL) >= FIT_PREFIX;
        found = named && arrlenu(players) == 1 ? players[0] : NULL;
        arrfree(players);
    }
    pronoun_note(call->actor, &found, found != NULL);
    return found;
}

static Fit exit_fit(const Entity *actor, const Exit *exit, const char *words) {
    if (perceive_exit(actor, actor->holder->definition, exit) == PERCEIVED_NOT) {
        return FIT_NONE;
    }
    Buffer keywords = {0};
    buffer_printf(&keywords, "%s %s %s ", exit->key, *exit->door ? "door" : "",
                  exit->direction == DIRECTION_NONE ? ""
                                                    : directions[exit->direction].abbreviation);
    buffer_add(&keywords, exit->door);
    EACH (keyword, exit->keywords) {
        buffer_printf(&keywords, " %s", *keyword);
    }
    if (language_now) {
        buffer_printf(&keywords, " %s %s %s", translate_in(GROUP_COMMAND, exit->key),
                      translate(exit->door), *exit->door ? translate("door") : "");
    }
    const Fit fit = fit_text(words, keywords.bytes);
    buffer_free(&keywords);
    return fit;
}

const Exit *target_exit(const Entity *actor, const char *text, Fit *fit) {
    if (pronoun_is(text)) {
        const Exit *exit = known_exit(actor, actor->holder->definition, pronoun_exit(actor, text));
        *fit = exit ? FIT_WHOLE : FIT_NONE;
        return exit;
    }
    const Direction direction = direction_typed(text);
    if (direction != DIRECTION_NONE) {
        const Exit *exit = known_exit(actor, actor->holder->definition, directions[direction].word);
        *fit = exit ? FIT_EXACT : FIT_NONE;
        return exit;
    }
    Selector selector;
    const Exit *best = NULL;
    size_t seen = 0;
    *fit = FIT_NONE;
    const Definition *room = actor->holder->definition;
    if (!selector_parse(text, &selector, &(Error){{0}})) {
        return NULL;
    }
    EACH (exit, as_room(room)->exits) {
        if (selector.name != selector.text) {
            selector_take_literally(&selector, exit_fit(actor, exit, text));
        }
    }
    EACH (exit, as_room(room)->exits) {
        const Fit each = selector.count <= 1 ? exit_fit(actor, exit, selector.words) : FIT_NONE;
        if (each != FIT_NONE && ++seen >= selector.ordinal && each > *fit) {
            best = exit;
            *fit = each;
        }
    }

    return best;
}

const Definition *target_definition(const World *world, const Entity *actor, Kind kind,
                                    const char *id) {
    return target_definition_in(world, actor, kind, actor->holder->definition->area, id);
}

const Definition *target_definition_in(const World *world, const Entity *actor, Kind kind,
                                       const Definition *area, const char *id) {
    Buffer lower = {0};
    text_add_lower(&lower, id);
    const Definition *found = content_find(world->content, kind, area, buffer_text(&lower));
    size_t elsewhere = 0;
    const Definition **areas = found ? NULL : content_all(world->content, KIND_AREA);
    EACH_IN (other, areas) {
        const Definition *each = content_find(world->content, kind, *other, buffer_text(&lower));
        if (each) {
            found = ++elsewhere == 1 ? each : NULL;
        }
    }
    if (!found) {
        Error error;
        content_explain_missing(world->content, kind, area, buffer_text(&lower), &error);
        notify(actor, "$1$2", error.text, strchr(error.text, '?') ? "" : ".");
    }
    buffer_free(&lower);
    return found;
}

bool target_is_player(const Call *call, const Entity *being) {
    return is_character(being) && being != call->actor;
}
