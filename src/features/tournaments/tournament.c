#include "tournament.h"

#include "content/kinds/shapes.h"
#include "content/languages/languages.h"
#include "features/creatures/battle/battle.h"
#include "features/creatures/creature.h"
#include "features/mail/mail.h"
#include "rules/effects/effect.h"
#include "world/beings/character.h"
#include "world/message.h"
#include "world/rooms/calendar.h"

#include <inttypes.h>
#include <sys/param.h>

static const Field tournament_fields[] = {
    {MEMBER(Tournament, name), VALUE_LINE,
     .help = "As in mid-sentence. Without one, there is no tournament."},
    {MEMBER(Tournament, every), VALUE_INTEGER, .least = 60, .most = WEEK, .initial = 3600,
     .help = "Seconds from one to the next."},
    {MEMBER(Tournament, places), VALUE_INTEGER, .least = 2, .most = 64, .initial = 32,
     .help = "The most players that can enter."},
    {MEMBER(Tournament, rivals), VALUE_REFERENCE, FIELD_LIST, .refers = KIND_MOBILE,
     .help = "Trainers who enter too, in this order, for as long as the field is smaller than "
             "their number and one."},
    {MEMBER(Tournament, prize), VALUE_RECORD, FIELD_LIST, .shape = &effect_shape,
     .reads = READS_ACTOR | READS_EFFECTIVENESS,
     .help = "What the champion has. `E` is how many battles they won."},
    {MEMBER(Tournament, rewards), VALUE_RECORD, FIELD_LIST, .shape = &effect_shape,
     .reads = READS_ACTOR | READS_EFFECTIVENESS,
     .help = "Likewise, what everyone has who won any."},
};

static const Shape tournament_shape = {SHAPE("tournament", Tournament, tournament_fields)};

static const Field room_fields[] = {
    {"tournament", 0, VALUE_RECORD, .shape = &tournament_shape,
     .help = "A [tournament](creatures.md#tournaments) of creatures, which is entered and played "
             "here."},
};

Extension tournament_extension = {EXTENSION(room_shape, Tournament, room_fields),
                                  .before = "symbol"};

static const StateField entrant_fields[] = {
    {MEMBER(Entrant, name), .type = STATE_TEXT},
    {MEMBER(Entrant, character), .type = STATE_INT64},
    {MEMBER(Entrant, trainer), STATE_DEFINITION, .optional = true, .kind = KIND_MOBILE},
    {MEMBER(Entrant, wins), .type = STATE_INT32},
};

static const StateField bracket_fields[] = {
    {MEMBER(Bracket, entrants), STATE_ROW, STATE_ARRAY,
     .row = STATE_TABLE_AT(Entrant, entrant_fields)},
    {MEMBER(Bracket, starts_at), .type = STATE_INT64},
    {MEMBER(Bracket, round), .type = STATE_INT32},
    {MEMBER(Bracket, results), .type = STATE_TEXT},
};

const Component bracket_component = {ENTITY_ROOM, STATE_TABLE(Bracket, bracket_fields)};

static const StateField won_fields[] = {
    {MEMBER(Winnings, room), STATE_DEFINITION, .kind = KIND_ROOM},
    {MEMBER(Winnings, wins), .type = STATE_INT32},
    {MEMBER(Winnings, champion), .type = STATE_FLAG},
};

static const StateField winnings_fields[] = {
    {"winnings", 0, STATE_ROW, STATE_ARRAY, .row = STATE_TABLE_AT(Winnings, won_fields)}};

const Component winnings_component = {ENTITY_CHARACTER, STATE_TABLE(Winnings *, winnings_fields)};

// The ids of the rooms that have entrants.
const Register tournaments_register = {"tournaments", true};

bool tournament_is_held(const Definition *room) {
    return definition_exists(room) && !room->instance && !definition_is_draft(room) &&
           *room_tournament(room)->name;
}

Milliseconds tournament_next_start(const World *world, const Entity *room) {
    const Milliseconds every = SECONDS(room_tournament(room->definition)->every);
    return arrlenu(bracket_of(room)->entrants) > 0 ? bracket_of(room)->starts_at
                                                   : (world->now / every + 1) * every;
}

static void set_listed(World *world, const Entity *room, bool listed) {
    Buffer key = {0};
    buffer_printf(&key, "%" PRIu64, room->id);
    registry_put(world, &tournaments_register, key.bytes, listed ? json_true() : NULL);
    buffer_free(&key);
}

void tournament_add_entrant(World *world, Entity *room, const Entity *character) {
    const Milliseconds starts_at = tournament_next_start(world, room);
    Bracket *bracket = component_change(world, room, &bracket_component);
    bracket->starts_at = starts_at;
    arrput(bracket->entrants,
           ((Entrant){memory_copy_text(entity_name(character)), .character = character->id}));
    set_listed(world, room, true);
}

void tournament_remove_entrant(World *world, Entity *room, size_t place) {
    Bracket *bracket = component_change(world, room, &bracket_component);
    free(bracket->entrants[place].name);
    arrdel(bracket->entrants, place);
    if (arrlenu(bracket->entrants) == 0) {
        bracket->round = 0;
        set_listed(world, room, false);
    }
}

// Returns an entrant's character, whose visit the caller ends; NULL for a trainer, or for a player
// who is gone.
static Entity *visit_entrant(World *world, const Entrant *entrant, bool whole) {
    Error error;
    if (!entrant->character) {
        return NULL;
    }
    Entity *character = whole ? character_visit_whole(world, entrant->name, &error)
                              : character_visit(world, entrant->name, &error);
    if (character && character->id != entrant->character) {
        character_end_visit(world, character);
        return NULL;
    }
    return character;
}

// A player's team is as it is at the time, without the help of items.
static void enlist(World *world, Duel *duel, size_t side, const Entrant *entrant) {
    Entity *owner = visit_entrant(world, entrant, true);
    if (definition_exists(entrant->trainer)) {
        const Trainer *trainer = mobile_trainer(entrant->trainer);
        EACH_OF (mate, trainer->team.at, MIN(trainer->team.count, (size_t)duel->rules->team)) {
            duel_enlist_teammate(duel, side, "", mate);
        }
    } else if (owner) {
        Entity **team = battle_real_team(world, owner);
        EACH_IN (creature, team) {
            const Teammate mate = creature_as_teammate(*creature);
            duel_enlist(duel, side, "", &mate, (int64_t[STAT_COUNT]){0});
        }
        arrfree(team);
        character_end_visit(world, owner);
    }
}

static double health_left(const Duel *duel, size_t side) {
    double left = 0;
    double most = 0;
    EACH_IN (fighter, duel->sides[side].team) {
        left += fighter->hp;
        most += duel_max_hp(fighter);
    }
    return most > 0 ? left / most : -1;
}

// Returns the side that wins: the one with more of its health left, and so any that has a team.
static size_t play_battle(World *world, const Entity *room, const Entrant pair[2], Story *results) {
    Duel duel = {creature_rules(world->content), &world->random, calendar_weather_in(world, room),
                 .story = NULL};
    enlist(world, &duel, 0, &pair[0]);
    enlist(world, &duel, 1, &pair[1]);
    duel_play_out(&duel);
    const size_t winner = health_left(&duel, 1) > health_left(&duel, 0);
    story_add(results,
              duel.turn > 0 ? N_("  $1 beat $2 in $3 $3(turn|turns).\n")
                            : N_("  $1 went on, as $2 had no team free.\n"),
              arg_capital(pair[winner].name), pair[!winner].name, duel.turn);
    duel_free(&duel);
    return winner;
}

void tournament_pay(World *world, Entity *character) {
    while (arrlenu(*(Winnings *const *)component_of(character, &winnings_component)) > 0 &&
           !character->being.character->in_draft) {
        Winnings **all = component_change(world, character, &winnings_component);
        const Winnings won = arrpop(*all);
        if (tournament_is_held(won.room)) {
            const Tournament *tournament = room_tournament(won.room);
            const EffectContext context = effect_context(world, character, character, won.wins);
            notify(character, "A runner finds you with your winnings from $1.", tournament->name);
            effects_run(&tournament->rewards, &context);
            if (won.champion) {
                effects_run(&tournament->prize, &context);
            }
        }
    }
}

// Tells an entrant who is out, or is the champion, and stores their winnings. `winner` is whoever
// beat them, or NULL for the champion.
static void give_result(World *world, const Entity *room, const Entrant *entrant,
                        const Entrant *winner) {
    const char *name = room_tournament(room->definition)->name;
    Entity *character = visit_entrant(world, entrant, false);
    if (!character) {
        return;
    }
    Language *former = language_use(character_language(world, character));
    Buffer text = {0};
    sentence_add(&text,
                 winner ? N_("Your team is out of $1, beaten by $3 after $2 $2(win|wins).")
                        : N_("Your team has won $1, with $2 $2(win|wins)!"),
                 name, entrant->wins, winner ? winner->name : "");
    if (character->listed) {
        notify(character, "$1", &text);
    } else {
        mail_deliver(world, character, translate("The steward"), text.bytes);
    }
    language_use(former);
    if (entrant->wins > 0) {
        Winnings **all = component_change(world, character, &winnings_component);
        arrput(*all, ((Winnings){room->definition, entrant->wins, !winner}));
    }
    character_end_visit(world, character);
    buffer_free(&text);
}

static void make_draw(World *world, const Tournament *tournament, Bracket *bracket) {
    EACH (rival, tournament->rivals) {
        if (arrlenu(bracket->entrants) <= tournament->rivals.count) {
            arrput(bracket->entrants,
                   ((Entrant){memory_copy_text(as_thing(*rival)->name), .trainer = *rival}));
        }
    }
    for (size_t i = arrlenu(bracket->entrants); i-- > 1;) {
        const size_t other = (size_t)random_between(&world->random, 0, (int64_t)i);
        const Entrant moved = bracket->entrants[i];
        bracket->entrants[i] = bracket->entrants[other];
        bracket->entrants[other] = moved;
    }
    free(bracket->results);
    bracket->results = NULL;
}

static void add_story(const Argument *story, Buffer *out) {
    buffer_add(out, story_text(story->context));
}

// Winners go to the back, so that one who has had a bye is first in the next round.
static void play_round(World *world, Entity *room) {
    const Tournament *tournament = room_tournament(room->definition);
    Bracket *bracket = component_change(world, room, &bracket_component);
    Story results = {0};
    if (bracket->round == 0) {
        make_draw(world, tournament, bracket);
    }
    story_add(&results, "Round $1 of $2:\n", ++bracket->round, tournament->name);
    for (size_t battles = arrlenu(bracket->entrants) / 2; battles > 0; battles--) {
        const size_t side = play_battle(world, room, bracket->entrants, &results);
        Entrant winner = bracket->entrants[side];
        winner.wins++;
        give_result(world, room, &bracket->entrants[!side], &winner);
        free(bracket->entrants[!side].name);
        arrdeln(bracket->entrants, 0, 2);
        arrput(bracket->entrants, winner);
    }
    const bool is_over = arrlenu(bracket->entrants) == 1;
    if (is_over) {
        story_add(&results, "{bold}$1 is the champion.{/}\n", arg_capital(bracket->entrants->name));
    }
    message_to_room(room, &(Message){"$t", .phrase = &(Argument){add_story, .context = &results}});
    if (is_over) {
        give_result(world, room, bracket->entrants, NULL);
        tournament_remove_entrant(world, room, 0);
    }
    Buffer all = {0};
    Language *former = language_use(content_language(world->content, NULL));
    buffer_printf(&all, "%s%s", bracket->results ? bracket->results : "", story_text(&results));
    language_use(former);
    free(bracket->results);
    bracket->results = all.bytes;
    story_free(&results);
}

void tournaments_play(World *world) {
    const char *key = NULL;
    json_t *value = NULL;
    void *next = NULL;
    json_object_foreach_safe(registry_entries(world, &tournaments_register), next, key, value) {
        Entity *room = entity_find(world, strtoull(key, NULL, 10));
        if (room && tournament_is_held(room->definition) &&
            bracket_of(room)->starts_at <= world->now) {
            play_round(world, room);
        }
    }
}

static void rename_entrant(Bracket *bracket, const Entity *character) {
    EACH_IN (entrant, bracket->entrants) {
        if (entrant->character == character->id) {
            free(entrant->name);
            entrant->name = memory_copy_text(entity_name(character));
        }
    }
}

void tournaments_follow_rename(World *world, Entity *character, const char *former) {
    (void)former;
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(registry_entries(world, &tournaments_register), key, value) {
        Entity *room = entity_find(world, strtoull(key, NULL, 10));
        if (room) {
            rename_entrant(component_change(world, room, &bracket_component), character);
        }
    }
}
