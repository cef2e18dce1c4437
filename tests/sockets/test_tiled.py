"""Tiled's maps, in each form that it saves them, and what is said of bad ones."""

import base64
import gzip
import json
import shutil
import struct
import subprocess
import zlib

import harness as h
from harness import mudkiln

FLIPPED = 0xF0000000
TILES = [
    *(1, 1, 1, 0),
    *(1, 0, 1, 1),
    *(1, 1, 0, 1),
]
ROWS = ["1 1 1 .", "1 . 1 1", "1 1 . 1"]


def zstd(data, zeros=0):
    """A frame of one raw block, and then `zeros` blocks that each repeat a byte 2 ** 17 times."""
    blocks = [(len(data) << 3, data)] + [(1 << 20 | 2, b"\0")] * zeros
    blocks[-1] = (blocks[-1][0] | 1, blocks[-1][1])
    return b"\x28\xb5\x2f\xfd\0\x58" + b"".join(n.to_bytes(3, "little") + b for n, b in blocks)


PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd}


def encoded(compression, data):
    return {
        "encoding": "base64",
        "compression": compression,
        "data": base64.b64encode(data).decode(),
    }


def packed(compression, tiles=TILES):
    return encoded(compression, PACKERS[compression](struct.pack(f"<{len(tiles)}I", *tiles)))


def floor(**fields):
    return {"type": "tilelayer", "name": "floor", "width": 4, "height": 3, "data": TILES, **fields}


def chunked(*chunks, **fields):
    return {"type": "tilelayer", "name": "floor", "chunks": chunks, **fields}


def objects(*each):
    return {"type": "objectgroup", "objects": [{"id": n, **o} for n, o in enumerate(each, 1)]}


def drawing(*layers, **fields):
    size = {"tilewidth": 16, "tileheight": 16}
    return {"version": "1.10", "orientation": "orthogonal", **size, "layers": layers, **fields}


def properties(**named):
    return {"properties": [{"name": name, "value": value} for name, value in named.items()]}


def tiles_of(left, right):
    return [tile for n, tile in enumerate(TILES) if left <= n % 4 < right]


def tmx(data, rest=""):
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" tilewidth="16" tileheight="16" infinite="0">
 <group name="1"><layer id="1" name="floor" width="4" height="3">{data}</layer></group>
 {rest}
</map>
""".encode()


CSV = '<data encoding="csv">\n1,1,1,0,\n1,0,1,1,\n1,1,0,1\n</data>'
GIDS = "".join(f'<tile gid="{tile | FLIPPED}"/>' if tile else "<tile/>" for tile in TILES)
BASE64 = '<data encoding="base64" compression="{compression}">\n   {data}\n  </data>'
CHUNK = '<data encoding="csv"> <chunk x="-8" y="16" width="4" height="3">{}</chunk>\n</data>'
SAME = {
    "XML": tmx(CSV),
    "XML from Windows": b"\xef\xbb\xbf" + tmx(CSV).replace(b"\n", b"\r\n"),
    "XML with an element for each tile": tmx(f"<data>{GIDS}</data>"),
    "infinite XML": tmx(CHUNK.format(",".join(map(str, TILES)))),
    **{f"XML in base64 {name}": tmx(BASE64.format(**packed(name))) for name in PACKERS},
    "a hidden draft": drawing(floor(data=[1] * 12, visible=False), floor()),
    "Tiled's own name": tmx(CSV).replace(b'"floor"', b'"Tile Layer 1"'),
    "the first of Tiled's names": drawing(
        floor(name="Tile Layer 2", data=[1] * 12), floor(name="Tile Layer 1")
    ),
    "floor before Tiled's name": drawing(floor(name="Tile Layer 1", data=[1] * 12), floor()),
    "the only tile layer": drawing(floor(name="Kachelebene 1"), objects()),
    "a hidden floor": drawing(floor(visible=False)),
    **{f"base64 {name}": drawing(floor(**packed(name))) for name in PACKERS},
    "flipped": drawing(floor(data=[tile and tile | FLIPPED for tile in TILES])),
    "old version": drawing(floor(name="Floor"), version=1.2),
    "grouped": drawing({"type": "group", "layers": [floor(name="decor"), floor()]}),
    "infinite": drawing(
        chunked(
            {"x": 0, "y": -16, "width": 2, "height": 3, "data": tiles_of(2, 4)},
            {"x": -2, "y": -16, "width": 2, "height": 3, "data": tiles_of(0, 2)},
        )
    ),
    "infinite and packed": drawing(
        chunked(
            {"x": -8, "y": 32, "width": 4, "height": 3, "data": packed("zlib")["data"]},
            compression="zlib",
        )
    ),
}

CORNER = {"width": 1, "height": 1, "data": [1]}
EMPTY = {"width": 500, "height": 500, "data": packed("zlib", [0] * 250000)["data"]}
BAD = [
    (json.dumps(drawing(floor())).encode()[:-20], "is cut short: line 1"),
    (b'<?xml version="1.0"?>\n<map><layer>', "is cut short: line 2"),
    (b"<map>\n\n<layer></map>", "is not XML: line 3: mismatched tag"),
    (b"<map>" + b"<group>" * 100000, "nested past the limit of 100"),
    (tmx('<data encoding="csv">1,x,1,0,1,0,1,1,1,1,0,1</data>'), "no tile's number at place 2"),
    (b"[" * 100000, "maximum parsing depth"),
    (b" " * (5 << 20), "larger than the limit"),
    ({"area": "a"}, "is not a Tiled map"),
    (drawing(floor(), orientation="hexagonal"), "Orientation to Orthogonal"),
    (drawing(floor(name="Ground"), floor(name="Roof")), "It has 'Ground' and 'Roof'"),
    (drawing(floor(), floor(name="FLOOR")), "more than one tile layer called 'floor'"),
    (drawing(floor(data=TILES[1:])), "wrong length: 11 tiles, where its size calls for 12"),
    (drawing(floor(**packed("gzip", TILES[1:]))), "wrong length: 11 tiles"),
    (drawing(floor(data=[-1] * 12)), "no tile's number at place 1"),
    (drawing(floor(data=[0] * 12)), "has no tiles"),
    (drawing(floor(data="*")), "base64 data that is damaged"),
    (drawing(floor(**encoded("zlib", b"abcd"))), "zlib data that is damaged"),
    (drawing(floor(**encoded("lzma", b"abcd"))), "has the compression 'lzma'"),
    (drawing(floor(**encoded("zlib", zlib.compress(bytes(1 << 27), 1)))), "unpacks to more than"),
    (drawing(floor(**encoded("zstd", zstd(b"", 1 << 16)))), "unpacks to more than"),
    (drawing(floor(width=100000, height=100000)), "100000 by 100000 tiles, and the limit is 500"),
    (drawing(chunked(CORNER, {"x": 2**30, **CORNER})), "the limit is 500"),
    (drawing(chunked(*[EMPTY] * 100, compression="zlib")), "chunks of more than the limit"),
]


class Tiled(h.Case):
    AREA = {
        "items": {"iron_key": {"name": "an iron key", "type": "key"}},
        "mobiles": {"bone_hound": {"name": "a bone hound"}},
        "pools": {"junk": {"entries": ["iron_key"]}},
    }

    def save(self, contents, name="vault.tmj"):
        path = self.folder / name
        path.write_bytes(contents if isinstance(contents, bytes) else json.dumps(contents).encode())
        return path

    def read(self, contents, *options):
        """The map as it is in an area file, and the warnings."""
        area = self.write_area(self.AREA)
        result = mudkiln("import", self.save(contents), "--into", area, *options)
        self.assertEqual(result.returncode, 0, result.stderr)
        return json.loads(area.read_text())["maps"]["vault"], result.stderr

    def test_every_form_of_a_layer_gives_the_same_map(self):
        for name, contents in SAME.items():
            self.assertEqual(self.read(contents), ({"rows": ROWS}, ""), name)
        self.assertEqual(self.read(drawing(floor(name="G")), "--floor", "g")[0], {"rows": ROWS})

    def test_no_other_layer_stands_in_for_one_that_is_asked_for(self):
        path = self.save(drawing(floor(name="Tile Layer 1")))
        result = mudkiln("import", path, "--into", self.write_area(self.AREA), "--floor", "g")
        self.assertEqual(result.returncode, 1)
        self.assertIn("has no tile layer called 'g'", result.stderr)

    def test_a_tileset_gives_the_legend(self):
        tiles = [
            {"id": 1, "type": "Wall"},
            {"id": 2, "class": "water"},
            {"id": 3, **properties(key="Iron Key")},
            {"id": 4, **properties(maze=True)},
        ]
        legend = [
            {"tile": 12, "is": "wall"},
            {"tile": 13, "is": "water"},
            {"tile": 14, "is": "door", "key": "iron_key"},
            {"tile": 15, "is": "maze"},
        ]
        layer = floor(width=5, height=1, data=[11, 12, 13, 14, 15])
        self.save({"tiles": tiles}, "tiles.tsj")
        self.save(
            b"""<tileset name="t"><tile id="1" type="Wall"/><tile id="2" class="water"/>
            <tile id="3"><properties><property name="key" value="Iron Key"/></properties></tile>
            <tile id="4"><properties><property name="wall" type="bool" value="false"/>
            <property name="maze" type="bool" value="true"/></properties></tile></tileset>""",
            "tiles.tsx",
        )
        self.save(b"<tileset>", "cut.tsx")
        for tileset in ({"tiles": tiles}, {"source": "tiles.tsj"}, {"source": "tiles.tsx"}):
            found, _ = self.read(drawing(layer, tilesets=[{"firstgid": 11, **tileset}]))
            self.assertEqual(found["legend"], legend)
        loose = [{"id": "1", "type": " Wall "}, {"id": 2.0, "class": "water"}, *tiles[2:]]
        found, _ = self.read(drawing(layer, tilesets=[{"firstgid": 11.0, "tiles": loose}]))
        self.assertEqual(found["legend"], legend)
        for source, cause in (("cut.tsx", "cut short"), ("absent.tsj", "No such file")):
            found, said = self.read(drawing(layer, tilesets=[{"firstgid": 11, "source": source}]))
            self.assertEqual(list(found), ["rows"])
            self.assertRegex(said, f"warning: .*vault.tmj: the tileset {source} .*{cause}")

    def test_objects_are_placed_and_rectangles_name_rooms(self):
        layer = objects(
            {"class": "Bone Hound", "x": 40, "y": 8, "point": True},
            {"type": "junk", "x": 48, "y": 48, "gid": 1, "width": 16, "height": 16},
            {"name": "iron_key", "x": 1, "y": 17, **properties(count=2)},
            {"name": "{red}", "x": 0, "y": 0, "width": 32, "height": 16},
            {"name": "dragon", "x": 0, "y": 0},
            {"name": "junk", "x": 24, "y": 24},
        )
        found, said = self.read(drawing(floor(), layer))
        key = {"item": "iron_key", "x": 0, "y": 1}
        self.assertEqual(
            found["objects"],
            [{"mobile": "bone_hound", "x": 2, "y": 0}, {"pool": "junk", "x": 3, "y": 2}, key, key],
        )
        self.assertEqual([(r["name"], r["width"]) for r in found["regions"]], [("{{red}", 2)])
        self.assertIn("object 5 (named 'dragon') matches no mobile", said)
        self.assertIn("object 6 (named 'junk') is not on the floor", said)

    def test_objects_in_xml(self):
        group = """<objectgroup><object id="1" name="iron_key" x="1.5" y="17">
         <properties><property name="count" type="int" value="2"/></properties><point/></object>
        <object id="2" name="1" x="0" y="0" width="32" height="16"><properties>
         <property name="description">Low &amp; wet.\nDark.</property></properties></object>
        <object id="3" name="junk" x="0" y="0" visible="0"/>
        <object id="4" name="junk" x="0" y="0"><text>A note</text></object></objectgroup>"""
        found, said = self.read(tmx(CSV, group))
        self.assertEqual(found["objects"], [{"item": "iron_key", "x": 0, "y": 1}] * 2)
        region = found["regions"][0]
        self.assertEqual((region["name"], region["description"]), ("1", "Low & wet. Dark."))
        self.assertIn("hidden in Tiled are left out: 1", said)

    def test_a_tile_is_where_tiled_shows_it_and_has_its_tilesets_count(self):
        tile = {"id": 0, "type": "junk", **properties(count=2)}
        for orientation, alignment, x, y, square in (
            ("orthogonal", "unspecified", 32, 32, (2, 1)),
            ("orthogonal", "topleft", 32, 16, (2, 1)),
            ("orthogonal", "center", 40, 24, (2, 1)),
            ("orthogonal", "bottomright", 48, 32, (2, 1)),
            ("isometric", "unspecified", 48, 32, (2, 1)),
            ("isometric", "top", 32, 16, (2, 1)),
            ("isometric", "bottomleft", 40, 40, (2, 1)),
        ):
            tilesets = [{"firstgid": 1}, dict(firstgid=9, objectalignment=alignment, tiles=[tile])]
            layer = objects({"gid": 9, "x": x, "y": y, "width": 16, "height": 16})
            found, _ = self.read(
                drawing(floor(), layer, tilesets=tilesets, orientation=orientation)
            )
            self.assertEqual([(o["x"], o["y"]) for o in found["objects"]], [square] * 2, alignment)

    def test_what_is_in_a_hidden_group_is_left_out(self):
        group = {"visible": False, "layers": [objects({"name": "junk", "x": 1, "y": 1})]}
        found, said = self.read(drawing(floor(), group))
        self.assertEqual(found, {"rows": ROWS})
        self.assertIn("hidden in Tiled are left out: 1", said)

    def test_a_name_that_is_found_in_another_area_is_reported(self):
        for name, reported in (("Iron Key", True), ("a:iron_key", False)):
            path = self.save(drawing(floor(), objects({"name": name, "x": 1, "y": 1})))
            (self.folder / "world").mkdir(exist_ok=True)
            area = {"area": "a", "name": "A", "rooms": {"1": {"name": "R"}}, **self.AREA}
            (self.folder / "world" / "a.json").write_text(json.dumps(area))
            options = "--areas", self.folder / "world", "--out", self.folder / "out", "--force"
            result = mudkiln("import", path, *options)
            self.assertEqual(result.returncode, 0, result.stderr)
            self.assertEqual("is taken for the item a:iron_key" in result.stderr, reported)

    def test_a_count_may_be_typed_as_text_but_must_be_whole(self):
        def keys(count):
            key = {"name": "iron_key", "x": 1, "y": 17, **properties(count=count)}
            return drawing(floor(), objects(key))

        area = self.write_area(self.AREA)
        before = area.read_text()
        for count in (2.5, -1, "many", True):
            result = mudkiln("import", self.save(keys(count)), "--into", area)
            self.assertIn("the count of object 1 must be a whole number", result.stderr)
            self.assertEqual((result.returncode, area.read_text()), (1, before))
        self.assertEqual(len(self.read(keys("3"))[0]["objects"]), 3)

    def test_a_plain_area_is_walked_and_is_not_overwritten(self):
        out = self.folder / "out"
        command = ["import", self.save(drawing(floor())), "--out", out]
        self.assertIn("with 9 rooms", mudkiln(*command).stdout)
        first = (out / "vault.json").read_bytes()
        again = mudkiln(*command)
        self.assertEqual(again.returncode, 1)
        self.assertIn("--force replaces it", again.stderr)
        self.assertEqual(mudkiln(*command, "--force").returncode, 0)
        self.assertEqual((out / "vault.json").read_bytes(), first)
        self.assertIn("0 errors, 0 warnings", mudkiln("check", "--areas", out).stdout)
        ana = self.server(out).start().login("Ana")
        self.assertIn("[ Exits: east south ]", ana.arrival)
        self.assertIn("[ Exits: north ]", ana.ask("run 2eses"))

    def test_a_bad_map_is_refused_with_its_cause_under_a_memory_cap(self):
        program = ["prlimit", f"--data={64 << 20}", h.ROOT / "build" / "mudkiln"]
        for contents, cause in BAD:
            call = ["import", self.save(contents), "--out", self.folder / "out"]
            capped = subprocess.run([*program, *call], text=True, capture_output=True)
            for result in (capped, mudkiln(*call)):
                self.assertEqual(result.returncode, 1, cause)
                self.assertIn("vault.tmj: ", result.stderr)
                self.assertIn(cause, result.stderr)
        self.assertFalse((self.folder / "out").exists())

    def test_the_stock_crypt_is_what_its_drawing_gives(self):
        stock = h.ROOT / "areas" / "underbeck.json"
        copy = shutil.copy(stock, self.folder)
        result = mudkiln("import", h.ROOT / "docs" / "tiled" / "crypt.tmj", "--into", copy)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        self.assertEqual((self.folder / stock.name).read_text(), stock.read_text())
