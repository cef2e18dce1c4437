// `recipes`, which shows what a player knows how to make.
#include "base/styled.h"
#include "base/text.h"
#include "book.h"
#include "commands/command.h"
#include "commands/table.h"
#include "content/kinds/skill.h"
#include "craft.h"
#include "knowledge.h"
#include "mastery.h"
#include "order.h"
#include "rules/beings/skill.h"
#include "rules/sight/sight.h"
#include "world/items/item.h"
#include "world/message.h"

#include <string.h>
#include <sys/param.h>

static bool is_ready(const Call *call, const Definition *recipe) {
    return craft_is_possible(&(Work){call->world, call->actor, recipe, .times = 1}, NULL);
}

// Returns an array of the known recipes that the words ask for: those that are ready, or those of
// that product, craft or category, or failing those, the ones that use a carried thing of that
// name.
static const Definition **recipes_meant(const Call *call, const char *words) {
    const Definition **known = book_recipes(call->world, call->actor);
    const Definition **meant = NULL;
    EACH_IN (recipe, known) {
        if (word_means(words, "ready") ? is_ready(call, *recipe) : book_is_about(*recipe, words)) {
            arrput(meant, *recipe);
        }
    }
    Entity **items = meant ? NULL : target_candidates(call, SCOPE_CARRIED);
    const Entity *item = items ? target_pick(call, words, items, NULL) : NULL;
    EACH_IN (recipe, known) {
        if (item && !disguise_is_on(item) &&
            recipe_entry_for(as_recipe(*recipe), item->definition)) {
            arrput(meant, *recipe);
        }
    }
    arrfree(items);
    arrfree(known);
    return meant;
}

static void add_match_preview(const Work *work, const char *template, Buffer *out) {
    Match match = craft_pick(work);
    if (match_lacking(&match) == 0) {
        craft_add_preview(work, &match, template, out);
    }
    match_free(&match);
}

static void add_material_previews(const Work *work, Buffer *out) {
    const Recipe *recipe = as_recipe(work->recipe);
    const Method method = method_of(work->recipe);
    Work best = *work;
    best.best = true;
    if (method.quality && craft_expected_quality(&best) != craft_expected_quality(work)) {
        add_match_preview(work, N_("The cheapest that you carry would make it $2.\n"), out);
        add_match_preview(&best, N_("The best would make it $2: 'craft best'.\n"), out);
    } else if (method.quality || work->options) {
        add_match_preview(work, N_("What you carry would make it $2.\n"), out);
    }
    if (!work->options) {
        book_add_extras(recipe, out);
    }
    if (method_allows_masterwork(work->recipe)) {
        sentence_add(out, "It can be made as a 'masterwork'.\n");
    }
}

// Appends what each product would be like if made now, and where to get what is lacking.
static void add_product_preview(const Work *work, Buffer *screen) {
    const int32_t quality = craft_expected_quality(work);
    Buffer details = {0};
    EACH (product, as_recipe(work->recipe)->success) {
        Entity specimen = sight_specimen(work->crafter, product->item, quality);
        sight_add_item_details(work->world, work->crafter, &specimen, &details);
    }
    add_material_previews(work, &details);
    craft_add_sources(work, &details);
    for (const char *line = buffer_text(&details); *line; line = strchr(line, '\n') + 1) {
        buffer_printf(screen, "    %.*s\n", (int)strcspn(line, "\n"), line);
    }
    buffer_free(&details);
}

static void add_readiness(const Call *call, const Definition *recipe, Buffer *screen) {
    Buffer lacking = {0};
    const bool ready =
        craft_is_possible(&(Work){call->world, call->actor, recipe, .times = 1}, &lacking);
    Buffer products = {0};
    book_add_products(as_recipe(recipe), &products);
    sentence_add(screen, ready ? N_("  $1: {green}ready{/}\n") : N_("  $1: you need $2\n"),
                 arg_taken(&products), arg_taken(&lacking));
}

static void add_recipes(const Call *call, const Definition *const *shown, bool whole,
                        Buffer *screen) {
    enum { MOST_PREVIEWED = 3 };
    EACH_IN (each, shown) {
        const Recipe *recipe = as_recipe(*each);
        if (each == shown || as_recipe(each[-1])->category != recipe->category) {
            buffer_add(screen, IN_BOLD);
            book_add_heading(recipe->category, screen);
            buffer_add(screen, STYLE_END "\n");
        }
        add_readiness(call, *each, screen);
        if (whole) {
            buffer_add(screen, "    ");
            book_add_needs(recipe, screen);
            buffer_add_byte(screen, '\n');
        }
        if (whole && arrlenu(shown) <= MOST_PREVIEWED) {
            add_product_preview(&(Work){call->world, call->actor, *each, .times = 1}, screen);
        }
    }
}

// Appends a line for each category, with the products of its recipes.
static void add_index(const Call *call, const Definition *const *known, Buffer *screen) {
    EACH_IN (each, known) {
        const Recipe *recipe = as_recipe(*each);
        if (each == known || as_recipe(each[-1])->category != recipe->category) {
            buffer_add(screen, "\n" IN_BOLD);
            book_add_heading(recipe->category, screen);
            buffer_add(screen, ":" STYLE_END " ");
        } else {
            buffer_add(screen, ", ");
        }
        book_add_products(recipe, screen);
        if (is_ready(call, *each)) {
            sentence_add(screen, " ({green}ready{/})");
        }
    }
    sentence_add(screen, "\n'recipes ready' lists what you can make here and now, and 'recipes "
                         "new' what you have yet to make.\n");
}

static void list_all(const Call *call, Buffer *screen) {
    enum { SHORT_BOOK = 15 };
    const Definition **known = book_recipes(call->world, call->actor);
    if (arrlenu(known) > SHORT_BOOK) {
        sentence_add(screen, "You know $1 recipes.", arrlenu(known));
        add_index(call, known, screen);
    } else {
        add_recipes(call, known, false, screen);
    }
    buffer_add(screen,
               known
                   ? translate("'recipes WORD' gives the whole of one, and 'craft WORD' makes it.")
                   : translate("You know no recipes yet; see 'help crafting'."));
    arrfree(known);
}

// Shows what "best sword with pitch" or "smith blade hilt" would make. False if it is neither.
static bool preview_order(const Call *call) {
    const char *rest = call->argument;
    const Verb *verb =
        verb_named(call->world->content, call_lower(call, call_next_word(call, &rest)));
    if (*rest && verb && verb->skill && skill_is_craft(verb->skill)) {
        attempt_preview(call, verb->skill, rest);
        return true;
    }
    Work work = {call->world, .crafter = call->actor};
    if (!order_read(call, call->argument, &work, &(Error){{0}})) {
        return false;
    }
    Buffer screen = {0};
    Buffer lacking = {0};
    if (craft_is_possible(&work, &lacking)) {
        add_match_preview(&work, N_("That would make $1, $2.\n"), &screen);
    } else {
        sentence_add(&screen, "For that you need $1.\n", &lacking);
    }
    buffer_free(&lacking);
    notify_screen(call->actor, &screen);
    return true;
}

// A recipe that is within reach, and has yet to be made.
typedef struct UnmadeRecipe {
    const Definition *recipe;
    size_t lacking; // ingredients and tools
} UnmadeRecipe;

static int nearest_first(const void *one, const void *other) {
    const UnmadeRecipe *a = one;
    const UnmadeRecipe *b = other;
    if (a->lacking != b->lacking) {
        return a->lacking < b->lacking ? -1 : 1;
    }
    const int harder = as_recipe(b->recipe)->effectiveness - as_recipe(a->recipe)->effectiveness;
    return harder ? harder : strcmp(a->recipe->id, b->recipe->id);
}

static void list_new(const Call *call, Buffer *screen) {
    enum { MOST_SHOWN = 10 };
    const Definition **known = book_recipes(call->world, call->actor);
    UnmadeRecipe *unmade = NULL;
    EACH_IN (each, known) {
        const Recipe *recipe = as_recipe(*each);
        if (maker_times_made(call->actor, *each) == 0 &&
            skill_is_known(call->actor, recipe->skill) &&
            skill_effectiveness(call->world, call->actor, recipe->skill) >= recipe->effectiveness) {
            Match match = craft_pick(&(Work){call->world, call->actor, *each, .times = 1});
            arrput(unmade, ((UnmadeRecipe){*each, match_lacking(&match)}));
            match_free(&match);
        }
    }
    ARRAY_SORT(unmade, nearest_first);
    sentence_add(screen,
                 unmade ? N_("You have the skill for $1 $1(recipe|recipes) that you have yet to "
                             "make. The nearest to hand:\n")
                        : N_("You have made all that you know and have the skill for. Teachers, "
                             "books and guesses bring more.\n"),
                 arrlenu(unmade));
    EACH_OF (each, unmade, MIN(arrlenu(unmade), MOST_SHOWN)) {
        add_readiness(call, each->recipe, screen);
    }
    arrfree(unmade);
    arrfree(known);
}

static void recipes(const Call *call) {
    Selector selector;
    Buffer screen = {0};
    if (word_means(call->argument, "new")) {
        list_new(call, &screen);
    } else if (selector_parse(call->argument, &selector, &(Error){{0}})) {
        const bool only_ready = word_means(selector.words, "ready");
        const Definition **meant = recipes_meant(call, selector.text);
        if (!meant && selector.name != selector.text) {
            meant = recipes_meant(call, selector.name);
        }
        add_recipes(call, meant, !only_ready, &screen);
        if (!meant && !preview_order(call)) {
            sentence_add(&screen, only_ready ? N_("You can make nothing here with what you carry.")
                                             : N_("You know no recipe like that."));
        }
        arrfree(meant);
    } else {
        list_all(call, &screen);
    }
    notify_screen(call->actor, &screen);
}

const Command command_recipes = {
    .name = "recipes",
    .usage = "[ready | new | [best] PRODUCT [with EXTRA] | CRAFT [INGREDIENT...] | CATEGORY | "
             "INGREDIENT "
             "| all]",
    .summary =
        N_("List what you know how to make, and what you lack for each. With a word, it gives "
           "the whole recipes, and for one product what it would be like and where to get what "
           "you lack."),
    .run = recipes,
    .while_asleep = true,
};
