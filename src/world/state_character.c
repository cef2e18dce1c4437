#include "internal.h"
#include "stored.h"
#include "world/message.h"

#include <stdio.h>
#include <string.h>

static const char *const word_set_names[WORD_SET_COUNT] = {"ignored", "passed", "hinted"};

static void add_known(json_t *known, const Definition *subject) {
    json_array_append_new(known, json_pack("[ss]", kind_info(subject->kind)->name, subject->key));
}

// What a character is and has learnt. "known" is a list of [kind, key].
static void write_growth(const Character *character, json_t *state) {
    json_t *known = json_array();
    EACH_IN (skill, character->skills) {
        add_known(known, *skill);
    }
    EACH_OF (entry, character->lore.entries, id_table_count(&character->lore)) {
        add_known(known, entry->value);
    }
    json_object_set_new(state, "known", known);
    json_object_set(state, "spent", character->spent);
    for (CallingKind which = 0; which < CALLING_COUNT; which++) {
        stored_put_definition(state, character->callings[which]);
    }
}

static bool read_growth(World *world, Character *character, json_t *state) {
    const json_t *known = json_object_get(state, "known");
    for (size_t i = 0; i < json_array_size(known); i++) {
        const char *kind = NULL;
        const char *key = NULL;
        if (json_unpack(json_array_get(known, i), "[ss]", &kind, &key) != 0 || !kind_named(kind)) {
            return false;
        }
        character_note_known(character, content_stored_slot(world->content, kind_named(kind), key),
                             true);
    }
    character->spent = json_incref(json_object_get(state, "spent"));
    for (CallingKind which = 0; which < CALLING_COUNT; which++) {
        character->callings[which] = stored_get_definition(world, state, calling_kind(which));
    }
    return true;
}

// "quests" is a list of [quest, active, completions], "deeds" of [quest, kind, key, goal, count],
// and "manuscripts" of at most one [kind, key, line, original, text].
static void write_work(const Character *character, json_t *state) {
    EACH_IN (entry, character->quests) {
        stored_append(state, "quests",
                      json_pack("[sbi]", entry->quest->key, entry->active, entry->completions));
    }
    EACH_IN (goal_count, character->goal_counts) {
        stored_append(
            state, "deeds",
            json_pack("[sssii]", goal_count->quest->key, kind_info(goal_count->subject->kind)->name,
                      goal_count->subject->key, (int)goal_count->which, goal_count->count));
    }
    const TextEdit *text_edit = &character->text_edit;
    if (text_edit->subject) {
        stored_append(state, "manuscripts",
                      json_pack("[sssss]", kind_info(text_edit->subject->kind)->name,
                                text_edit->subject->key, text_edit->line, text_edit->original,
                                text_edit->text));
    }
    stored_put_number(state, "in_draft", character->in_draft, false);
    stored_put_number(state, "in_battle", character->in_battle, false);
    stored_put_number(state, "rating", character->standing.rating, 0);
    stored_put_number(state, "wins", character->standing.wins, 0);
    stored_put_number(state, "losses", character->standing.losses, 0);
}

static bool read_work(Content *content, Character *character, const json_t *state) {
    const char *texts[5] = {NULL};
    int numbers[2] = {0};
    size_t place = 0;
    json_t *row = NULL;
    json_array_foreach(json_object_get(state, "quests"), place, row) {
        if (json_unpack(row, "[sbi]", &texts[0], &numbers[0], &numbers[1]) != 0) {
            return false;
        }
        arrput(character->quests,
               ((QuestProgress){.quest = content_stored_slot(content, KIND_QUEST, texts[0]),
                                .active = numbers[0],
                                .completions = numbers[1]}));
    }
    json_array_foreach(json_object_get(state, "deeds"), place, row) {
        if (json_unpack(row, "[sssii]", &texts[0], &texts[1], &texts[2], &numbers[0],
                        &numbers[1]) != 0 ||
            !kind_named(texts[1])) {
            return false;
        }
        arrput(character->goal_counts,
               ((GoalCount){
                   content_stored_slot(content, KIND_QUEST, texts[0]), (GoalKind)numbers[0],
                   content_stored_slot(content, kind_named(texts[1]), texts[2]), numbers[1]}));
    }
    row = json_array_get(json_object_get(state, "manuscripts"), 0);
    if (row &&
        (json_unpack(row, "[sssss]", &texts[0], &texts[1], &texts[2], &texts[3], &texts[4]) != 0 ||
         !kind_named(texts[0]))) {
        return false;
    }
    if (row) {
        character->text_edit = (TextEdit){
            content_stored_slot(content, kind_named(texts[0]), texts[1]),
            memory_copy_text(texts[2]), memory_copy_text(texts[3]), memory_copy_text(texts[4])};
    }
    character->in_draft = stored_get_number(state, "in_draft", false);
    character->in_battle = stored_get_number(state, "in_battle", false);
    character->standing = (Standing){(int32_t)stored_get_number(state, "rating", 0),
                                     (int32_t)stored_get_number(state, "wins", 0),
                                     (int32_t)stored_get_number(state, "losses", 0)};
    return true;
}

// "filters" is a list of their words.
static void write_filters(uint32_t filters, json_t *state) {
    for (MessageKind kind = 0; kind < MESSAGE_KIND_COUNT; kind++) {
        if (filters & 1U << kind) {
            stored_append(state, "filters", json_string(message_kinds[kind].filter));
        }
    }
}

static uint32_t read_filters(const json_t *state) {
    const json_t *words = json_object_get(state, "filters");
    uint32_t filters = 0;
    for (size_t i = 0; i < json_array_size(words); i++) {
        const char *word = json_string_value(json_array_get(words, i));
        for (MessageKind kind = 0; word && kind < MESSAGE_KIND_COUNT; kind++) {
            const char *filter = message_kinds[kind].filter;
            filters |= filter && strcmp(filter, word) == 0 ? 1U << kind : 0;
        }
    }
    return filters;
}

// "muted" is a list of [channel].
static void write_muted(const Character *character, json_t *state) {
    EACH_IN (channel, character->muted) {
        stored_append(state, "muted", json_pack("[s]", (*channel)->key));
    }
}

static bool read_muted(Content *content, Character *character, const json_t *state) {
    size_t place = 0;
    json_t *row = NULL;
    json_array_foreach(json_object_get(state, "muted"), place, row) {
        const char *key = NULL;
        if (json_unpack(row, "[s]", &key) != 0) {
            return false;
        }
        arrput(character->muted, content_stored_slot(content, KIND_CHANNEL, key));
    }
    return true;
}

void state_write_character(const Character *character, json_t *state) {
    write_work(character, state);
    write_growth(character, state);
    write_muted(character, state);
    for (Caption caption = 0; caption < CAPTION_COUNT; caption++) {
        stored_put_text(state, caption_names[caption], character->captions[caption]);
    }
    EACH_IN (corpse, character->corpses) {
        stored_append(state, "corpses", json_integer((json_int_t)*corpse));
    }
    for (WordSet set = 0; set < WORD_SET_COUNT; set++) {
        json_object_set(state, word_set_names[set], character->word_sets[set]);
    }
    stored_put_number(state, "seen_at", character->seen_at, 0);
    stored_put_number(state, "in_tutorial", character->preferences.in_tutorial, false);
    stored_put_number(state, "invisible", character->preferences.invisible, false);
    stored_put_number(state, "holy_light", character->preferences.holy_light, false);
    stored_put_number(state, "wimpy", character->preferences.wimpy, 0);
    stored_put_text(state, "colour", colour_names[character->preferences.colour]);
    stored_put_text(state, "charset",
                    character->preferences.charset ? charset_names[character->preferences.charset]
                                                   : NULL);
    write_filters(character->preferences.filters, state);
    stored_put_number(state, "width", character->preferences.width, SIZE_AUTO);
    stored_put_number(state, "scroll", character->preferences.scroll, SIZE_AUTO);
    for (Toggle toggle = 0; toggle < TOGGLE_COUNT; toggle++) {
        stored_put_number(state, toggle_names[toggle], character->preferences.toggles[toggle],
                          false);
    }
    stored_put_text(state, "prompt",
                    *character->preferences.prompt ? character->preferences.prompt : NULL);
    json_object_set(state, "aliases", character->aliases);
}

bool state_read_character(World *world, Character *character, json_t *state) {
    for (Caption caption = 0; caption < CAPTION_COUNT; caption++) {
        character->captions[caption] =
            memory_copy_text(stored_get_text(state, caption_names[caption]));
    }
    const json_t *corpses = json_object_get(state, "corpses");
    for (size_t i = 0; i < json_array_size(corpses); i++) {
        arrput(character->corpses, (EntityId)json_integer_value(json_array_get(corpses, i)));
    }
    for (WordSet set = 0; set < WORD_SET_COUNT; set++) {
        character->word_sets[set] = json_incref(json_object_get(state, word_set_names[set]));
    }
    character->seen_at = stored_get_number(state, "seen_at", 0);
    character->preferences = (Preferences){
        .colour = (Colour)stored_get_choice(state, "colour", colour_names),
        .charset = (CharsetChoice)stored_get_choice(state, "charset", charset_names),
        .filters = read_filters(state),
        .width = (int32_t)stored_get_number(state, "width", SIZE_AUTO),
        .scroll = (int32_t)stored_get_number(state, "scroll", SIZE_AUTO),
        .wimpy = (int32_t)stored_get_number(state, "wimpy", 0),
        .in_tutorial = stored_get_number(state, "in_tutorial", false),
        .invisible = stored_get_number(state, "invisible", false),
        .holy_light = stored_get_number(state, "holy_light", false),
    };
    for (Toggle toggle = 0; toggle < TOGGLE_COUNT; toggle++) {
        character->preferences.toggles[toggle] =
            stored_get_number(state, toggle_names[toggle], false);
    }
    snprintf(character->preferences.prompt, sizeof character->preferences.prompt, "%s",
             stored_get_text(state, "prompt") ? stored_get_text(state, "prompt") : "");
    character->aliases = json_incref(json_object_get(state, "aliases"));
    return read_growth(world, character, state) && read_work(world->content, character, state) &&
           read_muted(world->content, character, state);
}
