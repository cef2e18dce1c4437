"""The subcommands, and what they say of bad input."""

import json
import sys

import harness as h
from harness import mudkiln

GLADE = h.WORLDS / "glade" / "glade.json"


def room(**fields):
    return {"rooms": {"1": {"name": "R", **fields}}}


def item(types=None, **fields):
    return {"item_types": types or {}, "items": {"x": {"name": "X", **fields}}}


def recipe(**fields):
    return {**item(), "recipes": {"r": {"name": "R", "consumed": "x", "success": "x", **fields}}}


def declared(**declares):
    return {"t": {"declares": declares}}


def creature(move, species, **others):
    own = {"name": "S", "element": "fire", "moves": "m", **species}
    return {"moves": {"m": {"name": "M", **move}}, "species": {"s": own, **others}}


def dungeon(*floors):
    return {"dungeons": {"d": {"name": "D", "floors": floors}}}


def currencies(**named):
    return {"currencies": {name: {"name": name, **fields} for name, fields in named.items()}}


STAIRS = [{"tile": 2, "is": "up"}, {"tile": 3, "is": "down"}]
CHAIN = {f"t{n}": {"type": f"t{n + 1}"} for n in range(48)} | {"t48": {}}

# An area, and what its first error or warning must say.
ERRORS = [
    (b'{\n  "area": "a",\n  "name": "A",\n}', "line 4, column 1: string or '}' expected"),
    (b'{"area": "a", "name": "A", "name": "B"}', "duplicate object key"),
    (b'{"area": "a", "name": "caf\xe9"}', "save the file as UTF-8"),
    (b"[" * 100000, "maximum parsing depth"),
    (b"[]", "expected an object, not a list"),
    (
        b'{"rooms": {"1": {"name": "R"}}}',
        'rooms: these belong to an area, and the file has no "area"',
    ),
    ({"format": 2}, "format: the file is for a newer Mudkiln"),
    ({"area": "My Area"}, "area: an id is"),
    ({"room": {}}, "unknown field 'room'; did you mean 'rooms'?"),
    ({"rooms": []}, "rooms: expected an object"),
    ({"rooms": {"Hall": {"name": "R"}}}, "room 'Hall': an id is"),
    ({"rooms": {"1": {}}}, "room a:1: name: is required"),
    (
        room(descripton="x"),
        "descripton: unknown room field 'descripton'; did you mean 'description'?",
    ),
    (room(name="a\nb"), "name: must be one line"),
    (room(name="x" * 1001), "name: is longer than the limit"),
    (room(description="\033[31m"), "description: holds the control character U+001B"),
    (room(refill=1.5), "refill: expected a whole number from 1 to 604800, not 1.5"),
    (room(flags=["dark_"]), "flags[1]: expected "),
    (room(type="outdors"), "type: there is no room_type 'outdors'; did you mean 'outdoors'?"),
    (room(type="beast"), "that id is among the mobile_types"),
    (room(exits={"north": 2}), "exits.north.to: there is no room '2'"),
    (room(exits={"north": 1, "N": 1}), "exits.N: duplicate key"),
    (room(exits={"back door": 1}), "a name of one word"),
    (room(exits={"up": {"door": True}}), "exits.up.to: is required"),
    (room(spawns=[{"count": 2}]), "spawns[1]: needs exactly one of item or mobile"),
    (room(spawns=[{}] * 10001), "more than the limit of 10000 entries"),
    (item(extends="x"), "extends: inheritance forms a cycle: a:x -> a:x"),
    (item({"p": {"type": "q"}, "q": {"type": "p"}}, type="p"), "cycle: a:p -> a:q -> a:p"),
    (item(CHAIN), "inherits from more than the limit of 47"),
    (item(mutable=True), "mutable: only a type has this field"),
    (item(actions={"rub": [{"heal": "1d6 + Int + F"}]}), "effects[1].heal: unknown name 'F'"),
    (item(actions={"rub": [{"hael": 1}]}), "did you mean 'heal'?"),
    (item(declared(size="number"), type="t", attributes={"sise": 1}), "did you mean 'size'?"),
    (item(declared(size="flag"), type="t", attributes={"size": 1}), "expected true or false"),
    (item(declared(size={"default": "1d6"})), "cannot roll dice"),
    (item(declared(inherited="number")), "formulas already use this name"),
    ({"rules": {"game": {"max_hp": "level d 20"}}}, "cannot roll dice"),
    (
        item(
            {
                **declared(n="number", f={"type": "formula", "default": "n"}),
                "u": {"declares": {"n": "text"}},
            },
            type=["t", "u"],
        ),
        "item a:x: attributes.f: unknown name 'n'",
    ),
    (item(price=5), 'price: expected money, such as "3 silver", not 5'),
    (item(price="5 sliver"), "expected a currency ("),
    (item(price="0 gold"), "an amount must be a whole number from 1"),
    (item(worn="haed"), "the game has no slot 'haed'; did you mean 'head'?"),
    (item(stats={"str": "1d4"}), "stats.str: this must come out the same each time"),
    (item(lid="closed"), "needs a `contents` collection"),
    (item(min_held=2, max_held=1), "is more than max_held"),
    (item(vessel={"liquid": "water"}), "has a liquid, but no capacity"),
    ({**item(), "shops": {"s": {"name": "S", "sells": "x"}}}, "a:x has no price"),
    (
        {"pools": {"p": {"entries": {"pool": "q"}}, "q": {"entries": {"pool": "p"}}}},
        "a:p <- a:q <- a:p",
    ),
    (currencies(p={"smaller": "gold", "rate": 1}), "expected a rate from just above 1"),
    (currencies(p={"smaller": "gold"}), 'rate: goes together with "smaller"'),
    (currencies(p={"smaller": "gold", "rate": 999999}), "worth more than the limit"),
    (currencies(p={"smaller": "q", "rate": 2}, q={"smaller": "p", "rate": 2}), "in a cycle"),
    (currencies(sovereign={"short": "s"}), "not be another currency's"),
    (currencies(**{name: {} for name in "cdefhijkl"}), "no more than 12 currencies"),
    (item(declared(p={"default": "q"}, q={"default": "p"})), "cycle: p -> q -> p"),
    (recipe(consumed=[]), "must come to between 1 and 100 items"),
    (recipe(success=[]), "success must make something"),
    (recipe(skill="brewng"), "did you mean 'brewing'?"),
    ({**recipe(skill="s"), "skills": {"s": {"name": "s"}}}, "is not a craft"),
    ({"skills": {"s": {"name": "s", "requires": "s"}}}, "in a cycle to itself"),
    ({"categories": {"c": {"name": "c", "parent": "c"}}}, "in a cycle"),
    (recipe(consumed=[{"item": "x", "condition": "ripeness > 2"}]), "ripeness"),
    ({"mobiles": {"m": {"name": "m", "immunities": {"poisond": None}}}}, "mean 'poisoned'?"),
    (
        room(programs={"enter": ["if true then", "x = = 1"]}),
        "programs.enter: line 2: unexpected symbol",
    ),
    ({"maps": {"m": {"rows": ["1 x"]}}}, "rows: row 1 has more than tile numbers and dots"),
    (dungeon(*[{"width": 500, "height": 500}] * 2), "250000 tiles in all"),
    (dungeon({"generator": "mase"}), "expected rooms, maze or cave"),
    (room(exits={"up": "far:1"}), "it needs the area far, which is not here"),
]
WARNINGS = [
    ({"shops": {"s": {"name": "S"}}}, "shop a:s: no room has it as its `shop`"),
    (room(exits={"nort": 1}), "did you mean 'north'?"),
    (room(exits={"look": 1}), "'go look' always takes the exit"),
    (room(description="{purple}x"), "is not a style"),
    (room(exits={"up": {"to": 1, "door": True}, "down": 1}), "the way back from a:1 has none"),
    ({"skills": {"s": {"name": "s", "verb": "look"}}}, "'look' is also a command"),
    (item(price="1 silver", offer="101 bronze"), "the offer is more than the price"),
    ({"skills": {"s": {"name": "s", "verb": "brew"}}}, "also the verb of brewing"),
    ({"socials": {"loo": {"alone": "x"}}}, "as 'loo' means look"),
    ({"mobiles": {"m": {"name": "m", "personality": "patrol"}}}, "at least two rooms"),
    ({"races": {"r": {"name": "r", "skills": {"skill": "bash", "point": "spel"}}}}, "'spell'?"),
    (
        creature({"signature": "s"}, {}, t={"name": "T", "moves": "m"}),
        "a:m is the signature of a:s",
    ),
    (creature({"signature": "s"}, {"moves": []}), "a:s cannot learn it"),
    (creature({"effects": [{"mana": 1}]}, {}), "'mana' does nothing to a creature"),
    (creature({"effects": [{"heal": 1, "weather": "rian"}]}, {}), "did you mean 'rain'?"),
    (creature({}, {"element": None}), "no egg is of its element and rarity"),
    (dungeon(), "there are none, so nobody can enter"),
    ({**dungeon({"map": "m"}), "maps": {"m": {"rows": ["1 1 1 . 1"]}}}, "are left out: 1"),
    (
        {
            **dungeon({"map": "m"}, {}),
            "maps": {"m": {"rows": ["3 4 1 2 3"], "legend": STAIRS + [{"tile": 4, "key": "k"}]}},
            "items": {"k": {"name": "a key"}},
        },
        "floor 1 has locks and several stairs down",
    ),
    (
        {
            **dungeon({}),
            "word_lists": {"w": {"words": ["red"]}},
            "items": {id: {"name": id, "disguise": {"noun": "cup", "looks": "w"}} for id in "xy"},
        },
        "it is 'a red cup' as a:x is",
    ),
    ({"themes": {"t": {"details": ["<way>"]}}}, "no words for <way>; did you mean 'ways'?"),
    ({"elements": {"e": {"name": "e"}}, **item(egg="e")}, "so it will not hatch"),
]


def workshop(recipes, sells=(), **more):
    """Ore lies on the floor. A shop sells what it is told to, and buys any ingot."""
    items = {name: {"name": name, "price": "10 bronze"} for name in ("ore", "coal", "dust", "gem")}
    items["iron"] = {"name": "iron", "type": "ingot", "price": "10 bronze"}
    items["steel"] = {"name": "steel", "extends": "iron"}
    rooms = {"1": {"name": "R", "spawns": [{"item": "ore"}], "shop": "s"}}
    return {
        "items": items,
        "rooms": rooms,
        "shops": {"s": {"name": "S", "sells": list(sells), "buys": "ingot"}},
        "recipes": {str(n): {"name": "R", **each} for n, each in enumerate(recipes, 1)},
        **more,
    }


def turn(consumed, success, **more):
    return {"consumed": consumed, "success": success, **more}


INGOT = {"type": "ingot"}
SMELT = turn("ore", "steel")
RECIPE_FINDINGS = [
    (workshop([SMELT, turn(["steel", "ore"], "gem")]), []),
    (
        workshop([SMELT, turn("ore", "gem")]),
        ["a:2: consumed: the same ingredients can also match a:1"],
    ),
    (workshop([SMELT, turn("ore", "gem", skill="brewing")]), []),
    (
        workshop([SMELT, turn([INGOT, "ore"], "gem"), turn(["ore", "iron"], "dust")]),
        ["a:2: consumed: the same"],
    ),
    (
        workshop([SMELT, turn([INGOT, INGOT, "ore"], "gem"), turn(["ore", "ore", "iron"], "dust")]),
        [],
    ),
    (workshop([turn("coal", "gem")]), ["nothing in the world yields a:coal"]),
    (workshop([turn("coal", "gem"), turn("gem", "coal")]), ["yields a:coal", "yields a:gem"]),
    (workshop([turn("dust", "gem"), turn("ore", "gem", failure="dust", effectiveness=20)]), []),
    (
        workshop([turn("ore", "gem", stations=[INGOT])]),
        ["stations: nothing in the world yields any ingot"],
    ),
    (workshop([turn("ore", "gem", skill="brewing", effectiveness=133)]), []),
    (
        workshop([turn("ore", "gem", skill="brewing", effectiveness=999)]),
        ["no character can reach 999"],
    ),
    (
        workshop([turn("ore", "gem", skill="s")], skills={"s": {"name": "s", "verb": "zzz"}}),
        ["no character can learn a:s"],
    ),
    (
        workshop([turn("coal", "dust"), turn("dust", "iron")], ["coal"]),
        ["a:2: success: makes money from nothing"],
    ),
    (workshop([turn("coal", "iron", cost="5 silver")], ["coal"]), []),
]


class Check(h.Case):
    def test_the_stock_world_has_nothing_wrong(self):
        report = json.loads(mudkiln("check", "--json").stdout)
        self.assertEqual((report["errors"], report["warnings"]), ([], []))
        self.assertGreaterEqual(report["counts"]["rooms"], 20)

    def test_a_named_file_is_counted_alone(self):
        counts = json.loads(mudkiln("check", "--json", GLADE).stdout)["counts"]
        wanted = {"areas": 1, "rooms": 2, "items": 5, "mobiles": 1, "recipes": 1}
        self.assertEqual({kind: counts[kind] for kind in wanted}, wanted)

    def test_a_named_file_stands_in_for_its_area_and_sees_the_others(self):
        changed = h.WORLDS / "yard_changed" / "zone.json"
        result = mudkiln("check", "--areas", h.WORLDS / "yard", changed)
        self.assertEqual(result.returncode, 0, result.stdout)
        self.assertIn("rooms 1,", result.stdout)

    def test_each_finding_names_its_place_and_cause(self):
        for status, severity, cases in ((1, "error", ERRORS), (0, "warning", WARNINGS)):
            for area, cause in cases:
                path = self.write_area(area)
                result = mudkiln("check", "--areas", path.parent)
                first = result.stdout.split("\n")[0]
                self.assertIn(cause, first)
                self.assertTrue(first.startswith(f"{severity}: {path}: "), first)
                self.assertEqual(result.returncode, status, first)

    def test_recipes_that_clash_starve_daunt_or_print_money(self):
        for area, causes in RECIPE_FINDINGS:
            result = mudkiln("check", "--areas", self.write_area(area).parent)
            warnings = result.stdout.split("\n")[:-2]
            self.assertEqual((result.returncode, len(warnings)), (0, len(causes)), result.stdout)
            for warning, cause in zip(warnings, causes):
                self.assertIn(cause, warning)

    def test_findings_as_json(self):
        path = self.write_area(room(exits={"up": "nowhere"}))
        finding = {"file": str(path), "definition": "room a:1", "field": "exits.up.to"}
        finding["cause"] = "there is no room 'nowhere'"
        self.assertEqual(json.loads(mudkiln("check", "--json", path).stdout)["errors"], [finding])
        self.write_area(b'{\n "a" }')
        [finding] = json.loads(mudkiln("check", "--json", path).stdout)["errors"]
        self.assertEqual((finding["line"], finding["column"]), (2, 6))

    def test_files_that_cannot_be_read(self):
        huge = self.folder / "huge.json"
        with huge.open("wb") as file:
            file.truncate(257 << 20)
        for path, cause in (
            (self.folder / "absent.json", "No such file"),
            (self.folder, "is not a file"),
            (huge, "larger than the limit"),
        ):
            result = mudkiln("check", path)
            self.assertEqual(result.returncode, 1)
            self.assertIn(cause, result.stdout)


class Calls(h.Case):
    def test_every_subcommand_has_help(self):
        names = "serve check replay account export import dungeon backup restore codex reference"
        for name in (*names.split(), "schema", "api"):
            self.assertIn(name, mudkiln("--help").stdout)
            result = mudkiln(name, "--help")
            self.assertEqual(result.returncode, 0)
            self.assertIn(f"usage: mudkiln {name}", result.stdout)

    def test_a_wrong_call_is_status_2(self):
        for arguments, cause in [
            ([], "a subcommand is needed"),
            (["chek"], "did you mean 'check'?"),
            (["check", "--jsno"], "unknown option '--jsno'"),
            (["check", "--json", "-xy"], "unknown option '-x'"),
            (["check", "--db", "x"], "check does not take --db"),
            (["serve", "--db"], "--db needs a value"),
            (["serve", "now"], "unexpected 'now'"),
            (["serve", "--set", "durabilty=power"], "did you mean 'durability'?"),
            (["serve", "--set", "durability=some"], "expected process or power"),
            (["serve", "--set", "max_connections"], "expected KEY=VALUE"),
            (["replay"], "a transcript is needed"),
            (["replay", "--seed", "x", "file"], "--seed takes a whole number"),
            (["account", "add", "Ana"], "--db is needed"),
            (["account", "add", "Ana", "--role", "god"], "--role takes"),
        ]:
            result = mudkiln(*arguments)
            self.assertEqual(result.returncode, 2, arguments)
            self.assertIn(cause, result.stderr)

    def test_the_page_of_the_api_is_up_to_date(self):
        page = (h.ROOT / "docs" / "api.md").read_text()
        self.assertEqual(mudkiln("api").stdout, page, "run `mudkiln api` into it")

    def test_the_stubs_are_lua_and_have_the_types(self):
        stubs = mudkiln("api", "--stubs").stdout
        self.assertIn(
            "---@param question string\n---@param seconds? number\n---@return string?\n"
            "function Entity:ask(question, seconds) end\n",
            stubs,
        )
        self.assertIn("---@field class string? # ", stubs)
        area = {"rooms": {"1": {"name": "R"}}, "libraries": {"stubs": {"code": stubs}}}
        self.assertEqual(mudkiln("check", "--areas", self.write_area(area).parent).returncode, 0)

    def test_the_reference_page_is_up_to_date(self):
        page = (h.ROOT / "docs" / "reference.md").read_text()
        self.assertEqual(mudkiln("reference").stdout, page, "run `mudkiln reference` into it")


class Serve(h.Case):
    def test_a_settings_file_as_people_write_it(self):
        config = self.folder / "mudkiln.ini"
        config.write_bytes(
            b"\xef\xbb\xbf# Ours\r\n[server]\r\nmax_connections = 5\r\n"
            b'  Start_Room = "yard:loft"  # upstairs\r\nlisten = 127.0.0.1:1\r\n'
        )
        server = self.server(max_connections=1)
        server.arguments += ["--config", config]
        self.assertIn("The Loft", server.start().login("Ana").arrival)
        self.assertIn("full", server.connect().rest())
        self.assertEqual(server.log.count("listening"), 1)
        self.assertIn("for tests only", server.log)

    def test_mistakes_in_a_settings_file(self):
        config = self.folder / "mudkiln.ini"
        for text, cause in [
            ("\nmax_connections = many", "line 2: max_connections: expected a whole number"),
            ("db = a\nDB = b", "line 2: db is set twice"),
            ("durability", "line 1: expected KEY = VALUE"),
        ]:
            config.write_text(text)
            result = mudkiln(*self.server().arguments, "--config", config)
            self.assertEqual(result.returncode, 1)
            self.assertIn(cause, result.stderr)

    def test_an_absent_start_room_falls_back_to_the_first(self):
        server = self.server(start_room="yard:moon").start()
        self.assertIn("The Hub", server.login("Ana").arrival)
        self.assertIn("there is no room 'yard:moon'", server.log)

    def test_it_does_not_start_without_a_world_or_a_port(self):
        area = self.write_area(room(exits={"up": 9}))
        result = mudkiln(*self.server(area.parent).arguments)
        self.assertEqual(result.returncode, 1)
        self.assertIn("there is no room '9'", result.stderr)

        taken = f"127.0.0.1:{self.server().start().port}"
        result = mudkiln("serve", "--db", self.folder / "other.db", "--listen", taken)
        self.assertEqual(result.returncode, 1)
        self.assertIn(f"cannot listen on {taken}: Address already in use", result.stderr)


class Replay(h.Case):
    def replay(self, text):
        path = self.folder / "play.txt"
        path.write_bytes(text.encode())
        return mudkiln("replay", "--areas", GLADE.parent, path)

    def test_a_transcript_as_windows_saves_it(self):
        result = self.replay("\ufeffAna> look \r\n\t< The Clearing\r\n\r\n")
        self.assertEqual(result.returncode, 0, result.stderr)

    def test_it_fails_at_the_first_mismatch(self):
        for text, cause in [
            ("Ana> look\n< The Hut\n< Nor this", 'play.txt:2: Ana was not shown "The Hut"'),
            ("Ana> look\n! Clearing", 'play.txt:2: Ana was shown "Clearing"'),
            ("Ana> look\n< Exits\n< Clearing", "after what was last found"),
            ("Ana> look\nAna> score\n< Clearing", "was not shown"),
            ("Ana> look", "expects nothing"),
            ("# A remark.\rAna> look\r< The Hut", 'play.txt:3: Ana was not shown "The Hut"'),
            ("Ana> look\0\n< Clearing", "NUL"),
            ("wiat 1m", "did you mean 'wait'?"),
            ("wait 10", "wait takes a time"),
        ]:
            result = self.replay(text)
            self.assertEqual(result.returncode, 1)
            self.assertIn(cause, result.stderr)


class Layers(h.Case):
    def test_the_layer_check_finds_what_it_should(self):
        sys.path.insert(0, str(h.ROOT / "tests" / "lint"))
        import layers

        for name, text in {
            "src/net/a.c": '#include "base/x.h"\n#include "world/x.h"\n#include <sqlite3.h>',
            "src/rules/b.c": '#include "base/x.h"\n#include "world/own.h"\n#include "../x.h"',
            "src/world/own.h": '#include "features/feature.h"\n#include "features/ferry/x.h"',
            "src/features/features.c": "    X(kernel)\n    X(ferry)\n    X(tolls)",
            "src/features/ferry/x.h": '#include "features/tolls/x.h"',
            "src/features/tolls/x.h": '#include "features/ferry/x.h"',
            **{f"src/commands/{number}.c": "int toll;" for number in range(9)},
        }.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_text(text)
        *faults, mentions = layers.faults(self.folder)
        self.assertIn("tolls is named in 9 other files", mentions)
        self.assertEqual(
            faults,
            [
                "src/features/ferry/x.h:1: tolls comes after ferry in features.c",
                "src/net/a.c:2: net may not include world",
                "src/net/a.c:3: net may not use sqlite3.h",
                "src/rules/b.c:2: world/own.h is private to world",
                "src/rules/b.c:3: an include may not climb out of its folder",
                "src/world/own.h:2: world may not include features",
            ],
        )
