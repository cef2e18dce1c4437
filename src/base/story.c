#include "base/array.h"
#include "base/sentence.h"

typedef struct StoryVersion StoryVersion;

static StoryVersion *current_version(const Story *story) {
    EACH_IN (version, story->versions) {
        if (version->language == language_now) {
            return version;
        }
    }
    return NULL;
}

static void write_in(Language *language, Story *story, const Argument *part) {
    Language *former = language_use(language);
    if (!current_version(story)) {
        arrput(story->versions, ((StoryVersion){.language = language_now}));
    }
    if (language_now == language) {
        part->add(part, &current_version(story)->text);
    }
    language_use(former);
}

void story_write(Story *story, Argument part) {
    write_in(NULL, story, &part);
    for (size_t i = 0; i < arrlenu(languages_in_use()); i++) {
        write_in(languages_in_use()[i], story, &part);
    }
}

const char *story_text(const Story *story) {
    const StoryVersion *version = current_version(story) ? current_version(story) : story->versions;
    return version ? buffer_text(&version->text) : "";
}

void story_free(Story *story) {
    EACH_IN (version, story->versions) {
        buffer_free(&version->text);
    }
    arrfree(story->versions);
}
