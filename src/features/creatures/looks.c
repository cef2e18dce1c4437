#include "looks.h"

#include "content/kinds/state.h"
#include "creature.h"
#include "rules/effects/effect.h"
#include "rules/sight/sight.h"
#include "world/beings/character.h"

void trainer_add_team(const World *world, const Entity *viewer, const Entity *being, Buffer *out) {
    (void)world;
    const Definition *mobile = being->definition;
    if (!mobile || mobile_trainer(mobile)->team.count == 0) {
        return;
    }
    Phrases team = {0};
    EACH (teammate, mobile_trainer(mobile)->team) {
        buffer_add(phrases_next(&team), as_species(teammate->species)->name);
    }
    sentence_add(
        out,
        character_knows(viewer, mobile)
            ? N_("You could 'challenge' them. They keep $1, and you have beaten them before.\n")
            : N_("You could 'challenge' them. They keep $1.\n"),
        &team);
}

void creature_item_add_uses(const Entity *item, const Variables *variables, Buffer *out) {
    const CreatureItem *defined = creature_item(item->definition);
    if (defined->egg.element) {
        sentence_add(out, "It is an egg, $1 and of $2. If you 'incubate' it, it hatches in $3.\n",
                     rarity_names[defined->egg.rarity], as_element(defined->egg.element)->name,
                     arg_span(SECONDS(defined->egg.seconds)));
    }
    if (defined->battle.effects.count > 0) {
        Buffer effects = {0};
        effects_describe(&defined->battle.effects, variables, &effects);
        sentence_add(out, "Once in a battle, you can use it on your creature: it $1.\n",
                     arg_taken(&effects));
    }
    const Traits traits = {.bonuses = defined->battle.bonuses};
    sight_add_traits(&traits, variables, N_("In your hands, it gives your creatures $1.\n"), out);
}

void egg_add_tag(const Entity *item, Buffer *out) {
    const Milliseconds due = incubation_of(item)->hatches_at;
    if (due == 0) {
        return;
    }
    const Entity *room = item->holder;
    while (!is_room(room)) {
        room = room->holder;
    }
    const Milliseconds left = due - room->room.world->now;
    sentence_add(out, left > 0 ? N_(" (hatching in $1)") : N_(" (ready to hatch)"), arg_span(left));
}
