#include "records.h"

#include "book.h"
#include "knowledge.h"
#include "world/beings/character.h"
#include "world/items/item.h"

// The register has [effectiveness, maker] under each recipe's key.
const Register records_register = {"records", true};

static const json_t *record_of(const World *world, const Definition *recipe) {
    return json_object_get(registry_entries(world, &records_register), recipe->key);
}

void records_note(World *world, const Entity *maker, const Definition *recipe, const Entity *item) {
    const json_t *record = record_of(world, recipe);
    const char *holder = json_string_value(json_array_get(record, 1));
    const int32_t effectiveness = item_effectiveness(item);
    if (maker->being.character->in_draft ||
        effectiveness <= json_integer_value(json_array_get(record, 0))) {
        return;
    }
    if (holder && !character_is_called(maker, holder)) {
        notify(maker, "{yellow}That is the best that has ever been made:{/} it beats $1's.",
               holder);
    }
    registry_put(world, &records_register, recipe->key,
                 json_pack("[is]", effectiveness, entity_name(maker)));
}

void records_follow_rename(World *world, const KeySwap *swap) {
    registry_follow_rename(world, &records_register, KIND_RECIPE, swap);
}

static void records(const Call *call) {
    enum { MOST_SHOWN = 40 };
    Buffer screen = {0};
    size_t count = 0;
    EACH_IN (recipe, content_all(call->world->content, KIND_RECIPE)) {
        const json_t *record = record_of(call->world, *recipe);
        const char *holder = json_string_value(json_array_get(record, 1));
        const bool wanted =
            holder && (*call->argument ? text_equal(call->argument, holder) ||
                                             book_is_about(*recipe, call->argument)
                                       : recipe_is_known(call->world, call->actor, *recipe));
        if (wanted && ++count <= MOST_SHOWN) {
            Buffer products = {0};
            book_add_products(as_recipe(*recipe), &products);
            sentence_add(&screen, "  $1: effectiveness $2, by $3\n", arg_taken(&products),
                         (int64_t)json_integer_value(json_array_get(record, 0)), holder);
        }
    }
    if (count > MOST_SHOWN) {
        sentence_add(&screen, "There are $1 more. Name a thing, a craft or a maker.",
                     count - MOST_SHOWN);
    } else if (count == 0) {
        sentence_add(&screen, *call->argument
                                  ? N_("There is no record like that.")
                                  : N_("Nobody has yet made anything that you know how to."));
    }
    notify_screen(call->actor, &screen);
}

const Command command_records = {
    .name = "records",
    .usage = "[PRODUCT | CRAFT | MAKER]",
    .summary = N_("See the best that has ever been made of each thing, and by whom."),
    .run = records,
    .while_asleep = true,
};
