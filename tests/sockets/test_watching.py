"""What an operator can see: the metrics port, the log and the audit."""

import http.client
import os
import re
import resource
import socket
from contextlib import closing

import harness as h


class Watching(h.Case):
    def watched(self):
        server = self.server(metrics_listen="127.0.0.1:0").start()
        self.port = int(server.wait_for_log(r"metrics on \S+:(\d+)\n")[1])
        return server

    def get(self, path, method="GET"):
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, h.PATIENCE)) as web:
            web.request(method, path)
            response = web.getresponse()
            return response.status, response.read().decode()

    def figures(self):
        lines = self.get("/metrics")[1].splitlines()
        pairs = (line.removeprefix("mudkiln_").split() for line in lines if line[0] != "#")
        return {name: float(value) for name, value in pairs}

    def test_the_figures_follow_the_game_and_staff_see_the_same(self):
        server = self.watched()
        ana, _ = server.owner("Ana"), server.connect().until("name?")
        before = self.figures()
        for line in ("load item nail 7", "redit", "programs speech error('no')", "say hello"):
            ana.ask(line)
        after = self.figures()
        grown = {name: after[name] - before[name] for name in after}
        self.assertEqual((after["players"], after["connections"]), (1, 2))
        self.assertEqual([grown[name] for name in ("commands_total", "entities")], [4, 7])
        self.assertEqual(grown["program_errors_total"], 1)
        self.assertGreaterEqual(grown["pass_seconds_count"], grown["commit_seconds_count"])
        self.assertGreaterEqual(grown['commit_seconds_bucket{le="+Inf"}'], 3)
        self.assertGreater(after["memory_bytes"], 10**6)
        self.assertRegex(ana.ask("health"), "(?s)Players in the game: 1.*Program errors: 1")
        ana.ask("reboot", "is back")
        self.assertEqual(self.figures()["players"], 1)

    def test_health_follows_a_full_disk(self):
        server = self.watched()
        ana = server.login("Ana")
        self.assertEqual(self.get("/healthz"), (200, "ok\n"))
        server.fill_disk()
        ana.send("ladder")
        ana.raw_until(b"paused")
        self.assertEqual((self.get("/healthz")[0], self.figures()["paused"]), (503, 1))
        server.limit(resource.RLIMIT_FSIZE, None)
        ana.until("goes on")
        self.assertEqual(self.get("/healthz?again"), (200, "ok\n"))

    def test_other_requests_cost_only_their_own_connection(self):
        self.watched()
        self.assertEqual([self.get("/")[0], self.get("/metrics", "DELETE")[0]], [404, 501])
        self.assertEqual(self.get("/healthz", "HEAD"), (200, ""))
        with socket.create_connection(("127.0.0.1", self.port), h.PATIENCE) as web:
            web.sendall(b"GET /metrics HTTP/1.1\r\nX: " + b"x" * 17000)
            self.assertRegex(web.recv(100), b"HTTP/1.1 4")
        self.assertEqual(self.get("/healthz")[0], 200)

    def test_the_journal_gets_levels_and_no_times(self):
        server = self.server()
        server.log_path.touch()
        status = os.stat(server.log_path)
        server.environment = {"JOURNAL_STREAM": f"{status.st_dev}:{status.st_ino}"}
        self.assertRegex(server.start().log, "(?s)\n<4>warning: password_cost.*\n<6>listening")

    def test_a_password_is_reset_and_none_is_ever_written_down(self):
        server = self.server().start()
        ana, bo = server.owner("Ana"), server.login("Bo")
        ana.ask("snoop bo")
        bo.ask("password slip-one")
        for line in (h.PASSWORD, "second-one", "second-one"):
            bo.ask(line)
        seen = ana.ask("resetpassword bo slip-two", "A name is") + ana.ask("resetpassword bo")
        self.assertIn("Wrong password", ana.ask("slip-three"))
        ana.ask("resetpassword bo")
        made = re.search(r"is now (\S+)", ana.ask(h.PASSWORD))[1]
        self.assertIn("changed your password", bo.rest())
        bo = server.connect()
        bo.ask("connect Bo second-one", "Wrong password")
        bo.ask(f"connect Bo {made}", "Exits")
        self.assertIn("Ana in yard:hub: a password is made for Bo", ana.ask("audit", "claim"))
        server.stop()
        written = seen.encode() + server.log.encode() + server.db.read_bytes()
        for secret in (h.PASSWORD, made, "slip-", "second-one"):
            self.assertNotIn(secret.encode(), written)
