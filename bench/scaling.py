#!/usr/bin/env python3
"""Shows how Fairway's cost grows with ten times the nodes, apps, time or queues, where the backlog does not grow."""

import tempfile
from dataclasses import replace
from pathlib import Path

import measure
from loads import LOADS, Load, scenario

BASE = Load(nodes=1000, departments=2, minutes=60, demand=0.6, task_seconds=300)
SERIES = {
    "nodes": (BASE, replace(BASE, nodes=10_000)),
    "apps": (BASE, replace(BASE, task_seconds=30)),  # Ten times as many, each a tenth as long.
    "time": (BASE, replace(BASE, minutes=600)),
    "queues": (replace(BASE, nodes=4000), replace(BASE, nodes=4000, departments=20)),
    "more-queues": (replace(BASE, nodes=10_000, departments=10), replace(BASE, nodes=10_000, departments=100)),
    "day": (replace(LOADS["day"], minutes=720), LOADS["day"]),  # For memory: the first half holds the peak.
}


def main() -> None:
    parser = measure.common_arguments(__doc__)
    parser.add_argument("--series", nargs="+", choices=SERIES, default=["nodes", "apps", "time", "queues"])
    options = parser.parse_args()
    measure.print_header("Series", "Containers", "Small, s", "Large, s", "Times the time", "Peak MiB")
    with tempfile.TemporaryDirectory() as scratch:
        for name in options.series:
            files = (
                measure.write_scenario(Path(scratch, f"{name}.yaml"), scenario(load, options.seed))
                for load in SERIES[name]
            )
            small, large = (measure.cost(options.fairway, file, options.runs) for file in files)
            measure.print_row(
                name,
                f"{small.containers:,} to {large.containers:,}",
                small.seconds,
                large.seconds,
                large.seconds / small.seconds,
                f"{small.peak_mib:.0f} to {large.peak_mib:.0f}",
            )


if __name__ == "__main__":
    main()
