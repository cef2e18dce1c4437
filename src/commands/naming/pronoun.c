#include "commands/naming/pronoun.h"

#include "base/text.h"
#include "content/kinds/mobile.h"
#include "world/storage/component.h"

enum { IT, THEM, HIM, HER, ME };
static const char *const pronouns[] = {
    TYPED_("it"), TYPED_("them"), TYPED_("him"),    TYPED_("her"),
    TYPED_("me"), TYPED_("self"), TYPED_("myself"), NULL};

// What one pronoun stands for. The latest of all has the highest `turn`.
typedef struct Referent {
    EntityId id;
    uint64_t turn;
} Referent;

typedef struct Referents {
    uint64_t turn;
    Referent beings[ME]; // for each pronoun, the last who could be called that
    EntityId *items;     // an array, in order
    bool items_alike;
    uint64_t items_turn;
    char *exit; // its key
    Referent exit_room;

    // These are of the command in hand.
    EntityId *next_items;
    bool next_alike;
    EntityId next_being;
    int next_pronoun; // HIM, HER or IT; THEM for any
    bool next_is_player;
    bool keeps_items;
} Referents;

static const StateField referents_fields[] = {
    {NULL, offsetof(Referents, items), STATE_INT64, .count = STATE_ARRAY},
    {NULL, offsetof(Referents, next_items), STATE_INT64, .count = STATE_ARRAY},
    {NULL, offsetof(Referents, exit), .type = STATE_TEXT},
};

static const Component referents_component = {NULL, STATE_TABLE(Referents, referents_fields)};

static int compare_ids(const void *one, const void *other) {
    const EntityId a = *(const EntityId *)one;
    const EntityId b = *(const EntityId *)other;
    return (a > b) - (a < b);
}

static int pronoun_for(const Entity *being) {
    static const int forms[] = {
        [PRONOUN_THEY] = THEM, [PRONOUN_HE] = HIM, [PRONOUN_SHE] = HER, [PRONOUN_IT] = IT};
    return forms[is_mobile(being) ? as_mobile(being->definition)->pronoun : PRONOUN_THEY];
}

void pronoun_note(Entity *actor, Entity *const *named, size_t count) {
    if (count == 0 || named[0] == actor) {
        return;
    }
    Referents *referents = component_use(actor, &referents_component);
    if (is_being(named[0])) {
        referents->next_being = named[0]->id;
        referents->next_pronoun = pronoun_for(named[0]);
        referents->next_is_player = is_character(named[0]);
        return;
    }
    ARRAY_CLEAR(referents->next_items);
    referents->next_alike = true;
    EACH_OF (item, named, count) {
        arrput(referents->next_items, (*item)->id);
        referents->next_alike =
            referents->next_alike && (*item)->definition == named[0]->definition;
    }
    ARRAY_SORT(referents->next_items, compare_ids);
}

void pronoun_note_exit(Entity *actor, const Exit *exit) {
    Referents *referents = component_use(actor, &referents_component);
    free(referents->exit);
    referents->exit = memory_copy_text(exit->key);
    referents->exit_room = (Referent){actor->holder->id, ++referents->turn};
}

void pronoun_keep(Entity *actor) {
    ((Referents *)component_use(actor, &referents_component))->keeps_items = true;
}

void pronoun_begin_command(Entity *actor) {
    Referents *referents = component_use(actor, &referents_component);
    referents->turn += referents->next_being != 0;
    for (int pronoun = IT; referents->next_being && pronoun < ME; pronoun++) {
        const bool agrees = pronoun == THEM || pronoun == referents->next_pronoun ||
                            referents->next_pronoun == THEM;
        if (agrees && !(pronoun == IT && referents->next_is_player)) {
            referents->beings[pronoun] = (Referent){referents->next_being, referents->turn};
        }
    }
    if (referents->next_items && !referents->keeps_items) {
        arrfree(referents->items);
        referents->items = referents->next_items;
        referents->items_alike = referents->next_alike;
        referents->items_turn = ++referents->turn;
        referents->next_items = NULL;
    }
    arrfree(referents->next_items);
    referents->next_being = 0;
    referents->keeps_items = false;
}

bool pronoun_is(const char *word) {
    return word_index(pronouns, word) >= 0;
}

bool pronoun_is_self(const char *word) {
    return word_index(pronouns, word) >= ME;
}

// The last mobile will do for any pronoun that has nobody of its own here.
static Fit fit_of(const Referents *referents, int pronoun, const Entity *entity) {
    const bool items_are_later = referents->items_turn > referents->beings[pronoun].turn;
    if (is_item(entity)) {
        const bool meant = (pronoun == THEM || (pronoun == IT && referents->items_alike)) &&
                           referents->items &&
                           bsearch(&entity->id, referents->items, arrlenu(referents->items),
                                   sizeof(EntityId), compare_ids);
        return !meant ? FIT_NONE : items_are_later ? FIT_EXACT : FIT_WORDS;
    }
    if (entity->id == referents->beings[pronoun].id) {
        return items_are_later ? FIT_WORDS : FIT_EXACT;
    }
    return is_mobile(entity) && entity->id == referents->beings[THEM].id ? FIT_PREFIX : FIT_NONE;
}

Fit *pronoun_fits(const Entity *actor, const char *word, Entity *const *entities) {
    const int pronoun = word_index(pronouns, word);
    const Referents *referents = component_of(actor, &referents_component);
    Fit *fits = NULL;
    EACH_IN (entity, entities) {
        arrput(fits, pronoun < ME       ? fit_of(referents, pronoun, *entity)
                     : *entity == actor ? FIT_WHOLE
                                        : FIT_NONE);
    }
    return fits;
}

const char *pronoun_exit(const Entity *actor, const char *word) {
    const Referents *referents = component_of(actor, &referents_component);
    const bool meant = word_index(pronouns, word) == IT &&
                       referents->exit_room.id == actor->holder->id &&
                       referents->exit_room.turn > referents->items_turn;
    return meant ? referents->exit : "";
}
