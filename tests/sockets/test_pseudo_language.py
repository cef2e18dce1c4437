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
ENTRY = re.compile(r'(?:^msgctxt (.*)\n)?^msgid ((?:".*"\n)+)', re.M)
CODE = re.compile(r"(\$\w|\{[^{} ]*\}|<\w+>|%\w)")
WORD = re.compile(r"[^\W\d_]{2,}")
LINE = re.compile(r"^([^\W\d]+)([<>]) ?(.*)$", re.M)
# What stays in English in any language.
KEPT = re.compile(r"\[ Exits:.*\]|You can't go that way just now\.")


def run(*arguments):
    result = subprocess.run([PROGRAM, *arguments], capture_output=True, text=True, check=False)
    return result.stdout + result.stderr


def respell(text, alphabet):
    latin = "abcdefghijklmnopqrstuvwxyz"
    table = str.maketrans(latin + latin.upper(), alphabet + alphabet.upper())
    parts = CODE.split(text)
    return "".join(part if index % 2 else part.translate(table) for index, part in enumerate(parts))


def originals_in(template):
    for context, quoted in ENTRY.findall(template):
        text = "".join(json.loads(line, strict=False) for line in quoted.splitlines())
        if text:
            yield context, text


def originals_of(areas):
    parts = ["server", "data", "staff"]
    parts += [json.loads(path.read_text())["area"] for path in areas.glob("*.json")]
    return {each for part in parts for each in originals_in(run("template", "--areas", areas, part))}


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


def areas_of(transcript):
    found = re.search(r"^set areas=(.*)", transcript.read_text(), re.M)
    return (transcript.parent / found[1]).resolve() if found else ROOT / "areas"


def for_two_languages(text, areas):
    """A transcript in which every second player reads qb; and each player's language."""
    languages, lines = {}, [f"set areas={areas}"]
    for line in text.splitlines():
        found = re.match(r"(?:join |connect )?([A-Z]\w*)(>| |$)", line)
        name = found[1] if found else None
        is_new = name and name not in languages
        if is_new:
            logs_in_by_hand = re.search(rf"^connect {name}$", text, re.M)
            languages[name] = "qb" if len(languages) % 2 and not logs_in_by_hand else "qa"
        choice = [f"{name}> language qb"] if is_new and languages[name] == "qb" else []
        if not line.startswith("set areas="):
            lines += [line, *choice] if line.startswith("join ") else [*choice, line]
    return "\n".join(lines) + "\n", languages


def leaks_in(source, record, languages):
    """The lines shown to players that have a word which is neither typed nor in their alphabet."""
    staff = set(re.findall(r"^join (\w+) (?:builder|admin|owner)", source, re.M))
    typed = " ".join(text for _, mark, text in LINE.findall(source) if mark == ">")
    known = {word.lower() for word in WORD.findall(f"{typed} {' '.join(languages)}")} | {"", "qa", "qb"}
    # The login screen comes before a choice, and offers each language in its own words.
    seen = {(None, text) for _, _, text in LINE.findall(record[: record.find("? ") + 2])}
    alphabets = {}
    for name, mark, text in LINE.findall(record):
        if mark == ">" and text == "language qb":
            alphabets[name] = ALPHABETS["qb"]
        alphabet = alphabets.get(name, ALPHABETS["qa"])
        if mark == ">" or name in staff or (None, text) in seen or (alphabet, text) in seen:
            continue
        seen.add((alphabet, text))
        words = WORD.findall(KEPT.sub("", text).lower())
        strange = [word for word in words if word.strip(alphabet) not in known]
        if strange:
            yield f"{name}< {text}   {strange}"


class PseudoLanguage(unittest.TestCase):
    def test_all_that_players_read_is_from_their_own_catalogue(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        data = folder / "data"
        shutil.copytree(ROOT / "data", data, ignore=shutil.ignore_patterns("web", "*.po"))
        rules = json.loads((data / "rules.json").read_text())
        rules["rules"]["game"].update(language="qa", languages=["qa", "qb"])
        (data / "rules.json").write_text(json.dumps(rules))
        transcripts = [
            path
            for path in sorted(ROOT.glob("tests/transcripts/*.txt"))
            if "set data=" not in path.read_text()
        ]
        leaks, lines = [], 0
        for areas in sorted({areas_of(path) for path in transcripts}):
            originals = originals_of(areas)
            for code, alphabet in ALPHABETS.items():
                (data / f"all.{code}.po").write_text(catalogue(originals, alphabet))
            for path in (path for path in transcripts if areas_of(path) == areas):
                source, languages = for_two_languages(path.read_text(), areas)
                (folder / path.name).write_text(source)
                record = run("replay", "--show", "--data", data, folder / path.name)
                lines += record.count("\n")
                leaks += [f"{path.stem}: {line}" for line in leaks_in(source, record, languages)]
        self.assertGreater(lines, 10000)
        self.assertEqual(len(leaks), 0, "\n" + "\n".join(leaks))
