"""Runs the check suites, the transcripts and the socket tests, and prints one total.

With arguments, runs only the tests whose names contain one of them.
"""

import os
import re
import subprocess
import sys
import time

import unittest
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def run(*command):
    return subprocess.run(
        command, cwd=ROOT, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )


def check_suite(name):
    result = run("env", f"CK_RUN_SUITE={name}", "build/unit-tests")
    totals = re.search(r"Checks: ([1-9]\d*), Failures: (\d+), Errors: (\d+)", result.stdout)
    checks, failures, errors = map(int, totals.groups()) if totals else (1, 1, 0)
    failed = max(failures + errors, result.returncode != 0)
    return Counter(passed=checks - failed, failed=failed), result.stdout


def transcript(path):
    result = run("build/mudkiln-sanitized", "replay", path)
    return Counter(["failed" if result.returncode else "passed"]), result.stdout


def socket_test(test):
    result = unittest.TestResult()
    test.run(result)
    outcome = "failed" if not result.wasSuccessful() else "skipped" if result.skipped else "passed"
    return Counter([outcome]), "".join(text for _, text in result.errors + result.failures)


def timed(job):
    began = time.monotonic()
    return *job[1](*job[2:]), time.monotonic() - began


def flatten(suite):
    for each in suite:
        yield from flatten(each) if isinstance(each, unittest.TestSuite) else [each]


def main():
    # By default ASan reuses no memory until 256 MB are freed, and the page faults slow every test.
    os.environ.setdefault("ASAN_OPTIONS", "quarantine_size_mb=16")
    suites = run("build/unit-tests", "--list").stdout.split()
    jobs = [(f"suite {name}", check_suite, name) for name in suites]
    for path in sorted(ROOT.glob("tests/transcripts/*.txt")):
        jobs.append((f"transcript {path.stem}", transcript, path.relative_to(ROOT)))
    for test in flatten(unittest.defaultTestLoader.discover(ROOT / "tests" / "sockets")):
        jobs.append((test.id(), socket_test, test))
    jobs = [job for job in jobs if any(part in job[0] for part in sys.argv[1:] or [""])]

    total, failures = Counter(), []
    with ThreadPoolExecutor(min(os.cpu_count(), 4)) as pool:
        for job, (counts, output, seconds) in zip(jobs, pool.map(timed, jobs)):
            total += counts
            verdict = "FAIL" if counts["failed"] else "skip" if counts["skipped"] else "ok"
            print(f"{verdict:4} {seconds:5.1f} s  {job[0]}", flush=True)
            if counts["failed"]:
                print(output)
                failures.append(job[0])
    for name in failures:
        print(f"failed: {name}")
    print(f"{total['passed']} passed, {total['failed']} failed, {total['skipped']} skipped")
    return total["failed"] > 0 or total["passed"] == 0


if __name__ == "__main__":
    sys.exit(main())
