#include "content/values/premium.h"

#include "base/text.h"
#include "content/field.h"
#include "content/kinds/pool.h"
#include "content/kinds/room.h"

#include <string.h>

Money premium_part(const Money *money) {
    const Money all = money_spendable(money);
    Money part = {0};
    EACH (coins, all) {
        if (as_currency(coins->currency)->premium) {
            money_add_coins(&part, coins->currency, coins->amount);
        }
    }
    return part;
}

bool premium_is_in_code(const Code *code, const Definition *currency) {
    const Currency *names = as_currency(currency);
    return (strcasestr(code->text, "'money'") || strcasestr(code->text, "\"money\"")) &&
           (text_has_word(code->text, names->name) ||
            (*names->singular && text_has_word(code->text, names->singular)));
}

typedef struct Search {
    const Content *content;
    const Definition **queue; // an array
    IdTable seen;
    const Definition *found;
} Search;

static void look_at_money(Search *search, const Money *money) {
    const Money part = premium_part(money);
    if (part.count > 0) {
        search->found = part.at[0].currency;
    }
}

static void look_at_code(Search *search, const Code *code) {
    EACH_IN (currency, search->content->currencies) {
        if (code && as_currency(*currency)->premium && premium_is_in_code(code, *currency)) {
            search->found = *currency;
        }
    }
}

static void enqueue(Search *search, const Definition *definition) {
    if (definition_exists(definition) && !id_table_get(&search->seen, (uintptr_t)definition)) {
        id_table_put(&search->seen, (uintptr_t)definition, search);
        arrput(search->queue, definition);
    }
}

// A prize of a type may be any of its members.
static void look_at_prize(Search *search, const Prize *prize) {
    if (prize->which != PRIZE_TYPE && prize->which != PRIZE_MOBILE_TYPE) {
        return;
    }
    EACH_IN (each,
             content_all(search->content, prize->which == PRIZE_TYPE ? KIND_ITEM : KIND_MOBILE)) {
        if (definition_is(*each, prize->subject)) {
            enqueue(search, *each);
        }
    }
}

static void enqueue_if_copied(Search *search, const Definition *room) {
    const Definition **joined = NULL;
    room_add_joined(room, &joined);
    bool copied = false;
    EACH_IN (each, joined) {
        EACH_IN (user, (*each)->users) {
            copied = copied || (*user)->kind->copies_used;
        }
    }
    EACH_OF (each, joined, copied ? arrlenu(joined) : 0) {
        enqueue(search, *each);
    }
    arrfree(joined);
}

static void look_at_field(const Field *field, const void *value, void *search) {
    if (field->rules & FIELD_PAYS) {
        look_at_money(search, *(const Money *const *)value);
    } else if (field->type == VALUE_CODE) {
        look_at_code(search, *(const Code *const *)value);
    }
}

static void look_at(Search *search, const Definition *definition) {
    shape_walk(definition->kind->shape, definition->data, look_at_field, search);
    if (definition->kind == KIND_POOL) {
        EACH (prize, as_pool(definition)->entries) {
            look_at_prize(search, prize);
        }
    }
    EACH_IN (used, definition->uses) {
        if ((*used)->kind != KIND_ROOM || *used == definition->parent) {
            enqueue(search, *used);
        } else if (definition->kind->copies_used) {
            enqueue_if_copied(search, *used);
        }
    }
}

Payer premium_payer(const Content *content, const Definition *definition) {
    Search search = {.content = content};
    enqueue(&search, definition);
    if (definition->kind == KIND_ROOM) {
        enqueue_if_copied(&search, definition);
    }
    Payer payer = {0};
    for (size_t i = 0; i < arrlenu(search.queue) && !payer.currency; i++) {
        look_at(&search, search.queue[i]);
        payer = (Payer){search.queue[i], search.found};
    }
    arrfree(search.queue);
    id_table_free(&search.seen);
    return payer;
}
