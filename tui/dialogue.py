"""Lines in, answers out: commands, the questions they ask, and the lines that wait their turn."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence

from tussle.engine.commands import language
from tussle.engine.commands.verb import Verb
from tussle.engine.dice.hand import COMPUTER, read_calls
from tussle.engine.dice.throw import Choice
from tussle.engine.encounter import Encounter, Reply
from tussle.engine.errors import Refusal
from tussle.engine.story.lines import Line
from tussle.engine.text import counted, plain
from tussle.tui.prompt import Prompt


class Dialogue:
    def __init__(
        self, fight: Encounter, prompt: Prompt, verbs: Mapping[str, Verb], perform: Callable[[str], Reply]
    ) -> None:
        self.fight, self.prompt, self._verbs, self._perform = fight, prompt, verbs, perform
        self.reply = Reply()
        self.said: list[Line] = []
        self.waiting: deque[str] = deque()
        """Lines held up by a question, or by a refused line before them. An empty one is Enter alone."""
        self._unfinished = ""
        self._asking = ""

    def submit(self, line: str, *, early: bool = False) -> None:
        """Take a line. An `early` one was sent before the last answer could be read, so that answer stays."""
        self.said = self.said[-3:] if early else []
        if not self.fight.question:
            self.waiting.appendleft(line)
        elif not self._is_answer(line, early):
            self.waiting.append(line)
        elif not self._try(line, self.fight.answer):
            return
        self._carry_on()

    def submit_all(self, lines: Sequence[str], unfinished: str) -> None:
        """Take pasted lines. The unfinished last one goes to the prompt once the others have run."""
        self.said, self._unfinished = [], unfinished
        self.waiting += lines
        self._carry_on()

    def interject(self, line: str) -> None:
        """Run a command that was not typed, whatever is waiting or in the prompt."""
        try:
            self.said = [[(note, "text")] for note in self._perform(line).notes]
        except Refusal as refusal:
            self.said = [[(str(refusal), "bad")]]

    def give_up(self) -> bool:
        """Cancel the question and drop the waiting lines. Return whether there was anything to give up."""
        parts = [f"Cancelled: {self._asking}."] * bool(self.fight.question)
        parts += [f"Dropped {counted(len(self.waiting), 'waiting line')}."] * bool(self.waiting)
        for line in self.waiting:
            self.prompt.remember(line)
        self.waiting.clear()
        self.said, self.reply, self._unfinished = [[(" ".join(parts), "text")]] * bool(parts), Reply(), ""
        try:
            self.fight.cancel()
        except Refusal as refusal:
            self.said = [[(str(refusal), "bad")]]
        return bool(parts)

    def _carry_on(self) -> None:
        while self.waiting:
            line = self.waiting[0]
            if self.fight.question and not self._is_answer(line, early=True):
                return
            self.waiting.popleft()
            if not self._try(line, self.fight.answer if self.fight.question else self._run):
                return
        if self._unfinished and not self.prompt.text:
            self.prompt.set(self._unfinished)
        self._unfinished = ""

    def _run(self, line: str) -> Reply:
        self._asking = line.strip() or self.fight.next_step or ""
        return self._perform(self._asking)

    def _try(self, line: str, do: Callable[[str], Reply]) -> bool:
        try:
            self.reply = do(line)
        except Refusal as refusal:
            self.said.append([(str(refusal), "bad")])
            self.prompt.set(line, refused=bool(line))
            return False
        self.said += [[(note, "text")] for note in self.reply.notes if not self.reply.question]
        del self.said[:-4]
        return True

    def _is_answer(self, line: str, early: bool) -> bool:
        """A command is never taken for an answer, nor is an Enter that was meant for the next step."""
        words, question = plain(line).strip().removeprefix("=").strip(), self.fight.question
        if not words:
            return not early
        if isinstance(question, Choice) and any(option.startswith(words) for option in question.options):
            return True
        try:
            return words == COMPUTER or bool(read_calls(words))
        except Refusal:
            return not self._is_command(line)

    def _is_command(self, line: str) -> bool:
        try:
            language.spell_out(language.clean(line), self.fight.state, self._verbs)
        except Refusal:
            return False
        return True
