#include "verbs.h"

#include "content/kinds/item.h"
#include "content/kinds/skill.h"

#include <string.h>

// Areas' skills come before the game's, and those before the items' action.
static int rank(const Definition *skill) {
    return !skill ? 2 : !skill->area;
}

static void count(Content *content, const char *word, const Definition *skill, int sign) {
    size_t place = 0;
    while (place < arrlenu(content->verbs) && strcmp(content->verbs[place].word, word) < 0) {
        place++;
    }
    size_t slot = place;
    for (; place < arrlenu(content->verbs) && strcmp(content->verbs[place].word, word) == 0;
         place++) {
        Verb *verb = &content->verbs[place];
        if (verb->skill == skill) {
            if ((verb->offers += sign) == 0) {
                free(verb->word);
                arrdel(content->verbs, place);
            }
            return;
        }
        slot += rank(verb->skill) <= rank(skill);
    }
    arrput(content->verbs, ((Verb){0}));
    memmove(content->verbs + slot + 1, content->verbs + slot,
            (arrlenu(content->verbs) - 1 - slot) * sizeof(Verb));
    content->verbs[slot] = (Verb){memory_copy_text(word), skill, 1};
}

void verbs_count(Content *content, const Definition *definition, int sign) {
    if (definition->kind == KIND_SKILL && *as_skill(definition)->verb) {
        count(content, as_skill(definition)->verb, definition, sign);
    } else if (definition->kind == KIND_ITEM) {
        EACH (action, as_item(definition)->actions) {
            count(content, action->key, NULL, sign);
        }
    }
}
