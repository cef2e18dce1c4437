"""The requests of the builders' page, sent through GMCP: who may make them, and what they do."""

import copy
import http.client
import json
import random
import re
import sqlite3
from contextlib import closing

import harness as h
import test_tiled as tiled

PACKAGE = "Mudkiln.Build"
PART = 3500
MAP = json.dumps(tiled.drawing(tiled.floor()))


def named(kind, key, **more):
    return {"kind": kind, "key": key, **more}


def renaming(name):
    return {"was": {"name": "a straw hat"}, "now": {"name": name}}


HAT, CELLAR = named("item", "farm:hat"), named("map", "farm:cellar")
GATE, LOFT = named("room", "farm:gate"), named("room", "farm:loft")

# For each request, the command that it stands for, and what a builder of the farm may send.
READS = {
    "tables": ("edit", {}),
    "list": ("dlist", {"kind": "item"}),
    "get": ("edit", HAT),
    "history": ("history", HAT),
    "check": ("check", {}),
    "rooms": ("edit", {}),
    "who": ("goto", {}),
    "recipes": ("rectree", {}),
    "economy": ("economy", {}),
    "layout": ("preview", CELLAR),
}
TRIALS = {
    "try": ("edit", HAT | renaming("a bonnet")),
    "tiled": ("edit", CELLAR | {"name": "m.tmj", "files": {"m.tmj": MAP}}),
}
# These work in this order, as a new game's first edits.
CHANGES = {
    "save": ("edit", HAT | renaming("a bonnet")),
    "revert": ("revert", HAT | {"argument": "before #1"}),
    "create": ("edit", {"kind": "item", "argument": "fork"}),
    "delete": ("edit", named("item", "farm:rake")),
    "rename": ("rename", named("item", "farm:hoe", argument="mattock")),
    "copy": ("copy", named("item", "farm:spade", argument="shovel")),
    "dig": ("dig", GATE | {"argument": "east sty"}),
    "exit": ("edit", LOFT | {"argument": "down link barn"}),
    "undo": ("undo", {}),
    "redo": ("redo", {}),
}
REQUESTS = READS | TRIALS | CHANGES

ODD = [
    None,
    True,
    False,
    0,
    -1,
    1.5,
    2**31,
    2**63 - 1,
    -(2**63),
    "",
    " ",
    ":",
    "a:b:c",
    "'",
    "#1",
]
ODD += ["%s%n", "$1 $n {red", "é\u202e\x1b[0m\n", "x" * 300, "1/0", "farm:hat", "none", "inherited"]
ODD += [[], [None], [[]], ["room", -1], ["", 0], {}, {"": None}, {"name": {}}]


def parts_of(text, number):
    parts = [{"part": text[at:][:PART], "first": at == 0} for at in range(0, len(text), PART)]
    parts[-1]["id"] = number
    return parts


class Builder(h.Client):
    last_id = 0

    def type(self, line):
        """Returns once it has been run, whatever else has come meanwhile."""
        self.send(line)
        self.messages()

    def post(self, *messages):
        self.send(b"".join(h.gmcp(PACKAGE, message) for message in messages))

    def reply(self):
        self.raw_until(h.IAC + h.SB + h.GMCP + PACKAGE.encode())
        return json.loads(self.raw_until(h.IAC + h.SE)[:-2])

    def begin(self, name, data):
        self.last_id += 1
        whole = {"area": "farm", **data, "do": name, "id": self.last_id}
        text = json.dumps(whole)
        self.post(*(parts_of(text, self.last_id) if len(text) > PART else [whole]))
        return self.last_id

    def requests(self, requests):
        """Sends a few at a time, without waiting between them."""
        replies = []
        for at in range(0, len(requests), 10):
            numbers = [self.begin(*request) for request in requests[at:][:10]]
            replies += [self.reply() for _ in numbers]
            assert [reply["id"] for reply in replies[at:]] == numbers
        return replies

    def request(self, name, data=(), /, **more):
        return self.requests([(name, dict(data, **more))])[0]

    def do(self, name, data=(), /, **more):
        reply = self.request(name, data, **more)
        assert reply["ok"], (name, data, more, reply)
        return reply

    def source(self, subject):
        return self.do("get", subject)["source"]

    def everything(self):
        """The kind and key of each definition."""
        areas = ["", *(area["key"] for area in self.do("list", kind="area")["found"])]
        kinds = [kind["name"] for kind in self.do("tables")["kinds"]]
        lists = self.requests([("list", {"kind": k, "area": a}) for k in kinds for a in areas])
        found = {(each["kind"], each["key"]) for reply in lists for each in reply["found"]}
        return [named(*pair) for pair in sorted(found)]

    def findings(self, area):
        reply = self.do("check", area=area)
        found = reply["findings"]
        while "cursor" in reply:
            reply = self.do("check", area=area, cursor=reply["cursor"])
            found += reply["findings"]
        return found


class Building(h.Case):
    """Ana is the owner."""

    def start(self, areas=h.WORLDS / "estate", **settings):
        self.game = self.server(areas, **settings).start()
        self.ana = self.join("Ana")
        self.ana.ask(self.game.wait_for_log(r"claim \w+")[0], "You are now the owner")

    def join(self, name, verb="create"):
        return self.game.login(name, verb, kind=Builder, opening=h.IAC + h.DO + h.GMCP)

    def builder(self, name):
        client = self.join(name)
        self.ana.ask(f"role {name} builder", "builder")
        client.until("builder")
        return client

    def stored(self, query):
        with closing(sqlite3.connect(self.game.db)) as db:
            return db.execute(query).fetchall()

    def state(self):
        """What is stored, and what is live of all that the samples name."""
        subjects = [("get", data) for _, data in REQUESTS.values() if "key" in data]
        live = [reply.get("source") for reply in self.ana.requests(subjects)]
        tables = ("definitions ORDER BY kind, key", "edits", "changes")
        return live, [self.stored(f"SELECT * FROM {table}") for table in tables]

    def assert_refused(self, client, name, data, why):
        with self.subTest(name, data=data):
            before = self.state()
            reply = client.request(name, data)
            self.assertFalse(reply["ok"])
            self.assertRegex(reply["said"], why)
            self.assertTrue(self.state() == before, "something has changed")

    def assert_shut_out(self, client, names, why):
        before = self.state()
        for name in names:
            with self.subTest(name):
                data = REQUESTS[name][1]
                reply = client.request(name, data)
                self.assertEqual((reply["ok"], sorted(reply)), (False, ["id", "ok", "said"]))
                self.assertIn(why, reply["said"])
                client.post(*parts_of(json.dumps({"do": name, "area": "farm", **data}), 1))
                reply = client.reply()
                self.assertEqual((reply["ok"], sorted(reply)), (False, ["id", "ok", "said"]))
        self.assertTrue(self.state() == before, "something has changed")


class Rights(Building):
    def test_every_request_is_known_here(self):
        table = (h.ROOT / "src/features/web_olc/feature.c").read_text()
        table = table.split("handlers[] = {")[1].split("};")[0]
        rows = re.findall(r'\{"(\w+)",\s*"(\w+)",([^}]*)\}', table)
        self.assertEqual(len(rows), table.count("{"))
        self.assertEqual(
            {name: (command, "NEEDS_AUDIT" in rest) for name, command, rest in rows},
            {name: (command, name in CHANGES) for name, (command, _) in REQUESTS.items()},
        )

    def test_a_player_gets_nothing_though_an_area_names_them(self):
        self.start()
        bo = self.join("Bo")
        bo.send(h.supports("Mudkiln.Edited"))
        self.assert_shut_out(bo, REQUESTS, "You do not have the command")
        self.ana.do("save", CHANGES["save"][1])
        self.assertNotIn("Mudkiln.Edited", dict(bo.messages()))

    def test_someone_who_has_not_logged_in_is_not_answered(self):
        self.start()
        before = self.state()
        for typed in ("", "Ana\r\n"):
            stranger = self.game.connect(Builder, opening=h.supports("Mudkiln") + typed.encode())
            for name, (_, data) in REQUESTS.items():
                stranger.begin(name, data)
            self.assertFalse({PACKAGE, "Mudkiln.Edited"} & set(dict(stranger.messages())))
        self.assertTrue(self.state() == before, "something has changed")

    def test_a_frozen_builder_gets_nothing(self):
        self.start()
        bo = self.builder("Bo")
        self.ana.type("freeze bo")
        self.assert_shut_out(bo, REQUESTS, "frozen")

    def test_a_command_that_is_denied_takes_its_requests_with_it(self):
        self.start()
        bo = self.builder("Bo")
        for command in sorted({command for command, _ in REQUESTS.values()}):
            self.ana.type(f"deny bo {command}")
            names = [name for name in REQUESTS if REQUESTS[name][0] == command]
            self.assert_shut_out(bo, names, f"'{command}'")
            self.ana.type(f"permit bo {command}")

    def test_a_builder_who_is_denied_delete_cannot_delete(self):
        self.start()
        bo = self.builder("Bo")
        self.ana.type("deny bo delete")
        bo.ask("delete item rake", "taken from you")
        self.assert_refused(bo, "delete", CHANGES["delete"][1], "'delete'")

    def test_a_player_who_is_given_the_commands_changes_nothing(self):
        self.start()
        bo = self.join("Bo")
        for command in {command for command, _ in CHANGES.values()}:
            self.ana.type(f"permit bo {command}")
        for name, (_, data) in CHANGES.items():
            self.assert_refused(bo, name, data, ".")

    def test_another_areas_builder_reads_as_in_the_game_and_changes_nothing(self):
        self.start()
        di = self.builder("Di")
        self.ana.do("save", CHANGES["save"][1])
        before = self.state()
        for name, (_, data) in READS.items():
            self.assertTrue(di.request(name, data)["ok"], name)
        self.assertTrue(self.state() == before, "something has changed")
        self.assertFalse(di.do("get", HAT)["mine"])
        self.assertEqual({each["mine"] for each in di.do("list", kind="item")["found"]}, {False})
        self.assertIn("a bonnet", di.ask("edit item farm:hat", "can't change"))
        for name, (_, data) in (TRIALS | CHANGES).items():
            why = "nothing to" if name in ("undo", "redo") else "You can't change"
            self.assert_refused(di, name, data, why)

    def test_there_is_no_way_round_into_another_area(self):
        self.start()
        bo = self.builder("Bo")
        vase, hall = named("item", "manor:vase"), named("room", "manor:hall")
        for name, data in (
            ("create", {"kind": "item", "argument": "manor:urn"}),
            ("create", {"kind": "item", "argument": "urn", "area": "wing"}),
            ("rename", HAT | {"argument": "manor:hat"}),
            ("rename", vase | {"argument": "farm:vase"}),
            ("copy", HAT | {"argument": "manor:hat"}),
            ("copy", HAT | {"area": "manor"}),
            ("dig", GATE | {"argument": "east manor:sty"}),
            ("dig", hall | {"argument": "east farm:sty"}),
            ("exit", GATE | {"argument": "east dig manor:sty"}),
            ("exit", hall | {"argument": "east link farm:gate"}),
        ):
            self.assert_refused(bo, name, data, "You can't change")

    def test_a_link_to_anothers_room_leaves_that_room_alone(self):
        self.start()
        bo, hall = self.builder("Bo"), named("room", "manor:hall")
        self.assertIn("one way", bo.do("exit", GATE, argument="east link manor:hall")["said"])
        self.assertNotIn("exits", bo.source(hall))
        self.ana.do("exit", hall, argument="west link farm:gate")
        before = bo.source(hall)
        bo.do("exit", GATE, argument="east door on")
        bo.do("exit", GATE, argument="east delete")
        self.assertEqual(bo.source(hall), before)

    def test_a_rename_does_not_rewrite_another_area(self):
        self.start()
        self.ana.do("save", named("item", "manor:vase"), was={}, now={"extends": "farm:hat"})
        self.assert_refused(self.builder("Bo"), "rename", HAT | {"argument": "cap"}, "manor:vase")

    def test_undo_and_redo_end_with_the_right_to_the_area(self):
        self.start()
        bo = self.builder("Bo")
        bo.do("save", CHANGES["save"][1])
        bo.do("delete", CHANGES["delete"][1])
        bo.do("undo")
        farm = named("area", "farm")
        self.ana.do("save", farm, was={"builders": ["bo", "cy"]}, now={"builders": ["cy"]})
        for name in ("undo", "redo"):
            self.assert_refused(bo, name, {}, "You can't change")
        self.assert_refused(bo, "revert", farm | {"argument": "before #4"}, "You can't change")

    def test_what_is_for_admins_stays_so(self):
        self.start()
        bo, farm = self.builder("Bo"), named("area", "farm")
        self.ana.do("save", farm, was={}, now={"trusted": True})
        for name, data in (
            ("save", farm | {"was": {}, "now": {"draft": True}}),
            ("save", farm | {"was": {"trusted": True}, "now": {}}),
            ("save", farm | {"was": {}, "now": {"builders": ["di"]}}),
            ("revert", farm | {"argument": "before #1"}),
            ("rename", farm | {"argument": "ranch"}),
            ("copy", farm | {"argument": "ranch"}),
            ("create", {"kind": "area", "argument": "ranch"}),
            ("create", {"kind": "item", "argument": ":fork"}),
            ("rename", HAT | {"argument": ":hat"}),
            ("copy", HAT | {"argument": ":hat"}),
            ("copy", named("currency", "gems", argument="pearls")),
            ("save", named("item_type", "food", was={}, now={"weight": 9})),
            ("save", named("currency", "gems", was={"premium": True}, now={})),
            ("delete", named("social", "smile")),
            *(("create", {"kind": k}) for k in ("race", "class", "currency", "channel", "rules")),
        ):
            self.assert_refused(bo, name, data, "Only an admin")

    def test_a_builder_makes_no_premium_currency(self):
        self.start()
        bo = self.builder("Bo")
        for name, data in (
            ("save", HAT | {"was": {}, "now": {"actions": {"use": [{"money": "5 gems"}]}}}),
            ("save", HAT | {"was": {}, "now": {"extends": "manor:purse"}}),
            ("copy", named("item", "manor:purse")),
        ):
            self.assert_refused(bo, name, data, "only an admin can write what pays")

    def test_nothing_outside_a_draft_uses_it(self):
        self.start()
        change = {"was": {}, "now": {"spawns": [{"item": "wing:trowel"}]}}
        self.assert_refused(self.builder("Bo"), "save", LOFT | change, "draft")

    def test_who_leaves_out_invisible_staff(self):
        self.start()
        bo = self.builder("Bo")

        def seen(area="farm"):
            return {each["name"]: each["room"] for each in bo.do("who", area=area)["players"]}

        self.assertEqual(seen(), {"Ana": "farm:gate", "Bo": "farm:gate"})
        self.assertEqual(seen("manor"), {})
        self.ana.type("invis")
        self.assertEqual(seen(), {"Bo": "farm:gate"})
        bo.type("holylight")
        self.assertEqual(seen(), {"Bo": "farm:gate"})


class Changes(Building):
    def test_each_is_in_the_history_and_the_audit_and_outlasts_a_kill(self):
        self.start()
        bo = self.builder("Bo")
        for number, (name, (_, data)) in enumerate(CHANGES.items(), 1):
            before = self.stored("SELECT * FROM definitions")
            bo.do(name, data)
            self.game.kill()
            self.assertTrue(self.stored("SELECT * FROM definitions") != before, name)
            self.game.start()
            bo = self.join("Bo", "connect")
            edit = bo.do("history")["edits"][0]
            self.assertEqual((edit["number"], edit["author"]), (number, "Bo"))
            self.assertRegex(edit["summary"], f"^{name} ")
            audit = self.stored("SELECT author, text FROM reports WHERE kind = 'audit'")[-1]
            self.assertRegex(" ".join(audit), rf"^Bo in the browser: {name}\b")
        self.assertEqual(bo.source(LOFT)["exits"], {"down": {"to": "barn"}})

    def test_reading_and_trying_change_nothing(self):
        self.start()
        bo = self.builder("Bo")
        before = self.state()
        bo.send(h.supports("Mudkiln.Edited"))
        bo.messages()
        replies = {name: bo.do(name, data) for name, (_, data) in (READS | TRIALS).items()}
        self.assertEqual(replies["try"]["texts"]["name"], "a bonnet")
        self.assertEqual([row.strip() for row in replies["tiled"]["source"]["rows"]], tiled.ROWS)
        self.assertTrue(self.state() == before, "something has changed")
        self.assertNotIn("Mudkiln.Edited", dict(bo.messages()))
        self.ana.do("save", CHANGES["save"][1])
        self.assertIn("Mudkiln.Edited", dict(bo.messages()))

    def test_a_mistake_is_shown_by_try_and_refused_by_save(self):
        self.start()
        for now in (
            {"wieght": 1},
            {"weight": "heavy"},
            {"extends": "nothing"},
            {"extends": "hat"},
            {"programs": {"get": "if if"}},
        ):
            change = HAT | {"was": {}, "now": {"ground": "It is here.", **now}}
            self.assert_refused(self.ana, "save", change, "Error")
            with self.subTest(now):
                findings = self.ana.do("try", change)["findings"]
                self.assertIn("error", [finding["severity"] for finding in findings])

    def test_deleting_what_stood_in_for_a_built_in_is_answered_as_done(self):
        self.start()
        corpse = named("item", "corpse")
        self.ana.do("save", corpse, was={}, now={"ground": "It lies here."})
        self.ana.do("delete", corpse)
        self.assertNotEqual(self.ana.source(corpse).get("ground"), "It lies here.")

    def test_a_rename_with_no_new_id_renames_nothing_else(self):
        self.start()
        self.ana.do("create", kind="item", argument="room")
        self.assert_refused(self.ana, "rename", LOFT, "new id")

    def test_an_argument_that_is_too_long_is_refused_and_not_cut(self):
        self.start()
        line = "north description " + "word " * 60
        self.assert_refused(self.ana, "exit", GATE | {"argument": line}, "too long")

    def test_the_audit_and_a_snooper_are_told_what_is_made_and_where(self):
        self.start()
        bo = self.builder("Bo")
        self.ana.type("snoop bo")
        bo.do("create", CHANGES["create"][1])
        self.assertIn("create item fork, in farm", self.ana.ask("look", "Exits"))
        self.assertIn("create item fork, in farm", self.ana.ask("audit fork", "in the browser"))

    def test_requests_that_do_not_wait_for_each_other(self):
        self.start()
        sent = [("save", CHANGES["save"][1]), ("history", HAT), ("undo", {}), ("redo", {})]
        replies = self.ana.requests(sent)
        self.assertEqual([reply["ok"] for reply in replies], [True] * 4, replies)
        self.assertEqual(len(replies[1]["edits"]), 1)

    def test_two_builders_changes_are_merged(self):
        self.start()
        bo, cy = self.builder("Bo"), self.builder("Cy")
        brim, straw = {"brim": {"text": "It is wide."}}, [{"item": "straw"}]
        band, crown, hoe, rake = (
            {"band": {"text": "Red."}},
            {"crown": {"text": "Tall."}},
            ["hoe"],
            ["rake"],
        )

        def spawns(items):
            return {"spawns": straw + [{"item": item} for item in items]}

        for subject, was, first, second, both in (
            (HAT, {}, {"weight": 2}, {"ground": "Hat."}, {"weight": 2, "ground": "Hat."}),
            (HAT, {"weight": 2}, {"weight": 3}, {"weight": 3}, {"weight": 3}),
            (
                HAT,
                {"extras": brim},
                {"extras": band},
                {"extras": brim | crown},
                {"extras": band | crown},
            ),
            (GATE, spawns([]), spawns(hoe), spawns(rake), spawns(hoe + rake)),
        ):
            bo.do("save", subject, was=was, now=first)
            source = cy.do("save", subject, was=was, now=second)["source"]
            self.assertEqual({field: source[field] for field in both}, both)

    def test_changes_to_one_value_conflict(self):
        self.start()
        bo, cy = self.builder("Bo"), self.builder("Cy")
        brim, straw = {"extras": {"brim": {"text": "It is wide."}}}, {"spawns": [{"item": "straw"}]}
        for subject, was, first, second in (
            (HAT, {"name": "a straw hat"}, {"name": "a cap"}, {"name": "a bonnet"}),
            (HAT, {}, {"weight": 2}, {"weight": 3}),
            (HAT, {"weight": 2}, {"weight": 4}, {}),
            (HAT, brim, {}, {"extras": {"brim": {"text": "It is torn."}}}),
            (GATE, straw, {"spawns": [{"item": "hoe"}]}, {"spawns": [{"item": "rake"}]}),
        ):
            theirs = bo.do("save", subject, was=was, now=first)["source"]
            change = subject | {"was": was, "now": second}
            self.assert_refused(cy, "save", change, "Someone else")
            reply = cy.request("save", change)
            self.assertEqual((reply["conflict"], reply["source"]), (True, theirs))

    def test_a_save_that_is_sent_again_adds_nothing_twice(self):
        """As after a lost link, when its answer never came."""
        self.start()
        straw, hoe, rake = ({"item": item} for item in ("straw", "hoe", "rake"))
        change = GATE | {"was": {"spawns": [straw]}, "now": {"spawns": [straw, hoe]}}
        self.ana.do("save", change)
        self.ana.do("save", GATE, was=change["now"], now={"spawns": [straw, hoe, rake]})
        self.assertEqual(self.ana.do("save", change)["source"]["spawns"], [straw, hoe, rake])

    def test_what_is_open_in_the_game_is_undisturbed(self):
        self.start()
        bo = self.builder("Bo")
        bo.ask("edit item straw", "some straw")
        for name, (_, data) in REQUESTS.items():
            self.assertTrue(bo.request(name, data)["ok"] or name == "try", name)
        self.assertIn("[item farm:straw]", bo.ask("weight 3", "Saved"))
        bo.ask("description", "] ")
        bo.ask("It is dry.", "] ")
        for name, (_, data) in REQUESTS.items():
            bo.request(name, data, area="manor")
        bo.do("save", named("item", "farm:straw"), was={}, now={"ground": "Straw."})
        bo.ask("It is yellow.", "] ")
        self.assertIn("[item farm:straw]", bo.ask("@", "Saved"))
        source = bo.source(named("item", "farm:straw"))
        self.assertEqual(source["description"].split("\n")[:2], ["It is dry.", "It is yellow."])
        self.assertEqual(source["ground"], "Straw.")
        self.assertIn("The Gate", bo.ask("look", "Exits"))

    def test_tiled_reads_only_the_files_that_are_sent(self):
        self.start()
        drawing, tileset = self.folder / "m.tmj", self.folder / "t.tsj"
        drawing.write_text(MAP)
        tileset.write_text(json.dumps({"tiles": [{"id": 0, "type": "water"}]}))

        def paths(file):
            return str(file), "../" * 20 + str(file)[1:], file.name

        for name in paths(drawing):
            for files in ({}, {drawing.name: 5}, None, []):
                reply = self.ana.request("tiled", CELLAR, name=name, files=files)
                self.assertEqual((reply["ok"], reply.get("source")), (False, None), name)
        for source in paths(tileset):
            text = tiled.drawing(tiled.floor(), tilesets=[{"firstgid": 1, "source": source}])
            files = {drawing.name: json.dumps(text)}
            reply = self.ana.request("tiled", CELLAR, name=str(drawing), files=files)
            self.assertIn("not among the files", str(reply["findings"]))
            self.assertNotIn("water", str(reply["source"]))
            files[tileset.name] = tileset.read_text()
            reply = self.ana.do("tiled", CELLAR, name=str(drawing), files=files)
            self.assertIn("water", str(reply["source"]))


class Carriage(Building):
    def test_a_request_comes_in_parts(self):
        self.start()
        text = "é is a letter. " * 2000 + "End."
        self.ana.post({"part": '{"left": "unfinished', "first": True})
        self.ana.do("save", HAT, was={}, now={"description": text})
        self.assertEqual(self.ana.source(HAT)["description"], text)

    def test_parts_that_make_no_request_are_refused_and_forgotten(self):
        self.start()
        for text in ("{", "[]", "5", " " * (2 << 20) + '{"do": "who", "id": 7}'):
            self.ana.post(*parts_of(text, 7))
            self.assertFalse(self.ana.reply()["ok"])
            self.ana.post({"part": '{"do": "who", "id": 8}', "id": 8})
            self.assertTrue(self.ana.reply()["ok"])

    def test_the_id_of_the_last_part_is_the_answers(self):
        self.start()
        self.ana.post({"part": '{"do": ', "first": True}, {"part": '"who"}', "id": 7})
        self.assertEqual(self.ana.reply()["id"], 7)

    def test_parts_are_each_builders_own_and_do_not_leak(self):
        self.start()
        bo, cy = self.builder("Bo"), self.builder("Cy")
        for client in (self.ana, bo, cy):
            client.post({"part": '{"do": "who", ', "first": True})
            client.messages()
        bo.post({"part": '"id": 1}', "id": 1})
        self.assertTrue(bo.reply()["ok"])
        cy.send("quit")
        cy.rest()
        self.game.stop()

    def test_an_answer_is_whole_however_long(self):
        self.start()
        rows = [" ".join("1" * 400)] * 400
        was = self.ana.source(CELLAR)
        self.assertEqual(
            self.ana.do("save", CELLAR, was=was, now={"rows": rows})["source"]["rows"], rows
        )

    def test_requests_past_the_rate_wait_and_none_is_lost(self):
        self.start(commands_per_second=20)
        numbers = [self.ana.begin("who", {}) for _ in range(70)]
        self.assertEqual([self.ana.reply()["id"] for _ in numbers], numbers)
        self.assertIn(b"too fast", self.ana.heard)


def mangled(chance, value):
    """A copy in which one thing, at any depth, is gone, doubled, moved or odd."""
    places = list(value) if isinstance(value, dict) else []
    places = range(len(value)) if isinstance(value, list) else places
    if not places:
        if isinstance(value, str) and chance.random() < 0.5:
            return value[: chance.randrange(len(value) + 1)] + chance.choice(["", *"({<$'\n-9"])
        return chance.choice(ODD)
    value, place, how = copy.copy(value), chance.choice(places), chance.randrange(8)
    if how == 0:
        del value[place]
    elif how == 1:
        value[place] = chance.choice([*ODD, [value[place]] * 2, value[chance.choice(places)]])
    else:
        value[place] = mangled(chance, value[place])
    return value


class Properties(Building):
    SEED = 1
    ROUNDS = 5

    def assert_sound(self):
        """A start from what is stored finds no error either."""
        self.ana.ask("check all", "0 errors and")
        self.game.stop()
        self.assertNotIn("error", self.game.start().log)

    def test_members_that_are_missing_or_odd(self):
        self.start()
        chance, bo = random.Random(self.SEED), self.builder("Bo")
        others = self.stored("SELECT * FROM definitions WHERE key NOT LIKE 'farm%'")
        members = "area kind key argument text was now before cursor seed files name layer".split()
        kinds = {each["kind"]: each for each in bo.everything()}
        sent = []
        for name, (_, data) in REQUESTS.items():
            sent += [(name, {k: v for k, v in data.items() if k != gone}) for gone in data]
            for member in members:
                count = self.ROUNDS if member in data else 2
                sent += [(name, data | {member: odd}) for odd in chance.sample(ODD, count)]
            sent += [(name, mangled(chance, data)) for _ in range(self.ROUNDS) if data]
            sent += [(name, data | each) for each in chance.sample(list(kinds.values()), 4)]
        chance.shuffle(sent)
        self.assertEqual({reply["ok"] for reply in bo.requests(sent)}, {True, False})
        for odd in ODD:
            bo.post(odd, {"do": odd, "id": odd}, {"part": odd, "first": odd, "id": odd})
            self.assertEqual([bo.reply()["ok"] for _ in range(3)], [False] * 3, odd)
        now = self.stored("SELECT * FROM definitions WHERE key NOT LIKE 'farm%'")
        self.assertTrue(now == others, "something outside the farm has changed")
        self.assert_sound()

    def test_mangled_sources_of_every_kind(self):
        self.start(self.stock())
        chance, kinds, outcomes = random.Random(self.SEED), {}, set()
        for each in self.ana.everything():
            kinds.setdefault(each["kind"], []).append(each)
        tables = self.ana.do("tables")
        for kind in tables["kinds"]:
            subjects = kinds.get(kind["name"], [])
            fields = [field["name"] for field in tables["shapes"][kind["shape"]]["fields"]]
            for subject in chance.choices(subjects, k=self.ROUNDS) if subjects else ():
                was = self.ana.source(subject)
                odd = chance.choice([*ODD, subject["key"], chance.choice(subjects)["key"]])
                now = chance.choice([was | {chance.choice(fields): odd}, mangled(chance, was)])
                change = subject | {"was": was, "now": now}
                change["area"] = subject["key"].split(":")[0]
                views = {"room": ["rooms"], "recipe": ["recipes"], "map": ["layout"]}
                names = ["try", "save", *views.get(subject["kind"], [])]
                saved = self.ana.requests([(name, change) for name in names])[1]
                outcomes.add(saved["ok"])
                if not saved["ok"]:
                    self.assertEqual(saved["source"], was, change)
        self.assertEqual(outcomes, {True, False})
        self.assert_sound()

    def test_saving_what_get_gave_changes_nothing(self):
        self.start(self.stock())
        subjects = self.ana.everything()
        self.assertGreater(len(subjects), 1000)
        sources = [reply["source"] for reply in self.ana.requests([("get", s) for s in subjects])]
        changes = [s | {"was": source, "now": source} for s, source in zip(subjects, sources)]
        saved = self.ana.requests([("save", change) for change in changes])
        tried = self.ana.requests([("try", change) for change in changes])
        for subject, save, trial in zip(subjects, saved, tried):
            self.assertEqual(save["said"].strip(), "It is like that already.", subject)
            self.assertEqual(trial["findings"], [], subject)
            self.assertEqual(trial["texts"], save["texts"], subject)
        self.assertEqual(self.stored("SELECT * FROM edits"), [])


class Page(h.Case):
    def setUp(self):
        super().setUp()
        settings = {"web_listen": "127.0.0.1:0", "web_embedders": "https://example.org"}
        self.game = self.server(**settings).start()

    def get(self, path):
        with closing(http.client.HTTPConnection("127.0.0.1", self.game.web_port)) as connection:
            connection.request("GET", path)
            reply = connection.getresponse()
            return reply.status, reply.headers, reply.read()

    def ancestors(self, path):
        return self.get(path)[1]["Content-Security-Policy"].split("frame-ancestors ")[1]

    def test_the_page_is_in_nobodys_frame_and_has_the_game_in_one(self):
        status, headers, _ = self.get("/build")
        self.assertEqual((status, headers["Location"]), (301, "build/"))
        self.assertEqual(
            self.get("/build/")[2], (h.ROOT / "data/web/build/index.html").read_bytes()
        )
        for path in ("/build/", "/build/index.html", "/build/?x", "/build/?in=build"):
            self.assertEqual(self.ancestors(path), "'none'", path)
        self.assertEqual(self.ancestors("/?in=build"), "'self' https://example.org")

    def test_no_path_leads_out_of_the_page_or_its_libraries(self):
        libraries = h.ROOT / "data/web/build/lib"
        for name in ("dagre.js", "codemirror/lib/codemirror.js"):
            status = 200 if (libraries / name).exists() else 404
            self.assertEqual(self.get(f"/build/lib/{name}")[0], status, name)
        for path in (
            "lib",
            "lib/",
            "lib/codemirror/",
            "libraries.d.ts",
            "../main.js",
            "./index.html",
            "/index.html",
            "lib/dagre.js/../dagre.js",
            "lib/codemirror/../codemirror/lib/codemirror.js",
            "lib/codemirror/%2e%2e/codemirror/lib/codemirror.js",
            "lib/codemirror/..%2fcodemirror/lib/codemirror.js",
            "lib/codemirror/%252e%252e/codemirror/lib/codemirror.js",
            "lib/codemirror\\..\\codemirror/lib/codemirror.js",
            "libraries.d.ts%00.js",
        ):
            self.assertEqual(self.get(f"/build/{path}")[0], 404, path)
