#include "workmanship.h"

#include "world/beings/character.h"
#include "world/items/item.h"

#include <string.h>

enum { CREDIT_LIMIT = 8, ENGRAVING_LIMIT = 60 };

typedef struct Workmanship {
    char **makers; // an array of names, besides the owner's
    char *engraving;
    bool masterwork;
} Workmanship;

static const StateField workmanship_fields[] = {
    {MEMBER(Workmanship, makers), STATE_TEXT, .count = STATE_ARRAY},
    {MEMBER(Workmanship, engraving), .type = STATE_TEXT},
    {MEMBER(Workmanship, masterwork), .type = STATE_FLAG},
};

const Component workmanship_component = {ENTITY_ITEM, STATE_TABLE(Workmanship, workmanship_fields)};

static const Workmanship *workmanship_of(const Entity *item) {
    return component_of(item, &workmanship_component);
}

static void add_maker(World *world, Entity *item, const char *name) {
    char *const *makers = workmanship_of(item)->makers;
    if (!name || strcmp(name, item->item.owner) == 0 || arrlenu(makers) >= CREDIT_LIMIT) {
        return;
    }
    EACH_IN (maker, makers) {
        if (strcmp(*maker, name) == 0) {
            return;
        }
    }
    Workmanship *workmanship = component_change(world, item, &workmanship_component);
    arrput(workmanship->makers, memory_copy_text(name));
}

void workmanship_credit(World *world, Entity *const *made, const Match *match) {
    EACH_IN (pick, match->picks) {
        if (made && pick->use != USE_TOOL) {
            add_maker(world, made[0], pick->item->item.owner);
            EACH_IN (maker, workmanship_of(pick->item)->makers) {
                add_maker(world, made[0], *maker);
            }
        }
    }
    for (size_t i = 1; i < arrlenu(made); i++) {
        EACH_IN (maker, workmanship_of(made[0])->makers) {
            add_maker(world, made[i], *maker);
        }
    }
}

bool workmanship_is_maker(const Entity *character, const Entity *item) {
    EACH_IN (maker, workmanship_of(item)->makers) {
        if (character_is_called(character, *maker)) {
            return true;
        }
    }
    return item->item.owner && character_is_called(character, item->item.owner);
}

void workmanship_mark_masterwork(World *world, Entity *item) {
    ((Workmanship *)component_change(world, item, &workmanship_component))->masterwork = true;
}

bool workmanship_is_masterwork(const Entity *item) {
    return workmanship_of(item)->masterwork;
}

int workmanship_compare(const Entity *one, const Entity *other) {
    const Workmanship *a = workmanship_of(one);
    const Workmanship *b = workmanship_of(other);
    int order = a->masterwork - b->masterwork;
    if (!order) {
        order = strcmp(a->engraving ? a->engraving : "", b->engraving ? b->engraving : "");
    }
    if (!order) {
        order = (int)arrlen(a->makers) - (int)arrlen(b->makers);
    }
    for (size_t i = 0; order == 0 && i < arrlenu(a->makers); i++) {
        order = strcmp(a->makers[i], b->makers[i]);
    }
    return order;
}

void workmanship_add_tag(const Entity *item, Buffer *out) {
    if (workmanship_of(item)->masterwork) {
        sentence_add(out, " (masterwork)");
    }
}

void workmanship_add_notes(const Entity *item, Buffer *out) {
    const Workmanship *workmanship = workmanship_of(item);
    Phrases makers = {0};
    EACH_IN (maker, workmanship->makers) {
        buffer_add(phrases_next(&makers), *maker);
    }
    if (makers.count > 0) {
        sentence_add(out, "It also has in it the work of $1.\n", &makers);
    }
    if (workmanship->engraving) {
        sentence_add(out, "It is a masterwork, engraved: \"$1\"\n", workmanship->engraving);
    } else if (workmanship->masterwork) {
        sentence_add(out, "It is a masterwork, which its maker can 'engrave'.\n");
    }
}

static bool can_be_engraved(const Call *call, const Entity *item) {
    return workmanship_of(item)->masterwork && !workmanship_of(item)->engraving &&
           item->item.owner && character_is_called(call->actor, item->item.owner);
}

static void engrave(const Call *call) {
    const char *text = call->argument;
    const char *name = call_next_name(call, &text);
    const char *with = word_find(call->argument, "with");
    if (with &&
        target_fit(call, call_format(call, "%.*s", (int)(with - call->argument), call->argument),
                   SCOPE_OWN) != FIT_NONE) {
        name = call_format(call, "%.*s", (int)(with - call->argument), call->argument);
        text = text_skip_spaces(word_past(with));
    }
    if (!*text) {
        command_show_usage(call);
        return;
    }
    Entity *item = target_find_one(call, name, SCOPE_OWN, can_be_engraved);
    if (!item) {
        return;
    }
    if (!can_be_engraved(call, item)) {
        notify(call->actor, "You can engrave only a masterwork of your own, and only once.");
    } else if (strlen(text) > ENGRAVING_LIMIT) {
        notify(call->actor, "An engraving can be no longer than $1 bytes.", ENGRAVING_LIMIT);
    } else {
        ((Workmanship *)component_change(call->world, item, &workmanship_component))->engraving =
            memory_copy_text(text);
        message_to_room(call->actor->holder, &(Message){N_("$n engrave$(s) $o: \"$t\""),
                                                        call->actor, .item = item, .text = text});
    }
}

const Command command_engrave = {
    .name = "engrave",
    .usage = "ITEM [with] TEXT",
    .summary = N_("Cut some words, for good, into a masterwork that you have made."),
    .run = engrave,
    .speaks = true,
    .peaceful = true,
};
