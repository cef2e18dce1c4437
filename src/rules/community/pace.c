#include "rules/pace.h"

#include "world/character.h"
#include "world/message.h"

#include <sys/param.h>

bool pace_allows(const World *world, const Entity *character, Pace pace) {
    const CommunityRules *rules = &world->content->rules->community;
    Milliseconds *paid_off = &character->being.character->account->paid_off[pace];
    const Milliseconds next = MAX(*paid_off, world->now) + SECONDS(rules->seconds[pace]);
    const Milliseconds wait = next - world->now - SECONDS(rules->seconds[pace]) * rules->burst;
    if (wait <= 0 || character_role(character) > ROLE_PLAYER) {
        *paid_off = next;
        return true;
    }
    Buffer span = {0};
    clock_add_span(wait, &span);
    notify(character, "That is too many at once, so it was not done. Try again in %s.", span.bytes);
    buffer_free(&span);
    return false;
}
