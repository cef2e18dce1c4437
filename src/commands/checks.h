// Checks for words in the content that clash with commands. They only warn, so that a command added
// to the server never keeps an old area from loading.
#pragma once

#include "content/content.h"

DefinitionCheck check_verb, check_exits, check_social, check_synonyms;
