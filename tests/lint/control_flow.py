"""Finds statements in which an operator does the work of `if`."""

import re
import sys
from pathlib import Path
from typing import Iterator

ROOT = Path(__file__).resolve().parents[2]
OPAQUE = re.compile(
    r"""//[^\n]*|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|^\#(?:\\\n|[^\n])*""", re.MULTILINE
)


def flatten(source: str) -> str:
    """Blanks comments and directives, and covers literals and all that is in brackets with `_`."""
    text = OPAQUE.sub(lambda found: (" " if found[0][0] in "/#" else "_") * len(found[0]), source)
    depth = 0
    flat = []
    for character in text:
        depth -= character in ")]"
        flat.append("_" if depth > 0 else character)
        depth += character in "(["
    return "".join(flat)


def statements(source: str) -> Iterator[tuple[int, str]]:
    """The offset and the flattened text of each."""
    for found in re.finditer(
        r"(?<=[;{}])\s*(?:(?:case \w+|default):\s*)*([^;{}]+);", flatten(source)
    ):
        yield found.start(1), found[1]


def fault_in(flat: str, source: str) -> str | None:
    assignment = re.search(r"(?<![=!<>])=(?!=)", flat)
    if re.search(r"(\|\||&&)\s*!?(refuse|error_set|error_sentence)\(", source):
        return "an operator decides whether to tell"
    if flat.startswith("return"):
        return None
    if not assignment:
        if "?" in flat or re.match(r"\([^()]*\?[^()]*\)\(", source):
            return "`?:` decides what runs"
    elif flat.count("?") == 1 and assignment.start() < flat.index("?") < flat.rfind(":"):
        target = source[: assignment.start()].strip()
        choices = source[flat.index("?") + 1 : flat.rindex(":")], source[flat.rindex(":") + 1 :]
        if target in (choice.strip() for choice in choices):
            return "`?:` decides whether to assign"
    return None


def main() -> int:
    faults = 0
    for path in sorted((ROOT / "src").rglob("*.c")):
        source = path.read_text()
        for start, flat in statements(source):
            if fault := fault_in(flat, source[start : start + len(flat)]):
                line = source.count("\n", 0, start) + 1
                print(f"{path.relative_to(ROOT)}:{line}: {fault}; use `if`")
                faults += 1
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main())
