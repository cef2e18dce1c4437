"""Runs libFuzzer on each target, or on those named: fuzz.py SECONDS [TARGET...]

Corpora and logs are kept in build/fuzzing. What crashes is written to tests/fuzz/findings/TARGET,
where `make test` and this both run it from then on.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
WORK = ROOT / "build" / "fuzzing"


def read(*patterns):
    return [path.read_bytes() for pattern in patterns for path in sorted(ROOT.glob(pattern))]


def found(pattern, *files):
    return sorted(set(re.findall(pattern, b"\n".join(read(*files)))))


def typed():
    lines = re.findall(rb"(?m)^\w+> (.*)", b"\n".join(read("tests/transcripts/*.txt")))
    return [b"\n".join(lines[at : at + 12]) for at in range(0, len(lines), 12)]


def small_areas():
    """The test worlds, and each stock definition that stands alone, in an area to itself."""
    yield from read("tests/worlds/*/*.json")
    for text in read("areas/*.json", "data/*.json"):
        for section, entries in json.loads(text).items():
            for id, entry in list(entries.items())[:3] if isinstance(entries, dict) else []:
                area = {"area": "a", "name": "A", "rooms": {"1": {"name": "R"}}}
                yield json.dumps(area | {section: {id: entry}}).encode()


def translations():
    for original, text in found(rb'msgid "(.*\$.*)"\nmsgstr "(.*)"', "data/server.es.po")[::8]:
        yield b"\n".join([original, text, b"una espada || f || the=la espada || acc=x"])


def maps():
    drawn = json.loads(read("docs/tiled/crypt.tmj")[0])
    drawn["tilesets"] = [json.loads(read("docs/tiled/tiles.tsj")[0]) | {"firstgid": 1}]
    floor = {"name": "floor", "type": "tilelayer", "width": 2, "height": 1}
    packed = {"encoding": "base64", "compression": "zlib", "data": "eJxjZGBgYARiAAAYAAM="}
    chunks = {"chunks": [{"x": -2, "y": 0, "width": 2, "height": 1, "data": [1, 2]}]}
    for layer in (floor | packed, floor | chunks, {"type": "group", "layers": drawn["layers"]}):
        yield json.dumps(drawn | {"layers": [layer], "infinite": "chunks" in layer}).encode()
    yield json.dumps(drawn).encode()
    yield b"""<map><tileset firstgid="1" objectalignment="top"><tile id="0" type="wall"/></tileset>
    <layer name="floor" width="2" height="1"><data encoding="csv">1,2</data></layer><objectgroup>
    <object gid="1"><properties><property name="count" type="int" value="2"/></properties></object>
    </objectgroup></map>"""


def zones():
    kinds = "zon wld mob obj shp trg qst".split()
    for zone in (50, 51):
        yield b"\f".join(b"".join(read(f"tests/imports/lib/world/*/{zone}.{k}")) for k in kinds)
    others = "plrfiles/*/ana.plr", "plrobjs/*/ana.objs", "plrfiles/index", "etc/plrmail"
    names = [f"world/{kind}/*.{kind}" for kind in kinds] + list(others)
    for game in ("lib", "scripted/lib"):
        yield b"\f".join(b"".join(read(f"tests/imports/{game}/{name}")[:1]) for name in names)


def area_files():
    """Each with a player, who is read if the length is odd."""
    for area in read("tests/imports/**/*.are"):
        for player in read("tests/imports/*/player/**/[A-Z]*"):
            yield area + b"\f" + player
        yield area


NEGOTIATION = (
    b"\xff\xfb\x18\xff\xfa\x18\0MTTS 13\xff\xf0\xff\xfa\x1f\0P\0\x18\xff\xf0\xff\xfd*look\r\n"
)
MESSAGES = b'Core.Supports.Set ["Char 1","Room 1","Mudkiln 1"]\nChar.Items.Contents 3\nCore.Ping'
CREDENTIALS = b'Char.Login.Credentials {"account":"Ana","password":"rehearsal"}'
VARIABLES = b"\1LIST\2LISTS\n\1REPORT\2\5\2HEALTH\2ROOM\6\n\1SEND\2LEVEL\1RESET\2REPORTED_VARIABLES"
HEADERS = [
    b"PROXY TCP4 192.0.2.1 192.0.2.2 1 2\r\nlook\r\n",
    b"PROXY TCP6 2001:db8::1 2001:db8::2 1 2\r\n",
    b"PROXY UNKNOWN\r\n",
    b"\r\n\r\n\0\r\nQUIT\n\x21\x11\0\x0c\xc0\0\2\1\xc0\0\2\2\0\1\0\2look\r\n",
]
WORDS = rb'"([\w.]{2,20})"'
# For each target: its seeds, the words of its dictionary, and its longest input.
TARGETS = {
    "telnet": ([NEGOTIATION], [bytes([255, n]) for n in range(239, 256)], 6000),
    "gmcp": ([MESSAGES, CREDENTIALS], found(WORDS, "src/link/gmcp/*.c"), 1000),
    "msdp": ([VARIABLES, VARIABLES + b"\n"], found(WORDS, "src/link/gmcp/msdp.c"), 1000),
    "proxy": (HEADERS, [], 1200),
    "range": ([b"bytes=2-5", b"bytes=2-", b"bytes=-5"], [b"18446744073709551615"], 100),
    "links": ([b'get "a"|look\n{red}a <b>{/} & c\n  d  e'], [b"{art}", b"{#a1b2c3}"], 600),
    "player": (typed(), found(WORDS, "src/commands/**/*.c", "tests/worlds/*/*"), 600),
    "builder": (typed(), found(WORDS, "src/commands/**/*.c", "src/content/kinds/*"), 600),
    "program": (
        found(rb"> eval (.*)", "tests/transcripts/*.txt"),
        found(WORDS, "src/rules/programs/*.c", "src/features/**/api.c"),
        600,
    ),
    "formulas": (found(rb'"([^"\n]*(?:level|E)[-+*/)][^"\n]*)"', "data/*.json"), [], 1200),
    "markup": (found(rb'"([^"\n]*\{/\}[^"\n]*)"', "data/*.json"), [b"{art}", b"{#a1b2c3}"], 600),
    "translation": (list(translations()), [b"$1[", b"$2(", b"[:acc]", b" || ", b"f="], 600),
    "areas": (list(small_areas()), found(WORDS, "src/content/kinds/*"), 16000),
    "rom": (list(area_files()), found(WORDS, "src/import/diku/**/*.c"), 16000),
    "circle": (list(zones()), found(WORDS, "src/import/diku/**/*.c"), 16000),
    "tiled": (list(maps()), found(WORDS, "src/features/dungeons/tiled/*.c"), 16000),
}


def fuzz(name, seconds):
    seeds, words, longest = TARGETS[name]
    corpus, findings = WORK / name, ROOT / "tests" / "fuzz" / "findings" / name
    for folder in (corpus, findings):
        folder.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds + read(f"tests/fuzz/findings/{name}/*")):
        (corpus / f"seed{number}").write_bytes(seed)
    entries = ("".join(f"\\x{byte:02x}" for byte in word) for word in [b"level", *words])
    corpus.with_suffix(".dict").write_text("".join(f'"{entry}"\n' for entry in entries))
    options = {"max_total_time": seconds, "max_len": longest, "timeout": 25, "len_control": 0}
    options |= {"dict": corpus.with_suffix(".dict"), "artifact_prefix": f"{findings}/"}
    # The shared games outlive an input, so leaks are looked for only at the end.
    options |= {"detect_leaks": 0, "report_slow_units": 25}
    log = corpus.with_suffix(".log")
    with log.open("w") as out, tempfile.TemporaryDirectory(dir=WORK) as scratch:
        status = subprocess.run(
            [ROOT / "build" / "fuzzer", *(f"-{k}={v}" for k, v in options.items()), corpus],
            cwd=ROOT,
            env=os.environ | {"FUZZ_TARGET": name, "FUZZ_FOLDER": scratch},
            stderr=out,
        ).returncode
    figures = re.findall(r"#(\d+)\s+\w+ +cov: (\d+)", log.read_text(errors="replace"))
    runs, edges = figures[-1] if figures else (0, 0)
    print(f"{'FAIL' if status else 'ok':4} {name}: {runs} inputs, {edges} edges; {log}", flush=True)
    return status == 0


def main():
    seconds, *names = sys.argv[1:]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return not all(list(pool.map(lambda name: fuzz(name, seconds), names or TARGETS)))


if __name__ == "__main__":
    sys.exit(main())
