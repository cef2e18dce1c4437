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
typedef struct SetRequest {
    const Call *call;
    Entity *subject;
    const char *field;
    const char *value;
} SetRequest;

static bool read_number(const SetRequest *request, int32_t least, int32_t most, int32_t *number) {
    int64_t typed = 0;
    if (!text_to_integer(request->value, &typed) || typed < least || typed > most) {
        return refuse(request->call->actor, "For $1, $2 must be a whole number from $3 to $4.",
                      arg_name(request->subject), request->field, least, most);
    }
    *number = (int32_t)typed;
    return true;
}

static bool set_skill(const SetRequest *request) {
    const Call *call = request->call;
    const char *choice = request->value;
    const char *id = call_next_word(call, &choice);
    int64_t percent = 100;
    const bool is_percent = text_to_integer(choice, &percent) && percent >= 1 && percent <= 100;
    const bool known = is_percent || text_equal(choice, "on");
    if (!known && !text_equal(choice, "off")) {
        return refuse(call->actor, "Usage: set PLAYER skill SKILL on | off | PERCENT");
    }
    const Definition *skill = target_definition(call->world, call->actor, KIND_SKILL, id);
    if (!skill) {
        return false;
    }
    if (as_skill(skill)->innate && !known) {
        return refuse(call->actor, "Everyone knows $1; it can't be taken away.", skill->id);
    }
    character_set_known(call->world, request->subject, skill, known);
    skill_set_proficiency(call->world, request->subject, skill, (int32_t)percent);
    return true;
}

static bool set_being(const SetRequest *request) {
    World *world = request->call->world;
    const int stat = text_index(variable_names, request->field);
    const int vital = text_index(vital_names, request->field);
    int32_t number = 0;
    if (stat >= 0 && stat < STAT_COUNT) {
        if (!read_number(request, stat_info[stat].least, stat_info[stat].most, &number)) {
            return false;
        }
        being_set_stat(world, request->subject, (Stat)stat, number, MARK_NOW);
        return true;
    }
    if (vital >= 0) {
        if (!read_number(request, vital == VITAL_HP,
                         being_gauge(world, request->subject, (Vital)vital).most, &number)) {
            return false;
        }
        being_set_vital(world, request->subject, (Vital)vital, number, MARK_NOW);
        return true;
    }
    const Kind kind = kind_named(request->field);
    if ((kind == KIND_RACE || kind == KIND_CLASS) && is_character(request->subject)) {
        const Definition *chosen =
            target_definition(world, request->call->actor, kind, request->value);
        if (chosen) {
            character_set_race_or_class(world, request->subject, chosen);
        }
        return chosen != NULL;
    }
    if (text_equal(request->field, "skill") && is_character(request->subject)) {
        return set_skill(request);
    }
    return refuse(request->call->actor, "You can set level, a stat, hp and more; see 'help set'.");
}

static bool set_item(const SetRequest *request) {
    World *world = request->call->world;
    if (text_equal(request->field, "effectiveness")) {
        int32_t number = 0;
        if (!read_number(request, 0, EFFECTIVENESS_LIMIT, &number)) {
            return false;
        }
        item_set_effectiveness(world, request->subject, number);
        return true;
    }
    Error error;
    if (text_equal(request->field, "owner")) {
        Name name;
        if (!account_read_name(request->call->world, request->value, &name, &error)) {
            return refuse(request->call->actor, "$1", error.text);
        }
        item_set_owner(world, request->subject, name.text);
        return true;
    }
    if (!own_attribute_set(world, request->subject, request->subject->definition->area,
                           request->field, request->value, &error)) {
        return refuse(request->call->actor, "$1.", error.text);
    }
    return true;
}

static bool rename_character(const SetRequest *request) {
    const Call *call = request->call;
    const Name former = request->subject->being.character->name;
    Name name;
    Error error;
    if (!name_parse(request->value, &name, &error) ||
        !character_rename(call->world, request->subject, &name, &error)) {
        return refuse(call->actor, "$1", error.text);
    }
    FEATURES_CALL(character_renamed, call->world, request->subject, former.text);
    notify(request->subject, "You are now called $1. Your password is as it was.", name.text);
    return true;
}

// Gives one item or mobile a name or a description of its own, or with "none" takes that away.
static bool restring(const SetRequest *request, bool is_name) {
    enum { NAME_LIMIT = 200 };
    const Call *call = request->call;
    if (is_character(request->subject)) {
        if (!is_name || call->command == &command_restring) {
            return refuse(
                call->actor,
                "That is for an item or a mobile. To rename a player, type 'set OLD name NEW'.");
        }
        return rename_character(request);
    }
    if (is_name && strlen(request->value) > NAME_LIMIT) {
        return refuse(call->actor, "A name is of up to $1 bytes.", NAME_LIMIT);
    }
    Buffer styled = {0};
    styled_add_markup(&styled, request->value);
    const char *text = text_equal(request->value, "none") ? NULL : styled.bytes;
    if (is_name) {
        entity_set_name(call->world, request->subject, text);
    } else {
        entity_set_description(call->world, request->subject, text);
    }
    buffer_free(&styled);
    return true;
}

static bool set_field(const SetRequest *request) {
    const bool is_name = text_equal(request->field, "name");
    if (is_name || text_equal(request->field, "description")) {
        return restring(request, is_name);
    }
    if (request->call->command == &command_restring) {
        command_show_usage(request->call);
        return false;
    }
    return is_being(request->subject) ? set_being(request) : set_item(request);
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
        set_field(&(SetRequest){call, subject, field, value})) {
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
