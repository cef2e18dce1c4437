#include "rules/posture.h"

#include "content/item.h"
#include "world/message.h"

static const struct {
    const char *name;
    const char *alone;
    const char *on_furniture;
} postures[] = {
    [POSTURE_STANDING] = {"standing", "$n stand$(s) up.", "$n stand$(s) $t $o."},
    [POSTURE_SITTING] = {"sitting", "$n sit$(s) down.", "$n sit$(s) $t $o."},
    [POSTURE_RESTING] = {"resting", "$n settle$(s) down to rest.", "$n rest$(s) $t $o."},
    [POSTURE_SLEEPING] = {"sleeping", "$n go$(es) to sleep.", "$n go$(es) to sleep $t $o."},
};

const char *posture_name(Posture posture) {
    return postures[posture].name;
}

int32_t posture_occupants(const Entity *furniture) {
    int32_t count = 0;
    if (furniture->holder->kind == ENTITY_ROOM && as_item(furniture->definition)->seats > 0) {
        EACH_HELD (being, furniture->holder->beings) {
            count += being->being.bearing.furniture == furniture->id;
        }
    }
    return count;
}

static bool has_place(const Entity *being, const Entity *furniture) {
    const Item *defined = as_item(furniture->definition);
    if (defined->seats == 0) {
        return notify(being, "%s is not furniture.", entity_name(furniture));
    }
    if (being->being.bearing.furniture != furniture->id &&
        posture_occupants(furniture) >= defined->seats) {
        notify(being, "There is no more room %s %s.", defined->preposition, entity_name(furniture));
        return false;
    }
    return true;
}

bool posture_take(World *world, Entity *being, Posture posture, const Entity *furniture) {
    Bearing *bearing = &being->being.bearing;
    if (bearing->foe) {
        return notify(being, "Not in the middle of a fight!");
    }
    if (furniture && !has_place(being, furniture)) {
        return false;
    }
    const Entity *former = entity_find(world, bearing->furniture);
    if (!furniture && posture != POSTURE_STANDING) {
        furniture = former;
    }
    if (posture == bearing->posture && furniture == former) {
        return notify(being, "You are already %s.", posture_name(posture));
    }
    Message message = {furniture ? postures[posture].on_furniture : postures[posture].alone,
                       .actor = being, .item = furniture,
                       .text = furniture ? as_item(furniture->definition)->preposition : ""};
    if (posture == bearing->posture && !furniture) {
        message = (Message){"$n step$(s) off $o.", .actor = being, .item = former};
    } else if (bearing->posture == POSTURE_SLEEPING && posture != POSTURE_SLEEPING) {
        message_to_room(being->holder, &(Message){"$n wake$(s).", .actor = being});
    }
    message_to_room(being->holder, &message);
    bearing->posture = posture;
    bearing->furniture = furniture ? furniture->id : 0;
    return true;
}

void posture_clear(const Entity *furniture) {
    EACH_HELD (being, furniture->holder->beings) {
        if (being->being.bearing.furniture == furniture->id) {
            being->being.bearing.furniture = 0;
            notify(being, "%s is gone from under you, and you are on the floor.",
                   entity_name(furniture));
        }
    }
}
