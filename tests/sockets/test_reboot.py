"""A new process takes over the players: at a reboot, and from a service manager's store."""

import json
import os
import resource
import shutil
import signal
import socket
import sqlite3
from contextlib import closing

import harness as h
from supervisor import Supervised

BACK = "[The game is back."
RECOVERED = "[The game has recovered"
AGAIN = "begin again with your name"

HALL = {
    "rooms": {
        "1": {
            "name": "Hall",
            "description": "word " * 30,
            "exits": {"east": {"to": 2, "door": "gate"}},
            "spawns": [{"item": "bench"}, {"item": "pin", "count": 2}, {"mobile": "ox"}],
        },
        "2": {"name": "Yard", "exits": {"west": {"to": 1, "door": "gate"}}},
    },
    "items": {"bench": {"name": "a bench", "type": "furniture"}, "pin": {"name": "a pin"}},
    "mobiles": {"ox": {"name": "an ox", "stats": {"health": 9000, "str": 1}}},
}


def dump(db):
    with closing(sqlite3.connect(f"file:{db}?mode=ro", uri=True)) as connection:
        return [
            connection.execute(f"SELECT {columns} FROM {table} ORDER BY 1, 2").fetchall()
            for table, columns in (
                ("entities", "id, kind, definition, holder, position, state"),
                ("definitions", "*"),
                ("accounts", "*"),
                ("personas", "*"),
                ("registry", "*"),
            )
        ]


class Hall(h.Case):
    def hall(self, kind=h.Server, **settings):
        return self.server(self.write_area(HALL).parent, kind=kind, **settings)


class Reboot(Hall):
    def reboot(self, server, *clients):
        server.process.send_signal(signal.SIGUSR2)
        for client in clients:
            client.until(BACK)

    def test_the_whole_world_is_equal_before_and_after(self):
        server = self.hall().start()
        ana, bo, cy = server.owner("Ana"), server.login("Bo"), server.login("Cy")
        ana.ask("load mobile ox", "You create")
        bo.send("get pin\r\nopen gate\r\nfollow ana\r\nsleep on bench")
        ana.until("sleep")
        ana.ask("group bo")
        ana.ask("oedit pin", "name: a pin")
        views = [(cy, "look", "Hall"), (ana, "group", "Bo")]

        def see():
            return [each.ask("say x", "You say") and each.ask(*view) for each, *view in views]

        before, rows = see(), dump(server.db)
        self.reboot(server, ana, bo, cy)
        self.assertEqual(dump(server.db), rows)
        self.assertEqual(see(), before)
        self.assertIn("Bo is sleeping on a bench", before[0])
        self.assertIn("Saved: item a:pin", ana.ask("name a needle"))

    def test_a_fight_goes_on(self):
        server = self.hall().start()
        ana = server.owner("Ana")
        ana.ask("kill ox", "ox")
        ana.send("copyover")
        self.assertIn("[an ox:", ana.until(BACK))

    def test_whoever_has_not_finished_logging_in_is_not_logged_in(self):
        server = self.hall().start()
        ana, thief = server.owner("Ana"), server.connect()
        thief.ask("Ana", "Password")
        ana.send("reboot")
        self.assertIn(h.IAC + h.WONT + h.ECHO, thief.raw_until(AGAIN.encode()))
        thief.until("name?")
        self.assertIn("Create a new character called Score?", thief.ask("score"))
        self.assertIn("owner", ana.until(BACK) + ana.ask("score"))

    def test_what_was_negotiated_holds(self):
        server = self.hall().start()
        ana = server.login("Ana")
        ana.send(h.IAC + h.WILL + h.NAWS + h.IAC + h.SB + h.NAWS + b"\0\x1e\0\x32" + h.IAC + h.SE)
        ana.send(h.IAC + h.DO + h.END_OF_RECORD + b"look\r\n")
        before = ana.raw_until(h.IAC + h.EOR)
        server.process.send_signal(signal.SIGUSR2)
        self.assertNotIn(h.IAC + h.DO, ana.raw_until(BACK.encode()) + ana.raw_until(h.IAC + h.EOR))
        ana.send("look")
        self.assertEqual(ana.raw_until(h.IAC + h.EOR), before)
        self.assertIn(b"\r\n" + b"word " * 5 + b"word\r\n", before)

    def test_lines_typed_ahead_run_once_each_and_half_a_line_is_kept(self):
        config = self.folder / "settings"
        config.write_text("commands_per_second = 1")
        server = self.hall(commands_per_second=None)
        server.arguments += ["--config", config]
        ana = server.start().login("Ana")
        ana.send(b"".join(b"say <%d>\r\n" % number for number in range(200)) + b"say un")
        said = ana.until("<0>")
        config.write_text("commands_per_second = 0")
        server.process.send_signal(signal.SIGUSR2)
        before, _, after = (said + ana.until("<199>")).partition(BACK)
        self.assertIn("<150>", after)
        for number in range(200):
            self.assertEqual((before + after).count(f"<{number}>"), 1)
        self.assertIn("You say, 'unbroken'", ana.ask("broken"))

    def test_the_new_program_runs_only_if_it_can_open_the_world(self):
        program = self.folder / "mudkiln"
        shutil.copy(h.BINARY, program)
        server = self.hall().start(program)
        ana = server.owner("Ana")
        for script, cause in (
            (None, "cannot be run: No such file"),
            ("exit 0", "it said nothing"),
            ("echo schema too new; exit 1", "schema too new"),
        ):
            program.unlink(missing_ok=True)
            if script:
                program.write_text(f"#!/bin/sh\n{script}\n")
                program.chmod(0o755)
            self.assertIn(cause, " ".join(ana.ask("reboot", "There is no reboot").split()))
        program.unlink()
        shutil.copy(h.BINARY, program)
        ana.ask("reboot", BACK)
        self.assertTrue(os.path.samefile(f"/proc/{server.process.pid}/exe", program))

    def test_settings_are_reloaded_and_ports_change_at_a_reboot(self):
        config = self.folder / "settings"
        config.write_text("listen = 127.0.0.1:0")
        server = self.hall(listen=None)
        server.arguments += ["--config", config]
        ana = server.start().owner("Ana")
        self.write_area({**HALL, "items": {**HALL["items"], "pin": {"name": "a tack"}}})
        for mistake, cause in (("start_rom = 2", "did you mean"), ("listen = 4000", "HOST:PORT")):
            config.write_text(mistake)
            self.assertIn(cause, " ".join(ana.ask("reload", "Nothing was reloaded").split()))
            ana.ask("reboot", "There is no reboot")
        self.assertIn("pin", ana.ask("look"))
        config.write_text("start_room = a:2\nlisten = 127.0.0.2:0")
        self.assertIn("listen will change", " ".join(ana.ask("reload").split()))
        self.assertIn("tack", ana.ask("look"))
        self.assertIn("Yard", server.login("Bo").arrival)
        ana.ask("reboot", BACK)
        self.assertRaises(ConnectionRefusedError, server.connect)
        server.port = int(server.wait_for_log(r"listening on 127.0.0.2:(\d+)\n")[1])
        self.assertIn("Yard", server.login("Cy", host="127.0.0.2").arrival)

    def test_a_port_that_is_taken_leaves_the_old_one_open(self):
        config = self.folder / "settings"
        config.write_text("listen = 127.0.0.1:0")
        server = self.hall(listen=None)
        server.arguments += ["--config", config]
        ana = server.start().owner("Ana")
        with socket.create_server(("127.0.0.1", 0)) as taken:
            config.write_text(f"listen = 127.0.0.1:{taken.getsockname()[1]}")
            self.assertIn("cannot listen", " ".join(ana.ask("reboot", "as they were").split()))
        self.assertIn("Hall", server.login("Bo").arrival)
        config.write_text(f"listen = localhost:{server.port}")
        self.assertNotIn("as they were", ana.ask("reboot", BACK))
        self.assertIn("Hall", server.login("Cy").arrival)

    def test_a_password_that_was_on_its_way_is_no_command(self):
        server = self.hall().start()
        ana, bo = server.owner("Ana"), server.login("Bo")
        bo.ask("password", "assword")
        bo.ask(h.PASSWORD, "Choose")
        server.process.send_signal(signal.SIGUSR2)
        bo.until("begins again")
        self.assertIn("Wrong password", bo.ask(".secret99\r\n.secret99"))
        self.assertNotIn("secret99", bo.ask("say done") + ana.until("done"))

    def test_new_files_on_a_full_disk_wait_for_room(self):
        server = self.hall().start()
        ana = server.owner("Ana")
        self.write_area({**HALL, "items": {**HALL["items"], "pin": {"name": "a tack"}}})
        server.limit(resource.RLIMIT_FSIZE, 40000)
        server.process.send_signal(signal.SIGUSR2)
        ana.raw_until(b"paused")
        server.limit(resource.RLIMIT_FSIZE, None)
        ana.until(BACK)
        self.assertIn("tack", ana.ask("look"))

    def test_a_thousand_players_lose_no_connection(self):
        hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
        server = self.hall().start()
        players = {}
        for number in range(1000):
            name = "P" + "".join(chr(ord("a") + int(digit)) for digit in f"{number:03}")
            players[name] = server.login(name)
            players[name].ask("sleep", "You")
        self.reboot(server, *players.values())
        for name, player in players.items():
            self.assertIn(name, player.ask("score"))
        self.assertIn("took over 1000 connections\n", server.log)


class Store(Hall):
    def test_after_a_crash_or_a_restart_players_read_one_line_and_play_on(self):
        server = self.hall(Supervised).start()
        ana, thief = server.owner("Ana"), server.connect()
        thief.until("name?")
        ana.ask("redit")
        ana.ask("description")
        for end, news in ((server.kill, RECOVERED), (server.stop, BACK), (server.kill, RECOVERED)):
            thief.ask("Ana", "Password")
            ana.ask("One more line.")
            end()
            latecomer = server.connect()
            server.start()
            self.assertRegex(ana.until(news), r"\[The game [^\n]*\]\n\n\] $")
            self.assertIn(h.IAC + h.WONT + h.ECHO, thief.raw_until(AGAIN.encode()))
            thief.until("name?")
            latecomer.until("name?")
        self.assertEqual(ana.ask(".s").count("One more line."), 3)
        server.stop()
        server.empty_store()
        self.assertIn("saved and stopping", ana.rest())

    def test_a_login_counts_only_for_its_own_socket(self):
        server = self.hall(Supervised).start()
        ana, first = server.owner("Ana"), server.login("Bo")
        second = server.login("Bo", "connect")
        first.rest()
        server.kill()
        server.catch_up()
        # Another socket is given to the server under the name that Ana's had.
        name, descriptor = server.store.pop(1)
        os.close(descriptor)
        ana.rest()
        with socket.create_server(("127.0.0.1", 0)) as door:
            stranger = h.Client(door.getsockname()[1])
            self.addCleanup(stranger.close)
            server.store.append((name, door.accept()[0].detach()))
        server.start()
        self.assertIn("What is your name?", stranger.until(AGAIN))
        self.assertIn("1 player is", second.until(RECOVERED) + second.ask("who"))

    def test_a_login_that_was_never_committed_does_not_count(self):
        server = self.hall(Supervised).start()
        ana = server.login("Ana")
        ana.send("quit")
        ana.rest()
        ana = server.connect()
        ana.until("name?")
        server.fill_disk()
        ana.send(f"connect Ana {h.PASSWORD}")
        ana.raw_until(b"paused")
        server.kill()
        server.start()
        self.assertIn("What is your name?", ana.until(AGAIN))

    def test_input_is_never_run_twice(self):
        server = self.hall(Supervised, commands_per_second=5).start()
        ana = server.owner("Ana")
        ana.send(b"load item pin\r\n" * 15)
        shown = ana.until("too fast")
        server.stop()
        server.catch_up()
        notes = [(name, os.dup(each)) for name, each in server.store if name == "notes"]
        server.start()
        shown += ana.ask("say done", "You say")
        server.kill()
        server.catch_up()
        server.store += notes
        server.start()
        self.assertEqual((len(notes), shown.count("You create")), (1, 15))
        self.assertIn("(15) a pin", ana.until(RECOVERED) + ana.ask("inventory"))

    def test_the_manager_is_kept_informed_and_its_store_kept_clean(self):
        server = self.hall(Supervised).start()
        ana, bo = server.owner("Ana"), server.login("Bo")
        server.wait_for_message(WATCHDOG="1", STATUS="2 players")
        server.catch_up()
        ana.ask("reboot", BACK)
        server.wait_for_message(RELOADING="1")
        server.wait_for_message(READY="1")
        bo.send("quit")
        self.assertIn("Farewell", bo.rest())
        server.wait_until(lambda: len(server.store) == 2)
        server.kill()
        server.start()
        ana.until(RECOVERED)
        ana.send("shutdown")
        self.assertIn("shutting down", ana.rest())
        self.assertEqual(server.process.wait(h.PATIENCE), 0)

    def test_a_socket_unit_stands_in_for_listen(self):
        server = self.hall(Supervised, listen="127.0.0.2:0")
        address = ("::ffff:127.0.0.1", 0)
        with socket.create_server(address, family=socket.AF_INET6, dualstack_ipv6=True) as port:
            server.activated = [("mudkiln.socket", port.fileno())]
            ana = server.start().owner("Ana")
            self.assertEqual(server.port, port.getsockname()[1])
            ana.ask("reboot", BACK)
            self.assertIn("from 127.0.0.1", ana.ask("users"))
            self.assertIn("Hall", server.login("Bo").arrival)
            self.assertNotIn("127.0.0.2", server.log)

    def kill_in_a_program(self, server):
        """Stops the server until it is caught with a program on its trail."""

        def caught():
            server.process.send_signal(signal.SIGSTOP)
            os.waitpid(server.process.pid, os.WUNTRACED)
            found = (
                b"\0the speech program" in server.db.with_name("game.db-trail").read_bytes()[:400]
            )
            if not found:
                server.process.send_signal(signal.SIGCONT)
            return found

        server.clients[0].send(b"say busy\r\n" * 500)
        server.wait_until(caught)
        server.kill()
        server.start()

    def test_a_program_that_was_running_at_two_crashes_in_a_row_is_set_aside(self):
        area = json.loads(json.dumps(HALL))
        area["rooms"]["1"]["programs"] = {
            "speech": "if text == 'busy' then for i = 1, 90000 do end else room:echo('Echo!') end"
        }
        server = self.server(self.write_area(area).parent, kind=Supervised).start()
        ana = server.owner("Ana")
        self.kill_in_a_program(server)
        self.assertNotIn("set aside", server.log)
        self.kill_in_a_program(server)
        self.assertIn("the speech program of room a:1 is set aside", server.log)
        ana.until("is set aside; see")
        self.assertNotIn("Echo!", ana.ask("say hello", "'hello'"))
        self.assertIn("#1 the speech program of room a:1", ana.ask("health"))
        ana.ask("reinstate #1", "can run again")
        self.assertIn("Echo!", ana.ask("say hello", "'hello'"))
