"""Between the game and its files: exporting, conflicts, the schema, and the tutorial in docs."""

import json
import re
import shutil
from pathlib import Path

import harness as h
import jsonschema
from harness import mudkiln


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.json")}


class Files(h.Case):
    def yard(self):
        """A server on a copy of the yard and of the stock data, and its owner."""
        self.areas = Path(shutil.copytree(h.WORLDS / "yard", self.folder / "areas"))
        self.data = Path(shutil.copytree(h.ROOT / "data", self.folder / "data"))
        self.running = self.server(self.areas, data=self.data).start()
        return self.running.owner("Ana")

    def another(self, name, areas, **settings):
        (self.folder / name).mkdir()
        server = h.Server(self.folder / name, areas, **settings)
        self.addCleanup(server.finish)
        return server.start()

    def change_file(self, name, old, new):
        path = self.areas / name
        self.assertIn(old, path.read_text())
        path.write_text(path.read_text().replace(old, new))

    def test_load_export_load_export_gives_the_same_bytes(self):
        folders = {"areas": None}
        exports = []
        for name in ("first", "second"):
            server = self.another(name, **folders)
            folders = {kind: self.folder / name / kind for kind in ("areas", "data")}
            result = mudkiln(
                "export",
                "--db",
                server.db,
                "--out",
                folders["areas"],
                "--data-out",
                folders["data"],
            )
            self.assertEqual(result.returncode, 0, result.stderr)
            exports.append([contents(folder) for folder in folders.values()])
        self.assertEqual(exports[0], exports[1])
        self.assertEqual(set(exports[0][0]), set(contents(h.ROOT / "areas")))
        self.assertIn("the area marlbeck", result.stdout)

    def test_an_area_travels_with_its_recipes_types_and_programs(self):
        ana = self.yard()
        for line in (
            "aedit create isle",
            "redit create shore",
            "edit item_type create shell",
            "programs get actor:send('It sings.')",
            "oedit create conch",
            "type shell",
            "oedit create horn",
            "recedit create",
            "consumed type shell",
            "success horn",
            "resets add item conch",
        ):
            self.assertIn("Saved", ana.ask(line))
        out = self.folder / "out"
        self.assertEqual(
            mudkiln("export", "--db", self.running.db, "--out", out, "isle").returncode, 0
        )
        bo = self.another("elsewhere", out).login("Bo")
        self.assertIn("It sings.", bo.ask("get conch"))
        self.assertIn("You make horn.", bo.ask("combine conch"))

        ana.ask("resets add item yard:apple")
        result = mudkiln("export", "--db", self.running.db, "--out", out, "isle")
        self.assertIn("Elsewhere, isle will need the area yard.", result.stdout)
        result = mudkiln("check", "--areas", out)
        self.assertIn("it needs the area yard, which is not here", result.stdout)

    def test_export_in_the_game_writes_only_what_has_changed(self):
        ana = self.yard()
        before = contents(self.areas), contents(self.data)
        self.assertIn("nothing to catch up on", ana.ask("export all"))
        for line in (
            "redit",
            "name The Middle",
            "edit help create :goats",
            "edit liquid tea",
            "name chai",
        ):
            ana.ask(line)
        self.assertEqual(len(re.findall("Wrote", ana.ask("export all"))), 3)
        after = {**contents(self.areas), **contents(self.data)}
        changed = {name for name in after if after[name] != {**before[0], **before[1]}.get(name)}
        self.assertEqual(changed, {"yard.json", "liquids.json", "custom.json"})
        self.change_file("yard.json", "The Middle", "The Centre")
        self.assertNotIn("conflict", ana.ask("reload"))
        self.assertIn("The Centre", ana.ask("look"))

    def test_export_names_a_neighbour_whose_exit_is_not_exported(self):
        ana = self.yard()
        for line in ("aedit create isle", "redit create shore", "up link yard:rim", "done"):
            ana.ask(line)
        waits = "The room yard:rim is linked with isle, and its edits wait for 'export yard'."
        for outcome in ("Wrote", "nothing to catch up on"):
            reply = " ".join(ana.ask("export isle").split())
            self.assertIn(outcome, reply)
            self.assertIn(waits, reply)
        self.assertNotIn("linked", ana.ask("export yard"))
        self.assertNotIn("linked", ana.ask("export isle"))

    def test_a_renamed_area_leaves_no_twin_in_the_files(self):
        ana = self.yard()
        ana.ask("rename area zone far")
        ana.ask("export all", "Wrote")
        report = json.loads(mudkiln("check", "--json", "--areas", self.areas).stdout)
        self.assertEqual((report["errors"], report["counts"]["areas"]), ([], 2))
        self.assertNotIn("Error", ana.ask("reload"))
        self.assertIn("far:far", ana.ask("find room far"))

    def test_export_never_says_saved_when_it_was_not(self):
        ana = self.yard()
        ana.ask("redit")
        ana.ask("name The Middle")
        self.change_file("yard.json", "The Rim", "The Brink")
        self.assertIn("'reload' first", ana.ask("export"))
        self.assertIn("The Brink", (self.areas / "yard.json").read_text())
        shutil.rmtree(self.areas)
        reply = ana.ask("export")
        self.assertIn("cannot be written", reply)
        self.assertNotIn("Wrote", reply)
        for out, areas in ((self.running.db, []), (self.folder / "out", ["yrd"])):
            result = mudkiln("export", "--db", self.running.db, "--out", out, *areas)
            self.assertEqual((result.returncode, result.stdout), (1, ""))
        self.assertIn("did you mean 'yard'?", result.stderr)
        self.assertEqual(
            mudkiln("export", "--db", self.folder / "none", "--out", out).returncode, 1
        )
        self.assertFalse((self.folder / "none").exists())

    def test_a_conflict_is_settled_either_way_for_good(self):
        ana = self.yard()
        for room in ("hub", "rim"):
            ana.ask(f"redit {room}")
            ana.ask(f"name Game {room}")
            self.change_file("yard.json", f"The {room.title()}", f"File {room}")
        self.assertEqual(ana.ask("reload").count("conflict:"), 2)
        self.assertIn("is in conflict", ana.ask("export"))
        self.running.kill()
        ana = self.running.start().login("Ana", "connect")
        self.assertIn("name: File hub (was: Game hub)", ana.ask("conflicts"))
        self.assertIn("The game's stands", ana.ask("resolve room hub game"))
        self.assertIn("The file's stands", ana.ask("resolve room rim file"))
        self.assertNotIn("conflict", ana.ask("reload"))
        self.assertRegex(ana.ask("rlist"), "hub: Game hub\n  rim: File rim")
        ana.ask("export", "Wrote")
        self.assertIn("Game hub", (self.areas / "yard.json").read_text())

    def test_the_schema_takes_our_files_and_refuses_slips(self):
        schema = json.loads(mudkiln("schema").stdout)
        jsonschema.Draft7Validator.check_schema(schema)
        validator = jsonschema.Draft7Validator(schema)
        for path in [
            *h.ROOT.glob("areas/*.json"),
            *h.ROOT.glob("data/*.json"),
            *h.WORLDS.glob("arena/*"),
        ]:
            validator.validate(json.loads(path.read_text()))
        for room in (
            {"nme": "R"},
            {"refill": 0},
            {"flags": ["drak"]},
            {"exits": {"up": {"too": 1}}},
        ):
            self.assertFalse(validator.is_valid({"rooms": {"1": room}}), room)
        path = self.write_area({"$schema": "mudkiln.schema.json"})
        self.assertEqual(mudkiln("check", "--areas", path.parent).returncode, 0)

    def test_the_tutorial_works_as_written(self):
        page = (h.ROOT / "docs" / "tutorial.md").read_text()
        path = self.folder / "tutorial.txt"
        path.write_text("".join(re.findall(r"```transcript\n(.*?)```", page, re.DOTALL)))
        result = mudkiln("replay", path)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
