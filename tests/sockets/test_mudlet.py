"""The Mudlet package, run against stubs of Mudlet and a real server."""

import html
import http.client
import json
import re
import subprocess
from xml.etree import ElementTree

import harness as h
from harness import gmcp, subnegotiation

HELLO = h.IAC + h.DO + h.GMCP + gmcp("Core.Hello", {"client": "Mudlet", "version": "4.18.5"})
OWN_MODULES = gmcp("Core.Supports.Set", ["Char 1", "Room 1", "Client.Media 1", "Char.Login 1"])
MARKUP = '<b>&amp;<red>]]..os.exit()..[[ %s \\" é'

TOWN = {
    "rooms": {
        "1": {
            "name": "Hall",
            "exits": {"east": 2, "north": 4, "down": {"dungeon": "deep:burrow"}},
            "spawns": [{"item": "slate"}, {"item": "rag", "count": 3}],
        },
        "2": {
            "name": f"Yard {MARKUP}",
            "symbol": "≈",
            "flags": ["no_mobiles"],
            "exits": {"west": 1, "east": 3},
        },
        "3": {"name": "Pen", "exits": {"west": 2}, "spawns": [{"mobile": "ox"}]},
        "4": {"name": "Loft", "exits": {"south": 1}},
    },
    "items": {
        "slate": {
            "name": "a slate",
            "type": "fixture",
            "actions": {"read": [{"reveal": "plain"}, {"reveal": "fancy"}]},
        },
        "rag": {"name": "a rag"},
        "pin": {"name": "a pin"},
        "doll": {"name": f"a doll {MARKUP}"},
    },
    "mobiles": {"ox": {"name": f"an ox {MARKUP}", "keywords": ["ox"], "type": "beast", "level": 4}},
    "recipes": {
        "plain": {"name": "Plain", "consumed": ["rag"], "success": ["doll"]},
        "fancy": {"name": "Fancy", "consumed": ["rag", "pin"], "success": ["doll"]},
    },
}


def lua(value):
    """A value of JSON's, as a literal."""
    if isinstance(value, dict):
        return "{" + ",".join(f"[{lua(key)}]={lua(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return "{" + ",".join(map(lua, value)) + "}"
    if isinstance(value, str):
        return '"' + "".join(f"\\{byte:03}" for byte in value.encode()) + '"'
    return "nil" if value is None else json.dumps(value)


def shown_by(markup):
    """What a label or a hint shows."""
    return html.unescape(re.sub("<[^>]*>", "", markup))


class Mudlet:
    """The stubs, joined to a game."""

    def __init__(self):
        command = ["lua5.1", h.ROOT / "tests/mudlet/stubs.lua"]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.client = None
        self.lines = []  # that the package has sent
        self.latest = {}

    def call(self, function, *arguments):
        self.process.stdin.write(f"{function}({','.join(map(lua, arguments))})\n".encode())
        self.process.stdin.flush()
        self.state = json.loads(self.process.stdout.readline())
        assert not self.state["error"], self.state["error"]
        for each in self.state["sent"] if self.client else []:
            if "line" in each:
                self.lines.append(each["line"])
                self.reply = self.client.ask(each["line"])
            else:
                self.client.send(subnegotiation(h.GMCP, each["gmcp"].encode()))

    def settle(self):
        while self.client and (messages := self.client.messages()):
            self.latest.update(messages)
            for message in messages:
                self.call("receive", *message)
        if self.client:
            self.client.unread = b""

    def do(self, function, *arguments):
        self.call(function, *arguments)
        self.settle()

    def connect(self, game, verb):
        self.client = game.connect(opening=HELLO + OWN_MODULES)
        self.client.until("name?")
        self.do("raise", "sysProtocolEnabled", "GMCP")
        self.type(f"{verb} Ana {h.PASSWORD}", "Exits:")

    def disconnect(self):
        self.client.close()
        self.client = None
        self.do("raise", "sysDisconnectionEvent")

    def type(self, line, wanted=""):
        self.client.ask(line, wanted)
        self.settle()

    def window(self, name):
        return self.state["windows"][f"mudkiln.{name}"]

    def text(self, name):
        return "".join(span["text"] for span in self.window(name)["spans"])

    def links(self, name):
        """The place, text and hint of each."""
        spans = enumerate(self.window(name)["spans"], 1)
        return [(at, span["text"], shown_by(span["hint"])) for at, span in spans if "hint" in span]

    def click(self, name, wanted):
        """On the first link with that in its text or its hint."""
        places = [at for at, text, hint in self.links(name) if wanted in text or wanted in hint]
        assert places, (wanted, self.links(name))
        self.do("click", f"mudkiln.{name}", places[0])


class Package(h.Case):
    def setUp(self):
        super().setUp()
        areas = self.write_area(TOWN).parent
        for path in (h.WORLDS / "deep").glob("*.json"):
            self.write_area(path.read_bytes(), path.name)
        web = {"web_listen": "127.0.0.1:0", "web_url": "https://example.org/mud"}
        self.game = self.server(areas, start_room="a:1", **web).start()
        self.mudlet = Mudlet()
        self.enterContext(self.mudlet.process)

    def download(self):
        connection = http.client.HTTPConnection("127.0.0.1", self.game.web_port)
        self.addCleanup(connection.close)
        connection.request("GET", "/mudkiln.xml")
        return ElementTree.fromstring(connection.getresponse().read())

    def install(self):
        script = self.download().findtext("ScriptPackage/Script/script")
        self.mudlet.do(f"assert(loadstring({lua(script)}))")

    def play(self):
        self.mudlet.connect(self.game, "create")
        self.install()
        return self.mudlet

    def test_only_mudlet_is_offered_it_and_only_with_an_address(self):
        version = h.mudkiln("--version").stdout.split()[1]
        offer = {"version": version, "url": "https://example.org/mud/mudkiln.xml"}
        self.assertEqual(self.game.connect(opening=HELLO).messages(), [("Client.GUI", offer)])
        for hello in ({"client": "Blightmud"}, {"client": 5}, "Mudlet"):
            other = self.game.connect(opening=h.supports() + gmcp("Core.Hello", hello))
            self.assertEqual(other.messages(), [])
        self.game.stop()
        self.assertEqual(self.server().start().connect(opening=HELLO).messages(), [])

    def test_the_xml_holds_the_script_whole(self):
        package = self.download()
        self.assertEqual((package.tag, package.attrib), ("MudletPackage", {"version": "1.001"}))
        (script,) = package.findall("ScriptPackage/Script")
        self.assertEqual(script.attrib, {"isActive": "yes", "isFolder": "no"})
        self.assertEqual(script.findtext("script"), (h.ROOT / "data/web/mudlet.lua").read_text())

    def test_the_gauges_follow_the_character_and_the_enemy(self):
        mudlet = self.play()

        def check_vitals():
            vitals = mudlet.latest["Char.Vitals"]
            for key in ("hp", "mp", "mv", "xp"):
                now, most = vitals[key], vitals[f"max{key}"]
                self.assertRegex(mudlet.window(key)["html"], f"^[A-Z][a-z]+ {now}/{most}$")
                self.assertAlmostEqual(mudlet.window(key)["share"], now / max(most, 1))

        check_vitals()
        self.assertNotIn("enemypct", mudlet.latest["Char.Status"])
        self.assertFalse(mudlet.window("enemy")["shown"])
        mudlet.type("run ee", "Pen")
        mudlet.type("kill ox")
        check_vitals()
        enemy, left = mudlet.window("enemy"), mudlet.latest["Char.Status"]["enemypct"]
        self.assertTrue(enemy["shown"])
        self.assertEqual(shown_by(enemy["html"]), f"an ox {MARKUP} {left}%")
        self.assertAlmostEqual(enemy["share"], left / 100)
        mudlet.type(self.game.wait_for_log(r"claim \w+")[0], "owner")
        mudlet.type("purge ox")
        self.assertNotIn("enemypct", mudlet.latest["Char.Status"])
        self.assertFalse(mudlet.window("enemy")["shown"])

    def check_map(self):
        """It is drawn as it was sent, and each room that is drawn is a link."""
        plan = self.mudlet.latest["Mudkiln.Map"]
        self.assertEqual(self.mudlet.text("map").split("\n")[:-1], plan["rows"])
        linked = [(text, hint) for _, text, hint in self.mudlet.links("map")]
        wanted = [
            (sign, room["name"] or "Unexplored")
            for room in sorted(plan["rooms"], key=lambda room: (room["y"], room["x"]))
            for sign in (
                f"[{room['sign']}]" if room["name"] and not plan["tiled"] else room["sign"]
            )
        ]
        self.assertEqual(linked, wanted)
        return plan

    def test_a_click_on_the_map_travels(self):
        mudlet = self.play()
        mudlet.type("run ee", "Pen")
        self.check_map()
        self.assertIn(f"≈ Yard {MARKUP}", mudlet.text("map"))
        for hint, name in (("Yard", f"Yard {MARKUP}"), ("Hall", "Hall"), ("Unexplored", "Loft")):
            mudlet.click("map", hint)
            self.assertEqual(mudlet.latest["Room.Info"]["name"], name)
            self.check_map()

    def test_a_click_travels_in_a_dungeon(self):
        mudlet = self.play()
        mudlet.type("down", "Exits:")
        first = mudlet.latest["Room.Info"]["num"]
        for _ in range(3):
            mudlet.type("travel new", "Exits:")
            self.assertTrue(self.check_map()["tiled"])
        mudlet.click("map", "<")
        self.assertEqual(mudlet.lines, [f"travel #{first}"])
        self.assertEqual(mudlet.latest["Room.Info"]["num"], first)

    def test_speech_stays_text(self):
        mudlet, bo = self.play(), self.game.login("Bo")
        bo.ask(f"say {MARKUP}", "You say")
        bo.ask(f"tell ana {MARKUP}", "You tell")
        mudlet.settle()
        self.assertEqual(mudlet.text("chat"), f"Bo says, '{MARKUP}'\nBo tells you, '{MARKUP}'\n")
        self.assertEqual((mudlet.links("chat"), mudlet.lines), ([], []))

    def test_the_book_crafts_the_recipe_that_is_clicked(self):
        mudlet = self.play()
        self.assertIn("no recipes", mudlet.text("book"))
        mudlet.type("read slate")
        self.assertEqual(mudlet.text("book").count(f"a doll {MARKUP}"), 2)
        self.assertNotIn("[craft]", mudlet.text("book"))
        mudlet.type("get rag")
        mudlet.click("book", "[craft]")
        self.assertEqual(mudlet.lines, ["craft #a:plain"])
        self.assertIn("a doll", mudlet.reply)

    def test_a_recipes_page_keeps_up_until_it_is_left(self):
        mudlet = self.play()
        mudlet.type("read slate")
        contents = mudlet.text("book")
        methods = {each["id"]: each["method"] for each in mudlet.latest["Mudkiln.Recipes"]}
        (place,) = [at for at, _, hint in mudlet.links("book") if hint == methods["a:plain"]]
        mudlet.do("click", "mudkiln.book", place)
        self.assertRegex(mudlet.text("book"), "(?s)You need a rag.*Hall")
        mudlet.type("get rag")
        self.assertNotIn("You need", mudlet.text("book"))
        mudlet.click("book", "effectiveness")
        self.assertEqual(mudlet.lines, ["craft #a:plain"])
        mudlet.click("book", "[back]")
        self.assertEqual(mudlet.text("book"), contents)

    def test_a_click_writes_nothing_in_a_text_editor(self):
        mudlet = self.play()
        for line in (self.game.wait_for_log(r"claim \w+")[0], "redit", "description"):
            mudlet.type(line)
        self.assertTrue(mudlet.latest["Char.Status"]["writing"])
        mudlet.click("map", "Unexplored")
        self.assertEqual(mudlet.lines, [])

    def test_it_asks_again_at_each_connection(self):
        mudlet = self.mudlet
        self.install()
        for verb in ("create", "connect"):
            mudlet.connect(self.game, verb)
            self.check_map()
            self.assertNotIn("Mudkiln.Ticket", mudlet.latest)
            mudlet.disconnect()
            self.assertEqual(mudlet.links("map") + mudlet.links("book"), [])

    def test_it_can_be_loaded_twice_and_leaves_nothing_behind(self):
        mudlet = self.mudlet
        mudlet.do("setBorderRight", 7)
        once = self.play().state
        self.install()
        self.assertCountEqual(mudlet.state["handlers"], once["handlers"])
        self.assertEqual(mudlet.state["globals"], ["mudkiln"])
        mudlet.do("raise", "sysUninstall", "another")
        mudlet.type("say once")
        self.assertEqual(mudlet.text("chat"), "You say, 'once'\n")
        self.check_map()

        mudlet.do("raise", "sysUninstall", "mudkiln")
        state = mudlet.state
        self.assertEqual((state["handlers"], state["globals"], state["border"]), ([], [], 7))
        self.assertFalse(any(window["shown"] for window in state["windows"].values()))
        self.assertFalse(state["windows"]["mudkiln"]["managed"])
        mudlet.client.ask("east", "Yard")
        self.assertNotIn("Mudkiln.Map", dict(mudlet.client.messages()))
        self.install()
        self.assertTrue(mudlet.window("map")["shown"])
        self.assertIn("Yard", "".join(hint for _, _, hint in mudlet.links("map")))
