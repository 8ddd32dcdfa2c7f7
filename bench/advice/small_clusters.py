"""Small, busy clusters for the benchmarks of advice, drawn from a seed."""

import json
import random
import subprocess
from pathlib import Path
from typing import Any

import yaml

Scenario = dict[str, Any]

PREFIX = "yarn.scheduler.capacity."
NODE_GIB = 64
NODE_VCORES = 32
SPAN_SECONDS = 1800


def save(scenario: Scenario, file: Path) -> Path:
    file.write_text(json.dumps(scenario))
    return file


def ask(fairway: Path, *arguments: str | Path) -> Any:
    """What a command prints with --json. A missed target is an answer too."""
    done = subprocess.run([fairway, *arguments, "--json", "--jobs", "1"], capture_output=True, text=True, check=False)
    if done.returncode not in (0, 1):
        raise SystemExit(done.stderr)
    return json.loads(done.stdout)


def draw_capacities(draw: random.Random, count: int) -> list[int]:
    cuts = sorted(draw.sample(range(1, 10), count - 1))
    return [10 * (end - start) for start, end in zip([0, *cuts], [*cuts, 10], strict=True)]


def draw_queue(draw: random.Random, capacity: int) -> dict[str, Any]:
    queue = {
        "capacity": capacity,
        "maximum-capacity": draw.choice([100, 100, min(100, capacity + 10)]),
        "user-limit-factor": draw.choice([1, 2, 10, 10]),
        "minimum-user-limit-percent": draw.choice([100, 100, 25]),
        "maximum-am-resource-percent": draw.choice([0.1, 0.3, 0.5]),
        "ordering-policy": draw.choice(["fifo", "fifo", "fair"]),
    }
    return queue | ({"max-parallel-apps": draw.randint(2, 4)} if draw.random() < 0.1 else {})


def idle_cluster(draw: random.Random) -> Scenario:
    capacities = draw_capacities(draw, draw.randint(2, 4))
    nodes = {"name": "n", "count": draw.randint(4, 12), "memory": f"{NODE_GIB}Gi", "vcores": NODE_VCORES}
    return {
        "cluster": {"nodes": [nodes]},
        "scheduler": {
            "queues": {f"q{index}": draw_queue(draw, capacity) for index, capacity in enumerate(capacities)},
            "properties": {"yarn.resourcemanager.scheduler.monitor.enable": draw.random() < 0.3},
        },
    }


def random_scenario(seed: int) -> Scenario:
    """Apps of one stage, in queues chosen without regard to their guarantees."""
    draw = random.Random(seed)
    scenario = idle_cluster(draw)
    work = draw.uniform(0.5, 1.1) * scenario["cluster"]["nodes"][0]["count"] * NODE_GIB * SPAN_SECONDS
    apps: list[dict[str, Any]] = []
    while work > 0:
        gib = draw.choice([2, 4, 4, 8, 8, 16, 40])
        count = max(1, round(draw.lognormvariate(4.2, 1) / gib))
        seconds = draw.randint(60, 400)
        work -= gib * count * seconds
        apps.append(
            {
                "name": f"a{len(apps)}",
                "queue": draw.choice(list(scenario["scheduler"]["queues"])),
                "user": f"u{draw.randrange(3)}",
                "submit": f"{draw.randrange(1000 * SPAN_SECONDS)}ms",
                "stages": [{"count": count, "memory": f"{gib}Gi", "duration": seconds}],
            }
        )
    return scenario | {"apps": apps}


def generated_scenario(fairway: Path, seed: int, folder: Path) -> Scenario:
    """The same kind of cluster, under the mix of batch and Spark apps that `fairway generate` makes."""
    scenario = idle_cluster(random.Random(seed))
    description = folder / "load.yaml"
    description.write_text(yaml.safe_dump(scenario | {"span": "40m", "load": "110%", "daily-swing": "0%"}))
    command = [str(fairway), "generate", str(description), "--seed", str(seed)]
    generated = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return scenario | {"apps": yaml.load(generated, yaml.CSafeLoader)["apps"]}
