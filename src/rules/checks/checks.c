#include "rules/checks/checks.h"

#include "base/nearest.h"
#include "base/styled.h"
#include "base/text.h"
#include "content/kinds/item.h"
#include "content/kinds/pool.h"
#include "content/kinds/skill.h"
#include "rules/programs/program.h"

static void check_door(const Definition *room, const Exit *exit, const char *field,
                       Findings *findings) {
    const Exit *back = room_way_back(room, exit);
    if (text_index(door_state_names, exit->door) >= 0) {
        findings_report(findings, SEVERITY_WARNING, room, field,
                        "\"door\" is what the door is called; how it starts is \"state\"");
    } else if (back && !*back->door) {
        findings_report(findings, SEVERITY_WARNING, room, field,
                        "has a door, but the way back from %s has none", exit->to->key);
    } else if (back && back->state < exit->state) {
        findings_report(findings, SEVERITY_WARNING, room, field,
                        "the door starts %s on this side, but %s in %s",
                        door_state_names[exit->state], door_state_names[back->state],
                        exit->to->key);
    }
}

static void check_holder(const Definition *room, const Definition *item, size_t held,
                         Findings *findings) {
    if (item && held > 0 && !collections_find(&as_item(item)->collections, COLLECTION_CONTENTS)) {
        findings_report(findings, SEVERITY_ERROR, room, "spawns",
                        "%s is no container, so it can hold nothing", item->key);
    }
}

void check_room(const Content *content, const Definition *room, Findings *findings) {
    (void)content;
    EACH (spawn, as_room(room)->spawns) {
        check_holder(room, spawn->item, spawn->holds.count, findings);
        EACH (held, spawn->holds) {
            check_holder(room, held->item, held->holds.count, findings);
        }
    }
    EACH (exit, as_room(room)->exits) {
        Buffer field = {0};
        buffer_printf(&field, "exits.%s", exit->key);
        if (*exit->door) {
            check_door(room, exit, field.bytes, findings);
        }
        if (!exit->to && !exit->entrance) {
            buffer_add(&field, ".to");
            findings_report(findings, SEVERITY_ERROR, room, field.bytes, "is required");
        }
        buffer_free(&field);
    }
    if (styled_width(as_room(room)->symbol) != (*as_room(room)->symbol != '\0')) {
        findings_report(findings, SEVERITY_ERROR, room, "symbol", "must be one character wide");
    }
}

static void check_slots(const Content *content, const Definition *item, Findings *findings) {
    const Limits *worn = collections_find(&content->rules->collections, COLLECTION_WORN);
    EACH (slot, as_item(item)->worn) {
        Nearest nearest = {.wanted = *slot};
        for (size_t i = 0; worn && i < worn->slots.count; i++) {
            nearest_offer(&nearest, worn->slots.at[i]);
        }
        if (!nearest_is_exact(&nearest)) {
            findings_report(findings, SEVERITY_ERROR, item, "worn", "the game has no slot '%s'%s",
                            *slot, nearest_hint(&nearest));
        }
    }
}

void check_item(const Content *content, const Definition *definition, Findings *findings) {
    const Item *item = as_item(definition);
    const Limits *contents = collections_find(&item->collections, COLLECTION_CONTENTS);
    const Limits *sockets = collections_find(&item->collections, COLLECTION_SOCKETS);
    check_slots(content, definition, findings);
    if (item->max_held > 0 && item->min_held > item->max_held) {
        findings_report(findings, SEVERITY_ERROR, definition, "min_held", "is more than max_held");
    }
    if ((item->loot || item->lid.state != DOOR_UNSTATED) && !contents) {
        findings_report(findings, SEVERITY_ERROR, definition, item->loot ? "loot" : "lid",
                        "needs a `contents` collection, as the type container gives");
    }
    if (item->vessel.liquid && item->vessel.capacity == 0 && !item->vessel.endless) {
        findings_report(findings, SEVERITY_ERROR, definition, "vessel",
                        "has a liquid, but no capacity");
    }
    if (contents && collections_find(&item->collections, COLLECTION_AMMUNITION)) {
        findings_report(findings, SEVERITY_WARNING, definition, "collections",
                        "with contents, its ammunition cannot be reached");
    }
    EACH (limits, item->collections) {
        if ((limits->slots.count > 0) != (limits == sockets)) {
            findings_report(findings, SEVERITY_WARNING, definition, "collections",
                            "sockets need slots, and nothing else of an item's uses them");
        }
    }
}

// Whether `goal` can be reached from a pool; if so, `path` has the way, backwards.
static bool leads_to(const Definition *pool, const Definition *goal, IdTable *visited,
                     Buffer *path) {
    EACH (prize, as_pool(pool)->entries) {
        if (prize->which != PRIZE_POOL || id_table_get(visited, (uintptr_t)prize->subject)) {
            continue;
        }
        id_table_put(visited, (uintptr_t)prize->subject, visited);
        if (prize->subject == goal || leads_to(prize->subject, goal, visited, path)) {
            buffer_printf(path, "%s <- ", prize->subject->key);
            return true;
        }
    }
    return false;
}

void check_pool(const Content *content, const Definition *pool, Findings *findings) {
    (void)content;
    IdTable visited = {0};
    Buffer path = {0};
    if (leads_to(pool, pool, &visited, &path)) {
        findings_report(findings, SEVERITY_ERROR, pool, "entries", "the pools form a cycle: %s%s",
                        path.bytes, pool->key);
    }
    id_table_free(&visited);
    buffer_free(&path);
}

// What a check hands to each effect of a definition.
typedef struct EffectCheck {
    const Content *content;
    const Definition *definition;
    Findings *findings;
} EffectCheck;

// What is inherited is reported where it is written.
static void check_code(const Field *field, const void *value, void *context) {
    const EffectCheck *check = context;
    const Code *code = field->type == VALUE_CODE ? *(const Code *const *)value : NULL;
    if (code && code->from == check->definition) {
        program_check(check->content, code, check->findings);
    }
}

void check_programs(const Content *content, const Definition *definition, Findings *findings) {
    shape_walk(definition->kind->shape, definition->data, check_code,
               &(EffectCheck){content, definition, findings});
}

static void check_effect_weather(const Effect *effect, void *context) {
    const EffectCheck *check = context;
    EACH (word, effect->weather) {
        Nearest nearest = {.wanted = *word};
        EACH (weather, check->content->rules->calendar.weather) {
            nearest_offer(&nearest, weather->key);
        }
        if (!nearest_is_exact(&nearest)) {
            findings_report(check->findings, SEVERITY_WARNING, check->definition, "weather",
                            "the game has no weather '%s'%s", *word, nearest_hint(&nearest));
        }
    }
}

void check_weather(const Content *content, const Definition *definition, Findings *findings) {
    definition_each_effect(definition, check_effect_weather,
                           &(EffectCheck){content, definition, findings});
}

static bool has_prerequisite(const Definition *subject, const Definition *goal, IdTable *visited) {
    const Field *field = shape_field(subject->kind->shape, "requires");
    const References prerequisites =
        *(const References *)((const char *)subject->data + field->offset);
    EACH (needed, prerequisites) {
        if (!id_table_get(visited, (uintptr_t)*needed)) {
            id_table_put(visited, (uintptr_t)*needed, visited);
            if (*needed == goal || has_prerequisite(*needed, goal, visited)) {
                return true;
            }
        }
    }
    return false;
}

static void offer_points(Nearest *nearest, const SkillList *skill_list) {
    EACH (earning, skill_list->points) {
        nearest_offer(nearest, earning->key);
    }
}

void check_points(const Content *content, const Definition *definition, Findings *findings) {
    const SkillList *skill_list = definition->kind == KIND_RULES
                                      ? &content->rules->skill_list
                                      : &as_race_or_class(definition)->skill_list;
    EACH (offer, skill_list->skills) {
        Nearest nearest = {.wanted = *offer->point ? offer->point : as_skill(offer->skill)->point};
        offer_points(&nearest, &content->rules->skill_list);
        for (RaceOrClassKind which = 0; which < CHOSEN_COUNT; which++) {
            EACH_IN (chosen, content_all(content, race_or_class_kind(which))) {
                offer_points(&nearest, &as_race_or_class(*chosen)->skill_list);
            }
        }
        if (as_skill(offer->skill)->cost > 0 && !nearest_is_exact(&nearest)) {
            findings_report(findings, SEVERITY_WARNING, definition, "skills",
                            "%s takes '%s' points, which nobody earns%s", offer->skill->key,
                            nearest.wanted, nearest_hint(&nearest));
        }
    }
}

void check_prerequisites(const Content *content, const Definition *definition, Findings *findings) {
    (void)content;
    IdTable visited = {0};
    if (has_prerequisite(definition, definition, &visited)) {
        findings_report(findings, SEVERITY_ERROR, definition, "requires",
                        "leads round in a cycle to itself");
    }
    id_table_free(&visited);
}

void check_spawn_variations(const Content *content, const Definition *room, Findings *findings) {
    EACH (spawn, as_room(room)->spawns) {
        if (spawn->which == SPAWN_ITEM) {
            variation_check(content, room, "spawns", spawn->item, &spawn->variation, findings);
        } else if (spawn->variation.effectiveness > 0 || spawn->variation.attributes.count > 0) {
            findings_report(findings, SEVERITY_ERROR, room, "spawns",
                            "only an item has an effectiveness or attributes of its own");
        }
        EACH (held, spawn->holds) {
            variation_check(content, room, "spawns", held->item, &held->variation, findings);
        }
    }
}
