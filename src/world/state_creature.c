#include "stored.h"

static const char *const occupation_names[] = {"none", "training", "breeding", NULL};

// "moves" is a list of [move].
void state_write_creature(const Creature *creature, json_t *state) {
    stored_put_text(state, "nickname", creature->nickname);
    stored_put_points(state, "genes", &creature->genes);
    stored_put_points(state, "training", &creature->training);
    EACH_IN (move, creature->moves) {
        stored_append(state, "moves", json_pack("[s]", (*move)->key));
    }
    stored_put_definition(state, creature->made_in);
    if (creature->occupation != OCCUPATION_NONE) {
        stored_put_text(state, "occupation", occupation_names[creature->occupation]);
        stored_put_number(state, "until", creature->until, 0);
        stored_put_text(state, "studying", aptitude_names[creature->studying]);
        stored_put_number(state, "mate", (int64_t)creature->mate, 0);
    }
}

bool state_read_creature(World *world, Creature *creature, json_t *state) {
    *creature = (Creature){
        .nickname = memory_copy_text(stored_get_text(state, "nickname")),
        .made_in = stored_get_definition(world, state, KIND_AREA),
        .occupation = (Occupation)stored_get_choice(state, "occupation", occupation_names),
        .until = stored_get_number(state, "until", 0),
        .studying = (Aptitude)stored_get_choice(state, "studying", aptitude_names),
        .mate = (EntityId)stored_get_number(state, "mate", 0),
    };
    stored_get_points(state, "genes", &creature->genes);
    stored_get_points(state, "training", &creature->training);
    const json_t *moves = json_object_get(state, "moves");
    for (size_t i = 0; i < json_array_size(moves); i++) {
        const char *key = NULL;
        if (json_unpack(json_array_get(moves, i), "[s]", &key) != 0) {
            return false;
        }
        arrput(creature->moves, content_stored_slot(world->content, KIND_MOVE, key));
    }
    return true;
}
