#include "world/character.h"

#include "base/text.h"
#include "internal.h"
#include "world/holding.h"

#include <string.h>

#define X(name, word, help) #word,
const char *const toggle_names[TOGGLE_COUNT + 1] = {TOGGLES(X)};
#undef X

const char *const colour_names[] = {"auto", "on", "off", "16", "256", "24bit", NULL};
const char *const charset_names[] = {"auto", "utf-8", "latin-1", "ascii", NULL};

const char *const caption_names[CAPTION_COUNT] = {"title", "description", "note"};

static void free_text_edit(const TextEdit *text_edit) {
    free(text_edit->line);
    free(text_edit->original);
    free(text_edit->text);
}

void character_free(Character *character) {
    if (!character) {
        return;
    }
    EACH_OF (caption, character->captions, CAPTION_COUNT) {
        free(*caption);
    }
    EACH_IN (tell, character->tells) {
        free(*tell);
    }
    for (WordSet set = 0; set < WORD_SET_COUNT; set++) {
        json_decref(character->word_sets[set]);
    }
    arrfree(character->tells);
    arrfree(character->skills);
    arrfree(character->muted);
    arrfree(character->corpses);
    arrfree(character->quests);
    arrfree(character->goal_counts);
    free_text_edit(&character->text_edit);
    id_table_free(&character->lore);
    json_decref(character->spent);
    arrfree(character->offer.items);
    json_decref(character->aliases);
    buffer_free(&character->last_line);
    free(character->confirmation.line);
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
    for (Entity *held = NULL; (held = entity_any_held(entity));) {
        forget(world, held);
    }
    entity_unlist(entity);
    id_table_remove(&world->entities, entity->id);
    entity_free(world, entity);
}

static Entity *load(World *world, EntityId id, bool whole, Error *error) {
    const bool read =
        world->archive.read_character(world->archive.context, world, id, whole, error);
    Entity *character = entity_find(world, id);
    if (!read && character) {
        forget(world, character);
    }
    return read ? character : NULL;
}

static Entity *open_character(World *world, Account *account, const Name *name, bool whole,
                              Error *error) {
    const Archive *archive = &world->archive;
    Entity *character = table_get(&world->characters, name->text);
    if (character && whole && character->being.character->partial) {
        if (!archive->read_character(archive->context, world, character->id, true, error)) {
            return NULL;
        }
        character->being.character->partial = false;
    }
    if (character) {
        return character;
    }
    Persona *persona = account_persona(account, name);
    character = persona->character ? load(world, persona->character, whole, error)
                                   : create(world, account, persona);
    if (character) {
        character->being.character->name = *name;
        character->being.character->account = account;
        character->being.character->partial = !whole;
        account->users++;
        table_put(&world->characters, character->being.character->name.text, character);
    }
    return character;
}

Entity *character_open(World *world, Account *account, const Name *name, Error *error) {
    return open_character(world, account, name, true, error);
}

void character_return(Entity *character) {
    entity_list(character, character->holder);
}

void character_close(World *world, Entity *character) {
    character_set_listener(character, NULL);
    entity_cancel_timers(world, character);
    entity_unlist(character);
    changes_mark(world, character, MARK_NOW);
}

Entity *character_visit(World *world, const char *typed, Error *error) {
    Name name;
    Account *account = NULL;
    if (name_parse(typed, &name, error) && !account_open(world, &name, &account, error)) {
        return NULL;
    }
    Entity *character = NULL;
    if (account && account_persona(account, &name)->character) {
        character = open_character(world, account, &name, false, error);
    } else {
        error_set(error, "There is nobody called '%s'.", typed);
    }
    account_close(world, account);
    return character;
}

void character_end_visit(World *world, Entity *character) {
    if (!character->listed) {
        character_close(world, character);
    }
}

bool character_is_gone(World *world, const char *typed) {
    Name name;
    Error error;
    Account *account = NULL;
    const bool gone = !name_parse(typed, &name, &error) ||
                      (account_open(world, &name, &account, &error) &&
                       !(account && account_persona(account, &name)->character));
    account_close(world, account);
    return gone;
}

void character_delete(World *world, Entity *character) {
    const Character *state = character->being.character;
    account_persona(state->account, &state->name)->character = 0;
    account_mark(world, state->account);
    account_close(world, state->account);
    table_remove(&world->characters, state->name.text);
    registry_write(world, REGISTER_LADDER, state->name.text, NULL);
    entity_destroy(world, character);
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

Entity **characters_of(const World *world, const Account *account) {
    Entity **characters = NULL;
    EACH_OF (persona, account->personas, account->persona_count) {
        Entity *character = table_get(&world->characters, persona->name.text);
        if (character && character->listed) {
            arrput(characters, character);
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
    if (!state->aliases) {
        state->aliases = json_object();
    }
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

bool character_builds(const Entity *character, const Definition *area) {
    bool named = false;
    EACH (name, *(area ? &as_area(area)->builders : &(Words){0})) {
        named = named || text_equal(*name, entity_name(character));
    }
    return character_role(character) >= (named ? ROLE_BUILDER : ROLE_ADMIN);
}

void character_set_text_edit(World *world, Entity *character, const Definition *subject,
                             const char *line, const char *original, const char *text) {
    TextEdit *text_edit = &character->being.character->text_edit;
    const TextEdit former = *text_edit;
    *text_edit = (TextEdit){subject, memory_copy_text(line), memory_copy_text(original),
                            memory_copy_text(text)};
    free_text_edit(&former);
    changes_mark(world, character, MARK_NOW);
}

// Its place in an array, or the array's length.
static size_t place_among(const Definition *const *definitions, const Definition *wanted) {
    size_t place = 0;
    while (place < arrlenu(definitions) && definitions[place] != wanted) {
        place++;
    }
    return place;
}

static bool knows(const Character *character, const Definition *subject) {
    return subject->kind == KIND_SKILL
               ? place_among(character->skills, subject) < arrlenu(character->skills)
               : id_table_get(&character->lore, (uintptr_t)subject) != NULL;
}

bool character_knows(const Entity *being, const Definition *subject) {
    return being->kind == ENTITY_CHARACTER && knows(being->being.character, subject);
}

bool character_note_known(Character *character, Definition *subject, bool known) {
    if (known == knows(character, subject)) {
        return false;
    }
    if (subject->kind != KIND_SKILL) {
        if (known) {
            id_table_put(&character->lore, (uintptr_t)subject, subject);
        } else {
            id_table_remove(&character->lore, (uintptr_t)subject);
        }
    } else if (known) {
        arrput(character->skills, subject);
    } else {
        const size_t place = place_among(character->skills, subject);
        arrdel(character->skills, place);
    }
    return true;
}

void character_set_known(World *world, Entity *character, const Definition *subject, bool known) {
    if (character_note_known(character->being.character,
                             content_slot(world->content, subject->kind, subject->key), known)) {
        changes_mark(world, character, MARK_NOW);
    }
}

void character_set_calling(World *world, Entity *character, const Definition *calling) {
    character->being.character
        ->callings[calling->kind == KIND_RACE ? CALLING_RACE : CALLING_CLASS] = calling;
    changes_mark(world, character, MARK_NOW);
}

int64_t character_points_spent(const Entity *character, const char *type) {
    return json_integer_value(json_object_get(character->being.character->spent, type));
}

void character_spend_points(World *world, Entity *character, const char *type, int64_t points) {
    Character *state = character->being.character;
    if (!state->spent) {
        state->spent = json_object();
    }
    json_object_set_new(state->spent, type,
                        json_integer(character_points_spent(character, type) + points));
    changes_mark(world, character, MARK_NOW);
}

bool character_has_listed(const Entity *character, WordSet set, const char *word) {
    return json_object_get(character->being.character->word_sets[set], word);
}

void character_set_listed(World *world, Entity *character, WordSet set, const char *word,
                          bool listed) {
    json_t **words = &character->being.character->word_sets[set];
    if (!*words) {
        *words = json_object();
    }
    if (listed) {
        json_object_set_new(*words, word, json_true());
    } else {
        json_object_del(*words, word);
    }
    changes_mark(world, character, MARK_NOW);
}

bool character_has_muted(const Entity *character, const Definition *channel) {
    const Character *state = character->being.character;
    return place_among(state->muted, channel) < arrlenu(state->muted);
}

void character_set_muted(World *world, Entity *character, const Definition *channel, bool muted) {
    Character *state = character->being.character;
    const size_t place = place_among(state->muted, channel);
    if (place < arrlenu(state->muted)) {
        arrdel(state->muted, place);
    }
    if (muted) {
        arrput(state->muted, channel);
    }
    changes_mark(world, character, MARK_NOW);
}

bool character_ignores(const Entity *being, const Entity *other) {
    return being->kind == ENTITY_CHARACTER && being->being.character->word_sets[WORD_SET_IGNORED] &&
           other && other->kind == ENTITY_CHARACTER && character_role(other) == ROLE_PLAYER &&
           character_has_listed(being, WORD_SET_IGNORED, entity_name(other));
}

void character_note_seen(World *world, Entity *character) {
    if (!character_hides_from(character, NULL)) {
        character->being.character->seen_at = world->now;
        changes_mark(world, character, MARK_NOW);
    }
}

void character_set_caption(World *world, Entity *character, Caption caption, const char *text) {
    char *copy = *text ? memory_copy_text(text) : NULL;
    free(character->being.character->captions[caption]);
    character->being.character->captions[caption] = copy;
    changes_mark(world, character, MARK_NOW);
}

void character_add_corpse(World *world, Entity *character, const Entity *corpse) {
    Character *state = character->being.character;
    for (size_t i = arrlenu(state->corpses); i-- > 0;) {
        if (!entity_find(world, state->corpses[i])) {
            arrdel(state->corpses, i);
        }
    }
    arrput(state->corpses, corpse->id);
    changes_mark(world, character, MARK_NOW);
}

bool character_hides_from(const Entity *being, const Entity *viewer) {
    return being->kind == ENTITY_CHARACTER && being->being.character->preferences.invisible &&
           character_role(being) > (viewer ? character_role(viewer) : ROLE_PLAYER);
}

const Entity *character_snooper(const Entity *being) {
    const EntityId id = being->kind == ENTITY_CHARACTER ? being->being.character->snooper : 0;
    const Entity *snooper = id && being->holder ? entity_find(being->holder->room.world, id) : NULL;
    return snooper && snooper->being.character->snooped == being->id &&
                   character_role(snooper) >= ROLE_ADMIN &&
                   character_role(snooper) > character_role(being)
               ? snooper
               : NULL;
}

void character_set_in_draft(World *world, Entity *character, bool in_draft) {
    character->being.character->in_draft = in_draft;
    changes_mark(world, character, MARK_NOW);
}

void character_set_in_battle(World *world, Entity *character, bool in_battle) {
    character->being.character->in_battle = in_battle;
    changes_mark(world, character, MARK_NOW);
}

void character_set_standing(World *world, Entity *character, Standing standing) {
    character->being.character->standing = standing;
    changes_mark(world, character, MARK_NOW);
    registry_write(world, REGISTER_LADDER, entity_name(character),
                   json_pack("[iii]", standing.rating, standing.wins, standing.losses));
}
