// Granting money, with a reference that is never applied twice.
#include "base/styled.h"
#include "commands/staff/subject.h"
#include "commands/table.h"
#include "rules/items/transfer.h"
#include "world/beings/character.h"
#include "world/storage/report.h"

#include <string.h>

enum { REFERENCE_LIMIT = 100 };

// Gives the money, and writes it in the ledger. `reference` is empty if there is none.
static void pay_out(const Call *call, Entity *subject, const Money *money, const char *reference) {
    Transfer transfer = {.world = call->world, .actor = call->actor};
    transfer_give_money(&transfer, (Place){.holder = subject}, money);
    if (!transfer_finish(&transfer)) {
        return;
    }
    Buffer styled = {0};
    Buffer entry = {0};
    Language *former = language_use(NULL);
    sentence_add(&styled, "$1 to $2", arg_money(money), arg_name(subject));
    language_use(former);
    styled_add_plain(&entry, styled.bytes);
    report_file(call->world, REPORT_GRANT, call->actor, "%s%s%s", entry.bytes,
                *reference ? ", reference " : "", reference);
    if (*reference) {
        registry_write(call->world, REGISTER_GRANTS, reference, json_string(entry.bytes));
    }
    message_to_pair(&(Message){N_("$n grant$(s) $N $m."), .actor = call->actor, .target = subject,
                               .money = money, .kind = MESSAGE_NOTICE});
    buffer_free(&styled);
    buffer_free(&entry);
}

static bool is_unused(const Call *call, const char *reference) {
    json_t *earlier = NULL;
    Error error;
    if (strchr(reference, ' ') || strlen(reference) > REFERENCE_LIMIT) {
        return refuse(call->actor, "A reference is one word, of up to $1 bytes.", REFERENCE_LIMIT);
    }
    if (*reference && !registry_read(call->world, REGISTER_GRANTS, reference, &earlier, &error)) {
        return refuse(call->actor, "The ledger can't be read: $1.", error.text);
    }
    if (earlier) {
        notify(call->actor, "The reference $1 has been applied already: $2. Nothing is granted.",
               reference, json_string_value(earlier));
        json_decref(earlier);
        return false;
    }
    return true;
}

// Grants what `text` says: "AMOUNT CURRENCY [ref REFERENCE]".
static void grant_to(const Call *call, Entity *subject, char *text) {
    const char *reference = "";
    char *marker = strcasestr(text, " ref ");
    if (marker) {
        *marker = '\0';
        reference = text_skip_spaces(marker + strlen(" ref "));
    }
    if (!subject_is_in_reach(call, subject, REACH_EQUAL) || !is_unused(call, reference)) {
        return;
    }
    Money money;
    Error error;
    if (!is_being(subject)) {
        notify(call->actor, "Only a player or a mobile can be granted money.");
    } else if (*reference && subject->being.character && subject->being.character->in_draft) {
        notify(call->actor, "$1 is in a draft area, where the money would stay.",
               arg_name(subject));
    } else if (money_parse(call->world->content, text, &money, &error)) {
        pay_out(call, subject, &money, reference);
    } else {
        notify(call->actor, "$1.", error.text);
    }
}

static void grant(const Call *call) {
    const char *rest = call->argument;
    const char *name = subject_next_name(call, &rest);
    Entity *subject = subject_open(call, name);
    if (subject) {
        grant_to(call, subject, call_copy(call, rest));
    }
    subject_close(call, subject);
}

const Command command_grant = {
    .name = "grant",
    .usage = "NAME AMOUNT CURRENCY [ref REFERENCE]",
    .summary = N_("Make money, in the purse of a mobile or of a player, playing or not. It goes in "
                  "the 'ledger', and one reference is never applied twice."),
    .run = grant,
    .role = ROLE_ADMIN,
};
