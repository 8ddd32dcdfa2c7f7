#!/usr/bin/env python3
"""Counts how often `fairway diff --runs 20` marks a change that has no real effect.

The change lists the same nodes in the opposite order. Each node then draws another's heartbeat phase, so every run
differs, and neither side is favoured.
"""

import argparse
import json
import subprocess
import tempfile
from pathlib import Path

NODES = [f"{{name: n{size}, memory: {size}Gi, vcores: {size}}}" for size in (4, 6, 8, 14)]


def scenario(nodes: list[str]) -> str:
    apps = [
        f"- {{name: app{index}, queue: {'abc'[index % 3]}, user: u{index % 2}, submit: {4 * index}s, "
        f"stages: [{{count: {2 + index % 3}, memory: {1 + index % 4}Gi, duration: {9 + 7 * (index % 5)}s}}]}}"
        for index in range(10)
    ]
    queues = ", ".join(f"{name}: {{capacity: 1w, user-limit-factor: 3}}" for name in "abc")
    head = [f"cluster: {{nodes: [{', '.join(nodes)}]}}", f"scheduler: {{queues: {{{queues}}}}}", "apps:"]
    return "\n".join(head + apps)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fairway", default="build/fairway")
    parser.add_argument("--seeds", type=int, default=200)
    options = parser.parse_args()
    alarms = differing = 0
    with tempfile.TemporaryDirectory() as folder:
        before, after = Path(folder, "before.yaml"), Path(folder, "after.yaml")
        before.write_text(scenario(NODES))
        after.write_text(scenario(NODES[::-1]))
        for seed in range(options.seeds):
            command = [options.fairway, "diff", before, after, "--runs", "20", "--seed", str(seed), "--json"]
            diff = json.loads(subprocess.check_output(command))
            subjects = [diff["cluster"], *diff["queues"], *diff["apps"]]
            differing += sum(each["effect"] != "same" for subject in subjects for each in subject["measures"].values())
            alarms += diff["changed"]
    print(f"{alarms} of {options.seeds} diffs marked any figure; {differing / options.seeds:.0f} figures differed in each")


if __name__ == "__main__":
    main()
