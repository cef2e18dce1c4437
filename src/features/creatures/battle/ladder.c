#include "arena.h"
#include "world/beings/character.h"
#include "world/message.h"

#include <math.h>

// [rating, wins, losses] by name.
const Register ladder_register = {"ladder", false};

static void set_standing(World *world, Entity *character, Standing standing) {
    ((Owner *)component_change(world, character, &owner_component))->standing = standing;
    registry_write(world, &ladder_register, entity_name(character),
                   json_pack("[iii]", standing.rating, standing.wins, standing.losses));
}

static Standing standing_of(const World *world, const Entity *character) {
    Standing standing = as_owner(character)->standing;
    if (standing.wins == 0 && standing.losses == 0) {
        standing.rating = creature_rules(world->content)->first_rating;
    }
    return standing;
}

void ladder_record(World *world, Entity *winner, Entity *loser) {
    if (winner->being.character->account == loser->being.character->account ||
        winner->being.character->in_draft) {
        return;
    }
    Standing won = standing_of(world, winner);
    Standing lost = standing_of(world, loser);
    const double expected = 1 / (1 + pow(10, (lost.rating - won.rating) / 400.0));
    const int32_t step =
        (int32_t)round(creature_rules(world->content)->rating_step * (1 - expected));
    won.rating += step;
    won.wins++;
    lost.rating -= step;
    lost.losses++;
    set_standing(world, winner, won);
    set_standing(world, loser, lost);
    notify(winner, "Your rating rises by $1, to $2.", step, won.rating);
    notify(loser, "Your rating falls by $1, to $2.", step, lost.rating);
}

void battle_add_standing(const World *world, const Entity *character, Buffer *out) {
    const Standing standing = standing_of(world, character);
    sentence_add(out, "Your rating is $1, having won $2 and lost $3 against other players.",
                 standing.rating, standing.wins, standing.losses);
}
