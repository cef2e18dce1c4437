"""1,000 players walk and fight in an imported game: python3 tests/bench/imported.py DIR

DIR is what `mudkiln import --game` wrote, and is only read. Each player starts in a random room
with a mobile, and types a command a second: `kill` at a mobile that spawns where they are, one time
in four if there is one, and otherwise a step through a random exit. A wait ends with the command's
echo, which leaves with its reply.
"""

import json
import random
import re
import resource
import select
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from rig import BUILD, PLAYERS, cpu_seconds, h, name_of

SECONDS = 60
ECHO = b"Mudkiln.Echo"
ROOM = re.compile(rb"Room\.Info (\{.*?\})\xff\xf0")


def read_world(folder):
    """The rooms that spawn mobiles; and by a room's name, a word for each of them."""
    areas = [json.loads(path.read_text()) for path in sorted(folder.glob("*.json"))]
    words = {
        f"{area['area']}:{id}": mobile["keywords"][0]
        for area in areas
        for id, mobile in area.get("mobiles", {}).items()
        if mobile.get("keywords")
    }
    rooms, prey = [], {}
    for area in areas:
        for id, room in area.get("rooms", {}).items():
            named = [str(spawn["mobile"]) for spawn in room.get("spawns", []) if "mobile" in spawn]
            keys = [key if ":" in key else f"{area['area']}:{key}" for key in named]
            if found := [words[key] for key in keys if key in words]:
                rooms.append(f"{area['area']}:{id}")
                prey.setdefault(room["name"], []).extend(found)
    return rooms, prey


class Bot:
    def __init__(self, client):
        self.client, self.room, self.since = client, {"name": "", "exits": {}}, None

    def act(self, rng, prey):
        here = prey.get(self.room["name"])
        if here and rng.random() < 0.25:
            line = f"kill {rng.choice(here)}"
        else:
            line = rng.choice(list(self.room["exits"]) or ["look"])
        self.since = time.perf_counter()
        self.client.send(line)

    def read(self, waits, seen):
        data = self.client.socket.recv(1 << 18)
        assert data, "a player was disconnected"
        if self.since and ECHO in data:
            waits.append(time.perf_counter() - self.since)
            self.since = None
        for info in ROOM.findall(data):
            self.room = json.loads(info)
            seen["steps"] += 1
        seen["attacks"] += data.count(b"You attack")
        seen["deaths"] += data.count(b"All goes dark")


def play(bots, rng, prey):
    poller, waits, seen = select.epoll(), [], Counter()
    by_socket = {bot.client.socket.fileno(): bot for bot in bots}
    for number in by_socket:
        poller.register(number, select.EPOLLIN)
    began, turn = time.perf_counter(), 0
    while turn < SECONDS * len(bots) or any(bot.since for bot in bots):
        if turn < SECONDS * len(bots) and began + turn / len(bots) <= time.perf_counter():
            if not bots[turn % len(bots)].since:
                bots[turn % len(bots)].act(rng, prey)
            turn += 1
        for number, _ in poller.poll(0):
            by_socket[number].read(waits, seen)
    return sorted(waits), seen


def main():
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    game, rng = Path(sys.argv[1]).resolve(), random.Random(1)
    rooms, prey = read_world(game / "areas")
    start = re.search(r"^start_room = (\S+)", (game / "mudkiln.conf").read_text(), re.M)[1]
    with tempfile.TemporaryDirectory(dir=BUILD) as name:
        server = h.Server(Path(name), game / "areas", data=game / "data", start_room=start)
        try:
            owner = server.start(BUILD / "mudkiln").owner("Owner")
            bots = []
            for number in range(PLAYERS):
                bots.append(Bot(server.login(name_of(number))))
                bots[-1].client.send(h.IAC + h.DO + h.GMCP)
                bots[-1].client.send(h.gmcp("Core.Supports.Set", ["Room 1", "Mudkiln.Echo 1"]))
                owner.ask(f"set {name_of(number)} level 20")
                owner.ask(f"at {rng.choice(rooms)} transfer {name_of(number)}")
            owner.close()
            before = cpu_seconds(server.process)
            waits, seen = play(bots, rng, prey)
            busy = (cpu_seconds(server.process) - before) / SECONDS
        finally:
            server.finish()
    median, p99, worst = (1000 * waits[(len(waits) - 1) * n // 100] for n in (50, 99, 100))
    print(f"{len(waits)} commands; {dict(seen)}; the server was busy for {busy:.0%} of the time")
    print(f"median {median:.1f} ms, 99th percentile {p99:.1f} ms (target 10), worst {worst:.0f} ms")


if __name__ == "__main__":
    main()
