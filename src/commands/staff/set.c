// Changing the numbers of a being or an item: `set` and `restore`.
#include "base/styled.h"
#include "commands/staff/subject.h"
#include "commands/table.h"
#include "content/kinds/item.h"
#include "content/kinds/skill.h"
#include "features/feature.h"
#include "rules/beings/skill.h"
#include "rules/effects/affect.h"
#include "world/beings/being.h"
#include "world/beings/character.h"
#include "world/items/item.h"
#include "world/items/own_attribute.h"
#include <string.h>

// One use of `set`, taken apart.
typedef struct Setting {
    const Call *call;
    Entity *subject;
    const char *field;
    const char *value;
} Setting;

static bool read_number(const Setting *setting, int32_t least, int32_t most, int32_t *number) {
    int64_t typed = 0;
    if (!text_to_integer(setting->value, &typed) || typed < least || typed > most) {
        return refuse(setting->call->actor, "For $1, $2 must be a whole number from $3 to $4.",
                      arg_name(setting->subject), setting->field, least, most);
    }
    *number = (int32_t)typed;
    return true;
}

static bool set_skill(const Setting *setting) {
    static const char *const choices[] = {"off", "on", NULL};
    const Call *call = setting->call;
    const char *choice = setting->value;
    const char *id = call_next_word(call, &choice);
    int64_t percent = 100;
    const int known = text_to_integer(choice, &percent) && percent >= 1 && percent <= 100
                          ? 1
                          : text_index(choices, choice);
    if (known < 0) {
        return refuse(call->actor, "Usage: set PLAYER skill SKILL on | off | PERCENT");
    }
    const Definition *skill = target_definition(call->world, call->actor, KIND_SKILL, id);
    if (!skill) {
        return false;
    }
    if (as_skill(skill)->innate && !known) {
        return refuse(call->actor, "Everyone knows $1; it can't be taken away.", skill->id);
    }
    character_set_known(call->world, setting->subject, skill, known);
    skill_set_proficiency(call->world, setting->subject, skill, (int32_t)percent);
    return true;
}

static bool set_being(const Setting *setting) {
    World *world = setting->call->world;
    const int stat = text_index(variable_names, setting->field);
    const int vital = text_index(vital_names, setting->field);
    int32_t number = 0;
    if (stat >= 0 && stat < STAT_COUNT) {
        if (!read_number(setting, stat_info[stat].least, stat_info[stat].most, &number)) {
            return false;
        }
        being_set_stat(world, setting->subject, (Stat)stat, number, MARK_NOW);
        return true;
    }
    if (vital >= 0) {
        if (!read_number(setting, vital == VITAL_HP,
                         being_gauge(world, setting->subject, (Vital)vital).most, &number)) {
            return false;
        }
        being_set_vital(world, setting->subject, (Vital)vital, number, MARK_NOW);
        return true;
    }
    const Kind kind = kind_named(setting->field);
    if ((kind == KIND_RACE || kind == KIND_CLASS) && is_character(setting->subject)) {
        const Definition *chosen =
            target_definition(world, setting->call->actor, kind, setting->value);
        if (chosen) {
            character_set_race_or_class(world, setting->subject, chosen);
        }
        return chosen != NULL;
    }
    if (text_equal(setting->field, "skill") && is_character(setting->subject)) {
        return set_skill(setting);
    }
    return refuse(setting->call->actor, "You can set level, a stat, hp and more; see 'help set'.");
}

static bool set_item(const Setting *setting) {
    World *world = setting->call->world;
    if (text_equal(setting->field, "effectiveness")) {
        int32_t number = 0;
        if (!read_number(setting, 0, EFFECTIVENESS_LIMIT, &number)) {
            return false;
        }
        item_set_effectiveness(world, setting->subject, number);
        return true;
    }
    Error error;
    if (text_equal(setting->field, "owner")) {
        Name name;
        if (!account_read_name(setting->call->world, setting->value, &name, &error)) {
            return refuse(setting->call->actor, "$1", error.text);
        }
        item_set_owner(world, setting->subject, name.text);
        return true;
    }
    if (!own_attribute_set(world, setting->subject, setting->subject->definition->area,
                           setting->field, setting->value, &error)) {
        return refuse(setting->call->actor, "$1.", error.text);
    }
    return true;
}

static bool rename_character(const Setting *setting) {
    const Call *call = setting->call;
    const Name former = setting->subject->being.character->name;
    Name name;
    Error error;
    if (!name_parse(setting->value, &name, &error) ||
        !character_rename(call->world, setting->subject, &name, &error)) {
        return refuse(call->actor, "$1", error.text);
    }
    FEATURES_CALL(character_renamed, call->world, setting->subject, former.text);
    notify(setting->subject, "You are now called $1. Your password is as it was.", name.text);
    return true;
}

// Gives one item or mobile a name or a description of its own, or with "none" takes that away.
static bool restring(const Setting *setting, bool is_name) {
    enum { NAME_LIMIT = 200 };
    const Call *call = setting->call;
    if (is_character(setting->subject)) {
        if (!is_name || call->command == &command_restring) {
            return refuse(
                call->actor,
                "That is for an item or a mobile. To rename a player, type 'set OLD name NEW'.");
        }
        return rename_character(setting);
    }
    if (is_name && strlen(setting->value) > NAME_LIMIT) {
        return refuse(call->actor, "A name is of up to $1 bytes.", NAME_LIMIT);
    }
    Buffer styled = {0};
    styled_add_markup(&styled, setting->value);
    const char *text = text_equal(setting->value, "none") ? NULL : styled.bytes;
    if (is_name) {
        entity_set_name(call->world, setting->subject, text);
    } else {
        entity_set_description(call->world, setting->subject, text);
    }
    buffer_free(&styled);
    return true;
}

static bool apply(const Setting *setting) {
    const bool is_name = text_equal(setting->field, "name");
    if (is_name || text_equal(setting->field, "description")) {
        return restring(setting, is_name);
    }
    if (setting->call->command == &command_restring) {
        command_show_usage(setting->call);
        return false;
    }
    return is_being(setting->subject) ? set_being(setting) : set_item(setting);
}

static void set(const Call *call) {
    const char *value = call->argument;
    const char *name = subject_next_name(call, &value);
    const char *field = call_next_word(call, &value);
    if (!*value) {
        command_show_usage(call);
        return;
    }
    Entity *subject = subject_open(call, name);
    if (subject && subject_is_in_reach(call, subject, REACH_EQUAL) &&
        apply(&(Setting){call, subject, field, value})) {
        notify(call->actor, "$1 now has $2 $3.", arg_name(subject), field, value);
    }
    subject_close(call, subject);
}

const Command command_set = {
    .name = "set",
    .usage = "TARGET FIELD VALUE",
    .summary = N_("Change a player, playing or not, a mobile or an item."),
    .run = set,
    .role = ROLE_ADMIN,
};

const Command command_restring = {
    .name = "restring",
    .alias = "string",
    .usage = "TARGET name TEXT | TARGET description TEXT",
    .summary = N_("Give one item or mobile a name or a description of its own; 'none' puts back "
                  "its definition's."),
    .run = set,
    .role = ROLE_ADMIN,
};

static void restore(const Call *call) {
    const char *rest = *call->argument ? call->argument : "me";
    Entity **subjects = subject_take_beings(call, &rest, REACH_EQUAL);
    EACH_IN (subject, subjects) {
        affects_end(call->world, *subject, AFFECTS_HARMFUL);
        being_set_stat(call->world, *subject, STAT_HUNGER, 0, MARK_NOW);
        being_set_stat(call->world, *subject, STAT_THIRST, 0, MARK_NOW);
        for (Vital vital = 0; vital < VITAL_COUNT; vital++) {
            being_set_vital(call->world, *subject, vital, INT32_MAX, MARK_NOW);
        }
        message_to_pair(&(Message){N_("$n restore$(s) $N."), .actor = call->actor,
                                   .target = *subject, .kind = MESSAGE_NOTICE});
    }
    arrfree(subjects);
}

const Command command_restore = {
    .name = "restore",
    .usage = "[NAME | all]",
    .summary = N_("Give someone all their hit points, mana and moves, and end hunger, thirst and "
                  "harmful states."),
    .run = restore,
    .role = ROLE_ADMIN,
};
