"""Tussle's engine. The names here are its public API; every module below is free to change."""

from tussle.engine.dice.throw import Choice, Throw
from tussle.engine.encounter import Encounter, Reply
from tussle.engine.errors import Forbidden, LogBusy, LogError, Refusal
from tussle.engine.model.creature import Creature
from tussle.engine.model.state import Hold, State
from tussle.engine.story.lines import Report

__all__ = [
    "Choice",
    "Creature",
    "Encounter",
    "Forbidden",
    "Hold",
    "LogBusy",
    "LogError",
    "Refusal",
    "Reply",
    "Report",
    "State",
    "Throw",
]
