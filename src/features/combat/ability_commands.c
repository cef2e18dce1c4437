// Spells and techniques.
#include "ability.h"
#include "base/text.h"
#include "commands/command.h"
#include "content/kinds/skill.h"
#include "rules/beings/skill.h"
#include "world/items/holding.h"
#include "world/items/item.h"
#include "world/message.h"

#include <string.h>

static bool identifies(const Definition *skill) {
    EACH (effect, as_skill(skill)->effects) {
        if (effect_type(effect) == &effect_identify) {
            return true;
        }
    }
    return false;
}

// The effect goes through what is carried in order, so the item is brought to the top.
static void use_on_item(const Call *call, const Definition *skill, Entity *item) {
    if (item && !disguise_is_on(item)) {
        notify(call->actor, "You know what that is: $1.", entity_name(item));
    } else if (item) {
        holding_move(call->world, item, (Place){.holder = call->actor});
        ability_use(call->world, call->actor, skill, NULL);
    }
}

// Whether the words fit an item in the scope better than anyone here.
static bool names_item(const Call *call, const char *words, Scope scope) {
    return *words && !text_equal(words, "me") &&
           target_fit(call->actor, words, scope) > target_fit(call->actor, words, SCOPE_BEINGS);
}

static void use_on(const Call *call, const Definition *skill, const char *whom) {
    whom += text_starts_with(whom, "at ") || text_starts_with(whom, "on ") ? strlen("at ") : 0;
    if (identifies(skill) && names_item(call, whom, SCOPE_CARRIED)) {
        use_on_item(call, skill, target_find_one(call->actor, whom, SCOPE_CARRIED));
        return;
    }
    // "whet sword" is done for oneself.
    if (!skill_is_spell(skill) && !ability_is_hostile(skill) && names_item(call, whom, SCOPE_OWN)) {
        whom = "";
    }
    Entity *named = *whom ? target_find_one(call->actor, whom, SCOPE_BEINGS) : NULL;
    if (named || !*whom) {
        ability_use(call->world, call->actor, skill, named);
    }
}

enum { WORD = 1000, KNOWN = 100 };

// How well the text begins with a name: WORD for each word, and 1 more if it is typed whole. `rest`
// is set to what follows.
static int lead_fit(const char *text, const char *name, const char **rest) {
    Buffer typed = {0};
    Buffer word = {0};
    int fit = 0;
    *rest = text;
    while (text_next_word(&text, &typed) && text_next_word(&name, &word) &&
           text_starts_with(word.bytes, typed.bytes)) {
        fit += WORD + text_equal(word.bytes, typed.bytes);
        *rest = text;
    }
    buffer_free(&typed);
    buffer_free(&word);
    return fit;
}

// The spell that takes up most words; then one that the actor knows; then one typed whole.
// Failing all those, a known one by its last word.
static const Definition *spell_leading(const Call *call, const char *text, const char **rest) {
    const Definition *best = NULL;
    int best_fit = 0;
    EACH_IN (skill, content_all(call->world->content, KIND_SKILL)) {
        const char *after = text;
        const char *last = strrchr(as_skill(*skill)->name, ' ');
        const int fit = skill_is_spell(*skill) ? lead_fit(text, as_skill(*skill)->name, &after) : 0;
        const bool known = skill_is_spell(*skill) && skill_is_known(call->actor, *skill);
        const int total =
            fit > 0 ? fit + known * KNOWN : known && last && lead_fit(text, last, &after) > 0;
        if (total > best_fit) {
            best = *skill;
            best_fit = total;
            *rest = after;
        }
    }
    return best;
}

static void cast(const Call *call) {
    char *text = memory_copy_text(call->argument);
    char *name = text + (*text == '\'' || *text == '"');
    char *closing = name > text ? strchr(name, *text) : NULL;
    if (closing) {
        *closing = '\0';
    }
    for (char *mark = NULL; (mark = strchr(name, '_'));) {
        *mark = ' ';
    }
    const char *rest = "";
    const Definition *spell = spell_leading(call, name, &rest);
    if (!spell || (closing && *rest)) {
        notify(call->actor, "You know no such spell; 'spells' lists yours.");
    } else {
        use_on(call, spell, closing ? text_skip_spaces(closing + 1) : rest);
    }
    free(text);
}

const Command command_cast = {
    .name = "cast",
    .usage = "SPELL [TARGET]",
    .summary = N_("Cast a spell, whose name may be cut short or in quotes. Without a target, it is "
                  "for your foe or for yourself."),
    .run = cast,
};

static void use_technique(const Call *call) {
    use_on(call, call->subject, call->argument);
}

const Command command_technique = {
    .usage = "[TARGET]",
    .summary = N_("A technique. Without a target, it is for your foe or for yourself."),
    .run = use_technique,
};
