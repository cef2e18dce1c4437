"""Compares melee under data/families/circle with a model of tbaMUD's own rules.

Run it by hand: python3 tests/bench/balance_circle.py

Whoever is at 0 hit points is out of the fight, but dies only at -11. The model's rounds are given
both ways, and the target is set against those to the death.
"""

import argparse
import json
import random
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
ROUND_SECONDS = 2
TICK_SECONDS = 75
DEAD = -11
TOLERANCE = 15


@dataclass(frozen=True)
class PlayerClass:
    abilities: tuple[int, int, int, int, int]  # str, int, wis, dex, con: the mean rolls
    hit_die: tuple[int, int]
    regeneration: int  # at the age of 17


CALLINGS = {
    "magic_user": PlayerClass((12, 16, 14, 13, 10), (3, 8), 6),
    "cleric": PlayerClass((13, 14, 16, 12, 10), (5, 10), 6),
    "thief": PlayerClass((14, 12, 10, 16, 13), (7, 13), 13),
    "warrior": PlayerClass((16, 10, 12, 14, 13), (10, 15), 13),
}
STRENGTH = {16: (0, 1), 17: (1, 1), 18: (1, 2)}  # to hit and to damage; 8 to 15 give nothing
DEXTERITY = {15: -1, 16: -2, 17: -3, 18: -4}  # to armour class; 7 to 14 give nothing

# The commonest line of each level in the stock world: THAC0, armour class, hit and damage dice.
MOBILES = {
    1: "20 9 0d0+10 1d2+0",
    5: "19 7 1d1+50 1d2+0",
    6: "18 6 1d1+60 1d2+1",
    11: "17 3 2d2+110 1d2+1",
    12: "16 2 2d2+120 2d2+2",
    16: "15 0 3d3+160 2d2+2",
    17: "15 0 3d3+170 2d2+2",
    18: "14 0 3d3+180 3d3+3",
    23: "13 -3 4d4+230 3d3+3",
    24: "12 -4 4d4+240 4d4+4",
    27: "11 -6 5d5+270 4d4+4",
    29: "11 -7 5d5+290 4d4+4",
    31: "10 -8 6d6+310 5d5+5",
    34: "9 -10 6d6+340 5d5+5",
}


@dataclass(frozen=True)
class Pair:
    calling: str
    level: int
    weapon: str  # its dice, and its bonus to damage
    hitroll: int  # from gear
    armour: int  # what all the gear takes off an armour class of 100
    foe: int  # the mobile's level


PAIRS = [
    Pair("magic_user", 1, "1d4+0", 0, 10, 1),
    Pair("warrior", 1, "1d6+0", 0, 20, 5),
    Pair("cleric", 2, "1d6+0", 0, 20, 5),
    Pair("thief", 3, "1d6+0", 0, 20, 6),
    Pair("magic_user", 5, "1d6+0", 0, 20, 6),
    Pair("warrior", 5, "1d8+0", 0, 40, 11),
    Pair("cleric", 7, "2d4+0", 0, 40, 11),
    Pair("thief", 9, "2d4+0", 1, 40, 12),
    Pair("magic_user", 10, "2d4+1", 1, 40, 11),
    Pair("warrior", 10, "2d5+1", 1, 60, 16),
    Pair("cleric", 13, "2d5+1", 1, 70, 17),
    Pair("thief", 15, "2d5+2", 2, 70, 18),
    Pair("warrior", 15, "3d4+2", 2, 80, 23),
    Pair("magic_user", 18, "2d6+2", 2, 70, 17),
    Pair("cleric", 20, "3d4+2", 2, 100, 23),
    Pair("warrior", 20, "3d5+3", 3, 100, 29),
    Pair("thief", 24, "3d5+3", 4, 100, 27),
    Pair("magic_user", 27, "3d4+4", 4, 110, 24),
    Pair("cleric", 30, "3d5+4", 4, 120, 31),
    Pair("warrior", 30, "4d5+5", 5, 130, 34),
]


def dice(text: str) -> tuple[int, int, int]:
    count, sides, bonus = map(int, re.split("[d+]", text))
    return count, sides, bonus


def roll(rng: random.Random, count: int, sides: int, bonus: int) -> int:
    return sum(rng.randint(1, sides) for _ in range(count)) + bonus


@dataclass
class Fighter:
    thac0: int
    armour_class: int
    damage: tuple[int, int, int]
    dex: int
    regeneration: int
    hp: int


def class_thac0(calling: str, level: int) -> int:
    if calling == "warrior":
        return max(1, 21 - level if level <= 7 else 22 - level)
    every, step = {"magic_user": (3, 1), "cleric": (3, 2), "thief": (2, 1)}[calling]
    return 20 - (level - 1) // every * step


def wits(*abilities: int) -> int:
    return sum(int((ability - 13) / 1.5) for ability in abilities)


def model_character(rng: random.Random, pair: Pair) -> Fighter:
    calling = CALLINGS[pair.calling]
    strength, intelligence, wisdom, dex, _ = calling.abilities
    to_hit, to_damage = STRENGTH.get(strength, (0, 0))
    count, sides, bonus = dice(pair.weapon)
    return Fighter(
        class_thac0(pair.calling, pair.level) - to_hit - pair.hitroll - wits(intelligence, wisdom),
        max(-100, 100 - pair.armour + 10 * DEXTERITY.get(dex, 0)),
        (count, sides, bonus + to_damage),
        dex,
        calling.regeneration,
        10 + sum(rng.randint(*calling.hit_die) for _ in range(pair.level)),
    )


def model_mobile(rng: random.Random, level: int) -> Fighter:
    thac0, armour, hp, damage = MOBILES[level].split()
    return Fighter(
        int(thac0) - wits(11, 11), int(armour) * 10, dice(damage), 11, level, roll(rng, *dice(hp))
    )


def strike(rng: random.Random, attacker: Fighter, victim: Fighter) -> None:
    if attacker.hp <= 0 or victim.hp <= DEAD:
        return
    die = rng.randint(1, 20)
    needed = attacker.thac0 - int(victim.armour_class / 10)
    if victim.hp <= 0 or die == 20 or (die > 1 and die >= needed):
        factor = 1 if victim.hp > 0 else 2 if victim.hp > -6 else 3
        victim.hp -= min(100, max(1, roll(rng, *attacker.damage) * factor))


def model_fight(rng: random.Random, pair: Pair) -> tuple[bool, int, int]:
    """Returns whether the character wins, and the rounds until one side falls and dies."""
    both = character, mobile = model_character(rng, pair), model_mobile(rng, pair.foe)
    whole = [fighter.hp for fighter in both]
    # The nimbler has a blow at once, and the other goes first in each round.
    nimbler = character.dex + rng.random() - 0.5 > mobile.dex
    opener, other = (character, mobile) if nimbler else (mobile, character)
    strike(rng, opener, other)
    clock, rounds, standing = rng.randrange(TICK_SECONDS), 0, 0
    while min(character.hp, mobile.hp) > DEAD:
        rounds += 1
        standing += min(character.hp, mobile.hp) > 0
        clock += ROUND_SECONDS
        if clock >= TICK_SECONDS:
            clock -= TICK_SECONDS
            for fighter, most in zip(both, whole):
                if fighter.hp > -3:
                    fighter.hp = min(most, fighter.hp + fighter.regeneration)
        strike(rng, other, opener)
        strike(rng, opener, other)
    return mobile.hp <= DEAD, standing, rounds


def definitions(pair: Pair) -> tuple[dict[str, Any], dict[str, Any], dict[str, Any]]:
    """Returns the pair's mobile, weapon and armour, as the importer writes them."""
    thac0, armour, hp, damage = MOBILES[pair.foe].split()
    hit_dice, hit_sides, hit_bonus = dice(hp)
    stats = dict.fromkeys(("str", "int", "wis", "dex", "con"), 11) | {
        "health": hit_bonus,
        "physical_defence": 100 - int(armour) * 10,
        "hitroll": 20 - int(thac0),
        "damroll": dice(damage)[2],
    }
    attack = damage.split("+")[0]
    weapon, damroll = pair.weapon.split("+")
    foe = {"name": "a foe", "level": pair.foe, "stats": stats, "attack": attack, "experience": "0"}
    foe["hit_dice"] = f"{hit_dice}d{hit_sides}" if hit_dice else "0"
    # With `min_held`, the gear stays with a character who dies.
    return (
        foe,
        {
            "name": "a weapon",
            "worn": ["wielded"],
            "min_held": 1,
            "attack": weapon,
            "stats": {"hitroll": str(pair.hitroll), "damroll": damroll},
        },
        {
            "name": "a suit",
            "worn": ["body"],
            "min_held": 1,
            "stats": {"physical_defence": str(pair.armour)},
        },
    )


# Each room has one character, and starts their next fight when the last is over.
BOUT = """
local player = game:player('%(name)s')
if not player or not area:get('begun') or self:get('began') then return end
if (self:get('fights') or 0) >= %(fights)d then return end
for _, thing in ipairs(self:contents()) do
  if thing.kind ~= 'player' then thing:destroy() end
end
if player.room ~= self then player:move(self) end
player:adjust('experience', -player.experience)
player:adjust('hp', player.max_hp)
player:adjust('hunger', -100)
player:adjust('thirst', -100)
self:spawn('mobile', 'foe%(number)d')
self:set('began', now)
player:act('kill foe')
"""
TALLY = """
local function add(name, amount) self:set(name, (self:get(name) or 0) + amount) end
add('fights', 1)
add('wins', target.kind == 'mobile' and 1 or 0)
add('rounds', math.ceil((now - self:get('began')) / 2))
self:set('began', nil)
"""
REPORT = (
    "eval for i = 0, %d do local r = game:room('ring' .. i) "
    "print('tally', r:get('fights'), r:get('wins'), r:get('rounds')) end"
)


def play(fights: int, seed: int) -> list[tuple[float, float]]:
    """Returns each pair's percentage of wins and mean rounds, in the server."""
    rooms: dict[str, Any] = {"lobby": {"name": "The Lobby"}}
    items, mobiles = {}, {}
    lines = ["set data=data", "set areas=areas", "set start_room=pit:lobby", "restart"]
    lines.append("join Judge owner")
    for number, pair in enumerate(PAIRS):
        name = "Fighter" + chr(ord("a") + number)
        mobile, weapon, suit = definitions(pair)
        mobiles[f"foe{number}"] = mobile
        items |= {f"weapon{number}": weapon, f"suit{number}": suit}
        bout = BOUT % {"name": name, "number": number, "fights": fights}
        rooms[f"ring{number}"] = {
            "name": "A Ring",
            "programs": {"timer": {"every": 10, "code": bout}, "death": TALLY},
        }
        lines += [
            f"join {name}",
            f"Judge> set {name} class {pair.calling}",
            f"Judge> set {name} level {pair.level}",
            f"Judge> eval local p = game:player('{name}') p:apply('give', 'weapon{number}') "
            f"p:apply('give', 'suit{number}') p:move(game:room('ring{number}'))",
            f"{name}> wield weapon;wear suit",
            "< You wield",
            "< You wear",
        ]
    # A timer runs only with a player near, so the dead are sent back to their rings.
    back = "if target.kind == 'player' then target:move(self) end"
    area = {"area": "pit", "name": "The Pit", "trusted": True, "programs": {"death": back}}
    area |= {"rooms": rooms, "items": items, "mobiles": mobiles}
    lines += ["Judge> eval area:set('begun', true)"] + ["wait 200s"] * fights
    lines += [
        "Judge> " + REPORT % (len(PAIRS) - 1),
        "< a mismatch, so that the tallies are printed",
    ]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "data").symlink_to(ROOT / "tests/worlds/circle_data")
        (folder / "areas").mkdir()
        (folder / "areas/pit.json").write_text(json.dumps(area))
        (folder / "bouts.txt").write_text("\n".join(lines) + "\n")
        command = [ROOT / "build/mudkiln", "replay", "--seed", str(seed), folder / "bouts.txt"]
        output = subprocess.run(
            command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False
        ).stdout
    tallies = [tuple(map(int, m)) for m in re.findall(r"'tally', (\d+), (\d+), (\d+)", output)]
    if [tally[0] for tally in tallies] != [fights] * len(PAIRS):
        sys.exit("The fights were not all played:\n" + output)
    return [(100 * wins / fights, rounds / fights) for _, wins, rounds in tallies]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fights", type=int, default=400, help="for each pair, in the server")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    rng = random.Random(options.seed)
    print(f"{'':19}|      wins, %      |               rounds")
    print("character      foe | model  ours   gap | model  ours    gap | to a fall    gap")
    misses = 0
    for pair, (wins, rounds) in zip(PAIRS, play(options.fights, options.seed)):
        results = [model_fight(rng, pair) for _ in range(2000)]
        won, fall, death = (sum(column) / len(results) for column in zip(*results))
        gaps = wins - 100 * won, 100 * (rounds / death - 1)
        missed = max(map(abs, gaps)) > TOLERANCE
        misses += missed
        print(
            f"{pair.calling:11}{pair.level:2} {pair.foe:4} | {100 * won:5.0f} {wins:5.0f} "
            f"{gaps[0]:+5.0f} | {death:5.1f} {rounds:5.1f} {gaps[1]:+5.0f}% | {fall:9.1f} "
            f"{100 * (rounds / fall - 1):+5.0f}%{'  off target' if missed else ''}"
        )
    print(f"{len(PAIRS) - misses} of {len(PAIRS)} are within the target.")
    return int(misses > 0)


if __name__ == "__main__":
    sys.exit(main())
