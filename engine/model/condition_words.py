"""The words for conditions, whether the GM types them or a stat block prints them."""

USUAL_CONDITIONS = (
    "asleep",
    "blessed",
    "blind",
    "charmed",
    "disarmed",
    "fleeing",
    "paralysed",
    "prone",
    "surrendered",
)
CONDITION_SPELLINGS = {
    **dict.fromkeys(("paralyzed", "paralysis"), "paralysed"),
    **dict.fromkeys(("sleeping", "sleep"), "asleep"),
    **dict.fromkeys(("fled", "flee"), "fleeing"),
    **dict.fromkeys(("petrified", "turned to stone"), "petrification"),
    **dict.fromkeys(("killed", "slain"), "dead"),
}


def condition_named(word: str) -> str:
    """Return a condition as the rules know it."""
    return CONDITION_SPELLINGS.get(word, word)
