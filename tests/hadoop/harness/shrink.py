"""Cuts a scenario down for as long as Fairway and Hadoop still disagree in the same way."""

import copy
import re
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from . import cases
from .cases import Fields
from .compare import Difference, compare
from .hadoop import Hadoop, HadoopCrashError

Place = tuple[str | int, ...]
Edit = tuple[Place, Any]  # None removes what is there.

REQUIRED_KEYS = {"name", "at", "duration", "stages", "capacity", "memory", "vcores", "count"}


def edited(scenario: Fields, place: Place, value: Any) -> Fields:
    result = copy.deepcopy(scenario)
    holder: Any = result
    for step in place[:-1]:
        holder = holder[step]
    if value is None:
        del holder[place[-1]]
    else:
        holder[place[-1]] = value
    return result


def without_items(place: Place, items: list[Any], least: int) -> Iterator[Edit]:
    """Halves first, then single items from the last."""
    if len(items) > 3:
        yield place, items[: len(items) // 2]
    for index in reversed(range(len(items) if len(items) > least else 0)):
        yield (*place, index), None


def without_keys(place: Place, fields: Fields) -> Iterator[Edit]:
    for key in reversed(fields):
        if key == "queues":
            for name in reversed(fields[key]):
                yield from without_keys((*place, key, name), fields[key][name])
        elif key not in REQUIRED_KEYS:
            yield (*place, key), None


def fewer_apps(scenario: Fields) -> Iterator[Edit]:
    yield from without_items(("apps",), scenario["apps"], 1)


def fewer_parts(scenario: Fields) -> Iterator[Edit]:
    yield from without_items(("events",), scenario.get("events", []), 0)
    for index, app in enumerate(scenario["apps"]):
        yield from without_items(("apps", index, "stages"), app["stages"], 1)
    yield from without_items(("cluster", "nodes"), scenario["cluster"]["nodes"], 1)


def fewer_settings(scenario: Fields) -> Iterator[Edit]:
    scheduler = scenario.get("scheduler", {})
    yield from without_keys(("scheduler", "properties"), scheduler.get("properties", {}))
    yield from without_keys(("scheduler",), {"queues": scheduler.get("queues", {})})


def smaller_counts(scenario: Fields) -> Iterator[Edit]:
    for place, fields in counted_parts(scenario):
        if fields.get("count", 1) > 1:
            yield (*place, "count"), fields["count"] // 2


def fewer_keys(scenario: Fields) -> Iterator[Edit]:
    for index, app in enumerate(scenario["apps"]):
        yield from without_keys(("apps", index), app)
    for place, fields in counted_parts(scenario):
        yield from without_keys(place, fields)


def counted_parts(scenario: Fields) -> Iterator[tuple[Place, Fields]]:
    for index, group in enumerate(scenario["cluster"]["nodes"]):
        yield ("cluster", "nodes", index), group
    for app_index, app in enumerate(scenario["apps"]):
        for index, stage in enumerate(app["stages"]):
            yield ("apps", app_index, "stages", index), stage


PASSES: tuple[Callable[[Fields], Iterator[Edit]], ...] = (
    fewer_apps,
    fewer_parts,
    fewer_settings,
    smaller_counts,
    fewer_keys,
)


def references_resolve(scenario: Fields) -> bool:
    """The oracle trusts its input, so an edit must leave nothing dangling."""
    events = scenario.get("events", [])
    groups = scenario["cluster"]["nodes"] + [event["add-node"] for event in events if "add-node" in event]
    nodes = [
        f"{group.get('name', 'node')}-{index}" if "count" in group else group.get("name", "node")
        for group in groups
        for index in range(group.get("count", 1))
    ]
    apps = [app["name"] for app in scenario["apps"]]
    for event in events:
        lost = event.get("remove-node", [])
        if (
            not set([lost] if isinstance(lost, str) else lost) <= set(nodes)
            or event.get("kill-app", apps[0]) not in apps
        ):
            return False
    return all(
        set(stage.get("after", [])) <= {other.get("name") for other in app["stages"]}
        for app in scenario["apps"]
        for stage in app["stages"]
    )


class Shrinker:
    def __init__(self, fairway: Path, hadoop: Hadoop, seconds: float) -> None:
        self._fairway = fairway
        self._hadoop = hadoop
        self._seconds = seconds

    def shrink(self, case: Path, target: Path) -> Difference | None:
        """Writes the small case and Hadoop's answer to `target`. None if there was no disagreement."""
        difference = compare(self._fairway, case)
        if difference is None:
            return None
        self._deadline = time.monotonic() + self._seconds
        self._scenario, self._difference, self._target = cases.read(case), difference, target
        if case.resolve() != target.resolve():
            cases.copy(case, target)
        with tempfile.TemporaryDirectory() as scratch:
            self._trial = Path(scratch, "trial.yaml")
            progress = True
            while progress:
                progress = False
                for edits in PASSES:
                    self._end_sooner()
                    progress |= self._apply(edits)
        return compare(self._fairway, target)

    def _apply(self, edits: Callable[[Fields], Iterator[Edit]]) -> bool:
        position, progress = 0, False
        while position < len(candidates := list(edits(self._scenario))):
            if self._accept(edited(self._scenario, *candidates[position])):
                progress = True
            else:
                position += 1
        return progress

    def _end_sooner(self) -> None:
        """Nothing after the differing row matters, and a shorter run makes every later trial cheaper."""
        rows = re.findall(r",(\d+),(\d*),[a-z]+$", self._difference.text, re.MULTILINE)
        until = self._scenario.get("until")
        for milliseconds in sorted({int(cell) for row in rows for cell in row if cell} or {0}):
            seconds = milliseconds // 1000 + 20
            if (not isinstance(until, int) or seconds < until) and self._accept(self._scenario | {"until": seconds}):
                return

    def _accept(self, scenario: Fields) -> bool:
        same_jvm = cases.resource_types(scenario) == cases.resource_types(self._scenario)
        if time.monotonic() > self._deadline or not same_jvm or not references_resolve(scenario):
            return False
        try:
            self._hadoop.replay(cases.write(self._trial, scenario))
        except HadoopCrashError:
            return False
        if cases.overfills_a_node(self._trial):
            return False
        difference = compare(self._fairway, self._trial)
        if difference is None or difference.kind != self._difference.kind:
            return False
        self._scenario, self._difference = scenario, difference
        cases.copy(self._trial, self._target)
        return True
