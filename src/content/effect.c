#include "content/effect.h"

#include "content/game.h"
#include "content/item.h"
#include "content/mobile.h"
#include "content/skill.h"

void definition_each_list(const Definition *definition, ListVisitor *visit, void *context) {
    if (definition->kind == KIND_ITEM || definition->kind == KIND_ITEM_TYPE) {
        EACH (action, as_item(definition)->actions) {
            visit(&action->effects, context);
        }
        visit(&as_item(definition)->attack.effects, context);
        visit(&as_item(definition)->battle.effects, context);
    } else if (definition->kind == KIND_MOBILE || definition->kind == KIND_MOBILE_TYPE) {
        EACH (topic, as_mobile(definition)->topics) {
            visit(&topic->effects, context);
        }
        visit(&as_mobile(definition)->attack.effects, context);
        visit(&as_mobile(definition)->trainer.prize, context);
        visit(&as_mobile(definition)->trainer.rewards, context);
    } else if (definition->kind == KIND_ROOM || definition->kind == KIND_ROOM_TYPE) {
        visit(&as_room(definition)->trap.effects, context);
    } else if (definition->kind == KIND_MOVE) {
        visit(&as_move(definition)->effects, context);
    } else if (definition->kind == KIND_SKILL) {
        visit(&as_skill(definition)->effects, context);
    } else if (definition->kind == KIND_STATE) {
        visit(&as_state(definition)->effects, context);
    } else if (definition->kind == KIND_QUEST) {
        visit(&as_quest(definition)->rewards, context);
    } else if (definition->kind == KIND_RULES) {
        visit(&((const Rules *)definition->data)->combat.unarmed.effects, context);
    } else if (definition->kind == KIND_LIQUID) {
        visit(&as_liquid(definition)->effects, context);
    }
}

typedef struct Visit {
    EffectVisitor *visit;
    void *context;
} Visit;

static void visit_all(const Effects *effects, void *context) {
    const Visit *each = context;
    EACH (effect, *effects) {
        each->visit(effect, each->context);
    }
}

void definition_each_effect(const Definition *definition, EffectVisitor *visit, void *context) {
    definition_each_list(definition, visit_all, &(Visit){visit, context});
}
