#include "base/text.h"
#include "cli.h"
#include "server/service/signals.h"

static Status reload(const Invocation *call) {
    int64_t server = 0;
    if (arrlenu(call->operands) != 1 || !text_to_integer(call->operands[0], &server) ||
        server < 1 || server > INT32_MAX) {
        return cli_bad_call(call, "the server's process id is needed");
    }
    Error error;
    if (!signals_ask_for_reload((pid_t)server, &error)) {
        return cli_bad_input("%s", error.text);
    }
    puts("Reloaded.");
    return STATUS_DONE;
}

const Subcommand subcommand_reload = {
    .name = "reload",
    .usage = "PID",
    .summary = "Have a running server reload, as SIGHUP does, and fail if that fails.",
    .takes_operands = true,
    .run = reload,
};
