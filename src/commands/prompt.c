// The prompt, and the codes such as %h that are filled in.
#include "commands/build/editor.h"
#include "rules/beings/experience.h"
#include "rules/sight/sight.h"
#include "world/beings/being.h"
#include "world/beings/character.h"
#include "world/beings/traits.h"
#include "world/items/holding.h"
#include "world/perception.h"
#include "world/rooms/room.h"

#include <ctype.h>
#include <string.h>

// Appends the directions that are open. Named exits are left out.
static void add_exits(const Entity *character, Buffer *out) {
    const Entity *room = character->holder;
    const size_t start = out->length;
    EACH_SEEN_EXIT (exit, character, room->definition) {
        if (exit->direction != DIRECTION_NONE && room_door_state(room, exit) == DOOR_OPEN) {
            buffer_add(out, out->length > start ? "," : "");
            buffer_add(out, directions[exit->direction].abbreviation);
        }
    }
    buffer_add(out, out->length > start ? "" : translate("none"));
}

// Appends what a code stands for. False if it is no code.
static bool add_code(World *world, const Entity *character, char code, Buffer *out) {
    static const char vitals[VITAL_COUNT + 1] = {
        [VITAL_HP] = 'h', [VITAL_MP] = 'm', [VITAL_MV] = 'v'};
    const char *vital = code ? strchr(vitals, tolower((unsigned char)code)) : NULL;
    if (vital) {
        const Gauge gauge = being_gauge(world, character, (Vital)(vital - vitals));
        buffer_add_integer(out, code == *vital ? gauge.now : gauge.most);
    } else if (code == 'x' || code == 'X') {
        buffer_add_integer(out, code == 'x' ? being_stat(world, character, STAT_EXPERIENCE)
                                            : experience_needed(world, character));
    } else if (code == 'g') {
        money_describe(holding_money(character, COLLECTION_CARRIED), true, out);
    } else if (code == 'r') {
        buffer_add(out, translate(sight_room_name(character, character->holder)));
    } else if (code == 'e') {
        add_exits(character, out);
    } else if (code == 'c' || code == '%') {
        buffer_add_byte(out, code == 'c' ? '\n' : '%');
    } else {
        return false;
    }
    return true;
}

const char *prompt_of(const World *world, const Entity *character) {
    const char *own = character->being.character->prompt;
    const char *prompt = own ? own : "";
    for (RaceOrClassKind which = CHOSEN_COUNT; !*prompt && which-- > 0;) {
        const Definition *chosen = traits_race_or_class(world, character, which);
        if (chosen) {
            prompt = as_race_or_class(chosen)->prompt;
        }
    }
    return *prompt ? prompt : translate(world->content->rules->prompt);
}

void prompt_compose(World *world, const Entity *character, Buffer *out) {
    if (editor_add_prompt(world, character, out)) {
        return;
    }
    buffer_add(out, character_prefers(character, TOGGLE_AFK) ? translate("(afk) ") : "");
    const Entity *foe = being_foe(world, character);
    if (foe) {
        buffer_printf(out, "[%s: %s] ", translate(message_name_for(foe, character)),
                      translate(being_health(world, foe)));
    }
    for (const char *text = prompt_of(world, character); *text; text++) {
        if (*text == '%' && add_code(world, character, text[1], out)) {
            text++;
        } else {
            buffer_add_byte(out, *text);
        }
    }
    buffer_add(out, out->length > 0 && out->bytes[out->length - 1] == '\n' ? "" : " ");
}
