// Choosing a language, and translating in the game. The catalogues are base/language.h's.
#include "features/feature.h"

#include "content/languages/languages.h"
#include "edited.h"
#include "world/beings/character.h"

static Argument arg_language(Buffer *name, const char *code) {
    language_add_name(code, name);
    return arg_taken(name);
}

static void list_languages(const Call *call) {
    const char **codes = languages_offered(call->world->content);
    Phrases offers = {0};
    EACH_IN (code, codes) {
        sentence_add(phrases_next(&offers), "$1 ($2)", arg_language(&(Buffer){0}, *code),
                     arg_verbatim(*code));
    }
    arrfree(codes);
    notify(call->actor, "You are playing in $1. This game is in $2.",
           arg_language(&(Buffer){0}, character_language(call->world, call->actor)->code), &offers);
}

static void choose_language(const Call *call) {
    const char *code = language_meant(call->world->content, call->argument);
    if (code) {
        character_set_language(call->world, call->actor, code);
        language_use(language_of(call->actor));
        notify(call->actor, "You are now playing in $1.", arg_language(&(Buffer){0}, code));
        return;
    }
    if (*call->argument) {
        notify(call->actor, "This game is not in '$1'.", arg_clipped(call->argument, 40));
    }
    list_languages(call);
}

static const Command command_language = {
    .name = "language",
    .usage = "[LANGUAGE]",
    .summary = N_("List the languages that you can play in, or choose one."),
    .run = choose_language,
    .while_asleep = true,
};

// The rules may have changed which language a player has.
static void content_changed(World *world) {
    edited_translations_apply(world->content);
    Entity **players = characters_in_game(world);
    EACH_IN (player, players) {
        Listener *listener = (*player)->being.character->listener;
        if (listener) {
            listener->language = character_language(world, *player);
        }
    }
    arrfree(players);
}

const Feature localization_feature = {
    .name = "localization",
    .kinds = LIST_OF(KindInfo, &translation_kind),
    .checks = (const KindCheck[]){{KIND_TRANSLATION, edited_translation_check}, {0}},
    .commands = LIST_OF(const Command, &command_language, &command_translate),
    .started = content_changed,
    .content_changed = content_changed,
};
