"""Bonuses earned for the next roll against one opponent."""

from tussle.engine.model.creature import Creature
from tussle.engine.model.events import EdgeGained, EdgeSpent
from tussle.engine.model.state import Edge
from tussle.engine.rules.table import Table


def gain_edge(table: Table, who: Creature, against: Creature, kind: str, bonus: int) -> None:
    """Edges of one kind do not stack."""
    edge = Edge(who.label, against.label, kind, bonus)
    if edge not in table.state.edges:
        table.emit(EdgeGained(edge))


def edge_over(table: Table, who: Creature, against: Creature, kind: str) -> int:
    for edge in table.state.edges:
        if (edge.who, edge.against, edge.kind) == (who.label, against.label, kind):
            return edge.bonus
    return 0


def spend_edges(table: Table, who: Creature, kind: str, against: Creature | None = None) -> None:
    for edge in table.state.edges:
        if (edge.who, edge.kind) == (who.label, kind) and (against is None or edge.against == against.label):
            table.emit(EdgeSpent(edge))
