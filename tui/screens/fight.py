"""The GM's screen: the panes, and the prompt that every typed letter reaches."""

import re
from collections.abc import Iterator

from tussle.engine.commands import language
from tussle.engine.commands.pasting import pasted_commands
from tussle.engine.dice.throw import Choice
from tussle.engine.encounter import Encounter, Reply
from tussle.engine.round.order import yet_to_act
from tussle.engine.story.lines import Line
from tussle.engine.text import counted, tidy
from tussle.tui.coach import Coach
from tussle.tui.dialogue import Dialogue
from tussle.tui.drawing.cells import GAP, clipped, fit, wrap
from tussle.tui.hints import hint, question_line
from tussle.tui.keys import Key
from tussle.tui.opening import fight_title
from tussle.tui.panes.board import TWO_COLUMNS, Board
from tussle.tui.panes.drawers import Reader
from tussle.tui.panes.pane import Offer, Scene
from tussle.tui.panes.strips import footer, status_line
from tussle.tui.prompt import Prompt
from tussle.tui.screens.replay import Replay
from tussle.tui.screens.screen import Host, Screen, with_message
from tussle.tui.verbs.sitting import all_verbs

_REMEMBERED = 200


class Fight(Screen):
    def __init__(self, host: Host, fight: Encounter, coach: Coach | None = None) -> None:
        super().__init__(host)
        self._verbs = all_verbs()
        self.prompt = Prompt(self._earlier_commands)
        self.dialogue = Dialogue(fight, self.prompt, self._verbs, self._perform)
        self._sit_down(fight, coach)

    def switch_to(self, fight: Encounter, note: str) -> None:
        self.board.open(None)
        self.fight.close()
        self._sit_down(fight, None)
        self.tell(note)

    def replay(self, moment: int | None) -> None:
        self.host.show(
            Replay(self.host, self.fight, len(self.fight) if moment is None else moment, self._resume)
        )

    def tell(self, note: str, *, is_fault: bool = False) -> None:
        self.dialogue.said.append([(note, "bad" if is_fault else "text")])

    def close(self) -> None:
        self.dialogue.give_up()
        self.board.open(None)
        self.fight.close()

    def press(self, key: Key) -> None:
        action = None if key.char and (self.prompt.text or self.fight.question) else self.keys.action(key)
        if action == "enter":
            self._enter(early=key.early)
        elif action == "cancel":
            self._cancel(key)
        elif action in ("undo", "redo", "help", "replay"):
            self._shortcut(action)
        elif action == "tab" and self.prompt.text:
            self.prompt.complete(lambda line: language.complete(line, self.fight.state, self._verbs))
        elif action in ("tab", "previous-pane"):
            self.board.cycle(self._scene(), 1 if action == "tab" else -1)
        elif action:
            self._move(action)
        elif key.char:
            self.prompt.insert(key.char)
            if not key.early:
                self.dialogue.said = []

    def paste(self, text: str) -> None:
        text = re.sub(r"\r\n?|[\v\f\u2028\u2029]", "\n", text)
        self.dialogue.said = []
        if "\n" not in text:
            self.prompt.insert(" " * text[:1].isspace() + tidy(text) + " " * text[1:][-1:].isspace())
            return
        typed = "" if self.prompt.refused else self.prompt.text
        lines = pasted_commands(text, self.fight.state) or [""]
        lines[0] = typed + lines[0]
        unfinished = tidy(lines.pop()) if text.rpartition("\n")[2].strip() else ""
        self.prompt.set("")
        self.dialogue.submit_all([line for line in lines if line.strip()], unfinished)

    def draw(self, width: int, height: int) -> list[Line]:
        scene = self._scene()
        status = status_line(
            fight_title(self.fight), scene.state, "saved" if self.fight.path else "not saved", width
        )
        lessons = self._coach.lines() if self._coach else []
        lesson = [fit([GAP, *part], width) for line in lessons for part in wrap(line, width - 2, hang=0)]
        panes = self.board.draw(scene, width, max(0, height - 4 - len(lesson)))
        lead: Line = [(" = ", "typed") if self.fight.question else (" › ", "focus")]
        below = [self.prompt.draw(lead, width), self._footer(scene, width)]
        return [status, *with_message([*panes, *lesson], self._message(width), width), *below][-height:]

    def _sit_down(self, fight: Encounter, coach: Coach | None) -> None:
        self.fight = self.dialogue.fight = fight
        self.board, self._coach = Board(), coach
        self._last_scene: tuple[object, Scene] | None = None
        self._step = ""
        for notice in fight.history.notices:
            self.tell(notice)

    def _resume(self, fight: Encounter, note: str) -> None:
        self.host.go_back()
        self.switch_to(fight, note)

    def _scene(self) -> Scene:
        """The same object until something happens, so that a keystroke draws no pane again."""
        fight, reply = self.fight, self.dialogue.reply
        moment = (fight.history.entries, fight.question and reply)
        if not self._last_scene or self._last_scene[0] != moment:
            unfinished = reply.events if fight.question else ()
            self._last_scene = moment, Scene(fight.state, fight.history, len(fight), unfinished=unfinished)
            self._step = _step_caption(fight)
        return self._last_scene[1]

    def _perform(self, line: str) -> Reply:
        if not (line := language.clean(line)):
            return Reply()
        verb, text = language.spell_out(line, self.fight.state, self._verbs)
        if verb.kind == "screen":
            values = verb.parse(text, self.fight.state)
            self.board.tidy()
            note = verb.run(self, **values)
            return Reply(notes=(note,) if note else ())
        reply = self.fight.do(line, ask=True)
        self.board.tidy()
        if (report := reply.report) and report.lines:
            self.board.open(Reader(report))
        return Reply(notes=(report.title,)) if report and not report.lines else reply

    def _enter(self, *, early: bool) -> None:
        lesson = self._coach.lesson if self._coach else None
        if self.prompt.text.strip() or self.fight.question:
            self.dialogue.submit(self.prompt.take(), early=early)
        elif offers := self.board.offers(self._scene()):
            self._take_up(offers[0])
        elif self.board.drawer:
            self.board.leave()
        elif lesson and lesson.command:
            self.prompt.set(lesson.command)
        else:
            self.dialogue.submit(self.prompt.take(), early=early)

    def _take_up(self, offer: Offer) -> None:
        if not isinstance(offer.action, str):
            offer.action()
            self.board.open(self.board.drawer)
        elif offer.action.endswith(" "):
            self.prompt.set(offer.action)
        else:
            self.dialogue.submit(offer.action)

    def _cancel(self, key: Key) -> None:
        if self.prompt.text and not (self.prompt.refused and self.dialogue.waiting):
            self.prompt.take()
            self.dialogue.said = []
        elif not self.dialogue.give_up():
            if key.name == "ctrl+c" and not self.board.focus:
                self.tell(f"To leave, type quit or press {self.keys.caption('quit')}.")
            self.board.leave()

    def _shortcut(self, action: str) -> None:
        """Run a verb from its key, leaving the line being typed as it is."""
        if self.fight.question and action in ("undo", "redo"):
            self.dialogue.give_up()
        else:
            self.dialogue.interject(action)

    def _move(self, action: str) -> None:
        editing = bool(self.prompt.text) and not action.startswith("page")
        if not editing and self.board.steer(action):
            return
        if action in ("up", "down"):
            self.prompt.recall(-1 if action == "up" else 1)
        else:
            self.prompt.edit(action)
        self.dialogue.said = []

    def _message(self, width: int) -> list[Line]:
        said, question = list(self.dialogue.said), self.fight.question
        if waiting := len(self.dialogue.waiting):
            said.append(
                [(f"{counted(waiting, 'line')} waiting; {self.keys.caption('cancel')} drops them.", "faint")]
            )
        if question:
            return [*said, question_line(question)]
        if not self.prompt.text or self.prompt.refused:
            return said
        line = hint(self.fight, self.prompt.text, self._verbs)
        # A hint that grew and shrank at each key would make the panes flicker, so it is cut short.
        return [*said, *clipped(line, width - 2, 1 if width >= TWO_COLUMNS else 2)]

    def _footer(self, scene: Scene, width: int) -> Line:
        key, question = self.keys.caption, self.fight.question
        if question:
            usual = question.options[0] if isinstance(question, Choice) else "computer rolls"
            keys = [("enter", "answer" if self.prompt.text else usual), ("cancel", "cancel")]
            return footer(
                [*((key(a), meaning) for a, meaning in keys), ("t17", "a total")][
                    : 3 - isinstance(question, Choice)
                ],
                width,
            )
        if self.prompt.text:
            keys = [("enter", "run"), ("tab", "complete"), ("cancel", "clear"), ("undo", "undo")]
        elif offers := self.board.offers(scene):
            keys = [("enter", offers[0].caption), *[("right", offer.caption) for offer in offers[1:2]]]
            keys += [("cancel", "back"), ("tab", "next pane")]
        elif self.board.drawer:
            keys = [("enter", "close"), ("down", "scroll"), ("page-down", "page")]
        else:
            lesson = self._coach.lesson if self._coach else None
            step = "type it for me" if lesson and lesson.command else self._step
            keys = [
                *[("enter", step)] * bool(step),
                ("undo", "undo"),
                ("redo", "redo"),
                ("tab", "panes"),
                ("quit", "quit"),
            ]
        return footer(
            ((key(a), meaning) for a, meaning in keys),
            width,
            None if self.prompt.text else (key("help"), "help"),
        )

    def _earlier_commands(self) -> Iterator[str]:
        history = self.fight.history
        return (history.command(step).text for step in history.steps[-_REMEMBERED:])


def _step_caption(fight: Encounter) -> str:
    step = fight.next_step or ""
    if step != "next":
        return {"init": "roll initiative", "xp": "share experience"}.get(step, step)
    waiting = len(yet_to_act(fight.state))
    ending = "end the round" if len(fight.state.turns) == 1 else "end the turn"
    return ending + f" ({waiting} yet to act)" * bool(waiting)
