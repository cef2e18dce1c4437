// What players leave for one another, each of which is a note: letters and parcels, posts on
// boards, and lots on market stalls.
#include "features/feature.h"

#include "base/text.h"
#include "features/shops/shop.h"
#include "mail.h"
#include "market.h"
#include "note.h"
#include "prices.h"
#include "rules/rooms/service.h"
#include "wanted.h"
#include "world/rooms/room.h"

extern const Command command_mail, command_parcel, command_note, command_board, command_post,
    command_market;

static void add_board_line(const Entity *room, Buffer *out) {
    const Entity *board_room = room_find(room->room.world, note_board_room(room->definition));
    const size_t posts = board_room ? notes_count(board_room, NOTE_POST, NULL) : 0;
    sentence_add(out,
                 posts ? N_("The {bold}board{/} has $1 $1(post|posts).\n")
                       : N_("The {bold}board{/} is bare, and anyone may {bold}post{/} on it.\n"),
                 posts);
}

static void add_shopfront_line(const Entity *room, Buffer *out) {
    const size_t lots = notes_count(room, NOTE_ON_MARKET, NULL);
    if (lots > 0) {
        sentence_add(out, "The shopfront has $1 $1(lot|lots); type {bold}list{/}.\n", lots);
    }
}

static void add_market_lines(const Entity *room, Buffer *out) {
    const size_t lots = notes_count(room, NOTE_LOT, NULL);
    const size_t bids = notes_count(room, NOTE_BID, NULL);
    sentence_add(out,
                 lots ? N_("The {bold}market{/} has $1 $1(lot|lots) on players' stalls.\n")
                      : N_("The {bold}market{/} has empty stalls, free to any player.\n"),
                 lots);
    if (bids > 0) {
        sentence_add(out, "Buyers have left $1 $1(order|orders) there.\n", bids);
    }
}

static void add_room_lines(const Entity *room, Buffer *out) {
    const uint32_t flags = as_room(room->definition)->flags;
    if (flags & board_flag.bit || service_is_in(room->definition, SERVICE_BOARD)) {
        add_board_line(room, out);
    }
    if (flags & market_flag.bit && room->definition->instance) {
        add_shopfront_line(room, out);
    } else if (flags & market_flag.bit) {
        add_market_lines(room, out);
    }
    if (flags & post_flag.bit || service_is_in(room->definition, SERVICE_POST)) {
        sentence_add(
            out,
            "You can send a {bold}parcel{/} from here, and take what is in your {bold}mail{/}.\n");
    }
}

// Takes "look board" and "read mail 2" for those commands, unless something here is so called.
static bool look_at(const Call *call, const char *text) {
    static const char *const words[] = {TYPED_("board"), TYPED_("market"), TYPED_("mail"), NULL};
    const char *rest = text;
    const char *word = call_next_word(call, &rest);
    const bool meant = word_index(words, word) >= 0 &&
                       (!*rest || text_to_integer(rest, &(int64_t){0})) &&
                       (target_fit(call, text, SCOPE_NEAR) <= FIT_SHOWN ||
                        (word_means(word, "board") &&
                         service_is_in(call->actor->holder->definition, SERVICE_BOARD))) &&
                       is_character(call->actor);
    if (meant) {
        command_run_as(call, call->actor, text);
    }
    return meant;
}

// A number is a post where there is a board, and else a letter, unless it is a shop's.
static bool read_number(const Call *call) {
    if (is_character(call->actor) && service_is_here(call->actor, note_offers_board)) {
        command_delegate(call, &command_board);
        return true;
    }
    if (shop_is_open(call->actor) || !is_character(call->actor)) {
        return false;
    }
    command_delegate(call, &command_mail);
    return true;
}

static void greet(World *world, Entity *character) {
    (void)world;
    size_t unread = 0;
    EACH_HELD (letter, entity_held(character, ENTITY_NOTE)) {
        unread += !as_note(letter)->read;
    }
    if (unread > 0) {
        notify(character, "You have $1 new $1(message|messages) in your mailbox; type 'mail'.",
               unread);
    }
}

static void renamed(World *world, const KeySwap *swap) {
    registry_follow_rename(world, &prices_register, KIND_ITEM, swap);
}

static void deleting(World *world, Entity *character) {
    mail_return_all(world, character);
    markets_remove_seller(world, character);
}

const Feature mail_feature = {
    .name = "mail",
    .extensions = LIST_OF(Extension, &mail_rules_extension, &board_room_extension),
    .flags = LIST_OF(ExtraFlag, &post_flag, &board_flag, &market_flag),
    .entity_types = LIST_OF(const EntityType, &entity_type_note),
    .components =
        LIST_OF(const Component, &note_component, &notes_made_component, &wanted_component),
    .registers = LIST_OF(const Register, &prices_register),
    .commands = LIST_OF(const Command, &command_mail, &command_parcel, &command_note,
                        &command_board, &command_post, &command_market),
    .tick = markets_expire,
    .renamed = renamed,
    .greet = greet,
    .character_renamed = markets_rename_seller,
    .deleting = deleting,
    .add_room_lines = add_room_lines,
    .look_at = look_at,
    .read_number = read_number,
    .send_letter = mail_deliver,
    .take_command = market_take_command,
};
