#include "model.h"

#include "content/kinds/game.h"

void model_character(const Content *content, int32_t level, Variables *variables) {
    *variables = (Variables){{[VARIABLE_PLAYER] = 1}};
    for (Stat stat = 0; stat < STAT_COUNT; stat++) {
        variables->values[stat] = content->rules->stats[stat];
    }
    variables->values[STAT_LEVEL] = level;
}

bool cost_is_better(const Model *model, const Cost *one, const Cost *other) {
    if (!one->known || !other->known || one->level != other->level) {
        return one->known && (!other->known || one->level < other->level);
    }
    return one->seconds * model->wage + one->money <
           (other->seconds * model->wage + other->money) * 0.999;
}

bool model_note_cost(Model *model, const Definition *item, Cost cost) {
    cost.known = true;
    const bool better = cost_is_better(model, &cost, &model->costs[item->number]);
    if (better) {
        model->costs[item->number] = cost;
    }
    return better;
}
