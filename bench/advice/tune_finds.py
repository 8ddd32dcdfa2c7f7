#!/usr/bin/env python3
"""Counts the generated cases in which `fairway tune` finds a harmless config that holds, against random search.

With --hadoop, each answer is exported and run on the real scheduler, which must give the same containers.
"""

import argparse
import json
import math
import statistics
import subprocess
import tempfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from small_clusters import ask, save
from tune_cases import FAULTS, make_case

ORACLE = Path(__file__).resolve().parents[2] / "tests/hadoop/hadoop-oracle"


@dataclass(frozen=True)
class Result:
    kind: str
    runs: dict[str, float]  # By search, until a config first passed; endless if no answer held.
    exported: Path | None


def solve(fairway: Path, budget: int, top: Path, case: tuple[str, int]) -> Result:
    kind, seed = case
    folder = top / f"{kind}-{seed}"
    folder.mkdir()
    scenario = make_case(fairway, kind, seed, folder)
    file = save(scenario, folder / "case.yaml")
    answers = {
        search: ask(fairway, "tune", file, "--search", search, "--budget", str(budget), "--seed", str(seed))
        for search in ("guided", "random")
    }
    runs = {search: answer["runs_to_pass"] if answer["passed"] else math.inf for search, answer in answers.items()}
    if not answers["guided"]["passed"]:
        return Result(kind, runs, None)
    (folder / "answer.json").write_text(json.dumps(answers["guided"]))
    files = [str(folder / "capacity-scheduler.xml"), str(folder / "yarn-site.xml")]
    ask(fairway, "export", file, "--answer", folder / "answer.json", "-o", files[0], "--site", files[1])
    return Result(kind, runs, save(scenario | {"scheduler": {"config": files}}, top / f"{kind}-{seed}.yaml"))


def count_confirmed(fairway: Path, scenarios: list[Path], folder: Path) -> int:
    subprocess.run([ORACLE, folder, *scenarios], check=True, stdout=subprocess.DEVNULL)
    ours = folder / "ours.csv"
    return sum(
        ask(fairway, "run", file, "--containers", ours)["passed"]
        and ours.read_bytes() == file.with_suffix(".containers.csv").read_bytes()
        for file in scenarios
    )


def describe(runs: list[float]) -> str:
    found = [count for count in runs if math.isfinite(count)]
    return f"{len(found)} of {len(runs)}" + (f", after {statistics.median(found):.0f} runs" if found else "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fairway", type=Path, default=Path("build/fairway"))
    parser.add_argument("--first-seed", type=int, default=3001, help="the search was developed on lower ones")
    parser.add_argument("--seeds", type=int, default=5, help="for each kind of case")
    parser.add_argument("--budget", type=int, default=500)
    parser.add_argument("--hadoop", action="store_true", help="needs Java 17 and Maven")
    options = parser.parse_args()
    cases = [(kind, options.first_seed + place) for kind in FAULTS for place in range(options.seeds)]
    with tempfile.TemporaryDirectory() as scratch, ProcessPoolExecutor() as pool:
        results = list(pool.map(partial(solve, options.fairway, options.budget, Path(scratch)), cases))
        print("| Fault | `tune` finds | Random search finds |\n|---|---|---|")
        for kind in [*FAULTS, "all"]:
            runs = [result.runs for result in results if kind in (result.kind, "all")]
            print(f"| {kind} |", " | ".join(describe([each[search] for each in runs]) for search in runs[0]), "|")
        if options.hadoop:
            exported = [result.exported for result in results if result.exported]
            print(f"\nHadoop confirms {count_confirmed(options.fairway, exported, Path(scratch))} of {len(exported)}.")


if __name__ == "__main__":
    main()
