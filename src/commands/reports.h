// Reading stored reports to a member of staff.
#pragma once

#include "commands/command.h"
#include "world/report.h"

// False, and the actor is told, if they cannot be read.
bool reports_peruse(const Call *call, const Perusal *perusal);

// Shows the latest that fit. The perusal's `read` is given a Buffer to append each to.
void reports_show(const Call *call, Perusal perusal, const char *if_none);
