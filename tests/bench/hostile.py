"""One player or builder does their worst under the stock limits, beside 1,000 ordinary players."""

import itertools
import os
import selectors
import sqlite3
import statistics
import threading
import time
from contextlib import closing

from rig import (
    BUILD,
    PLAYERS,
    RUNS,
    cpu_seconds,
    h,
    measure,
    name_of,
    resident_kilobytes,
    seat_players,
    serving,
    spread,
    tree_of_rooms,
)
from scale import MIXED, THRONG, multiply_characters

SECONDS = 10
CORRIDOR = 1000
BUSY = "for i = 1, 90000 do end"
STOCK_LIMITS = ["--set", "commands_per_second=20", "--set", "connections_per_address=20"]


def den():
    """The area that Mal builds, with a room for each misdeed."""
    rooms = {name: {"name": name} for name in ("loops", "clocks", "warren", "heap", "mouth")}
    rooms["field"] = {"name": "field", "programs": {"before_drop": "local _ = item:is('arrow')"}}
    rooms["market"] = {"name": "market", "flags": ["market"]}
    rooms["mouth"]["exits"] = {"down": {"dungeon": "pit"}}
    rooms["large"] = {"name": "large", "description": " ".join(f"w{n}" for n in range(10000))}
    for n in range(CORRIDOR):
        exits = {"east": f"c{(n + 1) % CORRIDOR}", "west": f"c{(n - 1) % CORRIDOR}"}
        rooms[f"c{n}"] = {"name": f"Corridor number {n}", "exits": exits}
    items = {
        "arrow": {"name": "a yew arrow", "weight": 0, "programs": {"drop": "self:set('x', 1)"}},
        "top": {"name": "a top", "weight": 0, "programs": {"drop": "while true do end"}},
        "clock": {"name": "a clock", "programs": {"timer": {"code": BUSY, "every": 1}}},
        "bead": {"name": "a yellow bead", "weight": 0},
        "flask": {"name": "a flask"},
    }
    floors = [{"generator": "rooms", "width": 50, "height": 50}]
    return {
        "area": "den",
        "name": "Den",
        "builders": ["Mal"],
        "rooms": rooms,
        "items": items,
        "mobiles": {"hare": {"name": "a hare"}},
        "dungeons": {"pit": {"name": "the Pit", "floors": floors}},
    }


def address_of(number):
    return f"127.1.{number // 200}.{number % 200 + 1}"


def equip(owner, name, room, item, count):
    owner.ask(f"goto den:{room}")
    owner.ask(f"transfer {name}")
    owner.ask(f"load item den:{item} {count}")
    owner.ask(f"give all {name}", "You give")


def prepare(server):
    """Makes those who will misbehave, and what they need."""
    owner = server.owner("Owner")
    rogues = {name: server.login(name) for name in "Arch Spin Trav Buy Rich Heap Mal".split()}
    owner.ask("role Mal builder")
    owner.ask("set Arch skill brewing on")
    equip(owner, "Arch", "field", "arrow", 1500)
    equip(owner, "Spin", "loops", "top", 900)
    equip(owner, "Heap", "heap", "bead", 10000)
    for _ in range(2):
        equip(owner, "Rich", "market", "bead", 10000)
    rogues["Rich"].ask("save", "Everything is saved")
    rogues["Rich"].ask("market sell bead for 5 gold", "for sale")
    owner.ask("transfer Buy")
    owner.ask("transfer Trav den:c0")
    rogues["Trav"].ask("save", "Everything is saved")
    for _ in range(CORRIDOR // 100):
        rogues["Trav"].ask("run 100e")
    rogues["Trav"].ask("alias go " + ";".join(["travel zz"] * 80))
    for number in range(20):
        owner.ask(f"transfer {name_of(number)} den:heap")
    owner.ask("goto den:c0", "Corridor")


def lengthen_audit(path):
    with closing(sqlite3.connect(path)) as db, db:
        rows = (("audit", "Owner", "den:c0", f"goto c{n}", n) for n in range(500000))
        db.executemany("INSERT INTO reports VALUES (NULL, ?, ?, ?, ?, ?)", rows)


def typing(name, *lines, first=(), last=(), sign=""):
    """Types lines over and over, each once the last is answered. `sign` must be in a reply."""

    def misdeed(server, source, stopping):
        rogue = server.login(name, "connect", source=source)
        replies = [rogue.ask(line) for line in first]
        for count, line in enumerate(itertools.cycle(lines)):
            if stopping.is_set():
                break
            replies.append(rogue.ask(line))
        assert any(sign in reply for reply in replies), replies[-3:]
        for line in last:
            rogue.ask(line)
        return count

    return misdeed


def relogging(server, source, stopping):
    count = 0
    while not stopping.is_set():
        rogue = server.login("Rich", "connect", source=source)
        rogue.send("quit")
        rogue.rest()
        count += 1
    return count


def throwaways(server, source, stopping):
    count = 0
    while not stopping.wait(0.01):
        with closing(h.Client(server.port, source=source)) as rogue:
            rogue.until("name?")
            if "Exits:" in rogue.ask(f"create Z{name_of(count, 4).lower()} {h.PASSWORD}"):
                rogue.ask("hole")
                rogue.ask("down")
        count += 1
    return count


REDIT = ["goto den:warren", "redit"]
MISDEEDS = {
    "`drop all`, `get all.arrow`: 1,500 with programs": typing(
        "Arch", "drop all", "get all.arrow", last=["get all"], sign="1500"
    ),
    "the same: 900 whose program loops": typing("Spin", "drop all", "get all", sign="900"),
    "an alias of 80 `travel`s": typing("Trav", "go", sign="no open way"),
    "`brew y y y ...`, with 1,500 things": typing(
        "Arch", "brew" + " y" * 100, sign="Nothing comes"
    ),
    "`help a a a ...`": typing("Buy", "help" + " a" * 2000, sign="help"),
    "`audit zzzz`, on 500,000 entries": typing("Owner", "audit zzzz", sign="zzzz"),
    "buying from an absent seller with 20,000 things": typing("Buy", "market buy 1", sign="have"),
    "logging in and out with 20,000 things": relogging,
    "10,000 things dropped among 20 others": typing("Heap", "drop all", "get all", sign="10000"),
    "making accounts, and opening dungeons": throwaways,
    "editing one field of a 60 kB room": typing(
        "Mal", "name One", "name Two", first=["goto den:large", "redit"], sign="Saved"
    ),
    "spawning 10,000 mobiles with 100 things each": typing(
        "Mal", "spawns mobile hare count 10000 holds 100*flask", first=REDIT, sign="1010000"
    ),
    "spawning the most that a room may, and purging it": typing(
        "Mal",
        *["spawns mobile hare count 99 holds 100*flask", "look", "look", "undo", "purge"],
        first=REDIT,
        sign="arrives",
    ),
    "a program that gives gems": typing(
        "Mal", "programs speech actor:apply('money', '500 gems')", first=REDIT, sign="admin"
    ),
    "renaming an item, of which 30,000 are stored": typing(
        "Mal", "rename item den:bead pearl", "rename item den:pearl bead", sign="pearl"
    ),
    "`check all`": typing("Mal", "check all", sign="whole game"),
    "a builder's `at ... drop all` and `get all`, of 1,500": typing(
        "Mal",
        "at den:field drop all",
        "at den:field get all",
        first=["load item den:arrow 1500"],
        last=["at den:field drop all"],
        sign="1500",
    ),
    "1,000 timers of 90,000 steps, each second": typing(
        "Mal", "look", first=["goto den:clocks", "load item clock 1000"], sign="clock"
    ),
}


def beside(server, players, misdeed, source):
    """The ordinary players' waits, and how many lines the other had answered."""
    stopping = threading.Event()
    outcome = []

    def run():
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[-1:])
        outcome.append(misdeed(server, source, stopping))

    thread = threading.Thread(target=run)
    thread.start()
    waits = measure(server.process, players, MIXED, SECONDS, 10**6)
    stopping.set()
    thread.join()
    return waits, outcome[0]


def print_row(label, waits, rest):
    print(f"{label:52}{waits.p99 / 1000:6.1f} ms{waits.worst / 1000:7.1f} ms{rest}")


def hostile():
    bench = tree_of_rooms()
    bench["rooms"]["r"]["exits"]["hole"] = "den:mouth"
    with serving(bench, den(), start_room="bench:r") as server:
        seat_players(server)
        prepare(server)
        server.finish()
        lengthen_audit(server.db)
        server.arguments += STOCK_LIMITS
        server.start(BUILD / "mudkiln")
        players = [
            server.login(name_of(n), "connect", source=address_of(n)) for n in range(PLAYERS)
        ]
        quiet = measure(server.process, players, MIXED, SECONDS, 10**6)
        target = max(20000, 3 * quiet.p99)
        print(f"\n{'Beside 1,000 players':52}{'99th':>9}{'worst':>10}{'lines':>7}")
        print_row("nothing", quiet, f"  the target is {target / 1000:.0f} ms")
        for number, (label, misdeed) in enumerate(MISDEEDS.items()):
            waits, lines = beside(server, players, misdeed, f"127.2.0.{number + 1}")
            print_row(label, waits, f"{lines:7}{'' if waits.p99 <= target else '  MISSED'}")
        with closing(sqlite3.connect(f"file:{server.db}?mode=ro", uri=True)) as db:
            query = "SELECT avg(length(packed_before) + length(packed_after)) FROM changes"
            print(f"History for an edit of that room: {db.execute(query).fetchone()[0]:.0f} bytes")


def programs():
    """What a program adds to a command, with 100 of them on things in the room."""
    rooms = {
        id: {"name": id, "exits": {"out": "quiet"}, "spawns": [{"item": id, "count": 100}]}
        for id in ("quiet", "bell")
    }
    items = {"quiet": {"name": "a bell"}, "bell": {"name": "a bell", "programs": {"speech": "--"}}}
    with serving({"area": "a", "name": "A", "rooms": rooms, "items": items}) as server:
        owner = server.owner("Owner")
        costs = []
        for _ in range(RUNS):
            pair = []
            for room in ("bell", "quiet"):
                owner.ask(f"goto {room}")
                pair.append(measure(server.process, [owner], ["say hi"], 1000).cpu)
            costs.append((pair[0] - pair[1]) / 100)
        print(f"\nA run of an empty program: {spread(costs)}; target 20")


def sleepers():
    """What 10,000 programs cost while they wait, each having taken a gift."""
    reward = "item:destroy() local thanks = 'Thanks, ' .. actor.name wait(3600) self:say(thanks)"
    area = {
        "area": "a",
        "name": "A",
        "rooms": {"cell": {"name": "Cell", "spawns": [{"mobile": "hermit"}]}},
        "items": {"pebble": {"name": "a pebble", "weight": 0}},
        "mobiles": {"hermit": {"name": "a hermit", "programs": {"give": reward}}},
    }
    with serving(area) as server:
        owner = server.owner("Owner")

        def idle():
            began = cpu_seconds(server.process)
            time.sleep(5)
            return (cpu_seconds(server.process) - began) * 200

        quiet, before = idle(), resident_kilobytes(server.process)
        began = cpu_seconds(server.process)
        for _ in range(100):
            owner.ask("load item pebble 100")
            owner.ask("give all hermit", "You give")
        each = (cpu_seconds(server.process) - began) * 100
        owner.ask("programs", "10000 programs")
        print(
            f"\n10,000 sleepers: {(resident_kilobytes(server.process) - before) / 10000:.1f} kB "
            f"each (target 20), and {each:.0f} µs for each gift; then {idle():.2f} ms of "
            f"processor time a second, against {quiet:.2f} with none"
        )


def reconnecting():
    """Everyone sends their password at once, and each hash takes its usual time."""
    area = {"area": "a", "name": "A", "rooms": {"hub": {"name": "Hub"}}}
    with serving(area, password_cost="normal") as server:
        server.login("First")
        server.stop()
        multiply_characters(server.db)
        server.arguments += STOCK_LIMITS
        server.start(BUILD / "mudkiln")
        began = time.perf_counter()
        with selectors.DefaultSelector() as selector:
            for number in range(THRONG):
                player = server.connect(source=address_of(number))
                player.send(f"connect {name_of(number, 6)} {h.PASSWORD}\r\nquit")
                selector.register(player.socket, selectors.EVENT_READ, player)
            waits = []
            while selector.get_map():
                for key, _ in selector.select():
                    if not key.data.receive():
                        selector.unregister(key.fileobj)
                        waits += [time.perf_counter() - began] * (b"Exits:" in key.data.heard)
        print(
            f"\n{len(waits)} of {THRONG} who connect at once get in: half within "
            f"{statistics.median(waits):.0f} s, and the last in {max(waits):.0f} s"
        )


ALL = [hostile, programs, sleepers, reconnecting]
