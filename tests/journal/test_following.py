"""A reader that follows a log while it is being written."""

import pytest

from support.logs import FULL, wall_log
from support.terminal import tussle_in_terminal
from tussle.engine import Encounter, LogError


def append(log, data):
    with log.open("ab") as file:
        file.write(data)


def lost(reader):
    reader.history.catch_up()
    return FULL - reader.state["wall"].hp


def test_a_reader_follows_a_log_that_grows_a_byte_at_a_time(tmp_path):
    whole = wall_log(tmp_path / "whole", "wall -1", "wall -2", "undo", "redo", "amend wall -4").read_bytes()
    (log := tmp_path / "growing").touch()
    with Encounter(log, read_only=True) as reader:
        seen = []
        for byte in whole:
            append(log, bytes([byte]))
            if reader.history.catch_up():
                seen.append(lost(reader))
        assert (seen, reader.history.restarts) == ([0, 1, 3, 1, 3, 5], 0)
        append(log, b"{oops\n{}\n")
        with pytest.raises(LogError, match="line 8"):
            reader.history.catch_up()


def test_half_a_line_that_is_finished_while_it_is_read_is_not_damage(log, monkeypatch):
    before = log.read_bytes()
    line = wall_log(log.with_name("other"), "wall -1").read_bytes().removeprefix(before)
    with Encounter(log, read_only=True) as reader:
        append(log, line)
        with monkeypatch.context() as patch:
            patch.setattr(reader.history.store, "lines", lambda _: iter([line[:20], line[20:]]))
            assert lost(reader) == 0
        assert lost(reader) == 1


def test_a_reader_starts_again_when_a_line_is_taken_back_or_the_log_replaced(log):
    before = log.read_bytes()
    with Encounter(log, read_only=True) as reader:
        for amount in (1, 2):
            log.write_bytes(before)
            with Encounter(log) as writer:
                writer.do(f"wall -{amount}")
            assert lost(reader) == amount
        log.unlink()
        assert lost(reader) == 2
        wall_log(log, "wall -2", "wall -5")
        assert lost(reader) == 7


def test_watch_follows_a_torn_line_its_mending_and_an_undo_and_never_writes(log):
    with tussle_in_terminal("watch", log) as players:
        players.wait_for(f"{FULL}/{FULL}")
        append(log, b'{"op":"do","n":2,"text":"wall -7","eve')
        players.settle(0.5)
        assert "players' view" in players.screen
        with Encounter(log) as gm:
            gm.do("wall -11")
            players.wait_for(f"{FULL - 11}/{FULL}")
            gm.undo()
            players.wait_for(lambda screen: f"{FULL}/{FULL}" in screen and "−11" not in screen)
        saved = log.read_bytes()
        players.send("wall -1\r\x1aq")
        assert players.finish() == 0
    assert log.read_bytes() == saved
