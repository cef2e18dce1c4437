// The five steps of an attempt. All that can refuse it comes before anything is changed.
#include "craft.h"

#include "content/kinds/skill.h"
#include "rules/beings/skill.h"
#include "rules/items/carrying.h"
#include "search.h"
#include "work.h"
#include "world/world.h"

static void refuse_uncarried(const Entity *crafter, const Mention *mention) {
    if (!mention->candidates) {
        notify(crafter,
               "You aren't carrying any '$1'; you must first 'get' what you use, even from your "
               "own bag.",
               mention->word);
    } else {
        notify(crafter,
               "You aren't carrying enough '$1' for that. Each word you type names one more item.",
               mention->word);
    }
}

static void spoil(World *world, Entity *crafter, const Definition *craft, const Match *reading) {
    Goods spoilt = {0};
    EACH_IN (pick, reading->picks) {
        if (definition_is_any(pick->item->definition, *skill_spoils(craft))) {
            arrput(spoilt.items, pick->item);
        }
    }
    if (!spoilt.items) {
        notify(crafter, "Nothing comes of it: those things don't go together.");
    } else if (carrying_use_up(world, crafter, &spoilt)) {
        work_tell_of(crafter, craft, N_("Nothing comes of it, and $n spoil$(s) $t."), spoilt.items);
    }
    arrfree(spoilt.items);
}

static void make_nothing(World *world, Entity *crafter, const Definition *craft,
                         const Mention *mentions) {
    Match reading = match_find(mentions, NULL, 1);
    if (reading.unplaced) {
        refuse_uncarried(crafter, reading.unplaced);
    } else {
        spoil(world, crafter, craft, &reading);
    }
    match_free(&reading);
}

static void attempt(const Work *work, const Match *match) {
    const bool partial = match_lacking(match) > 0;
    Phrases phrases = {0};
    Buffer lacking = {0};
    if (partial) {
        work_add_unfilled(match, &phrases);
    } else {
        work_add_lacking_means(work, &phrases);
    }
    if (phrases_finish(&phrases, &lacking)) {
        notify(work->crafter,
               partial ? N_("That is only part of a recipe you know. You also need to name $1.")
                       : N_("To make that, you need $1."),
               lacking.bytes);
    } else {
        work_do(work, match,
                skill_effectiveness(work->world, work->crafter, as_recipe(work->recipe)->skill));
    }
    buffer_free(&lacking);
}

void craft_attempt(World *world, Entity *crafter, const Definition *craft,
                   const Mention *mentions) {
    if (!skill_is_known(crafter, craft)) {
        notify(crafter, "You don't know how to $1: you have yet to learn $2.",
               as_skill(craft)->verb, as_skill(craft)->name);
        return;
    }
    Found found = search_recipes(world, crafter, craft, mentions);
    if (found.recipe) {
        attempt(&(Work){world, crafter, found.recipe, 1}, &found.match);
    } else {
        make_nothing(world, crafter, craft, mentions);
    }
    match_free(&found.match);
}
