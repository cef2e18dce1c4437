#include "world/items/own_attribute.h"

#include "world/storage/state.h"
#include "world/world.h"

#include <string.h>

static OwnReference *find_reference(const Entity *item, const char *name) {
    EACH_IN (reference, item->item.references) {
        if (strcmp(reference->name, name) == 0) {
            return reference;
        }
    }
    return NULL;
}

static int by_name(const void *one, const void *other) {
    return strcmp(((const OwnReference *)one)->name, ((const OwnReference *)other)->name);
}

bool own_attribute_set(World *world, Entity *item, const Definition *area, const char *name,
                       const char *typed, Error *error) {
    OwnValue value;
    if (!variation_parse(world->content, item->definition, area, (OwnAttribute){name, typed},
                         &value, error)) {
        return false;
    }
    OwnReference *earlier = find_reference(item, value.name);
    if (value.json) {
        state_set_member(&item->item.attributes, value.name, value.json);
    } else if (earlier) {
        earlier->subject = value.reference;
    } else {
        arrput(item->item.references,
               ((OwnReference){memory_copy_text(value.name), value.reference}));
        ARRAY_SORT(item->item.references, by_name);
    }
    entity_mark(world, item, MARK_NOW);
    return true;
}

void own_attributes_vary(World *world, Entity *item, const Definition *area,
                         const Variation *variation) {
    if (variation->effectiveness > 0) {
        item->item.effectiveness = variation->effectiveness;
        entity_mark(world, item, MARK_NOW);
    }
    EACH (each, variation->attributes) {
        own_attribute_set(world, item, area, each->key, each->value, &(Error){{0}});
    }
}

const char *own_attribute_text(const Entity *entity, const Attribute *attribute) {
    const json_t *own =
        is_item(entity) ? json_object_get(entity->item.attributes, attribute->key) : NULL;
    return json_is_string(own) ? json_string_value(own) : attribute->text;
}

const Definition *own_attribute_reference(const Entity *entity, const Attribute *attribute) {
    const OwnReference *own = is_item(entity) ? find_reference(entity, attribute->key) : NULL;
    return own ? own->subject : attribute->reference;
}

int own_references_compare(const Entity *one, const Entity *other) {
    const OwnReference *a = one->item.references;
    const OwnReference *b = other->item.references;
    int order = (int)arrlen(a) - (int)arrlen(b);
    for (size_t i = 0; order == 0 && i < arrlenu(a); i++) {
        order = strcmp(a[i].name, b[i].name);
        if (!order) {
            order = definition_compare(a[i].subject, b[i].subject);
        }
    }
    return order;
}
