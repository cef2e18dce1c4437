// The API of programs, from its table: for people, and for the Lua language server.
#pragma once

#include "base/buffer.h"
#include "content/kinds/program.h"

// Appends how a row is written: ":say(text: string)".
void api_add_call(Buffer *out, const Api *row);

// Appends Markdown: the triggers, and then each row.
void api_add_reference(Buffer *page);

// Appends a file of Lua that only declares types.
void api_add_stubs(Buffer *lua);
