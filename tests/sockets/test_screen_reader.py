"""Every command, for one who listens."""

import re

import harness as h
from harness import GA, IAC, PASSWORD, terminal

READER = terminal("SOME", "XTERM", "MTTS 69")
UNSPEAKABLE = re.compile(
    r"""\x1b                            # colour
    | [\u2500-\u259f]                   # box drawing
    | \S\ \ +\S                         # columns
    | [-#=|/\\_~^*]{3}                  # rules and bars
    | \[.\][-|] | (?:[#.]\ ){3}         # maps
    | ^\ *[^\w\s][^\w\n]{2,}$           # a line with nothing to say
    """,
    re.VERBOSE | re.MULTILINE,
)
ENDING = {"quit", "exit", "shutdown", "reboot", "copyover", "delete", "password", "screenreader"}
SCENES = [
    "goto kilnford:chandlery; minimap on; load item kilnford:bag",
    "delve underbeck:crypt; holylight on; travel new; travel new",
]
SCREENS = """codex oastermaw; creatures 1; preview underbeck:crypt; edit species oastermaw; ; done;
    edit map underbeck:crypt; ; done; edit rules game; ; done; goto nestholm:ring; redit; ; ?; done;
    stat me; recipes all; examine bag; challenge boy; battle; 1; 1; forfeit"""
HATCHING = """edit item common_fire_egg; egg seconds 1; done; load item common_fire_egg;
    incubate egg"""


def lines_of(script):
    return re.split(r";\s*", script)


class ScreenReaders(h.Case):
    def test_it_is_found_or_asked_before_any_art_and_remembered(self):
        server = self.server().start()

        def guided(name, answers, opening=b""):
            client = server.connect(opening=opening)
            for line in (name, *answers):
                client.send(line)
            return client.until("Exits:") + client.ask("toggle", "screenreader")

        rest = [PASSWORD, PASSWORD, "", ""]
        self.assertRegex(guided("Ana", ["y", "n", *rest]), "(?s)screen reader.*/===")
        found = guided("Bo", ["y", *rest], READER)
        self.assertNotIn("Do you use", found)
        for seen in (found, guided("Cy", ["y", "y", *rest]), guided("Bo", [PASSWORD])):
            self.assertIn("screenreader: on", seen)
            self.assertIsNone(UNSPEAKABLE.search(seen))

    def test_no_command_shows_art_columns_colour_or_a_second_prompt(self):
        server = self.server(self.stock()).start()
        bo = server.login("Bo")
        ana = server.login("Ana", opening=READER + h.supports("Mudkiln.Commands"))
        ana.ask(server.wait_for_log(r"claim \w+")[0], "owner")
        commands = ana.messages()[-1][1]
        self.assertGreater(len(commands), 200)
        faults = []

        def hear(line):
            ana.send(line)
            ana.send(h.gmcp("Core.Ping", 0))
            raw = ana.raw_until(b"Core.Ping" + IAC + h.SE)
            text = h.text_of(raw.replace(IAC + GA, b"\n"))
            found = UNSPEAKABLE.search(text)
            if found or raw.count(IAC + GA) != 1:
                faults.append((line, found and text[max(0, found.start() - 40) : found.end() + 40]))
            return text

        for line in lines_of(HATCHING):
            hear(line)
        self.assertIsNone(UNSPEAKABLE.search(h.text_of(ana.raw_until(b"comes your new"))))
        for scene in SCENES:
            for line in lines_of(scene):
                hear(line)
            for command in sorted(set(commands) - ENDING):
                hear(command)
                if "dit" in command or command in ("buildwalk", "resume"):
                    hear("done")
        for topic in {*commands, *re.findall(r"\w+", hear("help") + hear("help topics"))}:
            hear(f"help {topic}")
        for line in lines_of(SCREENS):
            self.assertNotRegex(hear(line), "There is no|You have no", line)
        bo.ask("gossip hello", "You gossip")
        self.assertIn("Bo gossips", hear("time"))
        self.assertEqual(faults, [])
