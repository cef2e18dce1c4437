// Finds the changes that are not stored, and so not marked.
#include "gmcp.h"
#include "world/beings/being.h"
#include "world/beings/traits.h"
#include "world/perception.h"

#include <string.h>
#include <sys/param.h>

// A new ticket is issued when half the life of the last has gone, or the password has changed.
#define TICKET_PERIOD SECONDS(12 * 60 * 60)

static uint64_t count_mobiles_seen(const Entity *viewer) {
    uint64_t count = 0;
    Observer observer = observer_of(viewer);
    EACH_HELD (being, viewer->holder->beings) {
        count += is_mobile(being) && perceive(&observer, being) == PERCEIVED_SEEN;
    }
    return count;
}

static Situation situation_of(const Link *link) {
    const Entity *viewer = link->character;
    const Character *character = viewer->being.character;
    const Entity *foe = being_foe(link->world, viewer);
    Situation now = {{viewer->holder->id, viewer->being.foe, can_see(viewer, viewer->holder),
                      count_mobiles_seen(viewer), traits_of(viewer), viewer->being.posture,
                      character->editor.writing},
                     .foe_hp = foe ? foe->being.vitals[VITAL_HP] : 0,
                     .edition = link->world->content->edition,
                     .area = viewer->holder->definition->area,
                     .language = language_now,
                     .skills = arrlenu(character->skills),
                     .role = character_role(viewer),
                     .ticket_period = link->world->now / TICKET_PERIOD};
    const char *hash = character->account->password.text;
    const size_t length = MIN(strlen(hash), sizeof now.password);
    memcpy(&now.password, hash + strlen(hash) - length, length);
    return now;
}

uint32_t situation_update(Link *link) {
    const Situation was = link->gmcp->situation;
    const Situation now = situation_of(link);
    uint32_t changes = now.foe_hp == was.foe_hp ? 0 : CHANGE_VITALS;
    if (memcmp(&now.view, &was.view, sizeof now.view) != 0) {
        changes |= CHANGE_SURROUNDINGS;
    }
    if (now.edition != was.edition || now.area != was.area || now.skills != was.skills ||
        now.role != was.role) {
        changes |= CHANGE_RULES | CHANGE_SURROUNDINGS;
    }
    if (now.language != was.language) {
        changes = UINT32_MAX;
    }
    if (now.ticket_period != was.ticket_period || now.password != was.password) {
        changes |= CHANGE_LOGIN;
    }
    link->gmcp->situation = now;
    return changes;
}
