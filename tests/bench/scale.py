"""The server under many players, rooms and stored characters, against the floor and its targets."""

import sqlite3
import statistics
import time
from contextlib import closing

from rig import (
    BUILD,
    CHANGING,
    PLAYERS,
    READING,
    RUNS,
    cpu_seconds,
    floor_for,
    h,
    measure,
    name_of,
    reply_sizes,
    resident_kilobytes,
    seat_players,
    serving,
    tree_of_rooms,
)

THRONG = 10000
STORED = 100000
SLOW_SYNC = 5000  # microseconds
WORKSHOPS, FURNISHINGS = 10000, 20
MIXED = [*READING, "look", CHANGING[0], *READING, "look", CHANGING[1]]


def heading(title, one="server", other="floor"):
    print(f"\n{title:46}{one:>12}{other:>12}{'ratio':>9}{'target':>8}")


def row(label, pairs, target=None, unit="µs"):
    """The medians of some runs, each of which is a pair."""
    one, other = (statistics.median(side) for side in zip(*pairs))
    ratios = sorted(a / b for a, b in pairs)
    ratio = statistics.median(ratios)
    verdict = f"{target:8}{'' if ratio <= target else ' MISSED'}" if target else " " * 8
    reach = f"  ({ratios[0]:.2f} to {ratios[-1]:.2f})" if len(pairs) > 1 else ""
    print(f"{label:46}{one:9.1f} {unit}{other:9.1f} {unit}{ratio:9.2f}{verdict}{reach}")


def beside_floor(server, players, commands, each=300):
    with floor_for(reply_sizes(players[0], commands), len(players)) as (floor, callers):
        for _ in range(RUNS):
            ours = measure(server.process, players, commands, each)
            bare = measure(floor, callers, commands, each)
            assert ours.size == bare.size, f"it sent {ours.size} bytes, and the floor {bare.size}"
            yield ours, bare


def drain(players):
    for player in players:
        player.ask("save", "Everything is saved")


def commands():
    with serving(tree_of_rooms()) as server:
        players = seat_players(server)
        heading("Commands")
        runs = beside_floor(server, players[:1], ["look"], 20000)
        row("1 player, look: median wait", [(a.median, b.median) for a, b in runs], 2)
        for work, target in ((READING, 1.7), (CHANGING, 2.5)):
            runs = beside_floor(server, players, work)
            row(
                f"{PLAYERS} players, {', '.join(work)}: CPU",
                [(a.cpu, b.cpu) for a, b in runs],
                target,
            )
        apart = [measure(server.process, players, ["look"]).cpu for _ in range(RUNS)]
        server.owner("Owner").ask(f"at {name_of(0)} transfer all")
        drain(players)
        together = [measure(server.process, players, ["look"]).cpu for _ in range(RUNS)]
        assert "others are here" in players[-1].ask("look", "Exits")
        heading("A crowd", "one room", "separate")
        row(f"{PLAYERS} players, look: CPU", list(zip(together, apart)), 3)


def steady(process, players):
    return measure(process, players, MIXED, 60, 10**6)


def throng():
    """The floor comes last, as both sets of connections may not fit in one process."""
    with serving(tree_of_rooms(4), max_connections=0) as server:
        sizes = reply_sizes(seat_players(server, THRONG, 4)[0], READING + CHANGING)
        runs = {}
        for durability in ("process", "power"):
            server.finish()
            server.clients.clear()
            server.arguments += ["--set", f"durability={durability}"]
            server.start(BUILD / "mudkiln").login(name_of(0, 4), "connect").close()
            empty = resident_kilobytes(server.process)
            players = [server.login(name_of(number, 4), "connect") for number in range(THRONG)]
            measure(server.process, players, READING, 3)
            each = (resident_kilobytes(server.process) - empty) / THRONG
            runs[durability] = each, steady(server.process, players)
    with floor_for(sizes, THRONG) as (floor, callers):
        bare = steady(floor, callers)
    for durability, (each, ours) in runs.items():
        held = durability == "power"
        heading(f"{THRONG} players for 60 s, durability = {durability}")
        row("median wait", [(ours.median, bare.median)])
        row("99th percentile", [(ours.p99, bare.p99)])
        row("worst wait", [(ours.worst, bare.worst)], held and 1.5)
    each = runs["power"][0]
    print(f"\nMemory for an idle player: {each:.1f} kB; target 8{'' if each <= 8 else ' MISSED'}")


def slow_disk():
    with serving(tree_of_rooms()) as server:
        seat_players(server)
        server.finish()
        server.clients.clear()
        server.environment |= {
            "LD_PRELOAD": str(BUILD / "bench-slow-disk.so"),
            "SYNC_MICROSECONDS": str(SLOW_SYNC),
        }
        server.start(BUILD / "mudkiln")
        players = [server.login(name_of(number), "connect") for number in range(PLAYERS)]
        ours = steady(server.process, players)
    heading(f"{PLAYERS} players for 60 s, on a slow disk", "wait", "a sync")
    row("median", [(ours.median, SLOW_SYNC)])
    row("99th percentile", [(ours.p99, SLOW_SYNC)], 4)
    row("worst", [(ours.worst, SLOW_SYNC)])


def starts(server):
    """For each of some starts: milliseconds to listen, and then to log in, and megabytes held."""
    for _ in range(RUNS):
        server.stop()
        began = time.perf_counter()
        server.start(BUILD / "mudkiln")
        listening = time.perf_counter()
        for number in range(100):
            server.login(name_of(number), "connect")
        login = (time.perf_counter() - listening) * 1000 / 100
        yield (listening - began) * 1000, login, resident_kilobytes(server.process) / 1024


def idling(server):
    """Microseconds of CPU in each second, over a heartbeat."""
    before = cpu_seconds(server.process)
    time.sleep(30)
    return (cpu_seconds(server.process) - before) * 1e6 / 30


def world_of(rooms):
    with serving(tree_of_rooms(spare=rooms - 1111)) as server:
        players = seat_players(server, 100)
        server.wait_until(lambda: stored(server, "mobile") >= rooms - 111)
        time.sleep(6)
        costs = [measure(server.process, players, MIXED, 2000).cpu for _ in range(RUNS)]
        idle = idling(server)
        start, _, memory = zip(*starts(server))
        return start, memory, costs, [idle]


def stored(server, kind):
    with closing(sqlite3.connect(f"file:{server.db}?mode=ro", uri=True)) as db:
        return db.execute("SELECT count(*) FROM entities WHERE kind = ?", [kind]).fetchone()[0]


def large_world():
    figures = [list(zip(*pair)) for pair in zip(world_of(130000), world_of(13000))]
    heading("Rooms, each with a mobile and an item", "130,000", "13,000")
    row("start", figures[0], 11, "ms")
    row("memory", figures[1], 11, "MB")
    row(
        "memory for a room, and its target",
        [(mb * 1024 / 130000, 2.5) for mb, _ in figures[1]],
        1,
        "kB",
    )
    row("a command: CPU", figures[2])
    row("idling under 100 players: CPU in a second", figures[3])


def multiply_characters(path):
    """Copies the first character, with what it holds, under new names."""
    with closing(sqlite3.connect(path)) as db, db:
        (first,) = db.execute("SELECT character FROM personas LIMIT 1").fetchone()
        (next_id,) = db.execute("SELECT next_id FROM world").fetchone()
        account = db.execute("SELECT password, role FROM accounts").fetchone()
        query = "SELECT * FROM entities WHERE ?1 IN (id, holder) ORDER BY id <> ?1"
        rows = db.execute(query, [first]).fetchall()
        for number in range(STORED):
            name, id = name_of(number, 6), next_id + number * len(rows)
            db.execute("INSERT INTO accounts VALUES (?, ?, ?)", [name, *account])
            db.execute("INSERT INTO personas VALUES (?1, ?1, 0, ?2)", [name, id])
            for place, (_, kind, key, holder, *rest) in enumerate(rows):
                values = [id + place, kind, key, id if place else holder, *rest]
                db.execute("INSERT INTO entities VALUES (?, ?, ?, ?, ?, ?, ?)", values)
        db.execute("UPDATE world SET next_id = ?", [next_id + STORED * len(rows)])


def stored_characters():
    with serving(tree_of_rooms()) as server:
        seat_players(server, 100)
        few = list(starts(server))
        server.stop()
        multiply_characters(server.db)
        server.start(BUILD / "mudkiln").login(name_of(STORED - 1, 6), "connect")
        many = list(starts(server))
    heading("Stored characters", "100,000", "100")
    for place, (label, unit) in enumerate((("start", "ms"), ("login", "ms"), ("memory", "MB"))):
        row(label, [(a[place], b[place]) for a, b in zip(many, few)], unit=unit)


def let_workshops(server):
    """Each tenant rents one, leaves its things on the floor, and quits."""
    for first in range(0, WORKSHOPS, 10):
        tenants = [server.connect() for _ in range(10)]
        for number, tenant in enumerate(tenants, first):
            tenant.send(f"create {name_of(number, 4)} {h.PASSWORD}")
        for tenant in tenants:
            tenant.until("Exits")
            tenant.send("rummage crate;rent;drop all;out;quit")
        for tenant in tenants:
            tenant.rest()
            tenant.close()
        server.clients.clear()


def visits(visitor, numbers):
    """The median wait to enter, in microseconds."""
    waits = []
    for number in numbers:
        began = time.perf_counter()
        shown = visitor.ask(f"visit {name_of(number, 4)}", "Exits")
        waits.append((time.perf_counter() - began) * 1e6)
        assert f"({FURNISHINGS}) A peg" in shown, shown
        visitor.ask("out", "Exits")
    return statistics.median(waits)


def workshops():
    area = tree_of_rooms()
    area["rooms"]["r"] |= {"workshops": {"rooms": 1}, "spawns": [{"item": "crate"}]}
    rummage = {"rummage": [{"draw": "pegs"}]}
    area["items"]["crate"] = {"name": "a crate", "type": "fixture", "actions": rummage}
    area["pools"] = {"pegs": {"entries": [{"item": "peg", "count": FURNISHINGS}]}}
    with serving(area, durability="process") as server:
        seat_players(server, 100)
        none = list(starts(server))
        let_workshops(server)
        assert stored(server, "workshop") == WORKSHOPS
        many = list(starts(server))
        visitor = server.login("Visitor")
        batches = [range(run, WORKSHOPS, WORKSHOPS // 100) for run in range(RUNS)]
        waits = [(visits(visitor, batch), visits(visitor, batch)) for batch in batches]
    heading(f"Workshops, each with {FURNISHINGS} items", f"{WORKSHOPS:,}", "none")
    for place, label, unit in ((0, "start", "ms"), (2, "memory", "MB")):
        row(label, [(a[place], b[place]) for a, b in zip(many, none)], unit=unit)
    heading("Entering one", "stored", "in memory")
    row("median wait", waits)


ALL = [commands, throng, slow_disk, large_world, stored_characters, workshops]
