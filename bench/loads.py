#!/usr/bin/env python3
"""Prints one of the benchmark loads as a scenario. A shorter run of a load is a prefix of a longer one."""

import argparse
import math
import random
from collections.abc import Iterator
from dataclasses import dataclass, replace

from hostile import HOSTILE_LOADS


@dataclass(frozen=True)
class Load:
    nodes: int
    departments: int  # Each has ten leaf queues.
    minutes: int
    demand: float  # Memory asked for, as a share of the cluster's.
    task_seconds: int
    daily_swing: float = 0.0
    racks: bool = False
    preemption: bool = False


LOADS = {
    "churn": Load(nodes=200, departments=4, minutes=10, demand=0.7, task_seconds=15),
    "steady": Load(nodes=2000, departments=10, minutes=15, demand=0.75, task_seconds=180, racks=True),
    "saturated": Load(nodes=1000, departments=10, minutes=20, demand=1.5, task_seconds=180, preemption=True),
    "peak": Load(nodes=200, departments=20, minutes=90, demand=1.1, task_seconds=600),  # The day's worst hours, small.
    "day": Load(nodes=10000, departments=20, minutes=1440, demand=0.75, task_seconds=600, daily_swing=0.4),
}
NODE_GIB = 128
SHARES = (25, 20, 15, 10, 8, 7, 5, 4, 3, 3)
SHAPES = ((2, 1), (4, 1), (4, 2), (8, 2), (8, 4), (16, 4))  # GiB and vcores.


def header(load: Load) -> Iterator[str]:
    yield f"until: {load.minutes}m\ncluster:\n  nodes:"
    for rack in range(load.nodes // 40):
        gpus = ", gpus: 8" if rack % 5 == 0 else ""
        yield f"    - {{name: r{rack}, count: 40, memory: {NODE_GIB}Gi, vcores: 48{gpus}, rack: r{rack}}}"
    yield "scheduler:\n  queues:"
    for department in range(load.departments):
        yield f"    d{department}:\n      capacity: {100 // load.departments}\n      queues:"
        for team, share in enumerate(SHARES):
            ordering = "fair" if team % 3 == 0 else "fifo"
            yield (
                f"        d{department}t{team}: {{capacity: {share}, user-limit-factor: 4, "
                f"minimum-user-limit-percent: 25, ordering-policy: {ordering}}}"
            )
    yield "  properties:\n    yarn.scheduler.capacity.maximum-applications: 1000000"
    yield "    yarn.scheduler.capacity.maximum-am-resource-percent: 0.25"
    if load.preemption:
        yield "    yarn.resourcemanager.scheduler.monitor.enable: true"


def apps(load: Load, seed: int) -> Iterator[str]:
    yield "apps:"
    draw = random.Random(seed)
    now, index = 0.0, 0
    while now < load.minutes * 60:
        queue = f"d{draw.randrange(load.departments)}t{draw.choices(range(10), SHARES)[0]}"
        gib, vcores = draw.choice(SHAPES)
        count = min(2000, math.ceil(draw.lognormvariate(3.3, 1.3)))
        seconds = math.ceil(load.task_seconds * draw.lognormvariate(-0.32, 0.8))
        extra = f", racks: [r{draw.randrange(load.nodes // 40)}]" if load.racks and draw.random() < 0.3 else ""
        if draw.random() < 0.05:
            count, extra = min(count, 32), f", gpus: {draw.choice((1, 1, 2, 4))}"
        reducers = count // 5 + 1
        yield (
            f"  - {{name: a{index}, queue: {queue}, user: u{draw.randrange(8)}, submit: {int(now * 1000)}ms, stages: ["
            f"{{name: map, count: {count}, memory: {gib}Gi, vcores: {vcores}, duration: {seconds}{extra}}}, "
            f"{{name: reduce, count: {reducers}, memory: 8Gi, vcores: 2, duration: {seconds}, after: [map]}}]}}"
        )
        demand = load.demand * (1 + load.daily_swing * math.sin(now / 86400 * 2 * math.pi))
        mean_gib_seconds = 545 * load.task_seconds
        now += draw.expovariate(demand * load.nodes * NODE_GIB / mean_gib_seconds)
        index += 1


def scenario(load: Load, seed: int) -> Iterator[str]:
    yield from header(load)
    yield from apps(load, seed)


def named_scenario(name: str, seed: int, minutes: int | None = None) -> Iterator[str]:
    if name in HOSTILE_LOADS:
        return HOSTILE_LOADS[name](random.Random(seed))
    return scenario(replace(LOADS[name], minutes=minutes or LOADS[name].minutes), seed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("load", choices=[*LOADS, *HOSTILE_LOADS])
    parser.add_argument("--minutes", type=int, help="cuts or extends a load other than the hostile ones")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.minutes and options.load in HOSTILE_LOADS:
        parser.error("a hostile load has a fixed length")
    for line in named_scenario(options.load, options.seed, options.minutes):
        print(line)


if __name__ == "__main__":
    main()
