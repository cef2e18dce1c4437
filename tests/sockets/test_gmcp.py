"""GMCP's packages."""

import random

import harness as h
from harness import DO, GMCP, IAC, PASSWORD, gmcp, subnegotiation, supports

HOUSE = {
    "rooms": {
        "1": {
            "name": "{red}Hall{/}",
            "type": "indoors",
            "exits": {"east": 2, "hatch": {"to": 3, "door": "lid"}},
            "spawns": [{"item": "pin", "count": 2}, {"item": "bell"}, {"item": "bag"}],
        },
        "2": {"name": "Yard", "type": "wilderness", "exits": {"west": 1, "east": 3}},
        "3": {"name": "Cellar", "flags": ["dark"], "spawns": [{"item": "pin"}]},
    },
    "mobiles": {"ox": {"name": "an ox", "level": 5}},
    "items": {
        "pin": {"name": "a pin"},
        "bag": {"name": "a bag", "type": "container"},
        "bell": {
            "name": "a bell",
            "actions": {
                "ring": {"carried": False, "effects": [{"sound": "chime.wav"}]},
                "bite": {"carried": False, "effects": [{"damage": 5}]},
            },
        },
    },
}


def names(messages):
    return [name for name, _ in messages]


class Packages(h.Case):
    def setUp(self):
        super().setUp()
        self.areas = self.write_area(HOUSE).parent
        self.game = self.server(self.areas, web_url="https://example.org/mud").start()

    def login(self, *modules, name="Ana", verb="create"):
        return self.game.login(name, verb, opening=supports(*modules))

    def test_nothing_is_sent_unasked_or_unchanged(self):
        ana = self.login()
        ana.ask("get pin")
        self.assertEqual(ana.messages(), [])
        ana.send(gmcp("core.supports.add", ["char.vitals 1", "Room 1", "Char.Vit 1"]))
        self.assertEqual(names(ana.messages()), ["Char.Vitals", "Room.Info"])
        ana.ask("look")
        ana.ask("drop pin")
        self.assertEqual(ana.messages(), [])
        ana.ask("bite bell")
        ((_, vitals),) = ana.messages()
        self.assertEqual(list(vitals), ["hp", "maxhp", "mp", "maxmp", "mv", "maxmv", "xp", "maxxp"])
        self.assertEqual(vitals["hp"], vitals["maxhp"] - 5)
        ana.send(gmcp("Core.Supports.Remove", ["Char"]))
        ana.ask("bite bell")
        self.assertEqual(ana.messages(), [])

    def test_a_foes_health_is_left_out_but_is_blanked_first(self):
        ana = self.login("Char.Status")

        def percents():
            return [status.get("enemypct") for _, status in ana.messages()]

        self.assertEqual(set(percents()), {None})
        ana.ask(self.game.wait_for_log(r"claim \w+")[0], "owner")
        ana.ask("load mobile ox")
        ana.ask("kill ox")
        self.assertIn(percents()[-1], range(1, 101))
        ana.ask("purge ox")
        self.assertEqual(percents()[-2:], ["", None])

    def test_regeneration_is_sent_without_a_word_of_text(self):
        ana = self.login("Char.Vitals")
        ana.ask("bite bell")
        hurt = ana.messages()[-1][1]["hp"]
        heard = ana.raw_until(b"Char.Vitals") + ana.raw_until(h.IAC + h.SE)
        self.assertGreater(h.messages_in(heard)[0][1]["hp"], hurt)
        self.assertNotIn("hp>", h.text_of(heard))

    def test_a_rooms_number_outlasts_a_crash_and_a_run_gives_each_room(self):
        ((_, hall),) = self.login("Room").messages()
        self.assertEqual(
            {key: hall[key] for key in ("name", "area", "environment", "ways")},
            {
                "name": "Hall",
                "area": "A",
                "environment": "indoors",
                "ways": {"east": "open", "hatch": "closed"},
            },
        )
        self.game.kill()
        self.game.start()
        self.game.login("Bo")
        ana = self.login("Room", verb="connect")
        ana.ask("run ee")
        again, yard, cellar = (room for _, room in ana.messages())
        self.assertEqual(again, hall)
        self.assertEqual(hall["exits"], {"e": yard["num"], "hatch": cellar["num"]})
        self.assertEqual((yard["environment"], cellar["name"]), ("wilderness", "Darkness"))

    def test_the_changes_add_up_to_the_lists(self):
        ana, bo = self.login("Char.Items"), self.game.login("Bo")
        kept = {}

        def follow():
            for name, data in ana.messages():
                if name == "Char.Items.List":
                    kept[data["location"]] = {item["id"]: item for item in data["items"]}
                    continue
                shelf, item = kept[data["location"]], data["item"]
                self.assertEqual(shelf.pop(item["id"], None) is None, name == "Char.Items.Add")
                shelf.update({} if name == "Char.Items.Remove" else {item["id"]: item})

        chance = random.Random(1)
        lines = ["get pin", "get all", "drop pin", "drop all", "put pin bag", "get all bag"]
        for _ in range(60):
            player = chance.choice([ana, bo])
            player.send(chance.choice([*lines, "give pin ana", "give pin bo"]))
            player.ask("worth", "money")
            follow()
            before = {location: dict(items) for location, items in kept.items()}
            kept.clear()
            ana.send(gmcp("Char.Items.Inv", "") + gmcp("Char.Items.Room", ""))
            follow()
            self.assertEqual(kept, before)

    def test_an_id_names_an_item_in_reach_and_the_dark_hides_a_room(self):
        ana = self.login("Char.Items")
        ids = {item["name"]: item["id"] for item in ana.messages()[-1][1]["items"]}
        self.assertIn("You get a bag", ana.ask(f"get #{ids['a bag']}"))
        ana.ask(f"put #{ids['a pin']} in #{ids['a bag']}", "You")
        ana.ask("get pin")
        ana.ask("put pin bag", "You put")
        ana.messages()
        ana.send(gmcp("Char.Items.Contents", int(ids["a bag"])))
        self.assertEqual(ana.messages()[0][1]["items"][0]["name"], "a pin")
        ana.ask("run ee")
        self.assertEqual(ana.messages()[-1][1], {"location": "room", "items": []})
        self.assertNotIn("You get", ana.ask(f"get #{ids['a bell']}"))

    def test_speech_and_sounds(self):
        ana, bo = self.login("Comm.Channel", "Client.Media"), self.game.login("Bo")
        self.assertEqual(
            ana.messages(), [("Client.Media.Default", {"url": "https://example.org/mud/sounds/"})]
        )
        bo.ask('tell ana "é"\\', "You tell")
        bo.ask("ring bell")
        told = {"channel": "tell", "talker": "Bo", "text": "Bo tells you, '\"é\"\\'"}
        sound = {"name": "chime.wav", "type": "sound"}
        self.assertEqual(
            ana.messages(), [("Comm.Channel.Text", told), ("Client.Media.Play", sound)]
        )
        ana.ask("filter sounds", "left out")
        ana.ask("filter says", "left out")
        bo.ask("ring bell")
        bo.ask("say hello", "You say")
        self.assertEqual(ana.messages(), [])

    def test_a_message_is_never_cut_by_the_pager(self):
        ana = self.login("Room", "Comm")
        ana.ask("scroll 5")
        ana.ask("width 20")
        ana.messages()
        self.assertIn("[More", ana.ask("say " + "word " * 60))
        self.assertEqual(ana.messages()[0][1]["text"].count("word"), 60)

    def credentials(self, **given):
        client = self.game.connect(opening=supports("Char.Login", "Mudkiln.Ticket"))
        offer = ("Char.Login.Default", {"type": ["password-credentials"]})
        self.assertEqual(client.messages(), [offer])
        client.send(gmcp("Char.Login.Credentials", given))
        if given:  # a password is checked on another thread, which a ping can overtake
            client.raw_until(b"Char.Login.Result")
        return client, dict(client.messages())

    def test_logging_in(self):
        self.game.login("Ana")
        self.assertEqual(self.credentials()[1], {})
        refused = self.credentials(account="Ana", password="not this one")[1]
        self.assertEqual(
            refused, {"Char.Login.Result": {"success": False, "message": "Wrong password."}}
        )
        ana, answers = self.credentials(account="ana", password=PASSWORD)
        self.assertEqual(answers["Char.Login.Result"], {"success": True})
        self.assertIn("Ana, level 1", ana.ask("score"))

    def test_a_ticket_serves_once_and_not_after_quitting_or_another_login(self):
        def attempt(ticket):
            client, answers = self.credentials(**ticket)
            self.assertEqual(answers["Char.Login.Result"]["success"], len(answers) == 2)
            return client, answers.get("Mudkiln.Ticket")

        self.game.login("Bo")
        first = self.login("Mudkiln.Ticket").messages()[0][1]
        self.game.kill()
        self.assertNotIn(first["ticket"].encode(), self.game.db.read_bytes())
        self.game.start()
        self.assertIsNone(attempt(first | {"account": "Bo"})[1])
        ana, second = attempt(first)
        self.assertIsNone(attempt(first)[1])
        ana.close()
        ana, third = attempt(second)
        ana.send("quit")
        ana.raw_until(b"Core.Goodbye")
        self.assertIsNone(attempt(third)[1])
        ana = self.login("Mudkiln.Ticket", verb="connect")
        fourth = ana.messages()[0][1]
        ana.close()
        self.game.login("Ana", "connect").close()
        self.assertIsNone(attempt(fourth)[1])

    def test_a_new_password_puts_out_whoever_else_has_the_account(self):
        ana = self.game.login("Ana")
        ana.ask("characters add Alt")
        alt = self.login("Mudkiln.Ticket", name="Alt", verb="connect")
        ticket = alt.messages()[0][1]
        for line in ("password", PASSWORD, "new and secret", "new and secret"):
            ana.send(line)
        self.assertIn("password has been changed", alt.rest())
        self.assertNotIn(b"Ticket", alt.heard)
        self.assertFalse(self.credentials(**ticket)[1]["Char.Login.Result"]["success"])

    def test_negotiation_cannot_keep_the_disk_busy(self):
        ana = self.login()
        before = None
        for width in range(40, 140):
            ana.send(subnegotiation(h.NAWS, bytes([0, width, 0, 0])))
            ana.messages()
            size = (self.folder / "game.db-wal").stat().st_size
            before = size if width == 70 else before
        self.assertLess(size - before, 20 * 4096)

    def test_what_is_malformed_is_ignored(self):
        ana = self.login("Char", "Room", "Mudkiln")
        verbs = [b"Core.Supports.Set", b"Core.Supports.Add", b"Char.Login.Credentials"]
        bodies = [b"", b" {", b" 5", b' [1, null, ""]' * 2, b" " + b"[" * 5000, b' "\xc3"', b" \0x"]
        for verb in (*verbs, b"Char.Items.Contents", b"", b"x" * 100_000):
            for body in (*bodies, b' {"account": 5}'):
                ana.send(subnegotiation(GMCP, verb + body))
        ana.messages()
        ana.ask("east")
        self.assertIn("Room.Info", names(ana.messages()))

    def test_one_who_stops_reading_gets_whole_messages_and_then_the_latest(self):
        ana = self.game.login("Ana", opening=supports("Char", "Comm"), receive_buffer=2048)
        bo = self.game.login("Bo")
        for _ in range(1500):
            bo.ask("say " + "x" * 3000)
        bo.ask("get bell", "You get")
        ana.until("fell behind")
        messages = ana.messages()
        self.assertLess(len(messages), 1500)
        self.assertEqual(messages[-1][0], "Char.Items.Remove")

    def test_endless_negotiation_delays_nobody_else(self):
        bo = self.game.login("Bo")
        pest = self.game.connect()
        codes = [GMCP, h.MCCP2, h.MSSP, h.CHARSET]
        pest.send(b"".join(IAC + verb + code for code in codes for verb in (DO, h.DONT)) * 2000)
        self.assertIn("Hall", bo.ask("look"))
        self.game.reboot()
        bo.until("The game is back")
