"""Measures the server beside the floor, on loopback. docs/performance.md gives the method.

With arguments, runs only the parts whose names contain one of them.
"""

import resource
import sys
from concurrent.futures import ProcessPoolExecutor

import dearest
import features
import hostile
import scale


def main():
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    sys.stdout.reconfigure(line_buffering=True)
    for part in scale.ALL + features.ALL + hostile.ALL + dearest.ALL:
        if any(word in part.__name__ for word in sys.argv[1:] or [""]):
            # A child's peak memory starts at its parent's, so no part may swell the next.
            with ProcessPoolExecutor(1) as pool:
                pool.submit(part).result()


if __name__ == "__main__":
    main()
