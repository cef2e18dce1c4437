// The schema, as the steps that build it. A database's version is the number of steps that it has
// had. A step that has been released is never changed: a change to the schema is a further step.
#pragma once

#include "database.h"

typedef LIST(const char *const) Migrations;

extern const Migrations schema_migrations;

// Reads the version, refusing a file that is not ours or that has had more than `migrations`.
bool schema_version(Store *store, Migrations migrations, int64_t *version, Error *error);

// Applies the steps that the database has not had, all or none.
bool schema_migrate(Store *store, Migrations migrations, Error *error);
