// Every command, in order of priority: an abbreviation means the first here that it begins. A new
// command goes at the end of its group and is `late`, so that it takes no abbreviation from
// anything.
#pragma once

#include "command.h"

// clang-format off
#define COMMANDS(X)                                                                                \
    X(north) X(east) X(south) X(west) X(up) X(down) X(northeast) X(northwest) X(southeast)         \
    X(southwest) X(get) X(inventory) X(look) X(tell) X(say) X(score) X(exits) X(equipment) X(open) \
    X(drink) X(group) X(gtell) X(rest) X(sleep) X(stand) X(who) X(wield) X(help) X(cast) X(kill)   \
    X(drop) X(give) X(put) X(examine) X(emote) X(gossip) X(close) X(lock) X(unlock) X(enter) X(go) \
    X(eat) X(quaff) X(read) X(use) X(wear) X(hold) X(remove) X(compare) X(socket) X(unsocket)      \
    X(sit) X(wake) X(follow) X(unfollow) X(ungroup) X(split) X(pack) X(fill) X(pour) X(buy)        \
    X(sell) X(list) X(value) X(worth) X(deposit) X(withdraw) X(vault) X(trade) X(time) X(weather)  \
    X(run) X(alias) X(unalias) X(prompt) X(afk) X(brief) X(compact) X(autosplit) X(toggle)         \
    X(commands) X(areas) X(color) X(scroll) X(width) X(screenreader) X(characters) X(save)         \
    X(claim) X(quit) X(exit) X(consider) X(flee) X(assist) X(wimpy) X(shoot) X(affects) X(skills)  \
    X(spells) X(learn) X(practice) X(craft) X(recall) X(recipes) X(recite) X(reclaim) X(zap)       \
    X(pick) X(scan) X(where) X(reply) X(replay) X(report) X(socials) X(title) X(description)       \
    X(become) X(autoloot) X(autogold) X(autoassist) X(bug) X(typo) X(idea) X(password) X(delete)   \
    X(loot) X(sacrifice) X(ask) X(quest) X(journal) X(creatures) X(incubate) X(nickname) X(teach)  \
    X(train) X(breed) X(release) X(team) X(challenge) X(accept) X(decline) X(battle) X(switch)     \
    X(forfeit) X(rankings) X(codex) X(map) X(travel) X(search) X(minimap) X(charset) X(filter)     \
    X(credits) X(channels) X(mail) X(parcel) X(note) X(board) X(post) X(market) X(finger)          \
    X(ignore) X(tutorial) X(hint) X(hints) X(explore) X(junk)                                      \
    /* Staff. */                                                                                   \
    X(goto) X(load) X(purge) X(set) X(stat) X(grant) X(role) X(reload) X(shutdown) X(rectree)      \
    X(feedback) X(redit) X(oedit) X(medit) X(recedit) X(aedit) X(edit) X(done) X(undo) X(redo)     \
    X(history) X(diff) X(revert) X(uses) X(rename) X(copy) X(dig) X(buildwalk) X(resets) X(zreset) \
    X(rlist) X(olist) X(mlist) X(reclist) X(alist) X(dlist) X(find) X(check) X(try) X(export)      \
    X(asave) X(conflicts) X(resolve) X(resume) X(at) X(force) X(transfer) X(restore) X(snoop)      \
    X(peace) X(holylight) X(invis) X(users) X(disconnect) X(mute) X(freeze) X(ban) X(unmute)       \
    X(unfreeze) X(unban) X(registration) X(sanctions) X(resetpassword) X(invite) X(audit)          \
    X(health) X(reinstate) X(reboot) X(copyover) X(hedit) X(sedit) X(qedit) X(ledger) X(dedit)     \
    X(preview) X(delve) X(instances)
// clang-format on

#define X(name) extern const Command command_##name;
COMMANDS(X)
#undef X

typedef LIST(const Command *const) Commands;

extern const Commands command_table;

// What the words that content adds are run as.
extern const Command command_action, command_attempt, command_technique, command_social,
    command_channel;

// That of a skill's verb or, for NULL, of an action's.
const Command *verb_command(const Definition *skill);

// The command that a role has with exactly this name or alias, given in lower case; or NULL.
const Command *command_named(const char *word, Role role);

// Likewise, the first that the word abbreviates.
const Command *command_abbreviated(const char *word, Role role);

// The same among the `late`, which that leaves out.
const Command *command_abbreviated_late(const char *word);

// What the game's `synonyms` give for the word, or NULL.
const char *synonym_meaning(const Content *content, const char *word);

// The verb of the content that the word is, or else abbreviates if `abbreviated`; or NULL.
const Verb *verb_named(const Content *content, const char *word, bool abbreviated);

// The social that the word is, or else the first that it abbreviates; or NULL.
const Definition *social_named(const Content *content, const Definition *area, const char *word);

// The channel open to the actor that the word is, or else abbreviates if `abbreviated`; or NULL.
const Definition *channel_named(const Content *content, const Entity *actor, const char *word,
                                bool abbreviated);
