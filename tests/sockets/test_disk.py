"""What operators and their disks do to a database, under a server or between two starts."""

import os
import re
import shutil
import signal
import sqlite3
import subprocess
from contextlib import closing

import harness as h
from harness import mudkiln

FRAME = 24 + 1024


class Disk(h.Case):
    def setUp(self):
        super().setUp()
        (self.folder / "state").mkdir()
        self.game = self.server()
        self.db = self.game.arguments[2] = self.folder / "state" / "game.db"
        self.wal = self.db.with_name("game.db-wal")
        self.game.start()
        bo = self.game.owner("Bo")
        bo.ask("load item sword", "You create")
        self.ana = self.game.login("Ana")
        bo.ask("role ana admin", "admin")
        bo.send("quit")
        bo.rest()

    def add_nails(self, count):
        for _ in range(count):
            self.ana.ask("load item nail", "You create")

    def wait_for_checkpoint(self):
        self.game.wait_until(lambda: self.wal.stat().st_size == 0)

    def crash_with_a_log(self):
        """Leaves five nails, the last three or more of them only in the log."""
        while True:
            self.wait_for_checkpoint()
            self.ana.ask("junk all.nail")
            self.add_nails(5)
            self.game.process.send_signal(signal.SIGSTOP)
            if self.wal.stat().st_size > 15 * FRAME:
                return self.game.kill()
            self.game.process.send_signal(signal.SIGCONT)

    def assert_whole(self, nails):
        self.assertIn(f"({nails}) a nail", self.game.login("Ana", "connect").ask("inventory"))
        self.assertIn("a long sword", self.game.login("Bo", "connect").ask("inventory"))

    def recover(self):
        """A start must be refused, and change nothing, until the operator says to go on."""
        files = [path for path in self.db.parent.iterdir() if not path.name.endswith("-shm")]
        before = [path.read_bytes() for path in files]
        for _ in range(2):
            refused = mudkiln(*self.game.arguments)
            self.assertEqual(refused.returncode, 1)
            self.assertIn("commits that were acknowledged are missing", refused.stderr)
        self.assertEqual([path.read_bytes() for path in files], before)
        result = mudkiln(*re.search(r"mudkiln (recover .*)", refused.stderr)[1].split())
        self.assertEqual(result.returncode, 0, result.stderr)
        return self.game.start()


class UnderAServer(Disk):
    def test_a_copy_of_the_one_file_is_whole_once_the_game_is_quiet(self):
        self.add_nails(2)
        self.wait_for_checkpoint()
        shutil.copy(self.db, self.folder / "copy.db")
        self.game.kill()
        self.game.arguments[2] = self.folder / "copy.db"
        self.game.start()
        self.assert_whole(2)

    def test_files_that_lose_their_names_are_written_back_before_a_reply(self):
        other = self.folder / "other"

        def replace(path):
            other.write_text("not the game")
            other.replace(path)

        harms = [
            self.db.unlink,
            self.wal.unlink,
            lambda: self.db.with_name("game.db-shm").unlink(),
            lambda: self.db.rename(self.folder / "moved.db"),
            lambda: replace(self.db),
            lambda: replace(self.wal),
            lambda: shutil.rmtree(self.db.parent),
        ]
        self.add_nails(1)
        for count, harm in enumerate(harms):
            self.add_nails(1)
            self.game.process.send_signal(signal.SIGSTOP)
            harm()
            self.game.process.send_signal(signal.SIGCONT)
            self.add_nails(1)
            self.assertIn("written back, whole", self.game.log)
            self.game.kill()
            self.game.start()
            self.assert_whole(2 * count + 3)
            self.game.clients[-1].send("quit")
            self.ana = self.game.clients[-2]
            if count == 5:
                kept = [path.read_text() for path in self.db.parent.glob("*.replaced-*")]
                self.assertEqual(kept, ["not the game"] * 2)

    def test_an_idle_server_notices_too_and_a_reboot_finds_the_game(self):
        self.add_nails(2)
        self.db.unlink()
        self.game.wait_for_log("written back")
        self.db.unlink()
        self.game.reboot()
        self.ana.until("is back")
        self.assert_whole(2)

    def test_there_is_no_recovering_a_game_that_never_was(self):
        result = mudkiln("recover", "--db", self.folder / "other.db")
        self.assertEqual((result.returncode, "there is no game" in result.stderr), (1, True))

    def test_the_lock_outlives_the_files(self):
        backup = self.folder / "backup.db"
        mudkiln("backup", "--db", self.db, backup)
        self.game.process.send_signal(signal.SIGSTOP)
        for path in self.db.parent.iterdir():
            path.unlink()
        calls = [("restore", "--db", self.db, backup), ("recover", "--db", self.db)]
        for call in (*calls, self.game.arguments):
            self.assertIn("a running Mudkiln", mudkiln(*call).stderr)
        self.game.process.send_signal(signal.SIGCONT)

    def test_a_file_that_is_written_over_pauses_the_game_until_it_is_put_back(self):
        self.wait_for_checkpoint()
        earlier = self.db.read_bytes()
        self.add_nails(2)
        self.wait_for_checkpoint()
        self.ana.ask("time")  # so that the pass which emptied the log is over
        self.game.process.send_signal(signal.SIGSTOP)
        present = self.db.read_bytes()
        self.db.write_bytes(earlier)
        self.game.process.send_signal(signal.SIGCONT)
        self.ana.send("load item nail")
        self.assertNotIn(b"You create", self.ana.raw_until(b"paused"))
        self.assertIn("another program has written over", self.game.log)
        self.assertEqual(self.db.read_bytes(), earlier)
        self.db.write_bytes(present)
        self.ana.until("You create")
        self.game.kill()
        self.game.start()
        self.assert_whole(3)

    def test_another_program_that_uses_sqlite_does_no_harm(self):
        self.add_nails(1)
        with closing(sqlite3.connect(self.db, timeout=h.PATIENCE)) as db:
            db.executescript("CREATE TABLE notes (text); PRAGMA wal_checkpoint")
        os.utime(self.db)
        self.add_nails(1)
        self.game.kill()
        self.game.start()
        self.assert_whole(2)


class BetweenStarts(Disk):
    def test_a_log_that_is_cut_short(self):
        self.crash_with_a_log()
        self.wal.write_bytes(self.wal.read_bytes()[:-FRAME])
        backup = mudkiln("backup", "--db", self.db, self.folder / "backup.db")
        self.assertIn("are missing", backup.stderr)
        self.recover()
        self.assert_whole(4)

    def test_a_log_that_is_deleted(self):
        self.crash_with_a_log()
        self.wal.unlink()
        self.assertNotIn("(5)", self.recover().login("Ana", "connect").ask("inventory"))

    def test_damage_is_found_in_the_log_itself(self):
        for place in (0, 20, 100, 32 + FRAME + 8):
            self.crash_with_a_log()
            damaged = bytearray(self.wal.read_bytes())
            damaged[place] ^= 0x10
            self.wal.write_bytes(damaged)
            self.db.with_name("game.db-receipt").unlink()
            self.ana = self.recover().login("Ana", "connect")
            self.assertEqual(max(self.db.parent.glob("*.damaged-*")).read_bytes(), damaged)

    def test_a_torn_last_commit_is_no_damage(self):
        self.crash_with_a_log()
        self.wal.write_bytes(self.wal.read_bytes()[:-100] + b"x" * 100)
        self.db.with_name("game.db-receipt").unlink()
        self.game.start()
        self.assert_whole(4)

    def test_a_backup_that_is_copied_in_beside_a_log(self):
        self.add_nails(2)
        mudkiln("backup", "--db", self.db, self.folder / "backup.db")
        self.add_nails(1)
        self.crash_with_a_log()
        shutil.copy(self.folder / "backup.db", self.db)
        self.recover()
        self.assert_whole(2)

    def test_a_file_that_is_gone(self):
        self.crash_with_a_log()
        self.db.unlink()
        self.assertIn("The Hub", self.recover().login("Ana").arrival)

    def test_a_large_file_is_checked_while_the_game_is_served(self):
        self.game.stop()
        with closing(sqlite3.connect(self.db)) as db:
            db.executescript(
                "WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < 20000)"
                " INSERT INTO reports SELECT NULL, 'bug', 'Bo', 'r', hex(zeroblob(250)), i FROM n"
            )
        self.game.start().wait_for_log("checked, and is sound")
        self.game.stop()
        with self.db.open("r+b") as file:
            file.seek(5 << 20)
            file.write(b"\x55" * 4096)
        self.game.start().wait_for_log("paused .* the database is damaged")
        self.assertEqual(self.game.end(signal.SIGTERM), 1)


class Syncs(h.Case):
    def assert_synced(self, name, *arguments):
        """The file, its folder and the new folder's own entry all are, before it says so."""
        trace = self.folder / "trace"
        calls = "trace=fsync,fdatasync,rename,write"
        command = ["strace", "-y", "-o", trace, "-e", calls, h.ROOT / "build" / "mudkiln"]
        subprocess.run([*command, *arguments], check=True, capture_output=True)
        folder = re.escape(f"{self.folder}/{name}")
        self.assertRegex(
            trace.read_text(),
            rf"(?s)sync\(\d+<{re.escape(str(self.folder))}>.*sync\(\d+<{folder}/.*rename\("
            rf".*sync\(\d+<{folder}>.*write\(1",
        )

    def test_backups_exports_and_imports(self):
        server = self.server().start()
        self.assert_synced("a", "backup", "--db", server.db, f"{self.folder}/a/")
        self.assert_synced("b", "export", "--db", server.db, "--out", self.folder / "b")
        self.assert_synced("c", "import", h.ROOT / "tests/imports/area", "--out", self.folder / "c")
