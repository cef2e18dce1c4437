"""Bots pass things round, craft, trade, shop and die while the server is killed at random moments.

There are several kits, each a pot that can be taken apart into its lid and bowl and put together
again. A bot does one thing at a time, and a kit or a purse is in at most one thing that is under
way, so the replies say exactly where everything must be. What was never answered may have happened
or not, but never in part. Meanwhile others type the stock transcripts, so that every feature is in
the commits.
"""

import itertools
import json
import os
import random
import re
import selectors
import sqlite3
import threading
import time
from collections import Counter, defaultdict
from contextlib import closing, suppress
from dataclasses import dataclass

import harness as h

KILLS = 25
SEED = 10 * int(os.environ.get("CRASH_SEED", 0))
BOTS = ["Ana", "Bo", "Cy", "Dee"]
OTHERS = ["Anax", "Box", "Cyx"]
ROOMS = {"East": "west", "West": "east"}  # and the way out of each
KITS = [f"kit{letter}" for letter in "abcdefgh"]
SHOP = "Shop"  # in the East, where pots are sold second-hand
PRICE, OFFER, BARGAIN, FORTUNE = 10, 4, 7, 10**6


def workshop():
    items, recipes = {}, {}
    for kit in KITS:
        pot, lid, bowl = parts_of(kit)
        items |= {name: {"name": f"a {name}"} for name in (pot, lid, bowl)}
        items[pot] |= {"type": "pot", "price": f"{PRICE} pence", "offer": f"{OFFER} pence"}
        recipes[kit + "_join"] = {"name": "Join", "consumed": [lid, bowl], "success": [pot]}
        recipes[kit + "_part"] = {"name": "Part", "required": [pot], "success": [lid, bowl]}
    spawns = [{"item": kit + "pot"} for kit in KITS] + [{"mobile": "cat"}]
    return {
        "currencies": {"pence": {"name": "pence"}},
        "item_types": {"pot": {"effectiveness": 0}},
        "shops": {"pots": {"name": "Pots", "buys": "pot", "second_hand": len(KITS), "sag": "100"}},
        "rooms": {
            "1": {
                "name": "East",
                "exits": {"west": 2},
                "spawns": spawns,
                "refill": 86400,
                "shop": "pots",
            },
            "2": {"name": "West", "exits": {"east": 1}},
        },
        "items": items,
        "recipes": recipes,
        "mobiles": {"cat": {"name": "a cat", "wanders": 1}},
    }


def parts_of(kit):
    return (kit + part for part in ("pot", "lid", "bowl"))


@dataclass
class Deed:
    steps: list  # of (bot, line, the start of its reply), each sent when the last is answered
    after: dict  # how it leaves the parts of the state that it is about
    involves: set  # the bots, and those parts


def deed(after, *steps):
    return Deed(list(steps), after, {*after, *(bot for bot, _, _ in steps)})


def bustle():
    """Who types what in the transcripts of the stock world, under other names, for ever."""
    texts = (path.read_text() for path in sorted(h.ROOT.glob("tests/transcripts/*.txt")))
    stock = "".join(text for text in texts if "set areas" not in text)
    renamed = re.sub(r"(?i)\b(ana|bo|cy)\b", r"\1x", stock)
    lines = re.findall(r"(?m)^(Anax|Box|Cyx)> (?!quit|delete|password|reload|check)(.*)", renamed)
    start = random.Random(SEED).randrange(len(lines))
    return itertools.cycle(lines[start:] + lines[:start])


class Crash(h.Case):
    """The state has a room for each bot, pence for each purse, and for each kit {item: where}."""

    def paid(self, bot, pence):
        return {f"{bot}'s purse": self.state[f"{bot}'s purse"] + pence}

    def deeds_with(self, bot, other, kit):
        room, places = self.state[bot], self.state[kit]
        pot, lid, bowl = parts_of(kit)
        for item, place in places.items():
            if place == room:
                yield deed({kit: places | {item: bot}}, (bot, f"get {item}", "You get"))
            if place == bot:
                yield deed({kit: places | {item: room}}, (bot, f"drop {item}", "You drop"))
            if place == bot and self.state[other] == room:
                given = {kit: places | {item: other}}
                gift = deed(given | {other: room}, (bot, f"give {item} {other}", "You give"))
                trade = deed(
                    given | self.paid(bot, BARGAIN) | self.paid(other, -BARGAIN),
                    (bot, f"trade {other}", "You propose"),
                    (other, f"trade {bot}", "You agree"),
                    (bot, f"trade add {item}", "You change"),
                    (other, f"trade add {BARGAIN} pence", "You change"),
                    (bot, "trade confirm", "You confirm"),
                    (other, "trade confirm", "You complete"),
                )
                yield from [gift, trade] * 4
        if places == {pot: bot}:
            yield deed({kit: {lid: bot, bowl: bot}}, (bot, f"combine {pot}", "You make"))
        if places == {lid: bot, bowl: bot}:
            yield from [deed({kit: {pot: bot}}, (bot, f"combine {lid} {bowl}", "You make"))] * 20
        if places == {pot: bot} and room == "East":
            yield from [
                deed({kit: {pot: SHOP}} | self.paid(bot, OFFER), (bot, f"sell {pot}", "You sell"))
            ] * 3
        if places == {pot: SHOP} and room == "East":
            yield deed({kit: {pot: bot}} | self.paid(bot, -PRICE), (bot, f"buy {pot}", "You buy"))

    def choose(self, bot, busy):
        way = ROOMS[self.state[bot]]
        other = self.random.choice([name for name in BOTS if name != bot])
        options = [deed({bot: way.title()}, (bot, way, "[ Exits"))]
        for kit in self.random.sample(KITS, 3):
            options += [
                each for each in self.deeds_with(bot, other, kit) if not each.involves & busy
            ]
        return self.random.choice(options)

    def send_step(self, each):
        bot, line, _ = each.steps[0]
        self.clients[bot].unread = b""
        with suppress(ConnectionError):
            self.clients[bot].send(line)

    def start_deeds(self, under_way):
        """One bot is often left idle, so that there is someone to trade with."""
        for bot in self.random.sample(BOTS, len(BOTS) - 1):
            busy = set().union(*(each.involves for each in under_way))
            if bot not in busy:
                under_way.append(self.choose(bot, busy))
                self.send_step(under_way[-1])

    def take_replies(self, under_way):
        for each in list(under_way):
            bot, line, reply = each.steps[0]
            if reply.encode() not in self.clients[bot].unread:
                continue
            del each.steps[0]
            if each.steps:
                self.send_step(each)
            else:
                under_way.remove(each)
                self.state |= each.after
                self.acknowledged[line.split()[0]] += 1

    def make_noise(self, others):
        with suppress(AssertionError, ConnectionError):
            for name, line in self.bustle:
                others[name].ask(line)
                self.acknowledged["noise"] += 1

    def play_until_killed(self):
        """Returns the deeds that were never finished."""
        under_way = []
        with selectors.DefaultSelector() as selector:
            for client in self.clients.values():
                selector.register(client.socket, selectors.EVENT_READ, client)
            while selector.get_map():
                self.start_deeds(under_way)
                ready = selector.select(h.PATIENCE)
                self.assertTrue(ready, f"no reply to {under_way}")
                for key, _ in ready:
                    if not key.data.receive():
                        selector.unregister(key.fileobj)
                self.take_replies(under_way)
        return under_way

    def survey(self, server):
        """The state, as players see it."""
        found = {kit: {} for kit in KITS}
        screens = {}
        for bot, client in self.clients.items():
            screens[bot] = client.ask("inventory", "carrying")
            found[bot] = re.search("(East|West)\n", client.arrival)[1]
            found[f"{bot}'s purse"] = int(
                re.search(r"(\d+) pence", client.ask("worth", "You have"))[1]
            )
        with closing(server.login("Watcher", "connect")) as watcher:
            for room, number in (("West", 2), ("East", 1)):
                screens[room] = watcher.ask(f"goto a:{number}", f"{room}\r\n")
            screens[SHOP] = watcher.ask("list", "Pots")
        for place, screen in screens.items():
            for count, item, kit in re.findall(r"(\(\d+\) )?[aA] ((kit.)\w+)", screen):
                self.assertTrue(not count and item not in found[kit], f"two of {item}")
                found[kit][item] = place
        return found

    def assert_no_other_rows(self, server):
        expected = Counter(f"a:{item}" for kit in KITS for item in self.state[kit])
        with closing(sqlite3.connect(f"file:{server.db}?mode=ro", uri=True)) as db:
            rows = db.execute(
                "SELECT definition FROM entities WHERE kind <> 'room' AND definition LIKE 'a:%'"
            )
            self.assertEqual(Counter(row[0] for row in rows), expected + Counter(["a:cat"]))

    def test_every_acknowledged_change_survives_and_every_item_exists_once(self):
        self.random = random.Random(SEED + 1)
        moments = random.Random(SEED + 2)
        self.acknowledged = Counter()
        self.bustle = bustle()
        server = self.server(self.stock(), start_room="kilnford:green")
        self.write_area(workshop())
        with closing(server.start().owner("Watcher")) as watcher:
            watcher.ask("goto a:1", "East")
            for bot in BOTS + OTHERS:
                server.login(bot)
                watcher.ask(f"transfer {bot}" if bot in BOTS else f"role {bot} admin")
                watcher.ask(f"grant {bot} {FORTUNE} pence", "You grant")
        self.clients = {bot: server.login(bot, "connect") for bot in BOTS}
        self.state = self.survey(server)
        for kill in range(KILLS):
            others = {name: server.login(name, "connect") for name in OTHERS}
            noise = threading.Thread(target=self.make_noise, args=[others])
            killer = threading.Timer(moments.uniform(0.01, 0.4), server.process.kill)
            noise.start()
            killer.start()
            unfinished = self.play_until_killed()
            noise.join()
            killer.join()
            server.kill()

            server.start()
            self.clients = {bot: server.login(bot, "connect") for bot in BOTS}
            found = self.survey(server)
            for each in unfinished:
                if len(each.steps) == 1 and each.after.items() <= found.items():
                    self.state |= each.after
            self.assertEqual(found, self.state, f"after kill {kill + 1}")
            self.assert_no_other_rows(server)
        for verb in ("get", "drop", "give", "combine", "east", "trade", "buy", "sell", "noise"):
            self.assertGreater(self.acknowledged[verb], 0, verb)


class Deaths(h.Case):
    """Bots walk into a pit, die and loot their corpses, and each time the server is killed."""

    FORTUNE = 2**31
    DEATH = b"You have been killed"  # an onlooker may be sent the news before the one who died
    WORLD = {
        "rooms": {
            "1": {"name": "Home", "exits": {"down": 2}},
            "2": {"name": "Pit", "exits": {"up": 1}, "spawns": [{"mobile": "ogre"}]},
        },
        "mobiles": {"ogre": {"name": "an ogre", "level": 9999}},
        "items": {
            "bag": {"type": "container", "name": "a bag"},
            "gem": {"name": "a gem"},
            "cap": {"name": "a cap", "worn": "head"},
        },
    }

    def holdings(self, server):
        """For each owner: their items, their gold, and whether any of it is in a corpse."""
        with closing(sqlite3.connect(f"file:{server.db}?mode=ro", uri=True)) as db:
            names = dict(db.execute("SELECT character, name FROM personas"))
            query = "SELECT id, definition, holder, coalesce(state, '{}') FROM entities"
            rows = {
                id: (key, holder, json.loads(state)) for id, key, holder, state in db.execute(query)
            }
        found = defaultdict(Counter)
        for id, (key, _, state) in rows.items():
            root = id
            while root and root not in names and rows[root][0] != "corpse":
                root = rows[root][1]
            owner = names.get(root) or (root and rows[root][2]["owner"])
            things = Counter({currency: n for _, currency, n in state.get("money", [])})
            things += Counter([key] if key in ("a:bag", "a:gem", "a:cap") else [])
            found[owner, "alive" if root in names else "dead"] += things
        return {place: things for place, things in found.items() if things}

    def test_whoever_dies_has_everything_once(self):
        moments = random.Random(SEED + 3)
        server = self.server(self.write_area(self.WORLD).parent).start()
        clients = {bot: server.login(bot) for bot in BOTS}
        with closing(server.owner("Watcher")) as watcher:
            for bot in BOTS:
                for line in ("load item bag", "load item gem", "load item cap", "put gem bag"):
                    watcher.ask(line, "You")
                watcher.ask(f"give all {bot}", "You give")
                watcher.ask(f"grant {bot} {self.FORTUNE} gold", "You grant")
        whole = Counter({"a:bag": 1, "a:gem": 1, "a:cap": 1, "gold": self.FORTUNE})
        told = 0
        for kill in range(8):
            for client in clients.values():
                client.ask("wear cap", "You")
                client.send("down")
                client.ask("kill ogre", "You attack")
            # The kill comes as one of them reads of their death or, every other time, by chance.
            with selectors.DefaultSelector() as selector:
                for client in clients.values():
                    selector.register(client.socket, selectors.EVENT_READ, client)
                deadline = time.monotonic() + (h.PATIENCE if kill % 2 else moments.uniform(0.5, 2))
                while not any(self.DEATH in client.heard for client in clients.values()):
                    ready = selector.select(max(0, deadline - time.monotonic()))
                    if not [key.data.receive() for key, _ in ready]:
                        break
            server.kill()
            found = self.holdings(server)
            for bot, client in clients.items():
                client.rest()
                dead = self.DEATH in client.heard
                told += dead
                places = {state for owner, state in found if owner == bot}
                self.assertIn(places, [{"dead"}] if dead else [{"dead"}, {"alive"}])
                self.assertEqual(found[bot, places.pop()], whole)
            self.assertEqual(len(found), len(BOTS))

            server.start()
            clients = {bot: server.login(bot, "connect") for bot in BOTS}
            for bot, client in clients.items():
                if (bot, "dead") in found:
                    client.ask("down", "Pit")
                    client.ask(f"get all from {bot} corpse", "gold")
        self.assertGreater(told, 0)


class Parcels(h.Case):
    """A pot goes round by post and stall, between two who are never in the game together."""

    WORLD = {
        "currencies": {"pence": {"name": "pence"}},
        "rooms": {"1": {"name": "Cross", "flags": ["post", "market"]}},
        "items": {"pot": {"name": "a pot"}},
    }
    # Who types what, the reply, and where the pot and the pence then are.
    ROUND = [
        ("Ana", "parcel pot to bo", "You send", "Bo's letter", "Ana"),
        ("Bo", "mail take 1", "You take", "Bo", "Ana"),
        ("Bo", "sell pot for 7 pence", "You put", "lot", "Ana"),
        ("Ana", "buy {}", "You buy", "Ana", "Bo's takings"),
        ("Bo", "mail take 1", "You take", "Ana", "Bo"),
        ("Bo", "parcel 7 pence to ana", "You send", "Ana", "Ana's letter"),
        ("Ana", "mail take 1", "You take", "Ana", "Ana"),
    ]

    def whereabouts(self, server):
        with closing(sqlite3.connect(f"file:{server.db}?mode=ro", uri=True)) as db:
            names = dict(db.execute("SELECT character, name FROM personas"))
            query = "SELECT id, definition, holder, coalesce(state, '{}') FROM entities"
            rows = [(*row[:3], json.loads(row[3])) for row in db.execute(query)]
        for id, _, holder, state in rows:
            if "is" in state:
                names[id] = f"{names[holder]}'s {state['is']}" if holder in names else state["is"]
        (pot,) = (names[holder] for _, key, holder, _ in rows if key == "a:pot")
        ((purse, money),) = ((names[id], s["money"]) for id, _, _, s in rows if "money" in s)
        self.assertEqual([coins[2] for coins in money], [7])
        return pot, purse

    def play(self, server):
        """Goes on until the server is killed."""
        client, playing = None, None
        while True:
            bot, line, reply, *_ = self.ROUND[self.done % len(self.ROUND)]
            if bot != playing:
                if client:
                    client.send("quit")
                    client.rest()
                client, playing = server.login(bot, "connect"), bot
                lots = re.findall(r"(\d+)\. a pot", client.ask("market", "Type"))
            if line.startswith("parcel"):
                client.ask("mail delete 1")
            client.ask(line.format(*lots), reply)
            self.done += 1

    def test_the_pot_and_its_price_are_always_in_one_place(self):
        moments = random.Random(SEED + 6)
        server = self.server(self.write_area(self.WORLD).parent).start()
        server.login("Bo")
        ana = server.owner("Ana")
        for line in ("load item pot", "grant me 7 pence", "role bo builder"):
            ana.ask(line)
        server.stop()
        self.done = 0
        for _ in range(KILLS):
            killer = threading.Timer(moments.uniform(0.02, 0.2), server.start().process.kill)
            killer.start()
            with suppress(AssertionError, ConnectionError):
                self.play(server)
            killer.join()
            server.kill()
            states = [self.ROUND[n % len(self.ROUND)][3:] for n in (self.done - 1, self.done)]
            self.done += states.index(self.whereabouts(server))
        self.assertGreater(self.done, 2 * len(self.ROUND))


class Edits(h.Case):
    """A builder digs, names and renames rooms as fast as the replies come."""

    def test_an_edit_that_was_answered_is_there_and_none_is_there_in_part(self):
        moments = random.Random(SEED + 4)
        server = self.server(self.write_area({"rooms": {"s0": {"name": "Top"}}}).parent).start()
        builder = server.owner("Ana")
        steps = [("dig down r{}", "is new"), ("name Named {}", "Saved"), ("rename s{}", "is now")]
        done = 0
        for _ in range(15):
            builder.ask(f"goto {'s' if done % 3 == 0 else 'r'}{(done + 2) // 3}", "Exits")
            builder.ask("redit", "room a:")
            killer = threading.Timer(moments.uniform(0.01, 0.15), server.process.kill)
            killer.start()
            with suppress(AssertionError, ConnectionError):
                while True:
                    line, reply = steps[done % 3]
                    builder.ask(line.format(done // 3 + 1), reply)
                    done += 1
            killer.join()
            server.kill()

            with closing(sqlite3.connect(f"file:{server.db}?mode=ro", uri=True)) as db:
                (stored,) = db.execute("SELECT count(*) FROM edits").fetchone()
                query = "SELECT key, source FROM definitions WHERE kind = 'room'"
                rooms = {key[2:]: json.loads(source) for key, source in db.execute(query)}
                visited = {
                    key[2:]
                    for (key,) in db.execute("SELECT definition FROM entities WHERE kind = 'room'")
                }
            self.assertIn(stored, (done, done + 1))
            done = stored
            ids = [f"s{n}" for n in range(done // 3 + 1)] + [f"r{done // 3 + 1}"] * (done % 3 > 0)
            self.assertEqual((set(rooms), visited), (set(ids), set(ids)))
            for above, below in zip(ids, ids[1:]):
                self.assertEqual(
                    (rooms[above]["exits"]["down"], rooms[below]["exits"]["up"]), (below, above)
                )
            self.assertEqual(
                sum("Named" in room["name"] for room in rooms.values()), (done + 1) // 3
            )
            builder = server.start().login("Ana", "connect")
            self.assertNotIn("error", server.log)
        self.assertGreater(done, 15)


class Creatures(h.Case):
    """Two bots buy and hatch eggs, and battle: a potion each, and then one blow that ends it."""

    PENCE = POTIONS = 2000
    WORLD = {
        "currencies": {"pence": {"name": "pence"}},
        "elements": {"e": {"name": "e"}},
        "moves": {"m": {"name": "M", "damage": 9999}},
        "species": {"s": {"name": "S", "element": "e", "moves": "m"}},
        "items": {
            "egg": {"name": "an egg", "price": "1 pence", "egg": {"element": "e", "seconds": 1}},
            "nest": {"name": "a nest", "flags": "incubator", "collections": {"contents": {}}},
        },
        "shops": {"eggs": {"name": "Eggs", "sells": "egg"}},
        "rooms": {"1": {"name": "Ring", "shop": "eggs"}},
    }

    def assets(self, server):
        with closing(sqlite3.connect(f"file:{server.db}?mode=ro", uri=True)) as db:
            rows = db.execute("SELECT id, definition, holder, state FROM entities").fetchall()
            owners = dict(db.execute("SELECT character, name FROM personas"))
            ladder = dict(db.execute("SELECT key, value FROM registry WHERE register = 'ladder'"))
        owners |= {id: owners[holder] for id, key, holder, _ in rows if key == "a:nest"}
        found = {bot: Counter() for bot in owners.values()}
        for id, key, holder, state in rows:
            if id in owners and not key:
                state = json.loads(state)
                standing = [state.get(name, 0) for name in ("rating", "wins", "losses")]
                self.assertEqual(json.loads(ladder.get(owners[id], "[0, 0, 0]")), standing)
                found[owners[id]].update(pence=state["money"][0][2], battles=sum(standing[1:]))
                found[owners[id]]["rating"] = state.get("rating", 1000)
            elif key and holder in owners:
                found[owners[holder]][key] += 1
        return found

    def battle(self, ana, bo):
        ana.ask("challenge bo", "You challenge")
        bo.ask("accept", "Type a move")
        for line, outcome in (("use potion", "Turn 1"), ("1", "wins the battle")):
            ana.ask(line, "You have chosen")
            bo.ask(line, outcome)

    def test_no_egg_creature_potion_or_result_is_lost_or_doubled(self):
        moments = random.Random(SEED + 5)
        server = self.server(self.write_area(self.WORLD).parent).start()
        bots = {"Ana": server.owner("Ana"), "Bo": server.login("Bo")}
        bots["Ana"].ask("role bo admin", "now has")
        for client in bots.values():
            for line in ("creature s", "item nest", f"item battle_potion {self.POTIONS}"):
                client.ask(f"load {line}", "You create")
            client.ask(f"grant me {self.PENCE} pence", "You grant")
        battles = 0
        for kills in range(1, 26):
            for client in bots.values():
                client.ask("buy egg", "You buy")
                client.ask("incubate egg", "will hatch")
            # A slow machine needs more and longer runs to fight and to hatch enough.
            longest = 0.4 * max(1, kills - 13)
            killer = threading.Timer(moments.uniform(0.01, longest), server.process.kill)
            killer.start()
            with suppress(AssertionError, ConnectionError):
                while True:
                    self.battle(*bots.values())
                    battles += 1
            killer.join()
            server.kill()
            found = self.assets(server)
            self.assertIn(found["Ana"]["battles"], (battles, battles + 1))
            battles = found["Ana"]["battles"]
            self.assertEqual(found["Ana"]["rating"] + found["Bo"]["rating"], 2000)
            for own in found.values():
                self.assertEqual(own["pence"] + own["a:egg"] + own["a:s"], self.PENCE + 1)
                self.assertEqual(
                    (own["battles"], own["battle_potion"]), (battles, self.POTIONS - battles)
                )
            server.start()
            bots = {name: server.login(name, "connect") for name in bots}
            if kills >= 14 and min(battles, found["Bo"]["a:s"]) > 2:
                break
        self.assertGreater(min(battles, found["Bo"]["a:s"]), 2)


class Sleepers(h.Case):
    """A hermit takes each pebble, waits twice, and gives a medal, while the server is killed."""

    GIFTS = 300
    REWARD = (
        "item:destroy() wait(math.random() / 3) self:act('bow') "
        "for _ = 1, 2 do wait(0.1) end actor:apply('give', 'medal')"
    )
    WORLD = {
        "rooms": {"1": {"name": "Cell", "spawns": [{"mobile": "hermit"}]}},
        "items": {name: {"name": f"a {name}", "weight": 0} for name in ("pebble", "medal")},
        "mobiles": {"hermit": {"name": "a hermit", "programs": {"give": REWARD}}},
    }

    def counts(self, server):
        with closing(sqlite3.connect(f"file:{server.db}?mode=ro", uri=True)) as db:
            return Counter(row[0] for row in db.execute("SELECT definition FROM entities"))

    def test_each_gift_is_rewarded_once(self):
        moments = random.Random(SEED + 3)
        server = self.server(self.write_area(self.WORLD).parent).start()
        ana = server.owner("Ana")
        ana.ask(f"load item pebble {self.GIFTS}")
        interrupted = 0
        for kill in range(12):
            for _ in range(moments.randrange(1, 20)):
                ana.ask("give pebble hermit", "You give")
            ana.send("give pebble hermit")
            time.sleep(moments.uniform(0, 0.5))
            if kill % 4 == 3:
                server.reboot()
                time.sleep(moments.uniform(0, 0.2))
            server.kill()
            counts = self.counts(server)
            interrupted += self.GIFTS - counts["a:pebble"] - counts["a:medal"]
            ana = server.start().login("Ana", "connect")
        server.wait_until(lambda: re.search(r"\b0 programs", ana.ask("programs", "waiting in")))
        counts = self.counts(server)
        self.assertGreater(interrupted, 10)
        self.assertEqual(counts["a:pebble"] + counts["a:medal"], self.GIFTS)


class Makers(h.Case):
    """Ana orders clay from Bo and commissions pots from it, and Bo fires tiles in long jobs."""

    PENCE, CLAY = 10**6, 3000
    PRICE, FEE = 3, 7
    WORLD = {
        "currencies": {"pence": {"name": "pence"}},
        "rooms": {"1": {"name": "Mart", "flags": ["market", "post"]}},
        "items": {name: {"name": f"a {name}"} for name in ("clay", "slip", "pot", "tile")},
        "recipes": {
            "pot": {"name": "Pot", "consumed": "clay", "success": "pot"},
            "tile": {"name": "Tile", "consumed": "slip", "success": "tile", "takes": 1},
        },
    }

    def holdings(self, server):
        """For each bot, what they carry, what is in their jobs and mail, and what they lodged."""
        with closing(sqlite3.connect(f"file:{server.db}?mode=ro", uri=True)) as db:
            names = dict(db.execute("SELECT character, name FROM personas"))
            query = "SELECT id, kind, definition, holder, coalesce(state, '{}') FROM entities"
            rows = {id: (*row, json.loads(state)) for id, *row, state in db.execute(query)}
        found = {name: Counter() for name in names.values()}
        for id, (kind, key, holder, state) in rows.items():
            root = id
            while root not in names and rows[root][0] != "room":
                root = rows[root][2]
            if kind != "room":
                own = found[names.get(root, "Ana")]
                own["pence"] += sum(count for _, _, count in state.get("money", []))
                own[key or kind] += 1
                own["firing"] += rows.get(holder, [None])[0] == "job"
        return found

    def trade(self, ana, bo):
        number = re.search(
            r"number (\d+)", ana.ask(f"market order clay for {self.PRICE} pence", "by post")
        )[1]
        bo.ask(f"market fill {number}", "You sell")
        self.told["sales"] += 1
        self.empty_mailbox(ana)
        number = re.search(
            r"number (\d+)", ana.ask(f"commission pot for {self.FEE} pence with clay", "by post")
        )[1]
        bo.ask(f"commission do {number}", "you are paid")
        self.told["pots"] += 1
        self.empty_mailbox(ana)
        self.told["collected"] += self.answer(bo, "collect").count("You collect")
        self.told["jobs"] += "You begin" in self.answer(bo, "combine slip")

    def answer(self, client, line):
        """All of a reply that cannot be foretold."""
        client.send(line)
        return client.ask("stop", "You aren't working")

    def empty_mailbox(self, ana):
        for number in reversed(re.findall(r"(\d+)\. Bo", self.answer(ana, "mail"))):
            self.answer(ana, f"mail take {number}")
            self.answer(ana, f"mail delete {number}")

    def test_money_and_goods_are_conserved_and_each_job_is_delivered_once(self):
        moments = random.Random(SEED + 6)
        server = self.server(self.write_area(self.WORLD).parent).start()
        ana, bo = server.owner("Ana"), server.login("Bo")
        ana.ask("role bo admin", "now has")
        for client in (ana, bo):
            client.ask(f"grant me {self.PENCE} pence", "You grant")
        for line in ("edit rules :game", "community from_one 1000", "crafting jobs 100", "done"):
            self.answer(ana, line)
        for item in ("clay", "slip"):
            bo.ask(f"load item {item} {self.CLAY}", "You create")
        bo.ask("combine clay", "You make")
        self.told = Counter()
        for kill in range(14):
            self.trade(ana, bo)
            killer = threading.Timer(moments.uniform(0.01, 0.4), server.process.kill)
            killer.start()
            with suppress(AssertionError, ConnectionError):
                while True:
                    self.trade(ana, bo)
            killer.join()
            server.kill()
            buyer, maker = (self.holdings(server)[name] for name in ("Ana", "Bo"))
            sales, pots = self.CLAY - 1 - maker["a:clay"], buyer["a:pot"]
            self.assertEqual(buyer["a:clay"] + pots, sales)
            earned = sales * self.PRICE + pots * self.FEE
            self.assertEqual(
                (buyer["pence"], maker["pence"]), (self.PENCE - earned, self.PENCE + earned)
            )
            self.assertEqual((maker["a:pot"], maker["a:slip"] + maker["a:tile"]), (1, self.CLAY))
            self.assertEqual(maker["job"], maker["firing"])
            self.assertGreaterEqual(maker["a:tile"] - maker["firing"], self.told["collected"])
            for deeds, stored in (("sales", sales), ("pots", pots), ("jobs", maker["a:tile"])):
                self.assertIn(stored - self.told[deeds], (0, 1), f"{deeds}, after kill {kill + 1}")
                self.told[deeds] = stored
            server.start()
            ana, bo = (server.login(name, "connect") for name in ("Ana", "Bo"))
        server.wait_until(lambda: "no work waiting" in self.answer(bo, "collect"))
        maker = self.holdings(server)["Bo"]
        self.assertEqual((maker["a:tile"], maker["job"]), (self.told["jobs"], 0))
        self.assertGreater(self.told["jobs"], 13)


class Tenants(h.Case):
    """Ana keeps a shop, Bo is her customer, and Cy runs a guild, and rents and gives up in turn.

    Before each start the clock is put on to when Ana's rent is due.
    """

    PENCE, POTS = 10**6, 1000
    RENT, PRICE = 11, 3
    DAY = 86400 * 1000
    KILLS = 14
    # The landlord looks in the till when this is typed, so each run begins with it.
    PAYING = ("Ana", ["workshop pay 1 pence"], "the till", [("pence", 1, "Ana", "Ana's workshop")])
    WORLD = {
        "currencies": {"pence": {"name": "pence"}},
        "rooms": {
            "1": {
                "name": "Row",
                "type": "bank",
                "workshops": {"rooms": 1, "rent": f"{RENT} pence", "days": 1, "grace": 99},
            }
        },
        "items": {"pot": {"name": "a pot"}},
    }

    def steps(self):
        """Who types what, the reply, and what goes from where to where. None is out of the game."""
        fee, price, rent = ("pence", 5), ("pence", self.PRICE), ("pence", self.RENT)
        pot = ("a:pot", 1)
        sale = [(*pot, "Ana's lots", "Bo"), (*price, "Bo", "Ana's mail")]
        giving_up = [(*pot, "Cy's workshop", "Cy's mail"), ("workshop", 1, "Cy's workshop", None)]
        renting = [(*rent, "Cy", None), ("workshop", 1, None, "Cy's workshop")]
        order = [(*pot, "Cy", "guild"), (*price, "guild", "Cy")]
        return [
            ("Ana", ["sell pot for 3 pence"], "up for sale", [(*pot, "Ana", "Ana's lots")]),
            ("Bo", ["buy {number}"], "You buy", sale),
            ("Ana", ["workshop collect 5 pence"], "You take", [(*fee, "Ana's workshop", "Ana")]),
            ("Ana", ["workshop pay 5 pence"], "in the till", [(*fee, "Ana", "Ana's workshop")]),
            ("Cy", ["guild deposit 5 pence"], "You give", [(*fee, "Cy", "guild")]),
            ("Cy", ["guild order pot for 3 pence"], "wants", [("order", 1, None, "guild")]),
            ("Cy", ["guild fill {number}"], "are paid", [*order, ("order", 1, "guild", None)]),
            ("Cy", ["guild withdraw pot"], "You take", [(*pot, "guild", "Cy")]),
            ("Cy", ["guild withdraw 2 pence"], "You take", [("pence", 2, "guild", "Cy")]),
            ("Cy", ["rent", "yes"], "handed a key", renting),
            ("Cy", ["drop pot"], "You drop", [(*pot, "Cy", "Cy's workshop")]),
            ("Cy", ["workshop close", "yes"], "handed back", giving_up),
        ]

    def stored(self, server):
        """How many of each thing are in each place, and when Ana's rent is paid until."""
        with closing(sqlite3.connect(f"file:{server.db}?mode=ro", uri=True)) as db:
            names = dict(db.execute("SELECT character, name FROM personas"))
            query = "SELECT id, kind, definition, holder, coalesce(state, '{}') FROM entities"
            rows = {id: (*row, json.loads(state)) for id, *row, state in db.execute(query)}
            query = "SELECT count(*) FROM registry WHERE register IN ('workshops', 'rents')"
            (entries,) = db.execute(query).fetchone()

        def place_of(id):
            kind, _, holder, state = rows[id]
            if kind == "note":
                return f"{names[holder]}'s mail" if holder in names else "Ana's lots"
            if kind == "workshop":
                return f"{state['tenant']}'s workshop"
            return names.get(id) or (place_of(holder) if holder and kind != "guild" else kind)

        found = Counter()
        for id, (kind, key, _, state) in rows.items():
            place = place_of(id)
            found[place, "pence"] += sum(count for _, _, count in state.get("money", []))
            found[place, key] += kind == "item"
            found[place, kind] += kind == "workshop"
            if kind == "guild":
                found[place, "order"] = len(state.get("orders", []))
            if kind == "workshop" and place == "Ana's workshop":
                paid_until = state["paid_until"]
        self.assertEqual(entries, 2 * sum(row[0] == "workshop" for row in rows.values()))
        return +found, paid_until

    def after(self, moves):
        state = self.state.copy()
        for thing, count, source, destination in moves:
            state[source, thing] -= count
            state[destination, thing] += count
        return Counter({key: count for key, count in state.items() if key[0] and count})

    def take(self, bots, step):
        self.under_way = step
        name, lines, reply, _ = step
        for line in lines:
            bots[name].send(line.format(number=self.done // len(self.steps()) + 1))
        bots[name].until(reply)
        self.note_done()

    def note_done(self):
        self.state = self.after(self.under_way[-1])
        self.done += self.under_way is not self.PAYING

    def test_rent_the_till_the_shopfront_the_treasury_and_the_store(self):
        moments = random.Random(SEED + 7)
        server = self.server(self.write_area(self.WORLD).parent).start()
        ana, bo, cy = server.owner("Ana"), server.login("Bo"), server.login("Cy")
        ana.ask("role cy admin", "now has")
        for name in ("ana", "bo", "cy"):
            ana.ask(f"grant {name} {self.PENCE} pence", "You grant")
        ana.ask("set cy level 5", "now has")
        for client in (ana, cy):
            client.ask(f"load item pot {self.POTS}", "You create")
        cy.ask("grant me 20 silver", "You grant")
        for client, line, reply in ((cy, "guild found Potters", "You found"), (ana, "rent", "key")):
            client.ask(line, "Are you sure")
            client.ask("yes", reply)
        ana.ask("workshop pay 1000 pence", "in the till")
        bo.ask("visit ana", "Ana's Workshop")
        bo.ask("save", "Everything is saved")
        server.stop()
        self.state, paid_until = self.stored(server)
        self.done = rents = 0
        for kill in range(self.KILLS):
            with closing(sqlite3.connect(server.db)) as db, db:
                db.execute("UPDATE world SET clock = max(clock, ?)", [paid_until])
            server.start()
            bots = {name: server.login(name, "connect") for name in ("Ana", "Bo", "Cy")}
            killer = threading.Timer(
                moments.uniform(0, 0.4 if kill % 3 else 0.01), server.process.kill
            )
            killer.start()
            with suppress(AssertionError, ConnectionError):
                self.take(bots, self.PAYING)
                while True:
                    self.take(bots, self.steps()[self.done % len(self.steps())])
            killer.join()
            server.kill()
            found, until = self.stored(server)
            self.assertIn(until - paid_until, (0, self.DAY))
            if until > paid_until:
                self.state = self.after([("pence", self.RENT, "Ana's workshop", None)])
                paid_until, rents = until, rents + 1
            if found == self.after(self.under_way[-1]):
                self.note_done()
            self.assertEqual(found, self.state, f"after kill {kill + 1}, at {self.under_way[1]}")
        self.assertGreater(rents, 1)
        self.assertGreater(self.done, 2 * len(self.steps()))
