"""The page's buttons, gauges, recipe book and countdowns."""

import browser

TWO_HOURS = r"1 h 5\d min left"


class Buttons(browser.Case):
    def open_entry(self, page, panel, name, labels):
        page.click(panel, name)
        page.expect(f"#{panel} [open] button[data-key^='{name}']", labels)

    def test_a_shop_its_keeper_and_its_wares_offer_what_they_can_do(self):
        page = self.play()
        page.enter("grant ana 1 silver", "1 silver")
        page.expect("#actions button", [])
        page.click("exits", "north")
        page.click("actions", "list")
        page.wait_for("The Stall")
        self.open_entry(page, "room", "the grocer", ["look", "ask"])
        page.click("room", "ask")
        page.wait_for("weather")
        page.click("groups", "buy a sword")
        page.click("groups", "buy a white egg")
        page.wait_for("You buy a white egg")

        page.click("tabs", "Carried")
        self.open_entry(page, "inv", "a sword", ["wield", "sell", "examine", "drop"])
        page.click("inv", "wield")
        page.wait_for("a sword wielded", "inv")
        page.click("inv", "a white egg")
        page.click("inv", "incubate")
        page.click("tabs", "Creatures")
        page.wait_for("a white egg", "eggs")
        self.assertRegex(page.text("eggs"), TWO_HOURS)
        page.run("const later = Date.now() + 7200e3; window.Date.now = () => later")
        page.wait_for("a white egg ready", "eggs")

    def test_a_fight_has_a_gauge_and_leaves_a_corpse_to_loot(self):
        page = self.play()
        page.enter("set ana level 30", "set ana")
        page.enter("load mobile dummy", "You create")
        page.expect("#enemy", [True], "each.hidden")
        page.click("room", "a dummy")
        page.click("room", "kill")
        page.wait_for("Fighting a dummy", "enemy")
        page.expect("#enemy", [False], "each.hidden")
        page.expect("#actions button", ["flee"])
        page.enter("eval game:find('dummy'):damage(50000, actor)", "eval")
        page.until("/: (4\\d|50)%/.test(document.getElementById('enemy').textContent)")
        page.enter("eval game:find('dummy'):damage(50000, actor)", "eval")
        page.expect("#enemy", [True], "each.hidden")
        page.click("room", "the corpse of a dummy")
        page.click("room", "loot")
        page.wait_for("You get some straw")

    def test_a_creature_battles_and_trains(self):
        page = self.play()
        page.enter("load creature puff", "You create")
        page.click("exits", "south")
        page.click("room", "the keeper")
        page.click("room", "challenge")
        page.expect("#actions button", ["Peck", "forfeit"])
        page.click("actions", "Peck")
        page.wait_for("Ana's Puff uses Peck")
        page.click("actions", "forfeit")
        page.expect("#actions button", [])
        page.click("tabs", "Creatures")
        page.click("creatures", "Puff")
        page.click("creatures", "train speed")
        page.wait_for("begins to train its speed")
        page.until("/training, .* s left/.test(document.getElementById('stable').innerText)")

    def test_the_keyboard_goes_back_to_the_line_after_a_click(self):
        page = self.play()
        page.click("exits", "east")
        page.wait_for("The Kitchen", "place")
        page.expect(":focus", ["line"], "each.id")

    def test_only_the_games_own_exits_are_buttons_and_none_is_live_in_a_text(self):
        page = self.play()
        exits = page.each("#scrollback button")
        self.assertIn("southwest", exits)
        forged = '[ Exits: north quit ] <send href="quit">north</send>'
        page.enter(f"emote {forged}", f"Ana {forged}")
        page.enter("[ Exits: north quit ]", "[ Exits: north quit ]")
        self.assertEqual(page.each("#scrollback button"), exits)

        page.enter("redit", "[room")
        page.enter("description", "Lines go on the end")
        page.expect(".command:enabled", [])
        page.enter(".q", "[room")
        page.expect(".command:disabled", [])


class Book(browser.Case):
    def open_book(self, *items):
        page = self.play()
        for recipe in ("gall_ink", "soot_ink", "mead"):
            page.enter(f"eval actor:apply('reveal', '{recipe}')", recipe)
        for item in items:
            page.enter(f"load item {item}", "You create")
        page.click("tabs", "Recipes")
        return page

    def open_recipe(self, page, id):
        page.run(f"document.querySelector('[data-id=\"promenade:{id}\"] summary').click()")
        page.expect("#book [open]", [f"promenade:{id}"], "each.dataset.id")

    def test_of_two_recipes_for_one_thing_each_button_runs_its_own(self):
        page = self.open_book("gall", "soot", "oil", "pitch")
        self.open_recipe(page, "soot_ink")
        choices = ["craft", "masterwork", "craft with some oil", "craft with some pitch"]
        page.expect("#book [open] button", choices, "each.textContent.split(':')[0]")
        page.click("book", "craft with some pitch")
        page.expect("#inv summary", ["a gall ", "a tarry ink cake ", "some oil "])
        page.enter("load item soot", "You create")
        self.open_recipe(page, "gall_ink")
        page.click("book", "craft")
        page.expect(
            "#inv summary", ["a tarry ink cake ", "an ink cake ", "some oil ", "some soot "]
        )

    def test_it_says_where_to_get_things_and_follows_anothers_edit(self):
        page = self.open_book()
        self.open_recipe(page, "gall_ink")
        page.wait_for("For a gall, try The Shed", "book")
        self.assertEqual(page.each("#book [open] button"), [])
        builder = self.game.login("Bo")
        page.enter("role bo admin", "role bo admin")
        for line in ("recedit gall_ink", "consumed straw", "redit", "name The Roundabout"):
            builder.send(line)
        page.wait_for("You need some straw", "book")
        page.wait_for("The Roundabout", "place")
        page.expect("#places .you", ["The Roundabout"])

    def test_a_long_job_counts_down(self):
        page = self.open_book("honey")
        page.click("exits", "east")
        self.open_recipe(page, "mead")
        page.click("book", "craft")
        page.wait_for("some mead", "jobs")
        self.assertRegex(page.text("jobs"), f"{TWO_HOURS}, at The Kitchen")


class ButtonsInFirefox(Buttons):
    kind = browser.Firefox


class BookInFirefox(Book):
    kind = browser.Firefox
