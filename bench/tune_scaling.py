#!/usr/bin/env python3
"""Times one sweep on one thread and on several, in turn. Run it on an idle machine."""

import argparse
import statistics
import subprocess
import time
from pathlib import Path

CASE = Path(__file__).resolve().parents[1] / "tests" / "tune" / "cases" / "many-queues.yaml"


def seconds_of(commands: list[list[str]]) -> float:
    start = time.perf_counter()
    for process in [subprocess.Popen(command, stdout=subprocess.DEVNULL) for command in commands]:
        if process.wait() != 0:
            raise SystemExit("the sweep failed")
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fairway")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--runs", type=int, default=1000)
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    sweep = [args.fairway, "sweep", str(CASE), "--seeds", str(args.runs)]
    # Processes that share nothing show what the hardware can give, which is less where cores are hyperthreads.
    shards = [[*sweep, "--jobs", "1", "--shard", f"{part + 1}/{args.jobs}"] for part in range(args.jobs)]
    ways = {
        "1 thread": [[*sweep, "--jobs", "1"]],
        f"{args.jobs} threads": [[*sweep, "--jobs", str(args.jobs)]],
        f"{args.jobs} separate processes": shards,
    }
    rounds = [[seconds_of(commands) for commands in ways.values()] for _ in range(args.rounds)]
    for index, name in enumerate(ways):
        rate = args.runs / statistics.median(seconds[index] for seconds in rounds)
        ratio = statistics.median(seconds[0] / seconds[index] for seconds in rounds)
        print(f"{name}: {rate:,.0f} runs a second, {ratio:.2f} times one thread")


if __name__ == "__main__":
    main()
