"""Every row of docs/limits.md is tried at its limit and just past it, here or by a named test."""

import json
import re
import sqlite3
from collections import namedtuple
from contextlib import closing, suppress

import harness as h
import test_build_requests as building
import test_tiled as tiled
import test_web as web
from harness import mudkiln

PAGE = h.ROOT / "docs" / "limits.md"
KB, MB = 1 << 10, 1 << 20

# `attempt(n)` gives a function of the test and two texts, which asserts that the product shows the
# first and not the second. It shows `at` for the limit, and `past` for one `step` beyond.
Edge = namedtuple("Edge", "row limit attempt at past step", defaults=[1])

DATA = {
    "currencies": {"bronze": {"name": "bronze"}},
    "skills": {"shape": {"name": "shape", "verb": "shape", "innate": True}},
}
ROOM = {"name": "The Hub", "flags": ["market", "post"]}
PIN = {"name": "a pin", "price": "2 bronze"}
BOX = {"name": "a box", "collections": {"contents": {}}}
IMP = {"name": "an imp"}
PUFF = {
    "elements": {"air": {"name": "air"}},
    "moves": {"peck": {"name": "Peck", "damage": 1}},
    "species": {"puff": {"name": "Puff", "element": "air", "moves": "peck"}},
}


def world(hub=None, **sections):
    base = {"rooms": {"hub": ROOM | (hub or {})}, "items": {"pin": PIN}, "mobiles": {"imp": IMP}}
    return base | {name: base.get(name, {}) | entries for name, entries in sections.items()}


def play(*lines, rules=None, **sections):
    """Ana, an admin, types each line that is not already one of a transcript."""

    def trial(test, shown, hidden):
        typed = (x if re.match(r"\w+> |join |connect |wait ", x) else f"Ana> {x}" for x in lines)
        expected = [f"< {shown}"] * bool(shown) + [f"! {hidden}"] * bool(hidden)
        script = test.save("play.txt", "\n".join(["join Ana admin", *typed, *expected]))
        result = mudkiln("replay", *test.folders(world(**sections), rules), script)
        test.assertEqual(result.returncode, 0, result.stderr[-1500:])

    return trial


def said(output):
    def trial(test, shown, hidden):
        text = output(test)
        test.assertTrue(shown in text and not (hidden and hidden in text), text[-1500:])

    return trial


def printed(*arguments):
    result = mudkiln(*arguments)
    return f"{result.stdout}{result.stderr}status {result.returncode}"


def check(**sections):
    return said(lambda test: printed("check", *test.folders(world(**sections))))


def served(talk, **sections):
    """`talk(server)` gives the text."""

    def output(test):
        server = test.serve(world(**sections))
        try:
            return talk(server)
        finally:
            server.finish()

    return said(output)


def many(count, entry, prefix="x"):
    return {f"{prefix}{n}": entry(n) if callable(entry) else entry for n in range(count)}


def each(count, *lines):
    """The lines `count` times over, with {n} for a number and {name} for a name."""
    names = ("P" + "".join(chr(ord("a") + int(d)) for d in f"{n:03}") for n in range(count))
    return [line.format(n=n, name=name) for n, name in enumerate(names) for line in lines]


def using(*effects, first=(), then=(), **sections):
    rod = {"name": "a rod", "actions": {"use": effects}}
    return play(*first, "load item rod", "use rod", *then, items={"rod": rod}, **sections)


def lua(code, **options):
    return using({"program": f"{code} actor:send('Finished.')"}, **options)


def formula(text):
    return check(skills={"s": {"name": "s", "effectiveness": text}})


def recipe(consumed="pin", success="pin", **fields):
    return {"name": "R", "skill": "shape", "consumed": consumed, "success": success, **fields}


def dungeon(*floors, **sections):
    return check(dungeons={"d": {"name": "D", "floors": floors}}, **sections)


def corridor(count):
    def room(n):
        ways = {"east": n + 1, "west": n - 1}
        exits = {way: f"x{to}" for way, to in ways.items() if 0 <= to < count}
        return {"name": f"Room {n}.", "exits": exits}

    return many(count, room)


def crafting_chain(count):
    """Each of the items is made from the one before, and the last is dear.

    The recipes are in the order that takes the most rounds to follow.
    """
    goods = many(count + 1, lambda n: {"name": f"good {n}", "price": "2 bronze"})
    goods[f"x{count}"] |= {"type": "t", "price": "900 bronze"}
    return {
        "hub": {"shop": "s"},
        "item_types": {"t": {}},
        "items": goods,
        "shops": {"s": {"name": "S", "sells": "x0", "buys": "t"}},
        "recipes": {f"r{99 - n}": recipe(f"x{n}", f"x{n + 1}") for n in range(count)[::-1]},
    }


def sum_of(parts):
    """Each `a` has 199 parts, and each sign and each `E` is one more."""
    text = "-" * (parts % 2 == 0) + "+".join(["a"] * 9 + ["E"] * ((parts - 1799) // 2))
    declares = {"a": {"type": "formula", "default": "+".join("E" * 100)}}
    rod = {"name": "a rod", "type": "t", "actions": {"use": [{"heal": text}]}}
    return check(item_types={"t": {"declares": declares}}, items={"rod": rod})


def last_die(count):
    """What it adds to a roll with the same seed. A mismatch prints what was shown."""

    def roll(test, dice):
        rod = {"name": "a rod", "actions": {"use": [{"experience": f"{dice}d999"}]}}
        script = test.save("t.txt", "join Ana admin\nAna> load item rod\nAna> use rod\n! gain")
        shown = printed("replay", *test.folders(world(items={"rod": rod})), script)
        return int(re.search(r"gain (\d+)", shown)[1])

    return said(lambda test: f"adds {roll(test, count) - roll(test, count - 1)}.")


def far_room(count):
    """The goal is the last of so many rooms to be found."""
    sides = many(count - 3, {"name": "Side"})
    rooms = sides | {"way": {"name": "Way", "exits": {"up": "goal"}}, "goal": {"name": "Goal"}}
    exits = {"north": "way"} | {name: name for name in sides}
    return play("north", "up", "goto hub", "travel goal", hub={"exits": exits}, rooms=rooms)


def battle(*lines, creatures=1, **rules):
    return play(
        *["load creature puff"] * creatures,
        "challenge imp",
        *lines,
        mobiles={"imp": IMP | {"trainer": {"team": ["puff"]}}},
        hub={"spawns": [{"mobile": "imp"}]},
        rules={"creatures": rules},
        **PUFF,
    )


def ladder(count):
    """Each beats Ana, who is last."""
    bout = ["join {name} admin", "{name}> load creature puff", "challenge {name}"]
    bout += ["{name}> accept", "forfeit", "{name}> quit"]
    return play("load creature puff", *each(count - 1, *bout), "rankings", **PUFF)


def tenant(*lines, street=None, **sections):
    return play("rent", *lines, hub={"workshops": {"rooms": 2} | (street or {})}, **sections)


def hired(minutes):
    """Bo asks to hire again in the last of so many minutes."""
    hire = ["workshop fee 1 bronze", "join Bo", "grant bo 1 bronze", "Bo> visit ana"]
    hire += ["Bo> workshop hire", "Bo> yes", f"wait {minutes * 60 - 30}s"]
    return tenant(*hire, "Bo> workshop hire")


def gardener(*lines, **bed):
    bed = {"name": "a bed", "bed": {"grows": "t", "seconds": 1} | bed}
    items = {"bed": bed, "pin": PIN | {"type": "t"}}
    first = ["load item bed", "drop bed", "load item pin 9"]
    return tenant(*first, *lines, items=items, item_types={"t": {}})


def leader(*lines, **rules):
    return play("guild found Pins", *lines, rules={"guilds": rules}, hub={"services": ["bank"]})


def logged(count, words):
    """The founding is the first of so many lines."""
    moves = ["guild deposit 1 bronze"] * (count - 1)
    return leader("grant me 9999 bronze", *moves, f"guild log {words}")


def drawn(*layers, size=0, **fields):
    def output(test):
        text = json.dumps(tiled.drawing(tiled.floor(), *layers, **fields)).ljust(size)
        area = test.write_area({"items": {"pin": {"name": "a pin"}}})
        report = printed("import", test.save("m.tmj", text), "--into", area)
        placed = json.loads(area.read_text()).get("maps", {}).get("m", {}).get("objects", [])
        return f"{report}, {len(placed)} placed"

    return said(output)


def nested_xml(depth):
    def output(test):
        groups = "<group>" * (depth - 1) + "</group>" * (depth - 1)
        source = test.save("m.tmx", tiled.tmx(tiled.CSV, groups).decode())
        return printed("import", source, "--into", test.write_area({}))

    return said(output)


def pins(count):
    return {"name": "pin", "x": 1, "y": 1, "point": True, **tiled.properties(count=count)}


def rom(resets="", size=0):
    text = (
        "#AREA\nold.are~\nOld~\n{1 1} Me Old~\n1 9\n"
        "#MOBILES\n#1\nimp~\nan imp~\nAn imp.\n~\n~\nhuman~\nA 0 0 0\n"
        "1 0 1d1+1 1d1+1 1d1+1 punch\n0 0 0 0\n0 0 0 0\nstand stand male 0\n0 0 medium 0\n#0\n"
        "#OBJECTS\n#1\npin~\na pin~\nA pin.~\nsteel~\ntrash 0 A\n0 0 0 0 0\n0 1 1 P\n#0\n"
        f"#ROOMS\n#1\nHub~\n~\n0 0 0\nS\n#0\n#RESETS\n{resets}S\n#$\n"
    )

    def output(test):
        source = test.save("old.are", text.ljust(size))
        return printed("import", source, "--out", test.folder / "out", "--force")

    return said(output)


def transcript(text):
    return said(lambda test: printed("replay", *test.folders(world()), test.save("t.txt", text)))


def ticket_aged(minutes):
    def talk(server):
        ticket = server.login("Ana", opening=h.supports("Mudkiln.Ticket")).messages()[0][1]
        server.kill()
        with closing(sqlite3.connect(server.db)) as db, db:
            aged = f"json_set(value, '$[1]', json_extract(value, '$[1]') - {minutes * 60000})"
            db.execute(f"UPDATE registry SET value = {aged} WHERE register = 'tickets'")
        opening = h.supports("Char.Login") + h.gmcp("Char.Login.Credentials", ticket)
        client = server.start().connect(opening=opening)
        client.raw_until(b"Char.Login.Result")
        return client.raw_until(h.IAC + h.SE).decode("latin1")

    return served(talk)


def nested_styles(count):
    def talk(server):
        ana = server.login("Ana", opening=h.terminal("xterm"))
        return ana.ask("look", "Deep").split("Deep")[0][-6:]

    return served(talk, hub={"description": "{bold}" * (count - 1) + "{red}Deep" + "{/}" * count})


def padded_gmcp(size):
    def talk(server):
        ana = server.login("Ana", opening=h.IAC + h.DO + h.GMCP)
        ana.send(h.subnegotiation(h.GMCP, b'Core.Supports.Set ["Char.Vitals 1"]'.ljust(size - 1)))
        ana.ask("look", "The Hub")
        return str([name for name, _ in ana.messages()])

    return served(talk)


def build_request(size):
    def talk(server):
        ana = server.login("Ana", kind=building.Builder, opening=h.IAC + h.DO + h.GMCP)
        ana.ask(server.wait_for_log(r"claim \w+")[0], "You are now the owner")
        ana.post(*building.parts_of('{"do": "who", "id": 1}'.ljust(size), 1))
        return str(ana.reply())

    return served(talk)


def gmcp_list(module, count, entries_of, **sections):
    def talk(server):
        messages = server.login("Ana", opening=h.supports(module)).messages()
        return f"{count - max(len(entries_of(data)) for _, data in messages)} left out"

    return served(talk, **sections)


def websocket_message(size):
    def talk(server):
        ana = server.login("Ana", kind=web.Socket, port=server.web_port)
        message = b"\nsay whole\nquit\n".rjust(size)
        ana.socket.sendall(web.frame(message[:KB], last=False) + web.frame(message[KB:], 0))
        return ana.rest() + "closed"

    return served(talk)


def request(data):
    return served(lambda server: server.connect(port=server.web_port, opening=data).rest()[:12])


def requests_at_once(count):
    def talk(server):
        held = [server.connect(port=server.web_port, opening=b"GET /") for _ in range(count)]
        held[-1].send(b" HTTP/1.1\r\n\r\n")
        held[-1].rest()
        with suppress(ConnectionError):  # one that was closed unread has been reset
            held[0].send(b" HTTP/1.1\r\n\r\n")
        return held[0].rest()[:8] or "closed"

    return served(talk)


def page_file(size):
    def trial(test, *texts):
        test.save("data/web/big.js", " " * size)
        request(b"GET /big.js HTTP/1.1\r\n\r\n")(test, *texts)

    return trial


def waiting_lines(size):
    def talk(server):
        ana = server.login("Ana")
        ana.send(b"say line\n" * (size // 9 + 1) + b"quit\n")
        return f"{size // 9 + 1 - ana.rest().count('You say')} lost"

    return served(talk)


def x(count):
    return "x" * count


def greeted(line):
    return play("connect Bo", f"Bo> {line}")


def guesses(names, *first):
    return play(*first, "connect Bo", *(f"Bo> connect {name} a guess" for name in names))


def deleting(levels, *then):
    """Bo deletes a character of each level, and Ana lists those that are kept."""
    life = ["join Bo", "set bo level {}", "Bo> delete", "Bo> rehearsal"]
    return play(*(line.format(level) for level in levels for line in life), *then, "undelete")


def vital_stat(stat, vital):
    def attempt(count):
        rules = {"stats": {stat: 10}, "modifiers": {stat: count - 10}, vital: stat}
        return play("score", rules=rules)

    return Edge(
        "the stats `health`, `spirit` and `stamina`", 10**6, attempt, "1000000", "1000000"
    )


def nested_aliases(depth):
    chain = [f"alias a{n} a{n + 1}" for n in range(1, depth)]
    return play(*chain, f"alias a{depth} say end", "a1")


def passed_round(count):
    """Each of so many makers reworks one pin, and then Ana does."""
    turn = ["join {name}", "give pin {name}", "{name}> shape pin", "{name}> give pin ana"]
    lines = ["load item pin", *each(count, *turn), "shape pin", "examine pin"]
    return play(*lines, recipes={"r": recipe()})


def engraved(size):
    stages = [{"text": "Hot.", "choices": [{"name": "tap", "gain": 50}]}]
    lines = ["load item pin", "shape pin", "masterwork pin", "1", f"engrave pin {x(size)}"]
    return play(*lines, recipes={"r": recipe(masterwork=stages, quality=10)})


def sold(count):
    """The first sale is at 77 bronze."""
    sales = [f"market sell pin for {77 if n == 0 else 1} bronze" for n in range(count)]
    lines = [line for n, sale in enumerate(sales) for line in (sale, f"Bo> market buy {n + 1}")]
    first = ["join Bo", "grant bo 99 bronze", f"load item pin {count}"]
    return play(*first, *lines, "market prices pin")


def records(count):
    lines = each(count, "load item x{n}", "shape good{n}")
    goods = many(count, lambda n: {"name": f"a good{n}"})
    return play(*lines, "records", items=goods, recipes=many(count, lambda n: recipe(f"x{n}")))


def at_market(line):
    lines = [*RICH, "load item pin 3", line]
    return play(*lines, rules={"community": {"parcel": 2}}, recipes={"r": recipe()})


RICH = ["grant ana 9000 bronze"]
SHOP = {"hub": {"shop": "s"}, "shops": {"s": {"name": "S", "sells": "pin"}}}
TRADING = ["join Bo", "trade bo", "Bo> trade ana"]
MILL = {
    "every": 1,
    "code": "for _ = 1, 30 do room:spawn('item', 'pin'):destroy() end" " self:echo('Ground.')",
}
SMALL = {"width": 5, "height": 5}
SOUND, DONE = "status 0", "Finished."

# fmt: off
PLAYERS = [
    Edge("a name", 16, lambda n: greeted(x(n)), "Create a new", "2 to 16"),
    Edge("a name", 2, lambda n: greeted(x(n)), "Create a new", "2 to 16", -1),
    Edge("a password", 256, lambda n: greeted(f"create Bo {x(n)}"),
         "The Hub", "no longer than 256"),
    Edge("a password", 6, lambda n: greeted(f"create Bo {'é' * n}"),
         "The Hub", "at least 6", -1),
    Edge("wrong passwords from one network", 5, lambda n: guesses(["Ana"] * n),
         "Wrong password", "Too many wrong"),
    Edge("wrong passwords from one network", 25,
         lambda n: guesses((each(7, "{name}") * 4)[:n], *each(7, "join {name}")),
         "Wrong password", "Too many wrong"),
    Edge("characters in an account", 10, lambda n: play(*each(n - 1, "characters add {name}")),
         "Paai", "10 characters"),
    Edge("time that a deleted character can be brought back", 30,
         lambda n: deleting([1], "wait 29d", f"wait {23 if n == 30 else 25}h"), "Bo, level", ""),
    Edge("deleted characters kept for an account", 10, lambda n: deleting([3, 2] + [3] * (n - 2)),
         "level 2", ""),
    Edge("a count in a command", 1000000, lambda n: play("load item pin", f"drop {n}*pin"),
         "only", "from 1 to 1000000"),
    Edge("words typed to name one thing, or to search for", 20,
         lambda n: play("load item pin", f"drop '{' '.join(['pin'] * n)}'"),
         "You drop", "no more than 20"),
    Edge("containers of one name that `get` looks in", 50,
         lambda n: play("load item box", "load item pin", "put pin box", f"load item box {n - 1}",
                        "get pin from box", items={"box": BOX}),
         "You get a pin", "no 'pin' in there"),
    Edge("commands in one line, once its aliases are expanded", 100,
         lambda n: play(f"alias a {'time;' * (n - 1)}say end", "a"),
         "You say", "more than 100 commands"),
    Edge("steps of one `run`, `travel` or `explore`", 100,
         lambda n: play("goto x0", f"run 50e{n - 50}e", rooms=corridor(102)),
         "Room 100.", "100 steps is the most"),
    Edge("rooms that `travel` searches", 5000, far_room, "Goal", "no open way"),
    Edge("aliases", 100, lambda n: play(*each(n, "alias a{n} look")), "a99", "no more than 100"),
    Edge("an alias", 32, lambda n: play(f"alias {x(n)} look"), x(32), "32"),
    Edge("an alias", 1000, lambda n: play(f"alias a {x(n)}"), x(9), "1000"),
    Edge("aliases within aliases", 8, nested_aliases, "You say", "more than 8 deep"),
    Edge("the text that an alias expands to", 4096,
         lambda n: play("alias a say $1", f"a {x(n - 4)}"), "You say", "too much text"),
    Edge("the text that an alias expands to", 16 * KB,
         lambda n: play(f"alias a {'say $1;' * 4}say {x(n - 16025)};say end", f"a {x(4000)}"),
         "'end'", "too much text"),
    Edge("a prompt", 120, lambda n: play(f"prompt {x(n)}"), x(120), "no longer than 120"),
    Edge("`width` and `scroll`", 1000, lambda n: play(f"width {n}"), "1000", "takes a number"),
    Edge("`width` and `scroll`", 20, lambda n: play(f"width {n}"), "20", "takes a number", -1),
    Edge("`width` and `scroll`", 5, lambda n: play(f"scroll {n}"), "5", "takes a number", -1),
    Edge("items in one purchase", 1000, lambda n: play(*RICH, f"buy {n}*pin", **SHOP),
         "You buy", "so many at once"),
    Edge("items on one side of a trade", 1000,
         lambda n: play(f"load item pin {n}", *TRADING, "trade add all.pin"),
         "a pin", "more than 1000 items"),
    Edge("items in one `donate`", 100,
         lambda n: play(f"load item pin {n}", "donate all.pin", hub={"services": ["donation"]}),
         "You donate", "up to 100 things at once"),
    Edge("items that one `craft` uses or makes", 1000,
         lambda n: play("load item pin 1002", "shape pin", f"craft {n} peg",
                        items={"peg": {"name": "a peg"}}, recipes={"r": recipe(success="peg")}),
         "(x1000)", "no more than 1000 items"),
    Edge("long jobs and masterworks under way", "`jobs`",
         lambda n: play("load item pin 3", *["shape pin"] * n, rules={"crafting": {"jobs": 2}},
                        recipes={"r": recipe(takes=60)}),
         "You begin work", "2 jobs under way"),
    Edge("makers that an item names, besides the one who crafted it", 8, passed_round, "Paaa", ""),
    Edge("an engraving", 60, engraved, "You engrave", "no longer than 60"),
    Edge("things that an order or a commission asks for", "`parcel`",
         lambda n: at_market(f"market order {n} pin for 1 bronze"), "You offer", "up to 2 things"),
    Edge("things that an order or a commission asks for", "`parcel`",
         lambda n: at_market(f"commission {n} pin for 1 bronze"),
         "You commission", "up to 2 things"),
    Edge("materials in a commission", "`parcel`",
         lambda n: at_market(f"commission pin for 1 bronze with {n} pin"),
         "You commission", "up to 2 things"),
    Edge("sales of an item that `market prices` remembers", 10, sold, "77 bronze", ""),
    Edge("entries that `records` shows", 40, records, "by Ana", "There are 1 more"),
    Edge("quests under way", 25,
         lambda n: using(*({"quest": q} for q in many(n, 0)),
                         quests=many(n, lambda i: {"name": f"Q{i}", "goals": [{"kill": "imp"}]})),
         "Q24", "25 quests already"),
    Edge("followers", 20,
         lambda n: play(*RICH, *["buy imp"] * n, rules={"followers": 99},
                        hub={"pets": [{"mobile": "imp", "price": "1 bronze"}]}),
         "You buy", "no more than 20 followers"),
    Edge("a title", 60, lambda n: play(f"title {x(n)}"), "Your title is", "no longer than 60"),
    Edge("a description or a note", 2000, lambda n: play(f"description {x(n)}"),
         "Your description is", "no longer than 2000"),
    Edge("a description or a note", 2000, lambda n: play(f"note {x(n)}"),
         "Your note is", "no longer than 2000"),
    Edge("people ignored", 100, lambda n: play(*each(n, "join {name}", "ignore {name}")),
         "Pajj", "up to 100 people"),
    Edge("lots in a market", "market",
         lambda n: play("load item pin 9", *["sell pin for 1 bronze"] * n,
                        rules={"community": {"market": 2}}),
         "up for sale", "no room for more"),
    Edge("a lot's price", 10**9, lambda n: play("load item pin", f"sell pin for {n} bronze"),
         "up for sale", "a thousand million"),
    Edge("a nickname", 16, lambda n: play("load creature puff", f"nickname 1 {x(n)}", **PUFF),
         x(15), "up to 16 letters"),
    Edge("a nickname", 64,
         lambda n: play("load creature puff", f"nickname 1 {x(n - 60)}{chr(0x301) * 30}", **PUFF),
         "xxx", "up to 16 letters"),
    Edge("creatures on one side of a battle", "team",
         lambda n: battle(f"switch {n}", creatures=3, team=2),
         "Puff", "not in this battle"),
    Edge("turns in a battle", "most_turns", lambda n: battle(*"1" * (n - 1), most_turns=2),
         "Peck", "Neither side can win"),
    Edge("people and mobiles listed in a room", 16, lambda n: play(f"load mobile imp {n}", "look"),
         "An imp", "and 2 others are here"),
    Edge("those that `scan` names in a room", 10,
         lambda n: play("scan", hub={"exits": {"up": "top"}},
                        rooms={"top": ROOM | {"spawns": [{"mobile": m} for m in many(n, 0)]}},
                        mobiles=many(n, lambda i: {"name": f"imp {i}"})),
         "imp 5", "1 more"),
    Edge("named places in `map words`", 10,
         lambda n: play("goto x0", f"run {n}e", "map words", rooms=corridor(12)), "Room 0.", ""),
    Edge("tells that are remembered", 20,
         lambda n: play("join Bo", *each(n, "tell bo word {n}."), "Bo> replay"), "word 0.", ""),
    Edge("sales listed in the letter that brings a seller's money", 20,
         lambda n: play("join Bo", "join Cy", "grant bo 99 bronze", "grant cy 1 bronze",
                        "load item pin 30", "sell 30 pin for 1 bronze", "Cy> buy 1",
                        *["Bo> buy 1"] * (n - 1), "mail 1"),
         "Cy bought", ""),
    Edge("entries that `rankings` shows", 20, ladder, ". Ana", ""),
]
WORKSHOPS_AND_GUILDS = [
    Edge("workshops that a character rents", 1,
         lambda n: tenant(*["out", "rent"] * (n - 1)), "handed a key", "a workshop already"),
    Edge("rooms in a workshop", "rooms",
         lambda n: tenant(*["workshop add up", "workshop add down"][:n - 1]),
         "knocked through", "can have more rooms"),
    Edge("things on the floor of a workshop's room", "holds",
         lambda n: tenant("load item pin 9", *["drop pin"] * n, street={"holds": 2}),
         "You drop", "This room is full"),
    Edge("the name of a workshop's room", 60, lambda n: tenant(f"workshop name {x(n)}"),
         "now called", "no longer than 60"),
    Edge("the description of a workshop's room", 2000,
         lambda n: tenant("workshop describe x", f"workshop describe + {x(n - 2)}"),
         "now reads", "no longer than 2000"),
    Edge("guests on a workshop's list", 100,
         lambda n: tenant(*each(n, "join {name}", "workshop deny {name}")),
         "may not come in", "No more than 100"),
    Edge("time that one payment hires a workshop's stations for", 60,
         hired, "what is here already", "An hour's use"),
    Edge("workshops that `visit` lists", 40,
         lambda n: tenant("out", "Zed> rent", *each(n - 2, "join {name}", "{name}> rent"), "visit"),
         "Zed's", ""),
    Edge("plantings in a bed", "plots", lambda n: gardener(*["plant pin"] * n, plots=2),
         "You plant", "room for only 2"),
    Edge("items harvested from one planting", 100,
         lambda n: gardener("plant pin", "wait 2s", "harvest", **{"yield": str(n)}),
         "(x100)", "(x100)"),
    Edge("a guild's name", 30, lambda n: play(f"guild found {'é' * n}"), "You found", "2 to 30"),
    Edge("a guild's tag", 5, lambda n: leader(f"guild tag {'é' * n}"), "now have", "2 to 5"),
    Edge("members of a guild", "members",
         lambda n: leader(*each(n - 1, "join {name}", "guild invite {name}", "{name}> guild join"),
                          members=2),
         "You join", "is full"),
    Edge("a guild's ranks", 10, lambda n: leader(*each(n - 1, "guild rank r{n} none")),
         "r8: no rights", "up to 10 ranks"),
    Edge("a rank's name", 20, lambda n: leader(f"guild rank {x(n)} none"), "no rights", "2 to 20"),
    Edge("a guild's invitations waiting", 50,
         lambda n: leader(*each(n, "join {name}", "guild invite {name}")),
         "You invite", "50 invitations are waiting"),
    Edge("time to accept an invitation", 7,
         lambda n: leader("join Bo", "guild invite bo", f"wait {n * 24 - 1}h", "Bo> guild join"),
         "You join", "no such invitation"),
    Edge("things in a guild's store, with what they hold", "store",
         lambda n: leader(f"load item pin {n}", "guild deposit all.pin", store=2),
         "You give", "takes 2 things"),
    Edge("a guild's orders", 20, lambda n: leader(*["guild order pin"] * n),
         "The guild wants", "20 orders already"),
    Edge("lines that a guild's log keeps", 2000, lambda n: logged(n, "founded"),
         "Ana founded it", "has no line"),
    Edge("lines that `guild log` shows", 30, lambda n: logged(n, ""), "Ana founded it", ""),
]
STAFF = [
    Edge("things made by one `load`", 10000, lambda n: play(f"load item pin {n}"),
         "a pin", "from 1 to 10000"),
    Edge("the reason for a sanction", 200, lambda n: play("join Bo", f"mute bo {x(n)}"),
         "Bo", "no longer than 200"),
    Edge("the reference of a `grant`", 100, lambda n: play(f"grant ana 1 bronze ref {x(n)}"),
         "1 bronze", "up to 100 bytes"),
    Edge("entries that `audit`, `ledger` and `feedback` show", 100,
         lambda n: play(*each(n, "bug flaw {n}."), "feedback"), "flaw 0.", ""),
    Edge("logins that `last` keeps", 200,
         lambda n: play(*["join Bo", "Bo> quit"] * (n - 1), "last 999"), "Ana,", ""),
    Edge("definitions that `find`, `rlist` and the like show", 500,
         lambda n: play("rlist", rooms=many(n - 1, {"name": "R"})), "x498", "and 1 more"),
    Edge("definitions that `uses` shows", 100,
         lambda n: play("uses item pin", items=many(n, {"extends": "pin"})), "x99", "and more"),
    Edge("edits that `history` shows", 30,
         lambda n: play("oedit pin", "name the first", *each(n - 1, "weight 1{n}"), "history"),
         "the first", ""),
    Edge("the tree that `rectree` shows", 20, lambda n: play(f"rectree x{n}", **crafting_chain(n)),
         "by recipe a:r99,", ""),
]
DEFINITIONS = [
    Edge("an id", 64, lambda n: check(items={x(n): PIN}), SOUND, "64"),
    Edge("a field of several lines", 65536,
         lambda n: check(hub={"description": x(n)}), SOUND, "longer than the"),
    Edge("a field of several lines", 65536,
         lambda n: play("redit", "description", *[x(3999)] * 16, x(n - 64001)),
         "", "no longer than 65536"),
    Edge("types and definitions that one inherits from", 47,
         lambda n: check(item_types=many(n, {}), items={"y": PIN | {"type": list(many(n, 0))}}),
         SOUND, "limit of 47"),
    Edge("attributes of one definition", 64,
         lambda n: check(item_types={"t": {"declares": many(n, "number")}}), SOUND, "limit of 64"),
    Edge("the worth of the largest coin in a family of currencies", 10**9,
         lambda n: check(currencies={"crown": {"name": "crown", "smaller": "bronze", "rate": 2000},
                                     "bar": {"name": "bar", "smaller": "crown",
                                             "rate": n // 2000}}),
         SOUND, "worth more than the limit", 2000),
    Edge("items that a recipe uses, or makes", 100,
         lambda n: check(recipes={"r": recipe(consumed=["pin"] * n)}), SOUND, "100 items"),
    Edge("items that a recipe uses, or makes", 100,
         lambda n: check(recipes={"r": recipe(success=["pin"] * n)}), SOUND, "100 items"),
    Edge("a recipe's optional entries", 32,
         lambda n: check(recipes={"r": recipe(optional=list(many(n, 0)))}, items=many(n, PIN)),
         SOUND, "status 1"),
    Edge("categories within categories", 8,
         lambda n: check(categories=many(n, lambda i: {"name": "c",
                                                       "parent": f"x{i - 1}" if i else None})),
         SOUND, "more than 8 deep"),
    Edge("entries picked and items made in one draw from a pool", 1000,
         lambda n: check(pools={"p": {"entries": [{"item": "pin", "count": n - 1}]}}),
         SOUND, "come to 1001 picks"),
    Edge("entries picked and items made in one draw from a pool", 1000,
         lambda n: using({"draw": "p"}, then=["i"],
                         pools={"p": {"entries": [{"item": "pin", "count": n - 1}]}}),
         "(999) a pin", "(999) a pin"),
    Edge("things that a room spawns, with all that they hold", 10000,
         lambda n: check(hub={"spawns": [{"mobile": "imp", "count": 100, "holds": ["pin"] * 98},
                                         {"item": "pin", "count": n - 9900}]}),
         SOUND, "come to 10001 things"),
    Edge("things that one spawned mobile or container holds", 1000,
         lambda n: check(hub={"spawns": [{"mobile": "imp", "holds": ["pin"] * n}]}),
         SOUND, "holds 1001 things"),
    Edge("things spawned in an area, counting only rooms that each spawn over 100", 100000,
         lambda n: check(rooms=many(20, lambda i: {
             "name": "R", "spawns": [{"item": "pin", "count": 5000 + (n - 100000) * (i == 0)}]})),
         SOUND, "come to 100001"),
    Edge("effects in one list, with the things that they give and the spells that they cast", 2000,
         lambda n: check(items={"rod": {"name": "a rod", "actions": {"use": [
             *[{"give": "pin", "count": 99}] * 19, {"give": "pin", "count": n - 1901}]}}}),
         SOUND, "comes to 2001 effects"),
    Edge("things that a scavenger carries", 10,
         lambda n: play(f"load item pin {n}", "drop all", "load mobile rat", "wait 30m", "look",
                        mobiles={"rat": {"name": "a rat", "personality": ["scavenge"]}}),
         "A rat", "A pin"),
    Edge("a formula's length", 1000, lambda n: formula("1+" + "1".rjust(n - 2)),
         SOUND, "longer than"),
    Edge("a formula's nesting", 40, lambda n: formula("(" * (n - 1) + "1" + ")" * (n - 1)),
         SOUND, "more than 40 deep"),
    Edge("a formula's numbers, names and operators, with those of the formulas that it names", 2000,
         sum_of,
         SOUND, "more than 2000 parts"),
    Edge("values in a `min` or a `max`", 8, lambda n: formula(f"max({','.join('1' * n)})"),
         SOUND, "at most 8 values"),
    Edge("the result of any step of arithmetic", "10^15",
         lambda n: using({"experience": f"(10^15 - 2 + {n}) - 10^15 + 7"}), "gain 7 ", "gain 7 "),
    Edge("dice in one roll", 1000, last_die, "adds", "adds 500."),
    Edge("any other stat, with all its bonuses", 10000,
         lambda n: play("score", rules={"stats": {"str": 10}, "modifiers": {"str": n - 10}}),
         "10000", "10000"),
    vital_stat("health", "max_hp"),
    vital_stat("spirit", "max_mp"),
    vital_stat("stamina", "max_mv"),
    Edge("hit points, mana or moves", 10**9, lambda n: play("score", rules={"max_hp": n}),
         "1000000000", "1000000000"),
    Edge("the `speed` that counts in a fight", 1000,
         lambda n: play("load mobile imp", "kill imp", "stat imp",
                        rules={"stats": {"speed": n}, "max_hp": 777,
                               "combat": {"hit": 100, "damage": 1}}),
         "767", "767", 100),
    Edge("a state's `duration`", 604800,
         lambda n: using({"state": "s"}, then=["quit", "wait 604799s", "look", "wait 2s"],
                         states={"s": {"name": "s", "duration": n, "ends": "It ends."}}),
         "It ends.", "It ends.", 60),
    Edge("`training_seconds`", 2592000,
         lambda n: play("load creature puff", "train 1 speed",
                        rules={"creatures": {"training_seconds": n}}, **PUFF),
         "30 days", "30 days", 86400),
]
PROGRAMS = [
    Edge("steps (Lua instructions) in one run", 100000,
         lambda n: lua(f"for _ = 1, {n - 100} do end"),
         DONE, "ran too long", 200),
    Edge("memory in one run", MB,
         lambda n: lua(f"local t = {{}} for i = 1, {n // 8192 - 10} do "
                       "t[i] = ('a'):rep(8192) end"),
         DONE, "1 MB of memory", 80 * KB),
    Edge("acts (calls that change the game) in one run", 100,
         lambda n: lua(f"for i = 1, {n} do self:set('a', i) end"),
         DONE, "limit is 100 acts"),
    Edge("text sent in one run", 8 * KB,
         lambda n: lua(f"actor:send(('a'):rep({n - 200 - len(DONE)}))"), DONE, "said too much"),
    Edge("repeats in `string.rep`, or table entries for `insert`, `remove` or `sort`", 10000,
         lambda n: lua(f"string.rep('a', {n})"), DONE, "too many"),
    Edge("repeats in `string.rep`, or table entries for `insert`, `remove` or `sort`", 10000,
         lambda n: lua(f"local t = {{}} for i = 1, {n} do t[i] = 1 end table.remove(t)"),
         DONE, "too long"),
    Edge("an entity's variables", 500,
         lambda n: lua(f"local at = #self:variables() for i = at + 1, at < 450 and at + 50 or {n}"
                       " do self:set(tostring(i), 1) end", then=["use rod"] * 9),
         DONE, "500 variables already"),
    Edge("a variable", 64, lambda n: lua(f"self:set('{x(n)}', 1)"), DONE, "up to 64 bytes"),
    Edge("a variable", 1000, lambda n: lua(f"self:set('a', '{x(n)}')"), DONE, "up to 1,000"),
    Edge("a variable", 8 * KB, lambda n: lua(f"self:set('a', {{('a'):rep({n - 24})}})"),
         DONE, "up to 8 kB"),
    Edge("the variables of an area, or of the game", 1000,
         lambda n: lua(f"for i = 1, {n} do area:set('v' .. i, 1) if i % 90 == 0 then wait(1) end "
                       "end", then=["wait 20s"]),
         DONE, "1000 variables already"),
    Edge("a name and a description that a program gives", 100,
         lambda n: lua(f"self:rename('{x(n)}')"), DONE, "1 to 100 bytes"),
    Edge("a name and a description that a program gives", 4000,
         lambda n: lua(f"self:describe(('a'):rep({n}))"), DONE, "1 to 4000 bytes"),
    Edge("exits of one room that programs have changed", 20,
         lambda n: lua(f"for i = 1, {n} do room:link('way' .. i, room) end"),
         DONE, "20 of its exits"),
    Edge("libraries that a program requires", 20,
         lambda n: lua(f"for i = 1, {n} do require('l' .. i) end",
                       libraries={f"l{i + 1}": {"code": "--"} for i in range(n)}),
         DONE, "no more than 20 libraries"),
    Edge("a wait", 31536000, lambda n: lua(f"wait({n})", then=["programs"]),
         "1 program is", "0 programs"),
    Edge("a wait", 300, lambda n: lua(f"actor:ask('Well?', {n})"), "Well?", "1 to 300 seconds"),
    Edge("what a waiting program remembers", 64 * KB,
         lambda n: lua(f"local s = ('a'):rep({n // 8 - 200}):rep(8) for i = 1, 2 do wait(1) end",
                       then=["programs"]),
         "1 program is", "0 programs", 2 * KB),
    Edge("what a waiting program remembers", 500000,
         lambda n: lua(f"for _ = 1, {n // 8 - 200} do end wait(1) " * 8, then=["wait 9s"]),
         DONE, "too many steps", 4000),
    Edge("things of one definition that `spawn` can fill a room with", 1000,
         lambda n: lua("room:spawn('item', 'pin')", first=[f"load item pin {n - 1}", "drop all"]),
         DONE, "1000 of those already"),
    Edge("things made in one run", 1000,
         lambda n: lua("actor:apply('draw', 'p') actor:apply('draw', 'p')"
                       + " actor:apply('give', 'pin')" * (n - 998),
                       pools={"p": {"entries": [{"item": "pin", "count": 499}]}}),
         DONE, "made too much"),
    Edge("things made by an area's programs that no player set off", 10000,
         lambda n: play("load item mill", f"wait {490 if n == 10000 else 510}s",
                        items={"mill": {"name": "a mill", "programs": {"timer": MILL}}}),
         "Ground.", "can make 10000 things"),
]
DUNGEONS_AND_TOOLS = [
    Edge("a floor or a map", 500, lambda n: check(maps={"m": {"rows": ["1 " * n]}}),
         SOUND, "the limit is 500"),
    Edge("entries picked and things made to stock one tile of a dungeon", 1000,
         lambda n: dungeon(SMALL | {"stock": [{"pool": "p"}, {"pool": "q"}]}, pools={
             "p": {"entries": [{"item": "pin", "count": 499}]},
             "q": {"entries": [{"item": "pin", "count": n - 501}]}}),
         SOUND, "come to 1001 picks"),
    Edge("floors in a dungeon", 20, lambda n: dungeon(*[SMALL] * n), SOUND, "limit of 20 floors"),
    Edge("tiles in a dungeon", 250000,
         lambda n: dungeon({"width": 500, "height": 496}, {"width": n // 5 - 49600, "height": 5}),
         SOUND, "250000 tiles in all", 5),
    Edge("`keys`, and `rooms`, on one floor", 8,
         lambda n: dungeon({"keys": list(many(n, 0))}, items=many(n, PIN)), SOUND, "at most 8"),
    Edge("`keys`, and `rooms`, on one floor", 8,
         lambda n: dungeon({"rooms": list(many(n, 0))}, rooms=many(n, {"name": "R"})),
         SOUND, "at most 8"),
    Edge("rooms embedded in one floor, with those joined to them", 100,
         lambda n: dungeon({"goal": "x0"}, rooms=corridor(n)), SOUND, "limit of 100 rooms"),
    Edge("rooms embedded in one floor, with those joined to them", 100,
         lambda n: dungeon({"goal": "x0", "rooms": ["apart"]},
                           rooms=corridor(n - 1) | {"apart": {"name": "Apart"}}),
         SOUND, "limit of 100 rooms"),
    Edge("errors and warnings that `check` shows", 200,
         lambda n: check(rooms=many(n, {"name": "{no}"})),
         "200 warnings", "Only the first 200"),
    Edge("items and recipes that `check` tries, to find recipes with the same ingredients", 200,
         lambda n: check(item_types={"t": {}},
                         items=many(n, PIN | {"type": "t"}),
                         recipes={"a": recipe([{"type": "t"}, {"type": "t"}]),
                                  "b": recipe([f"x{n - 1}"] * 2)}),
         "same ingredients", ""),
    Edge("crafts that `check` follows, to find a loop that makes money", 8,
         lambda n: check(**crafting_chain(n)),
         "money from nothing", ""),
    Edge("a transcript's `wait`", 30, lambda n: transcript(f"wait {n}d\nAna> look\n< Hub"),
         SOUND, "up to 30 days"),
    Edge("battles of `codex --simulate`", 100000,
         lambda n: said(lambda test: printed("codex", *test.folders(world()), "--simulate", n)),
         SOUND, "from 1 to 100000"),
    Edge("a Tiled file", 4 * MB, lambda n: drawn(size=n), SOUND, "larger than the limit"),
    Edge("elements nested in a Tiled XML file", 100, nested_xml,
         SOUND, "nested past the limit of 100"),
    Edge("tilesets in a Tiled map", 100,
         lambda n: drawn(tilesets=[{"firstgid": i + 1, "tiles": []} for i in range(n)]),
         SOUND, "only the first 100 tilesets"),
    Edge("objects in a Tiled map", 10000,
         lambda n: drawn(tiled.objects(*[pins(100)] * 99, pins(99), pins(n - 9999))),
         "10000 placed", "limit of 10000"),
    Edge("a Tiled object's `count`", 100, lambda n: drawn(tiled.objects(pins(n))),
         " 100 placed", "from 0 to 100"),
    Edge("a file of ROM, Merc, SMAUG or Circle", 32 * MB, lambda n: rom(size=n),
         SOUND, "larger than the limit"),
    Edge("imported resets", 1000, lambda n: rom("M 0 1 9999 1 9999\n" * n),
         SOUND, "resets past the most"),
    Edge("imported resets", 200, lambda n: rom("M 0 1 1 1 1\n" + "G 0 1 0\n" * n),
         SOUND, "resets past the most"),
]
SERVED = [
    Edge("time that a browser can log in again without the password", 24,
         lambda n: ticket_aged(24 * 60 + (1 if n > 24 else -10)),
         "true", "false"),
    Edge("colours and styles nested in a text", 8, nested_styles, "31m", ""),
    Edge("typed lines waiting to run", 8 * KB, waiting_lines, "0 lost", "0 lost", 16 * KB),
    Edge("a subnegotiation, such as a GMCP message", 8 * KB, padded_gmcp, "Char.Vitals", ""),
    Edge("a request of the builders' page", 2 * MB, build_request, "Ana", "limit of 2 MB"),
    Edge("stacks of items in a GMCP list", 200,
         lambda n: gmcp_list("Char.Items", n, lambda data: data["items"], items=many(n, PIN),
                             hub={"spawns": [{"item": name} for name in many(n, 0)]}),
         "0 left out", "1 left out"),
    Edge("recipes in a GMCP list", 300,
         lambda n: gmcp_list("Mudkiln.Recipes", n, list, items=many(n, PIN),
                             categories={"c": {"name": "c", "level": 1}},
                             recipes=many(n, lambda i: recipe(f"x{i}", category="c"))),
         "0 left out", "1 left out"),
    Edge("a WebSocket message", 64 * KB, websocket_message, "You say", ""),
    Edge("an HTTP request", 16 * KB,
         lambda n: request(b"GET /index.html HTTP/1.1\r\nX: ".ljust(n + 2, b"x") + b"\r\n\r\n"),
         "200", "HTTP/1.1 4"),
    Edge("HTTP requests at once on a port", 512, requests_at_once, "HTTP/1.1", "closed"),
    Edge("a file of the web client", 4 * MB, page_file, "200", "404"),
]
# fmt: on
EDGES = PLAYERS + WORKSHOPS_AND_GUILDS + STAFF + DEFINITIONS + PROGRAMS
EDGES += DUNGEONS_AND_TOOLS + SERVED

# A row, and the file under tests/ that tries it, with the test's name or the words that it expects.
ELSEWHERE = {
    "a `.po` file": "sockets/test_languages.py: test_a_file_can_have_64_megabytes",
    "choices within choices, in a translation": "sockets/test_languages.py: test_choices_nest",
    "a typed line": "unit/telnet.c: a_line_may_be_as_long_as_the_limit_and_no_longer",
    "what a character, a vault or a container holds": "transcripts/containers.txt: has no room",
    "containers within containers": "transcripts/containers.txt: more than 8 deep",
    "coins of one currency": "transcripts/money.txt: can't hold more than 1000000 gems",
    "items in one attempt at a craft": "transcripts/recipes.txt: more than 100 items",
    "lines said on channels, and uses of `finger` on someone who is not playing": (
        "transcripts/channels.txt: again in 3 seconds"
    ),
    "letters, parcels, posts, lots, `bug`, `typo` and `idea`": (
        "transcripts/channels.txt: idea three"
    ),
    "letters, posts or lots from one account in one mailbox, board or market": (
        "transcripts/mail.txt: from you already"
    ),
    "letters in a mailbox": "transcripts/mail.txt: mailbox is full",
    "posts on a board": "transcripts/mail.txt: The board has 2 posts",
    "items in a parcel or a lot": "transcripts/mail.txt: A parcel takes up to 2 things",
    "a lot's time on sale": "transcripts/market.txt: This was not sold",
    "creatures in a stable": "transcripts/creatures.txt: waits for room in your stable",
    "a creature's points of training": "transcripts/creatures.txt: all its 2 points of training",
    "time to accept a challenge": "transcripts/battles.txt: Nobody here has challenged you",
    "turns missed in a row": "transcripts/battles.txt: has missed too many turns",
    "players in a tournament": "transcripts/tournaments.txt: Every place is taken",
    "lines that a channel keeps": "transcripts/channels.txt: community history 2",
    "a file": "sockets/test_command_line.py: test_files_that_cannot_be_read",
    "a field of one line": 'sockets/test_command_line.py: room(name="x" * 1001)',
    "entries in a list or a map": "sockets/test_command_line.py: room(spawns=[{}] * 10001)",
    "currencies": "sockets/test_command_line.py: no more than 12 currencies",
    "processor time in one run": "unit/sandbox.c: while true do s:upper() end",
    "programs that set each other off": "transcripts/programs.txt: more than 8 deep",
    "new accounts from one network": "sockets/test_limits.py: test_new_accounts_from_one_address",
    "mobiles that attack one target on sight, or to help another": (
        "unit/fairness.c: only_so_many_mobiles_join_a_fight"
    ),
    "things that one area's effects give to mobiles, or give each time a state ticks": (
        "transcripts/many_things.txt: A state cannot fill the world"
    ),
    "items on a floor": "transcripts/many_things.txt: no room on the floor",
    "different words in one attempt at a craft": "transcripts/recipes.txt: no more than 20 kinds",
    "time that one command spends in one area's programs": (
        "transcripts/setting_aside.txt: their 15 ms"
    ),
    "failures of one program in a row": "transcripts/setting_aside.txt: as it keeps failing",
    "programs that wait": "unit/programs.c: only_so_many_wait_for_one_player",
    "overruns of one program, as defined below": (
        "transcripts/setting_aside.txt: as it keeps taking too long"
    ),
    "an area's share of the loop's time": "unit/fairness.c: an_areas_timers_wait_for_its_share",
    "instances kept for one account": "transcripts/shares.txt: account_instances 1",
    "instances at once": "transcripts/dungeons.txt: there is no room for another",
    "connections": "sockets/test_limits.py: test_connections_in_all",
    "connections from one network": "sockets/test_limits.py: test_connections_from_one_address",
    "time to log in": "transcripts/login.txt: That took too long",
    "time idle": "transcripts/presence.txt: You have been idle too long",
    "the rate of commands": "sockets/test_limits.py: test_commands_past_the_rate_wait",
    "output waiting for one client": "sockets/test_limits.py: test_a_client_that_negotiates",
    "output waiting for one client, with messages caused by others": (
        "sockets/test_limits.py: test_a_client_that_stops"
    ),
    "a TLS handshake": "sockets/test_tls.py: test_a_stalled_or_senseless_handshake",
    "silence in an HTTP request": "sockets/test_web.py: Never: finished",
    "HTTP requests at once from one network": "sockets/test_web.py: test_one_address_cannot_hold",
}
UNTRIED = {"an HTTP request with its answer": "it takes a minute of the real clock"}


def rows():
    """What each row of the page is about, and its limit."""
    found = re.findall(r"^\| (.+?) \| (.+?) \| .+ \|$", PAGE.read_text(), re.MULTILINE)
    return [(what, limit) for what, limit in found if what not in ("what", "---")]


def figures_in(text):
    found = re.findall(r"(\d[\d,]*)( kB| MB)?", text)
    return {int(n.replace(",", "")) * {"": 1, " kB": KB, " MB": MB}[unit] for n, unit in found}


class Page(h.Case):
    def save(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def folders(self, area, rules=None):
        data = self.save("data/game.json", json.dumps(DATA | {"rules": {"game": rules or {}}}))
        return "--areas", self.write_area(area).parent, "--data", data.parent

    def serve(self, area):
        _, areas, _, data = self.folders(area)
        self.save("data/web/index.html", "Page")
        for old in self.folder.glob("game.db*"):
            old.unlink()
        web_port = {"web_listen": "127.0.0.1:0", "trusted_proxy": "127.0.0.1"}
        return self.server(areas, data=data, **web_port).start()

    def try_edges(self, edges):
        """A limit that is given by name is 2. With no `past`, what is `at` goes missing.

        Where the two are the same, a value is held at the limit.
        """
        for edge in edges:
            limit = 2 if isinstance(edge.limit, str) else edge.limit
            with self.subTest(edge.row, at=limit):
                edge.attempt(limit)(self, edge.at, edge.past * (edge.past != edge.at))
            with self.subTest(edge.row, past=limit):
                edge.attempt(limit + edge.step)(self, edge.past, edge.at * (not edge.past))

    def test_those_of_players(self):
        self.try_edges(PLAYERS)

    def test_those_of_workshops_and_guilds(self):
        self.try_edges(WORKSHOPS_AND_GUILDS)

    def test_those_of_staff(self):
        self.try_edges(STAFF)

    def test_those_of_definitions_and_formulas(self):
        self.try_edges(DEFINITIONS)

    def test_those_of_programs(self):
        self.try_edges(PROGRAMS)

    def test_those_of_dungeons_and_tools(self):
        self.try_edges(DUNGEONS_AND_TOOLS)

    def test_those_that_take_a_server(self):
        self.try_edges(SERVED)

    def test_every_row_is_accounted_for_once(self):
        tried = [*{edge.row for edge in EDGES}, *ELSEWHERE, *UNTRIED]
        self.assertCountEqual([what for what, _ in rows()], tried)

    def test_the_page_has_the_figures_that_are_tried(self):
        limits = dict(rows())
        for row, limit, *_ in EDGES:
            stated = limits[row] if isinstance(limit, str) else figures_in(limits[row])
            self.assertIn(limit, stated, row)

    def test_the_tests_that_are_named_exist(self):
        for row, place in ELSEWHERE.items():
            file, words = place.split(": ", 1)
            self.assertTrue(words in (h.ROOT / "tests" / file).read_text(), row)
