// `mudkiln reference`, `schema` and `api`: the tables of fields and of the API, for people and for
// editors.
#include "content/files/reference.h"
#include "cli.h"
#include "content/files/api_reference.h"

static Status print_reference(const Invocation *call) {
    (void)call;
    Buffer page = {0};
    buffer_add(&page, "# Reference\n\n"
                      "Every setting, and every field of every kind of definition. `mudkiln "
                      "reference` prints this page from\nthe field tables. A type has the fields "
                      "of its members. [Building](building.md) explains the values.\n\n"
                      "## settings\n\n");
    reference_add_shape(&page, &settings_shape);
    reference_add_kinds(&page);
    cli_print(&page);
    return STATUS_DONE;
}

const Subcommand subcommand_reference = {
    .name = "reference",
    .usage = "",
    .summary = "Print every setting and field, as Markdown.",
    .run = print_reference,
};

static Status print_schema(const Invocation *call) {
    (void)call;
    cli_print_json(reference_schema());
    return STATUS_DONE;
}

const Subcommand subcommand_schema = {
    .name = "schema",
    .usage = "",
    .summary = "Print the JSON Schema of area and data files, for a text editor.",
    .run = print_schema,
};

static Status print_api(const Invocation *call) {
    Buffer page = {0};
    if (call->flags & FLAG_STUBS) {
        api_add_stubs(&page);
    } else {
        buffer_add(&page, "# The API of programs\n\nEvery trigger and call. `mudkiln api` prints "
                          "this page from their tables, and [Programs](programs.md) explains "
                          "them.\nA `?` marks what may be nil or left out.\n\n");
        api_add_reference(&page);
    }
    cli_print(&page);
    return STATUS_DONE;
}

const Subcommand subcommand_api = {
    .name = "api",
    .usage = "[--stubs]",
    .summary =
        "Print the API of programs, as Markdown or as type stubs for the Lua language server.",
    .flags = FLAG_STUBS,
    .run = print_api,
};
