"""Telnet inside TLS."""

import os
import signal

import harness as h
from harness import COMPRESS, Inflating
from supervisor import Supervised


def common_name(client):
    return client.socket.getpeercert()["subject"][0][0][1]


class Tls(h.Case):
    def start(self, **settings):
        self.files = h.make_certificate(self.folder)
        self.game = self.server(tls_listen="127.0.0.1:0", **self.files, **settings).start()

    def login(self, name, verb="create", **options):
        trusted = self.files["tls_certificate"]
        return self.game.login(name, verb, port=self.game.tls_port, trusting=trusted, **options)

    def test_a_reload_takes_up_a_new_certificate_and_survives_a_bad_one(self):
        self.start()
        ana = self.login("Ana", kind=Inflating, opening=COMPRESS)
        h.make_certificate(self.folder, "second")
        self.game.process.send_signal(signal.SIGHUP)
        self.game.wait_for_log("are reloaded")
        self.files["tls_key"].write_text("half written")
        self.game.process.send_signal(signal.SIGHUP)
        self.game.wait_for_log("key.pem is not that certificate's key")
        self.assertEqual([common_name(ana), common_name(self.login("Bo"))], ["first", "second"])
        self.assertIn("Bo is here", ana.ask("look", "The Hub"))

    def test_the_certificate_and_the_areas_reload_apart_and_a_failure_fails(self):
        def reload():
            return h.mudkiln("reload", self.game.process.pid).returncode

        area = self.write_area({"rooms": {"1": {"name": "Old"}}})
        self.start(areas=area.parent)
        self.assertEqual(reload(), 0)
        self.assertIn("not a running Mudkiln", h.mudkiln("reload", os.getpid()).stderr)
        self.write_area(b"{")
        h.make_certificate(self.folder, "second")
        self.assertEqual(reload(), 1)
        ana = self.login("Ana")
        self.assertEqual(common_name(ana), "second")
        self.write_area({"rooms": {"1": {"name": "New"}}})
        self.files["tls_key"].write_text("half written")
        self.assertEqual(reload(), 1)
        self.assertIn("New", ana.ask("look"))

    def test_the_plain_greeting_and_mssp_name_its_port(self):
        self.start()
        port = self.game.tls_port
        plain = self.game.connect()
        self.assertIn(f"With TLS, use port {port}.", plain.until("name?"))
        self.assertIn(f"SSL\t{port}\nTLS\t{port}", plain.ask("MSSP-REQUEST", "REPLY-END"))
        self.assertNotIn(b"not encrypted", self.login("Ana").heard)

    def test_wrong_settings_are_named(self):
        files = h.make_certificate(self.folder)
        (self.folder / "other").mkdir()
        other = h.make_certificate(self.folder / "other")
        for settings, cause in (
            ({"tls_listen": "127.0.0.1:0"}, "tls_listen needs tls_certificate"),
            ({"tls_certificate": "/nowhere.pem"}, "/nowhere.pem: No such file"),
            ({"tls_certificate": files["tls_key"]}, "key.pem is not a certificate"),
            (files | {"tls_key": other["tls_key"]}, "is not that certificate's key"),
            ({"trusted_proxy": "nginx"}, "expected an address or a range, not 'nginx'"),
            ({"web_url": "example.org"}, "must begin with https://"),
        ):
            result = h.mudkiln(*self.server(**settings).arguments)
            self.assertNotEqual(result.returncode, 0)
            self.assertIn(cause, result.stderr)

    def test_at_a_reboot_a_player_is_told_to_reconnect_and_loses_nothing(self):
        self.start()
        ana = self.login("Ana")
        ana.ask("ladder")
        ana.ask("get apple", "You get")
        self.game.reboot()
        self.assertIn("Please reconnect", ana.rest())
        self.assertIn("a red apple", self.login("Ana", "connect").ask("inventory"))

    def test_after_a_crash_nothing_is_sent_in_the_clear(self):
        self.start(kind=Supervised)
        ana = self.login("Ana")
        self.game.kill()
        self.game.start()
        with self.assertRaisesRegex(OSError, "EOF"):
            ana.socket.recv(100)

    def test_a_stalled_or_senseless_handshake_costs_only_itself(self):
        self.start(login_seconds=2)
        stalled = self.game.connect(port=self.game.tls_port, opening=b"\x16\x03\x01\x02\x00\x01")
        plain = self.game.connect(port=self.game.tls_port, opening=b"connect Ana password\r\n")
        ana = self.login("Ana")
        for client in (plain, stalled):
            while client.receive():
                pass
            self.assertNotIn(b"name", client.unread)
        self.assertIn("The Hub", ana.ask("look"))

    def test_a_flood_of_lines_is_all_answered(self):
        self.start()
        ana = self.login("Ana")
        ana.send(b"".join(b"say %d %s\r\n" % (n, b"x" * 60) for n in range(1000)))
        self.assertEqual(ana.until("say, '999 ").count("You say"), 1000)

    def test_a_group_outlasts_a_reboot(self):
        self.start()
        ana, bo = self.login("Ana"), self.game.login("Bo")
        bo.ask("follow ana", "You")
        ana.ask("group bo", "group")
        self.game.reboot()
        bo.until("is back")
        self.assertIn("You reconnect", (ana := self.login("Ana", "connect")).arrival)
        ana.ask("gtell here", "You tell the group")
        bo.until("Ana tells the group")
