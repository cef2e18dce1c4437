"""Fails on any #include that reaches a layer which the including one may not use."""

import re
import sys
from pathlib import Path

# A layer may also include whatever its entries may.
MAY_INCLUDE = {
    "base": [],
    "content": ["base"],
    "world": ["content"],
    "rules": ["world"],
    "commands": ["rules"],
    "store": ["world"],
    "net": ["base"],
    "link": ["commands", "net"],
    "import": ["content"],
    "server": ["link", "store", "import"],
}
# Libraries that are one part's business.
LIBRARIES = {"sqlite3.h": {"store"}, "event2": {"net", "server"}}
INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')


def reachable(layer: str) -> set[str]:
    return {layer}.union(*(reachable(lower) for lower in MAY_INCLUDE[layer]))


def fault(root: Path, layer: str, included: str) -> str | None:
    first, *rest = included.split("/")
    if first.startswith(".") or ".." in rest:
        return "an include may not climb out of its folder"
    if first in MAY_INCLUDE and first not in reachable(layer):
        return f"{layer} may not include {first}"
    if first != layer and (root / "src" / included).exists():
        return f"{included} is private to {first}"
    if first in LIBRARIES and layer not in LIBRARIES[first]:
        return f"{layer} may not use {first}"
    return None


def faults(root: Path) -> list[str]:
    found = []
    for path in sorted([*root.glob("src/**/*.[ch]"), *root.glob("include/**/*.h")]):
        name = path.relative_to(root)
        layer = name.parts[1]
        if layer not in MAY_INCLUDE:
            found.append(f"{name}: not in a layer")
            continue
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            match = INCLUDE.match(line)
            if match and (cause := fault(root, layer, match[1])):
                found.append(f"{name}:{number}: {cause}")
    return found


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(__file__).resolve().parents[2])) or 0)
