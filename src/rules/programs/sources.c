// The code that sleepers began with. Each text is stored once, under its digest, however many have
// it and whatever becomes of its definition.
#include "internal.h"
#include "rules/programs/sleeper.h"
#include "world/storage/component.h"
#include "world/world.h"

#include <string.h>

enum { NAME, KEY, DIGEST }; // of a library that a sleeper has required
enum { SPARE_SOURCES = 100 };

const Register sources_register = {"sources", true};

// How many were left by the last sweep.
static const Component kept_component = {.table.size = sizeof(size_t)};

json_t *sources_keep(World *world, const char *text) {
    const Digest digest = digest_of_text(text);
    if (!json_object_get(registry_entries(world, &sources_register), digest.hex)) {
        registry_put(world, &sources_register, digest.hex, json_string(text));
    }
    return json_string(digest.hex);
}

const char *sources_text(const World *world, const char *digest) {
    return text_or_empty(json_object_get(registry_entries(world, &sources_register), digest));
}

static const char *part_of(const json_t *library, size_t part) {
    return text_or_empty(json_array_get(library, part));
}

Required *sources_read_required(const World *world, const json_t *libraries) {
    Required *required = NULL;
    for (size_t i = 0; i < json_array_size(libraries); i++) {
        const json_t *library = json_array_get(libraries, i);
        arrput(required, ((Required){part_of(library, NAME), part_of(library, KEY),
                                     sources_text(world, part_of(library, DIGEST))}));
    }
    return required;
}

json_t *sources_write_required(World *world, const Required *required, json_t *earlier) {
    json_t *libraries = earlier || !required ? json_incref(earlier) : json_array();
    for (size_t i = json_array_size(libraries); i < arrlenu(required); i++) {
        json_array_append_new(libraries, json_pack("[sso]", required[i].name, required[i].key,
                                                   sources_keep(world, required[i].text)));
    }
    return libraries;
}

void sources_sweep(World *world) {
    json_t *unused = json_copy(registry_entries(world, &sources_register));
    const char *key = NULL;
    const json_t *value = NULL;
    json_object_foreach(registry_entries(world, &sleepers_register), key, value) {
        const json_t *libraries = json_object_get(value, "libraries");
        json_object_del(unused, json_string_value(json_object_get(value, "code")));
        for (size_t i = 0; i < json_array_size(libraries); i++) {
            json_object_del(unused, part_of(json_array_get(libraries, i), DIGEST));
        }
    }
    json_object_foreach(unused, key, value) {
        registry_put(world, &sources_register, key, NULL);
    }
    json_decref(unused);
    *(size_t *)world_component_use(world, &kept_component) =
        json_object_size(registry_entries(world, &sources_register));
}

// A line that a program has had someone act may be in the queue, with that program's code.
void sources_sweep_if_due(World *world) {
    const size_t kept = *(const size_t *)world_component_of(world, &kept_component);
    const ProgramQueue *queue = &world->program_queue;
    if (json_object_size(registry_entries(world, &sources_register)) > 2 * kept + SPARE_SOURCES &&
        queue->calls_run == arrlenu(queue->calls)) {
        sources_sweep(world);
    }
}

typedef struct Search {
    const char *text;
    bool found;
} Search;

static void search_field(const Field *field, const void *value, void *context) {
    Search *search = context;
    const Code *code = field->type == VALUE_CODE ? *(const Code *const *)value : NULL;
    search->found = search->found || (code && strcmp(code->text, search->text) == 0);
}

static bool has_code(const Definition *definition, const char *text) {
    Search search = {.text = text};
    if (definition_exists(definition)) {
        shape_walk(definition->kind->shape, definition->data, search_field, &search);
    }
    return search.found;
}

bool sources_are_current(const Run *run) {
    bool current = has_code(run->call->code->from, run->call->code->text);
    EACH_IN (library, run->required) {
        current = current && has_code(renames_find(run->world, KIND_LIBRARY, NULL, library->key,
                                                   run->renames_seen),
                                      library->text);
    }
    return current;
}
