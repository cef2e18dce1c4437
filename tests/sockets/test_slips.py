"""What `check` says of JSON as people mistype it: the cause, once."""

import json

import harness as h

ROOMS = '"rooms": {"hall": {"name": "Hall"}}'
BAD_NUMBERS = [
    "007",
    ".5",
    "5.",
    "+5",
    "1,500",
    "1,000",
    "1_000",
    "2d6",
    "1/2",
    "50%",
    "0x10",
    "1-5",
]
SPAWNS = '"rooms": {"r": {"name": "R", "spawns": [{"item": "%s"}]}}'


class Slips(h.Case):
    def check(self, members):
        (self.folder / "a.json").write_text('{"area": "a", "name": "A", %s}\n' % members)
        result = h.mudkiln("check", "--json", "--areas", self.folder)
        self.assertEqual(result.returncode, 1)
        return json.loads(result.stdout)

    def test_a_syntax_error_names_the_slip(self):
        for members, advice in [
            (ROOMS + ",", "comma after the last"),
            ('"notices": ["x",\n ]', "comma after the last"),
            (ROOMS + ",, ", "comma too many"),
            ("// a remark\n" + ROOMS, "no comments"),
            ("/* a remark */" + ROOMS, "no comments"),
            ("# a remark\n" + ROOMS, "no comments"),
            ("“rooms”: {}", "curly"),
            ('"notes": “x”', "curly"),
            ('"notes": "x”,\n' + ROOMS, "curly"),
            ('"notes": "x”, ' + ROOMS, "curly"),
            ("'rooms': {}", "single"),
            ("rooms: {}", "name needs double quotes"),
            ('"trusted": True', "lower case"),
            ('"notes": "x"\n' + ROOMS, "comma is missing"),
            ('"notes": "he said "no" twice"', "quote inside a text"),
            ('"notes": "one\ntwo"', "list of lines"),
            ('"notes": "one\r\ntwo"', "list of lines"),
            ('"notes": "a\tb"', "tab"),
            ('"notes": "C:\\dir"', "backslash"),
            ('"notes":\u00a0"x"', "no-break space"),
            ('"notes" = "x"', "colon"),
            ('"rooms": {', "is closed"),
            (ROOMS + "}", "too many"),
            (ROOMS + ", " + ROOMS, "used twice"),
            *[('"level": ' + word, "write a number") for word in BAD_NUMBERS],
            ('"level": 5// a remark', "no comments"),
            ('"level": 5;', "have commas"),
            ('"notices": [1 2]', "comma is missing"),
            ('"rooms": {3001: {}}', "name needs double quotes"),
            ('"notes": "a long line that ends in 2d6\n"', "list of lines"),
        ]:
            with self.subTest(members):
                (error,) = self.check(members)["errors"]
                self.assertIn(advice, error["cause"])

    def test_text_before_the_object_is_named(self):
        (self.folder / "a.json").write_text("```json\n{}\n```\n")
        result = h.mudkiln("check", "--json", "--areas", self.folder)
        self.assertIn("must begin with {", json.loads(result.stdout)["errors"][0]["cause"])

    def test_an_empty_file_is_called_so(self):
        for text in ("", " \r\n"):
            (self.folder / "a.json").write_text(text)
            result = h.mudkiln("check", "--json", "--areas", self.folder)
            self.assertIn("is empty", json.loads(result.stdout)["errors"][0]["cause"])

    def test_one_mistake_gives_one_error(self):
        for members, field in [
            ('"currencies": {"c": {"name": "c", "smaller": "bronze", "rate": "x"}}', "rate"),
            ('"items": {"i": {"name": 5}}', "name"),
            ('"items": {"i": {"nmae": "x"}}', "nmae"),
            ('"items": {"i": {"name": 5}, "heir": {"extends": "i"}}', "name"),
            ('"items": {"i": {"extends": "none"}}', "extends"),
            ('"items": {"i": {"type": "none"}}', "type"),
            ('"items": {"i": 5}, "rooms": {"r": {"name": "R", "spawns": [{"item": "i"}]}}', ""),
            ('"rooms": {"r": {"name": "R", "exits": {"north": {"to": 5.5}}}}', "exits.north.to"),
            ('"rooms": {"r": {"name": "R", "spawns": [{"itme": "i"}]}}', "spawns[1].itme"),
            (
                '"items": {"i": {"name": "i", "actions": {"rub": {"effects": [{"hael": 1}]}}}}',
                "actions.rub.effects[1].hael",
            ),
            ('"itmes": {"i": {"name": "i"}}, ' + SPAWNS % "i", "itmes"),
            ('"items": [{"id": "i", "name": "i"}], ' + SPAWNS % "i", "items"),
            ('"items": {"Old-Hat": {"name": "i"}}, ' + SPAWNS % "Old-Hat", ""),
        ]:
            with self.subTest(members):
                self.assertEqual([each["field"] for each in self.check(members)["errors"]], [field])

    def test_separate_mistakes_each_give_one(self):
        report = self.check('"rooms": {"r": {"name": 5, "exits": {"north": "none"}}, "s": {}}')
        self.assertEqual(len(report["errors"]), 3)

    def test_what_was_read_is_counted_despite_errors(self):
        self.assertEqual(self.check(ROOMS + ', "items": {"i": {"name": 5}}')["counts"]["rooms"], 1)
        (self.folder / "b.json").write_text('{"area": "b", "name": "B", %s}' % ROOMS)
        self.assertEqual(self.check(ROOMS + ",")["counts"]["rooms"], 1)
