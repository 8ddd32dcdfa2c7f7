"""Loads that each attack one of the fast engine's shortcuts. Each yields the lines of a scenario."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random

MANY_APPS = "yarn.scheduler.capacity.maximum-applications: 1000000"


def cluster(seconds: int, racks: int, node: str = "memory: 128Gi, vcores: 48") -> Iterator[str]:
    yield f"until: {seconds}\ncluster:\n  nodes:"
    for rack in range(racks):
        yield f"    - {{name: r{rack}, count: 20, {node}, rack: r{rack}}}"


def flat_queues(count: int, settings: str) -> Iterator[str]:
    yield f"scheduler:\n  properties: {{{MANY_APPS}}}\n  queues:"
    for queue in range(count):
        yield f"    q{queue}: {{capacity: {100 // count}, {settings}}}"
    yield "apps:"


def app(index: int, queue: str, user: int, submit_ms: int, stage: str) -> str:
    return f"  - {{name: a{index}, queue: {queue}, user: u{user}, submit: {submit_ms}ms, stages: [{{{stage}}}]}}"


def many_queues(draw: Random) -> Iterator[str]:
    """5,000 leaves, of which hundreds want more at any time."""
    yield from cluster(240, racks=5)
    yield f"scheduler:\n  properties: {{{MANY_APPS}, yarn.scheduler.capacity.user-limit-factor: 200}}\n  queues:"
    for department in range(50):
        yield f"    d{department}:\n      capacity: 2\n      queues:"
        for team in range(100):
            yield f"        d{department}t{team}: {{capacity: 1}}"
    yield "apps:"
    for index in range(2000):
        stage = f"count: {draw.randint(2, 20)}, memory: {draw.choice((2, 4, 8))}Gi, duration: {draw.randint(10, 60)}"
        yield app(index, f"d{draw.randrange(50)}t{draw.randrange(100)}", draw.randrange(8), index * 100, stage)


def waiting_apps(count: int, draw: Random) -> Iterator[str]:
    """One queue whose master limit keeps nearly all its apps out, while they enter one by one."""
    yield from cluster(240, racks=2)
    yield from flat_queues(1, "maximum-am-resource-percent: 0.01")
    for index in range(count):
        stage = f"count: {draw.randint(1, 8)}, memory: 4Gi, duration: {draw.randint(5, 30)}"
        yield app(index, "q0", draw.randrange(8), index * 20_000 // count, stage)


def many_users(draw: Random) -> Iterator[str]:
    """2,000 users in one fair queue, so every arrival and departure moves the user limit."""
    yield from cluster(180, racks=5)
    yield from flat_queues(1, "minimum-user-limit-percent: 1, ordering-policy: fair, maximum-am-resource-percent: 0.2")
    for index in range(2000):
        stage = f"count: {draw.randint(2, 30)}, memory: {draw.choice((2, 4, 8))}Gi, duration: {draw.randint(20, 90)}"
        yield app(index, "q0", index, index * 40, stage)


def reservations(draw: Random) -> Iterator[str]:
    """Long small tasks on every node, and asks for most of a node that reserve them all and retry."""
    yield from cluster(900, racks=20, node="memory: 32Gi, vcores: 16")
    yield from flat_queues(10, "user-limit-factor: 10")
    for index in range(40):
        stage = f"count: 30, memory: 4Gi, duration: {draw.randint(400, 1200)}"
        yield app(index, f"q{index % 10}", draw.randrange(8), 0, stage)
    for index in range(40, 140):
        stage = f"count: {draw.randint(2, 10)}, memory: {draw.choice((24, 28, 30))}Gi, duration: {draw.randint(20, 90)}"
        yield app(index, f"q{draw.randrange(10)}", draw.randrange(8), 10_000 + index * 500, stage)


def gpus_exhausted(draw: Random) -> Iterator[str]:
    """Every GPU is taken and asked for many times over, while most memory is idle and small apps come and go."""
    yield from cluster(300, racks=10, node="memory: 512Gi, vcores: 96, gpus: 4")
    yield from flat_queues(20, "user-limit-factor: 20")
    for index in range(600):
        gpus, seconds = (draw.choice((1, 2, 4)), draw.randint(100, 600)) if index % 2 else (0, draw.randint(5, 40))
        stage = f"count: {draw.randint(2, 16)}, memory: 8Gi, vcores: 2, gpus: {gpus}, duration: {seconds}"
        yield app(index, f"q{draw.randrange(20)}", draw.randrange(8), index * 400, stage)


def strict_locality(draw: Random) -> Iterator[str]:
    """Asks that only a few busy nodes may serve, on a cluster that is otherwise empty."""
    yield from cluster(240, racks=15)
    yield from flat_queues(10, "user-limit-factor: 10")
    for index in range(300):
        nodes = ", ".join(f"r{rack}-{draw.randrange(2)}" for rack in draw.sample(range(15), 2))
        stage = f"count: {draw.randint(5, 40)}, memory: 16Gi, duration: {draw.randint(10, 60)}"
        yield app(
            index, f"q{draw.randrange(10)}", draw.randrange(8), index * 500, f"{stage}, nodes: [{nodes}], relax: false"
        )


HOSTILE_LOADS: dict[str, Callable[[Random], Iterator[str]]] = {
    "many-queues": many_queues,
    "waiting-apps": partial(waiting_apps, 4000),
    "waiting-apps-50k": partial(waiting_apps, 50_000),
    "many-users": many_users,
    "reservations": reservations,
    "gpus-exhausted": gpus_exhausted,
    "strict-locality": strict_locality,
}
# Hadoop goes through every waiting app at each submission, so this one would take it hours.
BEYOND_HADOOP = {"waiting-apps-50k"}
