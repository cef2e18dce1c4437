"""A system date that has been wrong makes no wait longer than it was set for."""

import re
import time
from calendar import timegm
from pathlib import Path

import harness as h

RELEASE = h.ROOT / "build" / "mudkiln"  # the sanitizer must be the first library, so not that build
AREA = {
    "rooms": {"1": {"name": "The Hub", "spawns": [{"item": "bell"}]}},
    "states": {"lucky": {"name": "lucky", "duration": 3000}},
    "items": {
        "bell": {
            "name": "a bell",
            "actions": {"ring": {"cooldown": 3000, "effects": [{"state": "lucky"}]}},
        }
    },
}


class Clock(h.Case):
    def setUp(self):
        super().setUp()
        self.game = self.server(self.write_area(AREA).parent)
        self.game.start().owner("Ana").ask("get bell", "You get")
        self.game.login("Bo")
        self.game.login("Cy")

    def restart(self, days):
        self.game.stop()
        library = next(Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1"))
        faked = {"LD_PRELOAD": str(library), "FAKETIME": f"{days:+}d", "DONT_FAKE_MONOTONIC": "1"}
        self.game.environment = faked if days else {}
        return self.game.start(RELEASE).login("Ana", "connect")

    def assert_banned(self, name, hours):
        ends = {time.strftime("%F %H", time.gmtime(time.time() + hours * 3600 + slack))
                for slack in (-120, 120)}  # fmt: skip
        client = self.game.connect()
        client.send(f"connect {name} {h.PASSWORD}")
        self.assertRegex(client.rest(), f"banned until ({'|'.join(ends)})")

    def assert_waits(self, ana):
        self.assertRegex(ana.ask("ring bell"), r"\b(4\d|50) minutes")
        self.assertRegex(ana.ask("affects"), r"lucky.* (4\d|50) more minutes")

    def test_a_year_ahead_and_then_put_right(self):
        self.restart(0).ask("ban bo 5h", "banned")
        ana = self.restart(365)
        ana.ask("ring bell", "You ring")
        ana.ask("ban cy 2h", "banned")
        for _ in range(2):
            ana = self.restart(0)
            self.assert_waits(ana)
            self.assert_banned("Bo", 5)
            self.assert_banned("Cy", 2)
        ana.ask("unban cy")
        written = re.search(r"(\S+ \S+), Ana", ana.ask("audit unban"))[1]
        self.assertAlmostEqual(
            timegm(time.strptime(written, "%Y-%m-%d %H:%M")), time.time(), delta=600
        )
        self.assertNotIn("lucky", self.restart(1).ask("affects"))

    def test_a_year_behind_and_then_put_right(self):
        self.restart(0).ask("ring bell", "You ring")
        self.assert_waits(self.restart(-365))
        self.assert_waits(self.restart(0))
