// The stock world can be finished: every recipe is made, and every quest is in a transcript.
#include "base/file.h"
#include "base/styled.h"
#include "content/kinds/skill.h"
#include "features/crafting/match.h"
#include "features/crafting/work.h"
#include "features/quests/fields.h"
#include "unit.h"
#include "world/beings/character.h"
#include "world/items/holding.h"
#include "world/items/item.h"

#include <glob.h>
#include <inttypes.h>

// Makes the first item that will do, preferring the very one that is named.
static Entity *supply(World *world, const Ingredient *ingredient, Entity *holder) {
    const Definition *const *items = content_all(world->content, KIND_ITEM);
    for (size_t i = 0; i <= arrlenu(items); i++) {
        const Definition *item = i == 0 ? ingredient->wanted : items[i - 1];
        if (item->kind != KIND_ITEM || !definition_is(item, ingredient->wanted)) {
            continue;
        }
        Entity *made = holding_make(world, item, (Place){.holder = holder});
        if (item_effectiveness(made) < ingredient->effectiveness) {
            item_set_effectiveness(world, made, ingredient->effectiveness);
        }
        if (ingredient_accepts(ingredient, made)) {
            return made;
        }
        entity_destroy(world, made);
    }
    ck_abort_msg("nothing will do for %s", ingredient->wanted->key);
}

static void clear_out(World *world, const Entity *holder) {
    for (Entity *item = NULL; (item = holding_next(holder, NULL));) {
        entity_destroy(world, item);
    }
}

static void make(Replay *replay, Entity *crafter, const Definition *definition) {
    World *world = replay->game.world;
    const Recipe *recipe = as_recipe(definition);
    Buffer line = {0};
    Error error;
    buffer_add(&line, as_skill(recipe->skill)->verb);
    for (Use use = 0; use < USE_COUNT; use++) {
        EACH (ingredient, recipe->ingredients[use]) {
            for (int32_t i = 0; i < ingredient->count; i++) {
                buffer_printf(&line, " #%" PRIu64, supply(world, ingredient, crafter)->id);
            }
        }
    }
    EACH (station, recipe->stations) {
        supply(world, station, crafter->holder);
    }
    ck_assert(replay_wait(
        replay, work_free_at(&(Work){world, .crafter = crafter}) > world->now ? SECONDS(600) : 0,
        &error));
    play(replay, "Ana", "set me level 30");
    play(replay, "Ana", "restore me");
    char *reply = memory_copy_text(play(replay, "Ana", line.bytes));
    if (recipe->takes > 0) {
        ck_assert(replay_wait(replay, SECONDS(recipe->takes), &error));
        play(replay, "Ana", "collect");
    }
    EACH (product, recipe->success) {
        int32_t made = 0;
        EACH_ITEM (item, crafter) {
            made += item->definition == product->item && item->item.owner;
        }
        ck_assert_msg(made >= product->count, "%s: %s", definition->key, reply);
    }
    clear_out(world, crafter);
    clear_out(world, crafter->holder);
    buffer_free(&line);
    free(reply);
}

START_TEST(every_recipe_is_made_by_level_30_from_what_it_names) {
    Replay replay = stock_replay();
    Entity *ana = character_named(&replay, "Ana");
    World *world = replay.game.world;
    account_set_role(world, ana->being.character->account, ROLE_ADMIN);
    play(&replay, "Ana", "goto kilnford:bedroom");
    play(&replay, "Ana", "set me str 100");
    play(&replay, "Ana", "grant me 100 gold");
    clear_out(world, ana->holder);
    EACH_IN (skill, content_all(world->content, KIND_SKILL)) {
        character_set_known(world, ana, *skill, skill_is_craft(*skill));
    }
    EACH_IN (recipe, content_all(world->content, KIND_RECIPE)) {
        EACH (skill, as_recipe(*recipe)->further_skills) {
            character_set_known(world, ana, *skill, true);
        }
        const CategoryPath categories = category_path(as_recipe(*recipe)->category);
        EACH (category, categories) {
            character_set_known(world, ana, *category, true);
        }
        character_set_known(world, ana, *recipe, true);
        make(&replay, ana, *recipe);
    }
    ck_assert_uint_ge(arrlenu(content_all(world->content, KIND_RECIPE)), 100);
    replay_free(&replay);
}
END_TEST

START_TEST(every_quest_is_completed_in_a_transcript) {
    Replay replay = stock_replay();
    Buffer transcripts = {0};
    glob_t paths;
    Error error;
    ck_assert_int_eq(glob("tests/transcripts/*.txt", 0, NULL, &paths), 0);
    EACH_OF (path, paths.gl_pathv, paths.gl_pathc) {
        Buffer text = {0};
        ck_assert(file_read(*path, &text, &error));
        buffer_add(&transcripts, buffer_text(&text));
        buffer_free(&text);
    }
    character_named(&replay, "Ana");
    EACH_IN (quest, content_all(replay.game.world->content, KIND_QUEST)) {
        Buffer line = {0};
        buffer_add(&line, "< You have completed ");
        styled_add_plain(&line, as_quest(*quest)->name);
        ck_assert_msg(strstr(buffer_text(&transcripts), buffer_text(&line)),
                      "no transcript has: %s", line.bytes);
        buffer_free(&line);
    }
    ck_assert_uint_ge(arrlenu(content_all(replay.game.world->content, KIND_QUEST)), 15);
    globfree(&paths);
    buffer_free(&transcripts);
    replay_free(&replay);
}
END_TEST

void stock_tests(TCase *tests) {
    tcase_add_test(tests, every_recipe_is_made_by_level_30_from_what_it_names);
    tcase_add_test(tests, every_quest_is_completed_in_a_transcript);
}
