// `mudkiln account`: adding an account or changing its password, with the server stopped.
#include "base/text.h"
#include "cli.h"

#include <string.h>
#include <termios.h>
#include <unistd.h>

// At a terminal, the password is asked for and is not shown.
static void read_secret_line(char line[BUFSIZ]) {
    struct termios shown;
    const bool terminal = tcgetattr(STDIN_FILENO, &shown) == 0;
    if (terminal) {
        struct termios hidden = shown;
        hidden.c_lflag = (hidden.c_lflag & ~(tcflag_t)ECHO) | ECHONL;
        tcsetattr(STDIN_FILENO, TCSAFLUSH, &hidden);
        fputs("Password: ", stderr);
    }
    if (!fgets(line, BUFSIZ, stdin)) {
        *line = '\0';
    }
    if (terminal) {
        tcsetattr(STDIN_FILENO, TCSAFLUSH, &shown);
    }
}

// The line is cleaned as one typed at the login prompt is, or it could never be typed there.
static bool hash_typed_password(PasswordHash *hash, Error *error) {
    char line[BUFSIZ];
    read_secret_line(line);
    Buffer printable = {0};
    text_add_printable(&printable, line);
    const char *password = printable.bytes ? text_trim(printable.bytes) : "";
    PasswordJob job = {0};
    if (!text_is_valid(line)) {
        error_set(error, "A password must be UTF-8.");
    } else if (password_is_acceptable(password, error)) {
        snprintf(job.password, sizeof job.password, "%s", password);
        password_job_run(&job);
        if (!job.succeeded) {
            error_set(error, "there is not enough memory to hash the password");
        }
    }
    *hash = job.hash;
    buffer_free(&printable);
    return job.succeeded;
}

static bool change_account(const Invocation *call, bool adding, Name name, World *world,
                           Error *error) {
    Account *account = NULL;
    if (adding && !account_name_is_free(world, &name, error)) {
        return false;
    }
    if (!adding && !account_open(world, &name, &account, error)) {
        return false;
    }
    if (!adding && !account) {
        return error_set(error, "Nobody is called %s.", name.text);
    }
    PasswordHash hash;
    if (!hash_typed_password(&hash, error)) {
        return false;
    }
    if (adding && !(account = account_create(world, &name, &hash, error))) {
        return false;
    }
    account_set_password(world, account, &hash);
    if (call->flags & FLAG_ROLE) {
        account_set_role(world, account, call->role);
    }
    return true;
}

static Status account(const Invocation *call) {
    const char *path = call->settings.db;
    const char *verb = arrlenu(call->operands) == 2 ? call->operands[0] : "";
    const bool adding = strcmp(verb, "add") == 0;
    if (!adding && strcmp(verb, "passwd") != 0) {
        return cli_bad_call(call, "expected 'add NAME' or 'passwd NAME'");
    }
    if (!call->names_db) {
        return cli_bad_call(call, "--db is needed");
    }
    Name name;
    Error error;
    if (!name_parse(call->operands[1], &name, &error)) {
        return cli_bad_input("%s", error.text);
    }
    if (!adding && access(path, F_OK) != 0) {
        return cli_bad_input("%s: there is no such database", path);
    }
    Store *store = store_open(path, DURABILITY_POWER, &error);
    if (!store) {
        return cli_bad_input("%s: %s", path, error.text);
    }
    Content *content = content_new();
    World *world = world_new(content, store_archive(store), 0, clock_date());
    const bool done = store_load_world(store, world, &error) &&
                      change_account(call, adding, name, world, &error) &&
                      store_commit(store, world, &error);
    world_free(world);
    content_free(content);
    store_close(store);
    if (done) {
        printf(adding ? "The account %s is added.\n" : "The password of %s is changed.\n",
               name.text);
    }
    return cli_finish(done, &error);
}

const Subcommand subcommand_account = {
    .name = "account",
    .usage = "add|passwd NAME --db FILE | --config FILE [--role player|builder|admin|owner]",
    .summary = "Add an account, or give one a new password.\n"
               "The password is read from standard input. The server must not be running.",
    .flags = FLAG_DB | FLAG_CONFIG | FLAG_ROLE,
    .takes_operands = true,
    .run = account,
};
