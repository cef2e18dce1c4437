// Who may wear or use an item: by level, class, race and alignment. Only the act of putting it on
// or using it is refused, so a new limit takes nothing off anyone. A follower is under its
// master's limits, and any other mobile under none.
#include "features/feature.h"
#include "content/kinds/shapes.h"
#include "world/beings/being.h"
#include "world/beings/traits.h"
#include "world/items/item.h"

typedef struct Restrictions {
    int32_t level;
    References chosen[CHOSEN_COUNT];
    uint32_t alignments; // Alignment
} Restrictions;

static const Field restriction_fields[] = {
    {MEMBER(Restrictions, level), VALUE_INTEGER, .most = STAT_LIMIT,
     .help = "The least level that can wear or use it."},
    {"classes", offsetof(Restrictions, chosen[CHOSEN_CLASS]), VALUE_REFERENCE, FIELD_LIST,
     .refers = KIND_CLASS, .help = "If there are any, the only classes that can."},
    {"races", offsetof(Restrictions, chosen[CHOSEN_RACE]), VALUE_REFERENCE, FIELD_LIST,
     .refers = KIND_RACE, .help = "Likewise for races."},
    {MEMBER(Restrictions, alignments), VALUE_SET, .choices = alignment_names,
     .help = "Likewise, in a game that has alignment."},
};

static Extension restrictions_extension = {EXTENSION(item_shape, Restrictions, restriction_fields),
                                           .before = "min_held"};

static const Restrictions *restrictions_of(const Entity *item) {
    return extension_in(item->definition->data, &restrictions_extension);
}

static Phrases names_of(References chosen) {
    Phrases names = {.alternatives = true};
    EACH (each, chosen) {
        buffer_add(phrases_next(&names), translate(definition_name(*each)));
    }
    return names;
}

static Phrases alignments_of(uint32_t alignments) {
    Phrases names = {.alternatives = true};
    for (uint32_t i = 0; alignment_names[i]; i++) {
        if (alignments >> i & 1U) {
            buffer_add(phrases_next(&names), translate(alignment_names[i]));
        }
    }
    return names;
}

static bool may_happen(World *world, const Event *event) {
    if ((event->kind != EVENT_WEAR && event->kind != EVENT_USE && event->kind != EVENT_CONSUME) ||
        !event->item) {
        return true;
    }
    const Entity *actor =
        is_mobile(event->actor) ? being_master(world, event->actor) : event->actor;
    if (!actor || !is_character(actor)) {
        return true;
    }
    const Restrictions *limits = restrictions_of(event->item);
    const char *name = entity_name(event->item);
    if (being_stat(world, actor, STAT_LEVEL) < limits->level) {
        return refuse(actor, "You need to be level $1 to use $2.", limits->level, name);
    }
    for (RaceOrClassKind which = 0; which < CHOSEN_COUNT; which++) {
        const Definition *own = traits_race_or_class(world, actor, which);
        if (limits->chosen[which].count > 0 &&
            !(own && definition_is_any(own, limits->chosen[which]))) {
            Phrases names = names_of(limits->chosen[which]);
            return refuse(actor,
                          which == CHOSEN_RACE ? N_("To use $1, your race must be $2.")
                                               : N_("To use $1, your class must be $2."),
                          name, &names);
        }
    }
    const uint32_t alignment = being_alignment(world, actor);
    if (alignment && limits->alignments && !(alignment & limits->alignments)) {
        Phrases names = alignments_of(limits->alignments);
        return refuse(actor, "To use $1, you must be $2.", name, &names);
    }
    return true;
}

static void add_item_stats(const Entity *item, const Variables *variables, Buffer *out) {
    (void)variables;
    const Restrictions *limits = restrictions_of(item);
    Phrases races = names_of(limits->chosen[CHOSEN_RACE]);
    Phrases classes = names_of(limits->chosen[CHOSEN_CLASS]);
    Phrases alignments = alignments_of(limits->alignments);
    if (limits->level > 1) {
        sentence_add(out, "Least level: $1\n", limits->level);
    }
    if (races.count > 0) {
        sentence_add(out, "Race: $1\n", &races);
    }
    if (classes.count > 0) {
        sentence_add(out, "Class: $1\n", &classes);
    }
    if (alignments.count > 0) {
        sentence_add(out, "Alignment: $1\n", &alignments);
    }
}

const Feature restrictions_feature = {
    .name = "restrictions",
    .extensions = LIST_OF(Extension, &restrictions_extension),
    .may_happen = may_happen,
    .add_item_stats = add_item_stats,
};
