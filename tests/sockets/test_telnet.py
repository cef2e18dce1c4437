"""The protocol, and text, as a client meets them."""

import re
import socket
import time

import harness as h
from harness import DO, ECHO, GA, IAC, NAWS, PASSWORD, SB, SE, TTYPE, WILL, WONT


def window(width, height):
    size = (width.to_bytes(2, "big") + height.to_bytes(2, "big")).replace(IAC, IAC + IAC)
    return IAC + WILL + NAWS + IAC + SB + NAWS + size + IAC + SE


class Telnet(h.Case):
    def test_each_line_ending_is_one_command(self):
        ana = self.server().start().login("Ana")
        for packets in ([b"look\n"], [b"look\r\0"], [b"look\r", b"\n"], [b"lx\book\r\n"]):
            for packet in packets:
                ana.send(packet)
                time.sleep(0.02)
            ana.send("say done")
            seen = ana.until("done")
            self.assertTrue(seen.startswith("The Hub\n"), seen)
            self.assertEqual(seen.count("hp>"), 2, seen)

    def test_one_byte_to_a_packet(self):
        ana = self.server().start().login("Ana")
        for byte in "say żó".encode() + window(20, 50) + "łw and a tail\r\n".encode():
            ana.send(bytes([byte]))
            time.sleep(0.002)
        self.assertIn("You say, 'żółw and a\ntail'", ana.until())

    def test_a_megabyte_line_is_refused_once(self):
        ana = self.server().start().login("Ana")
        ana.send("x" * 1_000_000)
        seen = ana.ask("look", "The Hub")
        self.assertEqual(seen.count("too long"), 1)
        self.assertEqual(seen.count("hp>"), 2)

    def test_text_that_is_not_utf8_is_refused_with_the_cause(self):
        ana = self.server().start().login("Ana")
        self.assertIn("UTF-8", ana.ask("say café\r\n".encode("latin-1")))

    def test_echo_is_off_for_passwords_and_back_on_afterwards(self):
        server = self.server().start()
        client = server.connect()
        seen = client.raw_until(IAC + GA)
        self.assertNotIn(WILL + h.SGA, seen)
        for line in ("Ana", "y", "n", PASSWORD, PASSWORD, "", ""):
            client.send(line)
            seen += client.raw_until(IAC + GA)
        steps = re.findall(rb"\xff[\xfb\xfc]\x01|Choose|again|The Hub", seen)
        on, off = IAC + WILL + ECHO, IAC + WONT + ECHO
        self.assertEqual(steps, [on, b"Choose", b"again", off, b"The Hub"])

        client = server.connect()
        client.until()
        for line, switches in (
            ("Ana", [on]),
            ("wrong one", []),
            ("", [off]),
            ("Ana", [on]),
            (PASSWORD, [off]),
        ):
            client.send(line)
            seen = client.raw_until(IAC + GA)
            self.assertEqual(re.findall(rb"\xff[\xfb\xfc]\x01", seen), switches, line)
        self.assertNotIn(PASSWORD, server.log)
        self.assertNotIn("wrong one", server.log)

    def test_prompts_end_with_eor_once_it_is_agreed(self):
        ana = self.server().start().login("Ana")
        ana.send(IAC + DO + h.END_OF_RECORD + b"look\r\n")
        seen = ana.raw_until(IAC + h.EOR)
        self.assertTrue(seen.endswith(b"hp> " + IAC + h.EOR))
        self.assertEqual(seen.count(IAC), 1)

    def test_ctrl_c_is_answered(self):
        ana = self.server().start().login("Ana")
        ana.send(IAC + b"\xf4" + IAC + DO + h.TIMING_MARK)
        self.assertEqual(ana.raw_until(h.TIMING_MARK), IAC + WONT + h.TIMING_MARK)

    def test_ipv6(self):
        try:
            socket.create_server(("::1", 0), family=socket.AF_INET6).close()
        except OSError:
            self.skipTest("this machine has no IPv6 loopback")
        server = self.server(listen="[::1]:0").start()
        self.assertIn("The Hub", server.login("Ana", host="::1").arrival)
        server.wait_for_log("Ana logged in from ::1")


class Text(h.Case):
    def test_colour_comes_with_a_terminal_and_moves_no_line_break(self):
        words = "{red}one{/} two {bold}three four{/} 漢字 five " * 8
        area = self.write_area({"rooms": {"1": {"name": "Room", "description": words}}})
        ana = self.server(area.parent).start().login("Ana")
        plain = ana.ask(window(37, 100) + b"look\r\n")
        coloured = ana.ask(IAC + SB + TTYPE + b"\0xterm" + IAC + SE + b"look\r\n")
        self.assertNotIn("\033", plain)
        self.assertIn("\033[31mone", coloured)
        self.assertEqual(re.sub("\033\\[[0-9;]*m", "", coloured), plain)
        self.assertEqual(max(len(line) + 2 * line.count("漢") for line in plain.split("\n")), 37)
        ana.ask("color off")
        self.assertEqual(ana.ask("look"), plain)

    def test_a_width_of_255(self):
        ana = self.server().start().login("Ana")
        seen = ana.ask(window(255, 50) + b"say " + b"x" * 600 + b"\r\n")
        self.assertEqual(max(map(len, seen.split("\n"))), 255)

    def test_a_long_reply_is_paged_to_the_window(self):
        ana = self.server().start().login("Ana")
        whole = ana.ask("exits").split("\n")[:-2]
        first = ana.ask(window(80, 10) + b"exits\r\n").split("\n")
        self.assertEqual(len(first), 10)
        self.assertIn("More", first[-1])
        self.assertEqual(first[:-2] + ana.ask("").split("\n")[:-2], whole)

    def test_what_is_said_is_read_as_typed_without_control_codes(self):
        server = self.server().start()
        ana, bo = server.login("Ana"), server.login("Bo")
        ana.send("say \033[2J\x07\x01r\x9b{red}%s%n $n\u202e!")
        self.assertIn("Ana says, '[2Jr{red}%s%n $n!'\n", bo.until("says"))
