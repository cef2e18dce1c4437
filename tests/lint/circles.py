"""Fails if too many source files call each other in one circle. Its arguments are their objects."""

import subprocess
import sys

LARGEST = 6


def calls_between(objects: list[str]) -> dict[str, set[str]]:
    """For each object, those whose functions it refers to."""
    listing = subprocess.run(["nm", "-gAP", *objects], capture_output=True, text=True, check=True)
    rows = [line.split()[:3] for line in listing.stdout.splitlines()]
    homes = {symbol: name for name, symbol, kind in rows if kind == "T"}
    calls: dict[str, set[str]] = {name: set() for name, _, _ in rows}
    for name, symbol, kind in rows:
        if kind == "U" and symbol in homes:
            calls[name].add(homes[symbol])
    return calls


def reached_from(start: str, calls: dict[str, set[str]]) -> set[str]:
    reached: set[str] = set()
    waiting = [start]
    while waiting:
        fresh = calls[waiting.pop()] - reached
        reached |= fresh
        waiting += fresh
    return reached


def faults(objects: list[str]) -> list[str]:
    calls = calls_between(objects)
    reached = {name: reached_from(name, calls) for name in calls}
    circles = {
        " ".join(sorted(other.rstrip(":") for other in reached[name] if name in reached[other]))
        for name in calls
    }
    return [
        f"more than {LARGEST} files call each other in a circle: {circle}"
        for circle in sorted(circles)
        if len(circle.split()) > LARGEST
    ]


if __name__ == "__main__":
    sys.exit("\n".join(faults(sys.argv[1:])) or 0)
