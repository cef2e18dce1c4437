// What a player is shown: text and pages.
//
// A reply to the player's own line is always staged whole, and the front end gives no more turns to
// a client that is backed up. What others do is dropped, a whole message at a time, once the
// backlog reaches a limit. So a client that stops reading costs bounded memory and is never cut off
// for it.
#include "base/text.h"
#include "link/gmcp/gmcp.h"

#include <string.h>
#include <sys/param.h>

enum {
    BACKLOG_LIMIT = 256 * 1024,
    USUAL_WIDTH = 80,
    NARROWEST = 20,
    SHORTEST_PAGE = 3,
    PROMPT_LINES = 2,
};

static const Preferences *preferences_of(const Link *link) {
    static const Preferences before_login;
    return link->character ? &link->character->being.character->preferences : &before_login;
}

bool output_is_spoken(const Link *link) {
    return link->character ? preferences_of(link)->toggles[TOGGLE_SCREEN_READER]
                           : link->client->telnet.terminal.screen_reader ||
                                 (link->login && link->login->screen_reader);
}

static Palette palette_of(Colour chosen, Palette own, bool automatic) {
    switch (chosen) {
    case COLOUR_AUTO:
        return automatic ? own : PALETTE_NONE;
    case COLOUR_ON:
        return MAX(own, PALETTE_16);
    case COLOUR_OFF:
        return PALETTE_NONE;
    default:
        return (Palette)(PALETTE_16 + chosen - COLOUR_16);
    }
}

Display output_display(const Link *link) {
    const Preferences *preferences = preferences_of(link);
    const Terminal *terminal = &link->client->telnet.terminal;
    Display display = {.spoken = output_is_spoken(link),
                       .charset = terminal->charset,
                       .links = telnet_has(&link->client->telnet, OPTION_LINKS),
                       .wraps_prose = terminal->wraps_prose && preferences->width == SIZE_AUTO};
    const bool automatic = link->client->speaks_telnet && !display.spoken;
    if (preferences->width > 0) {
        display.width = (size_t)preferences->width;
    } else if (preferences->width == SIZE_AUTO && automatic) {
        display.width = terminal->width ? MAX(terminal->width, NARROWEST) : USUAL_WIDTH;
    }
    display.palette = palette_of(preferences->colour, terminal->palette, automatic);
    if (preferences->charset != CHARSET_CHOICE_AUTO && !link->client->is_browser) {
        display.charset = (Charset)(CHARSET_UTF8 + preferences->charset - CHARSET_CHOICE_UTF8);
    }
    return display;
}

void output_update_listener(Link *link) {
    const Display display = output_display(link);
    link->listener.width = display.width;

    link->listener.follows_links = display.links;
}

// Returns the lines in a page, or 0 for no paging. A client that gives no size may be a script.
static size_t page_length(const Link *link) {
    const Preferences *preferences = preferences_of(link);
    const int height = link->client->telnet.terminal.height;
    if (preferences->scroll != SIZE_AUTO) {
        return (size_t)MAX(preferences->scroll, 0);
    }
    return height && !preferences->toggles[TOGGLE_SCREEN_READER]
               ? (size_t)MAX(height - PROMPT_LINES, SHORTEST_PAGE)
               : 0;
}

static void stage_line(Link *link, const char *text) {
    Buffer *staged = &link->client->staged;
    if (link->at_prompt) {
        buffer_add(staged, "\r\n");
    }
    render(text, output_display(link), staged);
    buffer_add(staged, "\r\n");
    link->at_prompt = false;
    link->has_output = true;
}

bool output_is_behind(const Link *link) {
    return link->skipping || client_backlog(link->client) > BACKLOG_LIMIT;
}

void output_show(Link *link, const char *text) {
    if (link->closed) {
        return;
    }
    link->skipping = output_is_behind(link);
    if (link->answering || !link->skipping) {
        stage_line(link, text);
        link_mark_dirty(link);
        gmcp_note_refusal(link, text);
        mapper_hear(link, text);
    }
}

void output_sentence(Link *link, const Argument *sentence) {
    Buffer text = {0};
    Language *former = link_use_language(link);
    sentence_write(&text, sentence);
    output_show(link, buffer_text(&text));
    language_use(former);
    buffer_free(&text);
}

void link_tell(Link *link, const char *text) {
    output_tell(link, "$1", text);
}

// The length in bytes of the rendered lines that fit on the page, which are counted as shown.
static size_t fill_page(Link *link, const char *lines) {
    const char *end = lines;
    for (; *end && (page_length(link) == 0 || link->lines_shown < page_length(link));
         link->lines_shown++) {
        end = strchrnul(end, '\n');
        end += *end != '\0';
    }
    return (size_t)(end - lines);
}

void output_page(Link *link, size_t start) {
    Buffer *staged = &link->client->staged;
    if (link->character && page_length(link) > 0) {
        const size_t end = start + fill_page(link, buffer_text(staged) + start);
        buffer_add(&link->unread, buffer_text(staged) + end);
        buffer_truncate(staged, end);
    }
}

bool output_turn_page(Link *link, const char *line) {
    if (link->unread.length == 0) {
        return false;
    }
    line = text_skip_spaces(line);
    if (*line) {
        buffer_free(&link->unread);
        return text_equal(line, "q");
    }
    link->lines_shown = 0;
    const size_t length = fill_page(link, link->unread.bytes);
    buffer_append(&link->client->staged, link->unread.bytes, length);
    buffer_consume(&link->unread, length);
    link->has_output = true;
    return true;
}

void output_catch_up(Link *link) {
    if (link->skipping && link->client->unsent.length == 0) {
        link->skipping = false;
        stage_line(link, translate("[Your client fell behind, and some output was skipped.]"));
    }
}
