#include "content/pool.h"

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
            picked = random_between(draw->random, 1, total) <= prize->weight ? prize : picked;
        }
    }
    return picked;
}

static const Definition *any_of_type(Draw *draw, const Definition *type) {
    const Definition *picked = NULL;
    int64_t members = 0;
    EACH_IN (item, draw->content->existing[KIND_ITEM]) {
        if (definition_is(*item, type) && (draw->in_draft || !definition_is_draft(*item)) &&
            random_between(draw->random, 0, members++) == 0) {
            picked = *item;
        }
    }
    return picked;
}

static void award(Draw *draw, const Prize *prize) {
    int32_t count = variables_evaluate(&draw->variables, prize->count, draw->random, 0, INT32_MAX);
    if (prize->which == PRIZE_MONEY) {
        money_add(&draw->loot.money, prize->money, count);
    }
    for (; prize->subject && count > 0 && draw->left > 0; count--) {
        const Definition *subject =
            prize->which == PRIZE_TYPE ? any_of_type(draw, prize->subject) : prize->subject;
        draw->left--;
        if (prize->which == PRIZE_POOL) {
            draw_from(draw, subject);
        } else if (definition_exists(subject)) {
            arrput(draw->loot.items, subject);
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
            award(draw, prize);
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
