// Char.Items. An entry is a mobile, or a stack under the id of its first item. A location is listed
// whole when the client has not had it, and after that only what differs is sent.
#include "content/kinds/item.h"
#include "gmcp.h"
#include "rules/items/container.h"
#include "rules/items/equipment.h"
#include "world/beings/traits.h"
#include "world/items/holding.h"
#include "world/items/item.h"
#include "world/message.h"
#include "world/perception.h"

#include <inttypes.h>
#include <string.h>

enum { ENTRIES_LIMIT = 200 };

// The attributes are the letters that other games send.
static json_t *item_entry(const World *world, const Entity *viewer, const Stack *stack) {
    const Entity *item = stack->first;
    const bool worn = item->item.collection == COLLECTION_WORN;
    const bool takeable = item->holder != viewer && item_can_be_lifted(item);
    const bool wielded = worn && item == equipment_weapon(world, item->holder);
    const char *wearable = as_item(item->definition)->worn.count > 0 ? "W" : "";
    return json_pack("{so ss+++ sI}", "name", json_verbatim(translated_name(item)), "attrib",
                     worn ? (wielded ? "l" : "w") : wearable, container_is(item) ? "c" : "",
                     takeable ? "t" : "", stack->count > 1 ? "g" : "", "count",
                     (json_int_t)stack->count);
}

static void set_buttons(json_t *entry, const Entity *viewer, const Entity *thing) {
    Button *buttons = buttons_of(viewer, thing);
    json_t *verbs = json_array();
    EACH_IN (button, buttons) {
        if (button->is_verb) {
            json_array_append_new(verbs, json_string(button->label));
            package_add_label(entry, button->label);
        }
    }
    json_object_set_new(entry, "verbs", verbs);
    if (json_array_size(verbs) < arrlenu(buttons)) {
        json_object_set_new(entry, "buttons", json_buttons(buttons));
    }
    buttons_free(buttons);
}

// Adds an entity's entry, and frees the JSON.
static void add_entry(SentItems *sent, const Entity *viewer, const Entity *entity, json_t *entry) {
    set_buttons(entry, viewer, entity);
    char id[24];
    snprintf(id, sizeof id, "%" PRIu64, entity->id);
    json_object_set_new(entry, "id", json_string(id));
    arrput(sent->items, ((struct SentItem){entity->id, json_dumps(entry, JSON_COMPACT)}));
    json_decref(entry);
}

static void add_items(const Link *link, SentItems *sent, const Entity *holder,
                      Collection collection) {
    Entity **items = seen_items(link->character, holder, collection);
    Stack *stacks = item_stacks(items);
    for (size_t i = 0; i < arrlenu(stacks) && i < ENTRIES_LIMIT; i++) {
        add_entry(sent, link->character, stacks[i].first,
                  item_entry(link->world, link->character, &stacks[i]));
    }
    arrfree(stacks);
    arrfree(items);
}

static void add_mobiles(SentItems *sent, const Entity *viewer) {
    Observer observer = observer_of(viewer);
    EACH_HELD (being, viewer->holder->beings) {
        if (is_mobile(being) && arrlenu(sent->items) < ENTRIES_LIMIT &&
            perceive(&observer, being) == PERCEIVED_SEEN) {
            add_entry(sent, viewer, being,
                      json_pack("{so ss si}", "name", json_verbatim(translated_name(being)),
                                "attrib", "m", "count", 1));
        }
    }
}

void sent_items_clear(SentItems *sent) {
    EACH_IN (item, sent->items) {
        free(item->json);
    }
    arrfree(sent->items);
    sent->holder = 0;
}

static void send_list(Link *link, const char *location, const SentItems *sent) {
    Buffer json = {0};
    buffer_printf(&json, "{\"location\":\"%s\",\"items\":[", location);
    EACH_IN (item, sent->items) {
        buffer_printf(&json, "%s%s", item > sent->items ? "," : "", item->json);
    }
    buffer_add(&json, "]}");
    client_send_gmcp_text(link->client, "Char.Items.List", json.bytes);
    buffer_free(&json);
}

static void send_one(Link *link, const char *message, const char *location,
                     const struct SentItem *item) {
    Buffer json = {0};
    buffer_printf(&json, "{\"location\":\"%s\",\"item\":%s}", location, item->json);
    client_send_gmcp_text(link->client, message, json.bytes);
    buffer_free(&json);
}

static int by_id(const void *one, const void *other) {
    const EntityId a = ((const struct SentItem *)one)->id;
    const EntityId b = ((const struct SentItem *)other)->id;
    return (a > b) - (a < b);
}

static const struct SentItem *find(const SentItems *sent, const struct SentItem *item) {
    return sent->items ? bsearch(item, sent->items, arrlenu(sent->items), sizeof *item, by_id)
                       : NULL;
}

static void send_changes(Link *link, const char *location, const SentItems *sent,
                         const SentItems *now) {
    EACH_IN (item, sent->items) {
        if (!find(now, item)) {
            send_one(link, "Char.Items.Remove", location, item);
        }
    }
    EACH_IN (item, now->items) {
        const struct SentItem *was = find(sent, item);
        if (!was || strcmp(was->json, item->json) != 0) {
            send_one(link, was ? "Char.Items.Update" : "Char.Items.Add", location, item);
        }
    }
}

// Sends a location's list or its changes, and keeps `now` as what was sent.
static void replace(Link *link, const char *location, SentItems *sent, SentItems now) {
    ARRAY_SORT(now.items, by_id);
    if (sent->holder == now.holder) {
        send_changes(link, location, sent, &now);
    } else {
        send_list(link, location, &now);
    }
    sent_items_clear(sent);
    *sent = now;
}

json_t *items_update(Link *link) {
    const Entity *viewer = link->character;
    SentItems carried = {.holder = viewer->id};
    SentItems ground = {.holder = viewer->holder->id};
    add_items(link, &carried, viewer, COLLECTION_WORN);
    add_items(link, &carried, viewer, COLLECTION_CARRIED);
    if (can_see(viewer, viewer->holder) && viewer->being.posture != POSTURE_SLEEPING) {
        add_mobiles(&ground, viewer);
        add_items(link, &ground, viewer->holder, COLLECTION_CARRIED);
    }
    replace(link, "inv", &link->gmcp->carried, carried);
    replace(link, "room", &link->gmcp->ground, ground);
    return NULL;
}

// Lists only the character's own containers, as a look into another may stock it or run a program.
void items_send_contents(Link *link, EntityId container) {
    const Entity *item = entity_find(link->world, container);
    if (item && is_item(item) && item->holder == link->character && !entity_is_dormant(item) &&
        item_lid(item) == DOOR_OPEN) {
        SentItems contents = {0};
        char location[32];
        snprintf(location, sizeof location, "rep%" PRIu64, container);
        add_items(link, &contents, item, COLLECTION_CONTENTS);
        add_items(link, &contents, item, COLLECTION_AMMUNITION);
        send_list(link, location, &contents);
        sent_items_clear(&contents);
    }
}
