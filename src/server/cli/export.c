// `mudkiln export`: writing a database's definitions as files.
#include "content/files/export.h"
#include "base/file.h"
#include "cli.h"

#include <string.h>

// Writes an area, with "" for `name`; or with no area, the game-wide file called `name`.
static bool write_one(const Content *content, const Definition *area, const char *name,
                      const char *folder, Error *error) {
    Buffer path = {0};
    Buffer contents = {0};
    if (area) {
        buffer_printf(&path, "%s/%s.json", folder, area->id);
    } else {
        buffer_printf(&path, "%s%s", folder, strrchr(name, '/'));
    }
    export_compose(content, area, name, &contents);
    const bool written =
        file_make_folder(folder, ACCESSPERMS, error) && file_write(path.bytes, &contents, error);
    if (written) {
        buffer_truncate(&contents, 0);
        if (area) {
            export_add_needs(content, area, &contents);
        }
        printf("Wrote %s.\n%s", path.bytes, buffer_text(&contents));
    } else {
        error_set(error, "%s: %s", path.bytes, error->text);
    }
    buffer_free(&path);
    buffer_free(&contents);
    return written;
}

static bool write_all(const Invocation *call, const Content *content, Error *error) {
    const Definition **named = NULL;
    EACH_IN (id, call->operands) {
        arrput(named, content_find(content, KIND_AREA, NULL, *id));
        if (!arrlast(named)) {
            content_explain_missing(content, KIND_AREA, NULL, *id, error);
            arrfree(named);
            return false;
        }
    }
    bool good = true;
    const Definition *const *areas = named ? named : content_all(content, KIND_AREA);
    EACH_IN (area, areas) {
        good = good && write_one(content, *area, "", call->out, error);
    }
    const char **files = call->data_out ? export_data_files(content) : NULL;
    EACH_IN (name, files) {
        good = good && write_one(content, NULL, *name, call->data_out, error);
    }
    arrfree(files);
    arrfree(named);
    return good;
}

static Status export_areas(const Invocation *call) {
    if (!(call->flags & FLAG_DB) || !call->out) {
        return cli_bad_call(call, "--db and --out are needed");
    }
    Content *content = content_new();
    Findings ignored = {0};
    Error error;
    bool good = store_peek_content(call->settings.db, content, &error);
    if (!good) {
        error_set(&error, "%s: %s", call->settings.db, error.text);
    }
    content_build(content, &ignored);
    good = good && write_all(call, content, &error);
    findings_free(&ignored);
    content_free(content);
    return cli_finish(good, &error);
}

const Subcommand subcommand_export = {
    .name = "export",
    .usage = "--db FILE --out DIR [--data-out DIR] [AREA...]",
    .summary =
        "Write the areas of a database as files, DIR/AREA.json.\n"
        "With --data-out, the game-wide definitions go to that folder. The server may be running.",
    .flags = FLAG_DB | FLAG_OUT | FLAG_DATA_OUT,
    .takes_operands = true,
    .run = export_areas,
};
