"""MTTS, CHARSET, MSSP and MCCP2."""

import random
import re

import harness as h
from harness import CHARSET, DO, DONT, IAC, MCCP2, MSSP, SB, SE, WILL, subnegotiation, terminal
from harness import COMPRESS, Inflating
from supervisor import Supervised

HALL = {"rooms": {"1": {"name": "Hall", "description": "{#ff8000}Café{/} “ÿ” — straße 漢"}}}


class Terminals(h.Case):
    def setUp(self):
        super().setUp()
        self.game = self.server(self.write_area(HALL).parent).start()

    def looks(self, opening, *lines):
        """The bytes of the room, for a client that says this of itself."""
        client = self.game.connect(opening=opening)
        client.send(f"create {'Ab' + 'c' * len(self.game.clients)} {h.PASSWORD}")
        for line in (*lines, "say now", "look"):
            client.send(line)
        client.raw_until(b"now")
        return client.raw_until(b"Exits:")

    def test_colour_falls_back(self):
        for names, code in (
            (["MUDLET", "ANSI-TRUECOLOR", "MTTS 269"], b"38;2;255;128;0"),
            (["TINTIN++", "XTERM", "MTTS 13"], b"38;5;208"),
            (["XTERM-256COLOR"] * 3, b"38;5;208"),
            (["XTERM"] * 3, b"93"),
            (["TINYFUGUE", "ANSI-ATTR", "ANSI", "UNKNOWN"], b"93"),
        ):
            self.assertIn(b"\x1b[" + code + b"mCaf", self.looks(terminal(*names)), names)
        self.assertNotIn(b"\x1b", self.looks(terminal("SOME", "XTERM", "MTTS 4")))
        self.assertIn(b"[38;5;208m", self.looks(terminal("DUMB"), "color 256"))

    def test_a_terminal_that_is_first_called_ansi_is_not_asked_again(self):
        question = subnegotiation(h.TTYPE, b"\x01")
        for names, times in ((["ANSI"], 1), (["ansi"], 1), (["XTERM"], 2), (["A", "ANSI"], 3)):
            self.assertIn(b"\x1b[93mCaf", self.looks(terminal(*names)), names)
            self.assertEqual(self.game.clients[-1].heard.count(question), times, names)

    def test_text_is_spelt_for_the_character_set(self):
        def accepting(name):
            return IAC + DO + CHARSET + subnegotiation(CHARSET, b"\x02" + name)

        utf8 = "Café “ÿ” — straße 漢".encode()
        latin1 = b'Caf\xe9 "\xff\xff" -- stra\xdfe ?'
        ascii = b'Cafe "y" -- strasse ?'
        request = IAC + WILL + CHARSET + subnegotiation(CHARSET, b"\x01 KOI8-R iso-8859-1 UTF-8")
        for opening, lines, text in (
            (b"", [], utf8),
            (accepting(b"ISO-8859-1"), [], latin1),
            (accepting(b"US-ASCII"), [], ascii),
            (request, [], latin1),
            (terminal("TINYFUGUE"), ["color off"], ascii),
            (terminal("A", "B", "MTTS 0"), [], ascii),
            (accepting(b"UTF-8") + terminal("A", "B", "MTTS 0"), [], utf8),
            (accepting(b"UTF-8"), ["charset ascii"], ascii),
        ):
            self.assertIn(text, self.looks(opening, *lines), opening)

    def test_utf8_is_offered_first(self):
        client = self.game.connect(opening=IAC + DO + CHARSET)
        client.raw_until(IAC + SB + CHARSET + b"\x01;UTF-8;")

    def test_what_is_typed_in_latin1_is_read_in_utf8(self):
        ana, bo = self.game.login("Ana"), self.game.login("Bo")
        ana.send("charset latin-1")
        ana.raw_until(b"caf\xe9")
        ana.send(b"say d\xe9j\xe0 \xff\xff\r\n")
        self.assertIn("Ana says, 'déjà ÿ'", bo.until("Ana says"))


class Status(h.Case):
    def test_a_crawler_is_answered_either_way(self):
        server = self.server().start()
        server.login("Ana")
        crawler = server.connect(opening=IAC + DO + MSSP)
        crawler.raw_until(IAC + SB + MSSP)
        pairs = re.findall("\x01(.*?)\x02([^\x01]*)", crawler.raw_until(IAC + SE)[:-2].decode())
        wanted = {"NAME": "Mudkiln", "PLAYERS": "1", "PORT": str(server.port), "GENRE": "Fantasy"}
        self.assertLessEqual(wanted.items(), dict(pairs).items())
        self.assertGreater(int(dict(pairs)["UPTIME"]), 1_700_000_000)
        text = crawler.ask("MSSP-REQUEST", "MSSP-REPLY-END")
        self.assertEqual(re.findall("(.*)\t(.*)", text), pairs)


class Compression(h.Case):
    def test_output_is_compressed_until_the_client_says_not(self):
        ana = self.server().start().login("Ana", kind=Inflating, opening=COMPRESS)
        seen = [ana.ask("look") for _ in range(20)]
        self.assertLess(ana.received * 2, len(ana.heard))
        ana.send(IAC + DONT + MCCP2 + COMPRESS)
        self.assertEqual(ana.ask("look"), seen[0])
        ana.ask("look")
        self.assertEqual((ana.streams, ana.inflater), (1, None))

    def test_the_stream_is_finished_before_the_end(self):
        server = self.server().start()
        ana, bo = (server.login(name, kind=Inflating, opening=COMPRESS) for name in ("Ana", "Bo"))
        ana.send("quit")
        ana.rest()
        server.stop()
        self.assertIn("shutting down", bo.rest())
        self.assertEqual([(each.streams, each.inflater) for each in (ana, bo)], [(1, None)] * 2)

    def compressing_pair(self, server):
        """One who is playing, and one who has yet to log in."""
        ana = server.login("Ana", kind=Inflating, opening=COMPRESS + h.supports("Room"))
        waiting = server.connect(Inflating, opening=COMPRESS)
        for _ in ("before the stream has begun", "and within it"):
            waiting.ask("help", "one word")
        return ana, waiting

    def play_on(self, ana, waiting):
        ana.messages()
        self.assertIn("The Smithy", ana.ask("north", "Exits:"))
        self.assertEqual([data["name"] for _, data in ana.messages()], ["The Smithy"])
        waiting.ask(f"create Bo {h.PASSWORD}", "Exits:")
        for each in (ana, waiting):
            each.send("quit")
            each.rest()

    def test_one_stream_goes_through_a_reboot_and_a_restart_to_a_right_checksum(self):
        server = self.server(kind=Supervised).start()
        pair = self.compressing_pair(server)
        server.reboot()
        pair[0].until("The game is back")
        server.stop()
        server.start()
        pair[0].until("The game is back")
        self.play_on(*pair)
        self.assertEqual([(each.streams, each.inflater) for each in pair], [(1, None)] * 2)

    def test_one_stream_goes_through_crashes_and_is_cut_off_at_the_end(self):
        server = self.server(kind=Supervised).start()
        pair = self.compressing_pair(server)
        for _ in range(2):
            server.kill()
            server.start()
            pair[0].until("recovered")
        self.play_on(*pair)
        self.assertEqual([(each.streams, each.inflater.eof) for each in pair], [(1, False)] * 2)

    def test_one_stream_goes_through_a_crash_and_then_a_reboot(self):
        server = self.server(kind=Supervised).start()
        pair = self.compressing_pair(server)
        server.kill()
        server.start()
        pair[0].until("recovered")
        server.reboot()
        pair[0].until("The game is back")
        self.play_on(*pair)
        self.assertEqual([(each.streams, each.inflater.eof) for each in pair], [(1, False)] * 2)

    def test_a_crash_after_a_reboot_does_not_bring_back_the_old_checksum(self):
        server = self.server(kind=Supervised).start()
        pair = self.compressing_pair(server)
        server.reboot()
        pair[0].until("The game is back")
        server.kill()
        server.start()
        pair[0].until("recovered")
        self.play_on(*pair)
        self.assertEqual([(each.streams, each.inflater.eof) for each in pair], [(1, False)] * 2)

    def test_a_crash_keeps_a_stream_that_has_only_just_begun(self):
        server = self.server(kind=Supervised).start()
        ana = server.login("Ana", kind=Inflating)
        ana.send(COMPRESS)
        ana.raw_until(subnegotiation(MCCP2, b""))
        server.kill()
        server.start()
        ana.until("recovered")
        self.assertIn("The Hub", ana.ask("look"))
        self.assertEqual(ana.streams, 1)

    def test_a_backlog_goes_through_a_reboot(self):
        server = self.server().start()
        ana = server.login("Ana", kind=Inflating, opening=COMPRESS, receive_buffer=2048)
        bo = server.login("Bo")
        chance = random.Random(1)
        for _ in range(100):
            bo.ask("say " + chance.randbytes(1500).hex(), "You say")
        server.reboot()
        bo.until("The game is back")
        ana.send("quit")
        self.assertIn("The game is back", ana.rest())
        self.assertEqual((ana.streams, ana.inflater), (1, None))
