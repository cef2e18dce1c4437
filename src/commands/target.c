#include "target.h"

#include "base/styled.h"
#include "base/text.h"
#include "world/character.h"
#include "world/message.h"

#include <string.h>

static void add_held(Entity ***candidates, const Held *held, const Entity *except) {
    EACH_HELD (entity, *held) {
        if (entity != except && !entity_is_dormant(entity)) {
            arrput(*candidates, entity);
        }
    }
}

Entity **target_candidates(Entity *actor, Scope scope) {
    Entity **candidates = NULL;
    if (scope & SCOPE_BEINGS) {
        add_held(&candidates, &actor->holder->beings, actor);
    }
    if (scope & SCOPE_CARRIED) {
        add_held(&candidates, &actor->items, NULL);
    }
    if (scope & SCOPE_GROUND) {
        add_held(&candidates, &actor->holder->items, NULL);
    }
    if (scope & SCOPE_BEINGS) {
        arrput(candidates, actor);
    }
    return candidates;
}

static void offer_extras(Detail *best, const Entity *entity, const char *words) {
    if (!entity->definition) {
        return;
    }
    EACH (extra, as_thing(entity->definition)->extras) {
        const Fit fit = selector_fit_text(words, extra->key);
        if (fit > best->fit) {
            *best = (Detail){extra, fit};
        }
    }
}

Detail target_detail(Entity *actor, const char *words) {
    Detail best = {0};
    Entity **near = target_candidates(actor, SCOPE_NEAR);
    offer_extras(&best, actor->holder, words);
    EACH_IN (entity, near) {
        offer_extras(&best, *entity, words);
    }
    arrfree(near);
    return best;
}

static void refuse_absent(Entity *actor, const Selector *selector, Scope scope, size_t found) {
    const bool carried = (scope & SCOPE_NEAR) == SCOPE_CARRIED;
    const char *words = selector->words;
    if (found > 0) {
        notify(actor,
               carried ? "You are carrying only %zu of those." : "You see only %zu of those.",
               found);
    } else if (!*words) {
        notify(actor, "%s", carried ? "You aren't carrying anything." : "There is nothing here.");
    } else if ((scope & SCOPE_NEAR) == SCOPE_BEINGS) {
        notify(actor, "There is nobody called '%s' here.", words);
    } else if (!carried && target_detail(actor, words).extra) {
        notify(actor, "That is only there to be looked at.");
    } else {
        notify(actor,
               carried ? "You aren't carrying any '%s'.%s" : "You don't see any '%s' here.%s",
               words, strchr(words, ' ') ? " Name one kind of thing at a time." : "");
    }
}

static Entity **choose(Entity *actor, const Selector *selector, Scope scope) {
    Entity **found = NULL;
    if (scope & SCOPE_BEINGS &&
        (text_equal(selector->words, "me") || text_equal(selector->words, "self"))) {
        arrput(found, actor);
        return found;
    }
    found = target_candidates(actor, scope);
    selector_filter(selector->words, found);
    const size_t skipped = selector->ordinal > 0 ? selector->ordinal - 1 : 0;
    const size_t wanted = selector->count == SIZE_MAX && arrlenu(found) > 0 ? arrlenu(found)
                          : selector->count > 0                             ? selector->count
                                                                            : 1;
    if (!found || skipped + wanted > arrlenu(found)) {
        refuse_absent(actor, selector, scope, arrlenu(found));
        arrfree(found);
        return NULL;
    }
    arrdeln(found, 0, skipped);
    ARRAY_TRUNCATE(found, wanted);
    return found;
}

Entity **target_find(Entity *actor, const char *text, Scope scope) {
    Selector selector;
    Error error;
    Entity **found = NULL;
    if (!selector_parse(text, &selector, &error)) {
        notify(actor, "%s", error.text);
    } else if (selector.count > 1 && !(scope & SCOPE_SEVERAL)) {
        notify(actor, "You can only do that with one at a time.");
    } else {
        found = choose(actor, &selector, scope);
    }
    selector_free(&selector);
    return found;
}

Entity *target_find_one(Entity *actor, const char *text, Scope scope) {
    Entity **found = target_find(actor, text, scope);
    Entity *one = found ? found[0] : NULL;
    arrfree(found);
    return one;
}

Entity *target_player(const World *world, const char *name) {
    Name parsed;
    Error error;
    Entity *exact =
        name_parse(name, &parsed, &error) ? table_get(&world->characters, parsed.text) : NULL;
    if (exact && exact->listed) {
        return exact;
    }
    Entity **players = characters_in_game(world);
    const bool begun = selector_filter(name, players) == FIT_PREFIX;
    Entity *only = begun && arrlenu(players) == 1 ? players[0] : NULL;
    arrfree(players);
    return only;
}

static Fit exit_fit(const Exit *exit, const char *words) {
    Buffer keywords = {0};
    buffer_printf(&keywords, "%s %s %s", exit->key, *exit->door ? "door" : "",
                  exit->direction == DIRECTION_NONE ? ""
                                                    : directions[exit->direction].abbreviation);
    buffer_add_byte(&keywords, ' ');
    styled_add_plain(&keywords, exit->door);
    const Fit fit = selector_fit_text(words, keywords.bytes);
    buffer_free(&keywords);
    return fit;
}

const Exit *target_exit(const Entity *actor, const char *text, Fit *fit) {
    const Direction direction = direction_named(text);
    if (direction != DIRECTION_NONE) {
        const Exit *exit = room_exit(actor->holder->definition, directions[direction].word);
        *fit = exit ? FIT_EXACT : FIT_NONE;
        return exit;
    }
    Selector selector;
    Error error;
    const Exit *best = NULL;
    size_t seen = 0;
    *fit = FIT_NONE;
    const bool parsed = selector_parse(text, &selector, &error) && selector.count <= 1;
    EACH (exit, as_room(actor->holder->definition)->exits) {
        const Fit each = parsed ? exit_fit(exit, selector.words) : FIT_NONE;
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
    const Definition *area = actor->holder->definition->area;
    Buffer lower = {0};
    text_add_lower(&lower, id);
    const Definition *found = content_find(world->content, kind, area, buffer_text(&lower));
    const Definition *elsewhere = NULL;
    size_t count = 0;
    EACH_IN (other, world->content->existing[KIND_AREA]) {
        const Definition *each =
            found ? NULL : content_find(world->content, kind, *other, buffer_text(&lower));
        elsewhere = each ? each : elsewhere;
        count += each != NULL;
    }
    found = count == 1 ? elsewhere : found;
    if (!found) {
        Error error;
        content_explain_missing(world->content, kind, area, buffer_text(&lower), &error);
        notify(actor, "%s%s", error.text, strchr(error.text, '?') ? "" : ".");
    }
    buffer_free(&lower);
    return found;
}
