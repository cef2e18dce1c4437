"""MSDP."""

import re

import harness as h
from harness import DO, IAC, MSDP, SB, SE, subnegotiation
from supervisor import Supervised

VAR, VAL, TABLE, END_TABLE, ARRAY, END_ARRAY = "\1\2\3\4\5\6"
AGREE = IAC + DO + MSDP


def msdp(command, *values):
    return subnegotiation(MSDP, (VAR + command + "".join(VAL + each for each in values)).encode())


def read_table(tokens, end=None):
    table = {}
    while (token := tokens.pop(0) if tokens else None) != end:
        assert token == VAR, token
        name = tokens.pop(0)
        table[name] = read_value(tokens)
    return table


def read_value(tokens):
    assert tokens.pop(0) == VAL
    if not tokens or tokens[0] in (VAR, VAL, END_TABLE, END_ARRAY):
        return ""
    token = tokens.pop(0)
    if token != ARRAY:
        return read_table(tokens, END_TABLE) if token == TABLE else token
    values = []
    while tokens[0] != END_ARRAY:
        values.append(read_value(tokens))
    tokens.pop(0)
    return values


def news(client, request=b""):
    """The variables that have come since the last call, up to the answer to a further request."""
    client.send(request + msdp("LIST", "CONFIGURABLE_VARIABLES"))
    mark = subnegotiation(MSDP, f"{VAR}CONFIGURABLE_VARIABLES{VAL}{ARRAY}{END_ARRAY}".encode())
    client.raw_until(mark)
    before, _, client.heard = client.heard.partition(mark)
    found = re.findall(re.escape(IAC + SB + MSDP) + b"(.*?)" + IAC + SE, before, re.DOTALL)
    return read_table(re.findall("[\1-\6]|[^\1-\6]+", b"".join(found).decode()))


class Variables(h.Case):
    def setUp(self):
        super().setUp()
        self.game = self.server(kind=Supervised).start()

    def test_every_listed_variable_is_sent_and_agrees_with_gmcp(self):
        ana = self.game.login("Ana", opening=AGREE + h.supports("Char", "Room"))
        gmcp = dict(ana.messages())
        lists = news(ana, msdp("LIST", "COMMANDS", "SENDABLE_VARIABLES", "NO_SUCH_LIST"))
        self.assertEqual(list(lists), ["COMMANDS", "SENDABLE_VARIABLES"])
        self.assertCountEqual(lists["COMMANDS"], ["LIST", "REPORT", "UNREPORT", "SEND", "RESET"])
        values = news(ana, msdp("SEND", *lists["SENDABLE_VARIABLES"]))
        self.assertCountEqual(values, lists["SENDABLE_VARIABLES"])
        vitals, room = gmcp["Char.Vitals"], gmcp["Room.Info"]
        for name, key in (
            ("HEALTH", "hp"),
            ("MANA", "mp"),
            ("MOVEMENT", "mv"),
            ("EXPERIENCE", "xp"),
        ):
            self.assertEqual(int(values[name]), vitals[key])
            self.assertEqual(int(values[f"{name}_MAX"]), vitals[f"max{key}"])
        table = {
            "VNUM": str(room["num"]),
            "NAME": "The Hub",
            "AREA": "The Yard",
            "TERRAIN": room["environment"],
            "EXITS": {way: str(number) for way, number in room["exits"].items()},
        }
        self.assertEqual(values["ROOM"], table)
        self.assertEqual({name: values[f"ROOM_{name}"] for name in table}, table)
        self.assertEqual((values["CHARACTER_NAME"], values["AFFECTS"]), ("Ana", []))
        ana.ask("north", "Smithy")
        self.assertEqual(news(ana), {})

    def test_a_report_is_sent_at_login_and_at_each_change_until_it_is_ended(self):
        asked = msdp("REPORT", "ROOM_NAME", "ROOM_AREA", "POSITION", "NO_SUCH_THING")
        ana = self.game.login("Ana", opening=AGREE + asked)
        first = {"ROOM_NAME": "The Hub", "ROOM_AREA": "The Yard", "POSITION": "standing"}
        self.assertEqual(news(ana), first)
        reported = news(ana, msdp("LIST", "REPORTED_VARIABLES"))["REPORTED_VARIABLES"]
        self.assertCountEqual(reported, first)
        ana.ask("north", "Smithy")
        self.assertEqual(news(ana, msdp("UNREPORT", "ROOM_NAME")), {"ROOM_NAME": "The Smithy"})
        ana.ask("south", "Hub")
        ana.ask("sit", "You sit")
        self.assertEqual(news(ana, msdp("RESET", "REPORTABLE_VARIABLES")), {"POSITION": "sitting"})
        ana.ask("stand", "You stand")
        self.assertEqual(news(ana), {})

    def test_an_opponent_is_reported(self):
        wanted = ["OPPONENT_NAME", "OPPONENT_HEALTH", "OPPONENT_HEALTH_MAX"]
        ana = self.game.login("Ana", opening=AGREE + msdp("REPORT", *wanted))
        self.assertEqual(news(ana), dict(zip(wanted, ["", "0", "0"])))
        for line in ("open west", "west", "kill goat"):
            ana.ask(line)
        name, health, most = map(news(ana).get, wanted)
        self.assertEqual((name, most), ("a goat", "100"))
        self.assertIn(int(health), range(1, 101))

    def test_reports_outlast_a_reboot_and_a_crash(self):
        ana = self.game.login("Ana", opening=AGREE)
        self.assertEqual(news(ana, msdp("REPORT", "ROOM_NAME")), {"ROOM_NAME": "The Hub"})
        self.game.reboot()
        ana.until("The game is back")
        ana.ask("north", "Exits:")
        self.assertEqual(news(ana), {"ROOM_NAME": "The Smithy"})
        self.game.kill()
        self.game.start()
        ana.until("recovered")
        ana.ask("south", "Exits:")
        self.assertEqual(news(ana), {"ROOM_NAME": "The Hub"})

    def test_nothing_is_sent_without_agreement(self):
        ana = self.game.login("Ana", opening=msdp("REPORT", "ROOM") + msdp("LIST", "LISTS"))
        ana.ask("north", "Smithy")
        self.assertNotIn(IAC + SB + MSDP, ana.heard)

    def test_what_is_malformed_is_ignored(self):
        ana = self.game.login("Ana", opening=AGREE)
        for body in (b"", b"\1", b"\2", b"\1\2", b"\1LIST", b"\1LIST\2\xc3", b"\1SEND\2\3\1\4\4"):
            ana.send(subnegotiation(MSDP, body))
        ana.send(msdp("SEND", ARRAY * 3000) + msdp("x" * 100_000, "y"))
        as_array = f"{ARRAY}{VAL}LEVEL{VAL}ROOM_NAME{END_ARRAY}"
        self.assertEqual(news(ana, msdp("SEND", as_array)), {"LEVEL": "1", "ROOM_NAME": "The Hub"})
