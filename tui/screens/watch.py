"""The players' view: a live fight, less what only the GM may know. It never writes."""

from tussle.engine.encounter import Encounter
from tussle.engine.errors import Refusal
from tussle.engine.journal.shelf import latest_log
from tussle.engine.story.lines import Line
from tussle.engine.story.players import state_for_players
from tussle.tui.keys import REPLAY_ACTIONS, Key
from tussle.tui.opening import fight_title
from tussle.tui.panes.pane import Scene
from tussle.tui.panes.strips import footer, status_line
from tussle.tui.screens.gallery import Gallery
from tussle.tui.screens.screen import Host, with_message

_LOOK_EVERY = 0.2


class Watch(Gallery):
    def __init__(self, host: Host, fight: Encounter, *, roaming: bool = False) -> None:
        """A `roaming` view moves on to whichever fight the GM played last."""
        super().__init__(host, fight)
        self._roaming = roaming
        self._scene, self._live = self._as_players_see_it(), True

    @property
    def scene(self) -> Scene:
        return self._scene

    @property
    def pace(self) -> float | None:
        return _LOOK_EVERY if self._live else None

    def tick(self) -> bool:
        try:
            if self._roaming and (latest := latest_log() or self.fight.path) != self.fight.path:
                self.host.start_over(Watch(self.host, Encounter(latest, read_only=True), roaming=True))
            elif self.fight.history.catch_up():
                self._scene = self._as_players_see_it()
            else:
                return False
        except Refusal as refusal:
            self._live = False
            self.tell(str(refusal), is_fault=True)
        return True

    def close(self) -> None:
        self.fight.close()

    def press(self, key: Key) -> None:
        if self._live:
            self.said = []
        if self.keys.action(key, REPLAY_ACTIONS) == "leave":
            self.host.go_back()
        else:
            self.browse(key)

    def draw(self, width: int, height: int) -> list[Line]:
        key = self.keys.caption
        standing = "players' view" if self._live else "stopped"
        panes = self.board.draw(self.scene, width, max(0, height - 2))
        keys = self.pane_keys() if self.board.focus else [(key("tab"), "panes"), (key("leave"), "leave")]
        rest = with_message(panes, self.said, width) if self.said else [*panes, footer(keys, width)]
        return [status_line(fight_title(self.fight), self.scene.state, standing, width), *rest][-height:]

    def _as_players_see_it(self) -> Scene:
        return Scene(state_for_players(self.fight.state), self.fight.history, len(self.fight), players=True)
