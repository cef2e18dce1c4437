#include "content/extension.h"

#include "content/definition.h"
#include <assert.h>
#include <string.h>

static Arena tables; // the extended ones, which last as long as the program

// Gives a shape a copy of its fields that can be changed, with room for `more`.
static Field *copy_fields(Shape *shape, size_t more) {
    Field *fields = arena_allocate(&tables, (shape->count + more) * sizeof(Field));
    memcpy(fields, shape->fields, shape->count * sizeof(Field));
    shape->fields = fields;
    return fields;
}

static size_t place_of(const Shape *shape, const char *name) {
    const Field *field = shape_field(shape, name);
    assert(field);
    return (size_t)(field - shape->fields);
}

void extension_install(Extension *extension) {
    const size_t alignment = _Alignof(int64_t);
    Shape *shape = extension->shape;
    if (extension->size > 0) {
        extension->offset = (shape->size + alignment - 1) / alignment * alignment;
        shape->size = extension->offset + extension->size;
    }
    size_t offset = extension->offset;
    if (extension->record) {
        Field *record = &copy_fields(shape, 0)[place_of(shape, extension->record)];
        shape = arena_allocate(&tables, sizeof *shape);
        *shape = *record->shape;
        record->shape = shape;
        offset -= record->offset;
    }
    const size_t place = extension->before ? place_of(shape, extension->before) : shape->count;
    Field *fields = copy_fields(shape, extension->count);
    memmove(&fields[place + extension->count], &fields[place],
            (shape->count - place) * sizeof(Field));
    for (size_t i = 0; i < extension->count; i++) {
        fields[place + i] = extension->fields[i];
        fields[place + i].offset += offset;
    }
    shape->count += extension->count;
}

void flag_install(ExtraFlag *flag) {
    Field *field = &copy_fields(flag->shape, 0)[place_of(flag->shape, "flags")];
    size_t count = 0;
    while (field->choices[count]) {
        count++;
    }
    assert(count < 32);
    const char **choices = arena_allocate(&tables, (count + 2) * sizeof(char *));
    memcpy(choices, field->choices, count * sizeof(char *));
    choices[count] = flag->word;
    field->choices = choices;
    flag->bit = UINT32_C(1) << count;
    Buffer help = {0};
    buffer_printf(&help, "%s %s", field->help, flag->help);
    field->help = arena_copy_text(&tables, help.bytes);
    buffer_free(&help);
}

const void *extension_of(const Definition *definition, const Extension *extensions, size_t count) {
    size_t place = 0;
    while (place + 1 < count && extensions[place].shape != definition->kind->shape) {
        place++;
    }
    return extension_in(definition->data, &extensions[place]);
}
