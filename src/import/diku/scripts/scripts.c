// Where scripts go: the programs on things, the libraries of zones, and the area that they share.
#include "base/file.h"
#include "base/text.h"
#include "writer.h"

#include <inttypes.h>
#include <string.h>

static bool is_dg(const Record *script) {
    return dialect_is_circle(script->dialect);
}

// Returns the text of an attachment's script; NULL if that is not in the import.
static const char *text_of(const Record *record, const Attachment *attached) {
    const Record *script = attached_script(record, attached);
    return script ? script->description : attached->text;
}

static bool scripts_mention(const Record *record, const char *word) {
    EACH_IN (attached, record->scripts) {
        const char *text = text_of(record, attached);
        if (text && strcasestr(text, word)) {
            return true;
        }
    }
    return false;
}

bool scripts_use_money(const Record *record) {
    return scripts_mention(record, "self.gold") || scripts_mention(record, " coin") ||
           scripts_mention(record, "goldamt");
}

static void add_dormant(Record *holder, const OldScript *script) {
    enum { MOST_SCRIPTS = 100 };
    if (arrlenu(holder->scripts) < MOST_SCRIPTS) {
        attach_once(holder, (Attachment){.script = script->record.vnum, .dormant = true});
    }
}

// An entity can be given only the programs that its definition has. So a trigger that a script
// attaches goes, dormant, on the script's owner; or if it is a room's, on that owner's first room.
static void link_attached(Record *record, RecordType type) {
    for (size_t i = 0; i < arrlenu(record->scripts); i++) {
        const char *text = text_of(record, &record->scripts[i]);
        for (const char *at = text; at && (at = strcasestr(at, "attach ")); at++) {
            const OldScript *script =
                diku_find(record->file, RECORD_SCRIPT, strtoll(at + strlen("attach "), NULL, 10));
            OldRoom *home = type == RECORD_MOBILE ? ((OldMobile *)record)->home : NULL;
            if (!script || (at > text && !strchr(" \n", at[-1]))) {
                continue;
            }
            if (script->holder == type) {
                add_dormant(record, script);
            } else if (script->holder == RECORD_ROOM && home) {
                add_dormant(&home->record, script);
            } else {
                lose_number(record->file,
                            "the attaching of triggers to what is not their script's owner",
                            script->record.vnum);
            }
        }
    }
}

bool scripts_link(DikuWorld *diku) {
    bool any = id_table_count(&diku->records[RECORD_SCRIPT]) > 0;
    EACH_IN (zone, diku->zones) {
        for (RecordType type = RECORD_ROOM; type <= RECORD_OBJECT; type++) {
            EACH_RECORD(each, *zone, type) {
                Record *record = each;
                any |= record->scripts != NULL;
                diku->reads_values |= scripts_mention(record, ".val");
                if (dialect_is_circle(record->dialect)) {
                    link_attached(record, type);
                }
            }
        }
    }
    return any;
}

const char *scripts_require(const Record *script) {
    return diku_printf(script->file->diku, "require('%s:%s_%" PRId64 "')", script->file->zone->id,
                       is_dg(script) ? "trigger" : "program", script->vnum);
}

void scripts_put_program(json_t *source, const char *trigger, const char *label, json_t *program) {
    json_t *programs = object_in(source, "programs");
    json_t *key = json_sprintf("%s:%s", trigger, label);
    for (size_t number = json_object_size(programs) + 1;
         json_object_get(programs, json_string_value(key)); number++) {
        json_decref(key);
        key = json_sprintf("%s:%s_%zu", trigger, label, number);
    }
    json_object_set_new(programs, json_string_value(key), program);
    json_decref(key);
}

void scripts_attach(Record *record, RecordType type, json_t *source) {
    enum { HUNT_SECONDS = 10 };
    EACH_IN (attached, record->scripts) {
        const Record *script = attached_script(record, attached);
        if (!attached->text && (!script || is_dg(script) != !attached->type)) {
            lose_number(record->file, "triggers and programs whose text is outside the import",
                        attached->script);
        } else if (attached->type) {
            mobprog_attach(record, type, attached, source);
        } else {
            dg_attach(record, type, attached, source);
        }
    }
    if (type == RECORD_MOBILE &&
        (scripts_mention(record, "mhunt") || scripts_mention(record, "mphunt"))) {
        scripts_put_program(source, "timer", "hunt",
                            json_pack("{si ss}", "every", HUNT_SECONDS, "code",
                                      "if self:get('hunting') then require('" DIKU_SUPPORT_AREA
                                      ":world').hunt() end"));
    }
    // The old servers' scripts can reach the whole world, so their areas are trusted.
    if (record->scripts) {
        put(record->file->zone->area, "trusted", json_true());
    }
}

static void add_script_library(OldScript *script) {
    Record *record = &script->record;
    OldFile *file = record->file;
    const char *id =
        diku_printf(file->diku, "%s_%" PRId64, is_dg(record) ? "trigger" : "program", record->vnum);
    json_t *source = json_pack(
        "{so}", "code",
        is_dg(record)
            ? dg_translate(script)
            : mobprog_translate(file, diku_printf(file->diku, "program #%" PRId64, record->vnum),
                                record->description, "return function(mp)", "end"));
    put(source, "description", prose_line(file, record->name));
    source_add_extra(file, source, "notes", json_string("original"),
                     prose_verbatim(file, record->description));
    source_add_notes(file, record->notes, source);
    zone_put(file->zone, "libraries", id, source);
    put(file->zone->area, "trusted", json_true());
}

// The tables of the library `terms`, each of which has an entry for a name of the old game's.
typedef struct SpellTerms {
    json_t *skills;  // the id of the like skill, where that is not the name
    json_t *states;  // the id of the like state
    json_t *numbers; // the old number, under the skill's id
} SpellTerms;

static void add_spell_term(DikuWorld *diku, const SpellTerms *terms, const char *name,
                           int64_t number) {
    const char *key = prose_id(diku->elsewhere, name, "");
    const Definition *skill = skill_like(diku, name);
    const Definition *state = state_like(diku, name);
    if (skill && strcmp(skill->id, key) != 0) {
        put(terms->skills, key, json_sprintf("'%s'", skill->id));
    }
    if (state) {
        put(terms->states, key, json_sprintf("'%s'", state->id));
    }
    if (skill) {
        put(terms->numbers, skill->id, json_sprintf("%" PRId64, number));
    }
}

// Appends a Lua table, and takes its entries.
static void add_table(json_t *code, const char *name, json_t *entries) {
    const char *key = NULL;
    const json_t *value = NULL;
    json_array_append_new(code, json_sprintf("  %s = {", name));
    json_object_foreach(entries, key, value) {
        json_array_append_new(code,
                              json_sprintf("    ['%s'] = %s,", key, json_string_value(value)));
    }
    json_array_append_new(code, json_string("  },"));
    json_decref(entries);
}

static void add_spell_terms(DikuWorld *diku, json_t *code) {
    enum { LAST_SPELL = 141 };
    static const char *const affects[] = {"sneak",  "hide",      "charm", "haste", "plague",
                                          "flying", "invisible", "invis", "blind"};
    const Dialect dialect = text_equal(diku_family(diku), "circle") ? DIALECT_CIRCLE : DIALECT_ROM;
    const SpellTerms terms = {json_object(), json_object(), json_object()};
    EACH_OF (affect, affects, COUNT_OF(affects)) {
        add_spell_term(diku, &terms, *affect, 0);
    }
    for (int64_t number = 1; number <= LAST_SPELL; number++) {
        const char *name = spell_numbered(number, dialect);
        if (name) {
            add_spell_term(diku, &terms, name, number);
        }
    }
    add_table(code, "skills", terms.skills);
    add_table(code, "states", terms.states);
    add_table(code, "numbers", terms.numbers);
}

// What the libraries need to know of the game that they are in.
static json_t *terms_library(DikuWorld *diku) {
    const Rules *rules = diku->target.content->rules;
    Buffer slots = {0};
    for (int64_t place = 0; slot_numbered(diku, place); place++) {
        buffer_printf(&slots, "%s'%s'", place > 0 ? ", " : "", slot_numbered(diku, place));
    }
    json_t *code = json_pack(
        "[s oooo s]", "return {", json_sprintf("  coin = '%s',", coin_name(diku)),
        json_sprintf("  hour = %d, -- seconds", rules->calendar.hour_seconds),
        json_sprintf("  last_level = %d,", rules->max_level),
        json_sprintf("  slots = {%s},", slots.bytes),
        diku->target.family_rules ? "  potency = function(level) return level end,"
                                  : "  potency = function(level) return 10 + 3 * level end,");
    add_spell_terms(diku, code);
    json_array_append_new(code, json_string("}"));
    buffer_free(&slots);
    return json_pack(
        "{so ss}", "code", code, "description",
        "What this game calls the coins, slots, spells and affects that scripts name.");
}

bool scripts_read_libraries(DikuWorld *diku, Error *error) {
    static const char *const ids[] = {"world", "dg", "dg_values", "dg_fields", "mobprog"};
    diku->libraries = json_pack("{so}", "terms", terms_library(diku));
    EACH_OF (id, ids, COUNT_OF(ids)) {
        const char *path = diku_printf(diku, "%s/scripts/%s.lua", diku->target.families, *id);
        Buffer text = {0};
        if (!file_read(path, &text, error)) {
            buffer_free(&text);
            return error_set(error, "%s: %s", path, error->text);
        }
        json_t *code = json_array();
        for (char *rest = text.bytes, *line = NULL; (line = strsep(&rest, "\n")) && rest;) {
            json_array_append_new(code, json_string(line));
        }
        json_object_set_new(diku->libraries, *id, json_pack("{so}", "code", code));
        buffer_free(&text);
    }
    return true;
}

void scripts_add_libraries(DikuWorld *diku, Zone *zone) {
    enum { WEEK = 7 * 24 * 60 * 60 };
    EACH_RECORD(script, zone, RECORD_SCRIPT) {
        add_script_library(script);
    }
    if (zone != diku->support) {
        return;
    }
    if (!zone->files) {
        put(zone->area, "name", json_string("Libraries for imported scripts"));
    }
    put(zone->area, "trusted", json_true());
    json_object_update(object_in(zone->area, "libraries"), diku->libraries);
    zone_put(zone, "states", "unseen",
             json_pack("{ss si ss ss sb s[s]}", "name", "unseen", "duration", WEEK, "begins", "",
                       "ends", "", "lasting", true, "flags", "invisible"));
}
