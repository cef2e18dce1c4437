// `mudkiln check`: what is wrong with area and data files.
#include "cli.h"
#include "content/languages/languages.h"
#include "features/localization/parts.h"
#include "server/game.h"

// The stock eggs and potions would hide how many items one's own areas have.
static size_t count_of(const Invocation *call, const Content *content, Kind kind) {
    const bool areas_only = kind == KIND_ITEM && !(call->flags & FLAG_DATA) &&
                            (call->operands || call->flags & FLAG_AREAS);
    size_t count = 0;
    EACH_IN (definition, content_all(content, kind)) {
        const SourceFile *file = (*definition)->revision.file;
        count += file && !file->aside && (!areas_only || (*definition)->area);
    }
    return count;
}

static void print_json(const Invocation *call, const Content *content, const Findings *findings,
                       json_t *coverage) {
    json_t *lists[SEVERITY_COUNT] = {json_array(), json_array()};
    EACH_IN (finding, findings->kept) {
        json_t *object =
            json_pack("{ssssssss}", "file", finding->file, "definition", finding->definition,
                      "field", finding->field, "cause", finding->cause);
        if (finding->line > 0) {
            json_object_set_new(object, "line", json_integer(finding->line));
            json_object_set_new(object, "column", json_integer(finding->column));
        }
        json_array_append_new(lists[finding->severity], object);
    }
    json_t *counts = json_object();
    EACH_KIND (kind) {
        json_object_set_new(counts, kind->plural,
                            json_integer((json_int_t)count_of(call, content, kind)));
    }
    cli_print_json(json_pack("{so so so sO*}", "errors", lists[SEVERITY_ERROR], "warnings",
                             lists[SEVERITY_WARNING], "counts", counts, "languages", coverage));
}

static void print_coverage(json_t *coverage) {
    const char *code = NULL;
    json_t *parts = NULL;
    json_object_foreach(coverage, code, parts) {
        const char *part = NULL;
        const json_t *counts = NULL;
        const char *separator = ":";
        printf("language %s", code);
        json_object_foreach(parts, part, counts) {
            printf("%s %s %" JSON_INTEGER_FORMAT "%%", separator, part,
                   100 * json_integer_value(json_array_get(counts, 0)) /
                       json_integer_value(json_array_get(counts, 1)));
            separator = ",";
        }
        putchar('\n');
    }
}

static void print_text(const Invocation *call, const Content *content, const Findings *findings,
                       json_t *coverage) {
    const size_t errors = findings->counts[SEVERITY_ERROR];
    const size_t warnings = findings->counts[SEVERITY_WARNING];
    cli_print_findings(findings, stdout);
    print_coverage(coverage);
    printf("%zu error%s, %zu warning%s", errors, errors == 1 ? "" : "s", warnings,
           warnings == 1 ? "" : "s");
    const char *separator = "; ";
    EACH_KIND (kind) {
        const size_t count = count_of(call, content, kind);
        if (count > 0) {
            printf("%s%s %zu", separator, kind->plural, count);
            separator = ", ";
        }
    }
    putchar('\n');
}

static Status check(const Invocation *call) {
    Sources sources = settings_sources(&call->settings);
    sources.files = (Words){call->operands, arrlenu(call->operands)};
    sources.keeps_faulty = true;
    Content *content = game_content_new();
    Findings findings = {.strict = true};
    json_t *coverage = NULL;
    Error error;
    if (content_merge(content, &sources, &findings)) {
        languages_read(content, &findings);
        coverage = translations_coverage(content, &sources, &error);
        if (!coverage) {
            findings_add(&findings, &(Finding){SEVERITY_WARNING, .cause = error.text});
        }
    }
    const bool good = findings.counts[SEVERITY_ERROR] == 0;
    if (call->flags & FLAG_JSON) {
        print_json(call, content, &findings, coverage);
    } else {
        print_text(call, content, &findings, coverage);
    }
    json_decref(coverage);
    findings_free(&findings);
    content_free(content);
    return good ? STATUS_DONE : STATUS_BAD_INPUT;
}

const Subcommand subcommand_check = {
    .name = "check",
    .usage = "[--config FILE] [--areas DIR] [--data DIR] [--json] [FILE...]",
    .summary =
        "Report what is wrong with area and data files.\n"
        "A FILE stands in for the folder's version of its area, and may refer to the others,\n"
        "which are then not counted. The status is 1 if there is an error.",
    .flags = FLAG_CONFIG | FLAG_AREAS | FLAG_DATA | FLAG_JSON,
    .takes_operands = true,
    .run = check,
};
