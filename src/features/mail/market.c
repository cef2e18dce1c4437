// A lot is a note in the market's room that holds the goods. A sale moves them to the buyer, and
// the money into a letter in the seller's mailbox.
#include "market.h"

#include "content/kinds/shapes.h"
#include "mail.h"
#include "note.h"
#include "prices.h"
#include "rules/beings/spam_limit.h"
#include "rules/items/transfer.h"
#include "world/beings/character.h"
#include "world/items/holding.h"
#include "world/items/item.h"
#include "world/perception.h"
#include "world/rooms/instance.h"
#include "world/storage/report.h"

#include <inttypes.h>
#include <string.h>

enum { RETURNS_PER_TICK = 5, SALES_LISTED = 20 };

// If the seller cannot be read from the database, the lot stays where it is.
static void return_to_seller(World *world, Entity *lot, const char *text) {
    mail_return(world, lot, ARGUMENTS(text), &(Error){{0}});
}

static const char *expiry_text(const Entity *lot) {
    return as_note(lot)->kind == NOTE_LOT
               ? N_("This was not sold, and the market needs the room.")
               : N_("Nobody took this up, and the market needs the room.");
}

void markets_expire(World *world) {
    const Milliseconds life = SECONDS(DAY_SECONDS) * mail_rules(world->content)->lot_days;
    size_t returned = 0;
    EACH_OF (entry, note_markets(world)->entries, id_table_count(note_markets(world))) {
        const Entity *room = entry->value;
        const bool closed = entity_is_dormant(room) || definition_is_draft(room->definition);
        Entity **lots = notes_of(room, NOTE_ON_MARKET, NULL);
        EACH_IN (lot, lots) {
            if ((closed || as_note(*lot)->at + life <= world->now) && returned < RETURNS_PER_TICK) {
                returned++;
                return_to_seller(world, *lot,
                                 closed ? N_("The market has closed.") : expiry_text(*lot));
            }
        }
        arrfree(lots);
    }
}

void markets_rename_seller(World *world, Entity *seller, const char *former) {
    EACH_OF (entry, note_markets(world)->entries, id_table_count(note_markets(world))) {
        Entity **lots = notes_of(entry->value, NOTE_ON_MARKET, former);
        EACH_IN (lot, lots) {
            note_set_author(world, *lot, entity_name(seller));
        }
        arrfree(lots);
    }
}

void markets_remove_seller(World *world, Entity *seller) {
    EACH_OF (entry, note_markets(world)->entries, id_table_count(note_markets(world))) {
        Entity **lots = notes_of(entry->value, NOTE_ON_MARKET, NULL);
        EACH_IN (lot, lots) {
            if (note_is_by(*lot, seller)) {
                note_return(world, *lot, seller, N_("This was on a market stall."));
            }
        }
        arrfree(lots);
    }
}

static bool is_market(const Entity *room) {
    return as_room(room->definition)->flags & market_flag.bit &&
           (!room->definition->instance || room_is_lasting(room->definition));
}

// What is left in a room that is no longer a market can still be had.
bool market_is_open(const Entity *character) {
    if (!is_market(character->holder) &&
        notes_count(character->holder, NOTE_ON_MARKET, NULL) == 0) {
        return refuse(character, "There is no market here.");
    }
    if (character->being.character->in_draft) {
        return refuse(character, "The market does not trade in a draft area.");
    }
    return true;
}

static bool is_for_sale(const Entity *lot) {
    const Entity *sample = holding_items(lot, COLLECTION_CONTENTS).first;
    return sample && !entity_is_dormant(sample) && definition_exists(as_note(lot)->price.currency);
}

Entity **market_lots(const Entity *character) {
    Entity **lots = notes_of(character->holder, NOTE_LOT, NULL);
    size_t kept = 0;
    EACH_IN (lot, lots) {
        if (is_for_sale(*lot) || note_is_by(*lot, character)) {
            lots[kept++] = *lot;
        }
    }
    ARRAY_TRUNCATE(lots, kept);
    return lots;
}

Money market_price(const World *world, const Entity *lot, size_t count) {
    Money price = {0};
    money_add_coins(&price, as_note(lot)->price.currency,
                    as_note(lot)->price.amount * (int64_t)count);
    if (definition_exists(as_note(lot)->price.currency)) {
        money_tidy(world->content, &price);
    }
    return price;
}

// Puts a price in the smallest of its coins. False unless they are all of one family, and go
// exactly.
static bool price_in_one_coin(const Money *price, Coins *coins) {
    enum { PRICE_LIMIT = 1000000000 };
    const Definition *least = price->at[0].currency;
    EACH (each, *price) {
        if (as_currency(each->currency)->family != as_currency(least)->family) {
            return false;
        }
        if (as_currency(each->currency)->worth < as_currency(least)->worth) {
            least = each->currency;
        }
    }
    const Worth worth = money_worth(price, as_currency(least)->family);
    const Worth amount = worth / as_currency(least)->worth;
    *coins = (Coins){least, (int64_t)amount};
    return amount <= PRICE_LIMIT && worth % as_currency(least)->worth == 0;
}

bool market_read_price(const Entity *character, const Money *price, Coins *coins) {
    if (!price_in_one_coin(price, coins)) {
        return refuse(character,
                      "A price is up to a thousand million coins, of kinds that exchange.");
    }
    return true;
}

bool market_has_space(const World *world, const Entity *seller) {
    const MailRules *rules = mail_rules(world->content);
    const Entity *room = seller->holder;
    const bool own = room_is_lasting(room->definition);

    if (!own && notes_count_from(room, NOTE_ON_MARKET, seller) >= (size_t)rules->from_one) {
        return refuse(seller, "You have $1 lots here already.", rules->from_one);
    }
    if (notes_count(seller, NOTE_LETTER, NULL) >= (size_t)rules->mailbox) {
        return refuse(seller, "Your mailbox is full, and must have room for what comes back.");
    }
    if (!is_market(room) || notes_count(room, NOTE_ON_MARKET, NULL) >= (size_t)rules->market) {
        return refuse(seller, "The market has no room for more.");
    }
    return true;
}

static bool is_one_lot(const World *world, const Entity *seller, const Goods *goods) {
    const int32_t most = mail_rules(world->content)->parcel;
    if (!goods->items) {
        return refuse(seller, "Money can't be put up for sale.");
    }
    EACH_IN (item, goods->items) {
        if (holding_items(*item, COLLECTION_CONTENTS).first ||
            holding_money(*item, COLLECTION_CONTENTS)->count > 0) {
            return refuse(seller, "Take everything out of $1 first.", arg_name(*item));
        }
        if (item > goods->items && !items_stack(*item, goods->items[0])) {
            return refuse(seller, "What is in one lot must be alike, in maker and quality too.");
        }
    }
    if (arrlenu(goods->items) > (size_t)most) {
        return refuse(seller, "A lot is up to $1 things.", most);
    }
    return true;
}

void market_offer(World *world, Entity *seller, const Goods *goods, const Money *price) {
    Coins coins;

    if (!market_read_price(seller, price, &coins) || !is_one_lot(world, seller, goods) ||
        !market_has_space(world, seller) || !spam_limit_allows(world, seller, SPAM_WRITING)) {
        return;
    }
    Entity *lot = note_make_on_market(world, seller->holder, NOTE_LOT, entity_name(seller), coins);
    if (!carrying_move_all(world, seller, &(Goods){.items = goods->items},
                           (Place){.holder = seller}, note_contents(lot))) {
        note_take_back(world, lot);
        return;
    }
    const size_t count = arrlenu(goods->items);
    const Money each = market_price(world, lot, 1);
    message_to_room(seller->holder,
                    &(Message){count > 1 ? N_("$n put$(s) $o up for sale, at $m each.")
                                         : N_("$n put$(s) $o up for sale, at $m."),
                               .actor = seller, .item = goods->items[0], .count = count,
                               .money = &each});
}

static void record_sale(World *world, Entity *takings, const Message *sale) {
    Buffer text = {0};
    const char *buyer =
        can_know_of(takings->holder, sale->actor) ? entity_name(sale->actor) : N_("Someone");
    const Argument goods = arg_counted(entity_name(sale->item), sale->count);
    notify(takings->holder, "$1 bought $2 for $3 from your stall; the money is in your mail.",
           buyer, goods, arg_money(sale->money));
    Language *former = language_use(character_language(world, takings->holder));
    sentence_add(&text, "$1 bought $2 for $3.", buyer, goods, arg_money(sale->money));
    language_use(former);
    const char *earlier = as_note(takings)->text;
    for (int kept = 1; *earlier && kept < SALES_LISTED; kept++) {
        const size_t length = strcspn(earlier, "\n");
        buffer_printf(&text, "\n%.*s", (int)length, earlier);
        earlier += length + (earlier[length] != '\0');
    }
    note_rewrite(world, takings, text.bytes);
    buffer_free(&text);
}

static void sell_from_lot(World *world, Entity *buyer, Entity *seller, Entity *lot, size_t count) {
    const Money price = market_price(world, lot, count);
    // All of a seller's takings gather in one letter, which lists the latest sales.
    Entity **letters = notes_of(seller, NOTE_TAKINGS, NULL);
    Entity *takings = letters ? letters[0] : note_make(world, seller, NOTE_TAKINGS, "", "");
    arrfree(letters);
    Entity *sample = holding_items(lot, COLLECTION_CONTENTS).first;
    Transfer transfer = {.world = world, .actor = buyer, .rounds_change = true};
    transfer_take_money(&transfer, (Place){.holder = buyer}, &price);
    transfer_give_money(&transfer, note_contents(takings), &price);
    Entity *item = sample;
    for (size_t planned = 0; planned < count; planned++, item = item->next) {
        transfer_move(&transfer, item, (Place){.holder = buyer});
    }
    if (transfer_finish(&transfer)) {
        const Message sale = {N_("$n buy$(s) $o from $t's stall, for $m."),
                              .actor = buyer,
                              .item = sample,
                              .count = count,
                              .money = &price,
                              .text = entity_name(seller)};
        message_to_room(buyer->holder, &sale);
        record_sale(world, takings, &sale);
        const Money each = market_price(world, lot, 1);
        prices_record_sale(world, sample, count, &each);
    } else if (!*as_note(takings)->text) {
        entity_destroy(world, takings);
    }
}

void market_buy(World *world, Entity *buyer, Entity *lot, size_t count) {
    const size_t stock = is_for_sale(lot) ? holding_items(lot, COLLECTION_CONTENTS).count : 0;
    if (note_is_by(lot, buyer)) {
        notify(buyer, "That is your own; 'market take $1' has it back.", note_number(lot));
        return;
    }
    if (count > stock) {
        notify(buyer, "That lot has only $1.", stock);
        return;
    }
    Error error;
    Entity *seller = character_visit(world, as_note(lot)->author, &error);
    if (seller) {
        sell_from_lot(world, buyer, seller, lot, count);
        character_end_visit(world, seller);
    } else {
        notify(buyer, "$1", error.text);
    }
    if (holding_is_empty(lot)) {
        entity_destroy(world, lot);
    }
}

static void withdraw_own_lot(World *world, Entity *character, Entity *lot) {
    Goods goods = {holding_list(lot, COLLECTION_CONTENTS),
                   money_spendable(holding_money(lot, COLLECTION_CONTENTS)), .as_fit = true};
    if (goods.items || goods.money.count > 0) {
        carrying_move(world, &goods, note_contents(lot), (Place){.holder = character},
                      (Message){N_("$n take$(s) $o off the market."), .actor = character});
    }
    if (holding_is_empty(lot)) {
        entity_destroy(world, lot);
    } else if (!goods.items || as_note(lot)->kind != NOTE_LOT) {
        return_to_seller(world, lot, N_("What was in this lot is not in the game for now."));
    }
    arrfree(goods.items);
}

void market_withdraw(World *world, Entity *character, Entity *lot) {
    if (note_is_by(lot, character)) {
        withdraw_own_lot(world, character, lot);
    } else if (character_role(character) < ROLE_ADMIN) {
        notify(character, "That lot is $1's.", as_note(lot)->author);
    } else {
        notify(character, "You have the lot sent back to $1.", as_note(lot)->author);
        report_file(world, REPORT_AUDIT, character, "sent back %s's lot %" PRId64,
                    as_note(lot)->author, note_number(lot));
        return_to_seller(world, lot, N_("The staff have taken this off the market."));
    }
}
