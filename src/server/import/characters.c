// Making the characters, letters and posts of an imported game.
#include "base/clock.h"
#include "base/text.h"
#include "content/kinds/mobile.h"
#include "features/companions/companion.h"
#include "features/mail/note.h"
#include "features/quests/progress.h"
#include "features/workshops/workshop.h"
#include "import.h"
#include "rules/beings/experience.h"
#include "rules/beings/skill.h"
#include "rules/items/equipment.h"
#include "world/beings/being.h"
#include "world/beings/character.h"
#include "world/beings/sanction.h"
#include "world/items/holding.h"
#include "world/items/item.h"
#include "world/rooms/room.h"

#include <ctype.h>
#include <string.h>
#include <sys/param.h>

enum { TEXT_LIMIT = 2000, CHARACTERS_IN_COMMIT = 50 };

// One character that is being made.
typedef struct NewCharacter {
    DikuWorld *diku;
    World *world;
    const json_t *saved;
    Entity *character;
} NewCharacter;

static const char *text_in(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static int64_t number_in(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

static const Definition *find(const World *world, Kind kind, const char *id) {
    return *id ? content_find(world->content, kind, NULL, id) : NULL;
}

// Makes saved items, past any limit of weight or number. One that has no place here is carried.
static void add_items(DikuWorld *diku, World *world, const json_t *items, Entity *holder) {
    for (size_t i = 0; i < json_array_size(items); i++) {
        const json_t *saved = json_array_get(items, i);
        const Definition *definition = find(world, KIND_ITEM, text_in(saved, "item"));
        if (!definition) {
            diku_lose(diku, "players' things whose area was not written", text_in(saved, "item"));
            continue;
        }
        Entity *item = holding_make(
            world, definition,
            (Place){holder, is_item(holder) ? COLLECTION_CONTENTS : COLLECTION_CARRIED, NULL});
        const char *slot = text_in(saved, "slot");
        if (*slot && is_being(holder) && equipment_slot_is_free(holder, item, slot)) {
            holding_move(world, item, (Place){holder, COLLECTION_WORN, slot});
        }
        Condition *condition = item_change(world, item, MARK_NOW);
        condition->hours_burnt = (int32_t)number_in(saved, "hours_burnt");
        condition->charges_used = (int32_t)number_in(saved, "charges_used");
        add_items(diku, world, json_object_get(saved, "items"),
                  holding_limits(world->content, item, COLLECTION_CONTENTS) ? item : holder);
        diku_count(diku, "players' things", 1);
    }
}

// The old game's stats are totals. Here a class and a race add to a character's own, which so make
// up the difference.
static void set_stats(const NewCharacter *player) {
    static const Stat extras[VITAL_COUNT] = {STAT_HEALTH, STAT_SPIRIT, STAT_STAMINA};
    World *world = player->world;
    Entity *character = player->character;
    Variables variables = {0};
    being_variables(world, character, &variables);
    for (Stat stat = STAT_STR; stat <= STAT_CON; stat++) {
        const int64_t wanted =
            number_in(json_object_get(player->saved, "stats"), variable_names[stat]);
        if (wanted > 0) {
            being_set_stat(world, character, stat,
                           being_stat(world, character, stat) + wanted -
                               (int64_t)variables.values[stat],
                           MARK_NOW);
        }
    }
    for (Vital vital = 0; vital < VITAL_COUNT; vital++) {
        const int64_t wanted =
            number_in(json_object_get(player->saved, "maximums"), vital_names[vital]);
        if (wanted > 0) {
            being_set_stat(world, character, extras[vital],
                           being_stat(world, character, extras[vital]) + wanted -
                               being_gauge(world, character, vital).most,
                           MARK_NOW);
        }
    }
}

static void set_level(const NewCharacter *player) {
    World *world = player->world;
    Entity *character = player->character;
    const int64_t level = MIN(number_in(player->saved, "level"), STAT_LIMIT);
    int64_t experience = number_in(player->saved, "total_experience");
    for (int64_t passed = 1; passed < level; passed++) {
        being_set_stat(world, character, STAT_LEVEL, passed, MARK_NOW);
        experience -= experience_needed(world, character);
    }
    being_set_stat(world, character, STAT_LEVEL, level, MARK_NOW);
    experience = MAX(experience, number_in(player->saved, "experience"));
    being_set_stat(world, character, STAT_EXPERIENCE,
                   MIN(experience, experience_needed(world, character) - 1), MARK_NOW);
    const SkillLists lists = skill_lists_of(&world->content->rules->skill_list,
                                            character->being.character->race_and_class);
    character_spend_points(
        world, character, "practice",
        skill_lists_earned(&lists, "practice", being_stat(world, character, STAT_LEVEL)) -
            number_in(player->saved, "practices"));
}

static void set_learning(const NewCharacter *player) {
    const char *id = NULL;
    const json_t *percent = NULL;
    json_object_foreach(json_object_get(player->saved, "skills"), id, percent) {
        const Definition *skill = find(player->world, KIND_SKILL, id);
        character_set_known(player->world, player->character, skill, true);
        skill_set_proficiency(player->world, player->character, skill,
                              (int32_t)json_integer_value(percent));
    }
    const json_t *quests = json_object_get(player->saved, "quests");
    for (size_t i = 0; i < json_array_size(quests); i++) {
        const Definition *quest =
            find(player->world, kind_named("quest"), json_string_value(json_array_get(quests, i)));
        if (quest) {
            quest_set_progress(player->world, player->character,
                               (QuestProgress){quest, .completions = 1});
        }
    }
}

static void set_preferences(const NewCharacter *player) {
    World *world = player->world;
    Entity *character = player->character;
    Preferences preferences = character->being.character->preferences;
    const char *key = NULL;
    json_t *value = NULL;
    preferences.pronoun = MAX(text_index(pronoun_names, text_in(player->saved, "pronoun")), 0);
    preferences.wimpy = (int32_t)MAX(number_in(player->saved, "wimpy"), 0);
    json_object_foreach(json_object_get(player->saved, "toggles"), key, value) {
        preferences.toggles[text_index(toggle_names, key)] = json_is_true(value);
    }
    character_set_preferences(world, character, &preferences);
    json_object_foreach(json_object_get(player->saved, "aliases"), key, value) {
        if (json_object_size(character->being.character->aliases) < ALIAS_LIMIT &&
            json_string_length(value) <= ALIAS_TEXT_LIMIT && !text_has_word("alias unalias", key) &&
            !text_has_word(json_string_value(value), "password")) {
            character_set_alias(world, character, key, json_string_value(value));
        } else {
            diku_lose(player->diku, "aliases that cannot be had here", key);
        }
    }
    json_object_foreach(json_object_get(player->saved, "variables"), key, value) {
        entity_set_variable(world, character, key, json_incref(value));
    }
    for (PlayerText which = PLAYER_TEXT_TITLE; which <= PLAYER_TEXT_DESCRIPTION; which++) {
        const char *text = text_in(player->saved, player_text_names[which]);
        character_set_text(
            world, character, which,
            arena_copy(&world->pass_texts, text, (size_t)text_clip(text, TEXT_LIMIT)));
    }
}

static void set_money(const NewCharacter *player, const char *key, Collection collection) {
    Money money = {0};
    if (*text_in(player->saved, key)) {
        money_parse(player->world->content, text_in(player->saved, key), &money, &(Error){{0}});
    }
    holding_set_money(player->world, (Place){player->character, collection, NULL}, &money);
}

static void add_pets(const NewCharacter *player) {
    const json_t *pets = json_object_get(player->saved, "pets");
    for (size_t i = 0; i < json_array_size(pets); i++) {
        const json_t *saved = json_array_get(pets, i);
        const Definition *mobile = find(player->world, KIND_MOBILE, text_in(saved, "mobile"));
        Entity *pet = mobile ? companion_make(player->world, player->character, mobile) : NULL;
        if (pet && *text_in(saved, "name")) {
            entity_set_name(player->world, pet, text_in(saved, "name"));
        }
        add_items(player->diku, player->world, json_object_get(saved, "items"),
                  pet ? pet : player->character);
        diku_count(player->diku, "pets", pet != NULL);
    }
    companions_stow(player->world, player->character, true);
}

static void fill_character(const NewCharacter *player) {
    World *world = player->world;
    Entity *character = player->character;
    const Definition *room = find(world, KIND_ROOM, text_in(player->saved, "room"));
    entity_move(world, character, room_entity(world, room ? room : world_start_room(world)),
                MARK_NOW);
    for (RaceOrClassKind which = 0; which < CHOSEN_COUNT; which++) {
        const Definition *chosen = find(world, race_or_class_kind(which),
                                        text_in(player->saved, race_or_class_kind(which)->name));
        if (chosen) {
            character_set_race_or_class(world, character, chosen);
        }
    }
    set_level(player);
    being_set_stat(world, character, STAT_ALIGNMENT, number_in(player->saved, "alignment"),
                   MARK_NOW);
    set_stats(player);
    set_learning(player);
    set_preferences(player);
    set_money(player, "money", COLLECTION_CARRIED);
    set_money(player, "bank", COLLECTION_VAULT);
    add_items(player->diku, world, json_object_get(player->saved, "items"), character);
    for (Vital vital = 0; vital < VITAL_COUNT; vital++) {
        const json_t *now =
            json_object_get(json_object_get(player->saved, "vitals"), vital_names[vital]);
        if (now) {
            being_set_vital(world, character, vital, json_integer_value(now), MARK_NOW);
        }
    }
    add_pets(player);
    character_note_seen(world, character);
}

// A player who has no password gets a hash that nothing matches, until an admin resets it.
static PasswordHash password_of(DikuWorld *diku, const json_t *saved) {
    PasswordJob job = {.hash = {"!"}};
    const char *stored = text_in(saved, "password");
    if (json_object_get(saved, "password_is_plain") && strlen(stored) <= PASSWORD_LONGEST) {
        snprintf(job.password, sizeof job.password, "%s", stored);
        password_job_run(&job);
    } else if (*stored && strlen(stored) < sizeof job.hash.text) {
        snprintf(job.hash.text, sizeof job.hash.text, "%s", stored);
    } else {
        diku_lose(diku, "the logins of players who have no password, until an admin gives them one",
                  text_in(saved, "name"));
    }
    return job.hash;
}

// A name that cannot be had here becomes its first letters, and if need be one more.
static Account *make_account(Import *import, World *world, const json_t *saved, Error *error) {
    const char *wanted = text_in(saved, "name");
    const PasswordHash password = password_of(import->diku, saved);
    Name name;
    Account *account =
        name_parse(wanted, &name, error) ? account_adopt(world, &name, &password, error) : NULL;
    char stem[NAME_LONGEST + 1] = "";
    for (const char *letter = wanted; *letter && strlen(stem) < NAME_LONGEST - 1; letter++) {
        if (isascii(*letter) && isalpha(*letter)) {
            stem[strlen(stem)] = *letter;
        }
    }
    const size_t length = strlen(stem);
    for (char last = 'a'; !account && length > 0 && last <= 'z'; last++) {
        stem[length] = last;
        if (name_parse(stem, &name, error) &&
            (account = account_create(world, &name, &password, error))) {
            import_report(import, "renamed", "%s is now %s", wanted, name.text);
        }
    }
    return account;
}

static void add_note(DikuWorld *diku, World *world, Entity *holder, NoteKind kind,
                     const json_t *saved) {
    const int64_t date = number_in(saved, "date");
    Entity *note = note_make(world, holder, kind, text_in(saved, "author"), text_in(saved, "text"));
    if (date > 0 && date < time(NULL)) {
        note_backdate(world, note, SECONDS(time(NULL) - date));
    } else {
        diku_lose(diku, "the dates of posts and letters, which are dated today", NULL);
    }
}

static void add_letters(DikuWorld *diku, World *world, const json_t *letters, Entity *character) {
    for (size_t i = 0; i < json_array_size(letters); i++) {
        add_note(diku, world, character, NOTE_LETTER, json_array_get(letters, i));
    }
    diku_count(diku, "letters", json_array_size(letters));
}

static void add_character(Import *import, World *world, const json_t *saved,
                          const json_t *letters) {
    Error error;
    Account *account = make_account(import, world, saved, &error);
    Entity *character =
        account ? character_open(world, account, &account->slots[0].name, &error) : NULL;
    if (!character) {
        diku_lose(import->diku, "players who could be given no name", text_in(saved, "name"));
        account_close(world, account);
        return;
    }
    const char *name = account->slots[0].name.text;
    if (*text_in(saved, "role")) {
        account_set_role(world, account, (Role)text_index(role_names, text_in(saved, "role")));
        import_report(import, "staff", "%s (%s)", name, text_in(saved, "role"));
    }
    if (*text_in(saved, "barred")) {
        sanction_lay(world,
                     &(Sanction){(SanctionKind)text_index(sanction_words, text_in(saved, "barred")),
                                 name, "import", ROLE_ADMIN, NEVER, "as in the old game"});
    }
    fill_character(&(NewCharacter){import->diku, world, saved, character});
    add_letters(import->diku, world, letters, character);
    character_close(world, character);
    account_close(world, account);
    diku_count(import->diku, "players", 1);
}

// The first of the keepers who came across is the tenant, and the rest may use and take. Returns
// the room for the house's things, which with no keeper is the street.
static Entity *make_house(World *world, Entity *street, const char *keepers) {
    Entity *workshop = NULL;
    Buffer name = {0};
    while (text_next_word(&keepers, &name)) {
        Entity *keeper = character_visit(world, name.bytes, &(Error){{0}});
        if (!keeper) {
            continue;
        }
        if (workshop) {
            workshop_set_access(workshop_begin_change(world, workshop), keeper, ACCESS_TAKE);
        } else {
            workshop = workshop_open(world, street, keeper, NULL);
            Workshop *state = workshop_begin_change(world, workshop);
            state->everyone = ACCESS_NONE;
            state->rooms->description = memory_copy_text(entity_description(street));
        }
        workshop_end_change(world, workshop);
        character_end_visit(world, keeper);
    }
    buffer_free(&name);
    return workshop ? workshop_room(world, workshop, 1) : street;
}

static void fill_rooms(DikuWorld *diku, World *world, const json_t *entries, const char *what) {
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        const Definition *room = find(world, KIND_ROOM, text_in(entry, "room"));
        if (!room) {
            diku_lose(diku, "posts and houses whose area was not written", text_in(entry, "room"));
        } else if (json_object_get(entry, "text")) {
            add_note(diku, world, room_entity(world, room), NOTE_POST, entry);
        } else {
            add_items(diku, world, json_object_get(entry, "items"),
                      make_house(world, room_entity(world, room), text_in(entry, "keepers")));
        }
        diku_count(diku, what, room != NULL);
    }
}

bool import_characters(Import *import, Game *game, const json_t *all, Error *error) {
    const json_t *players = json_object_get(all, "players");
    const json_t *letters = json_object_get(all, "letters");
    json_t *mailboxes = json_object();
    for (size_t i = 0; i < json_array_size(letters); i++) {
        const char *name = text_in(json_array_get(letters, i), "to");
        if (!json_object_get(mailboxes, name)) {
            json_object_set_new(mailboxes, name, json_array());
        }
        json_array_append(json_object_get(mailboxes, name), json_array_get(letters, i));
    }
    bool good = game_commit(game, true, error);
    for (size_t i = 0; good && i < json_array_size(players); i++) {
        const json_t *saved = json_array_get(players, i);
        import_show_progress("Making player", i, json_array_size(players));
        add_character(import, game->world, saved,
                      json_object_get(mailboxes, text_in(saved, "name")));
        if ((i + 1) % CHARACTERS_IN_COMMIT == 0) {
            good = game_commit(game, true, error);
        }
    }
    import_show_progress("", 0, 0);
    json_decref(mailboxes);
    fill_rooms(import->diku, game->world, json_object_get(all, "posts"), "posts");
    fill_rooms(import->diku, game->world, json_object_get(all, "houses"), "houses");
    return good && game_commit(game, true, error);
}
