// The kernel's own kinds, effects, entities and commands, listed as a feature lists its own.
#include "buttons.h"
#include "content/kinds/skill.h"
#include "features/feature.h"
#include "rules/beings/deletion.h"
#include "rules/checks/checks.h"
#include "rules/programs/event.h"
#include "rules/programs/program.h"
#include "rules/programs/run.h"
#include "rules/programs/sleeper.h"
#include "world/beings/character.h"
#include "world/beings/permit.h"
#include "world/rooms/calendar.h"
#include "world/rooms/relink.h"
#include "world/storage/census.h"

#include <string.h>

// These four look for words in the content that clash with commands. They only warn, so that a
// command added to the server never keeps an old area from loading.
static void check_verb(const Content *content, const Definition *skill, Findings *findings) {
    const char *word = as_skill(skill)->verb;
    if (command_named(word, ROLE_PLAYER) || command_abbreviated(word, ROLE_PLAYER)) {
        findings_report(findings, SEVERITY_WARNING, skill, "verb",
                        "'%s' is also a command, so one will hide the other", word);
    }
    const Verb *verb = *word ? verb_named(content, word) : NULL;
    const Verb *next =
        verb && verb + 1 < content->verbs + arrlenu(content->verbs) ? verb + 1 : NULL;
    if (next && verb->skill == skill && next->skill && strcmp(word, next->word) == 0) {
        findings_report(findings, SEVERITY_WARNING, skill, "verb",
                        "'%s' is also the verb of %s, which this hides from whoever knows both",
                        word, next->skill->key);
    }
}

static void check_exits(const Content *content, const Definition *room, Findings *findings) {
    (void)content;
    EACH (exit, as_room(room)->exits) {
        const Command *command = command_named(exit->key, ROLE_PLAYER);
        if (exit->direction == DIRECTION_NONE && command && strcmp(command->name, exit->key) == 0) {
            findings_report(findings, SEVERITY_WARNING, room, "exits",
                            "'%s' is also a command, so one will hide the other; 'go %s' "
                            "always takes the exit",
                            exit->key, exit->key);
        }
    }
}

static void check_social(const Content *content, const Definition *social, Findings *findings) {
    const char *word = social->id;
    const Command *command = command_named(word, ROLE_PLAYER);
    const char *meaning = command                     ? command->name
                          : verb_named(content, word) ? word
                                                      : command_abbreviated(word, ROLE_PLAYER);
    if (meaning) {
        findings_report(findings, SEVERITY_WARNING, social, "", "cannot be typed, as '%s' means %s",
                        word, meaning);
    } else if (!*as_social(social)->alone && !*as_social(social)->at &&
               !*as_social(social)->actor_alone && !*as_social(social)->actor_at) {
        findings_report(findings, SEVERITY_WARNING, social, "alone",
                        "does nothing until it has this or `at`");
    }
}

static void check_synonyms(const Content *content, const Definition *rules, Findings *findings) {
    EACH (synonym, ((const Rules *)rules->data)->synonyms) {
        if (!command_named(synonym->command, ROLE_OWNER) &&
            !verb_named(content, synonym->command) &&
            !feature_word_named(content, NULL, synonym->command).command) {
            findings_report(findings, SEVERITY_WARNING, rules, "synonyms",
                            "'%s' stands for '%s', which is no command or channel", synonym->key,
                            synonym->command);
        }
    }
}

static void started(World *world) {
    census_start(world);
    programs_start(world);
}

static void stopping(World *world) {
    event_free_timers(world);
    programs_free(world);
}

static void repeat_question(World *world, Entity *character) {
    if (sleeper_question(world, character)) {
        notify(character, "$1", sleeper_question(world, character));
    }
}

#define X(name) &command_##name,
static const Command *const commands[] = {KERNEL_COMMANDS(X) NULL};
#undef X

const Feature kernel_feature = {
    .name = "kernel",
    .kinds = LIST_OF(KindInfo, &area_kind, &currency_kind, &room_type_kind, &item_type_kind,
                     &mobile_type_kind, &room_kind, &item_kind, &mobile_kind, &skill_kind,
                     &liquid_kind, &pool_kind, &help_kind, &race_kind, &class_kind, &element_kind,
                     &word_list_kind, &state_kind, &social_kind, &library_kind, &rules_kind),
    .effects =
        LIST_OF(const EffectType, &effect_heal, &effect_damage, &effect_mana, &effect_moves,
                &effect_satiate, &effect_quench, &effect_message, &effect_echo, &effect_teach,
                &effect_give, &effect_draw, &effect_teleport, &effect_state, &effect_cure,
                &effect_cleanse, &effect_rout, &effect_recall, &effect_experience, &effect_money,
                &effect_program, &effect_identify, &effect_sound),
    .entity_types =
        LIST_OF(const EntityType, &entity_type_room, &entity_type_door, &entity_type_item,
                &entity_type_mobile, &entity_type_character, &entity_type_chart),
    .components = LIST_OF(const Component, &character_component, &character_stats_component,
                          &mobile_stats_component, &relinks_component),
    .registers = LIST_OF(const Register, &logins_register, &sanctions_register, &set_aside_register,
                         &grants_register, &tickets_register, &closed_register, &variables_register,
                         &sleepers_register, &sources_register, &renames_register,
                         &weather_register, &permits_register, &deleted_register),
    .checks = (const KindCheck[]){{NULL, check_programs},
                                  {NULL, check_weather},
                                  {NULL, check_effect_totals},
                                  {KIND_ROOM, check_room},
                                  {KIND_ROOM, check_spawn_totals},
                                  {KIND_ROOM, check_exits},
                                  {KIND_ROOM, check_spawn_variations},
                                  {KIND_ITEM, check_item},
                                  {KIND_POOL, check_pool},
                                  {KIND_POOL, check_pool_total},
                                  {KIND_SKILL, check_prerequisites},
                                  {KIND_SKILL, check_verb},
                                  {KIND_RACE, check_points},
                                  {KIND_CLASS, check_points},
                                  {KIND_RULES, check_points},
                                  {KIND_RULES, check_synonyms},
                                  {KIND_SOCIAL, check_social},
                                  {0}},
    .commands = commands,
    .api = LIST_OF(const Api, event_api, wait_api, require_api, trace_api, read_api, read_being_api,
                   room_api, naming_api, find_api, variables_api, speech_api, act_api),
    .started = started,
    .stopping = stopping,
    .tick = deletion_expire,
    .content_changed = relinks_refresh,
    .renamed = programs_follow_rename,
    .logged_in = sleepers_notice_login,
    .greet = repeat_question,
    .logged_out = sleepers_notice_logout,
    .add_buttons = commands_add_buttons,
    .witnessed = event_witness,
    .act_line = dispatch_act,
};
