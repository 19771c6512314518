"""A fight as a film: the same panes at any moment of it. It never writes to the log."""

from collections.abc import Callable
from functools import partial

from tussle.engine.encounter import Encounter
from tussle.engine.errors import Refusal
from tussle.engine.story.lines import Line
from tussle.engine.text import tidy
from tussle.tui.drawing.cells import fit
from tussle.tui.help import replay_help
from tussle.tui.keys import REPLAY_ACTIONS, Key
from tussle.tui.opening import fight_title
from tussle.tui.panes.drawers import Reader
from tussle.tui.panes.pane import Scene
from tussle.tui.panes.strips import footer, status_line
from tussle.tui.prompt import Prompt
from tussle.tui.screens.gallery import Gallery
from tussle.tui.screens.screen import Host, with_message
from tussle.tui.timeline import Timeline
from tussle.tui.verbs.fights import fork_of

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)
"""Commands a second."""

_ASKS = {
    "search": "Search for words, or go to a number",
    "filter": "A creature, a side, or a kind of roll such as morale",
}


class Replay(Gallery):
    def __init__(
        self, host: Host, fight: Encounter, moment: int, play_on: Callable[[Encounter, str], None]
    ) -> None:
        super().__init__(host, fight)
        self.timeline = Timeline(fight.history, moment)
        self._play_on = play_on
        self._playing, self._speed = False, SPEEDS.index(1)
        self._prompt, self._asking, self._sought = Prompt(), "", ""
        self._scene: Scene | None = None

    @property
    def scene(self) -> Scene:
        if not self._scene or self._scene.count != self.timeline.moment:
            moment = self.timeline.moment
            self._scene = Scene(self.fight.state_at(moment), self.fight.history, moment)
            self.board.log.follow()
        return self._scene

    @property
    def pace(self) -> float | None:
        return 1 / SPEEDS[self._speed] if self._playing else None

    def tick(self) -> bool:
        self._playing = self.timeline.step(1) and self.timeline.moment < self.timeline.length
        return True

    def paste(self, text: str) -> None:
        if self._asking:
            self._prompt.insert(tidy(text))

    def press(self, key: Key) -> None:
        self.said = []
        action = self.keys.action(key, REPLAY_ACTIONS)
        try:
            if self._asking:
                self._type(key)
            elif self.keys.action(key) == "help":
                self.board.open(Reader(replay_help(self.keys)))
            elif not (self.board.focus and self.browse(key)) and not (action and self._act(action)):
                self.browse(key)
        except Refusal as refusal:
            self.tell(str(refusal), is_fault=True)

    def draw(self, width: int, height: int) -> list[Line]:
        standing = f"playing {SPEEDS[self._speed]:g}×" if self._playing else "replay"
        panes = self.board.draw(self.scene, width, max(0, height - 4))
        if self._asking:
            track = self._prompt.draw([(f" {self._asking}: ", "focus")], width)
        else:
            track = fit(self.timeline.draw(width), width)
        return [
            status_line(fight_title(self.fight), self.scene.state, standing, width),
            *with_message(panes, self.said or [fit(self._caption(), width - 2)], width),
            track,
            footer(self._useful_keys(), width, (self.keys.caption("help"), "keys")),
        ][-height:]

    def _caption(self) -> Line:
        if self._asking:
            return [(_ASKS[self._asking], "faint")]
        command: Line = [("› ", "faint"), (self.timeline.command or "the start", "text")]
        return [(f"only {self.timeline.filter} ", "warn"), *command] if self.timeline.filter else command

    def _useful_keys(self) -> list[tuple[str, str]]:
        key = self.keys.caption
        if self._asking:
            return [(key("enter"), self._asking), (key("cancel"), "back")]
        if self.board.focus:
            return self.pane_keys()
        return [
            (key("back") + key("forward"), "step"),
            (key("round-back") + key("round-forward"), "round"),
            (key("play"), "pause" if self._playing else "play"),
            *((key(action), action) for action in ("leave", "search", "filter", "fork", "undone")),
        ]

    def _act(self, action: str) -> bool:
        timeline = self.timeline
        moves: dict[str, Callable[[], object]] = {
            "back": partial(timeline.step, -1),
            "forward": partial(timeline.step, 1),
            "round-back": partial(timeline.step_round, -1),
            "round-forward": partial(timeline.step_round, 1),
            "first": partial(timeline.go, 0),
            "last": partial(timeline.go, timeline.length),
            "next-match": partial(self._seek, 1),
            "previous-match": partial(self._seek, -1),
            "fork": lambda: self._play_on(*fork_of(self.fight, timeline.moment)),
            "leave": self.host.go_back,
        }
        if action in ("faster", "slower"):
            self._speed = max(0, min(len(SPEEDS) - 1, self._speed + (1 if action == "faster" else -1)))
            self.tell(f"{SPEEDS[self._speed]:g} a second")
        elif action == "undone":
            self.board.log.show_undone = not self.board.log.show_undone
            self.board.touch()
        elif action == "play":
            self._playing = not self._playing
            if self._playing and timeline.moment == timeline.length:
                timeline.go(0)
        else:
            self._playing, self._asking = False, action if action in _ASKS else ""
            if action in moves:
                moves[action]()
        return True

    def _type(self, key: Key) -> None:
        action = None if key.char else self.keys.action(key)
        if action in ("enter", "cancel"):
            asked, self._asking, words = self._asking, "", self._prompt.take().strip()
            if action == "enter":
                self._answer(asked, words)
        elif action in ("up", "down"):
            self._prompt.recall(-1 if action == "up" else 1)
        elif action:
            self._prompt.edit(action)
        else:
            self._prompt.insert(key.char)

    def _answer(self, asked: str, words: str) -> None:
        if asked == "filter":
            self.timeline.sift(words)
            self.board.log.sieve = self.timeline.passes if words else None
            self.board.touch()
        elif words.isascii() and words.isdigit():
            self.timeline.go(int(words))
        else:
            self._sought = words or self._sought
            self._seek(1)

    def _seek(self, way: int) -> None:
        if not self._sought:
            raise Refusal(f"Search first, with {self.keys.caption('search')}.")
        self.timeline.search(self._sought, way)
