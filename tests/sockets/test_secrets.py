"""A password that is typed at the wrong moment reaches no screen, snooper, channel or log."""

import harness as h

SECRET = "hunter22"
AHEAD = [f"gossip {SECRET}", f"'{SECRET}", f"'{SECRET}"]


class Secrets(h.Case):
    def setUp(self):
        super().setUp()
        self.game = self.server().start()
        self.ana = self.game.owner("Ana")
        self.bo = self.game.login("Bo", opening=h.supports("Mudkiln.Echo"))
        self.ana.ask("snoop bo", "You see what")

    def assert_unseen(self):
        self.ana.ask("unfreeze bo")
        self.bo.send("\r\nsay all done")
        self.bo.until("all done'")
        self.ana.ask("audit", "snoop bo")
        self.ana.ask("gossip", "your words")
        for place in (self.ana.heard, self.bo.heard, self.game.log.encode()):
            self.assertNotIn(SECRET.encode(), place.lower())

    def test_pasted_after_a_wrong_password(self):
        self.bo.ask("\r\n".join(["password", *AHEAD]), "Wrong password")
        self.assert_unseen()

    def test_arriving_after_the_refusal(self):
        self.bo.ask("password", "present")
        self.bo.ask("a guess", "Wrong password")
        for line in AHEAD[1:]:
            self.bo.ask(line, "left out")
        self.assert_unseen()

    def test_tried_again_after_the_refusal(self):
        self.bo.ask("delete", "present")
        self.bo.ask("a guess", "Wrong password")
        for line in (SECRET, SECRET, f"'{SECRET}"):
            self.bo.ask(line, "left out")
        self.assert_unseen()

    def test_typed_out_of_the_blue_it_reaches_no_snooper(self):
        self.bo.ask(SECRET, "no command")
        self.bo.heard.clear()
        self.assert_unseen()

    def test_half_before_the_refusal_and_half_after(self):
        self.bo.ask(f"password\r\na guess\r\n{AHEAD[0]}", "Wrong password")
        self.bo.ask(AHEAD[0], "left out")
        self.assert_unseen()

    def test_in_a_fight(self):
        for line in ("load mobile goat", "set goat level 1", "force bo kill goat"):
            self.ana.ask(line)
        self.bo.ask("\r\n".join(["password", *AHEAD]), "middle of a fight")
        self.assert_unseen()

    def test_while_frozen(self):
        self.ana.ask("freeze bo", "frozen")
        self.bo.ask("password", "frozen")
        for line in AHEAD:
            self.bo.ask(line, "left out")
        self.assert_unseen()

    def test_after_a_misspelling(self):
        self.bo.ask("\r\n".join([f"pasword {SECRET}", *AHEAD]), "Huh?")
        self.assert_unseen()

    def test_on_the_line_or_in_an_alias(self):
        self.bo.ask(f"alias p look;password;{SECRET}", "can't give a password")
        self.bo.ask("alias p password", "stands for")
        for line in (f"pass {SECRET} {SECRET}", f"p {SECRET}"):
            self.bo.ask(line, "present")
            self.bo.ask("", "Nothing is changed")
        self.bo.ask(f"connect Bo {SECRET}", "left out")
        self.assert_unseen()

    def test_at_the_login(self):
        cy = self.game.connect(opening=h.supports("Mudkiln.Echo"))
        cy.until("name?")
        for lines in (f"Bo {SECRET}", f"connect Bo {SECRET}", "B0\r\nswordfish", SECRET):
            cy.ask(lines)
        cy.ask(f"Cy\r\n{SECRET}", "yes or no")
        self.assertNotRegex(bytes(cy.heard).lower(), rb"hunter22|swordfish")
        self.assertIn(("Mudkiln.Echo", {"text": "connect Bo ", "secret": True}), cy.messages())
