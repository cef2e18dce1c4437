"""No client can cost the others anything."""

import re
import resource
import socket
import sqlite3
import struct
from contextlib import closing

import harness as h


class Limits(h.Case):
    def test_connections_in_all(self):
        server = self.server(max_connections=2).start()
        ana, _ = server.login("Ana"), server.login("Bo")
        self.assertIn("The game is full", server.connect().rest())
        ana.send("quit")
        ana.rest()
        self.assertIn("The Hub", server.login("Cy").arrival)

    def test_connections_from_one_address(self):
        server = self.server(connections_per_address=1).start()
        server.login("Ana")
        self.assertIn("too many connections from your address", server.connect().rest())

    def test_running_out_of_descriptors(self):
        server = self.server().start()
        ana = server.login("Ana")
        server.limit(resource.RLIMIT_NOFILE, 30)
        waiting = [server.connect() for _ in range(30)]
        server.wait_for_log("cannot take a connection")
        self.assertIn("The Hub", ana.ask("look"))
        server.limit(resource.RLIMIT_NOFILE, None)
        self.assertIn("Mudkiln", waiting[-1].until("name?"))

    def test_time_at_the_login_prompt(self):
        server = self.server(login_seconds=5).start()
        ana, idler = server.login("Ana"), server.connect()
        self.assertIn("That took too long", idler.rest())
        self.assertIn("The Hub", ana.ask("look"))

    def test_commands_past_the_rate_wait_and_none_is_lost(self):
        server = self.server(commands_per_second=20).start()
        ana, bo = server.login("Ana"), server.login("Bo")
        ana.send("\r\n".join(f"say {number}" for number in range(140)))
        seen = ana.until("too fast")
        bo.send("say between")
        seen += ana.until("'139'")
        said = seen.split("You say, '")[1:]
        self.assertEqual([int(line.split("'")[0]) for line in said], list(range(140)))
        self.assertIn("between", seen)
        self.assertEqual(seen.count("too fast"), 1)

    def test_a_dear_command_counts_as_many_and_the_debt_outlasts_the_connection(self):
        server = self.server(h.WORLDS / "rivals", commands_per_second=1).start()
        ana, bo = server.owner("Ana"), server.login("Bo", source="127.0.0.2")
        ana.ask("role bo builder", "builder")
        bo.send("load item bead 10000\r\nsay again")
        self.assertNotIn("again", bo.until("too fast"))
        bo.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        bo.close()
        server.wait_for_log("Bo disconnected")
        again = server.connect(source="127.0.0.2", opening=f"connect Bo {h.PASSWORD}")
        again.until("name?")
        self.assertIn("The Hall", server.login("Cy", source="127.0.0.3").arrival)
        self.assertEqual(server.log.count("Bo logged in"), 1)

    def test_a_line_of_many_turns_has_one_prompt_and_comes_before_the_next(self):
        ana = self.server(h.WORLDS / "rivals").start().owner("Ana")
        ana.ask("load item bead 3000", "You create")
        ana.ask("alias shuffle drop all;get all;say done", "shuffle")
        seen = ana.ask("shuffle\r\nsay next")
        self.assertRegex(seen, r"drop a bead .x3000.*\s.*get a bead .x3000.*\s.*'done'\s*<")

    def test_new_accounts_from_one_address(self):
        server = self.server(connections_per_address=2).start()
        for name in ("Ana", "Bo"):
            client = server.login(name)
            client.send("quit")
            client.rest()
        client = server.connect()
        client.until("name?")
        self.assertIn("Try again in 30 minutes", client.ask(f"create Cy {h.PASSWORD}"))
        self.assertIn("The Hub", client.ask(f"connect Ana {h.PASSWORD}", "Exits:"))
        self.assertIn("The Hub", server.login("Cy", source="127.0.0.2").arrival)

    def test_a_long_log_is_searched_to_its_start(self):
        server = self.server().start()
        server.owner("Ana")
        server.stop()
        with closing(sqlite3.connect(server.db)) as db, db:
            rows = [("audit", "Ana", "a:1", f"goto {n % 2000}x{n}.", n) for n in range(9000)]
            db.executemany("INSERT INTO reports VALUES (NULL, ?, ?, ?, ?, ?)", rows)
        shown = server.start().login("Ana", "connect").ask("audit goto 7x")
        self.assertEqual(re.findall(r"7x(\d+)", shown), ["7", "2007", "4007", "6007", "8007"])

    def test_the_history_of_a_large_definition_keeps_only_the_differences(self):
        words = " ".join(f"w{number}" for number in range(9000))
        areas = self.write_area({"rooms": {"1": {"name": "N", "description": words}}}).parent
        server = self.server(areas).start()
        server.stop()
        size = server.db.stat().st_size
        ana = server.start().owner("Ana")
        for line in ["redit", *(f"name N{number}" for number in range(40))]:
            ana.ask(line)
        server.stop()
        self.assertLess(server.db.stat().st_size - size, 3 * len(words))
        ana = server.start().login("Ana", "connect")
        self.assertIn("N6", ana.ask("diff room 1 #7"))
        ana.ask("revert room 1 before #1")
        self.assertEqual(ana.ask("look").split()[:9001], ["N", *words.split()])

    def test_a_world_that_makes_too_much_fails_its_check_but_still_opens(self):
        horde = {"mobile": "imp", "count": 10000, "holds": [{"item": "pin", "count": 100}]}
        area = {
            "rooms": {"1": {"name": "The Hub", "spawns": [horde]}},
            "items": {"pin": {"name": "a pin"}},
            "mobiles": {"imp": {"name": "an imp"}},
        }
        areas = self.write_area(area).parent
        checked = h.mudkiln("check", "--areas", areas)
        self.assertEqual(checked.returncode, 1)
        self.assertIn("1010000 things", checked.stdout + checked.stderr)
        server = self.server(areas).start()
        self.assertIn("1010000 things", server.log)
        self.assertNotIn("imp", server.login("Ana").arrival)

    def test_lines_sent_before_the_client_finishes_are_run(self):
        client = self.server().start().connect()
        client.send(f"create Ana {h.PASSWORD}\r\nnorth\r\nsay last")
        client.socket.shutdown(socket.SHUT_WR)
        self.assertIn("You say, 'last'", client.rest())

    def test_a_client_that_stops_reading_misses_whole_messages_and_delays_nobody(self):
        server = self.server().start()
        deaf, bo = server.login("Ana", receive_buffer=4096), server.login("Bo")
        for client in (deaf, bo):
            client.ask("width off", "Width")
        speech, speeches = "x" * 4000, 3000
        for _ in range(speeches):
            bo.ask(f"say {speech}")
        seen = deaf.until("skipped")
        heard = [line for line in seen.split("\n") if "xxx" in line]
        self.assertEqual(set(heard), {f"Bo says, '{speech}'"})
        self.assertLess(len(heard), speeches / 2)
        self.assertIn("The Hub", deaf.ask("look"))

    def test_a_client_that_negotiates_and_never_reads_is_held_back(self):
        server = self.server().start()
        flooder = server.connect(receive_buffer=4096)
        flooder.socket.settimeout(1)
        with self.assertRaises(TimeoutError):
            for _ in range(1000):
                flooder.send((h.IAC + h.DO + b"\x50") * 30000)
        self.assertIn("The Hub", server.login("Ana").arrival)

    def test_a_look_among_a_thousand_is_short_and_nobody_is_disconnected(self):
        hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
        server = self.server().start()
        crowd = [server.connect() for _ in range(1000)]
        for number, client in enumerate(crowd):
            name = "P" + "".join(chr(ord("a") + int(digit)) for digit in f"{number:03}")
            client.send(f"create {name} {h.PASSWORD}")
        for client in crowd:
            client.until("Exits:")
        for client in crowd:
            client.send("look")
        for client in crowd:
            look = client.until("The Hub").split("The Hub")[-1]
            self.assertIn("...and 984 others are here.", look)
            self.assertLess(len(look), 1000)
