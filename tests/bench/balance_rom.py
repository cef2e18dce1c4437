"""Sets melee under data/families/rom beside a model of ROM 2.4's own, for 20 pairs.

Run by hand, after `make`. A character is a human who carries a shield, has the passive skills of
their class and level, and has those and their weapon at 79 + level percent. The mobiles have the
median dice and armour of their level in ROM's stock world, and no weapon. Nobody uses a technique,
and a character has lost at 0 hit points.
"""

import json
import random
import re
import subprocess
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
MODELLED, PLAYED = 600, 300
# By class: THAC0 at level 32, the range of hit points for a level, and the prime ability.
CLASSES = {
    "mage": (6, 6, 8, "int"),
    "cleric": (2, 7, 10, "wis"),
    "thief": (-4, 8, 13, "dex"),
    "warrior": (-10, 11, 15, "str"),
}
# The level at which each of those classes has a skill.
OPENS = {
    "dodge": (20, 22, 1, 13),
    "parry": (22, 20, 13, 1),
    "shield_block": (1, 1, 1, 1),
    "second_attack": (30, 24, 12, 5),
    "third_attack": (53, 53, 24, 12),
    "enhanced_damage": (45, 30, 25, 1),
}
# By ability, from 11 to 25.
TO_HIT = [0, 0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6]
TO_DAMAGE = [0, 0, 0, 1, 1, 2, 3, 3, 4, 5, 6, 6, 7, 8, 9]
DEX_ARMOUR = [0, 0, 0, 0, -10, -15, -20, -30, -40, -50, -60, -75, -90, -105, -120]
CON_HEALTH = [0, 0, 0, 0, 1, 2, 2, 3, 3, 4, 4, 5, 6, 7, 8]


@dataclass
class Pair:
    calling: str
    level: int
    ability: int  # all five; the prime one is 3 more
    weapon: str
    armour: int  # what all that is worn takes off the armour class
    bonus: int  # the hitroll and damroll of the gear
    mobile: str  # level, hitroll, hit dice, damage dice, armour class in tens, and flags


PAIRS = [
    Pair("warrior", 1, 13, "1d6", 10, 0, "2 0 2d7+21 1d5+0 8"),
    Pair("mage", 2, 13, "1d6", 12, 0, "2 0 2d7+21 1d5+0 8"),
    Pair("thief", 3, 13, "1d6", 15, 0, "3 0 2d6+35 1d6+0 7 dodge"),
    Pair("cleric", 5, 14, "1d10", 35, 0, "6 0 2d7+71 1d7+1 4"),
    Pair("warrior", 6, 14, "1d10", 40, 1, "10 0 2d7+121 2d4+2 1 warrior parry"),
    Pair("thief", 8, 15, "1d10", 45, 1, "10 0 2d7+121 2d4+2 1 thief dodge"),
    Pair("mage", 10, 15, "3d4", 65, 1, "9 0 2d6+110 1d8+2 2"),
    Pair("warrior", 12, 16, "3d4", 70, 2, "17 0 3d9+258 3d4+4 -3 warrior parry"),
    Pair("cleric", 15, 16, "3d5", 90, 3, "13 0 2d10+170 2d5+3 -1 fast"),
    Pair("thief", 18, 17, "3d5", 95, 4, "22 0 5d10+400 2d8+6 -5 warrior dodge"),
    Pair("warrior", 20, 18, "4d5", 110, 5, "26 0 5d10+600 3d7+7 -7 warrior parry dodge"),
    Pair("mage", 23, 18, "4d5", 115, 5, "26 0 5d10+600 3d7+7 -7 mage"),
    Pair("cleric", 25, 18, "4d6", 130, 6, "28 0 6d12+703 5d4+8 -8 thief dodge"),
    Pair("thief", 28, 18, "4d6", 135, 8, "30 0 6d12+853 4d6+8 -9 warrior fast parry"),
    Pair("warrior", 30, 18, "5d5", 150, 10, "34 0 10d10+1200 4d7+10 -11 warrior sanctuary"),
    Pair("cleric", 35, 18, "7d4", 170, 12, "38 0 10d10+1600 5d6+12 -13 warrior parry"),
    Pair("thief", 40, 18, "4d10", 200, 15, "40 0 15d10+1850 4d8+13 -13 thief dodge fast"),
    Pair("mage", 45, 18, "5d8", 210, 16, "41 0 25d10+2000 4d8+14 -14 warrior parry"),
    Pair("warrior", 45, 18, "5d8", 210, 20, "45 0 25d10+3000 8d4+16 -15 warrior dodge"),
    Pair("warrior", 51, 18, "4d11", 240, 25, "48 0 25d10+3750 6d6+18 -18 warrior fast parry"),
]


@dataclass
class Fighter:
    player: bool
    level: int
    hp: int
    thac0: int
    hitroll: int
    damroll: int
    armour: int
    dice: list[int]
    weapon_skill: int
    skills: dict[str, int]
    flags: list[str] = field(default_factory=list)


def numbers(dice: str) -> list[int]:
    return [int(number) for number in re.split("[d+]", dice)]


def roll(count: int, sides: int, bonus: int = 0) -> int:
    return bonus + sum(random.randint(1, sides) for _ in range(count))


def percent() -> int:
    return random.randint(1, 100)


def thac0_at(level: int, at_32: int) -> int:
    thac0 = 20 - level * (20 - at_32) // 32
    thac0 = int(thac0 / 2) if thac0 < 0 else thac0
    return -5 + int((thac0 + 5) / 2) if thac0 < -5 else thac0


def proficiency(pair: Pair) -> int:
    return min(100, 79 + pair.level)


def passives(pair: Pair) -> list[str]:
    column = list(CLASSES).index(pair.calling)
    return [skill for skill, levels in OPENS.items() if pair.level >= levels[column]]


def character(pair: Pair) -> Fighter:
    at_32, least, most, prime = CLASSES[pair.calling]
    strength, dex = (pair.ability + 3 * (prime == name) - 11 for name in ("str", "dex"))
    gains = (
        CON_HEALTH[pair.ability - 11] + random.randint(least, most) for _ in range(1, pair.level)
    )
    return Fighter(
        True,
        pair.level,
        20 + sum(gain * 9 // 10 for gain in gains),
        thac0_at(pair.level, at_32),
        pair.bonus + TO_HIT[strength],
        pair.bonus + TO_DAMAGE[strength],
        100 - pair.armour + DEX_ARMOUR[dex],
        numbers(pair.weapon),
        20 + proficiency(pair),
        dict.fromkeys(passives(pair), proficiency(pair)),
    )


def abilities(level: int, flags: list[str]) -> dict[str, int]:
    base = 11 + level // 4
    strength = 3 * ("warrior" in flags) - ("mage" in flags)
    dex = 3 * ("thief" in flags) + ("mage" in flags) + 2 * ("fast" in flags)
    return {"str": min(25, base + strength), "dex": min(25, base + dex)}


def mobile_thac0(level: int, flags: list[str]) -> int:
    return thac0_at(level, next((CLASSES[flag][0] for flag in flags if flag in CLASSES), -4))


def mobile_skills(level: int, flags: list[str]) -> dict[str, int]:
    skills = {name: 2 * level for name in ("dodge", "parry") if name in flags}
    if "warrior" in flags or "thief" in flags:
        skills["second_attack"] = 10 + 3 * level
    if "warrior" in flags:
        skills["third_attack"] = 4 * level - 40
    return {name: max(0, min(100, skill)) for name, skill in skills.items()}


def mobile(pair: Pair) -> Fighter:
    first, hitroll, hit_dice, damage, armour, *flags = pair.mobile.split()
    level = int(first)
    own = abilities(level, flags)
    return Fighter(
        False,
        level,
        roll(*numbers(hit_dice)),
        mobile_thac0(level, flags),
        int(hitroll) + TO_HIT[own["str"] - 11],
        numbers(damage)[2] + TO_DAMAGE[own["str"] - 11],
        int(armour) * 10 + DEX_ARMOUR[own["dex"] - 11],
        numbers(damage)[:2],
        20 + min(100, 40 + 2 * level),
        mobile_skills(level, flags),
        flags,
    )


def is_turned_aside(attacker: Fighter, target: Fighter) -> bool:
    chances = [
        target.skills.get("parry", 0) // (2 if target.player else 4),
        target.skills.get("dodge", 0) // 2,
    ]
    if target.player:
        chances.append(target.skills["shield_block"] // 5 + 3)
    return any(percent() < chance + target.level - attacker.level for chance in chances)


def strike(attacker: Fighter, target: Fighter) -> None:
    skill = attacker.weapon_skill
    thac0 = attacker.thac0 - attacker.hitroll * skill // 100 + int((100 - skill) / 20)
    armour = int(target.armour / 10)
    armour = int((armour + 15) / 5) - 15 if armour < -15 else armour
    die = random.randrange(20)
    if die == 0 or (die != 19 and die < thac0 - armour) or is_turned_aside(attacker, target):
        return
    damage = roll(*attacker.dice) * (skill if attacker.player else 100) // 100
    luck = percent()
    if luck <= attacker.skills.get("enhanced_damage", 0):
        damage += 2 * (damage * luck // 300)
    damage = max(1, damage + attacker.damroll * min(100, skill) // 100)
    for knee in (35, 80):
        damage = min(damage, (damage - knee) // 2 + knee)
    target.hp -= max(1, damage // 2) if "sanctuary" in target.flags else damage


def take_turn(attacker: Fighter, target: Fighter) -> None:
    blows = 1 + ("fast" in attacker.flags)
    blows += percent() < attacker.skills.get("second_attack", 0) // 2
    blows += percent() < attacker.skills.get("third_attack", 0) // 4
    for _ in range(blows if attacker.hp > 0 else 0):
        strike(attacker, target)


def model(pair: Pair) -> tuple[float, float]:
    """Returns the percentage of fights won, and their mean rounds after the opening blows."""
    wins = rounds = 0
    for _ in range(MODELLED):
        hero, foe = character(pair), mobile(pair)
        take_turn(hero, foe)
        while hero.hp > 0 and foe.hp > 0:
            rounds += 1
            take_turn(foe, hero)
            take_turn(hero, foe)
        wins += hero.hp > 0
    return 100 * wins / MODELLED, rounds / MODELLED


def definitions(pair: Pair) -> tuple[dict[str, Any], dict[str, Any], dict[str, Any]]:
    """Returns the mobile, the weapon and the armour, as the importer would write them."""
    first, hitroll, hit_dice, damage, armour, *flags = pair.mobile.split()
    level = int(first)
    count, sides, bonus = numbers(hit_dice)
    stats = {
        **abilities(level, flags),
        "health": bonus,
        "hitroll": 20 - mobile_thac0(level, flags) + int(hitroll),
        "damroll": numbers(damage)[2],
        "physical_defence": 100 - 10 * int(armour),
        "speed": 200 if "fast" in flags else 100,
    }
    foe = {
        "name": "a foe",
        "level": level,
        "stats": stats,
        "hit_dice": f"{count}d{sides}",
        "attack": {"damage": damage.split("+")[0], "element": "bash"},
        "skills": list(mobile_skills(level, flags)),
        "resists": [50] if "sanctuary" in flags else [],
    }
    weapon = {
        "name": "a blade",
        "worn": ["wielded"],
        "min_held": 1,  # which keeps it out of a corpse
        "attack": {"damage": pair.weapon, "element": "slash"},
        "stats": {"hitroll": pair.bonus, "damroll": pair.bonus},
    }
    shield = {
        "name": "a shield",
        "worn": ["shield"],
        "min_held": 1,
        "stats": {"physical_defence": pair.armour},
    }
    return foe, weapon, shield


BOUT = """
local n = actor:get('pair')
local ring = game:room('ring' .. n)
for _, thing in ipairs(ring:contents()) do
  if thing.kind ~= 'player' then thing:destroy() end
end
if actor.room ~= ring then actor:move(ring) end
actor:adjust('experience', -actor.experience)
actor:adjust('hp', 100000)
ring:spawn('mobile', 'foe' .. n)
actor:set('began', now)
"""
DEATH = """
local hero = actor.kind == 'player' and actor or target
hero:set('wins', (hero:get('wins') or 0) + (hero == actor and 1 or 0))
hero:set('seconds', (hero:get('seconds') or 0) + now - hero:get('began'))
hero:set('fights', (hero:get('fights') or 0) + 1)
"""
TALLY = """
for _, hero in ipairs(game:players()) do
  if hero:get('pair') then
    local counts = {hero:get('pair'), hero:get('fights'), hero:get('wins'), hero:get('seconds')}
    actor:send('Tally ' .. table.concat(counts, ' '))
  end
end
"""


def arena() -> dict[str, Any]:
    area: dict[str, Any] = {
        "area": "arena",
        "name": "The Arena",
        "trusted": True,
        "programs": {"death": DEATH},
        "commands": {"bout": {"program": BOUT}, "tally": {"program": TALLY}},
        "rooms": {"lobby": {"name": "The Lobby"}},
        "mobiles": {},
        "items": {},
    }
    for n, pair in enumerate(PAIRS):
        area["rooms"][f"ring{n}"] = {"name": "A Ring"}
        foe, weapon, shield = definitions(pair)
        area["mobiles"][f"foe{n}"] = foe
        area["items"] |= {f"blade{n}": weapon, f"shield{n}": shield}
    return area


def transcript() -> list[str]:
    names = [f"Hero{chr(ord('a') + n)}" for n in range(len(PAIRS))]
    lines = ["set data=data", "set areas=areas", "set start_room=arena:lobby", "join Ana owner"]
    for n, (name, pair) in enumerate(zip(names, PAIRS)):
        settings = [f"class {pair.calling}", f"level {pair.level}"]
        settings += [f"{ability} {pair.ability}" for ability in ("str", "dex", "con")]
        settings += [f"skill {skill} {proficiency(pair)}" for skill in passives(pair)]
        lines += [f"join {name}", *(f"Ana> set {name} {setting}" for setting in settings)]
        lines += [
            f"Ana> eval local hero = game:player('{name}') hero:set('pair', {n})"
            f" hero:apply('give', 'blade{n}') hero:apply('give', 'shield{n}')",
            f"{name}> wimpy 0",
        ]
    # Skills must stay as they were set.
    lines += ["Ana> edit rules game", "Ana> practice improves 0", "Ana> done"]
    bout = [f"{name}> bout;wield blade;wear shield;kill foe" for name in names]
    return lines + [*bout, "wait 15m"] * PLAYED + ["Ana> tally", "< a mismatch shows the tallies"]


def play() -> dict[int, tuple[float, float]]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "data").symlink_to(ROOT / "tests/worlds/rom_data")
        (folder / "areas").mkdir()
        (folder / "areas/arena.json").write_text(json.dumps(arena()))
        (folder / "fights.txt").write_text("\n".join(transcript()) + "\n")
        command = [str(ROOT / "build/mudkiln"), "replay", str(folder / "fights.txt")]
        run = subprocess.run(command, capture_output=True, text=True, check=False)
    shown = run.stdout + run.stderr
    results = {
        int(n): (100 * int(wins) / PLAYED, int(seconds) / 3 / PLAYED)
        for n, wins, seconds in re.findall(rf"Tally (\d+) {PLAYED} (\d+) (\d+)", shown)
    }
    if len(results) != len(PAIRS):
        raise SystemExit(f"Not every fight was played out:\n{shown[-2000:]}")
    return results


def main() -> None:
    random.seed(1)
    played = play()
    print(
        f"{'character':11} {'mobile':27} {'won: ROM':>8} ours  gap {'rounds: ROM':>12}  ours  gap"
    )
    for n, pair in enumerate(PAIRS):
        (won, rounds), (our_won, our_rounds) = model(pair), played[n]
        level, *rest = pair.mobile.split()
        print(
            f"{pair.calling:8}{pair.level:3} {level:>2} {' '.join(rest[4:]):24}"
            f" {won:7.0f}% {our_won:3.0f}% {our_won - won:+4.0f}"
            f" {rounds:12.1f} {our_rounds:5.1f} {our_rounds / rounds - 1:+4.0%}"
        )


if __name__ == "__main__":
    main()
