// A game in parts, each of which is translated in a file of its own. A text is in the first of the
// server and the data that has it, or else in every area that does.
#include "parts.h"

#include "base/file.h"
#include "base/styled.h"
#include "content/languages/languages.h"
#include "content/languages/po.h"
#include "edited.h"
#include "originals.h"

#include <string.h>

#define HEADER                                         \
    "msgid \"\"\nmsgstr \"\"\n"                        \
    "\"MIME-Version: 1.0\\n\"\n"                       \
    "\"Content-Type: text/plain; charset=UTF-8\\n\"\n" \
    "\"Content-Transfer-Encoding: 8bit\\n\"\n"

typedef void PartVisitor(const char *part, const Original *first, size_t count, void *context);

static void visit_latest(const Originals *originals, size_t start, const char *part,
                         PartVisitor *visit, void *context) {
    visit(part, originals->list + start, arrlenu(originals->list) - start, context);
}

static bool visit_parts(const Content *content, const char *template, PartVisitor *visit,
                        void *context, Error *error) {
    Originals originals = {0};
    if (!originals_add_server(&originals, template, error)) {
        originals_free(&originals);
        return false;
    }
    visit_latest(&originals, 0, PART_SERVER, visit, context);
    const size_t of_server = arrlenu(originals.list);
    originals_add_content(&originals, content, NULL, false);
    visit_latest(&originals, of_server, PART_DATA, visit, context);
    const size_t shared = arrlenu(originals.list);
    originals_add_content(&originals, content, NULL, true);
    visit_latest(&originals, shared, PART_STAFF, visit, context);
    EACH_IN (area, content_all(content, KIND_AREA)) {
        originals_rewind(&originals, shared);
        originals_add_content(&originals, content, *area, false);
        visit_latest(&originals, shared, (*area)->id, visit, context);
    }
    originals_free(&originals);
    return true;
}

typedef struct Template {
    const char *part;
    Buffer *out;
    bool found;
} Template;

static void add_entries(const char *part, const Original *first, size_t count, void *context) {
    Template *template = context;
    if (strcmp(part, template->part) != 0) {
        return;
    }
    template->found = true;
    EACH_OF (original, first, count) {
        Buffer markup = {0};
        styled_add_as_markup(&markup, original->text);
        if (original->note) {
            po_add_entry(template->out, original->note, original->group, markup.bytes);
        }
        buffer_free(&markup);
    }
}

bool translations_add_template(const Content *content, const Sources *sources, const char *part,
                               Buffer *out, Error *error) {
    Buffer path = {0};
    buffer_printf(&path, "%s/server.pot", sources->stock);
    Template template = {part, out, false};
    if (strcmp(part, PART_SERVER) != 0) {
        buffer_add(out, HEADER);
    }
    bool done = (out->length > 0 || file_read(path.bytes, out, error)) &&
                visit_parts(content, path.bytes, add_entries, &template, error);
    if (done && !template.found) {
        content_explain_missing(content, KIND_AREA, NULL, part, error);
        done = false;
    }
    buffer_free(&path);
    return done;
}

typedef struct Coverage {
    Content *content;
    json_t *languages;
} Coverage;

static void count_translated(const char *part, const Original *first, size_t count, void *context) {
    const Coverage *coverage = context;
    const char *code = NULL;
    json_t *parts = NULL;
    json_object_foreach(coverage->languages, code, parts) {
        Language *former = language_use(content_language(coverage->content, code));
        json_int_t translated = 0;
        EACH_OF (original, first, count) {
            translated += translation_of(original->group, original->text) != NULL;
        }
        language_use(former);
        if (count > 0) {
            json_object_set_new(parts, part, json_pack("[II]", translated, (json_int_t)count));
        }
    }
}

json_t *translations_coverage(Content *content, const Sources *sources, Error *error) {
    Coverage coverage = {content, json_object()};
    const char **codes = languages_offered(content);
    edited_translations_apply(content);
    EACH_IN (code, codes) {
        if (content_language(content, *code)->has_texts) {
            json_object_set_new(coverage.languages, *code, json_object());
        }
    }
    arrfree(codes);
    Buffer path = {0};
    buffer_printf(&path, "%s/server.pot", sources->stock);
    if (json_object_size(coverage.languages) > 0 &&
        !visit_parts(content, path.bytes, count_translated, &coverage, error)) {
        json_decref(coverage.languages);
        coverage.languages = NULL;
    }
    buffer_free(&path);
    return coverage.languages;
}
