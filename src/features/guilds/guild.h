// A guild: an entity that is held by the room where it was founded, and is always in memory. Its
// contents are its store, its purse is its treasury, and its notes are its board.
// docs/guilds.md has the rules.
#pragma once

#include "content/extension.h"
#include "features/mail/wanted.h"
#include "world/storage/component.h"
#include "world/world.h"

typedef enum GuildRight {
    RIGHT_INVITE = 1 << 0,
    RIGHT_EXPEL = 1 << 1,
    RIGHT_PROMOTE = 1 << 2,
    RIGHT_POST = 1 << 3,
    RIGHT_TAKE = 1 << 4,
    RIGHT_SPEND = 1 << 5,
    RIGHT_ORDER = 1 << 6,
    RIGHT_HALL = 1 << 7,
    RIGHT_LEAD = 1 << 8, // no rank has this
} GuildRight;

// In the order of their bits, and NULL-ended.
extern const char *const right_names[];

typedef struct DefinedRank {
    const char *name;
    uint32_t rights;
} DefinedRank;

typedef struct GuildRules {
    const Money *fee;
    int32_t level;
    int32_t members;
    int32_t store;
    int32_t absence_days;
    LIST(DefinedRank) ranks;
} GuildRules;

extern Extension guild_rules_extension;

static inline const GuildRules *guild_rules(const Content *content) {
    return extension_in(content->rules, &guild_rules_extension);
}

typedef struct Rank {
    char *name;
    uint32_t rights;
} Rank;

typedef struct Member {
    EntityId character;
    char *name;
    int32_t rank; // its place in the guild's
    Milliseconds seen_at;
    int64_t given; // to the treasury, less what they have had from it, in the smallest coin
} Member;

typedef struct Invitation {
    EntityId character;
    Milliseconds until;
} Invitation;

typedef struct SupplyOrder {
    int64_t number;
    Wanted wanted;
    Coins price; // of each; zeroed for none
} SupplyOrder;

typedef struct Guild {
    char *name;
    char *tag;       // or NULL
    Rank *ranks;     // an array, lowest first
    Member *members; // an array, earliest first
    EntityId leader;
    Invitation *invitations; // an array
    SupplyOrder *orders;     // an array
    int64_t orders_made;
    int64_t logged; // how many lines its log has ever had
    EntityId hall;  // or 0
} Guild;

extern const EntityType entity_type_guild;
extern const Component guild_component;

static inline const Guild *as_guild(const Entity *guild) {
    return component_of(guild, &guild_component);
}

static inline Guild *guild_change(World *world, Entity *guild) {
    return component_change(world, guild, &guild_component);
}

static inline Place guild_store(Entity *guild) {
    return (Place){.holder = guild, .collection = COLLECTION_CONTENTS};
}

// An array of them all, which is not the caller's.
Entity *const *guilds_all(const World *world);

// Each returns NULL if there is none: a character's guild, and the one with a name or a tag.
Entity *guild_of(const World *world, EntityId character);
Entity *guild_named(const World *world, const char *words);

// Each returns a member, or NULL.
Member *guild_member(const Entity *guild, EntityId character);
Member *guild_member_named(const Entity *guild, const char *name);

// The leader has every right.
bool guild_allows(const Entity *guild, EntityId character, uint32_t rights);

// These change only the guild's own state; see membership.h for what follows from that.
Entity *guild_make(World *world, const Entity *founder, const char *name);
void guild_add_member(World *world, Entity *guild, const Entity *character);
void guild_remove_member(World *world, Entity *guild, EntityId character);
void guild_destroy(World *world, Entity *guild);

// Tells the members who are playing: guild_tell(world, guild, template, arguments...).
#define guild_tell(world, guild, ...) guild_tell_sentence(world, guild, ARGUMENTS(__VA_ARGS__))
void guild_tell_sentence(const World *world, const Entity *guild, const Argument *sentence);
