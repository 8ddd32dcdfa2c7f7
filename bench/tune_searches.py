#!/usr/bin/env python3
"""Counts the runs that each search of `fairway tune` needs to find a passing config, on the same seeds."""

import argparse
import json
import math
import statistics
import subprocess
from pathlib import Path

CASES = Path(__file__).resolve().parents[1] / "tests" / "tune" / "cases"


def runs_to_pass(fairway: str, case: Path, search: str, seed: int, budget: int) -> float:
    options = ["--search", search, "--seed", str(seed), "--budget", str(budget), "--checks", "0", "--json"]
    done = subprocess.run([fairway, "tune", case, *options], capture_output=True, text=True, check=False)
    if done.returncode not in (0, 1):
        raise SystemExit(done.stderr)
    return float(json.loads(done.stdout).get("runs_to_pass", math.inf))


def describe(counts: list[float], budget: int) -> str:
    median = statistics.median(counts)
    found = sum(math.isfinite(count) for count in counts)
    return f"{f'{median:.0f}' if math.isfinite(median) else f'over {budget}'} ({found} of {len(counts)})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fairway")
    parser.add_argument("--seeds", type=int, default=31)
    parser.add_argument("--first-seed", type=int, default=2001, help="the guided search was developed on lower ones")
    parser.add_argument("--budget", type=int, default=200)
    parser.add_argument("--searches", nargs="+", default=["guided", "cma-es", "random"])
    args = parser.parse_args()
    seeds = range(args.first_seed, args.first_seed + args.seeds)
    print("Median runs until a config passes (seeds on which one did)\n")
    print("| Scenario | " + " | ".join(args.searches) + " |\n|---|" + "---|" * len(args.searches))
    for case in sorted(CASES.glob("*.yaml")):
        cells = []
        for search in args.searches:
            counts = [runs_to_pass(args.fairway, case, search, seed, args.budget) for seed in seeds]
            cells.append(describe(counts, args.budget))
        print(f"| `{case.stem}` | " + " | ".join(cells) + " |", flush=True)


if __name__ == "__main__":
    main()
