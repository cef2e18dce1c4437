// A line is drawn from the theme, and each `<blank>` in it is filled from the theme's words.
#include "prose.h"

#include "base/styled.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

enum { SHORT_WORD = 3 };

static const Scene *scene_of(const Prose *prose) {
    static const char *usual_name = N_("A Passage");
    static const Scene usual = {"passage", {&usual_name, 1}, {0}};
    const Scene *fallback = &usual;
    EACH (scene, prose->theme->scenes) {
        if (scene->names.count > 0 && strcmp(scene->key, scene_names[prose->scene]) == 0) {
            return scene;
        }
        if (scene->names.count > 0 && strcmp(scene->key, usual.key) == 0) {
            fallback = scene;
        }
    }
    return fallback;
}

// Returns a random line from this room's half of a list, or NULL if the list is empty.
static const char *pick(Prose *prose, Words lines) {
    const int64_t own = ((int64_t)lines.count + !prose->odd) / 2;
    if (own > 0) {
        return lines.at[random_between(&prose->random, 0, own - 1) * 2 + prose->odd];
    }
    return lines.count > 0 ? lines.at[0] : NULL;
}

// Whether a phrase has a word of the text before or after it. Short words count only in a name.
static bool repeats(const char *phrase, const char *before, const char *after, bool in_name) {
    Buffer word = {0};
    bool found = false;
    while (!found && text_next_word(&phrase, &word)) {
        found = (in_name || word.length > SHORT_WORD) &&
                (text_has_word(before, word.bytes) || text_has_word(after, word.bytes));
    }
    buffer_free(&word);
    return found;
}

// Returns a phrase that repeats no word if it can. If it cannot, in a name it returns "".
static const char *choose_word(Prose *prose, Words words, const char *before, const char *after,
                               bool in_name) {
    const size_t first = (size_t)random_between(&prose->random, 0, (int64_t)words.count - 1);
    for (size_t i = 0; i < words.count; i++) {
        if (!repeats(words.at[(first + i) % words.count], before, after, in_name)) {
            return words.at[(first + i) % words.count];
        }
    }
    return in_name || words.count == 0 ? "" : words.at[first];
}

static bool ends_with_a(const Buffer *out) {
    const char *end = buffer_text(out) + out->length;
    return out->length >= 2 && text_equal(end - 2, "a ") && (out->length == 2 || end[-3] == ' ');
}

static bool is_at_sentence(const Buffer *out) {
    return out->length < 2 || strchr(".!?", out->bytes[out->length - 2]);
}

static void add_phrase(const char *phrase, bool in_name, Buffer *out) {
    if (ends_with_a(out)) {
        buffer_truncate(out, out->length - 1);
        buffer_add(out, text_takes_an(phrase) ? "n " : " ");
    }
    Buffer word = {0};
    for (bool first = true; text_next_word(&phrase, &word); first = false) {
        buffer_add(out, first ? "" : " ");
        if (in_name || is_at_sentence(out)) {
            styled_add_capitalized(out, word.bytes);
        } else {
            buffer_add(out, word.bytes);
        }
    }
    buffer_free(&word);
}

// A blank, and what was put in it.
typedef struct FilledBlank {
    const char *name;
    const char *phrase;
} FilledBlank;

// Each blank of a line's translation takes what the original's first of that name took. It may ask
// for a form, as in "<stone:plural>".
static void add_translated(const char *line, FilledBlank *filled, Buffer *out) {
    const size_t start = out->length;
    for (const char *open = NULL; (open = strchr(line, '<')) && strchr(open, '>');
         line = strchr(open, '>') + 1) {
        buffer_append(out, line, (size_t)(open - line));
        const size_t length = strcspn(open + 1, ":>");
        char form[32] = "";
        sscanf(open + 1 + length, ":%31[^>]", form);
        EACH_IN (each, filled) {
            if (each->name && strlen(each->name) == length &&
                strncmp(each->name, open + 1, length) == 0) {
                const char *formed = translation_form(translation_of("", each->phrase), form);
                buffer_add(out, formed ? formed : translate(each->phrase));
                each->name = NULL;
                break;
            }
        }
    }
    buffer_add(out, line);
    char *sentence = memory_copy_text(buffer_text(out) + start);
    buffer_truncate(out, start);
    styled_add_capitalized(out, text_trim(sentence));
    free(sentence);
}

static void add_line(Prose *prose, const char *line, bool in_name, Buffer *out) {
    const char *whole = line;
    const size_t start = out->length;
    FilledBlank *filled = NULL;
    Buffer name = {0};
    for (const char *rest = line; theme_next_blank(&rest, &name); line = rest) {
        buffer_append(out, line, (size_t)(rest - line) - name.length - 2);
        const Vocabulary *vocabulary = theme_vocabulary(prose->theme, name.bytes);
        const char *phrase = "";
        if (vocabulary) {
            phrase = choose_word(prose, vocabulary->words, buffer_text(out), rest, in_name);
        } else if (strcmp(name.bytes, "ways") == 0) {
            phrase = prose->ways;
        }
        if (!*phrase && *rest == ' ') {
            rest++;
        }
        add_phrase(phrase, in_name, out);
        arrput(filled, ((FilledBlank){vocabulary ? vocabulary->key : "ways", phrase}));
    }
    buffer_add(out, line);
    if (prose->translated) {
        Buffer styled = {0};
        styled_add_markup(&styled, whole);
        buffer_add(prose->translated, prose->translated->length > 0 ? " " : "");
        const Translation *translation = translation_of("", buffer_text(&styled));
        if (translation) {
            add_translated(translation->text, filled, prose->translated);
        } else {
            styled_add_markup(prose->translated, buffer_text(out) + start);
        }
        buffer_free(&styled);
    }
    arrfree(filled);
    buffer_free(&name);
}

void prose_add_name(Prose prose, Buffer *out) {
    add_line(&prose, pick(&prose, scene_of(&prose)->names), true, out);
}

void prose_add_description(Prose prose, Buffer *out) {
    const char *lines[] = {pick(&prose, scene_of(&prose)->sentences), NULL, NULL};
    lines[1] = pick(&prose, prose.theme->details);
    if (random_between(&prose.random, 0, 1)) {
        lines[2] = pick(&prose, prose.theme->details);
    }
    if (lines[2] == lines[1]) {
        lines[2] = NULL;
    }
    EACH_OF (line, lines, COUNT_OF(lines)) {
        if (*line) {
            buffer_add(out, out->length > 0 ? " " : "");
            add_line(&prose, *line, false, out);
        }
    }
}
