"""Bots search for the dearest command that a player can type, in the stock world at its fullest.

Each line is drawn at random, or is a change to the dearest so far of some command.
"""

import json
import random
import re
import time
from concurrent.futures import ThreadPoolExecutor

from rig import cpu_seconds, h, serving

LINES = 30000
SHOWN = 8
LINE_LIMIT = 4096
WORDS = [
    *"all all. 2. 999* 1000 a e s y the in to from for with on me bo new".split(),
    *"buy sell list search".split(),
    *["'", ";", "#1", "100e", "5 bronze", "x" * 200, "é" * 900],
]
# These end the connection, ask a question, or change what later lines mean.
LEFT_OUT = {
    "quit",
    "exit",
    "password",
    "delete",
    "alias",
    "scroll",
    "sleep",
    "note",
    "claim",
    "tutorial",
}


def stock_areas():
    return [json.loads(path.read_text()) for path in sorted((h.ROOT / "areas").glob("*.json"))]


def keys_of(areas, section):
    return [f"{area['area']}:{id}" for area in areas for id in area.get(section, {})]


def furnish(owner, areas):
    """Ana has been everywhere, knows every skill, and stands among 20,000 things of every kind."""
    for room in keys_of(areas, "rooms"):
        owner.ask(f"transfer Ana {room}")
        owner.ask("peace")
    for path in (h.ROOT / "data").glob("*.json"):
        for skill in json.loads(path.read_text()).get("skills", {}):
            owner.ask(f"set Ana skill {skill} on")
    owner.ask("goto kilnford:green")
    owner.ask("transfer all")
    items = keys_of(areas, "items")
    for item in items:
        owner.ask(f"load item {item} {18000 // len(items)}", "You create")
    owner.ask("drop all", "You drop")
    owner.ask("set Ana str 10000")
    owner.ask("grant Ana 100 gold")


def changed(line, words, rolls):
    verb, *rest = line.split(" ")
    choice = rolls.randrange(4)
    if choice == 0 and rest:
        rest[rolls.randrange(len(rest))] = rolls.choice(words)
    elif choice == 1:
        rest *= rolls.choice([2, 4, 50])
    else:
        rest.insert(rolls.randint(0, len(rest)), rolls.choice(words))
    return " ".join([verb, *rest]).encode()[: LINE_LIMIT - 2].decode(errors="ignore")


def commits(owner):
    return int(re.search(r"Commits: (\d+)", owner.ask("health", "Commits: "))[1])


def worst_wait(player, work, line):
    """The longest that a player who never stops typing waits, in milliseconds, during some work."""
    waits = []
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(work, line)
        while not (waits and running.done()):
            began = time.perf_counter()
            player.ask("save", "Everything is saved")
            waits.append(time.perf_counter() - began)
    return max(waits) * 1000


def dearest():
    areas = stock_areas()
    rolls = random.Random(1)
    with serving(*areas, start_room="kilnford:green") as server:
        owner, ana = server.owner("Owner"), server.login("Ana", opening=h.supports("Core"))
        bo = server.login("Bo")
        furnish(owner, areas)
        owner.ask("goto marlbeck:flax_field")
        ana.messages()
        assert int(re.search(r"in memory: (\d+)", owner.ask("health", "in memory: "))[1]) > 18000
        listed = (
            ana.ask("commands", "Commands for").split("\n", 1)[1].split("Type 'help'")[0].split()
        )
        verbs = sorted(set(listed) - LEFT_OUT)
        names = sorted({word for key in keys_of(areas, "items") for word in re.split("[:_]", key)})
        words = WORDS * (len(names) // len(WORDS) * 3) + names
        best = {}

        def cost_of(line):
            """Microseconds of CPU for the line, or for each commit if it has several."""
            earlier = commits(owner)
            before = cpu_seconds(server.process)
            ana.send(line)
            ana.messages()
            used = cpu_seconds(server.process) - before
            return used * 1e6 / max(commits(owner) - earlier, 1)

        for count in range(LINES):
            if count % 50 == 0:
                for line in ("peace", "transfer Ana kilnford:green", "restore Ana"):
                    owner.ask(f"at Ana {line}")
                cost_of("get all")
            verb = rolls.choice(verbs)
            line = changed(best[verb][1] if verb in best and count % 3 else verb, words, rolls)
            cost = cost_of(line)
            if cost > best.get(verb, (0,))[0]:
                best[verb] = max(best.get(verb, (0, verb)), (min(cost, cost_of(line)), line))
        print(f"\nThe dearest of {LINES} lines: CPU, and another player's worst wait")
        for cost, line in sorted(best.values(), reverse=True)[:SHOWN]:
            wait = worst_wait(bo, cost_of, line)
            print(f"{cost / 1000:7.1f} ms {wait:7.1f} ms  {line:.70}")


ALL = [dearest]
