// What entities are called.
#include "base/styled.h"
#include "base/text.h"
#include "content/kinds/item.h"
#include "content/kinds/state.h"
#include "world/beings/character.h"
#include "world/internal.h"
#include "world/items/item.h"
#include "world/items/rune.h"
#include "world/rooms/instance.h"

// `words` has a space before and after each word. Adds the affix, unless it is there or empty.
static bool add_if_new(Buffer *words, const char *affix) {
    Buffer wanted = {0};
    buffer_add_byte(&wanted, ' ');
    styled_add_plain(&wanted, affix);
    buffer_add_byte(&wanted, ' ');
    const bool is_new = *affix && !strcasestr(buffer_text(words), wanted.bytes);
    if (is_new) {
        buffer_add(words, wanted.bytes);
    }
    buffer_free(&wanted);
    return is_new;
}

// Appends the name with `prefixes` after its article, which is made to suit them.
static void add_prefixed(const char *name, const char *prefixes, Buffer *out) {
    static const char *const articles[] = {"a ", "an ", "the ", "some "};
    const char *start = name;
    while (styled_is_mark(*start)) {
        styled_step(&start);
    }
    buffer_append(out, name, (size_t)(start - name));
    for (size_t i = 0; *prefixes && i < COUNT_OF(articles); i++) {
        if (text_starts_with(start, articles[i])) {
            const bool indefinite = i < 2;
            buffer_add(out, articles[indefinite ? text_takes_an(prefixes) : i]);
            start += strlen(articles[i]);
            break;
        }
    }
    buffer_printf(out, "%s%s", prefixes, start);
}

#define NICKNAMED N_("$1 called $2")

// A corpse has only the text of its dead one's name.
static void compose_remains(const char *whose) {
    const char *called = strstr(whose, " called ");
    if (called) {
        Buffer kind = {0};
        buffer_append(&kind, whose, (size_t)(called - whose));
        stored_name_compose(whose, NICKNAMED, buffer_text(&kind));
        buffer_free(&kind);
    }
}

static void add_with_runes(const Entity *host, Buffer *name) {
    const char *base = as_thing(host->definition)->name;
    NameParts parts = {.noun = base};
    Language *former = language_use(NULL);
    Entity **runes = runes_of(host);
    Buffer words = {0};
    Buffer prefixes = {0};
    Phrases suffixes = {0};
    add_if_new(&words, base);
    EACH_IN (affect, host->item.affects) {
        if (add_if_new(&words, as_state(affect->state)->prefix)) {
            arrput(parts.adjectives, as_state(affect->state)->prefix);
        }
    }
    EACH_IN (each, runes) {
        const Rune *rune = &as_item((*each)->definition)->rune;
        if (add_if_new(&words, rune->prefix)) {
            arrput(parts.adjectives, rune->prefix);
        }
        if (add_if_new(&words, rune->suffix)) {
            arrput(parts.suffixes, rune->suffix);
        }
    }
    EACH_IN (adjective, parts.adjectives) {
        buffer_printf(&prefixes, "%s ", *adjective);
    }
    EACH_IN (suffix, parts.suffixes) {
        buffer_add(phrases_next(&suffixes), *suffix);
    }
    add_prefixed(base, buffer_text(&prefixes), name);
    if (suffixes.count > 0) {
        sentence_wrap(name, "$1 of $2", &suffixes);
    }
    if (host->item.remains) {
        sentence_wrap(name, "$1 of $2", host->item.remains);
        arrput(parts.suffixes, host->item.remains);
        compose_remains(host->item.remains);
    }
    language_use(former);
    languages_compose_name(buffer_text(name), &parts);
    arrfree(parts.adjectives);
    arrfree(parts.suffixes);
    arrfree(runes);
    buffer_free(&words);
    buffer_free(&prefixes);
}

// Where a name is composed that is more than the definition's.
static const StateField name_fields[] = {{NULL, 0, .type = STATE_BUFFER}};
static const Component name_component = {NULL, STATE_TABLE(Buffer, name_fields)};

static const char *item_name(const Entity *item) {
    if (!item_has_own_name(item)) {
        return as_thing(item->definition)->name;
    }
    // The buffer is only a cache, so writing it leaves the item as it is.
    const union {
        const Entity *given;
        Entity *writable;
    } cached = {item};
    Buffer *name = component_use(cached.writable, &name_component);
    buffer_truncate(name, 0);
    if (disguise_is_on(item)) {
        item_add_disguise(item->definition, name);
    } else {
        add_with_runes(item, name);
    }
    return buffer_text(name);
}

static const char *room_name(const Definition *room) {
    const RoomMaker *maker = room->instance ? room->instance->entity->kind->rooms : NULL;
    if (maker && maker->compose_name) {
        maker->compose_name(definition_name(room));
    }
    return definition_name(room);
}

const char *entity_name(const Entity *entity) {
    if (is_character(entity)) {
        return entity->being.character->name.text;
    }
    if (entity_is_dormant(entity) || (!entity->definition && !entity->kind->name_of)) {
        return N_("something");
    }
    if (entity->own_name) {
        if (is_mobile(entity)) {
            stored_name_compose(entity->own_name, NICKNAMED, definition_name(entity->definition));
        }
        return entity->own_name;
    }
    if (entity->kind->name_of) {
        return entity->kind->name_of(entity);
    }
    if (is_room(entity)) {
        return room_name(entity->definition);
    }
    return is_item(entity) ? item_name(entity) : definition_name(entity->definition);
}

const char *entity_description(const Entity *entity) {
    return entity->own_description ? entity->own_description
                                   : as_thing(entity->definition)->description;
}

void entity_set_name(World *world, Entity *entity, const char *name) {
    entity_set_text(world, entity, &entity->own_name, name);
}

void entity_set_nickname(World *world, Entity *mobile, const char *nickname) {
    Buffer name = {0};
    stored_name_write(&name, NICKNAMED, definition_name(mobile->definition), nickname);
    entity_set_name(world, mobile, name.bytes);
    buffer_free(&name);
}

void entity_set_description(World *world, Entity *entity, const char *description) {
    entity_set_text(world, entity, &entity->own_description, description);
}
