// The words that can begin a line: the features' commands, and the words that content adds.
#pragma once

#include "command.h"

typedef LIST(const Command *const) Commands;

// Every command, in the order of the features.
Commands command_table(void);

// clang-format off
#define KERNEL_COMMANDS(X) \
    X(north) X(east) X(south) X(west) X(up) X(down) X(northeast) X(northwest) X(southeast) \
    X(southwest) X(get) X(inventory) X(look) X(tell) X(say) X(score) X(exits) X(equipment) \
    X(open) X(drink) X(group) X(gtell) X(rest) X(sleep) X(stand) X(who) X(wield) X(help) X(drop) \
    X(give) X(put) X(examine) X(emote) X(close) X(lock) X(unlock) X(enter) X(go) X(eat) X(quaff) X(feed) \
    X(read) X(use) X(wear) X(hold) X(remove) X(compare) X(socket) X(unsocket) X(sit) X(wake) \
    X(follow) X(unfollow) X(ungroup) X(split) X(pack) X(fill) X(pour) X(worth) X(deposit) \
    X(withdraw) X(vault) X(time) X(weather) X(alias) X(unalias) X(prompt) X(afk) X(brief) \
    X(compact) X(autosplit) X(toggle) X(commands) X(areas) X(color) X(scroll) X(width) \
    X(screenreader) X(characters) X(save) X(claim) X(quit) X(exit) X(affects) X(skills) \
    X(spells) X(learn) X(practice) X(recall) X(recite) X(zap) X(pick) X(scan) X(where) X(reply) \
    X(replay) X(report) X(socials) X(title) X(description) X(become) X(autoloot) X(autogold) \
    X(autoassist) X(bug) X(typo) X(idea) X(password) X(delete) X(minimap) X(charset) X(filter) \
    X(credits) X(finger) X(ignore) X(hints) X(junk) X(goto) X(load) X(purge) X(set) X(stat) \
    X(grant) X(role) X(reload) X(shutdown) X(feedback) X(redit) X(oedit) X(medit) X(aedit) \
    X(edit) X(done) X(undo) X(redo) X(history) X(diff) X(revert) X(uses) X(rename) X(copy) \
    X(dig) X(buildwalk) X(resets) X(zreset) X(rlist) X(olist) X(mlist) X(alist) X(dlist) X(find) \
    X(check) X(export) X(asave) X(conflicts) X(resolve) X(resume) X(at) X(force) X(transfer) \
    X(restore) X(snoop) X(holylight) X(invis) X(users) X(disconnect) X(mute) X(freeze) X(ban) \
    X(unmute) X(unfreeze) X(unban) X(registration) X(sanctions) X(resetpassword) X(invite) \
    X(audit) X(health) X(reinstate) X(reboot) X(copyover) X(hedit) X(ledger) X(eval) \
    X(trace) X(programs) X(api) X(summonable) X(pronouns) X(whisper) X(pmote) \
    X(echo) X(gecho) X(owhere) X(mwhere) X(wizlist) X(restring) X(peek) X(permit) X(deny) X(undelete)
// clang-format on

#define X(name) extern const Command command_##name;
KERNEL_COMMANDS(X)
#undef X

// What actions' verbs and socials are run as.
extern const Command command_action, command_social;

// The command that a role has with exactly this name or alias, given in lower case; or NULL.
const Command *command_named(const char *word, Role role);

// Likewise for an actor, who may have been given one of a higher role; see permit.h.
const Command *command_named_for(const char *word, const Entity *actor);

// The name that the fixed table of abbreviations gives for a word; or NULL.
const char *command_abbreviated(const char *word, Role role);

// The shortest command of any sort that the word begins, as a guess at what was meant; or NULL.
const Command *command_begun(const char *word, Role role);

// What an abbreviation can mean, likeliest first.
typedef enum WordRank {
    WORD_USABLE,
    WORD_UNUSABLE, // a craft that is not learnt, or a command that must be typed in full
    WORD_SOCIAL,
} WordRank;

// A word that a player can type, and what it runs.
typedef struct Word {
    const char *text;
    const Command *command;
    const Definition *subject; // the definition that it comes from, or NULL
    WordRank rank;
} Word;

// An array, for the caller to free, of the words that features' definitions give an actor; or with
// NULL, anyone.
Word *feature_words(const Content *content, const Entity *actor);

// The one of those that is just this text; zeroed if there is none.
Word feature_word_named(const Content *content, const Entity *actor, const char *text);

// The command that a skill's verb runs or, for NULL, that an action's does.
const Command *verb_command(const Definition *skill);

// The first of the content's verbs that is this word, or NULL.
const Verb *verb_named(const Content *content, const char *word);

// The social with this id, for choice the area's own; or NULL.
const Definition *social_named(const Content *content, const Definition *area, const char *word);

// What the game's `synonyms` give for the word, or NULL.
const char *synonym_meaning(const Content *content, const char *word);

// Returns the name of the command that a word is a whole translation of, or else the word.
const char *command_original(const char *word);
