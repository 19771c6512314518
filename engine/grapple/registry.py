"""The grappling systems, by the names the GM types."""

from tussle.engine.grapple import bands, chance, maneuver, pools, positions, saves, wrestling
from tussle.engine.grapple.system import System

SYSTEMS: dict[str, System] = {
    "positions": positions,
    "pools": pools,
    "bands": bands,
    "chance": chance,
    "wrestling": wrestling,
    "maneuver": maneuver,
    "saves": saves,
}
