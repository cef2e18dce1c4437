// Premium currencies, which only admins can make. No record is kept of who wrote a definition;
// instead a builder cannot save one that pays such a currency, or that leads to one that does.
#pragma once

#include "content/kinds/program.h"
#include "money.h"

// The coins of premium currencies. NULL is as none.
Money premium_part(const Money *money);

// Whether a program is written to pay a premium currency: it has the string "money", and that
// currency's name. No other program may.
bool premium_is_in_code(const Code *code, const Definition *currency);

typedef struct Payer {
    const Definition *definition;
    const Definition *currency; // NULL if there is no payer
} Payer;

// Finds what pays a premium currency: the definition itself, or something that it leads to. An exit
// leads to nothing, unless an instance copies the room beyond.
Payer premium_payer(const Content *content, const Definition *definition);
