#include "commands/target.h"

#include "base/styled.h"
#include "base/text.h"
#include "content/kinds/item.h"
#include "rules/rooms/draft.h"
#include "world/beings/character.h"
#include "world/beings/traits.h"
#include "world/items/holding.h"
#include "world/items/item.h"
#include "world/message.h"
#include "world/rooms/room.h"

#include "world/perception.h"
#include <string.h>

static void add_held(Entity ***candidates, Held held, Observer *observer) {
    EACH_HELD (entity, held) {
        if (entity != observer->being && perceive(observer, entity) == PERCEIVED_SEEN) {
            arrput(*candidates, entity);
        }
    }
}

Entity **target_candidates(Entity *actor, Scope scope) {
    Observer observer = observer_of(actor);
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
        const Fit fit = selector_fit_text(words, extra->key);
        if (fit > best->fit) {
            *best = (ExtraMatch){extra, fit};
        }
    }
}

ExtraMatch target_extra(Entity *actor, const char *words) {
    ExtraMatch best = {0};
    Entity **near = target_candidates(actor, SCOPE_NEAR);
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

Fit target_fit(Entity *actor, const char *text, Scope scope) {
    Selector selector;
    Entity **candidates = target_candidates(actor, scope);
    const bool parsed = selector_parse(text, &selector, &(Error){{0}});
    const Fit fit = parsed ? selector_filter(selector.words, candidates) : FIT_NONE;
    selector_free(&selector);
    arrfree(candidates);
    return fit;
}

bool target_is_all(const char *text) {
    Selector selector;
    const bool all = selector_parse(text, &selector, &(Error){{0}}) && selector.count == SIZE_MAX;
    selector_free(&selector);
    return all;
}

bool target_is_vague(const char *text, Entity *const *found) {
    Selector selector;
    const bool all = selector_parse(text, &selector, &(Error){{0}}) && selector.count == SIZE_MAX;
    Entity **first = NULL;
    arrput(first, found[0]);
    const bool vague = all && arrlenu(found) > 1 &&
                       (!*selector.words || selector_filter(selector.words, first) == FIT_PREFIX);
    arrfree(first);
    selector_free(&selector);
    return vague;
}

void target_refuse_unseeing(const Entity *actor) {
    notify(actor, traits_have(actor, TRAIT_BLIND) ? N_("You can't see a thing.")
                                                  : N_("It is too dark to see."));
}

// Tells the actor why the words name nothing. A scope of 0 is the inside of something.
static void refuse_absent(Entity *actor, const char *words, Scope scope) {
    scope &= SCOPE_NEAR;
    const bool own = scope && !(scope & ~(Scope)SCOPE_OWN);

    const char *last = strrchr(words, ' ');
    const char *hint =
        last && target_fit(actor, last, scope) ? N_(" Name one kind of thing at a time.") : "";
    if (scope == SCOPE_CARRIED && *words && target_fit(actor, words, SCOPE_WORN)) {
        notify(actor,
               "You have that on already. For anything else, you would have to remove that first.");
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
    } else if (target_extra(actor, words).extra) {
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

// Narrows the candidates to those that are meant. False once the actor has been told why none is.
static bool choose(Entity *actor, const Selector *selector, Entity **found, Scope scope) {
    if (selector_filter(selector->words, found) == FIT_NONE) {
        refuse_absent(actor, selector->words, scope);
        return false;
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
static Entity **find_among(Entity *actor, const char *text, Entity **candidates, Scope scope) {
    Selector selector;
    Error error;
    bool found = false;
    if (!selector_parse(text, &selector, &error)) {
        notify(actor, "$1", error.text);
    } else if (selector.count > 1 && !(scope & SCOPE_SEVERAL)) {
        notify(actor, "You can only do that with one at a time.");
    } else if (scope & SCOPE_BEINGS &&
               (text_equal(selector.words, "me") || text_equal(selector.words, "self"))) {
        ARRAY_CLEAR(candidates);
        arrput(candidates, actor);
        found = true;
    } else {
        found = choose(actor, &selector, candidates, scope);
    }
    selector_free(&selector);
    if (!found) {
        arrfree(candidates);
    }
    return candidates;
}

Entity **target_find(Entity *actor, const char *text, Scope scope) {
    return find_among(actor, text, target_candidates(actor, scope), scope);
}

Entity **target_find_in(Entity *actor, const char *text, Place place) {
    if (place.collection == COLLECTION_CARRIED) {
        return target_find(actor, text,
                           SCOPE_SEVERAL | (place.holder == actor ? SCOPE_CARRIED : SCOPE_GROUND));
    }
    return find_among(actor, text, seen_items(actor, place.holder, place.collection),
                      SCOPE_SEVERAL);
}

Split target_split(Entity *actor, const char *text, const char *prepositions, Scope scope,
                   Buffer *before, Buffer *after) {
    const char *end = NULL;
    const char *second = NULL;
    Split split = SPLIT_NONE;
    bool fitted = false;
    size_t count = 0;
    for (const char *start = text, *cursor = text;
         count++ <= (size_t)2 * SELECTOR_WORD_LIMIT && selector_next(&cursor, after);
         start = cursor) {
        if (start > text && *cursor && selector_fit_text(after->bytes, prepositions) == FIT_EXACT) {
            split = SPLIT_STATED;
            end = start;
            second = cursor;
        } else if (start > text && split != SPLIT_STATED && !fitted) {
            split = SPLIT_GUESSED;
            end = second = start;
            fitted = !target_is_all(start) && target_fit(actor, start, scope);
        }
    }
    buffer_truncate(after, 0);
    if (end) {
        buffer_append(before, text, (size_t)(end - text));
        buffer_truncate(before, strlen(text_trim(before->bytes)));
        buffer_add(after, second);
    }
    return split;
}

Entity *target_find_one(Entity *actor, const char *text, Scope scope) {
    Entity **found = target_find(actor, text, scope);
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

Entity *target_pick(const char *text, Entity **candidates) {
    Selector selector;
    const bool named = selector_parse(text, &selector, &(Error){{0}}) && selector.count <= 1 &&
                       selector_filter(selector.words, candidates);
    const size_t place = selector.ordinal > 0 ? selector.ordinal - 1 : 0;
    selector_free(&selector);
    return named && place < arrlenu(candidates) ? candidates[place] : NULL;
}

Entity **target_players(const World *world, const Entity *viewer) {
    Entity **players = characters_in_game(world);
    for (size_t i = arrlenu(players); i-- > 0;) {
        if (!can_know_of(viewer, players[i])) {
            arrdel(players, i);
        }
    }
    return players;
}

Entity *target_player(const World *world, const Entity *viewer, const char *name) {
    Name parsed;
    Error error;
    Entity *exact =
        name_parse(name, &parsed, &error) ? table_get(&world->characters, parsed.text) : NULL;
    if (exact && exact->listed && can_know_of(viewer, exact)) {
        return exact;
    }
    Entity **players = target_players(world, viewer);
    const bool begun = selector_filter(name, players) == FIT_PREFIX;
    Entity *only = begun && arrlenu(players) == 1 ? players[0] : NULL;
    arrfree(players);
    return only;
}

static Fit exit_fit(const Exit *exit, const char *words) {
    Buffer keywords = {0};
    buffer_printf(&keywords, "%s %s %s ", exit->key, *exit->door ? "door" : "",
                  exit->direction == DIRECTION_NONE ? ""
                                                    : directions[exit->direction].abbreviation);
    styled_add_plain(&keywords, exit->door);
    EACH (keyword, exit->keywords) {
        buffer_printf(&keywords, " %s", *keyword);
    }
    const Fit fit = selector_fit_text(words, keywords.bytes);
    buffer_free(&keywords);
    return fit;
}

const Exit *target_exit(const Entity *actor, const char *text, Fit *fit) {
    const Direction direction = direction_named(text);
    if (direction != DIRECTION_NONE) {
        const Exit *exit = known_exit(actor, actor->holder->definition, directions[direction].word);
        *fit = exit ? FIT_EXACT : FIT_NONE;
        return exit;
    }
    Selector selector;
    const Exit *best = NULL;
    size_t seen = 0;
    *fit = FIT_NONE;
    const bool parsed = selector_parse(text, &selector, &(Error){{0}}) && selector.count <= 1;
    EACH (exit, as_room(actor->holder->definition)->exits) {
        const bool known = perceive_exit(actor, actor->holder->definition, exit) != PERCEIVED_NOT;
        const Fit each = parsed && known ? exit_fit(exit, selector.words) : FIT_NONE;
        if (each != FIT_NONE && ++seen >= selector.ordinal && each > *fit) {
            best = exit;
            *fit = each;
        }
    }
    selector_free(&selector);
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
