#!/usr/bin/env python3
"""Tests the cause that `fairway why` names first against reruns in which each cause is lifted in turn.

It is right if lifting it saves at least nine tenths of what the best lifting saves. Where no lifting saves a tenth of
the wait, the truth is `cluster-full`, unless lifting all limits together does: then any other cause is right.
Prints the share that is right, and the table of confusions.
"""

import argparse
import copy
import csv
import random
import tempfile
from collections import Counter
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from liftings import LIFTED_BY, LIFTINGS, LIMITS, App
from small_clusters import NODE_GIB, NODE_VCORES, Scenario, ask, generated_scenario, random_scenario, save

LONG_WAIT_MS = 120_000
WAITS_PER_SCENARIO = 5


@dataclass(frozen=True)
class Wait:
    seed: int
    app: str
    named: str
    savings: dict[str, float]  # By cause, as shares of the wait.
    saving_without_limits: float

    @property
    def truth(self) -> str:
        """The cause named, if it is right."""
        best = max(self.savings, key=self.savings.__getitem__)
        own = max(self.savings.get(cause, 0) for cause in LIFTED_BY.get(self.named, [self.named]))
        if own > 0 and own >= 0.9 * self.savings[best]:
            return self.named
        if self.savings[best] >= 0.1:
            return best
        if self.saving_without_limits < 0.1:
            return "cluster-full"
        return "several" if self.named == "cluster-full" else self.named


def pending_ms(fairway: Path, file: Path, *flags: str | Path) -> dict[str, float]:
    apps = ask(fairway, "run", file, *flags)["apps"]
    return {app["app"]: float("inf") if app["pending_ms"] is None else app["pending_ms"] for app in apps}


def is_mostly_under_guarantee(scenario: Scenario, app: App, containers: list[dict[str, str]], submit_ms: int) -> bool:
    """From its submission to its last container's start. Otherwise no room of its queue's is borrowed."""
    siblings = {other["name"] for other in scenario["apps"] if other["queue"] == app["queue"]}
    rows = [row for row in containers if row["app"] in siblings]
    last_start = max(int(row["start_ms"]) for row in rows if row["app"] == app["name"])
    nodes = scenario["cluster"]["nodes"][0]["count"] * scenario["scheduler"]["queues"][app["queue"]]["capacity"] / 100

    def is_under(time: float) -> bool:
        held = [row for row in rows if int(row["start_ms"]) <= time < float(row["end_ms"] or "inf")]
        memory, vcores = (sum(int(row[column]) for row in held) for column in ("memory_mb", "vcores"))
        return bool(memory < nodes * NODE_GIB * 1024 and vcores < nodes * NODE_VCORES)

    return sum(is_under(submit_ms + (last_start - submit_ms) * (step + 0.5) / 20) for step in range(20)) > 10


def saving(fairway: Path, scenario: Scenario, place: int, causes: Iterable[str], before: float, folder: Path) -> float:
    lifted = copy.deepcopy(scenario)
    app = lifted["apps"][place]
    for cause in causes:
        LIFTINGS[cause](lifted, app)
    return 1 - pending_ms(fairway, save(lifted, folder / "lifted.yaml"))[app["name"]] / before


def examine(fairway: Path, why_flag: str, seed: int) -> list[Wait]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        scenario = random_scenario(seed) if seed % 2 else generated_scenario(fairway, seed, folder)
        file = save(scenario, folder / "scenario.yaml")
        before = pending_ms(fairway, file, "--containers", folder / "containers.csv")
        containers = list(csv.DictReader((folder / "containers.csv").read_text().splitlines()))
        apps = scenario["apps"]
        long = [place for place, app in enumerate(apps) if LONG_WAIT_MS <= before[app["name"]] < float("inf")]
        submitted = {app["app"]: app["submit_ms"] for app in ask(fairway, "run", file)["apps"]}
        waits = []
        for place in random.Random(seed).sample(long, min(len(long), WAITS_PER_SCENARIO)):
            name = apps[place]["name"]
            named = ask(fairway, "why", file, name, why_flag)["causes"][0]["cause"]
            is_owed = named == "borrowed" or is_mostly_under_guarantee(scenario, apps[place], containers, submitted[name])
            causes = [cause for cause in LIFTINGS if cause != "borrowed" or is_owed]
            savings = {cause: saving(fairway, scenario, place, [cause], before[name], folder) for cause in causes}
            without_limits = saving(fairway, scenario, place, LIMITS, before[name], folder)
            waits.append(Wait(seed, name, named, savings, without_limits))
        return waits


def print_confusions(waits: list[Wait]) -> None:
    counts = Counter((wait.named, wait.truth) for wait in waits)
    truths = sorted({truth for _, truth in counts})
    print("| Named first |", " | ".join(f"`{truth}`" for truth in truths), "|")
    print("|---|" + "--:|" * len(truths))
    for named in sorted({named for named, _ in counts}):
        print(f"| `{named}` |", " | ".join(str(counts[named, truth] or "") for truth in truths), "|")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fairway", type=Path, default=Path("build/fairway"))
    parser.add_argument("--first-seed", type=int, default=10_001, help="`why` was developed on lower ones")
    parser.add_argument("--scenarios", type=int, default=200, help="half of them random, and half generated")
    parser.add_argument("--at-least", type=float, default=0, help="exit with 1 below this percentage")
    parser.add_argument("--one-run", dest="why", action="store_const", const="--one-run", default="--no-fixes")
    parser.add_argument("--list-misses", action="store_true")
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.scenarios)
    with ProcessPoolExecutor() as pool:
        waits = [wait for found in pool.map(partial(examine, options.fairway, options.why), seeds) for wait in found]
    misses = [wait for wait in waits if wait.truth != wait.named]
    percent = 100 * (1 - len(misses) / len(waits))
    print(f"The first cause is right for {len(waits) - len(misses)} of {len(waits)} long waits ({percent:.1f}%).\n")
    print_confusions(waits)
    for wait in misses if options.list_misses else []:
        savings = " ".join(f"{cause} {share:.0%}" for cause, share in wait.savings.items() if share >= 0.05)
        print(f"seed {wait.seed}, {wait.app}: named {wait.named}; liftings save {savings}")
    raise SystemExit(0 if percent >= options.at_least else 1)


if __name__ == "__main__":
    main()
