"""Importing the worlds of ROM, Merc, CircleMUD and tbaMUD. The fixtures are our own."""

import json
import os
import pty
import random
import re
import shutil
import subprocess

import harness as h
from harness import mudkiln

FIXTURES = h.ROOT / "tests" / "imports"
FEN = (FIXTURES / "area" / "fen.are").read_bytes()
ROOMS = (FIXTURES / "lib/world/wld/50.wld").read_bytes()
REEDS = FEN[: FEN.index(b"Reeds")].count(b"\n") + 1

# A file, what its error must say, and whether what could be read of it is kept.
DAMAGED = [
    ("a.are", FEN[: FEN.index(b"Reeds") + 5], f"line {REEDS}: in room #3001, the text that", True),
    ("a.are", FEN.replace(b"#$", b""), "the #$ that ends the file is missing", True),
    ("a.are", FEN.replace(b"Reeds", b"Ros\xe9"), f"line {REEDS}: this is not UTF-8 text", False),
    ("a.are", b"Dear builder,\n", "line 1: expected a section", False),
    ("a.are", b"", "but the file ends", False),
    ("a.wld", ROOMS.replace(b"$", b""), "the $ that ends the file is missing", True),
]

# A file that has something unknown, and what the report says of it. All its rooms come across.
UNUSUAL = [
    ("a.are", FEN.replace(b"2D6+40", b"2x6"), "further words on the lines of each mobile"),
    ("a.are", FEN.replace(b"D 0 3001 0 2", b"D 0 3001"), "resets that have too few numbers"),
    ("a.are", FEN.replace(b"Reeds", b"\0"), "the NUL bytes of damaged files"),
    ("a.are", FEN.replace(b"#RESETS", b"#TIDES\n4 7\n\n#RESETS"), "the section #TIDES"),
    ("a.are", FEN.replace(b"\nAB H 100 0", b"\nAB H Zq 100 0"), "further words on the lines"),
    ("a.are", FEN.replace(b"D 0 3001 0 2", b"Z 0 3001 0 2"), "resets of the kind Z"),
    ("a.wld", ROOMS.replace(b"D1", b"D17"), "the directions of exits that are unknown"),
    ("a.wld", ROOMS.replace(b"\nD1", b"\nQ 4 4\nD1"), "lines that are not understood"),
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
        self.assertEqual(reeve["stats"], dict(health=17, hitroll=2, damroll=1, physical_defence=2))
        self.assertEqual(reeve["personality"], ["stay", "help", "guard"])
        self.assertNotIn("immunities", reeve)  # its bit is 12, and poison's is 11
        self.assertEqual(
            fen["items"]["3002"]["stats"], dict(physical_attack=0, damroll=2, stamina=10)
        )
        self.assertEqual(fen["rooms"]["3001"]["exits"]["north"]["keywords"], ["wooden"])
        self.assertEqual(self.area("tor")["items"]["4000"]["actions"]["zap"]["charges"], 2)
        self.assertEqual(fen["rooms"]["3001"]["exits"]["up"], "tor:4000")
        self.assertEqual(self.area("tor")["mobiles"]["4000"]["personality"], ["flee"])
        self.assertEqual(self.area("51")["mobiles"]["5100"]["personality"], ["stay", "hunt"])
        self.assertEqual(self.area("50")["mobiles"]["5000"]["stats"]["str"], 16)
        self.assertEqual(self.area("50")["rooms"]["5000"]["refill"], 600)

    def test_what_is_left_out_is_reported_and_scripts_keep_their_originals(self):
        said = self.run_import(FIXTURES / "area", FIXTURES / "lib").stdout
        first_screen = said[: said.index("Not carried over")]
        self.assertLessEqual(first_screen.count("\n"), 24)
        for line in ("rooms: 6", "triggers translated whole: 2", "start_room=fen:3001", "licence"):
            self.assertIn(line, first_screen)
        for line in (
            "fen.json, with 3 rooms, 2 mobiles, 8 items and 1 shop.",
            f"exits to rooms outside the import: 1\n    {FIXTURES}/area/fen.are: #9999",
            "resets past their mobile's own limit, which a stock server never loads: 1",
            f"No index lists {FIXTURES}/area/manners.are",
        ):
            self.assertIn(line, said)
        for area, library, original in (
            ("fen", "program_3000", "say Mind the {{edge}, $n."),
            ("51", "trigger_5100", "%send% %actor% Something splashes."),
        ):
            self.assertEqual(self.area(area)["libraries"][library]["notes"]["original"], original)
        server = self.server(self.out).start()
        self.assertEqual(server.connect().until().count("Nyboe"), 1)

    def test_more_dice_than_a_formula_rolls_keep_their_range(self):
        (self.folder / "a.are").write_bytes(FEN.replace(b"1d8+2 slash", b"150d8+2 slash"))
        self.run_import(self.folder / "a.are")
        self.assertEqual(
            self.area("a")["mobiles"]["3000"]["attack"]["damage"], "150 * random(1, 8)"
        )

    def test_what_is_unknown_is_counted_and_costs_no_record(self):
        for place, (name, unusual, loss) in enumerate(UNUSUAL):
            (self.folder / name).write_bytes(unusual)
            result = self.run_import(self.folder / name, "--json", out=str(place))
            report = json.loads(result.stdout)
            self.assertIn(loss, " ".join(each["what"] for each in report["left_out"]))
            self.assertEqual(report["came_across"]["rooms"], 3 if name == "a.are" else 1)

    def test_a_line_that_is_added_among_numbers_changes_nothing_else(self):
        def imported(name, text, out):
            (self.folder / name).write_bytes(text)
            self.run_import(self.folder / name, out=out)
            whole = (self.out / "a.json").read_text()
            return whole, json.loads(whole, object_hook=lambda each: each | {"notes": None})

        for name, text in (("a.are", FEN), ("a.wld", ROOMS)):
            _, clean = imported(name, text, name + "_clean")
            records = text.partition(b"#RESETS")[0]
            for row in re.finditer(rb"(?m)^[-\dA-Z]+ [-\dA-Z]+ [-+\w ]+$", records):
                added = text[: row.start()] + b"Zork 77\n" + text[row.start() :]
                whole, without_notes = imported(name, added, f"{name}_{row.start()}")
                self.assertIn("Zork 77", whole, row[0])
                self.assertEqual(without_notes, clean, row[0])

    def test_a_text_without_its_end_stops_with_its_record(self):
        unended = FEN.replace(b"#0\n\n#ROOMS", b"E\nrust~\nIt is rusty.\n#0\n\n#ROOMS")
        self.assertNotEqual(unended, FEN)
        (self.folder / "sub").mkdir()
        (self.folder / "sub/a.are").write_bytes(unended)
        (self.folder / "area.lst").write_text("sub/a.are\n$\n")
        report = json.loads(self.run_import(self.folder, "--json").stdout)
        self.assertEqual(report["came_across"]["rooms"], 3)
        self.assertIn("have no ~", str(report["left_out"]))

    def test_a_line_of_tildes_is_text(self):
        (self.folder / "a.wld").write_bytes(ROOMS.replace(b"#1 is", b"~~~~ \n#1 is"))
        self.run_import(self.folder / "a.wld")
        self.assertRegex(str(self.area("a")["rooms"]["5000"]["description"]), "~~~~.*a penny")

    def test_files_whose_names_are_not_ascii_are_kept_apart(self):
        for name, text in (("топь.are", FEN), ("холм.are", FEN.replace(b"300", b"700"))):
            (self.folder / name).write_bytes(text)
        report = json.loads(self.run_import(self.folder, "--json").stdout)
        self.assertEqual(report["came_across"]["rooms"], 6)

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
            ("mac", lambda text: text.replace("\n", "\r").encode()),
            ("pasted", lambda text: text.replace(" ", "\N{NO-BREAK SPACE}").encode()),
            ("wide", lambda text: text.encode("utf-16"), "--encoding", "utf-16"),
            ("latin", lambda text: text.encode("latin-1"), "--encoding", "latin1"),
        ):
            self.assertEqual(variant(name, change, *options), clean, name)
        self.assertIn("no encoding", self.run_import("a.are", "--encoding", "x", status=2).stderr)

    def test_a_damaged_file_is_named_and_the_others_are_imported(self):
        for place, (name, damaged, cause, kept) in enumerate(DAMAGED):
            (self.folder / name).write_bytes(damaged)
            paths = self.folder / name, FIXTURES / "area" / "tor.are"
            result = self.run_import(*paths, out=str(place), status=1)
            self.assertRegex(result.stderr, f"{name}: line")
            self.assertIn(cause, result.stderr)
            self.assertEqual(
                set(contents(self.out)) - {"diku.json", "tor.json"}, {"a.json"} if kept else set()
            )
            self.assertIn("4000", self.area("tor")["rooms"])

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
