#!/usr/bin/env python3
"""Shows how Fairway's cost grows with ten times the nodes, apps, time, queues or held apps."""

import tempfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import measure
from loads import LOADS, Load, scenario

BASE = Load(nodes=1000, departments=2, minutes=60, demand=0.6, task_seconds=300)
USUAL_SERIES = ["nodes", "apps", "time", "queues", "auto-created", "auto-running", "auto-at-once", "held"]
SERIES = {
    "nodes": (BASE, replace(BASE, nodes=10_000)),
    "apps": (BASE, replace(BASE, task_seconds=30)),  # Ten times as many, each a tenth as long.
    "time": (BASE, replace(BASE, minutes=600)),
    "queues": (replace(BASE, nodes=4000), replace(BASE, nodes=4000, departments=20)),
    "more-queues": (replace(BASE, nodes=10_000, departments=10), replace(BASE, nodes=10_000, departments=100)),
    "day": (replace(LOADS["day"], minutes=720), LOADS["day"]),  # For memory: the first half holds the peak.
}


def queue_per_user(users: int, nodes: int = 50, gap_ms: int = 500, duration: str = "5") -> Iterator[str]:
    yield f"cluster: {{nodes: [{{name: n, count: {nodes}, memory: 64Gi, vcores: 32}}]}}\nscheduler:\n  properties:"
    for key, value in {
        "maximum-applications": "10000000",
        "queue-mappings": "'u:%user:users.%user'",
        "root.queues": "users",
        "root.users.capacity": "100",
        "root.users.auto-queue-creation-v2.enabled": "true",
        "root.users.auto-queue-creation-v2.max-queues": "100000",
    }.items():
        yield f"    yarn.scheduler.capacity.{key}: {value}"
    yield "apps:"
    for user in range(users):
        stages = f"[{{count: 2, duration: {duration}}}]"
        yield f"  - {{name: a{user}, user: u{user}, submit: {user * gap_ms}ms, stages: {stages}}}"


def held_apps(count: int) -> Iterator[str]:
    """All come at once, and the root lets ten run at a time."""
    yield "cluster: {nodes: [{name: n, count: 20, memory: 64Gi, vcores: 32}]}\nscheduler:\n  properties:"
    yield "    yarn.scheduler.capacity.maximum-applications: 10000000"
    yield "    yarn.scheduler.capacity.root.max-parallel-apps: 10"
    yield "  queues: {q0: {capacity: 50}, q1: {capacity: 50}}\napps:"
    for index in range(count):
        yield f"  - {{name: a{index}, queue: q{index % 2}, user: u{index % 5}, stages: [{{count: 4, duration: 30}}]}}"


SERIES_BY_APPS: dict[str, Callable[[int], Iterator[str]]] = {
    "auto-created": queue_per_user,
    "auto-running": partial(queue_per_user, nodes=2000, duration="10h"),
    "auto-at-once": partial(queue_per_user, nodes=2000, gap_ms=0),
    "held": held_apps,
}


def small_and_large(series: str, seed: int) -> list[Iterator[str]]:
    if series in SERIES_BY_APPS:
        return [SERIES_BY_APPS[series](apps) for apps in (2000, 20_000)]
    return [scenario(load, seed) for load in SERIES[series]]


def main() -> None:
    parser = measure.common_arguments(__doc__)
    parser.add_argument("--series", nargs="+", choices=[*SERIES, *SERIES_BY_APPS], default=USUAL_SERIES)
    parser.add_argument("--causes", action="store_true", help="follow the causes of waiting too, as `why` does")
    options = parser.parse_args()
    flags = ["--causes"] if options.causes else []
    measure.print_header("Series", "Containers", "Small, s", "Large, s", "Times the time", "Peak MiB")
    with tempfile.TemporaryDirectory() as scratch:
        for name in options.series:
            files = (
                measure.write_scenario(Path(scratch, f"{name}.yaml"), lines)
                for lines in small_and_large(name, options.seed)
            )
            small, large = (measure.cost(options.fairway, file, options.runs, *flags) for file in files)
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
