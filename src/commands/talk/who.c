// Who and what is in the game: its players, present or not, and its areas; and ignoring a player.
#include "base/styled.h"
#include "commands/naming/pronoun.h"
#include "features/feature.h"
#include "rules/beings/spam_limit.h"
#include "rules/sight/sight.h"
#include "world/beings/being.h"
#include "world/beings/character.h"
#include "world/beings/traits.h"
#include "world/perception.h"

#include <inttypes.h>
#include <string.h>

static int by_name(const void *one, const void *other) {
    return strcmp(entity_name(*(Entity *const *)one), entity_name(*(Entity *const *)other));
}

static void who(const Call *call) {
    Entity **players = target_players(call);
    ARRAY_SORT(players, by_name);
    Buffer screen = {0};
    EACH_IN (each, players) {
        const Entity *player = *each;
        buffer_printf(&screen, "[%3" PRId32 "] %s", being_stat(call->world, player, STAT_LEVEL),
                      entity_name(player));
        sight_add_title(player, &screen);
        FEATURES_CALL(add_who_tag, call->world, player, &screen);
        sight_add_role(player, &screen);
        sight_add_aura(call->actor, player, &screen);
        buffer_add(&screen, character_prefers(player, TOGGLE_AFK) ? translate(" (afk)") : "");
        buffer_add(&screen, player->being.character->listener ? "\n" : translate(" (lost link)\n"));
    }
    sentence_add(&screen, "$1 $1(player is|players are) in the game.", arrlenu(players));
    notify_screen(call->actor, &screen);
    arrfree(players);
}

const Command command_who = {
    .name = "who",
    .summary = N_("List who is playing, with their levels."),
    .run = who,
    .while_asleep = true,
};

// An account goes by its first name, though that character may have been renamed.
static void add_present_name(World *world, const char *name, Buffer *out) {
    Entity *character = character_visit(world, name, &(Error){{0}});
    buffer_add(out, character ? entity_name(character) : name);
    if (character) {
        character_end_visit(world, character);
    }
}

static void wizlist(const Call *call) {
    if (is_character(call->actor) && !spam_limit_allows(call->world, call->actor, SPAM_TALK)) {
        return;
    }
    const Archive *archive = &call->world->archive;
    json_t *roles = json_object();
    Error error;
    Buffer screen = {0};
    const bool read = archive->read_staff(archive->context, roles, &error);
    for (Role role = ROLE_OWNER; read && role > ROLE_PLAYER; role--) {
        Phrases names = {0};
        const char *name = NULL;
        json_t *own = NULL;
        json_object_foreach(roles, name, own) {
            if (text_equal(json_string_value(own), role_names[role])) {
                add_present_name(call->world, name, phrases_next(&names));
            }
        }
        if (names.count > 0) {
            sentence_add(&screen,
                         role == ROLE_OWNER   ? N_("$1(Owner|Owners): $1\n")
                         : role == ROLE_ADMIN ? N_("$1(Admin|Admins): $1\n")
                                              : N_("$1(Builder|Builders): $1\n"),
                         &names);
        }
    }
    sentence_add(&screen, !read               ? N_("The list can't be read just now.")
                          : screen.length > 0 ? ""
                                              : N_("This game has no staff yet."));
    notify_screen(call->actor, &screen);
    json_decref(roles);
}

const Command command_wizlist = {
    .name = "wizlist",
    .alias = "immlist",
    .summary = N_("List the staff, whether or not they are playing."),
    .run = wizlist,
    .while_asleep = true,
};

static int easiest_first(const void *one, const void *other) {
    const Area *a = *(const Area *const *)one;
    const Area *b = *(const Area *const *)other;
    return a->level != b->level ? a->level - b->level : strcmp(a->name, b->name);
}

static void areas(const Call *call) {
    const Area **shown = NULL;
    EACH_IN (each, content_all(call->world->content, KIND_AREA)) {
        const Area *area = as_area(*each);
        if ((!area->draft || character_role(call->actor) != ROLE_PLAYER) &&
            (!*call->argument || fit_name(call->argument, area->name))) {
            arrput(shown, area);
        }
    }
    ARRAY_SORT(shown, easiest_first);
    Buffer screen = {0};
    EACH_IN (each, shown) {
        const Area *area = *each;
        sentence_add(&screen, *area->credits ? N_("{bold}$1{/}$2, by $3\n") : "{bold}$1{/}$2\n",
                     area->name, area->draft ? N_(" (draft)") : "", area->credits);
        if (*area->description) {
            buffer_printf(&screen, "  %s\n", translate(area->description));
        }
    }
    buffer_add(&screen, screen.length > 0 ? "" : translate("No area is called that."));
    notify_screen(call->actor, &screen);
    arrfree(shown);
}

const Command command_areas = {
    .name = "areas",
    .usage = "[NAME]",
    .summary = N_("List the areas of the world, easiest first, and who made them."),
    .run = areas,
    .while_asleep = true,
};

static void credits(const Call *call) {
    const Content *content = call->world->content;
    Buffer screen = {0};
    sentence_add(&screen, "$1$2This game runs on Mudkiln, which is under the MIT licence.\n",
                 content->rules->credits, *content->rules->credits ? "\n\n" : "");
    notices_add(content, &screen);
    const char *heading = N_("\nThe areas are by:\n");
    EACH_IN (each, content_all(content, KIND_AREA)) {
        const Area *area = as_area(*each);
        if (*area->credits && !area->draft) {
            buffer_printf(&screen, "%s  %s: %s\n", translate(heading), translate(area->name),
                          area->credits);
            heading = "";
        }
    }
    notify_screen(call->actor, &screen);
}

const Command command_credits = {
    .name = "credits",
    .summary = N_("Show who made this game, and what its areas' licences ask to have said."),
    .run = credits,
    .while_asleep = true,
};

enum { IGNORED_LIMIT = 100 };

static void show_profile(const Call *call, const Entity *subject) {
    const Character *character = subject->being.character;
    Buffer screen = {0};
    buffer_printf(&screen, BOLD("%s"), entity_name(subject));
    sight_add_title(subject, &screen);
    Phrases feats = {0};
    FEATURES_CALL(add_feats, subject, &feats);
    sentence_add(&screen, feats.count > 0 ? N_("\nLevel $1, with $2.\n") : N_("\nLevel $1.\n"),
                 arg_rank(call->world, subject), &feats);
    FEATURES_CALL(add_profile, subject, &screen);
    if (subject->listed && can_know_of(call->actor, subject)) {
        sentence_add(&screen, "Playing now.\n");
    } else if (character->seen_at) {
        sentence_add(&screen, "Last here $1.\n", arg_age(call->world->now - character->seen_at));
    }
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
    const bool oneself = pronoun_is_self(call->argument);
    const Entity *playing = target_player(call, call->argument);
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
    } else if (!account_read_name(call->world, call->argument, &name, &error)) {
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
