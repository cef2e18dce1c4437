"""Sets melee under the SMAUG family's data against a model of SMAUG's own arithmetic.

Run it by hand, after `make`. Each character has mastered their passive skills as far as their
class allows, and has half of their slots filled. Mobiles have no special attacks.
"""

import json
import random
import re
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).resolve().parents[2]
MODELLED = 10000
PLAYED = 2000
ROUND_SECONDS = 3
LONGEST_MINUTES = 15
TOLERANCE = 15

SKILLS = ("second_attack", "third_attack", "fourth_attack", "fifth_attack")
SKILLS += ("dodge", "parry", "tumble", "enhanced_damage")
# By ability, from 13 to 20.
STRENGTH_HIT = (0, 0, 1, 1, 2, 2, 3, 3)
STRENGTH_DAMAGE = (0, 1, 1, 2, 3, 4, 5, 6)
DEXTERITY_ARMOUR = (0, 0, -10, -15, -20, -30, -40, -50)
CONSTITUTION_HP = (0, 0, 1, 2, 2, 3, 3, 4)


class PlayerClass(NamedTuple):
    thac0_at_32: int
    hp_gain: tuple[int, int]
    opens: tuple[int, ...]  # the level for each of SKILLS; 0 for never
    limits: tuple[int, ...]  # and the most that it can be learnt to


CALLINGS = {
    "warrior": PlayerClass(
        6, (11, 15), (5, 23, 32, 42, 19, 1, 0, 1), (95, 95, 90, 85, 70, 85, 0, 95)
    ),
    "thief": PlayerClass(8, (8, 13), (10, 33, 47, 0, 1, 0, 46, 44), (90, 70, 30, 0, 95, 0, 95, 55)),
    "mage": PlayerClass(10, (6, 8), (10, 30, 0, 0, 30, 0, 0, 44), (45, 30, 0, 0, 30, 0, 0, 30)),
    "cleric": PlayerClass(12, (7, 10), (15, 0, 0, 0, 25, 0, 0, 0), (50, 0, 0, 0, 50, 0, 0, 0)),
    "ranger": PlayerClass(
        6, (11, 15), (23, 30, 40, 0, 24, 23, 0, 30), (90, 90, 70, 0, 85, 90, 0, 75)
    ),
    "paladin": PlayerClass(
        6, (12, 15), (10, 20, 37, 50, 12, 1, 0, 1), (90, 90, 75, 49, 75, 90, 0, 90)
    ),
    "druid": PlayerClass(7, (9, 14), (15, 30, 45, 0, 0, 40, 0, 7), (95, 90, 65, 0, 0, 95, 0, 80)),
}


class Hero(NamedTuple):
    calling: str
    level: int
    abilities: tuple[int, int, int]  # strength, dexterity and constitution
    weapon: tuple[int, int]  # the least and the most
    armour: int  # what gear takes off the armour class
    bonus: int  # what it adds to hitroll and to damroll

    def learnt(self, skill: str) -> int:
        calling, place = CALLINGS[self.calling], SKILLS.index(skill)
        return calling.limits[place] if 0 < calling.opens[place] <= self.level else 0


class Mobile(NamedTuple):
    level: int
    thac0: int
    armour_class: int
    hit_dice: tuple[int, int, int]
    damage_dice: tuple[int, int, int]
    attacks: int = 0
    defences: tuple[str, ...] = ()


DODGE, BOTH = ("dodge",), ("dodge", "parry")
PAIRS = [
    (Hero("warrior", 1, (16, 13, 13), (2, 6), 15, 0), Mobile(2, 19, 2, (2, 8, 2), (1, 6, 0), 1)),
    (Hero("mage", 3, (13, 13, 13), (2, 6), 20, 0), Mobile(3, 17, 6, (1, 4, 26), (1, 8, 0))),
    (Hero("thief", 4, (13, 16, 13), (2, 8), 25, 0), Mobile(4, 17, 6, (1, 1, 49), (1, 8, 0), 1)),
    (Hero("cleric", 5, (14, 13, 14), (3, 9), 30, 1), Mobile(5, 16, 5, (1, 1, 60), (1, 6, 1))),
    (Hero("warrior", 6, (17, 13, 15), (3, 9), 35, 1), Mobile(8, 13, 3, (8, 8, 80), (2, 6, 2), 1)),
    (Hero("ranger", 8, (16, 14, 14), (3, 12), 40, 1), Mobile(9, 10, 2, (9, 9, 99), (3, 4, 1))),
    (Hero("mage", 10, (13, 14, 14), (3, 12), 50, 1), Mobile(10, 16, 5, (5, 10, 100), (1, 8, 0), 1)),
    (Hero("thief", 12, (14, 17, 14), (4, 12), 60, 2), Mobile(13, 8, 5, (13, 13, 130), (1, 10, 6))),
    (Hero("druid", 14, (15, 14, 15), (4, 14), 70, 2), Mobile(16, 5, 1, (4, 20, 300), (3, 7, 5))),
    (Hero("cleric", 16, (15, 14, 15), (5, 15), 80, 2), Mobile(14, 7, 0, (3, 5, 260), (2, 8, 3))),
    (
        Hero("paladin", 18, (17, 14, 16), (5, 16), 90, 3),
        Mobile(20, 1, -5, (20, 20, 200), (3, 6, 12), 1, DODGE),
    ),
    (
        Hero("warrior", 21, (18, 15, 16), (6, 18), 100, 4),
        Mobile(22, -2, 0, (10, 10, 500), (8, 2, 6), 3, DODGE),
    ),
    (Hero("thief", 25, (15, 18, 15), (6, 20), 120, 5), Mobile(24, 0, -1, (24, 24, 240), (5, 5, 5))),
    (
        Hero("ranger", 30, (18, 16, 16), (8, 24), 140, 6),
        Mobile(28, -3, -6, (28, 28, 280), (3, 5, 25), 3, DODGE),
    ),
    (Hero("mage", 33, (14, 16, 15), (8, 24), 150, 6), Mobile(25, 0, -7, (25, 25, 250), (2, 6, 5))),
    (
        Hero("warrior", 35, (19, 16, 17), (10, 28), 170, 8),
        Mobile(33, -10, -10, (500, 2, 2500), (3, 4, 12), 3),
    ),
    (
        Hero("druid", 40, (17, 16, 17), (10, 30), 190, 9),
        Mobile(37, 17, -75, (10, 30, 1500), (5, 4, 12), 0, BOTH),
    ),
    (
        Hero("paladin", 44, (19, 17, 17), (12, 32), 210, 10),
        Mobile(44, 0, -300, (5000, 0, 1), (3, 4, 15)),
    ),
    (
        Hero("thief", 48, (17, 20, 17), (12, 34), 230, 12),
        Mobile(45, 0, -250, (7000, 0, 1000), (2, 5, 4)),
    ),
    (
        Hero("warrior", 50, (20, 18, 18), (14, 38), 250, 15),
        Mobile(50, 0, -200, (10000, 0, 1), (4, 6, 8), 0, DODGE),
    ),
]


def between(least: int, most: int) -> int:
    return least + int(random.random() * max(1, most - least + 1))


def lands(thac0: int, armour_class: int, proficiency: int = 0) -> bool:
    roll = between(0, 19)
    needed = thac0 - max(-19, int(armour_class / 10)) - proficiency
    return roll == 19 or (roll > 0 and roll >= needed)


def is_avoided(chances: list[int]) -> bool:
    """A clear head is worth 10 points on each."""
    return any(between(1, 100) <= chance + 10 for chance in chances)


def taken(damage: int, level: int, armoured: float) -> int:
    """A heavy blow falls on one slot, and is softened if something is worn there."""
    damage = min(max(1, damage), level * 40)
    return damage if damage <= 10 else damage + (-5 if random.random() < armoured else 5)


def model_fight(hero: Hero, mobile: Mobile) -> tuple[bool, int]:
    """Whether the hero wins, and after how many rounds it is over."""
    calling = CALLINGS[hero.calling]
    strength, dexterity, constitution = (ability - 13 for ability in hero.abilities)
    hp = 20 + sum(
        between(*calling.hp_gain) + CONSTITUTION_HP[constitution] for _ in range(hero.level - 1)
    )
    level = max(1, mobile.level + random.choice((-1, 0, 0, 1)))
    foe_hp = mobile.hit_dice[0] * between(1, mobile.hit_dice[1]) + mobile.hit_dice[2]
    proficiency = 4 if hero.level > 5 else 0
    thac0 = 18 + int(hero.level * (calling.thac0_at_32 - 18) / 32)
    thac0 -= hero.bonus + STRENGTH_HIT[strength] + 2
    damroll = hero.bonus + STRENGTH_DAMAGE[strength] + proficiency // 4
    enhanced = hero.learnt("enhanced_damage")
    armour_class = 100 - hero.armour + DEXTERITY_ARMOUR[dexterity]
    foe_thac0 = mobile.thac0 + int(level * -mobile.thac0 / 32) - 2
    lead = hero.level - level
    guards = [hero.learnt(skill) // 2 + lead for skill in BOTH]
    if hero.learnt("tumble"):
        guards.append(hero.learnt("tumble") // 4 + dexterity + lead)
    foe_guards = [min(60, 2 * level) - lead for _ in mobile.defences]
    extras = [int(hero.learnt(skill) / share) for skill, share in zip(SKILLS, (1.5, 2, 3, 4))]
    foe_extras = [101] * mobile.attacks or [level] * 4 + [level // 2]
    count, sides, plus = mobile.damage_dice
    rounds = 0
    while True:
        # The command that starts the fight is a round for the hero alone.
        for _ in range(1 + sum(between(1, 100) < chance for chance in extras)):
            if lands(thac0, mobile.armour_class, proficiency) and not is_avoided(foe_guards):
                damage = between(*hero.weapon) + damroll
                foe_hp -= taken(damage + damage * enhanced // 120, hero.level, 0)
        if foe_hp <= 0:
            return True, rounds
        if rounds > 0:
            for _ in range(1 + sum(between(1, 100) < chance for chance in foe_extras)):
                if lands(foe_thac0, armour_class) and not is_avoided(guards):
                    hp -= taken(between(count, count * sides) + 2 * plus, level, 0.5)
            if hp <= 0:
                return False, rounds
        rounds += 1


def definitions(hero: Hero, mobile: Mobile) -> dict[str, Any]:
    """The pair as the importer would write it. An unarmed mobile's bonus counts twice."""
    count, sides, plus = mobile.damage_dice
    stats = dict.fromkeys(("str", "int", "wis", "dex", "con"), 13) | {
        "health": mobile.hit_dice[2],
        "hitroll": 20 - mobile.thac0 - int(mobile.level * -mobile.thac0 / 32),
        "damroll": 2 * plus,
        "physical_defence": 100 - mobile.armour_class,
        "speed": 100 * (1 + mobile.attacks),
    }
    foe = {"name": "a foe", "level": mobile.level, "stats": stats, "experience": "0"}
    foe |= {"attack": f"{count}d{sides}", "skills": list(mobile.defences)}
    foe["hit_dice"] = f"{mobile.hit_dice[0]} * random(1, {max(1, mobile.hit_dice[1])})"
    bonuses = {"physical_defence": hero.armour, "hitroll": hero.bonus, "damroll": hero.bonus}
    weapon = {"name": "a sword", "worn": ["wielded"], "attack": "random(%d, %d)" % hero.weapon}
    # With `min_held`, it stays out of the corpse.
    weapon |= {"stats": {stat: str(bonus) for stat, bonus in bonuses.items()}, "min_held": 1}
    return {"mobiles": {"foe": foe}, "items": {"sword": weapon}}


def play(hero: Hero, mobile: Mobile) -> tuple[float, float]:
    """The percentage of wins and the mean rounds, in the server."""
    tally = (
        "area:set('wins', (area:get('wins') or 0) + (target.kind == 'mobile' and 1 or 0)) "
        "area:set('fights', (area:get('fights') or 0) + 1) "
        "area:set('seconds', (area:get('seconds') or 0) + now - area:get('began')) "
        "if item and target.kind == 'mobile' then item:destroy() end"
    )
    area = {"area": "ring", "name": "The Ring", "trusted": True, **definitions(hero, mobile)}
    area["rooms"] = {"ring": {"name": "The Ring", "programs": {"death": tally}}}
    abilities = zip(("str", "dex", "con"), hero.abilities)
    lines = [f"set data={ROOT}/tests/worlds/smaug_data", "set areas=areas", "join Ana owner"]
    lines += [f"Ana> set ana class {hero.calling}", f"Ana> set ana level {hero.level}"]
    lines += ["Ana> load item sword"]
    lines += [f"Ana> eval actor:adjust('{name}', {to} - actor.{name})" for name, to in abilities]
    lines += [f"Ana> set ana skill {skill} on" for skill in SKILLS if hero.learnt(skill)]
    lines += [
        "Ana> eval area:set('began', now) if room:find('foe') then room:find('foe'):destroy() end",
        "Ana> wield sword;restore ana;load mobile foe;kill foe",
        f"wait {LONGEST_MINUTES}m",
    ] * PLAYED
    lines += [
        "Ana> eval print('tally ' .. area:get('fights') .. ' ' .. area:get('wins')"
        " .. ' ' .. area:get('seconds'))",
        "< a mismatch, so that the tally is printed",
    ]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "areas").mkdir()
        (folder / "areas/ring.json").write_text(json.dumps(area))
        (folder / "ring.txt").write_text("\n".join(lines) + "\n")
        command = [ROOT / "build/mudkiln", "replay", folder / "ring.txt"]
        run = subprocess.run(command, capture_output=True, text=True, check=False)
    found = re.search(rf"tally {PLAYED} (\d+) (\d+)", run.stdout + run.stderr)
    if not found:
        raise SystemExit(f"Not every fight of {hero} ended:\n{run.stdout}{run.stderr}")
    return 100 * int(found[1]) / PLAYED, int(found[2]) / PLAYED / ROUND_SECONDS


def main() -> None:
    random.seed(1)
    print(f"{'':22}{'wins, %':^21}{'rounds':^22}")
    print(f"{'character':14}{'mobile':>7}" + f"{'model':>8}{'played':>7}{'gap':>6}" * 2)
    within = 0
    with ThreadPoolExecutor(1) as pool:
        for (hero, mobile), (wins, rounds) in zip(PAIRS, pool.map(play, *zip(*PAIRS))):
            fights = [model_fight(hero, mobile) for _ in range(MODELLED)]
            model_wins = 100 * sum(won for won, _ in fights) / MODELLED
            model_rounds = sum(length for _, length in fights) / MODELLED
            gaps = wins - model_wins, 100 * (rounds / model_rounds - 1)
            missed = max(map(abs, gaps)) > TOLERANCE
            within += not missed
            print(
                f"{hero.calling:10}{hero.level:4}{mobile.level:7}"
                f"{model_wins:8.0f}{wins:7.0f}{gaps[0]:+6.0f}"
                f"{model_rounds:8.1f}{rounds:7.1f}{gaps[1]:+5.0f}%"
                f"{'  off target' if missed else ''}"
            )
    print(f"{within} of {len(PAIRS)} are within {TOLERANCE} on both.")


if __name__ == "__main__":
    main()
