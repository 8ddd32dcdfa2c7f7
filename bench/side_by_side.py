#!/usr/bin/env python3
"""Runs loads on Hadoop and on Fairway, checks that the containers tables are identical, and prints the ratios.

Hadoop's time is that inside its scheduler, with the JIT warm. Fairway's is the whole process, on one thread.
Each figure is a median, with the least and the most in brackets. Exits 1 if a table differs.
"""

import argparse
import csv
import re
import subprocess
import tempfile
from pathlib import Path

import measure
from hostile import BEYOND_HADOOP, HOSTILE_LOADS
from loads import LOADS, named_scenario
from measure import Spread

ORACLE = measure.ROOT / "tests/hadoop/hadoop-oracle"
DAY_PREFIX_MINUTES = 5  # All of the day that Hadoop runs.
WARM_UP_MINUTES = 3
GROUPS = {"main": ["churn", "steady", "saturated", "peak", "day"], "hostile": list(HOSTILE_LOADS)}


def run_hadoop(scenario: Path, runs: int) -> tuple[Spread, str]:
    """The scheduler's time and the sum of the containers table."""
    warm_up = measure.write_scenario(scenario.with_name("warm-up.yaml"), named_scenario("churn", 1, WARM_UP_MINUTES))
    if "gpus:" not in scenario.read_text():
        # A JVM knows one set of resource types, so the warm-up must have the load's.
        warm_up.write_text(re.sub(r", gpus: \d+", "", warm_up.read_text()))
    output = subprocess.check_output([ORACLE, scenario.parent, warm_up, *[scenario] * runs], text=True)
    seconds = re.findall(rf"^{scenario.stem} .*scheduler_s=([\d.]+)", output, re.MULTILINE)
    return Spread.of([float(figure) for figure in seconds]), measure.sha256(scenario.with_suffix(".containers.csv"))


def recorded_sum(scenario: Path) -> str | None:
    with (measure.ROOT / "bench/hadoop-sums.tsv").open() as file:
        sums = {row["scenario_sha256"]: row["containers_sha256"] for row in csv.DictReader(file, delimiter="\t")}
    return sums.get(measure.sha256(scenario))


def compare(name: str, folder: Path, options: argparse.Namespace) -> bool:
    minutes = DAY_PREFIX_MINUTES if name == "day" else None
    scenario = measure.write_scenario(folder / f"{name}.yaml", named_scenario(name, options.seed, minutes))
    hadoop, wanted = None, recorded_sum(scenario)
    if options.hadoop_runs and name not in BEYOND_HADOOP:
        hadoop, wanted = run_hadoop(scenario, options.hadoop_runs)
    sums = {measure.containers_sum(options.fairway, scenario)}

    literal = None
    if name in HOSTILE_LOADS:
        literal = measure.time_runs(options.fairway, scenario, options.runs, "--every-heartbeat")
        sums.add(measure.containers_sum(options.fairway, scenario, "--every-heartbeat"))
    if name == "day":
        measure.write_scenario(scenario, named_scenario(name, options.seed))
        hadoop = hadoop and hadoop * (LOADS[name].minutes / DAY_PREFIX_MINUTES)
    ours = measure.cost(options.fairway, scenario, options.runs)

    is_same = len(sums) == 1 and (wanted is None or wanted in sums)
    measure.print_row(
        name,
        f"{ours.containers:,}",
        hadoop or "",
        ours.seconds,
        hadoop / ours.seconds if hadoop else "",
        literal / ours.seconds if literal else "",
        f"{ours.peak_mib:.0f}",
        "DIFFERENT" if not is_same else "identical" if wanted else "no answer from Hadoop",
    )
    return is_same


def main() -> None:
    parser = measure.common_arguments(__doc__)
    parser.add_argument("loads", nargs="+", choices=[*GROUPS, *LOADS, *HOSTILE_LOADS])
    parser.add_argument("--hadoop-runs", type=int, default=1, help="0 checks against the sums in hadoop-sums.tsv")
    options = parser.parse_args()
    names = [name for word in options.loads for name in GROUPS.get(word, [word])]
    measure.print_header(
        "Load",
        "Containers",
        "Hadoop, s",
        "Fairway, s",
        "Times Hadoop's speed",
        "Times the literal loop's",
        "Peak MiB",
        "Table",
    )
    with tempfile.TemporaryDirectory() as scratch:
        verdicts = [compare(name, Path(scratch), options) for name in names]
    if "day" in names:
        print(
            f"\nOf the day, Hadoop runs {DAY_PREFIX_MINUTES} minutes: its time is scaled up, and the table is of those."
        )
    raise SystemExit(0 if all(verdicts) else 1)


if __name__ == "__main__":
    main()
