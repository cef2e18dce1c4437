// What the rules require of content beyond its fields.
#pragma once

#include "content/content.h"

void rules_add_checks(Content *content);
