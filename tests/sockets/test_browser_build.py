"""The builders' page. Ana uses it; Bo, who owns the game, is in telnet and sees what is stored."""

import json
import re
from contextlib import suppress
from urllib.parse import urlencode

import browser
import harness as h
from browser import ENTER, LEFT, RIGHT, TAB, UP, Redrawn, eventually
from test_browser_language import write_catalogue

BACKSPACE, SHIFT, CONTROL = "\ue003", "\ue008", "\ue009"
PAGE_DOWN, END, DOWN = "\ue00f", "\ue010", "\ue015"
WIDE = (1500, 900, False)
PANE = "document.getElementById('game').contentDocument"
CHOSEN = "#rooms [aria-selected=true]"
MARKUP = "<img src=x onerror=alert(1)><script>alert(2)</script>&amp;"

# Counts the requests that are unanswered, and the redrawing that is about to begin.
WATCH = """const frame = document.getElementById('game');
    const pending = window.pending = new Set();
    const [set, clear] = [window.setTimeout.bind(window), window.clearTimeout.bind(window)];
    frame.contentWindow.addEventListener('builder', ({detail: {data}}) =>
        data && data.id && pending.add(`request ${data.id}`));
    frame.addEventListener('game', ({detail: {name, data}}) =>
        name === 'state' ? pending.clear() : data && pending.delete(`request ${data.id}`));
    window.setTimeout = (work, pause = 0) => {
        const timer = set(() => (pending.delete(timer), work()), pause);
        pause < 100 && pending.add(timer);
        return timer;
    };
    window.clearTimeout = timer => (pending.delete(timer), clear(timer));"""
QUIET = """new Promise(function look(done) {
    requestAnimationFrame(() => window.pending.size ? look(done) : done());
})"""
DROP = """const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([arguments[1]], arguments[0]));
    const event = new Event('drop', {bubbles: true, cancelable: true});
    document.getElementById('painter').dispatchEvent(Object.assign(event, {dataTransfer}));"""
PICTURE = "document.getElementById('layout').toDataURL()"

# How far an element's middle is from that of the part of the page that scrolls it.
OFF_CENTRE = """(() => {
    const view = each.closest('.canvas');
    const [box, outer] = [each, view].map(part => part.getBoundingClientRect());
    return Math.hypot(box.x + box.width / 2 - outer.x - view.clientWidth / 2,
                      box.y + box.height / 2 - outer.y - view.clientHeight / 2);
})()"""
# Whether an element is all within that part.
IN_VIEW = """(() => {
    const [box, outer] = [each, each.closest('.canvas')].map(part => part.getBoundingClientRect());
    return box.left >= outer.left && box.right <= outer.right
        && box.top >= outer.top && box.bottom <= outer.bottom;
})()"""
OVERLAPS_A_ROOM = """Array.from(document.querySelectorAll('#rooms .room rect')).some(rect => {
    const [one, other] = [each, rect].map(part => part.getBoundingClientRect());
    return one.left < other.right && other.left < one.right
        && one.top < other.bottom && other.top < one.bottom;
})"""


def field(path):
    return f'#form [aria-label="{path}"]'


def room(id):
    return f'#rooms [data-key="studio:{id}"]'


def tiled_map(*objects):
    """Three tiles by two: stairs, floor and water, over floor and two walls."""
    size = {"width": 3, "height": 2}
    tiles = [{"id": 1, "type": "up"}, {"id": 2, "type": "water"}]
    layers = [
        {"type": "tilelayer", "name": "floor", **size, "data": [2, 1, 3, 1, 0, 0]},
        {"type": "objectgroup", "objects": [{"id": n, **o} for n, o in enumerate(objects, 1)]},
    ]
    header = {"version": "1.10", "orientation": "orthogonal", "tilewidth": 16, "tileheight": 16}
    return json.dumps(header | {"layers": layers, "tilesets": [{"firstgid": 1, "tiles": tiles}]})


def drawing_of(source):
    """A letter for what each tile is, whichever numbers the legend gives them."""
    legend = {str(each["tile"]): each.get("is", "floor") for each in source.get("legend", [])}
    signs = {"wall": "#", "floor": ".", "water": "~", "up": "<", "door": "+", "maze": "m"}
    meanings = {".": "wall"} | legend
    return ["".join(signs[meanings.get(n, "floor")] for n in row.split()) for row in source["rows"]]


class Editor:
    """A browser that shows the page. It acts only once the page has finished with the last act."""

    def __init__(self, page):
        self.page = page

    def __getattr__(self, name):
        return getattr(self.page, name)

    def until(self, expression):
        return eventually(lambda: self.evaluate(expression), lambda: expression)

    def pane_shows(self, wanted):
        text = f"{PANE}.getElementById('scrollback')?.innerText || ''"
        eventually(lambda: wanted in self.evaluate(text), lambda: (wanted, self.evaluate(text)))

    def log_in(self):
        self.pane_shows("What is your name?")
        self.run(WATCH)
        self.run(f"{PANE}.getElementById('line').focus()")
        self.page.press(f"connect Ana {h.PASSWORD}{ENTER}")
        self.pane_shows("Exits:")

    def quiet(self):
        self.evaluate(QUIET)

    def press(self, keys, holding=""):
        """As `Browser.press`, perhaps with Shift or Control down."""
        strokes = [{"type": type, "value": key} for key in keys for type in ("keyDown", "keyUp")]
        for key in holding:
            strokes = [{"type": "keyDown", "value": key}, *strokes, {"type": "keyUp", "value": key}]
        self.quiet()
        self.call("PerformActions", actions=[{"type": "key", "id": "keys", "actions": strokes}])

    def tab_to(self, selector, holding=""):
        for _ in range(60):
            if self.run("return document.activeElement.matches(arguments[0])", selector):
                return
            self.press(TAB, holding)
        raise AssertionError(f"Tab does not reach {selector}")

    def hit(self, selector):
        """Clicks the first element that matches, once there is one."""

        def attempt():
            self.quiet()
            with suppress(Redrawn):
                for found in self.call("FindElements", using="css selector", value=selector):
                    self.call("ElementClick", id=next(iter(found.values())))
                    return True

        eventually(attempt, lambda: selector)

    def click(self, id, words):
        self.quiet()
        self.page.click(id, words)

    def choose(self, select, value):
        self.hit(f'{select} option[value="{value}"]')

    def fill(self, selector, keys):
        """Types over all that is there."""
        self.hit(selector)
        self.press("a", CONTROL)
        self.press(keys)

    def answer(self, words):
        self.until("document.getElementById('question').open")
        self.press(words + ENTER)

    def point(self, selector, across=0.5, down=0.5):
        """A place on the screen, by its fractions of an element's width and height."""
        self.quiet()
        boxes = "each.getBoundingClientRect().toJSON()"
        [box] = eventually(lambda: self.each(selector, boxes), lambda: selector)
        x, y = box["x"] + across * box["width"], box["y"] + down * box["height"]
        return {"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0}

    def drag(self, first, *rest):
        """With one point, it is a click."""
        down, up = ({"type": type, "button": 0} for type in ("pointerDown", "pointerUp"))
        mouse = {"type": "pointer", "id": "mouse", "actions": [first, down, *rest, up]}
        self.call("PerformActions", actions=[mouse])

    def paint(self, *cells):
        self.quiet()
        width, height = map(int, self.each("#floor-width, #floor-height", "each.value"))
        self.drag(*(self.point("#tiles", (x + 0.5) / width, (y + 0.5) / height) for x, y in cells))

    def shows(self, kind, key):
        self.expect("#heading h2", [f"{kind.replace('_', ' ')} {key}"])
        self.quiet()

    def go(self, kind, key, view="catalogue", area="studio"):
        """Follows a link to a definition."""
        address = urlencode({"area": area, "view": view, "kind": kind, "key": key})
        self.run("location.hash = arguments[0]", address)
        self.shows(kind, key)

    def holds(self, path, value):
        self.expect(field(path), [value], "each.value")


class Case(browser.Case):
    def begin(self, role="builder", areas=h.WORLDS / "studio", start_room="studio:hall"):
        self.serve(areas, start_room=start_room)
        self.bo = self.game.owner("Bo")
        self.bo.send(h.supports("Mudkiln.Build"))
        self.game.login("Ana")
        self.command(f"role ana {role}")
        page = Editor(self.visit(f"{self.url}build/", WIDE))
        self.addCleanup(page.run, "localStorage.clear()")
        page.log_in()
        if role != "player":
            page.until("document.querySelector('#heading h2') !== null")
        return page

    def command(self, *lines):
        """Gives all that Bo reads in answer."""
        self.request("who")  # passes over what he was told before
        for line in lines:
            self.bo.send(line)
        self.bo.send(h.gmcp("Mudkiln.Build", {"id": 1, "do": "who"}))
        text = h.text_of(self.bo.raw_until(b"Mudkiln.Build ").rpartition(h.IAC)[0])
        self.bo.raw_until(h.IAC + h.SE)
        return text

    def request(self, name, **data):
        self.bo.send(h.gmcp("Mudkiln.Build", {"id": 1, "do": name, "area": "studio", **data}))
        self.bo.raw_until(b"Mudkiln.Build ")
        return json.loads(self.bo.raw_until(h.IAC + h.SE)[:-2])

    def source(self, kind, id):
        return self.request("get", kind=kind, key=id if ":" in id else f"studio:{id}")["source"]

    def becomes(self, look, wanted):
        eventually(lambda: look() == wanted, lambda: (wanted, look()))

    def stored(self, kind, id, **fields):
        """Waits until the game has those values. None is for a field without one."""
        self.becomes(lambda: {name: self.source(kind, id).get(name) for name in fields}, fields)

    def exits(self, id):
        rooms = {each["key"]: each["exits"] for each in self.request("rooms")["rooms"]}
        return {
            way: " ".join(filter(None, [exit["key"].removeprefix("studio:"), exit.get("door")]))
            for way, exit in rooms[f"studio:{id}"].items()
        }

    def edits(self):
        return self.request("history").get("edits", [])


class Map(Case):
    def dug(self, page, id, way):
        """The id of the new room, once the page has opened it."""
        new = eventually(lambda: self.exits(id).get(way), lambda: page.text("status"))
        page.shows("room", f"studio:{new}")
        page.expect(CHOSEN, [f"studio:{new}"], "each.dataset.key")
        return new

    def test_a_player_is_turned_away(self):
        page = self.begin("player")
        page.wait_for("not a builder's", "welcome")
        self.assertEqual(set(page.each(".building", "each.clientHeight")), {0})
        self.assertEqual(page.each("#rooms .room, #area option, #form *"), [])

    def test_with_the_mouse(self):
        page = self.begin()
        page.drag(page.point(room("shop")))
        page.shows("room", "studio:shop")
        page.drag(page.point("#rooms [data-way=south]"))
        new = self.dug(page, "shop", "south")
        page.drag(page.point(room(new)), page.point(room("hall")), page.point(room("pit")))
        self.becomes(lambda: self.exits(new), {"north": "shop", "west": "pit"})
        page.choose('[aria-label="The door west"]', "locked")
        page.answer("brass_key")
        self.becomes(lambda: self.exits("pit"), {"north": "hall", "east": f"{new} locked"})
        page.expect("#rooms .door.locked", ["", ""])
        page.choose('[aria-label="The door west"]', "")
        self.becomes(lambda: self.exits("pit"), {"north": "hall", "east": new})
        page.click("ways", "Remove the way north")
        self.becomes(lambda: self.exits("shop"), {"west": "hall"})

        page.fill("#map-search", "a rat")
        page.expect("#rooms .found", ["studio:pit"], "each.dataset.key")
        page.press(ENTER)
        page.shows("room", "studio:pit")
        page.expect("#rooms .people", ["Ana, Bo"], "each.textContent.split(', ').sort().join(', ')")
        page.click("heading", "Go there")
        page.pane_shows("The Pit")
        eventually(lambda: sorted(page.each("#rooms .people")) == ["Ana", "Bo"])
        heights = dict(page.each("#rooms .people", "[each.textContent, each.getBBox().y]"))
        self.assertGreater(heights["Ana"], heights["Bo"])

    def test_no_room_hides_where_an_exit_leads(self):
        page = self.begin()
        self.command("goto pit", "redit", "east vestry:nave", "west vestry:nave", "done")
        page.expect("#rooms .labels text", ["vestry:nave"] * 2)
        self.command("goto shop", "dig south", "redit", "west vestry:nave", "done")
        eventually(lambda: len(page.each("#rooms .labels text")) == 3)
        labels = dict(page.each("#rooms .labels text", f"[each.textContent, {OVERLAPS_A_ROOM}]"))
        names = ["vestry:nave", "vestry:nave →", "← vestry:nave"]
        self.assertEqual(labels, dict.fromkeys(names, False))

    def test_the_open_room_is_in_the_middle_after_a_resize(self):
        page = self.begin()
        page.go("room", "studio:shop", "map")
        for shape in ((1300, 800, False), (1300, 600, False), browser.PHONE, WIDE):
            page.reshape(*shape)
            page.expect(f"{CHOSEN} rect", [True], f"{OFF_CENTRE} < 3")

    def test_by_keyboard_alone(self):
        page = self.begin()
        page.tab_to("#rooms", SHIFT)
        page.press(RIGHT)
        page.shows("room", "studio:shop")
        page.press(DOWN, SHIFT)
        new = self.dug(page, "shop", "south")
        page.press(LEFT, SHIFT)
        self.becomes(lambda: self.exits(new), {"north": "shop", "west": "pit"})
        page.press(ENTER)
        page.press("a", CONTROL)
        page.press("The Scullery" + TAB)
        self.stored("room", new, name="The Scullery")

        page.tab_to('[aria-label="The door west"]', SHIFT)
        for door in ("open", "closed"):
            page.press(DOWN)
            self.becomes(lambda: self.exits("pit")["east"], f"{new} {door}")
        page.tab_to("#rooms", SHIFT)
        page.press(PAGE_DOWN, SHIFT)
        below = self.dug(page, new, "down")
        page.expect("#rooms .room", [f"studio:{below}"], "each.dataset.key")
        page.tab_to("#map-search", SHIFT)
        page.press("scull" + ENTER)
        page.shows("room", f"studio:{new}")
        page.tab_to('[data-key="Go there"]')
        page.press(ENTER)
        page.pane_shows("The Scullery")


class Forms(Case):
    def test_every_kind_has_a_form_and_opening_it_changes_nothing(self):
        areas = self.stock()
        translation = {"language": "es", "original": "A", "text": "Una"}
        self.write_area({"translations": {"1": translation}})
        page = self.begin("admin", areas, "kilnford:green")
        files = [json.loads(path.read_text()) for path in sorted(areas.glob("*.json"))]
        files += [json.loads(path.read_text()) for path in sorted(self.still_data.glob("*.json"))]
        for kind in self.request("tables")["kinds"]:
            members = [
                (len(json.dumps(source)), f"{file['area']}:{id}" if "area" in file else id)
                for file in files
                for id, source in file.get(kind["plural"], {}).items()
            ]
            if kind["name"] == "area":
                members = [(0, "kilnford")]
            self.assertTrue(members, f"the stock world has no {kind['name']}")
            _, key = max(members)
            page.go(kind["name"], key, area="kilnford")
            source = self.request("get", kind=kind["name"], key=key)["source"]
            drawn = page.each("#form > [data-path]", "each.dataset.path")
            self.assertEqual(set(source) - set(drawn), set(), (kind["name"], key))
            page.each("#form :is(input, select, textarea)", "(each.focus(), each.blur())")
            self.assertEqual(page.each("#form :is(.draft, .finding)"), [], (kind["name"], key))
        page.quiet()
        self.assertEqual(self.edits(), [])

    def test_what_is_inherited_shows_its_source_and_emptying_brings_it_back(self):
        page = self.begin()
        page.click("views", "Everything")
        page.fill("#filter", "fine")
        page.expect("#entries button", ["studio:fine_bar"], "each.dataset.key")
        page.click("entries", "a fine bar")
        page.expect(field("weight"), [["", "7"]], "[each.value, each.placeholder]")
        page.expect("[data-path=weight] small.inherited", ["from studio:bar"])
        page.fill(field("weight"), "9" + TAB)
        self.stored("item", "fine_bar", weight=9)
        page.expect("[data-path=weight] small.inherited", ["over studio:bar"])
        page.fill(field("weight"), BACKSPACE + TAB)
        self.stored("item", "fine_bar", weight=None)
        page.expect(field("weight"), [["", "7"]], "[each.value, each.placeholder]")
        page.expect("[data-path=weight] small.inherited", ["from studio:bar"])

    def test_what_is_typed_back_to_the_saved_value_is_no_draft(self):
        page = self.begin()
        page.fill(field("description"), "A full hall.")
        page.wait_for("A full hall.", "preview")
        page.fill(field("description"), "A bare hall.")
        page.wait_for("A bare hall.", "preview")
        self.assertEqual(page.each("#form .draft"), [])
        page.fill(field("shop"), "store")
        page.fill(field("shop"), BACKSPACE + TAB)
        self.assertEqual(page.each("#form .draft"), [])
        page.go("item", "studio:bar")
        page.fill(field("weight"), "heavy" + TAB)
        page.until("document.querySelector('#form .finding') !== null")
        page.fill(field("weight"), "7")
        self.assertEqual(page.each("#form :is(.draft, .finding)"), [])
        page.go("room", "studio:pit")
        self.assertEqual(page.each("#drafts *"), [])
        self.assertEqual(self.edits(), [])

    def test_a_shop_is_warned_of_until_a_room_has_it(self):
        page = self.begin()
        self.assertIn("no room has it", self.command("sedit create stall", "done", "check"))
        page.fill(field("shop"), "stall" + TAB)
        self.stored("room", "hall", shop="stall")
        self.assertNotIn("no room has it", self.command("check"))

    def test_a_mistake_is_shown_at_its_field_as_it_is_typed(self):
        page = self.begin()
        page.go("item", "studio:bar")
        page.fill(field("price"), "3 turnips")
        page.expect("#form .finding.error", ["price"], "each.closest('[data-path]').dataset.path")
        self.assertEqual(page.each(":focus", "each.value"), ["3 turnips"])
        page.press(TAB)
        page.wait_for("Nothing is changed", "status")
        page.holds("price", "3 turnips")
        self.assertEqual(self.edits(), [])
        page.fill(field("price"), "3 silver")
        page.expect("#form .finding", [])
        page.press(ENTER)
        self.stored("item", "bar", price="3 silver")

    def test_a_picker_offers_what_fits_and_its_arrow_opens_or_makes_it(self):
        page = self.begin()
        page.go("item", "studio:fine_bar")
        offered = "Array.from(each.list.options, option => option.value)"
        page.fill(field("extends"), "moons")
        page.expect(field("extends"), [["moonstone"]], offered)
        page.press("tone" + TAB)
        self.stored("item", "fine_bar", extends="moonstone")
        page.hit('[data-path=extends] [aria-label^="Open this"]')
        page.shows("item", "studio:moonstone")
        page.click("users", "item fine_bar")
        page.shows("item", "studio:fine_bar")
        page.fill(field("extends"), "ingot")
        page.hit('[data-path=extends] [aria-label^="Open this"]')
        page.shows("item", "studio:ingot")
        self.stored("item", "fine_bar", extends="ingot")

    def test_the_preview_follows_the_typing(self):
        page = self.begin()
        page.wait_for("A bare hall.", "preview")
        self.assertRegex(page.text("preview"), r"(?s)The Hall.*Exits: east south")
        page.fill(field("description"), "A {red}red{/} carpet.")
        page.wait_for("A red carpet.", "preview")
        self.assertEqual(page.each("#preview .sgr31"), ["red"])
        self.assertEqual(self.edits(), [])

    def test_code_is_highlighted_completed_and_traced(self):
        page = self.begin()
        page.go("mobile", "studio:rat")
        page.hit("#form .CodeMirror-line")
        page.press(END + ENTER + "self:sa")
        page.expect(".CodeMirror-hint > code", ["say(text: string|table)"])
        page.press(ENTER)
        page.press("'Squeak.'")
        page.expect(
            "#form .finding.error",
            [True],
            "each.closest('[data-path]').dataset.path.startsWith('programs.speech')",
        )
        page.press(")")
        page.expect("#form .cm-string", ["'Squeak.'"])
        page.press("s", CONTROL)
        eventually(lambda: "self:say('Squeak.')" in json.dumps(self.source("mobile", "rat")))
        page.click("heading", "Trace")
        page.pane_shows("You are tracing")
        self.assertIn("Squeak.", self.command("goto pit", "say hello"))
        page.pane_shows("speech")

    def test_outside_her_areas_a_builder_reads_and_cannot_change(self):
        page = self.begin()
        page.choose("#area", "vestry")
        page.wait_for("not yours to change", "heading")
        page.go("room", "vestry:nave", "map", "vestry")
        page.holds("name", "The Nave")
        self.assertEqual(page.each("#form :is(input, select, textarea):enabled"), [])
        self.assertEqual(page.each("#rooms [data-way], #ways select"), [])
        self.assertEqual({"Rename", "Delete"} & set(page.each("#heading button")), set())
        page.drag(page.point(field("name")))
        page.press("x" + ENTER)
        page.holds("name", "The Nave")
        page.drag(page.point('#rooms [data-key="vestry:nave"]'))
        page.press(UP, SHIFT)
        page.expect("#status", ["bad"], "each.className")
        page.go("mobile", "vestry:verger", area="vestry")
        page.drag(page.point("#form .CodeMirror-line"))
        page.press("x" + TAB)
        self.assertEqual(page.each("#form .CodeMirror-line"), ["self:say('Hush.')"])
        page.go("map", "vestry:crypt", "painter", "vestry")
        page.paint((1, 0), (2, 0))
        page.quiet()
        self.assertEqual(page.each("#form .draft"), [])
        self.assertEqual(self.edits(), [])


class Views(Case):
    def test_the_graph_runs_from_sources_to_goods_with_rates_and_findings(self):
        page = self.begin()
        page.click("views", "Recipes")
        page.expect(
            '#chains .flagged[data-key^="recipe"]', ["recipe studio:ring"], "each.dataset.key"
        )
        page.wait_for("moonstone", "graph-status")
        [rate] = [r for r in self.request("economy")["rates"] if r["source"] == "studio:bar"]
        [shown] = page.each('[data-key="recipe studio:bar"] .rate')
        self.assertGreater(rate["money"], 0)
        self.assertIn(str(rate["money"]), shown.replace(",", ""))
        chain = ["item seam", "item ore", "recipe bar", "item bar", "recipe ring", "item ring"]
        lefts = dict(page.each("#chains .node", "[each.dataset.key, each.offsetLeft]"))
        places = [lefts[each.replace(" ", " studio:")] for each in chain]
        self.assertEqual(places, sorted(set(places)))
        page.choose("#product", "item studio:bar")
        page.expect("#chains .recipe", ["recipe studio:bar"], "each.dataset.key")
        page.hit("#chains .recipe")
        page.shows("recipe", "studio:bar")

    def test_the_graph_moves_to_what_is_open_and_with_a_drag(self):
        page = self.begin()
        for kind, id in (("item", "ring"), ("item", "seam")):
            page.go(kind, f"studio:{id}", "graph")
            wanted = [[f"{kind} studio:{id}", True]]
            page.expect("#chains [aria-current=true]", wanted, f"[each.dataset.key, {IN_VIEW}]")
        self.assertEqual(page.each("#chains", "each.scrollLeft"), [0])
        start = page.point("#chains svg", 0.3, 0.03)
        page.drag(start, start | {"x": start["x"] - 100})
        page.expect("#chains", [100], "each.scrollLeft")
        page.shows("item", "studio:seam")

    def test_history_shows_differences_and_undoes_and_reverts(self):
        page = self.begin()
        for name in ("The Lobby", "The Foyer"):
            page.fill(field("name"), name + ENTER)
            self.stored("room", "hall", name=name)
        page.click("views", "History")
        page.expect("#edits > li", [True, True], "each.textContent.includes('Ana')")
        differences = ["name: The Foyer (was: The Lobby)", "name: The Lobby (was: The Hall)"]
        self.assertEqual(page.each("#edits .difference"), differences)
        first = self.edits()[-1]["number"]
        for id, button, name in (
            ("undo", "Undo", "The Lobby"),
            ("redo", "Redo", "The Foyer"),
            ("edits", f"Revert to before edit {first},", "The Hall"),
            ("edits", f"Revert to after edit {first},", "The Lobby"),
        ):
            page.click(id, button)
            self.stored("room", "hall", name=name)
            page.holds("name", name)

    def tour(self, page):
        """Opens each view in turn, with something in it, and yields its id."""
        page.go("room", "studio:pit", "map")
        yield "map"
        page.go("item", "studio:ore")
        page.click("check", "Check")
        page.wait_for("The check has found", "status")
        yield "catalogue"
        page.go("recipe", "studio:bar", "graph")
        page.until("document.querySelector('#chains .flagged') !== null")
        yield "graph"
        page.go("map", "studio:cellar", "painter")
        yield "painter"
        page.go("mobile", "studio:rat", "history")
        yield "history"

    def test_axe_finds_nothing_wrong_and_nothing_is_fetched_from_elsewhere(self):
        page = self.begin()
        self.command("edit item ring", "name a gold ring", "done")
        found = {view: page.violations() for view in self.tour(page)}
        page.fill(field("extends"), "nobody")
        page.until("document.querySelector('#form .finding') !== null")
        found["a mistake"] = page.violations()
        page.click("heading", "Copy")
        found["a question"] = page.violations()
        self.assertEqual({view: each for view, each in found.items() if each}, {})

        fetched = "performance.getEntriesByType('resource').map(each => each.name)"
        names = page.evaluate(f"[...{fetched}, ...{PANE}.defaultView.{fetched}]")
        self.assertIn("codemirror.js", " ".join(names))
        self.assertEqual([name for name in names if not name.startswith(self.url)], [])

    def test_markup_stays_text(self):
        studio = (h.WORLDS / "studio" / "studio.json").read_text()
        marked = re.sub(r'("(name|description)": "|-- )', rf"\1{MARKUP}", studio)
        self.write_area(marked.encode())
        page = self.begin(areas=self.folder / "areas")
        self.command("edit mobile rat", f"description {MARKUP}", "done")
        strays = "img, body script"
        self.assertIn(MARKUP, page.text("area"))
        for view in self.tour(page):
            if view != "painter":
                self.assertIn(MARKUP, page.each(f"#{view}")[0], view)
                self.assertIn(MARKUP, page.each("#preview")[0], view)
            self.assertEqual(page.each(strays), [], view)
        self.assertIn(MARKUP, page.each("#edits h2")[0])
        self.assertIn(MARKUP, page.each("#form .CodeMirror-line")[0])

        page.go("item", "studio:fine_bar")
        page.fill(field("extends"), "moons")
        eventually(lambda: MARKUP in "".join(page.each("[data-path=extends] option")))
        page.fill(field("extends"), "<img>" + TAB)
        page.wait_for("<img>", "status")
        page.wait_for("<img>", "form")
        self.assertEqual(page.each(strays), [])

        page.go("map", "studio:cellar", "painter")
        region = {"name": MARKUP, "x": 0, "y": 0, "width": 48, "height": 16}
        stranger = {"name": "<img src=x>", "point": True, "x": 8, "y": 8}
        page.run(DROP, "<img src=y>.tmj", tiled_map(region, stranger))
        page.wait_for("<img src=x>", "status")
        page.wait_for(MARKUP, "cursor")
        self.assertEqual(page.each(strays), [])
        self.assertEqual(page.evaluate(f"{PANE}.querySelectorAll('{strays}').length"), 0)


class Painter(Case):
    def drawn(self, *rows, id="cellar"):
        self.becomes(lambda: drawing_of(self.source("map", id)), list(rows))

    def test_each_tool(self):
        page = self.begin()
        page.click("views", "Floors")
        page.choose("#floor", "studio:cellar")
        page.shows("map", "studio:cellar")
        page.paint((0, 0), (0, 3), (2, 3))
        self.drawn(".#####", ".#####", ".#####", "...###")
        self.assertEqual(len(self.edits()), 1)
        page.click("tools", "rectangle")
        page.paint((5, 3), (3, 2))
        self.drawn(".#####", ".#####", ".##...", "......")
        page.click("tools", "fill")
        page.click("palette", "water")
        page.paint((4, 0))
        self.drawn(".~~~~~", ".~~~~~", ".~~...", "......")
        page.click("tools", "object")
        page.fill("#palette input", "rat")
        page.paint((4, 2))
        self.stored("map", "cellar", objects=[{"mobile": "rat", "x": 4, "y": 2}])
        page.click("tools", "region")
        page.paint((3, 2), (5, 3))
        page.answer("The Den")
        den = {"name": "The Den", "x": 3, "y": 2, "width": 3, "height": 2}
        self.stored("map", "cellar", regions=[den])
        page.click("tools", "remove")
        page.paint((4, 2))
        self.stored("map", "cellar", objects=None, regions=[den])

        page.click("tools", "brush")
        page.click("palette", "wall")
        page.tab_to("#tiles")
        page.press(f"{UP} {LEFT}{UP} ")
        self.drawn(".~~#~~", ".~~##~", ".~~...", "......")

    def test_a_patch_is_shown_as_its_generator_makes_it(self):
        page = self.begin()
        page.click("views", "Floors")
        page.click("new-floor", "New floor")
        page.answer("warren")
        page.shows("map", "studio:warren")
        page.click("tools", "rectangle")
        pictures = []
        for tile in ("floor", "maze"):
            page.click("palette", tile)
            page.paint((0, 0), (8, 8))
            page.quiet()
            pictures.append(page.evaluate(PICTURE))
        page.click("layout-actions", "Another seed")
        page.wait_for("seed 2", "layout-note")
        self.assertEqual(len({*pictures, page.evaluate(PICTURE)}), 3)
        page.click("layout-actions", "Make a dungeon of it")
        page.click("layout-actions", "Go in")
        eventually(lambda: "Ana" not in self.command("look"))

    def test_history_shows_the_rows_and_the_tiles_that_changed(self):
        page = self.begin()
        page.go("map", "studio:cellar", "painter")
        page.paint((2, 1), (3, 1))
        self.drawn(".#####", "##..##", "######", "######")
        page.click("views", "History")
        rows = ["- #2   . . . . . . ", "+ #2   . . 1 1 . . "]
        page.expect("#edits .drawing div", rows)
        self.assertEqual(page.each("#edits mark"), [". ", ". ", "1 ", "1 "])
        self.assertEqual(page.violations(), [])

    def test_a_drop_makes_a_floor_only_if_it_can_be_read(self):
        page = self.begin()
        page.click("views", "Floors")
        for name, text, cause in (("a.txt", "", "no file of Tiled's"), ("a.tmx", "<map", "cut")):
            page.quiet()
            page.run(DROP, name, text)
            page.wait_for(cause, "status")
            self.assertFalse(page.evaluate("document.getElementById('question').open"))
        self.assertEqual(self.edits(), [])
        page.run(DROP, "vault.tmj", tiled_map().replace('"floor"', '"Tile Layer 1"'))
        page.answer("vault")
        page.shows("map", "studio:vault")
        self.drawn("<.~", ".##", id="vault")

    def test_a_tiled_file_goes_in_and_out_and_in_again(self):
        page = self.begin()
        page.go("map", "studio:cellar", "painter")
        rat = {"name": "rat", "point": True, "x": 24, "y": 8}
        stair = {"name": "The Stair", "x": 0, "y": 0, "width": 16, "height": 32}
        page.run(DROP, "cellar.tmj", tiled_map(rat, stair))
        self.drawn("<.~", ".##")
        first = self.source("map", "cellar")
        self.assertEqual([each["mobile"] for each in first["objects"]], ["rat"])
        self.assertEqual([each["name"] for each in first["regions"]], ["The Stair"])

        page.click("save-tiled", "Save for Tiled")
        saved = page.folder / "Downloads" / "cellar.tmj"
        eventually(lambda: saved.exists() and saved.read_text().endswith("}"))
        page.click("new-floor", "New floor")
        page.answer("copy")
        page.shows("map", "studio:copy")
        page.run(DROP, saved.name, saved.read_text())
        self.stored("map", "copy", objects=first["objects"], regions=first["regions"])
        self.drawn("<.~", ".##", id="copy")


class Translating(Case):
    def begin_with_spanish(self, role="builder"):
        for stock in self.still_data.glob("*.po"):
            stock.unlink()
        texts = {"The Hall": "El Salón", "Nothing is changed.": "Nada cambia."}
        write_catalogue(self.still_data / "zz.es.po", {"": texts})
        return self.begin(role)

    def unfold(self, page, path):
        page.hit(f'#form [aria-label="Translate {path}"]')
        return f'#form [data-key="{path} in es"]'

    def translations(self):
        found = self.request("list", kind="translation")["found"]
        sources = [self.source("translation", each["key"]) for each in found]
        return {each["original"]: (each["language"], each["text"]) for each in sources}

    def test_a_game_in_one_language_has_no_control(self):
        for stock in self.still_data.glob("*.po"):
            stock.unlink()
        page = self.begin()
        page.holds("name", "The Hall")
        self.assertEqual(page.each("#form .translate"), [])

    def test_a_translation_is_made_changed_and_taken_back(self):
        page = self.begin_with_spanish()
        name = self.unfold(page, "name")
        page.expect(name, [["", "El Salón"]], "[each.value, each.placeholder]")
        edits = len(self.edits())
        page.fill(name, "La Sala" + TAB)
        self.becomes(self.translations, {"The Hall": ("es", "La Sala")})
        self.assertEqual(len(self.edits()), edits + 1)
        self.assertIn("La Sala", self.command("language es", "look", "language en"))
        self.assertEqual(page.violations(), [])

        self.command("redit", "translate es name El Aula || m", "done")
        page.expect(name, ["El Aula || m"], "each.value")
        page.fill(name, "El Atrio" + TAB)
        self.becomes(self.translations, {"The Hall": ("es", "El Atrio")})
        page.fill(name, "El $1" + TAB)
        page.until("document.getElementById('status').className === 'bad'")
        page.quiet()
        page.expect(name, ["El $1"], "each.value")
        page.fill(name, BACKSPACE + TAB)
        self.becomes(self.translations, {})

    def test_a_text_with_styles_and_lines_is_found_again(self):
        page = self.begin_with_spanish()
        page.fill(field("description"), "A {red}red{/} hall." + ENTER + "Bare." + TAB)
        self.stored("room", "hall", description="A {red}red{/} hall.\nBare.")
        spanish = self.unfold(page, "description")
        page.fill(spanish, "Una sala {red}roja{/}." + ENTER + "Sin nada." + TAB)
        eventually(self.translations)
        self.assertIn("Una sala roja.", self.command("language es", "look", "language en"))
        page.go("room", "studio:pit")
        page.go("room", "studio:hall")
        self.unfold(page, "description")
        page.expect(spanish, ["Una sala {red}roja{/}.\nSin nada."], "each.value")

    def test_that_of_a_game_wide_text_is_game_wide(self):
        page = self.begin_with_spanish("admin")
        page.go("liquid", "water")
        page.fill(self.unfold(page, "name"), "agua" + TAB)
        page.wait_for("is new", "status")
        self.assertEqual(len(self.request("list", kind="translation", area="")["found"]), 1)
        self.assertEqual(self.translations(), {})

    def test_a_builder_who_plays_in_spanish_is_answered_in_english(self):
        self.begin_with_spanish()
        self.command("language es")
        names = [each["name"] for each in self.request("list", kind="room")["found"]]
        self.assertIn("The Hall", names)
        wrong = self.request("save", kind="room", key="studio:hall", was={}, now={"shop": "none"})
        self.assertIn("Nothing is changed.", wrong["said"])
        self.assertIn("El Salón", self.command("look"))


class Together(Case):
    def test_another_builders_changes_are_seen_at_once_and_leave_typing_alone(self):
        page = self.begin()
        page.fill(field("description"), "Half a sen")
        self.command("dig west", "goto hall", "redit", "name The Lobby")
        page.holds("name", "The Lobby")
        eventually(lambda: len(page.each("#rooms .room")) == 4)
        page.press("tence." + TAB)
        self.bo.raw_until(b"Half a sentence.")
        self.stored("room", "hall", name="The Lobby", description="Half a sentence.")

    def test_of_two_changes_to_one_value_she_chooses(self):
        page = self.begin()
        for hers, his, choice, kept in (
            ("The Foyer", "The Lobby", "Keep mine", "The Foyer"),
            ("The Porch", "The Atrium", "Take theirs", "The Atrium"),
        ):
            page.fill(field("name"), hers)
            self.command("redit", f"name {his}", "done")
            page.press(TAB)
            page.wait_for(f"Someone else has made this: {his}", "form")
            page.holds("name", hers)
            self.stored("room", "hall", name=his)
            page.click("form", choice)
            self.stored("room", "hall", name=kept)
            page.holds("name", kept)
            page.expect("#form .draft", [])

    def test_two_who_add_to_one_list_both_have_their_way(self):
        page = self.begin()
        page.go("recipe", "studio:bar")
        page.click("form", "Add to consumed")
        page.press("moonstone")
        self.command("edit recipe bar", "consumed add ring", "done")
        page.press(TAB)
        entries = "[data-path=consumed] input[list]"
        self.becomes(lambda: sorted(page.each(entries, "each.value")), ["moonstone", "ore", "ring"])
        self.assertEqual(len(self.source("recipe", "bar")["consumed"]), 3)

    def test_typing_outlasts_a_reboot_and_a_reload(self):
        page = self.begin()
        page.fill(field("description"), "Before,")
        self.game.reboot()
        page.pane_shows("You reconnect")
        page.press(" between,")
        page.holds("description", "Before, between,")
        page.call("Refresh")
        page.holds("description", "Before, between,")
        page.run(WATCH)
        page.hit(field("description"))
        page.press(END + " after." + TAB)
        self.bo = self.game.login("Bo", "connect", opening=h.supports("Mudkiln.Build"))
        self.stored("room", "hall", description="Before, between, after.")

    def test_a_field_that_is_left_while_the_game_is_down_is_saved_when_it_is_back(self):
        page = self.begin()
        self.game.arguments += ["--set", f"web_listen=127.0.0.1:{self.game.web_port}"]
        self.game.kill()
        page.wait_for("The link is lost", "status")
        page.fill(field("name"), "The Lobby" + TAB)
        page.wait_for("To be saved", "form")
        self.game.start()
        self.bo = self.game.login("Bo", "connect", opening=h.supports("Mudkiln.Build"))
        self.stored("room", "hall", name="The Lobby")
        page.expect("#form .draft", [])


class MapInFirefox(Map):
    kind = browser.Firefox


class PainterInFirefox(Painter):
    kind = browser.Firefox
