"""The grappling systems, by the names the GM types."""

from tussle.engine.grapple import bands, chance, maneuver, pools, positions, saves, wrestling
from tussle.engine.grapple.system import System


class _Systems(dict[str, System]):
    def __missing__(self, name: str) -> System:
        """A log may name a system that this release lacks, and its holds must stay playable."""
        return positions


SYSTEMS = _Systems(
    {
        "positions": positions,
        "pools": pools,
        "bands": bands,
        "chance": chance,
        "wrestling": wrestling,
        "maneuver": maneuver,
        "saves": saves,
    }
)
