#!/usr/bin/env python3
"""Checks that an imported log predicts another config.

Real Hadoop runs a busy workload under configs A and B. Fairway imports only the log of A, and runs it under B.
The mean wait and run time of each queue must then be within 10 % of Hadoop's.
"""

import argparse
import csv
import json
import math
import os
import random
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

HADOOP = Path(__file__).resolve().parent.parent / "tests/hadoop/hadoop-oracle"
TOLERANCE = 0.1
QUEUES = ("etl", "adhoc", "ml")
# Each queue's capacity and maximum.
CONFIGS = {"a": ((50, 70), (20, 30), (30, 50)), "b": ((30, 40), (40, 70), (30, 60))}

Means = dict[str, tuple[float, float]]


def config_text(name: str) -> str:
    settings = {"root.queues": ",".join(QUEUES), "maximum-am-resource-percent": "0.2"}
    for queue, (capacity, maximum) in zip(QUEUES, CONFIGS[name], strict=True):
        settings[f"root.{queue}.capacity"] = str(capacity)
        settings[f"root.{queue}.maximum-capacity"] = str(maximum)
        settings[f"root.{queue}.user-limit-factor"] = "2"
    properties = "".join(
        f"<property><name>yarn.scheduler.capacity.{key}</name><value>{value}</value></property>\n"
        for key, value in settings.items()
    )
    return f"<configuration>\n{properties}</configuration>\n"


def draw_apps(seed: int) -> list[dict[str, object]]:
    """An hour of apps of one to three stages, whose tasks differ in length."""
    draw = random.Random(seed)
    apps: list[dict[str, object]] = []
    now = 0.0
    while now < 3600:
        stages: list[dict[str, object]] = []
        previous: list[str] = []
        for step in range(draw.choice((1, 2, 2, 3))):
            memory = draw.choice((2048, 4096, 4096, 8192))
            seconds = draw.lognormvariate(4, 0.6)
            names = [f"s{step}p{part}" for part in range(draw.choice((1, 1, 3)))]
            for name in names:
                count = math.ceil(draw.lognormvariate(2.2 - step / 2, 0.8) / len(names))
                duration = f"{int(1000 * seconds * draw.uniform(0.7, 1.4))}ms"
                stages.append({"name": name, "count": count, "memory": memory, "duration": duration, "after": previous})
            previous = names
        queue = draw.choices(QUEUES, (4, 3, 3))[0]
        user = f"{queue}{draw.randrange(3)}"
        submit = f"{int(now * 1000)}ms"
        apps.append({"name": f"app{len(apps)}", "queue": queue, "user": user, "submit": submit, "stages": stages})
        now += draw.expovariate(1 / 21)
    return apps


def means_by_queue(apps_table: Path, containers_table: Path) -> Means:
    first_task: dict[str, int] = {}
    with containers_table.open() as rows:
        for row in csv.DictReader(rows):
            if row["stage"] != "am":
                first_task.setdefault(row["app"], int(row["start_ms"]))
    waits: dict[str, list[int]] = defaultdict(list)
    run_times: dict[str, list[int]] = defaultdict(list)
    with apps_table.open() as rows:
        for row in csv.DictReader(rows):
            waits[row["queue"]].append(first_task[row["app"]] - int(row["submit_ms"]))
            run_times[row["queue"]].append(int(row["end_ms"]) - int(row["start_ms"]))
    return {queue: (statistics.mean(waits[queue]) / 1000, statistics.mean(run_times[queue]) / 1000) for queue in waits}


def run_hadoop(folder: Path, seeds: list[int]) -> None:
    scenarios = []
    for name in CONFIGS:
        (folder / f"{name}.xml").write_text(config_text(name))
        for seed in seeds:
            scenario = {
                "cluster": {"nodes": [{"count": 12, "memory": "32Gi", "vcores": 16}]},
                "scheduler": {"config": [f"{name}.xml"]},
                "apps": draw_apps(seed),
            }
            scenarios.append(folder / f"{name}{seed}.yaml")
            scenarios[-1].write_text(json.dumps(scenario))
    environment = os.environ | {"ORACLE_RM_LOG": "1"}
    subprocess.run([HADOOP, folder, *scenarios], env=environment, check=True, stdout=subprocess.DEVNULL)


def predict(fairway: Path, folder: Path, seed: int) -> Means:
    imported, apps, containers = (folder / f"imported{seed}.{end}" for end in ("yaml", "apps.csv", "containers.csv"))
    log = folder / f"a{seed}.resourcemanager.log"
    subprocess.run([fairway, "import", log, "-o", imported], check=True, stdout=subprocess.DEVNULL)
    what_if = ["--config", str(folder / "b.xml"), "--apps", str(apps), "--containers", str(containers)]
    subprocess.run([fairway, "run", imported, *what_if], check=True, stdout=subprocess.DEVNULL)
    return means_by_queue(apps, containers)


def compare(fairway: Path, folder: Path, seed: int) -> list[float]:
    before, after = (
        means_by_queue(folder / f"{name}{seed}.apps.csv", folder / f"{name}{seed}.containers.csv") for name in CONFIGS
    )
    predicted = predict(fairway, folder, seed)
    errors = []
    for queue in sorted(after):
        for index, measure in enumerate(("wait", "run time")):
            real, ours = after[queue][index], predicted[queue][index]
            errors.append(ours / real - 1)
            figures = f"{before[queue][index]:9.1f} {real:9.1f} {ours:9.1f} {errors[-1]:+7.1%}"
            print(f"{seed:4} {queue:11} {measure:9} {figures}")
    return errors


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fairway", type=Path)
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3])
    parser.add_argument("--keep", type=Path, help="work in this folder, and reuse Hadoop's answers in it")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(exist_ok=True)
        missing = [seed for seed in options.seeds if not (folder / f"b{seed}.apps.csv").exists()]
        if missing:
            run_hadoop(folder, missing)
        print("seed queue       mean (s)   Hadoop A  Hadoop B predicted   error")
        errors = [abs(error) for seed in options.seeds for error in compare(options.fairway, folder, seed)]
    within = sum(error <= TOLERANCE for error in errors)
    print(f"{within} of {len(errors)} within {TOLERANCE:.0%}; median {statistics.median(errors):.1%}")
    sys.exit(0 if within == len(errors) else 1)


if __name__ == "__main__":
    main()
