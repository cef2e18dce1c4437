#include "rules/sight/buttons.h"

#include "base/styled.h"
#include "features/feature.h"
#include "world/beings/character.h"
#include "world/beings/permit.h"

#include <inttypes.h>
#include <string.h>
#include <sys/param.h>

static bool is_usable(const Entity *viewer, const Button *button) {
    char word[64] = "";
    memcpy(word, button->command, MIN(strcspn(button->command, " "), sizeof word - 1));
    return (viewer->being.posture != POSTURE_SLEEPING || strcmp(word, "wake") == 0) &&
           permit_allows(viewer, word, ROLE_PLAYER);
}

void buttons_keep_usable(const Entity *viewer, Button **buttons) {
    for (size_t i = arrlenu(*buttons); i-- > 0;) {
        if (!is_usable(viewer, &(*buttons)[i])) {
            free((*buttons)[i].label);
            free((*buttons)[i].command);
            arrdel(*buttons, i);
        }
    }
}

// "|" separates a link's commands. Mudlet puts each into Lua between square brackets, having read
// its entities twice.
#define UNSAFE_IN_LINKS "|[]&"

Button *buttons_of(const Entity *viewer, const Entity *thing) {
    World *world = viewer->holder->room.world;
    Button *buttons = NULL;
    FEATURES_CALL(add_buttons, world, entity_find(world, viewer->id), thing, &buttons);
    buttons_keep_usable(viewer, &buttons);
    return buttons;
}

void buttons_free(Button *buttons) {
    EACH_IN (button, buttons) {
        free(button->label);
        free(button->command);
    }
    arrfree(buttons);
}

void buttons_add(Button **buttons, const char *group, const char *label, const char *format, ...) {
    Buffer plain = {0};
    Buffer command = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&command, format, arguments);
    va_end(arguments);
    styled_add_plain(&plain, label);
    arrput(*buttons,
           ((Button){memory_copy_text(buffer_text(&plain)), command.bytes, .group = group}));
    buffer_free(&plain);
}

void buttons_add_verb(Button **buttons, const char *verb, const Entity *thing) {
    EACH_IN (button, *buttons) {
        if (strcmp(button->label, verb) == 0) {
            return;
        }
    }
    buttons_add(buttons, "", verb, "%s #%" PRIu64, verb, thing->id);
    arrlast(*buttons).is_verb = true;
}

static bool follows_links(const Entity *viewer) {
    const Listener *listener = is_character(viewer) ? viewer->being.character->listener : NULL;
    return listener && listener->follows_links;
}

static void add_command(Buffer *commands, const char *command) {
    if (!strpbrk(command, UNSAFE_IN_LINKS)) {
        buffer_add(commands, commands->length > 0 ? "|" : "");
        buffer_add(commands, command);
    }
}

static void make_link(Buffer *commands, Buffer *text, size_t start) {
    if (commands->length > 0) {
        char *shown = memory_copy_text(buffer_text(text) + start);
        buffer_truncate(text, start);
        buffer_printf(text, IN_LINK "%s" LINK_END "%s" STYLE_END, commands->bytes, shown);
        free(shown);
    }
    buffer_free(commands);
}

static bool is_within_reach(const Entity *viewer, const Entity *thing) {
    return (thing->holder == viewer || thing->holder == viewer->holder) &&
           (!is_item(thing) || thing->item.collection == COLLECTION_CARRIED);
}

// A click sends a link's first command, which must do no harm.
void buttons_link_thing(const Entity *viewer, const Entity *thing, Buffer *text, size_t start) {
    if (!follows_links(viewer) || is_character(thing) || !is_within_reach(viewer, thing)) {
        return;
    }
    Button *buttons = buttons_of(viewer, thing);
    Buffer commands = {0};
    buffer_printf(&commands, "look #%" PRIu64, thing->id);
    EACH_IN (button, buttons) {
        if (strcmp(button->label, "look") != 0) {
            add_command(&commands, button->command);
        }
    }
    make_link(&commands, text, start);
    buttons_free(buttons);
}

void buttons_link_command(const Entity *viewer, const char *verb, const char *object, Buffer *text,
                          size_t start) {
    if (follows_links(viewer) && !strpbrk(object, UNSAFE_IN_LINKS)) {
        Buffer command = {0};
        buffer_printf(&command, "%s %s", verb, object);
        make_link(&command, text, start);
    }
}
