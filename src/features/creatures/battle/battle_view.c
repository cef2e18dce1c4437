// What a battle's players and onlookers are shown.
#include "base/styled.h"
#include "battle.h"
#include "content/kinds/state.h"
#include "features/creatures/codex.h"
#include "world/beings/character.h"
#include "world/items/holding.h"
#include "world/message.h"
#include "world/perception.h"

enum { BAR_WIDTH = 20 };

static void add_bar(const Fighter *fighter, Buffer *out) {
    const int64_t most = duel_max_hp(fighter);
    const int filled = (int)(((int64_t)fighter->hp * BAR_WIDTH + most - 1) / most);
    buffer_printf(out, "[%s%.*s" STYLE_END "%.*s] ",
                  filled > BAR_WIDTH / 2   ? IN_GREEN
                  : filled > BAR_WIDTH / 4 ? IN_YELLOW
                                           : IN_RED,
                  filled, "####################", BAR_WIDTH - filled, "--------------------");
}

// Returns how many of a side's fighters could be switched to.
static size_t count_reserves(const Duel *duel, size_t side) {
    size_t count = 0;
    EACH_IN (fighter, duel->sides[side].team) {
        count += fighter != duel_active(duel, side) && fighter->hp > 0;
    }
    return count;
}

static void add_health(const Battle *battle, size_t side, const Entity *reader, Buffer *out) {
    const Fighter *fighter = duel_active(&battle->duel, side);
    const Definition *element = as_species(fighter->body.definition)->element;
    const size_t waiting = count_reserves(&battle->duel, side);
    if (!character_prefers(reader, TOGGLE_SCREEN_READER)) {
        add_bar(fighter, out);
    }
    Phrases details = {.separator = ", "};
    sentence_add(phrases_next(&details), element ? N_("$1, $2: $3 of $4") : N_("$1: $3 of $4"),
                 arg_capital_name(&fighter->body), element ? as_element(element)->name : "",
                 fighter->hp, duel_max_hp(fighter));
    EACH_IN (affect, fighter->affects) {
        buffer_add(phrases_next(&details), translate(as_state(affect->state)->name));
    }
    sentence_add(out, waiting > 0 ? N_("$1; $2 more\n") : "$1\n", &details, waiting);
}

static void add_options(const Battle *battle, size_t side, Buffer *out) {
    const Fighter *active = duel_active(&battle->duel, side);
    EACH_IN (move, active->moves) {
        buffer_printf(out, "  %td. ", move - active->moves + 1);
        codex_add_move_line(battle->world->content, *move, out);
        buffer_add_byte(out, '\n');
    }

    bool can_use = false;
    EACH_HELD (item, holding_items(battle->players[side].being, COLLECTION_CARRIED)) {
        can_use = can_use || creature_item(item->definition)->battle.effects.count > 0;
    }
    Phrases options = {.alternatives = true};
    sentence_add(phrases_next(&options), "a move's number");
    if (count_reserves(&battle->duel, side) > 0) {
        sentence_add(phrases_next(&options), "'switch CREATURE'");
    }
    if (can_use) {
        sentence_add(phrases_next(&options), "'use ITEM'");
    }
    sentence_add(phrases_next(&options), "'forfeit'");
    sentence_add(out, "Type $1, within $2.", &options,
                 arg_span(battle->deadline.due - battle->world->now));
}

static bool can_watch(const Battle *battle, const Entity *reader) {
    return reader->being.posture != POSTURE_SLEEPING && can_see(reader, battle->players[0].being) &&
           can_see(reader, battle->players[1].being);
}

void battle_tell(Battle *battle, bool goes_on) {
    EACH_HELD (reader, battle->players[0].being->holder->beings) {
        const size_t side = battle_side(battle, reader);
        const bool plays = battle->players[side].being == reader;
        if (!is_character(reader) || (!plays && !can_watch(battle, reader))) {
            continue;
        }
        being_tell_client(reader, plays ? CHANGE_CHARACTER : 0);
        Language *former = language_use(language_of(reader));
        Buffer screen = {0};
        buffer_add(&screen, story_text(&battle->story));
        if (goes_on) {
            add_health(battle, !side, reader, &screen);
            add_health(battle, side, reader, &screen);
        }
        if (goes_on && plays) {
            add_options(battle, side, &screen);
        }
        notify_screen(reader, &screen);
        language_use(former);
    }
    story_free(&battle->story);
}

void battle_show(const Battle *battle, const Entity *character) {
    Language *former = language_use(language_of(character));
    const size_t side = battle_side(battle, character);
    const Side *own = &battle->duel.sides[side];
    Buffer screen = {0};
    Phrases bench = {0};
    sentence_add(&screen, "{bold}Turn $1{/}\n", battle->duel.turn + 1);
    add_health(battle, !side, character, &screen);
    add_health(battle, side, character, &screen);
    EACH_IN (fighter, own->team) {
        if (fighter != &own->team[own->active]) {
            sentence_add(phrases_next(&bench), "$1 at $2", arg_name(&fighter->body), fighter->hp);
        }
    }
    if (bench.count > 0) {
        sentence_add(&screen, "Out of the fray: $1.\n", &bench);
    }
    add_options(battle, side, &screen);
    if (own->choice.kind != CHOICE_NONE) {
        buffer_add(&screen,
                   translate(" You have chosen, and can choose again until the other side has."));
    }
    notify_screen(character, &screen);
    language_use(former);
}

void battle_add_buttons(World *world, Entity *character, const Entity *thing, Button **buttons) {
    const Battle *battle = is_room(thing) ? battle_of(world, character) : NULL;
    if (!battle) {
        return;
    }
    const Side *side = &battle->duel.sides[battle_side(battle, character)];
    const Definition *const *moves = side->team[side->active].moves;
    for (size_t i = 0; i < arrlenu(moves); i++) {
        buttons_add(buttons, "", definition_name(moves[i]), "battle %zu", i + 1);
    }
    Entity **stable = creatures_of(character);
    EACH_IN (fighter, side->team) {
        for (size_t i = 0; i < arrlenu(stable); i++) {
            if (stable[i]->id == fighter->creature && fighter != &side->team[side->active] &&
                fighter->hp > 0) {
                Buffer label = {0};
                sentence_add(&label, "switch to $1", arg_name(stable[i]));
                buttons_add(buttons, "", label.bytes, "switch %zu", i + 1);
                buffer_free(&label);
            }
        }
    }
    arrfree(stable);
    buttons_add(buttons, "", "forfeit", "forfeit");
}
