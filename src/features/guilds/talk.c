// A guild's channel and its board.
#include "base/text.h"
#include "commands/naming/selector.h"
#include "features/mail/note.h"
#include "features/mail/reading.h"
#include "rules/beings/spam_limit.h"
#include "verbs.h"

void guild_say(const Call *call, Entity *guild, const char *rest) {
    const Message message = {N_("$n tell$(s) the guild, '$t'"), .actor = call->actor, .text = rest,
                             .verb = NC_("verb", "guild"), .kind = MESSAGE_CHANNEL};
    if (!*rest) {
        notify(call->actor, "Tell the guild what?");
        return;
    }
    if (command_is_muted(call) || !spam_limit_allows(call->world, call->actor, SPAM_TALK)) {
        return;
    }
    EACH_IN (member, as_guild(guild)->members) {
        const Entity *character = entity_find(call->world, member->character);
        if (character && character->listed) {
            message_to(character, &message);
        }
    }
}

static void remove_post(const Call *call, const Entity *guild, Entity *post) {
    if (note_is_by(post, call->actor) || guild_allows(guild, call->actor->id, RIGHT_EXPEL)) {
        entity_destroy(call->world, post);
        notify(call->actor, "You take the post down.");
    } else {
        notify(call->actor, "Only $1, or one who can expel, can take that down.",
               as_note(post)->author);
    }
}

void guild_board(const Call *call, Entity *guild, const char *rest) {
    const bool removes = word_after(rest, "remove");
    Entity **posts = notes_of(guild, NOTE_POST, NULL);
    Entity *found = NULL;
    int64_t number = 0;
    selector_number(word_skip(rest, "remove"), &number);
    EACH_IN (post, posts) {
        if (note_number(*post) == number) {
            found = *post;
        }
    }
    if (!*rest) {
        Buffer screen = {0};
        notes_add_list(call, posts, &screen);
        sentence_add(
            &screen,
            posts ? N_("Type 'guild board' and a number to read one, or 'guild post' to add yours.")
                  : N_("The guild's board is bare. Type 'guild post TEXT' to be the first."));
        notify_screen(call->actor, &screen);
    } else if (!found) {
        notify(call->actor, "There is no post with that number.");
    } else if (removes) {
        remove_post(call, guild, found);
    } else {
        notes_show(call, found);
    }
    arrfree(posts);
}

void guild_post(const Call *call, Entity *guild, const char *rest) {
    const char *text = notes_text_to_send(call, rest);
    if (!*text) {
        notify(call->actor, "Type 'guild post' and your words, or write them first with 'note'.");
    } else if (!command_is_muted(call) &&
               spam_limit_allows(call->world, call->actor, SPAM_WRITING)) {
        note_post(call->world, guild, entity_name(call->actor), text);
        notes_clear_draft(call, rest);
        guild_tell(call->world, guild, "$1 has posted on the 'guild board'.",
                   arg_name(call->actor));
    }
}
