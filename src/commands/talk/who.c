// What there is in the game as a whole: its players and its areas.
#include "base/styled.h"
#include "commands/table.h"
#include "rules/sight/sight.h"
#include "world/beings/being.h"
#include "world/beings/character.h"

#include <inttypes.h>
#include <string.h>

static int by_name(const void *one, const void *other) {
    return strcmp(entity_name(*(Entity *const *)one), entity_name(*(Entity *const *)other));
}

static void who(const Call *call) {
    Entity **players = target_players(call->world, call->actor);
    ARRAY_SORT(players, by_name);
    Buffer screen = {0};
    EACH_IN (each, players) {
        const Entity *player = *each;
        buffer_printf(&screen, "[%3" PRId32 "] %s", being_stat(call->world, player, STAT_LEVEL),
                      entity_name(player));
        sight_add_title(player, &screen);
        if (character_role(player) != ROLE_PLAYER) {
            buffer_printf(&screen, " (%s)", role_names[character_role(player)]);
        }
        buffer_add(&screen, character_hides_from(player, NULL) ? N_(" (invisible)") : "");
        buffer_add(&screen, character_prefers(player, TOGGLE_AFK) ? N_(" (afk)") : "");
        buffer_add(&screen, player->being.character->listener ? "\n" : N_(" (lost link)\n"));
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
            (!*call->argument || selector_fit_name(call->argument, area->name))) {
            arrput(shown, area);
        }
    }
    ARRAY_SORT(shown, easiest_first);
    Buffer screen = {0};
    EACH_IN (each, shown) {
        const Area *area = *each;
        buffer_printf(&screen, BOLD("%s") "%s%s%s\n", area->name, area->draft ? N_(" (draft)") : "",
                      *area->credits ? N_(", by ") : "", area->credits);
        if (*area->description) {
            buffer_printf(&screen, "  %s\n", area->description);
        }
    }
    buffer_add(&screen, screen.length > 0 ? "" : N_("No area is called that."));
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
            buffer_printf(&screen, "%s  %s: %s\n", heading, area->name, area->credits);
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
