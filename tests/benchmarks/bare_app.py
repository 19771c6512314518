"""The floor for the benchmark: a Textual app with one label and one input, whose cursor does not blink."""

from textual.app import App
from textual.widgets import Input, Static


class Bare(App):
    def compose(self):
        prompt = Input()
        prompt.cursor_blink = False
        yield from (Static("READY"), prompt)


if __name__ == "__main__":
    Bare().run()
