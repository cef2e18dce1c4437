// What a player means to move, and where to or from.
#pragma once

#include "commands/command.h"
#include "rules/items/carrying.h"

// Reads items ("2 apples", "all") or money ("10 silver", "coins") that are in a place. False once
// the actor has been told why there are none. The caller frees `goods->items`.
bool goods_find(const Call *call, const char *text, Place from, Goods *goods);

// Finds the goods and moves them, with a message whose $N is `other`. Many take several turns, so
// the template must be a constant.
void goods_move(const Call *call, const char *text, Place from, Place to, const char *template,
                const Entity *other);

// Picks them up from a floor or takes them out of an item, and shares money if the actor does so.
void goods_take(const Call *call, const char *what, Place from);

// Each sets a place, or tells the actor why it is out of reach.
bool goods_reach_vault(const Call *call, Place *vault);
bool goods_reach_pack(const Call *call, Place *pack);

// For "vault" or "pack", unless an item is so called: the command that lists it. Otherwise NULL.
const Command *goods_store_named(const Call *call, const char *text);

// For target_find: whether an item is not fixed in place.
Suits goods_is_portable;

// Whether a selector could mean money: an amount, "coins", "silver" or "all".
bool goods_may_be_money(const Call *call, const Selector *selector);
