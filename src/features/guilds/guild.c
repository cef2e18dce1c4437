// A guild's rules and stored fields, and an index of the guilds by member, which is made at load.
#include "guild.h"

#include "base/text.h"
#include "content/kinds/shapes.h"
#include "world/message.h"
#include "world/rooms/instance.h"

const char *const right_names[] = {TYPED_("invite"), TYPED_("expel"), TYPED_("promote"),
                                   TYPED_("post"),   TYPED_("take"),  TYPED_("spend"),
                                   TYPED_("order"),  TYPED_("hall"),  NULL};

static const Field rank_fields[] = {
    {MEMBER(DefinedRank, name), VALUE_WORD, .rules = FIELD_SHOWN | FIELD_REQUIRED,
     .help = "One word."},
    {MEMBER(DefinedRank, rights), VALUE_SET, .choices = right_names,
     .help = "What its members [may do](guilds.md#ranks)."},
};

static const Shape rank_shape = {SHAPE("rank", DefinedRank, rank_fields), .shorthand = true};

static const Field rules_fields[] = {
    {MEMBER(GuildRules, fee), VALUE_MONEY, .help = "What it costs to found one."},
    {MEMBER(GuildRules, level), VALUE_INTEGER, .least = 1, .most = STAT_LIMIT, .initial = 1,
     .help = "The least level that can."},
    {MEMBER(GuildRules, members), VALUE_INTEGER, .least = 1, .most = 1000, .initial = 200,
     .help = "The most members of one."},
    {MEMBER(GuildRules, store), VALUE_INTEGER, .most = 10000, .initial = 500,
     .help = "The items that its store takes."},
    {MEMBER(GuildRules, absence_days), VALUE_INTEGER, .least = 1, .most = 3650, .initial = 30,
     .help = "Days away after which a leader is succeeded."},
    {MEMBER(GuildRules, ranks), VALUE_RECORD, FIELD_LIST, .shape = &rank_shape,
     .help = "Those that a new guild has, lowest first. Without any, it has one, with no rights."},
};

static const Shape rules_record = {SHAPE("guilds", GuildRules, rules_fields)};

static const Field game_fields[] = {
    {"guilds", 0, VALUE_RECORD, .shape = &rules_record, .help = "Players' [guilds](guilds.md)."},
};

Extension guild_rules_extension = {EXTENSION(rules_shape, GuildRules, game_fields)};

static const StateField stored_rank_fields[] = {
    {MEMBER(Rank, name), .type = STATE_TEXT},
    {MEMBER(Rank, rights), STATE_SET, .choices = right_names},
};

static const StateField member_fields[] = {
    {MEMBER(Member, character), .type = STATE_INT64},
    {MEMBER(Member, name), .type = STATE_TEXT},
    {MEMBER(Member, rank), .type = STATE_INT32},
    {MEMBER(Member, seen_at), .type = STATE_INT64},
    {MEMBER(Member, given), .type = STATE_INT64},
};

static const StateField invitation_fields[] = {
    {MEMBER(Invitation, character), .type = STATE_INT64},
    {MEMBER(Invitation, until), .type = STATE_INT64},
};

static const StateField order_fields[] = {
    {MEMBER(SupplyOrder, number), .type = STATE_INT64},
    {"item", offsetof(SupplyOrder, wanted.item), STATE_DEFINITION, .kind = KIND_ITEM},
    {"count", offsetof(SupplyOrder, wanted.count), .type = STATE_INT32},
    {"least", offsetof(SupplyOrder, wanted.least), .type = STATE_INT32},
    {"currency", offsetof(SupplyOrder, price.currency), STATE_DEFINITION, .optional = true,
     .kind = KIND_CURRENCY},
    {"price", offsetof(SupplyOrder, price.amount), .type = STATE_INT64},
};

static const StateField guild_fields[] = {
    {MEMBER(Guild, name), .type = STATE_TEXT},
    {MEMBER(Guild, tag), .type = STATE_TEXT},
    {MEMBER(Guild, ranks), STATE_ROW, STATE_ARRAY, .row = STATE_TABLE_AT(Rank, stored_rank_fields)},
    {MEMBER(Guild, members), STATE_ROW, STATE_ARRAY, .row = STATE_TABLE_AT(Member, member_fields)},
    {MEMBER(Guild, leader), .type = STATE_INT64},
    {MEMBER(Guild, invitations), STATE_ROW, STATE_ARRAY,
     .row = STATE_TABLE_AT(Invitation, invitation_fields)},
    {MEMBER(Guild, orders), STATE_ROW, STATE_ARRAY,
     .row = STATE_TABLE_AT(SupplyOrder, order_fields)},
    {MEMBER(Guild, orders_made), .type = STATE_INT64},
    {MEMBER(Guild, logged), .type = STATE_INT64},
    {MEMBER(Guild, hall), .type = STATE_INT64},
};

const Component guild_component = {&entity_type_guild, STATE_TABLE(Guild, guild_fields)};

typedef struct GuildIndex {
    Entity **all;      // an array
    IdTable by_member; // by the character's id
} GuildIndex;

static const StateField index_fields[] = {
    {NULL, offsetof(GuildIndex, all), STATE_ENTITY, .count = STATE_ARRAY},
    {NULL, offsetof(GuildIndex, by_member), .type = STATE_ID_TABLE},
};

static const Component index_component = {NULL, STATE_TABLE(GuildIndex, index_fields)};

static GuildIndex *index_of(World *world) {
    return world_component_use(world, &index_component);
}

static void made(World *world, Entity *guild) {
    arrput(index_of(world)->all, guild);
}

static bool restored(World *world, Entity *guild) {
    const Guild *state = as_guild(guild);
    bool sound = state->name && guild_member(guild, state->leader);
    EACH_IN (member, state->members) {
        sound = sound && member->rank >= 0 && member->rank < arrlen(state->ranks);
        id_table_put(&index_of(world)->by_member, member->character, guild);
    }
    return sound;
}

static const char *name_of(const Entity *guild) {
    return as_guild(guild)->name;
}

const EntityType entity_type_guild = {"guild", ENTITY_ROOM, .made = made, .restored = restored,
                                      .name_of = name_of};

Entity *const *guilds_all(const World *world) {
    return ((const GuildIndex *)world_component_of(world, &index_component))->all;
}

Entity *guild_of(const World *world, EntityId character) {
    const GuildIndex *index = world_component_of(world, &index_component);
    return id_table_get(&index->by_member, character);
}

Entity *guild_named(const World *world, const char *words) {
    EACH_IN (guild, guilds_all(world)) {
        const Guild *state = as_guild(*guild);
        if (text_equal(state->name, words) || (state->tag && text_equal(state->tag, words))) {
            return *guild;
        }
    }
    return NULL;
}

Member *guild_member(const Entity *guild, EntityId character) {
    EACH_IN (member, as_guild(guild)->members) {
        if (member->character == character) {
            return member;
        }
    }
    return NULL;
}

Member *guild_member_named(const Entity *guild, const char *name) {
    EACH_IN (member, as_guild(guild)->members) {
        if (text_equal(member->name, name)) {
            return member;
        }
    }
    return NULL;
}

bool guild_allows(const Entity *guild, EntityId character, uint32_t rights) {
    const Member *member = guild_member(guild, character);
    return member && (character == as_guild(guild)->leader ||
                      (as_guild(guild)->ranks[member->rank].rights & rights) == rights);
}

Entity *guild_make(World *world, const Entity *founder, const char *name) {
    Entity *guild = entity_make(world, &entity_type_guild, NULL, room_entrance(founder->holder));
    Guild *state = guild_change(world, guild);
    state->name = memory_copy_text(name);
    state->leader = founder->id;
    EACH (rank, guild_rules(world->content)->ranks) {
        arrput(state->ranks, ((Rank){memory_copy_text(rank->name), rank->rights}));
    }
    if (!state->ranks) {
        arrput(state->ranks, ((Rank){memory_copy_text(N_("member")), 0}));
    }
    guild_add_member(world, guild, founder);
    state->members[0].rank = (int32_t)arrlen(state->ranks) - 1;
    return guild;
}

void guild_add_member(World *world, Entity *guild, const Entity *character) {
    Guild *state = guild_change(world, guild);
    arrput(state->members, ((Member){character->id, memory_copy_text(entity_name(character)),
                                     .seen_at = world->now}));
    id_table_put(&index_of(world)->by_member, character->id, guild);
}

void guild_remove_member(World *world, Entity *guild, EntityId character) {
    Guild *state = guild_change(world, guild);
    const Member *member = guild_member(guild, character);
    free(member->name);
    arrdel(state->members, (size_t)(member - state->members));
    id_table_remove(&index_of(world)->by_member, character);
}

void guild_destroy(World *world, Entity *guild) {
    EACH_IN (member, as_guild(guild)->members) {
        id_table_remove(&index_of(world)->by_member, member->character);
    }
    ARRAY_REMOVE(index_of(world)->all, guild);
    entity_destroy(world, guild);
}

void guild_tell_sentence(const World *world, const Entity *guild, const Argument *sentence) {
    EACH_IN (member, as_guild(guild)->members) {
        const Entity *character = entity_find(world, member->character);
        if (character && character->listed) {
            notify_sentence(character, sentence);
        }
    }
}
