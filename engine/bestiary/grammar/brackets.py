"""Telling what is inside brackets from what is outside them."""

import re


def outside_brackets(text: str, separator: re.Pattern[str]) -> list[str]:
    """Split text, leaving whole whatever is in brackets."""
    parts, start, depth, seen = [], 0, 0, 0
    for found in separator.finditer(text):
        depth = depth_after(text[seen : found.start()], depth)
        seen = found.start()
        if not depth:
            parts.append(text[start : found.start()].strip())
            start = found.end()
    return [*parts, text[start:].strip()]


def depth_after(text: str, depth: int) -> int:
    for bracket in re.findall(r"[()\[\]]", text):
        depth = depth + 1 if bracket in "([" else max(0, depth - 1)
    return depth
