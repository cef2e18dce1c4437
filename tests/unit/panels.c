// After any command or wait, what a client has been sent is what a fresh one would be sent.
#include "link/gmcp/gmcp.h"
#include "party.h"

enum { ROUNDS = 15 };

// Has the link forget all that it has sent, and returns the panels that it then sends.
static json_t *fresh_panels(Link *link) {
    json_t *panels = json_object();
    Buffer text = {0};
    gmcp_free(link);
    link->gmcp = NULL;
    gmcp_state_of(link);
    gmcp_update(link);
    panels_take(panels, buffer_text(&link->client->messages), &text);
    buffer_truncate(&link->client->messages, 0);
    buffer_free(&text);
    return panels;
}

static void report(Party *party, const Member *member, const char *name, const json_t *fresh) {
    const size_t flags = JSON_COMPACT | JSON_SORT_KEYS;
    char *wanted = json_dumps(fresh, flags);
    char *had = json_dumps(json_object_get(member->panels, name), flags);
    size_t same = 0;
    while (had && had[same] == wanted[same]) {
        same++;
    }
    const size_t from = same > 50 ? same - 50 : 0;
    party_fault(party, "%s of %s in %s has %.120s, not %.120s", name, member->player->name.text,
                member_character(member)->holder->definition->key, had ? had + from : "nothing",
                wanted + from);
    free(wanted);
    free(had);
}

static void compare(Party *party) {
    EACH_OF (member, party->members, PARTY_SIZE) {
        json_t *fresh = fresh_panels(member->player->link);
        const char *name = NULL;
        json_t *panel = NULL;
        json_object_foreach(fresh, name, panel) {
            if (!json_equal(panel, json_object_get(member->panels, name))) {
                report(party, member, name, panel);
            }
        }
        ck_assert(json_object_get(fresh, "Mudkiln.Map") && json_object_get(fresh, "room"));
        json_decref(member->panels);
        member->panels = fresh;
    }
}

START_TEST(a_client_has_what_a_fresh_one_would_be_sent) {
    Party party = {.after_move = compare};
    party_begin(&party, (uint64_t)_i + 1);
    for (int round = 0; round < ROUNDS; round++) {
        party_play(&party);
    }
    ck_assert_uint_eq(party.faults, 0);
    party_free(&party);
}

START_TEST(so_it_has_through_every_scene) {
    Party party = {.after_move = compare};
    party_begin(&party, 1);
    for (size_t scene = 0; party_play_scene(&party, scene); scene++) {
        party_script(&party, party.members, party.members, "O restore $P");
    }
    ck_assert_uint_eq(party.faults, 0);
    party_free(&party);
}

void panels_tests(TCase *tests) {
    tcase_add_test(tests, so_it_has_through_every_scene);
    tcase_add_loop_test(tests, a_client_has_what_a_fresh_one_would_be_sent, 0, party_seeds(1));
}
