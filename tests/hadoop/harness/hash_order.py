"""Finds the cases for which Hadoop has no single answer, because it depends on the order of a hash table."""

import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

from . import cases
from .cases import Fields
from .hadoop import Hadoop

# A suffix for every name, and options that change the hashes of ids and of objects.
OTHER_HASHES = (
    ("Zq7", "-Doracle.epoch=1711111111117 -XX:+UnlockExperimentalVMOptions -XX:hashCode=3"),
    ("Kw2", "-Doracle.epoch=1722222222229 -XX:+UnlockExperimentalVMOptions -XX:hashCode=0"),
)


def queue_names(queues: Fields) -> Iterator[str]:
    for name, settings in queues.items():
        yield name
        yield from queue_names(settings.get("queues", {}))


def salted(scenario: Fields, salt: str) -> str:
    """The same scenario with a suffix on the names of its nodes, racks, labels, queues, users and groups."""
    nodes = scenario["cluster"]["nodes"] + [
        event["add-node"] for event in scenario.get("events", []) if "add-node" in event
    ]
    names = {node[key].split("-")[0] for node in nodes for key in ("name", "rack", "label") if key in node}
    names.update(queue_names(scenario.get("scheduler", {}).get("queues", {})))
    names.update(app["user"] for app in scenario["apps"] if "user" in app)
    names.update(name for user, groups in scenario.get("groups", {}).items() for name in (user, *groups))
    names -= {"default", "user", "node", *(app["name"] for app in scenario["apps"])}
    words = "|".join(map(re.escape, sorted(names)))
    text = cases.to_yaml(scenario)
    return re.sub(rf"(?<![\w-])({words})(?!\w)", rf"\g<1>{salt}", text) if names else text


def rows(case: Path, salt: str = "") -> list[list[str]]:
    tables = {name: text.replace(salt, "").splitlines() for name, text in cases.answer(case).items()}
    return [sorted(lines) if name == "queues" else lines for name, lines in tables.items()]


def depend_on_hash_order(batch: list[Path]) -> set[Path]:
    found: set[Path] = set()
    for salt, java_options in OTHER_HASHES:
        if not (undecided := [case for case in batch if case not in found]):
            break
        with tempfile.TemporaryDirectory() as scratch, Hadoop(java_options) as hadoop:
            originals = {Path(scratch, f"{index}.yaml"): case for index, case in enumerate(undecided)}
            for twin, case in originals.items():
                twin.write_text(salted(cases.read(case), salt))
            found |= {
                originals[twin] for twin in hadoop.replay_all(originals) if rows(twin, salt) != rows(originals[twin])
            }
    return found
