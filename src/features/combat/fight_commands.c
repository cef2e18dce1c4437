// The commands that start, judge and end fights.
#include "ability.h"
#include "attack.h"
#include "base/text.h"
#include "blow.h"
#include "commands/command.h"
#include "commands/staff/subject.h"
#include "content/kinds/mobile.h"
#include "content/kinds/skill.h"
#include "content/kinds/state.h"
#include "features/personalities/personality.h"
#include "fight.h"
#include "rules/beings/group.h"
#include "rules/beings/skill.h"
#include "rules/rooms/movement.h"
#include "world/beings/being.h"
#include "world/beings/character.h"
#include "world/beings/traits.h"
#include "world/message.h"

#include <math.h>
#include <string.h>

bool fight_is_valid_target(const Call *call, const Entity *being) {
    return !attack_objection(call->world, call->actor, being);
}

static void attack(const Call *call) {
    fight_attack(call->world, call->actor, call->targets[0]);
}

const Command command_kill = {
    .name = "kill",
    .alias = "hit",
    .usage = "SOMEONE",
    .summary = N_("Start a fight, which goes on by itself in rounds; or turn to another foe."),
    .run = attack,
    .offers = fight_is_valid_target,
    .target = SCOPE_BEINGS,
    .suits = fight_is_valid_target,
    .for_mobiles = true,
    .acting = ACTING_AT_HOME,
};

static void flee(const Call *call) {
    fight_flee(call->world, call->actor);
}

static bool is_in_a_fight(const Call *call, const Entity *thing) {
    return is_room(thing) && call->actor->being.foe;
}

const Command command_flee = {
    .name = "flee",
    .summary = N_("Try to get out of a fight, back the way you came if you can."),
    .run = flee,
    .offers = is_in_a_fight,
    .for_mobiles = true,
    .acting = ACTING_AT_HOME,
};

static Entity *fighting_group_member(const Call *call) {
    Entity **present = group_present(call->world, call->actor);
    Entity *found = NULL;
    for (size_t i = 1; !found && i < arrlenu(present); i++) {
        found = present[i]->being.foe ? present[i] : NULL;
    }
    arrfree(present);
    if (!found) {
        notify(call->actor, "Nobody of your group is fighting here, so name whom you mean.");
    }
    return found;
}

static bool is_fighting(const Call *call, const Entity *being) {
    return being->being.foe && being->being.foe != call->actor->id;
}

static void assist(const Call *call) {
    const Entity *ally = *call->argument
                             ? target_find_one(call, call->argument, SCOPE_BEINGS, is_fighting)
                             : fighting_group_member(call);
    if (ally) {
        fight_assist(call->world, call->actor, ally);
    }
}

const Command command_assist = {
    .name = "assist",
    .usage = "[SOMEONE]",
    .summary = N_("Attack whoever someone, or your group, is fighting."),
    .run = assist,
    .for_mobiles = true,
    .acting = ACTING_AT_HOME,
};

static double rounds_to_kill(World *world, Entity *attacker, Entity *target) {
    return being_gauge(world, target, VITAL_HP).now /
           fmax(blow_estimate(world, attacker, target), 1e-9);
}

static bool has_hostile_spell(const Call *call) {
    EACH_IN (skill, content_all(call->world->content, KIND_SKILL)) {
        if (skill_is_spell(*skill) && ability_is_hostile(*skill) &&
            skill_is_known(call->actor, *skill)) {
            return true;
        }
    }
    return false;
}

static bool has_special_attacks(const Entity *foe) {
    return is_mobile(foe) && (as_mobile(foe->definition)->skills.count > 0 ||
                              mobile_attack(foe->definition)->effects.count > 0);
}

static void consider(const Call *call) {
    static const struct {
        double least; // how many times longer the actor would last
        const char *verdict;
    } odds[] = {
        {4, N_("$N would be no match for you.")},
        {1.8, N_("You should beat $N easily.")},
        {1.2, N_("You have the edge on $N.")},
        {0.85, N_("It would be a close thing with $N.")},
        {0.5, N_("You would probably lose to $N.")},
        {0, N_("$N would make short work of you.")},
    };
    Entity *foe = call->targets[0];
    if (!fight_may_attack(call->world, call->actor, foe)) {
        return;
    }
    // A foe's skills and venom are taken to add half to its blows.
    const double lead = rounds_to_kill(call->world, foe, call->actor) /
                        rounds_to_kill(call->world, call->actor, foe) /
                        (has_special_attacks(foe) ? 1.5 : 1);
    size_t place = 0;
    while (lead < odds[place].least) {
        place++;
    }
    message_to(call->actor, &(Message){odds[place].verdict, .actor = call->actor, .target = foe});
    const Definition *element = traits_element(call->world, foe);
    notify(call->actor,
           element ? N_("$1 is level $2, and its element is $3.") : N_("$1 is level $2."),
           arg_name(foe), being_stat(call->world, foe, STAT_LEVEL),
           element ? as_element(element)->name : "");
    if (has_special_attacks(foe)) {
        message_to(call->actor, &(Message){N_("Beware: $N has more than blows to fight with."),
                                           .actor = call->actor, .target = foe});
    }
    if (lead < odds[2].least && has_hostile_spell(call)) {
        notify(call->actor, "That is blow for blow; your spells would better the odds.");
    }
}

const Command command_consider = {
    .name = "consider",
    .usage = "SOMEONE",
    .summary =
        N_("Judge how a fight would go as you both are now, blow for blow and without spells."),
    .run = consider,
    .offers = fight_is_valid_target,
    .target = SCOPE_BEINGS,
    .suits = fight_is_valid_target,
    .acting = ACTING_ANYWHERE,
};

// Shoots at a mobile in the room beyond an exit, which then comes to fight.
static void shoot_beyond(World *world, Entity *archer, Entity *target, const Exit *exit) {
    const Exit *back = room_way_back(archer->holder->definition, exit);
    if (!fight_may_attack(world, archer, target) || !fight_is_ready(world, archer)) {
        return;
    }
    if (!is_mobile(target) || target->being.foe || !back || personality_has(target, HABIT_STAY) ||
        traits_have(target, TRAIT_ROOTED) || !movement_is_open(target, back)) {
        notify(archer, "You have no clear shot at $1 from here.", arg_name(target));
        return;
    }
    if (!fight_programs_allow(world, archer, target)) {
        return;
    }
    fight_expose(world, archer);
    const LocationMark aimed = being_whereabouts(target);
    message_to_room(archer->holder, &(Message){N_("$n shoot$(s) $t at $N!"), .actor = archer,
                                               .target = target, .text = exit->key});
    fight_delay(world, archer, 1);
    combatant_of(archer)->struck_at = world->now;
    blow_strike(world, archer, target, false, 100);
    if (being_has_stayed(aimed) && !traits_have(target, TRAIT_HELPLESS) &&
        movement_walk(world, target, back, MOVE_WALK)) {
        fight_engage(world, target, archer);
    }
}

static void shoot_along(const Call *call, const Exit *exit, const char *whom) {
    Entity **beings = target_beyond(call->world, call->actor, exit);
    Entity *target = target_pick(call, whom, beings, fight_is_valid_target);
    if (call->actor->being.foe || call->actor->being.posture != POSTURE_STANDING) {
        notify(call->actor, "You must be on your feet, and out of any fight, to shoot so far.");
    } else if (!target) {
        notify(call->actor, "You see no '$1' that way.", whom);
    } else {
        shoot_beyond(call->world, call->actor, target, exit);
    }
    arrfree(beings);
}

static void shoot(const Call *call) {
    char *text = call_copy(call, call->argument);
    char *whom = call_copy(call, word_skip(text, "at"));
    char *last = strrchr(whom, ' ');
    Fit fit = FIT_NONE;
    const Exit *exit = last ? target_exit(call->actor, last + 1, &fit) : NULL;
    Entity *target = NULL;
    if (!blow_can_shoot(call->world, call->actor)) {
        notify(call->actor, "You must wield a bow, and have something to shoot from it.");
    } else if (fit >= FIT_WORDS) {
        *last = '\0';
        shoot_along(call, exit, whom);
    } else if ((target = target_find_one(call, whom, SCOPE_BEINGS, fight_is_valid_target))) {
        fight_attack(call->world, call->actor, target);
    }
}

const Command command_shoot = {
    .name = "shoot",
    .usage = "SOMEONE [DIRECTION]",
    .summary = N_(
        "Attack with a bow: here, or in the next room, from which your target will come at you."),
    .run = shoot,
    .for_mobiles = true,
    .acting = ACTING_AT_HOME,
};

static void wimpy(const Call *call) {
    Preferences preferences = call->actor->being.character->preferences;
    const int32_t most = being_gauge(call->world, call->actor, VITAL_HP).most / 2;
    int64_t hp = *call->argument ? 0 : most / 2;
    if (*call->argument && !word_means(call->argument, "off") &&
        (!text_to_integer(call->argument, &hp) || hp < 0 || hp > most)) {
        notify(call->actor, "Wimpy takes 'off', or a number of hit points up to half of yours: $1.",
               most);
        return;
    }
    preferences.wimpy = (int32_t)hp;
    character_set_preferences(call->world, call->actor, &preferences);
    notify(call->actor,
           hp > 0 ? N_("You will try to flee at $1 hit points or fewer.")
                  : N_("You will fight to the last."),
           preferences.wimpy);
}

const Command command_wimpy = {
    .name = "wimpy",
    .usage = "[HIT POINTS | off]",
    .summary =
        N_("Flee by yourself when a blow leaves you this low; without a number, at a quarter."),
    .run = wimpy,
    .while_asleep = true,
};

static bool outranks_actor(const Call *call, const Entity *being) {
    return being && character_role(being) > character_role(call->actor);
}

static void peace(const Call *call) {
    message_to_room(call->actor->holder,
                    &(Message){N_("$n call$(s) for peace."), .actor = call->actor});
    EACH_HELD (being, call->actor->holder->beings) {
        if (!outranks_actor(call, being) && !outranks_actor(call, being_foe(call->world, being))) {
            fight_leave(call->world, being);
        }
    }
}

const Command command_peace = {
    .name = "peace",
    .summary = N_("Stop the fights in this room."),
    .run = peace,
    .role = ROLE_BUILDER,
};

static void slay(const Call *call) {
    Entity *victim = call->targets[0];
    if (is_mobile(victim) || subject_is_in_reach(call, victim, REACH_BELOW)) {
        message_to_room(victim->holder, &(Message){N_("$n strike$(s) $N down."),
                                                   .actor = call->actor, .target = victim});
        death_kill(call->world, victim, NULL);
    }
}

const Command command_slay = {
    .name = "slay",
    .usage = "SOMEONE",
    .summary = N_("Kill a mobile, or a player of a lower role, outright. It leaves a corpse, and "
                  "earns nothing."),
    .run = slay,
    .role = ROLE_ADMIN,
    .target = SCOPE_BEINGS,
    .in_full = true,
};
