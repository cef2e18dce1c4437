#include "content/kinds/pool.h"

typedef struct Draw {
    const Content *content;
    Random *random;
    int32_t level;
    Variables variables;
    int left; // of LOOT_LIMIT
    bool in_draft;
    Loot loot;
} Draw;

static void draw_from(Draw *draw, const Definition *pool);

static const Prize *pick(Draw *draw, const Pool *pool) {
    const Prize *picked = NULL;
    int64_t total = 0;
    EACH (prize, pool->entries) {
        if (draw->level >= prize->min_level && draw->level <= prize->max_level) {
            total += prize->weight;
            if (random_between(draw->random, 1, total) <= prize->weight) {
                picked = prize;
            }
        }
    }
    return picked;
}

// A mobile belongs to its place, so another area's is never drawn.
static const Definition *any_of_type(Draw *draw, const Definition *type, const Definition *area) {
    const Kind kind = type->kind == KIND_MOBILE_TYPE ? KIND_MOBILE : KIND_ITEM;
    const Definition *picked = NULL;
    int64_t members = 0;
    EACH_IN (each, content_all(draw->content, kind)) {
        if (definition_is(*each, type) && (draw->in_draft || !definition_is_draft(*each)) &&
            (kind == KIND_ITEM || !(*each)->area || (*each)->area == area) &&
            !definition_is_reserved(*each) && random_between(draw->random, 0, members++) == 0) {
            picked = *each;
        }
    }
    return picked;
}

static void award(Draw *draw, const Definition *pool, const Prize *prize) {
    int32_t count = variables_evaluate(&draw->variables, prize->count, draw->random, 0, INT32_MAX);
    if (prize->which == PRIZE_MONEY) {
        money_add(&draw->loot.money, prize->money, count);
    }
    for (; prize->subject && count > 0 && draw->left > 0; count--) {
        const Definition *subject = kind_is_type(prize->subject->kind)
                                        ? any_of_type(draw, prize->subject, pool->area)
                                        : prize->subject;
        draw->left--;
        if (prize->which == PRIZE_POOL) {
            draw_from(draw, subject);
        } else if (definition_exists(subject)) {
            loot_add(&draw->loot, subject);
        }
    }
}

static void draw_from(Draw *draw, const Definition *pool) {
    const Pool *defined = as_pool(pool);
    int32_t draws =
        variables_evaluate(&draw->variables, defined->draws, draw->random, 0, INT32_MAX);
    for (; draws > 0 && draw->left > 0; draws--) {
        const Prize *prize = pick(draw, defined);
        draw->left--;
        if (prize) {
            award(draw, pool, prize);
        }
    }
}

Loot pool_draw(const Content *content, const Definition *pool, int32_t level, Random *random) {
    Draw draw = {.content = content,
                 .random = random,
                 .level = level,
                 .left = LOOT_LIMIT,
                 .in_draft = definition_is_draft(pool)};
    draw.variables.values[STAT_LEVEL] = level;
    draw_from(&draw, pool);
    return draw.loot;
}

void loot_add(Loot *loot, const Definition *subject) {
    if (subject->kind == KIND_ITEM) {
        arrput(loot->items, subject);
    } else {
        arrput(loot->mobiles, subject);
    }
}

void loot_free(Loot *loot) {
    arrfree(loot->items);
    arrfree(loot->mobiles);
}
