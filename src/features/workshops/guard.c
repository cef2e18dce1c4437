#include "guard.h"

#include "features/crafting/recipe.h"
#include "features/mail/note.h"
#include "garden.h"
#include "world/items/holding.h"
#include "world/message.h"

// The workshop on whose floor a holder is, however deep; or NULL.
static const Entity *workshop_containing(Entity *holder) {
    return holder ? workshop_of(holding_keeper(holder)) : NULL;
}

// Nobody can put down what they could not pick up again.
const char *guard_move_objection(const Entity *actor, const Entity *item, Entity *from,
                                 Entity *to) {
    const Entity *source = workshop_containing(from);
    const Entity *destination = workshop_containing(to);
    const Entity *front = to && to->kind == ENTITY_NOTE ? workshop_of(to->holder) : NULL;
    if (!is_being(actor)) {
        return NULL;
    }
    if (front && as_workshop(front)->tenant_id != actor->id) {
        return N_("This shopfront is not yours to trade from.");
    }
    if (source && workshop_access(source, actor) < ACCESS_TAKE) {
        return N_("That belongs to the workshop, and you have no leave to take things here.");
    }
    if (destination && workshop_access(destination, actor) < ACCESS_TAKE) {
        return N_("You have no leave to take things here, so you keep hold of your own.");
    }
    if (source && item && is_item(item) && bed_is_planted(item)) {
        return N_("That can't be moved with things growing in it; 'harvest' them first.");
    }
    if (destination && from && item && is_room(to) &&
        holding_items(to, COLLECTION_CARRIED).count >=
            (size_t)as_street(destination->holder)->holds) {
        return N_("This room is full. Put things in a chest, or add a room.");
    }
    return NULL;
}

static bool needs_station(const World *world, const Event *event) {
    const Definition *recipe = content_find(world->content, KIND_RECIPE, NULL, event->text);
    return recipe && as_recipe(recipe)->stations.count > 0;
}

static Access access_needed(const World *world, const Event *event) {
    const bool on_floor = event->item && is_item(event->item) && workshop_containing(event->item);
    switch (event->kind) {
    case EVENT_ENTER:
        return ACCESS_ENTER;
    case EVENT_CRAFT:
        return needs_station(world, event) ? ACCESS_USE : ACCESS_NONE;
    case EVENT_USE:
        return on_floor ? ACCESS_USE : ACCESS_NONE;
    case EVENT_CONSUME:
    case EVENT_DOOR:
    case EVENT_CAST:
        return on_floor ? ACCESS_TAKE : ACCESS_NONE;
    default:
        return ACCESS_NONE;
    }
}

// One who is inside can always walk on, as that is the way out.
bool guard_may_happen(World *world, const Event *event) {
    const Entity *workshop = event->room ? workshop_of(event->room) : NULL;
    const Access needed = workshop && event->actor ? access_needed(world, event) : ACCESS_NONE;
    if (needed == ACCESS_NONE || workshop_access(workshop, event->actor) >= needed ||
        (needed == ACCESS_ENTER && workshop_of(event->actor->holder) == workshop)) {
        return true;
    }
    if (needed == ACCESS_ENTER) {
        return refuse(event->actor, "You can't go in. The door of $1 is shut to you.",
                      arg_name(workshop));
    }
    if (needed == ACCESS_USE && definition_exists(as_workshop(workshop)->fee.currency)) {
        return refuse(event->actor, "What is here is for hire: type 'workshop hire'.");
    }
    return refuse(
        event->actor,
        needed == ACCESS_USE
            ? N_("That belongs to the workshop, and you have no leave to use it.")
            : N_("That belongs to the workshop, and you have no leave to take things here."));
}

// A corpse is moved to the street, where its owner can always reach it.
void guard_happened(World *world, const Event *event) {
    const Entity *workshop =
        event->kind == EVENT_DEATH && event->item ? workshop_containing(event->item) : NULL;
    if (workshop) {
        holding_move(world, event->item, (Place){.holder = workshop->holder});
    }
}
