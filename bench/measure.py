"""Times whole `fairway run` processes."""

import argparse
import hashlib
import json
import statistics
import subprocess
import time
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


@dataclass(frozen=True)
class Spread:
    """A median, with the least and the most."""

    median: float
    least: float
    most: float

    @staticmethod
    def of(samples: list[float]) -> "Spread":
        return Spread(statistics.median(samples), min(samples), max(samples))

    def __truediv__(self, other: "Spread") -> "Spread":
        return Spread(self.median / other.median, self.least / other.most, self.most / other.least)

    def __mul__(self, factor: float) -> "Spread":
        return Spread(self.median * factor, self.least * factor, self.most * factor)

    def __str__(self) -> str:
        digits = 0 if self.median >= 100 else 1 if self.median >= 10 else 2 if self.median >= 1 else 3
        return f"{self.median:.{digits}f} ({self.least:.{digits}f} to {self.most:.{digits}f})"


@dataclass(frozen=True)
class Cost:
    seconds: Spread
    containers: int
    peak_mib: float


def common_arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--fairway", type=Path, default=ROOT / "build/fairway", help="an optimised build")
    parser.add_argument("--runs", type=int, default=5, help="timed runs of Fairway for each load")
    parser.add_argument("--seed", type=int, default=1)
    return parser


def write_scenario(file: Path, lines: Iterable[str]) -> Path:
    with file.open("w") as out:
        out.writelines(f"{line}\n" for line in lines)
    return file


def sha256(file: Path) -> str:
    with file.open("rb") as contents:
        return hashlib.file_digest(contents, "sha256").hexdigest()


def run(fairway: Path, scenario: Path, *flags: str) -> bytes:
    result = subprocess.run(
        [str(fairway), "run", str(scenario), "--jobs", "1", *flags], capture_output=True, check=False
    )
    if result.returncode != 0:
        raise SystemExit(f"{scenario.stem}: exit code {result.returncode}: {result.stderr.decode(errors='replace')}")
    return result.stdout


def time_runs(fairway: Path, scenario: Path, runs: int, *flags: str) -> Spread:
    seconds = []
    for _ in range(runs):
        start = time.perf_counter()
        run(fairway, scenario, *flags)
        seconds.append(time.perf_counter() - start)
    return Spread.of(seconds)


def cost(fairway: Path, scenario: Path, runs: int, *flags: str) -> Cost:
    stats = json.loads(run(fairway, scenario, "--json", "--stats", *flags))["stats"]
    return Cost(time_runs(fairway, scenario, runs, *flags), stats["allocations"], stats["peak_memory_mib"])


def containers_sum(fairway: Path, scenario: Path, *flags: str) -> str:
    table = scenario.with_suffix(".fairway.csv")
    run(fairway, scenario, "--containers", str(table), *flags)
    return sha256(table)


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_header(*titles: str) -> None:
    print_row(*titles)
    print_row(*["---"] * len(titles))
