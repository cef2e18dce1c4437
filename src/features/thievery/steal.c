#include "steal.h"

#include "base/text.h"
#include "commands/naming/fit.h"
#include "content/kinds/item.h"
#include "rules/effects/effect.h"
#include "rules/items/transfer.h"
#include "world/beings/character.h"
#include "world/items/holding.h"
#include "world/items/item.h"
#include "world/message.h"
#include "world/perception.h"

bool steal_money(World *world, Entity *thief, Entity *victim, int32_t percent) {
    Money share = {0};
    const Money purse = money_spendable(holding_money(victim, COLLECTION_CARRIED));
    EACH (coins, purse) {
        const int64_t amount = (int64_t)((Worth)coins->amount * percent / 100);
        if (!as_currency(coins->currency)->premium && amount > 0) {
            money_add_coins(&share, coins->currency, amount);
        }
    }
    if (share.count == 0 || character_role(victim) > ROLE_PLAYER ||
        !attack_may_rob(world, thief, victim)) {
        return false;
    }
    Transfer transfer = {.world = world};
    transfer_take_money(&transfer, (Place){.holder = victim}, &share);
    transfer_give_money(&transfer, (Place){.holder = thief}, &share);
    if (!transfer_finish(&transfer)) {
        return false;
    }
    message_to(thief, &(Message){N_("You steal $m from $N."), thief, victim, .money = &share});
    return true;
}

static void steal_item(World *world, Entity *thief, Entity *victim, const char *words) {
    Entity **items = seen_items(thief, victim, COLLECTION_CARRIED);
    fit_sort(words, items);
    Entity *item = arrlenu(items) > 0 ? items[0] : NULL;
    arrfree(items);
    if (!item) {
        notify(thief, "You find no '$1' in $2's pockets.", arg_clipped(words, 60),
               arg_name(victim));
        return;
    }
    if (item_has_flag(item, ITEM_NO_DROP)) {
        notify(thief, "You can't prise it away.");
        return;
    }
    Transfer transfer = {.world = world, .actor = thief};
    transfer_move(&transfer, item, (Place){.holder = thief});
    if (transfer_finish(&transfer)) {
        message_to(thief, &(Message){N_("You steal $o from $N."), thief, victim, .item = item});
    }
}

static void run_steal(const Effect *effect, const EffectContext *context) {
    static const char *const money_words[] = {TYPED_("coins"), TYPED_("coin"), TYPED_("money"),
                                              TYPED_("gold"), NULL};
    World *world = context->world;
    const char *words = context->aim.words;
    if (!attack_may_rob(world, context->user, context->target) ||
        character_role(context->target) > ROLE_PLAYER) {
        return;
    }
    if (words && *words && word_index(money_words, words) < 0 &&
        !currency_named(world->content, words)) {
        steal_item(world, context->user, context->target, words);
    } else if (!steal_money(world, context->user, context->target,
                            variables_evaluate(&context->variables, effect->amount, context->random,
                                               0, 100))) {
        notify(context->user, "You get no money from $1.", arg_name(context->target));
    }
}

const EffectType effect_steal = {
    {"steal", offsetof(Effect, amount), VALUE_FORMULA,
     .help = N_("With the aim `pocket`, takes the carried thing that is named, or else this "
                "percentage of the target's money.")},
    .run = run_steal,
    .takes = true,
    .label = N_("steals a thing, or $1% of a purse"),
};
