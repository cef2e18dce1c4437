// Planning a rename: which sources must be respelt, and whether all would still mean what they do.
#include "content/editing/edit.h"
#include "respell.h"

#include <string.h>

typedef struct Renaming {
    KeySwap swap;
    const Definition *renamed;
    const Definition *new_area;
    const Definition *clash; // what a respelt reference would come to mean instead
} Renaming;

static const char *spell_renamed(Respelling *respelling, const Definition *meant,
                                 const char *spelt) {
    Renaming *renaming = respelling->context;
    const bool whole_area = renaming->renamed->kind == KIND_AREA;
    const bool moving = !whole_area && respelling->holder == renaming->renamed;
    if (whole_area ? !strchr(spelt, ':') && meant != renaming->renamed
                   : meant != renaming->renamed && !moving) {
        return NULL;
    }
    const char *key =
        key_swap_apply(&renaming->swap, meant->kind, meant->key, &respelling->scratch);
    if (whole_area) {
        return key;
    }
    const Definition *area = moving ? renaming->new_area : respelling->holder->area;
    const Definition *found = respelling->whole || strchr(key, ':')
                                  ? NULL
                                  : content_find(respelling->content, meant->kind, area, key);
    if (found && found != meant) {
        renaming->clash = found;
    }
    return respell_key(respelling, key, area);
}

// An id in a program makes no user, so all that have the id among their text are gone through.
static void respell_all(Edit *edit, Content *content, Renaming *renaming) {
    EACH_KIND (kind) {
        EACH_IN (each, content_all(content, kind)) {
            if (*each == renaming->renamed ||
                strcasestr(definition_source(*each), renaming->renamed->id)) {
                Respelling respelling = {content, *each, spell_renamed, .context = renaming};
                char *source = respell_source(&respelling, edit_source(edit, *each));
                if (respelling.changed) {
                    edit_put(edit, content, content_slot(content, kind, (*each)->key), source);
                }
                free(source);
            }
        }
    }
}

bool edit_rename(Edit *edit, Content *content, Definition *definition, const char *key,
                 Error *error) {
    const Definition *slot = content_slot(content, definition->kind, key);
    const Definition *hidden = content_find(content, slot->kind, NULL, slot->id);
    if (definition_exists(slot) || (hidden && hidden != definition)) {
        return error_set(error, "there is already the %s %s", slot->kind->name,
                         definition_exists(slot) ? slot->key : hidden->key);
    }
    if (definition->built_in || definition->kind == KIND_RULES) {
        return error_set(error, "the game needs %s by that id", definition->key);
    }
    Renaming renaming = {
        {definition->kind, definition->key, slot->key}, definition, slot->area, NULL};
    edit_put(edit, content, definition, definition_source(definition));
    edit->changes[0].old_key = arena_copy_text(&edit->arena, definition->key);
    edit->changes[0].new_key = arena_copy_text(&edit->arena, key);
    respell_all(edit, content, &renaming);
    if (renaming.clash) {
        return error_set(error, "some references would come to mean %s instead",
                         renaming.clash->key);
    }
    return true;
}
