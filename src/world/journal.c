#include "world/journal.h"

#include "internal.h"
#include "world/character.h"

Undertaking journal_entry(const Entity *character, const Definition *quest) {
    EACH_IN (entry, character->being.character->quests) {
        if (entry->quest == quest) {
            return *entry;
        }
    }
    return (Undertaking){.quest = quest};
}

void journal_set_entry(World *world, Entity *character, Undertaking entry) {
    Character *state = character->being.character;
    for (size_t i = arrlenu(state->deeds); i-- > 0;) {
        if (state->deeds[i].quest == entry.quest) {
            arrdel(state->deeds, i);
        }
    }
    for (size_t i = arrlenu(state->quests); i-- > 0;) {
        if (state->quests[i].quest == entry.quest) {
            arrdel(state->quests, i);
        }
    }
    if (entry.active || entry.completions > 0) {
        arrput(state->quests, entry);
    }
    changes_mark(world, character, MARK_NOW);
}

static Deed *find_deed(const Entity *character, const Definition *quest, const Goal *goal) {
    EACH_IN (deed, character->being.character->deeds) {
        if (deed->quest == quest && deed->which == goal->which && deed->subject == goal->subject) {
            return deed;
        }
    }
    return NULL;
}

int32_t journal_deeds(const Entity *character, const Definition *quest, const Goal *goal) {
    const Deed *deed = find_deed(character, quest, goal);
    return deed ? deed->count : 0;
}

void journal_set_deeds(World *world, Entity *character, const Definition *quest, const Goal *goal,
                       int32_t count) {
    Deed *deed = find_deed(character, quest, goal);
    if (deed) {
        deed->count = count;
    } else {
        arrput(character->being.character->deeds,
               ((Deed){quest, goal->which, goal->subject, count}));
    }
    changes_mark(world, character, MARK_NOW);
}
