// Adapts styled text, and its styles, to what one terminal can show.
#pragma once

#include "net/terminal.h"

// MXP's modes. Text is locked, so that none is taken for a tag, but for the length of a link.
#define MXP_LOCKED "\033[7z"
#define MXP_SECURE "\033[1z"

// Appends an MXP link, of bytes that are ready to send.
void adapt_link(const Buffer *commands, const Buffer *shown, Buffer *out);

// Appends the text without art, box drawing or repeated spaces. Columns get a comma.
void adapt_for_speech(const char *styled, Buffer *out);

// Appends the text, respelling the characters that the set lacks. The result is still UTF-8.
void adapt_to_charset(const char *styled, Charset charset, Buffer *out);

// Appends the ANSI parameters for the style that follows a STYLE_OPEN. A colour that the palette
// lacks becomes the nearest that it has.
void adapt_style(const char *style, Palette palette, Buffer *out);
