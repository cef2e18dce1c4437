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

static void enqueue(Search *search, const Definition *definition) {
    if (definition_exists(definition) && !id_table_get(&search->seen, (uintptr_t)definition)) {
        id_table_put(&search->seen, (uintptr_t)definition, search);
        arrput(search->queue, definition);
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
    if (copied) {
        EACH_IN (each, joined) {
            enqueue(search, *each);
        }
    }
    arrfree(joined);
}

static void search_field(const Field *field, const void *value, void *context) {
    Search *search = context;
    if (field->rules & FIELD_PAYS) {
        const Money part = premium_part(*(const Money *const *)value);
        if (part.count > 0) {
            search->found = part.at[0].currency;
        }
    } else if (field->type == VALUE_CODE) {
        const Code *code = *(const Code *const *)value;
        EACH_IN (currency, search->content->currencies) {
            if (code && as_currency(*currency)->premium && premium_is_in_code(code, *currency)) {
                search->found = *currency;
            }
        }
    }
}

// A prize of a type may be any of its members.
static void enqueue_members(Search *search, const PoolEntry *prize) {
    const Kind kind = prize->which == PRIZE_TYPE ? KIND_ITEM : KIND_MOBILE;
    EACH_IN (each, content_all(search->content, kind)) {
        if (definition_is(*each, prize->subject)) {
            enqueue(search, *each);
        }
    }
}

static void search_definition(Search *search, const Definition *definition) {
    shape_walk(definition->kind->shape, definition->data, search_field, search);
    if (definition->kind == KIND_POOL) {
        EACH (prize, as_pool(definition)->entries) {
            if (prize->which == PRIZE_TYPE || prize->which == PRIZE_MOBILE_TYPE) {
                enqueue_members(search, prize);
            }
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
        search_definition(&search, search.queue[i]);
        payer = (Payer){search.queue[i], search.found};
    }
    arrfree(search.queue);
    id_table_free(&search.seen);
    return payer;
}
