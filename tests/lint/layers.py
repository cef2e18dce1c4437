"""Keeps the layers apart, the kernel ignorant of the features, and each feature in its folder."""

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
    "features": ["commands", "import"],
    "server": ["link", "store", "features"],
}
# Libraries that are one part's business.
LIBRARIES = {"sqlite3.h": {"store"}, "event2": {"net", "server"}}
# The most files outside a feature's folder whose code or comments may have its name.
MOST_MENTIONS = 8
INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')
STRING = re.compile(r'"(?:\\.|[^"\\\n])*"')


def reachable(layer: str) -> set[str]:
    return {layer}.union(*(reachable(lower) for lower in MAY_INCLUDE[layer]))


def feature_order(root: Path) -> list[str]:
    return re.findall(r"^ +X\((\w+)\)", (root / "src/features/features.c").read_text(), re.M)


def fault(root: Path, name: Path, included: str) -> str | None:
    layer = name.parts[1]
    first, *rest = included.split("/")
    if first.startswith(".") or ".." in rest:
        return "an include may not climb out of its folder"
    if included == "features/feature.h" and "content" in reachable(layer):
        return None
    if first in MAY_INCLUDE and first not in reachable(layer):
        return f"{layer} may not include {first}"
    if first == layer == "features":
        order = feature_order(root)
        if order.index(rest[0]) > order.index(name.parts[2]):
            return f"{rest[0]} comes after {name.parts[2]} in features.c"
    if first not in (layer, "features") and (root / "src" / included).exists():
        return f"{included} is private to {first}"
    if first in LIBRARIES and layer not in LIBRARIES[first]:
        return f"{layer} may not use {first}"
    return None


def include_faults(root: Path, sources: dict[Path, str]) -> list[str]:
    found = []
    for name, text in sources.items():
        if name.parts[1] not in MAY_INCLUDE:
            found.append(f"{name}: not in a layer")
            continue
        for number, line in enumerate(text.splitlines(), 1):
            match = INCLUDE.match(line)
            if match and (cause := fault(root, name, match[1])):
                found.append(f"{name}:{number}: {cause}")
    return found


def mention_faults(root: Path, sources: dict[Path, str]) -> list[str]:
    """The importers are left out, as their `shop` and `quest` are other servers' records;
    and so is the list of features.
    """
    code = {
        name: STRING.sub("", text)
        for name, text in sources.items()
        if name.parts[1] != "import" and name.name != "features.c"
    }
    found = []
    for feature in feature_order(root)[1:]:
        word = re.compile(rf"(?<![a-z]){feature.removesuffix('s')}s?(?![a-z])", re.IGNORECASE)
        outside = [
            str(name)
            for name, text in code.items()
            if name.parts[1:3] != ("features", feature) and word.search(text)
        ]
        if len(outside) > MOST_MENTIONS:
            found.append(f"{feature} is named in {len(outside)} other files: {' '.join(outside)}")
    return found


def faults(root: Path) -> list[str]:
    paths = sorted([*root.glob("src/**/*.[ch]"), *root.glob("include/**/*.h")])
    sources = {path.relative_to(root): path.read_text(encoding="utf-8") for path in paths}
    order = feature_order(root)
    unlisted = [
        f"src/features/{folder.name}: not listed in features.c"
        for folder in (root / "src/features").iterdir()
        if folder.is_dir() and folder.name not in order
    ]
    return unlisted or include_faults(root, sources) + mention_faults(root, sources)


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(__file__).resolve().parents[2])) or 0)
