#include "content/effect.h"

#include "content/game.h"
#include "content/item.h"
#include "content/mobile.h"
#include "content/room.h"
#include "content/skill.h"

static void visit_all(const Effects *effects, EffectVisitor *visit, void *context) {
    EACH (effect, *effects) {
        visit(effect, context);
    }
}

void definition_each_effect(const Definition *definition, EffectVisitor *visit, void *context) {
    if (definition->kind == KIND_ITEM || definition->kind == KIND_ITEM_TYPE) {
        EACH (action, as_item(definition)->actions) {
            visit_all(&action->effects, visit, context);
        }
        visit_all(&as_item(definition)->attack.effects, visit, context);
        visit_all(&as_item(definition)->battle.effects, visit, context);
    } else if (definition->kind == KIND_MOBILE || definition->kind == KIND_MOBILE_TYPE) {
        EACH (topic, as_mobile(definition)->topics) {
            visit_all(&topic->effects, visit, context);
        }
        visit_all(&as_mobile(definition)->attack.effects, visit, context);
        visit_all(&as_mobile(definition)->trainer.prize, visit, context);
        visit_all(&as_mobile(definition)->trainer.rewards, visit, context);
    } else if (definition->kind == KIND_ROOM || definition->kind == KIND_ROOM_TYPE) {
        visit_all(&as_room(definition)->trap.effects, visit, context);
    } else if (definition->kind == KIND_MOVE) {
        visit_all(&as_move(definition)->effects, visit, context);
    } else if (definition->kind == KIND_SKILL) {
        visit_all(&as_skill(definition)->effects, visit, context);
    } else if (definition->kind == KIND_STATE) {
        visit_all(&as_state(definition)->effects, visit, context);
    } else if (definition->kind == KIND_QUEST) {
        visit_all(&as_quest(definition)->rewards, visit, context);
    } else if (definition->kind == KIND_RULES) {
        visit_all(&((const Rules *)definition->data)->combat.unarmed.effects, visit, context);
    } else if (definition->kind == KIND_LIQUID) {
        visit_all(&as_liquid(definition)->effects, visit, context);
    }
}
