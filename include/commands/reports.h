// Reading stored reports to a member of staff.
#pragma once

#include "command.h"
#include "world/storage/report.h"

// False, and the actor is told, if they cannot be read.
bool reports_read(const Call *call, const ReportQuery *query);

// Shows the latest that fit. The query's `read` is given a Buffer to append each to.
void reports_show(const Call *call, ReportQuery query, const char *if_none);
