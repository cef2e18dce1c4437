// The stock world can be finished: every recipe is made, and every quest is in a transcript.
#include "base/file.h"
#include "base/styled.h"
#include "content/skill.h"
#include "rules/crafting/match.h"
#include "unit.h"
#include "world/character.h"
#include "world/holding.h"
#include "world/item.h"

#include <glob.h>
#include <inttypes.h>

// Makes the first item that will do, preferring the very one that is named.
static Entity *supply(World *world, const Ingredient *ingredient, Entity *holder) {
    const Definition *const *items = world->content->existing[KIND_ITEM];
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

static void make(Stage *stage, Entity *crafter, const Definition *definition) {
    World *world = stage->game.world;
    const Recipe *recipe = as_recipe(definition);
    Buffer line = {0};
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
    play(stage, "Ana", "set me level 20");
    const char *reply = play(stage, "Ana", line.bytes);
    EACH (product, recipe->success) {
        int32_t made = 0;
        EACH_ITEM(item, crafter) {
            made += item->definition == product->item && item->item.owner;
        }
        ck_assert_msg(made >= product->count, "%s: %s", definition->key, reply);
    }
    clear_out(world, crafter);
    clear_out(world, crafter->holder);
    buffer_free(&line);
}

START_TEST(every_recipe_is_made_by_level_20_from_what_it_names) {
    Stage stage = stock_stage();
    Entity *ana = character_named(&stage, "Ana");
    World *world = stage.game.world;
    account_set_role(world, ana->being.character->account, ROLE_ADMIN);
    play(&stage, "Ana", "goto kilnford:bedroom");
    play(&stage, "Ana", "set me str 100");
    play(&stage, "Ana", "grant me 100 gold");
    clear_out(world, ana->holder);
    EACH_IN (skill, world->content->existing[KIND_SKILL]) {
        character_set_known(world, ana, *skill, skill_is_craft(*skill));
    }
    EACH_IN (recipe, world->content->existing[KIND_RECIPE]) {
        EACH (skill, as_recipe(*recipe)->further_skills) {
            character_set_known(world, ana, *skill, true);
        }
        const CategoryPath categories = category_path(as_recipe(*recipe)->category);
        EACH (category, categories) {
            character_set_known(world, ana, *category, true);
        }
        character_set_known(world, ana, *recipe, true);
        make(&stage, ana, *recipe);
    }
    ck_assert_uint_ge(arrlenu(world->content->existing[KIND_RECIPE]), 100);
    stage_free(&stage);
}
END_TEST

START_TEST(every_quest_is_completed_in_a_transcript) {
    Stage stage = stock_stage();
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
    character_named(&stage, "Ana");
    EACH_IN (quest, stage.game.world->content->existing[KIND_QUEST]) {
        Buffer line = {0};
        buffer_add(&line, "< You have completed ");
        styled_add_plain(&line, as_quest(*quest)->name);
        ck_assert_msg(strstr(buffer_text(&transcripts), buffer_text(&line)),
                      "no transcript has: %s", line.bytes);
        buffer_free(&line);
    }
    ck_assert_uint_ge(arrlenu(stage.game.world->content->existing[KIND_QUEST]), 15);
    globfree(&paths);
    buffer_free(&transcripts);
    stage_free(&stage);
}
END_TEST

void stock_tests(TCase *tests) {
    tcase_add_test(tests, every_recipe_is_made_by_level_20_from_what_it_names);
    tcase_add_test(tests, every_quest_is_completed_in_a_transcript);
}
