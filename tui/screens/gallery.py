"""What the screens that only look at a fight have in common."""

from abc import abstractmethod

from tussle.engine.encounter import Encounter
from tussle.engine.story.lines import Line
from tussle.tui.keys import Key
from tussle.tui.panes.board import Board
from tussle.tui.panes.pane import Offer, Scene
from tussle.tui.screens.screen import Host, Screen


class Gallery(Screen):
    def __init__(self, host: Host, fight: Encounter) -> None:
        super().__init__(host)
        self.fight, self.board = fight, Board(host.soon)
        self.said: list[Line] = []

    @property
    @abstractmethod
    def scene(self) -> Scene: ...

    def tell(self, note: str, *, is_fault: bool = False) -> None:
        self.said.append([(note, "bad" if is_fault else "text")])

    def browse(self, key: Key) -> bool:
        """Move among the panes and within them. Return whether the key meant anything there."""
        action, board = self.keys.action(key), self.board
        if action in ("tab", "previous-pane"):
            board.cycle(self.scene, 1 if action == "tab" else -1)
        elif action == "enter" and (fold := self._fold()) and callable(fold.action):
            fold.action()
            board.touch()
        elif action == "cancel" and not board.focus:
            self.host.go_back()
        elif action == "cancel" or (action == "enter" and board.drawer):
            board.leave()
        else:
            return action not in (None, "left", "right") and board.steer(str(action))
        return True

    def pane_keys(self) -> list[tuple[str, str]]:
        key, fold = self.keys.caption, self._fold()
        keys = [(key("enter"), fold.caption)] if fold else []
        return [*keys, (key("up") + key("down"), "move"), (key("cancel"), "back"), (key("tab"), "next pane")]

    def _fold(self) -> Offer | None:
        """Of all that a row offers, only folding changes nothing in the fight."""
        return next((offer for offer in self.board.offers(self.scene) if callable(offer.action)), None)
