// Quests, and what mobiles say when they are asked.
#include "features/feature.h"

#include "commands.h"
#include "commands/build/editor.h"
#include "progress.h"
#include "quest.h"
#include "rules/checks/checks.h"
#include "rules/programs/run.h"

static void run_quest(const Effect *effect, const EffectContext *context) {
    if (is_character(context->target) &&
        quest_is_open(context->world, context->target, effect->subject)) {
        quest_begin(context->world, context->target, effect->subject);
    }
}

static const EffectType effect_quest = {
    {"quest", offsetof(Effect, subject), VALUE_REFERENCE, .refers = KIND_QUEST,
     .help = N_("Begins a quest, if it can be begun.")},
    .run = run_quest,
};

static int method_quest(lua_State *lua) {
    const Entity *being = handle_being(lua, 1);
    const Definition *subject = handle_definition(lua, 2, KIND_QUEST);
    const QuestProgress entry = quest_progress(being, subject);
    lua_pushstring(lua, entry.active ? "active" : entry.completions > 0 ? "done" : NULL);
    return 1;
}

static const Api quests_api[] = {
    {"quest", API_METHOD, method_quest, "quest: string", "string?",
     "`active` or `done`, if a player has begun that quest.", .takes = KIND_QUEST},
    {0},
};

static void add_being_tag(const World *world, const Entity *viewer, const Entity *being,
                          Buffer *out) {
    const Definition **quests =
        viewer->being.character ? quests_offered(world, viewer, being) : NULL;
    if (quests) {
        sentence_add(out, " {green}(has work for you){/}");
    }
    arrfree(quests);
}

static void add_being_lines(const World *world, const Entity *viewer, const Entity *being,
                            Buffer *out) {
    const Definition **quests = is_character(viewer) ? quests_offered(world, viewer, being) : NULL;
    if (quests) {
        sentence_add(out, "There is work to be had, if you 'ask'.\n");
    } else if (is_mobile(being) && mobile_topics(being->definition)->count > 0) {
        sentence_add(out, "You could 'ask' them things.\n");
    }
    arrfree(quests);
}

EDITOR(qedit, KIND_QUEST, N_("Edit a quest."));

static void add_feats(const Entity *character, Phrases *feats) {
    size_t done = 0;
    EACH_IN (entry, quest_log_of(character)->quests) {
        done += entry->completions > 0;
    }
    sentence_add(phrases_next(feats), "$1 $1(quest|quests) done", done);
}

const Feature quests_feature = {
    .name = "quests",
    .kinds = LIST_OF(KindInfo, &quest_kind),
    .extensions = LIST_OF(Extension, &mobile_topics_extension),
    .components = LIST_OF(const Component, &quest_log_component),
    .commands =
        LIST_OF(const Command, &command_ask, &command_quest, &command_journal, &command_qedit),
    .checks = (const KindCheck[]){{KIND_QUEST, check_prerequisites}, {0}},
    .effects = LIST_OF(const EffectType, &effect_quest),
    .api = LIST_OF(const Api, quests_api),
    .gained_items = quests_count_items,
    .may_happen = quests_allow_event,
    .happened = quests_count_event,
    .add_buttons = quests_add_buttons,
    .add_being_tag = add_being_tag,
    .add_being_lines = add_being_lines,
    .add_feats = add_feats,
};
