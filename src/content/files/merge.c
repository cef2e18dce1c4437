#include "content/files/merge.h"

#include "base/file.h"
#include "content/build.h"
#include "content/editing/edit.h"
#include "content/languages/languages.h"
#include "document.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// A file that is there now.
typedef struct Input {
    SourceFile *file;
    Digest digest;
    Document document;
    bool parsed;
    bool conflicted;
} Input;

typedef struct Undo {
    Definition *definition;
    Revision revision;
} Undo;

typedef struct Merge {
    Content *content;
    const Sources *sources;
    Findings *findings;
    IdTable inputs; // of Input, by the address of its SourceFile
    IdTable seen;   // of the Input that has it, by the address of a definition
    Undo *undo;     // an array
    bool unreadable;
} Merge;

static Input *input_of(const Merge *merge, const SourceFile *file) {
    return id_table_get(&merge->inputs, (uintptr_t)file);
}

static void report_unreadable(Merge *merge, const char *path, const Error *error) {
    findings_add(merge->findings, &(Finding){SEVERITY_ERROR, path, .cause = error->text});
    merge->unreadable = true;
}

static void read_file(Merge *merge, const char *name, const char *path, bool aside) {
    SourceFile *file = content_file(merge->content, name);
    if (input_of(merge, file)) {
        return;
    }
    free(file->path);
    file->path = memory_copy_text(path);
    file->aside = aside;
    Input *input = memory_allocate(sizeof *input);
    input->file = file;
    id_table_put(&merge->inputs, (uintptr_t)file, input);

    Buffer contents = {0};
    Error error;
    if (!file_read(path, &contents, &error)) {
        report_unreadable(merge, path, &error);
    } else {
        input->digest = digest_of(buffer_text(&contents), contents.length);
        input->parsed = !digest_equal(&input->digest, &file->digest);
    }
    Reporter reporter = {.findings = merge->findings, .file = path, .errors_only = aside};
    if (input->parsed && !document_read(&input->document, &contents, &reporter)) {
        merge->unreadable = true;
    }
    reporter_free(&reporter);
    buffer_free(&contents);
}

static bool is_named(const Merge *merge, const char *path) {
    struct stat one;
    struct stat other;
    EACH (named, merge->sources->files) {
        if (stat(path, &one) == 0 && stat(*named, &other) == 0 && one.st_dev == other.st_dev &&
            one.st_ino == other.st_ino) {
            return true;
        }
    }
    return false;
}

static void read_folder(Merge *merge, const char *label, const char *folder, bool aside) {
    char **names = NULL;
    Error error;
    if (!file_list(folder, ".json", &names, &error)) {
        report_unreadable(merge, folder, &error);
    }
    EACH_IN (each, names) {
        Buffer name = {0};
        Buffer path = {0};
        buffer_printf(&name, "%s/%s", label, *each);
        buffer_printf(&path, "%s/%s", folder, *each);
        if (!is_named(merge, path.bytes)) {
            read_file(merge, name.bytes, path.bytes, aside);
        }
        buffer_free(&name);
        buffer_free(&path);
        free(*each);
    }
    arrfree(names);
}

// Gives a definition a new revision, whose source it takes.
static void revise(Merge *merge, Definition *definition, Revision revision) {
    arrput(merge->undo, ((Undo){definition, definition->revision}));
    definition->revision = revision;
}

// Merges what `input` says of a definition, which is nothing if `source` is NULL.
static void merge_definition(Merge *merge, Definition *definition, Input *input, const char *source,
                             uint32_t position) {
    const Revision *now = &definition->revision;
    const Digest in_file = digest_of_text(source);
    SourceFile *file = source ? input->file : NULL;
    const char *earlier_conflict = definition->conflict;
    definition->conflict = NULL;
    if (digest_equal(&in_file, &now->base)) {
        if (now->file != file || now->position != position) {
            revise(merge, definition,
                   (Revision){memory_copy_text(now->source), in_file, file, position});
        }
        return;
    }
    const Digest in_game = digest_of_text(now->source);
    if (digest_equal(&in_game, &now->base) || digest_equal(&in_game, &in_file)) {
        revise(merge, definition, (Revision){memory_copy_text(source), in_file, file, position});
        return;
    }
    Reporter reporter = {merge->findings, input->file->path, definition->kind,
                         .key = definition->key};
    reporter_warn(
        &reporter,
        "conflict: changed both in the file and in the game, whose is kept; see 'conflicts'");
    if (!source) {
        source = "";
    }
    definition->conflict = earlier_conflict && strcmp(earlier_conflict, source) == 0
                               ? earlier_conflict
                               : arena_copy_text(&merge->content->arena, source);
    definition->revision.file = input->file;
    input->conflicted = true;
}

// The other file that has this definition now, if there is one.
static const Input *other_input(const Merge *merge, const Definition *definition) {
    const Input *seen = id_table_get(&merge->seen, (uintptr_t)definition);
    const Input *last = input_of(merge, definition->revision.file);
    if (!seen && last && !last->parsed) {
        return last;
    }
    return seen;
}

static void merge_document(Merge *merge, Input *input) {
    EACH_IN (entry, input->document.entries) {
        Definition *definition = content_slot(merge->content, entry->kind, entry->key);
        const Input *other = other_input(merge, definition);
        if (!other) {
            id_table_put(&merge->seen, (uintptr_t)definition, input);
            merge_definition(merge, definition, input, entry->source,
                             (uint32_t)(entry - input->document.entries));
            continue;
        }
        if (!input->file->aside || other->file->aside) {
            Reporter reporter = {merge->findings, input->file->path, entry->kind,
                                 .key = entry->key};
            reporter_error(&reporter, "is also defined in %s", other->file->path);
        }
        if (entry->kind == KIND_AREA) {
            return;
        }
    }
}

// A definition has been deleted if the file that had it, or that now has its area, was read and
// no file that was read has it.
static void merge_deletions(Merge *merge, const Table *definitions) {
    EACH_OF (entry, definitions->entries, table_count(definitions)) {
        Definition *definition = entry->value;
        Input *home = id_table_get(&merge->seen, (uintptr_t)definition->area);
        if (!home) {
            home = input_of(merge, definition->revision.file);
        }
        if (definition->revision.file && home && home->parsed &&
            !id_table_get(&merge->seen, (uintptr_t)definition)) {
            merge_definition(merge, definition, home, NULL, 0);
        }
    }
}

static void warn_of_missing_files(const Merge *merge) {
    EACH_IN (area, content_all(merge->content, KIND_AREA)) {
        if ((*area)->revision.file && !input_of(merge, (*area)->revision.file)) {
            findings_report(
                merge->findings, SEVERITY_WARNING, *area, "",
                "the file is missing, and the area is kept; to remove it, leave {} in the file");
        }
    }
}

static void commit_merge(Merge *merge) {
    warn_of_missing_files(merge);
    Content *content = merge->content;
    // What a file has replaced or deleted is kept in the history, as any change is.
    Edit edit = edit_begin("the files", "reload");
    EACH_IN (undo, merge->undo) {
        const Revision *now = &undo->definition->revision;
        if (undo->revision.source &&
            (!now->source || strcmp(undo->revision.source, now->source) != 0)) {
            edit_add(&edit, (Change){undo->definition, undo->revision.source, now->source,
                                     .position = undo->revision.position});
        }
        free(undo->revision.source);
        content_mark(content, undo->definition);
    }
    if (edit.changes) {
        arrput(content->pending_edits, edit);
    } else {
        edit_free(&edit);
    }
    // A missing file is forgotten, so that it is read when it is back.
    EACH_OF (entry, content->files.entries, table_count(&content->files)) {
        SourceFile *file = entry->value;
        const Input *input = input_of(merge, file);
        file->last_read = input ? input->digest : (Digest){0};
        const Digest digest = input && !input->conflicted ? input->digest : (Digest){0};
        content->files_changed = content->files_changed || !digest_equal(&digest, &file->digest);
        file->digest = digest;
    }
}

static void build_unreported(Content *content) {
    Findings ignored = {0};
    content_build(content, &ignored);
    findings_free(&ignored);
}

static void keep_faulty(Merge *merge) {
    EACH_IN (undo, merge->undo) {
        free(undo->revision.source);
    }
    if (merge->unreadable) {
        build_unreported(merge->content);
    }
}

static void roll_back(Merge *merge) {
    EACH_IN (undo, merge->undo) {
        free(undo->definition->revision.source);
        undo->definition->revision = undo->revision;
    }
    if (merge->undo || !merge->content->built) {
        build_unreported(merge->content);
    }
}

// A file name is read only once, so a file in the local folder hides the stock one.
static void read_folders(Merge *merge, const char *label, const char *folder, bool aside) {
    const char *local = merge->sources->local;
    if (local && *local) {
        Buffer own = {0};
        buffer_printf(&own, "%s/%s", local, label);
        if (access(own.bytes, F_OK) == 0) {
            read_folder(merge, label, own.bytes, aside);
        }
        buffer_free(&own);
    }
    read_folder(merge, label, folder, aside);
}

static void build_and_check(Merge *merge) {
    Content *content = merge->content;
    EACH_KIND (kind) {
        merge_deletions(merge, &content->kinds[kind->number].by_key);
    }
    if (!merge->undo && content->built) {
        return;
    }
    content_build(content, merge->findings);
    if (merge->findings->counts[SEVERITY_ERROR] == 0) {
        EACH_IN (check, content->checks) {
            (*check)(content, merge->findings);
        }
    }
}

bool content_merge(Content *content, const Sources *sources, Findings *findings) {
    Merge merge = {.content = content, .sources = sources, .findings = findings};
    // Once a game has begun, a misspelt local folder would undo all that has been exported to it.
    if (sources->local && *sources->local && access(sources->local, X_OK) != 0) {
        const bool has_begun = table_count(&content->files) > 0;
        findings_add(findings,
                     &(Finding){has_begun ? SEVERITY_ERROR : SEVERITY_WARNING, sources->local,
                                .cause = "there is no such local folder"});
        merge.unreadable = has_begun;
    }
    read_folders(&merge, "data", sources->data, false);
    EACH (path, sources->files) {
        read_file(&merge, *path, *path, false);
    }
    if (sources->areas) {
        read_folders(&merge, "areas", sources->areas, sources->files.count > 0);
    }

    if (!merge.unreadable || sources->keeps_faulty) {
        EACH_OF (entry, merge.inputs.entries, id_table_count(&merge.inputs)) {
            merge_document(&merge, entry->value);
        }
    }
    // With a file unread, every reference to it would be reported too.
    if (!merge.unreadable) {
        build_and_check(&merge);
    }
    const bool good = findings->counts[SEVERITY_ERROR] == 0;
    if (good) {
        commit_merge(&merge);
    } else if (sources->keeps_faulty) {
        keep_faulty(&merge);
    } else {
        roll_back(&merge);
    }
    if (good || !content->language_files) {
        languages_find_files(content, sources);
    }

    EACH_OF (entry, merge.inputs.entries, id_table_count(&merge.inputs)) {
        document_free(&((Input *)entry->value)->document);
        free(entry->value);
    }
    id_table_free(&merge.inputs);
    id_table_free(&merge.seen);
    arrfree(merge.undo);
    return good;
}

void content_resolve_conflict(Content *content, Definition *definition) {
    definition->revision.base = digest_of_text(*definition->conflict ? definition->conflict : NULL);
    if (!*definition->conflict) {
        definition->revision.file = NULL;
    }
    definition->conflict = NULL;
    content_mark(content, definition);
}
