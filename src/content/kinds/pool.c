#include "content/kinds/pool.h"

#include "content/kinds/shapes.h"

static const Field prize_fields[] = {
    {"item", offsetof(PoolEntry, subject), VALUE_REFERENCE,
     .rules = FIELD_YIELDS | FIELD_ALTERNATIVE, .refers = KIND_ITEM, .help = "This item."},
    {"type", offsetof(PoolEntry, subject), VALUE_REFERENCE, .rules = FIELD_ALTERNATIVE,
     .refers = KIND_ITEM_TYPE, .help = "Any item of this type, from any area, each as likely."},
    {"pool", offsetof(PoolEntry, subject), VALUE_REFERENCE,
     .rules = FIELD_YIELDS | FIELD_ALTERNATIVE, .refers = KIND_POOL,
     .help = "What another pool yields."},
    {MEMBER(PoolEntry, money), VALUE_MONEY, .rules = FIELD_PAYS | FIELD_ALTERNATIVE,
     .help = "This money."},
    {MEMBER(PoolEntry, nothing), VALUE_FLAG, .rules = FIELD_ALTERNATIVE,
     .help = "`true` for a blank."},
    {"mobile", offsetof(PoolEntry, subject), VALUE_REFERENCE,
     .rules = FIELD_YIELDS | FIELD_ALTERNATIVE, .refers = KIND_MOBILE,
     .help = "This mobile, if it is a dungeon that draws; otherwise nothing."},
    {"mobile_type", offsetof(PoolEntry, subject), VALUE_REFERENCE,
     .rules = FIELD_YIELDS | FIELD_ALTERNATIVE, .refers = KIND_MOBILE_TYPE,
     .help = "Likewise any mobile of this type that is of the pool's own area, or game-wide."},
    {MEMBER(PoolEntry, weight), VALUE_INTEGER, .least = 1, .most = MILLION, .initial = 1,
     .help = "Its chance, against the others' weights."},
    {MEMBER(PoolEntry, count), VALUE_FORMULA, .reads = VARIABLE_BIT(STAT_LEVEL),
     .initial_text = "1", .help = "How many times over it is given."},
    {MEMBER(PoolEntry, min_level), VALUE_INTEGER, .least = 1, .most = STAT_LIMIT, .initial = 1,
     .help = "The least level of whoever draws, for it to be in the pool."},
    {MEMBER(PoolEntry, max_level), VALUE_INTEGER, .least = 1, .most = STAT_LIMIT,
     .initial = STAT_LIMIT, .help = "And the greatest."},
};

static const Shape prize_shape = {SHAPE("prize", PoolEntry, prize_fields), .shorthand = true,
                                  .which_offset = offsetof(PoolEntry, which)};

static const Field pool_fields[] = {
    {MEMBER(Pool, name), VALUE_LINE, .help = "A label for builders."},
    {MEMBER(Pool, draws), VALUE_FORMULA, .reads = VARIABLE_BIT(STAT_LEVEL), .initial_text = "1",
     .help = "How many entries are picked; one may be picked again."},
    {MEMBER(Pool, entries), VALUE_RECORD, FIELD_LIST, .shape = &prize_shape,
     .help = "What it may yield."},
};

static const Shape pool_shape = {SHAPE("pool", Pool, pool_fields)};
KindInfo pool_kind = {"pool", "pools", .shape = &pool_shape};

typedef struct Draw {
    const Content *content;
    Random *random;
    int32_t level;
    int left; // of LOOT_LIMIT
    bool in_draft;
    Loot loot;
} Draw;

static void draw_from(Draw *draw, const Definition *pool);

static const PoolEntry *pick(Draw *draw, const Pool *pool) {
    const PoolEntry *picked = NULL;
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

// Whether another definition keeps this variation for itself, so that it is not drawn by its type.
static bool is_reserved(const Definition *definition) {
    EACH_IN (user, definition->users) {
        if ((*user)->kind->reserves && (*user)->kind->reserves(*user, definition)) {
            return true;
        }
    }
    return false;
}

// A mobile belongs to its place, so another area's is never drawn.
static const Definition *any_of_type(Draw *draw, const Definition *type, const Definition *area) {
    const Kind kind = type->kind == KIND_MOBILE_TYPE ? KIND_MOBILE : KIND_ITEM;
    const Definition *picked = NULL;
    int64_t members = 0;
    EACH_IN (each, content_all(draw->content, kind)) {
        if (definition_is(*each, type) && (draw->in_draft || !definition_is_draft(*each)) &&
            (kind == KIND_ITEM || !(*each)->area || (*each)->area == area) &&
            !((*each)->parent && is_reserved(*each)) &&
            random_between(draw->random, 0, members++) == 0) {
            picked = *each;
        }
    }
    return picked;
}

static int32_t roll(const Draw *draw, const Formula *formula) {
    const Variables variables = {.values[STAT_LEVEL] = draw->level};
    return variables_evaluate(&variables, formula, draw->random, 0, INT32_MAX);
}

static void award(Draw *draw, const Definition *pool, const PoolEntry *prize) {
    int32_t count = roll(draw, prize->count);
    if (prize->which == PRIZE_MONEY) {
        money_add(&draw->loot.money, prize->money, count);
    }
    for (; prize->subject && count > 0 && draw->left > 0; count--) {
        const Definition *subject = prize->subject;
        if (kind_is_type(subject->kind)) {
            subject = any_of_type(draw, subject, pool->area);
        }
        draw->left--;
        if (prize->which == PRIZE_POOL) {
            draw_from(draw, subject);
        } else if (definition_exists(subject)) {
            loot_add(&draw->loot, subject);
        }
    }
}

static void draw_from(Draw *draw, const Definition *pool) {
    for (int32_t draws = roll(draw, as_pool(pool)->draws); draws > 0 && draw->left > 0; draws--) {
        const PoolEntry *prize = pick(draw, as_pool(pool));
        draw->left--;
        if (prize) {
            award(draw, pool, prize);
        }
    }
}

Loot pool_draw(const Content *content, const Definition *pool, int32_t level, Random *random) {
    Draw draw = {content, random, level, .left = LOOT_LIMIT, .in_draft = definition_is_draft(pool)};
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
