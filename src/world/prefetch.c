#include "world/prefetch.h"

#include "world/beings/character.h"
#include "world/items/holding.h"

enum { CACHE_LINE = 64, USUAL_DESCRIPTION = 256, MOST_OF_A_LIST = 8 };

static void prefetch_present(const void *start, size_t size) {
    for (size_t offset = 0; offset < size; offset += CACHE_LINE) {
        __builtin_prefetch((const char *)start + offset);
    }
}

void prefetch(const void *start, size_t size) {
    if (start) {
        prefetch_present(start, size);
    }
}

// Takes an array of the first entity of each list, and walks them all abreast.
static void prefetch_lists(Entity **lists) {
    for (int depth = 0; depth < MOST_OF_A_LIST; depth++) {
        EACH_IN (entity, lists) {
            prefetch(*entity, sizeof(Entity));
        }
        EACH_IN (entity, lists) {
            *entity = *entity ? (*entity)->next : NULL;
        }
    }
}

// Each loop reads only what the one before it has asked for.
void prefetch_surroundings(Entity *const *characters) {
    EACH_IN (character, characters) {
        prefetch_present(*character, sizeof(Entity));
    }
    EACH_IN (character, characters) {
        prefetch_present((*character)->being.character, sizeof(Character));
        prefetch((*character)->being.stats, sizeof(OwnStats));
        prefetch((*character)->holdings, sizeof(Holding));
        prefetch_present((*character)->holder, sizeof(Entity));
    }
    EACH_IN (character, characters) {
        prefetch((*character)->being.character->account, sizeof(Account));
        prefetch((*character)->being.character->last_line.bytes, 1);
        prefetch((*character)->holder->holdings, sizeof(Holding));
        prefetch_present((*character)->holder->definition, sizeof(Definition));
    }
    Entity **lists = NULL;
    EACH_IN (character, characters) {
        const Entity *room = (*character)->holder;
        prefetch(as_room(room->definition), sizeof(Room));
        arrput(lists, holding_items(*character, COLLECTION_CARRIED).first);
        arrput(lists, holding_items(room, COLLECTION_CARRIED).first);
        arrput(lists, room->beings.first);
    }
    EACH_IN (character, characters) {
        const Room *room = as_room((*character)->holder->definition);
        prefetch(room->thing.name, 1);
        prefetch(room->thing.description, USUAL_DESCRIPTION);
        prefetch(room->exits.at, room->exits.count * sizeof(Exit));
    }
    prefetch_lists(lists);
    arrfree(lists);
}
