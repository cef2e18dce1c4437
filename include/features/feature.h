// A feature: one subject of the game, whole in one folder of src/features, and described to the
// kernel by one `const Feature`. The kernel names none of them. It walks the list in
// src/features/features.c, and calls each hook in that order. A feature may call the kernel, and
// the features that are before it in the list.
//
// Every member but the name is optional. docs/contributing.md has a small feature in full.
#pragma once

#include "commands/table.h"
#include "content/extension.h"
#include "rules/effects/effect.h"

struct Button;
struct Call;
struct Entity;
struct Event;
struct Message;
struct Word;
struct World;

// A NULL-ended list of addresses, for a Feature's member: LIST_OF(const Command, &command_pray).
#define LIST_OF(Type, ...) ((Type *const[]){__VA_ARGS__, NULL})

// Loops with `name` pointing to each address in such a list, which may itself be NULL.
#define EACH_LISTED(name, list) /* NOLINTNEXTLINE(bugprone-macro-parentheses) */ \
    for (__typeof__((list)[0]) *name = (list); name && *name; name++)

// A check that is run on each definition of a kind; with no kind, on every definition.
typedef struct KindCheck {
    Kind kind;
    DefinitionCheck *check;
} KindCheck;

// Whether a being may be in a room that it is about to walk into. If not, it has been told.
typedef bool RoomGuard(struct World *world, struct Entity *mover, const Definition *room);

typedef struct Feature {
    const char *name;

    // What builders write. See content/kinds/kind.h, content/extension.h and
    // content/kinds/effect.h.
    KindInfo *const *kinds;
    Extension *const *extensions;
    ExtraFlag *const *flags;
    const EffectType *const *effects;
    const KindCheck *checks; // ended by {0}
    ContentCheck *const *whole_checks;

    // What is kept. See world/entity.h, world/storage/component.h and world/storage/registry.h.
    const struct EntityType *const *entity_types;
    const struct Component *const *components;
    const struct Register *const *registers;

    // What players, programs and clients can ask for.
    const struct Command *const *commands;
    const Api *const *api; // tables, each ended by {0}
    const struct GmcpPackage *const *packages;

    // The game has been loaded; its world is about to be freed; it has ticked.
    void (*started)(struct World *world);
    void (*stopping)(struct World *world);
    void (*tick)(struct World *world);
    // Definitions have been edited or reloaded; one has been renamed.
    void (*content_changed)(struct World *world);
    void (*renamed)(struct World *world, const KeySwap *swap);

    // A character has come into play, by a login or across a reboot.
    void (*logged_in)(struct World *world, struct Entity *character);
    // A new character has been shown their first room. True if the feature will guide them.
    bool (*guide_newcomer)(struct World *world, struct Entity *character);
    // Tells a character what they should know at a login.
    void (*greet)(struct World *world, struct Entity *character);
    // A character was fighting `foe` when the last process ended.
    void (*resume_fight)(struct World *world, struct Entity *character, struct Entity *foe);
    // Leaves a message from staff for a character, who need not be playing.
    void (*send_letter)(struct World *world, struct Entity *character, const char *author,
                        const char *text);
    void (*character_tick)(struct World *world, struct Entity *character);
    void (*logged_out)(struct World *world, struct Entity *character);
    // A character, who need not be playing, has been given another name.
    void (*character_renamed)(struct World *world, struct Entity *character, const char *former);
    // A character who has left the game is deleted. What is theirs elsewhere is to be given to
    // them.
    void (*deleting)(struct World *world, struct Entity *character);
    // These go before and after a character gains a level, or learns `subject`.
    void (*before_growth)(struct World *world, struct Entity *character);
    void (*after_growth)(struct World *world, struct Entity *character, const Definition *subject);

    // Sets what a feature adds to the variables of a being's skill.
    void (*set_skill_variables)(const struct Entity *being, const Definition *skill,
                                Variables *variables);

    // Whether a being may walk or recall out of its room. If not, it has been told.
    bool (*may_move)(const struct World *world, const struct Entity *mover);
    // The room behind an exit that has an `entrance`, if `guard` lets the character in; or NULL.
    const Definition *(*enter)(struct World *world, struct Entity *character, const Exit *exit,
                               RoomGuard *guard);
    // A being is now certain to go by an exit into `room`: walking, following or fleeing.
    void (*stepping)(struct World *world, struct Entity *mover, const Definition *room);
    // A being is about to leave its room, in any way: by moving, quitting or being destroyed.
    void (*leaving)(struct World *world, struct Entity *being);
    // A being has been seen to arrive in its room; a character who came by an exit has been
    // shown it.
    void (*arrived)(struct World *world, struct Entity *being);
    void (*walked_in)(struct World *world, struct Entity *character);
    // A character searches their room, with so many tries at each chance. True if they were told of
    // a find.
    bool (*search)(struct World *world, struct Entity *character, int32_t tries);
    // A being can no longer attend to business, as it is fighting or has lost its link.
    void (*interrupted)(struct World *world, struct Entity *being);
    // A character has gone into a draft area, or come out of one.
    void (*crossed_draft)(struct World *world, struct Entity *character);

    // A player is in a room, or is about to be.
    void (*room_approached)(struct World *world, struct Entity *room);
    // A room's area has woken; a mobile has been made or edited, or has woken after `slept`.
    void (*room_woke)(struct World *world, struct Entity *room);
    void (*mobile_woke)(struct World *world, struct Entity *mobile, Milliseconds slept);

    // The limits on a room's collection, or NULL.
    const Limits *(*room_limits)(const Definition *room, Collection collection);
    // Why a being may not move an item, or with NULL money, from one holder to another, as a
    // sentence for them; NULL if it may. There is no `from` for what is made, and no `to` for what
    // is destroyed or spilt.
    const char *(*move_objection)(const struct Entity *actor, const struct Entity *item,
                                  struct Entity *from, struct Entity *to);
    void (*item_moved)(struct World *world, struct Entity *item);
    // Orders two items by what a feature keeps about them; 0 if that lets them stack.
    int (*compare_items)(const struct Entity *one, const struct Entity *other);
    // Whether even its maker should be asked before they sell it.
    bool (*is_precious)(const struct Entity *item);
    // Returns what an item's effectiveness comes to for a user, who may be NULL.
    int32_t (*usable_effectiveness)(const struct Entity *item, const struct Entity *user,
                                    int32_t effectiveness);
    // A weapon has struck, armour has been hit, or a tool has done a piece of work.
    void (*item_used)(struct World *world, struct Entity *user, struct Entity *item);
    // An item that will expire, or that is enchanted, has been made, moved or come near a player.
    void (*item_woke)(struct World *world, struct Entity *item);
    // A being is about to pay for an item; a character may have come by new items.
    void (*before_gaining)(struct World *world, struct Entity *being, const Definition *item);
    void (*gained_items)(struct World *world, struct Entity *character);

    // Why one being may not harm another, as a template for the attacker; NULL if it may.
    const char *(*attack_objection)(const struct World *world, const struct Entity *attacker,
                                    const struct Entity *target);
    // Does an effect's damage to another being. `state` names the state that does it, or is NULL.
    void (*damage)(struct World *world, struct Entity *attacker, struct Entity *target,
                   DamageType damage_type, int64_t base, const char *state);
    // A being may have come into sight where it is, or become able to act: a state has ended, say.
    void (*came_into_sight)(struct World *world, struct Entity *being);

    // Whether a character may use, get, drop, give, enter, leave or make something; see
    // world/event.h. If not, they have been told. It must change nothing, as a later rule may
    // refuse.
    bool (*may_happen)(struct World *world, const struct Event *event);
    void (*happened)(struct World *world, const struct Event *event);
    // A report has been filed; see world/storage/report.h. With no author, it is of an error.
    void (*reported)(struct World *world, const char *kind, const struct Entity *author,
                     const char *text);

    // Each of these appends to what a viewer is shown: lines above a room's name, and after its
    // exits.
    void (*add_room_heading)(const struct World *world, const struct Entity *viewer, bool brief,
                             Buffer *out);
    void (*add_room_lines)(const struct Entity *room, Buffer *out);
    // A tag after a being's line in a room, and lines for a look at it.
    void (*add_being_tag)(const struct World *world, const struct Entity *viewer,
                          const struct Entity *being, Buffer *out);
    void (*add_being_lines)(const struct World *world, const struct Entity *viewer,
                            const struct Entity *being, Buffer *out);
    // Adds to an array what a viewer can do with an item, a mobile or their room; see
    // rules/sight/buttons.h.
    void (*add_buttons)(struct World *world, struct Entity *viewer, const struct Entity *thing,
                        struct Button **buttons);
    // A tag after a character's name in `who`.
    void (*add_who_tag)(const struct World *world, const struct Entity *character, Buffer *out);
    // A tag after an item's name in a list; and for `examine`, its numbers, its uses and last
    // notes.
    void (*add_item_tag)(const struct Entity *item, Buffer *out);
    void (*add_item_stats)(const struct Entity *item, const Variables *variables, Buffer *out);
    void (*add_item_uses)(const struct Entity *item, const Variables *variables, Buffer *out);
    void (*add_item_notes)(struct World *world, const struct Entity *viewer,
                           const struct Entity *item, Buffer *out);
    // For `compare`, a line on an item against the one that it would replace, which may be NULL.
    void (*add_comparison)(const struct World *world, const struct Entity *wearer,
                           const struct Entity *former, const struct Entity *item, Buffer *out);
    // What `finger` says beside a character's level, "3 quests done"; its lines; and `score`'s.
    void (*add_feats)(const struct Entity *character, Phrases *feats);
    void (*add_profile)(const struct Entity *character, Buffer *out);
    void (*add_score)(const struct World *world, const struct Entity *character, Buffer *out);

    // A mobile that has programs has been sent a message; a program's `act` has come due.
    void (*witnessed)(const struct Entity *witness, const struct Message *message);
    bool (*act_line)(struct World *world, struct Entity *being, const char *line, bool at_home,
                     Error *error);

    // Whether a character is in a mode that takes lines before the commands do; and taking one.
    bool (*takes_lines)(const struct Entity *character);
    bool (*take_line)(const struct Call *call);
    // True if it has done a command in place of the command's own handler.
    bool (*take_command)(const struct Call *call);
    // Adds to an array the words that the feature's definitions give an actor to type.
    void (*add_words)(const Content *content, const struct Entity *actor, struct Word **words);
    // The command that a skill's verb runs, or NULL.
    const struct Command *(*skill_command)(const Definition *skill);
    // Each is true if it has dealt with the call: a word that means nothing, what `look` names, or
    // a number after `read`.
    bool (*explain_word)(const struct Call *call, const char *word);
    bool (*look_at)(const struct Call *call, const char *text);
    bool (*read_number)(const struct Call *call);
    // Fills in a stand-in for an item that is on show here, but not in the world.
    bool (*find_specimen)(const struct Call *call, const char *text, struct Entity *specimen);
    // A character has typed a command, named in full; or "" for a word that is none.
    void (*command_done)(struct World *world, struct Entity *character, const char *command);
} Feature;

// NULL-ended. The kernel's own descriptor is first.
extern const Feature *const features[];

// Loops with `name` pointing to each feature that has that member.
#define EACH_FEATURE(name, member)                                                         \
    for (const Feature *const *name##_place = features, *(name); ((name) = *name##_place); \
         name##_place++)                                                                   \
        if ((name)->member)

// Calls a hook that returns nothing, in every feature that has it.
#define FEATURES_CALL(hook, ...)             \
    do {                                     \
        EACH_FEATURE (each_feature, hook) {  \
            each_feature->hook(__VA_ARGS__); \
        }                                    \
    } while (0)

// Builds the tables of kinds, fields and effects. A program calls this once, before anything else.
void features_install(void);
