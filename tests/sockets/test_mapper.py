"""Mudlet's generic mapper takes a step as made, unless one line of the reply refuses it."""

import re

import harness as h

MUDLET = h.terminal("MUDLET", "ANSI-TRUECOLOR", "MTTS 269")


def refusals_in(reply):
    lines = re.sub("\x1b[^m]*m", "", reply).splitlines()
    return [
        line
        for line in lines
        if line.startswith(("You can't go ", "You can't move "))
        or (line.startswith("The ") and line.endswith((" is closed.", " is locked.")))
    ]


def guard(trigger, code):
    return {"programs": {trigger: code}}


# What bars the way north: the fields of the room, of its exit, and of the room beyond.
BARS = {
    "door": ({}, {"door": "iron gate"}, {}),
    "lock": ({}, {"door": True, "state": "locked"}, {}),
    "secret": ({}, {"door": "panel", "secret": True}, {}),
    "hidden": ({}, {"hidden": True}, {}),
    "air": ({}, {}, {"flags": ["air"]}),
    "water": ({}, {}, {"flags": ["underwater"]}),
    "skill": ({}, {}, {"requires": "brewing"}),
    "effort": ({}, {}, {"effort": 1000}),
    "level": ({}, {"to": "high:1"}, {}),
    "reason": (guard("before_leave", "forbid('A guard bars the way.')"), {}, {}),
    "no_reason": (guard("before_leave", "forbid()"), {}, {}),
    "silence": (guard("before_leave", "forbid('')"), {}, {}),
    "fault": (guard("before_leave", "error('broken')"), {}, {}),
    "beyond": ({}, {}, guard("before_enter", "forbid('It is private.')")),
    "silence_beyond": ({}, {}, guard("before_enter", "forbid('')")),
    "taken": (guard("command", {"words": ["north"], "code": "actor:send('Not so fast.')"}), {}, {}),
}


class Refusals(h.Case):
    def start(self, world=None):
        self.game = self.server(h.WORLDS / world if world else self.write_bars()).start()
        self.owner = self.game.owner("Ana")
        self.bo = self.game.login("Bo", opening=MUDLET + h.supports("Room"))

    def arrange(self, *lines):
        for line in lines:
            self.owner.send(line)
        self.owner.ask("say ready", "You say, 'ready'")

    def write_bars(self):
        rooms = {
            "1": {"name": "Hall", "exits": {"north": "tunnel", "hatch": 2}},
            "2": {"name": "Pen", "exits": {"north": 1}, "spawns": [{"mobile": "ox"}]},
            "tunnel": {"name": "Tunnel", "flags": ["private"]},
        }
        for name, (here, way, beyond) in BARS.items():
            rooms[name] = {"name": "Here", "exits": {"north": {"to": f"{name}_2", **way}}, **here}
            rooms[f"{name}_2"] = {"name": "Beyond", **beyond}
        states = {
            name: {"name": name, "duration": 3600, "flags": [flag]}
            for name, flag in (("glued", "rooted"), ("dazzled", "helpless"))
        }
        touches = {
            verb: {"carried": False, "effects": [{"state": state}]}
            for verb, state in zip(("tug", "butt"), states)
        }
        rooms["1"] |= {"spawns": [{"item": "post"}], "flags": ["no_mobiles"]}
        items = {"post": {"name": "a post", "actions": touches}}
        mobiles = {"ox": {"name": "an ox", "type": "beast", "level": 4}}
        high = {"area": "high", "least_level": 9, "rooms": {"1": {"name": "High"}}}
        self.write_area(high, "high.json")
        area = {"rooms": rooms, "items": items, "mobiles": mobiles, "states": states}
        return self.write_area(area).parent

    def reply_to(self, line):
        """All that Bo is shown for a line, which must leave him where he was."""
        self.bo.messages()
        self.bo.unread = b""
        self.bo.send(line)
        self.bo.send(h.gmcp("Core.Ping", 0))
        reply = self.bo.raw_until(b"Core.Ping")
        self.bo.heard.clear()
        self.bo.unread = b""
        self.assertNotIn(b"Room.Info", reply)
        return h.text_of(reply[: reply.rindex(h.IAC + h.SB)].replace(h.IAC + h.GA, b"\r\n"))

    def is_refused(self, line, why="", times=1):
        """A second refusal would have the mapper forget the next step as well."""
        reply = self.reply_to(line)
        self.assertIn(why, " ".join(reply.split()))
        self.assertEqual(len(refusals_in(reply)), times, reply)

    def test_by_the_way_or_a_program(self):
        self.start()
        self.is_refused("west", "'hatch'")
        self.is_refused("enter cupboard")
        for name in BARS:
            with self.subTest(name):
                self.arrange(f"transfer bo a:{name}")
                self.bo.until("Here")
                self.is_refused("n")
                self.is_refused("n\r\nn", times=2)
        self.is_refused("west")

    def test_by_a_full_room(self):
        self.start()
        for name in ("Cy", "Di"):
            self.game.login(name).ask("north", "Tunnel")
        self.is_refused("north", "no room")

    def test_by_the_walkers_state(self):
        self.start()
        for line, why in (("sit", "stand"), ("rest", "stand"), ("sleep", "asleep")):
            self.bo.send(line)
            self.is_refused("north", why)
        self.bo.send("wake")
        self.bo.ask("tug post")
        self.is_refused("north", "glued")
        self.bo = self.game.login("Cy", opening=MUDLET + h.supports("Room"))
        self.bo.ask("butt post")
        self.is_refused("north", "dazzled")

    def test_by_a_fight(self):
        self.start()
        self.bo.ask("hatch", "Pen")
        self.bo.ask("kill ox")
        self.is_refused("north", "fight")

    def test_by_a_battle(self):
        self.start("roost")
        self.arrange("role bo admin", "load creature puff")
        self.bo.ask("load creature puff", "Puff")
        self.arrange("challenge bo")
        self.bo.ask("accept", "Puff, fluff")
        self.is_refused("down", "forfeit")

    def test_by_a_dungeons_limit(self):
        self.start("rivals")
        self.arrange("edit rules", "max_instances 1", "done", "down")
        self.is_refused("down", "parties")

    def test_by_a_workshops_door(self):
        self.start("lane")
        self.arrange("grant ana 5 silver", "north", "rent", "yes", "workshop deny bo")
        self.bo.ask("north", "The Row")
        self.is_refused("visit ana", "shut to you")

    def test_by_a_freeze(self):
        self.start()
        self.arrange("freeze bo")
        self.is_refused("north", "frozen")

    def test_by_a_command_being_taken_away(self):
        self.start()
        self.arrange("deny bo north")
        self.is_refused("north", "taken from you")

    def test_of_in_and_out_where_there_is_no_such_exit(self):
        self.start()
        for line in ("in", "out"):
            self.is_refused(line)

    def test_others_are_not_told_what_a_program_left_unsaid(self):
        self.start()
        cy = self.game.login("Cy")
        for name in ("silence", "taken"):
            self.arrange(f"transfer cy a:{name}")
            cy.until("Here")
            self.assertEqual(refusals_in(cy.ask("north")), [])
