"""Bots pass things round and craft while the server is killed at random moments.

There are several kits, each a pot that can be taken apart into its lid and bowl and put together
again. A bot has one command outstanding at a time, and a kit is in at most one outstanding command,
so the replies say exactly where everything must be. A command that was never answered may have
happened or not, but never in part.
"""

import random
import re
import selectors
import sqlite3
import threading
from collections import Counter
from contextlib import closing

import harness as h

KILLS = 25
BOTS = ["Ana", "Bo", "Cy", "Dee"]
ROOMS = {"East": "west", "West": "east"}  # and the way out of each
KITS = [f"kit{letter}" for letter in "abcdefgh"]
REPLY = re.compile(rb"You (get|drop|give|make) |There is nobody|\[ Exits")


def workshop():
    items, recipes = {}, {}
    for kit in KITS:
        pot, lid, bowl = (kit + part for part in ("pot", "lid", "bowl"))
        items |= {name: {"name": f"a {name}"} for name in (pot, lid, bowl)}
        recipes[kit + "_join"] = {"name": "Join", "consumed": [lid, bowl], "success": [pot]}
        recipes[kit + "_part"] = {"name": "Part", "required": [pot], "success": [lid, bowl]}
    spawns = [{"item": kit + "pot"} for kit in KITS] + [{"mobile": "cat"}]
    rooms = {
        "1": {"name": "East", "exits": {"west": 2}, "spawns": spawns, "refill": 86400},
        "2": {"name": "West", "exits": {"east": 1}},
    }
    mobiles = {"cat": {"name": "a cat", "wanders": 1}}
    return {"rooms": rooms, "items": items, "recipes": recipes, "mobiles": mobiles}


class Crash(h.Case):
    def choose(self, bot, busy):
        """A command, what it is about, and how it would leave that: {thing: where}."""
        room = self.state[bot][bot]
        kit = self.random.choice(KITS)
        places = self.state[kit]
        pot, lid, bowl = (kit + part for part in ("pot", "lid", "bowl"))
        options = [(ROOMS[room], bot, {bot: ROOMS[room].title()})]
        for item, place in places.items() if kit not in busy else ():
            other = self.random.choice([name for name in BOTS if name != bot])
            if place == room:
                options += [(f"get {item}", kit, places | {item: bot})] * 3
            if place == bot:
                options += [(f"drop {item}", kit, places | {item: room})]
                options += [(f"give {item} {other}", kit, places | {item: other})] * 2
        if kit not in busy and places == {pot: bot}:
            options += [(f"combine {pot}", kit, {lid: bot, bowl: bot})] * 2
        if kit not in busy and places == {lid: bot, bowl: bot}:
            options += [(f"combine {lid} {bowl}", kit, {pot: bot})] * 9
        return self.random.choice(options)

    def play_until_killed(self, clients):
        """Returns the commands that were never answered."""
        outstanding = {}
        with selectors.DefaultSelector() as selector:
            for bot, client in clients.items():
                client.unread = b""
                selector.register(client.socket, selectors.EVENT_READ, bot)
            while selector.get_map():
                for key in selector.get_map().values():
                    if key.data not in outstanding:
                        busy = {subject for _, subject, _ in outstanding.values()}
                        outstanding[key.data] = self.choose(key.data, busy)
                        try:
                            clients[key.data].send(outstanding[key.data][0])
                        except ConnectionError:
                            pass
                ready = selector.select(h.PATIENCE)
                self.assertTrue(ready, f"no reply to {outstanding}")
                for key, _ in ready:
                    client = clients[key.data]
                    if not client.receive():
                        selector.unregister(client.socket)
                    elif reply := REPLY.search(client.unread):
                        client.unread = client.unread[reply.end() :]
                        line, subject, after = outstanding.pop(key.data)
                        if reply[0] != b"There is nobody":
                            self.state[subject] = after
                            self.acknowledged[line.split()[0]] += 1
        return outstanding.values()

    def survey(self, server, clients):
        """Where everything is, as players see it."""
        screens = {bot: client.ask("inventory", "carrying") for bot, client in clients.items()}
        watcher = server.login("Watcher", "connect")
        for room, number in (("East", 1), ("West", 2)):
            screens[room] = watcher.ask(f"goto {number}", f"{room}\r\n")
        watcher.close()
        found = {kit: {} for kit in KITS}
        for place, screen in screens.items():
            for count, item, kit in re.findall(r"(\(\d+\) )?[aA] ((kit.)\w+)", screen):
                self.assertTrue(not count and item not in found[kit], f"two of {item}")
                found[kit][item] = place
        for bot, client in clients.items():
            found[bot] = {bot: re.search("(East|West)\n", client.arrival)[1]}
        return found

    def assert_no_other_rows(self, server):
        expected = Counter(f"a:{item}" for kit in KITS for item in self.state[kit])
        with closing(sqlite3.connect(f"file:{server.db}?mode=ro", uri=True)) as db:
            rows = db.execute("SELECT definition FROM entities WHERE kind IN ('item', 'mobile')")
            self.assertEqual(Counter(row[0] for row in rows), expected + Counter(["a:cat"]))

    def test_every_acknowledged_change_survives_and_every_item_exists_once(self):
        self.random = random.Random(1)
        moments = random.Random(2)
        self.acknowledged = Counter()
        self.state = {kit: {kit + "pot": "East"} for kit in KITS}
        self.state |= {bot: {bot: "East"} for bot in BOTS}
        server = self.server(self.write_area(workshop()).parent).start()
        server.owner("Watcher").close()
        clients = {bot: server.login(bot) for bot in BOTS}
        for kill in range(KILLS):
            killer = threading.Timer(moments.uniform(0.01, 0.2), server.process.kill)
            killer.start()
            unanswered = self.play_until_killed(clients)
            killer.join()
            server.kill()

            server.start()
            clients = {bot: server.login(bot, "connect") for bot in BOTS}
            found = self.survey(server, clients)
            for _, subject, after in unanswered:
                if found[subject] == after:
                    self.state[subject] = after
            self.assertEqual(found, self.state, f"after kill {kill + 1}")
            self.assert_no_other_rows(server)
        for verb in ("get", "drop", "give", "combine", "east"):
            self.assertGreater(self.acknowledged[verb], 0, verb)
