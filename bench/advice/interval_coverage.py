#!/usr/bin/env python3
"""Makes a sweep's 95% intervals from the first week of generated months, and counts how often later weeks fall inside."""

import argparse
import subprocess
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from small_clusters import ask

MONTH = """
span: 28d
load: 60%
cluster: {nodes: [{name: n, count: 6, memory: 64Gi, vcores: 32}]}
scheduler: {queues: {etl: {capacity: 60, user-limit-factor: 2}, adhoc: {capacity: 40, user-limit-factor: 2}}}
mix:
  - {queue: etl, share: 7, users: 3, count: {median: 12, p95: 80}, duration: {median: 20m, p95: 1h}, memory: [4Gi, 8Gi]}
  - {queue: adhoc, share: 3, users: 8, count: {median: 4, p95: 20}, duration: {median: 10m, p95: 40m}, memory: 4Gi}
"""
MEASURES = ["etl wait-p95", "etl run-time-mean", "adhoc wait-p95", "adhoc pending-mean", "etl gib-hours"]
NOISES = ["jitter", "redraw"]
LATER_WEEKS = ["7d-14d", "14d-21d", "21d-28d"]


def figures(fairway: Path, month: Path, week: str, *flags: str) -> dict[str, dict[str, float]]:
    measures = [word for measure in MEASURES for word in ("--measure", measure)]
    row = ask(fairway, "sweep", month, "--slice", week, *measures, *flags)["rows"][0]
    return dict(zip(MEASURES, list(row["figures"].values())[-len(MEASURES) :], strict=True))


def count_covered(fairway: Path, seed: int) -> Counter[tuple[str, str]]:
    with tempfile.TemporaryDirectory() as scratch:
        description, month = Path(scratch, "load.yaml"), Path(scratch, "month.yaml")
        description.write_text(MONTH)
        command = [str(fairway), "generate", str(description), "--seed", str(seed), "-o", str(month)]
        subprocess.run(command, capture_output=True, check=True)
        later = [figures(fairway, month, week, "--vary", "load=1") for week in LATER_WEEKS]
        return Counter(
            (noise, measure)
            for noise in NOISES
            for measure, interval in figures(fairway, month, "0-7d", "--seeds", "20", "--noise", noise).items()
            for week in later
            if interval["low"] <= week[measure]["mean"] <= interval["high"]
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fairway", type=Path, default=Path("build/fairway"))
    parser.add_argument("--first-seed", type=int, default=2001, help="the noise was developed on lower ones")
    parser.add_argument("--months", type=int, default=40)
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.months)
    with ProcessPoolExecutor() as pool:
        covered = sum(pool.map(partial(count_covered, options.fairway), seeds), Counter[tuple[str, str]]())
    weeks = options.months * len(LATER_WEEKS)
    print("| Measure |", " | ".join(f"`{noise}`" for noise in NOISES), "|\n|---|" + "--:|" * len(NOISES))
    for measure in MEASURES:
        print(f"| `{measure}` |", " | ".join(f"{covered[noise, measure] / weeks:.0%}" for noise in NOISES), "|")


if __name__ == "__main__":
    main()
