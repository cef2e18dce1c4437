// Mudlet's mapper takes each direction that is typed for a step, unless a line of the reply is a
// refusal that it knows. The game's own are; where a program or a sanction has the word instead,
// one is added. It is in English, whatever the player reads.
#include "base/text.h"
#include "internal.h"

#include <string.h>

bool mapper_expects_step(const Link *link, const char *line) {
    static const char *const others[] = {"in", "out", "recall", NULL};
    return link->client->telnet.terminal.is_mudlet &&
           !link->character->being.character->editor.writing &&
           (direction_typed(line) != DIRECTION_NONE || text_index(others, line) >= 0);
}

void mapper_hear(Link *link, const char *text) {
    if (link->stepping &&
        (text_starts_with(text, "You can't go") || text_starts_with(text, "You can't move") ||
         strstr(text, " is closed."))) {
        link->stepping = false;
    }
}

void mapper_end_step(Link *link, LocationMark before) {
    if (link->stepping && being_has_stayed(before) && !link_is_busy(link)) {
        output_show(link, "You can't go that way just now.");
    }
    link->stepping = false;
}
