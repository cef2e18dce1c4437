#include "world/beings/character.h"

#include "base/text.h"
#include "content/languages/languages.h"
#include "world/beings/traits.h"
#include "world/internal.h"
#include "world/items/holding.h"
#include "world/rooms/instance.h"

#include <inttypes.h>
#include <string.h>

#define X(name, word, help) #word,
const char *const toggle_names[TOGGLE_COUNT + 1] = {TOGGLES(X)};
#undef X

const char *const colour_names[] = {TYPED_("auto"), TYPED_("on"), TYPED_("off"), "16",
                                    "256",          "24bit",      NULL};
const char *const charset_names[] = {"auto", "utf-8", "latin-1", "ascii", NULL};

const char *const player_text_names[PLAYER_TEXT_COUNT] = {N_("title"), N_("description"),
                                                          N_("note")};

static Entity *create(World *world, Account *account, CharacterSlot *slot) {
    Entity *character = entity_new(world, 0, ENTITY_CHARACTER, NULL);
    memcpy(character->being.stats, world->content->rules->stats, sizeof(OwnStats));
    const Money purse = money_spendable(world->content->rules->money);
    holding_set_money(world, (Place){.holder = character}, &purse);
    slot->character = character->id;
    account_mark(world, account);
    return character;
}

// One who left the game in a lasting instance is still there, if it is.
static bool read_whereabouts(World *world, Entity *character, Error *error) {
    Character *state = character->being.character;
    Entity *instance = NULL;
    if (state->left_in && !instance_read(world, state->left_in, &instance, error)) {
        return false;
    }
    Entity *room = entity_find(world, state->left_within);
    if (room && is_room(room)) {
        character->holder = room;
        state->instance_gone = false;
    }
    return true;
}

static Entity *load(World *world, EntityId id, bool whole, Error *error) {
    const bool read = world->archive.read_tree(world->archive.context, world, id, whole, error);
    Entity *character = entity_find(world, id);
    if (read && !character) {
        error_set(error, "the database is damaged: character %" PRIu64 " is missing", id);
    } else if (character && !(read && read_whereabouts(world, character, error))) {
        entity_unload(world, character);
        return NULL;
    }
    return character;
}

// The name that a character was last given, of those that lead to it.
static Name current_name(Account *account, const Entity *character, const Name *asked) {
    EACH_OF (slot, account->slots, character->own_name ? account->slot_count : 0) {
        if (slot->character == character->id && strcmp(slot->name.text, character->own_name) == 0) {
            return slot->name;
        }
    }
    return *asked;
}

static Entity *open_character(World *world, Account *account, const Name *name, bool whole,
                              Error *error) {
    const Archive *archive = &world->archive;
    CharacterSlot *slot = account_slot(account, name);
    Entity *character = slot->character ? entity_find(world, slot->character) : NULL;
    if (character && whole && character->being.character->partial) {
        if (!archive->read_tree(archive->context, world, character->id, true, error)) {
            return NULL;
        }
        character->being.character->partial = false;
    }
    if (character) {
        return character;
    }
    character =
        slot->character ? load(world, slot->character, whole, error) : create(world, account, slot);
    if (character) {
        Character *state = character->being.character;
        state->name = current_name(account, character, name);
        state->account = account;
        state->partial = !whole;
        account->users++;
        table_put(&world->characters, state->name.text, character);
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
    entity_mark(world, character, MARK_NOW);
}

static Entity *visit(World *world, const char *typed, bool whole, Error *error) {
    Name name;
    Account *account = NULL;
    if (account_read_name(world, typed, &name, error) &&
        !account_open(world, &name, &account, error)) {
        return NULL;
    }
    Entity *character = NULL;
    if (account && account_slot(account, &name)->character) {
        character = open_character(world, account, &name, whole, error);
    } else {
        error_sentence(error, "There is nobody called '$1'.", typed);
    }
    account_close(world, account);
    return character;
}

Entity *character_visit(World *world, const char *typed, Error *error) {
    return visit(world, typed, false, error);
}

Entity *character_visit_whole(World *world, const char *typed, Error *error) {
    return visit(world, typed, true, error);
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
                      (account_read_name(world, typed, &name, &error) &&
                       account_open(world, &name, &account, &error) &&
                       !(account && account_slot(account, &name)->character));
    account_close(world, account);
    return gone;
}

bool character_is_called(const Entity *being, const char *name) {
    const Account *account = is_character(being) ? being->being.character->account : NULL;
    for (size_t i = 0; account && i < account->slot_count; i++) {
        if (account->slots[i].character == being->id &&
            text_equal(account->slots[i].name.text, name)) {
            return true;
        }
    }
    return false;
}

bool character_rename(World *world, Entity *character, const Name *name, Error *error) {
    Character *state = character->being.character;
    if (!account_claim_name(world, state->account, name, character->id, error)) {
        return false;
    }
    table_remove(&world->characters, state->name.text);
    state->name = *name;
    table_put(&world->characters, state->name.text, character);
    entity_set_name(world, character, name->text);
    return true;
}

void character_disown(World *world, Entity *character) {
    const Character *state = character->being.character;
    EACH_OF (slot, state->account->slots, state->account->slot_count) {
        if (slot->character == character->id) {
            slot->character = 0;
        }
    }
    account_mark(world, state->account);
    table_remove(&world->characters, state->name.text);
}

bool character_destroy(World *world, EntityId id, Error *error) {
    Entity *character = load(world, id, true, error);
    if (character) {
        entity_destroy(world, character);
    }
    return character != NULL;
}

void character_unload(World *world, Entity *character) {
    if (table_get(&world->characters, entity_name(character)) == character) {
        table_remove(&world->characters, entity_name(character));
    }
    account_close(world, character->being.character->account);
    entity_unload(world, character);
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
    EACH_OF (slot, account->slots, account->slot_count) {
        Entity *character = table_get(&world->characters, slot->name.text);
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
    entity_mark(world, character, MARK_NOW);
}

bool character_prefers(const Entity *being, Toggle toggle) {
    return being->being.character && being->being.character->preferences.toggles[toggle];
}

void character_set_alias(World *world, Entity *character, const char *name, const char *text) {
    state_set_member(&character->being.character->aliases, name, json_string(text));
    entity_mark(world, character, MARK_NOW);
}

Role character_role(const Entity *being) {
    return is_character(being) ? being->being.character->account->role : ROLE_PLAYER;
}

bool character_builds(const Entity *character, const Definition *area) {
    const Words builders = area ? as_area(area)->builders : (Words){0};
    EACH (name, builders) {
        if (character_is_called(character, *name)) {
            return character_role(character) >= ROLE_BUILDER;
        }
    }
    return character_role(character) >= ROLE_ADMIN;
}

void character_set_text_edit(World *world, Entity *character, const Definition *subject,
                             const char *line, const char *original, const char *text) {
    TextEdit *text_edit = &character->being.character->text_edit;
    const TextEdit former = *text_edit;
    *text_edit = (TextEdit){subject, memory_copy_text(line), memory_copy_text(original),
                            memory_copy_text(text)};
    free(former.line);
    free(former.original);
    free(former.text);
    entity_mark(world, character, MARK_NOW);
}

bool character_knows(const Entity *being, const Definition *subject) {
    return is_character(being) &&
           id_table_get(&being->being.character->known_set, (uintptr_t)subject);
}

void character_index_known(Character *character) {
    id_table_free(&character->known_set);
    ARRAY_CLEAR(character->skills);
    EACH_IN (subject, character->known) {
        id_table_put(&character->known_set, (uintptr_t)*subject, character);
        if ((*subject)->kind == KIND_SKILL) {
            arrput(character->skills, *subject);
        }
    }
}

void character_set_known(World *world, Entity *character, const Definition *subject, bool known) {
    Character *state = character->being.character;
    if (known == character_knows(character, subject)) {
        return;
    }
    if (known) {
        arrput(state->known, subject);
    } else {
        ARRAY_REMOVE(state->known, subject);
    }
    character_index_known(state);
    traits_changed(character);
    entity_mark(world, character, MARK_NOW);
}

void character_set_race_or_class(World *world, Entity *character, const Definition *chosen) {
    character->being.character
        ->race_and_class[chosen->kind == KIND_RACE ? CHOSEN_RACE : CHOSEN_CLASS] = chosen;
    traits_changed(character);
    entity_mark(world, character, MARK_NOW);
}

int64_t character_points_spent(const Entity *character, const char *type) {
    return json_integer_value(json_object_get(character->being.character->spent, type));
}

void character_spend_points(World *world, Entity *character, const char *type, int64_t points) {
    state_set_member(&character->being.character->spent, type,
                     json_integer(character_points_spent(character, type) + points));
    entity_mark(world, character, MARK_NOW);
}

void character_set_ignored(World *world, Entity *character, const char *name, bool ignored) {
    state_set_member(&character->being.character->ignored, name, ignored ? json_true() : NULL);
    entity_mark(world, character, MARK_NOW);
}

void character_set_prompt(World *world, Entity *character, const char *prompt) {
    entity_set_text(world, character, &character->being.character->prompt, *prompt ? prompt : NULL);
}

void character_note_seen(World *world, Entity *character) {
    if (!character_hides_from(character, NULL)) {
        character->being.character->seen_at = world->now;
        entity_mark(world, character, MARK_NOW);
    }
}

void character_set_text(World *world, Entity *character, PlayerText which, const char *text) {
    entity_set_text(world, character, &character->being.character->texts[which],
                    *text ? text : NULL);
}

bool character_hides_from(const Entity *being, const Entity *viewer) {
    return is_character(being) && being->being.character->preferences.invisible &&
           character_role(being) > (viewer ? character_role(viewer) : ROLE_PLAYER);
}

const Entity *character_snooper(const Entity *being) {
    const EntityId id = is_character(being) ? being->being.character->snooper : 0;
    const Entity *snooper = id && being->holder ? entity_find(being->holder->room.world, id) : NULL;
    if (!snooper || snooper->being.character->snooped != being->id) {
        return NULL;
    }
    const Role role = character_role(snooper);
    return role >= ROLE_ADMIN && role > character_role(being) ? snooper : NULL;
}

void character_set_in_draft(World *world, Entity *character, bool in_draft) {
    character->being.character->in_draft = in_draft;
    entity_mark(world, character, MARK_NOW);
}

size_t being_columns(const Entity *reader, size_t most) {
    const Listener *listener = is_character(reader) ? reader->being.character->listener : NULL;
    return listener && listener->width > 0 && listener->width < most ? listener->width : most;
}

void character_set_language(World *world, Entity *character, const char *code) {
    Character *state = character->being.character;
    free(state->language);
    state->language = memory_copy_text(code);
    if (state->listener) {
        state->listener->language = character_language(world, character);
    }
    entity_mark(world, character, MARK_NOW);
}

Language *character_language(const World *world, const Entity *character) {
    return content_language(world->content, character->being.character->language);
}
