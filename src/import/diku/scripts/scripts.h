// Turning DG Scripts and mobile programs into Lua.
//
// Their flow of control becomes Lua's own. Each command becomes a call to a library, which has the
// quirks of their variables and comparisons; those libraries are in an area of their own.
#pragma once

#include "import/diku/model.h"

// Gives things the triggers that scripts attach to them. Returns whether there is any script.
bool scripts_link(DikuWorld *diku);

bool scripts_read_libraries(DikuWorld *diku, Error *error);

// Adds to a source the programs that start its scripts.
void scripts_attach(Record *record, RecordType type, json_t *source);

// Adds to a zone's area a library for each script that has a number; or the shared ones.
void scripts_add_libraries(DikuWorld *diku, Zone *zone);

bool scripts_use_money(const Record *record);
