// Works out everything that follows from the definitions' sources, and checks it.
#pragma once

#include "content/content.h"

// Whatever it finds, the content can then be read safely.
void build_content(Content *content, Findings *findings);

// Fills Content.defaults.
void build_defaults(Content *content);
