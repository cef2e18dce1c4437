"""Checks each sentence's templates against its arguments, and that xgettext will find them."""

import re
import sys
from pathlib import Path
from typing import Iterator

from control_flow import OPAQUE, flatten

ROOT = Path(__file__).resolve().parents[2]
# Each takes where to write, a template and its arguments.
TELLERS = re.findall(r"^TELLERS :=(.*)", (ROOT / "Makefile").read_text(), re.M)[0].split()
CALL = re.compile(rf"(?<= )({'|'.join(TELLERS)})\(")
# Words that go on from others. A tag in brackets stands alone, as a sentence does.
FRAGMENT = re.compile(r'"([,;:.] .*| )[a-z]{2}')
LITERAL = re.compile(r'(\w+\(\s*)?((?:"(?:\\.|[^"\\])*"\s*)+)')


def calls(source: str) -> Iterator[tuple[int, list[str]]]:
    """The offset and the arguments of each."""
    code = OPAQUE.sub(lambda found: "_" * len(found[0]), source)
    for call in CALL.finditer(code):
        flat = flatten(source[call.end() - 1 : code.index(";", call.end())])
        inside = source[call.end() :][: flat.index(")") - 1]
        commas = [-1, *(comma.start() for comma in re.finditer(",", flatten(inside))), len(inside)]
        yield call.start(), [inside[one + 1 : two].strip() for one, two in zip(commas, commas[1:])]


def fault_in(template: str, count: int) -> str | None:
    literals = list(LITERAL.finditer(template))
    used = {int(digit) for found in literals for digit in re.findall(r"\$(\d)", found[2])}
    if literals and used != set(range(1, count + 1)):
        return f"the template uses {sorted(used)} of its {count} arguments"
    for found in literals:
        has_words = re.search(r"[a-z]{2}", re.sub(r"\{\w+\}|\\n", "", found[2]))
        if has_words and FRAGMENT.match(found[2]):
            return "a template must not go on from other words; see Phrases and sentence_wrap"
        if has_words and not found[1] and found[0] != template and "arg_in(" not in template:
            return "a template that is chosen among others needs N_()"
    return None


def main() -> int:
    faults = 0
    for path in sorted((ROOT / "src").rglob("*.c")):
        source = path.read_text()
        for start, (_, template, *arguments) in calls(source):
            arguments += ["phrase"] * source.startswith("sentence_wrap", start)
            if fault := fault_in(template, len(arguments)):
                print(f"{path.relative_to(ROOT)}:{source.count(chr(10), 0, start) + 1}: {fault}")
                faults += 1
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main())
