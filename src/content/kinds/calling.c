#include "content/calling.h"

#include "base/styled.h"
#include "base/text.h"
#include "content/skill.h"
#include "shapes.h"

#include <string.h>
#include <sys/param.h>

const char *const trait_names[] = {"helpless", "silenced", "rooted", "blind", "dark_sight", NULL};

static const Field opening_fields[] = {
    {"skill", offsetof(Opening, skill), VALUE_REFERENCE, .rules = FIELD_REQUIRED,
     .refers = KIND_SKILL, .help = "What `learn` can buy."},
    {"level", offsetof(Opening, level), VALUE_INTEGER, .least = 1, .most = STAT_LIMIT, .initial = 1,
     .help = "From which level. Of two lists that have the skill, the lower counts."},
    {"point", offsetof(Opening, point), VALUE_WORD,
     .help = "The type of point, in place of the skill's own. A class's wins over a race's, and "
             "that over the game's."},
};

const Shape opening_shape = {SHAPE("opening", Opening, opening_fields), .shorthand = true};

static const Field earning_fields[] = {
    {"amount", offsetof(Earning, amount), VALUE_FORMULA, .rules = FIELD_CERTAIN,
     .reads = VARIABLE_BIT(STAT_LEVEL), .initial_text = "1",
     .help = "How many reaching `level` earns, level 1 included: `level % 2`."},
};

const Shape earning_shape = {SHAPE("earning", Earning, earning_fields), .shorthand = true};

static const Field calling_fields[] = {
    {"name", offsetof(Calling, name), VALUE_LINE, .rules = FIELD_REQUIRED,
     .help = "What players call the race or class, in lower case."},
    {"description", offsetof(Calling, description), VALUE_TEXT,
     .help = "What a newcomer reads when choosing."},
    CURRICULUM_FIELDS(Calling),
    TRAIT_FIELDS(Calling, VARIABLE_BIT(STAT_LEVEL), "its members"),
    {"element", offsetof(Calling, element), VALUE_REFERENCE, .refers = KIND_ELEMENT,
     .help = "What its members are, when they are hit. A race's wins over a class's."},
    {"prompt", offsetof(Calling, prompt), VALUE_LINE,
     .help = "Their prompt, in place of the game's."},
};

const Shape calling_shape = {SHAPE("calling", Calling, calling_fields)};

static void merge_opening(Opening **merged, const Opening *opening) {
    EACH_IN (earlier, *merged) {
        if (earlier->skill == opening->skill) {
            earlier->level = MIN(earlier->level, opening->level);
            if (*opening->point) {
                earlier->point = opening->point;
            }
            return;
        }
    }
    const char *point = *opening->point ? opening->point : as_skill(opening->skill)->point;
    arrput(*merged, ((Opening){opening->skill, opening->level, point}));
}

static int by_level(const void *one, const void *other) {
    const Opening *a = one;
    const Opening *b = other;
    return a->level != b->level ? a->level - b->level : definition_compare(a->skill, b->skill);
}

Opening *curricula_openings(const Curricula *curricula) {
    Opening *merged = NULL;
    EACH (curriculum, *curricula) {
        EACH (opening, (*curriculum)->skills) {
            if (definition_exists(opening->skill)) {
                merge_opening(&merged, opening);
            }
        }
    }
    ARRAY_SORT(merged, by_level);
    return merged;
}

int64_t curricula_earned(const Curricula *curricula, const char *point, int32_t level) {
    int64_t earned = 0;
    Variables variables;
    EACH (curriculum, *curricula) {
        EACH (earning, (*curriculum)->points) {
            for (int32_t each = strcmp(earning->key, point) == 0 ? level : 0; each > 0; each--) {
                variables.values[STAT_LEVEL] = each;
                earned += variables_evaluate(&variables, earning->amount, NULL, 0, MILLION);
            }
        }
    }
    return earned;
}

Curricula curricula_of(const Curriculum *game, const Definition *const callings[CALLING_COUNT]) {
    Curricula curricula = {{game}, 1};
    EACH_OF (calling, callings, CALLING_COUNT) {
        if (*calling) {
            curricula.at[curricula.count++] = &as_calling(*calling)->curriculum;
        }
    }
    return curricula;
}

const Definition *calling_named(const Content *content, CallingKind which, const char *text) {
    const Definition *begun = NULL;
    int64_t number = 0;
    text_to_integer(text, &number);
    EACH_IN (calling, content->existing[calling_kind(which)]) {
        if (definition_is_draft(*calling)) {
            continue;
        }
        if (--number == 0 || text_equal(as_calling(*calling)->name, text) ||
            text_equal((*calling)->id, text)) {
            return *calling;
        }
        if (!begun && *text && text_starts_with(as_calling(*calling)->name, text)) {
            begun = *calling;
        }
    }
    return begun;
}

void callings_describe(const Content *content, CallingKind which, Buffer *out) {
    size_t number = 0;
    EACH_IN (calling, content->existing[calling_kind(which)]) {
        if (definition_is_draft(*calling)) {
            continue;
        }
        buffer_printf(out, "  %zu. " BOLD("%s") ": %s\n", ++number, as_calling(*calling)->name,
                      as_calling(*calling)->description);
    }
}
