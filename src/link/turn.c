// A player's turn: taking one line, and passing it to the login, the pager or the game.
#include "link/gmcp/gmcp.h"

// Runs a line as a command or, with NULL, goes on with the last. Returns how many steps it took.
static int take_command(Link *link, const char *line) {
    Entity *actor = link->character;
    Character *character = actor->being.character;
    output_update_listener(link);
    const size_t start = link->client->staged.length;
    int steps = 0;
    if (line) {
        link->lines_shown = 0;
        link->set->commands++;
        const LocationMark before = being_whereabouts(actor);
        link->stepping = mapper_expects_step(link, line);
        steps = dispatch(link->world, &link->set->host, actor, &link->backlog, line);
        mapper_end_step(link, before);
    } else {
        steps = dispatch_more(link->world, &link->set->host, actor, &link->backlog);
    }
    output_page(link, start);
    if (character->passwords_due > 0 && !link->login) {
        typed_ahead_expect(link, character->passwords_due);
    }
    character->passwords_due = 0;
    return steps;
}

// Shows the line to a client that leaves that to the game, and moves the cursor on. The player's
// Enter has done that already, unless what they type is not being shown.
static void echo_line(Link *link, const char *line, bool withheld) {
    const bool hidden = link->client->telnet.hiding_input;
    if (gmcp_wants_echo(link)) {
        const size_t shown = withheld ? 0
                             : link->login
                                 ? login_public_length(link->login, line)
                                 : dispatch_public_length(link->world, link->character, line);
        gmcp_echo(link, hidden ? NULL : line, shown);
    }
    if (link->at_prompt && hidden) {
        buffer_add(&link->client->staged, "\r\n");
    }
    link->at_prompt = false;
}

static int take_line(Link *link, LineKind kind, const char *line) {
    const bool withheld = !link->login && typed_ahead_takes(link, line);
    echo_line(link, line, withheld);
    if (kind == LINE_TOO_LONG) {
        output_tell(link, "That line is too long, and was ignored: the limit is $1 bytes.",
                    LINE_LIMIT);
    } else if (kind == LINE_NOT_UTF8) {
        link_tell(link,
                  N_("That line was ignored, as it is not UTF-8. Set your client to UTF-8, or "
                     "see 'help charset'."));
    } else if (withheld) {
        link_tell(link, N_("That line is left out, in case it was a password. If it was a command, "
                           "press Enter alone and type it again."));
    } else if (link->login) {
        login_take_line(link, line);
    } else if (!output_turn_page(link, line)) {
        return take_command(link, line);
    }
    return 1;
}

static int take_turn(Link *link) {
    if (link_is_busy(link)) {
        link->answering = true;
        link_mark_dirty(link);
        const int steps = take_command(link, NULL);
        link->answering = false;
        return steps;
    }
    if (!link_is_ready(link) || !client_has_line(link->client)) {
        return 0;
    }
    Buffer line = {0};
    const LineKind kind = lines_take(&link->client->lines, &line);
    int steps = 1;
    link_mark_dirty(link);
    if (kind == LINE_GMCP) {
        gmcp_take(link, buffer_text(&line));
    } else if (kind == LINE_MSDP) {
        msdp_take(link, line.bytes);
    } else if (kind == LINE_STATUS_WANTED) {
        mssp_send(link, false);
    } else {
        link->renegotiated = 0;
        link->answering = link->asked = true;
        link->typed_at = link->world->now;
        steps = take_line(link, kind, buffer_text(&line));
        link->answering = false;
    }
    buffer_free(&line);
    return steps;
}

int link_take_turn(Link *link) {
    Language *former = link_use_language(link);
    const int steps = take_turn(link);
    language_use(former);
    return steps;
}
