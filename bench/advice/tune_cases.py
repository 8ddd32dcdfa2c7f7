"""Cases for `fairway tune`: a sound config with one kind of fault put in, and targets that the sound one meets."""

import copy
import itertools
import random
from pathlib import Path
from typing import Any

from small_clusters import NODE_GIB, NODE_VCORES, PREFIX, Scenario, ask, save

Settings = dict[str, dict[str, Any]]  # By queue.

SOUND: Settings = {
    "batch": {"capacity": 50, "maximum-capacity": 70, "user-limit-factor": 4},
    "short": {"capacity": 30, "user-limit-factor": 4, "maximum-am-resource-percent": 0.4, "ordering-policy": "fair"},
    "other": {"capacity": 20, "user-limit-factor": 1},
}
FAULTS: dict[str, Settings] = {
    "borrowing": {"batch": {"maximum-capacity": 100}},
    "masters": {"short": {"maximum-am-resource-percent": 0.01}},
    "order": {"short": {"ordering-policy": "fifo"}},
    "parallel-apps": {"short": {"max-parallel-apps": 2}},
    "shares": {"batch": {"capacity": 75, "maximum-capacity": 100}, "short": {"capacity": 5, "maximum-capacity": 10}},
    "user-limit": {"batch": {"user-limit-factor": 0.5}, "short": {"user-limit-factor": 0.3}},
}
TARGETS = [("batch", "run-time-mean"), ("short", "run-time-p50"), ("short", "wait-p95")]  # `other` has none.
# What tune allows a queue without a target.
HARM = ["other wait-p95 +25% +2m", "other run-time-mean +25% +2m", "other pending-mean +100% +10m"]


def draw_apps(draw: random.Random, cluster_gib: int) -> list[dict[str, Any]]:
    def apps(queue: str, count: int, share: tuple[float, float], seconds: tuple[int, int]) -> list[dict[str, Any]]:
        return [
            {
                "queue": queue,
                "user": f"{queue}{draw.randrange(2)}",
                "submit": f"{draw.randrange(1_800_000)}ms",
                "stages": [
                    {
                        "count": max(1, round(draw.uniform(*share) * cluster_gib / 4)),
                        "memory": "4Gi",
                        "duration": draw.randint(*seconds),
                    }
                ],
            }
            for _ in range(count)
        ]

    mix = apps("batch", 3, (0.8, 1.5), (200, 400)) + apps("other", 6, (0.03, 0.1), (60, 200))
    mix += apps("short", 30, (0.01, 0.05), (30, 120)) + apps("short", 2, (0.8, 1.2), (40, 80))
    return [{"name": f"a{index}"} | app for index, app in enumerate(mix)]


def sound_scenario(draw: random.Random) -> Scenario:
    nodes = draw.randint(5, 10)
    properties = {
        f"{PREFIX}resource-calculator": "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator",
        "yarn.scheduler.maximum-allocation-mb": 8192,
        "yarn.scheduler.maximum-allocation-vcores": 4,
    }
    return {
        "cluster": {"nodes": [{"name": "n", "count": nodes, "memory": f"{NODE_GIB}Gi", "vcores": NODE_VCORES}]},
        "scheduler": {"queues": copy.deepcopy(SOUND), "properties": properties},
        "apps": draw_apps(draw, nodes * NODE_GIB),
    }


def targets_met_by(fairway: Path, file: Path) -> list[dict[str, Any]]:
    """A tenth above the worst of twenty jittered runs."""
    measures = [word for queue, measure in TARGETS for word in ("--measure", f"{queue} {measure}")]
    figures = list(ask(fairway, "sweep", file, "--seeds", "20", *measures)["rows"][0]["figures"].values())
    worst = [max(figure["by_seed"]) for figure in figures[-len(TARGETS) :]]
    return [
        {"queue": queue, measure: {"max": f"{round(1.1 * most + 2000)}ms"}}
        for (queue, measure), most in zip(TARGETS, worst, strict=True)
    ]


def make_case(fairway: Path, kind: str, seed: int, folder: Path) -> Scenario:
    """Draws until the fault misses a target, and undoing it harms no queue."""
    for attempt in itertools.count():
        sound = sound_scenario(random.Random(f"{kind} {seed} {attempt}"))
        sound_file = save(sound, folder / "sound.yaml")
        faulty: Scenario = copy.deepcopy(sound) | {"expect": targets_met_by(fairway, sound_file)}
        for queue, settings in FAULTS[kind].items():
            faulty["scheduler"]["queues"][queue].update(settings)
        file = save(faulty, folder / "faulty.yaml")
        gates = [word for rule in HARM for word in ("--fail-on", rule)]
        if not ask(fairway, "run", file)["passed"] and ask(fairway, "diff", file, sound_file, *gates)["passed"]:
            break
    return faulty
