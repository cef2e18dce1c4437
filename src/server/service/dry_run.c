#include "dry_run.h"

#include "base/array.h"
#include "base/text.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SILENCE_SECONDS = 120, OUTPUT_KEPT = 2048 };

static void on_output(int pipe, short events, void *context) {
    DryRun *dry_run = context;
    Buffer *text = &dry_run->text;
    char bytes[OUTPUT_KEPT];
    const ssize_t length = events & EV_READ ? read(pipe, bytes, sizeof bytes) : 0;
    if (length > 0) {
        buffer_append(text, bytes, (size_t)length);
        buffer_consume(text, text->length > OUTPUT_KEPT ? text->length - OUTPUT_KEPT : 0);
        return;
    }
    if (!(events & EV_READ)) {
        buffer_add(text, "\nit has said nothing for two minutes");
    }
    event_del(dry_run->output);
    dry_run->over = true;
}

bool dry_run_start(DryRun *dry_run, struct event_base *base, char *const *arguments, Error *error) {
    static char flag[] = "--dry-run";
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return error_set(error, "%s", strerror(errno));
    }
    char **all = NULL;
    for (char *const *argument = arguments; *argument; argument++) {
        arrput(all, *argument);
    }
    arrput(all, flag);
    arrput(all, NULL);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
    const int failure = posix_spawnp(&dry_run->child, all[0], &actions, NULL, all, environ);
    posix_spawn_file_actions_destroy(&actions);
    arrfree(all);
    close(ends[1]);
    if (failure) {
        close(ends[0]);
        *dry_run = (DryRun){0};
        return error_set(error, "%s cannot be run: %s", arguments[0], strerror(failure));
    }
    dry_run->output = event_new(base, ends[0], EV_READ | EV_PERSIST, on_output, dry_run);
    event_add(dry_run->output, &(struct timeval){.tv_sec = SILENCE_SECONDS});
    return true;
}

bool dry_run_finish(DryRun *dry_run, Error *error) {
    assert(dry_run->child > 0); // or the signal would go to the whole process group
    kill(dry_run->child, SIGKILL);
    waitpid(dry_run->child, NULL, 0);
    const int pipe = event_get_fd(dry_run->output);
    event_free(dry_run->output);
    close(pipe);
    Buffer *text = &dry_run->text;
    if (text->length > 0 && text->bytes[text->length - 1] == '\n') {
        buffer_truncate(text, text->length - 1);
    }
    const char *newline = strrchr(buffer_text(text), '\n');
    Buffer last = {0};
    text_add_printable(&last, newline ? newline + 1 : buffer_text(text));
    const bool passed = strcmp(buffer_text(&last), DRY_RUN_PASSED) == 0;
    if (!passed) {
        error_set(error, "the program failed its dry run: %.*s",
                  CLIPPED(last.length > 0 ? last.bytes : "it said nothing", 400));
    }
    buffer_free(&last);
    buffer_free(text);
    *dry_run = (DryRun){0};
    return passed;
}
