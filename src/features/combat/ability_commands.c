// `cast`, and the command that every technique's verb runs.
#include "ability.h"
#include "base/text.h"
#include "commands/command.h"
#include "commands/naming/aim.h"
#include "content/kinds/skill.h"
#include "fight.h"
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

// Whether the words fit an item in the scope better than anyone here.
static bool names_item(const Call *call, const char *words, Scope scope) {
    return *words && target_fit(call, words, scope) > target_fit(call, words, SCOPE_BEINGS);
}

static bool is_unidentified(const Call *call, const Entity *item) {
    (void)call;
    return disguise_is_on(item);
}

static void use_on(const Call *call, const Definition *skill, const char *whom) {
    Aiming aim = {0};
    if (aim_is_unusual(skill)) {
        if (!skill_is_known(call->actor, skill) || aim_find(call, skill, whom, &aim)) {
            ability_use(call->world, call->actor, skill, aim);
        }
        return;
    }
    if (word_after(whom, "at") || word_after(whom, "on")) {
        whom = text_skip_spaces(strchr(whom, ' '));
    }
    if (identifies(skill) && names_item(call, whom, SCOPE_CARRIED)) {
        Entity *item = target_find_one(call, whom, SCOPE_CARRIED, is_unidentified);
        if (item && !disguise_is_on(item)) {
            notify(call->actor, "You know what that is: $1.", arg_name(item));
        } else if (item) {
            // The effect goes through what is carried in order, so the item is brought to the top.
            holding_move(call->world, item, (Place){.holder = call->actor});
            ability_use(call->world, call->actor, skill, (Aiming){0});
        }
        return;
    }
    // "whet sword" is done for oneself.
    if (!skill_is_spell(skill) && !ability_is_hostile(skill) && names_item(call, whom, SCOPE_OWN)) {
        whom = "";
    }
    if (aim_find(call, skill, whom, &aim)) {
        ability_use(call->world, call->actor, skill, aim);
    }
}

enum { FIT_PER_WORD = 1000, FIT_IF_KNOWN = 100 };

// Returns how well the text begins with a name: FIT_PER_WORD for each word, and 1 more if it is
// typed whole. `rest` is set to what follows.
static int prefix_fit(const char *text, const char *name, const char **rest) {
    Buffer typed = {0};
    Buffer word = {0};
    int fit = 0;
    *rest = text;
    while (text_next_word(&text, &typed) && text_next_word(&name, &word) &&
           text_begins(word.bytes, typed.bytes)) {
        fit += FIT_PER_WORD + text_equal(word.bytes, typed.bytes);
        *rest = text;
    }
    buffer_free(&typed);
    buffer_free(&word);
    return fit;
}

// Does the same for the better of a name and its translation.
static int name_fit(const char *text, const char *name, const char **rest) {
    const bool translated = prefix_fit(text, translate(name), rest) > prefix_fit(text, name, rest);
    return prefix_fit(text, translated ? translate(name) : name, rest);
}

// Returns the spell that the text begins with: the one that takes up most words; then one that the
// actor knows; then one typed whole. Failing all those, a known spell matches by its last word.
static const Definition *find_spell(const Call *call, const char *text, const char **rest) {
    const Definition *best = NULL;
    int best_fit = 0;
    EACH_IN (skill, content_all(call->world->content, KIND_SKILL)) {
        const char *after = text;
        const char *last = strrchr(translate(as_skill(*skill)->name), ' ');
        const int fit = skill_is_spell(*skill) ? name_fit(text, as_skill(*skill)->name, &after) : 0;
        const bool known = skill_is_spell(*skill) && skill_is_known(call->actor, *skill);
        const int total = fit > 0 ? fit + known * FIT_IF_KNOWN
                                  : known && last && prefix_fit(text, last, &after) > 0;
        if (total > best_fit) {
            best = *skill;
            best_fit = total;
            *rest = after;
        }
    }
    return best;
}

static void cast(const Call *call) {
    Buffer quoted = {0};
    const char *closing = text_read_quoted(call->argument, &quoted);
    char *name = closing ? call_keep(call, &quoted)
                         : call_copy(call, call->argument + strspn(call->argument, "'\""));
    for (char *mark = NULL; (mark = strchr(name, '_'));) {
        *mark = ' ';
    }
    const char *rest = "";
    const Definition *spell = find_spell(call, name, &rest);
    if (!spell || (closing && *rest)) {
        notify(call->actor, "You know no such spell; 'spells' lists yours.");
    } else {
        use_on(call, spell, closing ? text_skip_spaces(closing) : rest);
    }
}

const Command command_cast = {
    .name = "cast",
    .usage = "SPELL [TARGET]",
    .summary = N_("Cast a spell, whose name may be cut short or in quotes. Without a target, it is "
                  "for your foe or for yourself."),
    .run = cast,
    .for_mobiles = true,
    .acting = ACTING_AT_HOME,
};

static void use_technique(const Call *call) {
    use_on(call, call->subject, call->argument);
}

const Command command_technique = {
    .usage = N_("[TARGET]"),
    .summary = N_(
        "A technique. One that takes a target and is given none is for your foe, or for yourself."),
    .run = use_technique,
    .for_mobiles = true,
    .acting = ACTING_AT_HOME,
};
