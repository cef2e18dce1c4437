// The `codex` command, with which players read the codex.
#include "base/text.h"
#include "codex.h"
#include "rules/rooms/draft.h"
#include "stable.h"
#include "world/beings/character.h"
#include "world/message.h"

static void add_entry(const Call *call, Buffer *screen) {
    const Content *content = call->world->content;
    const Definition **all = NULL;
    const Kind kinds[] = {KIND_SPECIES, KIND_MOVE};
    EACH_OF (kind, kinds, COUNT_OF(kinds)) {
        EACH_IN (each, content_all(content, *kind)) {
            if (!draft_hides(call->actor, *each)) {
                arrput(all, *each);
            }
        }
    }
    const Definition *entry = creature_best_fit(all, arrlenu(all), call->argument, FIT_LOOSE);
    if (!entry) {
        sentence_add(screen, "The codex has no species or move '$1'.", call->argument);
    } else if (entry->kind == KIND_MOVE) {
        codex_add_move(content, entry, screen);
    } else {
        codex_add_species(content, entry, !character_prefers(call->actor, TOGGLE_SCREEN_READER),
                          screen);
    }
    arrfree(all);
}

static void codex(const Call *call) {
    static const char *const words[] = {"elements", "species", "moves", "formulas", NULL};
    static void (*const parts[])(const Content *, Buffer *) = {
        codex_add_elements, codex_add_all_species, codex_add_all_moves, codex_add_formulas};
    const int part = text_index(words, call->argument);
    Buffer screen = {0};
    if (part >= 0) {
        parts[part](call->world->content, &screen);
    } else if (content_find(call->world->content, KIND_ELEMENT, NULL, call->argument)) {
        codex_add_elements(call->world->content, &screen);
    } else if (*call->argument) {
        add_entry(call, &screen);
    } else {
        codex_add_elements(call->world->content, &screen);
        codex_add_all_species(call->world->content, &screen);
        sentence_add(
            &screen,
            "There are also 'codex moves', 'codex formulas', and 'codex' with any one's name.");
    }
    notify_screen(call->actor, &screen);
}

const Command command_codex = {
    .name = "codex",
    .usage = "[elements | species | moves | formulas | NAME]",
    .summary = N_("Look up anything that decides a battle of creatures."),
    .run = codex,
    .while_asleep = true,
};
