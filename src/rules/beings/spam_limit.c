#include "rules/beings/spam_limit.h"

#include "world/beings/character.h"
#include "world/message.h"

static void release(World *world, void *account) {
    account_close(world, account);
}

// The account stays in memory while it owes, so that logging out does not clear the debt.
static void charge(World *world, Account *account, SpamKind kind, Milliseconds price) {
    const bool owing = timer_is_set(&account->owing);
    rate_charge(&account->spam[kind], world->now, MICROSECONDS(price));
    const Milliseconds until = world->now + rate_debt(account->spam[kind], world->now);
    account->users += !owing;
    if (!owing || until > account->owing.due) {
        timer_set(world, &account->owing, until, release, account);
    }
}

bool spam_limit_allows(World *world, const Entity *character, SpamKind kind) {
    const CommunityRules *rules = &world->content->rules->community;
    Account *account = character->being.character->account;
    const Milliseconds price = SECONDS(rules->seconds[kind]);
    const Milliseconds wait =
        rate_debt(account->spam[kind], world->now) - price * (rules->burst - 1);
    if (character_role(character) > ROLE_PLAYER) {
        return true;
    }
    if (wait <= 0) {
        charge(world, account, kind, price);
        return true;
    }
    notify(character, "That is too many at once, so it was not done. Try again in $1.",
           arg_span(wait));
    return false;
}
