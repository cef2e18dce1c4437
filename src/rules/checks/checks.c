#include "rules/checks.h"

#include "base/nearest.h"
#include "base/styled.h"
#include "base/text.h"
#include "content/item.h"
#include "content/mobile.h"
#include "content/pool.h"
#include "content/shop.h"
#include "parts.h"
#include "rules/program.h"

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

static void check_holder(const Definition *room, const Definition *item, size_t held,
                         Findings *findings) {
    if (item && held > 0 && !collections_find(&as_item(item)->collections, COLLECTION_CONTENTS)) {
        findings_report(findings, SEVERITY_ERROR, room, "spawns",
                        "%s is no container, so it can hold nothing", item->key);
    }
}

static void check_room(const Content *content, const Definition *room, Findings *findings) {
    (void)content;
    EACH (spawn, as_room(room)->spawns) {
        check_holder(room, spawn->item, spawn->holds.count, findings);
        EACH (belonging, spawn->holds) {
            check_holder(room, belonging->item, belonging->holds.count, findings);
        }
    }
    EACH (exit, as_room(room)->exits) {
        if (*exit->door) {
            check_door(room, exit, findings);
        }
        if (!exit->to == !exit->dungeon) {
            Buffer field = {0};
            buffer_printf(&field, "exits.%s.to", exit->key);
            findings_report(findings, SEVERITY_ERROR, room, field.bytes, "%s",
                            exit->to ? "cannot be given with `dungeon`" : "is required");
            buffer_free(&field);
        }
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

// A shop never pays more than it charges, whatever is written.
static void check_offer(const Definition *definition, const char *field, const Money *price,
                        const Money *offer, Findings *findings) {
    if (offer && (!price || money_times_affordable(price, offer) == 0)) {
        findings_report(findings, SEVERITY_WARNING, definition, field,
                        "the offer is more than the price, so less will be paid");
    }
}

static void check_item(const Content *content, const Definition *definition, Findings *findings) {
    const Item *item = as_item(definition);
    check_slots(content, definition, findings);
    check_offer(definition, "offer", item->price, item->offer, findings);
    if (item->max_held > 0 && item->min_held > item->max_held) {
        findings_report(findings, SEVERITY_ERROR, definition, "min_held", "is more than max_held");
    }
    if ((item->loot || item->lid.state != DOOR_UNSTATED) &&
        !collections_find(&item->collections, COLLECTION_CONTENTS)) {
        findings_report(findings, SEVERITY_ERROR, definition, item->loot ? "loot" : "lid",
                        "needs a `contents` collection, as the type container gives");
    }
    if (item->vessel.liquid && item->vessel.capacity == 0 && !item->vessel.endless) {
        findings_report(findings, SEVERITY_ERROR, definition, "vessel",
                        "has a liquid, but no capacity");
    }
    if (collections_find(&item->collections, COLLECTION_CONTENTS) &&
        collections_find(&item->collections, COLLECTION_AMMUNITION)) {
        findings_report(findings, SEVERITY_WARNING, definition, "collections",
                        "with contents, its ammunition cannot be reached");
    }
    EACH (limits, item->collections) {
        if ((limits->slots.count > 0) !=
            (limits == collections_find(&item->collections, COLLECTION_SOCKETS))) {
            findings_report(findings, SEVERITY_WARNING, definition, "collections",
                            "sockets need slots, and nothing else of an item's uses them");
        }
    }
}

static void check_shop(const Content *content, const Definition *shop, Findings *findings) {
    (void)content;
    EACH (ware, as_shop(shop)->sells) {
        const Item *item = as_item(ware->item);
        if (!ware->price && !item->price) {
            findings_report(findings, SEVERITY_ERROR, shop, "sells", "%s has no price",
                            ware->item->key);
        } else if (ware->price || ware->offer) {
            check_offer(shop, "sells", ware->price ? ware->price : item->price,
                        ware->offer ? ware->offer : item->offer, findings);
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

static void check_pool(const Content *content, const Definition *pool, Findings *findings) {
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

static bool leads_straight_to(const Definition *room, const Definition *next) {
    EACH (exit, as_room(room)->exits) {
        if (exit->to == next) {
            return true;
        }
    }
    return false;
}

static void check_route(const Content *content, const Definition *definition, Findings *findings) {
    (void)content;
    const Mobile *mobile = as_mobile(definition);
    if (mobile->personality & HABIT_PATROL && mobile->route.count < 2) {
        findings_report(findings, SEVERITY_WARNING, definition, "route",
                        "a patrol needs at least two rooms");
    }
    for (size_t i = 0; mobile->route.count > 1 && i < mobile->route.count; i++) {
        const Definition *next = mobile->route.at[(i + 1) % mobile->route.count];
        if (!leads_straight_to(mobile->route.at[i], next)) {
            findings_report(findings, SEVERITY_WARNING, definition, "route", "%s has no exit to %s",
                            mobile->route.at[i]->key, next->key);
        }
    }
}

typedef struct Proofreading {
    const Definition *definition;
    Findings *findings;
} Proofreading;

// What is inherited is reported where it is written.
static void check_code(const Proofreading *reading, const char *field, const Code *code) {
    Error error;
    if (code && code->from == reading->definition && !program_compiles(code, &error)) {
        findings_report(reading->findings, SEVERITY_ERROR, reading->definition, field, "%s",
                        error.text);
    }
}

static void check_effect_code(const Effect *effect, void *reading) {
    check_code(reading, "program", effect->code);
}

static void check_programs(const Content *content, const Definition *definition,
                           Findings *findings) {
    (void)content;
    Proofreading reading = {definition, findings};
    definition_each_effect(definition, check_effect_code, &reading);
    EACH (program, *(kind_info(definition->kind)->types ? &as_thing(definition)->programs
                                                        : &(Programs){0})) {
        Buffer field = {0};
        buffer_printf(&field, "programs.%s", program->key);
        check_code(&reading, field.bytes, program->code);
        buffer_free(&field);
    }
}

void rules_add_checks(Content *content) {
    static const struct {
        Kind kind;
        DefinitionCheck *check;
    } of_kind[] = {
        {KIND_ROOM, check_room},
        {KIND_ROOM, check_spawn_totals},
        {KIND_ITEM, check_item},
        {KIND_ITEM, check_creature_item},
        {KIND_MOBILE, check_route},
        {KIND_MOBILE, check_trainer},
        {KIND_SHOP, check_shop},
        {KIND_POOL, check_pool},
        {KIND_POOL, check_pool_total},
        {KIND_RECIPE, check_recipe},
        {KIND_SKILL, check_prerequisites},
        {KIND_QUEST, check_prerequisites},
        {KIND_CATEGORY, check_category},
        {KIND_RACE, check_points},
        {KIND_CLASS, check_points},
        {KIND_RULES, check_points},
        {KIND_MOVE, check_move},
        {KIND_SPECIES, check_species},
        {KIND_MAP, check_map},
        {KIND_THEME, check_theme},
        {KIND_DUNGEON, check_dungeon},
        {KIND_DUNGEON, check_stock_totals},
    };
    static ContentCheck *const of_whole[] = {check_overlaps,    check_supply, check_difficulties,
                                             check_money_loops, check_eggs,   check_looks};
    for (Kind kind = KIND_FIRST; kind < KIND_COUNT; kind++) {
        content_add_definition_check(content, kind, check_programs);
        content_add_definition_check(content, kind, check_weather);
        content_add_definition_check(content, kind, check_effect_totals);
    }
    EACH_OF (each, of_kind, COUNT_OF(of_kind)) {
        content_add_definition_check(content, each->kind, each->check);
    }
    EACH_OF (check, of_whole, COUNT_OF(of_whole)) {
        content_add_check(content, *check);
    }
}
