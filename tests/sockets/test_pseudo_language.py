"""Plays every transcript in two made-up languages, and looks for what neither catalogue gave.

Each language writes the letters of every text in another alphabet. So Latin letters in a reply went
round the catalogue, and letters of the other alphabet were written for another reader.
"""

import json
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = ROOT / "build" / "mudkiln"
ALPHABETS = {"qa": "абвгдежзийклмнопрстуфхцчшщ", "qb": "աբգդեզէըթժիլխծկհձղճմյնշոչպ"}
LETTERS = "abcdefghijklmnopqrstuvwxyz"
TO_LATIN = str.maketrans("".join(ALPHABETS.values()), LETTERS * 2)
ENTRY = re.compile(r'(?:^msgctxt (.*)\n)?^msgid ((?:".*"\n)+)', re.M)
CODE = re.compile(r"(\$\w|\{[^{} ]*\}|<\w+>|%\w)")
LATIN = re.compile(r"[a-z]{2,}")
LINE = re.compile(r"^([^\W\d]+)([<>]) ?(.*)$", re.M)
KEPT = re.compile(
    "|".join(
        [
            r"\[ Exits:.*|^[a-z() ]*(north|south|east|west|up|down|ladder)[a-z() ]*\]?$",  # mappers
            r"<\d+/\d+hp.*> $",  # a prompt that a player has set
            r"^  \S+ = .*|\w+:\w+",  # a formula, an id
        ]
    )
)
# Lines of some transcripts that are rightly in no language, or in another's; in Latin letters.
EXCEPTIONS = {
    "dispatch": "also type 'take'",  # an English spelling
    "display": "naive",  # typed with an accent
    "family_rom": "str, int|int, wis",  # the words that `train` takes
    "habits": "scratch",  # put together by a program
    "market": "whistles in a player",  # likewise
    "own_commands": "^taken: |^xx",  # likewise
    "programs": "^false|for a nail",  # likewise
    "triggers": "i saw: ",  # likewise
    "names": "maqi",  # a Russian player
    "workshop_guard": "^just now: ",  # a guild's log
}


def run(*arguments):
    result = subprocess.run([PROGRAM, *arguments], capture_output=True, text=True, check=False)
    return result.stdout + result.stderr


def respell(text, alphabet):
    table = str.maketrans(LETTERS + LETTERS.upper(), alphabet + alphabet.upper())
    parts = CODE.split(text)
    return "".join(part if index % 2 else part.translate(table) for index, part in enumerate(parts))


def originals_in(template):
    for context, quoted in ENTRY.findall(template):
        text = "".join(json.loads(line, strict=False) for line in quoted.splitlines())
        if text:
            yield context, text


def originals_of(areas, data):
    parts = ["server", "data"]
    parts += [json.loads(path.read_text())["area"] for path in areas.glob("*.json")]
    templates = [run("template", "--areas", areas, "--data", data, part) for part in parts]
    return {each for template in templates for each in originals_in(template)}


def catalogue(originals, alphabet):
    entries = ['msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n']
    for context, text in sorted(originals):
        translation = respell(text, alphabet)
        entries.append(
            (f"msgctxt {context}\n" if context else "")
            + f"msgid {json.dumps(text, ensure_ascii=False)}\n"
            + f"msgstr {json.dumps(translation, ensure_ascii=False)}\n"
        )
    return "\n".join(entries)


def folders_of(transcript):
    """Its areas and its data."""
    text = transcript.read_text()
    found = {name: re.search(rf"^set {name}=(.*)", text, re.M) for name in ("areas", "data")}
    return tuple(
        (transcript.parent / given[1]).resolve() if given else ROOT / name
        for name, given in found.items()
    )


def with_two_languages(source, areas, data):
    """Copies game-wide data, and makes qa its language and qb a second."""
    shutil.copytree(source, data, ignore=shutil.ignore_patterns("web", "families", "*.po"))
    rules = json.loads((data / "rules.json").read_text())
    rules["rules"]["game"].update(language="qa", languages=["qa", "qb"])
    (data / "rules.json").write_text(json.dumps(rules))
    originals = originals_of(areas, source)
    for code, alphabet in ALPHABETS.items():
        (data / f"all.{code}.po").write_text(catalogue(originals, alphabet))


def for_two_languages(text, areas):
    """A transcript in which every second player reads qb; and each player's language."""
    languages, lines = {}, [f"set areas={areas}"]
    for line in text.splitlines():
        found = re.match(r"(?:join |connect )?([A-Z]\w*)(>| |$)", line)
        name = found[1] if found else None
        is_new = name and name not in languages
        if is_new:
            is_another = re.search(rf"^connect {name}$|> set \w+ name {name}$", text, re.M | re.I)
            languages[name] = None if is_another else "qb" if len(languages) % 2 else "qa"
        choice = [f"{name}> language qb"] if is_new and languages[name] == "qb" else []
        if not line.startswith(("set areas=", "set data=")):
            lines += [line, *choice] if line.startswith("join ") else [*choice, line]
    return "\n".join(lines) + "\n", languages


def words_known_in(source, areas):
    """What is typed; and, as the tests' own programs join strings, the words of those."""
    texts = [text for _, mark, text in LINE.findall(source) if mark == ">"]
    texts += [*re.findall(r"^(?:join |connect )?(\w+)", source, re.M), "qa qb"]
    if areas != ROOT / "areas":
        files = [path.read_text() for path in areas.glob("*.json")]
        texts += [line for text in files for line in text.splitlines() if "(" in line]
    return set(LATIN.findall(" ".join(texts).lower()))


def leaks_in(source, record, languages, areas, excepted):
    """The lines shown to players that have English which is not known, or another's alphabet."""
    staff = set(re.findall(r"^join (\w+) (?:builder|admin|owner)", source, re.M))
    known = words_known_in(source, areas)
    # The login screen comes before a choice, and offers each language in its own words.
    login = {text for _, _, text in LINE.findall(record[: record.find("? ") + 2])}
    foreign = {name: ALPHABETS["qb"] for name, code in languages.items() if code == "qa"}
    seen = set()
    for name, mark, text in LINE.findall(record):
        if mark == ">" and text == "language qb":
            foreign[name] = ALPHABETS["qa"]
        others = foreign.get(name, "")
        if mark == ">" or name in staff or text in login or (others, text) in seen:
            continue
        seen.add((others, text))
        rest = KEPT.sub("", text).lower()
        strange = sorted(set(LATIN.findall(rest)) - known) + sorted(set(rest) & set(others))
        if strange and not (excepted and re.search(excepted, rest.translate(TO_LATIN))):
            yield f"{name}< {text}   {strange}"


class PseudoLanguage(unittest.TestCase):
    def test_all_that_players_read_is_from_their_own_catalogue(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        transcripts = sorted(ROOT.glob("tests/transcripts/*.txt"))
        leaks, lines = [], 0
        for number, folders in enumerate(sorted({folders_of(path) for path in transcripts})):
            areas, data = folders[0], folder / f"data{number}"
            with_two_languages(folders[1], areas, data)
            for path in (path for path in transcripts if folders_of(path) == folders):
                source, languages = for_two_languages(path.read_text(), areas)
                (folder / path.name).write_text(source)
                record = run("replay", "--show", "--data", data, folder / path.name)
                lines += record.count("\n")
                found = leaks_in(source, record, languages, areas, EXCEPTIONS.get(path.stem))
                leaks += [f"{path.stem}: {line}" for line in found]
        self.assertGreater(lines, 10000)
        self.assertEqual(len(leaks), 0, "\n" + "\n".join(leaks))
