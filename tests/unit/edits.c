// Random edits. After each, what was worked out bit by bit must be what a fresh build would give;
// and undoing them all must give back the same bytes.
#include "content/files/export.h"
#include "content/kinds/item.h"
#include "features/crafting/recipe_index.h"
#include "unit.h"
#include "world/beings/character.h"

static const char *const ids[] = {"hub",   "rim",   "loft", "rag",   "iron",   "tin",
                                  "sword", "apple", "goat", "metal", "blade",  "herb",
                                  "hinge", "nails", "a",    "b",     "zone:a", "1"};
static const char *const kinds[] = {"room",   "item", "item",  "item_type", "mobile",
                                    "recipe", "pool", "quest", "skill",     "category"};

// Each @ is an id, and each & a kind.
static const char *const lines[] = {
    "edit & @",
    "edit & @",
    "edit & @",
    "edit & create @",
    "edit & create",
    "redit",
    "done",
    "delete",
    "delete & @",
    "rename @",
    "rename & @ @",
    "rename area zone far",
    "rename area far zone",
    "copy @",
    "copy & @ @",
    "dig north",
    "dig hatch @",
    "goto @",
    "east link @",
    "east door",
    "up delete",
    "name the @",
    "type @",
    "type add @",
    "type none",
    "extends @",
    "unset extends",
    "unset type",
    "description A \"@\", \\ {red}and{/} 漢",
    "weight 3",
    "flags add fixed",
    "flags remove fixed",
    "spawns add item @",
    "spawns add mobile @",
    "spawns remove #1",
    "spawns move #1 #2",
    "consumed @",
    "consumed add type @",
    "consumed none",
    "consumed #1 condition length > 1",
    "success 2*@",
    "actions @ give @",
    "actions remove @",
    "declares @ number",
    "attributes length 2.5",
    "attributes sheath @",
    "entries add @",
    "entries add pool @",
    "goals fetch @",
    "requires @",
    "verb @",
    "parent @",
    "immunities add poisoned",
    "programs use self:say('@')",
    "extras @ So.",
    "revert #3",
    "load item @",
};

#define ANY(random, list) (list)[random_between(random, 0, COUNT_OF(list) - 1)]

static Digest exported(const Content *content) {
    Buffer all = {0};
    EACH_IN (area, content_all(content, KIND_AREA)) {
        export_compose(content, *area, NULL, &all);
    }
    export_compose(content, NULL, EXPORT_NEW_DATA, &all);
    export_compose(content, NULL, "data/types.json", &all);
    const Digest digest = digest_of_text(all.bytes);
    buffer_free(&all);
    return digest;
}

// The order, the verbs, and for each definition what it inherits and how many use it.
static char *worked_out(const Content *content) {
    Buffer all = {0};
    EACH_KIND (kind) {
        EACH_IN (each, content_all(content, kind)) {
            const Definition *definition = *each;
            buffer_printf(&all, "%s %u %s %zu %zu", definition->key, definition->depth,
                          definition->parent ? definition->parent->key : "",
                          arrlenu(definition->uses), arrlenu(definition->users));
            if (kind == KIND_ITEM) {
                const Item *item = as_item(definition);
                buffer_printf(&all, " %s %d %u %zu", item->thing.name, item->weight, item->flags,
                              item->actions.count);
                EACH (attribute, item->thing.attributes) {
                    buffer_printf(&all, " %g", attribute->number);
                }
            }
            buffer_add_byte(&all, '\n');
        }
    }
    EACH_IN (verb, content->verbs) {
        buffer_printf(&all, "%s %d\n", verb->word, verb->offers);
    }
    buffer_printf(&all, "%zu", id_table_count(&recipe_index_of(content)->nodes));
    return all.bytes;
}

static void assert_as_if_built_afresh(Content *content, const char *line) {
    Findings findings = {0};
    char *before = worked_out(content);
    content_build(content, &findings);
    char *after = worked_out(content);
    size_t same = 0;
    while (before[same] && before[same] == after[same]) {
        same++;
    }
    ck_assert_msg(findings.counts[SEVERITY_ERROR] == 0, "an error stands after '%s'", line);
    ck_assert_msg(before[same] == after[same], "after '%s': %.80s, not %.80s", line, before + same,
                  after + same);
    findings_free(&findings);
    free(before);
    free(after);
}

static bool edit_at_random(Replay *replay, Random *random) {
    Buffer line = {0};
    for (const char *byte = ANY(random, lines); *byte; byte++) {
        strchr("@&", *byte)
            ? buffer_add(&line, *byte == '@' ? ANY(random, ids) : ANY(random, kinds))
            : buffer_add_byte(&line, *byte);
    }
    const char *reply = play(replay, "Ana", line.bytes);
    const bool saved = strstr(reply, "Saved:") != NULL;
    if ((saved || strstr(reply, "Error:")) && random_between(random, 0, 2) == 0) {
        assert_as_if_built_afresh(replay->game.content, line.bytes);
    }
    buffer_free(&line);
    return saved;
}

static int repeat(Replay *replay, const char *command) {
    int count = 0;
    const char *reply = NULL;
    while (strstr(reply = play(replay, "Ana", command), "Saved:")) {
        count++;
    }
    ASSERT_HAS(reply, "You have nothing to");
    return count;
}

START_TEST(random_edits_all_undone_export_the_same_bytes) {
    Replay replay = replay_of("yard");
    Random random = {(uint64_t)_i};
    Error error;
    const Entity *admin = character_named(&replay, "Ana");
    account_set_role(replay.game.world, admin->being.character->account, ROLE_ADMIN);
    const Digest original = exported(replay.game.content);
    int edits = 0;
    while (edits < 100) {
        edits += edit_at_random(&replay, &random);
    }
    const Digest edited = exported(replay.game.content);
    ck_assert(!digest_equal(&original, &edited));
    ck_assert_msg(replay_verify(&replay, &error) && replay_restart(&replay, &error), "%s",
                  error.text);

    ck_assert_int_eq(repeat(&replay, "undo"), edits);
    const Digest undone = exported(replay.game.content);
    ck_assert_str_eq(undone.hex, original.hex);
    ck_assert_int_eq(repeat(&replay, "redo"), edits);
    const Digest redone = exported(replay.game.content);
    ck_assert_str_eq(redone.hex, edited.hex);
    ck_assert_msg(replay_verify(&replay, &error), "%s", error.text);
    replay_free(&replay);
}

void edits_tests(TCase *tests) {
    tcase_add_loop_test(tests, random_edits_all_undone_export_the_same_bytes, 1, 5);
}
