#include "rules/items/equipment.h"

#include "base/text.h"
#include "content/kinds/item.h"
#include "features/feature.h"
#include "rules/items/transfer.h"
#include "rules/programs/event.h"
#include "world/beings/being.h"
#include "world/items/disguise.h"
#include "world/items/holding.h"
#include "world/items/item.h"
#include "world/message.h"

#include <math.h>
#include <string.h>

static Words slots_of(const World *world, const Entity *holder, Collection collection) {
    const Limits *limits = holding_limits(world->content, holder, collection);
    return limits ? limits->slots : (Words){0};
}

static bool is_among(Words words, const char *word) {
    EACH (each, words) {
        if (text_equal(*each, word)) {
            return true;
        }
    }
    return false;
}

// Whether a slot is of a kind: "neck" and "neck_2" are both of "neck".
static bool is_of_kind(const char *slot, const char *kind) {
    const char *rest = text_starts_with(slot, kind) ? slot + strlen(kind) : NULL;
    return rest &&
           (!*rest || (*rest == '_' && rest[1] && !rest[1 + strspn(rest + 1, "0123456789")]));
}

static bool covers(const Entity *item, const char *slot) {
    EACH (kind, as_item(item->definition)->covers) {
        if (slot && is_of_kind(slot, *kind)) {
            return true;
        }
    }
    return false;
}

// Whether something that is worn must come off for an item to go in a slot.
static bool is_in_the_way(const Entity *worn, const Entity *item, const char *slot) {
    return worn != item && ((worn->item.slot && strcmp(worn->item.slot, slot) == 0) ||
                            covers(worn, slot) || covers(item, worn->item.slot));
}

bool equipment_slot_is_free(const Entity *wearer, const Entity *item, const char *slot) {
    EACH_HELD (worn, holding_items(wearer, COLLECTION_WORN)) {
        if (is_in_the_way(worn, item, slot)) {
            return false;
        }
    }
    return true;
}

const char *equipment_slot(const World *world, const Entity *wearer, const Entity *item) {
    const Words slots = slots_of(world, wearer, COLLECTION_WORN);
    const char *first = NULL;
    EACH (kind, as_item(item->definition)->worn) {
        EACH (slot, slots) {
            if (is_of_kind(*slot, *kind) && !holding_in_slot(wearer, COLLECTION_WORN, *slot)) {
                return *slot;
            }
            if (!first && is_of_kind(*slot, *kind)) {
                first = *slot;
            }
        }
    }
    return first;
}

const char *equipment_slot_named(const World *world, const Entity *wearer, const Entity *item,
                                 const char *name) {
    const Words slots = slots_of(world, wearer, COLLECTION_WORN);
    EACH (slot, slots) {
        EACH (kind, as_item(item->definition)->worn) {
            if (text_equal(*slot, name) && is_of_kind(*slot, *kind) &&
                equipment_slot_is_free(wearer, item, *slot)) {
                return *slot;
            }
        }
    }
    return NULL;
}

static void tell(const Entity *actor, const char *template, const Entity *item,
                 const Entity *target) {
    message_to_room(actor->holder,
                    &(Message){template, .actor = actor, .item = item, .target = target});
}

// Puts an item in a slot and takes off all that is in the way, or does neither.
static bool change_into(World *world, Entity *wearer, Entity *item, const char *slot) {
    Transfer transfer = {.world = world, .actor = wearer};
    Event *removals = NULL;
    bool allowed = true;
    EACH_HELD (worn, holding_items(wearer, COLLECTION_WORN)) {
        if (allowed && is_in_the_way(worn, item, slot)) {
            arrput(removals, ((Event){EVENT_REMOVE, wearer, .item = worn, .room = wearer->holder}));
            allowed = event_is_allowed(world, &arrlast(removals));
            transfer_move(&transfer, worn, (Place){.holder = wearer});
        }
    }
    transfer_move(&transfer, item, (Place){wearer, COLLECTION_WORN, slot});
    allowed = allowed && transfer_finish(&transfer);
    transfer_free(&transfer);
    if (allowed) {
        EACH_IN (removal, removals) {
            tell(wearer, N_("$n stop$(s) using $o."), removal->item, NULL);
            event_happened(world, removal);
        }
    }
    arrfree(removals);
    return allowed;
}

bool equipment_wear(World *world, Entity *wearer, Entity *item) {
    const char *slot = equipment_slot(world, wearer, item);
    if (!slot) {
        return refuse(wearer, "You can't wear, wield or hold $1.", arg_name(item));
    }
    const Event wearing = {EVENT_WEAR, wearer, .item = item, .room = wearer->holder};
    if (!event_is_allowed(world, &wearing) || !change_into(world, wearer, item, slot)) {
        return false;
    }
    const char *template = N_("$n wear$(s) $o.");
    if (item_has_flag(item, ITEM_LIGHT)) {
        template = item_is_shining(item) ? N_("$n hold$(s) up $o, alight.")
                                         : N_("$n hold$(s) $o, which is burnt out.");
    } else if (item == equipment_weapon(world, wearer)) {
        template = N_("$n wield$(s) $o.");
    } else if (strcmp(slot, "held") == 0) {
        template = N_("$n hold$(s) $o.");
    }
    tell(wearer, template, item, NULL);
    disguise_identify(world, wearer, item);
    event_happened(world, &wearing);
    return true;
}

// Moves an item, and tells the room; or tells the actor why not.
static bool move_and_tell(World *world, Entity *actor, Entity *item, Place to, const char *template,
                          const Entity *target) {
    Transfer transfer = {.world = world, .actor = actor};
    transfer_move(&transfer, item, to);
    if (!transfer_finish(&transfer)) {
        return false;
    }
    tell(actor, template, item, target);
    return true;
}

bool equipment_remove(World *world, Entity *wearer, Entity *item) {
    const Event event = {EVENT_REMOVE, wearer, .item = item, .room = wearer->holder};
    if (!event_is_allowed(world, &event) ||
        !move_and_tell(world, wearer, item, (Place){.holder = wearer}, N_("$n stop$(s) using $o."),
                       NULL)) {
        return false;
    }
    event_happened(world, &event);
    return true;
}

// The socket asked for, or the first that is free; or NULL, and the actor is told why.
static const char *find_socket(const World *world, const Entity *actor, const Entity *host,
                               const char *wanted) {
    const Words sockets = slots_of(world, host, COLLECTION_SOCKETS);
    EACH (socket, sockets) {
        if ((!wanted || text_equal(*socket, wanted)) &&
            !holding_in_slot(host, COLLECTION_SOCKETS, *socket)) {
            return *socket;
        }
    }
    if (sockets.count == 0 || (wanted && !is_among(sockets, wanted))) {
        notify(actor, sockets.count ? N_("$1 has no such socket.") : N_("$1 has no sockets."),
               arg_name(host));
    } else {
        notify(actor, wanted ? N_("That socket of $1 is full.") : N_("Every socket of $1 is full."),
               arg_name(host));
    }
    return NULL;
}

bool equipment_socket(World *world, Entity *actor, Entity *rune, Entity *host, const char *socket) {
    const Place place = {host, COLLECTION_SOCKETS, find_socket(world, actor, host, socket)};
    if (!place.slot) {
        return false;
    }
    return move_and_tell(world, actor, rune, place, N_("$n set$(s) $o in place, making $N."), host);
}

bool equipment_unsocket(World *world, Entity *actor, Entity *rune) {
    return move_and_tell(world, actor, rune, (Place){.holder = actor},
                         N_("$n prise$(s) $o out of $N."), rune->holder);
}

static void add_change(const char *template, const char *label, double before, double after,
                       Buffer *out) {
    if (before != after) {
        sentence_add(out, template, label, llrint(before), llrint(after),
                     arg_signed(llrint(after - before)));
    }
}

static void show_swap(const World *world, const Entity *actor, Swap from, Swap swap) {
    Variables now;
    Variables then;
    being_variables_after(world, actor, from, &now);
    being_variables_after(world, actor, swap, &then);
    Buffer screen = {0};
    const Entity *former = from.on ? from.on : swap.off;
    const bool replaces = former && former != swap.on;
    const char *template =
        swap.rune ? (replaces ? N_("With $3 in $1 in place of $2:\n") : N_("With $3 in $1:\n"))
                  : (replaces ? N_("With $1 in place of $2:\n") : N_("With $1:\n"));
    sentence_add(&screen, template, arg_name(swap.on), replaces ? entity_name(former) : "",
                 swap.rune ? entity_name(swap.rune) : "");
    const size_t heading = screen.length;
    if (!swap.rune && swap.on->item.collection != COLLECTION_WORN) {
        FEATURES_CALL(add_comparison, world, actor, former, swap.on, &screen);
    }
    for (Stat stat = 0; stat < STAT_COUNT; stat++) {
        // Health and spirit show in the gauges, below.
        if (stat != STAT_HEALTH && stat != STAT_SPIRIT && stat_is_shown(stat)) {
            add_change(N_("  $1 from $2 to $3 ($4)\n"), stat_info[stat].label, now.values[stat],
                       then.values[stat], &screen);
        }
    }
    for (Vital vital = 0; vital < VITAL_COUNT; vital++) {
        add_change(N_("  Most $1 from $2 to $3 ($4)\n"), vital_labels[vital],
                   being_gauge_from(world, actor, vital, &now).most,
                   being_gauge_from(world, actor, vital, &then).most, &screen);
    }
    if (screen.length == heading) {
        sentence_add(&screen, "  Nothing would change.");
    }
    notify_screen(actor, &screen);
}

static bool takes_rune(const Entity *host, const Entity *rune) {
    const Limits *limits =
        collections_find(&as_item(host->definition)->collections, COLLECTION_SOCKETS);
    return limits && limits_admit(limits, rune->definition);
}

// The worn item that a rune is likeliest to be meant for: a weapon before armour.
static const Entity *likely_host(const Entity *actor, const Entity *rune) {
    const Entity *host = NULL;
    EACH_HELD (worn, holding_items(actor, COLLECTION_WORN)) {
        if (takes_rune(worn, rune) &&
            (!host || as_item(worn->definition)->augments == AUGMENTS_ATTACK)) {
            host = worn;
        }
    }
    return host;
}

// The swap that wearing an item would be.
static Swap putting_on(const World *world, const Entity *actor, const Entity *item) {
    const char *slot =
        item->item.collection == COLLECTION_WORN ? NULL : equipment_slot(world, actor, item);
    return (Swap){.off = slot ? holding_in_slot(actor, COLLECTION_WORN, slot) : NULL, .on = item};
}

static void compare_rune(const World *world, const Entity *actor, const Entity *rune,
                         const Entity *named) {
    const Entity *host = named ? named : likely_host(actor, rune);
    if (!host || !takes_rune(host, rune)) {
        notify(actor,
               named ? N_("You can't wear $1, nor set it in $2.")
                     : N_("You can't wear $1, nor set it in anything that you are wearing."),
               arg_name(rune), named ? entity_name(named) : "");
    } else if (find_socket(world, actor, host, NULL)) {
        Swap swap = putting_on(world, actor, host);
        swap.rune = rune;
        show_swap(world, actor, (Swap){0}, swap);
    }
}

void equipment_compare(World *world, const Entity *actor, const Entity *item, const Entity *other) {
    if (disguise_is_on(item) || (other && disguise_is_on(other))) {
        notify(actor, "You can't tell, as $1 is unidentified.",
               arg_name(disguise_is_on(item) ? item : other));
    } else if (!equipment_slot(world, actor, item)) {
        compare_rune(world, actor, item, other);
    } else if (!other) {
        show_swap(world, actor, (Swap){0}, putting_on(world, actor, item));
    } else if (other->item.collection == COLLECTION_WORN) {
        show_swap(world, actor, (Swap){0}, (Swap){.off = other, .on = item});
    } else if (equipment_slot(world, actor, other)) {
        show_swap(world, actor, putting_on(world, actor, other), putting_on(world, actor, item));
    } else {
        notify(actor, "You can't wear $1.", arg_name(other));
    }
}

Entity *equipment_weapon(const World *world, const Entity *being) {
    return holding_in_slot(being, COLLECTION_WORN, world->content->rules->weapon_slot);
}
