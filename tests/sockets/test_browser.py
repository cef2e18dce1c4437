"""The page from a newcomer's first line to their last: logging in, coming back and passwords."""

import browser
import harness as h
from browser import ENTER, LINE, PHONE, TAB, UP, eventually

TYPE_AHEAD = f"word => ({LINE}.value = 'say ' + word, {LINE}.form.requestSubmit())"
PASTE = f"""text => {{
    const clipboardData = {{getData: () => text}};
    {LINE}.dispatchEvent(Object.assign(new Event('paste'), {{clipboardData}}));
}}"""
MARKUP = "<script>document.title = 'taken'</script><img src=x onerror=alert(1)>"


class Page(browser.Case):
    def test_a_newcomer_brews_a_potion_and_reads_markup_as_text(self):
        page = self.open(areas=self.stock(), start_room="kilnford:green")
        page.ask("Ana", "Create a new character")
        page.ask("y", "screen reader")
        page.ask("n", "Choose a password")
        self.assertEqual(page.evaluate(f"{LINE}.type"), "password")
        page.ask(h.PASSWORD, "password again")
        page.ask(h.PASSWORD, "What is your race?")
        page.ask("", "What is your class?")
        page.ask("", "Kilnford Green")
        self.assertNotIn(h.PASSWORD, page.text())
        page.wait_for("Health", "gauges")

        self.game.login("Bo").ask(f"say {MARKUP}")
        page.wait_for(f"Bo says, '{MARKUP}'")
        self.assertEqual(page.evaluate("document.querySelectorAll('main script, img').length"), 0)

        page.click("scrollback", "south")
        page.wait_for("The Ford Foot", "place")
        page.click("exits", "north")
        page.wait_for("Kilnford Green", "place")
        page.click("exits", "north")
        page.wait_for("The Stillroom", "place")
        self.assertEqual(page.evaluate("document.querySelectorAll('#map .room').length"), 3)
        page.ask("read slate", "You have learnt brewing!")
        page.click("room", "a sprig of yarrow")
        page.click("room", "get")
        page.wait_for("You get a sprig of yarrow")
        page.ask(f"get bot{TAB}", "You get an empty bottle")
        page.ask("get pestle", "You get a stoneware pestle")
        page.ask("brew yarrow bottle pestle", "You brew a healing potion.")
        page.click("tabs", "Recipes")
        page.wait_for("a healing potion", "recipes")

        sounds = "performance.getEntriesByType('resource').filter(r => r.name.endsWith('.wav'))"
        page.ask("drink potion", "You drink")
        self.assertEqual(page.evaluate(f"{sounds}.length"), 0)
        page.click("sound", "Sound off")
        page.ask("get yarrow", "You get a sprig")
        page.ask("get bottle", "You get an empty bottle")
        page.click("recipes", "a healing potion")
        page.click("recipes", "craft")
        page.click("tabs", "Carried")
        page.click("inv", "a healing potion")
        page.click("inv", "drink")
        eventually(lambda: page.evaluate(f"{sounds}.length"), page.text)

        page.evaluate(f"{LINE}.focus()")
        page.press(UP * 3)
        self.assertEqual(page.evaluate(f"{LINE}.value"), "drink potion")

    def test_on_a_phone_with_tls_it_comes_back_from_a_reboot_but_not_from_quit(self):
        page = self.open(PHONE, **h.make_certificate(self.folder))
        page.ask(f"create Ana {h.PASSWORD}", "The Circus")
        self.assertNotIn(h.PASSWORD, page.text())
        page.ask("north", "The Shop")
        self.game.reboot()
        page.wait_for("Reconnecting")
        page.wait_for("The Shop", times=2)
        page.ask("say back", "You say, 'back'")
        self.assertEqual(page.text().count("What is your name?"), 1)
        page.evaluate(f"void ['one', 'two', 'three'].forEach({TYPE_AHEAD})")
        page.wait_for("You say, 'three'")
        self.assertIn("You say, 'two'", page.text())
        page.ask("quit", "Press Enter to connect again.")
        page.expect(".in-game", [0] * 4, "each.clientHeight")
        page.press(ENTER)
        page.wait_for("What is your name?", times=2)

    def test_a_reload_keeps_the_colours_and_the_history(self):
        page = self.play()
        page.ask("say before", "You say, 'before'")
        headings = "#scrollback span[class*=sgr]"
        coloured = "each.textContent + getComputedStyle(each).color"
        [heading] = [each for each in page.each(headings, coloured) if "The Circus" in each]
        page.call("Refresh")
        page.wait_for("Exits:", times=2)
        self.assertEqual(page.each(headings, coloured).count(heading), 2)
        self.assertIn("You say, 'before'", page.text())
        page.press(UP)
        self.assertEqual(page.evaluate(f"{LINE}.value"), "say before")

    def test_while_the_game_is_down_it_says_so_and_the_buttons_are_grey(self):
        page = self.play()
        self.assertEqual(page.text("connection"), "")
        self.game.kill()
        page.wait_for("Reconnecting", "connection")
        self.assertEqual(set(page.each(".command", "each.disabled")), {True})

    def assert_unseen(self, page, secret):
        self.assertNotIn(secret, page.text())
        for _ in range(5):
            self.assertNotIn(secret, page.evaluate(f"{LINE}.value"))
            page.press(UP)
        page.evaluate(f"{LINE}.value = ''")

    def type_masked(self, page, line):
        page.press(line)
        self.assertEqual(page.evaluate(f"[{LINE}.type, {LINE}.value]"), ["password", line])
        page.press(ENTER)

    def test_a_password_on_the_wrong_line_is_neither_shown_nor_remembered(self):
        page = self.open()
        self.game.login("Ana")
        self.type_masked(page, f"Ana {h.PASSWORD}")
        page.wait_for("Type a name of one word")
        page.evaluate(f"({PASTE})('Ana\\n{h.PASSWORD}\\nsay in\\n')")
        page.wait_for("You say, 'in'")
        self.type_masked(page, f"password {h.PASSWORD} {h.PASSWORD}")
        page.wait_for("present password")
        page.ask("", "Nothing is changed")
        page.evaluate(f"({PASTE})('password\\n{h.PASSWORD}\\nsesame two\\nsesame two')")
        page.wait_for("password again")
        self.assertEqual(page.evaluate(f"{LINE}.type"), "password")
        page.ask("", "Your password is changed")
        eventually(lambda: page.evaluate(f"{LINE}.type") != "password")
        page.press(UP * 2)
        self.assertEqual(page.evaluate(f"{LINE}.value"), "say in")
        self.assert_unseen(page, "sesame")

    def test_nor_is_one_that_is_typed_as_the_link_drops(self):
        page = self.open()
        self.game.login("Ana")
        page.ask("Ana", "Password:")
        page.press(h.PASSWORD[:4])
        self.game.reboot()
        page.wait_for("What is your name?", times=2)
        self.type_masked(page, h.PASSWORD[5:])
        page.wait_for("not sent")
        page.ask(f"connect Ana {h.PASSWORD}", "The Circus")
        page.ask("password", "present password")
        self.game.reboot()
        page.wait_for("You reconnect")
        self.type_masked(page, h.PASSWORD)
        page.ask("say back", "You say, 'back'")
        self.assert_unseen(page, "esame")


class PageInFirefox(Page):
    kind = browser.Firefox
