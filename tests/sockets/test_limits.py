"""No client can cost the others anything."""

import resource
import socket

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
