// Translations that are definitions, which builders make in the game.
#pragma once

#include "commands/command.h"

extern KindInfo translation_kind;
#define KIND_TRANSLATION (&translation_kind)

extern const Command command_translate;

void edited_translation_check(const Content *content, const Definition *definition,
                              Findings *findings);

// Puts them into their languages, after any change to the content.
void edited_translations_apply(Content *content);
