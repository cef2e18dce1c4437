// Other players, whether or not they are playing: learning of them, and shutting them out.
#include "base/styled.h"
#include "base/text.h"
#include "features/feature.h"
#include "rules/beings/spam_limit.h"
#include "rules/sight/sight.h"
#include "world/beings/being.h"
#include "world/beings/character.h"
#include "world/beings/traits.h"

enum { IGNORED_LIMIT = 100 };

static void add_whereabouts(const Call *call, const Entity *subject, Buffer *out) {
    const Milliseconds seen = subject->being.character->seen_at;
    if (subject->listed && !character_hides_from(subject, call->actor)) {
        sentence_add(out, "Playing now.\n");
    } else if (seen) {
        sentence_add(out, "Last here $1.\n", arg_age(call->world->now - seen));
    }
}

static void show_profile(const Call *call, const Entity *subject) {
    const Character *character = subject->being.character;
    Buffer screen = {0};
    buffer_printf(&screen, BOLD("%s"), entity_name(subject));
    sight_add_title(subject, &screen);
    sentence_add(&screen, "\nLevel $1", being_stat(call->world, subject, STAT_LEVEL));
    for (RaceOrClassKind which = 0; which < CHOSEN_COUNT; which++) {
        const Definition *chosen = traits_race_or_class(call->world, subject, which);
        if (chosen) {
            buffer_printf(&screen, " %s", as_race_or_class(chosen)->name);
        }
    }
    if (character_role(subject) > ROLE_PLAYER) {
        buffer_printf(&screen, " (%s)", role_names[character_role(subject)]);
    }
    FEATURES_CALL(add_profile, subject, &screen);
    add_whereabouts(call, subject, &screen);
    if (character->texts[PLAYER_TEXT_DESCRIPTION]) {
        sentence_add(&screen, "In their own words:\n");
        sight_add_quoted(character->texts[PLAYER_TEXT_DESCRIPTION], &screen);
    }
    notify_screen(call->actor, &screen);
}

static void finger(const Call *call) {
    if (!spam_limit_allows(call->world, call->actor, SPAM_TALK)) {
        return;
    }
    Error error;
    const bool oneself = text_equal(call->argument, "me") || text_equal(call->argument, "self");
    const Entity *playing = target_player(call->world, call->actor, call->argument);
    Entity *subject =
        character_visit(call->world, oneself ? entity_name(call->actor) : call->argument, &error);
    if (subject) {
        show_profile(call, subject);
        character_end_visit(call->world, subject);
    } else if (playing) {
        show_profile(call, playing);
    } else {
        notify(call->actor, "$1", error.text);
    }
}

const Command command_finger = {
    .name = "finger",
    .alias = "whois",
    .usage = "NAME",
    .summary = N_("Learn about a player, and when they were last here."),
    .run = finger,
    .while_asleep = true,
};

static void list_ignored(const Call *call) {
    Phrases names = {0};
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(call->actor->being.character->ignored, name, value) {
        buffer_add(phrases_next(&names), name);
    }
    notify(call->actor,
           names.count > 0 ? N_("You are ignoring $1.") : N_("You are ignoring nobody."), &names);
}

static void ignore(const Call *call) {
    const json_t *ignored = call->actor->being.character->ignored;
    Name name;
    Error error;
    if (!*call->argument) {
        list_ignored(call);
    } else if (!name_parse(call->argument, &name, &error)) {
        notify(call->actor, "$1", error.text);
    } else if (json_object_get(ignored, name.text)) {
        character_set_ignored(call->world, call->actor, name.text, false);
        notify(call->actor, "You are listening to $1 again.", name.text);
    } else if (character_is_gone(call->world, name.text) ||
               table_get(&call->world->characters, name.text) == call->actor) {
        notify(call->actor, "There is nobody else called $1.", name.text);
    } else if (json_object_size(ignored) >= IGNORED_LIMIT) {
        notify(call->actor, "You can ignore up to $1 people.", IGNORED_LIMIT);
    } else {
        character_set_ignored(call->world, call->actor, name.text, true);
        notify(call->actor,
               "You are now ignoring $1, unless they are staff. The same again ends it.",
               name.text);
    }
}

const Command command_ignore = {
    .name = "ignore",
    .usage = "[NAME]",
    .summary =
        N_("Shut out a player's words, gestures, mail, trades and challenges, or let them in "
           "again; alone, list whom you ignore."),
    .run = ignore,
    .while_asleep = true,
};
