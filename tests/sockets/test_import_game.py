"""`import --game`: a tbaMUD game's players, letters, boards and houses."""

import json
import shutil
import sqlite3
import struct
from contextlib import closing

import harness as h
from harness import mudkiln

BOARD = "#3099\nboard~\na board~\nA board hangs here.~\n~\n13 0 0\n0 0 0 0\n0 0 0\n$~\n"
HOUSE = "#5001\nThe Toll House~\nSnug.\n~\n50 0 0\nD0\n~\n~\n0 -1 5000\nS\n$\n"


def post(heading, body):
    heading, body = heading.encode() + b"\0", body.encode() + b"\0"
    return struct.pack("<i20xii4x", 1, len(heading), len(body)) + heading + body


class Game(h.Case):
    def setUp(self):
        super().setUp()
        self.old = self.folder / "old"
        self.lib = shutil.copytree(h.ROOT / "tests" / "imports" / "lib", self.old / "lib")
        self.new = self.folder / "new"

    def change(self, name, old, new):
        path = self.lib / name
        self.assertIn(old, path.read_text())
        path.write_text(path.read_text().replace(old, new, 1))

    def run_import(self, status=0):
        result = mudkiln("import", "--game", self.old, "--out", self.new, "--json")
        self.assertEqual(result.returncode, status, result.stderr)
        return json.loads(result.stdout)

    def serve(self):
        server = h.Server(self.new, None, data=self.new / "data")
        server.arguments += ["--config", self.new / "mudkiln.conf"]
        self.addCleanup(server.finish)
        return server.start()

    def hashes(self):
        with closing(sqlite3.connect(self.new / "game.db")) as database:
            return dict(database.execute("SELECT name, password FROM accounts"))

    def test_a_player_comes_back_to_what_they_had(self):
        report = self.run_import()
        self.assertEqual(report["staff"], ["Moss (owner)"])
        self.assertEqual(report["came_across"]["players"], 2)
        self.assertIn("7777", json.dumps(report["left_out"]))
        server = self.serve()
        ana = server.login("Ana", "connect")
        self.assertIn("The Toll Bridge", ana.arrival)
        score = ana.ask("score")
        for wanted in ("level 12 warrior", "/170", "Str 17", "Alignment: 400", "1234 gold"):
            self.assertIn(wanted, score)
        self.assertIn("the Ferrywoman", ana.ask("who"))
        self.assertIn("a patched cape", ana.ask("equipment"))
        self.assertIn("a lamp", ana.ask("inventory"))
        self.assertIn("80%", ana.ask("skills"))
        self.assertIn("A penny, Bo.", ana.ask("toll Bo"))
        self.assertIn("You drop 5 gold", ana.ask("drop 5 coins"))
        self.assertIn("Moss", ana.ask("mail"))
        moss = server.login("Moss", "connect")
        self.assertIn("4", moss.ask("eval game:player('Ana'):get('tolls_paid')"))

    def test_an_old_hash_is_checked_once_and_replaced(self):
        self.run_import()
        before = self.hashes()
        self.assertEqual((len(before["Ana"]), before["Moss"][:7]), (13, "$argon2"))
        server = self.serve()
        stranger = server.connect()
        stranger.until("name?")
        self.assertNotIn("Exits", stranger.ask("connect Ana open wide"))
        server.login("Ana", "connect")
        server.stop()
        self.assertEqual(self.hashes()["Ana"][:7], "$argon2")
        self.assertIn("Exits", self.serve().login("Ana", "connect").arrival)

    def test_help_on_death_tells_of_dying(self):
        self.run_import()
        ana = self.serve().login("Ana", "connect")
        self.assertIn("leaves you dying", ana.ask("help death"))
        self.assertIn("cast fire bolt", ana.ask("help magic"))

    def test_a_game_keeps_its_own_number_of_levels(self):
        (self.old / "src").mkdir()
        header = "#define LVL_IMPL 44\n#define LVL_IMMORT (LVL_IMPL - 3)\n"
        (self.old / "src/structs.h").write_text(header)
        self.assertEqual(self.run_import()["staff"], [])
        rules = json.loads((self.new / "data/rules.json").read_text())["rules"]["game"]
        self.assertEqual((rules["max_level"], rules["class"]), (40, "warrior"))

    def test_scripts_know_a_spell_by_a_name_that_begins_its_id(self):
        self.run_import()
        terms = json.loads((self.new / "areas/diku.json").read_text())["libraries"]["terms"]
        skills = "".join(terms["code"]).partition("states = ")[0]
        self.assertIn("['invis'] = 'invisibility'", skills)

    def test_boards_and_houses(self):
        self.change("world/obj/50.obj", "$~\n", BOARD)
        self.change("world/zon/50.zon", "\nS\n", "\nO 0 3099 2 5000\nO 0 3099 2 5001\nS\n")
        self.change("world/wld/50.wld", "\n$", "\n" + HOUSE)
        self.change("world/wld/50.wld", "D1\n", "D2\n~\n~\n0 -1 5001\nD1\n")
        (self.lib / "etc/board.mortal").write_bytes(post("Sat Jan 01 (Bo) :: Eels", "Going cheap."))
        (self.lib / "etc/hcontrol").write_bytes(struct.pack("<hh20xq160x", 5001, 5000, 7))
        (self.lib / "house").mkdir()
        (self.lib / "house/5001.house").write_text("#5000\n\n$~\n")
        counts = self.run_import()["came_across"]
        self.assertEqual((counts["posts"], counts["houses"]), (1, 1))
        ana = self.serve().login("Ana", "connect")
        self.assertIn("Going cheap.", ana.ask("board read 1"))
        self.assertIn("Eels", ana.ask("look board"))
        ana.ask("south")
        self.assertIn("Going cheap.", ana.ask("board read 1"))
        ana.ask("north")
        self.assertIn("private door", ana.ask("south"))
        self.assertIn("Snug.\n[ Exits: out ]\nA bun lies here.", ana.ask("visit home"))

    def test_a_game_that_is_there_is_never_replaced(self):
        self.run_import()
        before = (self.new / "game.db").read_bytes()
        result = mudkiln("import", "--game", self.old, "--out", self.new, "--force")
        self.assertEqual((result.returncode, (self.new / "game.db").read_bytes()), (1, before))
        self.assertIn("is there already", result.stderr)

    def test_importing_nothing_is_an_error(self):
        shutil.rmtree(self.lib / "world" / "wld")
        self.assertIn("no room was found", self.run_import(status=1)["errors"][0])
        self.assertFalse((self.new / "game.db").exists())
