// What all the links share, and what they do at the end of a pass.
#include "link/gmcp/gmcp.h"

void link_set_free(LinkSet *link_set) {
    timer_cancel(link_set->world, &link_set->refresh);
    id_table_free(&link_set->watchers);
    throttle_free(&link_set->throttle);
    arrfree(link_set->dirty);
}

void link_set_prepare_commit(LinkSet *link_set) {
    gmcp_follow_edits(link_set);
    for (size_t i = 0; i < arrlenu(link_set->dirty); i++) {
        Link *link = link_set->dirty[i];
        Language *former = link_use_language(link);
        link_detect_screen_reader(link);
        output_catch_up(link);
        if (link->gmcp) {
            gmcp_update(link);
        }
        saved_login_write(link);
        language_use(former);
    }
    languages_trim();
}

static void add_prompt(const Link *link, Buffer *prompt) {
    if (link->login) {
        login_add_prompt(link->login, prompt);
        return;
    }
    if (link->has_output &&
        !(link->character && character_prefers(link->character, TOGGLE_COMPACT))) {
        buffer_add(prompt, "\n");
    }
    if (link->unread.length > 0) {
        sentence_add(prompt, "{bold}[More: Enter to go on, q to stop]{/} ");
    } else {
        prompt_compose(link->world, link->character, prompt);
    }
}

void link_end_pass(Link *link) {
    link->dirty = false;
    Display display = output_display(link);
    link->client->types_latin1 = display.charset == CHARSET_LATIN1;
    client_stage_messages(link->client);
    const bool due = link->asked || (link->has_output && !display.spoken);
    if (!due || !link_is_ready(link) || link_is_busy(link)) {
        return;
    }
    Buffer prompt = {0};
    Language *former = link_use_language(link);
    add_prompt(link, &prompt);
    language_use(former);
    display.width = 0;
    render(buffer_text(&prompt), display, &link->client->staged);
    client_end_prompt(link->client);
    buffer_free(&prompt);
    link->at_prompt = true;
    link->asked = link->has_output = false;
}
