#include "commands/table.h"
#include "rules/transfer.h"
#include "subject.h"

static void pay_out(const Call *call, Entity *subject, const Money *money) {
    Transfer transfer = {.world = call->world, .actor = call->actor};
    transfer_give_money(&transfer, (Place){.holder = subject}, money);
    if (transfer_finish(&transfer)) {
        message_to_pair(&(Message){"$n grant$(s) $N $m.", .actor = call->actor, .target = subject,
                                   .money = money, .kind = MESSAGE_TELL});
    }
}

static void grant(const Call *call) {
    Buffer name = {0};
    const char *amount = call->argument;
    selector_next(&amount, &name);
    Entity *subject = subject_find(call, name.bytes);
    Money money;
    Error error;
    if (!subject || !subject_is_in_reach(call, subject, REACH_EQUAL)) {
        // The actor has been told.
    } else if (!entity_is_being(subject)) {
        notify(call->actor, "Only a player or a mobile can be granted money.");
    } else if (money_parse(call->world->content, amount, &money, &error)) {
        pay_out(call, subject, &money);
    } else {
        notify(call->actor, "%s.", error.text);
    }
    buffer_free(&name);
}

const Command command_grant = {
    .name = "grant",
    .usage = "NAME AMOUNT CURRENCY",
    .summary = "Make money, in the purse of a player or a mobile.",
    .run = grant,
    .role = ROLE_ADMIN,
};
