"""Dungeons on the command line, and an instance across a crash."""

import json

import harness as h
from harness import mudkiln

DEEP = h.WORLDS / "deep"


class Dungeons(h.Case):
    def test_a_seed_gives_its_own_floors_every_time(self):
        one, same, other = (
            mudkiln("dungeon", "burrow", "--areas", DEEP, "--seed", seed).stdout
            for seed in (7, 7, 8)
        )
        self.assertIn("Floor 1:", one)
        self.assertEqual(one, same)
        self.assertNotEqual(one, other)

    def test_an_unknown_dungeon_lists_those_there_are(self):
        result = mudkiln("dungeon", "valt", "--areas", DEEP)
        self.assertEqual(result.returncode, 1)
        self.assertIn("no dungeon 'valt'; the areas have deep:", result.stderr)
        self.assertEqual(mudkiln("dungeon").returncode, 2)

    def test_each_stock_dungeon_prints_as_an_area_that_loads(self):
        areas = self.stock()
        before = json.loads(mudkiln("check", "--json").stdout)["counts"]["rooms"]
        dungeons = json.loads((areas / "underbeck.json").read_text())["dungeons"]
        for id in dungeons:
            (areas / f"{id}_1.json").write_text(mudkiln("dungeon", id, "--json").stdout)
        report = json.loads(mudkiln("check", "--areas", areas, "--json").stdout)
        self.assertEqual((len(dungeons), report["errors"]), (3, []))
        self.assertGreater(report["counts"]["rooms"], before + 100)

    def test_a_player_is_where_they_were_after_a_crash(self):
        server = self.server(DEEP).start()
        ana = server.login("Ana")
        for line in ("hole", "travel new", "travel new", "travel new"):
            ana.ask(line, "Exits:")
        before = [ana.ask(line) for line in ("look", "map", "map words")]
        server.kill()
        ana = server.start().login("Ana", "connect")
        self.assertEqual([ana.ask(line) for line in ("look", "map", "map words")], before)
        self.assertIn("The Well", ana.ask("travel out"))
