// The ladder: Elo ratings from battles between players.
#include "battle.h"
#include "world/beings/character.h"
#include "world/message.h"

#include <math.h>

enum { LADDER_SHOWN = 20 };

// The register has [rating, wins, losses] under each character's name.
const Register ladder_register = {"ladder", false};

static void set_standing(World *world, Entity *character, Standing standing) {
    ((Owner *)component_change(world, character, &owner_component))->standing = standing;
    registry_write(world, &ladder_register, entity_name(character),
                   json_pack("[iii]", standing.rating, standing.wins, standing.losses));
}

void ladder_follow_rename(World *world, Entity *character, const char *former) {
    const Standing standing = as_owner(character)->standing;
    if (standing.wins > 0 || standing.losses > 0) {
        registry_write(world, &ladder_register, former, NULL);
        set_standing(world, character, standing);
    }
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

static void rankings(const Call *call) {
    const Archive *archive = &call->world->archive;
    json_t *entries = json_object();
    Buffer screen = {0};
    Error error;
    if (!archive->read_ladder(archive->context, LADDER_SHOWN, entries, &error)) {
        sentence_add(&screen, "The ladder can't be read: $1.\n", error.text);
    }
    sentence_add(&screen, json_object_size(entries) > 0 ? N_("{bold}The ladder{/}\n")
                                                        : N_("Nobody is on the ladder yet.\n"));
    size_t place = 0;
    const char *name = NULL;
    json_t *entry = NULL;
    json_object_foreach(entries, name, entry) {
        Standing standing = {0};
        json_unpack(entry, "[iii]", &standing.rating, &standing.wins, &standing.losses);
        buffer_printf(&screen, "%3zu. ", ++place);
        sentence_add(&screen, "$1, $2: won $3, lost $4\n", name, standing.rating, standing.wins,
                     standing.losses);
    }
    const Standing own = standing_of(call->world, call->actor);
    sentence_add(&screen, "Your rating is $1, having won $2 and lost $3 against other players.",
                 own.rating, own.wins, own.losses);
    notify_screen(call->actor, &screen);
    json_decref(entries);
}

const Command command_rankings = {
    .name = "rankings",
    .alias = "ladder",
    .summary = N_("See who stands highest from battles between players, and your own rating."),
    .run = rankings,
    .while_asleep = true,
};
