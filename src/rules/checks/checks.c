#include "rules/checks.h"

#include "base/nearest.h"
#include "base/text.h"
#include "content/item.h"
#include "content/mobile.h"
#include "content/pool.h"
#include "content/room.h"
#include "content/shop.h"
#include "parts.h"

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

static void check_slots(const Content *content, const Definition *item, Findings *findings) {
    const Limits *worn = collections_find(&content->rules->collections, COLLECTION_WORN);
    EACH (slot, as_item(item)->worn) {
        Nearest nearest = {.wanted = *slot};
        for (size_t i = 0; worn && i < worn->slots.count; i++) {
            nearest_offer(&nearest, worn->slots.at[i]);
        }
        if (!nearest.best || nearest.distance > 0) {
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

static void check_items(const Content *content, Findings *findings) {
    EACH_IN (each, content->existing[KIND_ITEM]) {
        const Item *item = as_item(*each);
        check_slots(content, *each, findings);
        check_offer(*each, "offer", item->price, item->offer, findings);
        if (item->max_held > 0 && item->min_held > item->max_held) {
            findings_report(findings, SEVERITY_ERROR, *each, "min_held", "is more than max_held");
        }
        if ((item->loot || item->lid.state != DOOR_UNSTATED) &&
            !collections_find(&item->collections, COLLECTION_CONTENTS)) {
            findings_report(findings, SEVERITY_ERROR, *each, item->loot ? "loot" : "lid",
                            "needs a `contents` collection, as the type container gives");
        }
        if (item->vessel.liquid && item->vessel.capacity == 0 && !item->vessel.endless) {
            findings_report(findings, SEVERITY_ERROR, *each, "vessel",
                            "has a liquid, but no capacity");
        }
        if (collections_find(&item->collections, COLLECTION_CONTENTS) &&
            collections_find(&item->collections, COLLECTION_AMMUNITION)) {
            findings_report(findings, SEVERITY_WARNING, *each, "collections",
                            "with contents, its ammunition cannot be reached");
        }
        EACH (limits, item->collections) {
            if ((limits->slots.count > 0) !=
                (limits == collections_find(&item->collections, COLLECTION_SOCKETS))) {
                findings_report(findings, SEVERITY_WARNING, *each, "collections",
                                "sockets need slots, and nothing else of an item's uses them");
            }
        }
    }
}

static void check_shops(const Content *content, Findings *findings) {
    EACH_IN (shop, content->existing[KIND_SHOP]) {
        EACH (ware, as_shop(*shop)->sells) {
            const Item *item = as_item(ware->item);
            if (!ware->price && !item->price) {
                findings_report(findings, SEVERITY_ERROR, *shop, "sells", "%s has no price",
                                ware->item->key);
            } else if (ware->price || ware->offer) {
                check_offer(*shop, "sells", ware->price ? ware->price : item->price,
                            ware->offer ? ware->offer : item->offer, findings);
            }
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

static void check_pools(const Content *content, Findings *findings) {
    EACH_IN (pool, content->existing[KIND_POOL]) {
        IdTable visited = {0};
        Buffer path = {0};
        if (leads_to(*pool, *pool, &visited, &path)) {
            findings_report(findings, SEVERITY_ERROR, *pool, "entries",
                            "the pools form a cycle: %s%s", path.bytes, (*pool)->key);
        }
        id_table_free(&visited);
        buffer_free(&path);
    }
}

static bool leads_straight_to(const Definition *room, const Definition *next) {
    EACH (exit, as_room(room)->exits) {
        if (exit->to == next) {
            return true;
        }
    }
    return false;
}

static void check_routes(const Content *content, Findings *findings) {
    EACH_IN (each, content->existing[KIND_MOBILE]) {
        const Mobile *mobile = as_mobile(*each);
        if (mobile->personality & HABIT_PATROL && mobile->route.count < 2) {
            findings_report(findings, SEVERITY_WARNING, *each, "route",
                            "a patrol needs at least two rooms");
        }
        for (size_t i = 0; mobile->route.count > 1 && i < mobile->route.count; i++) {
            const Definition *next = mobile->route.at[(i + 1) % mobile->route.count];
            if (!leads_straight_to(mobile->route.at[i], next)) {
                findings_report(findings, SEVERITY_WARNING, *each, "route", "%s has no exit to %s",
                                mobile->route.at[i]->key, next->key);
            }
        }
    }
}

void rules_add_checks(Content *content) {
    static ContentCheck *const checks[] = {check_recipes,      check_doors,      check_items,
                                           check_shops,        check_pools,      check_routes,
                                           check_growth,       check_overlaps,   check_supply,
                                           check_difficulties, check_money_loops};
    EACH_OF (check, checks, COUNT_OF(checks)) {
        content_add_check(content, *check);
    }
}
