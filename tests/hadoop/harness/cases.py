"""A case is NAME.yaml with Hadoop's answer in NAME.*.csv or NAME.refused.txt beside it."""

import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import yaml

Fields = dict[str, Any]

TABLES = ("queues", "containers", "apps")
ANSWER_SUFFIXES = (*(f".{table}.csv" for table in TABLES), ".refused.txt", ".notes.txt")


class PlainDumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True


def to_yaml(scenario: Fields) -> str:
    return yaml.dump(scenario, Dumper=PlainDumper, sort_keys=False, default_flow_style=None, width=200)


def read(case: Path) -> Fields:
    scenario: Fields = yaml.safe_load(case.read_text())
    return scenario


def write(case: Path, scenario: Fields) -> Path:
    """Also removes the answer of any case that had this name."""
    case.parent.mkdir(parents=True, exist_ok=True)
    forget_answer(case)
    case.write_text(to_yaml(scenario))
    return case


def forget_answer(case: Path) -> None:
    for suffix in ANSWER_SUFFIXES:
        case.with_suffix(suffix).unlink(missing_ok=True)


def copy(case: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    forget_answer(target)
    for suffix in (".yaml", *ANSWER_SUFFIXES):
        if case.with_suffix(suffix).exists():
            shutil.copyfile(case.with_suffix(suffix), target.with_suffix(suffix))


def find(paths: Iterable[Path]) -> list[Path]:
    return [case for path in paths for case in (sorted(path.rglob("*.yaml")) if path.is_dir() else [path])]


def is_refused(case: Path) -> bool:
    return case.with_suffix(".refused.txt").exists()


def is_answered(case: Path) -> bool:
    return is_refused(case) or case.with_suffix(".apps.csv").exists()


def answer(case: Path) -> dict[str, str]:
    """The tables by name; none for a config that Hadoop refuses."""
    return {} if is_refused(case) else {table: case.with_suffix(f".{table}.csv").read_text() for table in TABLES}


def overfills_a_node(case: Path) -> bool:
    notes = case.with_suffix(".notes.txt")
    return notes.exists() and "overcommits" in notes.read_text()


def resource_types(scenario: Fields) -> list[str]:
    """The types besides memory and vcores that nodes or stages name."""
    stages = (stage for app in scenario.get("apps", []) for stage in app.get("stages", []))
    holders = [*scenario["cluster"]["nodes"], *stages]
    return sorted({name for holder in holders for name in [*holder.get("resources", {}), *holder.keys() & {"gpus"}]})
