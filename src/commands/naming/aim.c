#include "commands/naming/aim.h"

#include "commands/naming/anywhere.h"
#include "content/kinds/skill.h"
#include "rules/rooms/draft.h"
#include "world/perception.h"

#include <string.h>

bool aim_is_unusual(const Definition *skill) {
    return as_skill(skill)->on_items.count > 0 || as_skill(skill)->aim >= AIM_FAR;
}

static bool can_be_attacked(const Call *call, const Entity *being) {
    return !attack_objection(call->world, call->actor, being);
}

// Of the mobiles that the words fit, one in the actor's own area comes first.
static Entity *find_mobile_anywhere(const Call *call, const char *words) {
    const Definition *here = call->actor->holder->definition;
    Entity **mobiles = anywhere_find(call->world, KIND_MOBILE, words, false);
    Entity *found = NULL;
    EACH_IN (mobile, mobiles) {
        const Definition *room = (*mobile)->holder->definition;
        const bool better = !found || (rooms_share_area(room, here) &&
                                       !rooms_share_area(found->holder->definition, here));
        if (better && room->instance == here->instance && !draft_hides(call->actor, room) &&
            can_know_of(call->actor, *mobile)) {
            found = *mobile;
        }
    }
    arrfree(mobiles);
    return found;
}

static bool find_far(const Call *call, const char *text, Aiming *aim) {
    Entity *player = target_player(call, text);
    const bool whole = player && text_equal(entity_name(player), text);
    aim->being = whole ? NULL : find_mobile_anywhere(call, text);
    if (!aim->being) {
        aim->being = player;
    }
    if (!aim->being) {
        return refuse(call->actor, "You can sense nobody called '$1'.", arg_clipped(text, 60));
    }
    return true;
}

// "SOMEONE", or "THING [from] SOMEONE".
static bool find_pocket(const Call *call, const char *text, Aiming *aim) {
    const char *from = word_find(text, "from");
    const char *whom = text;
    if (from) {
        aim->words = call_copy_range(call, text, from);
        whom = word_past(from);
    } else if (target_fit(call, text, SCOPE_BEINGS) <= FIT_SHOWN && strchr(text, ' ')) {
        whom = strrchr(text, ' ') + 1;
        aim->words = text_trim(call_copy_range(call, text, whom));
    }
    aim->being = target_find_one(call, whom, SCOPE_BEINGS, can_be_attacked);
    return aim->being != NULL;
}

// A program may well show the words to others.
static bool runs_program(const Skill *skill) {
    EACH (effect, skill->effects) {
        if (effect->code) {
            return true;
        }
    }
    return false;
}

bool aim_find(const Call *call, const Definition *skill, const char *text, Aiming *aim) {
    const Skill *defined = as_skill(skill);
    *aim = (Aiming){0};
    if (defined->aim != AIM_WORDS && (word_after(text, "at") || word_after(text, "on"))) {
        text = text_skip_spaces(strchr(text, ' '));
    }
    if (!*text) {
        return true;
    }
    if (defined->on_items.count > 0 &&
        (defined->effects.count == 0 ||
         target_fit(call, text, SCOPE_ITEMS) > target_fit(call, text, SCOPE_BEINGS))) {
        aim->item = target_find_one(call, text, SCOPE_ITEMS, NULL);
        return aim->item != NULL;
    }
    switch (defined->aim) {
    case AIM_WORDS:
        aim->words = text;
        return !runs_program(defined) || !command_is_muted(call);
    case AIM_FAR:
        return find_far(call, text, aim);
    case AIM_POCKET:
        return find_pocket(call, text, aim);
    default:
        aim->being =
            target_find_one(call, text, SCOPE_BEINGS,
                            defined->aim >= AIM_FOE && defined->aim <= AIM_ROOM ? can_be_attacked
                                                                                : target_is_player);
        return aim->being != NULL;
    }
}
