"""DG Scripts, as imported. The fixture is our own, and its transcript has what tbaMUD showed."""

import json

import harness as h
from harness import mudkiln

FIXTURE = h.ROOT / "tests" / "imports" / "scripted"


class Scripts(h.Case):
    def test_triggers_do_as_they_did(self):
        game = self.folder / "game"
        imported = mudkiln("import", "--game", FIXTURE, "--out", game)
        self.assertEqual(imported.returncode, 0, imported.stderr)
        self.assertNotIn("translated in part", imported.stdout)
        content = "--areas", game / "areas", "--data", game / "data"
        self.assertEqual(json.loads(mudkiln("check", *content, "--json").stdout)["errors"], [])
        played = mudkiln("replay", *content, FIXTURE / "dg.txt")
        self.assertEqual(played.returncode, 0, played.stdout + played.stderr)
