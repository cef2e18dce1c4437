#include "content/values/yield.h"

#include "content/field.h"

typedef struct Visit {
    YieldVisitor *visit;
    void *context;
} Visit;

static void visit_field(const Field *field, const void *value, void *context) {
    const Visit *visit = context;
    if (!(field->rules & FIELD_YIELDS)) {
        return;
    }
    LIST(const Definition *const) yields = {value, 1};
    if (field->plurality != FIELD_ONE) {
        memcpy(&yields, value, sizeof yields);
    }
    EACH (yielded, yields) {
        if (*yielded) {
            visit->visit(*yielded, visit->context);
        }
    }
}

void definition_each_yield(const Definition *definition, YieldVisitor *visit, void *context) {
    if (definition->kind->copies_used) {
        EACH_IN (used, definition->uses) {
            visit(*used, context);
        }
    } else if (!kind_is_type(definition->kind)) {
        shape_walk(definition->kind->shape, definition->data, visit_field,
                   &(Visit){visit, context});
    }
}

static void clear_if_sought(const Definition *yielded, void *context) {
    const Definition **sought = context;
    if (*sought == yielded) {
        *sought = NULL;
    }
}

bool definition_yields(const Definition *definition, const Definition *thing) {
    definition_each_yield(definition, clear_if_sought, (void *)&thing);
    return !thing;
}
