"""The choices made so far for one scenario, and the source of the next."""

import random
from typing import Any

Fields = dict[str, Any]

FEATURES = ("ordering", "locality", "labels", "modes", "preemption", "intra", "events", "mapping")
CAPACITY = "yarn.scheduler.capacity."
PREEMPTION = "yarn.resourcemanager.monitor.capacity.preemption."
MONITORS_ON = "yarn.resourcemanager.scheduler.monitor.enable"


class Draft:
    def __init__(self, source: random.Random, features: set[str]) -> None:
        self.random = source
        self.features = features
        self.dominant = self.chance(0.75)
        self.gpus = self.dominant and self.chance(0.65)
        self.fpgas = self.gpus and not self.has("modes") and self.chance(0.2)
        self.whole_seconds = self.chance(0.5)
        self.users = ["ann", "bob", "cy", "dee"][: self.random.randint(2, 4)]
        self.labels = ["x", "y"][: self.random.randint(1, 2)] if self.has("labels") else []
        modes = ("weight",) if self.labels else ("weight", "absolute", "vector")
        self.mode: str = self.pick(*modes) if self.has("modes") else "percent"
        self.group_size = (30, 130) if self.has("large") else (1, 4)
        self.node_groups: list[Fields] = []
        self.nodes: list[str] = []
        self.properties: Fields = {}
        self.parents: dict[str, Fields] = {}
        self.leaves: dict[str, Fields] = {}
        self.apps: list[Fields] = []

    def has(self, *features: str) -> bool:
        return not self.features.isdisjoint(features)

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def pick(self, *choices: Any) -> Any:
        return self.random.choice(choices)

    def maybe(self, fields: Fields, key: str, probability: float, *choices: Any) -> None:
        if self.chance(probability):
            fields[key] = self.pick(*choices)

    def split(self, total: int, parts: int) -> list[int]:
        cuts = sorted(self.random.sample(range(1, total), parts - 1))
        return [high - low for low, high in zip([0, *cuts], [*cuts, total], strict=True)]

    def branches(self, depth: int, share: int) -> bool:
        """Whether a queue at this depth below the root's children has children itself."""
        if self.has("deep"):
            return depth < 6 and len(self.parents) < 10 and self.chance(0.7 if share >= 40 else 0.2)
        return depth < 2 and self.chance(0.3 - 0.1 * depth if share else 0.05)

    def stages(self) -> list[Fields]:
        return [stage for app in self.apps for stage in app["stages"]]
