// Premium currencies, which only admins can make. No record is kept of who wrote a definition;
// instead a builder cannot save one that pays such a currency, or that leads to one that does.
#pragma once

#include "content/money.h"
#include "content/program.h"

// The coins of premium currencies. NULL is as none.
Money premium_part(const Money *money);

// Whether a program is written to pay one: it has the word "money", and that currency's name. No
// other program may.
bool premium_is_in_code(const Code *code, const Definition *currency);

// One that a definition pays, itself or through anything but a room that it refers to; or NULL.
const Definition *premium_paid_by(const Content *content, const Definition *definition);
