// Tournaments of creatures, and the command that enters one.
#include "features/feature.h"
#include "commands/command.h"
#include "content/kinds/room.h"
#include "features/creatures/battle/battle.h"
#include "tournament.h"
#include "world/beings/character.h"

#include <sys/param.h>

// Returns the place of the entrant who is of the same account as a character, or -1.
static ptrdiff_t place_of(const Entity *room, const Entity *character) {
    const Account *account = character->being.character->account;
    EACH_IN (entrant, bracket_of(room)->entrants) {
        EACH_OF (slot, account->slots, account->slot_count) {
            if (entrant->character && slot->character == entrant->character) {
                return entrant - bracket_of(room)->entrants;
            }
        }
    }
    return -1;
}

static void show(const Call *call, const Entity *room) {
    const Bracket *bracket = bracket_of(room);
    const char *name = room_tournament(room->definition)->name;
    Phrases entrants = {0};
    Buffer screen = {0};
    buffer_add(&screen, bracket->results ? bracket->results : "");
    EACH_IN (entrant, bracket->entrants) {
        buffer_add(phrases_next(&entrants), entrant->name);
    }
    if (bracket->round > 0) {
        sentence_add(&screen, "Still in: $1.", &entrants);
    } else {
        sentence_add(&screen, "$1 next begins in $2.\n", arg_capital(name),
                     arg_span(MAX(tournament_next_start(call->world, room) - call->world->now, 0)));
        if (entrants.count > 0) {
            sentence_add(&screen, "Entered: $1.\n", &entrants);
        }
        sentence_add(&screen, "Type 'tournament enter'. Your team battles by itself, so you need "
                              "not be here, or playing.");
    }
    notify_screen(call->actor, &screen);
}

static void enter(const Call *call, Entity *room) {
    const Tournament *tournament = room_tournament(room->definition);
    const ptrdiff_t place = place_of(room, call->actor);
    Entity **team = battle_team(call->world, call->actor);
    if (place >= 0) {
        notify(call->actor, "$1 is entered already, and one of your characters is all that can be.",
               bracket_of(room)->entrants[place].name);
    } else if (!team) {
        notify(call->actor,
               "You have no creature that is free to battle. Type 'creatures' to see why.");
    } else if (arrlen(bracket_of(room)->entrants) >= tournament->places) {
        notify(call->actor, "Every place is taken. Try for the next.");
    } else {
        tournament_add_entrant(call->world, room, call->actor);
        notify(call->actor,
               "You enter $1, which begins in $2. Your team will be whichever creatures are then "
               "first and free.",
               tournament->name, arg_span(MAX(bracket_of(room)->starts_at - call->world->now, 0)));
    }
    arrfree(team);
}

static void withdraw(const Call *call, Entity *room) {
    const ptrdiff_t place = place_of(room, call->actor);
    if (place < 0) {
        notify(call->actor, "You are not entered.");
    } else {
        tournament_remove_entrant(call->world, room, (size_t)place);
        notify(call->actor, "Your name is rubbed off the slate.");
    }
}

static void list_rooms(const Call *call) {
    Phrases rooms = {0};
    EACH_IN (room, content_all(call->world->content, KIND_ROOM)) {
        if (tournament_is_held(*room)) {
            sentence_add(phrases_next(&rooms), "$1 ($2)", as_thing(*room)->name,
                         as_area((*room)->area)->name);
        }
    }
    notify(call->actor,
           rooms.count ? N_("Tournaments are held at $1.") : N_("This game has no tournaments."),
           &rooms);
}

static void tournament(const Call *call) {
    static const char *const verbs[] = {TYPED_("enter"), TYPED_("join"), TYPED_("withdraw"),
                                        TYPED_("leave"), NULL};
    Entity *room = call->actor->holder;
    const char *rest = NULL;
    const int verb = command_take_verb(call, verbs, &rest);
    if (!tournament_is_held(room->definition)) {
        list_rooms(call);
    } else if (verb < 0) {
        show(call, room);
    } else if (bracket_of(room)->round > 0) {
        notify(call->actor, "It is being played now. Wait until it is over.");
    } else if (verb < 2) {
        enter(call, room);
    } else {
        withdraw(call, room);
    }
}

static const Command command_tournament = {
    .name = "tournament",
    .usage = "[enter | withdraw]",
    .summary = N_(
        "See where creatures' tournaments are held; and there, the results, or enter your team."),
    .run = tournament,
    .peaceful = true,
};

static void add_room_lines(const Entity *room, Buffer *out) {
    if (tournament_is_held(room->definition)) {
        sentence_add(out, "A slate lists those who have entered $1: {bold}tournament{/}.\n",
                     room_tournament(room->definition)->name);
    }
}

const Feature tournaments_feature = {
    .name = "tournaments",
    .extensions = LIST_OF(Extension, &tournament_extension),
    .components = LIST_OF(const Component, &bracket_component, &winnings_component),
    .registers = LIST_OF(const Register, &tournaments_register),
    .commands = LIST_OF(const Command, &command_tournament),
    .tick = tournaments_play,
    .greet = tournament_pay,
    .character_tick = tournament_pay,
    .character_renamed = tournaments_follow_rename,
    .add_room_lines = add_room_lines,
};
