#include "content/kinds/thing.h"

#include "base/styled.h"
#include "base/text.h"
#include "content/kinds/shapes.h"

#include <string.h>

static const Field extra_fields[] = {
    {MEMBER(Extra, text), VALUE_TEXT, .rules = FIELD_REQUIRED,
     .help = "What looking at the detail shows."},
};

static const Field note_fields[] = {
    {MEMBER(Extra, text), VALUE_TEXT, .rules = FIELD_REQUIRED, .help = "The note."},
};

const Shape note_shape = {SHAPE("note", Extra, note_fields), .shorthand = true};

const Shape extra_shape = {SHAPE("extra", Extra, extra_fields), .shorthand = true};

const char *const service_names[] = {"bank", "board", "post", "guildmaster", "donation", NULL};

static const Field hours_fields[] = {
    {MEMBER(Hours, from), VALUE_INTEGER, .most = 23, .help = "The hour at which it opens."},
    {MEMBER(Hours, until), VALUE_INTEGER, .most = 24, .initial = 24,
     .help = "The hour at which it shuts, which may be past midnight."},
};

const Shape hours_shape = {SHAPE("hours", Hours, hours_fields)};

static const char *const attribute_types[] = {"number",    "text",  "flag", "formula",
                                              "reference", "money", "list", NULL};

static const Field declaration_fields[] = {
    {MEMBER(Attribute, type), VALUE_CHOICE, .choices = attribute_types,
     .help = "What it holds. A number is worked out at load; a formula, at each use. A list has "
             "commas between its entries."},
    {"default", 0, VALUE_ATTRIBUTE, .rules = FIELD_UNSTORED,
     .help = "Its value in a member that gives none."},
    {MEMBER(Attribute, refers), VALUE_WORD, .initial_text = "item",
     .help = "The kind of definition that a reference is to."},
    {MEMBER(Attribute, help), VALUE_LINE, .rules = FIELD_UNTRANSLATED,
     .help = "What it means, for builders."},
};

const Shape declaration_shape = {SHAPE("declaration", Attribute, declaration_fields),
                                 .shorthand = true};

void thing_finish(void *data, Arena *arena) {
    Thing *thing = data;
    static const char *const fillers[] = {"a", "an", "the", "some", "of", NULL};
    if (thing->keywords.count > 0) {
        return;
    }
    Buffer plain = {0};
    styled_add_plain(&plain, thing->name);
    char *words = arena_copy_text(arena, buffer_text(&plain));
    thing->keywords.at = arena_allocate(arena, sizeof(char *) * (plain.length / 2 + 1));
    for (const char *word = NULL; (word = strsep(&words, " ,.!?\"()"));) {
        if (*word && text_index(fillers, word) < 0) {
            thing->keywords.at[thing->keywords.count++] = word;
        }
    }
    buffer_free(&plain);
}
