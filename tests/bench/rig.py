"""What the benchmarks share: worlds, players, the floor, and ways to measure."""

import json
import os
import re
import socket
import statistics
import subprocess
import sys
import tempfile
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "sockets"))
import harness as h  # noqa: E402

BUILD = h.ROOT / "build"
PLAYERS = 1000
RUNS = 5
WAYS = "north east south west up northeast northwest southeast southwest hatch".split()
DESCRIPTION = (
    "Low beams cross a workroom whose benches are worn pale by elbows. Shavings have drifted "
    "against the wall, a pot of glue is skinning over by the window, and somebody has chalked a "
    "row of measurements on the door and then crossed them all out."
)
READING = ["look", "score", "inventory"]
CHANGING = ["get mallet", "drop mallet"]


class Run(NamedTuple):
    """Times are in microseconds: CPU for each command, and waits for a reply."""

    cpu: float
    size: int
    median: float
    p99: float
    worst: float


def tree_of_rooms(digits=3, spare=0):
    """Ten ways lead from each room to the next level, so that a number is a player's route."""
    rooms = {}

    def add(route):
        exits = {"down": route[:-1]} if len(route) > 1 else {}
        room = rooms[route] = {"name": f"Workroom {route}", "description": DESCRIPTION}
        room["exits"] = exits
        if len(route) > digits:
            room["spawns"] = [{"item": item} for item in ("mallet", "saw", "plane", "bench")]
            room["spawns"] += [{"item": "peg", "count": 3}, {"mobile": "cat"}]
            return
        for digit, way in enumerate(WAYS):
            exits[way] = route + str(digit)
            add(exits[way])

    add("r")
    spawns = [{"item": "peg"}, {"mobile": "cat"}]
    for n in range(spare):
        exits = {"east": f"s{(n + 1) % spare}", "west": f"s{(n - 1) % spare}"}
        rooms[f"s{n}"] = {"name": f"Spare {n}", "description": DESCRIPTION, "exits": exits}
        rooms[f"s{n}"]["spawns"] = spawns
    if spare:
        rooms["r"]["exits"]["down"] = "s0"
    items = {name: {"name": f"a {name}"} for name in ("mallet", "saw", "plane", "bench", "peg")}
    mobiles = {"cat": {"name": "a cat"}}
    return {"area": "bench", "name": "Bench", "rooms": rooms, "items": items, "mobiles": mobiles}


def name_of(number, digits=3):
    return "P" + "".join(chr(ord("a") + int(digit)) for digit in f"{number:0{digits}}")


def seat_players(server, count=PLAYERS, digits=3, **options):
    """Each has a room to itself, colour on, and two things in hand."""
    players = []
    for number in range(count):
        route = [WAYS[int(digit)] for digit in f"{number:0{digits}}"]
        players.append(server.login(name_of(number, digits), **options))
        for line in [*route, "get saw", "get plane", "color on"]:
            players[-1].ask(line)
    return players


@contextmanager
def serving(*areas, **settings):
    with tempfile.TemporaryDirectory(dir=BUILD) as name:
        folder = Path(name)
        for area in areas:
            (folder / f"{area['area']}.json").write_text(json.dumps(area))
        server = h.Server(folder, folder, **settings)
        try:
            yield server.start(BUILD / "mudkiln")
        finally:
            server.finish()


def reply_sizes(player, commands):
    sizes = []
    for command in commands:
        player.send(command)
        sizes.append(f"{command}={len(player.raw_until(h.IAC + h.GA))}")
    return sizes


@contextmanager
def floor_for(sizes, count):
    """Its process, and so many connections to it."""
    with ExitStack() as stack:
        listener = stack.enter_context(socket.create_server(("127.0.0.1", 0), backlog=count))
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        listener.setblocking(False)
        command = [BUILD / "bench-floor", str(listener.fileno()), *sizes]
        floor = stack.enter_context(subprocess.Popen(command, pass_fds=[listener.fileno()]))
        stack.callback(floor.terminate)
        port = listener.getsockname()[1]
        yield floor, [stack.enter_context(closing(h.Client(port))) for _ in range(count)]


def cpu_seconds(process):
    """User and system time, over all its threads."""
    tasks = Path(f"/proc/{process.pid}/task").iterdir()
    return sum(int((task / "schedstat").read_text().split()[0]) for task in tasks) / 1e9


def resident_kilobytes(process):
    return int(re.search(r"RssAnon:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1])


def measure(process, players, commands, each=300, period=0):
    processors = sorted(os.sched_getaffinity(0))
    os.sched_setaffinity(process.pid, processors[:1])
    descriptors = [player.socket.fileno() for player in players]
    arguments = [each // len(commands), period, ",".join(commands), *descriptors]
    before = cpu_seconds(process)
    result = subprocess.run(
        [BUILD / "bench-load", *map(str, arguments)],
        pass_fds=descriptors,
        preexec_fn=lambda: os.sched_setaffinity(0, processors[-1:]),
        stdout=subprocess.PIPE,
        check=True,
    )
    answered, size, *waits = map(float, result.stdout.split())
    return Run((cpu_seconds(process) - before) * 1e6 / answered, int(size), *waits)


def spread(runs, unit="µs"):
    return f"{statistics.median(runs):.2f} {unit}  ({min(runs):.2f} to {max(runs):.2f})"
