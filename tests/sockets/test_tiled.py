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


SAME = {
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
    (b'<?xml version="1.0"?>\n<map/>', "is XML; in Tiled, use File > Save As"),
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
        self.save(b"<tileset/>", "tiles.tsx")
        for tileset in ({"tiles": tiles}, {"source": "tiles.tsj"}):
            found, _ = self.read(drawing(layer, tilesets=[{"firstgid": 11, **tileset}]))
            self.assertEqual(found["legend"], legend)
        for source, cause in (("tiles.tsx", "is XML"), ("absent.tsj", "No such file")):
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
