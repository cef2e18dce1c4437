// `workshop`, with which a tenant manages one, and a guest hires its stations.
#include "base/text.h"
#include "commands.h"
#include "content/kinds/room.h"
#include "features/mail/market.h"
#include "features/mail/note.h"
#include "rent.h"
#include "rules/items/carrying.h"
#include "rules/items/confirm.h"
#include "world/beings/character.h"
#include "world/items/holding.h"
#include "world/storage/report.h"

#include <string.h>
#include <sys/param.h>

enum { NAME_LIMIT = 60, DESCRIPTION_LIMIT = 2000, GUEST_LIMIT = 100, HIRE_SECONDS = 3600 };

static const char *const access_words[] = {
    N_("may not come in"), N_("may come in"), N_("may come in and use things"),
    N_("may come in, and use and take things"), N_("may do all that the tenant can, but close it")};

static void add_terms(const World *world, const Entity *workshop, Buffer *out) {
    const Workshop *state = as_workshop(workshop);
    const Money rent = rent_for(workshop->holder, arrlenu(state->rooms));
    const Money till = money_spendable(holding_money(workshop, COLLECTION_CONTENTS));
    if (state->lapses_at) {
        sentence_add(out, "{red}The rent of $1 is unpaid{/}, and it will be cleared in $2.\n",
                     arg_money(&rent), arg_span(state->lapses_at - world->now));
    } else if (rent.count > 0) {
        sentence_add(
            out,
            state->payer
                ? N_("The rent of $1 is next due in $2, from the till or else the treasury.\n")
                : N_("The rent of $1 is next due in $2, from the till or else the vault.\n"),
            arg_money(&rent), arg_span(state->paid_until - world->now));
    }
    sentence_add(out, "The till has $1.\n", arg_money(&till));
    EACH_IN (guest, state->guests) {
        sentence_add(out, "$1 $2.\n", guest->name, access_words[guest->access]);
    }
    sentence_add(out, state->guests ? N_("Anyone else $1.\n") : N_("Anyone $1.\n"),
                 access_words[state->everyone]);
}

static void show(const Call *call, Entity *workshop, const char *rest) {
    (void)rest;
    const Workshop *state = as_workshop(workshop);
    const Access access = workshop_access(workshop, call->actor);
    Buffer screen = {0};
    sentence_add(&screen, "{bold}$1{/}, off $2, has $3 $3(room|rooms), and is let to $4.\n",
                 arg_name(workshop), arg_name(workshop->holder), arrlenu(state->rooms),
                 state->tenant);
    if (definition_exists(state->fee.currency)) {
        sentence_add(&screen, "Its stations are for hire, at $1 an hour.\n",
                     arg_money(&(Money){{state->fee}, 1}));
    }
    if (access == ACCESS_MANAGE) {
        add_terms(call->world, workshop, &screen);
        sentence_add(&screen, "'help workshop' says what you can do with it.");
    } else {
        sentence_add(&screen, arg_in("access", "You $1."), access_words[access]);
    }
    notify_screen(call->actor, &screen);
}

static void set_text(const Call *call, Entity *workshop, bool is_name, const char *text) {
    const size_t limit = is_name ? NAME_LIMIT : DESCRIPTION_LIMIT;
    if (!*text) {
        command_show_usage(call);
    } else if (strlen(text) > limit) {
        notify(call->actor, "That can be no longer than $1 bytes.", limit);
    } else if (!command_is_muted(call)) {
        WorkshopRoom *room = &workshop_begin_change(call->world, workshop)
                                  ->rooms[instance_spot(call->actor->holder->definition) - 1];
        char **member = is_name ? &room->name : &room->description;
        free(*member);
        *member = !is_name && word_means(text, "none") ? NULL : memory_copy_text(text);
        workshop_end_change(call->world, workshop);
        notify(call->actor,
               is_name ? N_("This room is now called $1.") : N_("This room now reads:\n$1"),
               is_name ? entity_name(call->actor->holder)
                       : entity_description(call->actor->holder));
    }
}

static void name(const Call *call, Entity *workshop, const char *rest) {
    set_text(call, workshop, true, rest);
}

static void describe(const Call *call, Entity *workshop, const char *rest) {
    const char *before = as_workshop(workshop)
                             ->rooms[instance_spot(call->actor->holder->definition) - 1]
                             .description;
    const char *line = *rest == '+' ? text_skip_spaces(rest + 1) : rest;
    set_text(call, workshop, false,
             *rest == '+' && before ? call_format(call, "%s\n%s", before, line) : line);
}

static void add_room(const Call *call, Entity *workshop, const char *rest) {
    const Direction direction = direction_typed(rest);
    const Definition *here = call->actor->holder->definition;
    const Goods price = {.money = rent_for_further_room(workshop)};
    if (direction == DIRECTION_NONE) {
        notify(call->actor, "Say which way the new room lies: 'workshop add north'.");
    } else if (room_exit(here, directions[direction].word)) {
        notify(call->actor, "There is a room that way already.");
    } else if (arrlen(as_workshop(workshop)->rooms) >= as_street(workshop->holder)->rooms) {
        notify(call->actor, "No workshop in this street can have more rooms.");
    } else if (price.money.count == 0 ||
               (confirm_loss(call->actor,
                             N_("A further room is $1 now, and adds as much to the rent."), NULL,
                             &price.money) &&
                carrying_use_up(call->world, call->actor, &price))) {
        Workshop *state = workshop_begin_change(call->world, workshop);
        arrput(state->rooms, ((WorkshopRoom){memory_copy_text(N_("A Back Room")), NULL,
                                             instance_spot(here), direction}));
        workshop_end_change(call->world, workshop);
        notify(call->actor, "A doorway is knocked through, $1.", directions[direction].word);
    }
}

static void remove_room(const Call *call, Entity *workshop, const char *rest) {
    (void)rest;
    const Spot last = (Spot)arrlen(as_workshop(workshop)->rooms);
    Entity *room = workshop_room(call->world, workshop, last);
    if (last == 1) {
        notify(call->actor, "There is only the one room. To give that up, type 'workshop close'.");
    } else if (room->beings.first || !holding_is_empty(room) ||
               entity_held(room, ENTITY_NOTE).first) {
        notify(call->actor, "The room that was added last, $1, must be empty first.",
               arg_name(room));
    } else {
        notify(call->actor, "You give up $1, and the doorway is bricked in.", arg_name(room));
        instance_remove_room(call->world, room);
        const WorkshopRoom removed = arrpop(workshop_begin_change(call->world, workshop)->rooms);
        free(removed.name);
        free(removed.description);
        workshop_end_change(call->world, workshop);
    }
}

// Reads "bo take", "take bo" or "bo to take", and returns the name.
static const char *read_guest(const Call *call, const char *text, Access *access) {
    const char *name = "";
    *access = ACCESS_ENTER;
    for (const char *word = NULL; *(word = call_next_word(call, &text));) {
        const int named = word_index(access_names, word);
        if (named > ACCESS_NONE) {
            *access = (Access)named;
        } else if (!*name) {
            name = word;
        }
    }
    return name;
}

static void change_access(const Call *call, Entity *workshop, const char *text, bool allows) {
    static const char *const everyone[] = {TYPED_("everyone"), TYPED_("everybody"),
                                           TYPED_("anyone"), TYPED_("all"), NULL};
    Access access = ACCESS_NONE;
    Error error;
    const char *name = read_guest(call, text, &access);
    const bool all = word_index(everyone, name) >= 0;
    Entity *guest = all || !*name ? NULL : character_visit(call->world, name, &error);
    if (!*name) {
        command_show_usage(call);
    } else if (!all && !guest) {
        notify(call->actor, "$1", error.text);
    } else if (guest && guest->id == as_workshop(workshop)->tenant_id) {
        notify(call->actor, "The tenant may always do everything.");
    } else if (as_workshop(workshop)->payer && allows &&
               (guest == call->actor || access == ACCESS_MANAGE)) {
        notify(call->actor, "In a hall, that goes by rank.");
    } else if (all && allows && access == ACCESS_MANAGE) {
        notify(call->actor, "Those who may manage it must be named.");
    } else if (guest && arrlenu(as_workshop(workshop)->guests) >= GUEST_LIMIT &&
               !workshop_lists(workshop, guest)) {
        notify(call->actor, "No more than $1 can be named.", GUEST_LIMIT);
    } else {
        const Access now = workshop_given_access(workshop, guest);
        access = allows ? MAX(now, access) : MIN(now, access - 1);
        notify(call->actor, "$1 $2.", guest ? entity_name(guest) : N_("Anyone who is not named"),
               access_words[access]);
        workshop_set_access(workshop_begin_change(call->world, workshop), guest, access);
        workshop_end_change(call->world, workshop);
    }
    if (guest) {
        character_end_visit(call->world, guest);
    }
}

static void allow(const Call *call, Entity *workshop, const char *rest) {
    change_access(call, workshop, rest, true);
}

static void deny(const Call *call, Entity *workshop, const char *rest) {
    change_access(call, workshop, rest, false);
}

static bool read_money(const Call *call, const char *text, Money *money) {
    Error error;
    if (!*text) {
        return refuse(call->actor, "Name an amount, such as '20 bronze', or 'none'.");
    }
    if (!money_parse(call->world->content, text, money, &error)) {
        return refuse(call->actor, "$1.", error.text);
    }
    return true;
}

static void set_fee(const Call *call, Entity *workshop, const char *rest) {
    Money money = {0};
    Coins fee = {0};
    if (word_means(rest, "none") ||
        (read_money(call, rest, &money) && market_read_price(call->actor, &money, &fee))) {
        workshop_begin_change(call->world, workshop)->fee = fee;
        workshop_end_change(call->world, workshop);
        notify(call->actor,
               fee.currency
                   ? N_("Anyone who may come in can now hire the stations, for $1 an hour.")
                   : N_("The stations are no longer for hire."),
               arg_money(&money));
    }
}

// The question is asked again if the fee has changed since.
static void hire(const Call *call, Entity *workshop, const char *rest) {
    (void)rest;
    const Goods fee = {.money = {{as_workshop(workshop)->fee}, 1}};
    if (workshop_access(workshop, call->actor) >= ACCESS_USE) {
        notify(call->actor, "You may use what is here already.");
    } else if (!definition_exists(as_workshop(workshop)->fee.currency)) {
        notify(call->actor, "Nothing here is for hire.");
    } else if (confirm_loss(call->actor, N_("An hour's use of all the stations here is $1."), NULL,
                            &fee.money) &&
               carrying_move_all(call->world, call->actor, &fee, (Place){.holder = call->actor},
                                 workshop_till(workshop))) {
        Tenant *hirer = component_change(call->world, call->actor, &tenant_component);
        hirer->hired = workshop->id;
        hirer->hired_until = call->world->now + SECONDS(HIRE_SECONDS);
        notify(call->actor, "You put $1 in the till. The stations are yours for an hour.",
               arg_money(&fee.money));
    }
}

static void pay(const Call *call, Entity *workshop, const char *rest) {
    Goods goods = {.money = rent_for(workshop->holder, arrlenu(as_workshop(workshop)->rooms))};
    if ((!*rest || read_money(call, rest, &goods.money)) &&
        carrying_move_all(call->world, call->actor, &goods, (Place){.holder = call->actor},
                          workshop_till(workshop))) {
        const bool was_behind = as_workshop(workshop)->lapses_at != 0;
        notify(call->actor, "You put $1 in the till.", arg_money(&goods.money));
        rent_settle(call->world, workshop);
        if (was_behind && as_workshop(workshop)->lapses_at == 0) {
            notify(call->actor, "The landlord takes what was owed.");
        }
    }
}

static void collect(const Call *call, Entity *workshop, const char *rest) {
    Goods goods = {.money = money_spendable(holding_money(workshop, COLLECTION_CONTENTS))};
    if (goods.money.count == 0) {
        notify(call->actor, "The till is empty.");
    } else if ((!*rest || read_money(call, rest, &goods.money)) &&
               carrying_move_all(call->world, call->actor, &goods, workshop_till(workshop),
                                 (Place){.holder = call->actor})) {
        notify(call->actor, "You take $1 from the till.", arg_money(&goods.money));
    }
}

static void close_workshop(const Call *call, Entity *workshop, const char *rest) {
    (void)rest;
    const bool own = as_workshop(workshop)->tenant_id == call->actor->id;
    if (!own && character_role(call->actor) < ROLE_ADMIN) {
        notify(call->actor, "Only $1 can give it up.", as_workshop(workshop)->tenant);
    } else if (confirm_loss_of(
                   call->actor,
                   N_("That would give up $1. All that is in it would be sent on, and no "
                      "rent paid back."),
                   workshop)) {
        if (!own) {
            report_file(call->world, REPORT_AUDIT, call->actor, "closed the workshop of %s",
                        as_workshop(workshop)->listed_as);
        }
        const bool closed =
            workshop_close(call->world, workshop,
                           own ? N_("You have given up $1.") : N_("The staff have closed $1."));
        notify(call->actor, closed ? N_("The key is handed back.")
                                   : N_("The tenant can't be reached just now."));
    }
}

static const struct {
    const char *word;
    void (*run)(const Call *call, Entity *workshop, const char *rest);
    Access needs;
    bool inside;
} verbs[] = {
    {"", show, ACCESS_NONE, false},
    {TYPED_("name"), name, ACCESS_MANAGE, true},
    {TYPED_("describe"), describe, ACCESS_MANAGE, true},
    {TYPED_("description"), describe, ACCESS_MANAGE, true},
    {TYPED_("add"), add_room, ACCESS_MANAGE, true},
    {TYPED_("remove"), remove_room, ACCESS_MANAGE, true},
    {TYPED_("allow"), allow, ACCESS_MANAGE, false},
    {TYPED_("deny"), deny, ACCESS_MANAGE, false},
    {TYPED_("fee"), set_fee, ACCESS_MANAGE, false},
    {TYPED_("hire"), hire, ACCESS_NONE, true},
    {TYPED_("pay"), pay, ACCESS_MANAGE, true},
    {TYPED_("collect"), collect, ACCESS_MANAGE, true},
    {TYPED_("close"), close_workshop, ACCESS_MANAGE, false},
};

// The one that the actor is in, or else their own; or NULL, and they are told.
static Entity *workshop_meant(const Call *call) {
    const EntityId *own = as_tenant(call->actor)->workshops;
    if (workshop_of(call->actor->holder)) {
        return workshop_of(call->actor->holder);
    }
    if (arrlenu(own) == 0) {
        notify(call->actor,
               "You have no workshop. In a street of them, 'rent' one; see 'help workshops'.");
        return NULL;
    }
    return workshop_read(call->world, own[0], call->actor);
}

static void run_verb(const Call *call) {
    const char *rest = call->argument;
    const char *word = call_next_word(call, &rest);
    if (word_means(word, "enter") || word_means(word, "list")) {
        street_visit(call, *rest || word_means(word, "list") ? rest : "home");
        return;
    }
    EACH_OF (verb, verbs, COUNT_OF(verbs)) {
        if (!word_means(word, verb->word)) {
            continue;
        }
        Entity *workshop = workshop_meant(call);
        if (!workshop) {
            return;
        }
        if (workshop_access(workshop, call->actor) < verb->needs) {
            notify(call->actor, "This workshop is $1's to manage.", as_workshop(workshop)->tenant);
        } else if (verb->inside && workshop != workshop_of(call->actor->holder)) {
            notify(call->actor, "You have to be inside for that. It is off $1.",
                   arg_name(workshop->holder));
        } else {
            verb->run(call, workshop, rest);
        }
        return;
    }
    notify(call->actor, "A workshop has nothing called that; see 'help workshop'.");
}

const Command command_workshop = {
    .name = "workshop",
    .alias = "house",
    .usage = "[name TEXT | describe [+] TEXT | add DIRECTION | remove | allow WHO "
             "[enter|use|take|manage] | "
             "deny WHO [enter|use|take|manage] | fee MONEY|none | hire | pay [MONEY] | collect "
             "[MONEY] | close]",
    .summary = N_("See or manage your workshop, or the one that you are in."),
    .help = N_(
        "'name' and 'describe' are for the room where you stand, and + adds a line. 'add' knocks "
        "through to a new room, and 'remove' gives up the latest.\n"
        "'allow' and 'deny' take a name, or 'everyone'. Each right includes those before it.\n"
        "'fee' is what an hour at your stations costs those who 'hire' them. It goes in the till, "
        "which 'pay' fills and 'collect' empties, and which the rent comes from.\n"
        "In the first room, 'sell THINGS for PRICE' stocks the shopfront.\n"
        "'close' gives the place up, and posts you all that is in it."),
    .run = run_verb,
    .peaceful = true,
};
