#include "rules/beings/posture.h"

#include "content/kinds/item.h"
#include "world/message.h"

static const struct {
    const char *alone;
    const char *on_furniture;
} postures[] = {
    [POSTURE_STANDING] = {N_("$n stand$(s) up."), N_("$n stand$(s) $t $o.")},
    [POSTURE_SITTING] = {N_("$n sit$(s) down."), N_("$n sit$(s) $t $o.")},
    [POSTURE_RESTING] = {N_("$n settle$(s) down to rest."), N_("$n rest$(s) $t $o.")},
    [POSTURE_SLEEPING] = {N_("$n go$(es) to sleep."), N_("$n go$(es) to sleep $t $o.")},
};

int32_t posture_occupants(const Entity *furniture) {
    int32_t count = 0;
    if (is_room(furniture->holder) && as_item(furniture->definition)->seats > 0) {
        EACH_HELD (being, furniture->holder->beings) {
            count += being->being.furniture == furniture->id;
        }
    }
    return count;
}

static bool has_seat(const Entity *being, const Entity *furniture) {
    const Item *defined = as_item(furniture->definition);
    if (defined->seats == 0) {
        return refuse(being, "$1 is not furniture.", arg_name(furniture));
    }
    if (being->being.furniture != furniture->id && posture_occupants(furniture) >= defined->seats) {
        return refuse(being, "There is no more room $1 $2.", defined->preposition,
                      arg_name(furniture));
    }
    return true;
}

bool posture_take(World *world, Entity *being, Posture posture, const Entity *furniture) {
    Being *own = &being->being;
    if (own->foe) {
        return refuse(being, "Not in the middle of a fight!");
    }
    if (furniture && !has_seat(being, furniture)) {
        return false;
    }
    const Entity *former = entity_find(world, own->furniture);
    if (!furniture && posture != POSTURE_STANDING) {
        furniture = former;
    }
    if (posture == own->posture && furniture == former) {
        return refuse(being, "You are already $1.", posture_names[posture]);
    }
    Message message = {furniture ? postures[posture].on_furniture : postures[posture].alone,
                       .actor = being, .item = furniture,
                       .text = furniture ? as_item(furniture->definition)->preposition : ""};
    if (posture == own->posture && !furniture) {
        message = (Message){N_("$n step$(s) off $o."), .actor = being, .item = former};
    } else if (own->posture == POSTURE_SLEEPING && posture != POSTURE_SLEEPING) {
        message_to_room(being->holder, &(Message){N_("$n wake$(s)."), .actor = being});
    }
    message_to_room(being->holder, &message);
    own->posture = posture;
    own->furniture = furniture ? furniture->id : 0;
    return true;
}

void posture_clear(const Entity *furniture) {
    EACH_HELD (being, furniture->holder->beings) {
        if (being->being.furniture == furniture->id) {
            being->being.furniture = 0;
            notify(being, "$1 is gone from under you, and you are on the floor.",
                   arg_name(furniture));
        }
    }
}
