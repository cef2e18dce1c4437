#include "content/files/export.h"

#include "base/file.h"
#include "content/field.h"
#include "document.h"

#include <string.h>
#include <unistd.h>

enum { WIDTH = 120, INDENT = 2 };

// A text of several lines is written as a list of them.
static json_t *split_lines(json_t *value) {
    const char *text = json_string_value(value);
    if (!text || !strchr(text, '\n')) {
        return json_incref(value);
    }
    json_t *lines = json_array();
    for (bool more = true; more;) {
        const size_t length = strcspn(text, "\n");
        json_array_append_new(lines, json_stringn(text, length));
        more = text[length];
        text += length + 1;
    }
    return lines;
}

static void add_json(json_t *value, Buffer *out) {
    char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    buffer_add(out, text);
    free(text);
}

static void add_name(const char *name, Buffer *out) {
    json_t *string = json_string(name);
    add_json(string, out);
    buffer_add(out, ": ");
    json_decref(string);
}

static void add_value(json_t *original, int depth, Buffer *out);

// Appends a list or an object, with a member to a line.
static void add_members(json_t *value, int depth, Buffer *out) {
    const size_t count = json_array_size(value) + json_object_size(value);
    void *member = json_object_iter(value);
    buffer_add(out, json_is_array(value) ? "[" : "{");
    for (size_t i = 0; i < count; i++, member = json_object_iter_next(value, member)) {
        buffer_printf(out, "%s\n%*s", i > 0 ? "," : "", (depth + 1) * INDENT, "");
        if (member) {
            add_name(json_object_iter_key(member), out);
        }
        add_value(member ? json_object_iter_value(member) : json_array_get(value, i), depth + 1,
                  out);
    }
    buffer_printf(out, "\n%*s%c", depth * INDENT, "", json_is_array(value) ? ']' : '}');
}

// Appends a value on one line if it fits and has no text of several lines; else a member to a line.
static void add_value(json_t *original, int depth, Buffer *out) {
    json_t *value = split_lines(original);
    const size_t start = out->length;
    const char *line = memrchr(buffer_text(out), '\n', start);
    add_json(value, out);
    const bool fits = value == original && !strstr(out->bytes + start, "\\n") &&
                      out->length - (size_t)((line ? line : out->bytes) - out->bytes) <= WIDTH;
    if (json_array_size(value) + json_object_size(value) > 0 && !fits) {
        buffer_truncate(out, start);
        add_members(value, depth, out);
    }
    json_decref(value);
}

static const char *data_file_of(const Definition *definition) {
    return definition->revision.file ? definition->revision.file->name : EXPORT_NEW_DATA;
}

static bool belongs(const Definition *definition, const Definition *area, const char *name) {
    return definition->area == area && (area || strcmp(data_file_of(definition), name) == 0);
}

typedef struct Section {
    Buffer *out;
    Kind kind;
    size_t count;
} Section;

static void begin_file(Buffer *out, const char *area, json_t *fields) {
    buffer_printf(out, "{\n  \"format\": %d", FORMAT_VERSION);
    if (area) {
        buffer_printf(out, ",\n  \"area\": \"%s\"", area);
    }
    const char *field = NULL;
    json_t *value = NULL;
    json_object_foreach(fields, field, value) {
        buffer_add(out, ",\n  ");
        add_name(field, out);
        add_value(value, 1, out);
    }
}

static void add_entry(const char *id, json_t *source, void *section) {
    Section *open = section;
    buffer_printf(open->out, open->count++ == 0 ? ",\n  \"%s\": {\n    " : ",\n    ",
                  open->kind->plural);
    add_name(id, open->out);
    add_value(source, 2, open->out);
}

static void end_section(const Section *section) {
    buffer_add(section->out, section->count > 0 ? "\n  }" : "");
}

void export_compose(const Content *content, const Definition *area, const char *name, Buffer *out) {
    json_t *fields = area ? json_loads(area->revision.source, 0, NULL) : NULL;
    begin_file(out, fields ? area->id : NULL, fields);
    json_decref(fields);
    EACH_KIND_IN_AREA (kind) {
        const References members = content_in_area(content, kind, area);
        Section section = {out, kind, 0};
        EACH (member, members) {
            if ((*member)->revision.source && belongs(*member, area, name)) {
                json_t *tree = json_loads((*member)->revision.source, 0, NULL);
                add_entry((*member)->id, tree, &section);
                json_decref(tree);
            }
        }
        end_section(&section);
    }
    buffer_add(out, "\n}\n");
}

size_t export_rooms(RoomWalker *walk, const void *whole, const char *area, json_t *fields,
                    Buffer *out) {
    Section rooms = {out, KIND_ROOM, 0};
    begin_file(out, area, fields);
    walk(whole, add_entry, &rooms);
    end_section(&rooms);
    buffer_add(out, "\n}\n");
    return rooms.count;
}

// A section has a line for each definition, however short, as export_compose gives it.
void export_tree(json_t *tree, Buffer *out) {
    const char *name = NULL;
    const char *separator = "{";
    json_t *member = NULL;
    json_object_foreach(tree, name, member) {
        const bool is_section =
            json_object_size(member) > 0 && !shape_field(KIND_AREA->shape, name);
        buffer_printf(out, "%s\n  ", separator);
        separator = ",";
        add_name(name, out);
        if (is_section) {
            add_members(member, 1, out);
        } else {
            add_value(member, 1, out);
        }
    }
    buffer_add(out, json_object_size(tree) > 0 ? "\n}\n" : "{}\n");
}

const char **export_data_files(const Content *content) {
    const char **names = NULL;
    Table seen = {0};
    Definition **slots = content_slots(content);
    EACH_IN (slot, slots) {
        const char *name = data_file_of(*slot);
        if (!(*slot)->area && ((*slot)->revision.source || (*slot)->revision.file) &&
            !table_get(&seen, name)) {
            table_put(&seen, name, &seen);
            arrput(names, name);
        }
    }
    arrfree(slots);
    table_free(&seen);
    return names;
}

void export_add_needs(const Content *content, const Definition *area, Buffer *out) {
    IdTable seen = {0};
    Phrases needs = {0};
    EACH_KIND_IN_AREA (kind) {
        const References members = content_in_area(content, kind, area);
        EACH (member, members) {
            EACH_IN (used, (*member)->uses) {
                const Definition *need = (*used)->area ? (*used)->area : *used;
                const bool foreign = need->area ? need != area : definition_is_edited(need);
                if (foreign && !id_table_get(&seen, (uintptr_t)need)) {
                    id_table_put(&seen, (uintptr_t)need, &seen);
                    sentence_add(phrases_next(&needs),
                                 need->area ? N_("the $1 $2") : N_("the edited game-wide $1 $2"),
                                 need->kind->name, need->key);
                }
            }
        }
    }
    if (needs.count > 0) {
        sentence_add(out, "Elsewhere, $1 will need $2.\n", area->key, &needs);
    }
    id_table_free(&seen);
}

// Returns an array of the edited definitions that belong in a file, or did; and sets `conflicted`
// if any definition of that file is in conflict.
static Definition **edited_in(const Content *content, const Definition *area, const char *name,
                              bool *conflicted) {
    Definition **edited = NULL;
    Definition **slots = content_slots(content);
    EACH_IN (slot, slots) {
        if (belongs(*slot, area, name)) {
            *conflicted = *conflicted || (*slot)->conflict;
            if (definition_is_edited(*slot)) {
                arrput(edited, *slot);
            }
        }
    }
    arrfree(slots);
    return edited;
}

static bool is_as_last_read(const SourceFile *file, const char *path, Error *error) {
    if (access(path, F_OK) != 0) {
        return true;
    }
    Buffer contents = {0};
    const bool read = file_read(path, &contents, error);
    const Digest digest = digest_of(buffer_text(&contents), contents.length);
    buffer_free(&contents);
    if (!read) {
        return false;
    }
    if (!digest_equal(&digest, &file->last_read)) {
        return error_set(error, "has changes that the game has not taken up; 'reload' first");
    }
    return true;
}

// Appends where a file is to be written.
static void add_path(const Sources *sources, const char *name, Buffer *path) {
    const char *slash = strchrnul(name, '/');
    if (sources->local && *sources->local) {
        buffer_printf(path, "%s/%.*s", sources->local, (int)(slash - name), name);
        // If the folder cannot be made, writing the file reports that.
        file_make_folder(path->bytes, ACCESSPERMS, &(Error){{0}});
    } else {
        buffer_add(path,
                   strncmp(name, "data/", strlen("data/")) == 0 ? sources->data : sources->areas);
    }
    buffer_add(path, slash);
}

// A file that has nothing new to say is left as its author wrote it.
static bool write_file(Content *content, const Sources *sources, const Definition *area,
                       const char *name, Buffer *report, Error *error) {
    SourceFile *file = content_file(content, name);
    Buffer path = {0};
    Buffer contents = {0};
    add_path(sources, name, &path);
    const char *source = access(path.bytes, F_OK) == 0 || !file->path ? path.bytes : file->path;
    bool conflicted = false;
    Definition **edited = edited_in(content, area, name, &conflicted);
    bool good = true;
    if (conflicted) {
        good = error_set(error, "is in conflict with the game; see 'conflicts'");
    } else if (edited || (access(source, F_OK) != 0 && (!area || definition_exists(area)))) {
        export_compose(content, area, name, &contents);
        good = is_as_last_read(file, source, error) && file_write(path.bytes, &contents, error);
    }
    if (good && contents.length > 0) {
        EACH_IN (definition, edited) {
            Revision *revision = &(*definition)->revision;
            revision->base = digest_of_text(revision->source);
            revision->file = revision->source ? file : NULL;
            content_mark(content, *definition);
        }
        file->digest = file->last_read = digest_of(contents.bytes, contents.length);
        content->files_changed = true;
        sentence_add(report, "Wrote $1.\n", &path);
    }
    if (!good) {
        error_set(error, "%s: %s", path.bytes, error->text);
    }
    arrfree(edited);
    buffer_free(&path);
    buffer_free(&contents);
    return good;
}

static bool is_used(const Content *content, const SourceFile *file) {
    EACH_KIND (kind) {
        EACH_IN (definition, content_all(content, kind)) {
            if ((*definition)->revision.file == file) {
                return true;
            }
        }
    }
    return false;
}

bool export_in_place(Content *content, const Sources *sources, const Definition *area,
                     Buffer *report, Error *error) {
    bool good = true;
    if (area) {
        Buffer name = {0};
        buffer_printf(&name, "areas/%s.json", area->id);
        const SourceFile *home = area->revision.file;
        const SourceFile *taken = home ? NULL : table_get(&content->files, name.bytes);
        if (taken && is_used(content, taken)) {
            good = error_sentence(error, "$1 holds other definitions", &name);
        } else {
            good =
                write_file(content, sources, area, home ? home->name : name.bytes, report, error);
        }
        buffer_free(&name);
        return good;
    }
    const char **names = export_data_files(content);
    EACH_IN (name, names) {
        good = good && write_file(content, sources, NULL, *name, report, error);
    }
    arrfree(names);
    return good;
}
