"""Loading a log and moving about in it, and loading the same events with `eventsourcing` on SQLite."""

import random
import time
from contextlib import ExitStack
from statistics import median

import msgspec
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from tussle.engine import Encounter

REPEATS, SEEKS = 3, 300


class Fight(Aggregate):
    """The least that the peer could do with an event: keep each creature's hit points."""

    def __init__(self):
        self.hit_points = {}

    @event("Happened")
    def record(self, what):
        if what["e"] == "added":
            self.hit_points[what["creature"]["label"]] = what["creature"]["hp"]
        elif what["e"] == "damaged":
            self.hit_points[what["who"]] = what["hp"]


def seconds(action, *args):
    start = time.perf_counter()
    action(*args)
    return time.perf_counter() - start


def load(log):
    with Encounter(log, read_only=True) as fight:
        return {label: creature.hp for label, creature in fight.state.creatures.items()}


def seek_ms(*logs):
    """The logs take turns, so that a slow moment of the machine's falls on them all."""
    with ExitStack() as stack:
        fights = [stack.enter_context(Encounter(log, read_only=True)) for log in logs]
        pick = random.Random(1).randrange
        turns = [[seconds(fight.state_at, pick(len(fight))) for fight in fights] for _ in range(SEEKS)]
    return [median(times) * 1000 for times in zip(*turns, strict=True)]


def events_a_second(log):
    """Return Tussle's rate and the peer's. Neither has a snapshot to start from."""
    database = str(log.with_suffix(".sqlite"))
    peer = Application(env={"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": database})
    copy, count = Fight(), 0
    with Encounter(log, read_only=True) as fight:
        for happened in fight.history.events():
            copy.record(msgspec.to_builtins(happened))
            count += 1
    peer.save(copy)
    key = copy.id
    del copy
    if peer.repository.get(key).hit_points != load(log):
        raise SystemExit("The peer and Tussle folded the same events to different states.")
    rounds = [(seconds(load, log), seconds(peer.repository.get, key)) for _ in range(REPEATS)]
    peer.close()
    return [count / median(times) for times in zip(*rounds, strict=True)]
