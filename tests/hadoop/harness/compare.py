"""Finds where Fairway first parts from a recorded answer."""

import subprocess
import tempfile
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

from . import cases

PATIENCE_SECONDS = 120


@dataclass(frozen=True)
class Difference:
    kind: str  # A table's name, or "exit" and Fairway's code.
    text: str


def first_different_row(table: str, expected: str, actual: str) -> Difference | None:
    for line, (theirs, ours) in enumerate(zip_longest(expected.splitlines(), actual.splitlines()), 1):
        if theirs != ours:
            return Difference(table, f"{table} line {line}\n    hadoop  {theirs}\n    fairway {ours}")
    return None


def compare(fairway: Path, case: Path) -> Difference | None:
    """Checks the queues table, then the run on each engine."""
    return (
        compare_command(fairway, case, ["check"], ["queues"])
        or compare_command(fairway, case, ["run", "--every-heartbeat"], ["containers", "apps"])
        or compare_command(fairway, case, ["run"], ["containers", "apps"])
    )


def compare_command(fairway: Path, case: Path, command: list[str], tables: list[str]) -> Difference | None:
    label = " ".join(command)
    expected = cases.answer(case)
    with tempfile.TemporaryDirectory() as scratch:
        outputs = [word for table in tables for word in (f"--{table}", f"{scratch}/{table}")]
        try:
            result = subprocess.run(
                [str(fairway), *command, str(case), *outputs],
                capture_output=True,
                text=True,
                errors="replace",
                timeout=PATIENCE_SECONDS,
                check=False,
            )
        except subprocess.TimeoutExpired:
            return Difference("timeout", f"{label}: no answer in {PATIENCE_SECONDS} s")
        if result.returncode != (0 if expected else 2):
            why = (
                result.stderr[-400:] if expected else "Hadoop refuses: " + case.with_suffix(".refused.txt").read_text()
            )
            return Difference(f"exit {result.returncode}", f"{label}: exit code {result.returncode}: {why.strip()}")
        for table in tables if expected else []:
            if row := first_different_row(table, expected[table], Path(scratch, table).read_text()):
                return Difference(row.kind, f"{label}: {row.text}")
    return None
