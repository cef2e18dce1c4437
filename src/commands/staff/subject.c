#include "subject.h"

#include "base/text.h"

Entity *subject_find(const Call *call, const char *text) {
    Entity *player = target_player(call->world, text);
    return player && text_equal(entity_name(player), text)
               ? player
               : target_find_one(call->actor, text, SCOPE_NEAR);
}

bool subject_is_in_reach(const Call *call, const Entity *subject) {
    return character_role(subject) <= character_role(call->actor) ||
           notify(call->actor, "%s has a higher role than you.", entity_name(subject));
}
