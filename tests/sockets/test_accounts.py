import signal
import sqlite3
from contextlib import closing

import harness as h
from harness import PASSWORD, mudkiln


class Accounts(h.Case):
    def test_claim_makes_an_owner_once_and_being_first_gives_nothing(self):
        server = self.server().start()
        ana = server.login("Ana")
        self.assertIn("is for staff", ana.ask("goto vault"))
        self.assertIn("not the code", ana.ask("claim 0123456789abcdef"))
        server.owner("Bo")
        code = server.wait_for_log(r"claim \w{16}")[0]
        self.assertIn("already has an owner", ana.ask(code, "This game"))
        server.kill()
        bo = server.start().login("Bo", "connect")
        self.assertIn("The Vault", bo.ask("goto vault"))
        self.assertNotIn("claim", server.log)

    def test_a_second_login_takes_over_and_a_dropped_link_is_picked_up(self):
        server = self.server().start()
        first = server.login("Ana")
        first.ask("ladder")
        first.ask("get apple")
        second = server.login("Ana", "connect")
        self.assertIn("somewhere else", first.rest())
        second.close()
        server.wait_for_log("(?s)disconnected.*disconnected")
        third = server.login("Ana", "connect")
        self.assertIn("You reconnect", third.arrival)
        self.assertIn("(2) A red apple", third.arrival)
        self.assertIn("carrying:\n  a red apple\n\n", third.ask("inventory"))

    def test_guesses_sent_at_once_are_throttled_too(self):
        server = self.server().start()
        server.login("Ana")
        guessers = [server.connect() for _ in range(12)]
        for guesser in guessers:
            guesser.until()
        for guesser in guessers:
            guesser.send("connect Ana a guess")
        answers = [guesser.until().split(".")[0] for guesser in guessers]
        self.assertEqual(answers.count("Wrong password"), 5)
        self.assertEqual(answers.count("Too many wrong passwords"), 7)

    def test_play_goes_on_while_passwords_are_hashed(self):
        server = self.server(password_cost="normal").start()
        ana = server.login("Ana")
        newcomers = [server.connect() for _ in range(26)]
        newcomers[-1].until("name?")
        server.process.send_signal(signal.SIGSTOP)  # so that it finds all of this waiting at once
        for letter, newcomer in enumerate(newcomers):
            newcomer.send(f"create New{chr(ord('a') + letter)} {PASSWORD}")
        ana.send("look\r\nwho")
        server.process.send_signal(signal.SIGCONT)
        self.assertNotIn("27 players", ana.until("Ana\r"))
        for newcomer in newcomers[::2]:
            newcomer.close()
        newcomers[-1].until("Exits:")
        server.stop()
        with closing(sqlite3.connect(server.db)) as db:
            hashes = [row[0] for row in db.execute("SELECT password FROM accounts")]
        self.assertEqual({each[:31] for each in hashes}, {"$argon2id$v=19$m=19456,t=2,p=1$"})
        self.assertEqual(len(set(hashes)), len(hashes))
        self.assertEqual(server.db.stat().st_mode & 0o077, 0)

    def test_the_account_subcommand(self):
        server = self.server()
        db = ["--db", server.db]
        added = mudkiln("account", "add", "ana", *db, "--role", "owner", typed="first one\r\n")
        self.assertEqual(added.returncode, 0, added.stderr)
        self.assertEqual(mudkiln("account", "passwd", "Ana", *db, typed=PASSWORD).returncode, 0)
        for arguments, typed, cause in [
            (["add", "ANA"], PASSWORD, "already taken"),
            (["add", "R2"], PASSWORD, "2 to 16 letters"),
            (["add", "Bo"], "", "at least 6"),
            (["passwd", "Bo"], PASSWORD, "Nobody is called Bo"),
        ]:
            refused = mudkiln("account", *arguments, *db, typed=typed)
            self.assertEqual(refused.returncode, 1)
            self.assertIn(cause, refused.stderr)

        ana = server.start().login("Ana", "connect")
        self.assertIn("owner", ana.ask("score"))
        refused = mudkiln("account", "add", "Bo", *db, typed=PASSWORD)
        self.assertEqual(refused.returncode, 1)
        self.assertIn("a running Mudkiln", refused.stderr)
