// Following, and groups. A group is a leader and those followers whom the leader has taken in.
// Its pack is a collection of the leader's, so it is never without a holder. All of this ends when
// someone leaves the game.
#pragma once

#include "world/entity.h"

// Has one being follow another; with a NULL leader, stop following, and so leave any group.
bool group_follow(World *world, Entity *follower, Entity *leader);
bool group_admit(World *world, Entity *leader, Entity *follower);

// Puts a follower out of the group, and stops them following.
bool group_dismiss(World *world, Entity *leader, Entity *follower);

// Ends all following of and by someone who is leaving the game.
void group_leave_game(World *world, Entity *being);

// The leader of the being's group, or the being itself.
Entity *group_leader(const World *world, Entity *being);

// An array of the being's group, leader first, for the caller to free.
Entity **group_members(const World *world, Entity *being);

// An array of those of the actor's group who are in the room, actor first, for the caller to free.
Entity **group_present(const World *world, Entity *actor);

// Shares money out among those of the group who are in the room; the remainder stays with the
// actor. With nobody to share with, nothing happens, and the actor is told unless `quietly`.
void group_split(World *world, Entity *actor, const Money *money, bool quietly);
