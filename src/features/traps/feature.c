// Traps in rooms, and searching for them. Only players set them off, and not if they fly.
#include "features/feature.h"
#include "content/kinds/shapes.h"
#include "rules/rooms/movement.h"
#include "trap.h"
#include "world/beings/being.h"
#include "world/beings/character.h"
#include "world/beings/traits.h"
#include "world/message.h"
#include "world/perception.h"
#include "world/rooms/room.h"
#include "world/storage/component.h"

typedef struct Trap {
    const char *name;
    Effects effects; // none if there is no trap
    const Formula *notice;
} Trap;

static const Field trap_fields[] = {
    {MEMBER(Trap, name), VALUE_LINE, .initial_text = "a trap",
     .help = "What it is to one who finds it: `a tripwire`."},
    {MEMBER(Trap, effects), VALUE_RECORD, FIELD_LIST, .shape = &effect_shape, .reads = READS_ACTOR,
     .help = "What it does to a player who walks in."},
    {MEMBER(Trap, notice), VALUE_FORMULA, .reads = READS_ACTOR, .initial_text = "dex + wis",
     .help = "The percentage chance that they see it in time, and make it safe."},
};

static const Shape trap_shape = {SHAPE("trap", Trap, trap_fields)};

static const Field room_trap_fields[] = {
    {"trap", 0, VALUE_RECORD, .shape = &trap_shape,
     .help = "It goes off once, and is set again after `refill`; never, in a dungeon."},
};

static Extension trap_extension = {EXTENSION(room_shape, Trap, room_trap_fields),
                                   .before = "symbol"};

static const StateField sprung_fields[] = {{"sprung_at", 0, .type = STATE_INT64}};
static const Component sprung_component = {ENTITY_ROOM, STATE_TABLE(Milliseconds, sprung_fields)};

static const Trap *room_trap(const Definition *room) {
    return extension_in(room->data, &trap_extension);
}

bool room_has_trap(const Definition *room) {
    return room_trap(room)->effects.count > 0;
}

Milliseconds trap_sprung_at(const Entity *room) {
    return *(const Milliseconds *)component_of(room, &sprung_component);
}

static void mark_sprung(World *world, Entity *room) {
    *(Milliseconds *)component_change(world, room, &sprung_component) = world->now;
}

static bool is_set(const World *world, const Entity *room) {
    const Room *defined = as_room(room->definition);
    const Milliseconds sprung = trap_sprung_at(room);
    return room_has_trap(room->definition) &&
           (sprung == 0 ||
            (!room->definition->instance && world->now >= sprung + SECONDS(defined->refill)));
}

static bool notices(World *world, Entity *character, const Entity *room, int tries) {
    const EffectContext context = effect_context(world, character, character, 0);
    bool noticed = false;
    for (; tries > 0 && !noticed && can_see(character, character->holder); tries--) {
        noticed = variables_chance(&context.variables, room_trap(room->definition)->notice,
                                   &world->random);
    }
    return noticed;
}

static void walked_in(World *world, Entity *character) {
    Entity *room = character->holder;
    const Trap *trap = room_trap(room->definition);
    if (!is_set(world, room) || character_hides_from(character, NULL) ||
        traits_have(character, TRAIT_FLYING)) {
        return;
    }
    const bool noticed = notices(world, character, room, 1);
    mark_sprung(world, room);
    message_to_room(room,
                    &(Message){noticed ? N_("$n spot$(s) $t just in time, and make$(s) it safe.")
                                       : N_("$n set$(s) off $t!"),
                               .actor = character, .text = trap->name});
    if (!noticed) {
        const EffectContext context = effect_context(world, character, character, 0);
        effects_run(&trap->effects, &context);
    }
}

static bool search(World *world, Entity *character, int32_t tries) {
    bool found = false;
    EACH (exit, as_room(character->holder->definition)->exits) {
        Entity *room = movement_is_open(character, exit) ? room_entity(world, exit->to) : NULL;
        if (room && is_set(world, room) && notices(world, character, room, tries)) {
            mark_sprung(world, room);
            notify(character, "You find $1 on the way $2, and make it safe.",
                   room_trap(exit->to)->name, exit->key);
            found = true;
        }
    }
    return found;
}

const Feature traps_feature = {
    .name = "traps",
    .extensions = LIST_OF(Extension, &trap_extension),
    .components = LIST_OF(const Component, &sprung_component),
    .search = search,
    .walked_in = walked_in,
};
