// The field tables, and the rows that several of them share.
#pragma once

#include "content/field.h"
#include "content/money.h"
#include "content/thing.h"

enum { WEEK = 7 * 24 * 60 * 60, MILLION = 1000000 };

extern const Shape area_shape, room_shape, item_shape, mobile_shape, skill_shape, recipe_shape,
    currency_shape, liquid_shape, pool_shape, shop_shape, help_shape, rules_shape;
extern const Shape extra_shape, declaration_shape, stats_shape, bonuses_shape, limits_shape,
    effect_shape;

// clang-format off
#define THING_FIELDS(kind, type_kind)                                                              \
    {"name", offsetof(Thing, name), VALUE_LINE, .rules = FIELD_REQUIRED,                           \
     .help = "What players see: `A Quiet Glade`, `a brown hare`."},                                \
    {"type", 0, VALUE_REFERENCE, FIELD_LIST, .rules = FIELD_UNSTORED, .refers = (type_kind),       \
     .help = "The types that give it defaults; later ones win."},                                  \
    {"extends", 0, VALUE_REFERENCE, .rules = FIELD_UNSTORED | FIELD_MEMBERS_ONLY,                  \
     .refers = (kind), .help = "The definition that it is a variation of."},                       \
    {"description", offsetof(Thing, description), VALUE_TEXT, .help = "What `look` shows."},       \
    {"extras", offsetof(Thing, extras), VALUE_RECORD, FIELD_MAP, .keys = KEY_WORDS,                \
     .shape = &extra_shape, .help = "Details that can be looked at, by their keywords."}

#define KEYWORDS_FIELD                                                                             \
    {"keywords", offsetof(Thing, keywords), VALUE_WORD, FIELD_LIST,                                \
     .help = "What players call it; without any, the words of its name."}

// These follow the fields that define variables, and precede those whose formulas read attributes.
#define ATTRIBUTE_FIELDS                                                                           \
    {"declares", offsetof(Thing, attributes), VALUE_RECORD, FIELD_MAP, .rules = FIELD_TYPES_ONLY,  \
     .shape = &declaration_shape, .help = "The attributes that its members have."},                \
    {"attributes", offsetof(Thing, attributes), VALUE_ATTRIBUTE, FIELD_MAP,                        \
     .help = "Values for declared attributes. A number may be a formula over `inherited`."}
// clang-format on

// Each completes a decoded struct with what follows from its fields.
void thing_finish(Thing *thing, Arena *arena);
void item_finish(void *data);
void room_finish(void *data);

// Works out the families and worths of all the currencies, once they are decoded.
void currencies_finish(Content *content, Findings *findings);

// Reads "2.5" or "5/2". False unless it is above 1, with neither part above a million.
bool ratio_parse(const char *text, Ratio *ratio);
