// Hints on where quests are to be had. A character is told of a room only if they have been in it;
// of other quests, they are told only the areas.
#include "fields.h"
#include "quest.h"
#include "rules/rooms/draft.h"
#include "world/beings/being.h"
#include "world/beings/chart.h"
#include "world/perception.h"
#include "world/world.h"

#include <sys/param.h>

static bool spawns(const Definition *room, const Definition *mobile) {
    EACH (spawn, as_room(room)->spawns) {
        if (spawn->mobile == mobile) {
            return true;
        }
    }
    return false;
}

// Returns a room that spawns the mobile, and for choice one that the character knows; or NULL.
static const Definition *home_of(const World *world, const Entity *character,
                                 const Definition *mobile) {
    if (!mobile || !could_see_such(character, mobile)) {
        return NULL;
    }
    const Definition *home = NULL;
    EACH_IN (user, mobile->users) {
        if ((*user)->kind == KIND_ROOM && !draft_hides(character, *user) && spawns(*user, mobile) &&
            (!home || chart_has(world, character, *user))) {
            home = *user;
        }
    }
    return home;
}

// The subject is the mobile's name, and the context is the room or the area that it is in.
static void add_located(const Argument *mobile, Buffer *out) {
    const Definition *place = mobile->context;
    sentence_add(out, place->kind == KIND_ROOM ? N_("$1 ($2)") : N_("$1 (in $2)"),
                 (const char *)mobile->subject, definition_name(place));
}

Argument arg_located(const World *world, const Entity *character, const Definition *mobile) {
    const Definition *home = home_of(world, character, mobile);
    const bool known = home && chart_has(world, character, home);
    if (known || (home && home->area != character->holder->definition->area)) {
        return (Argument){add_located, as_thing(mobile)->name,
                          .context = known ? home : home->area};
    }
    return arg_text(as_thing(mobile)->name);
}

// Appends the next level at which a quest opens, if there is one.
static void add_next_level(const World *world, const Entity *character, Buffer *out) {
    const int32_t level = being_stat(world, character, STAT_LEVEL);
    int32_t next = INT32_MAX;
    EACH_IN (quest, content_all(world->content, KIND_QUEST)) {
        const Quest *defined = as_quest(*quest);
        if (defined->giver && defined->level > level && !draft_hides(character, *quest) &&
            !quest_missing_prerequisite(character, *quest)) {
            next = MIN(next, defined->level);
        }
    }
    if (next < INT32_MAX) {
        sentence_add(out, "There will be more at level $1.\n", next);
    }
}

void quest_add_hints(const World *world, const Entity *character, Buffer *out) {
    const size_t start = out->length;
    IdTable named = {0};
    Phrases areas = {0};
    EACH_IN (quest, content_all(world->content, KIND_QUEST)) {
        const Quest *defined = as_quest(*quest);
        const Definition *home = quest_is_open(world, character, *quest)
                                     ? home_of(world, character, defined->giver)
                                     : NULL;
        const bool known = home && chart_has(world, character, home);
        if (known || (home && home->area == character->holder->definition->area)) {
            sentence_add(
                out,
                known ? N_("{bold}$1{/}: ask $2.\n")
                      : N_("{bold}$1{/}: ask $2, who is in this area; 'where' finds people.\n"),
                defined->name, arg_located(world, character, defined->giver));
        } else if (home && !id_table_get(&named, (uintptr_t)home->area)) {
            id_table_put(&named, (uintptr_t)home->area, &named);
            buffer_add(phrases_next(&areas), translate(as_area(home->area)->name));
        }
    }
    if (areas.count > 0) {
        sentence_add(out, "People whom you have yet to meet have work for you in $1.\n", &areas);
    } else if (out->length == start) {
        sentence_add(out, "Nobody has work for you at your level.\n");
    }
    add_next_level(world, character, out);
    id_table_free(&named);
}
