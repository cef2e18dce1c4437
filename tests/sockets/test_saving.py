"""A reply is a receipt, and a database that cannot be trusted is left alone."""

import resource
import signal
import sqlite3
import threading
from contextlib import closing

import harness as h


class Saving(h.Case):
    def test_a_gift_is_with_the_receiver_once(self):
        server = self.server().start()
        ana, bo = server.owner("Ana"), server.login("Bo")
        ana.ask("load item sword", "You create")
        ana.ask("give sword bo", "You give")
        bo.ask("north", "Smithy")
        server.kill()
        ana, bo = server.start().login("Ana", "connect"), server.login("Bo", "connect")
        self.assertIn("Smithy", bo.arrival)
        self.assertIn("nothing", ana.ask("inventory"))
        self.assertIn("carrying:\n  a long sword\n\n", bo.ask("inventory"))

    def test_a_mobile_that_has_just_spawned_keeps_a_gift(self):
        server = self.server().start()
        ana = server.owner("Ana")
        ana.send("load item sword\r\nload mobile smith\r\ngive sword smith")
        ana.until("You give")
        server.kill()
        ana = server.start().login("Ana", "connect")
        self.assertEqual(ana.ask("stat smith").count("Holds a long sword"), 1)
        self.assertIn("nothing", ana.ask("inventory"))

    def test_quitting_and_logging_in_at_once(self):
        server = self.server().start()
        ana = server.owner("Ana")
        for count in range(2, 20):
            again = server.connect()
            ana.ask(f"load item nail {2 if count == 2 else 1}")
            ana.send("quit")
            again.send(f"connect Ana {h.PASSWORD}")
            ana = again
            ana.until("Exits:")
            self.assertIn(f"({count}) a nail", ana.ask("inventory"))

    def test_sigterm_and_shutdown_stop_cleanly(self):
        server = self.server().start()
        ana = server.owner("Ana")
        ana.ask("ladder")
        server.stop()
        self.assertIn("shutting down", ana.rest())
        self.assertEqual([path.name for path in self.folder.glob("game.db*")], ["game.db"])
        ana = server.start().login("Ana", "connect")
        self.assertIn("The Loft", ana.arrival)
        ana.send("shutdown")
        self.assertIn("shutting down", ana.rest())
        self.assertEqual(server.process.wait(h.PATIENCE), 0)

    def pause_with_a_full_disk(self):
        server = self.server().start()
        ana = server.login("Ana")
        ana.ask("ladder")
        server.fill_disk()
        ana.send("get apple\r\nsay next")
        self.assertNotIn(b"You get", ana.raw_until(b"paused"))
        return server, ana

    def test_a_failed_commit_holds_its_replies_until_it_succeeds(self):
        server, ana = self.pause_with_a_full_disk()
        latecomer = server.connect()
        latecomer.raw_until(b"paused")
        server.limit(resource.RLIMIT_FSIZE, None)
        self.assertRegex(ana.until("next"), "(?s)You get a red apple.*goes on.*You say")
        latecomer.until("name?")
        server.kill()
        self.assertIn("a red apple", server.start().login("Ana", "connect").ask("inventory"))

    def test_a_commit_that_never_succeeds_is_never_acknowledged(self):
        server, ana = self.pause_with_a_full_disk()
        self.assertEqual(server.end(signal.SIGTERM), 1)
        self.assertNotIn("You get", ana.rest())
        ana = server.start().login("Ana", "connect")
        self.assertIn("(3) A red apple", ana.arrival)
        self.assertIn("nothing", ana.ask("inventory"))

    def test_sighup_reloads_and_a_start_keeps_the_last_good_world(self):
        area = self.write_area({"rooms": {"1": {"name": "Old"}}})
        server = self.server(area.parent).start()
        ana = server.login("Ana")
        self.write_area({"rooms": {"1": {"name": "New"}}})
        server.process.send_signal(signal.SIGHUP)
        server.wait_for_log("are reloaded")
        self.assertIn("New", ana.ask("look"))
        server.kill()
        self.write_area(b"{")
        self.assertIn("New", server.start().login("Ana", "connect").arrival)
        self.assertIn("a.json: line 1", server.log)


class Refusals(h.Case):
    def setUp(self):
        super().setUp()
        self.game = self.server().start()
        self.game.login("Ana").ask("ladder")

    def execute(self, sql):
        with closing(sqlite3.connect(self.game.db)) as db:
            db.executescript(sql)

    def assert_refused(self, cause):
        def contents():
            return {path.name: path.read_bytes() for path in self.folder.glob("game.db*")}

        before = contents()
        result = h.mudkiln(*self.game.arguments)
        after = contents()
        self.assertEqual(result.returncode, 1)
        self.assertIn(cause, result.stderr)
        self.assertIn("game.db", result.stderr)
        for each in (before, after):
            each.pop("game.db-shm", None)  # SQLite's scratch space, which any reader writes to
        self.assertTrue(before == after, "the files were changed")

    def test_one_that_another_server_has(self):
        self.assert_refused("a running Mudkiln")
        self.assertIn("The Hub", self.game.login("Bo").arrival)

    def test_one_that_another_program_has_locked(self):
        self.game.stop()
        with closing(sqlite3.connect(self.game.db, isolation_level=None)) as db:
            db.execute("BEGIN IMMEDIATE")
            result = h.mudkiln(*self.game.arguments)
        self.assertEqual(result.returncode, 1)
        self.assertIn("locked by another program", result.stderr)

    def test_a_lock_that_is_soon_let_go_is_waited_for(self):
        self.game.stop()
        db = sqlite3.connect(self.game.db, isolation_level=None, check_same_thread=False)
        db.execute("BEGIN IMMEDIATE")
        threading.Timer(1.5, db.close).start()
        self.assertIn("The Hub", self.game.start().login("Bo").arrival)

    def test_one_from_a_newer_version(self):
        self.game.stop()
        self.execute("PRAGMA user_version = 999")
        self.assert_refused("from a newer Mudkiln")

    def test_one_from_a_newer_version_that_was_killed(self):
        self.execute("PRAGMA user_version = 999")
        self.game.kill()
        self.assertGreater((self.folder / "game.db-wal").stat().st_size, 0)
        self.assert_refused("from a newer Mudkiln")

    def test_an_emptied_one_beside_its_log(self):
        self.game.kill()
        self.game.db.write_bytes(b"")
        self.assert_refused("damaged")

    def test_one_that_is_not_ours(self):
        self.game.stop()
        self.game.db.unlink()
        self.execute("CREATE TABLE recipes (name)")
        self.assert_refused("not Mudkiln's")

    def test_damaged_ones(self):
        self.game.stop()
        sound = self.game.db.read_bytes()
        for damaged in (
            b"These are my notes, and no database. " * 100,
            b"x",
            sound[: len(sound) // 2],
            sound[:-100],
            sound[:-4096] + b"\x55" * 4096,
        ):
            self.game.db.write_bytes(damaged)
            self.assert_refused("damaged")
        for sql in (
            "DELETE FROM entities WHERE kind = 'room'",
            "UPDATE entities SET state = '{' WHERE kind = 'item'",
            "UPDATE world SET next_id = 2",
            "DROP TABLE accounts",
        ):
            self.game.db.write_bytes(sound)
            self.execute(sql)
            self.assert_refused("damaged")
