#include "build.h"

#include "content/kinds/item.h"
#include "content/kinds/shapes.h"
#include "content/kinds/skill.h"
#include "lineage.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static void *decode_kind(Decoder *decoder, Kind kind, const Layers *layers) {
    void *data = arena_allocate(decoder->arena, kind->shape->size);
    decoder->layers = layers;
    decode_record(decoder, kind->shape, layers, data);
    if (kind->finish) {
        kind->finish(data, decoder->arena);
    }
    return data;
}

void build_defaults(Content *content) {
    EACH_KIND (kind) {
        Decoder decoder = {.content = content, .arena = &content->arena};
        content->kinds[kind->number].defaults = decode_kind(&decoder, kind, &(Layers){0});
        decoder_free(&decoder);
        build_index(content, kind);
    }
}

// Sets a definition's depth, types and parent from its layers.
static void note_ancestors(const Content *content, Definition *definition, const Layers *layers) {
    const Kind types = definition->kind->types;
    definition->depth = (uint32_t)layers->count - 1;
    definition->parent = NULL;
    if (kind_is_type(layers->at[0].from->kind)) { // types come first
        definition->types.count = table_count(&content->kinds[types->number].by_key) / 64 + 1;
        definition->types.at =
            arena_allocate(&definition->arena, definition->types.count * sizeof(uint64_t));
    }
    EACH (layer, *layers) {
        if (kind_is_type(layer->from->kind)) {
            definition->types.at[layer->from->number / 64] |= UINT64_C(1)
                                                              << layer->from->number % 64;
        } else if (layer->from != definition && !definition_is(layer->from, definition)) {
            definition->parent = layer->from;
        }
    }
}

static int by_address(const void *one, const void *other) {
    const uintptr_t a = (uintptr_t) * (Definition *const *)one;
    const uintptr_t b = (uintptr_t) * (Definition *const *)other;
    return (a > b) - (a < b);
}

static bool is_among(Definition *const *sorted, Definition *definition) {
    return sorted &&
           bsearch(&definition, sorted, arrlenu(sorted), sizeof(Definition *), by_address);
}

// Takes over `uses`. Only a use that has ended is looked for among the users, who may be many.
static void set_uses(Definition *definition, Definition **uses) {
    ARRAY_SORT(uses, by_address);
    size_t kept = 0;
    EACH_IN (used, uses) {
        if (kept == 0 || *used != uses[kept - 1]) {
            uses[kept++] = *used;
        }
    }
    ARRAY_TRUNCATE(uses, kept);
    EACH_IN (former, definition->uses) {
        if (is_among(uses, *former)) {
            continue;
        }
        for (size_t i = arrlenu((*former)->users); i-- > 0;) {
            if ((*former)->users[i] == definition) {
                arrdelswap((*former)->users, i);
                break;
            }
        }
    }
    EACH_IN (used, uses) {
        if (!is_among(definition->uses, *used)) {
            arrput((*used)->users, definition);
        }
    }
    arrfree(definition->uses);
    definition->uses = uses;
}

// Areas' skills come before the game's, and those before the items' action.
static int verb_rank(const Definition *skill) {
    return !skill ? 2 : !skill->area;
}

static void count_verb(Content *content, const char *word, const Definition *skill, int sign) {
    size_t place = 0;
    for (size_t i = 0; i < arrlenu(content->verbs); i++) {
        Verb *verb = &content->verbs[i];
        const int order = strcmp(verb->word, word);
        if (order == 0 && verb->skill == skill) {
            verb->offers += sign;
            if (verb->offers == 0) {
                free(verb->word);
                arrdel(content->verbs, i);
            }
            return;
        }
        place += order < 0 || (order == 0 && verb_rank(verb->skill) <= verb_rank(skill));
    }
    assert(sign > 0);
    const size_t later = arrlenu(content->verbs) - place;
    arrput(content->verbs, ((Verb){0}));
    memmove(&content->verbs[place + 1], &content->verbs[place], later * sizeof(Verb));
    content->verbs[place] = (Verb){memory_copy_text(word), skill, 1};
}

// Counts a definition's verbs into Content.verbs, with 1, or out again, with -1.
static void count_verbs(Content *content, const Definition *definition, int sign) {
    if (definition->kind == KIND_SKILL && *as_skill(definition)->verb) {
        count_verb(content, as_skill(definition)->verb, definition, sign);
    } else if (definition->kind == KIND_ITEM) {
        EACH (action, as_item(definition)->actions) {
            count_verb(content, action->key, NULL, sign);
        }
    }
}

static void clear_data(Content *content, Definition *definition) {
    count_verbs(content, definition, -1);
    arena_free(&definition->arena);
    definition->data = content->kinds[definition->kind->number].defaults;
    definition->parent = NULL;
    definition->types.at = NULL;
    definition->types.count = 0;
}

static void decode_definition(Decoder *decoder, Definition *definition, json_t *source,
                              IdTable *trees) {
    Layers layers;
    decoder->arena = &definition->arena;
    const size_t errors = reporter_errors(&decoder->reporter);
    lineage_collect(decoder, source, trees, &layers);
    bool incomplete = reporter_errors(&decoder->reporter) > errors;
    EACH (layer, layers) {
        incomplete = incomplete || findings_is_incomplete(decoder->reporter.findings, layer->from);
    }
    if (incomplete) {
        reporter_note_incomplete(&decoder->reporter);
    }
    note_ancestors(decoder->content, definition, &layers);
    definition->data = decode_kind(decoder, definition->kind, &layers);
}

void build_definition(Content *content, Definition *definition, IdTable *trees,
                      Findings *findings) {
    Decoder decoder = {content, definition, .reporter = reporter_for(findings, definition)};
    json_t *source = json_loads(definition_source(definition), 0, NULL);
    clear_data(content, definition);
    content->edition++;
    if (json_is_object(source)) {
        decode_definition(&decoder, definition, source, trees);
        count_verbs(content, definition, 1);
    } else if (definition_exists(definition)) {
        reporter_error(&decoder.reporter, "what is stored for it is not a JSON object");
    }
    set_uses(definition, decoder.uses);
    json_decref(source);
    reporter_free(&decoder.reporter);
}

void content_decode_transient(Content *content, Definition *definition, json_t *source,
                              RoomFinder *find, void *context) {
    IdTable trees = {0};
    Decoder decoder = {content, definition, .transient = true, .find = find, .context = context};
    decode_definition(&decoder, definition, source, &trees);
    lineage_release(&trees);
    decoder_free(&decoder);
}

void build_trial(Content *content, Definition *trial, json_t *source, Findings *findings) {
    IdTable trees = {0};
    Decoder decoder = {content, trial, .reporter = reporter_for(findings, trial)};
    decode_definition(&decoder, trial, source, &trees);
    lineage_release(&trees);
    decoder_free(&decoder);
}

// Forgets all that was worked out for a kind, and lists those of it that exist.
static void reset_kind(Content *content, Kind kind) {
    const Table *table = &content->kinds[kind->number].by_key;
    ARRAY_CLEAR(content->kinds[kind->number].existing);
    EACH_OF (entry, table->entries, table_count(table)) {
        Definition *definition = entry->value;
        clear_data(content, definition);
        arrfree(definition->uses);
        arrfree(definition->users);
        if (definition_exists(definition)) {
            arrput(content->kinds[kind->number].existing, definition);
        }
    }
    ARRAY_SORT(content->kinds[kind->number].existing, definitions_by_place);
}

void build_check_definition(const Content *content, const Definition *definition,
                            Findings *findings) {
    EACH_IN (check, content->kinds[definition->kind->number].checks) {
        if (definition_exists(definition)) {
            (*check)(content, definition, findings);
        }
    }
}

bool content_check_next(const Content *content, CheckCursor *cursor, Findings *findings) {
    if (!cursor->kind) {
        if (cursor->place >= arrlenu(content->checks) || findings->counts[SEVERITY_ERROR] > 0) {
            return false;
        }
        content->checks[cursor->place++](content, findings);
    } else if (cursor->place < arrlenu(content_all(content, cursor->kind))) {
        const Definition *definition = content_all(content, cursor->kind)[cursor->place++];
        if (!findings->only_in || definition->area == findings->only_in) {
            build_check_definition(content, definition, findings);
        }
    } else {
        *cursor = (CheckCursor){cursor->kind->next, 0};
    }
    return true;
}

void build_index(Content *content, Kind kind) {
    void **index = &content->kinds[kind->number].index;
    if (kind->index) {
        kind->index->free(*index);
        *index = kind->index->build(content_all(content, kind));
    }
}

void content_build(Content *content, Findings *findings) {
    EACH_KIND (kind) {
        reset_kind(content, kind);
    }
    IdTable trees = {0};
    EACH_KIND (kind) {
        EACH_IN (each, content_all(content, kind)) {
            build_definition(content, content_slot(content, kind, (*each)->key), &trees, findings);
        }
        if (kind == KIND_CURRENCY) {
            currencies_finish(content, findings);
        }
    }
    lineage_release(&trees);
    EACH_KIND (kind) {
        build_index(content, kind);
    }
    const Definition *rules = content_slot(content, KIND_RULES, "game");
    content->rules = rules->data;
    EACH_IN (other, content_all(content, KIND_RULES)) {
        if (*other != rules) {
            findings_report(findings, SEVERITY_ERROR, *other, "",
                            "the only rules are the game-wide ones with the id 'game'");
        }
    }
    content->built = true;
    if (findings->counts[SEVERITY_ERROR] == 0) {
        CheckCursor cursor = {KIND_AREA, 0};
        while (cursor.kind) {
            content_check_next(content, &cursor, findings);
        }
    }
}
