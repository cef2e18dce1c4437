"""`import --game` of ROM and SMAUG: their programs and their players. The fixtures are our own."""

import json
import shutil

import harness as h
from harness import mudkiln

FIXTURES = h.ROOT / "tests" / "imports"


class Games(h.Case):
    def run_import(self, name):
        self.new = self.folder / "new"
        result = mudkiln("import", "--game", FIXTURES / name, "--out", self.new, "--json")
        self.assertEqual(result.returncode, 0, result.stderr)
        return json.loads(result.stdout)

    def replay(self, name):
        self.assertNotIn("could not be translated", json.dumps(self.run_import(name)))
        folders = "--areas", self.new / "areas", "--data", self.new / "data"
        played = mudkiln("replay", *folders, FIXTURES / f"{name}.txt")
        self.assertEqual(played.returncode, 0, played.stdout + played.stderr)

    def serve(self):
        server = h.Server(self.new, None, data=self.new / "data")
        server.arguments += ["--config", self.new / "mudkiln.conf"]
        self.addCleanup(server.finish)
        return server.start()

    def expect(self, client, line, *wanted):
        shown = client.ask(line)
        for text in wanted:
            self.assertIn(text, shown)

    def test_roms_programs(self):
        self.replay("rom_game")

    def test_no_break_spaces_change_no_program(self):
        self.run_import("smaug_game")
        copy = shutil.copytree(FIXTURES / "smaug_game", self.folder / "pasted")
        area = copy / "area" / "light.are"
        area.write_text(area.read_text().replace(" ", "\N{NO-BREAK SPACE}"))
        self.assertEqual(mudkiln("import", "--game", copy, "--out", copy / "new").returncode, 0)
        light = "areas/light.json"
        self.assertEqual((copy / "new" / light).read_text(), (self.new / light).read_text())

    def test_smaugs_programs(self):
        self.replay("smaug_game")

    def test_roms_players(self):
        report = self.run_import("rom_game")
        self.assertEqual(report["staff"], ["Moss (owner)"])
        self.assertIn("extra descriptions", json.dumps(report["left_out"]))
        ana = self.serve().login("Ana", "connect")
        self.assertIn("Chaff", ana.arrival)
        self.expect(ana, "score", "level 12 dwarf mage", "/140", "31 gold and 7 silver")
        self.expect(ana, "score", "Experience: 500,")
        self.expect(ana, "who", "Ana the Dusty")
        self.expect(ana, "equipment", "a silver scoop", "a canvas apron")
        self.expect(ana, "examine scoop", "Extra damage +2")
        self.expect(ana, "look in sack", "a currant bun")
        self.expect(ana, "skills", "6 practice", "75%")
        self.expect(ana, "alias", "ward: cast armor")
        self.expect(ana, "board 1", "The wheel stops at noon.")
        self.expect(ana, "mail 1", "She was in my loft again.")

    def test_smaugs_players(self):
        report = self.run_import("smaug_game")
        self.assertEqual(report["staff"], ["Moss (owner)"])
        server = self.serve()
        ana = server.login("Ana", "connect")
        self.assertIn("Skua", ana.arrival)
        self.expect(ana, "score", "level 11 drow mage", "/140", "4321 gold", "Experience: 60000,")
        self.expect(ana, "equipment", "a brass gaff", "a pair of goggles")
        self.expect(ana, "examine gaff", "Extra damage +2")
        self.expect(ana, "look in creel", "(3) a herring")
        self.expect(ana, "board 1", "Sound the horn at dusk.")
        self.expect(ana, "mail 1", "He has had my supper.")
        ana.ask("order skua drop herring", "Skua drops a herring")
        ana.ask("up", "The Lamp Room")
        self.assertIn("oilskin", ana.ask("east", "The Oil Store"))
        self.expect(server.login("Bodil", "connect"), "score", "level 2 gith warrior")
