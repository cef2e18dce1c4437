// The whole chain that leads to an item. Each item's own part is shown once, so cycles end.
#include "base/styled.h"
#include "commands/build/session.h"
#include "content/kinds/pool.h"
#include "content/kinds/skill.h"
#include "craft.h"
#include "features/shops/fields.h"
#include "rules/effects/effect.h"
#include "world/message.h"

enum { DEPTH_LIMIT = 40, LENGTH_LIMIT = 100000, SOURCES_NAMED = 4 };

typedef struct Tree {
    const Content *content;
    IdTable shown;
    Buffer screen;
} Tree;

static void add_source(Phrases *sources, const Definition *source) {
    if (sources->count < SOURCES_NAMED) {
        sentence_add(phrases_next(sources), "$1", arg_definition(source));
    } else if (sources->count == SOURCES_NAMED) {
        sentence_add(phrases_next(sources), "more");
    }
}

typedef struct Gift {
    const Definition *item;
    const Definition *giver;
    Phrases *sources;
} Gift;

static void note_gift(const Effect *effect, void *context) {
    const Gift *gift = context;
    if (effect_type(effect) == &effect_give && effect->subject == gift->item) {
        add_source(gift->sources, gift->giver);
    }
}

// Adds where an item comes from, other than recipes.
static void add_sources(const Content *content, const Definition *item, Phrases *sources) {
    EACH_IN (room, content_all(content, KIND_ROOM)) {
        EACH (spawn, as_room(*room)->spawns) {
            bool yields = spawn_definition(spawn) == item;
            EACH (held, spawn->holds) {
                yields = yields || held->item == item || definition_is_any(item, held->holds);
            }
            if (yields) {
                add_source(sources, *room);
            }
        }
    }
    EACH_IN (shop, content_all(content, KIND_SHOP)) {
        EACH (ware, as_shop(*shop)->sells) {
            if (ware->item == item) {
                add_source(sources, *shop);
            }
        }
    }
    EACH_IN (pool, content_all(content, KIND_POOL)) {
        EACH (prize, as_pool(*pool)->entries) {
            if (prize->which == PRIZE_TYPE ? definition_is(item, prize->subject)
                                           : prize->subject == item) {
                add_source(sources, *pool);
            }
        }
    }
    EACH_KIND (kind) {
        const Definition **givers = kind_is_type(kind) ? NULL : content_all(content, kind);
        EACH_IN (giver, givers) {
            definition_each_effect(*giver, note_gift, &(Gift){item, *giver, sources});
        }
    }
}

// Begins a line, and returns where to write it.
static Buffer *indent(Tree *tree, int depth) {
    buffer_printf(&tree->screen, "%*s", depth * 2, "");
    return &tree->screen;
}

static void add_item(Tree *tree, const Definition *item, int depth);

static void add_entry(Tree *tree, const char *use, const Ingredient *entry, int depth) {
    sentence_add(indent(tree, depth), use, arg_ingredient(entry, (size_t)entry->count));
    if (entry->which == INGREDIENT_ITEM) {
        add_item(tree, entry->wanted, depth + 1);
    } else {
        buffer_add_byte(&tree->screen, '\n');
    }
    EACH_IN (item, content_all(tree->content, KIND_ITEM)) {
        if (*item != entry->wanted && definition_is(*item, entry->wanted) &&
            tree->screen.length < LENGTH_LIMIT) {
            sentence_add(indent(tree, depth + 1), "such as $1", as_thing(*item)->name);
            add_item(tree, *item, depth + 2);
        }
    }
}

static void add_recipe(Tree *tree, const Definition *definition, bool by_failing, int depth) {
    static const char *const uses[] = {N_("consumed: $1"), N_("required: $1"), N_("tool: $1")};
    const Recipe *recipe = as_recipe(definition);
    Phrases details = {.separator = ", "};
    sentence_add(phrases_next(&details),
                 by_failing ? N_("by failing recipe $1, $2 $3") : N_("by recipe $1, $2 $3"),
                 definition->key, as_skill(recipe->skill)->name, recipe->effectiveness);
    EACH (skill, recipe->further_skills) {
        sentence_add(phrases_next(&details), "knowing $1", as_skill(*skill)->name);
    }
    if (recipe->cost) {
        sentence_add(phrases_next(&details), "for $1", arg_money(recipe->cost));
    }
    sentence_add(indent(tree, depth), "$1\n", &details);
    for (Use use = 0; use < USE_COUNT; use++) {
        EACH (entry, recipe->ingredients[use]) {
            add_entry(tree, uses[use], entry, depth + 1);
        }
    }
    EACH (entry, recipe->stations) {
        add_entry(tree, N_("station: $1"), entry, depth + 1);
    }
}

// Ends the line that has the item's name, and goes on to its recipes.
static void add_item(Tree *tree, const Definition *item, int depth) {
    Buffer *screen = &tree->screen;
    buffer_add_byte(screen, ' ');
    const bool shown = id_table_get(&tree->shown, (uintptr_t)item);
    if (shown || depth > DEPTH_LIMIT || screen->length > LENGTH_LIMIT) {
        sentence_add(screen,
                     shown ? N_("[$1], as above\n") : N_("[$1]; 'rectree' it for the rest\n"),
                     item->key);
        return;
    }
    id_table_put(&tree->shown, (uintptr_t)item, tree);
    Phrases sources = {0};
    add_sources(tree->content, item, &sources);
    const bool found = sources.count > 0;
    sentence_add(screen, found ? N_("[$1], from $2\n") : "[$1]\n", item->key, &sources);
    const size_t length = screen->length;
    EACH_IN (recipe, content_all(tree->content, KIND_RECIPE)) {
        const bool by_success = products_include(as_recipe(*recipe)->success, item);
        if ((by_success || products_include(as_recipe(*recipe)->failure, item)) &&
            screen->length < LENGTH_LIMIT) {
            add_recipe(tree, *recipe, !by_success, depth);
        }
    }
    if (!found && screen->length == length && length < LENGTH_LIMIT) {
        sentence_add(indent(tree, depth), "nothing yields it\n");
    }
}

static void rectree(const Call *call) {
    const Definition *item = target_definition(call->world, call->actor, KIND_ITEM, call->argument);
    if (item) {
        Tree tree = {.content = call->world->content};
        styled_add_capitalized(&tree.screen, translate(as_thing(item)->name));
        add_item(&tree, item, 1);
        notify_screen(call->actor, &tree.screen);
        id_table_free(&tree.shown);
    }
}

const Command command_rectree = {
    .name = "rectree",
    .usage = "ITEM",
    .summary = N_("Show every recipe and source that leads to an item, by its id."),
    .run = rectree,
    .role = ROLE_BUILDER,
};
