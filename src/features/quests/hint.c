#include "hint.h"

#include "fields.h"
#include "quest.h"
#include "rules/rooms/draft.h"
#include "world/beings/being.h"
#include "world/beings/chart.h"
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

// A room that spawns the mobile, and for choice one that the character knows; or NULL.
static const Definition *home_of(const World *world, const Entity *character,
                                 const Definition *mobile) {
    const Definition *home = NULL;
    EACH_IN (user, mobile ? mobile->users : NULL) {
        if ((*user)->kind == KIND_ROOM && !draft_hides(character, *user) && spawns(*user, mobile) &&
            (!home || chart_has(world, character, *user))) {
            home = *user;
        }
    }
    return home;
}

void quest_hint_add_person(const World *world, const Entity *character, const Definition *mobile,
                           Buffer *out) {
    const Definition *home = home_of(world, character, mobile);
    buffer_add(out, as_thing(mobile)->name);
    if (home && chart_has(world, character, home)) {
        buffer_printf(out, " (%s)", as_thing(home)->name);
    } else if (home && home->area != character->holder->definition->area) {
        sentence_add(out, " (in $1)", as_area(home->area)->name);
    }
}

// Appends the next level at which a quest opens, if there is one.
static void add_prospect(const World *world, const Entity *character, Buffer *out) {
    const int32_t level = being_stat(world, character, STAT_LEVEL);
    int32_t next = INT32_MAX;
    EACH_IN (quest, content_all(world->content, KIND_QUEST)) {
        const Quest *defined = as_quest(*quest);
        if (defined->giver && defined->level > level && !draft_hides(character, *quest) &&
            !quest_awaited(character, *quest)) {
            next = MIN(next, defined->level);
        }
    }
    if (next < INT32_MAX) {
        sentence_add(out, "There will be more at level $1.\n", next);
    }
}

void quest_hints_add(const World *world, const Entity *character, Buffer *out) {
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
            Buffer giver = {0};
            quest_hint_add_person(world, character, defined->giver, &giver);
            sentence_add(
                out,
                known ? N_("{bold}$1{/}: ask $2.\n")
                      : N_("{bold}$1{/}: ask $2, who is in this area; 'where' finds people.\n"),
                defined->name, arg_taken(&giver));
        } else if (home && !id_table_get(&named, (uintptr_t)home->area)) {
            id_table_put(&named, (uintptr_t)home->area, &named);
            buffer_add(phrases_next(&areas), as_area(home->area)->name);
        }
    }
    if (areas.count > 0) {
        sentence_add(out, "People whom you have yet to meet have work for you in $1.\n", &areas);
    }
    buffer_add(out, out->length > start ? "" : N_("Nobody has work for you at your level.\n"));
    add_prospect(world, character, out);
    id_table_free(&named);
}
