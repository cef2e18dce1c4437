"""Each database in tests/databases was made by an earlier release, and must open whole."""

import sqlite3
from contextlib import closing

import harness as h


class Upgrade(h.Case):
    def restore(self, version, areas=h.WORLDS / "glade", **settings):
        server = self.server(areas, **settings)
        with closing(sqlite3.connect(server.db)) as db:
            db.executescript((h.ROOT / "tests" / "databases" / f"{version}.sql").read_text())
        return server.start()

    def assert_ana_is_whole(self, ana):
        self.assertIn("An alchemy set lies here.", ana.arrival)
        self.assertIn("Made by Ana. Effectiveness 42", ana.ask("examine potion"))
        self.assertRegex(ana.ask("score"), r"(?s)level 10.*\(owner\).*brewing 42.*3 silver")
        self.assertIn("You say, 'hello'", ana.ask("hi"))
        self.assertIn("a healing potion: you need an empty flask", ana.ask("recipes"))

    def test_version_1_takes_up_the_new_data(self):
        server = self.restore(1)
        ana = server.login("Ana", "connect")
        self.assert_ana_is_whole(ana)
        self.assertIn("Your class is now mage", ana.ask("become mage"))
        self.assertIn("You have learnt", ana.ask("learn force dart"))
        self.assertIn("Thank you", ana.ask("idea more herbs"))
        self.assertNotIn("error", server.log)

    def test_a_migration_backs_up_first_and_a_dry_run_changes_nothing(self):
        server = self.restore(1)
        server.stop()
        h.mudkiln("restore", "--db", server.db, self.folder / "game.db.version-1")
        with closing(sqlite3.connect(server.db)) as db:
            self.assertEqual(db.execute("PRAGMA user_version").fetchone(), (1,))
        before = server.db.read_bytes()
        self.assertIn("can open this world", h.mudkiln(*server.arguments, "--dry-run").stdout)
        (self.folder / "game.db.version-1").unlink()
        (self.folder / "game.db.version-1").mkdir()
        self.assertIn("needs a backup before it is migrated", h.mudkiln(*server.arguments).stderr)
        self.assertEqual(server.db.read_bytes(), before)
        (self.folder / "game.db.version-1").rmdir()
        self.assert_ana_is_whole(server.start().login("Ana", "connect"))

    def test_version_1_plays_on_with_only_its_stored_definitions(self):
        (self.folder / "empty").mkdir()
        ana = self.restore(1, self.folder / "empty", data=self.folder / "empty").login(
            "Ana", "connect"
        )
        self.assert_ana_is_whole(ana)
        ana.ask("load mobile hare")
        ana.ask("set hare hp 1")
        self.assertIn("has been killed", ana.ask("kill hare", "killed"))
