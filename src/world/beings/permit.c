#include "world/beings/permit.h"

#include "world/beings/character.h"

const Register permits_register = {"permits", true};

bool permit_allows(const Entity *being, const char *word, Role usual) {
    const Role own = character_role(being);
    const json_t *entries =
        is_character(being) && own < ROLE_OWNER && being->holder
            ? json_object_get(registry_entries(being->holder->room.world, &permits_register), word)
            : NULL;
    if (!entries) {
        return own >= usual;
    }
    const json_t *personal =
        json_object_get(entries, being->being.character->account->slots[0].name.text);
    const json_t *decided = personal ? personal : json_object_get(entries, role_names[own]);
    if (decided) {
        return json_is_true(decided);
    }
    bool given = own >= usual;
    for (Role role = ROLE_PLAYER; role < own; role++) {
        given = given || json_is_true(json_object_get(entries, role_names[role]));
    }
    return given;
}

void permit_set(World *world, const char *word, const char *whom, json_t *allowed) {
    json_t *entries = json_copy(json_object_get(registry_entries(world, &permits_register), word));
    state_set_member(&entries, whom, allowed);
    registry_put(world, &permits_register, word, entries);
    Entity **characters = characters_in_game(world);
    EACH_IN (character, characters) {
        being_tell_client(*character, CHANGE_RULES | CHANGE_SURROUNDINGS);
    }
    arrfree(characters);
}
