// Rewording styled text for one reader, before it is laid out. Each appends styled text.
#pragma once

#include "net/terminal.h"

// Leaves out art, box drawing, and all but one of the spaces between two words. Columns get a
// comma.
void adapt_for_speech(const char *styled, Buffer *out);

// Respells the characters that the set lacks. The result is still UTF-8.
void adapt_to_charset(const char *styled, Charset charset, Buffer *out);
