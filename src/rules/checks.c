#include "rules/checks.h"

#include "base/text.h"
#include "content/recipe.h"
#include "content/room.h"

static void check_recipes(const Content *content, Findings *findings) {
    EACH_IN (each, content->existing[KIND_RECIPE]) {
        const Recipe *recipe = as_recipe(*each);
        size_t made[] = {0, 0};
        EACH (product, recipe->success) {
            made[0] += (size_t)product->count;
        }
        EACH (product, recipe->failure) {
            made[1] += (size_t)product->count;
        }
        if (!*as_skill(recipe->skill)->verb) {
            findings_report(findings, SEVERITY_ERROR, *each, "skill",
                            "%s has no verb, so it is not a craft", recipe->skill->key);
        }
        if (recipe_size(recipe) == 0 || recipe_size(recipe) > RECIPE_ITEM_LIMIT) {
            findings_report(findings, SEVERITY_ERROR, *each, "consumed",
                            "consumed, required and tools must come to between 1 and %d items",
                            RECIPE_ITEM_LIMIT);
        }
        if (made[0] == 0 || made[0] > RECIPE_ITEM_LIMIT || made[1] > RECIPE_ITEM_LIMIT) {
            findings_report(findings, SEVERITY_ERROR, *each,
                            made[1] > RECIPE_ITEM_LIMIT ? "failure" : "success",
                            "success must make something, and neither outcome more than %d items",
                            RECIPE_ITEM_LIMIT);
        }
    }
}

static void check_door(const Definition *room, const Exit *exit, Findings *findings) {
    const Exit *back = room_way_back(room, exit);
    Buffer field = {0};
    buffer_printf(&field, "exits.%s", exit->key);
    if (text_index(door_state_names, exit->door) >= 0) {
        findings_report(findings, SEVERITY_WARNING, room, field.bytes,
                        "\"door\" is what the door is called; how it starts is \"state\"");
    } else if (back && !*back->door) {
        findings_report(findings, SEVERITY_WARNING, room, field.bytes,
                        "has a door, but the way back from %s has none", exit->to->key);
    } else if (back && back->state < exit->state) {
        findings_report(findings, SEVERITY_WARNING, room, field.bytes,
                        "the door starts %s on this side, but %s in %s",
                        door_state_names[exit->state], door_state_names[back->state],
                        exit->to->key);
    }
    buffer_free(&field);
}

static void check_doors(const Content *content, Findings *findings) {
    EACH_IN (room, content->existing[KIND_ROOM]) {
        EACH (exit, as_room(*room)->exits) {
            if (*exit->door) {
                check_door(*room, exit, findings);
            }
        }
    }
}

void rules_add_checks(Content *content) {
    content_add_check(content, check_recipes);
    content_add_check(content, check_doors);
}
