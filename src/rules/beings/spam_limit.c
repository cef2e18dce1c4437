#include "rules/beings/spam_limit.h"

#include "world/beings/character.h"
#include "world/message.h"

static void release(World *world, void *account) {
    account_close(world, account);
}

bool spam_limit_allows(World *world, const Entity *character, SpamKind kind) {
    if (is_mobile(character) || character_role(character) > ROLE_PLAYER) {
        return true;
    }
    const CommunityRules *rules = &world->content->rules->community;
    Account *account = character->being.character->account;
    Rate *sent = &account->spam[kind];
    const Milliseconds price = SECONDS(rules->seconds[kind]);
    const Milliseconds wait = rate_debt(*sent, world->now) - price * (rules->burst - 1);
    if (wait > 0) {
        return refuse(character, "That is too many at once, so it was not done. Try again in $1.",
                      arg_span(wait));
    }
    rate_charge(sent, world->now, MICROSECONDS(price));

    // The account stays in memory while it owes, so that logging out does not clear the debt.
    const Milliseconds until = world->now + rate_debt(*sent, world->now);
    const bool owing = timer_is_set(&account->spam_timer);
    if (!owing) {
        account->users++;
    }
    if (!owing || until > account->spam_timer.due) {
        timer_set(world, &account->spam_timer, until, release, account);
    }
    return true;
}
