"""What particular features cost, and how that grows."""

import itertools
import os
import re
import signal
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from rig import (
    BUILD,
    CHANGING,
    DESCRIPTION,
    PLAYERS,
    READING,
    RUNS,
    cpu_seconds,
    h,
    measure,
    resident_kilobytes,
    seat_players,
    serving,
    spread,
    tree_of_rooms,
)

HEIRS = (100, 1000, 10000)
GENERATORS = ("rooms", "maze", "cave")
SIDES = (50, 150, 450)


def heap_of_items(server):
    """CPU for each item of dropping, looking at and picking up a heap, at two sizes."""
    owner = server.owner("Owner")
    commands = ["drop all.peg", "look", "get all.peg"]
    print("\nCPU per item, to drop a heap, look, and get it again")
    for loaded, size in ((1000, 1000), (9000, 10000)):
        owner.ask(f"load item peg {loaded}", "You create")
        each = statistics.median(
            measure(server.process, [owner], commands, 15).cpu for _ in range(RUNS)
        )
        print(f"{size:>6} items{each * len(commands) / size:27.2f} µs")


def rebooting(server, players, rooms):
    """The longest that a player who never stops typing has to wait; then the same world, cold."""
    pauses, starts = [], []
    for _ in range(RUNS):
        server.process.send_signal(signal.SIGUSR2)
        waits, shown = [], ""
        while "is back" not in shown:
            began = time.perf_counter()
            shown = players[0].ask("save", "Everything is saved")
            waits.append((time.perf_counter() - began) * 1000)
        pauses.append(max(waits))
        for player in players[1:]:
            player.until("is back")
    for _ in range(RUNS):
        server.stop()
        began = time.perf_counter()
        server.start(BUILD / "mudkiln").login("Paaa", "connect")
        starts.append((time.perf_counter() - began) * 1000)
    ratio = statistics.median(pauses) / statistics.median(starts)
    print(f"\nIn a world of {rooms} rooms")
    print(f"{'a cold start':40}{spread(starts, 'ms')}")
    print(f"{f'a reboot under {PLAYERS} players':40}{spread(pauses, 'ms')}  {ratio:.2f} ×")


def cookery(count):
    """Each recipe takes its own three of 60 ingredients, and needs a skill that nobody has."""
    names = ["".join(letters) for letters in itertools.product("bdfgklmnpr", "aeiouy", "z")]
    trios = list(itertools.combinations(names, 3))
    chosen = trios[:: len(trios) // count][:count]
    needs = {"name": "R", "requires": "teleport", "success": names[0]}
    return chosen[count // 2], {
        "area": "bench",
        "name": "Bench",
        "rooms": {"1": {"name": "Kitchen", "spawns": [{"item": name} for name in names]}},
        "items": {name: {"name": f"a {name}"} for name in names},
        "recipes": {str(n): {**needs, "consumed": trio} for n, trio in enumerate(chosen)},
    }


def finding_recipes():
    """The attempt stops once its recipe is found, so that nothing else is measured."""
    print("\nCPU per attempt, to find its recipe")
    for count in (100, 10000):
        trio, area = cookery(count)
        with serving(area) as server:
            cook = server.login("Cook")
            cook.ask("get all", "You get")
            attempt = "combine " + " ".join(trio)
            cook.ask(attempt, "you need to know teleport")
            runs = [measure(server.process, [cook], [attempt], 5000).cpu for _ in range(RUNS)]
        print(f"{count:>6} recipes{spread(runs):>45}")


def plain_of_rooms():
    """A ring of 100,000 rooms, and a type for each of three numbers of them."""
    count = 100000
    rooms = {
        str(n): {
            "name": f"Field {n}",
            "description": DESCRIPTION,
            "type": [f"of_{size}" for size in HEIRS if n < size],
            "exits": {"east": (n + 1) % count, "west": (n - 1) % count},
        }
        for n in range(count)
    }
    types = {f"of_{size}": {} for size in HEIRS}
    return {"area": "bench", "name": "Bench", "rooms": rooms, "room_types": types}


def editing():
    print("\nCPU per command, for one builder in a world of 100,000 rooms")
    with serving(plain_of_rooms()) as server:
        builder = server.owner("Owner")

        def report(label, opening, commands, each, heirs=1):
            builder.ask(opening)
            before = builder.ask("history all")
            runs = [measure(server.process, [builder], commands, each).cpu for _ in range(RUNS)]
            assert (builder.ask("history all") == before) == (opening == "done"), label
            print(f"{label:40}{spread([run / heirs for run in runs])}")

        report(", ".join(READING), "done", READING, 3000)
        report("changing a room", "redit 50000", ["name One", "name Other"], 1000)
        report("making and deleting a room", "redit", ["dig north", "undo"], 200)
        for size in HEIRS:
            label = f"changing a type, for each of {size} heirs"
            report(label, f"edit room_type of_{size}", ["effort 2", "effort 3"], 10, size)


def warrens():
    """A dungeon for each generator and size."""
    floors = {
        f"{generator}{side}": {"generator": generator, "width": side, "height": side}
        for generator in GENERATORS
        for side in SIDES
    }
    stock = {"water": 5, "traps": 3, "keys": ["key"], "stock": [{"pool": "rats", "chance": 10}]}
    return {
        "area": "bench",
        "name": "Bench",
        "rooms": {"1": {"name": "Well", "description": DESCRIPTION}},
        "items": {"key": {"name": "a key", "type": "key"}},
        "mobiles": {"rat": {"name": "a rat"}},
        "pools": {"rats": {"entries": [{"mobile": "rat"}]}},
        "dungeons": {id: {"name": id, "floors": [floor | stock]} for id, floor in floors.items()},
    }


def visit(server, owner, id):
    """CPU to open a dungeon and step in. Then it is explored a little, left and closed."""
    before = cpu_seconds(server.process)
    owner.ask(f"delve {id}", "Exits:")
    spent = cpu_seconds(server.process) - before
    for line in ("travel new", "travel new", "goto 1"):
        owner.ask(line)
    number = re.search(r"(\d+): bench", owner.ask("instances", "Instances open: 1,"))[1]
    owner.ask(f"instances close {number}", "is closed")
    return spent * 1e6


def delving():
    with serving(warrens()) as server:
        owner = server.owner("Owner")
        ordinary = statistics.median(
            measure(server.process, [owner], READING, 3000).cpu for _ in range(RUNS)
        )
        print(f"\nCPU to open a floor and step in; an ordinary command is {ordinary:.1f} µs")
        for generator, side in itertools.product(GENERATORS, SIDES):
            each = statistics.median(visit(server, owner, f"{generator}{side}") for _ in range(15))
            print(
                f"{generator:6}{side * side:>7} cells{each:10.0f} µs"
                f"{each / ordinary:8.0f} commands{each * 1000 / side**2:8.0f} ns a cell"
            )
    with serving(warrens()) as server:
        owner = server.owner("Owner")
        print("\nMemory, as instances of 2,500 cells come and go")
        for done in range(1, 12001):
            visit(server, owner, f"{GENERATORS[done % 3]}50")
            if done in (10, 1000) or done % 4000 == 0:
                print(f"after {done:>5}{resident_kilobytes(server.process):>10} kB")


def protocols():
    print(
        f"\n{PLAYERS} players, one command at a time: memory each, CPU a command, bytes a command"
    )
    with tempfile.TemporaryDirectory(dir=BUILD) as name:
        files = h.make_certificate(Path(name))
        for label, options in (
            ("plain", {}),
            ("MCCP2", {"kind": h.Inflating, "opening": h.COMPRESS}),
            ("all of GMCP", {"opening": h.supports("Char", "Room", "Comm", "Mudkiln")}),
            ("TLS", {"trusting": files["tls_certificate"]}),
        ):
            with serving(tree_of_rooms(), tls_listen="127.0.0.1:0", **files) as server:
                empty = resident_kilobytes(server.process)
                port = server.tls_port if "trusting" in options else server.port
                players = seat_players(server, port=port, **options)
                lines = READING + CHANGING
                runs = []
                for _ in range(RUNS):
                    before = cpu_seconds(server.process), sum(each.received for each in players)
                    for line, player in itertools.product(lines, players):
                        player.ask(line)
                    runs.append(
                        (cpu_seconds(server.process) - before[0]) * 1e6 / len(lines) / PLAYERS
                    )
                size = (sum(each.received for each in players) - before[1]) / len(lines) / PLAYERS
                memory = (resident_kilobytes(server.process) - empty) / PLAYERS
                print(f"{label:14}{memory:6.1f} kB   {spread(runs)}{size:8.0f}")


def importing():
    print("\nCPU and memory to import areas of 99 rooms, with their mobiles, items and resets")
    fixture = (h.ROOT / "tests/imports/area/fen.are").read_text()
    header, body = fixture.removesuffix("#$\n").split("#MOBILES")
    body = "#MOBILES" + body.replace("Reeds, for miles.", DESCRIPTION)
    for areas in (130, 520):
        with tempfile.TemporaryDirectory(dir=BUILD) as folder:
            for area in range(areas):
                parts = (
                    re.sub(r"\b30(?=0\d\b)", str(n + 100), body)
                    for n in range(area * 33, area * 33 + 33)
                )
                Path(folder, f"{area}.are").write_text(header + "".join(parts) + "#$\n")
            call = [BUILD / "mudkiln", "import", folder, "--out", f"{folder}/out"]
            with subprocess.Popen(call, stdout=subprocess.DEVNULL) as process:
                _, status, used = os.wait4(process.pid, 0)
            assert status == 0
            seconds = used.ru_utime + used.ru_stime
            print(f"{areas * 99:>6} rooms{seconds:8.2f} s{used.ru_maxrss / 1024:8.0f} MB")


def heaps():
    with serving(tree_of_rooms()) as server:
        heap_of_items(server)


def reboots():
    for rooms in (1111, 13000):
        with serving(tree_of_rooms(spare=rooms - 1111)) as server:
            rebooting(server, seat_players(server), rooms)


ALL = [reboots, heaps, finding_recipes, editing, delving, protocols, importing]
