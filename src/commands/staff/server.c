// Running the server: reloading, stopping, rebooting, and its health.
#include "commands/build/session.h"
#include "commands/table.h"
#include "rules/beings/presence.h"

static void reload(const Call *call) {
    Findings findings = {0};
    Buffer outcome = {0};
    Buffer screen = {0};
    call->host->reload(call->host->context, &findings, &outcome);
    editor_add_findings(&findings, true, &screen);
    notify_screen(call->actor, &screen);
    notify(call->actor, "$1.", arg_taken(&outcome));
    findings_free(&findings);
}

const Command command_reload = {
    .name = "reload",
    .summary = N_("Take up changes to the settings, areas and data, unless they have errors; and a "
                  "renewed certificate."),
    .run = reload,
    .role = ROLE_ADMIN,
};

static void shut_down(const Call *call) {
    call->host->request(call->host->context, REQUEST_STOP);
}

const Command command_shutdown = {
    .name = "shutdown",
    .summary = N_("Stop the server, and disconnect everyone."),
    .run = shut_down,
    .role = ROLE_ADMIN,
    .in_full = true,
};

static void reboot(const Call *call) {
    notify(call->actor, call->host->is_replay
                            ? N_("A replay does not reboot.")
                            : N_("The program must first show that it can open this world."));
    call->host->request(call->host->context, REQUEST_REBOOT);
}

static const char reboot_summary[] =
    N_("Start the program afresh, or a newer one that is in its place. Nobody is disconnected.");

#define REBOOT(word)                                                                 \
    const Command command_##word = {#word, .summary = reboot_summary, .run = reboot, \
                                    .role = ROLE_ADMIN, .in_full = true}

REBOOT(reboot);
REBOOT(copyover);

static void health(const Call *call) {
    Buffer screen = {0};
    call->host->add_health(call->host->context, &screen);
    set_aside_list(call->world, &screen);
    notify_screen(call->actor, &screen);
}

const Command command_health = {
    .name = "health",
    .alias = "uptime",
    .summary = N_("Show the server's figures: players, commands, times, memory and failures."),
    .run = health,
    .role = ROLE_BUILDER,
};

static void reinstate(const Call *call) {
    json_t *set_aside = registry_entries(call->world, REGISTER_SET_ASIDE);
    int64_t number = 0;
    void *entry =
        selector_number(call->argument, &number) && number > 0 ? json_object_iter(set_aside) : NULL;
    while (entry && --number > 0) {
        entry = json_object_iter_next(set_aside, entry);
    }
    if (entry) {
        notify(call->actor, "$1 can run again.", json_object_iter_key(entry));
        registry_put(call->world, REGISTER_SET_ASIDE, json_object_iter_key(entry), NULL);
        presence_after_reload(call->world);
    } else {
        notify(call->actor, "Nothing that is set aside has that number; see 'health'.");
    }
}

const Command command_reinstate = {
    .name = "reinstate",
    .usage = "#N",
    .summary = N_("Let a timer or a program run again that has been set aside. 'health' numbers "
                  "them."),
    .run = reinstate,
    .role = ROLE_ADMIN,
};
