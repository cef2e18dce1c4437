// `mudkiln dungeon`: the floors that one seed gives a dungeon.
#include "base/text.h"
#include "cli.h"
#include "features/dungeons/layout/layout.h"

#include <inttypes.h>

// A bare id will do, if only one area has it. Returns NULL once the reason is printed.
static const Definition *find_dungeon(const Content *content, const char *id) {
    const Definition *found = NULL;
    size_t matches = 0;
    Phrases keys = {0};
    Buffer list = {0};
    EACH_IN (dungeon, content_all(content, KIND_DUNGEON)) {
        buffer_add(phrases_next(&keys), (*dungeon)->key);
        if (strcasecmp((*dungeon)->key, id) == 0 || strcasecmp((*dungeon)->id, id) == 0) {
            found = *dungeon;
            matches++;
        }
    }
    const bool any = phrases_finish(&keys, &list);
    if (matches != 1) {
        cli_bad_input("there is %s dungeon '%s'; the areas have %s",
                      matches ? "more than one" : "no", id, any ? list.bytes : "none");
    }
    buffer_free(&list);
    return matches == 1 ? found : NULL;
}

static void add_area(const Definition *dungeon, const Site *site, Buffer *out) {
    json_t *source = json_loads(definition_source(dungeon), 0, NULL);
    json_t *fields = json_pack("{sO}", "name", json_object_get(source, "name"));
    json_t *id =
        json_sprintf("%.*s_%" PRIu64, CLIPPED(dungeon->id, 40), (uint64_t)site->layout->seed);
    export_rooms(site_each_room, site, json_string_value(id), fields, out);
    json_decref(id);
    json_decref(fields);
    json_decref(source);
}

static void print_floors(const Invocation *call, const Content *content,
                         const Definition *definition) {
    const Dungeon *dungeon = as_dungeon(definition);
    const int64_t seed = dungeon->seed && !(call->flags & FLAG_SEED) ? dungeon->seed : call->seed;
    Layout layout = layout_make(dungeon, seed, NULL);
    Buffer out = {0};
    if (call->flags & FLAG_JSON) {
        add_area(definition, &(Site){content, dungeon, &layout}, &out);
    } else {
        layout_describe(&layout, true, &out);
    }
    cli_print(&out);
    layout_free(&layout);
}

static Status run(const Invocation *call) {
    if (arrlenu(call->operands) != 1) {
        return cli_bad_call(call, "one dungeon's id is needed");
    }
    Content *content = cli_load_content(settings_sources(&call->settings));
    if (!content) {
        return STATUS_BAD_INPUT;
    }
    const Definition *dungeon = find_dungeon(content, call->operands[0]);
    if (dungeon) {
        print_floors(call, content, dungeon);
    }
    content_free(content);
    return dungeon ? STATUS_DONE : STATUS_BAD_INPUT;
}

const Subcommand subcommand_dungeon = {
    .name = "dungeon",
    .usage = "ID [--config FILE] [--areas DIR] [--data DIR] [--seed N] [--json]",
    .summary =
        "Print a dungeon's floors as one seed lays them out.\n"
        "With --json it is an area file of ordinary rooms, to be served beside the dungeon's "
        "own area.",
    .flags = FLAG_CONFIG | FLAG_AREAS | FLAG_DATA | FLAG_SEED | FLAG_JSON,
    .takes_operands = true,
    .run = run,
};
