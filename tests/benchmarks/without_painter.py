"""Tussle as it would be if it marked the changed rows and left the drawing to Textual's `refresh`."""

from textual import active_app
from textual.geometry import Region

from tussle.tui.app import Canvas
from tussle.tui.cli import main
from tussle.tui.drawing.painter import Painter


def refresh_rows(painter, before, after):
    canvas = active_app.get().query_one(Canvas)
    for y, (old, new) in enumerate(zip(before, after, strict=True)):
        if old != new:
            canvas.refresh(Region(0, y, canvas.size.width, 1))
    return ""


if __name__ == "__main__":
    Painter.changes = refresh_rows
    main()
