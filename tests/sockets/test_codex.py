"""The codex on the command line, and the balance of the stock creatures."""

import json
import subprocess

import harness as h
from harness import mudkiln

CHART = {
    "fire": ("grass dark", "water"),
    "water": ("fire light", "grass"),
    "grass": ("water fae", "fire"),
    "psychic": ("fighting", "metal"),
    "fighting": ("psychic", "fae"),
    "metal": ("fae", "water"),
    "fae": ("dark", "light"),
    "light": ("dark", "dragon"),
    "dark": ("dragon", "fire"),
    "dragon": ("fire psychic", "fae dark"),
}


class Codex(h.Case):
    def test_the_json_has_the_chart_and_a_species_for_each_element_and_rarity(self):
        codex = json.loads(mudkiln("codex", "--json").stdout)
        for attacker, (doubled, halved) in CHART.items():
            expected = dict.fromkeys(CHART, 1) | dict.fromkeys(doubled.split(), 2)
            self.assertEqual(
                codex["elements"][attacker], expected | dict.fromkeys(halved.split(), 0.5)
            )
        species = codex["species"].values()
        self.assertEqual(len({(each["element"], each["rarity"]) for each in species}), 40)
        self.assertEqual(len({each["description"] for each in species}), len(species))
        self.assertGreaterEqual(len(codex["moves"]), 40)
        text = mudkiln("codex").stdout
        self.assertIn(codex["formulas"]["damage"], text)
        for each in (*species, *codex["moves"].values()):
            self.assertIn(f"\n{each['name']}", text)

    def test_the_stock_is_balanced_and_the_table_in_the_docs_is_current(self):
        def simulate(*more):
            command = [h.ROOT / "build" / "mudkiln", "codex", "--simulate", "200", *more]
            return subprocess.run(command, text=True, capture_output=True, check=True).stdout

        codex = json.loads(simulate("--json", "--seed", "7"))
        for id, species in codex["species"].items():
            result = codex["simulation"][id]
            self.assertTrue(35 <= result["rarity_wins"] <= 65, id)
            self.assertTrue(species["rarity"] != "mythic" or result["counter_wins"] > 50, id)
        self.assertIn(simulate(), (h.ROOT / "docs" / "creatures.md").read_text())

    def test_the_simulator_tells_the_strong_from_the_weak(self):
        result = mudkiln("codex", "--areas", h.WORLDS / "roost", "--simulate", 3, "--json")
        wins = {
            id: each["all_wins"] for id, each in json.loads(result.stdout)["simulation"].items()
        }
        self.assertEqual(
            (min(wins, key=wins.get), max(wins, key=wins.get)), ("roost:puff", "roost:tarling")
        )

    def test_wrong_calls_and_files(self):
        self.assertEqual(mudkiln("codex", "--simulate", 0).returncode, 2)
        result = mudkiln("codex", "--areas", self.write_area(b"{").parent)
        self.assertEqual((result.returncode, result.stdout), (1, ""))
        self.assertIn("a.json: line 1", result.stderr)
