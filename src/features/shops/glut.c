#include "glut.h"

#include "fields.h"

#include <math.h>

enum { THOUSAND = 1000 };

typedef struct Glut {
    const Definition *item;
    int64_t thousandths;
    Milliseconds at;
} Glut;

static const StateField glut_fields[] = {
    {MEMBER(Glut, item), STATE_DEFINITION, .kind = KIND_ITEM},
    {MEMBER(Glut, thousandths), .type = STATE_INT64},
    {MEMBER(Glut, at), .type = STATE_INT64},
};

static const StateField gluts_fields[] = {
    {"gluts", 0, STATE_ROW, STATE_ARRAY, .row = STATE_TABLE_AT(Glut, glut_fields)}};
const Component gluts_component = {ENTITY_ROOM, STATE_TABLE(Glut *, gluts_fields)};

static double left_of(const World *world, const Glut *glut) {
    const double half_life = (double)SECONDS(shop_rules(world->content)->glut_seconds);
    return (double)glut->thousandths / THOUSAND * exp2((double)(glut->at - world->now) / half_life);
}

double glut_of(const World *world, const Entity *room, const Definition *item) {
    EACH_IN (glut, *(Glut *const *)component_of(room, &gluts_component)) {
        if (glut->item == item) {
            return left_of(world, glut);
        }
    }
    return 0;
}

void glut_add(World *world, Entity *room, const Definition *item, size_t count) {
    if (!as_shop(room_shop(room->definition))->sag && !shop_rules(world->content)->sag) {
        return;
    }
    const double recent = glut_of(world, room, item) + (double)count;
    Glut **gluts = component_change(world, room, &gluts_component);
    for (size_t i = arrlenu(*gluts); i-- > 0;) {
        if ((*gluts)[i].item == item || left_of(world, &(*gluts)[i]) < 0.5) {
            arrdel(*gluts, i);
        }
    }
    arrput(*gluts, ((Glut){item, (int64_t)(recent * THOUSAND), world->now}));
}

int32_t glut_percentage(const Content *content, const Definition *shop, double recent) {
    const Formula *sag = as_shop(shop)->sag ? as_shop(shop)->sag : shop_rules(content)->sag;
    return sag ? variables_evaluate(&(Variables){{[VARIABLE_RECENT] = recent}}, sag, NULL, 0, 100)
               : 100;
}
