#include "world/character.h"

#include "internal.h"
#include "world/holding.h"

#include <string.h>

#define X(name, word, help) #word,
const char *const toggle_names[TOGGLE_COUNT + 1] = {TOGGLES(X)};
#undef X

const char *const colour_names[] = {"auto", "on", "off", NULL};

void character_free(Character *character) {
    arrfree(character->known);
    arrfree(character->offer.items);
    json_decref(character->aliases);
    buffer_free(&character->last_line);
    free(character);
}

static Entity *create(World *world, Account *account, Persona *persona) {
    Entity *character = entity_new(world, 0, ENTITY_CHARACTER, NULL);
    memcpy(character->being.stats, world->content->rules->stats, sizeof character->being.stats);
    const Money purse = money_spendable(world->content->rules->money);
    holding_set_money(world, (Place){.holder = character}, &purse);
    persona->character = character->id;
    account_mark(world, account);
    return character;
}

static void forget(World *world, Entity *entity) {
    for (Entity *item = NULL; (item = holding_next(entity, NULL));) {
        forget(world, item);
    }
    entity_unlist(entity);
    id_table_remove(&world->entities, entity->id);
    entity_free(world, entity);
}

static Entity *load(World *world, EntityId id, Error *error) {
    const bool read = world->archive.read_character(world->archive.context, world, id, error);
    Entity *character = entity_find(world, id);
    if (!read && character) {
        forget(world, character);
    }
    return read ? character : NULL;
}

Entity *character_open(World *world, Account *account, const Name *name, Error *error) {
    Entity *character = table_get(&world->characters, name->text);
    if (character) {
        return character;
    }
    Persona *persona = account->personas;
    while (strcmp(persona->name.text, name->text) != 0) {
        persona++;
    }
    character = persona->character ? load(world, persona->character, error)
                                   : create(world, account, persona);
    if (character) {
        character->being.character->name = *name;
        character->being.character->account = account;
        account->users++;
        table_put(&world->characters, character->being.character->name.text, character);
    }
    return character;
}

void character_close(World *world, Entity *character) {
    character_set_listener(character, NULL);
    timer_cancel(world, &character->timer);
    entity_unlist(character);
    changes_mark(world, character, MARK_NOW);
}

void character_unload(World *world, Entity *character) {
    table_remove(&world->characters, entity_name(character));
    account_close(world, character->being.character->account);
    forget(world, character);
}

Entity **characters_in_game(const World *world) {
    Entity **characters = NULL;
    EACH_OF (entry, world->characters.entries, table_count(&world->characters)) {
        if (((const Entity *)entry->value)->listed) {
            arrput(characters, entry->value);
        }
    }
    return characters;
}

void character_set_listener(Entity *character, Listener *listener) {
    Listener *former = character->being.character->listener;
    character->being.character->listener = listener;
    if (former) {
        former->part(former);
    }
}

void character_set_preferences(World *world, Entity *character, const Preferences *preferences) {
    character->being.character->preferences = *preferences;
    changes_mark(world, character, MARK_NOW);
}

bool character_prefers(const Entity *being, Toggle toggle) {
    return being->being.character && being->being.character->preferences.toggles[toggle];
}

void character_set_alias(World *world, Entity *character, const char *name, const char *text) {
    Character *state = character->being.character;
    state->aliases = state->aliases ? state->aliases : json_object();
    if (text) {
        json_object_set_new(state->aliases, name, json_string(text));
    } else {
        json_object_del(state->aliases, name);
    }
    changes_mark(world, character, MARK_NOW);
}

Role character_role(const Entity *being) {
    return being->kind == ENTITY_CHARACTER ? being->being.character->account->role : ROLE_PLAYER;
}

static const Definition **find_known(const Entity *being, const Definition *subject) {
    if (being->kind != ENTITY_CHARACTER) {
        return NULL;
    }
    EACH_IN (known, being->being.character->known) {
        if (*known == subject) {
            return known;
        }
    }
    return NULL;
}

bool character_knows(const Entity *being, const Definition *subject) {
    return find_known(being, subject) != NULL;
}

void character_set_known(World *world, Entity *character, const Definition *subject, bool known) {
    const Definition **found = find_known(character, subject);
    Character *state = character->being.character;
    if (known == (found != NULL)) {
        return;
    }
    if (known) {
        arrput(state->known, subject);
    } else {
        arrdel(state->known, (size_t)(found - state->known));
    }
    changes_mark(world, character, MARK_NOW);
}
