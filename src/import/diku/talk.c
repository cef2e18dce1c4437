// Help and socials.
#include "convert.h"

#include <string.h>

// Takes the source. A later one of the same id gets a number.
static void put_numbered(Making *making, const char *section, Buffer *id, json_t *source) {
    const size_t length = id->length;
    const json_t *entries = json_object_get(making->sections, section);
    if (json_object_get(entries, id->bytes)) {
        for (size_t number = json_object_size(entries) + 1;
             id->length == length || json_object_get(entries, id->bytes); number++) {
            buffer_truncate(id, length);
            buffer_printf(id, "_%zu", number);
        }
    }
    making_put(making, section, id->bytes, source);
}

// Its id is its first keyword, or the whole of a first one that is in quotes.
static void convert_help(Making *making, Origin *origin, const OldHelp *help) {
    const char *first = help->keywords + strspn(help->keywords, " \t\n");
    const bool quoted = *first == '\'' || *first == '"';
    char *words =
        arena_copy(&making->diku->arena, first + quoted,
                   strcspn(first + quoted, quoted ? (const char[]){*first, '\0'} : " \t\n"));
    Buffer id = {0};
    id_of(words, &id);
    buffer_add(&id, id.length > 0 ? "" : "help");
    json_t *source = json_object();
    put(source, "name", json_string("Help"));
    put(source, "name", prose_line(origin, help->keywords));
    put(source, "keywords", prose_keywords(origin, help->keywords));
    put(source, "text", prose_text(origin, help->text));
    put(source, "staff", json_boolean(help->staff));
    put_numbered(making, "help", &id, source);
    buffer_free(&id);
}

// Nobody here has a sex, so "he" and "him" are names, and "his" is "their".
static json_t *template_of(Origin *origin, const char *line) {
    static const char *const codes[][2] = {
        {"$mself", "themself"}, {"$Mself", "themself"}, {"$n", "$n"}, {"$e", "$n"},
        {"$m", "them"},         {"$s", "their"},        {"$N", "$N"}, {"$E", "$N"},
        {"$M", "$N"},           {"$S", "their"},        {"$$", "$$"}, {"$", "$$"}};
    Buffer text = {0};
    while (line && *line) {
        size_t code = 0;
        while (code < COUNT_OF(codes) &&
               strncmp(line, codes[code][0], strlen(codes[code][0])) != 0) {
            code++;
        }
        if (code < COUNT_OF(codes)) {
            buffer_add(&text, codes[code][1]);
        } else {
            buffer_add_byte(&text, *line);
        }
        line += code < COUNT_OF(codes) ? strlen(codes[code][0]) : 1;
    }
    json_t *template = prose_line(origin, buffer_text(&text));
    buffer_free(&text);
    return template;
}

static void convert_social(Making *making, Origin *origin, const OldSocial *social) {
    static const char *const fields[SOCIAL_LINES] = {
        "actor_alone", "alone", "actor_at", "at", "target_at", NULL, "actor_at_self", "at_self"};
    Buffer id = {0};
    id_of(social->name, &id);
    json_t *source = json_object();
    for (SocialLine line = 0; line < SOCIAL_LINES; line++) {
        if (fields[line]) {
            put(source, fields[line], template_of(origin, social->lines[line]));
        } else if (social->lines[line]) {
            lose(origin, "socials' lines for someone who is not there");
        }
    }
    if (id.length == 0 || !making_put(making, "socials", id.bytes, json_incref(source))) {
        lose(origin, "socials whose name is taken, or has no letter");
    }
    json_decref(source);
    buffer_free(&id);
}

void convert_talk(Making *making, Origin *origin) {
    EACH_IN (help, origin->helps) {
        convert_help(making, origin, help);
    }
    EACH_IN (social, origin->socials) {
        convert_social(making, origin, social);
    }
}
