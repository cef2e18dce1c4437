#include "creature.h"

#include "world/beings/character.h"
#include "world/message.h"

static const char *const occupation_names[] = {"none", "training", "breeding", "helping", NULL};

static const StateField creature_fields[] = {
    {MEMBER(Creature, nickname), .type = STATE_TEXT},
    {MEMBER(Creature, genes), .type = STATE_INT32, .count = APTITUDE_COUNT},
    {MEMBER(Creature, training), .type = STATE_INT32, .count = APTITUDE_COUNT},
    {MEMBER(Creature, moves), .type = STATE_ROW, .count = STATE_ARRAY,
     .row = STATE_KEY_ROW(KIND_MOVE)},
    {"area", offsetof(Creature, made_in), .type = STATE_DEFINITION, .kind = KIND_AREA},
    {MEMBER(Creature, occupation), .type = STATE_CHOICE, .choices = occupation_names},
    {MEMBER(Creature, until), .type = STATE_INT64},
    {MEMBER(Creature, studying), .type = STATE_CHOICE, .choices = aptitude_names},
    {MEMBER(Creature, mate), .type = STATE_INT64},
    {MEMBER(Creature, help), .type = STATE_INT32},
};

const Component creature_component = {ENTITY_CREATURE, STATE_TABLE(Creature, creature_fields)};

static const StateField owner_fields[] = {
    {"rating", offsetof(Owner, standing.rating), .type = STATE_INT32},
    {"wins", offsetof(Owner, standing.wins), .type = STATE_INT32},
    {"losses", offsetof(Owner, standing.losses), .type = STATE_INT32},
    {MEMBER(Owner, in_battle), .type = STATE_FLAG},
    {NULL, offsetof(Owner, nursery), .type = STATE_TIMER},
};

const Component owner_component = {ENTITY_CHARACTER, STATE_TABLE(Owner, owner_fields)};

static const StateField incubation_fields[] = {
    {MEMBER(Incubation, hatches_at), .type = STATE_INT64},
    {MEMBER(Incubation, genes), .type = STATE_INT32, .count = APTITUDE_COUNT,
     .only_if = offsetof(Incubation, bred)},
};

const Component incubation_component = {ENTITY_ITEM, STATE_TABLE(Incubation, incubation_fields)};

int64_t stable_vacancies(const World *world, const Entity *owner) {
    Entity **creatures = creatures_of(owner);
    const int64_t count = (int64_t)arrlenu(creatures);
    arrfree(creatures);
    return creature_rules(world->content)->stable - count;
}

Points creature_roll_genes(int32_t most, Random *random) {
    Points genes;
    EACH_OF (gene, genes.in, APTITUDE_COUNT) {
        *gene = (int32_t)random_between(random, 0, most);
    }
    return genes;
}

static const char *creature_name(const Entity *creature) {
    const char *nickname = as_creature(creature)->nickname;
    return nickname ? nickname : as_species(creature->definition)->name;
}

static Entity *load(World *world, Entity *character, const Definition *species, int64_t count) {
    if (count > stable_vacancies(world, character)) {
        notify(character, "Your stable has no room.");
        return NULL;
    }
    Entity *last = NULL;
    while (count-- > 0) {
        const Points genes =
            creature_roll_genes(creature_rules(world->content)->most_genes, &world->random);
        last = creature_make(world, species, &genes, character);
    }
    return last;
}

const EntityType entity_type_creature = {"species", ENTITY_CHARACTER, .name_of = creature_name,
                                         .word = "creature", .load = load};

Entity *creature_make(World *world, const Definition *species, const Points *genes, Entity *owner) {
    Entity *entity = entity_make(world, ENTITY_CREATURE, species, owner);
    Creature *creature = creature_change(world, entity);
    creature->genes = *genes;
    creature->made_in = owner->being.character->in_draft ? owner->holder->definition->area : NULL;
    if (as_species(species)->moves.count > 0) {
        arrput(creature->moves, as_species(species)->moves.at[0]);
    }
    return entity;
}

Creature *creature_change(World *world, Entity *creature) {
    return component_change(world, creature, &creature_component);
}

Entity **creatures_made(const Entity *owner, bool in_draft) {
    Entity **creatures = NULL;
    Entity *oldest = entity_held(owner, ENTITY_CREATURE).first;
    while (oldest && oldest->next) {
        oldest = oldest->next;
    }
    for (Entity *each = oldest; each; each = each->previous) {
        if (!entity_is_dormant(each) &&
            definition_is_draft(as_creature(each)->made_in) == in_draft) {
            arrput(creatures, each);
        }
    }
    return creatures;
}

Entity **creatures_of(const Entity *owner) {
    return creatures_made(owner, owner->being.character->in_draft);
}
