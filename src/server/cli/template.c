// `mudkiln template`: what there is to translate in a part of a game.
#include "cli.h"
#include "features/localization/parts.h"

static Status template(const Invocation *call) {
    if (arrlenu(call->operands) != 1) {
        return cli_bad_call(call, "one part is needed");
    }
    const Sources sources = settings_sources(&call->settings);
    Content *content = cli_load_content(sources);
    if (!content) {
        return STATUS_BAD_INPUT;
    }
    Buffer text = {0};
    Error error;
    const bool done =
        translations_add_template(content, &sources, call->operands[0], &text, &error);
    if (done) {
        fputs(buffer_text(&text), stdout);
    }
    buffer_free(&text);
    content_free(content);
    return cli_finish(done, &error);
}

const Subcommand subcommand_template = {
    .name = "template",
    .usage = "[--config FILE] [--areas DIR] [--data DIR] server|data|staff|AREA",
    .summary = "Print a .pot file of what there is to translate in one part of the game.\n"
               "'data' is all that is game-wide, but for the staff's help. Save a translation as\n"
               "PART.CODE.po, such as kilnford.es.po, beside the areas or the data.",
    .flags = FLAG_CONFIG | FLAG_AREAS | FLAG_DATA,
    .takes_operands = true,
    .run = template,
};
