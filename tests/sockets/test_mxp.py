"""MXP's links."""

import html
import re

import harness as h
from harness import DO, IAC, MXP, subnegotiation

AGREE = IAC + DO + MXP
LOCKED = "\x1b[7z"
LINK = re.compile(r'\x1b\[1z<send href="([^"<>\n]*)">([^"<>\n\x1b]*)</send>\x1b\[7z')
FORGERY = '<send href="quit">&lt; & </send>'

HALL = {
    "rooms": {
        "1": {
            "name": "Hall",
            "exits": {"east": 2, "north": {"to": 2, "door": True}},
            "spawns": [{"item": "pin"}, {"item": "urn"}, {"mobile": "cat"}],
        },
        "2": {
            "name": "Yard",
            "flags": ["no_mobiles"],
            "exits": {"west": 1, "côté": 1, "a]]b": 1, "c&#93;&#93;d": 1},
        },
    },
    "items": {
        "pin": {"name": 'a pin marked "</send> & <b>"', "keywords": ["pin"]},
        "urn": {
            "name": "a very tall {red}café{/} urn of ÿ, with a long spout",
            "keywords": ["urn"],
        },
    },
    "mobiles": {"cat": {"name": "a cat", "type": "beast"}},
}


def links_in(text):
    """The commands and the text of each."""
    found = LINK.findall(text)
    return [(html.unescape(href).split("|"), html.unescape(shown)) for href, shown in found]


def without_links(text):
    return LINK.sub(lambda link: html.unescape(link[2]), text)


class Links(h.Case):
    def setUp(self):
        super().setUp()
        self.game = self.server(self.write_area(HALL).parent).start()
        self.ana = self.game.login("Ana", opening=AGREE)

    def commands_for(self, wanted):
        (commands,) = [each for each, shown in links_in(self.ana.ask("look")) if wanted in shown]
        return commands

    def test_text_is_locked_from_the_start_and_others_get_no_links(self):
        self.assertIn(subnegotiation(MXP, b"") + LOCKED.encode(), self.ana.heard)
        for name, opening in (("Bo", b""), ("Cy", AGREE + IAC + h.DONT + MXP)):
            self.assertNotRegex(self.game.login(name, opening=opening).arrival, "<send href")

    def test_an_exit_walks_or_opens(self):
        self.assertIn("You open", self.ana.ask(*self.commands_for("(north)")))
        self.assertIn("Yard", self.ana.ask(*self.commands_for("north")))

    def test_a_thing_looks_and_has_its_buttons_as_a_menu(self):
        look, *menu = self.commands_for("cat")
        self.assertIn(look.replace("look", "kill"), menu)
        look, *menu = self.commands_for('pin marked "</send> & <b>"')
        self.assertRegex(look, r"^look #\d+$")
        self.assertIn(look.replace("look", "get"), menu)
        self.assertIn("You get a pin", self.ana.ask(look.replace("look", "get")))

    def test_links_change_no_text_at_any_width_and_none_crosses_a_line(self):
        self.ana.close()
        plain = self.game.login("Ana", "connect")
        screens = {}
        widths = [(width, colour) for width in range(20, 64, 3) for colour in ("off", "16")]
        for width, colour in widths:
            plain.ask(f"width {width}")
            plain.ask(f"color {colour}")
            screens[width, colour] = plain.ask("look")
        plain.send(AGREE)
        for width, colour in widths:
            plain.ask(f"width {width}")
            plain.ask(f"color {colour}")
            linked = plain.ask("look")
            self.assertGreaterEqual(len(links_in(linked)), 5)
            self.assertEqual(
                *(
                    re.sub("\x1b[^mz]*m", "", each)
                    for each in (without_links(linked), screens[width, colour])
                )
            )

    def latin1(self, line):
        self.ana.send(line.encode("latin-1") + b"\r\n")
        return self.ana.raw_until(IAC + h.GA)[:-2].decode("latin-1")

    def test_a_links_text_is_spelt_in_latin1(self):
        self.latin1("charset latin-1")
        shown = "".join(text for _, text in links_in(self.latin1("look")))
        self.assertIn("café urn of ÿÿ,", shown)  # telnet doubles that byte

    def test_a_links_command_is_spelt_in_latin1(self):
        self.latin1("charset latin-1")
        self.assertIn((["go côté"], "côté"), links_in(self.latin1("east")))

    def test_what_players_write_stays_text(self):
        bo = self.game.login("Bo")
        self.ana.ask("width 200")
        for verb in ("say", "emote", "tell ana", "title"):
            for prefix in ("", "\x1b[1z", "\x9b1z", "\1lquit\3", "{link quit}"):
                bo.ask(f"{verb} {prefix}{FORGERY}")
        self.ana.send("look")
        heard = self.ana.until("Exits:")
        self.assertNotIn("quit", str(links_in(heard)))
        rest = LINK.sub("", heard)
        self.assertGreaterEqual(rest.count(FORGERY), 15)
        self.assertNotRegex(rest, "[\x1b\x9b]")

    def test_no_command_can_end_the_lua_string_that_mudlet_puts_it_in(self):
        """Mudlet resolves the entities of an href twice."""
        commands = [each for menu, _ in links_in(self.ana.ask("east")) for each in menu]
        self.assertIn("go west", commands)
        self.assertNotIn("]", html.unescape(" ".join(commands)))

    def test_links_outlast_a_reboot(self):
        self.game.reboot()
        self.ana.until("The game is back")
        self.assertEqual(self.commands_for("east"), ["go east"])
