"""Copies of the database: made under load, rotated, restored, and refused."""

import re
import sqlite3
import subprocess
import threading
from contextlib import closing

import harness as h
from harness import mudkiln


class Backups(h.Case):
    def setUp(self):
        super().setUp()
        self.game = self.server().start()
        self.ana = self.game.owner("Ana")

    def back_up(self, *arguments):
        return mudkiln("backup", "--db", self.game.db, *arguments)

    def test_one_taken_under_load_restores_whole(self):
        """Ana always has, or has just dropped, as many nails as she has gems, or one more."""
        self.ana.ask("alias turn load item nail;grant me 1 gem;drop all.nail;get all.nail")
        turns, stop = [self.ana.ask("turn", "You get")], threading.Event()

        def play():
            while not stop.is_set():
                turns.append(self.ana.ask("turn", "You get"))

        player = threading.Thread(target=play)
        player.start()
        copies = {}
        try:
            for number in range(4):
                least = len(turns)
                self.assertIn("sound", self.back_up(self.folder / f"{number}.db").stdout)
                copies[f"{number}.db"] = range(least, len(turns) + 2)
        finally:
            stop.set()
            player.join()
        self.assertGreater(len(turns), 4)
        self.assertIn(
            "is using it", mudkiln("restore", "--db", self.game.db, self.folder / "0.db").stderr
        )
        for name, possible in copies.items():
            self.game.kill()
            result = mudkiln("restore", "--db", self.game.db, self.folder / name)
            self.assertEqual(result.returncode, 0, result.stderr)
            ana = self.game.start().login("Ana", "connect")
            gems = next(n for n in possible if f" {n} gem" in ana.ask("worth"))
            ana.ask("get all.nail")
            nails = re.search(r"(?:\((\d+)\) )?a nail", ana.ask("inventory"))[1] or 1
            self.assertIn(int(nails), (gems, gems + 1))
        self.game.stop()
        replaced = min(self.folder.glob("game.db.replaced-*Z"))
        mudkiln("restore", "--db", self.game.db, replaced)
        self.assertIn(f" {len(turns)} gem", self.game.start().login("Ana", "connect").ask("worth"))

    def test_a_folder_keeps_the_latest_and_nothing_else_is_touched(self):
        folder = self.folder / "backups"
        made = [self.back_up("--keep", 2, f"{folder}/").stdout.split()[1].rstrip(",")]
        others = {folder / "game-old.db", folder / "other-20200101T000000.000Z.db"}
        for other in others:
            other.write_text("mine")
        for _ in range(3):
            made.append(self.back_up("--keep", 2, folder).stdout.split()[1].rstrip(","))
        self.assertEqual({str(path) for path in set(folder.iterdir()) - others}, set(made[2:]))
        self.assertTrue(all(other.exists() for other in others))
        self.assertEqual((folder / made[-1]).stat().st_mode & 0o777, 0o600)

    def test_it_replaces_only_a_backup(self):
        copy, letter = self.folder / "copy.db", self.folder / "letter"
        letter.write_text("Dear Bo")
        self.assertEqual([self.back_up(copy).returncode for _ in range(2)], [0, 0])
        for precious in (letter, self.game.db):
            self.assertIn("is not a backup", self.back_up(precious).stderr)
        self.assertEqual(letter.read_text(), "Dear Bo")
        self.assertIn("No such file", self.back_up(self.folder / "no" / "where").stderr)

    def test_a_copy_that_fails_leaves_the_last_good_one(self):
        folder = self.folder / "backups"
        self.back_up(f"{folder}/")
        before = list(folder.iterdir())
        command = [h.BINARY, "backup", "--db", self.game.db, "--keep", "1", folder]
        full = subprocess.run(["prlimit", "--fsize=50000", *command], capture_output=True)
        self.game.stop()
        with closing(sqlite3.connect(self.game.db)) as db:
            db.executescript("UPDATE entities SET holder = 999999 WHERE kind = 'character'")
        damaged = self.back_up("--keep", 1, folder)
        self.assertEqual((full.returncode, damaged.returncode), (1, 1))
        self.assertIn("damaged", damaged.stderr)
        self.assertEqual(list(folder.iterdir()), before)

    def test_a_damaged_backup_is_not_restored(self):
        copy = self.folder / "copy.db"
        self.back_up(copy)
        self.game.stop()
        copy.write_bytes(copy.read_bytes()[:-8192])
        before = {path: path.read_bytes() for path in self.folder.iterdir()}
        self.assertIn("damaged", mudkiln("restore", "--db", self.game.db, copy).stderr)
        self.assertEqual({path: path.read_bytes() for path in self.folder.iterdir()}, before)
