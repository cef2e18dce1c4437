"""Translations as files: checking, reloading and templates; and what a client says of itself."""

import json
import shutil
import subprocess

import harness as h
from harness import IAC, WILL, mudkiln, subnegotiation

NEW_ENVIRON = bytes([39])
HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\n'


def entry(original, translation):
    return f'msgid "{original}"\nmsgstr "{translation}"\n\n'


class Files(h.Case):
    def setUp(self):
        super().setUp()
        self.areas = shutil.copytree(h.WORLDS / "tongues", self.folder / "areas")

    def check(self, *flags):
        return mudkiln("check", "--areas", self.areas, *flags)

    def test_check_names_each_mistake_and_the_server_falls_back(self):
        mistakes = {
            ("$n get$(s) $o.", "$n nimmt."): "the translation lacks $o",
            ("The Hall", "Saal $3"): "the translation has $3, which the original does not",
            ("$n drop$(s) $o.", "$n $o $(x"): "has no closing bracket",
            ("The Yard", "\\033[2J"): "has a control character",
        }
        text = HEADER + "".join(entry(*each) for each in mistakes) + entry("a stick", "ein Stock")
        (self.areas / "inn.de.po").write_text(text)
        result = self.check()
        self.assertEqual(result.returncode, 1)
        for cause in mistakes.values():
            self.assertIn(cause, result.stdout)
        ana = self.server(self.areas, start_room="inn:hall").start().login("Ana")
        ana.ask("language de", "Deutsch")
        ana.ask("get stock", "You get ein Stock.")
        ana.ask("look", "The Hall")

    def test_a_file_that_cannot_be_read_is_named_with_its_line(self):
        (self.areas / "inn.de.po").write_text(HEADER + 'msgid "a"\nmsgstr "b\n')
        (self.areas / "german.po").write_text(HEADER)
        result = self.check()
        self.assertRegex(result.stdout, r"inn\.de\.po: line \d+: end-of-line within string")
        self.assertIn("german.po: its name must end in its language's code", result.stdout)

    def test_a_file_can_have_64_megabytes(self):
        for extra, status in [(0, 0), (1, 1)]:
            (self.areas / "inn.de.po").write_text(HEADER.ljust((64 << 20) + extra, "\n"))
            result = self.check()
            self.assertEqual(result.returncode, status, result.stdout)
        self.assertIn("inn.de.po", result.stdout)

    def test_choices_nest_seven_deep(self):
        for depth, shown in [(7, "You a stick"), (8, "$n a stick")]:
            nested = "$(" * depth + "$n" + "|x)" * depth + " $o"
            (self.areas / "inn.de.po").write_text(HEADER + entry("$n get$(s) $o.", nested))
            transcript = self.folder / "get.txt"
            transcript.write_text("Ana> language de\nAna> get stick\n")
            result = mudkiln("replay", "--show", "--areas", self.areas, transcript)
            self.assertIn(f"Ana< {shown}", result.stdout)

    def test_files_as_editors_save_them(self):
        text = HEADER + entry("The Hall", "Große Halle")
        for saved in [
            text.replace("\n", "\r\n").encode(),
            text.encode("utf-8-sig"),
            ("# A comment.\n" + text).replace("\n", "\r").encode(),
            text.replace("UTF-8", "ISO-8859-1").encode("latin-1"),
        ]:
            (self.areas / "inn.de.po").write_bytes(saved)
            transcript = self.folder / "look.txt"
            transcript.write_text("Ana> language de\nAna> look\n< Große Halle\n")
            result = mudkiln("replay", "--areas", self.areas, transcript)
            self.assertEqual(result.returncode, 0, result.stderr)

    def test_check_gives_each_language_its_coverage(self):
        languages = json.loads(self.check("--json").stdout)["languages"]
        self.assertEqual(languages["zh"]["inn"], [3, 13])
        self.assertRegex(self.check().stdout, r"language ru: server 0%, .* inn 61%")

    def test_the_stock_spanish_is_whole(self):
        spanish = json.loads(mudkiln("check", "--json").stdout)["languages"]["es"]
        for part in ["server", "data", "kilnford"]:
            self.assertEqual(*spanish[part], part)

    def test_a_template_has_context_and_suits_gettext(self):
        template = mudkiln("template", "--areas", self.areas, "inn").stdout
        self.assertIn('#. room inn:hall: name\nmsgid "The Hall"\n', template)
        self.assertIn('msgid "I have $1 $1(egg|eggs), $2."', template)
        for text in [template, mudkiln("template", "server").stdout]:
            subprocess.run(["msgfmt", "-o", "/dev/null", "-"], input=text, text=True, check=True)
        self.assertIn("did you mean 'inn'", mudkiln("template", "--areas", self.areas, "in").stderr)

    def test_an_owner_rewords_english_and_reloads(self):
        ana = self.server(self.areas, start_room="inn:hall").start().owner("Ana")
        own = self.areas / "own.en.po"
        own.write_text(HEADER + entry("$n get$(s) $o.", "$n snatch$(es) $o!"))
        ana.ask("reload", "eloaded")
        ana.ask("get stick", "You snatch a stick!")
        own.write_text("msgid")
        ana.ask("reload", "own.en.po")
        ana.ask("get sword", "You snatch an iron sword!")

    def test_a_newcomer_has_their_clients_language(self):
        server = self.server(self.areas, start_room="inn:hall").start()
        locale = subnegotiation(NEW_ENVIRON, b"\0\3LANGUAGE\3LANG\1ru_RU.UTF-8")
        ana = server.login("Ana", opening=IAC + WILL + NEW_ENVIRON + locale)
        self.assertIn("Зал", ana.arrival)
        ana.ask("language en", "English")
        again = server.login("Ana", "connect", opening=IAC + WILL + NEW_ENVIRON + locale)
        again.ask("look", "The Hall")
