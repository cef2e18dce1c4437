"""Importing the worlds of ROM, Merc, CircleMUD and tbaMUD. The fixtures are our own."""

import json
import os
import pty
import random
import shutil
import subprocess

import harness as h
from harness import mudkiln

FIXTURES = h.ROOT / "tests" / "imports"
FEN = (FIXTURES / "area" / "fen.are").read_bytes()
ROOMS = (FIXTURES / "lib/world/wld/50.wld").read_bytes()
REEDS = FEN[: FEN.index(b"Reeds")].count(b"\n") + 1

# A file, and what its error must say.
DAMAGED = [
    ("a.are", FEN[: FEN.index(b"Reeds") + 5], f"line {REEDS}: in room #3001, the text that"),
    ("a.are", FEN.replace(b"2D6+40", b"2x6"), "line 30: in mobile #3001, expected the rest of"),
    ("a.are", FEN.replace(b"D 0 3001 0 2", b"D 0 3001"), "the reset D has too few numbers"),
    ("a.are", FEN.replace(b"#$", b""), "the #$ that ends the file, but the file ends"),
    ("a.are", FEN.replace(b"Reeds", b"Ros\xe9"), f"line {REEDS}: this is not UTF-8 text; say"),
    ("a.are", FEN.replace(b"Reeds", b"\0"), "--encoding"),
    ("a.are", b"#AREA Keep~\n\n#VERSION 1\n#AUTHOR A~\n", "line 3: #VERSION means SMAUG's"),
    ("a.are", b"#FUSSAREA\n#AREADATA\n", "SMAUG"),
    ("a.are", b"Dear builder,\n", "line 1: expected a section"),
    ("a.are", b"", "but the file ends"),
    ("1.wld", ROOMS.replace(b"D1", b"D17"), "an exit's direction is from 0 to 9"),
    ("1.wld", ROOMS.replace(b"$", b""), "the $ that ends the file"),
]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


class Import(h.Case):
    def run_import(self, *arguments, out="out", status=0):
        self.out = self.folder / out
        result = mudkiln("import", *arguments, "--out", self.out)
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def area(self, id):
        return json.loads((self.out / f"{id}.json").read_text())

    def check(self):
        report = json.loads(mudkiln("check", "--areas", self.out, "--json").stdout)
        self.assertEqual(report["errors"], [])
        return report

    def test_what_is_imported_is_sound_and_is_played(self):
        for name, counts in (("area", [4, 3, 9, 1]), ("lib", [2, 2, 3, 1])):
            self.run_import(FIXTURES / name, out=name)
            report = self.check()
            found = [report["counts"][kind] for kind in ("rooms", "mobiles", "items", "shops")]
            self.assertEqual((found, report["warnings"]), (counts, []))
            played = mudkiln("replay", "--areas", self.out, FIXTURES / f"{name}.txt")
            self.assertEqual(played.returncode, 0, played.stdout + played.stderr)

    def test_numbers_and_behaviour(self):
        self.run_import(FIXTURES / "area", FIXTURES / "lib")
        fen = self.area("fen")
        self.assertEqual(fen["level"], 2)
        reeve = fen["mobiles"]["3001"]
        self.assertEqual(reeve["name"], "a {green}reeve{/}")
        self.assertEqual(reeve["stats"], dict(health=17, physical_attack=3, physical_defence=2))
        self.assertEqual(reeve["personality"], ["stay", "help"])
        self.assertEqual(reeve["immunities"], ["poisoned"])
        self.assertEqual(fen["items"]["3002"]["stats"], {"physical_attack": 4})
        self.assertEqual(fen["rooms"]["3001"]["exits"]["up"], "tor:4000")
        self.assertEqual(self.area("tor")["mobiles"]["4000"]["personality"], ["flee"])
        self.assertEqual(self.area("51")["mobiles"]["5100"]["personality"], ["stay", "hunt"])
        self.assertEqual(self.area("50")["mobiles"]["5000"]["stats"]["str"], 16)
        self.assertEqual(self.area("50")["rooms"]["5000"]["refill"], 600)

    def test_what_is_left_out_is_reported_and_scripts_are_notes(self):
        said = self.run_import(FIXTURES / "area", FIXTURES / "lib").stdout
        for line in (
            "fen.json, with 3 rooms, 2 mobiles, 8 items and 1 shop.",
            "exits to rooms outside the import: 1 (#9999)",
            "resets that name something outside the import: 1 (#8888)",
            "resets past their mobile's own limit, which never loaded: 1 (#3001)",
            "special procedures named spec_guard: 1",
            "the spell 'fly' in items: 1",
            "the room flag 'death trap': 1",
            "triggers, which are kept as notes: 1",
            "quests: 1 (#5100)",
            f"No index lists {FIXTURES}/area/manners.are",
            "--set start_room=fen:3001",
            "keeps its own licence",
        ):
            self.assertIn(line, said)
        self.assertEqual(
            self.area("fen")["mobiles"]["3001"]["notes"]["program 3000"],
            ["greet 100", "say Mind the {{edge}, $n."],
        )
        self.assertIn("emote bleats.", self.area("tor")["mobiles"]["4000"]["notes"]["program"])
        bank = self.area("51")
        self.assertIn("splashes", bank["rooms"]["5100"]["notes"]["trigger 5100"][-1])
        self.assertEqual(list(bank["notes"]), ["trigger 5101"])
        server = self.server(self.out).start()
        self.assertEqual(server.connect().until().count("Nyboe"), 1)

    def test_line_endings_and_encodings_give_the_same_bytes(self):
        def variant(name, change, *options):
            copy = shutil.copytree(FIXTURES, self.folder / f"{name}_files")
            for path in copy.glob("*/**/*.*"):
                path.write_bytes(change(path.read_text().replace("Reeds", "Rosé")))
            self.run_import(copy / "area", copy / "lib", *options, out=name)
            return contents(self.out)

        clean = variant("clean", str.encode)
        self.assertIn("Rosé".encode(), clean["fen.json"])
        for name, change, *options in (
            ("again", str.encode),
            ("windows", lambda text: text.replace("\n", "\r\n").encode("utf-8-sig")),
            ("stray", lambda text: text.replace("\n", "\n\r").encode()),
            ("latin", lambda text: text.encode("latin-1"), "--encoding", "latin1"),
        ):
            self.assertEqual(variant(name, change, *options), clean, name)
        self.assertIn("no encoding", self.run_import("a.are", "--encoding", "x", status=2).stderr)

    def test_a_damaged_file_is_named_and_the_others_are_imported(self):
        for place, (name, damaged, cause) in enumerate(DAMAGED):
            (self.folder / name).write_bytes(damaged)
            paths = self.folder / name, FIXTURES / "area" / "tor.are"
            result = self.run_import(*paths, out=str(place), status=1)
            self.assertRegex(result.stderr, f"{name}: line")
            self.assertIn(cause, result.stderr)
            self.assertEqual(list(contents(self.out)), ["tor.json"])

    def test_nothing_is_overwritten_unasked(self):
        self.run_import(FIXTURES / "area" / "tor.are")
        (self.out / "tor.json").write_text("mine")
        self.assertIn("--force", self.run_import(FIXTURES / "area", status=1).stderr)
        self.assertEqual((self.out / "tor.json").read_text(), "mine")
        self.run_import(FIXTURES / "area", "--force")
        self.check()

    def test_a_zone_with_a_damaged_file_replaces_nothing(self):
        library = shutil.copytree(FIXTURES / "lib", self.folder / "lib")
        self.run_import(library)
        before = contents(self.out)["50.json"]
        (library / "world/wld/50.wld").write_bytes(ROOMS[:100])
        self.assertIn("left as it is", self.run_import(library, "--force", status=1).stderr)
        self.assertEqual(contents(self.out)["50.json"], before)

    def test_whatever_is_listed_is_read_or_reported(self):
        (self.folder / "fen.area").write_bytes(FEN)
        (self.folder / "area.lst").write_text("fen.area\nlost.are\n$\n")
        self.assertEqual(self.run_import(self.folder).stdout.count("lost.are is listed"), 1)
        self.assertIn("3001", self.area("fen")["rooms"])

    def test_a_terminal_is_shown_progress(self):
        near, far = pty.openpty()
        self.addCleanup(os.close, near)
        self.addCleanup(os.close, far)
        call = [h.BINARY, "import", FIXTURES / "area", "--out", self.folder]
        subprocess.run(call, stdout=subprocess.PIPE, stderr=far, check=True)
        self.assertIn(b"\rReading file 1 of 3", os.read(near, 4096))

    def test_whatever_is_written_of_a_changed_file_is_sound(self):
        chance = random.Random(1)
        words = b"0 -1 7 99999999999 zZ ~ '' {r @r $n \x1b[1m S E # ".split(b" ") + [b"w" * 2000]
        copy = shutil.copytree(FIXTURES, self.folder / "files")
        files = {path: path.read_bytes() for path in sorted(copy.glob("*/**/*.*"))}
        for _ in range(int(os.environ.get("ROUNDS", 12))):
            for path, clean in files.items():
                lines = [line.split(b" ") for line in clean.split(b"\n")]
                for line in chance.sample(lines, 2):
                    line[chance.randrange(len(line))] = chance.choice(words)
                path.write_bytes(b"\n".join(b" ".join(line) for line in lines))
            self.out = self.folder / "out"
            shutil.rmtree(self.out, ignore_errors=True)
            self.out.mkdir()
            result = mudkiln("import", copy / "area", copy / "lib", "--out", self.out)
            self.assertIn(result.returncode, (0, 1))
            errors = json.loads(mudkiln("check", "--areas", self.out, "--json").stdout)["errors"]
            self.assertEqual([e for e in errors if e["cause"] != "no area has a room"], [])
