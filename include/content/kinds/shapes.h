// The field tables, and the rows that several of them share.
#pragma once

#include "base/clock.h"
#include "content/field.h"
#include "content/values/money.h"
#include "thing.h"

enum { WEEK = 7 * DAY_SECONDS, MILLION = 1000000 };

// Features extend these; see extension.h.
extern Shape room_shape, exit_shape, item_shape, mobile_shape, lesson_shape, skill_shape,
    state_shape, rules_shape;

extern const Shape extra_shape, note_shape, declaration_shape, stats_shape, bonuses_shape,
    limits_shape, skill_offer_shape, point_gain_shape, program_shape, resistance_shape, hours_shape;
extern const char *const trait_names[], *const alignment_names[], *const service_names[],
                                                                      *const item_flag_names[];

// clang-format off
#define NOTES_FIELD                                                                                \
    {"notes", 0, VALUE_RECORD, FIELD_MAP, .rules = FIELD_UNSTORED, .keys = KEY_WORDS,              \
     .shape = &note_shape, .help = "Texts for builders, by title. The game does nothing with them."}

#define PROGRAMS_FIELD(Struct, text)                                                               \
    {MEMBER(Struct, programs), VALUE_RECORD, FIELD_MAP, .keys = KEY_LABELLED,                      \
     .choices = trigger_names, .shape = &program_shape, .help = (text)}

#define THING_FIELDS(kind, type_kind)                                                              \
    {MEMBER(Thing, name), VALUE_LINE, .rules = FIELD_REQUIRED,                                     \
     .help = "What players see: `A Quiet Glade`, `a brown hare`."},                                \
    {"type", 0, VALUE_REFERENCE, FIELD_LIST, .rules = FIELD_UNSTORED, .refers = (type_kind),       \
     .help = "The types that give it defaults; later ones win."},                                  \
    {"extends", 0, VALUE_REFERENCE, .rules = FIELD_UNSTORED | FIELD_MEMBERS_ONLY,                  \
     .refers = (kind), .help = "The definition that it is a variation of."},                       \
    {MEMBER(Thing, description), VALUE_TEXT, .help = "What `look` shows."},                        \
    {MEMBER(Thing, extras), VALUE_RECORD, FIELD_MAP, .keys = KEY_WORDS,                            \
     .shape = &extra_shape, .rules = FIELD_TYPED, .help = "Details that can be looked at, by their keywords."},          \
    PROGRAMS_FIELD(Thing, "Lua to run, by what sets it off; see [Programs](programs.md)."),        \
    {MEMBER(Thing, services), VALUE_SET, .choices = service_names,                                 \
     .help = "What it [offers](services.md) to those in its room."},                               \
    {MEMBER(Thing, guild), VALUE_REFERENCE, FIELD_LIST, .refers = KIND_CLASS,                      \
     .help = "As a `guildmaster`, the classes that it trains; without any, all."},                 \
    {MEMBER(Thing, hours), VALUE_RECORD, FIELD_LIST, .shape = &hours_shape,                        \
     .help = "When its services and its shop are open; without any, always."},                     \
    NOTES_FIELD

#define KEYWORDS_FIELD                                                                             \
    {MEMBER(Thing, keywords), VALUE_WORD, FIELD_LIST,                                              \
     .help = "What players call it. The words of its name do too, where nothing fits better."}

// These follow the fields that define variables, and precede those whose formulas read attributes.
#define ATTRIBUTE_FIELDS                                                                           \
    {"declares", offsetof(Thing, attributes), VALUE_RECORD, FIELD_MAP, .rules = FIELD_TYPES_ONLY,  \
     .shape = &declaration_shape, .help = "The attributes that its members have."},                \
    {MEMBER(Thing, attributes), VALUE_ATTRIBUTE, FIELD_MAP,                                        \
     .help = "Values for declared attributes. A number may be a formula over `inherited`."}

#define IMMUNITIES_FIELD(offset, whom)                                                             \
    {"immunities", offset, VALUE_REFERENCE, FIELD_UNION, .refers = KIND_STATE,                     \
     .help = "The states that cannot come upon " whom "."}

#define RESISTS_FIELD(offset, whom)                                                                \
    {"resists", offset, VALUE_RECORD, FIELD_LIST, .shape = &resistance_shape,                      \
     .help = "The shares of damage that are kept off " whom "."}

#define TRAIT_FIELDS(Struct, variables, whom)                                                      \
    {"stats", offsetof(Struct, traits.bonuses), VALUE_RECORD, .rules = FIELD_NO_DICE,              \
     .shape = &bonuses_shape, .reads = (variables), .help = "Added to the stats of " whom "."},    \
    {"flags", offsetof(Struct, traits.flags), VALUE_SET, .choices = trait_names,                   \
     .help = "The `helpless` cannot act, the `silenced` cast, the `rooted` walk or flee, or the "  \
             "`blind` see; `dark_sight` needs no light. For the rest, see `help flags`."}, \
    IMMUNITIES_FIELD(offsetof(Struct, traits.immunities), whom),                                   \
    RESISTS_FIELD(offsetof(Struct, traits.resists), whom),                                         \
    {"passes", offsetof(Struct, traits.passes), VALUE_REFERENCE, FIELD_LIST, .refers = KIND_SKILL, \
     .help = "Rooms that require these are open to " whom "."}

#define DAMAGE_TYPE_FIELDS(Struct)                                                                 \
    {"element", offsetof(Struct, damage_type.element), VALUE_REFERENCE, .refers = KIND_ELEMENT,    \
     .help = "The element of the damage."},                                                        \
    {"verbs", offsetof(Struct, damage_type.verbs), VALUE_REFERENCE, .refers = KIND_WORD_LIST,      \
     .help = "The words for it; without any, `hit`."},                                             \
    {"magical", offsetof(Struct, damage_type.magical), VALUE_FLAG,                                 \
     .help = "Whether it sets magical attack against magical defence, and not physical."}

#define PICK_FIELD(Struct)                                                                         \
    {MEMBER(Struct, pick), VALUE_INTEGER, .most = MILLION,                                         \
     .help = "The effectiveness that picks the lock; 0 if none can."}

#define SKILL_LIST_FIELDS(Struct)                                                                  \
    {"skills", offsetof(Struct, skill_list.skills), VALUE_RECORD, FIELD_LIST,                      \
     .shape = &skill_offer_shape, .help = "The skills that it opens."},                            \
    {"points", offsetof(Struct, skill_list.points), VALUE_RECORD, FIELD_MAP, .rules = FIELD_SHOWN,                       \
     .shape = &point_gain_shape,                                                                   \
     .help = "The points that levels earn, by type. The game's, the race's and the class's add up."}
// clang-format on

// Takes a decoded Thing's keywords from its name, if it has none.
void thing_finish(void *data, Arena *arena);

// Works out the families and worths of all the currencies, once they are decoded.
void currencies_finish(Content *content, Findings *findings);

// Reads "2.5" or "5/2". False unless it is above 1, with neither part above a million.
bool ratio_parse(const char *text, Ratio *ratio);
