#include "commands/naming/pronoun.h"

#include "base/text.h"
#include "content/kinds/mobile.h"
#include "world/storage/component.h"

enum { IT, THEM, HIM, HER, ME };
static const char *const pronouns[] = {"it", "them", "him", "her", "me", "self", "myself", NULL};

typedef struct Referents {
    EntityId *items; // an array, in order
    EntityId being;
    EntityId person; // the last being who is not an "it"
    bool being_is_later;
    EntityId *next_items; // these two are of the command in hand
    EntityId next_being;
    bool next_is_person;
} Referents;

static const StateField referents_fields[] = {
    {NULL, offsetof(Referents, items), STATE_INT64, .count = STATE_ARRAY},
    {NULL, offsetof(Referents, next_items), STATE_INT64, .count = STATE_ARRAY},
};

static const Component referents_component = {NULL, STATE_TABLE(Referents, referents_fields)};

static int compare_ids(const void *one, const void *other) {
    const EntityId a = *(const EntityId *)one;
    const EntityId b = *(const EntityId *)other;
    return (a > b) - (a < b);
}

void pronoun_note(Entity *actor, Entity *const *named, size_t count) {
    if (count == 0 || named[0] == actor) {
        return;
    }
    Referents *referents = component_use(actor, &referents_component);
    if (is_being(named[0])) {
        referents->next_being = named[0]->id;
        referents->next_is_person =
            is_character(named[0]) || as_mobile(named[0]->definition)->pronoun != PRONOUN_IT;
        return;
    }
    ARRAY_CLEAR(referents->next_items);
    EACH_OF (item, named, count) {
        arrput(referents->next_items, (*item)->id);
    }
    ARRAY_SORT(referents->next_items, compare_ids);
}

void pronoun_begin_command(Entity *actor) {
    Referents *referents = component_use(actor, &referents_component);
    if (referents->next_being) {
        referents->being = referents->next_being;
        if (referents->next_is_person) {
            referents->person = referents->being;
        }
        referents->being_is_later = true;
        referents->next_being = 0;
    }
    if (referents->next_items) {
        arrfree(referents->items);
        referents->items = referents->next_items;
        referents->being_is_later = false;
        referents->next_items = NULL;
    }
}

bool pronoun_is(const char *word) {
    return text_index(pronouns, word) >= 0;
}

bool pronoun_is_self(const char *word) {
    return text_index(pronouns, word) >= ME;
}

static Fit fit_of(const Referents *referents, int pronoun, const Entity *entity) {
    if (is_item(entity)) {
        const bool meant = pronoun <= THEM && referents->items &&
                           bsearch(&entity->id, referents->items, arrlenu(referents->items),
                                   sizeof(EntityId), compare_ids);
        return !meant ? FIT_NONE : referents->being_is_later ? FIT_WORDS : FIT_EXACT;
    }
    if (entity->id == referents->person && pronoun >= HIM) {
        return FIT_BARE;
    }
    if (entity->id != referents->being || (pronoun == IT && is_character(entity))) {
        return FIT_NONE;
    }
    return referents->being_is_later ? FIT_EXACT : FIT_WORDS;
}

Fit *pronoun_fits(const Entity *actor, const char *word, Entity *const *entities) {
    const int pronoun = text_index(pronouns, word);
    const Referents *referents = component_of(actor, &referents_component);
    Fit *fits = NULL;
    EACH_IN (entity, entities) {
        arrput(fits, pronoun < ME       ? fit_of(referents, pronoun, *entity)
                     : *entity == actor ? FIT_WHOLE
                                        : FIT_NONE);
    }
    return fits;
}
