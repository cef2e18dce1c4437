"""Each database in tests/databases was made by an earlier release, and must open whole."""

import json
import re
import sqlite3
import time
from contextlib import closing

import harness as h

# What 0.2.0 showed each character of 3.sql: a command, and parts of its reply. "login" is what
# they saw on arriving, a part after ! must be missing, and an indented line goes on from the last.
SHOWN = {
    "Bo": """
login: Your battle was cut short | You have a battle potion back | Exits: (north) east down
  | An urn lies here | Money lies here: 3 bronze | 4 new messages | [44 33 22]
score: level 6 otterkin pilot | Str 20, Int 13, Wis 14, Dex 17, Con 16, Speed 107
  | Experience: 45, | Hunger 41, thirst 23
skills: 5 racial and 5 spell | brewing | swimming | oilskin 6
affects: oiled for | physical defence +6
worth: 1 gold, 49 silver, 45 bronze and 10 gems
vault: a coil of rope 1 gold and 2 gems
pack: a net 8 bronze
equipment: <light> a lantern | <body> a tarred jerkin | <wielded> a tidal boathook
inventory: (2) a battle potion | a cork float | a silt egg | an ash oar | a shed key
examine boathook: Socket 1: empty Socket 2: a tide rune
examine tonic: Made by Bo. Effectiveness 31
examine flask: tea in it: 4 of 5
examine urn: tea in it: 4 of 9
examine lantern: Hours of burning left: 20
examine whistle: Charges left: 4 | needs time to recover
look in bow: (4) a reed arrow
get pouch sack: You get a pouch
look in pouch: a cress tonic | 15 bronze
list: a cork float: 9 bronze (2 in stock | a coil of rope: 30 bronze (1 second-hand
journal: Kill a rat: 1 of 3 | Make a cress tonic: 2 of 5 | The Jetty: done | Completed: An Errand
recipes: a cress tonic | Cordials a philtre of calm
mail: Di bought an oar for 40 bronze | I will be there | Returned to you | Mended, thank you
mail take all: 40 bronze | a coil of rope
board: 3. Bo | Oars for sale
market: 1. an ash oar (x2): 40 bronze each, from Bo
channels: gossip, off | hail, off | bell, on | newbie, on
gossip: Bo gossips, 'Fine weather.'
hail: Bo hails, 'Boat ho!'
ignore: You are ignoring Ed
alias: ho: say ahoy;emote waves $1
toggle: brief: on | compact: on | afk: off | autosplit: on | autoloot: on
  | autogold: on | autoassist: on
filter: misses, left out | weather, left out | blows, shown
width: 100
charset: ascii
note: Dear Di, the boat leaks.
finger bo: Bo the Pilot | Wet to the knees
characters: Bo, Bea and Old
creatures: Dab the Elver (common, silt), breeding for | Fry the Elver (common, silt), breeding for
  | Grig the Elver (common, silt), training its power for | holds a silt egg (hatching in
creatures slip: Genes: health 12, speed 3, strength 15, power 9 | Training: health 0, speed 1
  | Nip | Wallow
ladder: 1. Bo, 1016: won 1, lost 0 2. Di, 984: won 0, lost 1
say tally: Calls: 1, true, ahoy there
map words: The Shed: north | The Jetty: east | Somewhere unexplored: 2 east
open north: You open the shed door
north: The Shed
look in locker: a net
remove boathook: boathook
drop boathook: boathook
""",
    "Bea": """
login: A Brick Drain | A coil of rope lies here | Money lies here: 7 bronze
map words: The Culvert, floor 1 | Somewhere unexplored: 2 east | The way out: west, up
east: An amber phial lies here | A rat is here
get phial: a philtre of calm
east: A Brick Drain
unlock east: You unlock
""",
    "Cy": """
login: The Slip | a text that you did not finish
inventory: a half-built hull
creatures: 1. Elver
resume: 'description' of room yard:slip | 1 Ribs of oak stand 2 in a row.
@: Saved
goto ferry:quay: The Quay
score: (builder) | Load: 0/ | 33 bronze
creatures: !Elver
""",
    "Di": """
login: 2 new messages | step 3 of 3: Find the shed | <11/
score: Your corpse has some of your things: The Reeds
say hello: You are muted: Rude
mail 3: See you at the quay
mail take all: an ash oar (x2) | 1 silver
east: Exits: east west | !plank
east: The Reeds
look in corpse: a tarred jerkin | (2) an ash oar | 4 silver and 60 bronze
""",
    "Gus": """
login: The place where you were has closed | 1 new message
look: You are frozen: Spam
""",
    "Ana": """
who: Ana (owner) (invisible)
stat ferryman: In the state ferry:oiled | Home: ferry:quay | body: a tarred jerkin
at ferry:shed stat boathook: length: 14 | motto: Hold fast | barbed: true
immtalk: Ana tells the staff, 'All quiet.'
sanctions: 192.0.2.0/24 is banned: Bots | Ed is banned: Cheating | registration is closed: Full up
feedback: bug from Bo in ferry:quay: The plank is rotten | A second boat | !Feryman
feedback closed: typo from Bo in ferry:quay: Feryman
ledger: 2 gold to Bo | 12 gems to Bo, reference order-7
grant bo 12 gems ref order-7: has been applied already
audit ban: Ana in ferry:quay: ban ed Cheating
health: #1 the speech program of room ferry:reeds
instances: 89: ferry:culvert from ferry:quay, seed 1566699044
history item ferry:sweep: Ana: name an ash oar | redo #2 | undo #5 | rename item oar to sweep
diff item ferry:sweep #1: an ash oar | an oar
revert item ferry:bailer #9: a bailer
aedit yard: The Boatyard | builders: cy | draft: on
""",
}
FLOS_TICKET = {"account": "Flo", "ticket": "e1931f17f658168ee24e6cc7cdb9942eeb075d2b60137c8f"}


class Upgrade(h.Case):
    def restore(self, version, areas=h.WORLDS / "glade", **settings):
        server = self.server(areas, **settings)
        with closing(sqlite3.connect(server.db)) as db:
            db.executescript((h.ROOT / "tests" / "databases" / f"{version}.sql").read_text())
        return server.start()

    def assert_ana_is_whole(self, ana):
        self.assertIn("An alchemy set lies here.", ana.arrival)
        self.assertIn("Made by Ana. Effectiveness 42", ana.ask("examine potion"))
        self.assertRegex(ana.ask("score"), r"(?s)level 10.*\(owner\).*brewing 42.*3 silver")
        self.assertIn("You say, 'hello'", ana.ask("hi"))
        self.assertIn("a healing potion: you need an empty flask", ana.ask("recipes"))

    def test_version_1_takes_up_the_new_data(self):
        server = self.restore(1)
        ana = server.login("Ana", "connect")
        self.assert_ana_is_whole(ana)
        self.assertIn("Your class is now mage", ana.ask("become mage"))
        self.assertIn("You have learnt", ana.ask("learn force dart"))
        self.assertIn("Thank you", ana.ask("idea more herbs"))
        self.assertNotIn("error", server.log)

    def test_a_migration_backs_up_first_and_a_dry_run_changes_nothing(self):
        server = self.restore(1)
        server.stop()
        h.mudkiln("restore", "--db", server.db, self.folder / "game.db.version-1")
        with closing(sqlite3.connect(server.db)) as db:
            self.assertEqual(db.execute("PRAGMA user_version").fetchone(), (1,))
        before = server.db.read_bytes()
        self.assertIn("can open this world", h.mudkiln(*server.arguments, "--dry-run").stdout)
        (self.folder / "game.db.version-1").unlink()
        (self.folder / "game.db.version-1").mkdir()
        self.assertIn("needs a backup before it is migrated", h.mudkiln(*server.arguments).stderr)
        self.assertEqual(server.db.read_bytes(), before)
        (self.folder / "game.db.version-1").rmdir()
        self.assert_ana_is_whole(server.start().login("Ana", "connect"))

    def test_version_1_plays_on_with_only_its_stored_definitions(self):
        (self.folder / "empty").mkdir()
        ana = self.restore(1, self.folder / "empty", data=self.folder / "empty").login(
            "Ana", "connect"
        )
        self.assert_ana_is_whole(ana)
        ana.ask("load mobile hare")
        ana.ask("set hare hp 1")
        self.assertIn("has been killed", ana.ask("kill hare", "killed"))


class Version3(h.Case):
    """3.sql has some of all that is stored, and is opened as if it had just been written."""

    KILLED_AT = 1798748463527

    def restore(self, **settings):
        """Moves every stored time on to today, so that nothing has run out whatever the date."""
        now, week = int(time.time() * 1000), 7 * 24 * 3600 * 1000
        dump = (h.ROOT / "tests" / "databases" / "3.sql").read_text()
        dump = re.sub(r"\b\d{13}\b", lambda at: str(int(at[0]) + now - self.KILLED_AT), dump)
        dump = re.sub(r'"rotation":\d+', f'"rotation":{now // week}', dump)
        server = self.server(self.scratch(), **settings)
        with closing(sqlite3.connect(server.db)) as db:
            db.executescript(dump)
        return server

    def assert_shows_the_same(self, server):
        for name, script in SHOWN.items():
            client = server.login(name, "connect")
            for line in script.replace("\n  ", " ").strip().splitlines():
                command, parts = line.split(": ", 1)
                reply = client.arrival if command == "login" else client.ask(command)
                for part in parts.split(" | "):
                    check = self.assertNotIn if part[0] == "!" else self.assertIn
                    check(part.lstrip("!"), " ".join(reply.split()), f"{name}: {command}")
            client.send("quit")
            client.rest()
        ed = server.connect()
        ed.send(f"connect Ed {h.PASSWORD}")
        self.assertIn("You are banned: Cheating", ed.rest())
        flo = server.connect(opening=h.supports("Char.Login", "Mudkiln.Ticket"))
        flo.send(h.gmcp("Char.Login.Credentials", FLOS_TICKET))
        flo.until("Exits:")
        self.assertIn("(admin)", flo.ask("score"))

    def test_it_plays_on_with_only_its_stored_definitions(self):
        self.assert_shows_the_same(self.restore(data=self.scratch()).start())

    def test_its_names_are_kept_from_look_alikes(self):
        newcomer = self.restore().start().connect()
        newcomer.until("name?")
        newcomer.ask(f"create Су {h.PASSWORD}", "too like Cy")
        newcomer.ask(f"create Ana {h.PASSWORD}", "The name Ana is already taken")

    def test_it_takes_up_the_stock_data(self):
        server = self.restore().start()
        self.assert_shows_the_same(server)
        self.assertIn("Your class is now mage", server.login("Bea", "connect").ask("become mage"))

    def rows(self, server):
        """What must last, by table and key. Columns that later versions add are not read.

        Left out are the digests of files, which are missing here, and the seats and tickets of the
        connections that there were; and of a being, what logging in or a heartbeat changes. Mutes
        have another form in later versions, and are checked through `channels`.
        """
        queries = {
            "world": "0, next_id FROM world",
            "account": "name, password, role FROM accounts",
            "persona": "name, account, position, character FROM personas",
            "entity": "id, kind, definition, holder, iif(kind = 'character', 0, position),"
            " json_remove(ifnull(state, '{}'), '$.seen_at', '$.last_login', '$.hp', '$.mp', '$.mv',"
            " '$.muted') FROM entities",
            "definition": "kind || ' ' || key, source, base, file, position FROM definitions",
            "edit": "id, author, summary, at, kind, undone_by FROM edits",
            "change": "edit || ' ' || kind || ' ' || key, before, after, position, old_key, new_key"
            " FROM changes",
            "report": "id, kind, author, room, text, at FROM reports",
            "register": "register || ' ' || key, value FROM registry"
            " WHERE register NOT IN ('seats', 'tickets', 'last')",
        }
        with closing(sqlite3.connect(server.db)) as db:
            return {
                (table, key): [json.loads(v) if str(v).startswith(("{", "[")) else v for v in rest]
                for table, query in queries.items()
                for key, *rest in db.execute(f"SELECT {query}")
            }

    def test_it_becomes_version_7_and_a_copy_is_kept(self):
        def version_and_rows(path):
            with closing(sqlite3.connect(path)) as db:
                return db.execute("PRAGMA user_version").fetchone()[0], list(db.iterdump())

        server = self.restore(data=self.scratch())
        before = version_and_rows(server.db)
        server.start().stop()
        self.assertEqual((before[0], version_and_rows(server.db)[0]), (3, 7))
        self.assertEqual(version_and_rows(f"{server.db}.version-3"), before)

    def test_no_row_is_lost_or_changed(self):
        server = self.restore(data=self.scratch())
        expected = self.rows(server)
        server.start()
        for name in [*SHOWN, "Flo"]:
            client = server.login(name, "connect")
            client.send("quit")
            client.rest()
        server.stop()
        # Bo's battle is over and he has his potion back; Gus has been told of his dungeon's end.
        del expected["entity", 14][-1]["in_battle"]
        expected["entity", 61][-2:] = [33, {}]
        del expected["entity", 24][-1]["within"]
        found = self.rows(server)
        self.assertEqual(found.keys(), expected.keys())
        for key, row in expected.items():
            self.assertEqual(found[key], row, key)
