#include "base/array.h"
#include "base/sentence.h"

typedef struct Telling Telling;

static Telling *telling_now(const Story *story) {
    EACH_IN (telling, story->tellings) {
        if (telling->language == language_now) {
            return telling;
        }
    }
    return NULL;
}

static void tell_in(Language *language, Story *story, const Argument *part) {
    Language *former = language_use(language);
    if (!telling_now(story)) {
        arrput(story->tellings, ((Telling){.language = language_now}));
    }
    if (language_now == language) {
        part->add(part, &telling_now(story)->text);
    }
    language_use(former);
}

void story_write(Story *story, Argument part) {
    tell_in(NULL, story, &part);
    for (size_t i = 0; i < arrlenu(languages_in_use()); i++) {
        tell_in(languages_in_use()[i], story, &part);
    }
}

const char *story_text(const Story *story) {
    const Telling *telling = telling_now(story) ? telling_now(story) : story->tellings;
    return telling ? buffer_text(&telling->text) : "";
}

void story_free(Story *story) {
    EACH_IN (telling, story->tellings) {
        buffer_free(&telling->text);
    }
    arrfree(story->tellings);
}
