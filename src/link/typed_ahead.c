// Passwords that are typed or pasted ahead of their questions. If the questions are then not asked,
// as after a wrong password, those lines must not be run as commands, where others could see them.
//
// Those that have arrived are dropped. Any more may be on their way, so for a short while a line is
// left out if it could be one. After that, and until the player types a command, so is a long
// enough line that the game does not know: it may be another try.
#include "internal.h"

#include <sodium.h>
#include <string.h>

#define SUSPECT_FOR SECONDS(10)

void typed_ahead_forget(Link *link) {
    if (link->password_repeated) {
        sodium_memzero(link->password_repeated, strlen(link->password_repeated));
        free(link->password_repeated);
    }
    link->password_repeated = NULL;
    link->passwords_due = 0;
}

// Counts a line as a password. The last of several repeats the one before, so that one is kept.
static void note_line(Link *link, const char *line) {
    const int due = link->passwords_due - 1;
    typed_ahead_forget(link);
    link->passwords_due = due;
    link->password_repeated = due == 1 ? memory_copy_text(line) : NULL;
}

void typed_ahead_expect(Link *link, int count) {
    typed_ahead_forget(link);
    link->passwords_due = count;
    link->may_type_password = true;
    link->passwords_until = link->world->now + SUSPECT_FOR;
    Buffer dropped = lines_take_typed(&link->client->lines);
    for (size_t at = 0; at < dropped.length; at += strlen(dropped.bytes + at) + 1) {
        note_line(link, dropped.bytes + at);
    }
    if (dropped.length > 0) {
        link_tell(link, N_("What you typed ahead is left out, in case it had a password in it."));
    }
    buffer_free(&dropped);
}

bool typed_ahead_takes(Link *link, const char *line) {
    const bool suspect = link->passwords_due > 0 && link->world->now < link->passwords_until &&
                         (link->password_repeated ? strcmp(line, link->password_repeated) == 0
                                                  : strlen(line) >= PASSWORD_SHORTEST &&
                                                        !dispatch_is_plainly_command(line));
    if (suspect) {
        note_line(link, line);
    } else {
        typed_ahead_forget(link);
        link->may_type_password =
            link->may_type_password && !dispatch_knows(link->world, link->character, line);
    }
    return suspect || (link->may_type_password && strlen(line) >= PASSWORD_SHORTEST);
}
