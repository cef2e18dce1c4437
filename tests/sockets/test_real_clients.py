"""Other people's clients each log in and brew a potion."""

import fcntl
import os
import pty
import select
import shutil
import struct
import subprocess
import termios

import harness as h
from supervisor import Supervised

LESSON = ["north", "read slate", "get yarrow", "get bottle", "get pestle"]
LINES = [f"create Ana {h.PASSWORD}", *LESSON, "brew yarrow bottle pestle"]
BREWED = "You brew a healing potion."


class Terminal:
    """A program on a pseudo-terminal."""

    def __init__(self, command, home):
        self.fd, far = pty.openpty()
        fcntl.ioctl(far, termios.TIOCSWINSZ, struct.pack("4H", 200, 100, 0, 0))
        self.process = subprocess.Popen(
            list(map(str, command)),
            stdin=far,
            stdout=far,
            stderr=far,
            start_new_session=True,
            env={"TERM": "xterm-256color", "HOME": str(home), "LANG": "C.UTF-8"},
        )
        os.close(far)
        self.screen = b""

    def wait_for(self, wanted):
        waiting = select.poll()  # other tests' crowds can push a descriptor past select's 1,024
        waiting.register(self.fd, select.POLLIN)
        while wanted.encode() not in self.screen:
            assert waiting.poll(h.PATIENCE * 1000), (wanted, self.screen[-2000:])
            self.screen += os.read(self.fd, 65536)

    def ask(self, line, wanted=""):
        os.write(self.fd, line.encode() + b"\r")
        self.wait_for(wanted)

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.fd)


class RealClients(h.Case):
    def setUp(self):
        super().setUp()
        self.files = h.make_certificate(self.folder)
        settings = {"start_room": "kilnford:green", "tls_listen": "127.0.0.1:0", **self.files}
        self.game = self.server(self.stock(), Supervised, **settings).start()

    def brew_with(self, program, *arguments):
        path = shutil.which(program, path=os.environ["PATH"] + ":/usr/games")
        terminal = Terminal([path, *arguments], self.folder)
        self.addCleanup(terminal.close)
        terminal.wait_for("What is your name?")
        terminal.ask(LINES[0], "Exits:")
        for line in LINES[1:]:
            terminal.ask(line)
        terminal.wait_for(BREWED)
        return terminal

    def hears_accents(self, terminal, as_shown):
        bo = self.game.login("Bo")
        bo.ask("tell ana déjà vu", "You tell")
        terminal.wait_for(f"Bo tells you, '{as_shown}'")

    def outlasts_a_reboot_and_a_crash(self, terminal):
        self.game.reboot()
        terminal.wait_for("The game is back")
        terminal.ask("say still here", "You say, 'still here'")
        self.game.kill()
        self.game.start()
        terminal.wait_for("recovered")
        terminal.ask("say here yet", "You say, 'here yet'")

    def tintin(self, commands):
        script = self.folder / "script.tin"
        script.write_text(f"{commands.lstrip()}#session mud 127.0.0.1 {self.game.port}\n")
        return self.brew_with("tt++", "-G", script)

    def test_telnet(self):
        terminal = self.brew_with("inetutils-telnet", "127.0.0.1", self.game.port)
        self.hears_accents(terminal, "déjà vu")
        terminal.ask("say Мария 小明", "You say, 'Мария 小明'")
        self.assertIn(b"\x1b[1;36mThe Stillroom", terminal.screen)

    def test_tintin_with_compression_and_gmcp(self):
        terminal = self.tintin(
            r"""
            #event {IAC WILL GMCP} {
                #send {\xFF\xFD\xC9\xFF\xFA\xC9Core.Supports.Set ["Char 1", "Room 1"]\xFF\xF0\}
            }
            #event {IAC SB GMCP Room.Info IAC SE} {#variable room {%0};#showme In $room[name]!}
            #config {debug telnet} on
            """
        )
        terminal.wait_for("In The Stillroom!")
        self.assertIn(b"MCCP2 INITIALIZED", terminal.screen)
        self.hears_accents(terminal, "déjà vu")
        self.outlasts_a_reboot_and_a_crash(terminal)
        terminal.ask("south", "In Kilnford Green!")
        self.assertEqual(terminal.screen.count(b"MCCP2 INITIALIZED"), 1)

    def test_tintin_with_msdp(self):
        terminal = self.tintin(
            r"""
            #event {IAC WILL MSDP} {
                #send {\xFF\xFD\x45\xFF\xFA\x45\x01REPORT\x02ROOM\x02HEALTH_MAX\xFF\xF0\}
            }
            #event {IAC SB MSDP HEALTH_MAX} {#showme At most %1!}
            #event {IAC SB MSDP ROOM} {#variable room {%1};#showme $room[NAME] to $room[EXITS][s]!}
            """
        )
        self.assertRegex(terminal.screen, rb"(?s)At most \d+!.*The Stillroom to \d+!")
        self.outlasts_a_reboot_and_a_crash(terminal)
        terminal.screen = b""
        terminal.ask("south", "Kilnford Green to ")

    def test_tinyfugue(self):
        terminal = self.brew_with("tf5", "-v", "-f", "127.0.0.1", self.game.port)
        self.hears_accents(terminal, "deja vu")
        self.outlasts_a_reboot_and_a_crash(terminal)

    def test_openssl(self):
        place = f"127.0.0.1:{self.game.tls_port}"
        trust = ["-verify_return_error", "-CAfile", self.files["tls_certificate"]]
        self.brew_with("openssl", "s_client", "-quiet", *trust, "-connect", place)
