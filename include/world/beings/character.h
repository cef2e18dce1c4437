// Characters: the beings that players play. One is in memory from login until the commit after it
// leaves the game.
#pragma once

#include "account.h"
#include "world/storage/component.h"

// What a player must give their password for.
typedef enum PasswordActionKind {
    PASSWORD_ACTION_CHANGE,
    PASSWORD_ACTION_DELETE,
    PASSWORD_ACTION_RESET,  // to make up a password for another's account
    PASSWORD_ACTION_INVITE, // or for a new one
} PasswordActionKind;

typedef struct PasswordAction {
    PasswordActionKind kind;
    Name other;
} PasswordAction;

typedef struct Speech {
    const char *channel;
    const char *talker; // as the reader knows them
} Speech;

// What may have changed, of all that a client shows beside the text. A set of them is a uint32_t.
typedef enum ViewChange {
    CHANGE_VITALS = 1 << 0,    // the character, lazily, as by regeneration; or their foe's health
    CHANGE_CHARACTER = 1 << 1, // the character, or anything that they have
    CHANGE_PLACE = 1 << 2,     // their room, its doors, or how well they see it
    CHANGE_FLOOR = 1 << 3,     // what the room holds
    CHANGE_MOBILES = 1 << 4,   // those that are in it
    CHANGE_RULES = 1 << 5,     // definitions, or the commands that they have
    CHANGE_LOGIN = 1 << 6,     // a new ticket is due
    CHANGE_SURROUNDINGS = CHANGE_CHARACTER | CHANGE_PLACE | CHANGE_FLOOR | CHANGE_MOBILES,
} ViewChange;

// Whoever is playing a character.
typedef struct Listener {
    // Takes styled text, of whole lines without the last line's end. `speech` may be NULL.
    void (*hear)(struct Listener *listener, const char *text, const Speech *speech);
    void (*play)(struct Listener *listener, const char *sound);
    // Takes a set of ViewChanges, which may be empty if only the light can have changed. NULL if
    // they are of no interest.
    void (*notice)(struct Listener *listener, uint32_t changes);
    // The character is no longer this listener's, which must not use it again.
    void (*part)(struct Listener *listener);
    // Asks for the password, unseen, and then carries out the action.
    void (*confirm_password)(struct Listener *listener, PasswordAction action);
    const char *address;
    Language *language;
    size_t width; // in columns; 0 if there is no limit

    bool follows_links; // see STYLE_LINK
} Listener;

// Gives a set of ViewChanges to the listener of a being, if it has one. Marking an entity does
// this; it is for what is not stored.
void being_tell_client(const Entity *being, uint32_t changes);

// Returns how many columns a reader has for a table or a picture, up to `most`.
size_t being_columns(const Entity *reader, size_t most);

typedef enum Colour {
    COLOUR_AUTO,
    COLOUR_ON,
    COLOUR_OFF,
    COLOUR_16,
    COLOUR_256,
    COLOUR_24_BIT
} Colour;
typedef enum CharsetChoice {
    CHARSET_CHOICE_AUTO,
    CHARSET_CHOICE_UTF8,
    CHARSET_CHOICE_LATIN1,
    CHARSET_CHOICE_ASCII
} CharsetChoice;

// For a width or a page length.
enum { SIZE_AUTO = 0, SIZE_OFF = -1 };

// Name, word, and what it does.
#define TOGGLES(X)                                                                              \
    X(BRIEF, brief, N_("Leave out the description of a room that you walk into."))              \
    X(COMPACT, compact, N_("Leave out the blank line before the prompt."))                      \
    X(AFK, afk, N_("Show others that you are away from the keyboard."))                         \
    X(AUTOSPLIT, autosplit, N_("Share with your group any money that you pick up."))            \
    X(AUTOLOOT, autoloot, N_("Take everything from the corpse of what you kill."))              \
    X(AUTOGOLD, autogold, N_("Take the money from the corpse of what you kill."))               \
    X(AUTOASSIST, autoassist, N_("Join in when someone of your group is fighting beside you.")) \
    X(SCREEN_READER, screenreader,                                                              \
      N_("Leave out art, colour, wrapping, columns, and prompts that you did not ask for."))    \
    X(MINIMAP, minimap, N_("Show a small map beside each room's text."))                        \
    X(HINTS, hints, N_("Offer advice now and then, each piece once."))                          \
    X(SUMMONABLE, summonable, N_("Let a player who is not of your group summon you."))

typedef enum Toggle {
#define X(name, word, help) TOGGLE_##name,
    TOGGLES(X)
#undef X
        TOGGLE_COUNT,
} Toggle;

// Each is NULL-ended.
extern const char *const toggle_names[TOGGLE_COUNT + 1];
extern const char *const colour_names[];
extern const char *const charset_names[];

enum { PROMPT_LIMIT = 120 };

typedef struct Preferences {
    Colour colour;
    CharsetChoice charset;
    int32_t pronoun;  // Pronoun
    uint32_t filters; // a bit for each MessageKind that is left out
    int32_t width;
    int32_t scroll;
    int32_t wimpy; // flees when hit at this many hit points or fewer
    bool toggles[TOGGLE_COUNT];
    bool invisible; // these two count only for staff
    bool holy_light;
} Preferences;

// The question before a loss; see rules/items/confirm.h.
typedef struct Confirmation {
    bool asked;   // and not yet answered
    bool agreed;  // while the command runs again
    Digest about; // of what would be lost
    char *line;   // that command
} Confirmation;

// What a player writes: of their character, and to send or post.
typedef enum PlayerText {
    PLAYER_TEXT_TITLE,
    PLAYER_TEXT_DESCRIPTION,
    PLAYER_TEXT_NOTE,
    PLAYER_TEXT_COUNT
} PlayerText;

extern const char *const player_text_names[PLAYER_TEXT_COUNT];

// A long text that a builder is writing. It is stored, so no line of it is ever lost.
typedef struct TextEdit {
    const Definition *subject; // NULL if there is none
    char *line;                // what was typed to begin it, which says where it goes
    char *original;            // what was there
    char *text;
} TextEdit;

// What a builder has open.
typedef struct EditorSession {
    const Definition *subject;   // NULL if nothing, or if it is whichever room they are in
    const Definition *area;      // that of what was last opened
    const Definition *opened_in; // the room where that was
    bool follows_room;
    bool buildwalk;
    bool writing; // their lines go to the TextEdit
} EditorSession;

// How well a skill is known, in a game where that grows. One that is not listed is wholly known.
typedef struct Proficiency {
    const Definition *skill;
    int32_t percent;
} Proficiency;

// A character's stats with all that adds to them, as being_variables last found them.
typedef struct StatTotals {
    uint64_t edition; // of the content, then; 0 once the character or their gear has been changed
    int32_t stats[STAT_COUNT];
    int32_t maximums[VITAL_COUNT];
} StatTotals;

typedef struct Character {
    Name name;
    Account *account;
    Preferences preferences;
    const Definition *race_and_class[CHOSEN_COUNT]; // NULL if not chosen
    const Definition **known;   // an array of the skills learnt, the items identified, and the like
    Proficiency *proficiencies; // an array
    json_t *spent;              // an object of the points spent, by type; or NULL
    char *texts[PLAYER_TEXT_COUNT]; // NULL for none
    char *prompt;                   // NULL for the game's own
    char *language;                 // its code; likewise
    TextEdit text_edit;
    json_t *ignored;      // an object of names, or NULL
    json_t *aliases;      // an object of texts, or NULL
    Milliseconds seen_at; // when they last came or went
    bool in_draft;        // their purse is in COLLECTION_KEPT

    // These are not stored.
    bool partial;              // it has been read only for a visit
    bool instance_gone;        // the instance that they left the game in is gone
    EntityId left_within;      // the room of it that they were in, and
    EntityId left_in;          // the instance itself, if it is a lasting one
    int32_t passwords_due;     // how many the command that has just run would have asked for
    IdTable known_set;         // `known`, by address
    const Definition **skills; // an array of the skills in `known`
    Listener *listener;        // NULL while the link is lost
    StatTotals totals;
    Buffer last_line;
    Confirmation confirmation;
    EditorSession editor;
    Buffer *captured; // while it is set, takes what they are told in place of their listener
    EntityId snooper; // who last snooped on them, and still does if they are that one's `snooped`
    EntityId snooped;
    Name last_teller;
    char **tells; // an array of the latest, as they were shown
} Character;

// The character of one of an account's names: from memory, from the archive, or newly made, and
// then without a holder. Unless it is `listed`, the caller must put it in a room during this pass.
// NULL if the archive failed.
Entity *character_open(World *world, Account *account, const Name *name, Error *error);

// Puts a character that has just been read back in its room, exactly as it is stored.
void character_return(Entity *character);

// Takes a character out of its room, to leave memory at the next commit.
void character_close(World *world, Entity *character);

// Anyone's character by a name as typed, for the length of a command: the one in the game, or else
// one read from the archive, which is then not `listed` and lacks its items, as it may own
// thousands. NULL with a sentence if there is none.
Entity *character_visit(World *world, const char *typed, Error *error);
Entity *character_visit_whole(World *world, const char *typed, Error *error); // with its items
void character_end_visit(World *world, Entity *character);

// Whether it is certain that no character has the name.
bool character_is_gone(World *world, const char *typed);

// Gives a character a name. Its earlier names go on leading to it, so that nothing which was sent,
// sold or signed under one is cut off from it.
bool character_rename(World *world, Entity *character, const Name *name, Error *error);

// Whether a being is a character that has or has had this name.
bool character_is_called(const Entity *being, const char *name);

// Parts a character that has just been closed from its names, which stay with the account, to begin
// again. It is still stored.
void character_disown(World *world, Entity *character);

// Destroys one that has been disowned and has left memory, with all that it holds.
bool character_destroy(World *world, EntityId id, Error *error);

// An array of the characters that are in the game, for the caller to free.
Entity **characters_in_game(const World *world);

// An array of one account's characters that are in the game, for the caller to free.
Entity **characters_of(const World *world, const Account *account);

// Gives the character to a listener, or to none, and parts it from the one that it had.
void character_set_listener(Entity *character, Listener *listener);

void character_set_preferences(World *world, Entity *character, const Preferences *preferences);

// Whether a toggle is on; never, for a mobile.
bool character_prefers(const Entity *being, Toggle toggle);

enum { ALIAS_LIMIT = 100, ALIAS_TEXT_LIMIT = 1000 };

// Sets an alias; a NULL text removes it.
void character_set_alias(World *world, Entity *character, const char *name, const char *text);

// Returns the role of a being's account; for a mobile, that of a player.
Role character_role(const Entity *being);

// Whether a being is staff who are invisible, and above the viewer; NULL is any player.
bool character_hides_from(const Entity *being, const Entity *viewer);

// Who is snooping on a being; or NULL.
const Entity *character_snooper(const Entity *being);

// Whether a character may edit an area or, for NULL, what is game-wide.
bool character_builds(const Entity *character, const Definition *area);

// Sets a character's TextEdit to copies of the texts. A NULL subject removes it.
void character_set_text_edit(World *world, Entity *character, const Definition *subject,
                             const char *line, const char *original, const char *text);

// Whether a skill or the like has been learnt; never, by a mobile.
bool character_knows(const Entity *being, const Definition *subject);
void character_set_known(World *world, Entity *character, const Definition *subject, bool known);

// Sets the race or the class, whichever it is.
void character_set_race_or_class(World *world, Entity *character, const Definition *chosen);

int64_t character_points_spent(const Entity *character, const char *type);
void character_spend_points(World *world, Entity *character, const char *type, int64_t points);

void character_set_ignored(World *world, Entity *character, const char *name, bool ignored);

// Sets a character's prompt; an empty text gives them the game's own.
void character_set_prompt(World *world, Entity *character, const char *prompt);

// Sets the code of a character's language, for them and for their listener.
void character_set_language(World *world, Entity *character, const char *code);

// Returns the language of a character, who need not be playing.
Language *character_language(const World *world, const Entity *character);

void character_note_seen(World *world, Entity *character);

// Sets one of a character's texts; an empty text removes it.
void character_set_text(World *world, Entity *character, PlayerText which, const char *text);

void character_set_in_draft(World *world, Entity *character, bool in_draft);

extern const Component character_component, character_stats_component, mobile_stats_component;
