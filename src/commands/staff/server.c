// Running the game itself.
#include "base/log.h"
#include "base/text.h"
#include "commands/build/desk.h"
#include "rules/presence.h"

static void reload(const Call *call) {
    Findings findings = {0};
    const bool reloaded = call->host->reload(call->host->context, &findings);
    Buffer screen = {0};
    desk_add_findings(&findings, &screen);
    buffer_add(&screen, reloaded ? "The areas and data are reloaded."
                                 : "Nothing was reloaded; the game goes on as it was.");
    notify_screen(call->actor, &screen);
    findings_free(&findings);
}

const Command command_reload = {
    .name = "reload",
    .summary = "Take up changes to the area and data files. If they have errors, nothing changes.",
    .run = reload,
    .role = ROLE_ADMIN,
};

static void shut_down(const Call *call) {
    log_write(LOG_INFO, "%s is shutting the game down", entity_name(call->actor));
    call->host->shut_down(call->host->context);
}

const Command command_shutdown = {
    .name = "shutdown",
    .summary = "Stop the server.",
    .run = shut_down,
    .role = ROLE_ADMIN,
    .in_full = true,
};

// An owner may give any role. Others may give only lower roles than their own, to those who have
// one.
static void change_role(const Call *call, Account *account, const Name *name, Role role) {
    const Role own = character_role(call->actor);
    if (account == call->actor->being.character->account) {
        notify(call->actor, "You can't change your own role.");
    } else if (own != ROLE_OWNER && (role >= own || account->role >= own)) {
        notify(call->actor, "You can only give and take roles below your own.");
    } else {
        account_set_role(call->world, account, role);
        log_write(LOG_INFO, "%s gave %s the role %s", entity_name(call->actor), name->text,
                  role_names[role]);
        notify(call->actor, "%s now has the role %s.", name->text, role_names[role]);
        presence_settle(call->world, NULL);
        const Entity *player = table_get(&call->world->characters, name->text);
        if (player) {
            notify(player, "%s has given you the role %s.", entity_name(call->actor),
                   role_names[role]);
        }
    }
}

static void role(const Call *call) {
    Buffer typed = {0};
    const char *rest = call->argument;
    text_next_word(&rest, &typed);
    const int wanted = text_index(role_names, rest);
    Name name;
    Error error;
    Account *account = NULL;
    if (wanted < 0) {
        command_show_usage(call);
    } else if (!name_parse(typed.bytes, &name, &error) ||
               !account_open(call->world, &name, &account, &error)) {
        notify(call->actor, "%s", error.text);
    } else if (!account) {
        notify(call->actor, "Nobody is called %s.", name.text);
    } else {
        change_role(call, account, &name, (Role)wanted);
    }
    account_close(call->world, account);
    buffer_free(&typed);
}

const Command command_role = {
    .name = "role",
    .usage = "NAME player | builder | admin | owner",
    .summary = "Set the role of someone's account, whether or not they are playing.",
    .run = role,
    .role = ROLE_ADMIN,
};
