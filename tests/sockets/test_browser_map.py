"""The page's map, as it is drawn."""

import json
import random

import browser
import harness as h
from browser import ENTER, ESCAPE, LEFT, RIGHT, TAB

BEARINGS = {
    (0, -1): "north",
    (1, 0): "east",
    (0, 1): "south",
    (-1, 0): "west",
    (1, -1): "northeast",
    (-1, -1): "northwest",
    (1, 1): "southeast",
    (-1, 1): "southwest",
}

# Measured on the screen, in squares east and south of the player.
DRAWN = """const [across, down] = arguments;
    const middle = box => [box.x + box.width / 2, box.y + box.height / 2];
    const [left, top] = middle(document.querySelector('#places .you').getBoundingClientRect());
    const square = ([x, y]) => [Math.round((x - left) / across), Math.round((y - top) / down)];
    const place = each => square(middle(each.getBoundingClientRect()));
    const end = (line, n) => {
        const point = new DOMPoint(+line.getAttribute(`x${n}`), +line.getAttribute(`y${n}`));
        const {x, y} = point.matrixTransform(line.getScreenCTM());
        return [x, y];
    };
    const sign = (line, axis) => Math.sign(Math.round(end(line, 2)[axis] - end(line, 1)[axis]));
    const way = line => [square(end(line, 1)), [sign(line, 0), sign(line, 1)], line.classList[0]];
    const all = selector => Array.from(document.querySelectorAll(selector));
    return {
        rooms: all('#places button').map(each => [place(each), each.lastChild.textContent]),
        lines: all('#ways line').map(way),
        walls: all('#ways .wall').map(place),
    };"""
ROOM_PITCH, TILE_PITCH = (92, 62), (24, 24)


def stock_rooms():
    """Each room's name, and the id of the room that each of its exits leads to."""
    rooms = {}
    for path in (h.ROOT / "areas").glob("*.json"):
        area = json.loads(path.read_text())
        for id, room in area["rooms"].items():
            exits = {}
            for way, exit in room.get("exits", {}).items():
                to = exit if isinstance(exit, str) else exit.get("to", "")
                exits[way] = to if ":" in to else f"{area['area']}:{to}"
            rooms[f"{area['area']}:{id}"] = (room["name"], exits)
    return rooms


class Map(browser.Case):
    def assert_true_to_the_world(self, page, here, world, by_name):
        page.expect("#places .you span", [world[here][0]])
        drawn = page.run(DRAWN, *ROOM_PITCH)
        names = {tuple(square): name for square, name in drawn["rooms"]}
        self.assertEqual(len(names), len(drawn["rooms"]), f"two share a square at {here}")
        ids = {square: by_name[name] for square, name in names.items() if name}
        self.assertTrue(drawn["lines"])
        for (x, y), (east, south), kind in drawn["lines"]:
            exits, way = world[ids[x, y]][1], BEARINGS[east, south]
            self.assertIn(way, exits, f"from {ids[x, y]}, seen at {here}")
            if kind != "elsewhere" and (next_square := (x + east, y + south)) in names:
                self.assertEqual(ids.setdefault(next_square, exits[way]), exits[way], here)

    def test_every_room_and_exit_that_is_drawn_exists(self):
        page = self.play(areas=self.stock(), start_room="kilnford:green")
        world = stock_rooms()
        near = ["kilnford:yard", "kilnford:kiln", "nestholm:bridge", "marlbeck:towpath"]
        marlbeck = [id for id in world if id.startswith("marlbeck:")]
        walk = [*near, "kilnford:bank", *marlbeck[:20], "kilnford:green", *near]
        by_name = {world[id][0]: id for id in walk}
        for here in walk:
            page.enter(f"goto {here}", "Exits:")
            self.assert_true_to_the_world(page, here, world, by_name)

    def test_in_a_dungeon_the_walls_are_where_the_exits_are_not_after_every_step(self):
        page = self.play()
        page.enter("down", "Exits:")
        page.wait_for("The Cellars", "area")
        page.wait_for("wall", "key")
        sides = {square: way for square, way in BEARINGS.items() if 0 in square}
        choose = random.Random(1).choice

        def unwalled():
            walls = page.run(DRAWN, *TILE_PITCH)["walls"]
            return [way for square, way in sides.items() if list(square) not in walls]

        for _ in range(40):
            exits = page.text().rpartition("Exits:")[2].partition("]")[0].split()
            ways = [way for way in exits if way in sides.values()]
            browser.eventually(lambda: unwalled() == ways, lambda: (unwalled(), ways))
            self.assertEqual(page.each("#places .room"), [])
            page.enter(choose(ways), "Exits:")

    def test_it_has_names_and_a_key_and_travels_by_click_or_by_keyboard(self):
        page = self.play()
        page.expect("#key li", [" you", " closed door", " leads elsewhere", "? unexplored"])
        page.click("places", "unexplored, 1 east")
        page.wait_for("The Kitchen", "place")
        page.click("places", "The Circus")
        page.wait_for("The Circus", "place")

        page.press(TAB * 6)
        page.expect("#places :focus", ["The Circus"], "each.lastChild.textContent")
        page.press(RIGHT)
        page.expect("#places :focus", ["The Kitchen, 1 east"], "each.ariaLabel")
        page.press(ENTER)
        page.expect("#places .you:focus", ["The Kitchen"])
        page.press(LEFT + ENTER)
        page.wait_for("The Circus", "place")
        page.press(ESCAPE)
        page.expect(":focus", ["line"], "each.id")

    def test_minimap_draws_beside_the_rooms_text(self):
        page = self.play()
        self.assertNotIn("[@]", page.text())
        page.enter("minimap", "'minimap' is now on")
        page.enter("look", "[@]")


class MapInFirefox(Map):
    kind = browser.Firefox
