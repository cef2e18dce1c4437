// Converting help and socials.
#include "base/text.h"
#include "convert.h"

#include <string.h>

// A page's id is its first keyword, or all of a quoted one, with a number if that is in use.
static const char *help_id(const OldFile *file, const char *keywords) {
    const char *first = keywords + strspn(keywords, " \t\n");
    const bool quoted = *first == '\'' || *first == '"';
    const size_t length = strcspn(first + quoted, quoted ? (const char[]){*first, '\0'} : " \t\n");
    const char *stem =
        prose_id(file, arena_copy(&file->diku->arena, first + quoted, length), "help");
    const json_t *pages = json_object_get(file->zone->area, "help");
    const char *id = stem;
    for (size_t number = json_object_size(pages) + 1; json_object_get(pages, id); number++) {
        id = diku_printf(file->diku, "%s_%zu", stem, number);
    }
    return id;
}

// Whether `help` has an answer of its own for a word.
static bool is_ours(const DikuWorld *diku, const char *word) {
    return diku->target.is_command(diku->target.content, word) ||
           diku_game_has(diku, KIND_HELP, word) || diku_game_has(diku, KIND_SKILL, word);
}

// Whether a page begins by saying how a command is typed.
static bool has_usage(const char *text) {
    enum { OPENING = 200 };
    const char *usage = strcasestr(text, "usage:");
    if (!usage) {
        usage = strcasestr(text, "syntax:");
    }
    return usage && usage - text < OPENING;
}

static void convert_help(OldFile *file, const OldHelp *help) {
    const char *id = help_id(file, help->keywords);
    if (has_usage(help->text) || is_ours(file->diku, id)) {
        lose_example(file, "pages of help for their commands, or on what our own help covers", "%s",
                     id);
        return;
    }
    json_t *keywords = prose_keywords(file, help->keywords);
    for (size_t i = json_array_size(keywords); i-- > 0;) {
        if (is_ours(file->diku, json_string_value(json_array_get(keywords, i)))) {
            json_array_remove(keywords, i);
        }
    }
    json_t *source = json_pack("{ss}", "name", "Help");
    put(source, "name", prose_line(file, help->keywords));
    put(source, "keywords", keywords);
    put(source, "text", prose_text(file, help->text));
    put(source, "staff", json_boolean(help->staff));
    zone_put(file->zone, "help", id, source);
}

// "He" becomes the name, as the verb after it would not agree with "they".
static json_t *template_of(OldFile *file, const char *line) {
    static const char *const codes[][2] = {{"$n", "$n"}, {"$e", "$n"}, {"$m", "$h"}, {"$s", "$r"},
                                           {"$N", "$N"}, {"$E", "$N"}, {"$M", "$H"}, {"$S", "$R"},
                                           {"$$", "$$"}, {"$", "$$"}};
    Buffer text = {0};
    while (line && *line) {
        size_t code = 0;
        while (code < COUNT_OF(codes) &&
               strncmp(line, codes[code][0], strlen(codes[code][0])) != 0) {
            code++;
        }
        if (code < COUNT_OF(codes)) {
            buffer_add(&text, codes[code][1]);
            line += strlen(codes[code][0]);
        } else {
            buffer_add_byte(&text, *line++);
        }
    }
    json_t *template = prose_line(file, buffer_text(&text));
    buffer_free(&text);
    return template;
}

static void convert_social(OldFile *file, const OldSocial *social) {
    static const char *const fields[SOCIAL_LINES] = {
        "actor_alone", "alone", "actor_at", "at", "target_at", NULL, "actor_at_self", "at_self"};
    const char *id = prose_id(file, social->name, NULL);
    json_t *source = json_object();
    for (SocialLine line = 0; line < SOCIAL_LINES; line++) {
        if (fields[line]) {
            put(source, fields[line], template_of(file, social->lines[line]));
        } else if (social->lines[line]) {
            lose(file, "socials' lines for someone who is not there");
        }
    }
    if (!id || !zone_put(file->zone, "socials", id, json_incref(source))) {
        lose(file, "socials whose name is taken, or has no letter");
    }
    json_decref(source);
}

void convert_help_and_socials(OldFile *file) {
    EACH_IN (help, file->helps) {
        convert_help(file, help);
    }
    EACH_IN (social, file->socials) {
        convert_social(file, social);
    }
}
