#include "base/styled.h"
#include "commands/table.h"
#include "content/recipe.h"
#include "rules/carrying.h"
#include "rules/skill.h"
#include "world/being.h"

#include <inttypes.h>

static void add_skills(const Call *call, Buffer *screen) {
    size_t count = 0;
    EACH_IN (skill, call->world->content->existing[KIND_SKILL]) {
        if (skill_is_known(call->actor, *skill)) {
            buffer_printf(screen, "%s%s %" PRId32, count++ == 0 ? "Skills: " : ", ",
                          as_skill(*skill)->name,
                          skill_effectiveness(call->world, call->actor, *skill));
        }
    }
}

static void score(const Call *call) {
    World *world = call->world;
    const Entity *actor = call->actor;
    Buffer screen = {0};
    buffer_printf(
        &screen, BOLD("%s") ", level %" PRId32 " %s\nHit points: %" PRId32 "/%" PRId32 "\n",
        entity_name(actor), being_stat(actor, STAT_LEVEL), role_names[character_role(actor)],
        being_hp(world, actor), being_max_hp(world, actor));
    buffer_printf(
        &screen,
        "Str %" PRId32 ", Int %" PRId32 ", Wis %" PRId32 ", Dex %" PRId32 ", Con %" PRId32 "\n",
        being_stat(actor, STAT_STR), being_stat(actor, STAT_INT), being_stat(actor, STAT_WIS),
        being_stat(actor, STAT_DEX), being_stat(actor, STAT_CON));
    buffer_printf(&screen, "Load: %" PRId64 "/%" PRId64 "\n", carrying_load(actor),
                  carrying_limit(world, actor));
    add_skills(call, &screen);
    notify_screen(actor, &screen);
}

const Command command_score = {
    .name = "score",
    .summary = "Show your level, health, stats, and effectiveness in each skill.",
    .run = score,
};
