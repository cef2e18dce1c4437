// The message of the day, the news, and the staff's own. Each is the game-wide help topic of that
// id, and is shown at a login to whoever has not read it as it now is.
#include "features/feature.h"

#include "base/digest.h"
#include "world/beings/character.h"

#include <string.h>

typedef enum Bulletin { BULLETIN_MOTD, BULLETIN_NEWS, BULLETIN_IMOTD, BULLETIN_COUNT } Bulletin;

static const char *const bulletin_ids[] = {"motd", "news", "imotd", NULL};

// An object of the digests of what a character has last read, by id.
static const StateField read_fields[] = {{"bulletins", 0, .type = STATE_JSON}};
static const Component read_component = {ENTITY_CHARACTER, STATE_TABLE(json_t *, read_fields)};

// Returns a bulletin's help topic, or NULL if there is none for this reader.
static const Help *bulletin_for(const World *world, const Entity *reader, Bulletin which) {
    const Definition *topic = content_find(world->content, KIND_HELP, NULL, bulletin_ids[which]);
    if (!topic || !*as_help(topic)->text) {
        return NULL;
    }
    const bool for_staff = which == BULLETIN_IMOTD || as_help(topic)->staff;
    return !for_staff || character_role(reader) > ROLE_PLAYER ? as_help(topic) : NULL;
}

// Records that the reader has seen a bulletin as it now is, and returns whether it was new to them.
static bool mark_read(World *world, Entity *reader, Bulletin which, const Help *bulletin) {
    const Digest digest = digest_of_text(bulletin->text);
    json_t *const *read = component_of(reader, &read_component);
    const char *earlier = json_string_value(json_object_get(*read, bulletin_ids[which]));
    if (earlier && strcmp(earlier, digest.hex) == 0) {
        return false;
    }
    state_set_member(component_change(world, reader, &read_component), bulletin_ids[which],
                     json_string(digest.hex));
    return true;
}

static void greet(World *world, Entity *character) {
    for (Bulletin which = 0; which < BULLETIN_COUNT; which++) {
        const Help *bulletin = bulletin_for(world, character, which);
        if (bulletin && mark_read(world, character, which, bulletin)) {
            notify(character, "\n{bold}$1{/}\n$2", bulletin->name, bulletin->text);
        }
    }
}

// What changed before someone came is no news to them.
static bool skip_old_news(World *world, Entity *newcomer) {
    const Help *news = bulletin_for(world, newcomer, BULLETIN_NEWS);
    if (news) {
        mark_read(world, newcomer, BULLETIN_NEWS, news);
    }
    return false;
}

static void read_bulletin(const Call *call) {
    const Bulletin which = (Bulletin)call->command->variant;
    const Help *bulletin = bulletin_for(call->world, call->actor, which);
    if (bulletin) {
        mark_read(call->world, call->actor, which, bulletin);
        notify(call->actor, "{bold}$1{/}\n$2", bulletin->name, bulletin->text);
    } else {
        notify(call->actor,
               character_role(call->actor) >= ROLE_ADMIN
                   ? N_("There is none just now. To write it, type 'hedit create :$1'.")
                   : N_("There is none just now."),
               bulletin_ids[which]);
    }
}

static const Command command_motd = {
    .name = "motd",
    .summary = N_("Read the message of the day, which you are also shown when it has changed."),
    .run = read_bulletin,
    .while_asleep = true,
    .variant = BULLETIN_MOTD,
};

static const Command command_news = {
    .name = "news",
    .summary = N_("Read the game's news, which you are also shown when it has changed."),
    .run = read_bulletin,
    .while_asleep = true,
    .variant = BULLETIN_NEWS,
};

static const Command command_imotd = {
    .name = "imotd",
    .summary = N_("Read the staff's own message of the day."),
    .run = read_bulletin,
    .role = ROLE_BUILDER,
    .variant = BULLETIN_IMOTD,
};

static void check_topic(const Content *content, const Definition *topic, Findings *findings) {
    (void)content;
    if (topic->area && text_index(bulletin_ids, topic->id) >= 0) {
        findings_report(findings, SEVERITY_WARNING, topic, "",
                        "is not shown by '%s', as it is an area's; in the editor, 'rename :%s' "
                        "makes it the game's",
                        topic->id, topic->id);
    }
}

const Feature bulletins_feature = {
    .name = "bulletins",
    .components = LIST_OF(const Component, &read_component),
    .commands = LIST_OF(const Command, &command_motd, &command_news, &command_imotd),
    .checks = (const KindCheck[]){{KIND_HELP, check_topic}, {0}},
    .guide_newcomer = skip_old_news,
    .greet = greet,
};
