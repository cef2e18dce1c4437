// Boards: each room that has one keeps posts of its own, or shares another's.
#include "reading.h"
#include "rules/beings/spam_limit.h"
#include "rules/rooms/service.h"
#include "world/beings/character.h"
#include "world/message.h"
#include "world/storage/report.h"

static bool has_board(const Call *call) {
    if (!command_can_see(call)) {
        return false;
    }
    return service_require(call->actor, note_offers_board, N_("There is no board here.")) != NULL;
}

static void list_posts(const Call *call) {
    Entity **posts = notes_of(notes_board(call), NOTE_POST, NULL);
    Buffer screen = {0};
    notes_add_list(call, posts, &screen);
    buffer_add(&screen,
               posts ? translate("Type 'board' and a number to read one, or 'post' to add yours.")
                     : translate("The board is bare. Type 'post TEXT' to be the first."));
    notify_screen(call->actor, &screen);
    arrfree(posts);
}

static void remove_post(const Call *call, Entity *post) {
    const bool own = note_is_by(post, call->actor);
    if (!own && character_role(call->actor) == ROLE_PLAYER) {
        notify(call->actor, "Only $1 or the staff can take that down.", as_note(post)->author);
        return;
    }
    if (!own) {
        report_file(call->world, REPORT_AUDIT, call->actor, "took down %s's post: %s",
                    as_note(post)->author, as_note(post)->text);
    }
    entity_destroy(call->world, post);
    notify(call->actor, "You take the post down.");
}

static void board(const Call *call) {
    enum { READ, REMOVE };
    static const char *const verbs[] = {TYPED_("read"), TYPED_("remove"), TYPED_("delete"), NULL};
    const char *rest = NULL;
    const int verb = command_take_verb(call, verbs, &rest);
    if (!has_board(call)) {
        return;
    }
    if (!*call->argument) {
        list_posts(call);
        return;
    }
    Entity *post = notes_find(call, NOTE_POST, rest);
    if (post && verb >= REMOVE) {
        remove_post(call, post);
    } else if (post) {
        notes_show(call, post);
    }
}

static bool offers_board(const Call *call, const Entity *thing) {
    (void)call;
    return is_room(thing) && as_room(thing->definition)->flags & board_flag.bit;
}

const Command command_board = {
    .name = "board",
    .usage = "[NUMBER | remove NUMBER]",
    .summary = N_("Where there is a board, list its posts, read one, or take down your own."),
    .run = board,
    .offers = offers_board,
};

static bool may_post(const Call *call) {
    const int32_t most = mail_rules(call->world->content)->from_one;
    if (!*notes_text_to_send(call, call->argument)) {
        return refuse(call->actor, "Type 'post' and your words, or write them first with 'note'.");
    }
    if (character_role(call->actor) == ROLE_PLAYER &&
        notes_count_from(notes_board(call), NOTE_POST, call->actor) >= (size_t)most) {
        return refuse(call->actor, "You have $1 posts here; 'board remove' one first.", most);
    }
    return spam_limit_allows(call->world, call->actor, SPAM_WRITING);
}

static void post(const Call *call) {
    Entity *room = call->actor->holder;
    if (!has_board(call) || !may_post(call)) {
        return;
    }
    note_post(call->world, notes_board(call), entity_name(call->actor),
              notes_text_to_send(call, call->argument));
    notes_clear_draft(call, call->argument);

    message_to_room(room, &(Message){N_("$n pin$(s) a post to the board."), .actor = call->actor});
}

const Command command_post = {
    .name = "post",
    .usage = "[TEXT]",
    .summary = N_("Pin words to the board where you are; without any, your 'note'."),
    .run = post,
    .speaks = true,
};
