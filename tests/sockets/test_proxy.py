"""The PROXY protocol. The test is the proxy; the addresses that it names are for documentation."""

import ipaddress
import struct

import harness as h
from supervisor import Supervised

SIGNATURE = b"\r\n\r\n\0\r\nQUIT\n"
REFUSAL = "A PROXY header was expected.\n"
STRANGER = "127.0.0.2"


def text_header(address):
    family, ours = ("TCP6", "::1") if ":" in address else ("TCP4", "127.0.0.1")
    return f"PROXY {family} {address} {ours} 50000 4000\r\n".encode()


def binary(command, family, body):
    return SIGNATURE + struct.pack("!BBH", command, family, len(body)) + body


def binary_header(address, extra=b""):
    packed = ipaddress.ip_address(address).packed
    body = packed + bytes(len(packed)) + struct.pack("!HH", 50000, 4000) + extra
    return binary(0x21, 0x11 if len(packed) == 4 else 0x21, body)


class Proxy(h.Case):
    def start(self, **settings):
        trust = {"proxy_protocol": "on", "trusted_proxy": "127.0.0.1"}
        self.game = self.server(kind=Supervised, **{**trust, **settings}).start()

    def logs_in(self, client, name, address):
        client.ask(f"create {name} {h.PASSWORD}", "Exits:")
        self.assertEqual(self.game.wait_for_log(f"{name} logged in from (\\S+)")[1], address)

    def test_a_header_of_either_version_says_who_is_calling(self):
        self.start()
        padding = b"\x04\x00\x64" + bytes(100)
        for count, (header, address) in enumerate(
            (
                (text_header("192.0.2.1"), "192.0.2.1"),
                (text_header("2001:db8::1"), "2001:db8::1"),
                (text_header("::ffff:192.0.2.7"), "192.0.2.7"),
                (binary_header("192.0.2.2"), "192.0.2.2"),
                (binary_header("2001:db8::2", padding), "2001:db8::2"),
                (b"PROXY UNKNOWN\r\n", "127.0.0.1"),
                (binary(0x20, 0, b""), "127.0.0.1"),
            )
        ):
            self.logs_in(self.game.connect(header=header), "Ab" + "c" * count, address)

    def test_what_comes_with_the_header_is_typed(self):
        self.start()
        for name, header in (("Ana", text_header), ("Bo", binary_header)):
            line = f"create {name} {h.PASSWORD}\r\n".encode()
            client = self.game.connect(header=header("192.0.2.1") + line)
            self.assertIn("The Hub", client.until("Exits:"))

    def test_a_header_can_come_a_byte_at_a_time(self):
        self.start()
        other = self.game.login("Cy", source=STRANGER)
        for name, header in (("Ana", text_header), ("Bo", binary_header)):
            client = self.game.connect()
            for byte in header("192.0.2.1"):
                client.send(bytes([byte]))
                other.ask("worth", "money")  # so the server has had a pass in which to read it
            self.logs_in(client, name, "192.0.2.1")

    def test_tls_follows_the_header(self):
        files = h.make_certificate(self.folder)
        self.start(tls_listen="127.0.0.1:0", **files)
        secure = {"port": self.game.tls_port, "trusting": files["tls_certificate"]}
        for name, header in (("Ana", text_header), ("Bo", binary_header)):
            self.logs_in(self.game.connect(header=header("192.0.2.1"), **secure), name, "192.0.2.1")
        self.logs_in(self.game.connect(source=STRANGER, **secure), "Cy", STRANGER)

    def test_a_bad_header_costs_only_its_sender(self):
        self.start()
        ana = self.game.login("Ana", header=text_header("192.0.2.1"))
        silent, unfinished = (self.game.connect(header=each) for each in (b"", b"PROXY TCP4 1"))
        for bad in (
            b"look\r\n",
            b"PROXY \r\n",
            b"PROXY \n",
            b"PROXY TCP4\r\n",
            b"PROXY TCP4 192.0.2.1\r\n",
            b"PROXY UDP4 192.0.2.1 127.0.0.1 1 2\r\n",
            b"PROXY \0TCP4 192.0.2.1 127.0.0.1 1 2\r\n",
            b"PROXY " + b"x" * 200,
            text_header("192.0.2.256"),
            text_header("example.org"),
            SIGNATURE[:-1] + b"x",
            binary(0x11, 0x11, bytes(12)),
            binary(0x22, 0x11, bytes(12)),
            binary(0x21, 0x11, bytes(3)),
            binary(0x21, 0x21, bytes(12)),
            SIGNATURE + b"\x21\x11\xff\xff",
        ):
            self.assertEqual(self.game.connect(header=bad).rest(), REFUSAL, bad)
        self.game.connect(header=SIGNATURE).close()
        self.assertEqual([silent.rest(), unfinished.rest()], [REFUSAL] * 2)
        self.assertIn("The Hub", ana.ask("look"))

    def test_a_stranger_is_not_believed(self):
        self.start()
        stranger = self.game.connect(source=STRANGER, header=text_header("192.0.2.1"))
        self.logs_in(stranger, "Ana", STRANGER)

    def test_a_trusted_proxy_is_not_believed_without_the_setting(self):
        self.start(proxy_protocol=None)
        self.logs_in(self.game.connect(header=text_header("192.0.2.1")), "Bo", "127.0.0.1")

    def test_the_setting_needs_a_proxy_to_trust(self):
        result = h.mudkiln(*self.server(proxy_protocol="on").arguments)
        self.assertIn("proxy_protocol needs trusted_proxy", result.stderr)

    def test_bans_and_limits_go_by_the_real_address(self):
        self.start(connections_per_address=1)
        ana = self.game.login("Ana", header=text_header("192.0.2.1"))
        self.game.login("Bo", header=text_header("192.0.2.2"))
        again = self.game.connect(header=binary_header("192.0.2.2"))
        self.assertIn("too many connections from your address", again.rest())
        ana.ask(self.game.wait_for_log(r"claim \w+")[0], "owner")
        ana.ask("ban 192.0.2.9", "192.0.2.9")
        self.assertIn("banned", self.game.connect(header=text_header("192.0.2.9")).until())
        self.assertNotIn("banned", self.game.connect(header=text_header("192.0.2.10")).until())

    def keeps_the_real_address_through(self, interruption, notice):
        self.start(connections_per_address=1)
        ana = self.game.login("Ana", header=text_header("192.0.2.1"))
        ana.ask(self.game.wait_for_log(r"claim \w+")[0], "owner")
        waiting = self.game.connect(header=binary_header("2001:db8::2"))
        waiting.until("name?")
        for _ in range(2):
            interruption()
            ana.until(notice)
        self.assertRegex(ana.ask("users"), r"Ana.*192\.0\.2\.1\b")
        self.logs_in(waiting, "Bo", "2001:db8::2")
        again = self.game.connect(header=text_header("192.0.2.1"))
        self.assertIn("too many connections from your address", again.rest())

    def test_the_real_address_outlasts_a_reboot(self):
        self.keeps_the_real_address_through(lambda: self.game.reboot(), "The game is back")

    def test_the_real_address_outlasts_a_crash(self):
        def crash():
            self.game.kill()
            self.game.start()

        self.keeps_the_real_address_through(crash, "recovered")
