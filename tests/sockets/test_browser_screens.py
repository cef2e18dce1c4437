"""The page on screens of each size, in another site's frame, and under an accessibility checker."""

import functools
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import browser
import harness as h
from browser import DESKTOP, LINE, PHONE

UPRIGHT = [(360, 640, True), (390, 780, True), (430, 860, True)]
ON_ITS_SIDE = (740, 360, True)
UNDER_A_KEYBOARD = [(375, 300, True), (740, 170, True)]
TABS = ["Map", "Here", "Carried", "Recipes", "Creatures"]

# The words of an element, unless some are cut off by its edges, a container's or the screen's.
WHOLE = """(() => {
    const range = new Range();
    range.selectNodeContents(each);
    const isSeen = (x, box) => each.contains(document.elementFromPoint(x, box.y + box.height / 2));
    return Array.from(range.getClientRects())
        .every(box => isSeen(box.left + 2, box) && isSeen(box.right - 2, box));
})() && each.textContent"""
# Where the words begin on each row of a line of "ab ab ab".
LEFT_EDGES = """each.textContent.includes("ab ab") && (() => {
    const [range, text] = [new Range(), each.firstChild.firstChild];
    range.setStart(text, text.data.indexOf("ab"));
    range.setEnd(text, text.length);
    const boxes = Array.from(range.getClientRects()).reverse();
    return Array.from(new Map(boxes.map(box => [box.y, box.left])).values());
})()"""
LINES_OF_TEXT = """document.getElementById('scrollback').clientHeight
    / parseFloat(getComputedStyle(document.getElementById('scrollback')).lineHeight)"""


class Screens(browser.Case):
    def test_on_a_phone_no_exit_and_nothing_in_the_header_is_cut_off(self):
        page = self.play(PHONE)
        page.enter("grant ana 3 gold 45 silver 67 bronze", "67 bronze")
        page.enter("eval actor:apply('state', 'tarry')", "eval")
        page.wait_for("smelling strongly of tar", "who")
        self.assertNotRegex(page.text("who"), "standing|hungry|thirsty")
        for line in ("set ana hunger 70", "set ana thirst 100", "rest"):
            page.enter(line, line)
        page.wait_for("resting", "who")
        self.assertEqual(page.each("#who span")[2:5], ["resting", "hungry", "thirsty"])
        self.assertIn("67 bronze", page.text("who"))
        exits, header = page.each("#exits button"), page.each("#who span")
        self.assertIn("southwest", exits)
        for shape in [*UPRIGHT, ON_ITS_SIDE, UNDER_A_KEYBOARD[0]]:
            page.reshape(*shape)
            self.assertEqual(page.each("#exits button", WHOLE), exits, shape)
            if shape not in UNDER_A_KEYBOARD:
                self.assertEqual(page.each("#who span", WHOLE), header, shape)

    def test_on_a_phone_no_gauge_is_cut_off_in_a_fight(self):
        page = self.play(PHONE)
        for line in ("set ana level 30", "load mobile dummy", "kill dummy"):
            page.enter(line, line)
        page.wait_for("Fighting a dummy", "enemy")
        for shape in (UPRIGHT[0], ON_ITS_SIDE, UNDER_A_KEYBOARD[0]):
            page.reshape(*shape)
            self.assertNotIn(False, page.each(".gauge", WHOLE), shape)
            self.assertGreaterEqual(page.evaluate(LINES_OF_TEXT), 5, shape)

    def test_the_latest_text_is_in_sight_whatever_is_open(self):
        page = self.play(PHONE)
        for _ in range(3):
            page.enter("help crafting", "See also")
        for shape in [*reversed(UPRIGHT), *UNDER_A_KEYBOARD, ON_ITS_SIDE, UPRIGHT[0]]:
            page.reshape(*shape)
            for tab in ("Here", "Map"):
                if page.each("#tabs [aria-expanded=true]") != [tab]:
                    page.click("tabs", tab)
                page.settle()
                self.assertGreaterEqual(page.evaluate(LINES_OF_TEXT), 5, (shape, tab))
                self.assertEqual(page.each("#latest", "each.hidden"), [True], (shape, tab))
                self.assertEqual(page.each("#entry button", WHOLE), ["↑", "Send"], (shape, tab))
                self.assertEqual(page.evaluate("document.documentElement.scrollWidth"), shape[0])
        page.reshape(*DESKTOP)
        page.expect("#tabs [aria-expanded=true]", ["Here"])

    def test_a_table_in_help_is_laid_out_for_the_width(self):
        page = self.play()
        page.enter("help crafting", "See also")
        self.assertRegex(page.text(), r"\n  recipes ready  +only what you can make now\n")
        page.reshape(*UPRIGHT[0])
        page.each("#scrollback div:not(:last-child)", "each.remove()")
        page.enter("help crafting", "See also")
        self.assertRegex(page.text(), r"\n  recipes ready\n+      only what you can make now\n")
        lines = page.each("#scrollback div", "[each.textContent, each.clientHeight]")
        heights = [height for text, height in lines if text.startswith("  ")]
        self.assertLess(max(heights), 1.5 * min(heights), "the browser had to wrap a line")

        for indent in (2, 16):
            page.enter(f"eval actor:send((' '):rep({indent}) .. ('ab '):rep(20))", "ab " * 19)
        hung = [each for each in page.each("#scrollback div", LEFT_EDGES) if each]
        self.assertEqual([len(edges) > 1 for edges in hung], [True, True])
        for edges in hung:
            self.assertAlmostEqual(min(edges), max(edges), delta=1)

    def assert_accessible(self, page, screen, tabs=()):
        for shape in (PHONE, DESKTOP):
            page.reshape(*shape)
            self.assertEqual(page.violations(), [], (screen, shape))
            for tab in tabs:
                if shape == PHONE or tab != "Map":
                    page.click("tabs", tab)
                    page.each("section:not([hidden]) details", "each.open = true")
                    self.assertEqual(page.violations(), [], (screen, shape, tab))

    def test_axe_finds_nothing_wrong_on_any_screen(self):
        page = self.open()
        page.enter("Ana", "Create a new character")
        page.enter("y", "screen reader")
        page.enter("n", "Choose a password")
        self.assert_accessible(page, "a password")
        page.call("Refresh")
        page.wait_for("What is your name?")
        page.enter(f"create Ana {h.PASSWORD}", "Exits:")
        page.enter(self.game.wait_for_log(r"claim \w+")[0], "You are now the owner")
        page.enter("set ana level 30", "set ana")
        for thing in ("item egg", "item sword", "item honey", "item soot", "creature puff"):
            page.enter(f"load {thing}", "You create")
        page.enter("eval actor:apply('reveal', 'soot_ink')", "eval")
        for line in ("incubate egg", "east", "combine honey", "west", "north", "load mobile dummy"):
            page.enter(line, line)
        page.enter("kill dummy", "You attack")
        self.assert_accessible(page, "a fight in a shop", TABS)
        page.enter("purge dummy", "purge")
        page.enter("south", "Exits:")
        page.enter("down", "Exits:")
        page.enter("travel new", "Exits:")
        self.assert_accessible(page, "a dungeon", ["Map"])
        page.enter("goto circus", "Exits:")
        page.enter("redit", "[room")
        page.enter("description", "Lines go on the end")
        self.assert_accessible(page, "the text editor")
        page.enter(".q", "[room")
        page.enter("done", "done")
        page.enter("quit", "Press Enter to connect again")
        self.assert_accessible(page, "after quitting")
        page.click("reconnect", "Connect again")
        page.wait_for("What is your name?", times=2)
        self.game.kill()
        page.wait_for("Reconnecting", "connection")
        self.assert_accessible(page, "reconnecting")


class Articles(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class Frames(browser.Case):
    def setUp(self):
        super().setUp()
        self.site = self.scratch()
        handler = functools.partial(Articles, directory=self.site)
        server = self.enterContext(ThreadingHTTPServer(("127.0.0.1", 0), handler))
        threading.Thread(target=server.serve_forever).start()
        self.addCleanup(server.shutdown)
        self.origin = f"http://127.0.0.1:{server.server_port}"

    def read_article(self, **settings):
        self.serve(**settings)
        (self.site / "index.html").write_text(
            '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">'
            '<p style="height: 200vh">A long story.</p>'
            f'<iframe src="{self.url}" width="700" height="600"></iframe>'
        )
        return self.visit(self.origin)

    def test_by_default_no_site_can_show_the_page(self):
        page = self.read_article()
        self.assertIn("frame-ancestors", str(browser.eventually(page.errors)))
        page.call("SwitchToFrame", id=0)
        self.assertIsNone(page.evaluate(LINE))

    def test_a_site_that_is_named_can_and_its_reader_is_left_at_the_top(self):
        page = self.read_article(web_embedders=self.origin)
        self.assertEqual(page.evaluate("[scrollY, document.activeElement.tagName]"), [0, "BODY"])
        page.run("document.querySelector('iframe').scrollIntoView()")
        page.call("SwitchToFrame", id=0)
        page.wait_for("What is your name?")
        page.enter(f"create Ana {h.PASSWORD}", "Exits:")
        page.click("exits", "north")
        page.wait_for("The Shop")


class ScreensInFirefox(Screens):
    kind = browser.Firefox


class FramesInFirefox(Frames):
    kind = browser.Firefox
