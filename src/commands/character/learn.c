// Listing and learning skills, and choosing a race or a class.
#include "base/styled.h"
#include "commands/table.h"
#include "content/kinds/skill.h"
#include "rules/beings/learning.h"
#include "rules/beings/skill.h"
#include "world/beings/being.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

enum { EVERY_SKILL, SPELLS_ONLY };
enum { LEVELS_AHEAD = 2 };

static bool is_shown(const Call *call, const Definition *skill) {
    return call->command->variant != SPELLS_ONLY || skill_is_spell(skill);
}

// Begins a line, with the heading first if this is the first since `start`.
static void begin_line(Buffer *screen, size_t start, const char *heading) {
    if (screen->length == start) {
        buffer_printf(screen, BOLD("%s") "\n", translate(heading));
    }
    buffer_add(screen, "  ");
}

static void add_known(const Call *call, Buffer *screen) {
    const size_t start = screen->length;
    const Definition **known = skills_known(call->world, call->actor);
    EACH_IN (skill, known) {
        if (!is_shown(call, *skill)) {
            continue;
        }
        const Skill *defined = as_skill(*skill);
        begin_line(screen, start, N_("You know, with your effectiveness"));
        Phrases details = {.separator = ", "};
        sentence_add(phrases_next(&details), "$1 $2", defined->name,
                     skill_effectiveness(call->world, call->actor, *skill));
        if (call->world->content->rules->practice.gain) {
            sentence_add(phrases_next(&details), "$1%",
                         skill_proficiency(call->world, call->actor, *skill));
        }
        if (*defined->verb || skill_is_spell(*skill)) {
            sentence_add(phrases_next(&details), "type '$1'",
                         word_shown(*defined->verb ? defined->verb : "cast"));
        }
        for (Vital vital = 0; vital < VITAL_COUNT; vital++) {
            const int32_t cost = skill_cost(call->world, call->actor, *skill, vital);
            if (cost > 0) {
                sentence_add(phrases_next(&details), "$1 $2", cost, vital_labels[vital]);
            }
        }
        sentence_add(screen, "$1\n", &details);
    }
    arrfree(known);
}

// Lists the skills that can be learnt now or, unless `ready`, later. Returns how many were left out
// for being above the level `horizon`.
static size_t add_offers(const Call *call, bool ready, int32_t horizon, Buffer *screen) {
    const size_t start = screen->length;
    size_t distant = 0;
    SkillOffer *offers = learning_offers(call->world, call->actor);
    EACH_IN (offer, offers) {
        Buffer missing = {0};
        const bool unknown = is_shown(call, offer->skill) &&
                             learning_can_improve(call->world, call->actor, offer->skill);
        distant += unknown && offer->level > horizon;
        if (unknown && offer->level <= horizon &&
            learning_add_missing(call->world, call->actor, offer, &missing) != ready) {
            const Skill *skill = as_skill(offer->skill);
            begin_line(screen, start, ready ? N_("You can 'learn' now") : N_("Later"));
            sentence_add(screen, ready ? "$1 ($2 $3)\n" : N_("$1 ($2 $3) needs $4\n"), skill->name,
                         skill->cost, offer->point, &missing);
        }
        buffer_free(&missing);
    }
    arrfree(offers);
    return distant;
}

static void add_points(const Call *call, Buffer *screen) {
    Buffer points = {0};
    const bool any = learning_add_points(call->world, call->actor, &points);
    sentence_add(screen, any ? N_("Points to spend: $1.\n") : N_("Points to spend: none.\n"),
                 arg_taken(&points));
}

static void skills(const Call *call) {
    Buffer screen = {0};
    add_points(call, &screen);
    add_known(call, &screen);
    add_offers(call, true, INT32_MAX, &screen);
    const int32_t level = being_stat(call->world, call->actor, STAT_LEVEL);
    const size_t distant =
        add_offers(call, false, *call->argument ? INT32_MAX : level + LEVELS_AHEAD, &screen);
    sentence_add(&screen, "'help' and a skill's name says what it does.");
    if (distant > 0) {
        sentence_add(&screen,
                     call->command->variant == SPELLS_ONLY
                         ? N_(" 'spells all' lists $1 more, for higher levels.")
                         : N_(" 'skills all' lists $1 more, for higher levels."),
                     distant);
    }
    notify_screen(call->actor, &screen);
}

const Command command_skills = {
    .name = "skills",
    .usage = "[all]",
    .summary = N_("List your points, what you know, what you can learn, and what the skills of the "
                  "next two levels, or all the rest, still need."),
    .run = skills,
    .while_asleep = true,
    .acting = ACTING_ANYWHERE,
};

const Command command_spells = {
    .name = "spells",
    .usage = "[all]",
    .summary = N_("List what 'skills' does, but only the spells."),
    .run = skills,
    .while_asleep = true,
    .variant = SPELLS_ONLY,
    .acting = ACTING_ANYWHERE,
};

typedef struct Course {
    const Entity *teacher;
    const Lesson *lesson;
} Course;

// An array of what those in the room can teach the actor.
static Course *courses_here(const Call *call) {
    Entity **beings = target_candidates(call, SCOPE_BEINGS);
    Course *courses = NULL;
    EACH_IN (being, beings) {
        if ((*being)->definition && !(*being)->being.foe) {
            EACH (lesson, as_mobile((*being)->definition)->teaches) {
                arrput(courses, ((Course){*being, lesson}));
            }
        }
    }
    arrfree(beings);
    return courses;
}

static void add_courses(const Call *call, const Course *courses, Buffer *screen) {
    EACH_IN (course, courses) {
        const Lesson *lesson = course->lesson;
        if (course == courses || course[-1].teacher != course->teacher) {
            sentence_add(screen, "{bold}$1 teaches, for no points{/}\n",
                         arg_capital_name(course->teacher));
        }
        Buffer terms = {0};
        sentence_add(&terms, lesson->level > 1 ? N_("$1, from level $2") : "$1",
                     arg_money(lesson->price), lesson->level);
        sentence_add(screen,
                     learning_has(call->world, call->actor, lesson->subject)
                         ? N_("  $1$2: $3; you know it\n")
                         : "  $1$2: $3\n",
                     learning_name(lesson->subject), learning_of(lesson->subject)->tag,
                     arg_taken(&terms));
    }
}

static Fit subject_fit(const char *words, const Definition *subject) {
    const bool skill = subject->kind == KIND_SKILL;
    if (skill && (text_equal(words, subject->id) || word_means(words, as_skill(subject)->verb))) {
        return FIT_WHOLE;
    }
    return fit_name(words, learning_name(subject));
}

// Points are used if they will do, and otherwise a teacher if there is one.
static void learn_named(const Call *call, const char *words, const Course *courses, bool taught) {
    SkillOffer *offers = taught ? NULL : learning_offers(call->world, call->actor);
    const SkillOffer *offer = NULL;
    const Course *course = NULL;
    Fit offer_fit = FIT_NONE;
    Fit course_fit = FIT_NONE;
    EACH_IN (each, offers) {
        const Fit fit = subject_fit(words, each->skill);
        if (fit > offer_fit) {
            offer = each;
            offer_fit = fit;
        }
    }
    EACH_IN (each, courses) {
        const Fit fit = subject_fit(words, each->lesson->subject);
        if (fit > course_fit) {
            course = each;
            course_fit = fit;
        }
    }
    Buffer missing = {0};
    if (course && (!offer || course_fit > offer_fit ||
                   (course->lesson->subject == offer->skill &&
                    learning_add_missing(call->world, call->actor, offer, &missing)))) {
        learning_take_lesson(call->world, call->actor, course->teacher, course->lesson);
    } else if (offer) {
        learning_buy(call->world, call->actor, offer);
    } else {
        notify(call->actor,
               taught ? N_("You can't learn '$1' from anyone here; 'learn' lists what you can.")
                      : N_("You can't learn '$1'; 'learn' lists what you can."),
               words);
    }
    buffer_free(&missing);
    arrfree(offers);
}

// Narrows an array to the courses of the teacher that the words name, if they name one.
static void keep_teacher(Course *courses, const char *words) {
    size_t kept = 0;
    EACH_IN (course, courses) {
        if (fit_definition(words, course->teacher->definition)) {
            courses[kept++] = *course;
        }
    }
    ARRAY_TRUNCATE(courses, kept > 0 ? kept : arrlenu(courses));
}

// Whether all the words are a name, as in "protection from fire".
static bool names_subject(const Call *call, const char *words, const Course *courses) {
    bool named = false;
    EACH_IN (skill, content_all(call->world->content, KIND_SKILL)) {
        named = named || subject_fit(words, *skill) != FIT_NONE;
    }
    EACH_IN (course, courses) {
        named = named || subject_fit(words, course->lesson->subject) != FIT_NONE;
    }
    return named;
}

static void learn(const Call *call) {
    Course *courses = courses_here(call);
    char *text = call_copy(call, call->argument);
    char *from = names_subject(call, text, courses) ? NULL : word_find(text, "from");
    if (from) {
        *from = '\0';
        keep_teacher(courses, word_past(from));
    }
    Selector selector = {0};
    Buffer screen = {0};
    if (selector_parse(text, &selector, &(Error){{0}}) && *selector.words) {
        learn_named(call, text, courses, from != NULL);
    } else {
        add_points(call, &screen);
        add_offers(call, true, INT32_MAX, &screen);
        add_courses(call, courses, &screen);
        sentence_add(&screen, "Type 'learn' and a name. 'skills' also lists what is yet to come.");
    }
    notify_screen(call->actor, &screen);
    arrfree(courses);
}

const Command command_learn = {
    .name = "learn",
    .usage = "[SKILL | LESSON [from TEACHER]]",
    .summary =
        N_("Buy a skill with points, anywhere, or a lesson from a teacher with money. Alone, "
           "it lists both."),
    .run = learn,
};

static void practice(const Call *call) {
    if (*call->argument) {
        learn(call);
    } else {
        skills(call);
    }
}

const Command command_practice = {
    .name = "practice",
    .alias = "practise",
    .usage = "[SKILL]",
    .summary = N_("List your skills, or spend points on one."),
    .run = practice,
};

static void become(const Call *call) {
    Buffer screen = {0};
    for (RaceOrClassKind which = 0; which < CHOSEN_COUNT; which++) {
        const Definition *chosen =
            isdigit((unsigned char)*call->argument)
                ? NULL
                : race_or_class_named(call->world->content, which, call->argument);
        if (chosen) {
            learning_become(call->world, call->actor, chosen);
            buffer_free(&screen);
            return;
        }
        sentence_add(&screen, "{bold}The $1{/}\n", race_or_class_kind(which)->plural);
        race_or_class_list(call->world->content, which, &screen);
    }
    sentence_add(&screen,
                 "If you have not chosen, and have spent no points, type 'become' and a name.");
    notify_screen(call->actor, &screen);
}

const Command command_become = {
    .name = "become",
    .usage = "[RACE | CLASS]",
    .summary = N_("List the races and classes, or choose yours if you did not when you began."),
    .run = become,
};
