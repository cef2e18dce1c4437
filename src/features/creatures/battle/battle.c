#include "battle.h"

#include "base/text.h"
#include "features/feature.h"
#include "rules/programs/program.h"
#include "world/beings/character.h"
#include "world/items/holding.h"
#include "world/items/item.h"
#include "world/message.h"
#include "world/rooms/calendar.h"

#include <assert.h>
#include <sys/param.h>

// The battles that are going on.
typedef struct Battles {
    Battle **all; // an array
} Battles;

static const Component battles_component = {.table.size = sizeof(Battles)};

enum { NOBODY = 2 }; // the winning side, when neither wins

Battle *battle_of(const World *world, const Entity *being) {
    if (is_character(being) && !as_owner(being)->in_battle) {
        return NULL;
    }
    const Battles *battles = world_component_of(world, &battles_component);
    EACH_IN (battle, battles->all) {
        if ((*battle)->players[0].being == being || (*battle)->players[1].being == being) {
            return *battle;
        }
    }
    return NULL;
}

static void free_battle(Battle *battle) {
    World *world = battle->world;
    Battles *battles = world_component_use(world, &battles_component);
    ARRAY_REMOVE(battles->all, battle);
    timer_cancel(world, &battle->deadline);
    duel_free(&battle->duel);
    arrfree(battle->players[0].used);
    arrfree(battle->players[1].used);
    story_free(&battle->story);
    free(battle->weather);
    free(battle);
}

void battles_free(World *world) {
    Battles *battles = world_component_use(world, &battles_component);
    while (arrlenu(battles->all) > 0) {
        free_battle(battles->all[0]);
    }
    arrfree(battles->all);
}

// Takes a character out of a battle. The items that they used are destroyed or, if `refunded`, go
// back into their hands whatever they are carrying.
static void release_player(World *world, Entity *character, bool refunded) {
    for (Entity *item = NULL; (item = holding_items(character, COLLECTION_KEPT).first);) {
        if (refunded) {
            notify(character, "You have $1 back.", arg_name(item));
            holding_move(world, item, (Place){.holder = character});
        } else {
            entity_destroy(world, item);
        }
    }
    EACH_HELD (creature, entity_held(character, ENTITY_CREATURE)) {
        ((Creature *)component_use(creature, &creature_component))->battling = false;
    }
    ((Owner *)component_change(world, character, &owner_component))->in_battle = false;
}

void battle_recover(World *world, Entity *character) {
    if (as_owner(character)->in_battle) {
        notify(character, "Your battle was cut short, and has cost you nothing.");
        release_player(world, character, true);
    }
}

static void say(const Entity *trainer, const char *line) {
    if (*line) {
        message_to_room(trainer->holder, &(Message){N_("$n says, '$t'"), .actor = trainer,
                                                    .text = line, .kind = MESSAGE_SAY});
    }
}

static void reward(World *world, Entity *winner, const Entity *mobile) {
    const Trainer *trainer = mobile_trainer(mobile->definition);
    const EffectContext context = effect_context(world, winner, winner, 0);
    const bool first = !character_knows(winner, mobile->definition);
    say(mobile, trainer->beaten);
    character_set_known(world, winner, mobile->definition, true);
    effects_run(&trainer->rewards, &context);
    if (first) {
        effects_run(&trainer->prize, &context);
    }
}

// Ends a battle and frees it. Unless it was `fought` to its end, only a loser pays for items used.
static void end_battle(Battle *battle, size_t winner, bool fought) {
    World *world = battle->world;
    Entity *const beings[] = {battle->players[0].being, battle->players[1].being};
    if (winner == NOBODY) {
        story_add(&battle->story, "{bold}The battle is called off.{/}");
    } else {
        story_add(&battle->story, "{bold}$1 wins the battle!{/}", arg_capital_name(beings[winner]));
    }
    battle_tell(battle, false);
    free_battle(battle);
    for (size_t side = 0; side < 2; side++) {
        if (is_character(beings[side])) {
            release_player(world, beings[side], !fought && winner != !side);
        }
    }
    if (winner != NOBODY && is_character(beings[1])) {
        ladder_record(world, beings[winner], beings[!winner]);
    } else if (winner == 0) {
        reward(world, beings[0], beings[1]);
    }
}

void battle_forfeit(Battle *battle, const Entity *character) {
    story_add(&battle->story, "$1 gives up.\n", arg_capital_name(character));
    end_battle(battle, !battle_side(battle, character), false);
}

void battle_leave(World *world, Entity *being) {
    if (is_character(being)) {
        owner_use(being)->challenged = 0;
    }
    for (Battle *battle = NULL; (battle = battle_of(world, being));) {
        story_add(&battle->story, "$1 has left the battle.\n", arg_capital_name(being));
        end_battle(battle, is_mobile(being) ? NOBODY : !battle_side(battle, being), false);
    }
}

// Uses the item that a side chose, unless it has left their hands since.
static void use_item(void *context, size_t side) {
    Battle *battle = context;
    BattlePlayer *player = &battle->players[side];
    Entity *item = entity_find(battle->world, battle->duel.sides[side].choice.item);
    if (!item || item->holder != player->being || item->item.collection != COLLECTION_CARRIED) {
        story_add(&battle->story, "$1 reaches for something that is no longer there.\n",
                  arg_capital_name(player->being));
        return;
    }
    Variables variables = {{0}};
    item_variables(item, &variables);
    story_add(&battle->story, "$1 uses $2.\n", arg_capital_name(player->being), arg_name(item));
    arrput(player->used, item->definition);
    holding_move(battle->world, item, (Place){player->being, COLLECTION_KEPT, NULL});
    duel_apply(&battle->duel, side, &creature_item(item->definition)->battle.effects, &variables);
}

// Queues an array of programs, and frees it. Each sees the creature's owner as the actor.
static void queue_programs(const Battle *battle, DuelProgram *programs) {
    EACH_IN (each, programs) {
        Entity *owner = battle->players[each->side].being;
        const Event event = {EVENT_CAST, owner, battle->players[!each->side].being,
                             .room = owner->holder, .text = each->user};
        program_queue(battle->world, (ProgramCall){each->code, "effect's", owner, event,
                                                   .potency = each->potency});
    }
    arrfree(programs);
}

static void play_turn(World *world, void *subject);

static void begin_turn(Battle *battle) {
    World *world = battle->world;
    timer_set(world, &battle->deadline,
              world->now + SECONDS(creature_rules(world->content)->turn_seconds), play_turn,
              battle);
    battle_tell(battle, true);
}

// Makes a trainer's choice, or counts a turn that a player has missed. False if they have now
// missed too many.
static bool settle_choice(Battle *battle, size_t side) {
    BattlePlayer *player = &battle->players[side];
    Choice *choice = &battle->duel.sides[side].choice;
    if (is_mobile(player->being)) {
        *choice = duel_decide(&battle->duel, side);
        return true;
    }
    player->missed = choice->kind == CHOICE_NONE ? player->missed + 1 : 0;
    if (player->missed >= battle->duel.rules->missed_turns) {
        story_add(&battle->story, "$1 has missed too many turns.\n",
                  arg_capital_name(player->being));
        return false;
    }
    return true;
}

static void play_turn(World *world, void *subject) {
    Battle *battle = subject;
    Duel *duel = &battle->duel;
    duel->rules = creature_rules(world->content);
    bool absent[2];
    for (size_t side = 0; side < 2; side++) {
        absent[side] = !settle_choice(battle, side);
    }
    if (absent[0] || absent[1]) {
        end_battle(battle, absent[0] && absent[1] ? NOBODY : absent[0], false);
        return;
    }
    story_add(&battle->story, "{bold}Turn $1{/}\n", duel->turn + 1);
    DuelProgram *programs = NULL;
    duel->programs = &programs;
    duel_play_turn(duel, use_item, battle);
    duel->programs = NULL;
    queue_programs(battle, programs);
    const bool beaten[] = {duel_is_beaten(duel, 0), duel_is_beaten(duel, 1)};
    if (beaten[0] != beaten[1]) {
        end_battle(battle, beaten[0], true);
    } else if (beaten[0] || duel->turn >= duel->rules->most_turns) {
        story_add(&battle->story, "Neither side can win.\n");
        end_battle(battle, NOBODY, false);
    } else {
        begin_turn(battle);
    }
}

void battle_choose(Battle *battle, const Entity *character, Choice choice) {
    const size_t side = battle_side(battle, character);
    assert(battle->players[side].being == character);
    const Entity *other = battle->players[!side].being;
    const bool first = battle->duel.sides[side].choice.kind == CHOICE_NONE;
    battle->duel.sides[side].choice = choice;
    if (is_mobile(other) || battle->duel.sides[!side].choice.kind != CHOICE_NONE) {
        play_turn(battle->world, battle);
    } else {
        notify(character, "You have chosen, and wait for $1.", arg_name(other));
        if (first) {
            notify(other, "$1 has chosen.", arg_name(character));
        }
    }
}

// Picks a team from an array of creatures, and frees the array.
static Entity **pick_team(const World *world, Entity **all) {
    Entity **team = NULL;
    EACH_IN (creature, all) {
        if (as_creature(*creature)->occupation == OCCUPATION_NONE &&
            arrlenu(team) < (size_t)creature_rules(world->content)->team) {
            arrput(team, *creature);
        }
    }
    arrfree(all);
    return team;
}

Entity **battle_team(const World *world, const Entity *character) {
    return pick_team(world, creatures_of(character));
}

Entity **battle_real_team(const World *world, const Entity *character) {
    return pick_team(world, creatures_made(character, false));
}

// Adds up the bonuses of the items in a character's hands, once for each definition.
static void add_item_bonuses(const Entity *character, int64_t bonuses[STAT_COUNT]) {
    IdTable counted = {0};
    EACH_HELD (item, holding_items(character, COLLECTION_CARRIED)) {
        if (!id_table_get(&counted, (uintptr_t)item->definition)) {
            Variables variables = {{0}};
            item_variables(item, &variables);
            bonuses_add(&creature_item(item->definition)->battle.bonuses, &variables, bonuses);
            id_table_put(&counted, (uintptr_t)item->definition, item);
        }
    }
    id_table_free(&counted);
}

// Writes "Ana's Ember" over what `out` had, and returns it. A wild creature is a mobile that is its
// own trainer, and so has only the mobile's name.
static const char *fighter_name(Buffer *out, const Entity *owner, const char *name) {
    buffer_truncate(out, 0);
    const bool wild = is_mobile(owner) && text_has_word(entity_name(owner), name);
    sentence_compose(out, ARGUMENTS(wild ? "$1" : N_("$1's $2"), arg_name(owner), name));
    return out->bytes;
}

static void enlist(Battle *battle, size_t side) {
    World *world = battle->world;
    Duel *duel = &battle->duel;
    Entity *being = battle->players[side].being;
    Buffer name = {0};
    if (is_mobile(being)) {
        const Trainer *trainer = mobile_trainer(being->definition);
        EACH_OF (mate, trainer->team.at, MIN(trainer->team.count, (size_t)duel->rules->team)) {
            const char *own = *mate->nickname ? mate->nickname : as_species(mate->species)->name;
            duel_enlist_teammate(duel, side, fighter_name(&name, being, own), mate);
        }
    } else {
        int64_t bonuses[STAT_COUNT] = {0};
        Entity **team = battle_team(world, being);
        add_item_bonuses(being, bonuses);
        EACH_IN (creature, team) {
            Creature *state = component_use(*creature, &creature_component);
            const Teammate mate = creature_as_teammate(*creature);
            const char *label = fighter_name(&name, being, entity_name(*creature));
            duel_enlist(duel, side, label, &mate, bonuses)->creature = (*creature)->id;
            state->battling = true;
        }
        arrfree(team);
        FEATURES_CALL(interrupted, world, being);
        owner_use(being)->challenged = 0;
        ((Owner *)component_change(world, being, &owner_component))->in_battle = true;
    }
    buffer_free(&name);
}

void battle_begin(World *world, Entity *player, Entity *other) {
    Battle *battle = memory_allocate(sizeof *battle);
    battle->world = world;
    battle->weather = memory_copy_text(calendar_weather_in(world, player->holder));
    battle->duel = (Duel){creature_rules(world->content), &world->random, battle->weather,
                          .story = &battle->story};
    battle->players[0].being = player;
    battle->players[1].being = other;
    Battles *battles = world_component_use(world, &battles_component);
    arrput(battles->all, battle);
    enlist(battle, 0);
    enlist(battle, 1);
    message_to_room(player->holder, &(Message){N_("$n begin$(s) a battle with $N."),
                                               .actor = player, .target = other});
    if (is_mobile(other)) {
        say(other, mobile_trainer(other->definition)->greeting);
    }
    if (*battle->weather) {
        story_add(&battle->story, "$1\n",
                  calendar_weather(world, calendar_hours(world))->description);
    }
    begin_turn(battle);
}
