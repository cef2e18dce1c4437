#include "base/text.h"
#include "commands/staff/subject.h"
#include "commands/table.h"
#include "content/kinds/item.h"
#include "content/kinds/skill.h"
#include "world/beings/being.h"
#include "world/beings/character.h"
#include "world/items/item.h"
#include "world/message.h"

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
                      entity_name(setting->subject), setting->field, least, most);
    }
    *number = (int32_t)typed;
    return true;
}

static bool set_skill(const Setting *setting) {
    static const char *const choices[] = {"off", "on", NULL};
    const Call *call = setting->call;
    Buffer id = {0};
    const char *choice = setting->value;
    text_next_word(&choice, &id);
    const int known = text_index(choices, choice);
    const Definition *skill =
        known < 0 ? NULL : target_definition(call->world, call->actor, KIND_SKILL, id.bytes);
    buffer_free(&id);
    if (known < 0) {
        return refuse(call->actor, "Usage: set PLAYER skill SKILL on | off");
    }
    if (skill && as_skill(skill)->innate && !known) {
        return refuse(call->actor, "Everyone knows $1; it can't be taken away.", skill->id);
    }
    if (skill) {
        character_set_known(call->world, setting->subject, skill, known);
    }
    return skill != NULL;
}

static bool set_being(const Setting *setting) {
    World *world = setting->call->world;
    const int stat = text_index(variable_names, setting->field);
    const int vital = text_index(vital_names, setting->field);
    int32_t number = 0;
    if (stat >= 0 && stat < STAT_COUNT) {
        const bool good =
            read_number(setting, stat_info[stat].least, stat_info[stat].most, &number);
        if (good) {
            being_set_stat(world, setting->subject, (Stat)stat, number, MARK_NOW);
        }
        return good;
    }
    if (vital >= 0) {
        const bool good =
            read_number(setting, vital == VITAL_HP,
                        being_gauge(world, setting->subject, (Vital)vital).most, &number);
        if (good) {
            being_set_vital(world, setting->subject, (Vital)vital, number, MARK_NOW);
        }
        return good;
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
        const bool good = read_number(setting, 0, EFFECTIVENESS_LIMIT, &number);
        if (good) {
            item_set_effectiveness(world, setting->subject, number);
        }
        return good;
    }
    Error error;
    if (text_equal(setting->field, "owner")) {
        Name name;
        const bool good = name_parse(setting->value, &name, &error);
        if (good) {
            item_set_owner(world, setting->subject, name.text);
        }
        if (!good) {
            return refuse(setting->call->actor, "$1", error.text);
        }
        return true;
    }
    if (!item_set_attribute(world, setting->subject, setting->field, setting->value, &error)) {
        return refuse(setting->call->actor, "$1.", error.text);
    }
    return true;
}

static void set(const Call *call) {
    Buffer name = {0};
    Buffer field = {0};
    Setting setting = {.call = call, .value = call->argument};
    selector_next(&setting.value, &name);
    if (text_next_word(&setting.value, &field) && *setting.value) {
        setting.subject = subject_find(call, name.bytes);
        setting.field = field.bytes;
    } else {
        command_show_usage(call);
    }
    if (setting.subject && subject_is_in_reach(call, setting.subject, REACH_EQUAL) &&
        (is_being(setting.subject) ? set_being(&setting) : set_item(&setting))) {
        notify(call->actor, "$1 now has $2 $3.", entity_name(setting.subject), setting.field,
               setting.value);
    }
    buffer_free(&name);
    buffer_free(&field);
}

const Command command_set = {
    .name = "set",
    .usage = "TARGET FIELD VALUE",
    .summary = N_("Change a player, a mobile or an item."),
    .run = set,
    .role = ROLE_ADMIN,
};
